"""Units as log files spell them."""

import functools
import math
import re

from core.base.notes import FOOT_M

# Each standard unit, with the spellings that convert to it and their factors.
_SPELLINGS: dict[str, dict[str, float]] = {
    "m": {
        "m meter meters metre metres mtr mtrs м метр метер метры": 1,
        "f ft feet foot ftus usfeet": FOOT_M,
        ".1ft 0.1ft .1f": FOOT_M / 10,
        "in inch inches ins": 0.0254,
        ".1in 0.1in": 0.00254,
        "dm": 0.1,
        "cm см": 0.01,
        "mm мм": 0.001,
        ".5mm 0.5mm": 0.0005,
        "km": 1000,
    },
    "µs/ft": {
        "us/ft us/f usec/ft usec/f uspf usft us/foot usec/foot microsec/ft mksec/ft usecs/ft us/feet microsecond/ft "
        "us.ft-1 us/pe": 1,
        "us/m usec/m uspm us/м мкс/м microsec/m mks/m mksec/m мксек/м microsecond/m us.m-1 微秒/米": FOOT_M,
    },
    "m/s": {"m/s m/sec mps м/с": 1, "km/s km/sec км/с": 1000, "ft/s f/s ft/sec fps": FOOT_M, "kft/s": 1000 * FOOT_M},
    "g/cm³": {
        "g/cm3 g/cc g/c3 gm/cc gr/cc gcc g/cm^3 gm/cm3 gr/cm3 gcm3 g/ccm g.cm-3 g/ml г/см3 g/sm3 gm/c3 grams/cc t/m3 "
        "г/см^3 г/куб.см гр/см3 克/立方厘米": 1,
        "kg/m3 k/m3 kg/m^3 kgm3 kg.m-3 кг/м3": 0.001,
        "lb/ft3 lbs/ft3 lbm/ft3": 0.01601846,
    },
    "v/v": {
        "v/v m3/m3 ft3/ft3 cfcf cf/cf frac fraction fract dec decimal decp v/v_decimal vol/vol cc/cc д.ед. д.ед д.е. "
        "доли долиед. d.ed. d.ed v/vlimestone v/vsandstone v/vdolomite": 1,
        "% pu p.u. p.u pct perc percent percnt prcnt lpu spu dpu %ls %ss vol% %vol wt% "
        "%limestone %sandstone %dolomite": 0.01,
    },
    "ohm·m": {
        "ohm.m ohmm ohm-m ohm_m ohm·m ohm*m ohm/m ohms ohm ohm.m2/m ohm-m2/m ohmm2/m ohms-m ohm-meter ohm-meters "
        "ohm-metre ohmmeter ohm-mt ω.m ω·m ωm ω-m ω*m ω•m omm om*m om.m омм ом*м ом.м ом·м ом-м 欧姆米 欧姆·米": 1
    },
    "mS/m": {
        "ms/m mmho mmho/m mmhos mmhos/m mmho-m mh/m mmo/m msm/m msim/m мсм/м мсим/м мсм": 1,
        "mho/m mhos/m s/m см/м": 1000,
        "us/cm": 0.1,
        "ms/cm": 100,
    },
    "gAPI": {"gapi api apiu api-gr gr-api apiunits aapi": 1},
    "cps": {"cps c/s 1/s cts/s counts/s cnts/s cnt/s count/s c/sec imp/s имп/с": 1, "cpm imp/min имп/мин": 1 / 60},
    "counts": {"counts count cnts cnt cts napi api-n усл.ед. усл.ед у.е. у.е уе ue u.e. usl.ed. usl.ed ст.ед.": 1},
    # A roentgen is 2.58e-4 C/kg.
    "µR/h": {"ur/h ur/hr mkr/h mkr/ch mcr/h мкр/ч мкр/час мкрч": 1, "mr/h mr/hr": 1000, "pa/kg": 3600 / 258},
    "nGy/h": {"ngy/h nsv/h": 1, "ugy/h usv/h": 1000},
    "ppm": {"ppm mg/kg ug/g г/т": 1},
    "b/e": {"b/e b/el b/elec barn/e barns/e barn barns barns/electron barn/e- b/electron": 1},
    "mV": {"mv mvolt mvolts millivolt millivolts мв": 1},
    "mD": {
        "md mdarcy millidarcy millidarcies мд": 1,
        "d darcy darcies": 1000,
        "10-3um2 10-3мкм2": 1.01325,
        "um2 мкм2": 1013.25,
    },
    "dB": {"db db/m db/ft db/f": 1},
    "c.u.": {"cu c.u.": 1},
    "ppg": {"ppg lb/g lb/gal lbm/gal lbs/gal": 1},
    "s": {"s sec secs second seconds": 1, "ms msec millisecond milliseconds": 0.001, "us usec": 1e-6, "min": 60},
    "deg": {"deg degs degree degrees ° dega": 1, "rad radian radians": 180 / math.pi},
    "°C": {"degc °c ℃ deg.c deg_c celsius °с град.с градс": 1},
    "°F": {"degf °f deg.f deg_f fahrenheit": 1},
    "K": {"degk kelvin": 1},
    "m/h": {"m/h m/hr": 1, "m/min": 60, "ft/h ft/hr f/hr": FOOT_M, "ft/min f/min f/mn": 60 * FOOT_M},
    "kPa": {"kpa": 1, "mpa": 1000, "gpa": 1e6, "bar": 100, "psi psia psig": 6.894757},
    "N": {"lbf lbs lb": 4.448222, "klbf klb": 4448.222, "kn": 1000},
}
_UNITS = {
    spelling: (standard, factor)
    for standard, groups in _SPELLINGS.items()
    for spellings, factor in groups.items()
    for spelling in spellings.split()
}

