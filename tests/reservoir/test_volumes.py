from dataclasses import replace

import numpy as np
import pytest

from core.analysis.reservoir.volumes import well_volumes
from core.base.errors import InputError
from core.petrophysics import equations
from core.petrophysics.rock.catalogue import standard_catalogue
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.reading import RockModel, read_rock
from core.petrophysics.rock.settings import RockSettings
from core.petrophysics.volume_settings import VolumeSettings
from core.petrophysics.volumes import compute_volumes
from core.prepare.derived import with_derived
from core.wells.site import Site
from core.wells.well import Curve, CurveSet, Intervals, Well
from tests.wells import UNITS as LAS_UNITS
from tests.wells import planted_logs, study_of

UNITS = {"GR": "gAPI", "RHOB": "g/cm³", "NPHI": "v/v", "RT": "ohm·m", "DT": "µs/ft", "DTS": "µs/ft", "TEMP": "°C"}
SHALE = {"clean_gr": 20, "shale_gr": 120, "shale_density": 2.485, "shale_neutron": 0.35, "matrix_neutron": 0}


def well_of(tops=None, **curves):
    arrays = {name: np.atleast_1d(np.array(values, dtype=float)) for name, values in curves.items()}
    depth = 2000.0 + np.arange(len(next(iter(arrays.values()))))
    return Well("A", CurveSet(depth, {name: Curve(name, UNITS[name], v) for name, v in arrays.items()}), tops=tops)


def computed(well, settings, *more):
    rock = read_rock(well, RockModel(standard_catalogue(), Levels()), RockSettings(), None)
    return compute_volumes(well, rock, settings, *more)


def volumes(well, codes=None, own=None, **given):
    return computed(well, VolumeSettings(**(SHALE | given)), codes, own)


@pytest.mark.parametrize(
    ("method", "expected"), [("linear", 0.5), ("larionov_tertiary", 0.2162), ("larionov_older", 0.33)]
)
def test_shale_volume_at_a_gamma_ray_index_of_a_half(method, expected):
    assert volumes(well_of(GR=70), shale_method=method).vsh == pytest.approx([expected], abs=1e-4)


def test_neutron_and_density_recover_a_mixed_rock():
    # 60% quartz, 20% shale and 20% water.
    well = well_of(GR=60, RHOB=0.6 * 2.65 + 0.2 * 2.485 + 0.2, NPHI=0.2 * 0.35 + 0.2)
    for shale in ("neutron_density", "least"):
        for porosity in ("density", "neutron_density"):
            found = volumes(well, shale_method=shale, porosity_method=porosity)
            assert [*found.vsh, *found.porosity] == pytest.approx([0.2, 0.2])
    assert volumes(well).total_porosity == pytest.approx([0.22])


def test_combined_neutron_density_decides_between_larionov_and_the_index():
    # At an index of a half. The separation is 0.05 in the clean rock, and 0.25 in the shale.
    well = well_of(GR=[70] * 4, RHOB=[2.32, 2.32, 2.32, np.nan], NPHI=[0.33, 0.1, 0.45, 0.33])
    assert volumes(well, clean_density=2.32, clean_neutron=0.25).vsh == pytest.approx([0.4, 0.33, 0.5, 0.5])
    assert volumes(well_of(GR=70)).vsh == pytest.approx([0.5])


def test_sonic_porosity_and_gas_porosity():
    assert volumes(well_of(GR=20, DT=82.2), porosity_method="sonic", shale_slowness=100).porosity == pytest.approx(
        [0.2]
    )
    gas = volumes(well_of(GR=20, RHOB=2.65 - 1.65 * 0.3, NPHI=0.1), porosity_method="neutron_density")
    assert gas.porosity == pytest.approx([0.2236], abs=1e-4)


def test_worked_saturations():
    rt, porosity, vsh = np.array([[20.0], [0.2], [0.2]])
    rock = equations.Electrical(0.05)
    assert equations.archie(rt, porosity, rock) == pytest.approx([0.25])
    humble = equations.Electrical(0.05, a=0.62, m=2.15)
    assert equations.archie(rt, porosity, humble) == pytest.approx([0.2221], abs=1e-4)
    # 0.8 Sw² + 0.1 Sw = 0.05
    assert equations.simandoux(rt, porosity, vsh, 2, rock) == pytest.approx([0.19519], abs=1e-5)
    # 0.22361 / (0.23492 / 1.41421 + 0.89443)
    assert equations.indonesia(rt, porosity, vsh, 2, rock) == pytest.approx([0.21084], abs=1e-5)


