"""Many numbers as decimal text at once. Python formats one at a time, which would be half of a basin's export."""

from collections.abc import Sequence
from functools import cache

import msgspec
import numpy as np

from core.base.arrays import Bools, Floats, Ints

MOST_DECIMALS = 16
MOST_DIGITS = 15
"""A float holds a whole number of so many digits exactly."""
ROUND_DECIMALS = 6
"""The tables round most columns to this many decimals or fewer."""
SMALLEST_PLAIN = 1e-5
POWERS = 10.0 ** np.arange(MOST_DECIMALS + 1)
_WIDEST = 20
_FOUR_DIGITS = (np.arange(10_000)[:, None] // [1000, 100, 10, 1] % 10).astype(np.uint8).view(np.uint32).ravel()


def characters(words: Sequence[bytes], pad: bytes, least_width: int = 1) -> np.ndarray:
    """The bytes of some words, set to the right, shape (words, width)."""
    width = max([least_width, *map(len, words)])
    return np.frombuffer(b"".join(word.rjust(width, pad) for word in words), np.uint8).reshape(-1, width)


@cache
def _zeros(pad: bytes, words: int) -> np.ndarray:
    """Such as "-00.000", for each number of decimals, number of whole digits and sign, in so many 4-byte words."""
    shapes = [
        (sign + b"0" * whole + (b"." + b"0" * decimals).rstrip(b"."))[-_WIDEST:]
        for decimals in range(MOST_DECIMALS + 1)
        for whole in range(MOST_DIGITS + 1)
        for sign in (b"", b"-")
    ]
    return characters(shapes, pad, _WIDEST).view(np.uint32)[:, -words:].copy()


def _written(units: Floats, decimals: Ints, negative: Bools, pad: bytes, least_decimals: int) -> np.ndarray:
    """`units` × 10^−`decimals` with no zeros at its end, shape (numbers, width)."""
    for step in (8, 4, 2, 1):
        fewer = np.floor(units / POWERS[step])
        if (spare := (fewer * POWERS[step] == units) & (decimals >= step + least_decimals)).any():
            units, decimals = np.where(spare, fewer, units), decimals - step * spare
    scale, pointed = POWERS.take(decimals), decimals > 0
    whole = np.floor(units / scale)
    length = np.log10(np.maximum(whole, 1) + 0.5).astype(int) + 1
    width = int((length + decimals + pointed + negative).max(initial=1))
    # The point takes the place of a zero, so the whole part moves one digit to the left.
    rest = units.astype(np.int64) + (whole * scale * pointed).astype(np.int64) * 9
    text = _zeros(pad, -(-width // 4)).take((decimals * (MOST_DIGITS + 1) + length) * 2 + negative, axis=0)
    for word in text.T[::-1]:
        higher = rest // 10_000
        word += _FOUR_DIGITS.take(rest - higher * 10_000)
        rest = higher
    return text.view(np.uint8)[:, -width:]


def _widened(text: np.ndarray, width: int, pad: bytes) -> np.ndarray:
    wide = np.full((len(text), width), ord(pad), dtype=np.uint8)
    wide[:, -text.shape[1] :] = text
    return wide


def _with_others(text: np.ndarray, others: Bools, words: Sequence[bytes], pad: bytes) -> np.ndarray:
    """The text with these words in place of the `others`."""
    if words:
        odd = characters(words, pad, text.shape[1])
        text = _widened(text, odd.shape[1], pad)
        text[others] = odd
    return text


def _cells(text: np.ndarray) -> np.ndarray:
    width = text.shape[1] + 1
    return _widened(text, width, b" ").view(f"S{width}").ravel()


def plain_number(value: float, digits: int = 10) -> str:
    """A number to so many significant figures, with no exponent.

    >>> plain_number(1.5e-7), plain_number(2.5e12)
    ('0.00000015', '2500000000000')
    """
    return np.format_float_positional(float(f"{value:.{digits}g}"), MOST_DECIMALS, trim="-")


def number_cells(values: Floats, null: str, digits: int = 8) -> np.ndarray:
    """Each as a `plain_number`, in bytes of one width that begin with a space; the `null` for what is not finite.

    >>> number_cells(np.array([0.25, np.nan, 1e-5]), "-999").tolist()
    [b'    0.25', b'    -999', b' 0.00001']
    """
    values = np.where(np.isfinite(values), values, float(null)).astype(float, copy=False)
    size = np.abs(values)
    decimals = digits - 1 - np.floor(np.log10(size + (size == 0))).astype(int)
    others = (decimals < 0) | (decimals > MOST_DECIMALS)
    size[others] = decimals[others] = 0
    scale = POWERS.take(decimals)
    units = np.rint(scaled := size * scale)
    # The product's own rounding could decide a tie, so Python rounds those.
    ties = np.flatnonzero(np.abs(scaled - units) >= 0.5 - 10.0 ** (digits - MOST_DIGITS))
    units[ties] = np.rint(list(map(round, size[ties].tolist(), decimals[ties].tolist())) * scale[ties])
    words = [plain_number(each, digits).encode() for each in values[others].tolist()]
    return _cells(_with_others(_written(units, decimals, np.signbit(values), b" ", 0), others, words, b" "))


def fixed_cells(values: Floats, decimals: int) -> np.ndarray:
    """As `number_cells`, for finite numbers that have been rounded to so many decimals, all of which are written.

    >>> fixed_cells(np.array([-0.5, 12.0]), 2).tolist()
    [b' -0.50', b' 12.00']
    """
    units, places = np.rint(np.abs(values) * POWERS[decimals]), np.full(len(values), decimals)
    return _cells(_written(units, places, np.signbit(values), b" ", decimals))


def shortest(values: Floats, pad: bytes) -> np.ndarray:
    """The `characters` of finite numbers in the fewest digits that read back the same. NaN has none.

    >>> shortest(np.array([-2.0, np.nan, 0.1 + 0.2]), b"_").tobytes()
    b'_______________-2.0___________________0.30000000000000004'
    """
    size, missing = np.abs(values), np.isnan(values)
    units = np.rint(np.where(size < POWERS[MOST_DIGITS - ROUND_DECIMALS], size, 0) * POWERS[ROUND_DECIMALS])
    others = ~missing & ((units / POWERS[ROUND_DECIMALS] != size) | ((size > 0) & (size < SMALLEST_PLAIN)))
    text = _written(units, np.full(len(values), ROUND_DECIMALS), np.signbit(values), pad, 1)
    text[missing] = ord(pad)
    words = msgspec.json.encode(values[others].tolist())[1:-1].replace(b",", b" ").split()
    return _with_others(text, others, words, pad)
