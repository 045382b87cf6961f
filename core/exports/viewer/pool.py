"""The viewer's data, as compressed parts that `assets/viewer/pool.js` unpacks only when they are shown."""

import base64
import zlib
from typing import Any

import msgspec
import numpy as np

from core.base.cache import digest

SHORTEST_SHARED = 120
"""An array of fewer letters stays within its part."""

STEPS_ACROSS = 512
"""Positions across a track are rounded to this many for each unit of width, which is far finer than a pixel."""


def compressed(content: bytes) -> str:
    """Deflated bytes as text that is safe anywhere in a page."""
    return base64.b64encode(zlib.compress(content)).decode()


def unpacked(array: dict[str, str]) -> np.ndarray:
    """The numbers of a figure's `packed` array."""
    return np.frombuffer(base64.b64decode(array["bdata"]), "<f4")


def _differences(values: np.ndarray) -> bytes:
    """The differences between the bits of successive 32-bit values, sorted by byte: these deflate far better."""
    steps = np.diff(values.view("<u4"), prepend=np.uint32(0))
    return steps.view(np.uint8).reshape(-1, 4).T.tobytes()


class Pool:
    """Numbered parts. What several figures share, such as a log's depths, is stored once."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.size_bytes = 0
        self._numbers: dict[str, int] = {}

    def _add(self, content: bytes) -> int:
        if (key := digest(content)) not in self._numbers:
            self._numbers[key] = len(self.parts)
            self.parts.append(compressed(content))
            self.size_bytes += len(self.parts[-1]) + len('"",')
        return self._numbers[key]

    def _shared(self, value: Any, key: str = "") -> Any:
        """The value, with each packed array and each picture replaced by the number of its part."""
        match value:
            case {"dtype": "f4", "bdata": str(letters)} if len(letters) >= SHORTEST_SHARED:
                values = unpacked(value)
                if key == "x":
                    values = np.round(values * STEPS_ACROSS) / STEPS_ACROSS
                return {"$array": self._add(_differences(values))}
            case str() if value.startswith("data:image/"):
                return {"$json": self._add(msgspec.json.encode(value))}
            case dict():
                return {name: self._shared(each, name) for name, each in value.items()}
            case list() | tuple():
                return [self._shared(each) for each in value]
        return value

    def keep(self, value: Any) -> int:
        """Store anything that JSON can hold, and give its number."""
        return self._add(msgspec.json.encode(self._shared(value), enc_hook=lambda each: np.asarray(each).tolist()))
