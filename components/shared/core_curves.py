"""Which wells can take a curve of rock codes as their core."""

from components.server.lab import Scene
from core.analysis.preparation.coded_curves import coded_curves


def wells_that_could_use(scene: Scene, curve: str) -> list[int]:
    """The places, in the study's list, of the wells that have no core and have this curve of codes."""
    bare = ((place, entry) for place, entry in enumerate(scene.study.wells) if not (entry.core or entry.core_curve))
    return [place for place, entry in bare if curve in coded_curves(scene.engine, scene.study, entry.name or "")]
