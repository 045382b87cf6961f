"""The two tasks that `apply` gives its workers: finding what a file holds, and labelling wells with a saved model.

A worker may be on another machine, so a task carries all that it needs and its answer is plain bytes.
"""

import functools
import tempfile
import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cachetools
import msgspec
import numpy as np

from core.analysis.reservoir.pay import pay_notes, study_zones, well_properties
from core.analysis.reservoir.permeability import permeability_outcome
from core.base.cache import code_version, digest
from core.base.disk import stored_name
from core.base.errors import InputError
from core.base.notes import Length, Note, notes_of, warning
from core.base.text import listed
from core.commands.apply.saved_engine import SavedEngine
from core.exports.model_file import SavedModel, parse_model
from core.exports.notes import well_notes
from core.exports.output import WellFiles
from core.exports.registry import OUTPUTS, request_for
from core.exports.saved_reservoir import SavedReservoir, as_summed
from core.exports.summary import sample_counts
from core.exports.table_output import Table
from core.files.contents import Answers, Contents, Kind
from core.files.read import read_file
from core.petrophysics.pay import STUDY_ZONE
from core.study.schema import Study, WellEntry
from core.wells.formations import unknown_formations
from core.wells.site import NO_SITE, Site

CORE_LEFT_OUT = "Its core and plugs are left out of the sums."
KEPT_TABLES = 16


def without_core(entry: WellEntry) -> WellEntry:
    return entry.model_copy(update={"core": None, "plugs": None})


@dataclass(frozen=True)
class Task:
    """Files by the names that the user knows them by, each a path on this machine or its bytes; and answers on them.

    With a `model`, the task is to label `wells`, which are well entries. Without, it is to list what its file holds.
    """

    files: dict[str, Path | bytes]
    answers: dict[str, dict[str, Any]]
    wells: tuple[dict[str, Any], ...] = ()
    model: bytes = b""
    version: str = field(default_factory=code_version)


@dataclass(frozen=True)
class LoggedInterval:
    """The logs of one well in one file. The name is empty if the file gives none."""

    name: str
    top_m: float
    base_m: float
    curves: tuple[str, ...]
    site: Site = NO_SITE


@dataclass(frozen=True)
class Labelled:
    """One well's part of each output, by the output's path, and its part of the summary.

    `lacks_tops` says that the model reads formations, and that the well has none of them.
    """

    name: str
    parts: dict[str, bytes]
    counts: dict[str, Any]
    notes: tuple[str, ...]
    lacks_tops: bool = False


@dataclass(frozen=True)
class Outcome:
    """The result of a task."""

    kind: Kind | None = None
    held: tuple[LoggedInterval, ...] = ()
    labelled: tuple[Labelled, ...] = ()
    problems: tuple[str, ...] = ()


def packed(outcome: Outcome) -> bytes:
    """An outcome compressed, with a checksum."""
    return zlib.compress(msgspec.msgpack.encode(outcome), 1)


def unpacked(data: bytes) -> Outcome | None:
    """The outcome, or None if its bytes are damaged."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(data), type=Outcome)
    except (zlib.error, msgspec.DecodeError):
        return None


@functools.lru_cache(maxsize=1)
def _model(text: bytes) -> SavedModel:
    return parse_model(text, "model.json")


@cachetools.cached(cachetools.LRUCache(KEPT_TABLES), key=lambda key, _: key, lock=threading.Lock())
def _kept_table(_key: str, read: Callable[[], Contents]) -> Contents:
    return read()


class _WorkerEngine(SavedEngine):
    """A worker keeps its last few tables between tasks, since one of tops or plugs may serve every well."""

    def contents(self, study: Study, kind: Kind, path: str) -> Contents:
        read = functools.partial(super().contents, study, kind, path)
        if kind in ("logs", "photos"):
            return read()
        return _kept_table(digest(self.keys.file(study, path), kind, study.imports.get(path), path), read)


def _look(contents: Contents) -> Outcome:
    held = (
        LoggedInterval(
            well.name, float(well.logs.depth_m[0]), float(well.logs.depth_m[-1]), tuple(well.logs.curves), well.site
        )
        for well in contents.wells
        if len(well.logs.depth_m)
    )
    return Outcome(contents.kind, tuple(held))


def _summed(engine: SavedEngine, study: Study, name: str) -> tuple[Study | None, list[Note]]:
    """The study whose zone is that of the model's study, if net can be told and the zone found; and notes on them."""
    reservoir = engine.saved.file.reservoir or SavedReservoir()
    found, summed, rows = well_properties(engine, study, name), None, []
    notes = list(permeability_outcome(engine, study)[1])
    try:
        rows = study_zones(engine, candidate := as_summed(engine, study, name, reservoir))
        summed = candidate
    except InputError as error:
        notes.append(warning("Net and pay are not summed: ", *error.note.parts))
    if rows and rows[0].zone == STUDY_ZONE:
        span = Length(rows[0].top_m), " to ", Length(rows[0].base_m)
        notes.append(Note.of("Net and pay are summed in the zone of the model's study, from ", *span, "."))
    return summed, [*pay_notes(found, rows), *notes_of(notes, well=name)]


