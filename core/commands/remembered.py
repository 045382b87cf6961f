"""The curve families that the user has set, remembered for later studies.

It is copied into a study's answers when a file is added, so a study never depends on the machine that it is on.
"""

import json
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from core.base.disk import write_whole
from core.base.errors import InputError
from core.engine.engine import Engine
from core.files.inspection import curves_by_heading
from core.files.kinds import KINDS
from core.files.read import NO_ANSWERS
from core.study.edits import files_of
from core.study.schema import Study
from core.wells.families import FAMILIES, unit_suits
from core.workspace.store import FileStore

_LOCK = threading.Lock()


@dataclass(frozen=True)
class Remembered:
    """A file of families by mnemonic, in capitals. A family of "" says that the curve is none."""

    path: Path

    @staticmethod
    def beside(store: FileStore) -> "Remembered":
        """The families remembered in the home that holds this store."""
        return Remembered(store.root.parent / "families.json")

    def read(self) -> dict[str, str]:
        try:
            found = TypeAdapter(dict[str, str]).validate_json(self.path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return {}
        return {key: family for key, family in found.items() if not family or family in FAMILIES}

    def set(self, key: str, family: str | None) -> None:
        """Remember one family or, with None, forget it."""
        with _LOCK:
            kept = {each: given for each, given in (self.read() | {key: family}).items() if given is not None}
            try:
                write_whole(self.path, json.dumps(kept, indent=1, ensure_ascii=False).encode())
            except OSError as error:
                raise InputError(f"This could not be remembered: {error.strerror}.") from None


def with_families(engine: Engine, study: Study, families: Mapping[str, str], skipping: Study | None = None) -> Study:
    """The study with these families among its answers, except for the files of `skipping`.

    Answers that it has stay, and a curve in a unit of another quantity is skipped.
    """
    imports, old = dict(study.imports), set(skipping.paths() if skipping else ())
    for path, kind in files_of(study) if families else ():
        if KINDS[kind].has_curves and path not in old:
            with suppress(InputError):
                answers = imports.get(path, NO_ANSWERS)
                given = {name.casefold() for name in answers.families}
                for name, curve in curves_by_heading(engine.contents(study, kind, path)).items():
                    key = None if name.casefold() in given else families.get(name.upper())
                    if key == "" or (key and unit_suits(FAMILIES[key], curve.unit) is not False):
                        imports[path] = answers = answers.with_answer(f"families.{name}", key)
    return study.model_copy(update={"imports": imports})


def with_remembered(engine: Engine, store: FileStore, study: Study, before: Study | None) -> Study:
    """The study with the remembered families set in the files that it has gained since `before`."""
    return with_families(engine, study, Remembered.beside(store).read(), before)
