import numpy as np
import pytest

from components.pages.compare.scorecard_figures import contingency_figure
from core.analysis.scheme.editing import (
    applied,
    draft_of,
    import_scheme,
    remove_facies,
    suggest_from_core,
    with_facies,
)
from core.analysis.scheme.notes import column_shares, legend_notes
from core.analysis.scoring.consensus import consensus
from core.analysis.scoring.scorecard import scorecard
from core.base.errors import InputError
from core.facies.colours import UNLIKE_ROCKS
from core.facies.scheme import Scheme
from core.study.schema import parse_study
from core.study.scheme_file import parse_scheme, scheme_text
from tests.facies.schemes import LIME, SAND, SHALE, coaly_logs, edited, facies_at, merged, row_at
from tests.wells import planted_logs, study_of, write_core

CLEAN_AND_SEAL = [
    {"code": 10, "name": "Clean", "core": ["Sandstone", "limestone"], "net": True},
    {"code": 65000, "name": "Seal", "core": "shale"},
]
EVERY_DEPTH = 1000.05 + 0.1 * np.arange(900)


@pytest.fixture(scope="module")
def cored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wells")
    write_core(folder / "core.csv")
    return study_of(folder, planted_logs()[0], planted_logs(1)[0], well={"core": "core.csv"})


@pytest.fixture(scope="module")
def uncored(tmp_path_factory):
    return study_of(tmp_path_factory.mktemp("wells"), coaly_logs(), coaly_logs(1))


def names(engine, study, *depths, well="A"):
    return [facies.name for facies in facies_at(engine, study, *depths, well=well)]


@pytest.mark.parametrize("model", [{"k": 3}, {"k": 7}, {"algorithm": "trained"}])
def test_core_classes_put_many_clusters_in_one_facies(cored, model):
    engine, study = cored
    study = study.updated({"scheme.facies": CLEAN_AND_SEAL, "model": model})
    found = facies_at(engine, study, SAND, LIME, SHALE, well="B")
    assert [(each.code, each.net) for each in found] == [(10, True), (10, True), (65000, False)]
    assert (found[2].lithology, found[2].pattern) == ("shale", "shale")


def test_a_cluster_of_a_rock_that_a_scheme_lacks_has_no_code_and_is_told_of(cored):
    engine, study = cored
    study = study.updated({"scheme.facies": [{"code": 1, "core": ["sandstone", "tuff"]}, CLEAN_AND_SEAL[1]]})
    (lime,) = facies_at(engine, study, LIME)
    assert (lime.label, engine.legend(study).exported_codes()[lime.number]) == ("U2", None)
    assert "no code: U2 limestone" in legend_notes(engine, study)[0]
    assert "no fitted well has: tuff" in legend_notes(engine, study)[1]


def test_beside_a_scheme_that_stands_for_no_core_clusters_keep_numbers_that_are_free(uncored):
    engine, study = uncored
    study = study.updated({"scheme.facies": [{"code": 2, "name": "Coal"}]})
    assert [each.code for each in facies_at(engine, study, SAND, LIME, SHALE)] == [1, 4, 3]
    assert engine.legend(study).exported_codes() == [None, 1, 2, 3, 4]


def test_a_name_given_at_a_higher_k_leaves_that_given_at_a_lower_one(uncored):
    engine, study = uncored
    study = study.updated({"model.k": 2})
    both = names(engine, study, SAND, LIME)
    assert both[0] == both[1]
    study = edited(engine, study, SAND, name="Clean").updated({"model.k": 4})
    draft = draft_of(engine, study)
    lime = next(each for each in row_at(engine, study, draft, SAND).clusters if draft.loose[each]["code"] == 2)
    draft.move(lime, draft.add("Tight").key)
    study = applied(engine, study, draft)
    assert names(engine, study, SAND, LIME) == ["Clean", "Tight"]
    assert names(engine, study.updated({"model.k": 2}), SAND, LIME) == ["Clean", "Clean"]


