"""The shifted plugs of all wells, pooled: their transforms by class, and how well the facies separate them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.base.settings import nearest
from core.engine.engine import Engine
from core.engine.reads import FACIES, MODEL, PREPARED, WHOLE_WELL, reads
from core.engine.repeats import well_groups
from core.engine.stages import stage
from core.models.fit import fit
from core.petrophysics.plug_transforms import Transform, fit_transforms, permeability_means, separation
from core.petrophysics.plugs import plug_values
from core.prepare.core_match.shift import RUN_GAP_M
from core.study.schema import Study
from core.wells.formations import formation_key
from core.wells.lithology import rock_title
from core.wells.runs import cells_at
from core.wells.well import NO_LOGS, CurveSet, Intervals, Well

FEWEST_WELLS = 3
"""With plugs in this many wells, whole wells are held out. With fewer, cores are."""
FEWEST_CORES = 4
BLOCKS = 5
FEWEST_TO_SCORE = 20
Colouring = Literal["facies", "core", "zone", "well"]


@dataclass(frozen=True)
class PooledPlugs:
    """A row for each plug in the zone that has a porosity or a permeability, at log depth, by well and then depth.

    `wells` are places in the study. `cores` tell one well's cores apart. `rocks` and `zones` are labels, or empty.
    Wells that repeat each other's logs share their number in `well_groups`.
    """

    wells: Ints
    well_groups: Ints
    fitted: Bools
    depth_m: Floats
    porosity: Floats
    permeability_md: Floats
    cores: Ints
    rocks: tuple[str, ...]
    zones: tuple[str, ...]

    @property
    def log_k(self) -> Floats:
        """NaN for a permeability of zero, which is how laboratories write one that they did not measure."""
        return np.log10(np.where(self.permeability_md > 0, self.permeability_md, np.nan))

    def groups(self, rows: Bools) -> tuple[Ints, str]:
        """For each of these rows, the group that it is held out with; and what the groups are."""
        wells = self.well_groups[rows]
        if len(np.unique(wells)) >= FEWEST_WELLS:
            return wells, "well"
        cores = np.unique(np.column_stack([wells, self.cores[rows]]), axis=0, return_inverse=True)[1].ravel()
        if cores.max(initial=0) + 1 >= FEWEST_CORES:
            return cores, "core"
        return np.argsort(np.lexsort((self.depth_m[rows], wells))) * BLOCKS // max(len(wells), 1), "fifth of them"


def _cores(plugs: CurveSet) -> Ints:
    """The laboratory's core numbers or, without them, a number for each run of plugs."""
    for name, curve in plugs.curves.items():
        if re.fullmatch(r"CORE[\W_]*(NO|NR|NUM|NUMBER)?\W*", name.upper()) and np.isfinite(curve.values).all():
            return np.unique(curve.values, return_inverse=True)[1]
    return np.cumsum(np.diff(plugs.depth_m, prepend=plugs.depth_m[:1]) > RUN_GAP_M)


def _thinnest_at(tops: Intervals | None, depth_m: Floats) -> list[str]:
    """The name of the innermost formation at each depth, or ""."""
    names = np.full(len(depth_m), "", dtype=object)
    for each in np.argsort(tops.top_m - tops.base_m, kind="stable") if tops else ():
        assert tops is not None
        names[(depth_m >= tops.top_m[each]) & (depth_m < tops.base_m[each])] = tops.labels[each]
    return names.tolist()


def _rows(well: Well, measurement: str | None) -> pd.DataFrame:
    plugs = well.plugs or NO_LOGS
    depth, (porosity, permeability) = plugs.depth_m, plug_values(plugs, measurement)
    rocks = np.array([*well.core.labels, ""])[well.core.index_at(depth)] if well.core else ""
    rows = {"depth_m": depth, "porosity": porosity, "permeability_md": permeability, "cores": _cores(plugs)}
    return pd.DataFrame(rows).assign(rocks=rocks, zones=_thinnest_at(well.tops, depth))


