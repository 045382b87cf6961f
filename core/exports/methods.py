"""The equations and parameters behind each computed number, for the well sheet, the report and the package."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from core.analysis.reservoir.pay import cut_off_words, summed_pay, well_properties
from core.analysis.reservoir.permeability import permeability_model
from core.analysis.reservoir.ranges import range_method
from core.analysis.reservoir.volumes import facies_codes
from core.base.digits import Grid
from core.base.notes import Length
from core.engine.engine import Engine
from core.exports import equations
from core.exports.equations import PARAMETER_TITLES
from core.petrophysics.permeability_model import PermeabilityModel, column_places, log_columns
from core.petrophysics.rock.catalogue import Catalogue
from core.petrophysics.volume_settings import DEFAULTS, LocalParameters, given_values, overlaid, with_methods
from core.petrophysics.volumes import exception_rows
from core.study.schema import Study
from core.wells.runs import cells

EVERYWHERE, ELSEWHERE = "All zones", "Other zones"
OWN = "own curve"
METHOD_KEYS = {"vsh": "shale_method", "porosity": "porosity_method", "sw": "saturation_method"}


@dataclass(frozen=True)
class ParameterSet:
    """The methods and parameters that hold in part of a well. Those that are `picked` came from the well's files."""

    well: str
    where: str
    length_m: float
    values: dict[str, Any]
    picked: frozenset[str]


def _where(exceptions: Sequence[LocalParameters]) -> str:
    places = [
        *(each.formation for each in exceptions if each.formation),
        *(f"facies {each.facies}" for each in exceptions if each.facies is not None),
    ]
    return ", ".join(dict.fromkeys(places))


def _in_use(values: Mapping[str, Any], own: Mapping[Any, str], known: Collection[str]) -> dict[str, Any]:
    """The methods of the `known` quantities, and the parameters that they read. An `own` curve is a method too."""
    used: dict[str, Any] = {}
    for quantity, key in METHOD_KEYS.items():
        if quantity not in known:
            continue
        if quantity in own:
            used[key] = f"{OWN} {own[quantity]}"
        else:
            reads = [*equations.METHODS[key][values[key]].reads]
            reads += equations.temperature_parameters(values) if quantity == "sw" else []
            used |= {name: values[name] for name in (key, *reads) if name in values}
    return {key: used[key] for key in PARAMETER_TITLES if key in used}


def parameter_sets(engine: Engine, study: Study, name: str) -> list[ParameterSet]:
    """A set for each part of a well's zone that has parameters of its own."""
    found, well, settings = well_properties(engine, study, name), engine.whole(study, name), study.prepare.volumes
    if not found.zones:
        return []
    by_facies = any(each.facies is not None for each in settings.local)
    codes = facies_codes(engine, study, name, found.depth_m) if by_facies else None
    holds = np.column_stack([found.in_zone, *(exception_rows(each, well, codes) for each in settings.local)])
    rows, (top, base) = np.flatnonzero(found.in_zone), cells(found.depth_m)
    changes = rows[np.r_[True, (np.diff(holds[rows], axis=0)).any(axis=1)][: len(rows)]]
    patterns, sets = np.unique(holds[changes], axis=0), []
    for pattern in patterns:
        here = (holds == pattern).all(axis=1)
        exceptions = [each for each, held in zip(settings.local, pattern[1:], strict=True) if held]
        given = reduce(overlaid, map(given_values, exceptions), given_values(settings))
        known = [key for key in METHOD_KEYS if np.isfinite(getattr(found.volumes, key)[here]).any()]
        values = _in_use(DEFAULTS | found.volumes.picks | with_methods(given), study.pay.own_curves(), known)
        if "rw_temperature_c" in values and np.isfinite(rw := found.volumes.rw[here]).any():
            values["formation_rw"] = float(f"{np.nanmedian(rw):.3g}")
        where = _where(exceptions) or (EVERYWHERE if len(patterns) == 1 else ELSEWHERE)
        picked = frozenset(values.keys() & found.volumes.picks.keys() - given.keys())
        sets.append(ParameterSet(name, where, float((base - top)[here].sum()), values, picked))
    return sets


def study_parameters(engine: Engine, study: Study) -> list[ParameterSet]:
    return [each for name in study.names for each in parameter_sets(engine, study, name)]


def parameter_table(sets: Sequence[ParameterSet]) -> pd.DataFrame:
    """A row for each set, under the keys of the study file. `picked` names those that came from the well's files."""
    keys = [key for key in PARAMETER_TITLES if any(key in each.values for each in sets)]
    records = [
        {"well": each.well, "zone": each.where, "length_m": round(each.length_m, 2)}
        | each.values
        | {"picked": " ".join(key for key in keys if key in each.picked) or np.nan}
        for each in sets
    ]
    return pd.DataFrame(records, columns=["well", "zone", "length_m", *keys, "picked"])


def parameter_title(key: str, unit: str) -> str:
    return f"{PARAMETER_TITLES[key]}, {unit}" if key.endswith("_m") else PARAMETER_TITLES[key]


