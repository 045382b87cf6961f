"""A result that the study cannot give stops no other."""

import io

import lasio
import pytest

from tests.exports.commands import facieslab, package, run, summary, table
from tests.reservoir.test_pay import OWN, deviated_well, opened

NO_PLUGS = {"permeability": {}}, "needs 10 plugs", "permeability_md", "net", {"PERM_P10", "PERM_EXTRAP"}
NO_NET = {"pay": OWN | {"net_from": "facies"}}, "marked as net", "net", "permeability_md", {"NET", "PAY"}


@pytest.mark.parametrize(("tables", "why", "empty", "filled", "absent"), [NO_PLUGS, NO_NET])
def test_the_rest_is_written_and_every_reader_is_told_why(tmp_path, tables, why, empty, filled, absent):
    study, out = deviated_well(tmp_path, **tables), tmp_path / "out"
    assert why in facieslab("run", study, "--out", out).out
    properties = table(out / "properties.csv")
    assert properties[empty].isna().all()
    assert properties[filled].notna().any()
    assert (out / "zones.csv").exists() == (filled == "net")
    assert why in " ".join(summary(out)["notes"])
    assert why in (out / "report.html").read_text("utf-8").partition('id="facies"')[0]

    files = package(*opened(study))
    assert why in files["package/notes.csv"].decode()
    curves = set(lasio.read(io.StringIO(files["package/A.las"].decode())).keys())
    assert {"FACIES", "PHIE_CALC"} <= curves
    assert not curves & absent

    facieslab("apply", out / "model.json", tmp_path / "A.las", "--out", tmp_path / "applied")
    applied = table(tmp_path / "applied/properties.csv")
    assert applied[empty].isna().all()
    assert applied[filled].notna().any()
    assert ("too few plugs" if filled == "net" else why) in (tmp_path / "applied/summary.json").read_text("utf-8")


def test_a_misspelt_curve_is_still_refused(tmp_path):
    study = deviated_well(tmp_path, permeability={"curve": "PREM"})
    assert "no well has a curve 'PREM'" in run(study, tmp_path / "out", code=2).error
