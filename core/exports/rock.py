"""The rock and fluid that the logs read as, at the depths of the logs."""

import numpy as np
import pandas as pd

from core.analysis.reservoir.fluids import well_fluid
from core.engine.engine import Engine
from core.exports.samples import PROBABILITY_DECIMALS, labels_at
from core.exports.table_output import Table
from core.petrophysics.rock.catalogue import ROCKS
from core.petrophysics.rock.reading import FLUID_NAMES, VOLUME_NAMES
from core.study.schema import Study
from core.wells.as_tables import DEPTH_DECIMALS


def _rock(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    whole, zone = engine.rock(study, name), engine.zone(study, name)
    rows = zone.holds(whole.depth_m) if zone else slice(None)
    reading = whole.at(rows)
    volumes = reading.bulk_volumes().astype(float).round(PROBABILITY_DECIMALS)
    return pd.DataFrame(
        {
            "well": name,
            "depth_m": reading.depth_m.round(DEPTH_DECIMALS),
            "rock": labels_at(reading.rock + 1, ROCKS),
            "probability": np.minimum(reading.probability, 1).astype(float).round(PROBABILITY_DECIMALS),
            "fluid": labels_at(well_fluid(engine, study, name)[rows] + 1, FLUID_NAMES),
            "bad_hole": reading.bad_hole.astype(np.int8),
            "misfit": reading.misfit.astype(float).round(2),
            **dict(zip(VOLUME_NAMES, volumes, strict=True)),
        }
    )


ROCK = Table(
    name="rock",
    title="Rock and fluid",
    help="The rock, its fluid and its volumes at each depth, as the logs read.",
    of_well=_rock,
    applied=True,
    in_package=True,
    is_sheet=False,
)
