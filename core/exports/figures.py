"""The figures that a study exports. Each imports its drawing code, and so Matplotlib, when it is drawn."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from core.analysis.field.depths import depth_axis
from core.base.errors import InputError
from core.drawing.tracks.results import offered_results
from core.drawing.tracks.well import home_range
from core.drawing.tracks.wiggles import tie_tracks
from core.exports.figure_output import Format, Picture, as_file
from core.exports.output import Download, Files, Output, Request
from core.exports.summary import scan_of
from core.exports.text import file_stems

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from core.drawing.printing.track_sheets import WellSheet

SHORT_CORE_SHARE = 1 / 3


def _sheet(request: Request) -> "WellSheet":
    from core.drawing.printing.figures import well_sheet

    return well_sheet(request.engine, request.study, request.wells[0], request.depths)


def _overview(sheet: "WellSheet") -> "Figure":
    from core.drawing.printing.track_sheets import overview

    return overview(sheet)


def _cored_interval(request: Request) -> "Figure":
    sheet, core = _sheet(request), request.engine.prepared(request.study, request.wells[0]).core
    if core and core.labels:
        margin = 0.05 * (core.base_m[-1] - core.top_m[0])
        top, base = max(core.top_m[0] - margin, sheet.top_m), min(core.base_m[-1] + margin, sheet.base_m)
        if 0 < base - top < SHORT_CORE_SHARE * (sheet.base_m - sheet.top_m):
            return _overview(replace(sheet, title=f"{sheet.title}, cored interval", top_m=top, base_m=base))
    raise InputError("it has no core, or one that fills its tracks. Draw the tracks.", well=request.wells[0])


def _reservoir(request: Request) -> "Figure":
    if not (results := offered_results(request.engine, request.study)):
        raise InputError("The study has no reservoir results. Add a [pay] or [permeability] table.")
    sheet = _sheet(replace(request, study=request.study.updated_unchecked({"display.tracks": tuple(results)})))
    return _overview(replace(sheet, title=f"{request.wells[0]}, reservoir"))


def _metrics(request: Request) -> "Figure":
    from core.drawing.printing.figures import metrics_figure

    if not (scan := scan_of(request.engine, request.study)):
        raise InputError("There is no scan over k to draw. Choose an algorithm that takes a k.")
    return metrics_figure(scan, request.study)


def _biplot(request: Request) -> "Figure":
    from core.drawing.printing.figures import biplot_figure

    return biplot_figure(request.engine, request.study, request.wells, request.components)


def _density_neutron(request: Request) -> "Figure":
    from core.drawing.printing.figures import density_neutron_figure

    return density_neutron_figure(request.engine, request.study, request.wells[0])


def _map(request: Request) -> "Figure":
    from core.drawing.printing.map_sheet import map_figure

    return map_figure(request.engine, request.study, request.zooms)


def _section(request: Request) -> "Figure":
    from core.drawing.printing.section_sheet import section_figure

    return section_figure(request.engine, request.study, request.zooms)


def _synthetic(request: Request) -> "Figure":
    from core.drawing.printing.track_sheets import WellSheet

    engine, study, name = request.engine, request.study, request.wells[0]
    tracks, depths = tie_tracks(engine, study, name), request.depths or home_range(engine, study, name)
    if depths is None:
        raise InputError("it has no facies to draw seismograms beside. Widen the zone.", well=name)
    about = "Synthetic seismograms. A filled peak is a rise in impedance."
    tops, unit = engine.whole(study, name).tops, study.display.depth_unit
    return _overview(WellSheet(name, about, tracks, tops, *depths, unit, depth_axis(engine, study, name)))


def _at_scale(request: Request, scale: int, kind: str) -> bytes:
    from core.drawing.printing.track_sheets import paged_pdf, strip

    sheet = _sheet(request)
    return paged_pdf(sheet, scale) if kind == "pdf" else as_file(lambda: strip(sheet, scale), "svg")


@dataclass(frozen=True, kw_only=True)
class TrueScale(Output):
    """The tracks at a true scale: in the Export menu at `scale`, or with None in `run`, at the scales asked for."""

    scale: int | None

    def files(self, request: Request) -> Files:
        stems = file_stems(request.study.names)
        for scale in dict.fromkeys(request.scales) if self.scale is None else ():
            for well in request.wells:
                with suppress(InputError):
                    for kind in ("pdf", "svg"):
                        content = _at_scale(replace(request, wells=(well,)), scale, kind)
                        yield f"figures/1-{scale}_{stems[well]}.{kind}", content

    def downloads(self) -> dict[str, Download]:
        return {
            f"{self.scale}.{kind}": Download(
                kind.upper(), f"{{well}} 1-{self.scale}.{kind}", partial(_at_scale, scale=self.scale, kind=kind)
            )
            for kind in ("svg", "pdf")
            if self.scale
        }


def _several_wells(request: Request) -> bool:
    return len(request.study.wells) > 1


_PRINT = "The depths on show, at a true scale: A4 pages as PDF, or one long strip as SVG. Print at 100%."
_FOR_PAPER: tuple[Format, ...] = ("pdf", "svg", "png")
FIGURES = (
    Picture(
        name="tracks",
        title="Tracks",
        help="The Interpret page's tracks, over the depths on show.",
        draw=lambda request: _overview(_sheet(request)),
        per_well=True,
    ),
    Picture(name="core", title="Cored interval", draw=_cored_interval, per_well=True),
    Picture(name="reservoir", title="Reservoir properties", draw=_reservoir, per_well=True),
    TrueScale(name="scaled", title="Tracks at a true scale", scale=None, is_document=True),
    *(
        TrueScale(name=f"1-{scale}", title=f"Tracks at 1:{scale}", help=_PRINT, menu="Figures", scale=scale)
        for scale in (200, 500)
    ),
    Picture(
        name="metrics", title="Metric curves", help="The five metrics against k, with their optima.", draw=_metrics
    ),
    Picture(name="biplot", title="PCA biplot", help="This well's samples, on the components on show.", draw=_biplot),
    Picture(
        name="density-neutron",
        title="Density–neutron",
        help="All wells' samples by facies, under lithology lines.",
        draw=_density_neutron,
        when=lambda _: False,
    ),
    Picture(name="map", title="Map", help="The Field page's map.", draw=_map, formats=_FOR_PAPER, when=_several_wells),
    Picture(
        name="section",
        title="Section",
        help="The Field page's section.",
        draw=_section,
        formats=_FOR_PAPER,
        when=_several_wells,
    ),
    Picture(name="synthetic", title="Synthetic seismograms", draw=_synthetic, per_well=True, formats=_FOR_PAPER),
)
