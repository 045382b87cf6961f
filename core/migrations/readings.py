"""Answers that keep a saved study's files read as they were, where today's readers would ask or read otherwise."""

import re
from contextlib import suppress
from pathlib import Path

from core.base.errors import InputError
from core.files.contents import Answers, Contents, Kind, Question
from core.files.headings import names_one_of
from core.files.read import NO_ANSWERS, read_file
from core.study.edits import files_of
from core.study.schema import Study
from core.wells.names import same_well
from core.wells.reconcile import as_resistivity

_UNASKED = {"decimal": ".", "depth_unit": "m", "columns.well": "", "encoding": "cp1252"}
"""What the readers assumed before they asked each of these questions."""
_WELL_HEADINGS = (
    r"wellbore(?:name|id)? wlb(?:wellbore)?name well(?:name|id|identifier|no|number)? uwi borehole(?:name|id)? "
    r"holeid brønn(?:bane)? puits pozo poço"
)
"""The only headings that named a well in the first release."""
MERGED = (
    "this table seems to hold several wells, but the study was made with their rows merged, and keeps that reading. "
    "To part them, remove the file and drop it again."
)


def _answered(root: Path, path: str, kind: Kind, answers: Answers) -> tuple[Contents, Answers, str]:
    """The file's contents, the answers that were needed to read it, and the doubt that they settle."""
    try:
        return read_file(root / path, kind, answers, path), answers, ""
    except Question as question:
        if (assumed := _UNASKED.get(question.key)) is None or answers.with_answer(question.key, assumed) == answers:
            raise
        contents, answers, _ = _answered(root, path, kind, answers.with_answer(question.key, assumed))
        return contents, answers, f"{question.prompt} The study's reading was kept ({question.choices[assumed]})."


def _role_to_ignore(contents: Contents, user: str) -> str:
    """The role whose column parts wells that were one, or "" if the table is read as it was."""
    names = [well.name for well in contents.wells]
    if len(names) < 2 or "well" not in contents.columns:
        return ""
    if not names_one_of(contents.columns["well"], _WELL_HEADINGS):
        return "" if contents.kind == "logs" and any(same_well(user, name) for name in names) else "well"
    namesakes = {name.rpartition(" (")[0] or name for name in names}
    if len(namesakes) == 1:
        return "well"
    return "uwi" if len(namesakes) < len(names) and "uwi" in contents.columns else ""


def _with_conductivities(answers: Answers, contents: Contents, settings: str) -> Answers:
    """An induction log in mS/m stayed a conductivity, and a step or rule that names it counts on that."""
    for curve in (curve for well in contents.wells for curve in well.logs.curves.values()):
        named = re.search(rf"(?<!\w){re.escape(curve.mnemonic.upper())}(?!\w)", settings)
        if named and as_resistivity(curve) is not None:
            answers = answers.with_answer(f"families.{curve.mnemonic}", "conductivity")
    return answers


def with_old_readings(study: Study, root: Path, *, fewer_headings: bool) -> tuple[Study, list[tuple[str, Kind, str]]]:
    """The study with those answers; and each file that got one, with what to tell the user.

    `fewer_headings` says that its release knew only `_WELL_HEADINGS`, and so may have read several wells as one.
    """
    imports, doubts = dict(study.imports), []
    settings = study.model_dump_json(include={"prepare", "features", "scheme", "pay", "permeability"}).upper()
    for (path, kind), users in files_of(study).items():
        with suppress(InputError):
            contents, answers, doubt = _answered(root, path, kind, imports.get(path, NO_ANSWERS))
            is_table = not path.lower().endswith((".las", ".dlis", ".lis"))
            if fewer_headings and is_table and "well" not in answers.columns:
                role = _role_to_ignore(contents, users[0])
                if role == "uwi" or (role and len(users) == 1):
                    answers, doubt = answers.with_answer(f"columns.{role}", ""), MERGED
            answers = _with_conductivities(answers, contents, settings)
            if answers != imports.get(path, NO_ANSWERS):
                imports[path] = answers
            if doubt:
                doubts.append((path, kind, doubt))
    return study.model_copy(update={"imports": imports}), doubts
