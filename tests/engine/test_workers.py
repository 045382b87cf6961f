"""Work that is shared with other processes gives what one process gives."""

import os
import pickle
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from core.base import threads, workers
from core.base.cache import Cache
from core.base.errors import InputError
from core.base.progress import present_count
from core.commands.run import write_results
from tests.exports.commands import contents, run, summary, write_study
from tests.wells import planted_logs, write_las


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    monkeypatch.setattr(workers, "WORTH_STARTING_S", 0)
    monkeypatch.setattr(workers, "WORTH_SHARING_S", 0)
    yield
    workers.stop_workers()


def mark(folder: Path, owner: int, fate: str, item: int):
    """The owner waits at its third item until a worker has tried one."""
    tried = folder / "tried"
    if os.getpid() != owner:
        tried.touch()
        if fate == "dies":
            os._exit(1)
    elif len(list(folder.glob("item*"))) == 2:
        deadline = time.monotonic() + 60
        while not tried.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
    if fate == "refuses" and item == 1:
        raise InputError(f"refused by {os.getpid()}")
    (folder / f"item {item}").write_text(str(os.getpid()))


def shared(folder, fate):
    workers.share_out(Cache(folder / "cache"), "Marking", partial(mark, folder, os.getpid(), fate), range(8))
    return [int((folder / f"item {item}").read_text()) for item in range(8)]


def test_a_worker_does_some_of_the_items(tmp_path):
    assert len(set(shared(tmp_path, "works"))) == 2


def test_the_item_of_a_worker_that_dies_is_done_here(tmp_path):
    assert set(shared(tmp_path, "dies")) == {os.getpid()}
    assert (tmp_path / "tried").exists()


def test_a_refusal_in_a_worker_is_raised_here(tmp_path):
    with pytest.raises(InputError, match=f"refused by {os.getpid()}"):
        shared(tmp_path, "refuses")


def test_work_is_counted_while_it_lasts():
    said = []
    workers.share_out(Cache(), "Reading", lambda _: said.append(present_count()), range(3))
    assert [*said, present_count()] == ["Reading: 0 of 3", "Reading: 1 of 3", "Reading: 2 of 3", ""]


def test_a_run_gives_the_same_files_with_a_worker_and_leaves_none_of_its_copies(tmp_path, monkeypatch):
    for seed in range(8):
        write_las(tmp_path / f"{seed}.las", planted_logs(seed=seed)[0], f"W{seed}")
    study = write_study(tmp_path, [{"logs": [f"{seed}.las"]} for seed in range(8)])
    assert workers._workers[0].ready_for(pickle.dumps(write_results))
    did, outcomes = workers._Worker.did, []
    monkeypatch.setattr(workers._Worker, "did", lambda *asked: outcomes.append(did(*asked)) or outcomes[-1])
    # So small a study would otherwise be done before the worker was asked.
    take = workers._Lanes.take
    monkeypatch.setattr(workers._Lanes, "take", lambda *asked: time.sleep(0.01) or take(*asked))
    run(study, tmp_path / "shared")
    assert len(outcomes) > 4
    assert all(outcomes)
    workers.stop_workers()
    with closing(sqlite3.connect(Path(os.environ["FACIESLAB_HOME"], "cache/cache.db"))) as database:
        assert database.execute("SELECT count(*) FROM Cache WHERE tag IS NOT NULL").fetchone() == (0,)

    monkeypatch.setattr(threads, "CORES", 1)
    monkeypatch.setenv("FACIESLAB_HOME", str(tmp_path / "another home"))
    run(study, tmp_path / "alone")
    found, expected = (
        contents(tmp_path / name) | {"summary.json": summary(tmp_path / name) | {"seconds": 0}, ".facieslab.json": 0}
        for name in ("shared", "alone")
    )
    assert found == expected
