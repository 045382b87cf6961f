from dataclasses import asdict

import msgspec
import numpy as np
import pytest

from core.migrations.permeability import upgrade_permeability
from core.petrophysics.flow_capacity import has_thin_sand, zone_flow
from core.petrophysics.pay import ZoneCells
from core.petrophysics.permeability_model import Estimate, PermeabilityModel
from tests.exports.commands import run, table, write_study
from tests.reservoir.test_permeability import columns_of, write_plugs
from tests.wells import planted_logs, write_las


def test_a_zones_plugs_and_thin_sands_are_summed_beside_the_log():
    depth, ones = np.arange(6) + 0.5, np.ones(6)
    mean, net_fraction = np.array([100, 100, 20, 0.1, 0.01, 100]), np.array([1, 1, 0.4, 0.4, 0, 1])
    k, net = Estimate(mean, mean, mean, 0 * ones, mean, net_fraction), net_fraction == 1
    zone = ZoneCells("Upper", np.array([0.0]), np.array([5.0]), 5, 0, ones[:5], ones[:5], 0 * ones[:5])
    plugs = np.array([1.5, 2.5, 3.5, 5.5]), np.array([300, 50, 0, 999])
    flow = zone_flow(zone, depth, k, net, has_thin_sand(k, ~net), plugs)
    assert list(asdict(flow).values()) == pytest.approx([2, 350, 120, 0.4, 20])


def test_run_gives_the_cores_kh_beside_a_log_kh_that_matches_it(tmp_path):
    logs = planted_logs()[0]
    well = {"logs": write_las(tmp_path / "A.las", logs, "A").name, "plugs": write_plugs(tmp_path / "plugs.csv", logs)}
    run(write_study(tmp_path, [well], permeability={}, pay={}), tmp_path / "run")
    zone, depths = table(tmp_path / "run/kh.csv").iloc[0], table(tmp_path / "run/properties.csv").query("net == 1")
    assert zone.kh_md_m == pytest.approx(0.1 * depths.permeability_mean_md.sum())
    assert zone.kh_md_m > 1.15 * 0.1 * depths.permeability_md.sum()
    assert zone.cored_kh_md_m == pytest.approx(zone.core_kh_md_m, rel=0.15)


def test_a_model_of_format_1_gives_the_log_that_it_gave():
    line = {"intercept": 3.0, "slopes": [-1.0], "low": [0.0], "high": [3.0]}
    predictor = {"method": "line", "columns": ["density"], "line": line, "by_facies": [], "below": 0.5, "above": 0.2}
    saved = {"predictors": [predictor], "lowest": -2, "highest": 4, "shaliest": 0.6, "plugged": [1], "tight": 0.9}
    upgrade_permeability(saved, is_curve=True)
    columns = columns_of(vsh=[0.5, 0.75, 0.9], mud=[1, 1, 1], cleanest=[1, 1, 1])
    found = msgspec.convert(saved, PermeabilityModel).estimate(columns, np.ones(3, int))
    assert np.log10([found.value, found.mean, found.p10]) == pytest.approx(np.array([3, 0.5, -2]) - [[0], [0], [0.5]])
