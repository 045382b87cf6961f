"""How well the default facies agree with the rock in wells that they have not seen, beside the baselines.

    FACIESLAB_DATA=path/to/wells python -m benchmarks.agreement [--seeds N] [--steps]

Files are sorted by name, and a well's fold is its position mod 4; in Sergipe each well is a fold. Each method learns
from the other folds and predicts that one. Facies take the name of their commonest rock in the others. The pooled
predictions are scored on the labelled samples that have all five curves. Our rows come from the engine, and the
baselines from scikit-learn.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import cohen_kappa_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.analysis.preparation.stages import core_match
from core.base.arrays import Bools, Floats, Ints
from core.base.cache import Cache
from core.engine.engine import Engine
from core.stats.agreement import contingency
from core.study.schema import Study, parse_study
from core.wells.lithology import rock_kind
from core.wells.lookup import find_curve

FACIES_COUNTS = (8, 16)
CURVES = ("GR", "RHOB", "NPHI", "DTC", "RDEP")
STEPS = ("shale_line", "separations", "limit_extremes", "mixed_rocks", "rare_rocks", "washouts")


@dataclass(frozen=True)
class Wells:
    """A set of wells, and every log sample of them as the files give it. `rock` indexes `classes`, or is -1."""

    engine: Engine
    study: Study
    classes: list[str]
    well: Ints
    depth_m: Floats
    curves: Floats
    rock: Ints
    folds: int = 4

    @property
    def complete(self) -> Bools:
        return np.isfinite(self.curves).all(axis=1)


Method = Callable[[Wells, Bools, int], Ints]
"""From the wells, which of them are to be predicted, and a seed, to a rock for each sample (-1 for none)."""


def gather(engine: Engine, study: Study) -> Wells:
    """Read the five curves, untouched but for the logarithm of resistivity, and the shifted core."""
    cores = [engine.prepared(study, name).core for name in study.names]
    classes = sorted({label for core in cores if core for label in core.labels})
    parts = []
    for index, (name, core) in enumerate(zip(study.names, cores, strict=True)):
        logs = engine.loaded(study, name).logs
        found = [find_curve(logs, mnemonic) for mnemonic in CURVES]
        assert core and all(found), f"{name} lacks its core or one of {CURVES}"
        curves = np.column_stack([curve.values for curve in found if curve])
        curves[:, -1] = np.log10(np.where(curves[:, -1] > 0, curves[:, -1], np.nan))
        parts.append((np.full(len(curves), index), logs.depth_m, curves, core.codes_at(logs.depth_m, tuple(classes))))
    return Wells(engine, study, classes, *map(np.concatenate, zip(*parts, strict=True)))


def _study(engine: Engine, entries: list[dict[str, Any]]) -> Study:
    return engine.resolve(parse_study({"format": 2, "wells": entries, "features": {"curves": CURVES}}))


def force_wells(folder: Path) -> Wells:
    """The FORCE 2020 wells, with the organisers' lithology as their core, and their tops."""
    engine, given = Engine(Cache(), folder), {"core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY", "tops": "tops.csv"}
    entries = [{"logs": f"las/{file}"} | given for file in sorted(path.name for path in folder.glob("las/*.las"))]
    return gather(engine, _study(engine, entries))


def uk_wells(folder: Path) -> Wells:
    """The West of Shetland wells. Each core takes the suggested shift, unless that is called doubtful."""
    engine = Engine(Cache(), folder)
    cores = {path.stem.lower(): f"core/{path.name}" for path in folder.glob("core/*.csv")}
    files = sorted(path.name for path in folder.glob("las/*.las"))
    study = _study(engine, [{"logs": f"las/{f}", "core": cores[f.removesuffix("_logs.las").lower()]} for f in files])
    matches = [core_match(engine, study, name) for name in study.names]
    shifts = [match.shift_m if match and not match.doubtful else 0.0 for match in matches]
    print("Core shifts, m:", ", ".join(f"{name} {by:+.1f}" for name, by in zip(study.names, shifts, strict=True)))
    return gather(engine, study.updated({f"wells.{index}.core_shift_m": by for index, by in enumerate(shifts)}))


def sergipe_wells(folder: Path) -> Wells:
    """The onshore Brazilian wells, with carbonates, anhydrite and basement."""
    engine = Engine(Cache(), folder)
    entries = [{"logs": path.name, "core_curve": "Litologia"} for path in sorted(folder.glob("*.csv"))]
    return replace(gather(engine, _study(engine, entries)), folds=len(entries))


