import io
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.server.lab import Lab
from core.base.cache import Cache
from core.base.errors import InputError
from core.commands.opening import open_paths
from core.engine.engine import Engine
from core.workspace import bundle
from core.workspace.bundle import read_bundle, write_bundle
from core.workspace.store import FileStore
from core.workspace.study_file import read_study
from tests.exports.commands import contents, run, summary, two_wells
from tests.wells import planted_logs, write_las

SAMPLE = Path(__file__).parent / "samples/bundle_1.zip"


def archive(path, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return path


def naming(path):
    return f"format = 2\n[[wells]]\nlogs = ['{path}']\n"


def test_a_bundle_gives_the_same_facies_names_and_colours_elsewhere(tmp_path):
    here = tmp_path / "here"
    (here / "other").mkdir(parents=True)
    write_las(here / "other/A.las", planted_logs(seed=9)[0], "C")
    scenario = {"format": 2, "title": "What if", "wells": [{"name": "C", "logs": [str(here / "other/A.las")]}]}
    edits = [{"at": [{"well": "A", "depth_m": 1005.0}], "name": "Reservoir", "colour": "#123456"}]
    answers = {"B.las": {"units": {"DTC": "us/m"}}}
    path = two_wells(here, format=1, facies={"edits": edits}, imports=answers, scenarios=[scenario])
    run(path, tmp_path / "first")
    engine = Engine(Cache(), here)
    study = engine.resolve(read_study(path))
    legend, pinned = engine.legend(study), (here / "other/A.las").read_bytes()
    with (tmp_path / "study.zip").open("wb") as stream:
        write_bundle(study, here, stream)
    shutil.rmtree(here)

    with zipfile.ZipFile(tmp_path / "study.zip") as zipped:
        inside = tomllib.loads(zipped.read("study.toml").decode())
        assert zipped.read(inside["scenarios"][0]["wells"][0]["logs"][0]) == pinned
        assert str(here) not in str(inside)
        zipped.extractall(tmp_path / "unpacked")
    rezipped = shutil.make_archive(str(tmp_path / "again"), "zip", tmp_path, "unpacked")
    for source in (tmp_path / "study.zip", tmp_path / "unpacked/study.toml", rezipped):
        run(source, tmp_path / "second")
        for name in ("facies.csv", "beds.csv", "las/B.las", "model.json"):
            assert (tmp_path / "second" / name).read_bytes() == (tmp_path / "first" / name).read_bytes()
    assert not list((tmp_path / "home").glob(".bundle-*"))

    lab = Lab(tmp_path / "elsewhere")
    opened = open_paths([tmp_path / "study.zip"], lab.library.files, lab.engine)
    assert lab.engine.legend(opened).facies == legend.facies
    assert lab.library.files.path(opened.scenarios[0].wells[0].logs[0]).read_bytes() == pinned


def test_a_bundle_of_format_1_still_runs(tmp_path):
    run(SAMPLE, tmp_path / "out")
    found = summary(tmp_path / "out")
    assert [each["lithology"] for each in found["facies"]] == ["sandstone", "limestone", "shale"]
    assert (found["facies"][0]["name"], found["facies"][0]["colour"]) == ("Reservoir", "#123456")


def test_a_bundles_study_cannot_name_a_file_outside_it(tmp_path):
    private = write_las(tmp_path / "private.las", planted_logs()[0])
    store = FileStore(tmp_path / "store")
    for path in (private, "private.las", "../private.las", "../../private.las"):
        with pytest.raises(InputError, match="not in the bundle"):
            read_bundle(archive(tmp_path / "b.zip", {"study.toml": naming(path)}), store)
    assert not contents(store.root)


def test_a_members_name_does_not_choose_where_it_is_written(tmp_path):
    store = FileStore(tmp_path / "a/b/store")
    for name in ("../../out.las", str(tmp_path / "a/out.las"), "..\\..\\out.las"):
        members = {"study.toml": naming(name), name: "data", "../unused.txt": "x"}
        study = read_bundle(archive(tmp_path / "b.zip", members), store)
        assert store.path(study.wells[0].logs[0]).read_text() == "data"
    assert len(contents(tmp_path / "a")) == len(contents(store.root)) == 1


@pytest.mark.parametrize(
    ("limit", "members", "words"),
    [
        ({"MOST_MEMBERS": 5}, {f"{n}.las": "" for n in range(6)}, "5 files at most"),
        ({"MOST_INDEX_BYTES": 2000}, {f"{n}.las": "" for n in range(60)}, "files at most"),
        ({"MOST_UNPACKED_BYTES": 2**20}, {"study.toml": naming("a.las"), "a.las": bytes(2**21)}, "unpack to"),
        ({"LARGEST_STUDY_BYTES": 100}, {"study.toml": " " * 200}, "study file may be"),
        ({}, {"a.las": ""}, "no study files"),
        ({}, {"study.toml": "format = 3"}, "format 3 is newer"),
    ],
)
def test_a_bundle_past_a_limit_is_refused_before_it_is_unpacked(tmp_path, monkeypatch, limit, members, words):
    for name, value in limit.items():
        monkeypatch.setattr(bundle, name, value)
    with pytest.raises(InputError, match=f"^b.zip.*{words}"):
        read_bundle(archive(tmp_path / "b.zip", members), FileStore(tmp_path / "store"))
    assert not contents(tmp_path / "store")


def test_compression_with_no_bound_is_refused(tmp_path):
    path = archive(tmp_path / "b.zip", {"study.toml": naming("a.las"), "a.las": ""}, zipfile.ZIP_BZIP2)
    assert "unusual compression" in run(path, tmp_path / "out", code=2).error


def test_a_study_too_large_to_open_again_is_not_bundled(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="Split the study"):
        write_bundle(read_study(two_wells(tmp_path)), tmp_path, io.BytesIO())


@given(st.integers(-300, SAMPLE.stat().st_size - 1), st.integers(1, 255), st.booleans())
def test_a_damaged_bundle_is_refused_or_unchanged(tmp_path_factory, place, flip, cut):
    folder, data = tmp_path_factory.mktemp("damaged"), bytearray(SAMPLE.read_bytes())
    data[place] ^= flip
    (folder / "b.zip").write_bytes(data[:place] if cut else data)
    try:
        assert read_bundle(folder / "b.zip", FileStore(folder / "store")) == read_bundle(
            SAMPLE, FileStore(folder / "sound")
        )
    except InputError as refusal:
        assert str(refusal).startswith("b.zip")
