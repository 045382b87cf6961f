"""From the files and folders named to `apply`, to the wells that they hold."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePath

from core.base.errors import InputError
from core.commands.apply.tasks import LoggedInterval, Outcome
from core.commands.results_folder import results_in
from core.engine.engine import Engine
from core.exports.model_file import KnownWell, SavedModel, fingerprint
from core.files.contents import Kind
from core.files.kinds import KIND_TITLES
from core.files.read import may_hold_well_data
from core.study.schema import FORMAT, Study, WellEntry
from core.study.sorting import Placed, sort_files
from core.wells.identity import Identity, group_wells
from core.wells.names import name_parts, unused_name
from core.wells.site import Site

SUFFIXES = (
    *(".las", ".dlis", ".lis", ".json", ".rmswell", ".w", ".dev"),
    *(".csv", ".tsv", ".txt", ".asc", ".dat", ".xlsx", ".xlsm", ".xls", ".ods"),
)
_NAMESAKE = (
    "'{}' is not the well of that name in the model's study, as its header shows. It is labelled as '{}', with none of "
    "that well's picks and corrections."
)
Run = tuple[str, LoggedInterval]


def list_files(paths: Iterable[Path], suffixes: tuple[str, ...] = SUFFIXES) -> tuple[list[Path], list[str]]:
    """Each file once, in the order named, with a folder's data files in name order; and notes on what was left out.

    FaciesLab's own results are not data, wherever in a folder they lie.
    """
    found: dict[Path, Path] = {}
    notes = []
    for path in paths:
        if not path.is_dir():
            found.setdefault(path.resolve(), path)
            continue
        others, results = set(), set[Path]()
        for folder, inner, names in os.walk(path, onerror=lambda e: notes.append(f"{e.filename}: {e.strerror}.")):
            inner[:] = sorted(name for name in inner if not name.startswith((".", "__MACOSX")))
            results |= results_in(Path(folder))
            for file in (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$"))):
                if file in results:
                    continue
                if file.suffix.lower() in suffixes and may_hold_well_data(file):
                    found.setdefault(file.resolve(), file)
                else:
                    others.add(file.suffix.lower() or "no extension")
        if others:
            notes.append(f"{path}: files of other types were skipped ({', '.join(sorted(others))}).")
    return list(found.values()), notes


def _well_key(name: str) -> tuple[str, ...]:
    return name_parts(name) or (name.strip(),)


def _repeats(first: LoggedInterval, second: LoggedInterval) -> bool:
    """Whether two files give mostly the same curves over mostly the same depths, as two runs of one well do not."""
    shared_m = min(first.base_m, second.base_m) - max(first.top_m, second.top_m)
    shared = len(set(first.curves) & set(second.curves))
    return 2 * shared > max(len(first.curves), len(second.curves)) and 2 * shared_m >= min(
        first.base_m - first.top_m, second.base_m - second.top_m
    )


def _runs_by_well(
    found: Mapping[str, Outcome], prints: Mapping[str, str], saved: SavedModel
) -> tuple[list[list[Run]], list[str]]:
    """Files that name one well are its runs, unless they repeat each other: a splice would then hide all but one."""
    logged = [(path, held) for path, outcome in found.items() if outcome.kind == "logs" for held in outcome.held]
    groups = group_wells([Identity(held.name, held.site) for _, held in logged])
    wells, notes, spliced_in_study = [], [], {frozenset(known.logs) for known in saved.file.wells if known.logs[1:]}
    for runs in ([logged[position] for position in group] for group in groups):
        known = frozenset(prints[path] for path, _ in runs) in spliced_in_study
        if not known and any(_repeats(runs[n][1], other) for n in range(len(runs)) for _, other in runs[:n]):
            wells += [[run] for run in runs]
            notes.append(
                f"{len(runs)} files name well '{runs[0][1].name}' and repeat its curves and depths, so each is "
                "labelled by itself. To splice them, list them in a study and give that to `apply`."
            )
        else:
            wells.append(runs)
    return wells, notes


def _name_if_another(known: KnownWell, name: str, site: Site) -> str:
    """A name of its own for a well that is called like one of the model's study, but is known to be another; or "".

    Picks, steps and exceptions are matched by name, so it then gets none of that well's.
    """
    identity = Identity(name, site)
    if not identity.differs_from(Identity(known.name, Site(**known.header.model_dump()))):
        return ""
    return unused_name(identity.told_apart(), [known.name])


def _entries(
    wells: list[list[Run]], found: Mapping[str, Outcome], prints: Mapping[str, str], saved: SavedModel
) -> tuple[list[WellEntry], list[str]]:
    """Wells with names of their own, and notes. One of the model's study takes its name, order of runs and settings."""
    notes: list[str] = []
    by_name = {_well_key(known.name): known for known in saved.file.wells}
    by_files = {frozenset(known.logs): known for known in saved.file.wells}
    entries, taken = [], set[tuple[str, ...]]()
    for runs in wells:
        paths = list(dict.fromkeys(path for path, _ in runs))
        first = PurePath(paths[0])
        name = runs[0][1].name or first.stem
        alone = all(len(found[path].held) == 1 for path in paths)
        known = by_files.get(frozenset(prints[path] for path in paths)) if alone else None
        known = known or by_name.get(_well_key(name))
        other_files = known and {*known.logs} != {prints[path] for path in paths}
        if known and other_files and (renamed := _name_if_another(known, name, runs[0][1].site)):
            notes.append(_NAMESAKE.format(name, renamed))
            name, known = renamed, None
        if known:
            name = known.name
            places = {path: (*known.logs, prints[path]).index(prints[path]) for path in paths}
            paths.sort(key=places.__getitem__)
        if _well_key(name) in taken:
            name = f"{name} ({first.stem if runs[0][1].name else first.parent.name})"
        stem, copy = name, 1
        while _well_key(name) in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(_well_key(name))
        settings = known.model_dump(include={"top_m", "base_m", "elevation_m"}) if known else {}
        entries.append(WellEntry(name=name, logs=tuple(paths), role="predict", **settings))
    return entries, notes


