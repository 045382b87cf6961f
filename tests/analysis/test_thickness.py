"""Formations as the statistics count them."""

import pandas as pd
import pytest

from core.analysis.statistics.separability import separability, separability_notes
from core.analysis.statistics.thickness import tallies, thickness_table
from tests.wells import planted_logs, study_of

TOPS = [
    ("Upper Gp", 1000, 1040),
    ("NO FORMAL NAME", 1000, 1010),
    ("Middle Fm", 1010, 1040),
    ("Lower Gp", 1040, 1090),
    ("NO FORMAL NAME", 1060, 1090),
]


@pytest.fixture
def opened(tmp_path):
    pd.DataFrame(TOPS, columns=["formation", "top_m", "base_m"]).to_csv(tmp_path / "tops.csv", index=False)
    return study_of(tmp_path, planted_logs()[0], well={"tops": "tops.csv"})


def test_units_with_no_formal_name_are_not_pooled(opened):
    engine, study = opened
    table = thickness_table(tallies(engine, study, ["A"]), engine.legend(study))
    thickness = table.groupby("Formation")["Thickness, m"].sum()
    assert thickness.filter(like="NO FORMAL").to_dict() == pytest.approx(
        {"NO FORMAL NAME, from 1000 m": 10, "NO FORMAL NAME, from 1060 m": 30}
    )
    result = separability(engine, study.updated({"discriminant.groups": "formation"}))
    counts = (result.training + result.test).sum(axis=1)
    assert dict(zip(result.group_names, counts, strict=True)) == {"Upper Gp": 100, "Middle Fm": 300, "Lower Gp": 500}


def test_variables_left_out_for_one_reason_share_a_sentence(opened):
    engine, study = opened
    result = separability(engine, study.updated({"discriminant.tolerance": 0.999999}))
    assert len(result.model.left_out) == 4
    assert " ".join(separability_notes(result)).count("left out") == 1


def test_a_well_that_the_zone_cuts_is_not_called_whole(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], planted_logs(1)[0], well={"top_m": 1060})
    table = thickness_table(tallies(engine, study, study.names), engine.legend(study))
    totals = table.groupby(["Well", "Formation"])["Thickness, m"].sum().round(1).to_dict()
    assert totals == {("A", "Study zone"): 30, ("B", "Whole well"): 90}
