"""Going back to a scenario, and the table of what differs."""

from types import SimpleNamespace

import pytest

from components.pages.compare.differences import differences_table
from components.pages.compare.scenarios import SAFETY_PIN, _ends, _shown, gone_back, scenario_flow
from components.pages.compare.scorecard_words import wells_table
from components.server.lab import Scene
from core.study.edits import under_present_names
from core.study.scenarios import pin, same_settings
from core.study.schema import parse_study
from tests.wells import planted_logs, study_of

PINNED = pin(parse_study({"format": 2, "wells": [{"name": "A", "logs": ["aaaaaaaa/a.las"]}]}), "First")


LATER = [
    ({"model.k": 3}, ["Number of facies, k", "8", "3"]),
    ({"model.algorithm": "ward"}, ["Algorithm", "k-means", "Ward"]),
    ({"wells.0.top_m": 3048}, ["A: Top", "–", "10000 ft"]),
    (
        {
            "wells.0.picks": [{"top_m": 304.8, "base_m": 609.6, "facies": 10}],
            "scheme.facies": [{"code": 10, "name": "Sand"}],
        },
        ["A: Pick, 1000.0 ft to 2000.0 ft", "–", "F10"],
    ),
    ({"scheme.facies": [{"code": 10, "name": "Sand"}]}, ["F10", "–", "Sand"]),
    ({"pay": {"sw_below": 0.6}}, ["Pay: Water saturation below", "0.5", "0.6"]),
    ({"zone.kind": "core"}, ["Zone", "whole", "core"]),
    ({"prepare.steps": [{"kind": "despike", "curves": ["GR"]}]}, ["Mask spikes", "–", "GR"]),
]


@pytest.mark.parametrize(("changes", "row"), LATER)
def test_a_later_setting_is_listed_by_its_label_and_is_kept_on_going_back(changes, row):
    later = PINNED.updated(changes)
    assert row in differences_table({"Old": PINNED.scenarios[0], "New": later}, "ft").to_numpy().tolist()
    back = gone_back(later, later.scenarios[0])
    assert same_settings(back, PINNED)
    assert same_settings(gone_back(back, back.scenarios[1]), later)


def test_going_back_from_pinned_settings_pins_nothing():
    assert gone_back(PINNED.updated({"view.cross-x": "GR"}), PINNED.scenarios[0]).scenarios == PINNED.scenarios


def test_steps_differ_by_their_keys_and_their_order():
    spikes, flats = {"kind": "despike"}, {"kind": "flat_lines"}
    lists = {"One": [spikes, flats], "Two": [flats, spikes | {"threshold": 4}], "Three": [spikes, flats]}
    table = differences_table({title: PINNED.updated({"prepare.steps": steps}) for title, steps in lists.items()})
    assert table["Setting"].tolist() == ["Mask spikes: Threshold", "Order of the steps"]
    assert table.iloc[0].tolist()[1:] == ["6", "4", "6"]


def test_going_back_keeps_later_work_once():
    later = PINNED.updated({"wells.0.core": "bbbbbbbb/core.csv"})
    study = gone_back(later, later.scenarios[0])
    assert study.wells == PINNED.wells
    assert (study.scenarios[1].title, study.scenarios[1].wells) == (SAFETY_PIN, later.wells)

    there = gone_back(study, study.scenarios[1])
    assert there.wells == later.wells
    assert gone_back(there, there.scenarios[0]) == study


def test_a_corrected_file_of_the_same_name_is_a_difference():
    corrected = PINNED.updated({"wells.0.logs": ["cccccccc/a.las"], "wells.0.core": "bbbbbbbb/core.csv"})
    assert differences_table({"Old": PINNED.scenarios[0], "New": corrected}).to_numpy().tolist() == [
        ["A: Logs", "a.las (aaaaaa)", "a.las (cccccc)"],
        ["A: Core", "–", "core.csv"],
    ]


def test_a_scenario_follows_wells_that_swap_names():
    wells = [{"name": name, "logs": [f"{name}.las"]} for name in "AB"]
    steps = [{"kind": "despike", "well": "A"}]
    study = pin(parse_study({"format": 2, "wells": wells, "prepare": {"steps": steps}}), "First")
    swapped = study.updated({"wells.0.name": "B", "wells.1.name": "A"})
    scenario = under_present_names(swapped.scenarios[0], swapped)
    assert (scenario.entry("B").logs, scenario.prepare.steps[0].well) == (("A.las",), "B")


def test_rock_that_moves_to_another_code_differs(tmp_path):
    scheme = {"facies": [{"code": 10}, {"code": 20}], "rules": [{"facies": 10, "when": "GR < 42"}]}
    engine, study = study_of(tmp_path, planted_logs()[0], scheme=scheme, model={"k": 2}, resolution={"smoothing_m": 0})
    moved = study.updated({"scheme.rules.0.facies": 20})
    assert scenario_flow(engine, study, study, "A").differing_share == 0
    assert scenario_flow(engine, study, moved, "A").differing_share == pytest.approx(1 / 3, abs=0.01)
    named = study.updated({"scheme.facies.0.name": "Lime", "scheme.facies.1.name": "Sand"})
    swapped = named.updated({"scheme.facies.0.code": 20, "scheme.facies.1.code": 10, "scheme.rules.0.facies": 20})
    for same in swapped, named.updated({"scheme.facies.0.name": "Chalk"}):
        assert scenario_flow(engine, named, same, "A").differing_share == 0
    assert scenario_flow(engine, named, swapped.updated({"scheme.rules.0.facies": 10}), "A").differing_share > 0.3


@pytest.mark.parametrize("pinned", [1, 3, 6])
@pytest.mark.parametrize("chosen", [{}, {"view.scenario-from": "now"}])
def test_going_back_leaves_the_baseline_with_the_settings_that_it_had(pinned, chosen):
    def baseline_k(study):
        scene = Scene(None, study, "A")
        assert chosen or _ends(scene)[0] in _shown(scene)
        return next((each for each in study.scenarios if each.id == _ends(scene)[0]), study).model.k

    study = PINNED
    for k in range(2, pinned + 1):
        study = pin(study.updated({"model.k": k}), str(k))
    study = study.updated({"model.k": 20} | chosen)
    assert baseline_k(gone_back(study, study.scenarios[-1])) == baseline_k(study) == (20 if chosen else 8)


def test_what_is_left_to_facieslab_is_listed_as_automatic():
    typed = PINNED.updated({"features.curves": ["GR"], "vsp.vs_vp": 0.5})
    table = differences_table(
        {"Old": PINNED, "New": typed}, "m", lambda each: [] if each.features.curves else ["GR", "DT"]
    )
    assert table[["Old", "New"]].to_numpy().tolist() == [["automatic: GR, DT", "GR"], ["automatic", "0.5"]]


def test_the_scorecard_lists_a_blind_well_before_those_that_were_fitted():
    def scores(name):
        beds = SimpleNamespace(core_to_facies_m=1.0, facies_beds=1, core_beds=1)
        return SimpleNamespace(
            name=name, blind=name == "C", boundaries=beds, kappa=0, accuracy=0, ari=0, nmi=0, samples=1
        )

    listed = wells_table(Scene(None, PINNED, "A"), SimpleNamespace(wells=map(scores, "ABCD")))
    assert listed["Well"].tolist() == list("CABD")
