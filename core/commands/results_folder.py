"""The folder that a command writes to. It changes only once every result is ready, and only in FaciesLab's own files.

A list in the folder holds a hash of each file written. That tells an earlier result, which may be replaced, from a
file that the user made or edited, which is never lost.
"""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

import msgspec
from filelock import FileLock, Timeout

from core.base.cache import file_hash
from core.base.disk import is_full, write_whole
from core.base.errors import InputError
from core.base.moves import Move, all_moved
from core.base.threads import in_parallel
from core.exports.text import mark_for_excel

LIST = ".facieslab.json"
DRAFT_PREFIX = ".facieslab-draft-"
SUMMARY = "summary.json"
RESULT_NAME = re.compile(r"(?:[a-z]+/)*[^./\\:][^/\\:]*")


class Written(msgspec.Struct):
    """The command that wrote a folder, and the hashes that each of its files may have: two, while it is replaced."""

    command: str
    files: dict[str, list[str]]


def _written(folder: Path) -> Written:
    try:
        return msgspec.json.decode((folder / LIST).read_bytes(), type=Written)
    except (OSError, msgspec.DecodeError):
        return Written("", {})


def results_in(folder: Path) -> set[Path]:
    """The files that a command wrote to this folder."""
    return {folder / name for name in _written(folder).files}


@contextmanager
def _locked(draft: Path, *, blocking: bool = True) -> Iterator[None]:
    """Hold a draft's lock, which the system releases however the command ends."""
    lock = draft.with_suffix(".lock")
    with ExitStack() as stack, FileLock(lock, blocking=blocking):
        stack.callback(_remove, lock)
        yield


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _finished(file: Path) -> str:
    """Mark a file for Excel if it needs that, and return its hash."""
    with file.open("r+b") as stream:
        mark_for_excel(file.name, stream)
    return file_hash(file)


class ResultsFolder:
    """The `--out` of one command. `inputs` are the files that the command reads."""

    def __init__(self, path: Path, command: str, inputs: Iterable[Path]) -> None:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. Give --out a folder.")
        self.path, self._command = path, command
        self._inputs = {each.resolve() for each in inputs}
        self._earlier = self._earlier_results()

    def _earlier_results(self) -> dict[str, list[str]]:
        earlier = _written(self.path)
        if earlier.command != self._command and any((self.path / name).exists() for name in earlier.files):
            raise InputError(
                f"{self.path} holds the results of `facieslab {earlier.command}`. Give --out another folder."
            )
        return {name: hashes for name, hashes in earlier.files.items() if RESULT_NAME.fullmatch(name)}

    def _clear_other_drafts(self, own: Path) -> None:
        """Remove the drafts of commands that were killed, and refuse if one is still at work."""
        for other in {each.with_suffix("") for each in self.path.glob(f"{DRAFT_PREFIX}*")} - {own}:
            try:
                with _locked(other, blocking=False):
                    shutil.rmtree(other, ignore_errors=True)
            except Timeout:
                raise InputError(
                    f"Another command is writing to {self.path}. Wait for it to end, or give --out another folder."
                ) from None

    def check(self, names: Iterable[str]) -> None:
        """Refuse if a result of one of these names would replace a file of the user's."""
        for name in names:
            target = self.path / name
            if target.resolve() in self._inputs:
                raise InputError(f"{target} is an input, and a result would replace it. Give --out another folder.")
            taken = os.path.lexists(target) and not (name in self._earlier and target.is_file())
            in_the_way = [self.path / each for each in PurePosixPath(name).parents if (self.path / each).is_file()]
            if taken or in_the_way:
                raise InputError(
                    f"{target if taken else in_the_way[0]} was not written by FaciesLab, and a result would replace "
                    "it. Move it, or give --out another folder."
                )

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty scratch folder, for `publish`. If the work fails, no trace of it stays."""
        made = [each for each in (self.path, *self.path.parents) if not each.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        # Not `mkdtemp`: on Windows its files stay readable by their owner alone, even when moved out.
        scratch = self.path / f"{DRAFT_PREFIX}{secrets.token_hex(4)}"
        try:
            with _locked(scratch):
                self._clear_other_drafts(scratch)
                self._earlier = self._earlier_results()
                scratch.mkdir()
                yield scratch
        except OSError as error:
            if is_full(error):
                raise InputError(
                    f"{self.path}: the disk is full. Free some space, or give --out another folder."
                ) from None
            raise
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            with suppress(OSError):
                for each in made:
                    each.rmdir()

    def publish(self, draft: Path) -> list[str]:
        """Put the draft's files in place of all earlier results, or else change nothing.

        Returns a note on each edited file that was kept.
        """
        files = [each for each in draft.rglob("*") if each.is_file()]
        hashed = zip(files, in_parallel(_finished, files), strict=True)
        new = {each.relative_to(draft).as_posix(): [found] for each, found in hashed}
        self.check(new)
        self._record(self._earlier | {name: self._earlier.get(name, []) + hashes for name, hashes in new.items()})
        try:
            with ExitStack() as undo:
                undo.callback(self._record, self._earlier)
                moves, notes = self._moves(draft, new)
                with all_moved(moves, draft):
                    self._record(new)
                undo.pop_all()
        except PermissionError as error:
            held = error.filename2 if Path(error.filename or "").is_relative_to(draft) else error.filename
            raise InputError(
                f"{held or self.path} cannot be replaced, so nothing was changed. "
                "If it is open in another program, such as Excel, close it and run this again."
            ) from None
        folders = {folder for name in self._earlier for folder in PurePosixPath(name).parents[:-1]}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):
                (self.path / folder).rmdir()
        return notes

    def _moves(self, draft: Path, new: dict[str, list[str]]) -> tuple[list[Move], list[str]]:
        """The moves that take the old results out and the new in, and a note on each edited file that is kept.

        The summary goes first and comes last, so that a folder which has one is whole even after a power cut.
        """
        moves, notes, unchanged = [], [], set()
        for place, name in enumerate(sorted(self._earlier, key=lambda name: name != SUMMARY)):
            old = self.path / name
            if not old.is_file() or old.resolve() in self._inputs:
                continue
            if [found := file_hash(old)] == new.get(name) and name != SUMMARY:
                unchanged.add(name)
            elif found in self._earlier[name]:
                moves.append((old, draft / f".replaced-{place}"))
            elif name in new:
                marks = chain(["edited"], (f"edited {number}" for number in count(2)))
                kept = next(each for mark in marks if not (each := old.with_stem(f"{old.stem} ({mark})")).exists())
                moves.append((old, kept))
                notes.append(f"{old} had been edited, and is kept as {kept.name}.")
        for name in sorted(new.keys() - unchanged, key=lambda name: name == SUMMARY):
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            moves.append((draft / name, self.path / name))
        return moves, notes

    def _record(self, files: dict[str, list[str]]) -> None:
        write_whole(self.path / LIST, msgspec.json.encode(Written(self._command, files)), mode=0o666)
