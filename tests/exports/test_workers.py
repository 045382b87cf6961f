import os
from functools import partial

import psutil
import pytest

from core.base import threads
from core.base.errors import InputError
from core.exports import workers
from core.exports.notes import every_note
from core.exports.sheet import _sheet_job
from tests.reservoir.test_pay import deviated_well, opened


def test_workers_draw_the_same_sheet_in_order_pass_on_a_refusal_and_then_end(tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    engine, study = opened(deviated_well(tmp_path))
    sheet = _sheet_job(engine, study, "A", every_note(engine, study), None)

    def refuse():
        raise InputError("it is damaged.", file="box.jpg")

    drawn = workers.drawn_in_workers([sheet, os.getpid, *(partial(abs, -n) for n in range(9)), refuse], 60)
    assert next(drawn) == sheet()
    assert (worker := next(drawn)) != os.getpid()
    assert [next(drawn) for _ in range(9)] == list(range(9))
    with pytest.raises(InputError, match=r"box\.jpg") as refusal:
        next(drawn)
    assert refusal.value.note.file == "box.jpg"
    assert not psutil.pid_exists(worker)


def test_short_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 8)
    assert list(workers.drawn_in_workers([os.getpid], 1)) == [os.getpid()]
