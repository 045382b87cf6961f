"""JPEG, PNG and TIFF files. Large ones are decoded one at a time, so that any number of them fit in memory."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from PIL import Image, ImageOps

from core.base.errors import InputError
from core.wells.photos import Crop

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff")
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
MOST_PIXELS = 32_000_000
MOST_JPEG_PIXELS = 4 * MOST_PIXELS
"""For a JPEG that is not progressive, which can be decoded at half its size without ever being held whole."""

BAND_PIXELS = 2_000_000
SMALL_PIXELS = 5_000_000
"""Images that are decoded to no more than this may be so on all cores at once."""

_decoding = threading.Lock()
# Our own limit is lower than the one at which Pillow warns.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def is_image(path: Path, head: bytes) -> bool:
    """Whether a file that starts with these bytes is an image, or is named as one. A .tif may also be a LIS tape."""
    return head.startswith(SIGNATURES) or path.suffix.lower() in set(SUFFIXES) - {".tif"}


def _too_large(file: str) -> InputError:
    return InputError(
        f"a photograph may have {MOST_PIXELS // 10**6} megapixels at most, or {MOST_JPEG_PIXELS // 10**6} as a "
        "baseline JPEG, and this has more. Save it smaller, or in several parts.",
        file=file,
    )


@contextmanager
def decoded(path: Path, file: str, *, shortest_side: int) -> Iterator[Image.Image]:
    """The image, turned as its camera says. Raises InputError, naming `file`, if it is too large or damaged.

    A JPEG is decoded smaller, which is quicker, as long as both sides keep `shortest_side` pixels. The image is freed
    after the block.
    """
    try:
        with ExitStack() as held:
            image = held.enter_context(closing(Image.open(path, formats=("JPEG", "PNG", "TIFF"))))
            pixels = image.width * image.height
            reducible = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
            if pixels > (MOST_JPEG_PIXELS if reducible else MOST_PIXELS):
                raise _too_large(file)
            if pixels > MOST_PIXELS:
                shortest_side = min(shortest_side, min(image.size) // 2)
            image.draft("RGB", (shortest_side, shortest_side))
            if (image.width * image.height if reducible else pixels) > SMALL_PIXELS:
                held.enter_context(_decoding)
                # The pixels are freed before the next large image is let in.
                held.callback(image.close)
            ImageOps.exif_transpose(image, in_place=True)
            yield image
    except Image.DecompressionBombError:
        raise _too_large(file) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError(
            "this is not a JPEG, PNG or TIFF image, or it is damaged. Copy or export it again.", file=file
        ) from None


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    return image if image.mode == "RGB" else image.convert("RGB")


def part_of(image: Image.Image, crop: Crop, size: tuple[int, int]) -> Image.Image:
    """A part of an image in RGB, at this width and height. It is converted in bands, to make no copy of it all."""
    left, top, right, bottom = (round(each * side) for each, side in zip(crop, image.size * 2, strict=True))
    left, top = min(left, image.width - 1), min(top, image.height - 1)
    right, bottom = max(right, left + 1), max(bottom, top + 1)
    narrowed, rows = Image.new("RGB", (size[0], bottom - top)), max(BAND_PIXELS // (right - left), 1)
    for start in range(top, bottom, rows):
        band = _as_rgb(image.crop((left, start, right, min(start + rows, bottom))))
        narrowed.paste(band.resize((size[0], band.height), Image.Resampling.HAMMING), (0, start - top))
    return narrowed.resize(size, Image.Resampling.HAMMING)
