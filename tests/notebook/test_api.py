import os
import re
import subprocess
import sys
from pathlib import Path

import lasio
import matplotlib
import pandas as pd
import pytest

import facieslab
from tests.exports.commands import run, table, two_wells
from tests.wells import planted_logs, write_las

ROOT = Path(__file__).parents[2]


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/notebook.md").read_text("utf-8"), re.DOTALL)
    exec("\n".join(examples), {})
    assert {"tracks.png", "mine.zip", "results", "model.json"} <= {path.name for path in tmp_path.iterdir()}


def test_every_table_of_run_is_the_same_as_a_dataframe(tmp_path):
    path = two_wells(tmp_path, pay={}, scan={"k_max": 4}, prepare={"volumes": {"rw": 0.05}})
    run(path, tmp_path / "out", "--features")
    study, written = facieslab.open_study(path), sorted((tmp_path / "out").rglob("*.csv"))
    assert len(written) >= 9
    for file in written:
        found = study.table(file.stem)
        found = found.astype(dict.fromkeys(found.select_dtypes(["Int8", "Int64", "object"]).columns, "object"))
        expected = table(file).astype(object)
        assert list(found.columns) == list(expected.columns)
        for ours, theirs in zip(found.astype(object).to_numpy().T, expected.to_numpy().T, strict=True):
            assert pd.isna(ours).tolist() == pd.isna(theirs).tolist(), file.name
            assert ours[pd.notna(ours)].tolist() == pytest.approx(theirs[pd.notna(theirs)].tolist()), file.name


def test_files_dataframes_and_lasio_objects_give_the_same_facies(tmp_path):
    path = write_las(tmp_path / "A.las", planted_logs()[0], "A")
    las = lasio.read(path)
    expected = facieslab.open_study([path]).table("facies")
    for data in (path, las, las.df(), las.df().rename_axis(None), las.df().reset_index()):
        pd.testing.assert_frame_equal(facieslab.new_study({"A": data}).table("facies"), expected)


@pytest.mark.parametrize("name", ["saved.toml", "saved.zip"])
def test_a_saved_study_outlives_the_dataframes_that_it_was_made_of(tmp_path, name):
    study = facieslab.new_study({"A": planted_logs()[0]}, {"model.k": 3})
    expected = study.table("beds")
    study.save(tmp_path / name)
    del study
    assert not list((tmp_path / "home").glob(".bundle-*"))
    pd.testing.assert_frame_equal(facieslab.open_study(tmp_path / name).table("beds"), expected)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda study: study.updated({"model.k": 1}), "model.k: must be greater than or equal to 2"),
        (lambda study: study.updated({"modle.k": 3}), "Did you mean 'model'"),
        (lambda study: study.updated({"wells.7.role": "fit"}), "Lists count from 0"),
        (lambda study: study.table("facis"), "Did you mean 'facies'"),
        (lambda study: study.figure("track"), "Did you mean 'tracks'"),
        (lambda study: study.figure("tracks", "Z"), "no well 'Z'"),
        (lambda study: study.save("study.txt"), "saved as a .toml file"),
    ],
)
def test_refusals_are_exceptions(tmp_path, ask, words):
    with pytest.raises(facieslab.InputError, match=words):
        ask(facieslab.open_study(two_wells(tmp_path)))


def test_figures_leave_the_notebooks_style_alone(tmp_path):
    study = facieslab.open_study(two_wells(tmp_path, scan={"k_max": 4}))
    with matplotlib.rc_context({"font.size": 31}):
        for name in ("tracks", "metrics", "biplot", "density-neutron", "section"):
            assert study.figure(name)._repr_png_().startswith(b"\x89PNG")
        assert matplotlib.rcParams["font.size"] == 31


def test_the_environment_and_the_thread_counts_stay_as_they_were(tmp_path):
    script = """
import os, sys
before = dict(os.environ)
import facieslab
facieslab.open_study
assert dict(os.environ) == before
import scipy.linalg, threadpoolctl
counts = lambda: [each["num_threads"] for each in threadpoolctl.threadpool_info() if each["user_api"] == "blas"]
threadpoolctl.threadpool_limits(2)
facieslab.open_study(sys.argv[1]).table("facies")
assert set(counts()) == {2} and "OPENBLAS_NUM_THREADS" not in os.environ
"""
    environment = {key: value for key, value in os.environ.items() if not key.endswith("_NUM_THREADS")}
    done = subprocess.run([sys.executable, "-c", script, two_wells(tmp_path)], cwd=ROOT, env=environment)
    assert done.returncode == 0
