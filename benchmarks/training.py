"""The trained model's speed on the FORCE wells: ``FACIESLAB_DATA=path/to/wells python -m benchmarks.training``.

The wells are read and scaled beforehand, for both sides. Ours then trains, calibrates, classifies every fitted well and
gives the first well's facies log. The peer trains on the same labelled rows and classifies the first well. Times are
medians over seeds, so that no model comes from the cache.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.agreement import force_wells
from benchmarks.growth import ALLOWED_GROWTH
from benchmarks.numerics import Row, row, show, timed
from core.base.arrays import Floats, Ints
from core.engine.engine import Engine
from core.models.trained.context import learn_standard, with_context
from core.study.schema import Study

REPEATS = 5
PICK_SECONDS = 2.0
PICKED_M = (1500.0, 1600.0, 1700.0, 1800.0)


def _median(work: Callable[[int], object], repeats: int = REPEATS) -> float:
    return float(np.median([timed(partial(work, repeat))[0] for repeat in range(repeats)]))


def _ours(engine: Engine, study: Study) -> float:
    engine.facies_log(study.updated({"model.seed": REPEATS}), study.names[0])
    return _median(lambda seed: engine.facies_log(study.updated({"model.seed": seed}), study.names[0]))


def _boosting(wells: list[Floats], codes: Ints, repeats: int) -> float:
    matrix, known = np.vstack(wells)[codes >= 0], codes[codes >= 0]
    return _median(
        lambda seed: HistGradientBoostingClassifier(random_state=seed).fit(matrix, known).predict(wells[0]), repeats
    )


def peer_rows(engine: Engine, study: Study, ours: float) -> Iterator[Row]:
    """The target is set against the recipe's columns. With our context, the peer has ten times as many."""
    samples, labels = engine.features(study).samples, engine.labels(study)
    codes, standard = np.concatenate([labels.along(well) for well in samples.wells]), learn_standard(samples)
    plain = [well.rows.matrix for well in samples.wells]
    context = [with_context(well.rows, standard).reshape(len(well.zone_row), -1) for well in samples.wells]
    job = f"Training on {len(plain)} FORCE wells, to the first column"
    for wells, words, target, repeats in ((plain, "", 2, REPEATS), (context, ", given our context too", None, 1)):
        theirs = _boosting(wells, codes, repeats)
        quality = f"{(codes >= 0).sum():,} × {wells[0].shape[1]}; {ours:.2f} s against {theirs:.2f} s"
        yield row(job, f"scikit-learn's histogram boosting{words}", target, theirs / ours, quality)


def growth_row(engine: Engine, study: Study, ours: float) -> Row:
    """The ratio is the growth in time that is allowed over the growth measured."""
    few = study.model_copy(update={"wells": study.wells[:2]})
    more_rows = len(engine.features(study).samples.matrix) / len(engine.features(few).samples.matrix)
    before = _ours(engine, few)
    quality = f"{ours / before:.1f} times as long for {more_rows:.1f} times the rows: {before:.2f} s, then {ours:.2f} s"
    allowed = ALLOWED_GROWTH * more_rows / 10
    return row("Ten times the rows, FORCE: Trained", "15 times as long", 1, allowed * before / ours, quality)


def pick_row(engine: Engine, study: Study) -> Row:
    """One well with no core, and a few picks of two facies. One more is then added."""
    scheme = [{"code": code, "name": f"Facies {code}"} for code in (1, 2)]
    picks = [{"top_m": top, "base_m": top + 10, "facies": 1 + at % 2} for at, top in enumerate(PICKED_M)]
    alone = engine.resolve(study.updated({"wells": [{"logs": study.wells[0].logs}], "scheme.facies": scheme}))
    alone = alone.updated({"wells.0.core_curve": None})

    def repick(repeat: int) -> None:
        added = {"top_m": 1900.0, "base_m": 1905.0 + repeat, "facies": 1}
        engine.facies_log(alone.updated({"wells.0.picks": [*picks, added]}), alone.names[0])

    repick(REPEATS)
    seconds, rows = _median(repick), len(engine.features(alone).wells[0].depth_m)
    labelled = sum(
        (codes >= 0).sum() for codes in engine.labels(alone.updated({"wells.0.picks": picks})).by_well.values()
    )
    quality = f"{seconds:.2f} s for {rows:,} rows, of which about {labelled:,} are picked"
    return row("Training again after a pick in one well", f"{PICK_SECONDS:g} s", 1, PICK_SECONDS / seconds, quality)


def measure() -> Iterator[Row]:
    """The rows, as they are measured. There are none without FACIESLAB_DATA."""
    if not (folder := os.environ.get("FACIESLAB_DATA")):
        return
    wells = force_wells(Path(folder).resolve() / "force")
    engine, study = wells.engine, wells.study.updated({"model.algorithm": "trained"})
    ours = _ours(engine, study)
    yield from peer_rows(engine, study, ours)
    yield growth_row(engine, study, ours)
    yield pick_row(engine, study)


def rows() -> list[Row]:
    """The measured rows: job, peer, target, ratio and quality."""
    return list(measure())


if __name__ == "__main__":
    for line in measure():
        show(line)
