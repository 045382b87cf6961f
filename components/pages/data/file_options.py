"""The controls that say how one file is read, and where it belongs."""

from dataclasses import dataclass
from typing import Any

import dash_mantine_components as dmc

from components.framework.controls import field, number_box, picker
from components.server.lab import Scene
from core.base.errors import InputError
from core.files.contents import ALL_PARTS, Answers, Contents, Kind, Preview, Question
from core.files.kinds import KIND_TITLES, KINDS
from core.files.read import read_file
from core.files.tables.columns import DEPTH_UNITS, ROLE_TITLES
from core.files.tables.depth_fit import depth_unit_question

OTHER_ENCODINGS = {
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp866": "Cyrillic (DOS)",
    "cp850": "Western (DOS)",
    "mac_roman": "Western (Mac)",
    "gb18030": "Chinese",
    "cp932": "Japanese",
}
AUTOMATIC, NO_COLUMN, OWN_WELL = "\tautomatic", "\tnone", "\town"
"""Options that no name in a file can be mistaken for, since names hold no tabs."""


@dataclass(frozen=True)
class Shown:
    """A file as the tab shows it. With no `wells` it is waiting, and `remark` says why; otherwise why it is theirs.

    A waiting file may have a `chosen_well`, and the key of an answer that it was `asked` for.
    """

    path: str
    kind: Kind | None
    wells: tuple[str, ...]
    answers: Answers
    remark: str = ""
    doubtful: bool = False
    chosen_well: str = ""
    asked: str = ""

    def unit_question(self, scene: Scene, contents: Contents) -> Question | None:
        """The question of a table whose depths have no unit, and fit its well's logs only as feet."""
        if self.asked == "depth_unit":
            return depth_unit_question(self.path, contents)
        try:
            if len(self.wells) == 1 and contents.depth_assumed:
                scene.engine.loaded(scene.study, self.wells[0])
        except InputError as error:
            return error if isinstance(error, Question) and error.path == self.path else None
        return None

    def read(self, scene: Scene) -> Contents | InputError:
        """What the file holds, or why that cannot be told."""
        try:
            if self.wells and self.kind:
                return scene.engine.contents(scene.study, self.kind, self.path)
            return read_file(scene.lab.library.files.path(self.path), self.kind, self.answers, self.path)
        except InputError as error:
            return error


def sentence(text: str) -> str:
    """A message that followed a file's name, made to stand alone."""
    return text[:1].upper() + text[1:]


def _identifier(file: Shown, key: str, value: str, sort: str = "files-picked") -> dict[str, str]:
    """The id carries the value as drawn, which tells a change from the control merely appearing."""
    return {sort: key, "path": file.path, "kind": file.kind or "", "was": value}


def _choice(file: Shown, key: str, label: str, help_line: str, options: dict[str, str], value: str, **more: Any) -> Any:
    control = picker(label, _identifier(file, key, value), options, value or None, **more)
    return field(label, help_line, control, name=f"files-{key}")


def answer_picker(file: Shown, key: str, label: str, help_line: str, options: dict[str, str], automatic: str) -> Any:
    """A choice that answers `key` about the file. `automatic` words the choice of no answer."""
    name, dotted, entry = key.partition(".")
    given = getattr(file.answers, name).get(entry) if dotted else getattr(file.answers, name)
    value = AUTOMATIC if given is None else given or NO_COLUMN
    offered = {AUTOMATIC: automatic} | options
    return _choice(file, key, label, help_line, offered | {value: offered.get(value, value)}, value)


