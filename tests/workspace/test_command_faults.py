"""`run` and `apply` on a troubled disk or cluster. What Windows does differently is simulated."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from core.base import cache as caching
from core.base.cache import Cache
from core.base.errors import InputError
from core.commands.apply import workers
from core.commands.apply.tasks import Task
from core.commands.results_folder import ResultsFolder
from core.workspace.bundle import write_bundle
from core.workspace.scratch import scratch_folder
from core.workspace.study_file import read_study
from tests.exports.commands import contents, run, two_wells

ROOT = Path(__file__).parents[2]


def publish(out, files):
    folder = ResultsFolder(out, "run", [])
    with folder.draft() as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text)
        folder.publish(draft)


@pytest.mark.parametrize("held", ["beds.csv", "facies.csv", "las/A.las"])
def test_a_result_that_is_open_in_excel_leaves_the_folder_as_it_was(tmp_path, monkeypatch, held):
    out, names = tmp_path / "out", ("beds.csv", "facies.csv", "las/A.las")
    publish(out, dict.fromkeys((*names, "gone.csv"), "old"))
    (out / "beds.csv").write_text("edited")
    before = contents(out)

    def refusing(plain):
        def call(*paths, **more):
            if out / held in map(Path, paths):
                raise PermissionError(errno.EACCES, "It is being used by another process", str(paths[0]))
            return plain(*paths, **more)

        return call

    with monkeypatch.context() as windows:
        for name in ("replace", "rename", "unlink"):
            windows.setattr(os, name, refusing(getattr(os, name)))
        with pytest.raises(InputError, match=f"{Path(held).name} cannot be replaced.*Excel"):
            publish(out, dict.fromkeys(names, "new"))
    assert contents(out) == before
    publish(out, dict.fromkeys(names, "new"))
    assert sorted(contents(out).values())[:4] == [b"edited", b"new", b"new", b"new"]


def test_results_come_from_no_owner_only_folder(tmp_path, monkeypatch):
    """Windows gives a folder of mode 0o700 an owner-only ACL, which its files keep when they are moved out."""
    modes, plain = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or plain(path, mode))
    publish(tmp_path / "out", {"las/A.las": "new"})
    assert set(modes) == {0o777}
    assert len({path.stat().st_mode for path in (tmp_path / "out").rglob("*") if path.is_file()}) == 1


def test_a_full_disk_is_named_and_leaves_the_results_as_they_were(tmp_path, monkeypatch):
    publish(tmp_path / "out", {"beds.csv": "old"})
    before = contents(tmp_path / "out")

    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="out: the disk is full"):
        publish(tmp_path / "out", {"beds.csv": "new"})
    assert contents(tmp_path / "out") == before


def cached_value(folder, value):
    cache = Cache(folder)
    found = cache.get("stage", 1, np.ndarray, lambda: np.array([value]))
    cache.close()
    return found[0]


@pytest.mark.parametrize("code", [sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN])
def test_a_passing_fault_of_the_database_wipes_nothing(tmp_path, monkeypatch, code):
    def failing(*_, **__):
        error = sqlite3.OperationalError("not now")
        error.sqlite_errorcode = code
        raise error

    cached_value(tmp_path, 1)
    with monkeypatch.context() as disk:
        disk.setattr(sqlite3, "connect", failing)
        assert cached_value(tmp_path, 2) == 2
    assert cached_value(tmp_path, 3) == 1


def test_a_corrupt_cache_is_closed_before_it_is_removed(tmp_path, monkeypatch):
    connections, connect, remove = [], sqlite3.connect, shutil.rmtree

    def as_on_windows(folder):
        for connection in connections:
            with pytest.raises(sqlite3.ProgrammingError, match="closed"):
                connection.cursor()
        remove(folder)

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connections.append(connect(*a, **k)) or connections[-1])
    monkeypatch.setattr(shutil, "rmtree", as_on_windows)
    (tmp_path / "cache.db").write_bytes(b"not a database" * 100)
    assert [cached_value(tmp_path, value) for value in (1, 2)] == [1, 1]


def test_a_clone_with_crlf_is_the_same_release(tmp_path, monkeypatch):
    found = []
    for folder, source in (("lf", b"a = 1\nb = 2\n"), ("crlf", b"a = 1\r\nb = 2\r\n"), ("other", b"a = 1\nb = 3\n")):
        (tmp_path / folder / "base").mkdir(parents=True)
        (tmp_path / folder / "base/cache.py").write_bytes(source)
        monkeypatch.setattr(caching, "__file__", str(tmp_path / folder / "base/cache.py"))
        found.append(caching.code_version.__wrapped__())
    assert found[0] == found[1] != found[2]


@pytest.fixture
def bundle(tmp_path):
    with (tmp_path / "study.zip").open("wb") as stream:
        write_bundle(read_study(two_wells(tmp_path)), tmp_path, stream)
    return tmp_path / "study.zip"


def test_run_needs_no_home_that_it_can_write(tmp_path, monkeypatch, bundle):
    # Permissions do not bind root, but nobody can make a folder inside a file.
    monkeypatch.setenv("FACIESLAB_HOME", str(bundle / "home"))
    run(bundle, tmp_path / "out")
    assert (tmp_path / "out/facies.csv").exists()


UNPACK_AND_WAIT = """
import pathlib, sys
from core.workspace.scratch import study_to_run
with study_to_run(pathlib.Path(sys.argv[1])):
    print("unpacked", flush=True)
    input()
"""


def test_a_killed_run_leaves_no_unpacked_bundle(tmp_path, bundle):
    home, pipes = tmp_path / "home", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    (after_a_power_cut := home / ".bundle-old/files").mkdir(parents=True)
    with subprocess.Popen([sys.executable, "-c", UNPACK_AND_WAIT, bundle], cwd=ROOT, **pipes) as command:
        assert command.stdout.readline().strip() == b"unpacked"
        with scratch_folder():
            assert (len(list(home.rglob("*.las"))), after_a_power_cut.exists()) == (2, False)
        command.kill()
    for _ in range(400):
        if list(home.glob(".bundle-*")):
            time.sleep(0.05)
    assert not list(home.glob(".bundle-*"))


def test_ctrl_c_leaves_no_unpacked_wells_even_if_it_also_ends_the_remover(tmp_path, monkeypatch):
    """On Windows, Ctrl+C reaches every process of a console."""
    started, start = [], subprocess.Popen

    def on_windows(command, creationflags, **options):
        started.append((start(command, **options), creationflags))
        return started[0][0]

    monkeypatch.setenv("FACIESLAB_HOME", str(tmp_path))
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", on_windows)
    with pytest.raises(KeyboardInterrupt), scratch_folder() as folder:
        (folder / "a.las").write_text("confidential")
        started[0][0].kill()
        raise KeyboardInterrupt
    assert (list(tmp_path.glob(".bundle-*")), started[0][1]) == ([], subprocess.CREATE_NO_WINDOW)


def test_apply_stops_when_its_last_worker_has_died(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CHECK_EVERY_S", 0.1)
    quiet = {"dashboard_address": None, "host": "127.0.0.1", "protocol": "tcp"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **quiet) as cluster,
        workers.start_workers(cluster.scheduler_address) as pool,
    ):
        monkeypatch.setattr(workers, "CLUSTER_PATIENCE_S", 0.5)

        def tasks():
            cluster.sync(cluster.workers[0].close)
            yield "a", Task({"a.las": b""}, {})

        with pytest.raises(InputError, match=r"no workers.*resume"):
            workers.perform_all(pool, tasks(), print)
