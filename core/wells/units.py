"""Units as log files spell them."""

import re

FOOT_M = 0.3048

# Each standard unit, with the spellings that convert to it and their factors.
_SPELLINGS: dict[str, dict[str, float]] = {
    "m": {
        "m meter meters metre metres mtr": 1,
        "f ft feet foot": FOOT_M,
        "in inch inches ins": 0.0254,
        ".1in 0.1in": 0.00254,
        "cm": 0.01,
        "mm": 0.001,
        "km": 1000,
    },
    "µs/ft": {"us/ft us/f usec/ft usec/f uspf usft us/foot": 1, "us/m usec/m uspm": FOOT_M},
    "m/s": {"m/s m/sec mps": 1, "km/s km/sec": 1000, "ft/s f/s ft/sec": FOOT_M},
    "g/cm³": {"g/cm3 g/cc g/c3 gm/cc gr/cc gcc g/cm^3": 1, "kg/m3 k/m3 kg/m^3": 0.001},
    "v/v": {"v/v m3/m3 ft3/ft3 cfcf frac fraction dec decp v/v_decimal": 1, "% pu p.u. pct percent lpu %ls": 0.01},
    "ohm·m": {"ohm.m ohmm ohm-m ohm_m ohm·m ohm*m ohm/m ohms ω.m ω·m ωm": 1},
    "gAPI": {"gapi api": 1},
    "b/e": {"b/e b/el b/elec barn/e barns/e": 1},
    "mV": {"mv": 1},
    "mD": {"md": 1, "darcy": 1000},
    "s": {"s sec": 1, "ms msec": 0.001},
    "deg": {"deg degree degrees ° dega": 1},
}
_UNITS = {
    spelling: (standard, factor)
    for standard, groups in _SPELLINGS.items()
    for spellings, factor in groups.items()
    for spelling in spellings.split()
}


def parse_unit(unit: str) -> tuple[str, float] | None:
    """The standard unit of the same quantity and the factor that converts to it; None for a blank or unknown unit.

    >>> parse_unit("US/M")
    ('µs/ft', 0.3048)
    """
    spelling = re.sub(r"[\s()\[\]]", "", unit.lower()).replace("µ", "u").replace("μ", "u").replace("³", "3")
    return _UNITS.get(spelling)


def factor_between(unit: str, target: str) -> float | None:
    """What to multiply by to go from one unit to another; None if either is unknown or they measure different things.

    >>> round(factor_between("mm", "in"), 5)
    0.03937
    """
    source, goal = parse_unit(unit), parse_unit(target)
    return source[1] / goal[1] if source and goal and source[0] == goal[0] else None
