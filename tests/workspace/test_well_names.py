"""Whatever names a well follows it when it is renamed, and goes when it is removed."""

from core.study.edits import with_well_renamed, without_well
from core.study.schema import Study, parse_study
from tests.wells import planted_logs, write_las


def study_naming(well):
    pick = {"top_m": 1001, "base_m": 1002, "facies": 10}
    return {
        "format": 2,
        "wells": [
            {"id": "a", "name": well, "logs": "a.las", "picks": [pick]},
            {"id": "b", "name": "B", "logs": "b.las"},
        ],
        "scheme": {"facies": [{"code": 10, "name": "Sand"}]},
        "prepare": {
            "steps": [{"kind": "core_shift", "well": each, "shift_m": 1} for each in (well, "B")],
            "volumes": {"local": [{"well": well, "rw": 0.1}, {"formation": "Hugin", "rw": 0.2}]},
        },
        "vsp": {"elevation_m": {well: 25}},
    }


def test_settings_follow_a_renamed_well_and_go_with_a_removed_one(tmp_path):
    write_las(tmp_path / "a.las", planted_logs()[0], "Wildcat")
    study = parse_study(study_naming("Wildcat"))
    assert with_well_renamed(study, tmp_path, "Wildcat", "Discovery") == parse_study(study_naming("Discovery"))
    left = without_well(study, "Wildcat")
    assert "Wildcat" not in left.model_dump_json()
    assert [len(each) for each in (left.prepare.steps, left.prepare.volumes.local)] == [1, 1]


def test_no_other_table_names_a_well():
    """One that comes to must join `core/study/edits.py` and the study above. A file's answers name the file's own."""
    tables = {name: each.get("properties", {}) for name, each in Study.model_json_schema()["$defs"].items()}
    naming = {name for name, keys in tables.items() if any("well" in key for key in keys) and "enabled" not in keys}
    assert naming == {"Study", "FieldSettings", "LocalParameters", "Contact", "Answers"}
