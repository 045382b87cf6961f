import os
import time
from functools import partial

from core.base import threads, workers
from core.base.cache import Cache
from core.engine.engine import Engine
from core.exports.sheet import sheet_pdf
from core.exports.well_drawings import drawn_wells
from tests.wells import planted_logs, study_of, write_las


def sheet_with_its_process(parent, flag, engine, study, name):
    """The parent waits in its second well until a worker has drawn one."""
    deadline = time.monotonic() + 45
    while os.getpid() == parent and name != "W0" and not flag.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    pdf = sheet_pdf(engine, study, name, [])
    if os.getpid() != parent:
        flag.touch()
    return [(f"{name} {os.getpid()}", pdf)]


def test_a_worker_draws_the_same_sheet_and_the_wells_keep_their_order(tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    monkeypatch.setattr(workers, "WORTH_STARTING_S", -1)
    monkeypatch.setattr(workers, "WORTH_SHARING_S", -1)
    for number in range(3):
        write_las(tmp_path / f"{number}.las", planted_logs(number, rows=200)[0], f"W{number}")
    _, study = study_of(tmp_path, planted_logs(rows=200)[0], wells=[{"logs": [f"{n}.las"]} for n in range(3)])
    engine, draw = (
        Engine(Cache(tmp_path / "cache"), tmp_path),
        partial(sheet_with_its_process, os.getpid(), tmp_path / "flag"),
    )
    try:
        drawn = [(*title.split(), pdf) for title, pdf in drawn_wells(engine, study, study.names, draw)]
    finally:
        workers.stop_workers()
    assert [name for name, *_ in drawn] == ["W0", "W1", "W2"]
    name, _, pdf = next(each for each in drawn if each[1] != str(os.getpid()))
    assert pdf == sheet_pdf(engine, study, name, [])
