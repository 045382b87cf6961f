"""Bulk density for a well whose density tool is given only as a porosity."""

import re
from dataclasses import replace

import numpy as np

from core.base.notes import Note, warning
from core.wells.lookup import curve_family, curve_of_family, curves_of_family
from core.wells.mnemonics import name_words
from core.wells.reconcile import reconcile
from core.wells.splice import copied_from, overlay
from core.wells.well import Curve, CurveSet

MATRIX_DENSITY = {"sandstone": 2.65, "limestone": 2.71, "dolomite": 2.87}
FLUID_DENSITY = 1.0
_NAMES = re.compile(
    r"(?:DPHI|DPOR|PHID|PORD|DPH|DENPOR|DENSITYPOROSITY)(?:L|LS|LM|LIM|LIME|S|SS|SAN|SAND|D|DOL|DOLO)?"
    r"|DPH[Z8B]|HDPH|PORZC?|DPR[LSD]|DP(?:LS|SS|DL)|DLDPL|KPGGKP?"
)
_DESCRIBED = re.compile(r"density\W+(?:\w+\W+)?porosity|porosity\W+(?:\w+\W+)?density")
_NOT_THE_TOOL_S = re.compile(r"neutron|effective|total|cross|shale|clay|core|grain|average|\bgas\b")


def is_density_porosity(curve: Curve) -> bool:
    """Whether a curve is the density log itself on a porosity scale, and not a porosity that was interpreted."""
    family, words = curve_family(curve), f"{curve.mnemonic} {curve.description}".lower().replace("_", " ")
    if not family or family.key != "porosity" or _NOT_THE_TOOL_S.search(words):
        return False
    return bool(_NAMES.fullmatch(name_words(curve.mnemonic)[0]) or _DESCRIBED.search(words))


def _density(porosity: Curve, neutron_matrix: str) -> tuple[Curve, Note]:
    matrix = porosity.matrix or neutron_matrix or "limestone"
    grains = MATRIX_DENSITY.get(matrix) or float(matrix)
    values = grains - porosity.values * (grains - FLUID_DENSITY)
    said = f"The well has no density log, so one was made from {porosity.mnemonic}, on a matrix of {grains:g} g/cm³."
    curve = Curve("", "g/cm³", values, f"Bulk density from {porosity.mnemonic}", family="density")
    if porosity.matrix:
        return curve, Note.of(said)
    remedy = f"If it is another, give the unit of {porosity.mnemonic} as, say, '% sandstone' under Data, Files."
    return curve, warning(f"{said} The file does not state that matrix. {remedy}")


def with_density(logs: CurveSet) -> tuple[CurveSet, list[Note]]:
    """The logs with a bulk density, if they have none and a density porosity gives it; and a note of that."""
    found = [each for each in curves_of_family(logs, "porosity") if is_density_porosity(each)]
    if not found or curve_of_family(logs, "density"):
        return logs, []
    own = replace(logs, curves={each.mnemonic: each for each in found if not copied_from(each.mnemonic)})
    fractions = [each for each in reconcile(own)[0].curves.values() if each.unit == "v/v"]
    neutron = curve_of_family(logs, "neutron")
    density: Curve | None = None
    notes: list[Note] = []
    for porosity in sorted(fractions, key=lambda each: not each.matrix):
        curve, note = _density(porosity, neutron.matrix if neutron else "")
        if density is None or (np.isnan(density.values) & np.isfinite(curve.values)).any():
            density, notes = overlay(density, curve) if density else curve, [*notes, note]
    if density is None:
        return logs, []
    name = "RHOB_DPHI" if "RHOB" in map(str.upper, logs.curves) else "RHOB"
    return replace(logs, curves=logs.curves | {name: replace(density, mnemonic=name)}), notes
