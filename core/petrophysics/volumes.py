"""Shale volume, porosity and water saturation down a well, from its logs and the study's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.notes import Note, warning
from core.petrophysics import equations
from core.petrophysics.equations import between
from core.petrophysics.rock.broken_logs import broken_notes
from core.petrophysics.rock.catalogue import RockName
from core.petrophysics.rock.reading import FLUID_NAMES, RockReading
from core.petrophysics.settled import families_for, settled_curve, values_as
from core.petrophysics.volume_settings import (
    DEFAULTS,
    ORDERED,
    LocalParameters,
    VolumeSettings,
    given_values,
    overlaid,
    with_methods,
)
from core.wells.formations import in_formations
from core.wells.path import WellPath, well_path
from core.wells.well import Curve, CurveSet, Well

VOLUME_CURVES = ("VSH_CALC", "PHIT_CALC", "PHIE_CALC", "SW_CALC")
GAMMA_PERCENTILES = (5, 20, 80, 95)
"""The clean pick, the limits of the cleanest and the shaliest fifth, and the shale pick."""
FEWEST_TO_PICK = 20
LEAST_GAMMA_CONTRAST = 1.5
"""If the shale pick is not this many times the clean one, the well holds one kind of rock and neither means much."""
LEAST_SEPARATION = 0.03
LOWEST_C = -5
HIGHEST_POROSITY = 0.45
"""An effective porosity above this is a washout or coal, not a reservoir's."""
SEALING: tuple[RockName, ...] = ("coal", "halite", "anhydrite")
DOUBTED = 0.25
"""Rock with this chance of being one of `SEALING` has an unknown porosity, and with twice this it has none."""
LAND_C, SEA_BED_C = 15.0, 5.0
LOGS = {"gamma": "gamma ray", "density": "density", "neutron": "neutron", "sonic": "sonic", "deep": "deep resistivity"}
SHALE_READINGS = {"shale_density": "density", "shale_neutron": "neutron", "shale_slowness": "sonic"}
CLEAN_READINGS = {"clean_density": "density", "clean_neutron": "neutron"}
TITLES = ("Shale volume", "Total porosity", "Effective porosity", "Water saturation")
DRAWN = (
    *("clean_gr", "shale_gr", "shale_density", "shale_neutron", "shale_resistivity"),
    *("matrix_density", "matrix_neutron", "fluid_density", "a", "m", "n"),
)


@dataclass(frozen=True)
class Volumes:
    """Fractions at each depth of the logs, or NaN.

    Attributes
    ----------
    porosity
        The effective porosity, or the user's own curve. Saturation is a share of this.
    rw
        At formation temperature.
    picks
        What the well's own files give for the parameters that have no default.
    part, parameters
        The number of the set of parameters that holds at each depth; and, in each set, the value of those in `DRAWN`.
    awaits_rw
        Whether there is no saturation because no Rw is given.
    bad_hole
        Where density reads the mud in a washout.
    sealing, mud
        The chance that the rock is one of `SEALING`; and that it is mudstone or marl.
    """

    vsh: Floats
    total_porosity: Floats
    porosity: Floats
    sw: Floats
    rw: Floats
    temperature_c: Floats
    picks: dict[str, float]
    part: Ints
    parameters: dict[str, Floats]
    awaits_rw: bool
    bad_hole: Bools
    sealing: Floats
    mud: Floats
    notes: tuple[Note, ...]

    def used(self, key: str) -> Floats:
        """The value at each depth of one of the parameters in `DRAWN`, or NaN."""
        return self.parameters[key][self.part]

    def curves(self) -> list[Curve]:
        parts = zip(VOLUME_CURVES, (self.vsh, self.total_porosity, self.porosity, self.sw), TITLES, strict=True)
        return [Curve(name, "v/v", values, title) for name, values, title in parts]


class _Lacking(Exception):
    """A template cannot be worked out, for the reason given."""


def readings(logs: CurveSet) -> dict[str, Floats]:
    """Those of `LOGS` that the well has, or has a stand-in for. Neutron is on a limestone scale."""
    found = {key: settled_curve(logs, *families_for(key, invaded=False)) for key in LOGS}
    return {key: values_as(curve, key) for key, curve in found.items() if curve}


