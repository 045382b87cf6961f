"""Running the commands as a script does, on planted wells."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pandas as pd
import tomli_w

from app import main
from components.server.downloads import DOWNLOADS
from core.exports.output import joined
from core.exports.package import package_files
from core.exports.registry import request_for
from tests.wells import planted_logs, write_core, write_las


class Finished(NamedTuple):
    code: int
    out: str
    error: str


def facieslab(*arguments, code=0):
    out, error, found = io.StringIO(), io.StringIO(), 0
    try:
        with redirect_stdout(out), redirect_stderr(error):
            main([str(each) for each in arguments])
    except SystemExit as stop:
        found = stop.code
    assert found == code, error.getvalue()
    return Finished(found, out.getvalue(), error.getvalue())


def write_study(folder, wells, **tables):
    path = folder / "study.toml"
    path.write_text(tomli_w.dumps({"format": 2, "wells": wells, "model": {"k": 3}} | tables), encoding="utf-8")
    return path


def two_wells(folder, *, predicted=None, **tables):
    """A study of a cored, fitted well A and a predicted well B, which has a hole and a stretch with no density."""
    logs = planted_logs(seed=1, top=2000.0)[0].drop(range(400, 450))
    logs.loc[600:650, "RHOB"] = float("nan")
    write_las(folder / "A.las", planted_logs()[0], "A")
    write_las(folder / "B.las", logs, "B")
    write_core(folder / "core.csv")
    wells = [{"logs": ["A.las"], "core": "core.csv"}, {"logs": ["B.las"], "role": "predict"} | (predicted or {})]
    return write_study(folder, wells, **tables)


def run(study, out, *more, code=0):
    """`run` without its figures, which most tests do not read."""
    return facieslab("run", study, "--out", out, "--no-report", *more, code=code)


def table(path):
    return pd.read_csv(path, dtype={"well": str, "lithology": str, "name": str})


def summary(folder):
    return json.loads((folder / "summary.json").read_text("utf-8"))


def contents(folder):
    """Every file under a folder, with its bytes."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows_of(path, well):
    return [line for line in path.read_text("utf-8").splitlines() if line.startswith(f"{well},")]


def exported(engine, study, key, **asked):
    """The bytes of one of the Export menu's downloads."""
    return joined(DOWNLOADS[key][1].make(request_for(engine, study, **asked)))


def package(engine, study, unit=None):
    """The geomodeller's package, by path."""
    return {path: joined(content) for path, content in package_files(request_for(engine, study, unit=unit))}
