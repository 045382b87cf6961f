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
        "gamma",
        "Gamma ray",
        "rock",
        "gAPI",
        "GR GRC ECGR HSGR SGR GAM GAMMA GAMMARAY GRD GRS GRCOR GREDTC EHGR HGR GRGC GRAFM GRAM GRMA GRAX GSGR GRR GRN "
        "GAMM GAMN GRTO NGR ARCGR COREGR COREGAMMA TOTALGAMMA",
        (0, 2000),
        (0, 150),
    ),
    Family("gamma_kt", "Gamma ray without uranium", "rock", "gAPI", "GRKT CGR HCGR KTH GRTH", (0, 2000), (0, 150)),
    Family("potassium", "Potassium", "rock", "%", "POTA HFK POTASSIUM KCONC", (0, 60), (0, 5)),
    Family("thorium", "Thorium", "rock", "ppm", "THOR HTHO TH THORIUM", (0, 1000), (0, 30)),
    Family("uranium", "Uranium", "rock", "ppm", "URAN HURA URANIUM", (-5, 2000), (0, 10)),
    Family(
        "density",
        "Density",
        "rock",
        "g/cm³",
        "RHOB RHOZ DENS DEN ZDEN RHO DENSITY BDEN BULKDENSITY ZDNC ZDENC RHOM RHO8 ROBB SBD2 BDCM BDCFM ALCDLC DENB",
        (1, 5),
        (1.95, 2.95),
    ),
    Family(
        "neutron",
        "Neutron porosity",
        "rock",
        "v/v",
        "NPHI TNPH NEUT NEU NPOR HTNP CNC CNL NPHL PHIN NEUTRON NEUTRONPOROSITY CN CNCF CNPOR CNLS CNSS NPHS NPRL NPRS "
        "NPLS NPSS NLIM TNPL TNPS APLC APSC HNPO SNP BPHI",
        (-0.15, 1),
        (0.45, -0.15),
    ),
    Family(
        "sonic",
        "Compressional slowness",
        "rock",
        "µs/ft",
        "DTC DTP DT DTCO AC BATC DT4P SONIC DT24 DT35 DTLN DTLF DTL DTBC DTCOMP ACTC DELTAT SLOWNESS",
        (35, 260),
        (140, 40),
    ),
    _shear("shear", "Shear slowness", "DTS DTSM ACS DT4S DTSH DTSD DTSHEAR SHEARSONIC SHEARSLOWNESS"),
    _shear("shear_slow", "Slow shear slowness", "DTSX DTSS DTSSLOW DTSMSLOW DTSHSLOW DTSLOW"),
    _shear("shear_fast", "Fast shear slowness", "DTSY DTSF DTSFAST DTSMFAST DTSHFAST DTFAST"),
    _resistivity(
        "deep",
        "Deep resistivity",
        "RDEP RT RD LLD ILD RILD HLLD RESD RDEEP RESDEEP RESDEP DEEPRES(?:ISTIVITY)? RLLD IDPH HDRS RLA5 RLA4 AT90 "
        "AT60 AHT90 A[HFO]{1,2}[69]0 RT[69]0 M2R[9X] RACH RACEHM RACELM P40H A40H ATR RES RESISTIVITY",
    ),
    _resistivity(
        "medium",
        "Medium resistivity",
        "RMED RM ILM RILM RESM RESMED IMPH HMRS RLA3 AT30 AHT30 A[HFO]{1,2}30 RT30 M2R[36] RPCH RPCEHM RPCELM P28H PSR",
    ),
    _resistivity(
        "shallow",
        "Shallow resistivity",
        "RSHA RSHAL RS LLS HLLS SFL SFLU SFLA RESS RSHALLOW RLLS RLL3 LL3 LL8 SGRD SN RLA2 RLA1 AT20 AT10 "
        "A(?:HT|[HFO]{1,2})[12]0 RT[12]0 M2R[12] P16H",
    ),
    _resistivity("flushed", "Flushed-zone resistivity", "RXO RXOZ RMIC MSFL MLL RXO8 RMLL MCFL"),
    Family("photoelectric", "Photoelectric factor", "rock", "b/e", "PEF PE PEFZ PDPE PEF8 PEFL PEB", (0, 60), (0, 10)),
    Family("sp", "Spontaneous potential", "rock", "mV", "SP SPC SSP"),
    Family("vp", "Compressional velocity", "rock", "m/s", "VP PVEL VELP", (1100, 9000)),
    Family("vs", "Shear velocity", "rock", "m/s", "VS VSX VSY SVEL VELS", (200, 5500)),
    Family("saturation", "Water saturation", "interpreted", "v/v", "SW SWE SWT WATERSATURATION", (-0.1, 5), (1, 0)),
    Family(
        "porosity",
        "Porosity",
        "interpreted",
        "v/v",
        "PHI PHIE PHIT PHIF PHIEC PHITC POR CPOR POROSITY PORO CPORV PHID DPHI DPHZ DPOR PHIND SPHI SPOR",
        (-0.5, 1),
        (0.4, 0),
    ),
    Family("clay", "Clay volume", "interpreted", "v/v", "VCL VSH VCLAY VSHALE VWCL", (-0.5, 2), (0, 1)),
    Family("sand", "Sand volume", "interpreted", "v/v", "VSAN VSAND VQTZ", (-0.5, 2), (0, 1)),
    Family(
        "permeability",
        "Permeability",
        "interpreted",
        "mD",
        "K PERM KLOGH KINT CKH CKHG CKHL PERMEABILITY KAIR KH KTIM KSDR CKV CKVG CKVL KV KLOGV",
        (0, 1e6),
        (0.01, 10000),
        logarithmic=True,
    ),
    Family(
        "grain_density", "Grain density", "interpreted", "g/cm³", "CGD CGDV RHOMA RHOG GRAINDENSITY", (1, 8), (2.5, 3)
    ),
    Family(
        "caliper", "Caliper", "hole", "in", "CALI CAL HCAL HDAR CALIPER CALS CALX CALY C1 C2 UCAV", (1, 50), (6, 16)
    ),
    Family("bit", "Bit size", "hole", "in", "BS BIT BITSIZE BDIA", scale=(6, 16)),
    Family(
        "density_correction",
        "Density correction",
        "hole",
        "g/cm³",
        "DRHO DENC HDRA ZCOR DCOR RHOC DRHB DENSITYCORRECTION",
        scale=(-0.25, 0.25),
    ),
    Family(
        "depth",
        "Depth or coordinate",
        "other",
        "",
        r"\w*DEPTH\w* DEPT\w* MD\w{0,3} TVD\w* SSTVD TDEP DVER ELEV\w* [XYZ] [XYZ](?:LOC|COORD|OFFSET) UTM\w* "
        r"EAST(?:ING)? NORTH(?:ING)? LAT(?:ITUDE)? LONG?(?:ITUDE)? INCL(?:INATION)? DEVI? H?AZI\w* DLS",
    ),
    Family(
        "label",
        "Label or flag",
        "other",
        "",
        r"\w*LITH\w* \w*FACIES\w* \w*FLAG\w* \w*ZONE\w* \w*CLASS\w* \w*CLUSTER\w* \w*CONFIDENCE COAL BADHOLE "
        r"FORMATION GROUP WELL\w* UWI INDEX ID SAMPLE(?:NO|NUMBER)? CORE(?:NO|NUMBER) RUN COLUMN\d+ UNNAMED\d*",
    ),
    Family(
        "drilling",
        "Drilling",
        "other",
        "",
        r"ROP\w* S?WOB\w? RPM\w? TORQ\w* TQ\w? HKL\w* SPP\w? FLOW\w* MUD\w* MW ECD\w? \w?TENS\w* \w?TEMP\w* "
        r"\w*TIME\w* ETIM DATE\w* [OT]WT SPEED CS CCL DCAL",
    ),
)
FAMILIES = {family.key: family for family in _ALL}


