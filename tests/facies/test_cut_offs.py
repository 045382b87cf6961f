"""Rules that cover a whole well, and rules on computed curves that a well lacks. The wells are synthetic."""

import numpy as np
import pytest

from core.analysis.scheme.notes import well_scheme_notes
from tests.exports.commands import facieslab, run, table, two_wells
from tests.wells import UNITS, planted_logs, study_of, write_core

FACIES = [{"code": 10, "name": "Clean"}, {"code": 20, "name": "Shaly"}]
CUT_OFFS = {"facies": FACIES, "rules": [{"facies": 10, "when": "GR < 80"}, {"facies": 20, "when": "GR >= 80"}]}


@pytest.mark.parametrize("algorithm", ["kmeans", "trained"])
def test_two_rules_can_cover_the_whole_well(tmp_path, algorithm):
    logs, rock = planted_logs()
    logs.loc[240:260, "GR"] = np.nan
    well = {"core": write_core(tmp_path / "core.csv").name}
    engine, study = study_of(tmp_path, logs, well=well, scheme=CUT_OFFS, model={"algorithm": algorithm, "k": 6})
    assert [facies.title for facies in engine.legend(study).facies] == ["F10 Clean", "F20 Shaly"]
    assert [facies.share for facies in engine.legend(study).facies] == pytest.approx([2 / 3, 1 / 3], abs=0.03)
    assert (engine.facies_log(study, "A").numbers == np.where(rock == "shale", 2, 1)).all()


def test_a_scheme_of_cut_offs_is_run_and_applied(tmp_path):
    run(two_wells(tmp_path, scheme=CUT_OFFS), tmp_path / "out")
    facieslab("apply", tmp_path / "out/model.json", tmp_path / "B.las", "--out", tmp_path / "new")
    ran, applied = (table(tmp_path / each / "facies.csv").query("well == 'B'") for each in ("out", "new"))
    assert ran.facies.tolist() == applied.facies.tolist()
    assert set(applied.facies) == {10, 20}


def porosities(folder, second, expression="PHIT - PHIE"):
    """Well A has PHIT and PHIE, and well B has only the curve named `second`."""
    logs = planted_logs()[0]
    return study_of(
        folder,
        logs.assign(PHIT=logs.NPHI + 0.05, PHIE=logs.NPHI, RILD=logs.RDEP + 1),
        logs.assign(**{second: logs.NPHI}),
        units=UNITS | dict.fromkeys(("PHIT", "PHIE", second), "v/v") | {"RILD": "ohm.m"},
        scheme={"facies": FACIES, "rules": [{"facies": 10, "when": "PHIE > 0.3"}]},
        prepare={"steps": [{"kind": "formula", "name": "X", "expression": expression}]},
    )


def test_total_porosity_does_not_stand_in_for_effective(tmp_path):
    engine, study = porosities(tmp_path, "PHIT")
    assert [bool(engine.facies_log(study, name).ruled.any()) for name in "AB"] == [True, False]
    assert "Rule 1 was skipped: there is no curve 'PHIE'" in str(well_scheme_notes(engine, study, "B")[0])
    assert "X" not in engine.whole(study, "B").logs.curves
    assert any("formula step was skipped" in str(note) for note in engine.notes(study, "B"))


def test_another_name_for_effective_porosity_does(tmp_path):
    engine, study = porosities(tmp_path, "EPOR")
    assert engine.facies_log(study, "B").ruled.sum() == 300


def test_one_curve_never_stands_for_two(tmp_path):
    engine, study = porosities(tmp_path, "PHIE", "RILD - RDEP")
    assert engine.whole(study, "A").logs.curves["X"].values == pytest.approx(1)
    assert "X" not in engine.whole(study, "B").logs.curves
