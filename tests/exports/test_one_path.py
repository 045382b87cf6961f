"""`apply` repeats `run`, and the rock at a depth reads the same however its well was cut."""

import numpy as np
import pandas as pd
import pytest

from core.models.registry import ALGORITHMS
from tests.exports.commands import facieslab, run, table, write_study
from tests.wells import planted_logs, study_of, write_core, write_las

CLUSTERINGS = [key for key, algorithm in ALGORITHMS.items() if not algorithm.needs_labels]


def drifting_logs():
    """A well whose gamma ray drifts, so that its shale line differs from one interval to the next."""
    logs = planted_logs(rows=1200, step=0.5)[0]
    return logs.assign(GR=logs.GR * np.linspace(0.7, 1.3, len(logs)))


def check_apply_repeats_run(folder, path, well, **tables):
    run(write_study(folder, [{"logs": str(path)} | well], **tables), folder / "out")
    facieslab("apply", folder / "out/model.json", path, "--out", folder / "new", "--jobs", 1)
    fitted, applied = (table(folder / each / "facies.csv").set_index("depth_m") for each in ("out", "new"))
    assert fitted.facies.nunique() > 1
    pd.testing.assert_frame_equal(applied.loc[fitted.index], fitted, check_dtype=False, check_exact=True)
    return len(fitted), len(applied)


@pytest.mark.parametrize("interval", [{}, {"top_m": 1212.0, "base_m": 1304.0}], ids=["whole", "interval"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_apply_repeats_run(tmp_path, algorithm, interval):
    path, well = write_las(tmp_path / "A.las", drifting_logs(), "A"), {"core": write_core(tmp_path / "c.csv", 60).name}
    settings = {"model": {"algorithm": algorithm, "k": 7}, "resolution": {"smoothing_m": 5}}
    rows = check_apply_repeats_run(tmp_path, path, well | interval, facies={"thinnest_bed_m": 2}, **settings)
    assert rows == (184 if interval else 1200, 1200)


@pytest.mark.parametrize("algorithm", CLUSTERINGS)
def test_apply_repeats_a_fit_on_a_real_reservoir(real_data, tmp_path, algorithm):
    interval = {"top_m": 1685.0, "base_m": 1824.0}
    check_apply_repeats_run(tmp_path, real_data / "force/las/16_2-16.las", interval, model={"algorithm": algorithm})


@pytest.mark.parametrize("resolution", [{"smoothing_m": 10}, {"path": "vsp", "step_m": 5, "wavelength_m": 20}])
def test_a_predicted_interval_has_the_features_that_it_has_in_the_whole_well(tmp_path, resolution):
    engine, study = study_of(tmp_path, planted_logs()[0], drifting_logs(), resolution=resolution)
    study = study.updated({"wells.1.role": "predict"})
    whole = engine.features(study).well("B")
    part = engine.features(study.updated({"wells.1.top_m": 1400.0, "wells.1.base_m": 1460.0})).well("B")
    assert 1399.7 < part.top_m[0] < part.base_m[-1] < 1460.3
    np.testing.assert_array_equal(part.matrix, whole.matrix[np.isin(whole.depth_m, part.depth_m)])


def test_a_limit_typed_in_feet_keeps_the_sample_at_that_depth(tmp_path):
    logs = planted_logs(rows=100, step=0.1524)[0].assign(DEPTH=np.round(3047.6952 + 0.1524 * np.arange(100), 4))
    engine, study = study_of(tmp_path, logs, well={"top_m": np.nextafter(3048.0, 4000)})
    assert engine.facies_log(study, "A").depth_m[0] == 3048
