"""The pattern of each kind of rock: sand dotted, shale dashed, limestone bricked."""

TILE = 12
SAND_SHADE, SHALE_SHADE = "#facd1ea6", "#868e9633"
"""Between density and neutron, where they cross over and where they separate."""


def _bars(*bars: tuple[float, float, float, float]) -> str:
    return "".join(f"M{x},{y}h{width}v{height}h{-width}z" for x, y, width, height in bars)


_BRICKS = ((0, 0, 12, 0.7), (0, 6, 12, 0.7), (2, 0, 0.7, 6), (8, 6, 0.7, 6))

# SVG paths, filled, in a square tile.
PATTERNS = {
    "sand": _bars((2, 2, 1.4, 1.4), (8, 2, 1.4, 1.4), (5, 8, 1.4, 1.4), (10.6, 8, 1.4, 1.4)),
    "shale": _bars((0, 2, 6, 0.8), (6, 8, 6, 0.8)),
    "mixed": _bars((0, 2, 6, 0.8), (8.5, 1.7, 1.4, 1.4), (6, 8, 6, 0.8), (2.5, 7.7, 1.4, 1.4)),
    "silt": _bars((1, 2, 3, 0.8), (7, 2, 1, 1), (7, 8, 3, 0.8), (3, 8, 1, 1)),
    "marl": _bars((0, 4, 6, 0.8), (2.6, 1, 0.8, 3), (6, 10, 6, 0.8)),
    "marly": _bars((0, 2, 6, 0.8), (6, 9, 6, 0.8), (8.6, 6.5, 0.8, 2.5)),
    "limestone": _bars(*_BRICKS),
    "chalk": _bars(*_BRICKS[:2], (2, 0, 0.7, 3), (8, 6, 0.7, 3)),
    "dolomite": _bars(*_BRICKS[:2]) + "M4,0h.8l-3,6h-.8zM10,6h.8l-3,6h-.8z",
    "salt": _bars((1, 3, 5, 0.8), (3.1, 1, 0.8, 5)),
    "anhydrite": "M2,7l3,-4l3,4h-1l-2,-2.7l-2,2.7z",
    "volcanic": "M2,3l3,4l3,-4h-1l-2,2.7l-2,-2.7z",
    "basement": "M2,2h1l5,5h-1zM8,2h-1l-5,5h1z",
    "coal": "",
    "": "",
}
