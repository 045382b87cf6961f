"""How much of each well and formation is each facies, measured along the hole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.field.tops import PLACEHOLDERS
from core.base.arrays import Floats, Ints
from core.base.notes import Length, metres_in
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.beds import Beds
from core.facies.legend import Legend
from core.petrophysics.pay import WHOLE_WELL, whole_title
from core.study.schema import Study
from core.wells.formations import formation_key
from core.wells.ranks import unbounded, unit_title
from core.wells.well import Intervals


@dataclass(frozen=True)
class Tally:
    """Each facies' thickness and number of beds in a formation, or in the whole well where `formation` is None.

    `top_m` tells apart the units with a placeholder name, such as "No formal name". `whole` is what to call the
    well as a whole, which the study's zone may have cut.
    """

    well: str
    formation: str | None
    thickness_m: Floats
    beds: Ints
    top_m: float | None = None
    whole: str = WHOLE_WELL
    unbounded: bool = False

    def formation_title(self, unit: str) -> str | None:
        if self.top_m is None:
            return self.formation and unit_title(self.formation, is_unbounded=self.unbounded)
        return f"{self.formation}, from {Length(self.top_m, '.0f').text(unit)}"

    @property
    def shares(self) -> Floats:
        """Fractions of the rock that has a facies. Gaps do not count."""
        return self.thickness_m / (self.thickness_m.sum() or 1)


def facies_between(beds: Beds, count: int, top_m: Floats, base_m: Floats) -> tuple[Floats, Ints]:
    """Each facies' thickness and number of beds within intervals that do not overlap. Beds are cut at their ends."""
    overlap = np.minimum(beds.base_m[:, None], base_m) - np.maximum(beds.top_m[:, None], top_m)
    inside = np.where(overlap > 1e-6, overlap, 0).sum(axis=1)
    thickness = np.bincount(beds.number - 1, inside, count).astype(float)
    return thickness, np.bincount(beds.number[inside > 0] - 1, minlength=count)


def _units(tops: Intervals) -> dict[tuple[str, float | None], list[int]]:
    """The rows of each formation. One that is met twice is one unit, but each under a placeholder is another."""
    units: dict[tuple[str, float | None], list[int]] = {}
    for row, label in enumerate(tops.labels):
        top = float(tops.top_m[row]) if formation_key(label) in PLACEHOLDERS else None
        units.setdefault((label, top), []).append(row)
    return units


@stage(FACIES)
def tallies(engine: Engine, study: Study, wells: Sequence[str]) -> list[Tally]:
    """Each well as a whole, then each of its formations that holds any facies. Units may overlap."""
    count, found = len(engine.legend(study).facies), []
    for name in wells:
        beds, tops = engine.facies_log(study, name).beds(), engine.prepared(study, name).tops
        zone = engine.zone(study, name)
        title = whole_title(engine.whole(study, name).logs.depth_m, (zone.top_m, zone.base_m) if zone else None)
        everywhere = facies_between(beds, count, np.array([-np.inf]), np.array([np.inf]))
        found.append(Tally(name, None, *everywhere, whole=title))
        for (label, top), rows in _units(tops).items() if tops else ():
            assert tops is not None
            within = facies_between(beds, count, tops.top_m[rows], tops.base_m[rows])
            tally = Tally(name, label, *within, top, unbounded=label in unbounded(tops))
            found += [tally] if tally.beds.any() else []
    return found


def thickness_table(found: Sequence[Tally], legend: Legend, unit: str = "m") -> pd.DataFrame:
    """A row per well, formation and facies, with thicknesses in "m" or "ft"."""
    metres = metres_in(unit)
    rows = [
        (
            tally.well,
            tally.formation_title(unit) or tally.whole,
            facies.title,
            thickness,
            100 * share,
            beds,
            thickness / (beds or np.nan),
        )
        for tally in found
        for facies, thickness, share, beds in zip(
            legend.facies, tally.thickness_m / metres, tally.shares, tally.beds, strict=True
        )
    ]
    headings = ["Well", "Formation", "Facies", f"Thickness, {unit}", "Share, %", "Beds", f"Mean bed, {unit}"]
    return pd.DataFrame(rows, columns=headings)
