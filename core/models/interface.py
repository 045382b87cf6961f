"""The interface of every algorithm.

An algorithm is a module with one function, `fit(samples, *, k, seed, …) -> Fit[ItsModel]`. Its further keywords are
the options that the registry lists for it. One that `needs_labels` also takes `labels`, and one that `chooses_k` takes
no `k`. The function is pure: its result is cached under its arguments.

One that is quicker at many k at once also has `fit_together(samples, *, ks, seed, …)`, which the scan calls. It returns
a function of k, which gives exactly what `fit` gives.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Protocol, TypeVar, runtime_checkable

from core.base.arrays import Floats, Ints
from core.prepare.recipe.samples import WellRows


class Model(Protocol):
    """A fitted rule that labels any samples. It is a frozen dataclass of arrays and numbers."""

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """How far each row belongs to each facies, shape (n, k). Rows sum to 1, and the label is the largest.

        A row with NaN cells is classified from the columns that it has, with less certainty.
        """


@runtime_checkable
class DepthModel(Protocol):
    """The further methods of a model that uses the rock above and below a row, and weights its classes."""

    @property
    def weights(self) -> Floats:
        """A row takes the class whose membership times this is largest."""

    def along_depth(self, well: WellRows, rows: Ints | None = None) -> Floats:
        """The memberships of one well's rows, or of these among them."""


ModelType = TypeVar("ModelType", bound=Model, covariant=True)


@dataclass(frozen=True)
class Likelihood:
    """The log-likelihood of all fitted samples under the named model, and its number of free parameters."""

    model: str
    logarithm: float
    parameters: int


@dataclass(frozen=True)
class Fit(Generic[ModelType]):
    """The fitted samples' labels; the model; and what the user should know of it.

    In a clustering each of 0…k−1 occurs. A model that learned from labels has their `classes`: its class i is
    `classes[i]`, even if that wins no row.
    Only an algorithm that is a probability model has a `likelihood`. One that has its own view of k lists those that
    it has `suggested`, the best first.
    """

    labels: Ints
    model: ModelType
    notes: tuple[str, ...] = ()
    likelihood: Likelihood | None = None
    classes: tuple[str, ...] = ()
    suggested: tuple[int, ...] = ()

    @cached_property
    def k(self) -> int:
        """The number of classes, which a model may have chosen itself."""
        return len(self.classes) or int(self.labels.max()) + 1