@pytest.mark.parametrize("k", [4, 5, 6, 9])
def test_a_name_stays_on_all_its_rock_and_no_other_when_its_cluster_splits(uncored, k):
    engine, study = uncored
    study = edited(engine, study.updated({"model.k": 4}), LIME, name="Mine")
    before, after = (np.array(names(engine, s, *EVERY_DEPTH)) == "Mine" for s in (study, study.updated({"model.k": k})))
    assert (before & after).sum() > 0.9 * (before | after).sum()


def test_names_outlast_a_well_that_is_renamed_predicted_or_removed(uncored):
    engine, study = uncored
    alone = edited(engine, study.updated({"wells.1.role": "predict"}), SAND, name="Pay")
    swapped = alone.updated({"wells.0.role": "predict", "wells.1.role": "fit", "wells.0.name": "Other"})
    assert names(engine, swapped, SAND, well="B") == ["Pay"]
    pooled = edited(engine, study, SAND, name="Pay")
    assert names(engine, pooled.updated({"wells": [pooled.wells[1].model_dump()]}), SAND, well="B") == ["Pay"]


def test_a_merge_keeps_the_name_of_its_target_and_can_be_taken_apart(uncored):
    engine, study = uncored
    joined = merged(engine, edited(engine, study, SHALE, name="Seal"), LIME, into=SHALE)
    assert names(engine, joined, LIME, SHALE) == ["Seal", "Seal"]
    draft = draft_of(engine, joined)
    draft.move(engine.legend(study).numbers.tolist().index(2), None)
    parted = applied(engine, joined, draft)
    np.testing.assert_array_equal(engine.facies_log(parted, "A").numbers, engine.facies_log(study, "A").numbers)
    assert len(parted.scheme.assignments) == 1


def test_a_merge_takes_only_its_own_rock_in_another_algorithm_and_in_the_consensus(uncored):
    engine, study = uncored
    study = merged(engine, edited(engine, study.updated({"model.k": 4}), SAND, name="Clean"), LIME, into=SAND)
    for algorithm in ("gmm", "ward"):
        found = names(engine, study.with_algorithm(algorithm), SAND, LIME, SHALE + 2)
        assert [each == "Clean" for each in found] == [True, True, False]
    voted = consensus(engine, study, "A", ("gmm", "ward")).numbers_at(np.array([SAND, LIME]))
    assert [engine.legend(study).facies[number - 1].name for number in voted] == ["Clean", "Clean"]


def test_applying_an_untouched_draft_changes_nothing(cored):
    engine, study = cored
    assert applied(engine, study, draft_of(engine, study)) == study


def test_a_suggestion_from_core_follows_the_core_and_yields_to_a_drag(cored):
    engine, study = cored
    draft = draft_of(engine, study)
    suggest_from_core(engine, study, draft)
    study = applied(engine, study, draft)
    assert [(f.name, f.core, f.net) for f in study.scheme.facies if f.net] == [("sandstone", ("sandstone",), True)]
    assert not study.scheme.assignments
    assert names(engine, merged(engine, study, LIME, into=SHALE).updated({"model.k": 5}), LIME) == ["shale"]


def test_the_clusters_of_a_removed_facies_follow_its_core_class(cored):
    engine, study = cored
    draft = draft_of(engine, study)
    suggest_from_core(engine, study, draft)
    rows = {row.fields["name"]: row for row in draft.rows}
    typed = {row.key: row.fields for row in draft.rows}
    draft.retype(typed | {rows["shale"].key: rows["shale"].fields | {"core": ["shale", "limestone"]}})
    remove_facies(engine, study, draft, rows["limestone"].key)
    assert names(engine, applied(engine, study, draft), LIME, SHALE) == ["shale", "shale"]


def test_one_facies_is_not_learned_and_the_core_classes_that_are_left_out_are_named(cored):
    engine, study = cored
    study = study.updated({"scheme.facies": CLEAN_AND_SEAL[:1], "model.algorithm": "trained"})
    with pytest.raises(InputError, match="no facies of the scheme stands for shale"):
        engine.fit(study)


