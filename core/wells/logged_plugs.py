"""Plug measurements that come as curves of a log file, such as CORE_POR and CORE_PERM."""

import re
from dataclasses import replace

import numpy as np

from core.wells.families import family_of
from core.wells.lookup import curve_family
from core.wells.well import Curve, CurveSet

_FAMILIES = ("porosity", "permeability", "grain_density")
_OF_CORE = "CORE|PLUG|RCA"
_MNEMONIC = re.compile(rf"{_OF_CORE}|^(?:CPOR|CPHI|CPERM|CK[HV]|CGD|HEPOR|KAIR)|^(?:POR|PHI|PERM|K[HV]?)_CO?R?$")
_DESCRIPTION = re.compile(r"\b(?:core|plugs?|rca|helium|klinkenberg)\b")
_COMPUTED = re.compile(
    r"calib|predict|estimat|model|synth|transform|regress|interpol|(?<![a-z])(?:pred|est|fit)(?![a-z])"
)


def _as_plug_curve(curve: Curve) -> Curve | None:
    """The curve with its family, if it is named as measured on core. A log that was calibrated to core is not."""
    name, description = curve.mnemonic.upper(), curve.description.lower()
    if not (_MNEMONIC.search(name) or _DESCRIPTION.search(description)) or _COMPUTED.search(
        f"{name.lower()} {description}"
    ):
        return None
    family = curve_family(curve)
    if family is None and not curve.family_answered:
        family = family_of(re.sub(rf"_?(?:{_OF_CORE})_?", "", name), curve.unit)
    if family is None or family.key not in _FAMILIES or curve.classes or np.isnan(curve.values).all():
        return None
    return replace(curve, family=family.key)


def plugs_in(logs: CurveSet) -> CurveSet | None:
    """The plugs among a file's curves, at the depths that have one; None if there are none.

    Some exports hold each plug's values down to the next plug. Such a stretch is one plug, at its first depth.
    """
    curves = {name: found for name, curve in logs.curves.items() if (found := _as_plug_curve(curve))}
    if not curves:
        return None
    values = np.column_stack([curve.values for curve in curves.values()])
    rows = np.isfinite(values).any(axis=1)
    repeated = np.r_[False, ((values[1:] == values[:-1]) | (np.isnan(values[1:]) & np.isnan(values[:-1]))).all(axis=1)]
    if 2 * (rows & repeated).sum() >= rows.sum():
        rows &= ~repeated
    kept = {name: replace(curve, values=curve.values[rows]) for name, curve in curves.items()}
    return CurveSet(logs.depth_m[rows], kept, logs.depth_unit)