def needed_tables(saved: SavedModel) -> set[Kind]:
    """The kinds of table, beside logs, that can change this model's facies or reservoir properties."""
    columns, steps, zone = saved.transform.columns, saved.file.prepare.steps, saved.file.zone
    seismic = saved.file.resolution.path == "vsp" or any(column.from_vsp for column in columns)
    curves = [*(column.name for column in columns), *(name for step in steps for name in step.named_curves())]
    curves += [name for rule in saved.file.rules for name in rule.named_curves()]
    needs: dict[Kind, bool] = {
        "vsp": seismic,
        "head": seismic,
        "survey": seismic or any(name.upper().startswith("TVD") for name in curves),
        "tops": any(getattr(each, "formations", ()) for each in (*steps, zone, *zone.limits, saved.model)),
    }
    needs["tops"] |= bool(saved.rock.levels.by_formation or saved.file.prepare.rock.formations)
    if saved.file.reservoir or saved.file.contacts or any(step.kind == "volumes" for step in steps):
        # A checkshot can give the trajectory and the elevation.
        needs |= {"survey": True, "tops": True, "head": True, "vsp": True}
    if saved.file.reservoir:
        needs |= {"core": True, "plugs": True}
    return {kind for kind, needed in needs.items() if needed}


def _with_top_picks(study: Study, saved: SavedModel) -> Study:
    """The wells with the tops that the model's study picked in them, unless those amend a table that is not here."""
    known = {each.name: each for each in saved.file.wells}
    wells = tuple(
        entry.model_copy(update={"top_picks": own.top_picks})
        if (own := known.get(entry.name or "")) and (entry.tops or not own.has_tops_file)
        else entry
        for entry in study.wells
    )
    return study.model_copy(update={"wells": wells})


def _with_tables(study: Study, tables: list[str], logged_as: list[str]) -> tuple[Study, list[Placed]]:
    """The wells with their tables. A file may be named after a well as its logs have it, though a study renamed it."""

    def named(wells: Study, names: list[str]) -> Study:
        entries = tuple(entry.model_copy(update={"name": name}) for entry, name in zip(wells.wells, names, strict=True))
        return wells.updated_unchecked({"wells": entries})

    first, names = sort_files(tables, Path(), study), study.names
    study, left = first.study or study, [each.path for each in first.files if each.problem]
    old = [own or name for own, name in zip(logged_as, names, strict=True)]
    if not left or old == names or len(set(map(_well_key, old))) < len(old):
        return study, list(first.files)
    second = sort_files(left, Path(), named(study, old))
    placed = [*(each for each in first.files if not each.problem), *second.files]
    return named(second.study or study, names), placed


def gather_wells(
    found: Mapping[str, Outcome], hashes: Mapping[str, str], saved: SavedModel
) -> tuple[Study | None, list[str], list[str]]:
    """The wells in files that have been looked into, as a study, if there are any; then notes, and problems."""
    prints = {path: fingerprint(path, hashes[path]) for path in found}
    wells, notes = _runs_by_well(found, prints, saved)
    needed, problems = needed_tables(saved), [problem for each in found.values() for problem in each.problems]
    for path, outcome in found.items():
        if outcome.kind and outcome.kind not in {"logs", *needed}:
            notes.append(f"{path} holds {KIND_TITLES[outcome.kind].lower()}, which this model does not use.")
    if not wells:
        return None, notes, problems
    imports = {path: saved.file.imports[hashes[path]] for path in found if hashes[path] in saved.file.imports}
    entries, namesakes = _entries(wells, found, prints, saved)
    study, notes = Study(format=FORMAT, title="", wells=tuple(entries), imports=imports), notes + namesakes
    if tables := [path for path, outcome in found.items() if outcome.kind in needed]:
        study, placed = _with_tables(study, tables, [runs[0][1].name for runs in wells])
        for each in placed:
            if each.problem:
                # Core and plugs serve only the sums' comparison with core.
                (notes if each.kind in ("core", "plugs") else problems).append(each.problem)
        notes += [
            f"{each.path} was given to {', '.join(each.wells)}. {each.reason}" for each in placed if each.doubtful
        ]
    return _with_top_picks(study, saved), notes, problems


def wells_of_study(engine: Engine, study: Study, saved: SavedModel) -> tuple[Study, list[str]]:
    """A resolved study's wells, with only the files that bear on their facies; and notes.

    Their picks are left out, since the codes are of that study's scheme. A well gets those that the model holds.
    """
    needed = {"logs", *needed_tables(saved)}
    unused = {key: WellEntry.model_fields[key].default for key in (*KIND_TITLES, "described") if key not in needed}
    by_name, wells, notes = {_well_key(known.name): known for known in saved.file.wells}, [], []
    for name, entry in zip(study.names, study.wells, strict=True):
        known, renamed = by_name.get(_well_key(name)), ""
        if known:
            # A well that cannot be read is reported when it is labelled.
            with suppress(InputError):
                renamed = _name_if_another(known, name, engine.loaded(study, name).site)
        if renamed:
            notes.append(_NAMESAKE.format(name, renamed))
        if entry.picks and (renamed or not known or entry.picks != known.picks):
            notes.append(
                f"{name}: its picks in the study are not the model's, and were not used. To use them, run the study."
            )
        wells.append(entry.model_copy(update=unused | {"picks": (), "name": renamed or name}))
    return Study(format=FORMAT, title="", wells=tuple(wells), imports=study.imports), notes