def _parts(engine: SavedEngine, study: Study, name: str) -> tuple[dict[str, bytes], list[Note]]:
    summed, notes = _summed(engine, study, name)
    parts = {}
    for output in OUTPUTS:
        request = request_for(engine, summed if summed and output.summed else study)
        if output.applied and output.when(request):
            assert isinstance(output, Table | WellFiles)
            part = output.well_part(request, name)
            # A well in which the zone cannot be found has no sums, and adds only the heading.
            parts[output.path] = part.splitlines(keepends=True)[0] if output.summed and not summed else part
    return parts, notes


def _label(engine: SavedEngine, study: Study) -> Labelled:
    (entry,), (name,) = study.wells, study.names
    log, transform = engine.facies_log(study, name), engine.saved.transform
    if not log.numbers.any():
        curves = listed([each.name for each in transform.columns], 12)
        raise InputError(
            f"no depth has {'any' if transform.incomplete else 'all'} of the model's curves ({curves}), "
            "so it gets no facies. Give it those logs, or use a model of the logs that it has."
        )
    notes = [*well_notes(engine, study, name), *engine.features(study).notes]
    if entry.top_m is not None or entry.base_m is not None:
        span = Length(log.depth_m[0]), " to ", Length(log.depth_m[-1])
        notes.append(Note.of("Only ", *span, " is labelled, as its study set.", well=name))
    parts, remarks = _parts(engine, study, name)
    known = tuple(getattr(engine.saved.model, "formations", ()))
    return Labelled(
        name,
        parts,
        sample_counts(log, engine.unfamiliar(study, name)) | {"files": [path for _, path in entry.files()]},
        tuple(map(str, [*notes, *remarks])),
        lacks_tops=bool(known) and len(unknown_formations(engine.whole(study, name).tops, known)) == len(known),
    )


def _label_with_core_if_readable(engine: SavedEngine, entry: WellEntry, imports: dict[str, Answers]) -> Labelled:
    """Core and plugs serve only the sums, so a fault in them keeps no well from its facies."""
    try:
        return _label(engine, engine.study_of(entry, imports))
    except InputError as error:
        if (bare := without_core(entry)) == entry:
            raise
        found = _label(engine, engine.study_of(bare, imports))
        return replace(found, notes=(*found.notes, f"{found.name}: {CORE_LEFT_OUT} {error}"))


def _on_disk(file: Path | bytes, scratch: Path) -> Path:
    if isinstance(file, Path):
        return file
    scratch.parent.mkdir()
    scratch.write_bytes(file)
    return scratch


def _problem(error: Exception, paths: list[str], well: str | None = None) -> str:
    """A message that names the file. A fault of FaciesLab's own in one well must not stop the others either."""
    cause = str(error)
    if not isinstance(error, InputError):
        cause = f"FaciesLab failed on it ({type(error).__name__}: {error}). Please report this."
    if any(cause.startswith(path) for path in paths):
        return cause
    return f"{', '.join(paths)}{f', well {well}' if well else ''}: {cause}"


def perform(task: Task) -> bytes:
    """Do a task, and give its packed outcome."""
    if task.version != code_version():
        raise InputError(
            "A worker has another release of FaciesLab or of its numerical libraries, so its facies could differ. "
            "Install the same on every worker."
        )
    with tempfile.TemporaryDirectory() as scratch, np.errstate(all="ignore"):
        files = {
            path: _on_disk(file, Path(scratch, str(n), stored_name(path)))
            for n, (path, file) in enumerate(task.files.items())
        }
        imports = {path: Answers.model_validate(given) for path, given in task.answers.items()}
        if not task.model:
            ((path, file),) = files.items()
            try:
                return packed(_look(read_file(file, None, imports.get(path, Answers()), path)))
            except Exception as error:
                return packed(Outcome(problems=(_problem(error, [path]),)))
        engine, labelled, problems = _WorkerEngine(_model(task.model), files), [], []
        for entry in map(WellEntry.model_validate, task.wells):
            try:
                labelled.append(_label_with_core_if_readable(engine, entry, imports))
            except Exception as error:
                problems.append(_problem(error, [path for _, path in entry.files()], entry.name))
        return packed(Outcome(labelled=tuple(labelled), problems=tuple(problems)))
