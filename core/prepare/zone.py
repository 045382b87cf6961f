"""The depths of a well that a study uses.

A well is prepared, scaled and classified whole, and only then cut, so the rock at a depth reads the same in any zone.
"""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.base.notes import Length, Note
from core.prepare.core_match.shift import cored_runs
from core.prepare.zone_settings import ZoneSettings
from core.wells.formations import formation_key, in_formations, top_depth, unknown_formations
from core.wells.ranks import unbounded_notes
from core.wells.resample import within
from core.wells.runs import cells, cells_at, runs, touching
from core.wells.well import Well

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    class _Rows(DataclassInstance, Protocol):
        @property
        def depth_m(self) -> Floats: ...


Rows = TypeVar("Rows", bound="_Rows")

WHOLE = ZoneSettings()
ROUNDING_M = 1e-6
"""A limit that was typed in feet must still hold the sample at that very depth."""


@dataclass(frozen=True)
class Zone:
    """Depth intervals, sorted and apart. Each ends with the cell of a log sample, or at a top beside that sample."""

    top_m: Floats
    base_m: Floats

    def holds(self, depth_m: Floats) -> Bools:
        return cells_at(self.top_m, self.base_m, depth_m) >= 0


class OutsideZone(InputError):
    """A well has no logs in the zone or the formations that were chosen for all wells."""


def _in_named(well: Well, formations: tuple[str, ...]) -> Bools:
    if well.tops is None:
        raise OutsideZone(f"it has no tops to find {' or '.join(formations)} by. Add its tops.", well=well.name)
    if len(unknown_formations(well.tops, formations)) == len(formations):
        longer = [each for each in well.tops.labels if formation_key(each).startswith(formation_key(formations[0]))]
        hint = f"Did you mean '{longer[0]}'?" if longer else "Add that top, or choose another zone."
        raise OutsideZone(f"its tops have no {' or '.join(formations)}. {hint}", well=well.name)
    return in_formations(well.logs.depth_m, well.tops, formations)


def _top_named(well: Well, name: str | None) -> float | None:
    if name is None:
        return None
    depth = top_depth(well.tops, name)
    if depth is None:
        raise OutsideZone(f"it has no top '{name}'. Add that top, or choose another zone.", well=well.name)
    return depth


def _in_study_zone(well: Well, settings: ZoneSettings) -> Bools:
    depth = well.logs.depth_m
    if settings.kind == "formations" and settings.formations:
        return _in_named(well, settings.formations)
    if settings.kind == "tops":
        top, base = _top_named(well, settings.from_top), _top_named(well, settings.to_top)
        return within(depth, top, None) & (depth < (np.inf if base is None else base))
    if settings.kind == "core":
        if not (cored := cored_runs(well)):
            raise OutsideZone("it has no core or plugs, and the zone is the rock around the core.", well=well.name)
        return within(depth, cored[0][0] - settings.margin_m, cored[-1][1] + settings.margin_m)
    return np.ones(len(depth), dtype=bool)


def _zone_of(well: Well, kept: Bools) -> Zone:
    """A top between a kept sample and the next ends the zone, which so takes no sliver of the formation beyond."""
    depth = well.logs.depth_m
    (starts, stops), (top, base) = runs(depth, kept, np.ones(len(depth) - 1, dtype=bool)).T, cells(depth)
    picks = np.r_[-np.inf, np.union1d(well.tops.top_m, well.tops.base_m) if well.tops else [], np.inf]
    above, below = (np.searchsorted(picks, depth[rows], side="right") for rows in (starts, stops - 1))
    upper, lower = picks[above - 1], picks[below]
    before, after = depth[np.maximum(starts - 1, 0)], depth[np.minimum(stops, len(depth) - 1)]
    # A zone holds its base, and the sample that lies on a top is not of the formation above it.
    lower_end = np.minimum(lower, np.nextafter(after, -np.inf))
    meets = np.r_[False, touching(top, base), False]
    return Zone(
        np.where(meets[starts] & (upper > before), upper, top[starts]),
        np.where(meets[stops] & (lower <= after), lower_end, base[stops - 1]),
    )


