"""VSP attributes that someone else has already computed."""

import re

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Note, notes_of, warning
from core.vsp.gather import SMALLEST_ANGLE_ERROR_DEG, USUAL_ANGLE_ERROR_DEG
from core.vsp.resolved import loose, mostly_noise
from core.vsp.result import ANGLES, ATTRIBUTES, VELOCITIES, VspResult, attribute, attribute_named
from core.vsp.scatter import pick_errors, scatter
from core.vsp.settings import VspSettings
from core.vsp.trend import geometric_trend, rock_departures
from core.wells.path import well_path
from core.wells.units import factor_between
from core.wells.well import Curve, CurveSet, Well

ANGLE = r"(INC|ANG|PSI|POL|SP\d|SHOT).*"
SPREAD = r"(.+?)(SD|STD|SIGMA|ERR|ERROR)"


def _plain(mnemonic: str) -> str:
    return re.sub(r"[\W_]", "", mnemonic.upper())


def _in_standard_unit(curve: Curve) -> Floats:
    return curve.values * (factor_between(curve.unit, "m/s") or 1.0)


def ready_made(well: Well, table: CurveSet, settings: VspSettings) -> VspResult:
    """Sort a table's columns into angles, attributes and their standard deviations.

    An attribute with no stated error is judged by its scatter from level to level.
    """
    depth, first = np.unique(table.depth_m, return_index=True)
    vertical = well_path(well).vertical(depth)
    curves: dict[str, Curve] = {}
    sd: dict[str, Floats] = {}
    angles = []
    for mnemonic, given in table.curves.items():
        curve, plain = Curve(mnemonic, given.unit, given.values[first], given.description), _plain(mnemonic)
        if given.classes or np.isnan(curve.values).all():
            continue
        if spread := re.fullmatch(SPREAD, plain):
            if name := attribute_named(spread[1]):
                sd[name] = _in_standard_unit(curve)
        elif (name := attribute_named(plain)) and name not in curves:
            curves[name] = attribute(name, _in_standard_unit(curve))
        else:
            curves[mnemonic] = curve
            if re.fullmatch(ANGLE, plain) or factor_between(curve.unit, "deg"):
                angles.append(mnemonic)
    sd = {name: values for name, values in sd.items() if name in curves}
    unresolved = []
    for name in (name for name in ATTRIBUTES if name in curves):
        values = curves[name].values
        span = settings.interval_m if name == "VP_ZO" else settings.window_m
        error = sd.get(name, np.full(len(depth), scatter(depth, values)))
        if mostly_noise(name, values, error, vertical, span if name in sd else 1e-3):
            unresolved.append(name)
    detrended = {}
    if angles:
        angles.sort(key=lambda name: np.nanmean(np.abs(curves[name].values)))
        measured = np.abs([curves[name].values for name in angles])
        trend = geometric_trend(np.broadcast_to(1 / np.maximum(vertical, 1.0), measured.shape), measured)
        errors = np.nan_to_num(pick_errors(depth, measured), nan=USUAL_ANGLE_ERROR_DEG)
        shared = rock_departures(measured, trend, np.maximum(errors, SMALLEST_ANGLE_ERROR_DEG))
        detrended = dict(zip(angles, measured - trend if shared is None else shared, strict=True))
        unresolved += angles if shared is None else []
    notes: list[str | Note] = ["The VSP attributes were used as given, at measured depths."]
    if unresolved:
        listed = [name for name in unresolved if name not in angles] + (
            ["the angles"] if unresolved[-1] in angles else []
        )
        notes.append(
            warning(f"Left out of the default features, as varying no more than noise would: {', '.join(listed)}.")
        )
    groups = {name: ANGLES if name in angles else VELOCITIES for name in curves}
    doubtful = {name: loose(name, curves[name].values, spread) for name, spread in sd.items()}
    levels = CurveSet(depth, curves, table.depth_unit)
    return VspResult(levels, detrended, groups, tuple(unresolved), notes_of(notes), vertical, sd, doubtful)
