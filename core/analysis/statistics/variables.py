"""Everything that facies can be described by: the inputs, their components, the curves kept out, and the plugs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from core.analysis.statistics.fitted import leading_count, study_components, unprojected
from core.base.arrays import Floats, Ints
from core.base.lengths import velocity_unit
from core.engine.engine import Engine
from core.engine.reads import FEATURES
from core.engine.stages import stage
from core.facies.log import FaciesLog
from core.study.schema import Study
from core.wells.families import FAMILIES, Family, Role
from core.wells.lookup import curve_family, find_curve
from core.wells.resample import holds_codes, resample
from core.wells.units import factor_between
from core.wells.well import NO_LOGS, Curve, CurveSet

Kind = Literal["input", "component", "kept out", "plug"]
KIND_TITLES: dict[Kind, str] = {
    "input": "Clustered curves",
    "component": "Components",
    "kept out": "Curves kept out",
    "plug": "Core plugs",
}
FEWEST_COMPONENTS = 3


@dataclass(frozen=True)
class Variable:
    """A quantity with values in at least one well. Values that cannot be converted to `unit` are left out.

    `family` is the key of what it measures, as settled when it was read, and `role` is that family's. Its values and
    title are as they are shown beside depths in `depth_unit`.
    """

    kind: Kind
    name: str
    unit: str = ""
    logarithmic: bool = False
    family: str = ""
    depth_unit: str = "m"

    @property
    def factor(self) -> float:
        """What turns a value in `unit` into one as shown."""
        return velocity_unit(self.unit, self.depth_unit)[1]

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @property
    def role(self) -> Role | None:
        return FAMILIES[self.family].role if self.family else None

    @property
    def interpreted(self) -> bool:
        return self.role == "interpreted"

    @property
    def title(self) -> str:
        unit, _ = velocity_unit(self.unit, self.depth_unit)
        return f"{'Plug ' if self.kind == 'plug' else ''}{self.name}{f' ({unit})' if unit else ''}"


def _variable(kind: Kind, name: str, unit: str, family: Family | None) -> Variable:
    return Variable(kind, name, unit, family.logarithmic, family.key) if family else Variable(kind, name, unit)


def _measured(curves: CurveSet | None, kind: Kind) -> list[Variable]:
    """The curves that hold a measurement: not depths, flags, labels or drilling data."""
    found = []
    for name, curve in (curves or NO_LOGS).curves.items():
        family = curve_family(curve)
        if not (family and family.role == "other") and np.isfinite(curve.values).any() and not holds_codes(curve):
            found.append(_variable(kind, name, curve.unit, family))
    return found


@stage(FEATURES)
def study_variables(engine: Engine, study: Study) -> tuple[Variable, ...]:
    """The variables of all the wells. Among those kept out, interpreted curves such as SW and PHI come first."""
    columns, components = engine.clustered_curves(study), study_components(engine, study)
    inputs = [_variable("input", column.name, column.unit, FAMILIES.get(column.family)) for column in columns]
    others: dict[str, Variable] = {}
    for name in study.names:
        well, vsp = engine.prepared(study, name), engine.vsp(study, name)
        stand_ins = (find_curve(well.logs, column.name) for column in columns)
        used = {curve.mnemonic for curve in stand_ins if curve} | {column.name for column in columns}
        logs = _measured(well.logs, "kept out") + _measured(vsp.curves if vsp else None, "kept out")
        for variable in [each for each in logs if each.name not in used] + _measured(well.plugs, "plug"):
            others.setdefault(variable.key.upper(), variable)
    leading = components.labels[: max(leading_count(components, study), FEWEST_COMPONENTS)]
    rest = sorted(others.values(), key=lambda variable: (variable.kind, not variable.interpreted))
    return (*inputs, *(Variable("component", label) for label in leading), *rest)


def shown_variables(engine: Engine, study: Study) -> list[Variable]:
    """The `study_variables`, with velocities and impedances in the unit on show."""
    return [replace(each, depth_unit=study.display.depth_unit) for each in study_variables(engine, study)]


class WellReadings:
    """One well's variables beside its facies. Each source is fetched once, when it is first needed."""

    def __init__(self, engine: Engine, study: Study, name: str) -> None:
        self._engine, self._study, self.name = engine, study, name
        self._numbers: dict[int, Ints] = {}

    @cached_property
    def column(self) -> FaciesLog:
        return self._engine.facies_log(self._study, self.name)

    @cached_property
    def _curves(self) -> tuple[CurveSet, CurveSet]:
        vsp = self._engine.vsp(self._study, self.name)
        return vsp.curves if vsp else NO_LOGS, self._engine.curves(self._study, self.name)

    @cached_property
    def _plugs(self) -> CurveSet:
        return self._engine.prepared(self._study, self.name).plugs or NO_LOGS

    @cached_property
    def _components(self) -> CurveSet:
        components = study_components(self._engine, self._study)
        well = unprojected(self._engine, self._study).well(self.name)
        count = max(leading_count(components, self._study), FEWEST_COMPONENTS)
        coordinates = components.coordinates(well.matrix, count).T
        labelled = zip(components.labels, coordinates, strict=False)
        return CurveSet(well.depth_m, {label: Curve(label, "", values) for label, values in labelled})

    def _candidates(self, variable: Variable) -> Iterator[tuple[CurveSet, Curve]]:
        """The curves of this name, and then the log that stood in for an input in the fit."""
        if variable.kind in ("plug", "component"):
            sources: tuple[CurveSet, ...] = (self._plugs if variable.kind == "plug" else self._components,)
        else:
            sources = self._curves
        for source in sources:
            yield from (
                (source, curve) for name, curve in source.curves.items() if name.upper() == variable.name.upper()
            )
        stand_in = find_curve(sources[-1], variable.name) if variable.kind == "input" else None
        if stand_in and not any(
            column.name == stand_in.mnemonic or (column.name == variable.name and column.from_vsp)
            for column in self._engine.features(self._study).transform.columns
        ):
            yield sources[-1], stand_in

    def _find(self, variable: Variable) -> tuple[CurveSet, Floats]:
        for source, curve in self._candidates(variable):
            factor = factor_between(curve.unit, variable.unit)
            if not curve.classes and (factor or curve.unit.casefold() == variable.unit.casefold()):
                return source, curve.values * (factor or 1) * variable.factor
        return NO_LOGS, np.empty(0)

    def by_facies(self, variable: Variable) -> tuple[Floats, Ints]:
        """The variable's values at its own depths, unsmoothed, and the facies number at each; only where both exist.

        Facies found from some of the curves would blur the rest, and count only in a well that has no others.
        """
        source, values = self._find(variable)
        if id(source) not in self._numbers:
            sure = np.where(self.column.incomplete, 0, self.column.numbers)
            counted = replace(self.column, numbers=sure) if sure.any() else self.column
            self._numbers[id(source)] = counted.numbers_at(source.depth_m)
        numbers = self._numbers[id(source)]
        known = np.isfinite(values) & (numbers > 0)
        return values[known], numbers[known]

    def paired(self, first: Variable, second: Variable) -> tuple[Floats, Floats, Floats]:
        """The depths of the sparser of two variables, and the values of both there, with NaN where there is none."""
        found = [self._find(first), self._find(second)]
        plugs = [source for source, _ in found if source is self._plugs]
        base = plugs[0] if plugs else min((source for source, _ in found), key=lambda source: len(source.depth_m))
        x, y = (
            values if source is base else resample(source.depth_m, values, base.depth_m) for source, values in found
        )
        return base.depth_m, x, y