def test_shaly_sand_equations_become_archie_in_clean_rock():
    random = np.random.default_rng(0)
    rt, porosity = 10 ** random.uniform(-1, 3, 500), random.uniform(0, 0.4, 500)
    rock = equations.Electrical(0.03, 0.81, 1.9, 2.3)
    for equation in (equations.simandoux, equations.indonesia):
        assert equation(rt, porosity, 0 * rt, 2, rock) == pytest.approx(equations.archie(rt, porosity, rock), abs=1e-6)


def test_there_is_no_saturation_until_rw_is_known_at_formation_temperature():
    well = well_of(GR=20, RHOB=2.32, RT=20)
    assert np.isnan(volumes(well).sw).all()
    lacking = volumes(well, rw=0.1, rw_temperature_c=25)
    assert np.isnan(lacking.sw).all()
    assert "Give its temperature" in str(lacking.notes[0])
    logged = well_of(GR=20, RHOB=2.32, RT=20, TEMP=71.5)
    for each, given in (
        (well, {"temperature_c": 71.5}),
        (well, {"gradient_c_km": 56.5, "ground_depth_m": 1000}),
        (logged, {}),
    ):
        assert volumes(each, rw=0.1, rw_temperature_c=25, **given).sw == pytest.approx([0.25])


def test_parameters_differ_by_formation_facies_and_well():
    tops = Intervals(np.array([2001.0]), np.array([2003.0]), ("Hod Fm.",))
    local = [
        {"formation": "HOD FORMATION", "matrix_density": 2.71},
        {"facies": 7, "fluid_density": 0.8},
        {"well": "B", "matrix_density": 2.87},
    ]
    found = volumes(well_of(tops, GR=[20] * 4, RHOB=[2.3] * 4), np.array([1, 1, 7, 7]), local=local)
    assert found.porosity == pytest.approx([0.35 / 1.65, 0.41 / 1.71, 0.41 / 1.91, 0.35 / 1.85])


def test_own_curves_stand_in_all_the_way_down():
    found = volumes(well_of(RT=20), own={"porosity": np.array([0.2]), "vsh": np.array([0.1])}, rw=0.05)
    assert found.sw == pytest.approx([0.25])
    assert not found.notes


def test_salt_and_coal_are_not_porous_rock():
    found = volumes(well_of(GR=[20, 20, 20], RHOB=[2.05, 1.4, 2.1], NPHI=[0, 0.6, 0.05], DT=[67, 130, 100]))
    assert found.porosity == pytest.approx([0, 0, 1 / 3])


def test_gas_sand_that_is_as_light_as_coal_keeps_a_porosity():
    found = volumes(well_of(GR=[20] * 9, RHOB=[1.825] * 9, NPHI=[0.1] * 9))
    assert found.porosity == pytest.approx(np.sqrt((0.5**2 + 0.1**2) / 2))


def test_the_gradient_runs_from_the_sea_bed_and_is_refused_where_that_is_unknown():
    well, given = well_of(GR=20, RHOB=2.32, RT=20), {"gradient_c_km": 30, "rw": 0.1, "rw_temperature_c": 25}
    offshore = replace(well, typed_elevation_m=25.0, site=Site(ground_m=-1475.0))
    assert volumes(offshore, **given).temperature_c == pytest.approx([5 + 30 * 0.5])
    unknown = volumes(well, **given)
    assert np.isnan(unknown.sw).all()
    assert "ground or sea bed" in str(unknown.notes[0])


def test_an_exception_s_rw_does_not_take_the_temperature_of_another():
    given = {"rw": 0.1, "rw_temperature_c": 25, "temperature_c": 71.5}
    found = volumes(well_of(GR=[20, 20], RHOB=[2.32] * 2), np.array([1, 7]), local=[{"facies": 7, "rw": 0.03}], **given)
    assert found.rw == pytest.approx([0.05, 0.03])


