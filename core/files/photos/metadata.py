"""A copy of a photograph without its camera's metadata, such as the place, the owner and the serial number.

The compressed pixels are copied as they are. Of the rest, only what sets the orientation and the colours is kept.
"""

import io
import struct
from itertools import accumulate

from PIL import Image, JpegImagePlugin, PngImagePlugin, TiffImagePlugin, TiffTags
from PIL.ExifTags import IFD, Base, Interop

from core.base.errors import InputError

JPEG_SEGMENTS = {"APP0": b"JFIF\0", "APP2": b"ICC_PROFILE\0", "APP14": b"Adobe"}
"""The optional segments that are kept, each with how its content begins."""

PNG_CHUNKS = b"IHDR PLTE IDAT tRNS gAMA cHRM sRGB iCCP cICP sBIT bKGD pHYs".split()
TIFF_TAGS = {*range(Base.NewSubfileType, Base.ReferenceBlackWhite + 1), Base.InterColorProfile} - {Base.SubIFDs}
"""The tags that describe the pixels, once those that hold text are taken out."""


def _display_exif(exif: Image.Exif) -> bytes:
    """An Exif block of the orientation and the colour space alone, or nothing if neither is stated."""
    kept = Image.Exif()
    if (orientation := exif.get(Base.Orientation, 1)) in range(2, 9):
        kept[Base.Orientation] = int(orientation)
    # A camera that is set to Adobe RGB embeds no profile, and says so with this index.
    if IFD.Interop in exif.get_ifd(IFD.Exif) and exif.get_ifd(IFD.Interop).get(Interop.InteropIndex) == "R03":
        kept[IFD.Exif] = {Base.ColorSpace: 0xFFFF, IFD.Interop: {Interop.InteropIndex: "R03"}}
    return kept.tobytes() if kept else b""


def _jpeg(data: bytes) -> bytes:
    """Whatever follows the end of the image goes too: phones put further images and video there."""
    image = JpegImagePlugin.JpegImageFile(stream := io.BytesIO(data))
    head, (scans, end, _) = data[2 : stream.tell()], data[stream.tell() :].partition(b"\xff\xd9")
    kept = [(name, body) for name, body in image.applist if name in JPEG_SEGMENTS]
    kept = [(name, body) for name, body in kept if body.startswith(JPEG_SEGMENTS[name])]
    if exif := _display_exif(image.getexif()):
        kept.append(("APP1", exif))

    def segment(name: str, body: bytes) -> bytes:
        return struct.pack(">HH", 0xFFFE if name == "COM" else 0xFFE0 + int(name[3:]), len(body) + 2) + body

    for each in image.applist:
        head = head.replace(segment(*each), b"", 1)
    kept.sort(key=lambda each: int(each[0][3:]))
    return b"".join([data[:2], *(segment(*each) for each in kept), head, scans, end])


def _png(data: bytes) -> bytes:
    exif = _display_exif(PngImagePlugin.PngImageFile(io.BytesIO(data)).getexif())
    source, copy = io.BytesIO(data), io.BytesIO()
    copy.write(source.read(8))
    chunks = PngImagePlugin.ChunkStream(source)
    while source.tell() < len(data) and (chunk := chunks.read())[0] != b"IEND":
        name, start, length = chunk
        source.seek(start + length + 4)
        if name in PNG_CHUNKS:
            PngImagePlugin.putchunk(copy, name, data[start : start + length])
        if name == b"IHDR" and exif:
            PngImagePlugin.putchunk(copy, b"eXIf", exif.removeprefix(b"Exif\0\0"))
    PngImagePlugin.putchunk(copy, b"IEND", b"")
    return copy.getvalue()


def _tiff(data: bytes) -> bytes:
    """The first page, which is the only one that is read."""
    image = TiffImagePlugin.TiffImageFile(io.BytesIO(data))
    tags, kept = image.tag_v2, TiffImagePlugin.ImageFileDirectory_v2(prefix=data[:2])
    if image.info["compression"] == "tiff_jpeg":
        raise ValueError("the obsolete form of JPEG in TIFF keeps its tables outside the strips")
    for tag in (each for each in TIFF_TAGS & set(tags) if tags.tagtype[each] != TiffTags.ASCII):
        kept.tagtype[tag] = TiffTags.LONG if tags.tagtype[tag] == TiffTags.LONG8 else tags.tagtype[tag]
        kept[tag] = tags[tag]
    kept[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
    tiled = Base.TileOffsets in tags
    offsets, sizes = (Base.TileOffsets, Base.TileByteCounts) if tiled else (Base.StripOffsets, Base.StripByteCounts)
    blocks = [data[start : start + size] for start, size in zip(tags[offsets], tags[sizes], strict=True)]
    # Pillow counts strips' offsets from the end of the tags, and tiles' from the start of the file.
    kept.tagtype[offsets] = TiffTags.LONG
    first = 8 + len(kept.tobytes(8)) if tiled else 0
    kept[offsets] = tuple(accumulate(map(len, blocks[:-1]), initial=first))
    kept.save(head := io.BytesIO())
    return b"".join([head.getvalue(), *blocks])


def without_metadata(data: bytes, file: str) -> bytes:
    """A JPEG, PNG or TIFF file with the same picture. Raises InputError, naming `file`, if it cannot be understood."""
    try:
        return {b"\xff\xd8": _jpeg, b"\x89P": _png}.get(data[:2], _tiff)(data)
    except (OSError, SyntaxError, ValueError, LookupError, TypeError, struct.error, Image.DecompressionBombError):
        raise InputError(
            "its camera's metadata cannot be taken out, since the image is damaged or of an obsolete form. "
            "Save it again as a JPEG or PNG, or remove it from the study.",
            file=file,
        ) from None
