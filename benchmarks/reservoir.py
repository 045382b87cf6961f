"""Permeability on plugs that the model has not seen, and our volumes against an operator's.

    FACIESLAB_DATA=path/to/wells python -m benchmarks.reservoir

Each held-out set is taken out of the study, so it has no part in the fit, the choice of method or the margins. Volve's
plugs are held out a core at a time, and the UK and COSTA plugs a well at a time. R² is of log10 k, over all of them.
"""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.agreement import force_wells, sergipe_wells
from core.analysis.preparation.core_shifts import well_match, with_shift
from core.analysis.preparation.stages import unshifted
from core.analysis.reservoir.pay import study_zones, well_properties
from core.analysis.reservoir.plugs import pooled_plugs, wells_of
from core.analysis.reservoir.rock_types import suggested_types
from core.analysis.scoring.scorecard import Named, scorecard
from core.base.arrays import Floats
from core.base.cache import Cache
from core.engine.engine import Engine
from core.petrophysics.flow_capacity import has_thin_sand, zone_flow
from core.petrophysics.pay_settings import PaySettings
from core.petrophysics.permeability_fit import METHOD_TITLES
from core.petrophysics.rock_types import INDICATORS, Indicator
from core.petrophysics.volumes import readings
from core.prepare.core_match.search import match_core
from core.prepare.core_match.shift import cored_runs, shift_core
from core.prepare.steps.curve_edits import evaluate
from core.prepare.steps.rebuild import fit_rebuilding
from core.stats.regression import r_squared
from core.study.schema import Study, parse_study
from core.wells.lookup import curve_of_family
from core.wells.resample import resample
from core.wells.well import CurveSet

METHODS = {**METHOD_TITLES, "auto": "Default"}
FOLDS = 4
Fold = tuple[Study, str, Floats, Floats]
"""A study that lacks some plugs; their well, depths and log10 k."""

VOLVE_WATER = {"rw": 0.0194}
"""What the RW curve of the nearby 15/9-19 A reads in the reservoir, at 3850 m."""


def _study(engine: Engine, wells: list[dict[str, Any]], **tables: Any) -> Study:
    return engine.resolve(parse_study({"format": 2, "wells": wells, **tables}))


def volve_folds(engine: Engine, scratch: Path) -> Iterator[Fold]:
    table = pd.read_csv(engine.root / "volve/15_9-19A-CORE.csv")
    for core, own in table.groupby("CORE_NO"):
        table.drop(own.index).to_csv(scratch / f"without {core}.csv", index=False)
        well = {"name": "15/9-19 A", "logs": "volve/15_9-19.csv", "plugs": str(scratch / f"without {core}.csv")}
        yield _study(engine, [well]), "15/9-19 A", own.DEPTH.to_numpy(), np.log10(own.CKHG.to_numpy())


def uk_study(engine: Engine, *, by_plugs: bool = True) -> Study:
    """The eight wells, with the shifts that core matching calls clear: with the plugs' help, or without."""

    def key(path: Path) -> str:
        return re.sub(r"logs|[\W_]", "", path.stem.lower())

    tables = {kind: {key(path): str(path) for path in engine.root.glob(f"ukcs/{kind}/*")} for kind in ("core", "plugs")}
    wells = [
        {"logs": str(path)} | {kind: paths.get(key(path)) for kind, paths in tables.items()}
        for path in sorted(engine.root.glob("ukcs/las/*"))
    ]
    study = _study(engine, wells)
    matched = study if by_plugs else _study(engine, [well | {"plugs": None} for well in wells])
    for name in study.names:
        for run, shift_m in well_match(engine, matched, name).clear.items():
            study = with_shift(study, name, run, shift_m)
    return study


def costa_study(engine: Engine) -> Study:
    """The eleven wells, whose plugs are curves of their LAS files."""
    return _study(engine, [{"logs": str(path)} for path in sorted(engine.root.glob("costa/*.las"))])


def well_folds(engine: Engine, study: Study) -> Iterator[Fold]:
    plugs = pooled_plugs(engine, study)
    for place in np.unique(plugs.wells):
        rows = plugs.wells == place
        yield (
            study.updated({f"wells.{place}.role": "predict"}),
            study.names[place],
            plugs.depth_m[rows],
            plugs.log_k[rows],
        )