def pick_parameters(logs: Mapping[str, Floats], vsh: Floats | None = None) -> dict[str, float]:
    """The clean and shale gamma ray, and the other logs' medians in the well's cleanest and shaliest fifths.

    Only depths with a density count, if there are any: gamma ray alone often runs on up through casing. `vsh` is the
    user's own curve, which then says where the shale is.
    """
    shaliness = logs.get("gamma") if vsh is None else vsh
    if shaliness is None:
        return {}
    rows = np.isfinite(shaliness)
    if "density" in logs and (rows & np.isfinite(logs["density"])).sum() >= FEWEST_TO_PICK:
        rows &= np.isfinite(logs["density"])
    if rows.sum() < FEWEST_TO_PICK:
        return {}
    clean, sandy, shaly, shale = np.percentile(shaliness[rows], GAMMA_PERCENTILES)
    if vsh is None and shale <= LEAST_GAMMA_CONTRAST * clean:
        return {}
    picks = {"clean_gr": clean, "shale_gr": shale} if vsh is None else {}
    fifths = [(CLEAN_READINGS, shaliness <= sandy)] if vsh is None else []
    for names, fifth in (*fifths, (SHALE_READINGS | {"shale_resistivity": "deep"}, shaliness >= shaly)):
        for name, key in names.items():
            if key in logs and np.isfinite(logs[key][rows & fifth]).any():
                picks[name] = np.nanmedian(logs[key][rows & fifth])
    return {name: float(f"{value:.3g}") for name, value in picks.items()}


