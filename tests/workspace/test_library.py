import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.base.cache import Cache
from core.base.errors import InputError
from core.commands.dropped import Dropped
from core.commands.opening import open_dropped_study
from core.engine.engine import Engine
from core.study.schema import parse_study
from core.workspace.library import Library


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "home")


def study_with(library, content=b"logs", **tables):
    reference = library.files.receive(io.BytesIO(content), "a.las")
    return parse_study({"format": 2, "title": "Mine", "wells": [{"name": "A", "logs": [reference]}]} | tables)


def test_two_saves_from_one_version_both_survive(library):
    start = library.create(study_with(library))
    first = library.save(start.id, start.version, start.study.updated({"model.k": 4}))
    second = library.save(start.id, start.version, start.study.updated({"model.k": 5}))
    assert (first.id, second.id != start.id, second.study.title) == (start.id, True, "Mine (copy)")
    assert [library.open(each.id).study.model.k for each in (first, second)] == [4, 5]
    assert library.open(start.id, start.version).study == start.study


def test_a_tab_whose_study_was_deleted_carries_on_with_a_copy_once_its_files_are_added_again(library):
    start = library.create(study_with(library))
    library.delete(start.id)
    saved = library.save(start.id, start.version, start.study.updated({"model.k": 4}))
    logs = library.files.path(library.open(saved.id).study.wells[0].logs[0])
    assert not logs.exists()
    study_with(library)
    assert logs.read_bytes() == b"logs"


def test_opening_the_same_study_again_carries_on(library, tmp_path):
    study = study_with(library)
    start = library.resume(study)
    library.save(start.id, start.version, study.updated({"model.k": 4}))
    assert Library(tmp_path / "home").resume(study).study.model.k == 4


def test_deleting_a_study_removes_only_the_files_that_no_other_names(library):
    kept, gone = library.create(study_with(library)), library.create(study_with(library, b"other"))
    library.duplicate(kept.id)
    library.delete(kept.id)
    library.delete(gone.id)
    library.sweep()
    assert [each.title for each in library.listing()] == ["Mine (copy)"]
    assert [library.files.path(each.study.wells[0].logs[0]).exists() for each in (kept, gone)] == [True, False]


@pytest.mark.parametrize(
    "name", ["../../out.las", "..\\..\\out.las", "..", "", "CON", "a\x00b:c.las", "é" * 400 + ".las"]
)
def test_an_uploaded_name_stays_a_name(library, name):
    path = library.files.path(library.files.receive(io.BytesIO(b"x"), name))
    assert (path.read_bytes(), path.resolve().parent.parent) == (b"x", library.files.root)


@pytest.mark.parametrize("place", ["wells.0.core", "scenarios"])
@pytest.mark.parametrize("path", ["{own}", "../own.csv", "0" * 24 + "/../../own.csv", "0" * 24 + "/.."])
def test_a_study_from_a_browser_can_name_no_other_file(library, tmp_path, place, path):
    study = study_with(library).updated({"wells.0.core": path.format(own=tmp_path / "own.csv")})
    if place == "scenarios":
        study = study_with(library, scenarios=[study.model_dump()])
    with pytest.raises(InputError, match="not a file that was added"):
        library.files.confine(study)


def test_a_dropped_study_does_not_follow_its_paths(library, tmp_path):
    (tmp_path / "own.csv").write_text("depth,GR\n1,2\n2,3\n")
    text = f"format = 2\n[[wells]]\nlogs = ['{tmp_path / 'own.csv'}']"
    dropped = library.files.receive(io.BytesIO(text.encode()), "s.toml")
    with pytest.raises(InputError, match=r"needs own\.csv"):
        open_dropped_study(Dropped("s.toml", dropped), [], library.files, Engine(Cache(), library.files.root))


@pytest.mark.skipif(os.name != "posix", reason="permissions are POSIX")
def test_saved_work_is_private(library, tmp_path):
    saved = library.create(study_with(library))
    made = [*(tmp_path / "home").iterdir(), tmp_path / "home" / "studies" / saved.id / "study.toml"]
    assert [path.stat().st_mode & 0o077 for path in made] == [0] * len(made)


SAVE_FOREVER = """
import itertools, os, sys, time
from pathlib import Path
from core.workspace.library import Library

library = Library(Path(sys.argv[1]))
saved, flush, writes = library.open(sys.argv[2]), os.fsync, itertools.count(1)

def stall(handle):
    if next(writes) == int(sys.argv[3]):
        os.ftruncate(handle, 100)
        print("writing", flush=True)
        time.sleep(60)
    flush(handle)

os.fsync = stall
for seed in itertools.count(1):
    saved = library.save(saved.id, saved.version, saved.study.updated({"model.seed": seed}))
"""


@pytest.mark.parametrize("fatal_write", [5, 6])
def test_a_kill_in_the_middle_of_a_write_loses_only_that_change(library, tmp_path, fatal_write):
    start = library.create(study_with(library))
    command = [sys.executable, "-c", SAVE_FOREVER, tmp_path / "home", start.id, str(fatal_write)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as saver:
        assert saver.stdout.readline() == "writing\n"
        saver.kill()
    after = library.open(start.id)
    assert after.study == start.study.updated({"model.seed": 2})
    assert library.save(after.id, after.version, after.study.updated({"model.k": 3})).id == start.id
