"""Curves brought to their family's unit, with the stated unit checked against the values."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.notes import Note, warning
from core.wells.families import RESISTIVITIES, Family, family_of, unit_suits
from core.wells.lookup import curve_family, curve_of_family
from core.wells.mnemonics import name_words
from core.wells.resample import within
from core.wells.scale_errors import ScaleError, scale_error
from core.wells.units import factor_between, temperature_scale
from core.wells.well import Curve, CurveSet

UNSETTLED = "unit in doubt"
"""The unit of a curve that could not be brought to its family's. It is left as it is, and never masked."""

REMEDY = "Give its unit under Data, Files (in a study file, under [imports])."
MOST_JUDGED = 2000
FEWEST_JUDGED = 10
HOTTEST_DOSE_RATE = 25.0
"""In µR/h. A Russian gamma log with no unit that stays below this is not in API units, in which shale reads 100."""

POSSIBLE_IN_PLUGS = {"porosity": (0, 1), "saturation": (0, 1.05), "density": (0.5, 8)}
"""A laboratory's result has none of the slack that a computed log is allowed."""


@dataclass(frozen=True)
class Usual:
    """The units that a family comes in, and where a whole log's median and its 90th percentile lie in the family's.

    A stated unit gets the benefit of the doubt: it stands for any median in `believed`, where that is given.
    """

    units: tuple[str, ...]
    median: tuple[float, float]
    most: float
    believed: tuple[float, float] | None = None


_FRACTION = Usual(("v/v", "%"), (0.03, 1), 3, believed=(0.011, 3))
_SHEAR = Usual(("µs/ft", "µs/m"), (80, 800), 1000)
_DENSITY = Usual(("g/cm³", "kg/m³"), (1.1, 3.6), 5)
_DIAMETER = Usual(("in", "mm", "m"), (2.5, 40), 45)
USUAL = {
    **dict.fromkeys(("density", "grain_density"), _DENSITY),
    "density_correction": Usual(("g/cm³", "kg/m³"), (0.003, 1), 1),
    "neutron": Usual(("v/v", "%"), (0.015, 0.78), 1, believed=(0.008, 1)),
    "sonic": Usual(("µs/ft", "µs/m"), (47, 195), 235, believed=(42.5, 210)),
    "vp": Usual(("m/s", "km/s", "ft/s"), (1450, 6600), 8000, believed=(1400, 7300)),
    "vs": Usual(("m/s", "km/s", "ft/s"), (300, 3800), 4600, believed=(100, 4200)),
    **dict.fromkeys(("shear", "shear_slow", "shear_fast"), _SHEAR),
    **dict.fromkeys(("caliper", "bit"), _DIAMETER),
    "potassium": Usual(("%", "v/v"), (0.1, 9), 15, believed=(0.06, 15)),
    "porosity": Usual(("v/v", "%"), (0.011, 0.5), 0.6),
    **dict.fromkeys(("saturation", "clay", "sand"), _FRACTION),
}


def impossible(curve: Curve) -> Bools:
    """Which values no rock or hole could give. None, for a curve that is not in its family's unit."""
    family = curve_family(curve)
    if family and family.possible and not curve.classes:
        if curve.unit == family.unit:
            return (curve.values < family.possible[0]) | (curve.values > family.possible[1])
        if family.tool_units and unit_suits(family, curve.unit):
            return curve.values < 0
    return np.zeros(len(curve.values), dtype=bool)


def impossible_in_plugs(curve: Curve) -> Bools:
    """Which of the plugs' values no rock could give, for a curve in any unit that converts to its family's."""
    family = curve_family(curve)
    possible = family and POSSIBLE_IN_PLUGS.get(family.key, family.possible)
    if not family or not possible or curve.classes or not (factor := factor_between(curve.unit, family.unit)):
        return np.zeros(len(curve.values), dtype=bool)
    return (curve.values * factor < possible[0]) | (curve.values * factor > possible[1])


def reconcile(logs: CurveSet) -> tuple[CurveSet, list[Note]]:
    """The curves in their families' units, and notes of what was converted, assumed or left."""
    return reconciled(logs)[:2]


