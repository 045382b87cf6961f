"""A well's reservoir properties depth by depth, and net and pay by zone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from core.analysis.reservoir.fluids import well_fluid, well_legs
from core.analysis.reservoir.permeability import (
    PERMEABILITY,
    permeability_log,
    permeability_model,
    permeability_outcome,
)
from core.analysis.reservoir.plugs import has_plugs
from core.analysis.reservoir.volumes import check_volumes, well_volumes
from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.base.notes import Length, Note, warning
from core.engine.engine import Engine
from core.engine.paths import PATH, path_of
from core.engine.reads import reads
from core.engine.stages import stage
from core.facies.legend import Facies, Legend
from core.petrophysics.contacts import EITHER, GAS, OIL, WATER
from core.petrophysics.pay import (
    CoreNet,
    Rock,
    Sums,
    ZoneCells,
    against_cut_off,
    core_net,
    flags,
    zone_cells,
    zone_sums,
)
from core.petrophysics.pay_settings import PaySettings
from core.petrophysics.permeability_model import Estimate
from core.petrophysics.volumes import Volumes
from core.study.schema import Study
from core.wells.formations import formation_key, in_formations, top_depth
from core.wells.lithology import rock_kind
from core.wells.ranks import ended_at_next_top, unbounded
from core.wells.runs import cells
from core.wells.well import Intervals

CUT_OFFS = {"porosity_above": 0.4, "vsh_below": 1.0, "sw_below": 1.0}
"""Each cut-off, and the highest value that its sensitivity is shown for."""
PROPERTIES = PERMEABILITY | PATH | reads("contacts")
SUMS = PROPERTIES | reads("pay")
SENSITIVITY_STEPS = 41
MUCH_EXTRAPOLATED = 0.25
LEAST_CUT_M = 1.0
NO_NET_FACIES = "no facies of the scheme is marked as net. Mark some on the Interpret page, or use the cut-offs."


@dataclass(frozen=True)
class Properties:
    """All of a well that no cut-off changes, at every depth of its logs. `in_zone` are those that the study uses.

    A hole that is not `surveyed` is taken as vertical. `legs` is the fluid that the contacts allow, and `fluid` the one
    that there is, as places in `FLUID_NAMES`.
    """

    name: str
    depth_m: Floats
    in_zone: Bools
    tvd_m: Floats
    tvdss_m: Floats
    surveyed: bool
    volumes: Volumes
    permeability: Estimate
    net_facies: Floats
    zones: tuple[ZoneCells, ...]
    notes: tuple[Note, ...]
    tops: Intervals | None
    legs: Ints
    fluid: Ints

    @property
    def rock(self) -> Rock:
        """What is summed. Below a water contact the rock is taken as full of water."""
        volumes = self.volumes
        sw = np.where((self.legs == WATER) & np.isfinite(volumes.sw), 1, volumes.sw)
        return Rock(volumes.vsh, volumes.porosity, sw, self.permeability.mean, self.net_facies)

    def flags(self, settings: PaySettings | None) -> tuple[Floats, Floats]:
        """Net and pay, which are unknown throughout with no settings."""
        nothing = np.full(len(self.depth_m), np.nan)
        return flags(self.rock, settings) if settings else (nothing, nothing)

    def zone(self, name: str | None) -> ZoneCells | None:
        """The formation of this name, or with None the whole well."""
        if name is None:
            return self.zones[0] if self.zones else None
        return next((zone for zone in self.zones[1:] if formation_key(zone.name) == formation_key(name)), None)


def well_zones(engine: Engine, study: Study, name: str) -> tuple[ZoneCells, ...]:
    """The well as a whole and its formations, within the study's zone.

    A unit that nothing ends is summed only down to the next top, so that it repeats no deeper unit's pay.
    """
    well, zone = engine.whole(study, name), engine.zone(study, name)
    limits = (zone.top_m, zone.base_m) if zone else None
    tops = ended_at_next_top(well.tops)
    return tuple(zone_cells(well.logs.depth_m, tops, limits, path_of(engine, study, name), well.core))


@stage(PROPERTIES, quick=True)
def well_properties(engine: Engine, study: Study, name: str) -> Properties:
    """A well's volumes, permeability and zones."""
    check_volumes(engine, study)
    well, zone, path = engine.whole(study, name), engine.zone(study, name), path_of(engine, study, name)
    depth, volumes = well.logs.depth_m, well_volumes(engine, study, name)
    permeability, notes = permeability_log(engine, study, name, permeability_model(engine, study))
    marked = [np.nan, *(float(each.net) if each.in_scheme else np.nan for each in engine.legend(study).facies)]
    # A top can give the zone part of a sample that lies outside it.
    facies = engine.uncut_facies_log if zone and study.scheme.facies else engine.facies_log
    in_net_facies = np.array(marked)[facies(study, name).numbers_at(depth)]
    sound = bool(engine.prepared(study, name).logs.curves)
    in_zone = zone.holds(depth) if zone else np.full(len(depth), sound)
    zones = well_zones(engine, study, name) if sound else ()
    notes = [*notes, *volumes.notes] if sound else []
    legs = well_legs(engine, study, name)
    if sound and any(each.is_for(name) for each in study.contacts) and np.isnan(path.tvdss(depth)).all():
        notes.append(warning("The contacts are not used, since the well's elevation is not known. Give it."))
    fluid = well_fluid(engine, study, name)
    # Saturation from the study's own Rw finds hydrocarbon of too little contrast for the rock model.
    charged = (fluid == WATER) & (legs != WATER) & (volumes.sw < PaySettings().sw_below)
    vertical = path.tvd(depth), path.tvdss(depth), bool(path.source)
    return Properties(
        name,
        depth,
        in_zone,
        *vertical,
        volumes,
        permeability,
        in_net_facies,
        zones,
        tuple(notes),
        well.tops,
        legs,
        np.where(legs > WATER, legs, np.where(charged, EITHER, fluid)),
    )


