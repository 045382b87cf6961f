"""The trained model's scores in wells that it has not seen.

    FACIESLAB_DATA=path/to/wells python -m benchmarks.trained [--seeds N] [--basin force|ukcs|sergipe]

The FORCE wells are held out in the four folds of `benchmarks.agreement`, and the others one at a time. A held-out
well is predicted, so it takes no part in the scaling, the training or the calibration. The pooled predictions are
scored on the labelled samples that have all five curves.

The UK cores are not at log depth, and the scores depend on how they are put there, so three ways are shown. A shift
moves a held-out well's labels, and nothing that the model gives it.
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import cohen_kappa_score

from benchmarks.agreement import (
    CURVES,
    Wells,
    deal,
    force_wells,
    gather,
    mean_recall,
    predicting,
    sand_or_mud,
    sergipe_wells,
    uk_wells,
)
from benchmarks.reservoir import uk_study
from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.engine.engine import Engine
from core.facies.legend import Facies
from core.models.trained.calibration import calibration_error
from core.prepare.recipe.contrasts import FLUID_DENSITY, MATRIX_DENSITY
from core.wells.lithology import rock_kind

MUD_SEPARATION = 0.15
"""Neutron less density porosity, on a limestone scale, above which rock is plainly mud."""
LOGS_ALONE = {"model.formations": "ignore"}


def _class_of(facies: Facies, wells: Wells) -> int:
    """The core class of a facies. One that the logs name has the commonest class of that kind of rock, if any."""
    if facies.core:
        return wells.classes.index(facies.core[0])
    alike = [at for at, label in enumerate(wells.classes) if rock_kind(label) == rock_kind(facies.name)]
    return max(alike, key=lambda at: np.sum(wells.rock == at), default=-1)


def predict_blind(wells: Wells, changes: dict[str, Any], dealing: int | None = None) -> tuple[Ints, Floats]:
    """Every sample's rock, or -1, and its probability, from the model that did not see its well."""
    rock, probability, fold = np.full(len(wells.rock), -1), np.zeros(len(wells.rock)), deal(wells, dealing)
    for each in range(wells.folds):
        study = predicting(wells, fold == each, {"model.algorithm": "trained"} | changes)
        named = np.array([-1, *(_class_of(each, wells) for each in wells.engine.legend(study).facies)])
        for index in np.flatnonzero(fold == each):
            log, rows = wells.engine.facies_log(study, study.names[index]), wells.well == index
            rock[rows] = named[log.numbers_at(wells.depth_m[rows])]
            probability[rows] = log.probability[log.rows_at(wells.depth_m[rows])]
    return rock, probability


def report(title: str, wells: Wells, changes: dict[str, Any], seeds: range, *, shuffled: bool = False) -> None:
    """Print a row for the samples that have all five curves, and one for any great number that do not."""
    runs = [predict_blind(wells, changes | {"model.seed": seed}, seed if shuffled else None) for seed in seeds]
    labelled, sandy = (wells.rock >= 0) & (runs[0][0] >= 0), sand_or_mud(wells)
    for words, rows in (("", labelled & wells.complete), (", lacking a curve", labelled & ~wells.complete)):
        if rows.sum() < 1000:
            continue
        truth, scores = wells.rock[rows], []
        for rock, stated in ((rock[rows], probability[rows]) for rock, probability in runs):
            kappas = cohen_kappa_score(truth, rock), cohen_kappa_score(sandy[truth], sandy[rock])
            scores.append(
                (*kappas, np.mean(rock == truth), mean_recall(truth, rock), calibration_error(stated, rock == truth))
            )
        cells = " | ".join(f"{score:.3f}" for score in np.mean(scores, axis=0))
        print(f"| {title}{words} | {rows.sum():,} | {cells} |", flush=True)


def report_sand_and_mud(title: str, wells: Wells, seeds: range) -> None:
    """Print the kappa of a scheme of two facies, and how much uncored plain mud the model of all wells calls sand."""
    sandy, rows = sand_or_mud(wells), (wells.rock >= 0) & wells.complete
    scheme = [
        {"code": kind + 1, "name": name, "core": [rock for at, rock in enumerate(wells.classes) if sandy[at] == kind]}
        for kind, name in enumerate(("Mud", "Sand"))
    ]
    runs = (predict_blind(wells, {"scheme.facies": scheme, "model.seed": seed})[0] for seed in seeds)
    kappa = np.mean([cohen_kappa_score(sandy[wells.rock[rows]], sandy[rock[rows]]) for rock in runs])
    print(f"\n{title}, trained on sand and mud alone: kappa {kappa:.3f}")

    study, (_, density, neutron, *_) = wells.study.updated({"model.algorithm": "trained"}), wells.curves.T
    mud = (neutron - (MATRIX_DENSITY - density) / (MATRIX_DENSITY - FLUID_DENSITY) > MUD_SEPARATION) & (wells.rock < 0)
    is_sand = np.array([False, *(rock_kind(f.lithology) == "sand" for f in wells.engine.legend(study).facies)])
    shares = [
        is_sand[wells.engine.facies_log(study, name).numbers_at(wells.depth_m[mud & (wells.well == index)])].mean()
        for index, name in enumerate(study.names)
    ]
    print(f"Uncored plain mud called a sandstone, by well: {min(shares):.1%} to {max(shares):.1%}")


def report_force(data: Path, seeds: range) -> None:
    wells = force_wells(data / "force")
    report("FORCE", wells, {}, seeds)
    report("FORCE, without tops", wells, LOGS_ALONE, seeds)
    report("FORCE, random folds", wells, {}, seeds, shuffled=True)


def report_sergipe(data: Path, seeds: range) -> None:
    wells = sergipe_wells(data / "sergipe")
    report("Sergipe", wells, {}, seeds)
    report("Sergipe, without tops", wells, LOGS_ALONE, seeds)


def report_uk(data: Path, seeds: range) -> None:
    engine = Engine(Cache(), data)

    def matched(*, by_plugs: bool) -> Wells:
        return gather(engine, uk_study(engine, by_plugs=by_plugs).updated({"features.curves": CURVES}))

    shifted = {
        "UK, every clear shift": matched(by_plugs=True),
        "UK, those clear without the plugs": matched(by_plugs=False),
        "UK, and of whole cores only": uk_wells(data / "ukcs"),
    }
    shifted = {title: replace(wells, folds=len(wells.study.wells)) for title, wells in shifted.items()}
    for title, wells in shifted.items():
        report(title, wells, {}, seeds)
    for title, wells in shifted.items():
        report_sand_and_mud(title, wells, seeds)


BASINS = {"force": report_force, "sergipe": report_sergipe, "ukcs": report_uk}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds to average (default 1)")
    parser.add_argument("--basin", choices=BASINS, action="append", help="only this set of wells")
    options = parser.parse_args()
    if not os.environ.get("FACIESLAB_DATA"):
        parser.error("set FACIESLAB_DATA to the folder that holds force/, ukcs/ and sergipe/")
    data, seeds = Path(os.environ["FACIESLAB_DATA"]).resolve(), range(options.seeds)
    print(f"| Wells | Samples | Kappa | Sand or not | Accuracy | Mean recall | Calibration error |\n|{'---|' * 7}")
    for basin in options.basin or BASINS:
        BASINS[basin](data, seeds)


if __name__ == "__main__":
    main()
