import numpy as np
import pandas as pd
import pytest

from core.base.cache import Cache
from core.engine.engine import Engine
from core.study.schema import parse_study
from tests.wells import planted_logs, write_las


@pytest.fixture
def field(tmp_path):
    """Three synthetic wells along a line to the east, 1 and 3 km apart, with 10 m beds of three rocks in turn.

    A is vertical, B slants at 60° towards the north, and C is vertical with no elevation. The formation Middle holds
    one bed of each rock in A, and limestone and shale in the others.
    """
    logs, _ = planted_logs()
    wells = [{"logs": [write_las(tmp_path / f"{name}.las", logs, name).name]} for name in "ABC"]
    heads = {"well": list("ABC"), "x": [500_000, 501_000, 504_000], "y": 6_000_000}
    tops = {"well": np.repeat(list("ABC"), 3), "formation": ["Upper", "Middle", "Lower"] * 3}
    tops["top_m"] = [1000, 1030, 1060, 1000, 1040, 1060, 1000, 1040, 1060]
    survey = {"MD": [0, 2000], "inclination": 60, "azimuth": 0}
    for name, columns in {"heads": heads, "tops": tops, "survey": survey}.items():
        pd.DataFrame(columns).to_csv(tmp_path / f"{name}.csv", index=False)
    wells = [well | {"head": "heads.csv", "tops": "tops.csv"} for well in wells]
    wells[0] |= {"elevation_m": 20}
    wells[1] |= {"elevation_m": 30, "survey": "survey.csv"}
    engine = Engine(Cache(), tmp_path)
    study = {"format": 2, "wells": wells, "model": {"k": 3}, "resolution": {"smoothing_m": 0}}
    return engine, engine.resolve(parse_study(study))
