"""The results that the cache holds in memory. An array that several of them share is counted once."""

from collections import Counter, OrderedDict
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.packing import Packed

MEMORY_BYTES = 1536 * 2**20


def _owner(array: np.ndarray) -> np.ndarray:
    return array.base if isinstance(array.base, np.ndarray) else array


@dataclass(frozen=True)
class Held:
    """A result, the bytes of each array that it keeps alive by that array's `id`, and whether the disk has it too."""

    result: Any
    sizes: dict[int, int]
    on_disk: bool

    @staticmethod
    def of(result: Any, packed: Packed, *, on_disk: bool) -> "Held":
        sizes = {id(owner): owner.nbytes for owner in map(_owner, packed.arrays)}
        sizes[id(sizes)] = len(packed.header)
        return Held(result, sizes, on_disk)


class Memory:
    """The most recently used results, up to `MEMORY_BYTES`. It takes no lock of its own."""

    def __init__(self) -> None:
        self._held: OrderedDict[str, Held] = OrderedDict()
        self._users: Counter[int] = Counter()
        self.size = 0

    def get(self, key: str) -> Held | None:
        if key in self._held:
            self._held.move_to_end(key)
        return self._held.get(key)

    def add(self, key: str, held: Held) -> list[tuple[str, Held]]:
        """Hold a new result, and return those that were dropped to make room."""
        self._held[key], dropped = held, []
        self.size += sum(size for array, size in held.sizes.items() if array not in self._users)
        self._users.update(held.sizes.keys())
        while self.size > MEMORY_BYTES:
            dropped.append(self._held.popitem(last=False))
            for array, size in dropped[-1][1].sizes.items():
                self._users[array] -= 1
                if not self._users[array]:
                    del self._users[array]
                    self.size -= size
        return dropped
