"""One parameter of the volumes in every well and formation, and edits to it as the study's exceptions."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.analysis.field.tops import study_tops
from core.analysis.reservoir.volumes import well_volumes
from core.engine.engine import Engine
from core.petrophysics.volume_settings import DEFAULTS, given_values, overlaid, with_methods
from core.petrophysics.volume_settings import LocalParameters as Local
from core.petrophysics.volumes import DOUBTED, exception_rows
from core.stats.outliers import unlike_the_others
from core.study.schema import Study
from core.wells.formations import formation_key, in_formations
from core.wells.ranks import Rank, stated_rank


@dataclass(frozen=True)
class GridParameter:
    """A parameter that the grid can show.

    Attributes
    ----------
    log
        The family of the log that it is read from.
    usual_spread
        Wells may differ by this much with nothing amiss. If `by_ratio`, it is the logarithm of a factor.
    method
        The method that must be a classical one for the parameter to be read.
    """

    title: str
    log: str
    usual_spread: float
    by_ratio: bool = False
    method: str = ""


PARAMETERS = {
    "rw": GridParameter("Rw, ohm·m", "", 0.2, by_ratio=True),
    "a": GridParameter("Tortuosity a", "", 0.1),
    "m": GridParameter("Cementation m", "", 0.1),
    "n": GridParameter("Saturation n", "", 0.1),
    "clean_gr": GridParameter("Clean GR, gAPI", "gamma", 6, method="shale_method"),
    "shale_gr": GridParameter("Shale GR, gAPI", "gamma", 10, method="shale_method"),
    "matrix_density": GridParameter("Matrix density, g/cm³", "density", 0.03, method="porosity_method"),
    "fluid_density": GridParameter("Fluid density, g/cm³", "", 0.08, method="porosity_method"),
    "shale_density": GridParameter("Shale density, g/cm³", "density", 0.04, method="porosity_method"),
    "shale_neutron": GridParameter("Shale neutron, v/v", "neutron", 0.03, method="shale_method"),
    "shale_slowness": GridParameter("Shale slowness, µs/ft", "sonic", 6, method="porosity_method"),
    "shale_resistivity": GridParameter("Shale resistivity, ohm·m", "deep", 0.25, by_ratio=True),
}

Place = tuple[str | None, str | None]
"""A well and a formation. None stands for all."""


@dataclass(frozen=True)
class Cell:
    """The value that was `typed` for this very place, and the one that is `used` there, however it was come by.

    `celsius` is the temperature of an Rw that has one. The rock model leaves a parameter `idle`.
    """

    typed: float | None
    used: float | None
    celsius: float | None = None
    idle: bool = False
    outlier: bool = False


@dataclass(frozen=True)
class Grid:
    """`cells` has no entry for a formation in which a well has no porosity within the zone, and no exception."""

    formations: list[str]
    cells: dict[Place, Cell]


def _is_at(local: Local, place: Place) -> bool:
    well, formation = place
    same_well = local.well is None if well is None else local.well is not None and local.is_for(well)
    return same_well and formation_key(local.formation or "") == formation_key(formation or "") and local.facies is None


def _cell(study: Study, key: str, place: Place, holding: list[Local], picks: dict[str, float]) -> Cell:
    settings = study.prepare.volumes
    given = given_values(settings)
    for local in holding:
        given = overlaid(given, given_values(local))
    own = [settings] if place == (None, None) else [each for each in settings.local if _is_at(each, place)]
    typed = next((value for each in own[::-1] if (value := getattr(each, key)) is not None), None)
    values: dict[str, Any] = DEFAULTS | picks | with_methods(given)
    celsius = values.get("rw_temperature_c") if key == "rw" else None
    return Cell(typed, values.get(key), celsius, idle=values.get(PARAMETERS[key].method) == "model")


def _well_cells(engine: Engine, study: Study, key: str, name: str, formations: list[str]) -> dict[Place, Cell]:
    """A formation's cell has the exceptions that hold in most of it, but for those of the narrower units within it."""
    well, zone, volumes = engine.whole(study, name), engine.zone(study, name), well_volumes(engine, study, name)
    own = [each for each in study.prepare.volumes.local if each.facies is None and each.is_for(name)]
    holding: dict[str | None, list[Local]] = {None: [each for each in own if each.formation is None]}
    depth, held = well.logs.depth_m, [exception_rows(each, well, None) for each in own]
    in_zone = zone.holds(depth) if zone else np.ones(len(depth), dtype=bool)
    porous = np.isfinite(volumes.total_porosity) & (volumes.sealing < DOUBTED)
    keys = set(map(formation_key, well.tops.labels if well.tops else ()))
    for formation in formations:
        if well.tops is None or formation_key(formation) not in keys:
            continue
        rows = in_formations(depth, well.tops, (formation,)) & in_zone
        if rows.any() and (porous[rows].any() or not porous.any() or any(_is_at(e, (name, formation)) for e in own)):
            broad = _breadth(Local(well=name, formation=formation))
            most = (each for each, where in zip(own, held, strict=True) if where[rows].mean() > 0.5)
            holding[formation] = [each for each in most if _breadth(each) <= broad]
    return {(name, each): _cell(study, key, (name, each), holding[each], volumes.picks) for each in holding}


