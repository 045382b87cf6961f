"""Settings for the model of rock and fluid that make it agree better with a study's plugs, or with its core."""

from dataclasses import dataclass

import numpy as np

from core.analysis.reservoir.plugs import pooled_plugs, wells_of
from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.engine.engine import Engine
from core.petrophysics.rock.catalogue import ROCKS, Component
from core.petrophysics.rock.kinds import could_be
from core.petrophysics.rock.settings import EndPointEdit, RockSettings
from core.study.schema import Study
from core.wells.lithology import rock_kind
from core.wells.runs import cells, cells_at

GRAINS: tuple[Component, ...] = ("quartz", "clay", "calcite", "dolomite")
FEWEST_PLUGS = 20
TRIAL, MOST_CHANGE = 0.04, 0.15
"""The change in grain density, in g/cm³, by which its effect is found; and the most that plugs may make."""
DOUBT = 0.1
"""A mineral whose density has this small an effect on the plugs' porosity, in v/v for each g/cm³, moves by half."""
LEAST_CORE_M = 10.0


@dataclass(frozen=True)
class Calibrated:
    """The better settings, and a measure of agreement before and after. It is of the same rock, so it is not blind."""

    settings: RockSettings
    before: float
    after: float


def _plug_errors(engine: Engine, study: Study, settings: RockSettings) -> Floats:
    """Total porosity from the logs less that of each plug of the fitted wells, or NaN."""
    plugs = pooled_plugs(engine, study)
    errors = np.full(len(plugs.depth_m), np.nan)
    for name, rows in wells_of(plugs, study, plugs.fitted):
        reading = engine.rock(study, name, settings)
        at = cells_at(*cells(reading.depth_m), plugs.depth_m[rows])
        errors[rows] = (
            np.r_[np.where(reading.bad_hole, np.nan, reading.total_porosity), np.nan][at] - plugs.porosity[rows]
        )
    return errors


def calibrate_on_plugs(engine: Engine, study: Study) -> Calibrated:
    """The grain densities that bring total porosity nearest to the plugs'. The measure is the mean error."""
    given = study.prepare.rock
    usual = given.applied_to(engine.catalogue).end_points

    def moved(changes: Floats) -> RockSettings:
        edits = {
            name: given.end_points.get(name, EndPointEdit()).model_dump()
            | {"density": round(usual[name].density + by, 3)}
            for name, by in zip(GRAINS, changes.round(3).tolist(), strict=True)
            if by
        }
        return RockSettings.model_validate(given.model_dump() | {"end_points": given.end_points | edits})

    errors = _plug_errors(engine, study, given)
    effects = (
        np.array([_plug_errors(engine, study, moved(TRIAL * each)) - errors for each in np.eye(len(GRAINS))]).T / TRIAL
    )
    rows = np.isfinite(effects).all(axis=1)
    if rows.sum() < FEWEST_PLUGS:
        raise InputError(f"Calibrating needs {FEWEST_PLUGS} plugs with a porosity, in good hole of the fitted wells.")
    errors, effects = errors[rows], effects[rows]
    # A plug is a few centimetres of a bed, so those that lie far from the logs count for less.
    weights = 1 / np.maximum(abs(errors - np.median(errors)), 0.02)
    weighted = effects.T * weights / weights.sum()
    changes = np.linalg.solve(weighted @ effects + DOUBT**2 * np.eye(len(GRAINS)), -weighted @ errors)
    better = moved(np.clip(changes, -MOST_CHANGE, MOST_CHANGE))
    before, after = float(abs(errors).mean()), float(np.nanmean(abs(_plug_errors(engine, study, better)[rows])))
    return Calibrated(better, before, after) if after < before else Calibrated(given, before, before)


def _cored(engine: Engine, study: Study, settings: RockSettings) -> tuple[Floats, Ints, Floats]:
    """Where the fitted wells' core names one of `ROCKS`: the logs' chances of each, the core's, and the length."""
    parts: list[tuple[Floats, Ints, Floats]] = [(np.empty((len(ROCKS), 0)), np.empty(0, dtype=int), np.empty(0))]
    for name in study.fitted:
        if core := engine.prepared(study, name).core:
            reading, kinds = engine.rock(study, name, settings), map(rock_kind, core.classes)
            places = [next((at for at, rock in enumerate(ROCKS) if could_be(kind, rock)), -1) for kind in kinds]
            rocks, (top, base) = (
                np.array([*places, -1])[core.codes_at(reading.depth_m, core.classes)],
                cells(reading.depth_m),
            )
            rows = (rocks >= 0) & np.isfinite(reading.chances[0])
            parts.append((reading.chances[:, rows], rocks[rows], (base - top)[rows]))
    chances, rocks, metres = map(np.hstack, zip(*parts, strict=True))
    return chances, rocks, metres


def calibrate_on_core(engine: Engine, study: Study) -> Calibrated:
    """The odds under which the logs read as much of each rock as the core has. The measure is the share that agrees."""
    given = study.prepare.rock
    chances, rocks, metres = _cored(engine, study, given)
    if metres.sum() < LEAST_CORE_M:
        raise InputError(f"Calibrating needs {LEAST_CORE_M:g} m of logged core whose classes are named as rocks.")
    cored, factors = np.bincount(rocks, metres, len(ROCKS)), np.ones(len(ROCKS))
    for _ in range(8):
        weighed = (chances + 1e-4) * factors[:, None]
        factors *= np.sqrt((cored + LEAST_CORE_M) / (weighed / weighed.sum(axis=0) @ metres + LEAST_CORE_M))

    def agreeing(chances: Floats, rocks: Ints, metres: Floats) -> float:
        return float(np.average(chances.argmax(axis=0) == rocks, weights=metres))

    best = Calibrated(given, *[agreeing(chances, rocks, metres)] * 2)
    # A rock's neighbours add to any change in its odds, so a part of the change may be enough.
    for power in (1, 0.5, 0.25, 0.12):
        odds = {
            rock: float(f"{np.clip(given.odds.get(rock, 1) * by**power, 0.01, 100):.2g}")
            for rock, by in zip(ROCKS, factors, strict=True)
        }
        tried = given.model_copy(update={"odds": {rock: each for rock, each in odds.items() if abs(each - 1) > 0.1}})
        if (after := agreeing(*_cored(engine, study, tried))) > best.after:
            best = Calibrated(tried, best.before, after)
    return best
