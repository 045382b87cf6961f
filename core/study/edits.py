"""Corrections to a study's wells and files. Settings that name a well or one of its runs are kept in step."""

from pathlib import Path
from typing import Any

from core.base.cache import digest
from core.base.errors import InputError
from core.files.contents import Answers, Kind, Question, shown_path
from core.files.kinds import WHOLE_FILES
from core.files.read import NO_ANSWERS, read_file
from core.study.schema import Study, parse_study, path_in
from core.study.sorting import Placed, Sorted, sort_files
from core.wells.identity import Identity
from core.wells.names import same_well, unused_name

Tables = dict[str, Any]
"""A study as plain tables, which unlike a Study may for a moment have no well."""


def files_of(study: Study) -> dict[tuple[str, Kind], list[str]]:
    """Each file in use, with what it is used as, and the wells that use it so."""
    found: dict[tuple[str, Kind], list[str]] = {}
    for name, entry in zip(study.names, study.wells, strict=True):
        for kind, path in entry.files():
            found.setdefault((path, kind), []).append(name)
    return found


def _redirect(data: Tables, old: str, new: str | None) -> None:
    """Point whatever names a well at its new name or, with None, drop it."""

    def moved(items: list[Tables]) -> list[Tables]:
        mended = [(item, bool(item["well"]) and same_well(item["well"], old)) for item in items]
        return [item | {"well": new} if named else item for item, named in mended if new or not named]

    data["prepare"]["steps"] = moved(data["prepare"]["steps"])
    data["prepare"]["volumes"]["local"] = moved(data["prepare"]["volumes"]["local"])
    data["zone"]["limits"] = moved(data["zone"]["limits"])
    contacts = []
    for contact in data["contacts"]:
        wells = [name for each in contact["wells"] if (name := new if same_well(each, old) else each)]
        # A contact that names no well holds in all, so one that loses its last well goes.
        if wells or not contact["wells"]:
            contacts.append(contact | {"wells": wells})
    data["contacts"] = contacts
    heights = {(new if same_well(name, old) else name): each for name, each in data["vsp"]["elevation_m"].items()}
    data["vsp"]["elevation_m"] = {name: each for name, each in heights.items() if name}


def _drop_well(data: Tables, name: str) -> None:
    data["wells"] = [entry for entry in data["wells"] if entry["name"] != name]
    data["field"]["route"] = [each for each in data["field"]["route"] if any(each == w["id"] for w in data["wells"])]
    _redirect(data, name, None)


def _drop_run(data: Tables, entry: Tables, path: str) -> None:
    run = entry["logs"].index(path) + 1
    entry["logs"].remove(path)
    steps = []
    for step in data["prepare"]["steps"]:
        if step["kind"] != "prefer_run" or not same_well(step["well"], entry["name"]):
            steps.append(step)
        elif step["run"] != run:
            steps.append(step | {"run": step["run"] - (step["run"] > run)})
    data["prepare"]["steps"] = steps
    if not entry["logs"]:
        _drop_well(data, entry["name"])


def _detached(study: Study, path: str, kind: Kind) -> Tables:
    data = study.model_dump(mode="json")
    for entry in list(data["wells"]):
        if kind == "logs" and path in entry["logs"]:
            _drop_run(data, entry, path)
        elif entry[kind] == path:
            entry[kind] = None
        elif isinstance(entry[kind], list):
            entry[kind] = [other for other in entry[kind] if path_in(other) != path] or None
    return data


def _finished(data: Tables) -> Study:
    if not data["wells"]:
        raise InputError("A study needs the logs of one well at least. Add another well first, or start a new study.")
    if not any(entry["role"] == "fit" for entry in data["wells"]):
        data["wells"][0]["role"] = "fit"
    return parse_study(data).with_paths(lambda path: path)


def without_file(study: Study, path: str, kind: Kind) -> Study:
    """The study without this file. A well that has no logs left goes too."""
    return _finished(_detached(study, path, kind))