class _Templates:
    """The equations under one set of parameters, at some of a well's depths."""

    def __init__(self, logs: Mapping[str, Floats], given: Mapping[str, Any]) -> None:
        self.logs, self.given = logs, given

    def log(self, key: str) -> Floats:
        if key not in self.logs:
            raise _Lacking(f"there is no {LOGS[key]} log. Choose another method, or name a curve of your own")
        return self.logs[key]

    def value(self, name: str) -> float:
        if name not in self.given:
            reading = name.replace("_gr", " gamma ray").replace("_", " ")
            raise _Lacking(f"the logs do not show both clean rock and shale, so the {reading} must be typed")
        for lesser, greater, complaint in ORDERED:
            ends = self.given.get(lesser, -np.inf), self.given.get(greater, np.inf)
            if name in (lesser, greater) and ends[0] >= ends[1]:
                raise _Lacking(complaint.format(*ends))
        return float(self.given[name])

    def _modelled(self, key: str, needs: str) -> Floats:
        if self.logs["model_shale"].size and np.isnan(self.logs[key]).all():
            raise _Lacking(f"the logs do not tell the rock. That takes {needs}; or name a curve of your own")
        return self.logs[key]

    def _apparent(self, key: str, reading: Any) -> Floats:
        """The porosity that a reading of density, neutron or sonic would mean in clean rock."""
        if key == "neutron":
            return between(reading, self.value("matrix_neutron"), 1)
        quantity = "density" if key == "density" else "slowness"
        return between(reading, self.value(f"matrix_{quantity}"), self.value(f"fluid_{quantity}"))

    def _of_log(self, key: str) -> Floats:
        return self._apparent(key, self.log(key))

    def _of_shale(self, key: str) -> Floats:
        return self._apparent(key, self.value(next(name for name, log in SHALE_READINGS.items() if log == key)))

    def _separation_shale(self, in_clean: float = 0.0) -> Floats:
        separation = self._of_log("neutron") - self._of_log("density")
        in_shale = self._of_shale("neutron") - self._of_shale("density")
        if in_shale - in_clean < LEAST_SEPARATION:
            raise _Lacking("the shale point lies on the clean line of neutron against density. Raise its neutron")
        return np.clip((separation - in_clean) / (in_shale - in_clean), 0, 1)

    def _combined_shale(self, index: Floats) -> Floats:
        """Neutron–density, held between Larionov's curve for older rocks and the gamma ray index.

        The index is an upper limit, since grains and mud radiate too. Gas and washouts close the separation, hence
        the lower limit. Few sands are pure quartz, so the separation counts from that of the well's own clean rock.
        """
        try:
            density, neutron = (self._apparent(key, self.value(name)) for name, key in CLEAN_READINGS.items())
            found = self._separation_shale(max(float(neutron - density), 0))
        except _Lacking:
            return index
        return np.minimum(index, np.maximum(np.nan_to_num(found, nan=1), equations.larionov_older(index)))

    def shale(self) -> Floats:
        method = self.given["shale_method"]
        if method == "model":
            return self._modelled("model_shale", "gamma ray, or two of density, neutron, sonic and resistivity")
        if method == "neutron_density":
            return self._separation_shale()
        index = np.clip(between(self.log("gamma"), self.value("clean_gr"), self.value("shale_gr")), 0, 1)
        if method == "combined":
            return self._combined_shale(index)
        if method == "least":
            return np.minimum(index, self._separation_shale())
        return index if method == "linear" else getattr(equations, method)(index)

    def _porosity(self, vsh: Floats | None) -> Floats:
        def corrected(key: str) -> Floats:
            return self._of_log(key) - (0 if vsh is None else vsh * np.maximum(self._of_shale(key), 0))

        method = self.given["porosity_method"]
        if method == "model":
            found = self._modelled("model_total", "density, neutron or sonic beside another log")
            if vsh is not None:
                # Another shale volume than the model's leaves another share of the rock to hold the pores.
                found = self.logs["model_porosity"] * (1 - vsh) / np.maximum(1 - self.logs["model_shale"], 0.05)
        elif method == "neutron_density":
            found = equations.neutron_density_porosity(corrected("neutron"), np.maximum(corrected("density"), 0))
        else:
            found = corrected(method)
        if method == "density" and "neutron" in self.logs:
            # In gas, density alone can give more porosity than any rock has.
            gas = (self.logs["gas"] > 0) & (self._of_log("density") > HIGHEST_POROSITY)
            found = np.where(gas, equations.neutron_density_porosity(self._of_log("neutron"), found), found)
        if method in ("density", "neutron_density"):
            found = np.where(self.logs["bad_hole"], np.nan, found)
        sealing = self.logs["sealing"]
        return np.select([sealing > 2 * DOUBTED, (sealing < DOUBTED) | (found <= 0)], [0, np.clip(found, 0, 1)], np.nan)

    def total_porosity(self) -> Floats:
        return self._porosity(None)

    def effective_porosity(self, vsh: Floats) -> Floats:
        """The total, less the porosity that the shale in the rock appears to have.

        Only the rest of the rock can hold it, so a shale that is lighter than the shale point still has none.
        """
        found = np.minimum(self._porosity(vsh), self._porosity(None))
        return np.where(vsh > 0.5, np.minimum(found, HIGHEST_POROSITY * (1 - vsh)), found)

    def temperature(self) -> Floats:
        """In °C: as typed, or by the gradient, or as logged."""
        depth, given = self.logs["vertical"], self.given
        if "temperature_c" in given:
            return np.full(len(depth), given["temperature_c"])
        if "gradient_c_km" in given:
            below_m = depth - given.get("ground_depth_m", np.nan)
            return given["surface_temperature_c"] + given["gradient_c_km"] * below_m / 1000
        return self.logs.get("temperature", np.full(len(depth), np.nan))

    def rw(self) -> Floats:
        given, temperature = self.given, self.temperature()
        if "rw" not in given or "rw_temperature_c" not in given:
            return np.full(len(temperature), given.get("rw", np.nan))
        if np.isnan(temperature).all() and "gradient_c_km" in given:
            raise _Lacking(
                "the temperature gradient runs from the ground or sea bed, and the files do not say where that is. "
                "Give its vertical depth, as ground_depth_m or under Volumes, Advanced"
            )
        if np.isnan(temperature).all():
            raise _Lacking("Rw has a temperature but the formation has none. Give its temperature or a gradient")
        return equations.resistivity_at(given["rw"], given["rw_temperature_c"], temperature)

    def saturation(self, porosity: Floats, vsh: Floats, rw: Floats) -> Floats:
        if np.isnan(rw).all():
            return rw
        rock, method = equations.Electrical(rw, *map(self.value, "amn")), self.given["saturation_method"]
        rt = np.where(self.log("deep") > 0, self.log("deep"), np.nan)
        if method == "archie":
            return equations.archie(rt, porosity, rock)
        sw = getattr(equations, method)(rt, porosity, vsh, self.value("shale_resistivity"), rock)
        return np.where((porosity == 0) & np.isfinite(sw), 1, sw)


def exception_rows(local: LocalParameters, well: Well, codes: Ints | None) -> Bools:
    """The depths of the logs at which an exception holds, given the facies code of each."""
    depth = well.logs.depth_m
    rows = np.full(len(depth), local.is_for(well.name))
    if local.formation is not None:
        rows &= in_formations(depth, well.tops, (local.formation,)) if well.tops else False
    if local.facies is not None:
        rows &= False if codes is None else codes == local.facies
    return rows


def _parts(well: Well, settings: VolumeSettings, codes: Ints | None) -> list[tuple[Bools, dict[str, Any]]]:
    """The depths that share their parameters, each with what the study gives for them."""
    parts = [(np.ones(len(well.logs.depth_m), dtype=bool), given_values(settings))]
    for local in settings.local:
        inside, own = exception_rows(local, well, codes), given_values(local)
        split = [
            part for rows, given in parts for part in ((rows & ~inside, given), (rows & inside, overlaid(given, own)))
        ]
        parts = [part for part in split if part[0].any()]
    return parts


