import io

import lasio
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.scheme.notes import unlabelled_rock_share, well_scheme_notes
from core.analysis.scheme.rule_preview import component_expression, fitted_to_core, preview
from core.analysis.scoring.transfer import fitted_alone, fitted_shares, standing
from core.analysis.statistics.fitted import study_components
from core.base.errors import InputError
from core.base.expressions import parse
from core.commands.apply.saved_engine import SavedEngine
from core.exports.las import las_file
from core.exports.model_file import model_text, parse_model
from core.facies.log import SOURCES
from core.facies.presets import PRESETS
from core.facies.rule_fitting import fitted_condition
from core.facies.rules import holds
from core.facies.scheme import Polygon, Rule
from core.prepare.steps.curve_edits import evaluate
from core.prepare.steps.surroundings import around
from core.study.schema import WellEntry
from tests.exports.commands import exported
from tests.facies.schemes import LIME, SAND, SHALE, coaly_logs, facies_at
from tests.wells import planted_logs, study_of, write_core

FACIES = [{"code": 0, "name": "Tight"}, {"code": 90000, "name": "Coal"}]
COAL = {"facies": 90000, "when": "RHOB < 1.9 and NPHI > 0.45"}
SEAM = 1024.55


@pytest.fixture(scope="module")
def coaly(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wells")
    write_core(folder / "core.csv")
    scheme = {"facies": FACIES, "rules": [COAL]}
    return study_of(folder, coaly_logs(), coaly_logs(1).drop(columns="NPHI"), well={"core": "core.csv"}, scheme=scheme)


def sources(engine, study, *depths):
    log = engine.facies_log(study, "A")
    return [SOURCES[each] for each in log.source[log.rows_at(np.array(depths))]]


def test_a_rules_facies_is_counted_and_named_when_a_well_is_set_beside_the_fitted_ones(tmp_path):
    engine, study = study_of(tmp_path, coaly_logs(), coaly_logs(1), scheme={"facies": FACIES, "rules": [COAL]})
    study = study.updated({"wells.1.role": "predict", "model.k": 3})
    assert fitted_shares(engine, study)[-1] == standing(engine, study, "B").shares[-1] == pytest.approx(20 / 900)
    assert fitted_alone(engine, study, "B").titles[-1] == "A5 Coal"


def test_a_facies_that_only_a_pick_gives_has_not_vanished_from_a_predicted_well(tmp_path):
    picks = [{"top_m": 1000, "base_m": 1008, "facies": 7}]
    logs = planted_logs()[0], planted_logs(1)[0]
    engine, study = study_of(tmp_path, *logs, well={"picks": picks}, scheme={"facies": [{"code": 7}]})
    assert standing(engine, study.updated({"wells.1.role": "predict"}), "B").vanished == ()


def test_a_rules_samples_leave_the_fit_and_its_scaling(coaly):
    engine, study = coaly
    features = engine.features(study.updated({"features.recipe": "published", "resolution.smoothing_m": 0}))
    assert features.fitted_rows["A"] == slice(0, 880)
    np.testing.assert_allclose(features.samples.matrix.mean(axis=0), 0, atol=1e-6)


def test_a_pick_comes_before_a_rule_and_a_rule_before_the_model_however_thin(coaly):
    engine, study = coaly
    pick = {"top_m": 1024.0, "base_m": 1024.3, "facies": 0}
    study = study.updated({"wells.0.picks": [pick], "facies.thinnest_bed_m": 5})
    depths = 1024.15, SEAM, SHALE + 2
    assert [each.code for each in facies_at(engine, study, *depths)] == [0, 90000, 3]
    assert sources(engine, study, *depths) == ["hand", "rule", "model"]


def test_the_first_rule_that_holds_wins_unless_it_is_off(coaly):
    engine, study = coaly
    for enabled, code in ((True, 0), (False, 90000)):
        changed = study.updated({"scheme.rules": [{"facies": 0, "when": "DTC > 125", "enabled": enabled}, COAL]})
        assert facies_at(engine, changed, SEAM)[0].code == code


def test_a_well_that_lacks_a_rules_curve_is_told_of_and_a_curve_that_none_has_is_refused(coaly):
    engine, study = coaly
    assert "Rule 1 was skipped: there is no curve 'NPHI'" in str(well_scheme_notes(engine, study, "B")[0])
    with pytest.raises(InputError, match="Rule 1 fits no well: there is no curve 'RHOBB'"):
        engine.legend(study.updated({"scheme.rules": [{"facies": 0, "when": "RHOBB < 2"}]}))


def test_a_thin_seam_does_not_take_a_coarse_cell(coaly):
    engine, study = coaly
    assert sources(engine, study.updated({"resolution.path": "vsp", "resolution.step_m": 5.0}), SEAM) == ["model"]


def test_a_polygons_sides_are_straight_on_a_logarithmic_axis(coaly):
    logs = coaly[0].whole(coaly[1], "A").logs
    points = ((0, 0.1), (100, 10_000), (100, 0.1))
    gamma, deep = logs.curves["GR"].values, logs.curves["RDEP"].values
    found = holds(logs, Rule(facies=0, polygon=Polygon(x="GR", y="RDEP", points=points, log_y=True)))
    np.testing.assert_array_equal(found, (gamma < 100) & (np.log10(deep) < gamma / 20 - 1))


def test_a_component_is_written_as_a_sum_of_curves(coaly):
    engine, study = coaly
    study = study.updated({"resolution.smoothing_m": 0})
    well, components = engine.features(study).well("A"), study_components(engine, study)
    written = evaluate(engine.whole(study, "A").logs, component_expression(engine, study, 0, "A"))
    scores = (well.matrix - components.mean) @ components.vectors[:, 0]
    np.testing.assert_allclose(written[well.complete], scores[well.complete], atol=0.1)


def test_the_coal_preset_finds_a_seam_too_thin_to_read_its_density_and_the_preview_counts_it(tmp_path):
    logs, _ = planted_logs()
    logs.loc[250:252, ["RHOB", "NPHI", "DTC"]] = 2.05, 0.47, 120
    engine, study = study_of(tmp_path, logs)
    taken = [preview(engine, study, Rule(facies=0, when=each.condition(bool)), ()).wells[0] for each in PRESETS]
    assert [(each.beds, round(each.thickness_m, 3)) for each in taken] == [(1, 0.3), (0, 0), (0, 0), (0, 0)]


@pytest.mark.parametrize(
    ("rock", "changes", "taken"),
    [
        ("Coal", {}, True),
        ("Coal", {"CALI": 11}, False),
        ("Coal", {"GR": 220}, False),
        ("Coal", {"NPHI": 0.15}, False),
        ("Coal", {"NPHI": np.nan}, False),
        ("Coal", {"NPHI": np.nan, "RHOB": 1.5}, True),
        ("Anhydrite", {}, True),
        ("Anhydrite", {"PEF": 3.1}, False),
        ("Anhydrite", {"RHOB": 2.71, "NPHI": 0}, False),
        ("Anhydrite", {"RHOB": 2.97, "NPHI": 0, "PEF": np.nan}, True),
    ],
)
def test_a_preset_takes_a_thin_bed_of_its_rock_and_not_what_mimics_it(tmp_path, rock, changes, taken):
    beds = {
        "Coal": {"GR": 70, "RHOB": 2.0, "NPHI": 0.47, "DTC": 120},
        "Anhydrite": {"GR": 30, "RHOB": 2.8, "NPHI": 0.08, "PEF": 4.8},
    }
    logs, bed = planted_logs()[0].assign(CALI=8.5, PEF=3.0), beds[rock] | changes
    logs.loc[250:254, list(bed)] = list(bed.values())
    engine, study = study_of(tmp_path, logs)
    rule = Rule(facies=0, when=next(each for each in PRESETS if each.name == rock).condition(bool))
    assert np.flatnonzero(preview(engine, study, rule, ()).wells[0].rows).tolist() == [*range(250, 255)] * taken


def test_the_rock_around_a_depth_ends_at_a_hole():
    depth = np.r_[np.arange(0, 20, 0.5), np.arange(22, 24, 0.5)]
    assert around(depth, np.where(depth < 21, 1.0, 2.0)).tolist() == [1] * 40 + [2] * 4


def test_a_conditions_numbers_are_fitted_to_core(coaly):
    engine, study = coaly
    when = fitted_to_core(engine, study, Rule(facies=0, when="RHOB > 2.8"), (), ["limestone"])
    found = preview(engine, study, Rule(facies=0, when=when), ())
    assert found.taken["limestone"] > 295 > 5 > found.taken["shale"]


def test_a_condition_is_fitted_as_it_will_act_within_its_outline_and_after_earlier_rules(coaly):
    engine, study = coaly
    dense = Polygon(x="GR", y="RHOB", points=((0, 2.55), (200, 2.55), (200, 3), (0, 3)))
    loose, rest = Rule(facies=0, when="RHOB > 2.2"), Rule(facies=1, when="RHOB < 2.55")
    assert fitted_to_core(engine, study, loose, (), ["limestone"]) != loose.when
    assert fitted_to_core(engine, study, loose, [rest], ["limestone"]) == loose.when
    assert fitted_to_core(engine, study, loose.model_copy(update={"polygon": dense}), (), ["limestone"]) == loose.when


def test_a_number_is_not_moved_for_the_sake_of_one_well():
    density, well = np.tile([1.5, 1.85, 2.4], 3), np.repeat([0, 1, 2], 3)

    def fitted(odd_wells):
        wanted = (density < 1.6) | ((density < 2) & (well < odd_wells))
        return fitted_condition("D < 1.7", lambda text: parse(text).evaluate({"D": density}, 9) == 1, wanted, well)

    assert (fitted(1), fitted(2)) == ("D < 1.7", "D < 1.87")


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(990, 1095), st.integers(1, 20), st.sampled_from([0, 90000])), max_size=4))
def test_picks_change_their_own_depths_alone_and_the_last_wins(coaly, given_picks):
    engine, study = coaly
    picks = [{"top_m": top, "base_m": top + thick, "facies": code} for top, thick, code in given_picks]
    plain, picked = engine.facies_log(study, "A"), engine.facies_log(study.updated({"wells.0.picks": picks}), "A")
    codes = np.array(engine.legend(study).exported_codes())
    expected = codes[plain.numbers]
    for top, thick, code in given_picks:
        expected[(plain.depth_m > top) & (plain.depth_m < top + thick)] = code
    np.testing.assert_array_equal(codes[picked.numbers], expected)
    np.testing.assert_array_equal(picked.without_picks().numbers, plain.numbers)