def reconciled(logs: CurveSet) -> tuple[CurveSet, list[Note], dict[str, ScaleError]]:
    """As `reconcile`, and the curves that it found on a wrong scale, whether it corrected them or set them aside."""
    curves, notes, assumed = dict(logs.curves), list[Note](), []
    errors: dict[str, ScaleError] = {}
    # The others are judged beside these two, which therefore come first.
    first = {curve.mnemonic: key for key in ("density", "sonic") if (curve := curve_of_family(logs, key))}
    beside: dict[str, Floats] = {}
    for name in dict.fromkeys([*first, *curves]):
        curve, family = curves[name], curve_family(curves[name])
        if family is None or not family.unit or curve.classes or curve.unit == UNSETTLED:
            continue
        if family.key == "temperature":
            curves[name], note = _in_celsius(curve)
        elif inverted := as_resistivity(curve):
            curves[name], note = inverted, f"is named as a resistivity, so it was converted from {curve.unit} to ohm·m."
        elif kept := _kept_unit(curve, family):
            curves[name], note = replace(curve, unit=kept[0], family=family.key), kept[1]
        else:
            curves[name], note = _converted(curve, family, beside.get("sonic"))
            if error := _scale_error(curve, curves[name], family, beside):
                errors[name] = error
                curves[name], said = _rescaled(curve, family, error)
                note, notes = "", [*notes, warning(f"{name} {said}")]
            elif not note and not factor_between(curve.unit, family.unit) and np.isfinite(curve.values).any():
                assumed.append(f"{name} in {family.unit}")
        if note:
            notes.append(Note.of(f"{name} {note}"))
        if name in first and curves[name].unit == family.unit:
            beside[first[name]] = curves[name].values
    if assumed:
        said = f"With no unit given, these were taken from their names and values: {', '.join(assumed)}."
        notes.append(Note.of(said))
    return replace(logs, curves=curves), notes, errors


def _scale_error(given: Curve, converted: Curve, family: Family, beside: dict[str, Floats]) -> ScaleError | None:
    """What is still wrong after conversion. Its factor is for the values in the unit that the file states."""
    stated = factor_between(given.unit, family.unit)
    if given.unit_answered or (converted.unit == UNSETTLED and _states_a_unit(given) and not stated):
        return None
    rows = _judged_rows(given.values)
    values = converted.values[rows] * ((stated or 1) if converted.unit == UNSETTLED else 1)
    error = scale_error(family.key, values, {key: each[rows] for key, each in beside.items()})
    if error is None:
        return None
    largest = np.argmax(np.abs(values))
    applied = values[largest] / (given.values[rows][largest] * (stated or 1))
    return replace(error, factor=float(error.factor * applied))


def _rescaled(curve: Curve, family: Family, error: ScaleError) -> tuple[Curve, str]:
    """The curve corrected if only one factor is possible, and otherwise set aside; and what to say of it."""
    if not error.certain:
        remedy = "Say whether it does under Data, Quality (in a study file, with factors under [imports])."
        said = f"{error.evidence}, so it is set aside. It may need multiplying by {error.factor:.5g}. {remedy}"
        return replace(curve, unit=UNSETTLED), said
    values = curve.values * (error.factor * (factor_between(curve.unit, family.unit) or 1))
    said = f"{error.evidence}. Only a wrong conversion of its unit explains that, so it was multiplied by "
    return replace(curve, unit=family.unit, values=values, unit_answered=True), f"{said}{error.factor:.5g}."


def _states_a_unit(curve: Curve) -> bool:
    return curve.unit.casefold() not in ("", "unknown", "none", "unitless")


def _in_celsius(curve: Curve) -> tuple[Curve, str]:
    """Degrees that are not named could be either kind, and are left as they are."""
    if (scale := temperature_scale(curve.unit)) is None:
        return curve, ""
    note = "" if scale == (1, 0) else f"was converted from {curve.unit} to °C."
    return replace(curve, unit="°C", values=curve.values * scale[0] + scale[1]), note


def as_resistivity(curve: Curve) -> Curve | None:
    """An induction log in a unit of conductivity, as the resistivity that its name promises; None for any other."""
    family, factor = curve_family(curve), factor_between(curve.unit, "mS/m")
    if not (family and family.key == "conductivity" and factor) or curve.family_answered:
        return None
    named = family_of(curve.mnemonic, "")
    if named is None or named.key not in RESISTIVITIES:
        return None
    values = 1000 / np.where(curve.values > 0, curve.values * factor, np.nan)
    return replace(curve, unit=named.unit, values=values, family=named.key)


def _kept_unit(curve: Curve, family: Family) -> tuple[str, str] | None:
    """The unit of a curve that neither a factor nor its values can bring to its family's, and a note."""
    if factor_between(curve.unit, family.unit) or family.key in USUAL:
        return None
    if _states_a_unit(curve):
        why = "depends on the tool" if unit_suits(family, curve.unit) else f"does not convert to {family.unit}"
        return curve.unit, f"is kept in {curve.unit}, which {why}."
    values = judged_values(curve) if name_words(curve.mnemonic)[0] in ("GK", "SGK") else np.empty(0)
    if family.key == "gamma" and len(values) and np.percentile(values, 95) < HOTTEST_DOSE_RATE:
        return "µR/h", "has no unit, and by its name and values is in µR/h."
    return None


