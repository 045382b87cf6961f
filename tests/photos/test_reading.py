"""Images, their columns, and where their depths come from."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from core.base.errors import InputError
from core.files.photos.album import Album, read_strip
from core.files.photos.columns import propose
from core.files.photos.depths import named_depths
from core.files.read import read_file
from core.study.edits import without_file
from core.study.sorting import sort_files
from core.wells.photos import Layout, PhotoSpan
from core.wells.well import CurveSet
from tests.photos.synthetic import box, colour_at, save, strip
from tests.wells import planted_logs, study_of, write_las

MIDDLES = np.array([1005.0, 1015, 1025])


def colours(path, layout, depths=MIDDLES):
    album = Album((PhotoSpan(0, 1000, 1030, (1000, 1030)),), (read_strip(str(path), path.name, str(path), layout),))
    return np.array([np.asarray(album.image(at - 0.2, at + 0.2, (9, 9)))[4, 4] for at in depths], dtype=float)


@settings(max_examples=8)
@given(
    st.sampled_from([2, 3, 4, 5, 6, 8]),
    st.integers(4, 16),
    st.sampled_from([0, 20, 60]),
    st.sampled_from([0, 255]),
    st.booleans(),
)
def test_the_proposed_columns_put_each_bed_at_its_depth(tmp_path_factory, columns, gap, margin, page, lying):
    pixels = box(strip(1000, 1030, rows=600 * columns), columns, gap, margin, page)
    path = tmp_path_factory.mktemp("box") / "box.png"
    save(path, pixels.transpose(1, 0, 2) if lying else pixels)
    layout, depths = propose(path, "box.png").layout, np.array([1000.6, 1009.4, 1010.6, 1019.4, 1020.6, 1029.4])
    assert (layout.columns, layout.lying) == (columns, lying)
    assert colours(path, layout, depths) == pytest.approx(colour_at(depths), abs=12)


def test_columns_with_nothing_between_them_are_cut_equally(tmp_path):
    save(tmp_path / "box.png", box(strip(1000, 1030), 3, gap=0, margin=0))
    layout = propose(tmp_path / "box.png", "box.png", 3).layout
    assert colours(tmp_path / "box.png", layout) == pytest.approx(colour_at(MIDDLES), abs=6)


def test_a_turned_jpeg_a_palette_and_16_bits_read_as_the_plain_image(tmp_path):
    image, exif = Image.fromarray(strip(1000, 1030)), Image.Exif()
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "turned.jpg", exif=exif)
    image.quantize(3).save(tmp_path / "palette.png")
    image.save(tmp_path / "packed.tif", compression="tiff_lzw")
    for name in ("turned.jpg", "palette.png", "packed.tif"):
        assert colours(tmp_path / name, propose(tmp_path / name, name).layout) == pytest.approx(
            colour_at(MIDDLES), abs=6
        )
    save(tmp_path / "deep.tif", strip(1000, 1030)[:, :, 0].astype(np.uint16) * 257)
    assert colours(tmp_path / "deep.tif", Layout())[:, 1] == pytest.approx(colour_at(MIDDLES)[:, 0], abs=3)


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png", "cut.tif"])
def test_a_damaged_image_is_refused_by_name(tmp_path, name):
    path = tmp_path / name
    save(path, np.random.default_rng(0).integers(0, 255, (400, 100, 3), dtype=np.uint8))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match=f"{name}.*damaged"):
        read_file(path)


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    for side in (5700, 14000):
        Image.new("1", (side, side)).save(tmp_path / "huge.png")
        (tmp_path / "huge.png").write_bytes((tmp_path / "huge.png").read_bytes()[:200])
        with pytest.raises(InputError, match=r"huge\.png.*32 megapixels"):
            read_file(tmp_path / "huge.png")


def test_an_image_is_no_table_and_a_table_no_image(tmp_path):
    save(tmp_path / "a.png", strip(1000, 1030))
    (tmp_path / "a.csv").write_text("top,base,lithology,photo\n1000,1010,sand,a.png\n")
    assert read_file(tmp_path / "a.csv").kind == "core"
    for name, kind, words in (("a.png", "core", "cannot be read as core"), ("a.csv", "photos", "not a JPEG")):
        with pytest.raises(InputError, match=words):
            read_file(tmp_path / name, kind)


@pytest.mark.parametrize(
    ("name", "depths"),
    [
        ("204_20_6a_2175.00-2200.70.png", (2175, 2200.7)),
        ("204-20-6A core 2 box 12 2211_2214m.jpg", (2211, 2214)),
        ("2211 to 2214 UV.jpg", (2211, 2214)),
        ("2211m-2214m 2019-05-04.jpg", (2211, 2214)),
        ("7,200-7,210 ft.tif", (2194.56, 2197.608)),
        ("Public_7200.jpg", (2194.56,)),
        ("204_20_6a.png", ()),
        ("DSC02211.JPG", ()),
        ("box 3.jpg", ()),
    ],
)
def test_depths_in_names(name, depths):
    assert named_depths(name, "204/20-6A", CurveSet(np.array([100.0, 2700]), {})) == pytest.approx(depths)


def test_typing_comes_before_the_table_and_that_before_the_name(tmp_path):
    names = [save(tmp_path / f"{name}.png", strip(1000, 1003)) for name in ("1000-1003", "1003-1006", "1006-1009", "x")]
    (tmp_path / "d.csv").write_text("Image,From (m),To (m)\n1003-1006,1020,1023\nC:\\core\\1006-1009.PNG,1030,1033\n")
    photos = [*names[:2], {"file": names[2], "top_m": 1040}, names[3]]
    engine, study = study_of(tmp_path, planted_logs()[0], well={"photos": photos, "photo_depths": "d.csv"})
    well = engine.loaded(study, "A")
    assert [each.whole_m for each in well.photos] == [(1000, 1003), (1020, 1023), (1040, 1043)]
    assert any("x.png" in note.words() for note in well.notes)


def test_dropped_photographs_go_to_the_well_that_their_name_or_table_gives(tmp_path):
    logs = [write_las(tmp_path / f"{n}.las", planted_logs(rows=50)[0], f"15/9-{n}").name for n in (11, 12)]
    names = [
        save(tmp_path / name, strip(1000, 1003))
        for name in ("one.png", "15_9_12 1000.png", "15_9_12 1002.png", "x.png")
    ]
    (tmp_path / "d.csv").write_text("file,well,top_m,base_m\none.png,15/9-11,1000,1003\n")
    found = sort_files([*names[:2], *logs, "d.csv", names[3]], tmp_path)
    assert [each.path for each in found.files if each.problem] == ["x.png"]
    study = sort_files(names[2:3], tmp_path, found.study.updated({"wells.1.photos.0.columns": 2})).study
    assert [[(each.file, each.columns) for each in entry.photos] for entry in study.wells] == [
        [("one.png", None)],
        [(names[1], 2), (names[2], None)],
    ]
    assert [each.file for each in without_file(study, names[1], "photos").wells[1].photos] == [names[2]]