RESISTIVITY_TIMES_CONDUCTIVITY = 1000.0
"""ohm·m × mS/m."""


@functools.lru_cache(maxsize=4096)
def parse_unit(unit: str) -> tuple[str, float] | None:
    """The standard unit of the same quantity and the factor that converts to it; None for a blank or unknown unit.

    >>> parse_unit("US/M")
    ('µs/ft', 0.3048)
    """
    spelling = re.sub(r"[\s()\[\]]", "", unit.lower()).replace("µ", "u").replace("μ", "u")
    return _UNITS.get(spelling.replace("³", "3").replace("²", "2"))


def factor_between(unit: str, target: str) -> float | None:
    """What to multiply by to go from one unit to another; None if either is unknown or they measure different things.

    >>> round(factor_between("mm", "in"), 5)
    0.03937
    >>> factor_between("D", "mD")
    1000.0
    """
    source, goal = parse_unit(unit), parse_unit(target)
    return source[1] / goal[1] if source and goal and source[0] == goal[0] else None


def measures_other(unit: str, target: str) -> bool:
    """Whether a unit is known to be of another quantity than the target.

    >>> measures_other("%", "mD"), measures_other("darcy", "mD"), measures_other("", "mD")
    (True, False, False)
    """
    return parse_unit(unit) is not None and factor_between(unit, target) is None


def temperature_scale(unit: str) -> tuple[float, float] | None:
    """The gain and offset that turn a temperature into °C; None for any other unit.

    >>> temperature_scale("K")
    (1.0, -273.15)
    """
    known = parse_unit(f"deg{unit}" if len(unit) == 1 else unit) or parse_unit(unit)
    return {"°C": (1.0, 0.0), "°F": (5 / 9, -160 / 9), "K": (1.0, -273.15)}.get(known[0] if known else "")


def standard_length(unit: str) -> str:
    """Whether a depth unit is imperial, "ft", or anything else, "m"."""
    inches = factor_between(unit, "in")
    return "ft" if inches and round(inches, 6) in (12, 1.2, 1, 0.1) else "m"
