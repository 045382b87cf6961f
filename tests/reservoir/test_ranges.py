import numpy as np
import pytest

from core.analysis.reservoir.pay import study_zones, well_properties
from core.analysis.reservoir.ranges import range_table, study_ranges
from core.petrophysics.uncertainty import QUANTITIES, SOURCES
from tests.exports.commands import facieslab, run, table
from tests.reservoir.test_pay import deviated_well, opened
from tests.wells import planted_logs, study_of

CERTAIN = dict.fromkeys(SOURCES, 0)


def only(study, **errors):
    return study.updated({"pay.uncertainty": CERTAIN | errors})


@pytest.fixture(scope="module")
def deviated(tmp_path_factory):
    return opened(deviated_well(tmp_path_factory.mktemp("deviated")))


@pytest.fixture(scope="module")
def computed(tmp_path_factory):
    volumes = {"rw": 0.02, "shale_method": "linear", "porosity_method": "density"}
    return study_of(tmp_path_factory.mktemp("computed"), planted_logs()[0], pay={}, prepare={"volumes": volumes})


def test_an_error_in_porosity_is_shared_along_the_well_and_does_not_average_away(deviated):
    """The pay is 8 m of 0.3 and 7 m of 0.2, at Sw 0.2. With m = n, the water's volume φ Sw does not change with φ."""
    engine, study = deviated
    whole = study_ranges(engine, only(study, porosity=0.02))[0]
    found = whole.spread("hydrocarbon_m")
    assert found.base == pytest.approx((8 * 0.3 + 7 * 0.2) * 0.8)
    assert (found.low, found.high) == pytest.approx((found.base - 15 * 0.02, found.base + 15 * 0.02), abs=0.005)
    assert whole.spread("hydrocarbon_m", vertical=True).high == pytest.approx(found.high / 2)


def test_a_cut_off_near_a_beds_value_takes_or_leaves_the_whole_bed(deviated):
    engine, study = deviated
    found = study_ranges(engine, only(study, porosity_above=0.02).updated({"pay.porosity_above": 0.19}))[0]
    assert list(vars(found.spread("net_m")).values()) == pytest.approx([8, 27, 27])
    assert [(each.source, each.lowered, each.raised) for each in found.tornado("pay_m")] == [
        ("porosity_above", pytest.approx(15), pytest.approx(8))
    ]


@pytest.mark.parametrize("method", ["archie", "simandoux", "indonesia"])
def test_each_bar_of_the_tornado_is_the_study_with_that_parameter_changed(computed, method):
    engine, study = computed
    study = study.updated({"prepare.volumes.local": [{"well": study.names[0], "saturation_method": method}]})
    swings = {each.source: each for each in study_ranges(engine, study)[0].tornado("hydrocarbon_m")}
    for source, key, values in (("rw_percent", "rw", (0.016, 0.025)), ("m", "m", (1.85, 2.15)), ("n", "n", (1.8, 2.2))):
        sums = [study_zones(engine, study.updated({f"prepare.volumes.{key}": each}))[0].along for each in values]
        assert [swings[source].lowered, swings[source].raised] == pytest.approx([each.hydrocarbon_m for each in sums])


def test_with_no_error_every_case_is_the_base(computed, deviated):
    for engine, study in (computed, deviated):
        for zone in study_ranges(engine, only(study)):
            for key in QUANTITIES:
                np.testing.assert_allclose(zone.drawn(key), zone.spread(key).base, atol=1e-9)


def test_the_seed_decides_the_cases_and_little_of_the_range(computed):
    engine, study = computed
    first, other = (study_ranges(engine, study.updated({"pay.uncertainty.seed": seed}))[0] for seed in (0, 1))
    assert not np.array_equal(first.drawn("hydrocarbon_m"), other.drawn("hydrocarbon_m"))
    one, two = first.spread("hydrocarbon_m"), other.spread("hydrocarbon_m")
    assert one.low < one.base < one.high
    assert (one.low, one.high) == pytest.approx((two.low, two.high), abs=0.1 * (one.high - one.low))


def test_no_error_makes_pay_below_a_water_contact(deviated):
    engine, study = deviated
    level = float(np.interp(1020, *(getattr(well_properties(engine, study, "A"), k) for k in ("depth_m", "tvdss_m"))))
    wet = only(study, rw_percent=900).updated({"contacts": [{"kind": "oil-water", "tvdss_m": level}]})
    _, upper, lower = study_ranges(engine, wet)
    assert (upper.drawn("pay_m").max(), lower.drawn("pay_m").max()) == pytest.approx((8, 0))


def test_without_rw_there_is_a_range_of_net_and_none_of_pay(computed):
    engine, study = computed
    listed = range_table(study_ranges(engine, study.updated({"prepare.volumes.rw": None})))
    assert list(listed.columns[2:]) == ["Net low (P10), m", "Net base, m", "Net high (P90), m"]


def test_run_and_apply_write_the_same_ranges_under_the_studys_errors(tmp_path):
    pay = {"porosity": "PHIE", "vsh": "VSH", "sw": "SW", "uncertainty": CERTAIN | {"porosity": 0.04}}
    run(deviated_well(tmp_path, pay=pay), tmp_path / "run")
    files = [tmp_path / name for name in ("A.las", "survey.csv", "tops.csv", "core.csv")]
    facieslab("apply", tmp_path / "run/model.json", *files, "--out", tmp_path / "out")
    assert (tmp_path / "out/zones.csv").read_text() == (tmp_path / "run/zones.csv").read_text()
    upper = table(tmp_path / "run/zones.csv").iloc[0]
    assert (upper.hydrocarbon_m, upper.hydrocarbon_low_m) == pytest.approx((1.92, 1.92 - 8 * 0.04), abs=0.01)
    assert upper.low_percentile == 10