def blind_score(engine: Engine, folds: Iterable[Fold], method: str = "auto") -> tuple[float, float, int]:
    """R², the share of the plugs between P10 and P90, and the number of plugs."""
    parts = []
    for study, name, depth_m, log_k in folds:
        found = well_properties(engine, study.updated({"permeability": {"method": method}}), name)
        logs = found.permeability.value, found.permeability.p10, found.permeability.p90
        parts.append([log_k, *(resample(found.depth_m, np.log10(each), depth_m) for each in logs)])
    table = np.hstack(parts)
    measured, predicted, low, high = table[:, np.isfinite(table).all(axis=0)]
    return r_squared(measured, predicted), float(np.mean((measured >= low) & (measured <= high))), len(measured)


def plain_line_score(engine: Engine, folds: Iterable[Fold]) -> float:
    """R² of a least-squares line on the density log, with no regard for mud or washouts."""

    def density_at(study: Study, name: str, depth_m: Floats) -> Floats:
        logs = engine.whole(study, name).logs
        return resample(logs.depth_m, readings(logs)["density"], depth_m)

    parts = []
    for study, name, depth_m, log_k in folds:
        plugs = pooled_plugs(engine, study)
        seen = np.hstack(
            [
                [density_at(study, well, plugs.depth_m[rows]), plugs.log_k[rows]]
                for well, rows in wells_of(plugs, study, plugs.fitted)
            ]
        )
        line = np.polyfit(*seen[:, np.isfinite(seen).all(axis=0)], 1)
        parts.append([log_k, np.polyval(line, density_at(study, name, depth_m))])
    return r_squared(*np.hstack(parts))


def blind_kh(engine: Engine, folds: Iterable[Fold]) -> Floats:
    """The log's kh in net rock and thin sand, and the plugs' own over the same depths: shape (2, folds)."""
    sums = []
    for study, name, depth_m, log_k in folds:
        found, settings = well_properties(engine, study.updated({"permeability": {}}), name), PaySettings()
        net = found.flags(settings)[0]
        thin = has_thin_sand(found.permeability, (net == 0) & (found.volumes.vsh >= settings.vsh_below))
        flow = zone_flow(found.zones[0], found.depth_m, found.permeability, net == 1, thin, (depth_m, 10**log_k))
        sums.append((flow.cored_kh_md_m, flow.core_kh_md_m))
    return np.transpose(sums)


def carried_rock_types(engine: Engine, study: Study, by: Indicator) -> Named:
    """The blind score of a model that is trained on the suggested rock types."""
    types = suggested_types(engine, study, by).model_dump()
    card = scorecard(engine, study.updated({"prepare.rock_types": types, "model.algorithm": "trained"}))
    assert card and card.held_out
    return card.held_out


def volve_study(engine: Engine) -> Study:
    """15/9-19 A with its plugs, and 15/9-F-4, which has none."""
    cored = {"name": "15/9-19 A", "logs": "volve/15_9-19.csv", "plugs": "volve/15_9-19A-CORE.csv"}
    return _study(engine, [cored, {"name": "15/9-F-4", "logs": "volve/15_9-F-4_INPUT.las", "role": "predict"}])


def against_operator(engine: Engine, **parameters: Any) -> dict[str, tuple[float, float, float]]:
    """Ours less the operator's in Volve 15/9-F-4: the mean, the mean absolute value, and the correlation."""
    wells = [
        {"name": "Ours", "logs": "volve/15_9-F-4_INPUT.las"},
        {"name": "Theirs", "logs": "volve/15_9-F-4_OUTPUT.las"},
    ]
    wells[1]["role"] = "predict"
    study = _study(engine, wells, prepare={"volumes": VOLVE_WATER | parameters})
    ours, theirs = well_properties(engine, study, "Ours"), engine.whole(study, "Theirs").logs
    volumes, found = ours.volumes, {}
    pairs = {
        "Shale volume": (volumes.vsh, "VSH"),
        "Total porosity": (volumes.total_porosity, "PHIF"),
        "Effective porosity": (volumes.porosity, "PHIF"),
        "Saturation": (volumes.sw, "SW"),
    }
    for title, (values, name) in pairs.items():
        both = np.array([values, resample(theirs.depth_m, theirs.curves[name].values, ours.depth_m)])
        both = both[:, np.isfinite(both).all(axis=0)]
        found[title] = np.mean(both[0] - both[1]), np.abs(both[0] - both[1]).mean(), np.corrcoef(both)[0, 1]
    return found