def predicting(wells: Wells, blind: Bools, changes: dict[str, Any]) -> Study:
    """The study with these changes, and with the `blind` wells predicted."""
    return wells.study.updated({f"wells.{index}.role": "predict" for index in np.flatnonzero(blind)} | changes)


def ours(wells: Wells, blind: Bools, seed: int, *, k: int, without: str = "", as_exported: bool = False) -> Ints:
    """The engine with its defaults, or with one step of the recipe switched off.

    Facies are named as the baselines' are or, `as_exported`, only where the legend finds that core represents them.
    """
    changes: dict[str, Any] = {"model.k": k, "model.seed": seed} | ({f"features.{without}": False} if without else {})
    study = predicting(wells, blind, changes)
    numbers = np.zeros(len(wells.rock), dtype=int)
    for index, name in enumerate(study.names):
        rows = wells.well == index
        numbers[rows] = wells.engine.facies_log(study, name).numbers_at(wells.depth_m[rows])
    facies = wells.engine.legend(study).facies
    if as_exported:
        named = np.array([wells.classes.index(each.lithology) if each.lithology else -1 for each in facies])
    else:
        naming = wells.complete & ~blind[wells.well]
        table = contingency(numbers[naming] - 1, wells.rock[naming], (len(facies), len(wells.classes)))
        named = np.where(table.any(axis=1), table.argmax(axis=1), -1)
    return np.r_[-1, named][numbers]


def notebook(wells: Wells, blind: Bools, seed: int, *, k: int) -> Ints:
    """Complete rows, z-scores and k-means."""
    seen = wells.complete & ~blind[wells.well]
    model = make_pipeline(StandardScaler(), KMeans(k, random_state=seed)).fit(wells.curves[seen])
    cluster = np.full(len(wells.rock), -1)
    cluster[wells.complete] = model.predict(wells.curves[wells.complete])
    naming = seen & (wells.rock >= 0)
    names = pd.crosstab(cluster[naming], wells.rock[naming]).idxmax(axis=1)
    return names.reindex(cluster, fill_value=-1).to_numpy()


def supervised(wells: Wells, blind: Bools, seed: int) -> Ints:
    """Gradient boosting, trained on the labels."""
    scored = wells.complete & (wells.rock >= 0)
    seen, unseen = scored & ~blind[wells.well], scored & blind[wells.well]
    model = HistGradientBoostingClassifier(
        max_iter=60, learning_rate=0.06, l2_regularization=10, early_stopping=False, random_state=seed
    )
    rock = np.full(len(wells.rock), -1)
    rock[unseen] = model.fit(wells.curves[seen], wells.rock[seen]).predict(wells.curves[unseen])
    return rock


def commonest(wells: Wells, blind: Bools, seed: int) -> Ints:
    """The commonest rock of all the wells, everywhere."""
    return np.full(len(wells.rock), np.bincount(wells.rock[wells.rock >= 0]).argmax())


def deal(wells: Wells, seed: int | None = None) -> Ints:
    """Each well's fold: in turn, or at random by a seed."""
    count = len(wells.study.wells)
    return (np.arange(count) if seed is None else np.random.default_rng(seed).permutation(count)) % wells.folds


def predict_blind(wells: Wells, method: Method, seed: int, *, shuffled: bool = False) -> Ints:
    """Every sample's rock, from the model that did not see its well. `shuffled` deals the folds by the seed."""
    fold = deal(wells, seed if shuffled else None)
    return np.choose(fold[wells.well], [method(wells, fold == each, seed) for each in range(wells.folds)])


def methods(steps: bool) -> Iterator[tuple[str, Method]]:
    """The rows of the table."""
    yield "Always the commonest rock", commonest
    for k in FACIES_COUNTS:
        yield f"z-scores and k-means, k = {k}", partial(notebook, k=k)
    yield "Supervised gradient boosting", supervised
    for k in FACIES_COUNTS:
        yield f"FaciesLab, k = {k}", partial(ours, k=k)
        yield f"FaciesLab, k = {k}, as exported", partial(ours, k=k, as_exported=True)
        for step in STEPS if steps else ():
            yield f"FaciesLab, k = {k}, no {step}", partial(ours, k=k, without=step)


