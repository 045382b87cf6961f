"""`apply` on a well that is called like one of the model's study. The wells are synthetic."""

import pytest

from tests.exports.commands import facieslab, run, summary, table, write_study
from tests.wells import planted_logs, write_las


def write_well(path, uwi, seed):
    write_las(path, planted_logs(seed)[0], "A-1")
    path.write_text(path.read_text().replace("~Curve", f"UWI. {uwi} :\n~Curve"))
    return path


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(("uwi", "is_same"), [("15-003-00001", True), ("", True), ("42-501-20130", False)])
def test_only_the_same_well_takes_its_picks_and_corrections(tmp_path, uwi, is_same, listed):
    well = {"logs": write_well(tmp_path / "a.las", "15-003-00001", 0).name}
    well["picks"] = [{"top_m": 1005.0, "base_m": 1020.0, "facies": 10}]
    step = {"kind": "gain_offset", "well": "A-1", "curve": "RHOB", "offset": -0.1}
    study = write_study(tmp_path, [well], scheme={"facies": [{"code": 10}]}, prepare={"steps": [step]})
    run(study, tmp_path / "out")
    given = write_well(tmp_path / "other.las", uwi, 1)
    if listed:
        given = write_study(tmp_path, [{"logs": given.name}])
    facieslab("apply", tmp_path / "out/model.json", given, "--out", tmp_path / "new")
    facies, notes = table(tmp_path / "new/facies.csv"), " ".join(summary(tmp_path / "new")["notes"])
    assert ((facies.facies == 10).sum(), "Corrected RHOB" in notes) == ((150, True) if is_same else (0, False))
    assert set(facies.well) == {"A-1" if is_same else "A-1 (42-501-20130)"}
