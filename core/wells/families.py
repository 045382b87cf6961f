"""What a curve measures, told from its mnemonic and unit."""

import functools
import re
from dataclasses import dataclass
from typing import Literal

from core.wells.units import factor_between, parse_unit

Role = Literal["rock", "interpreted", "hole", "other"]


@dataclass(frozen=True)
class Family:
    """One kind of measurement.

    Attributes
    ----------
    role
        "rock" measures the formation; "interpreted" is computed from such curves; "hole" describes the borehole;
        "other" is a depth, coordinate, flag, label or drilling curve.
    unit
        The unit of prepared curves, and of `possible` and `scale`.
    mnemonics
        Regular expressions, the most preferred first.
    possible
        Values outside are physically impossible.
    scale
        The conventional left and right ends of its track.
    """

    key: str
    title: str
    role: Role
    unit: str
    mnemonics: str
    possible: tuple[float, float] | None = None
    scale: tuple[float, float] | None = None
    logarithmic: bool = False


def _resistivity(key: str, title: str, mnemonics: str) -> Family:
    return Family(key, title, "rock", "ohm·m", mnemonics, (1e-3, 1e6), (0.2, 2000), logarithmic=True)


def _shear(key: str, title: str, mnemonics: str) -> Family:
    return Family(key, title, "rock", "µs/ft", mnemonics, (60, 1200), (340, 40))


_ALL = (
    Family(
        "gamma", "Gamma ray", "rock", "gAPI", "GR GRC ECGR HSGR SGR GAM GAMMA GAMMARAY GRD GRS", (0, 2000), (0, 150)
    ),
    Family("gamma_kt", "Gamma ray without uranium", "rock", "gAPI", "GRKT CGR HCGR KTH", (0, 2000), (0, 150)),
    Family("density", "Density", "rock", "g/cm³", "RHOB RHOZ DENS DEN ZDEN RHO DENSITY BDEN", (1, 5), (1.95, 2.95)),
    Family(
        "neutron",
        "Neutron porosity",
        "rock",
        "v/v",
        "NPHI TNPH NEUT NEU NPOR HTNP CNC CNL NPHL PHIN NEUTRON",
        (-0.15, 1),
        (0.45, -0.15),
    ),
    Family(
        "sonic", "Compressional slowness", "rock", "µs/ft", "DTC DTP DT DTCO AC BATC DT4P SONIC", (35, 260), (140, 40)
    ),
    _shear("shear", "Shear slowness", "DTS DTSM ACS DT4S DTSH"),
    _shear("shear_slow", "Slow shear slowness", "DTSX DTSS DTSSLOW"),
    _shear("shear_fast", "Fast shear slowness", "DTSY DTSF DTSFAST"),
    _resistivity("deep", "Deep resistivity", "RDEP RT RD LLD ILD RILD HLLD RESD RLA5 RLA4 AT90 AT60 AHT90 RACH RES"),
    _resistivity("medium", "Medium resistivity", "RMED RM ILM RILM RESM RLA3 AT30 AHT30 RPCH"),
    _resistivity("shallow", "Shallow resistivity", "RSHA RSHAL RS LLS HLLS SFL SFLU RESS RLA2 AT20 AT10"),
    _resistivity("flushed", "Flushed-zone resistivity", "RXO RXOZ RMIC MSFL MLL"),
    Family("photoelectric", "Photoelectric factor", "rock", "b/e", "PEF PE PEFZ PDPE", (0, 60), (0, 10)),
    Family("sp", "Spontaneous potential", "rock", "mV", "SP"),
    Family("vp", "Compressional velocity", "rock", "m/s", "VP", (1100, 9000)),
    Family("vs", "Shear velocity", "rock", "m/s", "VS VSX VSY", (200, 5500)),
    Family("saturation", "Water saturation", "interpreted", "v/v", "SW SWE SWT", scale=(1, 0)),
    Family(
        "porosity", "Porosity", "interpreted", "v/v", "PHI PHIE PHIT PHIF PHIEC PHITC POR CPOR POROSITY", scale=(0.4, 0)
    ),
    Family("clay", "Clay volume", "interpreted", "v/v", "VCL VSH VCLAY VSHALE", scale=(0, 1)),
    Family("sand", "Sand volume", "interpreted", "v/v", "VSAN VSAND VQTZ", scale=(0, 1)),
    Family(
        "permeability",
        "Permeability",
        "interpreted",
        "mD",
        "K PERM KLOGH KINT CKHG CKHL PERMEABILITY",
        scale=(0.01, 10000),
        logarithmic=True,
    ),
    Family("caliper", "Caliper", "hole", "in", "CALI CAL HCAL HDAR CALIPER", (1, 50), (6, 16)),
    Family("bit", "Bit size", "hole", "in", "BS BIT BITSIZE", scale=(6, 16)),
    Family("density_correction", "Density correction", "hole", "g/cm³", "DRHO DENC HDRA ZCOR", scale=(-0.25, 0.25)),
    Family(
        "depth", "Depth or coordinate", "other", "", r"DEPT\w* MD TVD\w* TDEP [XYZ] [XYZ]LOC EASTING NORTHING LAT LON"
    ),
    Family("label", "Label or flag", "other", "", r"\w*LITH\w* \w*FACIES\w* \w*FLAG\w* \w*ZONE\w* \w*CLASS\w* COAL"),
    Family("drilling", "Drilling", "other", "", r"ROP\w* WOB RPM TORQUE MUDWEIGHT MW ECD TENS\w* TEMP\w* TIME\w* DCAL"),
)
FAMILIES = {family.key: family for family in _ALL}


@functools.lru_cache(maxsize=4096)
def _match(mnemonic: str, unit: str) -> tuple[Family, tuple[int, int]] | None:
    upper = mnemonic.upper()
    whole = re.sub(r"[^A-Z0-9]", "", upper)
    # GR_EDTC, DT_LOG, DTS2 and GR:2 are further curves of the family of their stem.
    stem = re.split(r"[^A-Z0-9]", upper)[0]
    for looseness, name in enumerate((whole, stem, stem.rstrip("0123456789"))):
        for family in _ALL:
            if family.unit and parse_unit(unit) and factor_between(unit, family.unit) is None:
                continue
            for rank, pattern in enumerate(family.mnemonics.split()):
                if re.fullmatch(pattern, name):
                    return family, (looseness, rank)
    return None


def family_of(mnemonic: str, unit: str) -> Family | None:
    """The curve's family, or None. A known unit of another quantity overrules the mnemonic.

    >>> family_of("DT_LOG", "us/m").key, family_of("GR", "ohm.m")
    ('sonic', None)
    """
    found = _match(mnemonic, unit)
    return found[0] if found else None


def preference(mnemonic: str, unit: str) -> tuple[int, int]:
    """Sorts the curves of one family, the most usual first."""
    found = _match(mnemonic, unit)
    return found[1] if found else (9, 0)
