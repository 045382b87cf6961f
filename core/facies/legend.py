"""The legend: what each facies is called, and which of a model's classes it holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Ints


@dataclass(frozen=True)
class Facies:
    """One facies.

    Attributes
    ----------
    number
        Its place in the legend, from 1, which is what a `FaciesLog` holds.
    lithology
        Its core class, as spelled there; empty where the core supports no name.
    share
        Of the fitted rows, as the model gives them.
    id
        Stays with the rock through a change of name, colour or order.
    code
        What the user sees and exports hold: the scheme's code or, for a cluster, by default its number.
    coded
        False for a cluster that a full scheme has no place for. Exports give it no code.
    core
        The core classes that it stands for.
    pattern
        A kind of rock, or empty.
    from_logs
        Whether its name is that of the rock which its logs read as.
    barred
        The families of rock, as places in `kinds.FAMILIES`, in which its `lithology` does not hold.
    """

    number: int
    name: str
    colour: str
    lithology: str
    share: float
    id: str = ""
    code: int = -1
    coded: bool = True
    in_scheme: bool = False
    core: tuple[str, ...] = ()
    pattern: str = ""
    net: bool = False
    from_logs: bool = False
    barred: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if self.code < 0:
            object.__setattr__(self, "code", self.number)

    @property
    def label(self) -> str:
        """Its short name, such as F10, or U3 for an unassigned cluster."""
        return f"{'F' if self.coded else 'U'}{self.code}"

    @property
    def title(self) -> str:
        return f"{self.label} {self.name}".strip()


@dataclass(frozen=True)
class Legend:
    """The facies in order, and the facies number of each of the model's clusters. `order` states the numbering.

    A facies of the scheme may hold no cluster. `rock_numbers` is, for each of `kinds.KINDS`, the facies that takes
    that rock in place of the model, or 0; it is empty if there is none.
    """

    facies: tuple[Facies, ...]
    numbers: Ints
    order: str
    rock_numbers: tuple[int, ...] = ()

    def numbers_of(self, codes: Ints) -> Ints:
        """The number of the scheme's facies with each of these codes; 0 for any other, such as -1."""
        numbers = np.zeros(len(codes), dtype=np.int16)
        if (codes >= 0).any():
            for facies in self.facies:
                if facies.in_scheme:
                    numbers[codes == facies.code] = facies.number
        return numbers

    def numbering(self) -> "Legend":
        """The legend with only what decides a row's number: no names, colours or shares."""
        bare = (Facies(each.number, "", "", "", 0, code=each.code, in_scheme=each.in_scheme) for each in self.facies)
        return Legend(tuple(bare), self.numbers, "", self.rock_numbers)

    def exported_codes(self) -> Sequence[int | None]:
        """The code that exports hold, by facies number. It is None at 0, and for a facies that has none."""
        return [None, *(facies.code if facies.coded else None for facies in self.facies)]
