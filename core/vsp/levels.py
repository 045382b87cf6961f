"""Receiver levels: one depth for each, as measured depth and as depth below the source."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.base.notes import Note, notes_of, warning
from core.vsp.settings import VspSettings
from core.wells.path import WellPath, first_reached, well_path
from core.wells.seismic import DepthReference
from core.wells.well import Well

SAME_LEVEL_M = 0.1
MOST_LEVELS = 10_000


@dataclass(frozen=True)
class Levels:
    """Levels from the top down. `index` is the level of each row of the table, or -1 for a row that has none."""

    depth_m: Floats
    vertical_m: Floats
    index: Ints
    notes: tuple[Note, ...]


def _tie(well: str, path: WellPath, given_m: Floats, reference: DepthReference) -> tuple[Floats, Floats]:
    if reference == "md":
        return given_m, path.vertical(given_m)
    stations = path.tvd_m if reference == "tvd" else path.tvdss_m
    if "tie-in" in path.missing:
        raise InputError(
            f"the VSP's depths are in {reference.upper()}, and cannot be tied to the logs, since the survey starts "
            "deep in a deviated hole. Add the survey above it, or the TVD of its tie-in.",
            well=well,
        )
    if np.isnan(stations[0]):
        raise InputError(
            f"the VSP's depths are in {reference.upper()}, and cannot be tied to the logs without the height of their "
            "depth zero above sea level. Give it as Elevation on the VSP page, or as the well's elevation_m.",
            well=well,
        )
    return first_reached(path.depth_m, stations, given_m), given_m


def find_levels(
    well: Well, given_m: Floats, reference: DepthReference, settings: VspSettings, vertical_m: Floats | None = None
) -> Levels:
    """Group a table's depths into levels and tie them to the logs. `vertical_m` is the table's own vertical depth."""
    own = vertical_m is not None and reference == "md"
    path = well_path(well, settings.elevation_m.get(well.name))
    depth, vertical = _tie(well.name, path, given_m, reference)
    if vertical_m is not None and own:
        vertical = vertical_m
    notes: list[str | Note] = []
    if reference != "md":
        how = f"through {path.source}" if path.source else "as in a vertical well, since there is no deviation survey"
        notes.append(f"VSP depths were converted from {reference.upper()} to measured depth {how}.")
    placed = np.flatnonzero(np.isfinite(depth) & (vertical > 0))
    if lost := int(np.sum(~np.isfinite(depth + vertical))):
        notes.append(warning(f"VSP rows left out for having no depth, or one that the hole never reaches: {lost}."))
    placed = placed[np.argsort(depth[placed], kind="stable")]
    level = np.cumsum(np.diff(depth[placed], prepend=-np.inf) > SAME_LEVEL_M) - 1
    first = placed[np.unique(level, return_index=True)[1]]
    descending = vertical[first] > np.r_[0, np.maximum.accumulate(vertical[first])[:-1]][: len(first)]
    if not descending.all():
        notes.append(warning(f"VSP levels left out for lying no deeper than the one before: {np.sum(~descending)}."))
    index = np.full(len(given_m), -1)
    index[placed] = np.where(descending, np.cumsum(descending) - 1, -1)[level]
    first = first[descending]
    if not 2 <= len(first) <= MOST_LEVELS:
        raise InputError(
            f"the VSP has {len(first):,} receiver levels below the source, and from 2 to {MOST_LEVELS:,} "
            "can be used. Check its depth column: depths are positive downward.",
            well=well.name,
        )
    return Levels(depth[first], vertical[first], index, notes_of(notes))
