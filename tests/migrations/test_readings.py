"""Files that format 1 read otherwise, in a study that it saved."""

import numpy as np
import pytest

from core.base.cache import Cache
from core.engine.engine import Engine
from core.migrations.readings import with_old_readings
from core.study.schema import FORMAT, parse_study


def opened(tmp_path, tops=None, **tables):
    rows = "".join(f"{1000 + row / 5},{50 + row % 7},{100 + 40 * (row % 9)}\n" for row in range(60))
    (tmp_path / "a.csv").write_text(f"depth (m),GR,ILD (mmho/m)\n{rows}")
    study = parse_study({"format": FORMAT, "wells": [{"name": "A", "logs": ["a.csv"], "tops": tops}]} | tables)
    study, doubts = with_old_readings(study, tmp_path, fewer_headings=False)
    return Engine(Cache(tmp_path / "cache"), tmp_path).whole(study, "A"), doubts


def test_names_in_another_code_page_stay_as_the_study_knows_them(tmp_path):
    (tmp_path / "tops.csv").write_bytes("formation,top (m)\nБаженовская,1002\n".encode("cp1251"))
    well, doubts = opened(tmp_path, "tops.csv")
    assert well.tops.labels == ("Баженовская".encode("cp1251").decode("cp1252"),)
    assert "encoding" in doubts[0][2]


@pytest.mark.parametrize(("expression", "unit", "least"), [("1000 / ILD", "mS/m", 100), ("GR", "ohm·m", 1000 / 420)])
def test_an_induction_log_stays_a_conductivity_where_a_step_names_it(tmp_path, expression, unit, least):
    well, _ = opened(tmp_path, prepare={"steps": [{"kind": "formula", "name": "MINE", "expression": expression}]})
    curve = well.logs.curves["ILD"]
    assert (curve.unit, np.min(curve.values)) == (unit, pytest.approx(least))