_PATTERNS = {family.key: re.compile("|".join(f"({each})" for each in family.mnemonics.split())) for family in _ALL}
# GR_FLAG, RHOB_QC and DT_DEPTH are about a curve, and measure no rock.
_ABOUT_A_CURVE = re.compile(
    r"FLAGS?|FLG|L?QC|QUAL(?:ITY)?|MASK|BAD|ERR(?:OR)?|SD|STD|UNC|SIG|CONF|SHIFT|DEPTH|TIME|TEMP|GAIN|OFFSET|CLASS|ZONE"
)
# The values of ILD_LOG10 or GR_ZSCORE are not in the family's unit, so its limits and scale do not apply.
_TRANSFORMED = re.compile(r"LOG10|LN|ZSCORE|SCALED|RATIO|DIFF|GRAD(?:IENT)?|VS")
# The arms of a caliper share their names with methane and ethane in a mud log. Only a unit tells which.
_CALIPER_OR_GAS = re.compile(r"C[12]")


@functools.lru_cache(maxsize=16384)
def _match(mnemonic: str, unit: str) -> tuple[Family, tuple[int, int]] | None:
    words = re.findall(r"[^\W_]+", mnemonic[:80].upper()) or [""]
    if any(_ABOUT_A_CURVE.fullmatch(word) for word in words[1:]):
        return FAMILIES["depth" if "DEPTH" in words else "label"], (0, 0)
    # GR_EDTC, DT_LOG, DTS2 and GR:2 are further curves of the family of their stem.
    stems = ["".join(words[:count]) for count in range(min(len(words) - 1, 3), 0, -1)]
    if any(_TRANSFORMED.fullmatch(word) for word in words[1:]):
        names = ["".join(words)]
    else:
        # One letter is too little to go by: X1 is no coordinate, and K2 no permeability.
        numbered = words[0].rstrip("0123456789")
        names = ["".join(words), *stems, *([numbered] if len(numbered) > 1 else [])]
    if _CALIPER_OR_GAS.fullmatch(words[0]) and not parse_unit(unit):
        return None
    for looseness, name in enumerate(names):
        for family in _ALL:
            found = _PATTERNS[family.key].fullmatch(name)
            if found and not (family.unit and parse_unit(unit) and factor_between(unit, family.unit) is None):
                return family, (looseness, (found.lastindex or 1) - 1)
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