def _converted(curve: Curve, family: Family, compressional: Floats | None) -> tuple[Curve, str]:
    """The curve in its family's unit, or marked as in doubt, and a note unless it needs none."""
    stated = factor_between(curve.unit, family.unit)
    unit, doubt = (curve.unit, "") if stated and curve.unit_answered else _true_unit(curve, family, compressional)
    if doubt:
        return replace(curve, unit=UNSETTLED), f"{doubt}, so it is left as it is, with nothing masked. {REMEDY}"
    factor = factor_between(unit, family.unit) or 1.0
    converted = replace(curve, unit=family.unit, values=curve.values if factor == 1 else curve.values * factor)
    if stated == factor:
        return converted, "" if factor == 1 else f"was converted from {curve.unit} to {family.unit}."
    if factor == 1 and not _states_a_unit(curve):
        return converted, ""
    label = f"is labelled {curve.unit}" if _states_a_unit(curve) else "has no known unit"
    done = "read so" if factor == 1 else f"converted to {family.unit}"
    return converted, f"{label}, but its values can only be in {unit}: {done}."


def _fitting(values: Floats, family: Family, usual: Usual, stated: str) -> list[str]:
    """The units in which these are usual values for the family: the stated one alone, if it is among them."""
    median, high = np.percentile(np.abs(values) if family.key == "density_correction" else values, [50, 90])

    def fits(unit: str, medians: tuple[float, float]) -> bool:
        factor = factor_between(unit, family.unit)
        return factor is not None and medians[0] <= median * factor <= medians[1] and high * factor <= usual.most

    if fits(stated, usual.believed or usual.median):
        return [stated]
    return [unit for unit in usual.units if fits(unit, usual.median)]


def units_that_fit(curve: Curve, family: Family) -> list[str] | None:
    """The units in which the curve would be a usual log of this family; None if its values cannot tell."""
    if family.key not in USUAL or len(values := judged_values(curve)) < 2:
        return None
    return _fitting(values, family, USUAL[family.key], curve.unit)


def _true_unit(curve: Curve, family: Family, compressional: Floats | None) -> tuple[str, str]:
    """The unit that the values are in; or, as the second part, why there is no telling."""
    stated = factor_between(curve.unit, family.unit)
    unit = family.unit if stated is None else curve.unit
    rows = _judged_rows(curve.values)
    if not len(rows):
        return unit, ""
    values = curve.values[rows]
    if usual := USUAL.get(family.key):
        if usual is _SHEAR and compressional is not None and np.isfinite(compressional[rows]).any():
            values = values[np.isfinite(compressional[rows])]
            usual = _beside_compressional(float(np.nanmedian(compressional[rows])))
        fitting = _fitting(values, family, usual, curve.unit)
        # A label that gives possible values is overruled only by a log long enough to have a usual value.
        trusted = stated is not None and (not family.possible or _mostly_possible(values * stated, family))
        if len(fitting) == 1 and not (trusted and len(rows) < FEWEST_JUDGED):
            return fitting[0], ""
        if len(fitting) > 1 and not trusted:
            return unit, f"has values, about {np.median(values):.4g}, that could be in {' or '.join(fitting)}"
        if stated is None and _states_a_unit(curve):
            return unit, f"is in {curve.unit}, which does not convert to {family.unit}"
    # One value throughout is a filler, not a measurement in some other unit.
    if np.ptp(values) > 0 and not _mostly_possible(values * (stated or 1.0), family):
        return unit, f"has values, about {np.median(values):.4g}, that are impossible in {unit}"
    return unit, ""


def judged_values(curve: Curve) -> Floats:
    """Values spread over the log, with one for each stretch of a repeated value."""
    return curve.values[_judged_rows(curve.values)]


def _judged_rows(values: Floats) -> Ints:
    """Rows spread over the log, with one for each stretch of a repeated value, which may be a filler."""
    rows = np.flatnonzero(np.isfinite(values) & np.r_[True, values[1:] != values[:-1]][: len(values)])
    return rows[:: 1 + len(rows) // MOST_JUDGED]


def _beside_compressional(slowness: float) -> Usual:
    """Shear slowness in rock of this compressional slowness in µs/ft: Vp/Vs passes 4 only in very soft rock."""
    return replace(_SHEAR, median=(1.3 * slowness, (4.2 if slowness < 130 else 8) * slowness), most=np.inf)


def _mostly_possible(values: Floats, family: Family) -> bool:
    return not family.possible or bool(within(values, *family.possible).mean() >= 0.5)
