"""The map that a study's choices describe, for the Field page and for paper."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from core.analysis.field.coordinate_system import coordinate_words
from core.analysis.field.field_map import contact_levels, zone_in_wells, zone_pay, zone_tops
from core.analysis.field.places import well_places
from core.analysis.field.section import chosen_formation, chosen_route
from core.analysis.reservoir.pay import cut_off_words
from core.base.arrays import Floats
from core.base.notes import metres_in
from core.base.text import listed
from core.engine.engine import Engine
from core.facies.legend import Facies
from core.petrophysics.contacts import ContactKind
from core.study.schema import Study
from core.wells.depth_axis import TITLES
from core.wells.ranks import unbounded

PIES = "facies"
FROM_PAY = {
    "net_to_gross": "Net-to-gross",
    "net_m": "Net along the hole",
    "pay_m": "Pay along the hole",
    "net_vertical_m": "Vertical net",
    "pay_vertical_m": "Vertical pay",
    "hydrocarbon_vertical_m": "Vertical hydrocarbon pore thickness",
    "porosity": "Net porosity",
}
CONTACTS: dict[str, tuple[ContactKind, ...]] = {
    "water_contact": ("oil-water", "gas-water"),
    "gas_contact": ("gas-oil",),
}
SHOWN = {PIES: "Facies pies", **FROM_PAY, "thickness": "Vertical thickness", "top": "Depth of the top"}
SHOWN |= {"water_contact": "Water contact", "gas_contact": "Gas–oil contact"}
RAMP = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")
"""Viridis, from the least value to the greatest."""

WELL_COVERED = 0.5
MOST_UNDECIDED = 0.2


@dataclass(frozen=True)
class MapValues:
    """A number for each well, NaN where it has none."""

    title: str
    values: Floats
    decimals: int

    @property
    def limits(self) -> tuple[float, float]:
        known = self.values[np.isfinite(self.values)]
        return (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)

    def words(self, value: float) -> str:
        return f"{value:.{self.decimals}f}" if np.isfinite(value) else ""

    def colours(self) -> list[str]:
        """Each well's colour on the `RAMP`, or ""."""
        low, high = self.limits
        along = np.nan_to_num((self.values - low) / (high - low) if high > low else 0 * self.values + 0.5)
        stops = np.array([list(bytes.fromhex(colour[1:])) for colour in RAMP])
        mixed = np.column_stack([np.interp(along, np.linspace(0, 1, len(RAMP)), each) for each in stops.T]).round()
        pairs = zip(mixed.astype(np.uint8), self.values, strict=True)
        return [f"#{colour.tobytes().hex()}" if np.isfinite(value) else "" for colour, value in pairs]


@dataclass(frozen=True)
class WellMap:
    """The wells that have a place. Coordinates are in the user's `unit`.

    Attributes
    ----------
    rows
        Each well's place in the study.
    places
        Where each well is in the zone, shape (wells, 2).
    shares, values
        What its symbol shows: a pie of `facies`, unless there are values.
    route
        The wells of the section, as places in `names`.
    remarks, captions
        Which wells are left out or doubtful; and the cut-offs and the coordinate system.
    """

    names: list[str]
    rows: list[int]
    places: Floats
    traces: list[Floats]
    facies: tuple[Facies, ...]
    shares: Floats
    values: MapValues | None
    route: list[int]
    zone: str
    unit: str
    axis_titles: tuple[str, str]
    remarks: tuple[str, ...]
    captions: tuple[str, ...] = ()

    @property
    def view(self) -> str:
        """While this stays the same, so does the user's zoom."""
        return f"{self.zone}, {len(self.names)}, {', '.join(self.axis_titles)}"


def shown_options(facies: tuple[Facies, ...]) -> dict[str, str]:
    """What the map can show, by its key in the study."""
    return SHOWN | {f"share {each.label}": f"Share of {each.title}" for each in facies}