def rebuilt_blind(engine: Engine, study: Study, family: str, *, may_curve: bool) -> float:
    """R² of a log that is rebuilt whole, in wells that had no part in the formula or the choice of its form."""
    wells, parts = [engine.whole(study, name).logs for name in study.names], []
    for fold in range(FOLDS):
        hidden, seen = wells[fold::FOLDS], [logs for place, logs in enumerate(wells) if place % FOLDS != fold]
        curves = [curve for logs in hidden if (curve := curve_of_family(logs, family))]
        fit = fit_rebuilding(
            seen,
            curves[0].mnemonic,
            CurveSet(
                hidden[0].depth_m, {key: curve for key, curve in hidden[0].curves.items() if curve is not curves[0]}
            ),
            may_curve=may_curve,
        )
        parts += [[curve.values, evaluate(logs, fit.expression)] for curve, logs in zip(curves, hidden, strict=True)]
    return r_squared(*np.hstack(parts))


def misplaced_plugs(engine: Engine, study: Study) -> list[bool]:
    """Whether the match is called clear, for each run of plugs moved 25 to 90 m from its rock, 15 times over."""
    random, clear = np.random.default_rng(0), []
    for name in study.names:
        well = replace(unshifted(engine, study, name), core=None)
        for top, base in cored_runs(well):
            for shift in random.choice([-1, 1], 15) * random.uniform(25, 90, 15):
                if match := match_core(shift_core(well, shift, [])[0], top + shift, base + shift):
                    clear.append(not match.doubtful)
    return clear


def main() -> None:
    engine = Engine(Cache(), Path(os.environ["FACIESLAB_DATA"]).resolve())
    matched = uk_study(engine)
    print("Core matches:", ", ".join(f"{name} {well_match(engine, matched, name).verdict}" for name in matched.names))
    clear = misplaced_plugs(engine, matched)
    print(f"Misplaced runs of plugs: {len(clear)}; called clear: {np.mean(clear):.0%}")
    with tempfile.TemporaryDirectory() as scratch:
        sets = {
            "Volve, by core": list(volve_folds(engine, Path(scratch))),
            "UK, by well": list(well_folds(engine, matched)),
            "UK, shifted by description alone": list(well_folds(engine, uk_study(engine, by_plugs=False))),
            "COSTA, by well": list(well_folds(engine, costa_study(engine))),
        }
        for title, folds in sets.items():
            for method, name in METHODS.items():
                fit, within, count = blind_score(engine, folds, method)
                print(f"{title}; {name}: R² {fit:.3f}, {within:.0%} of {count} plugs within P10–P90")
            logged, cored = blind_kh(engine, folds)
            ratios = f"median {np.median(logged / cored):.2f}, in all {logged.sum() / cored.sum():.2f}"
            print(f"{title}; plain line: R² {plain_line_score(engine, folds):.3f}")
            print(f"{title}; kh over the plugs': {ratios}, each {np.sort(logged / cored).round(2)}")
    for title, study in (("Volve", volve_study(engine)), ("UK", matched), ("COSTA", costa_study(engine))):
        for by in INDICATORS:
            held = carried_rock_types(engine, study, by)
            right = f"{held.accuracy:.0%} right, against {held.commonest_accuracy:.0%} for the commonest"
            print(f"{title}, rock types by {by}: kappa {held.kappa:.2f}; {right}")
    for method in ("archie", "simandoux", "indonesia"):
        for title, (bias, error, r) in against_operator(engine, saturation_method=method).items():
            if method == "archie" or title == "Saturation":
                print(f"15/9-F-4, {title} ({method}): {bias:+.3f} on average, {error:.3f} apart, r {r:.2f}")
    labelled = {"UK": (engine, matched)}
    for title, wells in (
        ("FORCE", force_wells(engine.root / "force")),
        ("Sergipe", sergipe_wells(engine.root / "sergipe")),
    ):
        labelled[title] = wells.engine, wells.study
    for (title, own), family in product(labelled.items(), ("density", "sonic", "neutron")):
        plane, chosen = (rebuilt_blind(*own, family, may_curve=each) for each in (False, True))
        print(f"{title}, {family} rebuilt: R² {plane:.2f} if linear, {chosen:.2f} by default")
    print("Net-to-gross of the core, of the logs beside it, and of the whole well:")
    for row in study_zones(engine, matched):
        shares = row.core.net_to_gross, row.core.log_net_to_gross, row.along.net_to_gross
        print(f"  {row.well}:", *(f"{each:.2f}" for each in shares))


if __name__ == "__main__":
    main()
