"""`facieslab run`: a study through the engine and into a folder, with no browser."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from core.analysis.reservoir.pay import left_out_notes
from core.analysis.seismic.vsp_results import velocity_table, vsp_table
from core.analysis.statistics.fitted import study_components
from core.base.errors import InputError
from core.commands.results_folder import ResultsFolder
from core.commands.second_core import SecondCore
from core.engine.engine import Engine
from core.exports.field import time_files
from core.exports.model_file import model_text
from core.exports.package import reservoir_files
from core.exports.results import beds_csv, facies_csv, las_files
from core.exports.samples import feature_text, pick_table
from core.exports.summary import json_text, scan_table, summary
from core.exports.text import delimited
from core.models.registry import ALGORITHMS
from core.models.scan import ScanRow
from core.prepare.zone import OutsideZone
from core.stats.pca import pca_table
from core.study.schema import Study
from core.workspace.scratch import study_to_run

Files = Iterable[tuple[str, bytes | Iterable[bytes]]]
Figures = Iterable[tuple[str, bytes, tuple[str, str] | None]]
MOST_WELLS_SHARED = 30
"""A second process holds the study a second time, so a larger one is drawn by the first."""
ALWAYS_WRITTEN = ("facies.csv", "beds.csv", "pca.csv", "model.json", "summary.json")


def _require_sound(engine: Engine, study: Study) -> None:
    """A script must hear of a well that cannot be prepared. One that lies outside the zone only gets a note."""
    for name in study.names:
        with suppress(OutsideZone):
            engine.require_sound(study, name)


def _data_files(engine: Engine, study: Study, scan: Sequence[ScanRow], *, features: bool) -> Files:
    yield "facies.csv", facies_csv(engine, study)
    yield "beds.csv", beds_csv(engine, study)
    if any(entry.picks for entry in study.wells):
        yield "picks.csv", delimited(pick_table(study)).encode()
    if features:
        yield "features.csv", feature_text(engine.features(study))
    if study.scan:
        yield "scan.csv", delimited(scan_table(scan)).encode()
    if any(entry.vsp for entry in study.wells):
        yield "vsp.csv", delimited(vsp_table(engine, study)).encode()
        yield "velocity_model.csv", delimited(velocity_table(engine, study)).encode()
        yield from time_files(engine, study)
    yield "pca.csv", delimited(pca_table(study_components(engine, study))).encode()
    yield from reservoir_files(engine, study)
    yield "model.json", model_text(engine, study)
    yield from ((f"las/{name}", content) for name, content in las_files(engine, study))


def _start_figures(engine: Engine, study: Study, asked: tuple[Any, ...], second: SecondCore | None) -> Figures:
    """The `figure_files` of what is `asked`. The second core starts on them now; else they are drawn when read."""
    if len(study.wells) > MOST_WELLS_SHARED:
        second = None

    def files() -> Figures:
        # Rather than wait, fit the further algorithms from the last back. The two processes meet in the cache.
        for algorithm in study.display.also_show[:0:-1] if second else ():
            with suppress(InputError):
                engine.legend(study.with_algorithm(algorithm))
        if (drawn := second.drawn() if second else None) is None:
            from core.exports.documents import figure_files

            drawn = figure_files(engine, study, *asked)
        yield from drawn

    if second:
        second.draw(engine.root, study, *asked)
    return files()


def _documents(engine: Engine, study: Study, scan: Sequence[ScanRow], figures: Figures) -> Files:
    from core.exports.report import report_html
    from core.exports.tables import study_tables
    from core.exports.workbook import workbook_bytes

    tables, svgs = study_tables(engine, study, scan), {}
    yield "tables.xlsx", workbook_bytes(tables)
    for path, content, shown_as in figures:
        yield path, content
        if shown_as:
            svgs[shown_as] = content
    yield "report.html", report_html(engine, study, scan, tables, svgs)


def _write(folder: Path, files: Files) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(exist_ok=True)
        with (folder / name).open("wb") as stream:
            stream.writelines([content] if isinstance(content, bytes) else content)


def run_study(
    path: Path,
    out: Path,
    *,
    features: bool = False,
    report: bool = True,
    wells: Sequence[str] = (),
    scales: Sequence[int] = (),
    second: SecondCore | None = None,
) -> list[str]:
    """Write the results of a study file or bundle, and return what the user should be told.

    `report` covers the figures and the workbook too. `wells` are those to draw, and `scales` the true scales.
    """
    seconds = {"fit": 0.0, "scan": 0.0}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds[name] = round(seconds.get(name, 0) + time.perf_counter() - start, 4)

    with ExitStack() as stack:
        study, engine = stack.enter_context(study_to_run(path))
        folder = ResultsFolder(out, "run", [path, *(engine.root / each for each in study.paths())])
        folder.check(ALWAYS_WRITTEN)
        draft = stack.enter_context(folder.draft())
        with stage("features"):
            study = engine.resolve(study)
            wells = [study.entry(name).name or "" for name in dict.fromkeys(wells)]
            _require_sound(engine, study)
            rows = len(engine.features(study).samples.matrix)
        ALGORITHMS[study.model.algorithm].load()
        # The fit comes before the scan, which would otherwise do its work for it.
        with stage("fit"):
            engine.fit(study)
        scan = []
        if study.scan:
            with stage("scan"):
                scan = list(engine.scan(study))
        with stage("facies"):
            count = len(engine.facies(study).legend.facies)
        if report:
            with stage("report"):
                from core.exports.report import wells_to_draw

                drawn = wells or wells_to_draw(study)
                figures = _start_figures(engine, study, (scan, drawn, scales), second)
        with stage("scores"):
            found = summary(engine, study, scan)
        with stage("files"):
            _write(draft, _data_files(engine, study, scan, features=features))
        told = [f"{out}: {count} facies, fitted on {rows:,} samples. summary.json has the notes."]
        told += [note.text("m") for note in left_out_notes(engine, study)]
        if report:
            with stage("report"):
                _write(draft, _documents(engine, study, scan, figures))
            if not wells and len(drawn) < len(study.wells):
                told.append(f"{len(drawn)} of the {len(study.wells)} wells are drawn. Choose others with --well.")
        _write(draft, [("summary.json", json_text({"seconds": seconds} | found))])
        return [*told, *folder.publish(draft)]