def pooled_plugs(engine: Engine, study: Study) -> PooledPlugs:
    """The plugs of every well, with the measurement of permeability that the study chose."""
    return _pooled(engine, study, study.permeability.plugs if study.permeability else None)


@stage(WHOLE_WELL)
def has_plugs(engine: Engine, study: Study) -> bool:
    """Whether any well has plugs: in a file of their own, or among the curves of its logs."""
    return any(entry.plugs for entry in study.wells) or any(engine.whole(study, name).plugs for name in study.names)


def plugs_as_measured(engine: Engine, study: Study) -> PooledPlugs:
    """The plugs of every well, with their usual horizontal permeability."""
    return _pooled(engine, study, None)


@stage(PREPARED | reads("wells.role"))
def _pooled(engine: Engine, study: Study, measurement: str | None) -> PooledPlugs:
    parts, held = [_rows(Well("", NO_LOGS), None).assign(wells=0, well_groups=0, fitted=False)], list[str]()
    for place, entry in enumerate(study.wells):
        if (well := engine.prepared(study, entry.name or "")).plugs:
            rows, zone = _rows(well, measurement), engine.zone(study, entry.name or "")
            rows = rows[zone.holds(rows.depth_m.to_numpy())] if zone else rows
            group = well_groups(engine, study)[well.name]
            parts.append(rows.assign(wells=place, well_groups=group, fitted=entry.role == "fit"))
            held += well.plugs.curves
    if measurement and held and measurement.upper() not in map(str.upper, held):
        hint = nearest(measurement, list(dict.fromkeys(held)))
        raise InputError(f"no plugs have a measurement '{measurement}'. {hint}", setting="permeability.plugs")
    table = pd.concat(parts[1:] or parts).dropna(subset=["porosity", "permeability_md"], how="all")
    columns: dict[str, Any] = {each.name: table[each.name].to_numpy() for each in fields(PooledPlugs)}
    columns |= {key: tuple(map(str, columns[key])) for key in ("rocks", "zones")}
    return PooledPlugs(**columns)


def well_plugs(engine: Engine, study: Study, name: str) -> tuple[Floats, Floats, Floats]:
    """The depth, porosity and permeability of one well's plugs."""
    plugs = pooled_plugs(engine, study)
    rows, measured = plugs.wells == study.names.index(name), plugs.permeability_md
    return plugs.depth_m[rows], plugs.porosity[rows], np.where(measured > 0, measured, np.nan)[rows]


def wells_of(plugs: PooledPlugs, study: Study, rows: Bools | bool = True) -> list[tuple[str, Bools]]:
    """Each well that has some of these rows, and which they are."""
    return [(study.names[place], rows & (plugs.wells == place)) for place in np.unique(plugs.wells[rows])]


def _facies_of(engine: Engine, study: Study, plugs: PooledPlugs) -> Ints:
    """The facies number of each plug, or 0."""
    numbers = np.zeros(len(plugs.depth_m), dtype=int)
    for name, rows in wells_of(plugs, study):
        numbers[rows] = engine.facies_log(study, name).numbers_at(plugs.depth_m[rows])
    return numbers


def plug_classes(engine: Engine, study: Study, by: Colouring) -> tuple[Ints, list[str]]:
    """Each pooled plug's class, from 0, or -1; and the classes' names."""
    plugs = pooled_plugs(engine, study)
    if by == "facies":
        return _facies_of(engine, study, plugs) - 1, [facies.title for facies in engine.legend(study).facies]
    if by == "well":
        return plugs.wells, study.names
    labels, same = (plugs.rocks, rock_title) if by == "core" else (plugs.zones, formation_key)
    names = {same(label): rock_title(label) if by == "core" else label for label in dict.fromkeys(labels) if label}
    places = {key: place for place, key in enumerate(names)}
    return np.array([places[same(label)] if label else -1 for label in labels], dtype=int), list(names.values())


