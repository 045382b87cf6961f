"""One well's LAS file for a geomodel: its prepared and computed logs, facies, net, permeability and vertical depth."""

import re
from dataclasses import replace

import numpy as np

from core.analysis.reservoir.pay import Properties, summed_pay, well_properties
from core.analysis.reservoir.volumes import facies_codes
from core.base.arrays import Floats
from core.base.notes import metres_in
from core.drawing.tracks.lengths import curve_in
from core.engine.engine import Engine
from core.exports.decimals import number_cells
from core.exports.geomodel.holes import PLACE_DIGITS, grid_xy, study_grid
from core.exports.las import site_of
from core.exports.las_writer import NULL, LasCurve, write_las
from core.exports.plain import plain_text
from core.petrophysics.volumes import VOLUME_CURVES
from core.prepare.derived import with_derived
from core.prepare.pipeline import VERTICAL_DEPTH
from core.study.schema import Study
from core.wells.well import Curve


def _position_curves(engine: Engine, study: Study, found: Properties, unit: str) -> list[Curve]:
    """ResInsight knows the vertical depths only as TVDRKB and TVDMSL, so each is written under both its names."""
    vertical = "True vertical depth" if found.surveyed else "Assumed vertical depth (the well has no survey)"
    tvd = Curve("TVD", unit, found.tvd_m / metres_in(unit), vertical)
    tvdss = Curve("TVDSS", unit, found.tvdss_m / metres_in(unit), f"{vertical} below sea level, positive down")
    grid, (x, y) = study_grid(engine, study), grid_xy(engine, study, found.name, found.depth_m).T
    system = f", {grid.name}" if grid.name else ""
    return [
        tvd,
        tvdss,
        replace(tvd, mnemonic="TVDRKB"),
        replace(tvdss, mnemonic="TVDMSL"),
        Curve("X", grid.unit, x, f"Easting{system}"),
        Curve("Y", grid.unit, y, f"Northing{system}"),
    ]


def _column(mnemonic: str, curve: Curve, values: Floats) -> LasCurve:
    """A porosity's matrix is in its description, and a neutron's in the parameters too."""
    description = curve.description
    if curve.matrix and curve.matrix not in description.lower():
        description = f"{description}, {curve.matrix} matrix".removeprefix(", ")
    cells = number_cells(values, NULL, PLACE_DIGITS if curve.mnemonic in ("X", "Y") else 8)
    return LasCurve(mnemonic, description, cells, curve.unit, curve.matrix if curve.family == "neutron" else "")


def result_curves(engine: Engine, study: Study, found: Properties) -> list[Curve]:
    """The facies, volumes, permeability, net and pay, at the depths of the logs."""
    net, pay = found.flags(summed_pay(engine, study))
    codes, k = facies_codes(engine, study, found.name, found.depth_m), found.permeability
    own = [study.pay and study.pay.vsh, None, study.pay and study.pay.porosity, study.pay and study.pay.sw]
    volumes = [
        replace(curve, description=f"The curve {name}, used in its place") if name else curve
        for curve, name in zip(found.volumes.curves(), own, strict=True)
    ]
    return [
        Curve("FACIES", "", np.where(codes < 0, np.nan, codes), "Facies code, named under Parameter"),
        *volumes,
        Curve("PERM", "mD", k.value, "Permeability"),
        Curve("PERM_MEAN", "mD", k.mean, "Permeability, arithmetic mean, which kh sums"),
        Curve("PERM_P10", "mD", k.p10, "Permeability, low value"),
        Curve("PERM_P90", "mD", k.p90, "Permeability, high value"),
        Curve("PERM_EXTRAP", "", k.extrapolated, "1 where the rock is unlike that of the plugs"),
        Curve("NET", "", net, "1 for net, 0 for non-net, null where unknown"),
        Curve("PAY", "", pay, "1 for pay, 0 for non-pay, null where unknown"),
    ]


def package_las(engine: Engine, study: Study, name: str, depth_unit: str | None = None) -> bytes | None:
    """From the top of the zone to its base, by default in the depth unit of its logs. None if the zone is empty.

    A log that has the name of a result gets the ending _SRC.
    """
    found, well = well_properties(engine, study, name), engine.whole(study, name)
    if not found.in_zone.any():
        return None
    first, last = np.flatnonzero(found.in_zone)[[0, -1]]
    rows, unit = slice(first, last + 1), depth_unit or well.logs.depth_unit
    computed = (*_position_curves(engine, study, found, unit), *result_curves(engine, study, found))
    results = [each for each in computed if np.isfinite(each.values[rows]).any()]
    made = {curve.mnemonic for curve in results} & {*VOLUME_CURVES}
    made |= {VERTICAL_DEPTH} if well.survey and VERTICAL_DEPTH not in engine.loaded(study, name).logs.curves else set()
    prepared = [
        curve_in(each, depth_unit or "m") for each in with_derived(well.logs).curves.values() if not each.classes
    ]
    taken, columns = {"DEPT"}, []
    for curve in (*results, *(each for each in prepared if each.mnemonic not in made)):
        mnemonic = re.sub(r"[\s.:~#]+", "_", plain_text(curve.mnemonic)) or "CURVE"
        while mnemonic.upper() in taken:
            mnemonic += "_SRC"
        taken.add(mnemonic.upper())
        columns.append(_column(mnemonic, curve, np.where(found.in_zone, curve.values, np.nan)[rows]))
    site = site_of(engine, study, name)
    remark = "Made by FaciesLab. The logs are as prepared, and depths are those of the logs."
    return write_las(name, site, found.depth_m[rows] / metres_in(unit), unit, columns, engine.legend(study), remark)