def net_facies(engine: Engine, study: Study) -> list[Facies]:
    """The facies that the scheme marks as net."""
    return [facies for facies in engine.legend(study).facies if facies.net]


def summed_pay(engine: Engine, study: Study) -> PaySettings | None:
    """The study's `[pay]` with `net_from` decided. None if net is to be the scheme's net facies, and it has none."""
    marked = net_facies(engine, study)
    source = study.pay.net_from or ("facies" if marked else "cutoffs")
    return None if source == "facies" and not marked else study.pay.model_copy(update={"net_from": source})


def pay_settings(engine: Engine, study: Study) -> PaySettings:
    """As `summed_pay`, but raises InputError if no rock can be net."""
    if settings := summed_pay(engine, study):
        return settings
    raise InputError(NO_NET_FACIES, setting="pay.net_from")


def cut_off_words(engine: Engine, study: Study) -> str:
    """What net and pay are, to be written beside them."""
    if (settings := summed_pay(engine, study)) is None:
        return f"There is no net or pay: {NO_NET_FACIES}"
    net = f"porosity > {settings.porosity_above:g} and shale volume < {settings.vsh_below:g}"
    if not settings.by_cut_offs:
        net = ", ".join(facies.title for facies in net_facies(engine, study))
    contacts = ", above any water contact" if any(each.kind.endswith("water") for each in study.contacts) else ""
    return f"Net: {net}. Pay: net with Sw < {settings.sw_below:g}{contacts}."


def left_out_notes(engine: Engine, study: Study) -> list[Note]:
    """Why a result is missing from the exports, or is unreliable. That a study has no plugs is no cause for warning."""
    notes = list(permeability_outcome(engine, study)[1])
    if not has_plugs(engine, study):
        notes = [replace(note, severity="info") for note in notes]
    return notes if summed_pay(engine, study) else [*notes, warning(cut_off_words(engine, study))]


@dataclass(frozen=True)
class ZoneRow:
    """One zone of one well. It is the `whole` well, or else a formation, which is `unbounded` if nothing ends it.

    `extrapolated_md_m` is the part of its kh, along the hole, that is in rock unlike the plugs, and
    `extrapolated_m` the length of that rock. Pay whose fluid neither the contacts nor the logs tell is in neither
    `gas_pay_m` nor `oil_pay_m`.
    """

    well: str
    zone: str
    whole: bool
    top_m: float
    base_m: float
    along: Sums
    vertical: Sums
    core: CoreNet
    unbounded: bool = False
    extrapolated_md_m: float = 0.0
    extrapolated_m: float = 0.0
    gas_pay_m: float = np.nan
    oil_pay_m: float = np.nan

    @property
    def title(self) -> str:
        return f"{self.zone} to the next top" if self.unbounded else self.zone


