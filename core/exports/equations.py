"""Each method of `core.petrophysics` written out for a reader, with the parameters that it reads."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from core.base.notes import Length
from core.petrophysics import permeability_model as flow
from core.petrophysics.contacts import Contact
from core.petrophysics.equations import ARPS_C
from core.petrophysics.volumes import HIGHEST_POROSITY
from core.stats.regression import Linear
from core.wells.names import same_well

PARAMETER_TITLES = {
    "shale_method": "Shale volume from",
    "porosity_method": "Porosity from",
    "saturation_method": "Saturation by",
    "clean_gr": "Clean gamma ray GRcl, gAPI",
    "shale_gr": "Shale gamma ray GRsh, gAPI",
    "clean_density": "Clean density, g/cm³",
    "clean_neutron": "Clean neutron, v/v",
    "shale_density": "Shale density, g/cm³",
    "shale_neutron": "Shale neutron, v/v",
    "shale_slowness": "Shale slowness, µs/ft",
    "shale_resistivity": "Shale resistivity Rsh, ohm·m",
    "matrix_density": "Matrix density ρma, g/cm³",
    "fluid_density": "Fluid density ρf, g/cm³",
    "matrix_neutron": "Matrix neutron Nma, v/v",
    "matrix_slowness": "Matrix slowness Δtma, µs/ft",
    "fluid_slowness": "Fluid slowness Δtf, µs/ft",
    "a": "Tortuosity a",
    "m": "Cementation m",
    "n": "Saturation n",
    "rw": "Rw, ohm·m",
    "rw_temperature_c": "Rw measured at T0, °C",
    "temperature_c": "Formation temperature, °C",
    "surface_temperature_c": "Surface temperature, °C",
    "gradient_c_km": "Temperature gradient, °C/km",
    "ground_depth_m": "Depth of the ground or sea bed",
    "formation_rw": "Median Rw in the formation, ohm·m",
}


@dataclass(frozen=True)
class Method:
    """One way to compute a quantity, and the keys of the parameters that it reads."""

    title: str
    equation: str
    reads: tuple[str, ...] = ()


_INDEX = "I = (GR − GRcl) / (GRsh − GRcl), held within 0 to 1"
_DENSITY, _NEUTRON = "φD = (ρma − ρb) / (ρma − ρf)", "φN = (NPHI − Nma) / (1 − Nma), with NPHI on a limestone scale"
_SEPARATION = f"(φN − φD) / (φN − φD of shale), where {_DENSITY} and {_NEUTRON}"
_EFFECTIVE = "Effective porosity φ = φt − Vsh × (φt of shale)."
_GAMMA = ("clean_gr", "shale_gr")
_PADS = ("matrix_density", "fluid_density", "matrix_neutron", "shale_density", "shale_neutron")
_ARCHIE = ("a", "m", "n", "rw")
METHODS = {
    "shale_method": {
        "model": Method("Rock model", "Vsh is the share of the bulk that is shale, with its silt and bound water."),
        "linear": Method("Gamma ray index", f"Vsh = {_INDEX}.", _GAMMA),
        "larionov_tertiary": Method("Larionov, Tertiary", f"Vsh = 0.083 (2^(3.7 I) − 1), where {_INDEX}.", _GAMMA),
        "larionov_older": Method("Larionov, older rocks", f"Vsh = 0.33 (2^(2 I) − 1), where {_INDEX}.", _GAMMA),
        "neutron_density": Method("Neutron–density", f"Vsh = {_SEPARATION}.", _PADS),
        "least": Method("Lesser of two", f"Vsh is the lesser of {_INDEX}, and {_SEPARATION}.", _GAMMA + _PADS),
        "combined": Method(
            "Combined",
            f"Vsh = {_SEPARATION}. Both separations count from that of the clean rock. "
            f"Vsh is held between 0.33 (2^(2 I) − 1) and I, where {_INDEX}.",
            (*_GAMMA, *_PADS, "clean_density", "clean_neutron"),
        ),
    },
    "porosity_method": {
        "model": Method(
            "Rock model",
            "total porosity φt is the volume of all fluids, and effective porosity φ leaves out the water bound in "
            "shale. Under another shale volume than the model's, φ is scaled by (1 − Vsh) / (1 − Vsh of the model).",
        ),
        "density": Method(
            "Density",
            f"φt = {_DENSITY}. In gas, where that is over {HIGHEST_POROSITY}, it is √((φN² + φD²) / 2). {_EFFECTIVE}",
            _PADS[:4],
        ),
        "neutron_density": Method(
            "Neutron–density",
            f"φt = (φN + φD) / 2 or, where φN < φD, √((φN² + φD²) / 2). {_DENSITY} and {_NEUTRON}. For effective "
            "porosity φ, each first loses Vsh × its value in shale.",
            _PADS,
        ),
        "sonic": Method(
            "Sonic (Wyllie)",
            f"φt = (Δt − Δtma) / (Δtf − Δtma). {_EFFECTIVE}",
            ("matrix_slowness", "fluid_slowness", "shale_slowness"),
        ),
    },
    "saturation_method": {
        "archie": Method("Archie", "Sw = (a Rw / (φ^m Rt))^(1/n), at most 1. Rt is the deep resistivity.", _ARCHIE),
        "simandoux": Method(
            "Simandoux", "1/Rt = φ^m Sw^n / (a Rw) + Vsh Sw / Rsh, with Sw at most 1.", (*_ARCHIE, "shale_resistivity")
        ),
        "indonesia": Method(
            "Indonesia",
            "1/√Rt = (Vsh^(1 − Vsh/2) / √Rsh + √(φ^m / (a Rw))) Sw^(n/2), with Sw at most 1.",
            (*_ARCHIE, "shale_resistivity"),
        ),
    },
}
ROCK_MODEL = (
    "Each depth's logs are weighed against mixtures of minerals and fluids. A mixture's density and neutron are "
    "Σ volume × end point. Its gamma ray is that sum over the solids, its Pe is weighted by mass, and its slowness is "
    "the time average with a term in φt² for soft rock. Each well's tools, mud and shale are allowed a slow drift. "
    "The volumes are the mean over the mixtures, weighted by how well each explains the logs."
)
POROSITY_LIMITS = (
    f"Coal, halite and anhydrite have none. Where Vsh > 0.5, φ is at most {HIGHEST_POROSITY} (1 − Vsh). "
    f"A value over {HIGHEST_POROSITY}, or one from density in a washout, is left unknown."
)
ARPS = (
    f"Arps: Rw(T) = Rw (T0 + {ARPS_C}) / (T + {ARPS_C}), in °C. T is the formation temperature if one is given; "
    "or the surface's plus the gradient × vertical depth below the ground or sea bed; or else the temperature log."
)
SUMS = (
    "N/G = net / (gross − unknown), where unknown rock lacks a value that would decide it. Over the net, porosity = "
    "Σ h φ / Σ h, Sw = Σ h φ Sw / Σ h φ, and kh = Σ h k. Over the pay, hydrocarbon pore thickness "
    "HCPT = Σ h φ (1 − Sw). h is along the hole, unless a heading says vertical."
)


def temperature_parameters(values: Mapping[str, Any]) -> list[str]:
    """The parameters that bring Rw to the formation's temperature."""
    if "rw_temperature_c" not in values:
        return []
    if "temperature_c" in values or "gradient_c_km" not in values:
        return ["rw_temperature_c", "temperature_c"]
    return ["rw_temperature_c", "surface_temperature_c", "gradient_c_km", "ground_depth_m"]


