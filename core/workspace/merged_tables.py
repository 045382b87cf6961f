"""Studies from when fewer headings named a well, so that a table of several could be read as one well's."""

import re
from contextlib import suppress
from pathlib import Path

from core.base.errors import InputError
from core.files.contents import Contents, Kind
from core.files.headings import names_one_of
from core.files.read import NO_ANSWERS, read_in_study
from core.prepare.recipe.settings import LATER_SWITCHES
from core.study.edits import files_of
from core.study.schema import Study
from core.wells.names import same_well

MERGED = (
    "this table seems to hold several wells, but the study was made with their rows merged, and keeps that reading. "
    "To part them, remove the file and drop it again."
)
_HEADINGS_THEN = (
    r"wellbore(?:name|id)? wlb(?:wellbore)?name well(?:name|id|identifier|no|number)? uwi borehole(?:name|id)? "
    r"holeid brønn(?:bane)? puits pozo poço"
)
_WELL_ID = re.compile(rb'[\n{,] ?id = "')


def _role_to_ignore(contents: Contents, user: str) -> str:
    """The role whose column parts wells that were one, or "" if the table is read as it was."""
    names = [well.name for well in contents.wells]
    if len(names) < 2 or "well" not in contents.columns:
        return ""
    if not names_one_of(contents.columns["well"], _HEADINGS_THEN):
        return "" if contents.kind == "logs" and any(same_well(user, name) for name in names) else "well"
    namesakes = {name.rpartition(" (")[0] or name for name in names}
    if len(namesakes) == 1:
        return "well"
    return "uwi" if len(namesakes) < len(names) and "uwi" in contents.columns else ""


def _kept(study: Study, root: Path) -> tuple[Study, list[tuple[str, Kind]]]:
    imports, merged = dict(study.imports), []
    for (path, kind), users in files_of(study).items():
        answers = imports.get(path, NO_ANSWERS)
        if "well" in answers.columns or path.lower().endswith((".las", ".dlis", ".lis")):
            continue
        with suppress(InputError):
            role = _role_to_ignore(read_in_study(root / path, kind, answers, path), users[0])
            if role == "uwi" or (role and len(users) == 1):
                imports[path] = answers.with_answer(f"columns.{role}", "")
                merged.append((path, kind))
    scenarios = tuple(_kept(each, root)[0] for each in study.scenarios)
    return study.model_copy(update={"imports": imports, "scenarios": scenarios}), merged


def with_merged_tables_kept(study: Study, text: bytes, root: Path) -> tuple[Study, list[tuple[str, Kind]]]:
    """The study saved as `text`, with answers that keep the reading its results rest on; and the files concerned.

    Only a study from before wells had an `id`, and before the recipe's later steps, can need any.
    """
    if _WELL_ID.search(text) or any(getattr(study.features, key) for key in LATER_SWITCHES):
        return study, []
    return _kept(study, root)
