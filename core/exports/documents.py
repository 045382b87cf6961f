"""The figures of `facieslab run` and of the report. They are imported only when wanted, as they load matplotlib."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from matplotlib.figure import Figure

from core.base.errors import InputError
from core.drawing.printing.field_figures import field_figures
from core.drawing.printing.figures import biplot_figure, metrics_figure, well_sheet
from core.drawing.printing.paper import figure_bytes
from core.drawing.printing.track_sheets import WellSheet, overview, paged_pdf, strip
from core.drawing.tracks.results import result_choices
from core.engine.engine import Engine
from core.exports.report import report_html
from core.exports.tables import study_tables
from core.exports.text import file_stems
from core.models.scan import ScanRow
from core.study.schema import Study
from core.wells.well import Intervals

SHORT_CORE_SHARE = 1 / 3


def _cored_part(sheet: WellSheet, core: Intervals | None) -> WellSheet | None:
    """The sheet cut to its core, where that is too short a part of the well to be read."""
    if core is None or not core.labels:
        return None
    margin = 0.05 * (core.base_m[-1] - core.top_m[0])
    top, base = max(core.top_m[0] - margin, sheet.top_m), min(core.base_m[-1] + margin, sheet.base_m)
    if not 0 < base - top < SHORT_CORE_SHARE * (sheet.base_m - sheet.top_m):
        return None
    return replace(sheet, title=f"{sheet.title}, cored interval", top_m=top, base_m=base)


def _figures(
    engine: Engine, study: Study, scan: Sequence[ScanRow], names: Sequence[str]
) -> Iterator[tuple[str, str, Figure]]:
    """Each figure that there is something to draw in: what it is, of which well, and the figure."""
    # The tracks come last, since they may wait for further algorithms that another process is fitting.
    yield from field_figures(engine, study, names)
    if scan:
        yield "metrics", "", metrics_figure(scan, study)
    with suppress(InputError):
        yield "biplot", "", biplot_figure(engine, study, study.fitted)
    for name in names:
        with suppress(InputError):
            sheet = well_sheet(engine, study, name)
            yield "tracks", name, overview(sheet)
            if closer := _cored_part(sheet, engine.prepared(study, name).core):
                yield "core", name, overview(closer)
            if results := result_choices(study):
                sheet = well_sheet(engine, study.updated_unchecked({"display.tracks": tuple(results)}), name)
                yield "reservoir", name, overview(replace(sheet, title=f"{name}, reservoir"))


def report(engine: Engine, study: Study, scan: Sequence[ScanRow], names: Sequence[str]) -> bytes:
    """The report alone, with the tracks of these wells."""
    svgs = {(kind, name): figure_bytes(figure, "svg") for kind, name, figure in _figures(engine, study, scan, names)}
    return report_html(engine, study, scan, study_tables(engine, study, scan), svgs)


def figure_files(
    engine: Engine, study: Study, scan: Sequence[ScanRow], names: Sequence[str], scales: Sequence[int]
) -> Iterator[tuple[str, bytes, tuple[str, str] | None]]:
    """The figures, with the tracks of these wells also at these true scales.

    Each file has its path and, if the report shows it, its kind and well.
    """
    stems = file_stems(study.names)
    for kind, name, figure in _figures(engine, study, scan, names):
        path = f"figures/{kind}_{stems[name]}" if name else f"figures/{kind}"
        yield f"{path}.svg", figure_bytes(figure, "svg"), (kind, name)
        yield f"{path}.png", figure_bytes(figure, "png"), None
        if kind in ("map", "section"):
            yield f"{path}.pdf", figure_bytes(figure, "pdf"), None
        for scale in dict.fromkeys(scales) if kind == "tracks" else ():
            sheet, path = well_sheet(engine, study, name), f"figures/1-{scale}_{stems[name]}"
            yield f"{path}.pdf", paged_pdf(sheet, scale), None
            yield f"{path}.svg", figure_bytes(strip(sheet, scale), "svg"), None