def contact_words(contacts: Iterable[Contact], wells: Collection[str], unit: str) -> str:
    """Each contact, and where it holds. Of the wells that it is limited to, only those among `wells` are named."""
    said = []
    for each in contacts:
        named = (well for well in each.wells if any(same_well(well, own) for own in wells))
        where = ", ".join(filter(None, (each.formation, *named)))
        said.append(f"{each.kind} at {Length(each.tvdss_m).text(unit)} TVDSS" + (f" ({where})" if where else ""))
    words = "; ".join(said)
    return f"{words[0].upper()}{words[1:]}. Below a water contact, the sums take Sw as 1."


def _line_words(line: Linear, columns: Iterable[str]) -> str:
    """A fitted line as an equation.

    >>> _line_words(Linear(14.2, (-5.5,), (2.0,), (2.6,)), ["density"])
    'log10 ks = 14.2 − 5.5 × density'
    """
    terms = (f"{'−' if b < 0 else '+'} {abs(b):.5g} × {name}" for b, name in zip(line.slopes, columns, strict=True))
    return " ".join([f"log10 ks = {line.intercept:.5g}".replace("-", "−"), *terms])


def _span(ends: Iterable[float]) -> str:
    return " to ".join(dict.fromkeys(f"{end:.2f}" for end in ends))


def _mixture_words(mixture: flow.Mixture, unit: str) -> str:
    mud = f"{10**flow.SHALE_LOG_MD:g} mD"
    mean = f"N ks + (1 − N) × {mud}" if mixture.averaging == "arithmetic" else f"ks^N × ({mud})^(1 − N)"
    return (
        f"k = {mean}, where the sand's share N falls from 1 to 0 over Vsh {_span(mixture.vsh)}. Mudstone (a chance of "
        f"{_span(mixture.mud)}) has ks of at most {10**mixture.most_log_md:.0f} mD. It has no sand unless there is "
        f"porous rock with Vsh under {_span(mixture.cleanest)} within {Length(flow.NEARBY_M).text(unit)}, or its Vsh "
        f"dips {_span(mixture.dip)} below that of the mud there."
    )


def permeability_equations(model: flow.PermeabilityModel, unit: str) -> Iterator[tuple[str, str]]:
    """The sand's fitted lines in the order in which they are tried, their terms, and how mud is mixed in."""
    for number, predictor in enumerate(model.predictors):
        lines, scatter = [_line_words(predictor.line, predictor.columns)], predictor.scatter
        lines += [f"in facies {code}, {_line_words(own, predictor.columns)}" for code, own in predictor.by_facies]
        at, below, above, mean = (", ".join(f"{value:.2f}" for value in each) for each in vars(scatter).values())
        margins = (
            f"At log10 ks = {at}: low (P10) is {below} decades under it, high (P90) is {above} over, and the "
            f"arithmetic mean, which kh sums, is {mean} over."
        )
        when = "Where a log of that is missing" if number else "Fitted to the plugs, in mD"
        yield "Sand's permeability", f"{when}: {'; '.join(lines)}. {margins}"
    columns = " ".join(name for predictor in model.predictors for name in predictor.columns)
    meanings = {
        "separation": "Separation is neutron less the density porosity of quartz.",
        "contrast": f"A contrast is a log less its mean over {Length(flow.CONTRAST_M).text(unit)}.",
        "curvature": f"Curvature is (density − {flow.USUAL_DENSITY})².",
        "tightness": f"Tightness is how far porosity is under {flow.LOW_POROSITY}.",
    }
    limits = (
        f"Each log but the first is held within the plugs' range, and ks within {10**model.lowest:.2g} to "
        f"{10**model.highest:,.0f} mD."
    )
    yield "Its terms", " ".join([*(words for name, words in meanings.items() if name in columns), limits])
    yield "Permeability", _mixture_words(model.mixture, unit)
