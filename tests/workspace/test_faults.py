"""Saved work under damage, a full disk and a second dashboard."""

import errno
import io
import os
import threading
from pathlib import Path

import pytest

from components.server.factory import create_app
from components.server.lab import Lab
from core.base.errors import InputError
from core.commands.opening import open_paths
from core.workspace import versions
from core.workspace.bundle import write_bundle
from core.workspace.inbox import Inbox, Waiting
from core.workspace.library import Library
from core.workspace.start import EDITED, Start
from core.workspace.versions import Trail
from tests.exports.commands import contents, write_study
from tests.wells import planted_logs, write_las


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path / "home")


@pytest.fixture
def las(tmp_path):
    return write_las(tmp_path / "a.las", planted_logs()[0], "Wildcat")


def opened(lab, *paths):
    return open_paths(paths, lab.library.files, lab.engine)


def changed(library, saved, seed, **more):
    return library.save(saved.id, saved.version, saved.study.updated({"model.seed": seed}), **more)


@pytest.mark.parametrize("cut", ["empty", "in a word", "between tables", "zeros", "gone"])
def test_a_damaged_study_opens_at_its_last_whole_version(lab, las, cut):
    study = opened(lab, las)
    saved = changed(lab.library, lab.library.resume(study), 7)
    head = lab.own.versions(saved.id).head
    text = head.read_bytes()
    left = {"in a word": text[:30], "between tables": text[: text.index(b"[model]")], "zeros": bytes(len(text))}
    head.unlink() if cut == "gone" else head.write_bytes(left.get(cut, b""))
    again = Start(Library(lab.home), study, [las]).open()[0]
    assert (again.id, again.study, again.recovered) == (saved.id, saved.study, True)
    assert [each.title for each in lab.library.listing()] == ["Wildcat"]
    assert changed(lab.library, again, 8).id == saved.id
    assert not lab.library.open(saved.id).recovered


def test_a_study_with_no_whole_version_stops_nothing(lab, las):
    study = opened(lab, las)
    for path in lab.own.versions(Start(lab.own, study, [las]).id).folder.rglob("*.*"):
        path.write_bytes(b"form")
    assert Start(lab.own, study, [las]).open()[0].study == study
    assert sorted(each.title for each in lab.library.listing()) == ["Damaged study", "Wildcat"]


