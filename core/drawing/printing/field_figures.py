"""The map, the section and the synthetic seismograms that a study has something to draw in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from matplotlib.figure import Figure

from core.analysis.field.depths import depth_axis
from core.base.errors import InputError
from core.drawing.printing.map_sheet import map_figure
from core.drawing.printing.section_sheet import section_figure
from core.drawing.printing.track_sheets import WellSheet, overview
from core.drawing.tracks.well import home_range
from core.drawing.tracks.wiggles import tie_tracks
from core.engine.engine import Engine
from core.study.schema import Study


def synthetic_figure(engine: Engine, study: Study, name: str, depths: tuple[float, float] | None = None) -> Figure:
    """A well's seismograms beside its facies, between these measured depths or over all that has facies."""
    tracks, depths = tie_tracks(engine, study, name), depths or home_range(engine, study, name)
    if depths is None:
        raise InputError("it has no facies to draw seismograms beside. Widen the zone.", well=name)
    about = "Synthetic seismograms. A filled peak is a rise in impedance."
    tops, unit = engine.whole(study, name).tops, study.display.depth_unit
    return overview(WellSheet(name, about, tracks, tops, *depths, unit, depth_axis(engine, study, name)))


def field_figures(engine: Engine, study: Study, names: Sequence[str]) -> Iterator[tuple[str, str, Figure]]:
    """What each figure is, of which well, and the figure. Only these wells get seismograms."""
    for kind, draw in (("map", map_figure), ("section", section_figure)) if len(study.wells) > 1 else ():
        with suppress(InputError):
            yield kind, "", draw(engine, study)
    for name in names:
        with suppress(InputError):
            if study.entry(name).vsp:
                yield "synthetic", name, synthetic_figure(engine, study, name)
