"""`facieslab apply`: a saved model on any number of wells.

Each task's outcome is kept in the output folder under a hash of the model, the files' bytes and the code. A run
does only the tasks that have no outcome yet, and then joins them all into the results.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from core.cache import Cache, code_version, digest
from core.engine import Engine
from core.errors import InputError
from core.exports.folder import ResultsFolder, file_hash
from core.exports.gathering import gather_wells, list_files, wells_of_study
from core.exports.labelling import Outcome, Task, unpacked
from core.exports.model_file import LARGEST_MODEL_BYTES, SavedModel, parse_model
from core.exports.samples import BED_COLUMNS, SAMPLE_COLUMNS
from core.exports.summary import facies_summary, json_text, versions
from core.exports.text import file_stems, heading
from core.exports.workers import Workers, perform_all, start_workers
from core.files.contents import Answers
from core.files.limits import check_size
from core.study import Study, WellEntry, read_study
from core.workspace.home import private_folder, write_whole

OUTCOMES = ".facieslab-resume"
RESULTS = ("facies.csv", "beds.csv", "summary.json")
MOST_PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class Applied:
    """How many wells got facies and how many of them an earlier run had done; what went wrong; what else to know."""

    wells: int
    resumed: int
    problems: list[str]
    notes: list[str]


class _Outcomes:
    """The outcomes of tasks, on disk. A task is known by a key that covers all that its outcome depends on."""

    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder, self._workers = folder, workers
        self._used: set[str] = set()
        self.hashes: dict[str, str] = {}
        self.fresh: set[str] = set()

    def hash_file(self, path: str) -> None:
        try:
            if not Path(path).is_file():
                raise InputError(f"{path}: there is no such file. Check the path.")
            check_size(path, Path(path).stat().st_size)
            self.hashes[path] = self.hashes.get(path) or file_hash(Path(path))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from None

    def _stored(self, key: str) -> Outcome | None:
        return unpacked((self._folder / key).read_bytes()) if (self._folder / key).is_file() else None

    def complete(self, title: str, tasks: Iterable[Task], model_key: str = "") -> dict[str, Task]:
        """Perform those of the tasks that have no sound outcome yet. Returns them all by key."""
        keyed = {
            digest(code_version(), model_key, [(path, self.hashes[path]) for path in t.files], t.answers, t.wells): t
            for t in tasks
        }
        self._used |= keyed.keys()
        total, every_s = sum(len(task.wells) or 1 for task in keyed.values()), 0.1 if sys.stderr.isatty() else 10
        with tqdm(desc=title, total=total, unit=" wells" if model_key else " files", mininterval=every_s) as bar:

            def pending() -> Iterable[tuple[str, Task]]:
                for key, task in keyed.items():
                    # A problem may have been a passing one, such as a locked file, so it is tried again.
                    if (stored := self._stored(key)) and not stored.problems:
                        bar.update(len(task.wells) or 1)
                    else:
                        yield key, task

            def keep(key: str, data: bytes | None) -> None:
                unchanged = False
                with suppress(OSError):
                    unchanged = all(file_hash(Path(path)) == self.hashes[path] for path in keyed[key].files)
                if data is not None and unchanged:
                    write_whole(private_folder(self._folder) / key, data)
                self.fresh.add(key)
                bar.update(len(keyed[key].wells) or 1)

            perform_all(self._workers, pending(), keep)
        return keyed

    def of(self, key: str, task: Task) -> Outcome:
        cause = "the file changed while it was read, or its worker died, as from lack of memory. Run the command again."
        return self._stored(key) or Outcome(problems=(f"{', '.join(task.files)}: {cause}",))

    def forget_fresh(self) -> None:
        """Remove what this run added."""
        for key in self.fresh:
            (self._folder / key).unlink(missing_ok=True)
        with suppress(OSError):
            self._folder.rmdir()

    def prune(self) -> None:
        """Remove the outcomes of other models and of files that have changed or gone."""
        for file in self._folder.iterdir():
            if file.name not in self._used:
                file.unlink()


def _task(
    paths: Iterable[str], imports: Mapping[str, Answers], wells: Sequence[WellEntry] = (), model: bytes = b""
) -> Task:
    files: dict[str, Path | bytes] = {path: Path(path) for path in paths}
    answers = {path: imports[path].model_dump(mode="json") for path in files if path in imports}
    return Task(files, answers, tuple(entry.model_dump(mode="json") for entry in wells), model)


def _find_wells(files: list[Path], saved: SavedModel, outcomes: _Outcomes) -> tuple[Study | None, list[str], list[str]]:
    unreadable = []
    for file in files:
        try:
            outcomes.hash_file(file.as_posix())
        except InputError as error:
            unreadable.append(str(error))
    known = saved.file.imports
    imports = {path: known[content] for path, content in outcomes.hashes.items() if content in known}
    tasks = outcomes.complete("Reading", (_task([path], imports) for path in outcomes.hashes))
    found = {next(iter(task.files)): outcomes.of(key, task) for key, task in tasks.items()}
    study, notes, problems = gather_wells(found, outcomes.hashes, saved)
    return study, notes, unreadable + problems


def _labelling_tasks(study: Study, model: bytes, outcomes: _Outcomes, problems: list[str]) -> Iterable[Task]:
    """A task for each well, except that wells which share their log files share one, so that those are read once."""
    shared: dict[tuple[str, ...], list[WellEntry]] = {}
    for entry in study.wells:
        try:
            for _, path in entry.files():
                outcomes.hash_file(path)
            shared.setdefault(entry.logs, []).append(entry)
        except InputError as error:
            problems.append(str(error))
    for wells in shared.values():
        yield _task((path for entry in wells for _, path in entry.files()), study.imports, wells, model)


def _read_model(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            text = stream.read(LARGEST_MODEL_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a model.json.") from None
    if len(text) > LARGEST_MODEL_BYTES:
        raise InputError(
            f"{path}: a model may be {LARGEST_MODEL_BYTES // 2**20} MB at most. Give the path of a model.json."
        )
    return text


def _listed_wells(path: Path, saved: SavedModel) -> Study:
    study = read_study(path).with_paths(lambda file: (path.parent / file).as_posix())
    return wells_of_study(Engine(Cache(), Path()).resolve(study), saved)


def _nothing_labelled(problems: list[str]) -> InputError:
    more = len(problems) - MOST_PROBLEMS_SHOWN
    listed = [*problems[:MOST_PROBLEMS_SHOWN], *[f"And {more} more."] * (more > 0)]
    return InputError("\n".join(listed) or "No well logs were found. Name log files, or a folder that holds some.")


def apply_model(
    model: Path, paths: Sequence[Path], out: Path, *, scheduler: str | None = None, jobs: int | None = None
) -> Applied:
    """Label the wells in these files and folders, or those that one study file lists. Refuses if none can be."""
    text = _read_model(model)
    saved = parse_model(text, str(model))
    study, notes, problems = None, list[str](), list[str]()
    if any(path.suffix.lower() == ".toml" for path in paths):
        if len(paths) > 1:
            raise InputError("Give one study file by itself, or data files with no study.")
        study = _listed_wells(paths[0], saved)
        files = [paths[0], *map(Path, study.paths())]
    else:
        files, notes = list_files(paths, ResultsFolder(out, "apply", ()).holds)
    folder = ResultsFolder(out, "apply", [model, *files])
    folder.check(RESULTS)

    with folder.draft() as draft, start_workers(scheduler, jobs) as workers:
        outcomes = _Outcomes(out / OUTCOMES, workers)
        if study is None:
            study, remarks, problems = _find_wells(files, saved, outcomes)
            notes += remarks
        stems = file_stems(study.names if study else ())
        folder.check(f"las/{stem}.las" for stem in stems.values())
        tasks = {}
        if study:
            tasks = outcomes.complete("Labelling", _labelling_tasks(study, text, outcomes, problems), digest(text))

        wells, assumed, resumed = {}, list[str](), 0
        (draft / "las").mkdir()
        with (draft / "facies.csv").open("wb") as samples, (draft / "beds.csv").open("wb") as beds:
            samples.write(heading(SAMPLE_COLUMNS))
            beds.write(heading(BED_COLUMNS))
            for key, task in tasks.items():
                outcome = outcomes.of(key, task)
                problems += outcome.problems
                for well in outcome.labelled:
                    samples.write(well.samples)
                    beds.write(well.beds)
                    (draft / "las" / f"{stems[well.name]}.las").write_bytes(well.las)
                    wells[well.name] = well.counts | {"las": f"las/{stems[well.name]}.las"}
                    assumed += well.notes
                    resumed += key not in outcomes.fresh
        problems = list(dict.fromkeys(problems))
        if not wells:
            outcomes.forget_fresh()
            raise _nothing_labelled(problems or notes)
        summary: dict[str, object] = {"problems": problems, "notes": notes + assumed, "wells": wells}
        summary |= {"facies": facies_summary(saved.legend), "versions": versions()}
        (draft / "summary.json").write_bytes(json_text(summary))
        notes += folder.publish(draft)
        outcomes.prune()
    return Applied(len(wells), resumed, problems, notes)
