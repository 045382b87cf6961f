"""Each curve's family, settled from its header, its values and the curves beside it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import FOOT_M
from core.wells.density_porosity import is_density_porosity
from core.wells.families import FAMILIES, RESISTIVITIES, Family, family_of, weigh
from core.wells.mnemonics import EXACT, described, name_votes, name_words
from core.wells.reconcile import judged_values, units_that_fit
from core.wells.units import factor_between, parse_unit
from core.wells.well import Curve

FITTING, UNFITTING = 1, -2
"""The weight of values that are usual for a family, and of those that are so in none of its units."""

# Only these have a range narrow enough to identify a curve that has no unit.
_TOLD_BY_VALUES = ("density", "sonic")
# A well that has none of these families takes an unknown curve in the unit of the first for it.
_TOLD_BY_UNIT = (("gamma", "gamma_kt"), ("density",), ("sonic",), ("photoelectric",))
_REACHES = {"D": "deep", "M": "medium", "S": "shallow"}
_ANY_NEUTRON = ("NEUT", "NEU", "NEUTRON", "CN")
_SPECTRAL = {"K": "potassium", "U": "uranium"}
SHEAR_RATIOS = (1.35, 6.0)
SLOWEST_COMPRESSIONAL, FASTEST_LONE_SHEAR = 210.0, 140.0
"""Median slownesses in µs/ft. Water is 189 to 207."""

QUIETEST_ROCK = 0.02
"""Rock resistivity strays further than this from its trend, in log10. The mud's only follows the temperature."""

FEWEST_COMPARED = 10
_MATRICES = {
    "sandstone": r"\b(?:sand\w*|san|sst|ss|spu|quartz)\b|песчан|砂岩|piaskow|arenito",
    "dolomite": r"\b(?:dol\w*|dpu)\b|доломит|白云岩",
    "limestone": r"\b(?:lime\w*|lim|lst|ls|lpu|calcite)\b|известн|灰岩|wapien|calc[aá]rio",
}
_MATRIX_MNEMONICS = {
    "sandstone": r"(?:NPHI|NPOR|TNPH|PHIN|CN[CL]?|NEU|H?NP|NPH|NPR|NPO|TNP)(?:S|SS|SAN|SAND)|[AFH][PAF]S[CU]"
    r"|NPC?K?SF?[MX]",
    "dolomite": r"(?:NPHI|NPOR|TNPH|PHIN|CN[CL]|NEU|NPH|NPR|TNP)(?:D|DOL|DOLO)|APDC|CNDL|NPDL|NPC?K?DF?[MX]",
    "limestone": r"(?:NPHI|NPOR|TNPH|PHIN|CNC|NEU|H?NP|NPH|NPR|NPO|TNP)(?:L|LS|LM|LIM|LIME)|CNLS|NLIM|[AFH][PAF]L[CU]"
    r"|NPC?K?LF?[MX]",
}


def settle(
    curves: Sequence[Curve],
    api_codes: Mapping[str, str],
    answers: Mapping[str, str],
    header_matrix: str = "",
    matrix_density: float | None = None,
) -> tuple[list[Curve], dict[str, str]]:
    """A file's curves with their families, and by mnemonic a remark on each that its name would not lead one to expect.

    `answers` are the user's families by mnemonic, which nothing overrules.
    """
    settled = {
        curve.mnemonic: replace(curve, family=answers[curve.mnemonic], family_answered=True)
        if curve.mnemonic in answers
        else _by_itself(curve, api_codes.get(curve.mnemonic, ""))
        for curve in curves
    }
    remarks = {
        name: f"taken as {_title(curve.family)}, by the header and the values"
        for name, curve in settled.items()
        if name not in answers and _is_surprising(curve)
    }
    remarks |= {name: f"taken as {_title(key)}, as the study says" for name, key in answers.items()}
    unknown = [curve for name, curve in settled.items() if not (curve.family or name in answers or curve.classes)]
    for name, key in _unknown_resistivities(unknown, settled).items():
        settled[name] = replace(settled[name], family=key)
        remarks[name] = f"taken as {_title(key)}, by the unit and the values"
    for name, curve in settled.items():
        found = None if name in answers or curve.classes else _beside_others(curve, settled)
        if found and found[0] != curve.family:
            settled[name] = replace(curve, family=found[0])
            remarks[name] = f"taken as {_title(found[0])}, {found[1]}"
    return [_with_matrix(curve, header_matrix, matrix_density) for curve in settled.values()], remarks


def _title(key: str | None) -> str:
    return FAMILIES[key].title.lower() if key else "no known measurement"


