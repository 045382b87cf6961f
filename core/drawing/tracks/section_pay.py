"""Net, pay and the contacts in a well section, and the words that say what they are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.analysis.field.field_map import zone_pay
from core.analysis.reservoir.fluids import well_legs
from core.analysis.reservoir.pay import cut_off_words, summed_pay, well_properties
from core.base.arrays import Floats, Ints
from core.base.notes import Length
from core.drawing.tracks.classes import spans_of
from core.drawing.tracks.reservoir import pay_tracks
from core.drawing.tracks.rock import FLUID_COLOURS, Fluids
from core.drawing.tracks.track import Track
from core.engine.engine import Engine
from core.petrophysics.rock.reading import FLUID_NAMES
from core.study.schema import Study
from core.wells.runs import cells


def _legs_track(depth_m: Floats, legs: Ints) -> Fluids:
    spans = [spans_of(*cells(depth_m), legs == code) for code in range(len(FLUID_NAMES))]
    top, base = (np.concatenate([getattr(each, end) for each in spans]) for end in ("top_m", "base_m"))
    codes, order = np.repeat(np.arange(len(spans)), [len(each.top_m) for each in spans]), np.argsort(top)
    names, meaning = tuple(map(str.capitalize, FLUID_NAMES)), "The fluid that the contacts allow. It changes at each."
    return Fluids("Leg", top[order], base[order], codes[order], names, FLUID_COLOURS, help=meaning, width=0.6)


def reservoir_tracks(engine: Engine, study: Study, name: str) -> list[Track]:
    """Those that `field.tracks` asks for."""
    tracks: list[Track] = []
    if "pay" in study.field.tracks and (settings := summed_pay(engine, study)):
        found = well_properties(engine, study, name)
        flags = pay_tracks(found.depth_m[found.in_zone], *(each[found.in_zone] for each in found.flags(settings)))
        tracks += [replace(each, width=0.6) for each in flags]
    if "contacts" in study.field.tracks:
        depth, legs, zone = (
            engine.whole(study, name).logs.depth_m,
            well_legs(engine, study, name),
            engine.zone(study, name),
        )
        rows = zone.holds(depth) if zone else slice(None)
        if (legs[rows] >= 0).any():
            tracks.append(_legs_track(depth[rows], legs[rows]))
    return tracks


def reservoir_captions(engine: Engine, study: Study, names: Sequence[str], formation: str) -> list[str]:
    """The cut-offs, each well's vertical pay in the formation, and the contacts' depths, for the tracks on show."""
    captions, unit = [], study.display.depth_unit
    if "pay" in study.field.tracks:
        captions.append(cut_off_words(engine, study))
        sums = zip(names, zone_pay(engine, study, formation, tuple(names))["pay_vertical_m"], strict=True)
        pays = [f"{name} {Length(float(pay), '.1f').text(unit)}" for name, pay in sums if np.isfinite(pay)]
        if pays:
            captions.append(f"Vertical pay{f' in {formation}' if formation else ''}: {'; '.join(pays)}.")
    if "contacts" in study.field.tracks:
        held = dict.fromkeys(each for each in study.contacts if any(map(each.is_for, names)))
        levels = [f"{each.kind.replace('-', '–')} {Length(each.tvdss_m, '.1f').text(unit)}" for each in held]
        none = "These wells have no contacts. Add them under Reservoir, Rock and fluid."
        captions.append(f"Contacts, TVDSS: {'; '.join(levels)}." if levels else none)
    return captions
