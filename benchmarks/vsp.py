"""How often the inversion's uncertainties cover the truth, and what each recipe makes of uniform rock.

Each synthetic survey has the demo's geometry, over rock with Vp0 = 4000 m/s, δ = 0.05 and η = 0.10.

    python -m benchmarks.vsp
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from core.analysis.scoring.checks import checks
from core.base.cache import Cache
from core.commands.demo.paper_a import walkaway_picks
from core.engine.engine import Engine
from core.study.schema import parse_study
from core.wells.seismic import Layers

SURVEYS = 50
TRUTH = {"VP0": 4000, "DELTA": 0.05, "ETA": 0.10, "VP_ZO": 4000}
COVER = [(0, 1900), (300, 2700), (900, 3400), (1500, 5000)]
MEDIUM = Layers(*np.array([*((top, vp, vp / 2, 0, 0) for top, vp in COVER), (1900, 4000, 2000, 0.05, 0.10)]).T)


def write_well(folder: Path, seed: int) -> None:
    """Picks with errors of 0.5 ms and 1°, and a dipole sonic with errors of 1%."""
    random = np.random.default_rng(seed)
    walkaway_picks(MEDIUM, random, 5e-4, 1.0).to_csv(folder / "picks.csv", index=False)
    depth = np.arange(2400, 3825.1, 0.5)
    sonic = np.array([76.2, 153.4, 151.4]) * (1 + 0.01 * random.normal(size=(len(depth), 3)))
    columns = ["depth_m", "DTP (us/ft)", "DTSX (us/ft)", "DTSY (us/ft)"]
    pd.DataFrame(np.c_[depth, sonic], columns=columns).to_csv(folder / "sonic.csv", index=False)


def main() -> None:
    scores, shares, false_features = [], [], 0
    well = {"name": "Uniform", "logs": "sonic.csv", "vsp": "picks.csv"}
    for seed in range(SURVEYS):
        with tempfile.TemporaryDirectory() as folder:
            write_well(Path(folder), seed)
            engine = Engine(Cache(), Path(folder))
            for recipe in ("auto", "published"):
                for path in ("log", "vsp"):
                    tables = {"features": {"recipe": recipe}, "resolution": {"path": path}, "model": {"k": 4}}
                    study = parse_study({"format": 2, "wells": [well], **tables})
                    shares.append((recipe, path, checks(engine, study, "Uniform").depth_share))
            vsp = engine.vsp(study, "Uniform")
            assert vsp is not None
        false_features += len(vsp.unresolved) < len(vsp.curves.curves)
        errors = {name: np.abs(vsp.curves.curves[name].values - true) / vsp.sd[name] for name, true in TRUTH.items()}
        scores.append(pd.DataFrame(errors))
    score = pd.concat(scores)
    print("Share of levels at which the truth lies within:")
    print(pd.DataFrame({"1 sd (0.68)": (score < 1).mean(), "1.96 sd (0.95)": (score < 1.96).mean()}).round(2))
    print(f"\nSurveys in which the default recipe kept any VSP curve: {false_features} of {SURVEYS}")
    print("\nShare of four k-means facies that depth alone explains:")
    table = pd.DataFrame(shares, columns=["recipe", "path", "share"])
    print(table.groupby(["recipe", "path"])["share"].agg(["median", "min", "max"]).round(2))


if __name__ == "__main__":
    main()