def _by_itself(curve: Curve, api_code: str) -> Curve:
    def values(family: Family) -> float:
        fitting = units_that_fit(curve, family)
        if fitting is None:
            return 0
        if not fitting:
            return UNFITTING
        return FITTING * (curve.unit in fitting or (not curve.unit and family.key in _TOLD_BY_VALUES))

    family = weigh(curve.mnemonic, curve.unit, curve.description, api_code, None if curve.classes else values)
    return replace(curve, family=family.key if family else "")


def _is_surprising(curve: Curve) -> bool:
    """Whether the name says one measurement of the rock and the evidence another, or the other way about."""
    named, settled = family_of(curve.mnemonic, curve.unit), FAMILIES.get(curve.family or "")
    roles = {family.role for family in (named, settled) if family}
    return named is not None and named is not settled and "rock" in roles and not curve.classes


def _beside_others(curve: Curve, others: Mapping[str, Curve]) -> tuple[str, str] | None:
    """The curve's family and the reason, where the file's other curves bear on it."""
    stem, said = name_words(curve.mnemonic)[0], set(described(curve.description))
    if stem in _SPECTRAL and not curve.unit and not said:
        held = {each.family for each in others.values() if each is not curve}
        spectral = "thorium" in held and _SPECTRAL[stem] not in held
        return (_SPECTRAL[stem], "since it stands beside thorium") if spectral else None
    if curve.family in ("sonic", "shear") and "shear" not in said:
        return _compressional_or_shear(curve, others)
    if stem in ("RM", "RES", "RS") and curve.family in RESISTIVITIES and not said & {"deep", "medium", "shallow"}:
        rocks = [each for each in others.values() if each.family in RESISTIVITIES and each is not curve]
        own = _roughness(curve.values)
        if own < QUIETEST_ROCK and any(_roughness(each.values) > max(5 * own, QUIETEST_ROCK) for each in rocks):
            return "mud_resistivity", "since it stays smooth where the rock's resistivity varies"
    if curve.family == "conductivity" and (reason := _why_of_the_fluid(curve)):
        return "mud_conductivity", reason
    if (
        curve.family in RESISTIVITIES
        and stem in ("RES", "R", "RESIST", "RESI")
        and _in_plain_ohms(curve)
        and not said - {"resistivity"}
    ):
        rock = (each for each in others.values() if each.family in RESISTIVITIES)
        if any(factor_between(each.unit, "ohm·m") and not _in_plain_ohms(each) for each in rock):
            return "resistance", "since it is in ohms where the resistivity beside it is in ohm·m"
    if curve.family == "resistance" and parse_unit(curve.unit) and not _in_plain_ohms(curve):
        named = family_of(curve.mnemonic, curve.unit)
        if named and named.key in RESISTIVITIES and not re.search(r"(?i)point|electrode", curve.description):
            return named.key, "by its name and unit"
    if curve.family == "neutron" and stem in _ANY_NEUTRON and _like_counts(curve):
        return "neutron_counts", "since no porosity is so high"
    if not curve.family and _is_plain(curve):
        for keys in _TOLD_BY_UNIT:
            if _looks_like(curve, FAMILIES[keys[0]]) and not any(each.family in keys for each in others.values()):
                return keys[0], "by the unit and the values alone"
    return None


def _unknown_resistivities(unknown: list[Curve], curves: Mapping[str, Curve]) -> dict[str, str]:
    """The families of unknown curves that are like resistivities, in a file that has no known one.

    Names that differ only in a last D, M or S are the deep, medium and shallow readings of one tool.
    """
    if any(curve.family in RESISTIVITIES for curve in curves.values()):
        return {}
    names = [each.mnemonic for each in unknown if _is_plain(each) and _looks_like(each, FAMILIES["resistivity"])]
    stems = Counter(name.upper()[:-1] for name in names if name.upper()[-1] in _REACHES)
    return {
        name: _REACHES.get(name.upper()[-1] if stems[name.upper()[:-1]] > 1 else "", "resistivity") for name in names
    }


def _like_counts(curve: Curve) -> bool:
    """Whether a neutron log that has no known unit reads far more than 100 percent."""
    values = judged_values(curve)
    return bool(not parse_unit(curve.unit) and len(values) and np.percentile(values, 25) > 100)


def _in_plain_ohms(curve: Curve) -> bool:
    return curve.unit.casefold() in ("ohm", "ohms")


def _why_of_the_fluid(curve: Curve) -> str:
    """Why a conductivity whose header does not say whose it is must be that of the water in the hole, or ""."""
    plain = name_words(curve.mnemonic)[0] in ("COND", "CON", "CONDUCTIVITY")
    if not plain or re.search(
        r"(?i)induct|formation|apparent|deep|medium|bulk|\bem\b", f"{curve.mnemonic} {curve.description}"
    ):
        return ""
    if curve.unit.casefold().endswith("/cm"):
        return f"since {curve.unit} is the unit of a fluid probe"
    return "since it is smoother than any rock" if _roughness(curve.values) < QUIETEST_ROCK / 2 else ""


