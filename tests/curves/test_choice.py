"""Which curves are clustered, and how wells that were logged differently are compared."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import adjusted_rand_score

from core.base.cache import Cache
from core.commands.remembered import Remembered, with_remembered
from core.engine.engine import Engine
from core.exports.notes import study_notes
from core.prepare.masks import padding
from core.prepare.recipe.overlap import best_overlap
from core.study.schema import parse_study
from core.study.toml import study_text
from core.wells.well import Curve
from core.workspace.store import FileStore
from core.workspace.study_file import read_study
from tests.prepare.builders import DEPTH, wavy
from tests.wells import UNITS, planted_logs, study_of, write_las

LOGS, ROCK = planted_logs()
UPPER = np.arange(len(LOGS)) < 600
MORE_UNITS = UNITS | dict.fromkeys(("ILD", "LLD", "RMED"), "ohm.m") | {"CILD": "mS/m", "GK": "uR/h", "NPSS": "v/v"}

LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def chosen(engine, study):
    return [column.name for column in engine.clustered_curves(study)]


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def notes(engine, study):
    return "\n".join(study_notes(engine, study))


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def two_runs():
    lower = LOGS.drop(columns="RDEP").assign(ILD=LOGS.RDEP.where(UPPER), LLD=LOGS.RDEP.where(~UPPER))
    return lower.assign(RHOB=LOGS.RHOB.where(~UPPER), NPHI=LOGS.NPHI.where(~UPPER))


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_the_run_that_overlaps_the_other_logs_is_chosen(tmp_path):
    logs = two_runs().rename(columns={"ILD": "RDEP"})
    engine, study = study_of(tmp_path, logs, units=MORE_UNITS)
    assert chosen(engine, study) == ["GR", "RHOB", "NPHI", "DTC", "LLD"]
    assert "LLD is clustered in place of RDEP" in notes(engine, study)


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_each_well_gives_its_own_best_run(tmp_path):
    engine, study = study_of(tmp_path, LOGS.rename(columns={"RDEP": "ILD"}), two_runs(), units=MORE_UNITS)
    assert chosen(engine, study)[-1] == "ILD"
    assert engine.features(study).well("B").complete.sum() == (~UPPER).sum()


@given(st.lists(st.lists(st.integers(1, 2**12 - 1), min_size=1, max_size=3), min_size=1, max_size=4))
def test_no_other_choice_of_runs_keeps_more_logs(masks):
    def curve(mask):
        return Curve("", "", np.array([1.0 if mask >> row & 1 else np.nan for row in range(12)]))

    def most(rest, rows):
        if not rest:
            return 0
        kept = [1 + most(rest[1:], rows & mask) for mask in rest[0] if (rows & mask).bit_count() > least]
        return max([most(rest[1:], rows), *kept])

    least = 0.1 * max(mask.bit_count() for runs in masks for mask in runs)
    best = [each for each in best_overlap([[curve(mask) for mask in runs] for runs in masks]) if each]
    assert len(best) == most(masks, 2**12 - 1)
    assert np.isfinite(sum(each.values for each in best)).sum() > least


@pytest.mark.parametrize(
    ("changes", "units", "said"),
    [
        ({"RHOB": 2.3}, {}, "RHOB is not clustered: it has one value throughout"),
        ({"RHOB": np.nan}, {}, "RHOB is not clustered: it has no usable values"),
        ({"RHOB": 900 * LOGS.RHOB}, {"RHOB": "cps"}, "RHOB is not clustered: it is in cps"),
        ({"DTC": LOGS.DTC.where(LOGS.index < 40)}, {}, "DTC is not clustered: too few of its depths"),
    ],
)
def test_an_unused_main_log_is_named_with_the_reason(tmp_path, changes, units, said):
    assert said in notes(*study_of(tmp_path, LOGS.assign(**changes), units=UNITS | units))


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_a_log_that_few_wells_have_is_named(tmp_path):
    without = LOGS.drop(columns="DTC")
    assert "1 of 3 fitted wells have it: DTC" in notes(*study_of(tmp_path, LOGS, without, without))


@pytest.mark.parametrize(
    ("old", "new", "values", "said"),
    [
        ("GR", "GK", LOGS.GR / 12, "multiplied by 12"),
        ("NPHI", "NPSS", LOGS.NPHI + 0.04, "sandstone matrix"),
        ("RDEP", "CILD", 1000 / LOGS.RDEP, "CILD stands in for RDEP"),
        ("RDEP", "RMED", LOGS.RDEP, "RMED stands in for RDEP"),
    ],
)
@pytest.mark.parametrize("odd_first", [False, True])
def test_the_same_rock_logged_another_way_has_the_same_features(tmp_path, old, new, values, said, odd_first):
    wells = [LOGS, LOGS.drop(columns=old).assign(**{new: values})][:: -1 if odd_first else 1]
    engine, study = study_of(tmp_path, *wells, units=MORE_UNITS, features=LOGS_ALONE if new == "GK" else {})
    assert_allclose(*(well.matrix for well in engine.features(study).wells), atol=1e-6)
    assert adjusted_rand_score(ROCK, engine.facies_log(study, "B").numbers) > 0.9
    assert odd_first or said in notes(engine, study)


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_a_name_that_the_user_explained_means_the_same_in_a_predicted_well(tmp_path):
    odd = LOGS.rename(columns={"NPHI": "Q7"})
    engine, study = study_of(
        tmp_path, odd, odd.assign(Q7=100 * odd.Q7), imports={"A.las": {"families": {"Q7": "neutron"}}}
    )
    features = engine.features(study.updated({"wells.1.role": "predict", "features": LOGS_ALONE}))
    assert "Q7" in features.names
    assert_allclose(*(well.matrix for well in features.wells), atol=1e-6)


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_padding_is_masked_at_the_ends_and_nowhere_else():
    values, expected = wavy(30, 120), np.zeros(200, dtype=bool)
    values[:10], values[10:20], values[90:110], values[-8:] = 0, 33.3, 60, values[-8]
    values[-1] = 12
    expected[:20] = expected[-8:] = True
    assert (padding(DEPTH, values) == expected).all()


@pytest.mark.parametrize("values", [np.repeat([30.0, 90, 45, 110], 50), np.repeat(wavy(30, 120, 40), 5), np.ones(200)])
def test_a_blocked_log_has_no_padding(values):
    assert not padding(DEPTH, values).any()


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_one_runs_padding_does_not_hide_the_next_runs_values(tmp_path):
    write_las(tmp_path / "1.las", LOGS.assign(GR=LOGS.GR.where(UPPER, 77.7))[:800], "A")
    write_las(tmp_path / "2.las", LOGS[550:], "A")
    engine = Engine(Cache(), tmp_path)
    study = engine.resolve(parse_study({"format": 2, "wells": [{"logs": ["1.las", "2.las"]}]}))
    assert_allclose(engine.prepared(study, "A").logs.curves["GR"].values, LOGS.GR)
    assert "200 of GR (run 1)" in notes(engine, study)
    unmasked = engine.prepared(study.updated({"prepare.mask_impossible": False}), "A")
    assert (unmasked.logs.curves["GR"].values[600:800] == 77.7).all()


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_impossible_plug_values_are_flagged_and_left_out(tmp_path):
    plugs = {"Depth (m)": [1002, 1004, 1007, 1009], "Porosity (%)": [21, 111, -3, 18], "Kair (mD)": [90, 80, 5, -1]}
    pd.DataFrame(plugs).to_csv(tmp_path / "plugs.csv", index=False)
    engine, study = study_of(tmp_path, LOGS, well={"plugs": "plugs.csv"})
    porosity, permeability = engine.prepared(study, "A").plugs.curves.values()
    assert_allclose(porosity.values, [0.21, np.nan, np.nan, 0.18])
    assert_allclose(permeability.values, [90, 80, 5, np.nan])
    assert "111% at 1004.00 m, -3% at 1007.00 m" in notes(engine, study)


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_a_remembered_family_goes_into_the_study_itself(tmp_path):
    store, odd = FileStore(tmp_path / "library" / "files"), LOGS.rename(columns={"NPHI": "q7"})
    Remembered.beside(store).set("Q7", "neutron")
    engine, study = study_of(tmp_path, odd, odd, units=UNITS | {"q7": "v/v"})
    first = study.model_copy(update={"wells": study.wells[:1]})
    assert list(with_remembered(engine, store, study, first).imports) == ["B.las"], "old files stay as they are"
    (tmp_path / "study.toml").write_text(study_text(with_remembered(engine, store, study, None)), "utf-8")
    Remembered.beside(store).set("Q7", None)
    assert with_remembered(engine, store, study, None) == study
    assert "q7" not in chosen(engine, study)
    assert "q7" in chosen(engine, engine.resolve(read_study(tmp_path / "study.toml")))


LOGS_ALONE = {"fluid": "keep", "mixed_rocks": False}
"""The rock is read well by well, so it takes no scale and no meaning of a curve from another well."""


def test_a_remembered_family_passes_over_a_curve_in_another_unit(tmp_path):
    store = FileStore(tmp_path / "library" / "files")
    Remembered.beside(store).set("Q7", "neutron")
    engine, study = study_of(tmp_path, LOGS.assign(Q7=LOGS.DTC), units=UNITS | {"Q7": "psi"})
    assert not with_remembered(engine, store, study, None).imports
