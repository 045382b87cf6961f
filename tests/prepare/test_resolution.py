import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import savgol_filter

from core.prepare.derived import with_derived
from core.prepare.recipe.sampling import sample_well
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import ResolutionSettings
from core.wells.filters import interpolate, savitzky_golay, smooth, window_mean
from core.wells.runs import cells, runs
from core.wells.well import Curve, CurveSet
from tests.wells import planted_logs, study_of

DEPTH = 1000 + 0.1 * np.arange(2000)


def test_the_papers_window_is_651_samples_of_savitzky_golay():
    values = np.random.default_rng(0).normal(size=(2000, 2))
    np.testing.assert_allclose(smooth(DEPTH, values, 65), savgol_filter(values, 651, 3, axis=0), atol=1e-8)


def test_smoothing_keeps_a_cubic_even_on_uneven_depths():
    depth = np.cumsum(np.random.default_rng(0).uniform(0.08, 0.12, 500))
    cubic = ((depth - 25) / 25)[:, None] ** 3
    np.testing.assert_allclose(smooth(depth, cubic, 5), cubic, atol=1e-4)


@given(st.integers(5, 1900), st.integers(12, 80), st.floats(0.3, 100), st.booleans())
def test_neither_side_of_a_gap_feels_the_other(start, length, window, as_nulls):
    values = np.where(np.arange(2000) < start, 1.0, 100.0)[:, None]
    values[start : start + length] = np.nan
    kept = slice(None) if as_nulls else np.isfinite(values[:, 0])
    depth, given_values = DEPTH[kept], values[kept]
    np.testing.assert_allclose(smooth(depth, given_values, window), given_values, atol=1e-6)
    np.testing.assert_allclose(interpolate(depth, given_values, DEPTH), values, atol=1e-6)
    means = window_mean(depth, given_values, DEPTH, DEPTH - window / 2, DEPTH + window / 2)
    np.testing.assert_allclose(means[np.isfinite(means)], values[np.isfinite(means)], atol=1e-6)
    assert np.isfinite(means).any()


def test_cubic_interpolation_is_exact_for_a_cubic_and_never_extrapolates():
    receivers = np.arange(1030, 1181, 15.0)
    found = interpolate(receivers, (receivers[:, None] - 1100) ** 3, DEPTH)[:, 0]
    within = (DEPTH > 1029.95) & (DEPTH < 1180.05)
    np.testing.assert_allclose(found[within], (DEPTH[within] - 1100) ** 3, atol=1e-6)
    assert np.isnan(found[~within]).all()


def test_a_wavelength_mean_is_centred_on_its_receiver():
    values = np.random.default_rng(0).normal(size=(2000, 1))
    at = np.array([1100.0])
    assert window_mean(DEPTH, values, at, at - 30, at + 30)[0, 0] == pytest.approx(values[700:1301].mean())


def test_a_change_of_step_is_no_gap_but_a_dropped_sample_is():
    depth = np.r_[np.arange(0, 10, 0.5), np.arange(10, 15, 0.1)]
    assert len(runs(depth)) == 1
    top, base = cells(np.delete(depth, 40))
    assert (base[39], top[40]) == pytest.approx((11.95, 12.05))


def test_backus_upscaling_gives_the_published_velocities():
    hard = np.arange(2000) % 2 == 0
    layers = {"DTC": (304800 / 5000, 304800 / 3000), "DTS": (304800 / 3000, 304800 / 1500), "RHOB": (2.6, 2.3)}
    units = {"DTC": "µs/ft", "DTS": "µs/ft", "RHOB": "g/cm³"}
    logs = CurveSet(DEPTH, {name: Curve(name, units[name], np.where(hard, *pair)) for name, pair in layers.items()})
    columns = tuple(FeatureCurve(name, "m/s", "", "sonic") for name in ("VP", "VS"))
    resolution = ResolutionSettings(path="vsp", upscaling="backus")
    values = sample_well("A", with_derived(logs), None, columns, resolution).values
    assert values[5] == pytest.approx([3580.003, 1859.953], rel=1e-3)


@pytest.mark.parametrize(("unit", "factor"), [("us/ft", 1), ("us/m", 1 / 0.3048)])
def test_three_slownesses_give_the_ten_attributes_in_either_unit(tmp_path, unit, factor):
    depth = planted_logs()[0][["DEPTH"]]
    wave = 1 + 0.05 * np.sin(depth.DEPTH - depth.DEPTH[0])
    logs = depth.assign(DTP=76.2 * factor * wave, DTSX=160.02 * factor * wave**2, DTSY=152.4 * factor * wave**3)
    engine, study = study_of(
        tmp_path, logs, units=dict.fromkeys(("DTP", "DTSX", "DTSY"), unit), features={"recipe": "published"}
    )
    found = dict(
        zip((each.name for each in engine.clustered_curves(study)), engine.sampled(study, "A").values[0], strict=True)
    )
    slownesses = {"DTP": 76.2, "DTSX": 160.02, "DTSY": 152.4}
    derived = {"VP": 4000, "VSX": 1904.762, "VSY": 2000, "VPVS": 2.1, "VR": 2.1, "PR": 0.35337, "ANI": 7.62 / 156.21}
    assert found == pytest.approx(slownesses | derived, rel=1e-4)


@pytest.mark.parametrize(("rows", "length"), [(5, 5), (6, 5), (40, 7), (41, 41), (300, 101)])
def test_the_filter_is_scipy_s_up_to_both_ends(rows, length):
    values = np.random.default_rng(rows).normal(size=(rows, 2))
    np.testing.assert_allclose(savitzky_golay(values, length), savgol_filter(values, length, 3, axis=0), atol=1e-10)
