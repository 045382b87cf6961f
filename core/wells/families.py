"""The families of curves, and which one a curve's header indicates."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from core.wells.mnemonics import (
    AFFIXED,
    EXACT,
    NO_FAMILY,
    TABLE,
    about_a_curve,
    api_family,
    described,
    name_votes,
    name_words,
)
from core.wells.units import factor_between, parse_unit, temperature_scale

Role = Literal["rock", "interpreted", "hole", "other"]


@dataclass(frozen=True)
class Family:
    """One kind of measurement. Its mnemonics are in `mnemonics.toml`.

    Attributes
    ----------
    role
        "rock" measures the formation; "interpreted" is computed from such curves; "hole" describes the borehole;
        "other" is a depth, coordinate, flag, label or drilling curve.
    unit
        The unit of prepared curves, and of `possible` and `scale`.
    possible
        Values outside are physically impossible.
    scale
        The conventional left and right ends of its track.
    tool_units
        Further units that it comes in, which depend on the tool and so convert to no other.
    """

    key: str
    title: str
    role: Role
    unit: str
    possible: tuple[float, float] | None = None
    scale: tuple[float, float] | None = None
    logarithmic: bool = False
    tool_units: tuple[str, ...] = ()


def _gamma(key: str, title: str) -> Family:
    return Family(key, title, "rock", "gAPI", (0, 2000), (0, 150), tool_units=("cps", "counts", "µR/h", "nGy/h"))


def _resistivity(key: str, title: str, role: Role = "rock") -> Family:
    return Family(key, title, role, "ohm·m", (1e-3, 1e6), (0.2, 2000) if role == "rock" else None, logarithmic=True)


def _shear(key: str, title: str) -> Family:
    return Family(key, title, "rock", "µs/ft", (60, 1200), (340, 40))


_ALL = (
    _gamma("gamma", "Gamma ray"),
    _gamma("gamma_kt", "Gamma ray without uranium"),
    Family("potassium", "Potassium", "rock", "%", (0, 60), (0, 5)),
    Family("thorium", "Thorium", "rock", "ppm", (0, 1000), (0, 30)),
    Family("uranium", "Uranium", "rock", "ppm", (-5, 2000), (0, 10)),
    Family("density", "Density", "rock", "g/cm³", (1, 5), (1.95, 2.95)),
    Family("neutron", "Neutron porosity", "rock", "v/v", (-0.15, 1), (0.45, -0.15)),
    Family("neutron_counts", "Neutron count rate", "rock", "", tool_units=("cps", "counts", "gAPI", "µR/h")),
    Family("sonic", "Compressional slowness", "rock", "µs/ft", (35, 260), (140, 40)),
    _shear("shear", "Shear slowness"),
    _shear("shear_slow", "Slow shear slowness"),
    _shear("shear_fast", "Fast shear slowness"),
    _resistivity("deep", "Deep resistivity"),
    _resistivity("medium", "Medium resistivity"),
    _resistivity("shallow", "Shallow resistivity"),
    _resistivity("flushed", "Flushed-zone resistivity"),
    _resistivity("resistivity", "Other rock resistivity"),
    Family("conductivity", "Conductivity", "rock", "mS/m", (1e-3, 1e6), (5000, 0.5), logarithmic=True),
    Family("resistance", "Single-point resistance", "rock", "ohm", (1e-3, 1e7), logarithmic=True),
    Family("photoelectric", "Photoelectric factor", "rock", "b/e", (0, 60), (0, 10)),
    Family("sp", "Spontaneous potential", "rock", "mV"),
    Family("vp", "Compressional velocity", "rock", "m/s", (1100, 9000)),
    Family("vs", "Shear velocity", "rock", "m/s", (200, 5500)),
    Family("saturation", "Water saturation", "interpreted", "v/v", (-0.1, 5), (1, 0)),
    Family("porosity", "Porosity", "interpreted", "v/v", (-0.5, 1), (0.4, 0)),
    Family("clay", "Clay volume", "interpreted", "v/v", (-0.5, 2), (0, 1)),
    Family("sand", "Sand volume", "interpreted", "v/v", (-0.5, 2), (0, 1)),
    Family("permeability", "Permeability", "interpreted", "mD", (0, 1e6), (0.01, 10000), logarithmic=True),
    Family("grain_density", "Grain density", "interpreted", "g/cm³", (1, 8), (2.5, 3)),
    _resistivity("water_resistivity", "Formation water resistivity", "interpreted"),
    Family("caliper", "Caliper", "hole", "in", (1, 50), (6, 16)),
    Family("bit", "Bit size", "hole", "in", scale=(6, 16)),
    Family("density_correction", "Density correction", "hole", "g/cm³", scale=(-0.25, 0.25)),
    _resistivity("mud_resistivity", "Mud resistivity", "hole"),
    Family("mud_conductivity", "Borehole fluid conductivity", "hole", "mS/m", (1e-3, 1e6), logarithmic=True),
    Family("temperature", "Temperature", "hole", "°C", (-30, 500)),
    Family("depth", "Depth or angle of the hole", "other", ""),
    Family("coordinate", "Coordinate", "other", ""),
    Family("label", "Label or flag", "other", ""),
    Family("drilling", "Drilling", "other", ""),
)
FAMILIES = {family.key: family for family in _ALL}
RESISTIVITIES = ("deep", "medium", "resistivity", "shallow", "flushed")
"""The rock's resistivities, those that read deepest first."""

DESCRIPTION, API_CODE, UNIT, ENOUGH = 3.5, 2, 1, 3
"""The weights of evidence beside those of a name, and the sum that settles a family."""