def test_a_well_of_one_rock_is_not_stretched_into_sand_and_shale():
    well = well_of(GR=np.linspace(95, 125, 100), RHOB=[2.3] * 100)
    assert computed(well, VolumeSettings()).vsh.min() > 0.5
    found = computed(well, VolumeSettings(shale_method="linear"))
    assert np.isnan(found.vsh).all()
    assert "must be typed" in str(found.notes[0])


def test_parameters_that_cannot_work_say_why(tmp_path):
    with pytest.raises(InputError, match=r"clean gamma ray \(90\) must be less than the shale's \(40\)"):
        study_of(tmp_path, planted_logs()[0], prepare={"volumes": {"clean_gr": 90, "shale_gr": 40}})
    crossed = computed(well_of(GR=np.linspace(20, 100, 100)), VolumeSettings(clean_gr=150))
    assert "must be less than" in str(crossed.notes[0])


def test_impedances_and_moduli():
    curves = with_derived(well_of(RHOB=2.5, DT=304800 / 4000, DTS=304800 / 2000).logs).curves
    found = [curves[name].values[0] for name in ("AI", "SI", "GMOD", "KMOD", "YMOD")]
    assert found == pytest.approx([10000, 5000, 10, 80 / 3, 80 / 3])


def test_computed_volumes_can_be_clustered_and_follow_their_parameters(tmp_path):
    logs, rock = planted_logs()
    tables = {"prepare": {"steps": [{"kind": "volumes"}]}, "features": {"curves": ["VSH_CALC", "PHIE_CALC"]}}
    engine, study = study_of(tmp_path, logs, **tables)
    assert engine.features(study).names == ("VSH_CALC", "PHIE_CALC")
    for matrix in (2.65, 2.71):
        curve = engine.curves(study.updated({"prepare.volumes.matrix_density": matrix}), "A").curves["PHIE_CALC"]
        assert curve.values[rock == "sandstone"].mean() == pytest.approx((matrix - 2.2) / (matrix - 1), abs=0.005)


def test_a_washed_out_log_is_rebuilt_and_marked(tmp_path):
    logs, _ = planted_logs()
    washed = logs.assign(RHOB=logs.RHOB.mask(logs.DEPTH.between(1035, 1055)))
    engine, study = study_of(tmp_path, washed, prepare={"steps": [{"kind": "rebuild", "curve": "RHOB"}]})
    curves, gap = engine.prepared(study, "A").logs.curves, washed.RHOB.isna().to_numpy()
    assert np.abs(curves["RHOB"].values - logs.RHOB)[gap].mean() < 0.05
    assert curves["RHOB"].values[~gap] == pytest.approx(logs.RHOB[~gap])
    assert (curves["RHOB_SYN_FLAG"].values == gap).all()
    assert "synthetic" in curves["RHOB"].description


def test_a_filled_gap_takes_the_level_of_the_log_around_it(tmp_path):
    logs = planted_logs(rows=3000)[0]
    logs["RHOB"] += 0.15 * (logs.DEPTH > 1150)
    washed = logs.assign(RHOB=logs.RHOB.mask(logs.DEPTH.between(1215, 1225)))
    engine, study = study_of(tmp_path, washed, prepare={"steps": [{"kind": "rebuild", "curve": "RHOB"}]})
    errors = engine.prepared(study, "A").logs.curves["RHOB"].values - logs.RHOB
    assert abs(errors[washed.RHOB.isna()].mean()) < 0.025


def test_a_shale_lighter_than_the_shale_point_has_no_effective_porosity():
    assert volumes(well_of(GR=200, RHOB=2.2)).porosity == pytest.approx([0])


def test_a_conductivity_gives_the_saturation_of_its_resistivity_and_a_shallow_log_gives_none(tmp_path):
    logs = planted_logs(rows=300)[0]
    rest, units = logs.drop(columns="RDEP"), LAS_UNITS | {"COND": "mS/m", "LLS": "ohm.m"}
    wells = logs, rest.assign(COND=1000 / logs.RDEP), rest.assign(LLS=logs.RDEP)
    engine, study = study_of(tmp_path, *wells, units=units, prepare={"volumes": {"rw": 0.05}})
    deep, conductive, shallow = (well_volumes(engine, study, name).sw for name in "ABC")
    assert np.nanmin(deep) < 0.9
    np.testing.assert_allclose(conductive, deep, atol=1e-4)
    assert np.isnan(shallow).all()
