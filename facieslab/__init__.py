"""FaciesLab for notebooks and scripts: facies from well logs and borehole seismic, checked against core.

Examples
--------
>>> import facieslab
>>> study = facieslab.demo().updated({"model.k": 5})
>>> int(study.table("facies").facies.max())
5
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from facieslab.dashboard import Dashboard
    from facieslab.models import apply_model
    from facieslab.opening import demo, new_study, open_study
    from facieslab.study import InputError, Study

__all__ = ["Dashboard", "InputError", "Study", "apply_model", "demo", "new_study", "open_study"]

_MODULES = {"Dashboard": "dashboard", "InputError": "study", "Study": "study", "apply_model": "models"}


def __getattr__(name: str) -> Any:
    """Import the engine when it is first used, so that the commands, which pass through here, start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'facieslab' has no attribute '{name}'")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'opening')}"), name)


def __dir__() -> list[str]:
    return __all__