def parameter_text(parameters: ParameterSet, key: str, unit: str) -> str:
    """One value for a reader, with an asterisk if it came from the well's files."""
    value = parameters.values.get(key, "")
    if isinstance(value, str):
        return method.title if (method := equations.METHODS.get(key, {}).get(value)) else value
    text = Length(value).text(unit).split()[0] if key.endswith("_m") else f"{value:g}"
    return f"{text}*" if key in parameters.picked else text


def has_net(engine: Engine, study: Study, name: str) -> bool:
    """Whether net can be told from non-net anywhere in a well's zone."""
    found = well_properties(engine, study, name)
    return bool(np.isfinite(found.flags(summed_pay(engine, study))[0][found.in_zone]).any())


def _volume_rows(sets: Sequence[ParameterSet]) -> Iterator[tuple[str, str]]:
    for key, quantity in zip(METHOD_KEYS.values(), ("Shale volume", "Porosity", "Water saturation"), strict=True):
        for name in dict.fromkeys(each.values[key] for each in sets if key in each.values):
            method = equations.METHODS[key].get(name)
            yield quantity, f"{method.title}: {method.equation}" if method else f"The study's {name}, as it is."
    if any(each.values.get("porosity_method") in equations.METHODS["porosity_method"] for each in sets):
        yield "Limits of porosity", equations.POROSITY_LIMITS
    if any("rw_temperature_c" in each.values for each in sets):
        yield "Rw", equations.ARPS


def _predictors_in_use(
    engine: Engine, study: Study, wells: Iterable[str], model: PermeabilityModel
) -> PermeabilityModel:
    """The model without those of its fallbacks that no depth in these wells' zones needs."""
    needed = {0}
    for name in wells:
        found = well_properties(engine, study, name)
        known = np.isfinite(log_columns(engine.whole(study, name).logs, found.volumes)[found.in_zone])
        able = np.array([known[:, column_places(each.columns)].all(axis=1) for each in model.predictors])
        needed |= set(able.argmax(axis=0).tolist())
    return replace(model, predictors=tuple(model.predictors[at] for at in sorted(needed)))


def method_rows(engine: Engine, study: Study, sets: Sequence[ParameterSet], unit: str) -> list[tuple[str, str]]:
    """Each quantity that is computed under these parameters, with its equation."""
    rows = [("Rock and fluid", equations.ROCK_MODEL), *_volume_rows(sets)]
    wells = {each.well for each in sets}
    if model := permeability_model(engine, study):
        rows += equations.permeability_equations(_predictors_in_use(engine, study, wells, model), unit)
    elif study.permeability.curve:
        rows.append(("Permeability", f"The study's {OWN} {study.permeability.curve}, as it is."))
    if contacts := [each for each in study.contacts if any(map(each.is_for, wells))]:
        rows.append(("Contacts", equations.contact_words(contacts, wells, unit)))
    if any(has_net(engine, study, name) for name in wells):
        rows.append(("Net and pay", cut_off_words(engine, study)))
        rows += [("Sums", equations.SUMS), ("Low and high", range_method(study))]
    return rows


def method_table(engine: Engine, study: Study) -> pd.DataFrame:
    rows = method_rows(engine, study, study_parameters(engine, study), study.display.depth_unit)
    return pd.DataFrame(rows, columns=["quantity", "method"])


def _catalogue(engine: Engine, study: Study) -> Catalogue:
    return study.prepare.rock.applied_to(engine.rock_model(study).catalogue)


def end_point_grid(engine: Engine, study: Study) -> Grid:
    """The logs of each pure mineral and fluid in the rock model."""
    points, without = _catalogue(engine, study).end_points, study.prepare.rock.without
    held = {name.capitalize(): msgspec.structs.astuple(each) for name, each in points.items() if name not in without}
    logs = ("Gamma ray, gAPI", "Density, g/cm³", "Neutron, v/v", "Slowness, µs/ft", "Pe, b/e")
    rows = [[log, *(f"{values[at]:g}" for values in held.values())] for at, log in enumerate(logs)]
    return Grid(["Log", *held], rows, [False, *[True] * len(held)])


def drift_table(engine: Engine, study: Study, names: Sequence[str]) -> pd.DataFrame:
    """What the rock model found of each well's tools, mud and shale: each drift's mean over the zone."""
    drifts, rows = _catalogue(engine, study).drifts, []
    for name in names:
        found = well_properties(engine, study, name)
        means = engine.rock(study, name).drifts.at(found.depth_m[found.in_zone]).mean(axis=1)
        rows.append([name, *(round(each.spread * mean, 3) for each, mean in zip(drifts.values(), means, strict=True))])
    return pd.DataFrame(rows, columns=["Well", *(key.replace("_", " ").capitalize() for key in drifts)])


def rock_model_values(engine: Engine, study: Study) -> dict[str, Any]:
    """Every number of the rock model, with the study's changes to it."""
    values = {
        **msgspec.to_builtins(_catalogue(engine, study)),
        "levels": engine.rock_model(study).levels,
        "study": study.prepare.rock.model_dump(mode="json", exclude={"end_points"}),
    }
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])
