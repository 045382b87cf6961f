import numpy as np
import pandas as pd
import pytest

from core.analysis.seismic.synthetics import synthetics
from core.base.cache import Cache
from core.engine.engine import Engine
from core.exports.field import corrected_sonic_table, time_depth_table
from core.study.schema import parse_study
from core.vsp.synthetic import STEP_MS, ricker, seismogram, tuning_ms
from tests.wells import study_of

DEPTH = np.arange(1000.05, 1400, 0.1)
LEVELS = np.arange(1000.0, 1401, 50)


def layered(folder, sand, drift=1.0, times=None, denser=0, **well):
    """Synthetic shale, 2500 m/s and 2.2 g/cm³, and sand, 4000 and 2.5. The sonic reads `drift` times too fast."""
    speed = np.where(sand, 4000.0, 2500.0)
    logs = {"GR": np.where(sand, 30, 120), "DTC": 304_800 / speed / drift, "RHOB": np.where(sand, 2.5, 2.2) + denser}
    one_way = 0.4 + np.interp(LEVELS, np.r_[1000, DEPTH + 0.05], np.r_[0, np.cumsum(0.1 / speed)])
    pd.DataFrame({"MD (m)": LEVELS, "OWT (s)": one_way if times is None else times}).to_csv(
        folder / "shots.csv", index=False
    )
    tables = {"model": {"k": 2}, "resolution": {"smoothing_m": 0}}
    return study_of(folder, pd.DataFrame({"DEPTH": DEPTH, **logs}), well={"vsp": "shots.csv"} | well, **tables)


def test_one_interface_gives_the_wavelet_times_its_coefficient_at_its_time(tmp_path):
    found = synthetics(*layered(tmp_path, DEPTH > 1225), "A")
    coefficient = (4000 * 2.5 - 2500 * 2.2) / (4000 * 2.5 + 2500 * 2.2)
    expected = coefficient * ricker(found.twt_ms - 2 * (400 + 225 / 2.5), 30)
    for trace in (found.of_logs, found.of_facies):
        assert np.isfinite(trace).mean() > 0.99 and np.nanmax(np.abs(trace - expected)) < 0.002
    assert found.beds.reflection == pytest.approx([0, coefficient])


def test_blocking_by_facies_gives_two_beds_of_one_facies_their_mean(tmp_path):
    sand = (np.abs(DEPTH - 1100) < 25) | (np.abs(DEPTH - 1300) < 25)
    engine, study = layered(tmp_path, sand, denser=0.1 * sand * (DEPTH > 1200))
    assert synthetics(engine, study, "A").beds.density == pytest.approx([2.2, 2.5, 2.2, 2.6, 2.2])
    assert synthetics(engine, study, "A", True).beds.density == pytest.approx([2.2, 2.55, 2.2, 2.55, 2.2])


@pytest.mark.parametrize("frequency", [15, 30, 60])
def test_a_wedge_tunes_where_theory_says(frequency):
    grid, thicknesses = np.arange(0, 400, STEP_MS), np.arange(0.1, 3000 / frequency, 0.1)
    tops = [seismogram(grid, np.array([100, 100 + each]), np.array([1, -1.0]), frequency)[400] for each in thicknesses]
    # Kallweit and Wood's 1 / (2.6 f), where the top gains the side lobe of the base: 2 exp(−3/2).
    assert thicknesses[np.argmax(tops)] == pytest.approx(1000 / (2.6 * frequency), rel=0.03)
    assert tuning_ms(frequency) == pytest.approx(thicknesses[np.argmax(tops)], abs=0.2)
    assert (tops[0], max(tops), tops[-1]) == pytest.approx((0, 1 + 2 * np.exp(-1.5), 1), abs=0.01)


def test_a_thin_bed_is_faint_and_a_gap_stays_a_gap(tmp_path):
    engine, study = layered(tmp_path, (np.abs(DEPTH - 1100.5) < 0.5) | (DEPTH > 1300))
    masked = study.updated({"prepare.steps": [{"kind": "mask", "curves": ["DTC"], "top_m": 1290, "base_m": 1310}]})
    found = synthetics(engine, masked, "A")
    assert 0.01 < np.abs(found.of_logs[found.depth_m < 1200]).max() < 0.05
    assert np.isnan(found.of_logs[np.abs(found.depth_m - 1300) < 9]).all()
    assert np.nanmax(np.abs(found.of_logs[found.depth_m > 1250])) < 1e-6


def test_drift_is_taken_out_and_time_follows_the_sonic_between_levels(tmp_path):
    sand = DEPTH > 1225
    engine, study = layered(tmp_path, sand, drift=1.05, elevation_m=25)
    times, sonic = time_depth_table(engine, study), corrected_sonic_table(engine, study)
    assert times.columns.tolist() == ["well", "depth_m", "tvd_m", "tvdss_m", "twt_ms"]
    depth = times["depth_m"].to_numpy()
    exact = 800 + 2 * (np.minimum(depth, 1225) - 1000) / 2.5 + 2 * np.maximum(depth - 1225, 0) / 4
    assert times["twt_ms"].to_numpy() == pytest.approx(exact, abs=0.05)
    assert times["tvdss_m"].to_numpy() == pytest.approx(depth - 25)
    assert sonic["corrected_sonic_us_ft"].to_numpy() == pytest.approx(304_800 / np.where(sand, 4000, 2500), rel=1e-3)


def test_time_rises_with_depth_past_a_bad_pick(tmp_path):
    times = LEVELS / 2500
    times[3] += 0.03
    table = time_depth_table(*layered(tmp_path, DEPTH < 0, times=times))
    assert (np.diff(table["twt_ms"]) > 0).all()
    assert table.set_index("depth_m")["twt_ms"][[1100, 1250]].tolist() == pytest.approx([880, 1000])


def test_the_time_depth_table_of_volve_honours_its_checkshot(real_data):
    files = {"logs": ["15_9-19.csv"], "vsp": "volve_checkshot_15_9_19A.txt", "survey": "volve_path_15_9-19_A.txt"}
    engine = Engine(Cache(), real_data / "volve")
    table = time_depth_table(engine, engine.resolve(parse_study({"format": 2, "wells": [files]})))
    tvd, subsea, twt = np.loadtxt(real_data / "volve" / files["vsp"], skiprows=2, usecols=(2, 3, 4)).T
    shots = pd.DataFrame({"subsea": -subsea, "twt": twt}).groupby(tvd).mean()
    assert np.interp(shots.index, table["tvd_m"], table["twt_ms"]) == pytest.approx(shots["twt"].to_numpy(), abs=0.01)
    assert np.interp(shots.index, table["tvd_m"], table["tvdss_m"]) == pytest.approx(
        shots["subsea"].to_numpy(), abs=0.01
    )
    assert (np.diff(table["twt_ms"]) >= 0).all()
