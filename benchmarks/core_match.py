"""How often core matching finds a planted shift, and how often it trusts a core laid against the wrong rock.

Each "core" is 12, 20 or 40 m of a FORCE well's lithology labels, with three beds or more.

    FACIESLAB_DATA=... python -m benchmarks.core_match
"""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.base.cache import Cache
from core.engine.engine import Engine
from core.prepare.core_match.search import match_core
from core.study.schema import parse_study
from core.wells.well import Intervals

CORES_PER_WELL = 40
RIGHT_WITHIN_M = 0.5


def main() -> None:
    root = Path(os.environ["FACIESLAB_DATA"]) / "force" / "las"
    wells = [{"logs": file.name, "core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY"} for file in sorted(root.iterdir())]
    engine = Engine(Cache(), root)
    study = engine.resolve(parse_study({"format": 2, "wells": wells}))
    rng = np.random.default_rng(2020)
    planted, misplaced = [], []
    for name in study.names:
        well = engine.prepared(study, name)
        labels = well.core
        for _ in range(CORES_PER_WELL):
            length = rng.choice([12, 20, 40])
            start = rng.choice(labels.top_m) - rng.uniform(0, length)
            beds = np.flatnonzero((labels.base_m > start) & (labels.top_m < start + length))
            if len(beds) < 3:
                continue
            top, base = np.maximum(labels.top_m[beds], start), np.minimum(labels.base_m[beds], start + length)
            far = rng.choice([-1, 1]) * rng.uniform(40, 200)
            for results, shift in ((planted, rng.uniform(-8, 8)), (misplaced, far)):
                core = Intervals(top - shift, base - shift, tuple(labels.labels[bed] for bed in beds))
                if match := match_core(replace(well, core=core)):
                    results.append((not match.doubtful, abs(match.shift_m - shift) <= RIGHT_WITHIN_M))
    clear, right = np.array(planted).T
    print(f"Planted shifts: {len(clear)}; called clear: {clear.mean():.0%}")
    print(f"Within {RIGHT_WITHIN_M} m: {right[clear].mean():.0%} of those, {right[~clear].mean():.0%} of the rest")
    print(f"Misplaced cores: {len(misplaced)}; called clear: {np.array(misplaced)[:, 0].mean():.0%}")


if __name__ == "__main__":
    main()
