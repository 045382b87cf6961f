"""What every algorithm takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

import numpy as np

from core.arrays import Floats, Ints
from core.cache import digest


@dataclass(frozen=True)
class Samples:
    """The rows to cluster, in depth order within each well.

    `matrix` is (n, d), scaled and finite. `starts` holds the first row of each run that is unbroken in depth.
    `key` stands for both in the cache; left empty, it becomes a hash of their content.
    """

    matrix: Floats
    starts: Ints = field(default_factory=lambda: np.zeros(1, dtype=np.int64))
    key: str = ""

    def __post_init__(self) -> None:
        if not self.key:
            object.__setattr__(self, "key", digest(self.matrix, self.starts))


class Model(Protocol):
    """A fitted rule that labels any samples. It is a frozen dataclass of arrays and numbers."""

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """How far each row belongs to each facies, shape (n, k). Rows sum to 1, and the label is the largest.

        A row with NaN cells is classified from the columns that it has, with less certainty.
        """


ModelType = TypeVar("ModelType", bound=Model, covariant=True)


@dataclass(frozen=True)
class Likelihood:
    """The log-likelihood of all fitted samples under the named model, and its number of free parameters."""

    model: str
    logarithm: float
    parameters: int


@dataclass(frozen=True)
class Fit(Generic[ModelType]):
    """The fitted samples' labels, in which each of 0…k−1 occurs; the model; and what the user should know of it.

    Only an algorithm that is a probability model has a `likelihood`.
    """

    labels: Ints
    model: ModelType
    notes: tuple[str, ...] = ()
    likelihood: Likelihood | None = None


def never() -> bool:
    """The `cancelled` of work that is always wanted."""
    return False


Cancel = Callable[[], bool]
