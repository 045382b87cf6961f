"""A new output, or a new kind of well data, is one definition and one line, and then appears everywhere."""

import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl

from tests.exports.commands import table, two_wells

EXTENDED = """
import sys
import pandas as pd
from core.files.kinds import KIND_TITLES, KINDS, DataKind
from core.files.tables.curves import read_curves
from core.wells.as_tables import sample_columns

KINDS["xrd"] = DataKind(
    "xrd", "XRD", ("depth", "well"), read_curves, lambda table: any(each.name == "Illite" for each in table.columns),
    lambda well: sample_columns(well.samples.get("xrd")), on_core=True,
)
KIND_TITLES["xrd"] = "XRD"

from core.exports import registry
from core.exports.table_output import Table

def count(engine, study, name):
    return pd.DataFrame({"well": [name], "beds": [len(engine.facies_log(study, name).beds().number)]})

registry.OUTPUTS += (Table(name="count", title="Bed count", help="-", of_well=count, applied=True, in_package=True),)

import facieslab
from components.server.downloads import DOWNLOADS
from core.exports.output import joined

study = facieslab.open_study(["A.las", "A minerals.csv"]).updated({"wells.0.core_shift_m": 2, "model.k": 3})
study.run("out")
study.save("bundle.zip")
assert facieslab.open_study("bundle.zip").table("xrd").depth_m.tolist() == [1003, 1004]
assert facieslab.apply_model("out/model.json", "B.las")["count"].well.tolist() == ["B"]
request = registry.request_for(study._engine, study._study)
assert joined(DOWNLOADS["count.csv"][1].make(request)).startswith(b"well,beds")
open("package.zip", "wb").write(DOWNLOADS["package.zip"][1].make(request))
"""


def test_a_new_output_and_a_new_kind_of_data_appear_everywhere(tmp_path):
    two_wells(tmp_path)
    (tmp_path / "A minerals.csv").write_text("Depth (m),Illite\n1001,0.1\n1002,0.2\n")
    script = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})\n{EXTENDED}"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert table(tmp_path / "out/count.csv").to_dict("records") == [{"well": "A", "beds": 9}]
    assert table(tmp_path / "out/prepared/xrd.csv").Illite.tolist() == [0.1, 0.2]
    assert "Bed count" in openpyxl.load_workbook(tmp_path / "out/tables.xlsx").sheetnames
    report = (tmp_path / "out/report.html").read_text("utf-8")
    assert "<summary>Bed count" in report
    assert "A minerals.csv" in report
    with zipfile.ZipFile(BytesIO((tmp_path / "package.zip").read_bytes())) as package:
        assert {"count.csv", "prepared/xrd.csv"} <= set(package.namelist())