def _net_rocks(legend: Legend, classes: Sequence[str]) -> set[str] | None:
    """The core classes of the scheme's net facies or else the sandstones. None if the names do not tell."""
    if named := {label.casefold() for facies in legend.facies if facies.net for label in facies.core}:
        return {label for label in classes if label.casefold() in named}
    kinds = set(map(rock_kind, classes))
    clastic = "sand" in kinds or kinds <= {"shale", "mixed", "silt"}
    return {label for label in classes if rock_kind(label) == "sand"} if clastic else None


@stage(SUMS)
def zone_rows(engine: Engine, study: Study, name: str) -> list[ZoneRow]:
    """The sums of a well as a whole, and then of each of its formations."""
    found = well_properties(engine, study, name)
    settings, core, rock = pay_settings(engine, study), engine.whole(study, name).core, found.rock
    rocks = _net_rocks(engine.legend(study), core.classes if core else ())
    net, pay = found.flags(settings)
    by_fluid = [(pay == 1) & (found.fluid == each) for each in (GAS, OIL)] if np.isfinite(pay).any() else []
    unlike = (found.permeability.extrapolated == 1) & (net == 1)
    extrapolated_md = np.where(unlike, found.permeability.mean, 0)
    return [
        ZoneRow(
            name,
            zone.name,
            zone is found.zones[0],
            float(zone.top_m[0]),
            float(zone.base_m[-1]),
            *zone_sums(zone, rock, settings),
            core_net(zone, core, rocks, rock, settings) if core and core.labels else CoreNet(),
            zone.name in unbounded(found.tops),
            float(extrapolated_md[zone.rows] @ zone.along_m),
            float(unlike[zone.rows] @ zone.along_m),
            *(float(each[zone.rows] @ zone.along_m) for each in by_fluid),
        )
        for zone in found.zones
    ]


def study_zones(engine: Engine, study: Study, names: Sequence[str] | None = None) -> list[ZoneRow]:
    """The rows of these wells, by default all."""
    engine.work_ahead("Summing net and pay", partial(zone_rows, engine), study, names or study.names)
    return [row for name in names or study.names for row in zone_rows(engine, study, name)]


def sensitivity(
    found: Properties, zone: ZoneCells, settings: PaySettings, key: str, *, vertical: bool = False
) -> tuple[Floats, Floats, Floats]:
    """Values of one cut-off, and the net and pay thickness at each, with the others held."""
    values = np.union1d(np.linspace(0, CUT_OFFS[key], SENSITIVITY_STEPS).round(6), [getattr(settings, key)])
    net, pay = against_cut_off(zone, found.rock, settings, key, values, vertical=vertical)
    return values, net, pay


def _missing_notes(whole: Sums) -> list[Note]:
    """How the rock that lacks a value was counted, and how far the undecided part could move net-to-gross."""
    notes = []
    if whole.incomplete_m > 0.005:
        fate = " lacks a porosity or a shale volume, and is non-net since it fails the cut-off on the other."
        notes.append(Note.of(Length(whole.incomplete_m), fate))
    if whole.unknown_m > 0.005:
        least, most = whole.net_m / whole.gross_m, (whole.net_m + whole.unknown_m) / whole.gross_m
        ends = f" With it, net-to-gross lies between {least:.2f} and {most:.2f}." if most - least >= 0.01 else ""
        fate = f" lacks a value that would decide it, and is neither net nor non-net.{ends}"
        notes.append(Note.of(Length(whole.unknown_m), " of ", Length(whole.gross_m), fate).affecting(whole.unknown_m))
    if np.isfinite(whole.pay_m) and min(whole.pay_unknown_m, abs(whole.pay_unknown_m - whole.unknown_m)) > 0.005:
        undecided = Note.of(Length(whole.pay_unknown_m), " could be pay but lacks a value, and is left out of it.")
        notes.append(undecided.affecting(whole.pay_unknown_m))
    return notes


def _extrapolation_notes(rows: Sequence[ZoneRow]) -> list[Note]:
    """A warning of the zones whose kh is largely in rock unlike the plugs."""
    shares = [(row.title, row.extrapolated_md_m / row.along.kh_md_m) for row in rows if row.along.kh_md_m > 0]
    listed = ", ".join(f"{title} {share:.0%}" for title, share in shares if share >= MUCH_EXTRAPOLATED)
    note = warning(f"Much of kh is extrapolated, to rock unlike that of the plugs: {listed}.")
    return [note.affecting(max(row.extrapolated_m for row in rows))] if listed else []