def parameter_grid(engine: Engine, study: Study, key: str) -> Grid:
    """One of the `PARAMETERS` in all wells and formations. A well is an outlier among those of its column."""
    formations, cells, troubles = study_tops(engine, study), dict[Place, Cell](), engine.troubles(study)
    for name in study.names:
        if name not in troubles:
            cells |= _well_cells(engine, study, key, name, formations)
    formations = [each for each in formations if any((name, each) in cells for name in study.names)]
    shared = [each for each in study.prepare.volumes.local if each.well is None and each.facies is None]
    for formation in (None, *formations):
        places = [place for name in study.names if (place := (name, formation)) in cells]
        values = np.array([cells[place].used for place in places], dtype=float)
        values = np.log(values) if PARAMETERS[key].by_ratio else values
        for place, unlike in zip(places, unlike_the_others(values, PARAMETERS[key].usual_spread), strict=True):
            cells[place] = replace(cells[place], outlier=bool(unlike))
        holding = [each for each in shared if each.formation is None or _is_at(each, (None, formation))]
        cells[None, formation] = _cell(study, key, (None, formation), holding, {})
    return Grid(formations, cells)


def _breadth(local: Local) -> tuple[bool, int, bool]:
    """Sorts exceptions from the broadest to the narrowest: a well, a group, a formation, a member, a facies."""
    rank = (stated_rank(local.formation) or Rank.FORMATION) if local.formation else max(Rank) + 1
    return local.facies is not None, -rank, local.well is not None


def with_cell(study: Study, key: str, place: Place, value: float | None) -> Study:
    """The study with a value typed at one place, or with None cleared there.

    It overrules the exceptions that are broader. One that is left with no value is removed.
    """
    if place == (None, None):
        return study.updated({f"prepare.volumes.{key}": value})
    exceptions = list(study.prepare.volumes.local)
    keys = (key, "rw_temperature_c") if key == "rw" else (key,)
    own = [at for at, each in enumerate(exceptions) if _is_at(each, place)]
    had = {name: found for at in own for name in keys if (found := getattr(exceptions[at], name)) is not None}
    for at in own:
        exceptions[at] = exceptions[at].model_copy(update=dict.fromkeys(keys))
    exceptions = [each for at, each in enumerate(exceptions) if at not in own or given_values(each)]
    if value is not None:
        new = Local(well=place[0], formation=place[1])
        after = max((at + 1 for at, each in enumerate(exceptions) if _breadth(each) <= _breadth(new)), default=0)
        joined = next((at for at, each in enumerate(exceptions) if _is_at(each, place)), after)
        broader = (each for each in exceptions[joined:after] if _breadth(each) < _breadth(new))
        if joined < after and all(getattr(each, key) is None for each in broader):
            exceptions[joined] = exceptions[joined].model_copy(update=had | {key: value})
        else:
            exceptions.insert(after, new.model_copy(update=had | {key: value}))
    return study.updated({"prepare.volumes.local": [each.model_dump() for each in exceptions]})