def test_a_coded_core_class_can_be_listed_by_its_title():
    scheme = Scheme(facies=[{"code": 1, "core": ["Sandstone", "shale"]}, {"code": 2, "core": ["65000"]}])
    assert list(map(scheme.facies_of, ("30000", "65000", "70000"))) == [1, 2, None]


def test_the_codes_have_no_part_in_what_is_learned(cored):
    engine, study = cored
    study = study.updated({"scheme.facies": CLEAN_AND_SEAL, "model.algorithm": "trained"})
    renumbered = study.updated({"scheme.facies.1.code": 5})
    np.testing.assert_array_equal(engine.memberships(study, "B"), engine.memberships(renumbered, "B")[:, ::-1])


def test_picks_and_rules_follow_a_changed_code(uncored):
    engine, study = uncored
    study, code = with_facies(engine, study, None, "Coal")
    pick = {"top_m": 1001, "base_m": 1002, "facies": code}
    study = study.updated({"scheme.rules": [{"facies": code, "when": "RHOB < 1.9"}], "wells.1.picks": [pick]})
    study = study.updated({"prepare.volumes.local": [{"facies": code}]})
    study = edited(engine, study, 1024.5, code=90)
    assert study.prepare.volumes.local[0].facies == 90
    assert (study.scheme.rules[0].facies, study.wells[1].picks[0].facies) == (90, 90)


def test_a_pick_under_a_trained_model_keeps_every_core_class(cored):
    engine, study = cored
    study, _ = with_facies(engine, study.updated({"model.algorithm": "trained"}), 1)
    assert names(engine, study, SAND, LIME, SHALE) == ["sandstone", "limestone", "shale"]


def test_an_exported_scheme_gives_another_study_its_facies_and_rules(cored):
    engine, study = cored
    scheme = {"locked": True, "facies": CLEAN_AND_SEAL, "rules": [{"facies": 65000, "when": "GR > 140"}]}
    text = scheme_text(study.updated({"scheme": scheme}).scheme)
    other = edited(engine, study.updated({"model.k": 5}), SAND, name="Old")
    draft = draft_of(engine, other)
    import_scheme(engine, other, draft, parse_scheme(b"\xef\xbb\xbf" + text.encode(), "scheme.toml"))
    other = applied(engine, other, draft)
    assert names(engine, other, SAND, LIME, SHALE) == ["Clean", "Clean", "Seal"]
    assert [(rule.facies, rule.when) for rule in other.scheme.rules] == [(65000, "GR > 140")]


def test_a_locked_scheme_takes_no_new_facies(cored):
    engine, study = cored
    with pytest.raises(InputError, match="locked"):
        with_facies(engine, study.updated({"scheme": {"locked": True, "facies": CLEAN_AND_SEAL}}), None, "Coal")


@pytest.mark.parametrize("content", [b"\xff\xfe\x00", b"code = ", b"format = 2", b"scheme = 3", b"[[scheme.facies]]"])
def test_a_file_that_is_no_scheme_is_refused_by_name(content):
    with pytest.raises(InputError, match=r"mine\.toml"):
        parse_scheme(content, "mine.toml")


@pytest.mark.parametrize(
    ("scheme", "picks", "words"),
    [
        ({"facies": [{"code": 1}, {"code": 1}]}, [], "2 facies have the code 1"),
        ({"facies": [{"code": 1, "core": ["s"]}, {"code": 2, "core": ["S"]}]}, [], "'s' stands in 2 facies"),
        ({"rules": [{"facies": 9, "when": "GR > 1"}]}, [], "rule 1 gives facies 9"),
        ({"facies": [{"code": 9}], "rules": [{"facies": 9, "when": "GR + 1"}]}, [], "not a condition"),
        ({"facies": [{"code": 9}], "rules": [{"facies": 9, "when": "open('x') > 1"}]}, [], "no function 'open'"),
        ({}, [{"top_m": 1, "base_m": 2, "facies": 4}], "pick 1 of well 1 gives facies 4"),
        ({"facies": [{"code": 4}]}, [{"top_m": 2, "base_m": 1, "facies": 4}], "must lie above"),
    ],
)
def test_a_scheme_that_contradicts_itself_is_refused(scheme, picks, words):
    with pytest.raises(InputError, match=words):
        parse_study({"format": 2, "wells": [{"logs": ["a.las"], "picks": picks}], "scheme": scheme})