def without_well(study: Study, name: str) -> Study:
    """The study without this well, and without the settings that are its alone."""
    data = study.model_dump(mode="json")
    _drop_well(data, name)
    return _finished(data)


def with_well_renamed(study: Study, root: Path, old: str, new: str) -> Study:
    """The study with a well called otherwise, if the tables of many wells that it uses will still find it."""
    if any(same_well(new, name) for name in study.names if name != old):
        raise InputError(f"There is a well '{new}' already. To join the two, give its logs to that well instead.")
    known_as = [Identity(new)]
    for kind, path in (each for each in study.entry(old).files() if each[0] not in WHOLE_FILES):
        wells = read_file(root / path, kind, study.imports.get(path, NO_ANSWERS), path).wells
        held = [Identity(well.name, well.site) for well in wells]
        if len(held) > 1 and not any(each.is_same(other) for each in known_as for other in held):
            raise InputError(
                f"{shown_path(path)} knows this well as '{old}', and would not find it as '{new}'. Rename it in that "
                "file too, or remove the file first."
            )
        known_as += held if kind == "logs" and len(held) == 1 else []
    data = study.model_dump(mode="json")
    _rename(data, {old: new})
    return _finished(data)


def _rename(data: Tables, names: dict[str, str]) -> None:
    """Give wells new names, by their old ones. Each passes through a spare name, so that two can swap."""
    spare = {old: f"renamed {digest(old)}" for old in names}
    for old, new in (*spare.items(), *((spare[old], new) for old, new in names.items())):
        next(entry for entry in data["wells"] if entry["name"] == old)["name"] = new
        _redirect(data, old, new)


def under_present_names(scenario: Study, study: Study) -> Study:
    """A resolved scenario with each of its wells called what the study calls it now."""
    present = {entry.id: entry.name or "" for entry in study.wells}
    names = {entry.name or "": present[entry.id] for entry in scenario.wells if entry.id in present}
    for name in scenario.names:
        if name not in names:
            # A well that has left the study must not be taken for the one that now has its name.
            names[name] = unused_name(name, [*names.values(), *(set(study.names) - {name})])
    renamed = {old: new for old, new in names.items() if old != new}
    if not renamed:
        return scenario
    data = scenario.model_dump(mode="json")
    _rename(data, renamed)
    return parse_study(data)


def with_file_moved(study: Study, root: Path, path: str, kind: Kind, new_kind: Kind, well: str | None) -> Sorted:
    """A file placed afresh, as another kind or in another well. Tables that lose their well are listed as unplaced."""
    data = _detached(study, path, kind)
    rest = parse_study(data) if data["wells"] else None
    answers = {path: study.imports.get(path, NO_ANSWERS)}
    found = sort_files([path], root, rest, kinds={path: new_kind}, answers=answers, well=well)
    placed = found.study.model_dump(mode="json") if found.study else data
    moved = _finished(data | {"wells": placed["wells"], "imports": placed["imports"]})
    lost = [
        Placed(other, its_kind, problem=f"{shown_path(other)}: it no longer has a well. Choose one.")
        for other, its_kind in files_of(study)
        if other != path and (other, its_kind) not in files_of(moved)
    ]
    return Sorted(moved, (*found.files, *lost))


def with_answers(study: Study, root: Path, path: str, kind: Kind, answers: Answers) -> Sorted:
    """The study with new answers about a file in use. Answers under which it cannot be read are refused."""

    def wells_in(given: Answers) -> list[str] | None:
        try:
            names = [well.name for well in read_file(root / path, kind, given, path).wells]
        except Question:
            return None
        return names if len(names) > 1 else []

    after = wells_in(answers)
    imports = {each: given for each, given in (study.imports | {path: answers}).items() if given != NO_ANSWERS}
    answered = study.model_copy(update={"imports": imports})
    users = files_of(study)[path, kind]
    if after is None or (
        all(any(same_well(user, name) for name in after) for user in users) if after else len(users) == 1
    ):
        return Sorted(answered, (Placed(path, kind, tuple(users)),))
    return with_file_moved(answered, root, path, kind, kind, None)
