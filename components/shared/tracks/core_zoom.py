"""A link that zooms a well's tracks to its core."""

import json

from dash import html

from components.framework.controls import link
from core.base.errors import InputError
from core.drawing.screen.core_zoom import core_ranges
from core.engine.engine import Engine
from core.study.schema import Study


def core_zoom(engine: Engine, study: Study, name: str) -> html.Button | None:
    """A link that zooms the well's tracks to each cored run in turn, where the core is too short to be seen."""
    try:
        well = engine.prepared(study, name)
    except InputError:
        return None
    if not (ranges := core_ranges(well)):
        return None
    meaning = "Zoom to each cored run in turn, and then back out."
    return link("Zoom to core", meaning, do="zoomInTurn", view=name, ranges=json.dumps(ranges))