def test_the_legends_shares_are_those_of_the_column_after_picks(uncored):
    engine, study = uncored
    pick = {"top_m": 1000, "base_m": 1045, "facies": 50}
    study = study.updated({"scheme.facies": [{"code": 50}], "wells.0.picks": [pick]})
    assert [column_shares(engine, study, well)[-1] for well in "AB"] == pytest.approx([0.5, 0])


def test_a_new_facies_takes_no_clusters_colour(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], model={"k": 5})
    before = [each.colour for each in engine.legend(study).facies]
    *clusters, new = engine.legend(with_facies(engine, study, None, "Mine")[0]).facies
    assert [each.colour for each in clusters] == before
    assert new.colour not in before


def test_a_cluster_with_no_rock_takes_another_colour_and_not_a_shade_when_the_scheme_has_its_own(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0])
    own = engine.legend(study).facies[0].colour
    first, *others = engine.legend(study.updated({"scheme.facies": [{"code": 10, "colour": own}]})).facies
    assert first.colour in set(UNLIKE_ROCKS) - {each.colour for each in others}


def test_an_imported_scheme_changes_no_pick_and_loses_no_rule(cored):
    engine, study = cored
    own = [{"code": 10, "name": "Tuff"}, {"code": 20, "name": "Coal"}, {"code": 30, "name": "Unused"}]
    study = study.updated(
        {
            "scheme": {"facies": own, "rules": [{"facies": 20, "when": "GR > 110"}]},
            "wells.0.picks": [{"top_m": 1004, "base_m": 1006, "facies": 10}],
            "prepare.volumes.local": [{"facies": 10, "m": 1.7}],
        }
    )
    theirs = [{"code": 10, "name": "Sand"}, {"code": 20, "name": "Shale"}, {"code": 30, "name": "coal"}]
    rules = [{"facies": 30, "when": "GR > 110"}, {"facies": 10, "when": "PEF < 2"}, {"facies": 20, "when": "GR > 90"}]
    draft = draft_of(engine, study)
    import_scheme(engine, study, draft, Scheme(facies=theirs, rules=rules))
    study = applied(engine, study, draft)
    assert [(each.code, each.name) for each in study.scheme.facies] == [
        (10, "Sand"),
        (20, "Shale"),
        (30, "coal"),
        (40, "Tuff"),
    ]
    assert names(engine, study, SAND, SHALE) == ["Tuff", "coal"]
    assert [(rule.facies, rule.enabled) for rule in study.scheme.rules] == [(30, True), (10, False), (20, True)]
    assert study.prepare.volumes.local[0].facies == 40


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("given", ["rule", "pick"])
def test_under_a_trained_model_a_core_class_and_its_namesake_are_one_facies(cored, given, typed):
    engine, study = cored
    study, code = study.updated({"model.algorithm": "trained"}), 10
    if typed:
        study = study.updated({"scheme.facies": [{"code": code, "name": "Shale"}]})
    else:
        study, code = with_facies(engine, study, None, "Shale")
    rule, pick = {"facies": code, "when": "GR > 125"}, {"top_m": 1080, "base_m": 1082, "facies": code}
    study = study.updated({"scheme.rules": [rule]} if given == "rule" else {"wells.1.picks": [pick]})
    assert sorted(each.name.lower() for each in engine.legend(study).facies) == ["limestone", "sandstone", "shale"]
    assert facies_at(engine, study, SHALE, well="B")[0].code == code


def test_the_scorecards_agreement_lies_on_its_diagonal_under_any_codes(cored):
    engine, study = cored
    rocks = {30: "limestone", 10: "shale", 20: "sandstone"}
    study = study.updated(
        {"scheme.facies": [{"code": code, "name": rock, "core": rock} for code, rock in rocks.items()]}
    )
    (cells, _) = contingency_figure(scorecard(engine, study), engine.legend(study), "facies")["data"]
    assert (np.diag(cells["z"]) > 95).all()
