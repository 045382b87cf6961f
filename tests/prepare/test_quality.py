import numpy as np
import pytest

from core.prepare.quality import well_quality
from core.wells.well import Well
from tests.prepare.builders import beds, logs, wavy


def test_each_planted_fault_is_counted_once():
    depth = np.delete(1000 + np.arange(1020) / 10, range(800, 820))
    depth[900] += 0.03
    gamma = wavy(40, 100, 1000)
    gamma[100:150], gamma[300:350], gamma[500], gamma[600:603] = np.nan, 77, 400, -50
    well = Well("A", logs(depth, GR=gamma, DT=np.nan, BS=8.5), core=beds((1, 2, "a"), (2, 3, "b"), (7, 8, "a")))
    quality = well_quality(well)
    found, empty, bit = quality.curves
    assert (found.values, found.gaps, found.impossible, found.spikes) == (950, 2, 3, 1)
    assert (found.gaps_m, found.flat_m, found.step_m) == pytest.approx((7, 5, 0.1))
    assert found.uneven == pytest.approx(2 / 947)
    assert found.coverage == pytest.approx(95 / 102)
    assert found.stretches_m.ravel() == pytest.approx(1000 + np.array([-0.05, 9.95, 14.95, 79.95, 81.95, 101.95]))
    assert found.marks_m["spike"].tolist() == [1050]
    assert (empty.values, empty.coverage, bit.flat_m) == (0, 0, None)
    assert quality.core_m.tolist() == [[1, 3], [7, 8]]
