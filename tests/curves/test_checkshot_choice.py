import numpy as np
import pandas as pd
from numpy.testing import assert_array_equal

from core.base.cache import Cache
from core.engine.engine import Engine
from core.study.schema import parse_study
from tests.wells import planted_logs, study_of


def test_a_checkshot_changes_no_facies_until_it_is_chosen(tmp_path):
    logs, _ = planted_logs(rows=3000)
    logs["DTS"] = 1.8 * logs["DTC"] + np.sin(np.arange(len(logs)))
    time_s = 0.4 + np.cumsum(logs["DTC"] * 0.1 / 304_800)
    # The levels cover only a part of the logs, which must not cut the fit down to them.
    levels = pd.DataFrame({"MD (m)": logs["DEPTH"], "OWT (s)": time_s})[500:2000:50]
    levels.to_csv(tmp_path / "checkshot.csv", index=False)
    engine, plain = study_of(tmp_path, logs)
    _, shot = study_of(tmp_path, logs, well={"vsp": "checkshot.csv"})
    assert engine.features(shot).names == engine.features(plain).names
    assert_array_equal(engine.facies_log(shot, "A").numbers, engine.facies_log(plain, "A").numbers)
    assert "VP_ZO" in engine.features(shot.updated_unchecked({"features.curves": ("GR", "VP_ZO")})).names


def test_volves_checkshot_leaves_its_features_as_they_are(real_data):
    well = {"name": "15/9-19 A", "logs": "volve/15_9-19.csv", "survey": "volve/volve_path_15_9-19_A.txt"}
    engine = Engine(Cache(), real_data)
    plain, shot = (
        engine.features(engine.resolve(parse_study({"format": 2, "wells": [each]})))
        for each in (well, well | {"vsp": "volve/volve_checkshot_15_9_19A.txt"})
    )
    assert (shot.names, shot.key) == (plain.names, plain.key)