def report(wells: Wells, seeds: range, steps: bool, last: str, last_score: Callable[[Ints, Ints], float]) -> None:
    """Print the table of the samples that have all five curves, and then that of those that lack some."""
    labelled = wells.rock >= 0
    scored, lacking = labelled & wells.complete, labelled & ~wells.complete

    def cells(runs: list[Ints], rows: Bools) -> str:
        truth = wells.rock[rows]
        kappas = [cohen_kappa_score(truth, run[rows]) for run in runs]
        accuracy = np.mean([run[rows] == truth for run in runs])
        further = np.mean([last_score(truth, run[rows]) for run in runs])
        return f"{np.mean(kappas):.3f} | {min(kappas):.3f} to {max(kappas):.3f} | {accuracy:.3f} | {further:.3f}"

    head = f"| Method | Kappa | Range over seeds | Accuracy | {last} |"
    print(f"{scored.sum():,} of {labelled.sum():,} labelled samples have all five curves.\n")
    print(f"{head} Kappa, random folds |\n|{'---|' * 6}")
    added = []
    for title, method in methods(steps):
        runs = [predict_blind(wells, method, seed) for seed in seeds]
        singly = wells.folds == len(wells.study.wells)
        dealt = runs if singly else [predict_blind(wells, method, seed, shuffled=True) for seed in seeds]
        elsewhere = np.mean([cohen_kappa_score(wells.rock[scored], run[scored]) for run in dealt])
        print(f"| {title} | {cells(runs, scored)} | {elsewhere:.3f} |", flush=True)
        if any((run[lacking] >= 0).any() for run in runs):
            added.append(f"| {title} | {cells(runs, lacking)} | {np.mean([run[labelled] >= 0 for run in runs]):.3%} |")
    if added:
        print(f"\nThe {lacking.sum():,} that lack a curve:\n\n{head} All labelled with a rock |\n|{'---|' * 6}")
        print(*added, sep="\n")


def mean_recall(truth: Ints, found: Ints) -> float:
    """The mean, over the rocks, of the share of each that is found."""
    return float(pd.Series(found == truth).groupby(truth).mean().mean())


def sand_or_mud(wells: Wells) -> Ints:
    """1 for each class that is a sand and 0 for any other, with a last -1 for no class."""
    return np.array([*(int(rock_kind(label) == "sand") for label in wells.classes), -1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=5, help="how many seeds to average (default 5)")
    parser.add_argument("--steps", action="store_true", help="also switch off each step of the recipe in turn")
    options = parser.parse_args()
    if not os.environ.get("FACIESLAB_DATA"):
        parser.error("set FACIESLAB_DATA to the folder that holds force/, ukcs/ and sergipe/")
    data, seeds = Path(os.environ["FACIESLAB_DATA"]).resolve(), range(options.seeds)

    print("## FORCE wells\n")
    force = force_wells(data / "force")
    order = pd.read_csv(data / "force/label_codes.csv", dtype={"code": str}).set_index("code")["matrix_index"]
    at = order[force.classes].to_numpy()
    costs = pd.read_csv(data / "force/penalty_matrix.csv", index_col=0).to_numpy()[np.ix_(at, at)]
    # A sample with no rock costs as much as the worst answer.
    costs = np.column_stack([costs, costs.max(axis=1)])
    report(force, seeds, options.steps, "Penalty", lambda truth, found: -costs[truth, found].mean())
    coal, sand = force.complete & (force.rock == force.classes.index("90000")), force.classes.index("30000")
    for step in ("", "rare_rocks"):
        runs = np.array(
            [predict_blind(force, partial(ours, k=16, without=step, as_exported=True), seed)[coal] for seed in seeds]
        )
        print(f"Coal exported as sandstone at k = 16{step and f', no {step}'}: {np.mean(runs == sand):.0%}")

    print("\n## UK wells\n")
    uk = uk_wells(data / "ukcs")
    sandy = sand_or_mud(uk)
    report(uk, seeds, options.steps, "Kappa, sand or mud", lambda a, b: cohen_kappa_score(sandy[a], sandy[b]))

    print("\n## Sergipe wells\n")
    report(sergipe_wells(data / "sergipe"), seeds, options.steps, "Mean recall", mean_recall)


if __name__ == "__main__":
    main()
