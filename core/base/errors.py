"""The exceptions for refused input and cancelled work."""

from typing import Any

from core.base.notes import Note, Part


class InputError(Exception):
    """A file or setting is refused. Its `note`, made as by `Note.of`, gives the place, the cause and the remedy."""

    def __init__(self, *parts: Part, **about: Any) -> None:
        self.note = Note.of(*parts, **about, severity="error")
        super().__init__(self.note)


class InvalidSetting(ValueError):
    """What a validator of settings raises when its reason holds a length."""

    def __init__(self, *parts: Part) -> None:
        self.note = Note.of(*parts)
        super().__init__(self.note)


class Cancelled(Exception):
    """Nobody is waiting for this result any more."""
