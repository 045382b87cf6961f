"""From a handful of files to a study: what each file is, and which well it belongs to."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from core.base.cache import Cache
from core.base.errors import InputError
from core.base.text import listed
from core.base.workers import work_ahead
from core.files.contents import Answers, Contents, Kind, Question, shown_path
from core.files.kinds import KIND_TITLES, KINDS, WHOLE_FILES
from core.files.photos.depths import find_listed, listed_depths, named_depths, shows_core, without_depths
from core.files.read import NO_ANSWERS, read_identity
from core.files.tables.depth_fit import check_depth_unit, fits_as_feet, reach_of_runs
from core.study.known_wells import Entry, KnownWells
from core.study.outlines import FileToRead, outline_of
from core.study.schema import FORMAT, Study, parse_study, path_in
from core.wells.identity import Identity
from core.wells.names import mention, name_parts, same_well, unused_name
from core.wells.well import Well

_ABOUT_THE_FILE = re.compile(r"(?:[\s_.-]+(?:logs?|composite|comp|wireline|lwd|run[\s_-]*\d+|part[\s_-]*\d+))+$", re.I)
_NOT_A_WELL_NUMBER = re.compile(
    r"(?:v|rev|run|part|core|plugs?|box|copy)[\s_-]?\d+|\(\d+\)|(?:19|20)\d\d(?:[-_]?\d\d){0,2}", re.I
)
_NAMED = "The file names the well."
_SAME_NAME = "Another well has this name, but may not be this one by its UWI, lease or place, so they are kept apart."
_SAME_NUMBER = "The file has another name for the well, but the same UWI or API number."
_NAMED_BY_TABLES = "The logs name no well, and the tables beside them are all for this sidetrack. Check it."
_MAY_BE_A_SIDETRACK = "The file's name is close to the well's, but may be a sidetrack's. Check it."
_STRAY_IMAGE = "not added, since nothing says that it is a core photograph. If it is one, add the file by itself."


@dataclass(frozen=True)
class Placed:
    """What became of one file. It is in the study if it has `wells`; if not, `problem` says why.

    `question` is set where an answer would let the file be read, and `doubtful` where the user should check.
    """

    path: str
    kind: Kind | None = None
    wells: tuple[str, ...] = ()
    reason: str = ""
    problem: str = ""
    question: Question | None = None
    doubtful: bool = False


@dataclass(frozen=True)
class Sorted:
    """The study with the files added, or None if there is no well yet; and an account of each file."""

    study: Study | None
    files: tuple[Placed, ...]


def sort_files(
    paths: Sequence[str],
    root: Path,
    study: Study | None = None,
    *,
    kinds: Mapping[str, Kind] | None = None,
    answers: Mapping[str, Answers] | None = None,
    well: str | None = None,
    yielding: Collection[str] = (),
    folders: Mapping[str, str] | None = None,
    cache: Cache | None = None,
) -> Sorted:
    """Add files to a resolved study, or start one. A file that cannot be read or placed stops nothing.

    `paths` are relative to `root`, or absolute. `kinds` and `answers`, by path, and `well`, for all the files, are
    the user's corrections. A table replaces a well's earlier one of its kind, unless its path is in `yielding`; core
    and plugs of other depths are joined to it. A workbook or LAS 3.0 file that holds several kinds of table is listed
    once for each. With a `cache`, files are read on all cores, and neither sorting nor the engine parses one again.
    `folders` names the folder
    that each file was found in, unless the user picked it. Such an image is left out unless it seems to be of core.
    """
    data: dict[str, Any] = study.model_dump(mode="json") if study else {"format": FORMAT, "wells": []}
    sorter = _Sorter(data["wells"], {**(study.imports if study else {}), **(answers or {})}, root, well, cache)
    if cache:
        files = [sorter.file(path, (kinds or {}).get(path)) for path in dict.fromkeys(paths)]
        work_ahead(cache, "Reading the files", partial(outline_of, cache), files)
    placed, readable = [], []
    for path in dict.fromkeys(paths):
        waiting = [(kinds or {}).get(path)]
        for kind in waiting:
            try:
                contents = sorter.contents(path, kind)
                readable.append((path, contents))
                waiting += contents.other_kinds if kind is None else ()
            except InputError as error:
                question = error if isinstance(error, Question) else None
                placed.append(
                    Placed(path, kind or (question.kind if question else None), problem=str(error), question=question)
                )
    # Logs that name their well make the wells.
    readable.sort(key=lambda each: not each[1].wells[0].name)
    sorter.tables = [each for each in readable if each[1].kind != "logs"]
    placed += [sorter.add_logs(path, contents) for path, contents in readable if contents.kind == "logs"]
    tables = sorted(
        sorter.tables, key=lambda each: (each[1].kind in WHOLE_FILES, each[0] in yielding, sorter.doubt(*each))
    )
    for path, contents in tables:
        if contents.kind == "photos" and sorter.is_stray(path, contents, (folders or {}).get(path, "")):
            placed.append(Placed(path, problem=f"{shown_path(path)}: {_STRAY_IMAGE}"))
            continue
        try:
            placed += sorter.add_table(path, contents, yields=path in yielding)
        except Question as question:
            question.kind = contents.kind
            placed.append(Placed(path, contents.kind, problem=str(question), question=question))
    placed.sort(key=lambda each: paths.index(each.path))
    used = {each.path for each in placed if each.wells} | set(study.imports if study else ())
    data["imports"] = {
        path: each.model_dump() for path, each in sorter.answers.items() if path in used and each != NO_ANSWERS
    }
    units = {contents.depth_unit for _, contents in readable if contents.kind == "logs"}
    if study is None and units == {"ft"}:
        data["display"] = {"depth_unit": "ft"}
    return Sorted(parse_study(data) if sorter.entries else None, tuple(placed))


def _items(entry: Entry, kind: Kind) -> list[Any]:
    named = entry.get(kind) or []
    return list(named) if isinstance(named, list) else [named]


def _paths(entry: Entry, kind: Kind) -> list[str]:
    return [path_in(each) for each in _items(entry, kind)]


class _Sorter:
    """The study's wells, as plain tables, while files are added to them."""

    def __init__(
        self, entries: list[Entry], answers: dict[str, Answers], root: Path, well: str | None, cache: Cache | None
    ) -> None:
        self.entries, self.answers, self.root, self.chosen = entries, answers, root, well
        self._cache = cache
        self._added: set[tuple[str, Kind, str]] = set()
        self.tables: list[tuple[str, Contents]] = []
        self._from_curve: set[str] = set()
        self._known = KnownWells(entries, self._identity_of)
        self._read: dict[str, tuple[Well, ...]] = {}
        self._listed: dict[tuple[str, str], dict[str, tuple[float, float]]] = {}
        self._lithology: dict[tuple[str, str], str | None] = {}

    def file(self, path: str, kind: Kind | None) -> FileToRead:
        return self.root / path, kind, self.answers.get(path, NO_ANSWERS), path

    def contents(self, path: str, kind: Kind | None) -> Contents:
        """The file's contents, with only the end depths of any logs."""
        contents, lithology = outline_of(self._cache, self.file(path, kind))
        if contents.kind == "logs":
            self._lithology |= {(path, name): curve for name, curve in lithology.items()}
            self._read[path] = contents.wells
        return contents

    def add_logs(self, path: str, contents: Contents) -> Placed:
        names, doubtful = [], False
        identities = [Identity(well.name, well.site) for well in contents.wells]
        matches = self._known.matches(identities, by_old_name=False)
        for well, identity, found in zip(contents.wells, identities, matches, strict=True):
            entry, name, reason = self._well_of_logs(path, identity, found, alone=len(contents.wells) == 1)
            if entry is None:
                self._known.add(entry := {"name": name, "logs": []}, identity)
            elif path not in entry["logs"]:
                self._known.identity(entry)
                self._known.learn(entry, identity)
                reason += " It is spliced with the well's other logs." + self._settle_unit(path, contents, well, entry)
            doubtful |= reason.startswith((_SAME_NAME, _SAME_NUMBER, _NAMED_BY_TABLES))
            lithology = self._lithology[path, well.name]
            if lithology and path not in entry["logs"] and not (entry.get("core") or entry.get("core_curve")):
                entry["core_curve"] = lithology
                self._from_curve.add(entry["name"])
                reason += f" {lithology} is taken as its core."
            entry["logs"] = list(dict.fromkeys([*entry["logs"], path]))
            names.append(entry["name"])
        damage = [note.words() for note in contents.notes if note.severity == "warning"]
        reason = " ".join([*damage, reason if len(names) == 1 else "The file names its wells."])
        return Placed(path, "logs", tuple(names), reason, doubtful=doubtful or bool(damage))

    def _well_of_logs(
        self, path: str, identity: Identity, found: list[Entry], *, alone: bool
    ) -> tuple[Entry | None, str, str]:
        """The entry that some logs belong to or, failing that, the name for a new one; and why."""
        if self.chosen and alone:
            return self._entry(self.chosen), self.chosen, "You chose the well."
        found = [entry for entry in found if path in entry["logs"]] or found
        if len(found) == 1:
            named = found[0] is self._entry(identity.name) or same_well(
                self._known.identity(found[0]).name, identity.name
            )
            return found[0], "", _NAMED if named else _SAME_NUMBER
        name = identity.name or self._name_for(path)
        entry = self._entry(name)
        if entry and (identity.name or replace(identity, name=name).differs_from(self._known.identity(entry))):
            name = unused_name(replace(identity, name=name).told_apart(), [each["name"] for each in self.entries])
            return None, name, _SAME_NAME
        if not (entry or identity.name) and (fuller := self._sidetrack_meant(name)):
            return None, fuller, _NAMED_BY_TABLES
        return entry, name, _NAMED if identity.name else "The well is named after the file."

    def doubt(self, path: str, contents: Contents) -> int:
        """Orders tables that compete for a well: its own, then one of many wells, then one that may be its own."""
        if len(contents.wells) > 1:
            return 1
        return 0 if contents.wells[0].name or self._mentioned(PurePath(shown_path(path)).stem, 2) else 2

    def _rows_of(self, entry: Entry, path: str, kind: Kind) -> list[Well]:
        """What a table that the well uses holds for it."""
        held = self.contents(path, kind).wells
        matches = self._known.matches([Identity(each.name, each.site) for each in held], by_old_name=True)
        return [each for each, found in zip(held, matches, strict=True) if len(held) == 1 or entry in found]

    def _places(self, tops: str, entry: Entry) -> bool:
        """Whether a table of several wells' tops says where this one's hole is."""
        with suppress(InputError):
            several = len(self.contents(tops, "tops").wells) > 1
            return several and any(each.stated_positions for each in self._rows_of(entry, tops, "tops"))
        return False

    def _displaced(self, entry: Entry, kind: Kind, path: str, well: Well) -> list[str]:
        """The well's files that this one would replace: all of its kind or, of core and plugs, those of its run."""
        others, same_run = [each for each in _paths(entry, kind) if each != path], KINDS[kind].same_run
        if same_run is None:
            return [] if kind in WHOLE_FILES else others

        def is_version(other: str) -> bool:
            with suppress(InputError):
                return any(same_run(each, well) for each in self._rows_of(entry, other, kind))
            return True

        return list(filter(is_version, others))

    def _blocker(self, entry: Entry, kind: Kind, displaced: list[str], *, yields: bool) -> str:
        """The file or curve that keeps a table from a well, or "" if it may have the well."""
        kept = [each for each in displaced if yields or (entry["name"], kind, each) in self._added]
        curve = kind == "core" and yields and entry["name"] not in self._from_curve and entry.get("core_curve")
        return PurePath(kept[0]).name if kept else curve or ""

    def add_table(self, path: str, contents: Contents, *, yields: bool) -> list[Placed]:
        kind, title = contents.kind, KIND_TITLES[contents.kind].lower()
        owners, reason = self._owners(path, contents)
        if owners:
            # Depths are compared with those of the well's other files, so their unit is settled first.
            before = self.answers.get(path)
            remarks = self._settle_unit(path, contents, owners[0][1], owners[0][0])
            if self.answers.get(path) != before:
                owners = self._owners(path, self.contents(path, kind))[0]
        free, blocked = list[tuple[Entry, list[str]]](), list[tuple[Entry, Well, str]]()
        for entry, well in owners:
            displaced = self._displaced(entry, kind, path, well)
            if blocker := self._blocker(entry, kind, displaced, yields=yields):
                blocked.append((entry, well, blocker))
            elif not any(entry is each for each, _ in free):
                free.append((entry, displaced))
        placing = self._add_positions(
            path, [entry for entry, well, _ in blocked if kind == "tops" and well.stated_positions]
        )
        if blocked and not free:
            rule = "at those depths" if KINDS[kind].same_run else "and a well has only one such table"
            reason = f"{blocked[0][2]} already gives the {title} of {blocked[0][0]['name']}, {rule}."
        if not free:
            return placing or [Placed(path, kind, problem=f"{shown_path(path)}: {reason}")]
        replaced = {PurePath(each).name for _, displaced in free for each in displaced}
        remarks += f" It replaces {', '.join(sorted(replaced))}." if replaced else ""
        joined = False
        for entry, displaced in free:
            if kind == "tops" and displaced and not entry.get("positions") and self._places(displaced[0], entry):
                entry["positions"] = displaced[0]
            items = [each for each in _items(entry, kind) if path_in(each) not in displaced]
            items += [] if path in map(path_in, items) else [path]
            entry |= {kind: items if len(items) > 1 else items[0]} | ({"core_curve": None} if kind == "core" else {})
            self._added.add((entry["name"], kind, path))
            joined |= len(items) > 1 and kind not in WHOLE_FILES
        names, doubtful = tuple(entry["name"] for entry, _ in free), bool(remarks) or reason == _MAY_BE_A_SIDETRACK
        if kind == "photos" and not self._has_depths(free[0][0], path):
            remarks, doubtful = " No table or name gives its depths. Type them under Data, Photographs.", True
        remarks += f" It is joined to the well's other {title}." if joined else ""
        return [Placed(path, kind, names, reason + remarks, doubtful=doubtful), *placing]

    def _add_positions(self, path: str, entries: list[Entry]) -> list[Placed]:
        """A table of tops still says where the hole is in a well that has its tops from another."""
        entries = [entry for entry in entries if entry.get("positions") in (None, path)]
        for entry in entries:
            entry["positions"] = path
        reason = "The well has its tops from another table. This one gives its vertical depths and coordinates."
        return [Placed(path, "positions", tuple(entry["name"] for entry in entries), reason)] if entries else []

    def _owners(self, path: str, contents: Contents) -> tuple[list[tuple[Entry, Well]], str]:
        """The wells that a table belongs to, each with its part of the table; and why, or why none."""
        first, file = contents.wells[0], PurePath(shown_path(path))
        if not self.entries:
            what = "a" if contents.kind in WHOLE_FILES else "a table of"
            return [], f"this is {what} {KIND_TITLES[contents.kind].lower()}. Add the well's logs too."
        if self.chosen and len(contents.wells) == 1 and (entry := self._entry(self.chosen)):
            return [(entry, first)], "You chose the well."
        if first.name:
            identities = [Identity(each.name, each.site) for each in contents.wells]
            matched = list(zip(self._known.matches(identities, by_old_name=True), contents.wells, strict=True))
            found = [(entries[0], well) for entries, well in matched if len(entries) == 1]
            if not found and (twins := next((entries for entries, _ in matched if entries), None)):
                either = " or ".join(entry["name"] for entry in twins[:3])
                return [], f"it could be for {either}. Choose the well, or give the table a UWI column."
            named = listed([well.name for well in contents.wells])
            missing = f"it is for {named}, and the study has no logs of that name or UWI. Add them, or choose its well."
            return found, f"The table names the {'wells' if len(found) > 1 else 'well'}." if found else missing
        if contents.kind == "photos" and len(listing := [e for e in self.entries if self._lists(e, path)]) == 1:
            return [(listing[0], first)], "The well's table of photographs lists it."
        beside = [entry for entry in self.entries if path in entry["logs"]]
        if len(beside) == 1:
            return [(beside[0], first)], "The same file holds the well's logs."
        if entry := self._entry(self._mentioned(file.stem, 2)):
            return [(entry, first)], "The file's name holds the well's."
        if entry := self._entry(self._mentioned(file.parent.name, 2)):
            return [(entry, first)], "The folder is named after the well."
        # A log file's name often leaves out the letter of its sidetrack. A header that names the well does not.
        entry = self._entry(self._mentioned(file.stem, 1))
        if entry and (KINDS[contents.kind].same_run or not entry.get(contents.kind)) and self._named_after_file(entry):
            return [(entry, first)], _MAY_BE_A_SIDETRACK
        if entry:
            return [], f"by its name it is for a sidetrack of {entry['name']}. Add those logs, or choose the well."
        stem = without_depths(file.stem) if contents.kind == "photos" else file.stem
        numbers = {part for part in name_parts(_NOT_A_WELL_NUMBER.sub("", stem)) if part.isdigit()}
        if len(self.entries) == 1 and numbers <= set(name_parts(self.entries[0]["name"])):
            return [(self.entries[0], first)], "The study has only this well."
        unsaid = "its name does not say" if contents.kind in WHOLE_FILES else "neither the table nor its name says"
        return [], f"{unsaid} which well it is for. Choose the well, or name the file after it."

    def is_stray(self, path: str, contents: Contents, folder: str) -> bool:
        """Whether an image only happened to lie in a folder of well data, as a logo or a map does."""
        if not folder:
            return False
        owners = [entry for entry, _ in self._owners(path, contents)[0]]
        owners = owners or [*filter(None, [self._entry(self._mentioned(folder, 2))])]
        if any(self._lists(entry, path) for entry in owners):
            return False
        # Until its well is known, any long number in its name may be a depth.
        numbered = re.search(r"\d{3}", PurePath(shown_path(path)).stem) is not None
        return not shows_core(path, folder, has_depths=self._has_depths(owners[0], path) if owners else numbered)

    def _has_depths(self, entry: Entry, path: str) -> bool:
        """Whether a photograph's depths, or at least its top, are in the well's table or in its name."""
        reaches = [run.logs for each in entry["logs"] if (run := self._in_logs(each, entry))]
        unit = self.answers.get(path, NO_ANSWERS).depth_unit
        return self._lists(entry, path) or bool(
            reaches and named_depths(path, entry["name"], reach_of_runs(reaches), unit)
        )

    def _lists(self, entry: Entry, path: str) -> bool:
        """Whether the well's table of photographs has a row for this file."""
        asked = entry["name"], entry.get("photo_depths") or ""
        if asked[1] and asked not in self._listed:
            self._listed[asked] = {}
            with suppress(InputError):
                for well in self._rows_of(entry, asked[1], "photo_depths"):
                    self._listed[asked] |= listed_depths(well)
        return find_listed(self._listed.get(asked, {}), path) is not None

    def _entry(self, name: str) -> Entry | None:
        return self._known.named(name)

    def _mentioned(self, text: str, least: int) -> str:
        """The well with the longest name that the text mentions, if there is only one such."""
        names = [entry["name"] for entry in self.entries if mention(text, entry["name"]) >= least]
        longest = [name for name in names if len(name_parts(name)) == max(len(name_parts(each)) for each in names)]
        return longest[0] if len(longest) == 1 else ""

    def _name_for(self, path: str) -> str:
        """The well of logs that name none. Splicing two wells would do harm, so only a telling name joins them."""
        file = PurePath(shown_path(path))
        name = _ABOUT_THE_FILE.sub("", file.stem) or file.stem
        mentioned = self._mentioned(name, 2)
        entry = self._entry(name) or (self._entry(mentioned) if re.search(r"\d", mentioned) else None)
        if entry and path not in entry["logs"] and any(PurePath(other).name == file.name for other in entry["logs"]):
            return unused_name(name, [each["name"] for each in self.entries])
        return entry["name"] if entry else name

    def _sidetrack_meant(self, name: str) -> str:
        """The sidetrack whose letter a log file's name leaves out, if the tables that came with it agree on one."""
        named = {well.name for _, contents in self.tables for well in contents.wells if well.name}
        stems = [PurePath(shown_path(path)).stem for path, contents in self.tables if not contents.wells[0].name]
        if any(same_well(name, each) for each in named) or any(mention(stem, name) == 2 for stem in stems):
            return ""
        sidetracks = [each for each in sorted(named) if mention(each, name) == 1 and not self._entry(each)]
        meant = {name_parts(each): each for each in sidetracks if any(mention(stem, each) == 2 for stem in stems)}
        return next(iter(meant.values())) if len(meant) == 1 else ""

    def _named_after_file(self, entry: Entry) -> bool:
        return not self._known.identity(entry).name

    def _in_logs(self, path: str, entry: Entry) -> Well | None:
        """The entry's well as one of its log files has it."""
        if path not in self._read:
            try:
                self.contents(path, "logs")
            except InputError:
                self._read[path] = ()
        wells = self._read[path]
        return next((well for well in wells if len(wells) == 1 or same_well(well.name, entry["name"])), None)

    def _identity_of(self, entry: Entry) -> Identity:
        found = Identity("")
        for path in entry["logs"]:
            said = None if path in self._read else read_identity(self.root / path, self.answers.get(path, NO_ANSWERS))
            if said is None and (well := self._in_logs(path, entry)):
                said = Identity(well.name, well.site)
            found = Identity(found.name or said.name, found.site.filled_from(said.site)) if said else found
        return found

    def _settle_unit(self, path: str, contents: Contents, well: Well, entry: Entry) -> str:
        """Depths with no unit share that of logs in feet, if they fit them so. Beside logs in metres, it is asked."""
        runs = [self._in_logs(each, entry) for each in entry["logs"]] if contents.depth_assumed else []
        reaches = [run.logs for run in runs if run]
        if not reaches or not fits_as_feet(contents, well, logs := reach_of_runs(reaches)):
            return ""
        if logs.depth_unit != "ft":
            check_depth_unit(path, contents, well, logs)
        self.answers[path] = self.answers.get(path, NO_ANSWERS).with_answer("depth_unit", "ft")
        return " Its depths have no unit and fit the logs only as feet, so they are read as feet."
