"""What the callbacks share: the server's services, and one tab's study."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flask import g, has_request_context
from pydantic import ValidationError

from components.server.jobs import Jobs, Progress
from components.server.passes import new_token
from components.server.wording import shown_text
from core.base.cache import Cache, digest
from core.base.errors import InputError
from core.base.notes import Note, metres_in
from core.engine.engine import Engine
from core.engine.reads import EVERYTHING, Reads
from core.engine.stages import Work
from core.files.contents import Contents, Kind
from core.study.schema import Study, WellEntry, parse_study
from core.workspace.guests import GuestShelf, forget_old_guests
from core.workspace.home import own_secret
from core.workspace.inbox import Inbox
from core.workspace.library import Library, Shelf
from core.workspace.scratch import sweep_scratch
from core.workspace.store import whole_copy

DELETED = "deleted"
"""A file that marks the home from when a study is deleted until the home is next tidied."""


class _StoreEngine(Engine):
    """An engine on the dashboard's own copies of files, which reads none that is damaged."""

    def locate(self, path: str) -> Path:
        copy = self.root / path
        return copy if copy.is_file() else whole_copy(self.root, path)

    def contents(self, study: Study, kind: Kind, path: str) -> Contents:
        whole_copy(self.root, path)
        return super().contents(study, kind, path)


class _GuestEngine(_StoreEngine):
    """The engine as a guest sees it, who was given some wells of a table and not the rest."""

    def notes(self, study: Study, name: str) -> tuple[Note, ...]:
        return tuple(note for note in super().notes(study, name) if not note.of_several)


class Lab:
    """The saved studies, the engine and the background jobs of one running dashboard."""

    def __init__(self, home: Path, token: str = "") -> None:
        self.home, self.own = home, Library(home)
        with self.own.servers.turn():
            self.secret = own_secret(home)
        self.token = token or new_token()
        """What the printed address carries. It signs its holder in as the owner, during this run only."""
        self.engine: Engine = _StoreEngine(Cache(home / "cache"), self.own.files.root)
        self.guest_engine: Engine = _GuestEngine(self.engine.cache, self.engine.root)
        self.jobs = Jobs()
        self._guests: dict[str, GuestShelf] = {}

    @property
    def visitor(self) -> str:
        """The guest who made the present request, or "" for the owner."""
        return g.get("visitor", "") if has_request_context() else ""

    @property
    def library(self) -> Shelf:
        """The studies of whoever made the present request. Never keep it for another."""
        return self._guest(self.visitor) if self.visitor else self.own

    def _guest(self, name: str) -> GuestShelf:
        if shelf := self._guests.get(name):
            return shelf
        with self.own.servers.turn():
            return self._guests.setdefault(name, GuestShelf(self.own, name))

    def hand_over(self, sharer: str, visitor: str, study_id: str, version: str | None) -> dict[str, str]:
        """What a link opens for a visitor, as keys of an address: a copy, unless the study is their own."""
        saved = (self._guest(sharer) if sharer else self.own).open(study_id, version)
        if visitor == sharer:
            return {"study": saved.id, "version": saved.version}
        if not visitor:
            return {"study": self.own.resume(saved.study).id}
        return {"study": self._guest(visitor).take(study_id.rpartition("-")[0] if sharer else study_id, saved).id}

    def require_owner(self, refusal: str) -> None:
        """Refuse a guest in these words."""
        if self.visitor:
            raise InputError(refusal)

    def delete(self, study_id: str) -> None:
        """Delete a study. For the owner's, the whole cache is emptied, since it cannot tell whose an array is."""
        with self.own.servers.turn():
            self.library.delete(study_id)
            self._guests.clear()
        if not self.visitor:
            with suppress(OSError):
                (self.home / DELETED).touch(0o600)
            self.engine.cache.clear()

    def tidy(self) -> None:
        """Remove what nobody needs any more. Work that was under way may have cached a deleted study again."""
        forget_old_guests(self.own)
        sweep_scratch(self.home)
        if self.own.sweep() and (self.home / DELETED).exists():
            self.engine.cache.clear()
            (self.home / DELETED).unlink(missing_ok=True)

    def work_ahead(self, study: Study) -> None:
        """Find the facies that a page will first ask for, while it is still loading. The page reports any refusal."""
        with suppress(InputError):
            study = self.engine.resolve(study)
            # A basin's features outlast the time for which other work gives way, so the fit takes a new turn.
            with self.jobs.foreground():
                self.engine.features(study)
            with self.jobs.foreground():
                self.engine.facies_log(study, study.names[0])

    def trusted(self, data: Any) -> Study:
        """A study that came from a browser: validated, naming only the dashboard's own files, and resolved."""
        return self.engine.resolve(self.library.files.confine(parse_study(data)))

    def scene(self, state: dict[str, Any]) -> "Scene":
        """The scene that a tab's state describes."""
        study = self.trusted(state["study"])
        well = state["well"] if state.get("well") in study.names else study.names[0]
        return Scene(self, study, well, str(state.get("tab", "")), str(state.get("id", "")), state)


@dataclass(frozen=True)
class Scene:
    """A browser tab's study, the name of the well that it shows, and the id under which the study is saved."""

    lab: Lab
    study: Study
    well: str
    tab: str = ""
    saved_as: str = ""
    state: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def inbox(self) -> Inbox:
        """The tab's waiting files and marks, to read or change. Its paths are checked like the study's own."""
        try:
            return self.lab.library.files.confine_inbox(Inbox.model_validate(self.state.get("inbox") or {}))
        except ValidationError:
            raise InputError("That is not a possible answer for this file.") from None

    @property
    def engine(self) -> Engine:
        return self.lab.guest_engine if self.lab.visitor else self.lab.engine

    @property
    def entry(self) -> WellEntry:
        return self.study.entry(self.well)

    @property
    def unit(self) -> str:
        """The unit in which the user reads and types depths."""
        return self.study.display.depth_unit

    @property
    def per_metre(self) -> float:
        """Multiply metres by this to show them; divide what the user types by it."""
        return 1 / metres_in(self.unit)

    def length(self, metres: float, decimals: int = 1) -> str:
        """A depth or thickness in the user's unit, as text."""
        return f"{metres * self.per_metre:.{decimals}f} {self.unit}"

    def text(self, note: Note) -> str:
        """A note or refusal in the user's unit."""
        return shown_text(note, self.unit)

    def of_well(self, key: str) -> str:
        """The dotted path to a key of the well on show, for `Study.updated` and for controls."""
        return f"wells.{self.study.names.index(self.well)}.{key}"

    def follow(self, work: Work, *args: Any, slot: str = "", wait_s: float = 0) -> Progress:
        """Run a `job` on this tab's study in the background, and say how far it is; see `Jobs.follow`.

        A tab follows one call of each job at a time, or one in each `slot`.
        """
        key, produce = work.bound(self.engine, self.study, *args)
        return self.lab.jobs.follow(self.tab, f"{work.name} {slot}", key, produce, wait_s)

    def problem(self, progress: Progress) -> str:
        """Why a job stopped short, or ""."""
        return self.text(progress.problem) if progress.problem else ""

    def key(self, declared: Reads) -> str:
        """A hash of this part of the study."""
        return self.engine.keys.key(self.study, declared)

    def stamp(self, progress: Progress, *inputs: Any) -> str:
        """What a panel that polls a job has drawn. While this stays the same, the panel need not be sent again."""
        return digest(self.key(EVERYTHING), self.well, len(progress.items), progress.done, inputs)