# ILD in mS/m is a conductivity, and NEUT in cps a count rate.
_IN_ANOTHER_UNIT = {
    **dict.fromkeys(RESISTIVITIES, "conductivity"),
    "conductivity": "resistivity",
    "neutron": "neutron_counts",
    "neutron_counts": "neutron",
    "sonic": "vp",
    "shear": "vs",
}
_UNITS_OF_ROCK = ("ohm·m", "µs/ft", "gAPI", "b/e")


def unit_suits(family: Family, unit: str) -> bool | None:
    """Whether a curve of the family can be in this unit; None if the unit is unknown or says nothing."""
    if family.key == "temperature" and (temperature_scale(unit) or factor_between(unit, "deg")):
        return True
    if not parse_unit(unit):
        return None
    if family.role == "other":
        return False if any(factor_between(unit, each) for each in _UNITS_OF_ROCK) else None
    return any(factor_between(unit, each) for each in (family.unit, *family.tool_units))


def _in_unit(key: str, unit: str) -> str | None:
    """The family itself or, where its unit rules that out, the same measurement's in that unit."""
    if key == NO_FAMILY or unit_suits(FAMILIES[key], unit) is not False:
        return key
    other = _IN_ANOTHER_UNIT.get(key)
    return other if other and unit_suits(FAMILIES[other], unit) else None


def weigh(
    mnemonic: str, unit: str, description: str = "", api_code: str = "", values: Callable[[Family], float] | None = None
) -> Family | None:
    """The family with the most evidence, if it has enough. `values` says how well the values fit a family.

    A known unit of another quantity rules a family out. Values alone never rule out that of a listed mnemonic.
    """
    if parse_unit(unit) and not factor_between(unit, "m"):
        # GR_SHIFT in metres is how far a log was moved, and in API units is the moved log.
        mnemonic = re.sub(r"(?i)[\W_](?:depth|shift)(?![a-z])", "", mnemonic)
    if about := about_a_curve(mnemonic):
        return FAMILIES[about]
    scores: dict[str, float] = {}
    for named, vote in name_votes(mnemonic).items():
        if key := _in_unit(named, unit):
            scores[key] = max(scores.get(key, 0), vote.weight)
    listed = {key for key, score in scores.items() if score >= EXACT or _is_bare(mnemonic, score)}

    def add(said: list[str], weight: float) -> None:
        allowed = [key for each in said if (key := _in_unit(each, unit))]
        if allowed:
            key = allowed[0] if allowed[0] in scores else _meant(allowed, scores)
            scores[key] = scores.get(key, 0) + weight

    # A description that only repeats the mnemonic adds nothing, and a long heading is its own description.
    repeats = not description or name_words(description) == name_words(mnemonic)
    add(list(described(mnemonic if _is_wordy(mnemonic) else "") if repeats else described(description)), DESCRIPTION)
    add([coded] if (coded := api_family(api_code)) else [], API_CODE)
    for key in scores.keys() - {NO_FAMILY}:
        scores[key] += (UNIT if unit_suits(FAMILIES[key], unit) else 0) + (values(FAMILIES[key]) if values else 0)
    # These have no unit or usual values to add to their score, so a rival's must not outweigh them.
    for key, allowance in ((NO_FAMILY, UNIT), ("drilling", 2 * UNIT)):
        if scores.get(key, 0) == DESCRIPTION or (key == NO_FAMILY and key in scores):
            scores[key] += allowance
    enough = [key for key in (NO_FAMILY, *FAMILIES) if scores.get(key, 0) >= ENOUGH or key in listed]
    return FAMILIES.get(max(enough, key=lambda key: (scores[key], key in listed), default=NO_FAMILY))


def _meant(said: list[str], scores: dict[str, float]) -> str:
    """The first family that a description mentions, unless it also allows for the one that the name gives.

    "Resistivity" agrees with a name that says "deep", and "neutron shale volume" with one that says "clay".
    """
    first = said[0]
    measured = first in FAMILIES and FAMILIES[first].role == "rock"
    computed = [key for key in said[1:] if measured and FAMILIES[key].role == "interpreted"]
    agreeing = [*TABLE[first].kinds, *(key for key in computed if first not in TABLE[key].kinds)]
    return next((key for key in agreeing if scores.get(key, 0) >= AFFIXED), first)


def _is_bare(mnemonic: str, weight: float) -> bool:
    """Whether a name is a general mnemonic as it stands, with no prefix or suffix."""
    return weight == AFFIXED and any(vote.rank[0] == 0 for vote in name_votes(mnemonic).values())


def _is_wordy(heading: str) -> bool:
    """Whether a heading is in words, as a spreadsheet's are, and is no mnemonic that the table lists."""
    unlisted = not any(vote.rank[0] == 0 for vote in name_votes(heading).values())
    words = name_words(heading)
    wordy = " " in heading.strip() or not heading.isascii() or max(map(len, words)) > 6
    return unlisted and wordy and {"CUTOFF", "TYPE", "METHOD"}.isdisjoint(words)


@functools.lru_cache(maxsize=16384)
def family_of(mnemonic: str, unit: str) -> Family | None:
    """The family of a heading alone, or None. For a curve, `curve_family` knows more.

    >>> family_of("DT_LOG", "us/m").key, family_of("GR", "ohm.m")
    ('sonic', None)
    """
    return weigh(mnemonic, unit)


def preference(mnemonic: str, family: Family) -> tuple[int, int]:
    """Sorts the names of a family's curves, the most usual first."""
    vote = name_votes(mnemonic).get(family.key)
    return vote.rank if vote else (9, 10**6)
