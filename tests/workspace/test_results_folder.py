"""Two commands in one folder, and one that is killed as it swaps its results in."""

import subprocess
import sys
import time

import pytest

from core.base.errors import InputError
from core.commands.results_folder import LIST, ResultsFolder
from tests.exports.commands import contents
from tests.workspace.test_command_faults import ROOT, publish

NAMES = ("beds.csv", "facies.csv", "las/A.las", "summary.json")
KILLED_AT_A_MOVE = """
import itertools, os, pathlib, sys
from core.commands.results_folder import ResultsFolder
out, last, *names = sys.argv[1:]
moves, plain = itertools.count(), pathlib.Path.replace
pathlib.Path.replace = lambda *paths: os._exit(9) if next(moves) == int(last) else plain(*paths)
folder = ResultsFolder(pathlib.Path(out), "run", [])
with folder.draft() as draft:
    (draft / "las").mkdir()
    for name in names:
        (draft / name).write_text("new")
    folder.publish(draft)
"""


def results(out):
    return {name: text for name, text in contents(out).items() if not name.startswith(".")}


def test_a_second_command_is_refused_and_the_first_ends_whole(tmp_path):
    first = ResultsFolder(tmp_path / "out", "run", [])
    with first.draft() as draft:
        (draft / "facies.csv").write_text("first")
        with pytest.raises(InputError, match="Another command is writing"):
            publish(tmp_path / "out", {"facies.csv": "second"})
        first.publish(draft)
    assert sorted(contents(tmp_path / "out")) == [LIST, "facies.csv"]
    assert results(tmp_path / "out") == {"facies.csv": b"first"}


@pytest.mark.parametrize("last", [2, 8])
def test_a_kill_during_the_swap_leaves_the_new_results_whole(tmp_path, last):
    out = tmp_path / "out"
    publish(out, dict.fromkeys((*NAMES, "gone.csv"), "old"))
    (out / "mine.txt").write_text("mine")
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_MOVE, out, str(last), *NAMES], cwd=ROOT, check=False)
    for _ in range(400):
        if any(path.is_dir() for path in out.glob(".facieslab-draft-*")):
            time.sleep(0.05)
    assert (killed.returncode, results(out)) == (9, dict.fromkeys(NAMES, b"new") | {"mine.txt": b"mine"})
    publish(out, dict.fromkeys(NAMES, "newer"))
    assert sorted(contents(out)) == sorted([LIST, *NAMES, "mine.txt"])
