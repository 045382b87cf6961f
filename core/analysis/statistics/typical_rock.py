"""Typical pieces of each facies, from the core photographs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.engine.engine import Engine
from core.engine.photos import album_of
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.files.photos.album import BRIGHTNESS, BRIGHTNESS_STEP_M, Album, data_url
from core.study.schema import Study
from core.wells.runs import cells_at

PIECES = 3
PIECE_M = 0.2
PIECE_ROWS = 180
APART_M = 1.0
LEAST_ROCK = 0.9
"""The least share of a piece that is rock, and not a gap in the core."""


@dataclass(frozen=True)
class Piece:
    """A piece of core that is typical of the facies `number`, with its `image` as a data URL."""

    number: int
    well: str
    depth_m: float
    image: str


def _candidates(engine: Engine, study: Study, name: str, album: Album) -> list[tuple[int, float, Floats]]:
    """The facies, depth and features of each row where a whole piece is rock of one facies."""
    log, well, bright = engine.facies_log(study, name), engine.features(study).well(name), album.brightness()
    rock, beds = bright.depth_m[np.isfinite(bright.curves[BRIGHTNESS].values)], log.beds()
    if not len(beds.top_m):
        return []
    tops, bases = well.depth_m - PIECE_M / 2, well.depth_m + PIECE_M / 2
    filled = (np.searchsorted(rock, bases) - np.searchsorted(rock, tops)) * BRIGHTNESS_STEP_M >= LEAST_ROCK * PIECE_M
    bed = np.searchsorted(beds.top_m, tops, side="right") - 1
    rows = np.flatnonzero(filled & well.complete & (bed >= 0) & (bases <= beds.base_m[bed]))
    return [(int(beds.number[bed[row]]), float(well.depth_m[row]), well.matrix[row]) for row in rows]


def _classified(engine: Engine, study: Study, name: str) -> tuple[Floats, Ints]:
    """The features and the facies of a well's complete rows."""
    log, well = engine.facies_log(study, name), engine.features(study).well(name)
    rows = cells_at(log.top_m, log.base_m, well.depth_m[well.complete])
    return well.matrix[well.complete], np.r_[log.numbers, 0][rows]


@stage(FACIES)
def typical_pieces(engine: Engine, study: Study, wells: Sequence[str]) -> list[Piece]:
    """For each facies, the few photographed pieces whose logs are nearest to its median in these wells."""
    albums = {name: album for name in wells if (album := album_of(engine, study, engine.whole(study, name)))}
    if not albums:
        return []
    found = [(name, *each) for name, album in albums.items() for each in _candidates(engine, study, name, album)]
    rows = [_classified(engine, study, name) for name in wells]
    pieces = []
    for number in sorted({each[1] for each in found}):
        median = np.median(np.vstack([matrix[numbers == number] for matrix, numbers in rows]), 0)
        own = sorted((each for each in found if each[1] == number), key=lambda each: np.square(each[3] - median).sum())
        chosen: list[Piece] = []
        for name, _, depth, _ in own:
            apart = all(each.well != name or abs(each.depth_m - depth) >= APART_M for each in chosen)
            if apart and len(chosen) < PIECES and (image := albums[name].around(depth, PIECE_M, PIECE_ROWS)):
                chosen.append(Piece(number, name, depth, data_url(image)))
        pieces += chosen
    return pieces