def _surface(path: WellPath) -> dict[str, float]:
    """The usual temperature of the ground or sea bed, and its vertical depth if the well's files give it."""
    depth_m = float(path.vertical(0) - path.tvdss(0)) - (np.nan if path.ground_m is None else path.ground_m)
    known = {"ground_depth_m": round(depth_m, 2)} if np.isfinite(depth_m) else {}
    return known | {"surface_temperature_c": SEA_BED_C if (path.ground_m or 0) < 0 else LAND_C}


def compute_volumes(
    well: Well,
    rock: RockReading,
    settings: VolumeSettings,
    codes: Ints | None = None,
    own: Mapping[str, Floats] | None = None,
) -> Volumes:
    """The volumes of a whole, prepared well. What cannot be worked out is NaN, and a note says why.

    Parameters
    ----------
    rock
        The well's rock and fluid. Under any method it says where there is no porosity, or none that can be told.
    codes
        The facies code at each depth. Without them, the parameters of a facies hold nowhere.
    own
        The user's curves under "vsh", "porosity" or "sw". Each stands in wherever the computed one would be used.
    """
    depth, own, logs = well.logs.depth_m, own or {}, readings(well.logs)
    path, sealing = well_path(well), rock.chance_of(*SEALING)
    picks = pick_parameters(logs, own.get("vsh")) | _surface(path)
    logs |= {
        "vertical": path.vertical(depth),
        "sealing": sealing,
        "bad_hole": 1.0 * rock.bad_hole,
        "gas": 1.0 * (rock.fluid >= FLUID_NAMES.index("gas")),
    }
    logs |= {"model_shale": rock.shale, "model_porosity": rock.porosity, "model_total": rock.total_porosity}
    if (heat := settled_curve(well.logs, "temperature")) and heat.unit == "°C":
        logs["temperature"] = np.where(heat.values > LOWEST_C, heat.values, np.nan)
    found = {key: np.full(len(depth), np.nan) for key in ("vsh", "total", "porosity", "sw", "rw", "temperature")}
    notes = broken_notes(depth, rock.broken)
    parts = _parts(well, settings, codes)
    part = np.zeros(len(depth), np.min_scalar_type(len(parts)))
    parameters = {key: np.full(len(parts), np.nan) for key in DRAWN}
    for number, (held, given) in enumerate(parts):
        rows = held if len(parts) > 1 else slice(None)
        templates = _Templates(
            {key: values[rows] for key, values in logs.items()}, DEFAULTS | picks | with_methods(given)
        )
        here = _worked_out(templates, {key: values[rows] for key, values in own.items()}, notes)
        part[rows] = number
        for key, values in here.items():
            found[key][rows] = values
        for key, values in parameters.items():
            values[number] = templates.given.get(key, np.nan)
    if "porosity" not in own and (unreal := found["porosity"] > HIGHEST_POROSITY).any():
        for key in {"total", "porosity", "sw"} - own.keys():
            found[key][unreal] = np.nan
        count = f"{unreal.sum():,} depths of the whole well have no porosity"
        notes.append(Note.of(f"{count}: it would be over {HIGHEST_POROSITY}, which no reservoir has."))
    if "sw" not in own and np.isfinite(found["sw"]).any() and not settled_curve(well.logs, "deep"):
        notes.append(warning("There is no deep resistivity, so saturation is from one that may read the invaded zone."))
    vsh, total, porosity, sw, rw, celsius = found.values()
    awaits_rw = "sw" not in own and not any("rw" in given for _, given in parts)
    return Volumes(
        vsh,
        total,
        porosity,
        sw,
        rw,
        celsius,
        picks,
        part,
        parameters,
        awaits_rw,
        rock.bad_hole,
        sealing,
        rock.chance_of("mudstone", "marl"),
        tuple(dict.fromkeys(notes)),
    )


def _worked_out(templates: _Templates, own: Mapping[str, Floats], notes: list[Note]) -> dict[str, Floats]:
    found = {**own, "temperature": templates.temperature()}
    steps = (
        ("vsh", "shale volume", templates.shale),
        ("total", "" if "porosity" in own else "porosity", templates.total_porosity),
        ("porosity", "porosity", lambda: templates.effective_porosity(found["vsh"])),
        ("rw", "" if "sw" in own else "saturation", templates.rw),
        ("sw", "saturation", lambda: templates.saturation(found["porosity"], found["vsh"], found["rw"])),
    )
    for key, title, work_out in steps:
        try:
            found[key] = own[key] if key in own else work_out()
        except _Lacking as reason:
            found[key] = np.full(len(templates.logs["vertical"]), np.nan)
            notes += [warning(f"No {title}: {reason}.")] if title else []
    return found
