"""Which zone each row lies in, where each zone has a model of its own."""

from dataclasses import dataclass, replace

from core.base.arrays import Bools, Ints


@dataclass(frozen=True)
class ZoneRows:
    """`numbers` index `names`. `ks` holds each zone's own number of clusters, or None."""

    numbers: Ints
    names: tuple[str, ...]
    ks: tuple[int | None, ...]

    def of(self, rows: Ints | Bools) -> "ZoneRows":
        return replace(self, numbers=self.numbers[rows])
