"""`facieslab run` of one well with its report, beside the same with `--no-report`: ``python -m benchmarks.report``."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import tomli_w

from benchmarks.dashboard import APP, at_most, force_files
from benchmarks.numerics import Row, show, timed
from core.commands.demo import paper_a

LAPS = 5


def seconds(study: Path, option: str) -> float:
    """Of the whole command, with an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, APP, "run", study, "--out", Path(folder, "out"), option]
        environment = os.environ | {"FACIESLAB_HOME": str(Path(folder, "home"))}
        return timed(lambda: subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True))[0]


def _row(title: str, study: Path) -> Row:
    laps = [[seconds(study, option) for option in ("--report", "--no-report")] for _ in range(LAPS)]
    ours, peer = map(median, zip(*laps, strict=True))
    return at_most(f"`run` with its report, {title}", "`--no-report`", None, ours, peer, "s")


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        studies = {"the demo with four algorithms": paper_a.write(Path(folder))}
        if files := force_files():
            studies["one FORCE well"] = study = Path(folder, "force.toml")
            study.write_text(tomli_w.dumps({"format": 2, "wells": [{"logs": [str(files[1].resolve())]}]}))
        return [_row(title, study) for title, study in studies.items()]


if __name__ == "__main__":
    for line in rows():
        show(line)
