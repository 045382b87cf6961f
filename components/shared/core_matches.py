"""Core matches on a page: worked out in the background, and a warning while a clear one is unapplied."""

from collections.abc import Iterator, Sequence

from dash import html

from components.server.jobs import Progress
from components.server.lab import Scene
from core.analysis.preparation.core_shifts import WellMatch, off_depth_wells, well_match
from core.analysis.reservoir.plugs import PooledPlugs
from core.base.text import listed
from core.engine.engine import Engine
from core.engine.reads import WHOLE_WELL
from core.engine.stages import job
from core.study.schema import Study


@job(WHOLE_WELL)
def _matches(engine: Engine, study: Study, names: Sequence[str]) -> Iterator[WellMatch]:
    return (well_match(engine, study, name) for name in names)


def follow_matches(scene: Scene, names: Sequence[str]) -> Progress:
    """Match these wells in the background. Each item is a `WellMatch`."""
    return scene.follow(_matches, names, wait_s=0.1)


def go_to(words: str, page: str) -> html.Button:
    return html.Button(words, className="link", **{"data-page": page})


def off_depth_warning(scene: Scene, plugs: PooledPlugs) -> html.P | None:
    if not (names := off_depth_wells(scene.engine, scene.study, plugs)):
        return None
    words = f"The plugs of {listed(names, 4)} are clearly off the logs' depth."
    return html.P([words, go_to("Match the core", "data/core_match")], className="note warning")
