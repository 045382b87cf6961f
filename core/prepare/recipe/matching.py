"""One well's values of the study's columns, although its curves may have other names, units, tools or matrices."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.prepare.derived import DERIVED_GROUPS
from core.prepare.masks import masked_logs
from core.prepare.recipe.overlap import MAIN_LOGS, best_overlap, runs_of, varies
from core.prepare.recipe.selection import INTERCHANGEABLE, FeatureCurve, high_level
from core.wells.families import FAMILIES, RESISTIVITIES, family_of
from core.wells.lookup import curve_family, curve_of_family, neutron_on
from core.wells.reconcile import REMEDY, UNSETTLED, reconcile
from core.wells.splice import overlay
from core.wells.units import RESISTIVITY_TIMES_CONDUCTIVITY, factor_between
from core.wells.well import Curve, CurveSet

_RECLASSED = {("depth", "coordinate"), *(("conductivity", key) for key in RESISTIVITIES)}


def gather(curves: CurveSet, columns: list[FeatureCurve], detrended: dict[str, Floats]) -> tuple[Floats, list[str]]:
    """The columns' values on the curves' own depths, and a note on whatever stands in or was adjusted."""
    values = np.full((len(curves.depth_m), len(columns)), np.nan)
    notes: list[str] = []
    found = _with_gaps_filled(curves, columns, [_curve_for(curves, column, columns) for column in columns], notes)
    for index, (column, curve) in enumerate(zip(columns, found, strict=True)):
        if curve is None:
            notes.append(f"has no {column.name}")
        elif (curve.unit == UNSETTLED) != (column.unit == UNSETTLED):
            notes.append(f"{curve.mnemonic} cannot be compared with the other wells', so it is left out. {REMEDY[:-1]}")
        elif column.by_family and np.isfinite(curve.values).sum() > 1 and not varies(curve):
            notes.append(f"{curve.mnemonic} has one value throughout, so it is left out")
        else:
            if curve.mnemonic != column.name:
                notes.append(f"{curve.mnemonic} stands in for {column.name}")
            if column.detrend:
                curve = replace(curve, values=detrended.get(curve.mnemonic, curve.values))
            given = _like(column, curve, notes)
            values[:, index] = np.log10(np.where(given > 0, given, np.nan)) if column.logarithm else given
    return values, notes


def _families(column: FeatureCurve) -> list[str]:
    """The families whose curves can stand for the column, its own first."""
    alike = INTERCHANGEABLE if column.by_family and column.family in INTERCHANGEABLE else ()
    return list(dict.fromkeys([column.family, *alike]))


def _curve_for(curves: CurveSet, column: FeatureCurve, columns: list[FeatureCurve]) -> Curve | None:
    """The curve of the column's name, unless that is another measurement here; or else one of its family."""
    named = curves.curves.get(column.name) or next(
        (curve for name, curve in curves.curves.items() if name.upper() == column.name.upper()), None
    )
    if named and not named.classes:
        family = curve_family(named)
        # A name that only the user knew the meaning of means the same in another well.
        alike = family.key in _families(column) if family else family_of(column.name, "") is None
        # Under one name, a conductivity and a resistivity are one log, and so are a depth and a coordinate.
        alike |= family is not None and (column.family, family.key) in _RECLASSED
        if (alike or not column.family) and (np.isfinite(named.values).any() or not column.by_family):
            return _taken_as(named, column.family, curves) if column.family and not family else named
    if not column.family or FAMILIES[column.family].role == "other":
        return None
    found = next(filter(None, (curve_of_family(curves, key) for key in _families(column))), None)
    return None if found is None or any(found.mnemonic == each.name for each in columns) else found


def _taken_as(curve: Curve, key: str, curves: CurveSet) -> Curve:
    """A curve of no known family, prepared as one of this family would have been."""
    alone = replace(curves, curves={curve.mnemonic: replace(curve, family=key)})
    return masked_logs(reconcile(alone)[0])[0].curves[curve.mnemonic]


def _with_gaps_filled(
    curves: CurveSet, columns: list[FeatureCurve], found: list[Curve | None], notes: list[str]
) -> list[Curve | None]:
    """Where a main log of the column's name is of the wrong run in this well, the right run fills its gaps."""
    main = {key for families in MAIN_LOGS for key in families}
    own = {
        index: curve
        for index, (column, curve) in enumerate(zip(columns, found, strict=True))
        if curve and column.by_family and column.family in main and column.name not in DERIVED_GROUPS
    }
    runs = [
        [
            curve,
            *(
                other
                for other in runs_of(curves, _families(columns[index]))
                if (other.unit, other.matrix) == (curve.unit, curve.matrix)
            ),
        ]
        for index, curve in own.items()
    ]
    filled = list(found)
    for (index, curve), best in zip(own.items(), best_overlap(runs), strict=True):
        if best and best is not curve:
            filled[index] = overlay(curve, best)
            notes.append(
                f"{best.mnemonic} fills the gaps of {curve.mnemonic}, which overlaps the other logs too little"
            )
    return filled


def _like(column: FeatureCurve, curve: Curve, notes: list[str]) -> Floats:
    """The curve's values in the column's unit and on its matrix."""
    name, factor = curve.mnemonic, factor_between(curve.unit, column.unit)
    if {curve.unit, column.unit} == {"ohm·m", "mS/m"}:
        return RESISTIVITY_TIMES_CONDUCTIVITY / np.where(curve.values > 0, curve.values, np.nan)
    apart = factor is None and curve.unit.casefold() != column.unit.casefold()
    if apart and column.level and (own := high_level(curve)):
        notes.append(
            f"{name} is in {curve.unit or 'no stated unit'} and the fitted wells' in {column.unit or 'none'}, which no "
            f"factor converts, so it was multiplied by {column.level / own:.3g} to bring its 90th percentile to "
            "theirs. That assumes that the wells hold like rocks"
        )
        return curve.values * column.level / own
    if column.family == "neutron" and column.unit == "v/v":
        ours, theirs = curve.matrix or "limestone", column.matrix or "limestone"
        if ours != theirs and not (curve.matrix and column.matrix) and name.upper() == column.name.upper():
            notes.append(f"{name} is taken to be on the other wells' matrix, although only one side states its own")
        elif ours != theirs:
            notes.append(
                f"{name} is on a {ours} matrix{' (none is stated)' * (not curve.matrix)} and {column.name} on "
                f"{theirs}, so it was moved to that by rule of thumb"
            )
            return neutron_on(curve, theirs)
    return curve.values * (factor or 1)
