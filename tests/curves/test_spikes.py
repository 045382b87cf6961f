import tracemalloc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.prepare.steps.outliers import MAD_TO_SD, spikes
from core.wells.well import Curve


@given(st.integers(0, 1000), st.sampled_from([5, 11, 41]), st.sampled_from([1.0, 3.0, 6.0]))
def test_spikes_are_those_of_hampels_test_written_out(seed, size, threshold):
    values = np.random.default_rng(seed).standard_t(2, 150)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(values, size // 2, mode="reflect"), size)
    middle = np.median(windows, axis=1)
    whole = np.median(np.abs(values - np.median(values))) / 4
    deviation = MAD_TO_SD * np.maximum(np.median(np.abs(windows - middle[:, None]), axis=1), whole)
    found = spikes(np.arange(150.0), Curve("GR", "gAPI", values), size, threshold)
    assert (found == (np.abs(values - middle) > threshold * deviation)).all()


def test_a_long_window_takes_little_memory():
    rows = 20_000
    curve = Curve("GR", "gAPI", np.random.default_rng(0).normal(80, 10, rows))
    tracemalloc.start()
    try:
        found = spikes(np.arange(rows) * 0.005, curve, window_m=20, threshold=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 0.28 < found.mean() < 0.36, "a third of normal values lie beyond one deviation"
    assert peak < 20e6, "all the windows together would take 500 MB"
