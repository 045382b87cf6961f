import threading

from components.jobs import Jobs
from core.errors import Cancelled, InputError


def endless(started, stopped):
    def produce(cancelled):
        started.set()
        while not cancelled():
            stopped.wait(0.005)
        stopped.set()
        raise Cancelled

    return produce


def test_outdated_work_is_dropped_unless_another_tab_wants_it():
    jobs, started, stopped = Jobs(), threading.Event(), threading.Event()
    for tab in ("one", "two"):
        jobs.follow(tab, "scan", "old", endless(started, stopped))
    assert started.wait(10)
    assert jobs.follow("one", "scan", "new", lambda _: [1, 2], wait_s=10).items == [1, 2]
    assert not stopped.wait(0.1)
    jobs.follow("two", "scan", "new", lambda _: [])
    assert stopped.wait(10)
    assert jobs.follow("one", "scan", "old", lambda _: ["again"], wait_s=10).items == ["again"]


def test_a_refusal_ends_the_job_with_its_message_and_keeps_what_came_before():
    def produce(_):
        yield 1
        raise InputError("too few samples")

    progress = Jobs().follow("tab", "scan", "key", produce, wait_s=10)
    assert (progress.items, progress.done, progress.problem) == ([1], True, "too few samples")


def test_background_work_waits_for_a_click(monkeypatch):
    monkeypatch.setattr("components.jobs.LONGEST_PAUSE_S", 30)
    jobs = Jobs()
    with jobs.foreground():
        assert jobs.follow("tab", "ahead", "key", lambda _: [1], wait_s=0.1).items == []
    assert jobs.follow("tab", "ahead", "key", lambda _: [1], wait_s=10).items == [1]
