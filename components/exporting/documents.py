"""The figures, workbook and report of `facieslab run`. They are imported only when wanted, as they load matplotlib."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from matplotlib.figure import Figure

from components.exporting.figures import biplot_figure, metrics_figure, well_sheet
from components.exporting.paper import figure_bytes
from components.exporting.report import Pictures, report_html
from components.exporting.track_sheets import overview, paged_pdf, strip
from core.clustering.scan import ScanRow
from core.engine import Engine
from core.errors import InputError
from core.exports.tables import study_tables
from core.exports.text import file_stems
from core.exports.workbook import workbook_bytes
from core.study import Study

MOST_WELLS_DRAWN = 4


def wells_to_draw(study: Study, first: str | None = None) -> list[str]:
    """All the wells or, of many, a few: those with core before the rest, and fitted and predicted in turn."""
    cored = sorted(study.wells, key=lambda entry: (entry.name != first, not (entry.core or entry.core_curve)))
    turns = {entry.name: n for role in ("fit", "predict") for n, entry in enumerate(e for e in cored if e.role == role)}
    chosen = sorted(turns, key=turns.__getitem__)[:MOST_WELLS_DRAWN]
    return [name for name in study.names if name in chosen]


def _figures(
    engine: Engine, study: Study, scan: Sequence[ScanRow], names: Sequence[str]
) -> Iterator[tuple[str, str, Figure]]:
    """Each figure that there is something to draw in: what it is, of which well, and the figure."""
    for name in names:
        with suppress(InputError):
            yield "tracks", name, overview(well_sheet(engine, study, name))
    if scan:
        yield "metrics", "", metrics_figure(scan, study)
    with suppress(InputError):
        yield "biplot", "", biplot_figure(engine, study, study.fitted)


def _pictures(svgs: dict[tuple[str, str], bytes]) -> Pictures:
    tracks = {name: svg for (kind, name), svg in svgs.items() if kind == "tracks"}
    return Pictures(tracks, svgs.get(("metrics", "")), svgs.get(("biplot", "")))


def report(engine: Engine, study: Study, scan: Sequence[ScanRow], names: Sequence[str]) -> bytes:
    """The report alone, with the tracks of these wells."""
    svgs = {(kind, name): figure_bytes(figure, "svg") for kind, name, figure in _figures(engine, study, scan, names)}
    return report_html(engine, study, scan, study_tables(engine, study, scan), _pictures(svgs))


def documents(
    engine: Engine, study: Study, scan: Sequence[ScanRow], names: Sequence[str], scales: Sequence[int]
) -> Iterator[tuple[str, bytes]]:
    """Each file with its path: figures, the tracks of these wells also at these true scales, workbook and report."""
    stems, svgs = file_stems(study.names), {}
    for kind, name, figure in _figures(engine, study, scan, names):
        path = f"figures/tracks_{stems[name]}" if name else f"figures/{kind}"
        svgs[kind, name] = figure_bytes(figure, "svg")
        yield f"{path}.svg", svgs[kind, name]
        yield f"{path}.png", figure_bytes(figure, "png")
        for scale in dict.fromkeys(scales) if name else ():
            sheet, path = well_sheet(engine, study, name), f"figures/1-{scale}_{stems[name]}"
            yield f"{path}.pdf", paged_pdf(sheet, scale)
            yield f"{path}.svg", figure_bytes(strip(sheet, scale), "svg")
    tables = study_tables(engine, study, scan)
    yield "tables.xlsx", workbook_bytes(tables)
    yield "report.html", report_html(engine, study, scan, tables, _pictures(svgs))
