"""Synthetic photographs of the planted wells' core."""

import numpy as np
from PIL import Image

from tests.wells import BED_M

COLOURS = np.array([(200, 170, 100), (190, 200, 220), (70, 70, 70)], dtype=np.uint8)
"""Of the sandstone, limestone and shale in `planted_logs`."""


def colour_at(depth_m):
    return COLOURS[((np.asarray(depth_m) - 1000) // BED_M).astype(int) % len(COLOURS)]


def strip(top_m, base_m, rows=1200, width=40):
    """The rock between two log depths as one column of pixels."""
    depth = top_m + (np.arange(rows) + 0.5) * (base_m - top_m) / rows
    return np.repeat(colour_at(depth)[:, None], width, axis=1)


def box(pixels, columns, gap=10, margin=30, page=255):
    """A strip cut into columns, side by side on a plain page."""
    parts = np.split(pixels, columns)
    rows, width, _ = parts[0].shape
    sheet = np.full((rows + 2 * margin, columns * (width + gap) - gap + 2 * margin, 3), page, dtype=np.uint8)
    for number, part in enumerate(parts):
        left = margin + number * (width + gap)
        sheet[margin : margin + rows, left : left + width] = part
    return sheet


def save(path, pixels, **options):
    Image.fromarray(pixels).save(path, **options)
    return path.name
