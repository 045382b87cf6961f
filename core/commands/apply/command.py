"""`facieslab apply`: a saved model on any number of wells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.base.cache import Cache, digest
from core.base.errors import InputError
from core.commands.apply.find_wells import gather_wells, list_files, wells_of_study
from core.commands.apply.resume import Outcomes
from core.commands.apply.tasks import CORE_LEFT_OUT, Task, without_core
from core.commands.apply.workers import start_workers
from core.commands.results_folder import ResultsFolder
from core.engine.engine import Engine
from core.exports.las import FACIES_LAS
from core.exports.model_file import LARGEST_MODEL_BYTES, SavedModel, parse_model
from core.exports.samples import SAMPLES
from core.exports.summary import facies_summary, json_text, versions
from core.exports.text import file_stems
from core.facies.unlike_rock import unseen_kinds, with_own_facies
from core.files.contents import Answers
from core.study.schema import Study, WellEntry
from core.workspace.study_file import read_study

OUTCOMES = ".facieslab-resume"
MOST_PROBLEMS_SHOWN = 10
BEYOND_THE_ZONE = (
    "The model was fitted on a zone of its wells, and is not held to that zone here. Do not trust its facies in "
    "other rock, such as the overburden: see each well's unfamiliar count. A study file's top_m and base_m limit them."
)


@dataclass(frozen=True)
class Applied:
    """How many wells got facies and how many of them an earlier run had done; what went wrong; what else to know."""

    wells: int
    resumed: int
    problems: list[str]
    notes: list[str]


def _task(
    paths: Iterable[str], imports: Mapping[str, Answers], wells: Sequence[WellEntry] = (), model: bytes = b""
) -> Task:
    files: dict[str, Path | bytes] = {path: Path(path) for path in paths}
    answers = {path: imports[path].model_dump(mode="json") for path in files if path in imports}
    return Task(files, answers, tuple(entry.model_dump(mode="json") for entry in wells), model)


def _find_wells(files: list[Path], saved: SavedModel, outcomes: Outcomes) -> tuple[Study | None, list[str], list[str]]:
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


def _labelling_tasks(study: Study, model: bytes, outcomes: Outcomes, problems: list[str]) -> Iterable[Task]:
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
        raise InputError(f"{error.strerror}. Give the path of a model.json.", file=path) from None
    if len(text) > LARGEST_MODEL_BYTES:
        raise InputError(
            f"a model may be {LARGEST_MODEL_BYTES // 2**20} MB at most. Give the path of a model.json.", file=path
        )
    return text


def _listed_wells(path: Path, saved: SavedModel) -> tuple[Study, list[str], list[str]]:
    """The wells of a study file, notes, and the problem of each that cannot be named as its logs cannot be read."""
    study = read_study(path).with_paths(lambda file: (path.parent / file).as_posix())
    engine, wells, notes, problems = Engine(Cache(), Path()), [], [], []
    for entry in study.wells:
        if gone := [file for kind, file in entry.files() if kind in ("core", "plugs") and not Path(file).is_file()]:
            notes.append(f"{entry.name or entry.logs[0]}: {CORE_LEFT_OUT} There is no file {gone[0]}.")
            entry = without_core(entry)
        try:
            engine.resolve(study.model_copy(update={"wells": (entry,)}))
            wells.append(entry)
        except InputError as error:
            problems.append(str(error))
    if not wells:
        raise _nothing_labelled(problems)
    found, said = wells_of_study(engine, engine.resolve(study.model_copy(update={"wells": tuple(wells)})), saved)
    return found, [*notes, *said], problems


def _nothing_labelled(problems: list[str]) -> InputError:
    more = len(problems) - MOST_PROBLEMS_SHOWN
    listed = [*problems[:MOST_PROBLEMS_SHOWN], f"And {more} more."] if more > 0 else problems
    return InputError("\n".join(listed) or "No well logs were found. Name log files, or a folder that holds some.")


def _append(path: Path, content: bytes) -> None:
    """Add a well's part to a file. A table's heading comes with each well's rows, and is kept only once."""
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as stream:
        stream.write(content.partition(b"\n")[2] if stream.tell() else content)


def _join(
    tasks: Mapping[str, Task],
    outcomes: Outcomes,
    stems: Mapping[str, str],
    draft: Path,
    problems: list[str],
) -> tuple[dict[str, object], list[str], list[str], int]:
    """Write the tasks' outcomes, one at a time.

    Returns each well's counts, all notes, the wells that lack the model's tops, and how many were resumed.
    """
    wells, notes, lacking, resumed = dict[str, object](), list[str](), list[str](), 0
    for key, task in tasks.items():
        outcome = outcomes.of(key, task)
        problems += outcome.problems
        for well in outcome.labelled:
            for path, content in well.parts.items():
                _append(draft / path.format(well=stems[well.name]), content)
            wells[well.name] = well.counts | {"las": FACIES_LAS.path.format(well=stems[well.name])}
            notes += well.notes
            if well.lacks_tops:
                lacking.append(well.name)
            resumed += key not in outcomes.fresh
    return wells, notes, lacking, resumed


def _lacking_tops(names: list[str]) -> str:
    return (
        f"Classified from the logs alone, for lack of any top that the model knows: {', '.join(names)}. The model "
        "was trained with formation tops, and some facies will differ with them. Give the table of tops too."
    )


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
        study, notes, problems = _listed_wells(paths[0], saved)
        files = [paths[0], *map(Path, study.paths())]
    else:
        files, notes = list_files(paths)
    folder = ResultsFolder(out, "apply", [model, *files])
    folder.check([SAMPLES.path, "summary.json"])

    with folder.draft() as draft, start_workers(scheduler, 1 if len(files) < 2 else jobs) as workers:
        outcomes = Outcomes(out / OUTCOMES, workers)
        if study is None:
            study, remarks, problems = _find_wells(files, saved, outcomes)
            notes += remarks
        stems = file_stems(study.names if study else ())
        folder.check(FACIES_LAS.path.format(well=stem) for stem in stems.values())
        tasks = {}
        if study:
            tasks = outcomes.complete("Labelling", _labelling_tasks(study, text, outcomes, problems), digest(text))

        wells, assumed, lacking, resumed = _join(tasks, outcomes, stems, draft, problems)
        notes += [_lacking_tops(lacking)] if lacking else []
        notes += [BEYOND_THE_ZONE] if saved.file.fitted_on_part else []
        problems = list(dict.fromkeys(problems))
        if not wells:
            outcomes.forget_fresh()
            raise _nothing_labelled(problems or notes)
        summary: dict[str, object] = {"problems": problems, "notes": notes + assumed, "wells": wells}
        summary |= {"facies": facies_summary(saved.legend), "versions": versions()}
        every = with_own_facies(saved.legend, unseen_kinds(saved.model, saved.transform))
        summary["unseen_rocks"] = facies_summary(every)[len(saved.legend.facies) :]
        (draft / "summary.json").write_bytes(json_text(summary))
        notes += folder.publish(draft)
        outcomes.prune()
    return Applied(len(wells), resumed, problems, notes)