def well_zone(
    well: Well, top_m: float | None, base_m: float | None, settings: ZoneSettings = WHOLE
) -> tuple[Zone | None, tuple[Note, ...]]:
    """The part of a prepared well that lies between two depths and in the study's zone; None if that is all of it.

    The notes are on the zone's limits, and on a unit with no base.
    """
    depth = well.logs.depth_m
    kept = within(depth + ROUNDING_M, top_m, None) & within(depth - ROUNDING_M, None, base_m)
    if len(kept) and not kept.any():
        span = Length(depth[0]), " to ", Length(depth[-1])
        raise InputError("the logs run from ", *span, ". Choose a top and base that include some.", well=well.name)
    if not settings.fit_only:
        kept &= _in_study_zone(well, settings)
    if len(kept) and not kept.any():
        raise OutsideZone("none of its logs lie in the zone. Choose another zone, top or base.", well=well.name)
    notes, named = [], list(settings.formations if settings.kind == "formations" and not settings.fit_only else ())
    for limit in settings.limits_in(well.name):
        if well.tops is None and not limit.well:
            notes.append(Note.of(f"The well has no tops, so it is not limited to {' or '.join(limit.formations)}."))
            continue
        kept &= _in_named(well, limit.formations)
        named += limit.formations
        if not kept.any():
            raise OutsideZone(
                f"none of the well's logs in the zone lie in {' or '.join(limit.formations)}. "
                "Switch that limit off, or choose another zone.",
                well=well.name,
            )
        notes.append(Note.of(f"Kept {int(kept.sum()):,} depths in {', '.join(limit.formations)}."))
    notes += unbounded_notes(well.tops, named)
    return None if kept.all() else _zone_of(well, kept), tuple(notes)


def formation_numbers(well: Well, depth_m: Floats, formations: tuple[str, ...]) -> Ints:
    """For each depth, the place among these formations of the thinnest that holds it, or else of the nearest."""
    numbers = np.full(len(depth_m), -1, dtype=np.int16)
    inside = [in_formations(depth_m, well.tops, (name,)) for name in formations] if well.tops else []
    for number in sorted(range(len(inside)), key=lambda each: -inside[each].sum()):
        numbers[inside[number]] = number
    known = np.flatnonzero(numbers >= 0)
    if not len(known):
        return np.zeros_like(numbers)
    return numbers[known[np.interp(depth_m, depth_m[known], np.arange(len(known))).round().astype(int)]]


def cut_well(well: Well, zone: Zone | None) -> Well:
    """The well with only the zone's part of its logs."""
    if zone is None:
        return well
    inside = np.flatnonzero(zone.holds(well.logs.depth_m))
    rows = slice(inside[0], inside[-1] + 1) if len(zone.top_m) == 1 else inside
    curves = {name: replace(curve, values=curve.values[rows]) for name, curve in well.logs.curves.items()}
    return replace(well, logs=replace(well.logs, depth_m=well.logs.depth_m[rows], curves=curves))


def cut_rows(rows: Rows, zone: Zone | None) -> Rows:
    """The zone's part of a dataclass whose arrays have a row per depth, each from `top_m` to `base_m`."""
    if zone is None:
        return rows
    part = cells_at(zone.top_m, zone.base_m, rows.depth_m)
    values = {field.name: getattr(rows, field.name) for field in fields(rows)}
    kept: dict[str, Any] = {name: each[part >= 0] for name, each in values.items() if isinstance(each, np.ndarray)}
    kept["top_m"] = np.maximum(kept["top_m"], zone.top_m[part[part >= 0]])
    kept["base_m"] = np.minimum(kept["base_m"], zone.base_m[part[part >= 0]])
    return replace(rows, **kept)
