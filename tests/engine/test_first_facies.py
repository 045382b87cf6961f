"""The way to the first facies loads no slow library that it can do without."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize

from core.base.cache import Cache, digest
from core.engine import wells
from core.engine.engine import Engine
from core.stats.assignment import best_pairing
from core.study import outlines, sorting

FIRST_FACIES = """
import sys
from pathlib import Path
from components.pages.interpret import page, tracks
from components.server.factory import create_app
from components.server.lab import Lab
from core.commands.opening import open_demo, open_paths

lab = Lab(Path(sys.argv[1]))
store, engine = lab.library.files, lab.engine
for files, slow in (([Path(sys.argv[2])], {"scipy"}), ([], {"scipy.signal", "scipy.stats"})):
    study = open_paths(files, store, engine) if files else open_demo("a", store, engine)
    create_app(lab, study)
    scene = lab.scene({"study": study.model_dump(mode="json")})
    page.layout(scene)
    answer = tracks.tracks_answer(scene, None, 1)
    assert "fault" not in answer
    assert ("hatched" in answer["status"]) == bool(files)
    print(*{*slow, "sklearn", "matplotlib"} & set(sys.modules))
"""


@pytest.fixture
def gappy_logs(tmp_path):
    """A file of the usual logs, with padding at the top of one and a gap in another."""
    values = np.random.default_rng(0).normal([60, 2.4, 0.2, 80], [15, 0.1, 0.04, 8], (400, 4))
    values[:20, 0], values[200:230, 1] = 50, np.nan
    path, heading = tmp_path / "well.csv", "DEPTH (m),GR (API),RHOB (g/cc),NPHI (v/v),DT (us/ft)"
    np.savetxt(path, np.c_[1000 + 0.15 * np.arange(400), values], "%.4f", ",", header=heading, comments="")
    return path


def test_the_first_facies_import_no_slow_library(tmp_path, gappy_logs):
    command = [sys.executable, "-c", FIRST_FACIES, tmp_path / "home", gappy_logs]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], check=False)
    assert (done.returncode, done.stdout.split()) == (0, []), done.stderr


def test_a_file_is_parsed_for_sorting_again_only_when_its_bytes_change(tmp_path, gappy_logs, monkeypatch):
    parsed, read_file = [], outlines.read_file
    monkeypatch.setattr(outlines, "read_file", lambda *args: parsed.append(args) or read_file(*args))

    def sort():
        return sorting.sort_files([gappy_logs.name], tmp_path, cache=Cache(tmp_path / "cache")).study

    assert sort() == sort()
    assert len(parsed) == 1
    gappy_logs.write_text(gappy_logs.read_text().replace("(m)", "(ft)"))
    assert sort().display.depth_unit == "ft"


@pytest.mark.parametrize("count", [1, 2, 5, 30])
def test_pairing_gives_scipys_answer_with_and_without_ties(count):
    random = np.random.default_rng(count)
    for scores in (*random.random((20, count, count)), *random.integers(3, size=(50, count, count)) / 3):
        assert best_pairing(scores).tolist() == optimize.linear_sum_assignment(scores, maximize=True)[1].tolist()


def test_the_engine_does_not_parse_a_file_that_was_just_sorted(tmp_path, gappy_logs, monkeypatch):
    engine = Engine(Cache(), tmp_path)
    study = sorting.sort_files([gappy_logs.name], tmp_path, cache=engine.cache).study
    expected = digest(Engine(Cache(), tmp_path).loaded(study, study.names[0]))
    monkeypatch.setattr(wells, "read_file", None)
    assert digest(engine.loaded(study, study.names[0])) == expected
