"""`facieslab run`: a study through the engine and into a folder, with no browser."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from core.analysis.reservoir.pay import left_out_notes
from core.base.errors import InputError
from core.commands.results_folder import ResultsFolder
from core.commands.run_files import write_files, write_outputs
from core.engine.engine import Engine
from core.exports.output import files_of_outputs
from core.exports.registry import OUTPUTS, request_for
from core.exports.report import wells_to_draw
from core.exports.sheet import wells_in_zone
from core.exports.summary import json_text, scan_of, summary
from core.exports.viewer.choices import ViewerChoices
from core.exports.viewer.page import VIEWER
from core.exports.viewer.plan import plan_viewer
from core.models.registry import ALGORITHMS
from core.prepare.zone import OutsideZone
from core.study.schema import Study

ALWAYS_WRITTEN = ("facies.csv", "beds.csv", "pca.csv", "model.json", "summary.json")


def _require_sound(engine: Engine, study: Study) -> None:
    """Raise if a well cannot be prepared, so that a script fails. A well outside the zone only gets a note."""
    for name in engine.troubles(study):
        with suppress(OutsideZone):
            engine.require_sound(study, name)


def write_results(
    engine: Engine,
    study: Study,
    out: Path,
    *,
    source: Path | None = None,
    extras: Iterable[str] = (),
    report: bool = True,
    wells: Sequence[str] = (),
    scales: Sequence[int] = (),
    viewer: ViewerChoices | None = None,
) -> list[str]:
    """Write a study's results to a folder, and return what the user should be told.

    Parameters
    ----------
    source
        The study's own file, which no result may replace.
    extras
        The outputs that are written only when asked for, such as "features".
    report
        Whether to write the report, the figures and the workbook.
    wells, scales
        The wells to draw, and the true scales at which to draw them too.
    viewer
        What `viewer.html` holds. With None it is not written.
    """
    seconds = {"fit": 0.0, "scan": 0.0}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds[name] = round(time.perf_counter() - start, 4)

    folder = ResultsFolder(out, "run", [*filter(None, [source]), *(engine.root / each for each in study.paths())])
    folder.check(ALWAYS_WRITTEN)
    with folder.draft() as draft:
        with stage("features"):
            study = engine.resolve(study)
            chosen = [study.entry(name).name or "" for name in dict.fromkeys(wells)]
            _require_sound(engine, study)
            rows = len(engine.features(study).samples.matrix)
        ALGORITHMS[study.model.algorithm].load()
        # The fit comes before the scan, which would otherwise do its work for it.
        with stage("fit"):
            engine.fit(study)
        if study.scan:
            with stage("scan"):
                scan_of(engine, study)
        with stage("facies"):
            count = len(engine.facies(study).legend.facies)
        drawn = tuple(chosen or (wells_to_draw(study, among=wells_in_zone(engine, study)) if report else ()))
        request = request_for(
            engine, study, wells=drawn, only_wells=bool(chosen), scales=tuple(scales), extras=frozenset(extras)
        )
        held = []
        if viewer:
            request = replace(request, extras=request.extras | {VIEWER.name}, viewer=viewer)
            if (plan := plan_viewer(engine, study, viewer)).refusal:
                raise InputError(f"{plan.refusal} The options are --viewer-well, --viewer-k and --viewer-without.")
            held = [f"{VIEWER.file} holds:", *(f"  {line}" for line in plan.contents())]
        with stage("files"):
            write_outputs(draft, request, (each for each in OUTPUTS if not each.is_document))
        with stage("scores"):
            found = summary(engine, study)
        told = [f"{out}: {count} facies, fitted on {rows:,} samples. summary.json has the notes."]
        told += [note.text("m") for note in left_out_notes(engine, study)]
        if report:
            with stage("report"):
                # Figures come first, so that each is drawn once for its files and the report.
                documents = sorted((each for each in OUTPUTS if each.is_document), key=lambda o: o.menu != "Figures")
                write_files(draft, files_of_outputs(request, documents))
            if not wells and len(drawn) < len(study.wells):
                further = f"{len(drawn)} of the {len(study.wells)} wells have further figures"
                told.append(f"Each well with the zone has a sheet, and {further}. Choose others with --well.")
        write_files(draft, [("summary.json", json_text({"seconds": seconds} | found))])
        return [*told, *held, *folder.publish(draft)]
