"""Which scenarios the Compare page shows side by side."""

from core.study.scenarios import pin
from core.study.schema import Study

SHOWN = "scenario-shown"
"""The name of that choice in the study's view."""


def pin_and_show(study: Study, name: str) -> Study:
    """Pin the present settings. If the user has chosen the scenarios on show, the new one joins them."""
    pinned = pin(study, name)
    if isinstance(shown := study.view.get(SHOWN), tuple):
        return pinned.model_copy(update={"view": study.view | {SHOWN: (*shown, pinned.scenarios[-1].id)}})
    return pinned
