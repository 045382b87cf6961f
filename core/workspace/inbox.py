"""What is known of a study's files that bears on no result. It is saved, and undone, with the study."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from core.files.contents import Answers, Kind
from core.files.kinds import KINDS

MOST_REASONS = 500


def _known(kind: Kind) -> Kind:
    if kind not in KINDS:
        raise ValueError("not a kind of well data")
    return kind


class Waiting(BaseModel):
    """An added file that is in no well yet, and what the user has said about it so far.

    Attributes
    ----------
    afresh
        It was meant for a new study.
    replaces
        The file in use of which it seems to be a corrected version.
    folder
        The name of the folder that it came in, which may be its well's.
    well
        The well that the user chose for it.
    asked
        The key of the answer that it waits for.
    """

    path: str
    kind: Annotated[Kind, AfterValidator(_known)] | None = None
    answers: Answers = Answers()
    problem: str = ""
    afresh: bool = False
    replaces: str = ""
    folder: str = ""
    well: str = ""
    asked: str = ""


def use(path: str, kind: Kind | None) -> str:
    """The key of one use of a file, since a workbook can serve as several kinds."""
    return f"{kind}:{path}"


class Inbox(BaseModel):
    """The waiting files; why the others went where they did; and which of those the user should check."""

    waiting: list[Waiting] = []
    reasons: dict[str, str] = {}
    doubtful: list[str] = []

    def add(self, files: Iterable[Waiting]) -> None:
        """Let these files wait, in place of any earlier entry for them or earlier correction of the same file."""
        for file in files:
            settled = {file.path, file.replaces} - {""}
            self.waiting = [*(each for each in self.waiting if not settled & {each.path, each.replaces}), file]

    def explain(self, key: str, reason: str, *, doubtful: bool = False) -> None:
        """Note why a file is used as it is."""
        self.reasons = dict([*self.reasons.items(), (key, reason)][-MOST_REASONS:])
        self.doubtful = [each for each in self.doubtful if each != key] + ([key] if doubtful else [])
