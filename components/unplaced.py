"""What a browser tab remembers about its study's files that the study itself does not hold."""

from typing import Any

from dash import set_props
from pydantic import BaseModel, ValidationError

from components.lab import Scene
from core.errors import InputError
from core.files.contents import Answers, Kind

STORE = "unplaced"
MOST_REASONS = 500


class Waiting(BaseModel):
    """An uploaded file that is in no well yet, and what the user has said about it so far.

    `afresh` marks one that was meant for a new study.
    """

    path: str
    kind: Kind | None = None
    answers: Answers = Answers()
    problem: str = ""
    afresh: bool = False


def use(path: str, kind: Kind | None) -> str:
    """The key of one use of a file, since a workbook can serve as several kinds."""
    return f"{kind}:{path}"


class Desk(BaseModel):
    """For one saved study: the waiting files, why the others went where they did, and the file on show."""

    study: str = ""
    waiting: list[Waiting] = []
    reasons: dict[str, str] = {}
    doubtful: list[str] = []
    selected: tuple[str, Kind | None] | None = None


def read_desk(scene: Scene, data: Any) -> Desk:
    """The desk that the browser sent, if it is this study's. Its paths are checked like the study's own."""
    try:
        desk = Desk.model_validate(data or {})
    except ValidationError:
        raise InputError("That is not a possible answer for this file.") from None
    if desk.study != scene.saved_as:
        return Desk(study=scene.saved_as)
    for file in desk.waiting:
        scene.lab.library.files.path(file.path)
    return desk


def send_desk(desk: Desk) -> None:
    """Hand the desk back to the browser, from within a callback."""
    desk.reasons = dict(list(desk.reasons.items())[-MOST_REASONS:])
    set_props(STORE, {"data": desk.model_dump(mode="json")})