def _looks_like(curve: Curve, family: Family) -> bool:
    """Whether the curve is in a unit of the family, and its values vary as the family's do."""
    if not factor_between(curve.unit, family.unit) or len(judged_values(curve)) < 3:
        return False
    quiet = family.logarithmic and _roughness(curve.values) < QUIETEST_ROCK
    return units_that_fit(curve, family) in (None, [curve.unit]) and not quiet


def _is_listed(curve: Curve) -> bool:
    vote = name_votes(curve.mnemonic).get(curve.family or "")
    return vote is not None and vote.weight == EXACT


def _is_plain(curve: Curve) -> bool:
    """Whether nothing in the header suggests another measurement, as that of GR_CLEAN or RHO_FLUID does."""
    named = any(map(name_votes, (curve.mnemonic, *name_words(curve.mnemonic))))
    return not named and not described(curve.description)


def _compressional_or_shear(curve: Curve, others: Mapping[str, Curve]) -> tuple[str, str] | None:
    """The family and the reason. DT2 is shear on one tool and a second compressional on another: Vp/Vs tells which."""
    numbered = re.fullmatch(r"DT[\dXY][RT]?", name_words(curve.mnemonic)[0])
    if not numbered and (curve.family == "shear" or _is_listed(curve) or "compress" in curve.description.lower()):
        return None
    rivals = [each for each in others.values() if each.family == "sonic" and each is not curve and not each.classes]
    factor = factor_between(curve.unit, "µs/ft")
    for rival in sorted(rivals, key=lambda each: not _is_listed(each)):
        both, theirs = (curve.values > 0) & (rival.values > 0), factor_between(rival.unit, "µs/ft")
        if both.sum() >= min(FEWEST_COMPARED, len(both)) and (factor is None) == (theirs is None):
            ratio = np.median(curve.values[both] / rival.values[both]) * (factor or 1) / (theirs or 1)
            per_metre = not numbered and abs(ratio * FOOT_M - 1) < 0.05
            shear = SHEAR_RATIOS[0] < ratio < SHEAR_RATIOS[1] and not per_metre
            return "shear" if shear else "sonic", f"by its ratio to {rival.mnemonic}"
    if numbered and factor and len(values := judged_values(curve)):
        if np.median(values) * factor > SLOWEST_COMPRESSIONAL:
            return "shear", "since it is slower than water"
        if np.median(values) * factor < FASTEST_LONE_SHEAR and not rivals:
            return "sonic", "by its values"
    return None


def _roughness(values: Floats) -> float:
    """How far nine values in ten lie from a smooth trend, in log10; NaN for too few."""
    rows = np.flatnonzero(values > 0)
    rows = rows[:: 1 + len(rows) // 2000]
    if len(rows) < FEWEST_COMPARED:
        return np.nan
    logs = np.log10(values[rows])
    return float(np.percentile(np.abs(logs - np.polynomial.Polynomial.fit(rows, logs, 3)(rows)), 90))


def _with_matrix(curve: Curve, header: str, density: float | None) -> Curve:
    """A neutron or density porosity with the matrix that its unit, name or description gives, or else the header."""
    if curve.family != "neutron" and not is_density_porosity(curve):
        return curve

    def named_in(text: str) -> str:
        words = re.sub(r"[\W_]+", " ", text.casefold())
        found = [matrix for matrix, pattern in _MATRICES.items() if re.search(pattern, words)]
        return found[0] if len(found) == 1 else ""

    stem = name_words(curve.mnemonic)[0]
    if curve.family != "neutron":
        figure = re.search(r"(?<![\d.])2[.,]?([6-8]\d)0?(?!\d)", f"{curve.mnemonic} {curve.description}")
        ending = re.fullmatch(r"(?:DPHI|DPOR|PHID|DPH|DPR|DP|DLDP)(?:(S|SS|SAND?)|(L|LS|LM|LIME?)|(D|DL|DOLO?))", stem)
        spelled = ("sandstone", "limestone", "dolomite")[(ending.lastindex or 1) - 1] if ending else ""
        own = (
            named_in(curve.unit),
            f"2.{figure[1]}" if figure else "",
            named_in(f"{curve.mnemonic} {curve.description}"),
        )
        return replace(
            curve, matrix=next(filter(None, (*own, spelled, f"{density:g}" if density else "", named_in(header))), "")
        )
    spelled = next((matrix for matrix, pattern in _MATRIX_MNEMONICS.items() if re.fullmatch(pattern, stem)), "")
    said = named_in(curve.unit), named_in(curve.mnemonic), named_in(curve.description), spelled, named_in(header)
    return replace(curve, matrix=next(filter(None, said), ""))
