"""A well as an RMS ASCII well file: its path in the zone, with discrete facies and zones, and its properties."""

import re
from collections import Counter

import numpy as np

from core.analysis.field.tops import study_tops
from core.analysis.reservoir.pay import well_properties
from core.base.arrays import Floats
from core.base.notes import metres_in
from core.engine.paths import path_of
from core.exports.decimals import number_cells
from core.exports.geomodel.holes import DECIMALS, PLACE_DIGITS, grid_xy, lacking
from core.exports.geomodel.layouts import NULL, model_name
from core.exports.geomodel.tables import model_tops
from core.exports.output import Request
from core.exports.package_las import result_curves
from core.exports.plain import plain_unit, with_rows
from core.wells.well import Intervals

FLAGS = {
    "NET": {0: "Non-net", 1: "Net"},
    "PAY": {0: "Non-pay", 1: "Pay"},
    "PERM_EXTRAP": {0: "Like_the_plugs", 1: "Unlike_the_plugs"},
}


def _word(name: str) -> str:
    """RMS parts everything at spaces."""
    return re.sub(r"\s+", "_", model_name(name)) or "_"


def _code_words(names: dict[int, str]) -> str:
    """Each code and its name. A name that two codes share, or that is a number, gets the code too."""
    words = {code: _word(name) for code, name in names.items()}
    counts = Counter(words.values())
    return " ".join(
        f"{code} {word}" if counts[word] == 1 and re.search("[A-Za-z]", word) else f"{code} {word}_{code}"
        for code, word in words.items()
    )


def _zone_codes(tops: Intervals, formations: list[str], depth_m: Floats) -> Floats:
    """The formation at each depth, counted from 1. Of nested units it is the innermost."""
    codes = np.full(len(depth_m), np.nan)
    for row in np.lexsort((-tops.base_m, tops.top_m)):
        codes[(depth_m >= tops.top_m[row]) & (depth_m < tops.base_m[row])] = formations.index(tops.labels[row]) + 1
    return codes


def rms_well(request: Request, name: str) -> bytes | None:
    """None for a well that cannot be placed, or has nothing in the zone. All wells have the same codes."""
    engine, study, metres = request.engine, request.study, metres_in(request.unit or "m")
    found = well_properties(engine, study, name)
    if lacking(engine, study, name) or not found.in_zone.any():
        return None
    first, last = np.flatnonzero(found.in_zone)[[0, -1]]
    rows, path = slice(first, last + 1), path_of(engine, study, name)
    depth = found.depth_m[rows]

    facies = {each.code: each.name or each.title for each in engine.legend(study).facies if each.coded}
    discrete, logs = FLAGS | {"FACIES": facies}, {}
    for curve in result_curves(engine, study, found):
        names = discrete.get(curve.mnemonic)
        kind = f"DISC {_code_words(names)}" if names else f"{plain_unit(curve.unit) or 'UNK'} lin"
        if np.isfinite(values := np.where(found.in_zone, curve.values, np.nan)[rows]).any():
            logs[f"{curve.mnemonic} {kind}"] = values
    formations = study_tops(engine, study)
    if (tops := model_tops(engine, study, name, formations)) and tops.labels:
        codes = _zone_codes(tops, formations, depth)
        logs[f"ZONE DISC {_code_words(dict(enumerate(formations, start=1)))}"] = codes

    head = (*grid_xy(engine, study, name, np.zeros(1))[0], 0.0 - float(path.tvdss(0.0)) / metres)
    header = ["1.0", "Undefined", " ".join([_word(name), *(f"{each:.{DECIMALS}f}" for each in head)])]
    header += [str(len(logs) + 1), f"MDepth {request.unit or 'm'} lin", *logs, ""]
    place = (*grid_xy(engine, study, name, depth).T, (path.tvdss(depth) / metres).round(4), (depth / metres).round(4))
    columns = [number_cells(each, NULL, PLACE_DIGITS) for each in place]
    columns += [number_cells(each, NULL) for each in logs.values()]
    return with_rows("\n".join(header), columns, end=b"\n")
