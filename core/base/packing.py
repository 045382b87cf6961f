"""A result as bytes, with no pickle and no copy of its arrays: MessagePack, then the arrays, then a checksum.

A result is a frozen dataclass, tuple, list or str-keyed dict of numbers, text and numpy arrays. It is decoded
against its declared type, so nothing on disk can name code to run. msgspec decodes no union of two dataclasses and
no union of an array with anything but None.
"""

import math
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
import numpy as np
import xxhash
from pydantic import BaseModel

T = TypeVar("T")

WORD = 16
"""The bytes of the checksum, and of the header's length. Each array starts at a multiple of it, as NumPy prefers."""


def is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and not value.dtype.hasobject


def bytes_of(array: np.ndarray) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def plain(value: Any) -> Any:
    """What msgspec can encode, for a value that is no array."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, BaseModel):
        return value.model_dump()
    raise NotImplementedError(f"{type(value).__name__} cannot be cached")


def _padded(size: int) -> int:
    return size + -size % WORD


class Packed:
    """A result that is ready to be written. One that cannot be stored is refused."""

    def __init__(self, result: Any) -> None:
        self.arrays: list[np.ndarray] = []
        self.array_bytes, starts = 0, dict[int, int]()

        def placed(value: Any) -> Any:
            if not is_array(value):
                return plain(value)
            if id(value) not in starts:
                starts[id(value)] = self.array_bytes
                self.arrays.append(value)
                self.array_bytes += _padded(value.nbytes)
            return value.dtype.str, value.shape, starts[id(value)]

        self.header = msgspec.msgpack.encode(result, enc_hook=placed)

    @property
    def size(self) -> int:
        return len(self.header) + self.array_bytes

    def _parts(self) -> Iterator[bytes | memoryview]:
        yield len(self.header).to_bytes(WORD)
        yield self.header
        yield from map(bytes_of, self.arrays)

    def pieces(self) -> Iterator[bytes | memoryview]:
        """The bytes, in pieces of which none is empty."""
        checksum = xxhash.xxh3_128()
        for part in self._parts():
            for piece in filter(len, (part, bytes(-len(part) % WORD))):
                checksum.update(piece)
                yield piece
        yield checksum.digest()


def unpacked(stored: bytes, kind: type[T]) -> T:
    """The result, whose arrays are views of `stored`. Raises ValueError if that is damaged or of another kind."""
    body = memoryview(stored)[:-WORD]
    if xxhash.xxh3_128_digest(body) != stored[-WORD:]:
        raise ValueError("the stored result is damaged")
    end = WORD + int.from_bytes(body[:WORD])

    def array(_: type, parts: Any) -> np.ndarray:
        dtype, shape, start = parts
        return np.frombuffer(stored, dtype, math.prod(shape), _padded(end) + start).reshape(shape)

    return msgspec.msgpack.decode(body[WORD:end], type=kind, dec_hook=array)
