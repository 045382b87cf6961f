"""Each zone's kh beside that of its plugs, and the thin sands that its net leaves out."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.analysis.reservoir.pay import SUMS, pay_settings, well_properties
from core.engine.engine import Engine
from core.engine.stages import stage
from core.petrophysics.flow_capacity import ZoneFlow, has_thin_sand, zone_flow
from core.petrophysics.plugs import plug_values
from core.study.schema import Study
from core.wells.well import NO_LOGS

FLOW_TITLES = {
    "plugged_m": "Plugged, m",
    "core_kh_md_m": "Core kh, mD·m",
    "cored_kh_md_m": "Log kh there, mD·m",
    "thin_sand_m": "Thin sand, m",
    "thin_sand_kh_md_m": "Thin sand kh, mD·m",
}


@stage(SUMS)
def zone_flows(engine: Engine, study: Study, name: str) -> list[ZoneFlow]:
    """For the well as a whole, and then for each of its formations."""
    found, settings = well_properties(engine, study, name), pay_settings(engine, study)
    plugs, net = engine.whole(study, name).plugs or NO_LOGS, found.flags(settings)[0]
    measured = plug_values(plugs, study.permeability.plugs)[1]
    thin = has_thin_sand(found.permeability, (net == 0) & (found.volumes.vsh >= settings.vsh_below))
    return [
        zone_flow(zone, found.depth_m, found.permeability, net == 1, thin, (plugs.depth_m, measured))
        for zone in found.zones
    ]


def flow_table(engine: Engine, study: Study, names: Sequence[str] | None = None) -> pd.DataFrame:
    """The rows of `study_zones` under `FLOW_TITLES`, for these wells or by default all. Zeros are left empty."""
    flows = [vars(flow) for name in names or study.names for flow in zone_flows(engine, study, name)]
    table = pd.DataFrame(flows, columns=list(FLOW_TITLES), dtype=float)
    return table.replace({key: {0: np.nan} for key in ("plugged_m", "thin_sand_m", "thin_sand_kh_md_m")}).rename(
        columns=FLOW_TITLES
    )