def placement(scene: Scene, file: Shown, contents: Contents | None) -> list[Any]:
    kinds = KIND_TITLES
    meaning = "What the file is to its well. Change it if the guess is wrong."
    controls = [_choice(file, "@kind", "What it is", meaning, kinds, file.kind or "", placeholder="Choose")]
    if contents and len(contents.wells) == 1:
        wells = {name: name for name in scene.study.names}
        if file.kind == "logs" and (not file.wells or len(scene.study.entry(file.wells[0]).logs) > 1):
            wells[OWN_WELL] = "A well of its own"
        meaning = "The well that it belongs to. Logs given to a well that has some are spliced with them."
        own = file.wells[0] if file.wells else file.chosen_well if file.chosen_well in wells else ""
        controls.append(_choice(file, "@well", "Well", meaning, wells, own, placeholder="Choose"))
    elif contents and scene.well not in file.wells:
        names = {well.name: well.name for well in contents.wells if well.name not in file.wells}
        meaning = f"The table knows {scene.well} by another name. Choose it, and the well takes that name."
        label = f"Which well is {scene.well}?"
        controls.append(_choice(file, "@name", label, meaning, names, "", placeholder="Choose", searchable=True))
    if contents:
        found = f"{DEPTH_UNITS[contents.depth_unit]}, {'assumed' if contents.depth_assumed else 'as it says'}"
        automatic = "As it says" if file.answers.depth_unit else found
        meaning = "The unit of the depths in this file."
        if file.kind == "photos":
            automatic, meaning = "As its name or the logs say", "The unit of the depths in this file's name."
        controls.append(answer_picker(file, "depth_unit", "Its depths are in", meaning, DEPTH_UNITS, automatic))
    return controls


def options_for(file: Shown, contents: Contents | None, preview: Preview) -> list[Any]:
    """Every answer that could bear on this kind of file."""
    controls = []
    if contents and contents.parts:
        parts = {part: part for part in contents.parts} | {ALL_PARTS: "All of this kind"}
        controls.append(
            answer_picker(file, "part", "Sheet or section", "Which of the file's tables to read.", parts, "Automatic")
        )
    columns = {name: name for name in preview.names} | {NO_COLUMN: "None"}
    for role in KINDS[file.kind].roles if file.kind and preview.names else ():
        found = contents.columns.get(role, "none") if contents and role not in file.answers.columns else ""
        title = ROLE_TITLES[role]
        label = title if len(title) < 3 else sentence(title)
        automatic = f"Automatic: {found}" if found else "Automatic"
        controls.append(
            answer_picker(file, f"columns.{role}", label, f"The column of the {title}.", columns, automatic)
        )
    for key, kinds, label, meaning, options in (
        ("time", ("vsp",), "Times are", "Two-way times are halved.", {"one-way": "One-way", "two-way": "Two-way"}),
        (
            "depth_reference",
            ("vsp",),
            "Depths are",
            "What the receivers' depths are measured along.",
            {"md": "Measured", "tvd": "True vertical", "tvdss": "Below sea level"},
        ),
        (
            "depth_marks",
            ("core",),
            "A lone depth marks",
            "For descriptions with one depth to a row.",
            {"top": "The bed's top", "middle": "Its middle", "base": "Its base"},
        ),
        (
            "repeats",
            ("logs",),
            "At a repeated depth, keep",
            "Which row counts where a depth has two.",
            {"first": "The first", "last": "The last"},
        ),
        (
            "decimal",
            KIND_TITLES,
            "1,234 means",
            "Only numbers that can be read two ways are affected.",
            {",": "1.234", ".": "1234"},
        ),
        ("encoding", KIND_TITLES, "Text encoding", "Change it if names look garbled.", OTHER_ENCODINGS),
    ):
        if file.kind in kinds:
            controls.append(answer_picker(file, key, label, meaning, options, "Automatic"))
    null = "" if file.answers.null is None else f"{file.answers.null:.12g}"
    box = number_box("Also missing", _identifier(file, "null", null, "files-typed"), file.answers.null)
    meaning = "A number that stands for no value, beside the usual ones."
    controls.append(field("Also missing", meaning, box, name="files-null"))
    if file.kind == "core":
        labels = ", ".join(file.answers.not_rock)
        identifier = _identifier(file, "not_rock", labels, "files-typed")
        text = dmc.TextInput(id=identifier, value=labels, size="xs", debounce=True, **{"aria-label": "Not rock"})
        meaning = "Labels that mean no core, beside the usual ones, with commas between."
        controls.append(field("Not rock", meaning, text, name="files-not_rock"))
    return controls
