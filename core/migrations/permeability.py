"""A permeability model of format 1, which gives the same log as it did.

It had one P10 and P90 for all rock and no arithmetic mean. Its logarithm fell steadily from the plugs' shaliest rock to
that of mud, which is a geometric mixture.
"""

from typing import Any

from core.petrophysics.permeability_model import HIGHEST_LOG_MD

_NEVER = (2.0, 3.0)
"""Limits that no fraction reaches."""


def upgrade_permeability(model: dict[str, Any] | None, *, is_curve: bool) -> None:
    """Change a model's tables in place. Light mud is held down as it is today, but not in a curve that gives facies."""
    if not model or "shaliest" not in model:
        return
    for each in model.get("predictors", ()):
        below, above = each.pop("below", 0.0), each.pop("above", 0.0)
        each["scatter"] = {"at": (0.0,), "below": (below,), "above": (above,), "to_mean": (0.0,)}
    model["mixture"] = {
        "vsh": (model["shaliest"], model.pop("tight", 1.0)),
        "cleanest": _NEVER,
        "dip": _NEVER,
        "mud": (0.3, 0.5),
        "most_log_md": HIGHEST_LOG_MD if is_curve else 2.0,
        "averaging": "geometric",
    }
    model["scores"] = [each | {"kh_ratio": None} for each in model.get("scores", ())]


def upgrade_permeability_steps(prepare: dict[str, Any]) -> None:
    """Upgrade the model of each volumes step in a `[prepare]` table."""
    for step in prepare.get("steps", ()):
        upgrade_permeability(step.get("permeability"), is_curve=True)
