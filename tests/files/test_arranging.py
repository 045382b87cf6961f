import pytest

from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.engine import Engine
from core.files.contents import Answers
from core.study import edits
from core.study.sorting import sort_files


@pytest.fixture
def study(tmp_path, write, las):
    files = {
        "a1.las": las("1 2 3\n2 2 3\n", well="WELL. A 1 :"),
        "a2.las": las("3 2 3\n4 2 3\n", well="WELL. A 1 :"),
        "b.las": las("1 2 3\n2 2 3\n", well="WELL. B 2 :"),
        "b_2_core.csv": "top,base,lithology\n1,2,sand\n",
        "tops.csv": "well,formation,top\nA 1,X,1\nC 3,X,1\n",
    }
    for name, content in files.items():
        write(name, content)
    return sort_files(list(files), tmp_path).study.updated(
        {
            "prepare.steps": [{"kind": "prefer_run", "well": "A 1", "run": 2}, {"kind": "despike", "well": "B 2"}],
            "vsp.elevation_m": {"B 2": 25},
            "imports": {"b_2_core.csv": {"depth_unit": "m"}},
        }
    )


def test_renaming_a_well_carries_its_settings(study, tmp_path):
    renamed = edits.with_well_renamed(study, tmp_path, "B 2", "Birch")
    assert renamed.prepare.steps[1].well == "Birch"
    assert renamed.vsp.elevation_m == {"Birch": 25}


def test_a_renamed_well_keeps_its_rows_of_a_table_or_else_the_name_is_refused(study, tmp_path, write, las):
    with pytest.raises(InputError, match="already"):
        edits.with_well_renamed(study, tmp_path, "B 2", "a-1")
    engine = Engine(Cache(), tmp_path)
    renamed = engine.resolve(edits.with_well_renamed(study, tmp_path, "A 1", "Alder"))
    assert engine.loaded(renamed, "Alder").tops.labels == engine.loaded(engine.resolve(study), "A 1").tops.labels
    for file in study.entry("A 1").logs:
        write(file, las("1 2 3\n2 2 3\n", well="WELL. :"))
    with pytest.raises(InputError, match=r"tops\.csv knows"):
        edits.with_well_renamed(study, tmp_path, "A 1", "Alder")


def test_removing_a_well_takes_its_settings_and_answers(study):
    left = edits.without_file(study, "b.las", "logs")
    assert left == edits.without_well(study, "B 2")
    assert (left.names, len(left.prepare.steps), left.imports) == (["A 1"], 1, {})
    with pytest.raises(InputError, match="one well at least"):
        edits.without_well(left, "A 1")


def test_removing_a_run_keeps_the_preferred_one(study):
    assert edits.without_file(study, "a1.las", "logs").prepare.steps[0].run == 1
    assert edits.without_file(study, "a2.las", "logs").prepare.steps[0].kind == "despike"


def test_joining_two_wells_leaves_no_table_behind_in_silence(study, tmp_path):
    moved = edits.with_file_moved(study, tmp_path, "b.las", "logs", "logs", "A 1")
    assert moved.study.entry("A 1").logs == ("a1.las", "a2.las", "b.las")
    assert [file.path for file in moved.files if file.problem] == ["b_2_core.csv"]


def test_an_answer_keeps_the_file_in_place_unless_it_spoils_it(study, tmp_path):
    answered = edits.with_answers(study, tmp_path, "b.las", "logs", Answers(depth_unit="ft")).study
    assert (answered.wells, answered.imports["b.las"].depth_unit) == (study.wells, "ft")
    with pytest.raises(InputError, match="base lies"):
        edits.with_answers(study, tmp_path, "b_2_core.csv", "core", Answers(columns={"top": "base", "base": "top"}))
