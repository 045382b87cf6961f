"""A well's facies as LAS 2.0, on the depths and in the depth unit of its logs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.notes import metres_in
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.exports.las_writer import NULL, LasCurve, write_las
from core.exports.output import WellFiles
from core.exports.samples import PROBABILITY_DECIMALS
from core.facies.legend import Legend
from core.facies.log import SOURCES, FaciesLog
from core.models.settings import method_title
from core.study.schema import Study
from core.wells.site import NO_SITE, Site
from core.wells.well import CurveSet

STEPS = 10**PROBABILITY_DECIMALS
# Every cell but the depth is 8 wide. The last of these is the null.
_SHARES = np.array([*(f"{n / STEPS:8.{PROBABILITY_DECIMALS}f}" for n in range(STEPS + 1)), f"{NULL:>8}"], dtype="S8")


def _curves(legend: Legend) -> dict[str, str]:
    """The description of each curve after the depth. SOURCE and AUTOMATIC are written only with a scheme."""
    curves = {
        "FACIES": "Facies code, named under Parameter",
        "PROB": "Probability of that facies, not calibrated unless the model is trained",
        "PARTIAL": "1 where the facies comes from some of the curves only",
        **{f"PROB_{f.code}": f"Probability of facies {f.code}" for f in legend.facies if f.coded},
    }
    if any(facies.in_scheme for facies in legend.facies):
        curves |= {"SOURCE": "1 model, 2 rule, 3 hand", "AUTOMATIC": "Facies code before any picks by hand"}
    return curves


def _share_cells(shares: Floats) -> np.ndarray:
    steps: Ints = np.where(np.isnan(shares), -1, np.rint(np.clip(shares, 0, 1) * STEPS)).astype(np.int32)
    return _SHARES[steps]


def _code_cells(codes: Sequence[int | None], chosen: Ints) -> np.ndarray:
    return np.array([f"{NULL if code is None else code:>8}" for code in codes], dtype="S8")[chosen]


def las_text(
    logs: CurveSet, column: FaciesLog, memberships: Floats, legend: Legend, method: str, site: Site = NO_SITE
) -> bytes:
    """The LAS file of a well whose logs, as loaded, are `logs`. Depths with no facies are null.

    `memberships` has a row per row of the column and a column per facies. `method` names the algorithm.
    """
    rows = column.rows_at(logs.depth_m)
    known = np.flatnonzero(column.numbers_at(logs.depth_m) > 0)
    rows = rows[known]
    codes, coded = legend.exported_codes(), [facies.number - 1 for facies in legend.facies if facies.coded]
    values = np.column_stack(
        [
            _code_cells(codes, column.numbers[rows]),
            _share_cells(column.probability[rows]),
            _code_cells([0, 1], column.partial[rows].astype(int)),
            _share_cells(memberships[rows][:, coded]),
            _code_cells(range(len(SOURCES)), column.source[rows]),
            _code_cells(codes, column.without_picks().numbers[rows]),
        ]
    )
    curves = _curves(legend)
    cells = np.full((len(curves), len(logs.depth_m)), _SHARES[-1], dtype="S8")
    cells[:, known] = values[:, : len(curves)].T
    columns = [LasCurve(*curve, own) for curve, own in zip(curves.items(), cells, strict=True)]
    remark = f"Made by FaciesLab with {method}. Facies are numbered {legend.order}."
    depth = logs.depth_m / metres_in(logs.depth_unit)
    return write_las(column.name, site, depth, logs.depth_unit, columns, legend, remark)


def site_of(engine: Engine, study: Study, name: str) -> Site:
    """What all of a well's LAS files say of it: its header, with the elevation and the head that the study uses."""
    site, path = engine.loaded(study, name).site, path_of(engine, study, name)
    (x, y), (longitude, latitude) = path.xy_m or (None, None), path.lon_lat or (None, None)
    found = Site(x=x, y=y, xy_unit="m", crs=path.crs, latitude=latitude, longitude=longitude, ground_m=path.ground_m)
    return replace(site.filled_from(found), elevation_m=path.elevation_m)


def las_file(engine: Engine, study: Study, name: str, unit: str | None = None) -> bytes:
    """One well's LAS file, by default in the depth unit of its logs."""
    well, column = engine.loaded(study, name), engine.facies_log(study, name)
    logs, memberships = replace(well.logs, depth_unit=unit or well.logs.depth_unit), engine.memberships(study, name)
    return las_text(
        logs, column, memberships, engine.legend(study), method_title(study.model), site_of(engine, study, name)
    )


FACIES_LAS = WellFiles(
    name="facies",
    title="Facies logs, LAS 2.0",
    help="Codes, probabilities and the code table, on the depths of the well's own logs.",
    path="las/{well}.las",
    make=lambda request, well: las_file(request.engine, request.study, well, request.unit),
    applied=True,
)