def _values(engine: Engine, study: Study, zone: str, rows: list[int]) -> MapValues | None:
    facies, unit = engine.legend(study).facies, study.display.depth_unit
    options, found = shown_options(facies), zone_in_wells(engine, study, zone)
    key = study.field.map_shows
    if key == PIES or key not in options:
        return None
    if key == "thickness":
        return MapValues(f"{options[key]}, {unit}", found.thickness_m[rows] / metres_in(unit), 0)
    if key == "top":
        reference = study.display.depth_reference
        own = "ms" if reference == "twt" else unit
        tops = zone_tops(engine, study, zone, reference)[rows]
        return MapValues(f"Top, {own} {TITLES[reference]}", tops / metres_in(own), 0)
    if key in CONTACTS:
        levels = contact_levels(study, zone, CONTACTS[key])[rows]
        return MapValues(f"{options[key]}, {unit} TVDSS", levels / metres_in(unit), 1)
    if key in FROM_PAY:
        values = zone_pay(engine, study, zone)[key][rows]
        if key.endswith("_m"):
            return MapValues(f"{options[key]}, {unit}", values / metres_in(unit), 2 if "hydrocarbon" in key else 1)
        return MapValues(options[key], values, 2)
    return MapValues(f"{options[key]}, %", 100 * found.shares[rows, list(options).index(key) - len(SHOWN)], 0)


def _axis_titles(origin: tuple[float, float] | None, unit: str) -> tuple[str, str]:
    if origin is None:
        return f"Easting, {unit}", f"Northing, {unit}"
    longitude, latitude = (
        f"{abs(value):.4f}°{sides[value < 0]}" for value, sides in zip(origin, ("EW", "NS"), strict=True)
    )
    return f"East of {longitude}, {unit}", f"North of {latitude}, {unit}"


def study_map(engine: Engine, study: Study) -> WellMap | None:
    """The map, or None if no well has a location."""
    places, everyone, unit = well_places(engine, study), study.names, study.display.depth_unit
    rows = np.flatnonzero(np.isfinite(places.heads_m[:, 0])).tolist()
    if not rows:
        return None
    zone, names = chosen_formation(engine, study), [everyone[row] for row in rows]
    found, number = zone_in_wells(engine, study, zone), {name: number for number, name in enumerate(names)}
    left_out = {
        "No location": [name for name in everyone if name not in number and name not in places.elsewhere],
        "Not shown, being in another system of coordinates": list(places.elsewhere),
        "Under half of the zone has facies": [everyone[row] for row in rows if found.covered[row] < WELL_COVERED],
    }
    captions = [coordinate_words(engine, study)]
    if (key := study.field.map_shows) in FROM_PAY:
        captions.insert(0, cut_off_words(engine, study))
        sums = zone_pay(engine, study, zone)
        open_ended = [name for name in names if zone in unbounded(engine.whole(study, name).tops)]
        left_out["Not summed, since nothing ends the zone"] = open_ended
        unknown = sums["pay_unknown_m" if key.startswith(("pay", "hydrocarbon")) else "unknown_m"]
        doubtful = np.isfinite(sums[key]) & (unknown > MOST_UNDECIDED * sums["gross_m"])
        left_out["Over a fifth of the zone is undecided, and not counted"] = [everyone[n] for n in rows if doubtful[n]]
    return WellMap(
        names,
        rows,
        found.places_m[rows] / metres_in(unit),
        [places.traces_m[row] / metres_in(unit) for row in rows],
        engine.legend(study).facies,
        found.shares[rows],
        _values(engine, study, zone, rows),
        [number[name] for name in chosen_route(study) if name in number],
        zone,
        unit,
        _axis_titles(places.origin, unit),
        tuple(f"{why}: {listed(wells)}." for why, wells in left_out.items() if wells),
        tuple(captions),
    )


def map_limits(drawn: WellMap) -> Floats:
    """The least and greatest east and north, shape (2, 2), of the wells that have the zone, with a margin."""
    framed = np.isfinite(drawn.shares[:, 0])
    framed |= not framed.any()
    points = np.vstack([drawn.places[framed], *compress(drawn.traces, framed)])
    low, high = points.min(axis=0), points.max(axis=0)
    margin = max(0.08 * (high - low).max(), 500 / metres_in(drawn.unit))
    return np.array([low - margin, high + margin])
