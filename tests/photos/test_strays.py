"""An image that only happens to lie in a folder of well data is no core photograph."""

from pathlib import Path

import pytest

from core.base.cache import Cache
from core.commands.dropped import placed_by_folder
from core.commands.opening import open_paths
from core.engine.engine import Engine
from core.study.sorting import sort_files
from core.workspace.store import FileStore
from tests.photos.synthetic import save, strip
from tests.wells import planted_logs, write_las

STRAYS = ["logo.png", "figure.png", "map 1010.png", "Screenshot (1020).png", "IMG_1015.jpg", "Photos/logo 2.png"]
CORE = ["1000-1003.jpg", "box 2.jpg", "listed.jpg", "Photos/IMG_0412.jpg"]


def write_folder(folder, images):
    (folder / "Photos").mkdir(parents=True)
    write_las(folder / "A.las", planted_logs(rows=300)[0], "A")
    (folder / "depths.csv").write_text("file,top (m),base (m)\nlisted.jpg,1003,1006\n")
    for name in images:
        save(folder / name, strip(1000, 1003, rows=60))
    return folder


def photos_of(study):
    return {photo.file.rpartition("/")[2] for entry in study.wells for photo in entry.photos}


@pytest.mark.parametrize("wells", [["A.las"], ["A.las", "B.las"]])
def test_a_stray_in_a_wells_own_folder_is_left_out(tmp_path, wells):
    write_las(write_folder(tmp_path, [*STRAYS[:5], *CORE[:2]]) / "B.las", planted_logs(1, rows=300)[0], "B")
    folders = dict.fromkeys([*wells, *STRAYS[:5], *CORE[:2]], "A")
    result = placed_by_folder(sort_files(list(folders), tmp_path, folders=folders), folders, tmp_path)
    assert photos_of(result.study) == set(CORE[:2])
    assert [each.path for each in result.files if "says that it is a core photograph" in each.problem] == STRAYS[:5]


def test_a_folder_opens_with_its_core_and_a_note_on_each_stray(tmp_path, monkeypatch):
    folder, store, notes = write_folder(tmp_path / "Core study", STRAYS + CORE), FileStore(tmp_path / "store"), []
    engine = Engine(Cache(), store.root)
    monkeypatch.chdir(folder)
    assert photos_of(open_paths([Path()], store, engine, notes)) == {name.rpartition("/")[2] for name in CORE}
    assert len([note for note in notes if note.startswith("Left out")]) == len(STRAYS)
    assert photos_of(open_paths([folder / "A.las", folder / "figure.png"], store, engine)) == {"figure.png"}
