"""The rock types of a study's plugs: limits to suggest, and what each type holds."""

import numpy as np
import pandas as pd

from core.analysis.reservoir.plugs import PooledPlugs, plugs_as_measured, transform_table
from core.engine.engine import Engine
from core.petrophysics.plugs import plug_spans
from core.petrophysics.rock_types import INDICATORS, Indicator, RockTypeSettings, indicator_um, suggested_limits
from core.study.schema import Study
from core.wells.lithology import rock_type_name

USUAL_COUNT = 4


def suggested_types(engine: Engine, study: Study, by: Indicator = "fzi", count: int = USUAL_COUNT) -> RockTypeSettings:
    """Limits of both indicators from the fitted wells' plugs. Where those cannot be parted, the conventional ones."""
    plugs = plugs_as_measured(engine, study)
    measured = plugs.porosity[plugs.fitted], plugs.permeability_md[plugs.fitted]
    limits = {f"{each}_um": suggested_limits(indicator_um(each, *measured), count) for each in INDICATORS}
    return RockTypeSettings.model_validate({"by": by} | {key: each for key, each in limits.items() if each})


def type_names(settings: RockTypeSettings) -> list[str]:
    return [rock_type_name(place) for place in range(len(settings.limits_um) + 1)]


def rock_type_table(plugs: PooledPlugs, settings: RockTypeSettings) -> pd.DataFrame:
    """A row for each type that has plugs: its limits, its shares of φh and kh, its means and its transform."""
    types, lengths = settings.types_of(plugs.porosity, plugs.permeability_md), np.zeros(len(plugs.wells))
    for well in np.unique(plugs.wells):
        rows = (plugs.wells == well) & (types >= 0)
        top, base = plug_spans(plugs.depth_m[rows])
        lengths[rows] = base - top
    known, present = types >= 0, np.unique(types[types >= 0])
    table = transform_table(plugs, types, type_names(settings), "Rock type").iloc[: len(present)]
    ends = np.r_[np.nan, settings.limits_um, np.nan]
    own = {"From, µm": ends[present], "To, µm": ends[present + 1]}
    for title, values in (("φh, %", plugs.porosity), ("kh, %", plugs.permeability_md)):
        sums = np.bincount(types[known], (lengths * values)[known])[present]
        own[title] = 100 * sums / (sums.sum() or np.nan)
    table = table.assign(**own)
    return table[["Rock type", *own, "Plugs", "Porosity", "Geometric k, mD", "a", "b", "R²", "Scatter, decades"]]