def open_units(found: Properties) -> list[str]:
    """The units that nothing ends, and that could reach into the study's zone."""
    deepest_m = found.depth_m[found.in_zone].max(initial=-np.inf)
    return [name for name in unbounded(found.tops) if (top_depth(found.tops, name) or 0) <= deepest_m]


def _zone_notes(found: Properties) -> list[Note]:
    """Which units are summed only in part: those that nothing ends, and those that the study's zone cuts."""
    notes = [
        Note.of(
            f"Nothing ends {name}, so the units below its top are summed under their own names alone. To sum it, pick "
            "the top of the next unit of its rank, or give its base in the table of tops."
        )
        for name in open_units(found)
    ]
    tops = ended_at_next_top(found.tops)
    if tops is None or found.in_zone.all():
        return notes
    top, base = cells(found.depth_m)
    for zone in found.zones[1:]:
        beyond_m = float((base - top)[in_formations(found.depth_m, tops, (zone.name,)) & ~found.in_zone].sum())
        if beyond_m > LEAST_CUT_M:
            cut = Note.of(f"The sums of {zone.name} leave out ", Length(beyond_m), " of it that lies beyond the zone.")
            # A group is cut by any choice of its formations, whose own sums are whole.
            is_group = any(each is not zone and each.lies_within(zone) for each in found.zones[1:])
            notes.append(cut if is_group else cut.affecting(beyond_m))
    return notes


def pay_notes(found: Properties, rows: Sequence[ZoneRow], *, vertical: bool = False) -> list[Note]:
    """What is assumed in a well's properties, and left out of its sums. Those are along the hole unless `vertical`."""
    notes = list(dict.fromkeys([*found.notes, *(_zone_notes(found) if rows else ())]))
    if found.zones and not found.surveyed:
        assumed = "for vertical depth and thickness, and for any temperature gradient"
        notes.append(Note.of(f"There is no survey, so the hole is taken as vertical {assumed}."))
    if whole := next((row.vertical if vertical else row.along for row in rows if row.whole), None):
        notes += [*_missing_notes(whole), *_extrapolation_notes(rows)]
        if np.isfinite(whole.kh_md_m) and whole.no_permeability_m > 0.005:
            lacking = Length(whole.no_permeability_m)
            missing = warning(lacking, " of net has no permeability, and is missing from kh.")
            notes.append(missing.affecting(whole.no_permeability_m))
        if found.volumes.awaits_rw:
            notes.append(Note.of("There is no saturation, and so no pay, until Rw is known."))
    return [Note.of(note, well=found.name) for note in notes]


@stage(SUMS)
def well_pay_notes(engine: Engine, study: Study, name: str) -> list[Note]:
    """The `pay_notes` of one well, along the hole."""
    rows = zone_rows(engine, study, name) if summed_pay(engine, study) else []
    return pay_notes(well_properties(engine, study, name), rows)


def scenario_ranges(engine: Engine, study: Study, name: str, *, vertical: bool) -> tuple[pd.DataFrame, list[str]]:
    """For each zone of a well, the least and most of its sums over the study and its scenarios.

    Also gives the titles of the scenarios that lack the well or cannot be worked out.
    """
    rows, failed = study_zones(engine, study, [name]), []
    for scenario in study.scenarios:
        try:
            pinned = engine.resolve(scenario)
            same = [entry.name or "" for entry in pinned.wells if entry.id == study.entry(name).id]
            found = study_zones(engine, pinned, same) if same else []
        except InputError:
            found = []
        rows += found
        failed += [] if found else [scenario.title]
    titles = {
        "net_m": "{} net, m",
        "pay_m": "{} pay, m",
        "net_to_gross": "{} N/G",
        "porosity": "{} porosity",
        "sw": "{} Sw",
    }
    sums = pd.DataFrame([vars(row.vertical if vertical else row.along) for row in rows], columns=list(titles))
    zones = sums.groupby([row.title for row in rows], sort=False)
    ends = {"Least": zones.min(), "Most": zones.max()}
    table = pd.DataFrame({title.format(end): ends[end][key] for key, title in titles.items() for end in ends})
    table.insert(0, "Cases", zones.size())
    return table.dropna(axis="columns", how="all").rename_axis("Zone").reset_index(), failed