def test_a_few_picks_teach_a_well_with_no_core(tmp_path):
    picks = [{"top_m": top, "base_m": top + 4, "facies": code} for code, top in ((1, 1003), (2, 1013), (3, 1023))]
    picks.append({"top_m": 1031, "base_m": 1039, "facies": 3, "teaches": False})
    scheme = {"facies": [{"code": code} for code in (1, 2, 3)]}
    engine, study = study_of(
        tmp_path, planted_logs()[0], well={"picks": picks}, scheme=scheme, model={"algorithm": "trained"}
    )
    assert [each.code for each in facies_at(engine, study, SAND + 60, LIME + 60, SHALE + 60, 1035)] == [1, 2, 3, 3]
    assert engine.facies_log(study, "A").without_picks().numbers_at(np.array([1035.0])) == 1


@pytest.mark.parametrize("algorithm", ["kmeans", "trained"])
def test_exports_hold_codes_and_sources_and_the_saved_model_repeats_them(coaly, algorithm):
    engine, study = coaly
    facies = [
        *FACIES,
        {"code": 10, "name": "Clean, dry", "core": ["sandstone", "limestone"]},
        {"code": 20, "core": "shale"},
    ]
    pick = {"top_m": 1002, "base_m": 1003, "facies": 0, "teaches": False}
    study = study.updated({"scheme.facies": facies, "wells.0.picks": [pick], "model.algorithm": algorithm})
    text = exported(engine, study, "facies.csv")
    table = pd.read_csv(io.BytesIO(text)).query("well == 'A'").set_index("depth_m")
    assert table.loc[[1002.55, SEAM, 1005.05], ["facies", "name", "source", "automatic"]].to_numpy().tolist() == [
        [0, "Tight", "hand", 10],
        [90000, "Coal", "rule", 90000],
        [10, "Clean, dry", "model", 10],
    ]
    beds = pd.read_csv(io.BytesIO(exported(engine, study, "beds.csv")))
    assert beds.loc[1, ["top_m", "base_m", "facies", "source"]].tolist() == [1002, 1003, 0, "hand"]
    las = lasio.read(io.StringIO(las_file(engine, study, "A").decode()))
    np.testing.assert_array_equal(np.c_[las["FACIES"], las["AUTOMATIC"]], table[["facies", "automatic"]])
    np.testing.assert_array_equal(las["SOURCE"], table.source.map(SOURCES.index))
    assert (las.params.FACIES_90000.value, las["PROB_90000"].sum()) == ("Coal", 20)

    saved = SavedEngine(parse_model(model_text(engine, study), "model.json"), {"A.las": engine.root / "A.las"})
    again = saved.study_of(WellEntry(name="A", logs=("A.las",)), {})
    repeated = pd.read_csv(io.BytesIO(exported(saved, again, "facies.csv"))).set_index("depth_m")
    pd.testing.assert_frame_equal(repeated, table, check_dtype=False, atol=1e-3)


def test_rock_that_no_pick_taught_is_unfamiliar_to_a_trained_model(tmp_path):
    picks = [{"top_m": top, "base_m": top + 9, "facies": code} for code, top in ((1, 1000), (2, 1010))]
    scheme = {"facies": [{"code": 1}, {"code": 2}]}
    engine, study = study_of(tmp_path, planted_logs()[0], well={"picks": picks}, scheme=scheme)
    assert unlabelled_rock_share(engine, study, "A") < 0.02
    assert unlabelled_rock_share(engine, study.with_algorithm("trained"), "A") == pytest.approx(1 / 3, abs=0.05)