def test_a_damaged_copy_of_a_file_is_refused_until_it_is_added_again(lab, las):
    study = opened(lab, las)
    copy = lab.library.files.path(study.wells[0].logs[0])
    rows = len(lab.engine.whole(study, "Wildcat").logs.depth_m)
    copy.write_text("".join(copy.read_text().splitlines(keepends=True)[: rows // 2]))
    with pytest.raises(InputError, match=r"a\.las.*copy of this file is damaged"):
        lab.engine.whole(lab.engine.resolve(study), "Wildcat")
    with pytest.raises(InputError, match="damaged"):
        write_bundle(study, lab.engine.root, io.BytesIO())
    lab.library.files.receive(io.BytesIO(las.read_bytes()), "a.las")
    assert len(lab.engine.whole(lab.engine.resolve(study), "Wildcat").logs.depth_m) == rows
    copy.unlink()
    with pytest.raises(InputError, match="damaged or gone"):
        lab.engine.whole(lab.engine.resolve(study), "Wildcat")


def test_a_dashboard_sweeps_no_upload_of_another(tmp_path):
    first = Library(tmp_path)
    upload = first.files.path(first.files.receive(io.BytesIO(b"not saved yet"), "a.las"))
    os.utime(upload.parent, (0, 0))
    second = Library(tmp_path)
    assert (second.sweep(), upload.exists()) == (False, True)
    del first
    assert (second.sweep(), upload.exists()) == (True, False)


def test_two_dashboards_never_both_save_over_one_version(lab, las, monkeypatch):
    start, other = lab.library.create(opened(lab, las)), Library(lab.home)
    write, results = versions.write_whole, []
    rival = threading.Thread(target=lambda: results.append(changed(other, start, 2)))

    def after_the_rival_has_had_its_chance(*arguments):
        if rival.ident is None:
            rival.start()
            rival.join(0.5)
        write(*arguments)

    monkeypatch.setattr(versions, "write_whole", after_the_rival_has_had_its_chance)
    own = changed(lab.library, start, 1)
    rival.join()
    assert [lab.library.open(each.id).study.model.seed for each in (own, *results)] == [1, 2]


def test_a_study_too_large_to_open_again_is_not_saved(lab, las, monkeypatch):
    saved = lab.library.create(opened(lab, las))
    monkeypatch.setattr(versions, "LARGEST_STUDY_BYTES", lab.own.versions(saved.id).head.stat().st_size + 20)
    with pytest.raises(InputError, match="MB at most"):
        lab.library.save(saved.id, saved.version, saved.study.updated({"title": "long" * 40}))
    assert lab.library.open(saved.id) == saved


def test_a_full_disk_is_named_and_loses_nothing(lab, las, monkeypatch):
    study = opened(lab, las)
    client = create_app(lab, study, named=[las]).server.test_client()
    client.get(f"/?token={lab.token}")
    state, before = client.get("/api/open").json, contents(lab.own.root)
    state["study"]["model"]["k"] = 4

    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        answers = client.put(f"/api/studies/{state['id']}", json=state), client.put("/api/files?name=b.las", data=b"x")
        assert [("disk is full" in each.json["problem"], each.json["passing"]) for each in answers] == [
            (True, True)
        ] * 2
        assert contents(lab.own.root) == before
        again = Lab(lab.home)
        assert Start(again.own, opened(again, las), [las]).id == state["id"]
    assert client.put(f"/api/studies/{state['id']}", json=state).json["id"] == state["id"]


def test_old_versions_go_but_not_those_of_undo_links_or_other_days(lab, las, monkeypatch):
    monkeypatch.setattr(versions, "RECENT_VERSIONS", 3)
    library, saved = lab.library, [lab.library.resume(opened(lab, las))]
    folder = library.versions(saved[0].id)
    for seed in range(1, 13):
        saved.append(changed(library, saved[-1], seed, trail=Trail([each.version for each in saved[1:2]])))
        os.utime(folder.path(saved[-1].version), ((5 if seed < 7 else 9) * 86400 + 43200 + seed,) * 2)
        if seed == 3:
            folder.keep_for_link(saved[3].version)
        os.utime(folder.path(saved[0].version), (5 * 86400 + 43200,) * 2)
    assert [seed for seed, each in enumerate(saved) if folder.is_whole(each.version)] == [0, 1, 3, 6, 10, 11, 12]


def test_a_start_reads_no_old_version(lab, las, monkeypatch):
    study = opened(lab, las)
    saved = lab.library.resume(study)
    for seed in range(1, 20):
        saved = changed(lab.library, saved, seed)
    read, plain = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *how, **more: read.append(path) or plain(path, *how, **more))
    create_app(lab, study, named=[las])
    assert not [path for path in read if path.parent.name == "versions"]


def test_waiting_files_and_undo_are_saved_and_follow_a_copy(lab, las):
    library, start = lab.library, lab.library.create(opened(lab, las))
    table = library.files.receive(io.BytesIO(b"top,base"), "kjerne å\x7f.csv")
    inbox = Inbox(waiting=[Waiting(path=table, problem="two\nlines")], doubtful=["logs:a"])
    second = changed(library, start, 1, inbox=inbox, trail=Trail([start.version]))
    library.sweep()
    again = library.open(start.id)
    assert (again.inbox, again.trail.past, library.files.path(table).exists()) == (inbox, [start.version], True)
    copy = changed(library, start, 2, trail=Trail([start.version], [second.version]))
    assert library.open(copy.id, library.open(copy.id).trail.future[0]).inbox == inbox


def test_deleting_a_study_leaves_none_of_its_curves(lab, las, tmp_path):
    kept = lab.library.create(opened(lab, write_las(tmp_path / "b.las", planted_logs(seed=3)[0], "B")))
    saved = lab.library.create(opened(lab, las))
    copy = lab.library.duplicate(saved.id)
    values = lab.engine.whole(saved.study, "Wildcat").logs.curves["GR"].values[:8].tobytes()

    def traces():
        return [name for name, content in contents(lab.home).items() if values in content or b"Wildcat" in content]

    started = Start(lab.own, saved.study)
    lab.delete(copy.id)
    assert not [name for name in traces() if name.startswith("cache")]
    lab.engine.features(saved.study)
    assert [name for name in traces() if name.startswith("cache")]
    for study_id in (saved.id, started.id):
        lab.delete(study_id)
    with pytest.raises(InputError, match="gone"):
        lab.engine.whole(saved.study, "Wildcat")
    assert started.open()[0].id == kept.id
    assert traces() == []
    assert lab.engine.whole(kept.study, "B").logs.curves


@pytest.mark.parametrize("paths_recorded", [False, True])
@pytest.mark.parametrize("by_study_file", [False, True])
def test_a_changed_original_is_offered_to_the_saved_work_once(lab, las, tmp_path, by_study_file, paths_recorded):
    named = [write_study(tmp_path, [{"logs": ["a.las"]}]) if by_study_file else las]
    first = changed(lab.library, Start(lab.own, opened(lab, *named), named).open()[0], 5)
    if not paths_recorded:
        (lab.own.versions(first.id).folder / "origin.json").unlink()
    write_las(las, planted_logs(seed=9)[0], "Wildcat")
    today = opened(lab, *named)
    saved = Start(lab.own, today, named).open()[0]
    assert (saved.id, saved.study) == (first.id, first.study)
    assert [(each.replaces, each.path) for each in saved.inbox.waiting] == [(*first.study.paths(), *today.paths())]
    lab.library.save(saved.id, saved.version, saved.study)
    assert Start(lab.own, today, named).open()[0].inbox == Inbox()


def test_a_namesake_elsewhere_or_an_edited_study_file_is_a_new_study(lab, las, tmp_path):
    (tmp_path / "other").mkdir()
    namesake = write_las(tmp_path / "other/a.las", planted_logs(seed=9)[0], "Wildcat")
    assert len({Start(lab.own, opened(lab, path), [path]).id for path in (las, namesake)}) == 2
    for k, notice in ((3, ""), (4, EDITED)):
        path = write_study(tmp_path, [{"logs": ["a.las"]}], model={"k": k})
        saved, told = Start(lab.own, opened(lab, path), [path]).open()
        assert (saved.study.model.k, told) == (k, notice)
