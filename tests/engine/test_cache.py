import errno
import pickle
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import diskcache
import numpy as np
import pytest

from core.base import cache as caching
from core.base import cache_memory
from core.base.cache import Cache, digest, recent
from core.base.errors import Cancelled
from core.base.packing import Packed, unpacked
from core.base.threads import cancellable


class Counted:
    def __init__(self, size=4):
        self.calls, self.size = 0, size

    def __call__(self):
        self.calls += 1
        return np.arange(self.size, dtype=float)


def ask(folder, compute):
    return Cache(folder).get("stage", "inputs", np.ndarray, compute)


def test_a_result_outlives_the_process_but_not_the_code(tmp_path, monkeypatch):
    compute = Counted()
    assert ask(tmp_path, compute).tolist() == ask(tmp_path, compute).tolist() == [0, 1, 2, 3]
    assert compute.calls == 1
    monkeypatch.setattr(caching, "code_version", lambda: "the next release")
    ask(tmp_path, compute)
    assert compute.calls == 2


def test_keys_follow_content_shape_and_type():
    values = np.arange(6.0)
    assert digest(values) == digest(values[::-1].copy()[::-1])
    assert len({digest(values), digest(values.reshape(2, 3)), digest(values.astype("f4")), digest(values + 1e-12)}) == 4


@pytest.mark.parametrize("damage", ["flip", "cut", "remove", "database"])
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    compute = Counted(20_000)
    first = Cache(tmp_path)
    first.get("stage", "inputs", np.ndarray, compute)
    first.close()
    (file,) = tmp_path.rglob("*.val")
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    if damage == "remove":
        file.unlink()
    elif damage == "database":
        (tmp_path / "cache.db").write_bytes(b"not a database" * 100)
    else:
        file.write_bytes(content if damage == "flip" else content[:100])
    np.testing.assert_array_equal(ask(tmp_path, compute), np.arange(20_000))
    assert compute.calls == 2


def test_a_pickled_row_is_never_loaded(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    compute = Counted()
    ask(tmp_path / "cache", compute)
    with sqlite3.connect(tmp_path / "cache" / "cache.db") as database:
        changed = database.execute(
            "UPDATE Cache SET mode = ?, value = ?", (diskcache.core.MODE_PICKLE, pickle.dumps(Trap()))
        )
    ask(tmp_path / "cache", compute)
    assert (changed.rowcount, compute.calls, (tmp_path / "sprung").exists()) == (1, 2, False)


def test_threads_that_ask_together_compute_once():
    cache, compute, gate = Cache(), Counted(10**6), threading.Barrier(6)

    def together(_):
        gate.wait()
        return cache.get("stage", 1, np.ndarray, compute)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(together, range(6)))
    assert compute.calls == 1


def test_a_full_disk_loses_no_result(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    cache, compute = Cache(tmp_path), Counted(20_000)
    monkeypatch.setattr(diskcache.Cache, "set", full)
    assert [len(cache.get("stage", "inputs", np.ndarray, compute)) for _ in range(2)] == [20_000, 20_000]
    assert compute.calls == 1


def test_work_that_is_no_longer_wanted_computes_nothing_new():
    compute = Counted()
    with cancellable(lambda: True), pytest.raises(Cancelled):
        ask(None, compute)
    assert compute.calls == 0


def test_a_large_array_s_key_follows_each_value():
    values, other = np.zeros((2, 100, 100))
    other[57, 3] = 1e-300
    assert digest(values) == digest(values.T.copy().T)
    assert len({digest(values), digest(other), digest(other.T), digest(values.ravel())}) == 4


def test_recent_results_are_told_apart_by_content_and_type():
    @dataclass
    class Plain:
        values: np.ndarray

    class Special(Plain): ...

    asked = []
    kept = recent(8)(asked.append)
    for each in (Plain(np.ones(3)), Plain(np.ones(3)), Special(np.ones(3)), Plain(np.zeros(3))):
        kept(each)
    assert [type(each) for each in asked] == [Plain, Special, Plain]


@pytest.fixture
def never_slow(monkeypatch):
    monkeypatch.setattr(caching, "SLOW_S", 1000)
    monkeypatch.setattr(caching, "SLOW_BYTES_PER_S", 1e-9)


def test_a_quick_result_goes_to_disk_only_when_memory_is_full(tmp_path, monkeypatch, never_slow):
    monkeypatch.setattr(cache_memory, "MEMORY_BYTES", 400_000)
    cache, compute = Cache(tmp_path), Counted(20_000)
    written = []
    for number in (1, 2, 3, 1):
        assert cache.get("stage", number, np.ndarray, compute, quick=True)[-1] == 19_999
        written.append(len(list(tmp_path.rglob("*.val"))))
    assert (written, compute.calls) == ([0, 0, 1, 2], 3)


def test_a_quick_result_that_proves_slow_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(caching, "SLOW_S", 0)
    compute = Counted(20_000)
    for _ in range(2):
        Cache(tmp_path).get("stage", 1, np.ndarray, compute, quick=True)
    assert compute.calls == 1


def test_a_shared_array_counts_once_for_as_long_as_any_result_holds_it(monkeypatch):
    monkeypatch.setattr(cache_memory, "MEMORY_BYTES", 250_000)
    memory, shared = cache_memory.Memory(), np.zeros(20_000)

    def add(key, result):
        return [key for key, _ in memory.add(key, cache_memory.Held.of(result, Packed(result), on_disk=False))]

    assert add("whole", shared) == add("part", shared[:10]) == []
    assert 160_000 < memory.size < 161_000
    assert add("other", np.ones(20_000)) == ["whole", "part"]


@pytest.mark.parametrize("seed", range(5))
def test_arrays_of_any_layout_come_back_as_they_were(seed):
    random = np.random.default_rng(seed)
    table = random.normal(size=random.integers(1, 9, 2))
    arrays = [table, table.T, table[::2, 0].astype("f4"), table > 0, table[:0], np.array(["é", "abc"]), table]
    found = unpacked(b"".join(Packed(arrays).pieces()), list[np.ndarray])
    for own, back in zip(arrays, found, strict=True):
        np.testing.assert_array_equal(back, own, strict=True)
        assert back.flags.aligned
