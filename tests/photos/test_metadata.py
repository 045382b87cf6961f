"""A photograph that is sent keeps its picture, and loses what the camera wrote beside it."""

import io
import struct
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin, TiffImagePlugin
from PIL.ExifTags import IFD, Base

import facieslab
from core.base.errors import InputError
from core.files.photos.metadata import without_metadata
from tests.exports.test_viewer import Opened
from tests.photos.synthetic import save, strip
from tests.wells import planted_logs, write_las

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
PIXELS = np.random.default_rng(0).integers(0, 256, (48, 32, 3), dtype=np.uint8)
XMP = b'<x:xmpmeta creator="Secret" tiff:Orientation="6"/>'


def camera_exif(orientation=6):
    exif = Image.Exif()
    exif[Base.Artist] = "Secret"
    exif[IFD.GPSInfo] = {18: "Secret datum"}
    exif[IFD.Exif] = {Base.BodySerialNumber: "Secret", IFD.Interop: {1: "R03"}}
    if orientation:
        exif[Base.Orientation] = orientation
    return exif.tobytes()


def encoded(kind, mode="RGB", **options):
    Image.fromarray(PIXELS).convert(mode).save(stream := io.BytesIO(), kind, icc_profile=PROFILE, **options)
    return stream.getvalue()


def png_text():
    (text := PngImagePlugin.PngInfo()).add_text("Author", "Secret")
    return text


def shown(data):
    image = Image.open(io.BytesIO(data))
    return np.asarray(ImageOps.exif_transpose(image).convert("RGB")), image.info["icc_profile"]


TIFF_TAGS = {Base.Artist: "Secret", Base.Orientation: 6, Base.XMLPacket: XMP}
FILES = {
    "jpeg": lambda: encoded("JPEG", exif=camera_exif(), xmp=XMP, comment="Secret") + b"Secret video\xff\xd9",
    "progressive": lambda: encoded("JPEG", "CMYK", exif=camera_exif(), progressive=True),
    "turned by xmp": lambda: encoded("JPEG", xmp=XMP),
    "two images": lambda: encoded("MPO", exif=camera_exif(), save_all=True, append_images=[Image.new("RGB", (8, 8))]),
    "png": lambda: encoded("PNG", "P", exif=camera_exif(), pnginfo=png_text()),
    "tiff": lambda: encoded("TIFF", exif=camera_exif()),
    "big tiff": lambda: encoded("TIFF", "P", tiffinfo=TIFF_TAGS, big_tiff=True),
    "strips": lambda: encoded("TIFF", tiffinfo=TIFF_TAGS, compression="tiff_lzw", strip_size=500),
    "jpeg in tiff": lambda: encoded("TIFF", tiffinfo=TIFF_TAGS, compression="jpeg"),
}


@pytest.mark.parametrize("form", FILES)
def test_the_picture_its_orientation_and_its_profile_are_unchanged(form):
    original = FILES[form]()
    copy = without_metadata(original, form)
    assert b"Secret" in original
    assert b"Secret" not in copy
    assert shown(copy)[0].shape == (32, 48, 3)
    np.testing.assert_array_equal(shown(copy)[0], shown(original)[0])
    assert shown(copy)[1] == PROFILE
    assert without_metadata(copy, form) == copy
    if form == "jpeg":
        assert Image.open(io.BytesIO(copy)).getexif().get_ifd(IFD.Interop) == {1: "R03"}, "Adobe RGB"


def test_a_tiled_tiff_of_16_bits_keeps_every_bit():
    tiles = [zlib.compress((PIXELS[top : top + 16].astype(int) * 251).astype(">u2").tobytes()) for top in (0, 16, 32)]
    tags, sizes = TiffImagePlugin.ImageFileDirectory_v2(prefix=b"MM"), tuple(map(len, tiles))
    tags.update({256: 32, 257: 48, 258: (16, 16, 16), 259: 8, 262: 2, 277: 3, 315: "Secret", 322: 32, 323: 16})
    tags.update({324: (8, 8 + sizes[0], 8 + sum(sizes[:2])), 325: sizes})
    original = b"MM\0*" + struct.pack(">I", 8 + sum(sizes)) + b"".join(tiles) + tags.tobytes(8 + sum(sizes))
    copy = without_metadata(original, "scan.tif")
    assert copy.endswith(b"".join(tiles))
    assert b"Secret" not in copy
    np.testing.assert_array_equal(Image.open(io.BytesIO(copy)), PIXELS.astype(int) * 251 // 256)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("form", ["jpeg", "png", "strips"])
def test_a_damaged_image_is_refused_by_name(form):
    with pytest.raises(InputError, match=r"box\.jpg"):
        without_metadata(FILES[form]()[:60], "box.jpg")


def test_a_bundle_opens_to_the_same_rock_and_no_output_has_the_metadata(tmp_path):
    photo = tmp_path / save(tmp_path / "1000-1030.jpg", np.rot90(strip(1000, 1030)), exif=camera_exif())
    original, logs = photo.read_bytes(), write_las(tmp_path / "A.las", planted_logs(rows=300)[0], "A")
    study = facieslab.open_study([logs, photo]).updated({"model.k": 3})
    study.save(tmp_path / "sent.zip")
    with zipfile.ZipFile(tmp_path / "sent.zip") as archive:
        assert b"Secret" not in archive.read(f"files/{photo.name}")
    assert photo.read_bytes() == original
    viewers = []
    for each in (study, facieslab.open_study(tmp_path / "sent.zip")):
        each.save_viewer(tmp_path / "viewer.html", k=(3, 3), both_resolutions=False)
        viewers.append(Opened((tmp_path / "viewer.html").read_bytes()))
    assert viewers[0].parts == viewers[1].parts
    assert b"Secret" not in viewers[0].everything