def transform_table(plugs: PooledPlugs, classes: Ints, names: Sequence[str], heading: str = "Facies") -> pd.DataFrame:
    """A row for each class that has plugs, and one for all: its means, and its line of log k on porosity."""
    pooled, own = fit_transforms(plugs.porosity, plugs.log_k, classes) or (None, {})

    def row(name: str, rows: Bools, line: Transform | None, weight: float) -> tuple[object, ...]:
        porosity = pd.Series(plugs.porosity[rows]).mean()
        fitted = (line.plugs, line.intercept, line.slope, line.r_squared, line.scatter, 100 * weight) if line else ()
        return name, int(rows.sum()), porosity, *permeability_means(plugs.permeability_md[rows]), *fitted

    rows = [
        row(names[each], classes == each, own.get(each), own[each].own_weight if each in own else np.nan)
        for each in np.unique(classes[classes >= 0]).tolist()
    ]
    rows += [row("All plugs", np.ones(len(classes), dtype=bool), pooled, 1)] if len(classes) else []
    headings = [heading, "Plugs", "Porosity", "Geometric k, mD", "Harmonic k, mD", "n", "a", "b", "R²"]
    headings += ["Scatter, decades", "Own fit, %"]
    return pd.DataFrame([dict(zip(headings, each, strict=False)) for each in rows], columns=headings)


@dataclass(frozen=True)
class PlugScore:
    """The share of the variance of held-out plugs that their facies explain; None where too few plugs have a value.

    `held_out` is what was left out in turn, such as "well".
    """

    porosity: float | None
    permeability: float | None
    plugs: int
    held_out: str

    def sentence(self) -> str:
        shares = (("porosity", self.porosity), ("log permeability", self.permeability))
        listed = " and ".join(f"{max(share, 0):.0%} in {title}" for title, share in shares if share is not None)
        blind = f"with each {self.held_out} left out in turn"
        return f"Of the variance of {self.plugs:,} plugs, the facies explain {listed}, {blind}."

    @property
    def mean(self) -> float:
        return float(np.mean([each for each in (self.porosity, self.permeability) if each is not None]))


def _score(plugs: PooledPlugs, classes: Ints) -> PlugScore | None:
    rows = classes >= 0
    groups, held_out = plugs.groups(rows)
    shares = [
        separation(values, classes[rows], groups) if np.isfinite(values).sum() >= FEWEST_TO_SCORE else np.nan
        for values in (plugs.porosity[rows], plugs.log_k[rows])
    ]
    porosity, permeability = (None if np.isnan(share) else share for share in shares)
    return None if np.isnan(shares).all() else PlugScore(porosity, permeability, int(rows.sum()), held_out)


@stage(FACIES)
def plug_score(engine: Engine, study: Study) -> PlugScore | None:
    """How well the study's facies separate the plugs. None if there are too few."""
    plugs = _pooled(engine, study, None)
    return _score(plugs, _facies_of(engine, study, plugs) - 1)


@stage(MODEL)
def plug_score_at(engine: Engine, study: Study, k: int) -> float | None:
    """The mean `PlugScore` of the scan's partition into k, on the fitted wells' plugs."""
    features, plugs = engine.features(study), _pooled(engine, study, None)
    labels, classes = fit(features.samples, study.model.at(k), engine.cache).labels, np.full(len(plugs.wells), -1)
    for name, rows in wells_of(plugs, study, plugs.fitted):
        well = features.well(name)
        cell = cells_at(well.top_m[well.complete], well.base_m[well.complete], plugs.depth_m[rows])
        classes[rows] = np.r_[labels[features.fitted_rows[name]], -1][cell]
    score = _score(plugs, classes)
    return score.mean if score else None


def has_plugs_to_score(engine: Engine, study: Study) -> bool:
    """Whether the fitted wells have enough plugs in the zone for `plug_score_at`."""
    plugs = _pooled(engine, study, None)
    return any(np.isfinite(values[plugs.fitted]).sum() >= FEWEST_TO_SCORE for values in (plugs.porosity, plugs.log_k))
