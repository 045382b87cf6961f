"""What the interpreter set by hand in a well reaches `apply`."""

import pytest

from tests.exports.commands import facieslab, run, summary, table, write_study
from tests.wells import planted_logs, write_core, write_las

SCHEME = {"facies": [{"code": 90, "name": "Coal"}]}
PICK = {"top_m": 1012.0, "base_m": 1014.0, "facies": 90}


@pytest.fixture
def folder(tmp_path):
    write_las(tmp_path / "A.las", planted_logs()[0], "A")
    (tmp_path / "tops.csv").write_text("well,formation,top_m\nA,Upper,1000\nA,Middle,1030\nA,Lower,1060\n")
    return tmp_path


def apply(folder, *files):
    return facieslab(
        "apply", folder / "out/model.json", *(folder / each for each in files), "--out", folder / "new", "--jobs", 1
    )


def check_same(folder, *names):
    for name in names:
        assert (folder / "new" / name).read_bytes() == (folder / "out" / name).read_bytes()


def test_a_study_with_picks_can_be_given_to_apply(folder):
    run(write_study(folder, [{"logs": "A.las", "picks": [PICK]}], scheme=SCHEME), folder / "out")
    apply(folder, "study.toml")
    check_same(folder, "facies.csv")
    assert (table(folder / "new/facies.csv").source == "hand").sum() == 20
    assert not any("were not used" in note for note in summary(folder / "new")["notes"])

    write_study(folder, [{"logs": "A.las", "picks": [PICK | {"base_m": 1020.0}]}], scheme=SCHEME)
    apply(folder, "study.toml")
    check_same(folder, "facies.csv")
    assert any("were not used" in note for note in summary(folder / "new")["notes"])


@pytest.mark.parametrize("tops", [{"tops": "tops.csv"}, {}], ids=["amended", "picked alone"])
def test_picked_tops_and_a_typed_elevation_hold_in_apply(folder, tops):
    well = {"logs": "A.las", "elevation_m": 25.0, "top_picks": [{"formation": "Middle", "top_m": 1044.0}]}
    run(write_study(folder, [well | tops], pay={}), folder / "out")
    apply(folder, "A.las", *tops.values())
    check_same(folder, "zones.csv", "properties.csv")
    assert table(folder / "new/zones.csv").set_index("zone").top_m["Middle"] == 1044
    assert table(folder / "new/properties.csv").tvdss_m[0] == pytest.approx(975.05)


def test_a_moved_top_means_nothing_without_the_table_that_it_amends(folder):
    well = {"logs": "A.las", "tops": "tops.csv", "top_picks": [{"formation": "Middle", "top_m": 1044.0}]}
    run(write_study(folder, [well], pay={}), folder / "out")
    apply(folder, "A.las")
    assert list(table(folder / "new/zones.csv").zone) == ["Whole well"]


def test_a_trained_model_keeps_the_tops_of_its_wells_and_names_a_well_that_has_none(folder):
    write_core(folder / "core.csv")
    write_las(folder / "B.las", planted_logs(seed=1)[0], "B")
    well = {"logs": "A.las", "core": "core.csv", "tops": "tops.csv"}
    picks = {"top_picks": [{"formation": "Middle", "top_m": 1044.0}]}
    run(write_study(folder, [well | picks], model={"algorithm": "trained"}), folder / "out")
    for files in (["A.las"], ["A.las", "tops.csv"]):
        assert "logs alone" not in apply(folder, *files).error
        check_same(folder, "facies.csv")
    assert "for lack of any top that the model knows: B." in apply(folder, "A.las", "B.las").error

    (folder / "tops.csv").write_text("well,formation,top_m\nB,Elsewhere,1000\n")
    assert "logs alone" in apply(folder, "B.las", "tops.csv").error
    (folder / "tops.csv").write_text("well,formation,top_m\nB,Upper,1000\n")
    assert "logs alone" not in apply(folder, "B.las", "tops.csv").error


def test_a_rule_on_vertical_depth_gets_the_survey(folder):
    (folder / "survey.csv").write_text("well,MD,inclination,azimuth\nA,0,0,0\nA,500,30,0\nA,1100,30,0\n")
    scheme = SCHEME | {"rules": [{"facies": 90, "when": "TVD > 980"}]}
    run(write_study(folder, [{"logs": "A.las", "survey": "survey.csv"}], scheme=scheme), folder / "out")
    apply(folder, "A.las", "survey.csv")
    check_same(folder, "facies.csv")
    assert set(table(folder / "new/facies.csv").source) == {"model", "rule"}


def test_the_elevation_of_a_checkshot_gives_the_same_subsea_depths(folder):
    rows = [f"A,{depth},{depth - 25},{depth * 0.8}" for depth in range(100, 1200, 100)]
    (folder / "shots.csv").write_text("\n".join(["well,TVD,TVDSS,TWT (ms)", *rows]))
    run(write_study(folder, [{"logs": "A.las", "vsp": "shots.csv"}], pay={}), folder / "out")
    apply(folder, "A.las", "shots.csv")
    check_same(folder, "facies.csv", "properties.csv")
    assert table(folder / "new/properties.csv").tvdss_m[0] == pytest.approx(975.05)
