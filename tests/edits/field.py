"""Two small synthetic wells shaped like real ones: gaps, a missing log, coal, part of one cored, and nested tops."""

import numpy as np

from core.study.schema import parse_study
from tests.wells import planted_logs, write_core, write_las

TOPS = {
    "Upper Gp": 1000,
    "A Fm": 1000,
    "B Fm": 1020,
    "B1 Mbr": 1020,
    "B2 Mbr": 1032,
    "Lower Gp": 1045,
    "C Fm": 1045,
    "D Fm": 1065,
}


def write_field(folder):
    """Write the wells' files, and give their study."""
    first, second = (planted_logs(seed, rows=160, step=0.5)[0] for seed in (0, 1))
    first.loc[48:51, ["GR", "RHOB", "NPHI", "DTC", "RDEP"]] = 60, 1.5, 0.55, 130, 80
    first.loc[100:110, "GR"] = np.nan
    write_las(folder / "A.las", first, "A")
    write_las(folder / "B.las", second.drop(range(70, 80)).drop(columns="DTC"), "B")
    write_core(folder / "core.csv", beds=5)
    rows = (f"{well},{name},{top}" for well in "AB" for name, top in TOPS.items() if (well, name) != ("B", "D Fm"))
    (folder / "tops.csv").write_text("\n".join(["well,formation,top_m", *rows]))
    wells = [{"name": name, "logs": f"{name}.las", "tops": "tops.csv"} for name in "AB"]
    wells[0]["core"] = "core.csv"
    return parse_study({"format": 2, "wells": wells, "model": {"k": 3}})
