"""What the user wants in a viewer."""

from typing import Annotated, Any

from pydantic import Field, ValidationError

from core.base.errors import InputError
from core.base.settings import Section
from core.models.settings import MOST_FACIES, AlgorithmName

K = Annotated[int, Field(ge=2, le=MOST_FACIES)]


class ViewerChoices(Section):
    """By default: every well, every k of the scan, the algorithms on show, both resolutions and all scenarios.

    `k` is the lowest and the highest. `algorithms` stand beside the study's own, in place of `display.also_show`.
    """

    wells: tuple[str, ...] | None = None
    k: tuple[K, K] | None = None
    algorithms: tuple[AlgorithmName, ...] | None = None
    both_resolutions: bool = True
    scenarios: bool = True


def viewer_choices(**given: Any) -> ViewerChoices:
    """The choices of a command or a notebook. A wrong one raises `InputError`."""
    try:
        return ViewerChoices(**given)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"The viewer's {first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}") from None
