import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.petrophysics.pay import Rock, flags
from core.petrophysics.pay_settings import PaySettings
from core.petrophysics.rock.catalogue import LOGS, ROCKS, standard_catalogue
from core.petrophysics.rock.inputs import model_logs
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.reading import FLUID_NAMES, RockModel, reconstructed_logs
from core.petrophysics.rock.settings import RockSettings
from core.petrophysics.volume_settings import VolumeSettings
from core.petrophysics.volumes import compute_volumes
from core.wells.well import Intervals
from tests.rock.beds import BEDS, UNITS, logs_of, reading_of, well_of

EXPECTED = {
    "water sand": ("sandstone", "water", 0.25),
    "oil sand": ("sandstone", "oil", 0.25),
    "gas sand": ("sandstone", "gas", 0.26),
    "limestone": ("limestone", "water", 0.13),
    "chalk": ("limestone", "water", 0.24),
    "dolomite": ("dolomite", "water", 0.15),
    "anhydrite": ("anhydrite", "", 0.0),
    "halite": ("halite", "", 0.0),
}


def named(reading):
    return np.array([*ROCKS, ""])[reading.rock]


@pytest.mark.parametrize("bed", EXPECTED)
def test_a_textbook_bed_has_its_rock_its_fluid_and_its_porosity(bed):
    logs, beds = logs_of("mud", bed, "mud")
    reading, (rock, fluid, porosity) = reading_of(logs), EXPECTED[bed]
    assert (named(reading) == np.where(beds == bed, rock, "mudstone")).mean() > 0.98
    assert (np.array([*FLUID_NAMES, ""])[reading.fluid[beds == bed]] == fluid).mean() > 0.95
    assert reading.total_porosity[beds == bed].mean() == pytest.approx(porosity, abs=0.02)
    assert reading.bulk_volumes().sum(axis=0) == pytest.approx(1, abs=1e-4)
    assert not reading.bad_hole.any()


def test_the_volumes_give_back_the_logs():
    logs, _ = logs_of("mud", "water sand", "limestone", "halite", "dolomite", "mud")
    rebuilt = reconstructed_logs(reading_of(logs), RockModel(standard_catalogue(), Levels()), RockSettings())
    errors = np.median(abs(rebuilt - model_logs(well_of(logs).logs))[:4], axis=1)
    assert (errors < [6, 0.02, 0.02, 4]).all()


@pytest.mark.parametrize("lacking", [[], ["CALI"]])
def test_a_washout_is_flagged_and_stays_mud(lacking):
    logs, beds = logs_of("mud", "washed mud", "mud", "water sand", metres=10)
    reading = reading_of(logs.drop(columns=lacking))
    assert (named(reading)[beds == "washed mud"] == "mudstone").all()
    assert lacking or (reading.bad_hole == (beds == "washed mud")).mean() > 0.98


def test_logs_that_no_rock_explains_get_a_high_misfit_and_no_name():
    logs, beds = logs_of("mud", "water sand", "mud")
    logs.loc[beds == "water sand", ["GR", "RHOB", "NPHI", "DTC", "RDEP"]] = 5, 3.6, 0.7, 190, 0.02
    reading = reading_of(logs)
    assert (named(reading)[beds == "water sand"] == "").all()
    assert reading.misfit[beds == "water sand"].min() > 2 * reading.misfit[beds == "mud"].max()
    assert np.isnan(reading.porosity[beds == "water sand"]).all()


def test_a_neutron_that_reads_nothing_for_a_long_way_is_set_aside_and_makes_no_gas_sand_of_mud():
    logs, beds = logs_of("mud", "mud", "water sand", "mud", metres=80)
    assert (reading_of(logs).broken == -1).all()
    logs["NPHI"] = np.random.default_rng(0).normal(0.03, 0.02, len(logs))
    reading = reading_of(logs)
    assert (reading.broken[beds == "mud"] == LOGS.index("neutron")).mean() > 0.95
    assert (named(reading)[beds == "mud"] == "mudstone").mean() > 0.98
    assert str(compute_volumes(well_of(logs), reading, VolumeSettings()).notes[0]).startswith("Neutron")


def test_with_gamma_ray_alone_it_tells_sand_from_mud_and_no_more():
    logs, beds = logs_of("mud", "oil sand", "mud")
    reading = reading_of(logs[["DEPTH", "GR"]])
    assert (named(reading) == np.where(beds == "mud", "mudstone", "sandstone")).all()
    assert np.isnan(reading.total_porosity).all()
    assert (reading.fluid == -1).all()


@pytest.mark.parametrize(
    ("curve", "gain", "offset"), [("GR", 1.4, 0), ("GR", 0.7, 0), ("NPHI", 1, 0.04), ("PEF", 1, 4)]
)
def test_a_log_that_is_off_calibration_or_in_heavy_mud_changes_no_rock(curve, gain, offset):
    logs, _ = logs_of(*["mud", "water sand", "mud", "limestone"] * 3)
    off = logs.assign(**{curve: gain * logs[curve] + offset})
    assert (reading_of(off).rock == reading_of(logs).rock).mean() > 0.98


def test_the_user_s_rocks_minerals_and_end_points_hold():
    logs, beds = logs_of("mud", "dolomite", "mud", "dolomite")
    tops = Intervals(np.array([2000.0]), np.array([2050.0]), ("Hod Fm",))
    limited = named(
        reading_of(logs, tops, formations=[{"formation": "HOD FORMATION", "rocks": ["mudstone", "limestone"]}])
    )
    assert "dolomite" not in limited[logs.DEPTH < 2050]
    assert (limited[logs.DEPTH > 2061] == "dolomite").all()
    assert np.nanmax(reading_of(logs, without=["dolomite"]).volumes[3]) == 0
    usual, heavy = reading_of(logs), reading_of(logs, end_points={"dolomite": {"density": 2.95}})
    assert 0.01 < (heavy.total_porosity - usual.total_porosity)[beds == "dolomite"].mean() < 0.04


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(list(BEDS)), min_size=1, max_size=4), st.integers(0, 99))
def test_taking_away_any_one_log_never_turns_salt_coal_or_mud_into_pay(others, seed):
    logs, beds = logs_of("mud", "halite", *others, "mud", "coal", "washed mud", "anhydrite", metres=8, seed=seed)
    barren = np.isin(beds, ["mud", "washed mud", "halite", "coal", "anhydrite"])
    for lacking in UNITS:
        well, reading = well_of(logs.drop(columns=lacking)), reading_of(logs.drop(columns=lacking))
        for porosity in ("model", "density", "sonic", "neutron_density"):
            found = compute_volumes(well, reading, VolumeSettings(rw=0.05, porosity_method=porosity))
            pay = flags(Rock(found.vsh, found.porosity, found.sw, found.sw, found.sw), PaySettings())[1]
            assert not (pay[barren] == 1).any(), (lacking, porosity, set(beds[barren & (pay == 1)]))


def test_a_dead_neutron_in_wet_sand_is_not_salt():
    logs, beds = logs_of("mud", "halite", "mud", "water sand", metres=10)
    dead = beds == "water sand"
    logs.loc[dead, ["GR", "RHOB", "NPHI", "DTC", "PEF"]] = [np.nan, 2.08, 0.0, np.nan, np.nan]
    logs.loc[len(logs) - 15 :, "RDEP"] = np.nan
    salt = reading_of(logs).is_one_of("halite")
    assert salt[beds == "halite"].all()
    assert not salt[dead].any()
