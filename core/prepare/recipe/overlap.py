"""Choosing among a well's runs of each log, so that the most logs have values at the same depths."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.wells.lookup import WELL_COVERED, curve_of_family, curves_of_family
from core.wells.well import Curve, CurveSet

RESISTIVITY = ("deep", "medium", "resistivity", "conductivity", "shallow", "flushed")
MAIN_LOGS = (("gamma", "gamma_kt"), ("density",), ("neutron", "neutron_counts"), ("sonic", "vp"), RESISTIVITY)
"""One curve is clustered from each, by preference of the first family that the well has."""

LEAST_OVERLAP = 0.1
"""A curve is not chosen if it would leave fewer complete rows than this share of the fullest curve's."""

MOST_RUNS = 5

Rows = int
"""A set of rows, one bit for each."""


def varies(curve: Curve) -> bool:
    """Whether the curve has two different values."""
    return bool(np.fmin.reduce(curve.values, initial=np.inf) < np.fmax.reduce(curve.values, initial=-np.inf))


def runs_of(logs: CurveSet, families: Sequence[str]) -> list[Curve]:
    """The curves of these families that vary, the most preferred first."""
    return [curve for key in families for curve in curves_of_family(logs, key) if varies(curve)]


def nearest_log(logs: CurveSet, key: str) -> Curve | None:
    """The well's curve of a family or, for a main log that it lacks, of the family that would be clustered instead."""
    families = next((each for each in MAIN_LOGS if each[0] == key), (key,))
    return next(filter(None, (curve_of_family(logs, each) for each in families)), None)


def _distinct(runs: Sequence[Curve]) -> list[tuple[int, Rows]]:
    """The place and rows of each run that reaches rows which no single more preferred one does; a few at most."""
    kept: list[tuple[int, Rows]] = []
    for place, curve in enumerate(runs):
        rows = int.from_bytes(np.packbits(np.isfinite(curve.values)).tobytes())
        if all(rows & ~earlier for _, earlier in kept):
            kept.append((place, rows))
    return sorted([*kept[:1], *sorted(kept[1:], key=lambda run: -run[1].bit_count())[: MOST_RUNS - 1]])


def best_overlap(logs: Sequence[Sequence[Curve]]) -> list[Curve | None]:
    """One run of each log, or None for a log that must be left out. Each log's runs are in order of preference.

    As many logs as possible are kept. A less preferred run is taken only if that doubles the rows that have them all.
    """
    options = [_distinct(runs) for runs in logs]
    least = LEAST_OVERLAP * max((rows.bit_count() for runs in options for _, rows in runs), default=0)

    def choices(chosen: tuple[int | None, ...], complete: Rows) -> Iterator[tuple[tuple[int | None, ...], int]]:
        if len(chosen) == len(options):
            yield chosen, complete.bit_count()
            return
        for place, rows in options[len(chosen)]:
            if (complete & rows).bit_count() > least:
                yield from choices((*chosen, place), complete & rows)
        yield from choices((*chosen, None), complete)

    found = list(choices((), -1))
    fullest, most = max(found, key=lambda each: (-each[0].count(None), each[1]))
    left_out = [place is None for place in fullest]
    best = next(
        chosen
        for chosen, count in found
        if count >= WELL_COVERED * most and [place is None for place in chosen] == left_out
    )
    return [None if place is None else runs[place] for runs, place in zip(logs, best, strict=True)]
