"""A well's samples, beds and features as rows of CSV. They are made a well at a time, for studies of any size."""

from collections.abc import Iterator, Sequence
from itertools import compress, repeat

import numpy as np
import pandas as pd

from core.base.arrays import Floats, Ints
from core.base.notes import metres_in
from core.exports.text import heading, lines, number_cells, text_cell
from core.facies.legend import Legend
from core.facies.log import SOURCES, FaciesLog
from core.prepare.recipe.features import Features
from core.study.schema import Study

SAMPLE_COLUMNS = ("well", "depth_m", "facies", "probability", "lithology", "name", "source", "automatic")
BED_COLUMNS = ("well", "top_m", "base_m", "facies", "name", "source")
DEPTH_DECIMALS = 6
PROBABILITY_DECIMALS = 4
BLOCK_ROWS = 20_000


def _depths(depth_m: Floats, unit: str = "m") -> list[bytes]:
    return number_cells((depth_m / metres_in(unit)).round(DEPTH_DECIMALS))


def _by_facies(numbers: Ints, texts: Sequence[str]) -> list[bytes]:
    return np.array([b"", *map(text_cell, texts)], dtype=object)[numbers].tolist()


def _codes(numbers: Ints, legend: Legend) -> list[bytes]:
    return np.array([b"" if code is None else b"%d" % code for code in legend.exported_codes()], object)[
        numbers
    ].tolist()


def bed_sources(column: FaciesLog) -> list[str]:
    """What gave each bed its facies: the source of its samples, or several joined by "+"."""
    beds, source = column.beds(), column.source
    totals = np.cumsum(np.r_[0, source][:, None] == np.arange(1, len(SOURCES)), axis=0)
    return ["+".join(compress(SOURCES[1:], has)) for has in (totals[beds.stop] > totals[beds.start]).tolist()]


def sample_rows(column: FaciesLog, legend: Legend, unit: str = "m") -> bytes:
    """The well's rows of `facies.csv`."""
    return lines(
        [
            repeat(text_cell(column.name)),
            _depths(column.depth_m, unit),
            _codes(column.numbers, legend),
            number_cells(column.probability.round(PROBABILITY_DECIMALS)),
            _by_facies(column.numbers, [facies.lithology for facies in legend.facies]),
            _by_facies(column.numbers, [facies.name for facies in legend.facies]),
            _by_facies(column.source, SOURCES[1:]),
            _codes(column.without_picks().numbers, legend),
        ]
    )


def bed_rows(column: FaciesLog, legend: Legend, unit: str = "m") -> bytes:
    """The well's rows of `beds.csv`."""
    beds, sources = column.beds(), map(str.encode, bed_sources(column))
    names = _by_facies(beds.number, [facies.name for facies in legend.facies])
    well = repeat(text_cell(column.name))
    return lines(
        [well, _depths(beds.top_m, unit), _depths(beds.base_m, unit), _codes(beds.number, legend), names, sources]
    )


def _coded(numbers: Ints, legend: Legend) -> Floats:
    return np.array(legend.exported_codes(), dtype=float)[numbers]


def _named(numbers: Ints, texts: Sequence[str]) -> np.ndarray:
    return np.array(["", *texts], dtype=object)[numbers]


def sample_frame(column: FaciesLog, legend: Legend) -> pd.DataFrame:
    """What `sample_rows` writes, for a sheet."""
    values = (
        column.name,
        column.depth_m.round(DEPTH_DECIMALS),
        _coded(column.numbers, legend),
        column.probability.round(PROBABILITY_DECIMALS),
        _named(column.numbers, [facies.lithology for facies in legend.facies]),
        _named(column.numbers, [facies.name for facies in legend.facies]),
        _named(column.source, SOURCES[1:]),
        _coded(column.without_picks().numbers, legend),
    )
    return pd.DataFrame(dict(zip(SAMPLE_COLUMNS, values, strict=True)))


def bed_frame(column: FaciesLog, legend: Legend) -> pd.DataFrame:
    """What `bed_rows` writes, for a sheet."""
    beds = column.beds()
    ends = beds.top_m.round(DEPTH_DECIMALS), beds.base_m.round(DEPTH_DECIMALS)
    names = _named(beds.number, [facies.name for facies in legend.facies])
    values = column.name, *ends, _coded(beds.number, legend), names, bed_sources(column)
    return pd.DataFrame(dict(zip(BED_COLUMNS, values, strict=True)))


def pick_table(study: Study) -> pd.DataFrame:
    """`picks.csv`: every pick with its reason, in the order in which each well's were made."""
    names = {facies.code: facies.name for facies in study.scheme.facies}
    rows = [
        (entry.name, pick.top_m, pick.base_m, pick.facies, names[pick.facies], pick.reason, int(pick.teaches))
        for entry in study.wells
        for pick in entry.picks
    ]
    return pd.DataFrame(rows, columns=["well", "top_m", "base_m", "facies", "name", "reason", "teaches"])


def feature_text(features: Features) -> Iterator[bytes]:
    """`features.csv` in pieces: the rows that were clustered, unrounded."""
    yield heading(["well", "depth_m", *features.names])
    for well in features.wells:
        complete = np.flatnonzero(well.complete & well.fitted)
        for start in range(0, len(complete), BLOCK_ROWS):
            rows = complete[start : start + BLOCK_ROWS]
            values = map(number_cells, well.matrix[rows].T)
            yield lines([repeat(text_cell(well.name)), _depths(well.depth_m[rows]), *values])
