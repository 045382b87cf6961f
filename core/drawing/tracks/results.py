"""The Reservoir page's results as tracks that `display.tracks` can name."""

from collections.abc import Callable, Sequence

import numpy as np

from core.analysis.reservoir.fluids import well_fluid
from core.analysis.reservoir.pay import pay_settings, summed_pay, well_properties
from core.analysis.reservoir.permeability import permeability_outcome
from core.analysis.reservoir.plugs import has_plugs, well_plugs
from core.base.errors import InputError
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.reservoir import pay_tracks, permeability_tracks, volume_tracks
from core.drawing.tracks.rock import fluid_track, minerals_track, rock_track
from core.drawing.tracks.track import Track
from core.engine.engine import Engine
from core.petrophysics.contacts import WATER
from core.petrophysics.rock.reading import UNKNOWN
from core.study.schema import Study
from core.wells.runs import usual_step

RESULT_PREFIX = "reservoir: "
VOLUMES, PERMEABILITY, PAY = (RESULT_PREFIX + name for name in ("volumes", "permeability", "net and pay"))
MINERALS, ROCK, FLUID = READINGS = tuple(RESULT_PREFIX + name for name in ("minerals", "rock", "fluid"))
LEAST_HYDROCARBON_M = 3.0


def usual_results(engine: Engine, study: Study, name: str) -> list[str]:
    """What is shown unasked: the rock in a well with no core, and the fluid in one with hydrocarbon."""
    if study.features.recipe == "published":
        return []
    reading, zone = engine.rock(study, name), engine.zone(study, name)
    charged = reading.reservoir & (reading.fluid > WATER) & (zone.holds(reading.depth_m) if zone else True)
    wanted = {
        ROCK: not engine.whole(study, name).core and (reading.rock != UNKNOWN).any(),
        FLUID: charged.any() and charged.sum() * usual_step(reading.depth_m) >= LEAST_HYDROCARBON_M,
    }
    return [key for key, shown in wanted.items() if shown]


def offered_results(engine: Engine, study: Study) -> list[str]:
    """The results on offer. Permeability needs plugs or a curve of the user's own, unless the study shows it anyway."""
    asked = study.permeability.curve or PERMEABILITY in (study.display.tracks or ())
    return [VOLUMES, PERMEABILITY, PAY] if asked or has_plugs(engine, study) else [VOLUMES, PAY]


def _no_result(title: str, why: object) -> list[Track]:
    none = np.empty(0)
    return [Classes(title, none, none, none.astype(int), (), (), subtitle="no result", help=str(why))]


def result_tracks(engine: Engine, study: Study, name: str, shown: Sequence[str]) -> list[Track]:
    """The tracks of those results that are `shown`."""
    computed = _computed_tracks(engine, study, name, shown)
    if set(READINGS).isdisjoint(shown):
        return computed
    whole, zone = engine.rock(study, name), engine.zone(study, name)
    rows = zone.holds(whole.depth_m) if zone else slice(None)
    reading = whole.at(rows)
    read: dict[str, Callable[[], Track]] = {
        MINERALS: lambda: minerals_track(reading),
        ROCK: lambda: rock_track(reading),
        FLUID: lambda: fluid_track(reading, well_fluid(engine, study, name)[rows]),
    }
    return [*computed, *(draw() for key, draw in read.items() if key in shown)]


def _computed_tracks(engine: Engine, study: Study, name: str, shown: Sequence[str]) -> list[Track]:
    """The tracks of those that are `shown`, with an empty one that says why in place of any that has no result."""
    chosen = [key for key in offered_results(engine, study) if key in shown]
    if not chosen:
        return []
    try:
        found, (at, porosity, measured) = well_properties(engine, study, name), well_plugs(engine, study, name)
    except InputError as error:
        return _no_result("Reservoir", error)
    depth, rows = found.depth_m, found.in_zone
    tracks: dict[str, Sequence[Track]] = {
        VOLUMES: volume_tracks(depth, found.volumes, (at, porosity), summed_pay(engine, study) or study.pay),
        PERMEABILITY: permeability_tracks(depth, found.permeability, (at, measured)),
    }
    model, reasons = permeability_outcome(engine, study)
    for why in reasons if model is None else ():
        tracks[PERMEABILITY] = _no_result("k", why)
    try:
        tracks[PAY] = pay_tracks(depth[rows], *(each[rows] for each in found.flags(pay_settings(engine, study))))
    except InputError as error:
        tracks[PAY] = _no_result("Net", error)
    return [track for key in chosen for track in tracks[key]]
