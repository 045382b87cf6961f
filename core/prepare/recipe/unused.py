"""Why a main log that a well has is not among the curves chosen for clustering."""

import numpy as np

from core.prepare.recipe.overlap import MAIN_LOGS, runs_of, varies
from core.wells.families import FAMILIES, family_of
from core.wells.lookup import curve_family
from core.wells.well import Curve, CurveSet

SET_FAMILY = "If that is wrong, set what it measures under Data, Files"


def unused_logs(logs: CurveSet, chosen: list[str]) -> list[str]:
    """A sentence for each main log that the well has, or seems to have, and that is not in `chosen`."""
    sentences = []
    for families in MAIN_LOGS:
        runs = runs_of(logs, families)
        used = next((curve for curve in runs if curve.mnemonic in chosen), None)
        if used and used is not runs[0]:
            sentences.append(
                f"{used.mnemonic} is clustered in place of {runs[0].mnemonic}, since more of it lies beside the other "
                "logs."
            )
        elif not used:
            reasons = {name: _reason(curve, families) for name, curve in logs.curves.items() if name not in chosen}
            named = [f"{name} is not clustered: {reason}." for name, reason in reasons.items() if reason]
            sentences += named[:3]
    return sentences


def _reason(curve: Curve, families: tuple[str, ...]) -> str:
    """Why the curve cannot be the well's log of these families; "" if nothing suggests that it is one."""
    family, named = curve_family(curve), family_of(curve.mnemonic, "")
    if family and family.key in families:
        if curve.classes:
            return "it holds text, not numbers"
        if not np.isfinite(curve.values).any():
            return "it has no usable values in the depth interval"
        if not varies(curve):
            return "it has one value throughout"
        return "too few of its depths have the other logs"
    if named is None or named.key not in families or not np.isfinite(curve.values).any():
        return ""
    if family:
        return f"it is taken as {family.title.lower()}. {SET_FAMILY}"
    if family_of(curve.mnemonic, curve.unit) is None:
        return f"it is in {curve.unit}, which is no unit of {FAMILIES[named.key].title.lower()}. {SET_FAMILY}"
    return f"it is not taken as {named.title.lower()}. {SET_FAMILY}"
