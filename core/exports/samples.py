"""A study's facies as tables: by sample, by bed and by pick; and the features that were clustered."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import pandas as pd

from core.base.arrays import Ints
from core.engine.engine import Engine
from core.exports.table_output import Table
from core.facies.legend import Legend
from core.facies.log import MODEL, SOURCES, FaciesLog
from core.facies.unlike_rock import unlike_core
from core.study.schema import Study
from core.wells.as_tables import DEPTH_DECIMALS

PROBABILITY_DECIMALS = 4


def labels_at(numbers: Ints, texts: Sequence[str]) -> pd.Series:
    """The text of each number, counted from 1. Zero, and an empty text, give a missing value."""
    return pd.Series([None, *(text or None for text in texts)], dtype="str").take(numbers).reset_index(drop=True)


def _codes(numbers: Ints, legend: Legend) -> pd.api.extensions.ExtensionArray:
    return pd.array(legend.exported_codes(), dtype="Int64")[numbers]


def bed_sources(column: FaciesLog) -> list[str]:
    """What gave each bed its facies: the source of its samples, or several joined by "+"."""
    beds, source = column.beds(), column.source
    totals = np.cumsum(np.r_[0, source][:, None] == np.arange(1, len(SOURCES)), axis=0)
    return ["+".join(compress(SOURCES[1:], has)) for has in (totals[beds.stop] > totals[beds.start]).tolist()]


def _samples(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    column, legend = engine.facies_log(study, name), engine.legend(study)
    sure = engine.features(study).well(name).sure
    unlike = False if sure is None else unlike_core(legend, column.numbers, sure) & (column.source == MODEL)
    return pd.DataFrame(
        {
            "well": name,
            "depth_m": column.depth_m.round(DEPTH_DECIMALS),
            "facies": _codes(column.numbers, legend),
            "probability": column.probability.round(PROBABILITY_DECIMALS),
            "lithology": labels_at(np.where(unlike, 0, column.numbers), [facies.lithology for facies in legend.facies]),
            "name": labels_at(column.numbers, [facies.name for facies in legend.facies]),
            "source": labels_at(column.source, SOURCES[1:]),
            "automatic": _codes(column.without_picks().numbers, legend),
        }
    )


def _beds(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    column, legend = engine.facies_log(study, name), engine.legend(study)
    beds = column.beds()
    return pd.DataFrame(
        {
            "well": name,
            "top_m": beds.top_m.round(DEPTH_DECIMALS),
            "base_m": beds.base_m.round(DEPTH_DECIMALS),
            "facies": _codes(beds.number, legend),
            "name": labels_at(beds.number, [facies.name for facies in legend.facies]),
            "source": bed_sources(column),
        }
    )


def pick_table(study: Study) -> pd.DataFrame:
    """Every pick with its reason, in the order in which each well's were made."""
    names = {facies.code: facies.name for facies in study.scheme.facies}
    rows = [
        (entry.name, pick.top_m, pick.base_m, pick.facies, names[pick.facies], pick.reason, int(pick.teaches))
        for entry in study.wells
        for pick in entry.picks
    ]
    return pd.DataFrame(rows, columns=["well", "top_m", "base_m", "facies", "name", "reason", "teaches"])


def _features(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    """The rows that were clustered, unrounded."""
    features = engine.features(study)
    well = features.well(name)
    rows = well.complete & well.fitted
    table = pd.DataFrame(well.matrix[rows], columns=list(features.names))
    table.insert(0, "depth_m", well.depth_m[rows].round(DEPTH_DECIMALS), allow_duplicates=True)
    table.insert(0, "well", name, allow_duplicates=True)
    return table


BEDS = Table(
    name="beds",
    title="Beds",
    help="The top, base and facies of each bed in every well.",
    of_well=_beds,
    applied=True,
    depths=("top_m", "base_m"),
)
SAMPLES = Table(
    name="facies",
    title="Samples",
    help="The facies and its probability at each depth of every well.",
    of_well=_samples,
    applied=True,
)
PICKS = Table(
    name="picks",
    title="Picks",
    help="The facies that you picked by hand, each with its reason.",
    make=lambda _, study: pick_table(study),
    lacking="No facies are picked. Choose Pick above the legend.",
)
FEATURES = Table(
    name="features",
    title="Features",
    of_well=_features,
    when=lambda request: "features" in request.extras,
    is_sheet=False,
)
