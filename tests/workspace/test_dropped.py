"""Folders, archives and corrected files."""

import gzip
import io
import shutil
import zipfile

import pytest

from components.server.lab import Lab
from core.base.errors import InputError
from core.commands.dropped import Dropped, unpack
from core.commands.opening import open_dropped_study, open_paths
from core.study.scenarios import pin
from core.workspace import bundle
from core.workspace.corrections import as_correction, what_differs, with_file_updated
from core.workspace.inbox import Waiting
from tests.exports.commands import run, write_study
from tests.wells import planted_logs, write_core, write_las


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path / "home")


@pytest.fixture
def field(tmp_path):
    """A folder for each well, in which the files have the same names, among the usual clutter."""
    for seed, name in enumerate(("Alder 1", "Birch 2")):
        (folder := tmp_path / "field" / name).mkdir(parents=True)
        write_las(folder / "logs.las", planted_logs(seed=seed)[0], name)
        (folder / "core.csv").write_text(f"top,base,lithology\n1000,101{seed},sand\n")
    (folder / "picks.csv").write_text("formation,top\nHugin,1010\n")
    for clutter in ("report.pdf", "._logs.las", "~$core.csv", "readme.txt", "viewer.toml"):
        (folder / clutter).write_text("Not data.")
    return folder.parent


def dropped(lab, root, paths):
    return [
        Dropped(path.relative_to(root).as_posix(), lab.library.files.keep(path)) for path in paths if path.is_file()
    ]


@pytest.mark.parametrize("packing", [None, "zip", "tar", "gztar", "xztar"])
def test_a_folder_or_its_archive_gives_each_well_its_own_tables(lab, field, packing):
    path = field.parent / shutil.make_archive(str(field), packing, field.parent, "field") if packing else field
    study = open_paths([path], lab.library.files, lab.engine, notes := [])
    assert sorted(study.names) == ["Alder 1", "Birch 2"]
    assert [lab.engine.whole(study, name).core.base_m.tolist() for name in sorted(study.names)] == [[1010], [1011]]
    assert [entry.name for entry in study.wells if entry.tops] == ["Birch 2"]
    assert [[word in note for note in notes] for word in (".pdf", "readme.txt")] == [[True, False], [False, True]]


def test_an_archive_that_cannot_be_opened_stops_no_other_file(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_MEMBERS", 3)
    (folder := tmp_path / "drop").mkdir()
    las = write_las(folder / "a.las", planted_logs()[0], "A")
    (folder / "b.las.gz").write_bytes(gzip.compress(las.read_bytes()))
    for name in ("cut.zip", "cut.tgz", "cut.las.gz", "wells.7z"):
        (folder / name).write_bytes(gzip.compress(las.read_bytes())[:300])
    shutil.copy(shutil.make_archive(str(tmp_path / "many"), "tar", folder), folder)
    with zipfile.ZipFile(folder / "odd.zip", "w") as archive:
        archive.writestr("../../c.las", "x")
    drop = unpack(dropped(lab, folder, sorted(folder.iterdir())), lab.library.files)
    assert [each.reference[25:] for each in drop.data] == ["a.las", "b.las", "c.las"]
    assert [each.partition(":")[0] for each in drop.problems] == [
        "cut.las.gz",
        "cut.tgz",
        "cut.zip",
        "many.tar",
        "wells.7z",
    ]
    assert [path.parents[1] for path in tmp_path.rglob("c.las")] == [lab.library.files.root]


def test_a_dropped_project_folder_opens_its_study_and_not_its_results(lab, field):
    path = write_study(field, [{"logs": [f"{name}/logs.las"]} for name in ("Birch 2", "Alder 1")])
    run(path, field / "out")
    drop = unpack(dropped(lab, field.parent, field.rglob("*")), lab.library.files)
    assert not [each for each in drop.data if "/out/" in each.path]
    assert open_dropped_study(*drop.studies, drop.data, lab.library.files, lab.engine).names == ["Birch 2", "Alder 1"]


def test_a_folder_zipped_by_hand_opens_its_study_whatever_the_files_are_called(lab, tmp_path):
    (folder := tmp_path / "project").mkdir()
    write_las(folder / "a.run1", planted_logs()[0], "A")
    write_study(folder, [{"logs": ["a.run1"]}], title="Mine").rename(folder / "mine.toml")
    archive = tmp_path / shutil.make_archive(str(folder), "zip", tmp_path, "project")
    assert open_paths([archive], lab.library.files, lab.engine).title == "Mine"


def test_a_corrected_log_takes_the_old_ones_place_and_the_work_stays(lab, tmp_path):
    store, logs = lab.library.files, planted_logs()[0]
    files = [write_las(tmp_path / "a.las", logs, "A"), write_core(tmp_path / "core.csv")]
    study = open_paths(files, store, lab.engine)
    (old,) = study.wells[0].logs
    study = pin(study.updated({"wells.0.name": "Renamed", "model.k": 3, "imports": {old: {"null": -1}}}), "Base")

    def offered(frame, well):
        return as_correction(study, store.root, Waiting(path=store.keep(write_las(files[0], frame, well))))

    assert [offered(*each).replaces for each in ((logs, "A"), (logs, "Another"))] == ["", ""]
    new = offered(logs.assign(GR=logs.GR + 10), "A")
    assert (new.replaces, what_differs(study, store.root, old, new.path, "logs")) == (old, "Changed: GR.")
    after = with_file_updated(study, store.root, old, new.path)
    assert after.with_paths(lambda path: old if path == new.path else path) == study
    assert old not in after.paths()
    before, now = (lab.engine.whole(each, "Renamed").logs.curves["GR"].values for each in (study, after))
    assert now - before == pytest.approx(10, abs=1e-3)
    with pytest.raises(InputError):
        with_file_updated(study, store.root, old, store.receive(io.BytesIO(b"nothing"), "a.las"))
