"""One well's rock and fluid, depth by depth."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.petrophysics.rock import responses as r
from core.petrophysics.rock.broken_logs import broken_logs
from core.petrophysics.rock.calibration import Drifts, find_drifts, probe_rows
from core.petrophysics.rock.catalogue import COMPONENTS, ROCKS, SOLIDS, Catalogue, RockName
from core.petrophysics.rock.evidence import Evidence, Fit, chances_of, fits_of, likelihoods
from core.petrophysics.rock.inputs import caving_odds, model_logs, mud_odds
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.settings import RockSettings
from core.petrophysics.rock.states import POROSITY, SATURATION, SHALE, SOFTNESS, WETTING, States, states_of
from core.wells.formations import in_formations
from core.wells.runs import runs
from core.wells.well import Intervals, Well

FLUID_NAMES = ("water", "oil", "gas", "hydrocarbon")
VOLUME_NAMES = (*COMPONENTS[: SOLIDS + 1], "hydrocarbon")
UNKNOWN = -1
POROSITY_LOGS = [r.DENSITY, r.NEUTRON, r.SONIC]
CASING_US_FT = 57.0
TIGHT = 0.06
POROUS_ROCKS: tuple[RockName, ...] = ("sandstone", "limestone", "dolomite")


@dataclass(frozen=True)
class RockModel:
    """All that a reading depends on, beside the well and the user's `RockSettings`."""

    catalogue: Catalogue
    levels: Levels


@dataclass(frozen=True)
class RockReading:
    """What the logs say of each depth. What they cannot say is NaN or `UNKNOWN`.

    Attributes
    ----------
    rock, fluid
        Places in `ROCKS` and `FLUID_NAMES`.
    chances
        The probability of each rock, shape (rocks, depths).
    plain
        Where a porosity log bears the rock out, with a low misfit. Only there may the rock overrule a facies.
    bad_hole
        Where the pad tools read mud in place of rock.
    broken
        The place in `LOGS` of a log that is set aside, since it contradicts the others for a long way; or −1.
    misfit
        About 1 for logs that some rock explains.
    volumes
        The bulk share of each of `COMPONENTS` near the hole, shape (components, depths).
    shale, porosity, saturation, softness
        As in `responses.Mixed`.
    wetting
        What to add to `states.FLUID_LOGS`, on the model's scale, to take the hydrocarbon out: shape (4, depths).
    """

    depth_m: Floats
    rock: Ints
    chances: Floats
    fluid: Ints
    plain: Bools
    bad_hole: Bools
    broken: Ints
    misfit: Floats
    volumes: Floats
    shale: Floats
    porosity: Floats
    saturation: Floats
    softness: Floats
    wetting: Floats
    drifts: Drifts

    @property
    def probability(self) -> Floats:
        """That of the rock that is named."""
        return np.where(self.rock == UNKNOWN, np.nan, self.chances[self.rock, np.arange(len(self.rock))])

    @property
    def total_porosity(self) -> Floats:
        """The pores, and the water that is bound in shale."""
        return self.volumes[SOLIDS:].sum(axis=0)

    @property
    def reservoir(self) -> Bools:
        """Where the rock is of a kind that can hold hydrocarbon, and is not known to be tight."""
        return self.is_one_of(*POROUS_ROCKS) & ~(self.porosity < TIGHT)

    def at(self, rows: Bools | slice) -> "RockReading":
        """The reading at some of its depths."""
        return replace(self, **{key: each[..., rows] for key, each in vars(self).items() if key != "drifts"})

    def chance_of(self, *rocks: RockName) -> Floats:
        """The probability that each depth is one of these rocks."""
        return self.chances[[ROCKS.index(rock) for rock in rocks]].sum(axis=0)

    def is_one_of(self, *rocks: RockName) -> Bools:
        return np.isin(self.rock, [ROCKS.index(rock) for rock in rocks])

    def bulk_volumes(self) -> Floats:
        """The `VOLUME_NAMES` of the rock beyond the invaded zone, shape (volumes, depths)."""
        hydrocarbon = self.porosity * (1 - self.saturation)
        return np.vstack([self.volumes[:SOLIDS], self.total_porosity - hydrocarbon, hydrocarbon])


def _evidence(well: Well, catalogue: Catalogue, settings: RockSettings) -> tuple[Evidence, Ints]:
    """The well as the model takes it, and its `broken_logs`, which are left out of that."""
    depth, measured = well.logs.depth_m, model_logs(well.logs)
    logs = r.to_model_scale(measured)
    broken = broken_logs(catalogue, depth, logs)
    logs[broken == np.arange(len(logs))[:, None]] = np.nan
    odds = np.tile(np.isin(ROCKS, settings.rocks)[:, None], len(depth)).astype(np.float32)
    for each in settings.formations if well.tops else ():
        assert well.tops is not None
        odds[:, in_formations(depth, well.tops, (each.formation,))] = np.isin(ROCKS, each.rocks)[:, None]
    odds *= np.array([settings.odds.get(rock, 1) for rock in ROCKS], dtype=np.float32)[:, None]
    # Casing lowers gamma ray as much as any clean rock does, so by itself it names no carbonate or salt.
    blind = np.isnan(logs[r.DENSITY :]).all(axis=0)
    odds[np.ix_(~np.isin(ROCKS, ("sandstone", "mudstone")), blind)] *= catalogue.numbers["unseen_odds"]
    padless = np.isnan(logs[[r.DENSITY, r.NEUTRON]]).all(axis=0)
    odds[np.ix_(np.isin(ROCKS, ("limestone", "dolomite")), padless)] *= catalogue.numbers["padless_odds"]
    if padless.any():
        odds[ROCKS.index("mudstone"), padless] *= mud_odds(depth, measured[r.GAMMA], catalogue.numbers)[padless]
    return Evidence(depth, logs, caving_odds(well.logs, catalogue), odds), broken


def _drifts(tops: Intervals | None, evidence: Evidence, catalogue: Catalogue, levels: Levels) -> Drifts:
    logged, count = np.flatnonzero(np.isfinite(evidence.logs).any(axis=0)), len(catalogue.drifts)
    if not len(logged):
        return Drifts(np.zeros(1), np.zeros((count, 1)), np.zeros((count, 1)))
    probes = evidence.only(logged[probe_rows(evidence.depth_m[logged], catalogue)])
    return find_drifts(states_of(catalogue), probes, levels.at(probes.depth_m, tops, count), catalogue)


def own_drifts(well: Well, catalogue: Catalogue) -> Drifts:
    """A prepared well's drifts, found from that well alone, for `learn_levels`."""
    return _drifts(None, _evidence(well, catalogue, RockSettings())[0], catalogue, Levels())


def _drift_values(catalogue: Catalogue, drift: Floats) -> dict[str, Floats]:
    return {name: each.spread * own for (name, each), own in zip(catalogue.drifts.items(), drift, strict=True)}


def _answers(states: States, fits: list[Fit], chances: Floats) -> Floats:
    """Each state's regression of its answers on the logs, averaged under the states' chances: (answers, depths)."""
    answers = states.answers.T.astype(np.float32) @ chances
    for fit in fits:
        for rows, residuals in fit.residuals():
            residuals *= chances[:, rows]
            answers[:, rows] += fit.links.T @ residuals.reshape(len(fit.links), -1)
    return answers


def _fluids(states: States, chances: Floats, logs: Floats, numbers: dict[str, float]) -> Ints:
    """Hydrocarbon shows in resistivity or, if it is gas, in density against neutron. Water needs the resistivity."""
    water, oil, gas = (states.fluid == np.arange(3)[:, None]).astype(np.float32) @ chances
    sure, has = numbers["sure_fluid"] * (oil + gas), np.isfinite(logs)
    pads = has[r.DENSITY] & has[r.NEUTRON]
    kind = np.select([pads & (oil > sure), pads & (gas > sure)], [1, 2], 3)
    told = has[r.DEEP] & has[POROSITY_LOGS].any(axis=0)
    return np.select([told & (water >= 0.5), (water < 0.5) & (told | (kind == 2))], [0, kind], UNKNOWN).astype(np.int8)


def _conducting_salt(depth_m: Floats, salt: Bools, deep: Floats, catalogue: Catalogue) -> Bools:
    """The beds read as halite that are nowhere as resistive as any salt of the catalogue.

    The model forgives one wild log. Here it is the wrong one: a dead neutron in wet sand reads just as salt does.
    """
    least = min(
        (each.resistivity[0] for each in catalogue.mixtures if each.rock == "halite" and each.resistivity),
        default=-np.inf,
    )
    found = np.zeros_like(salt)
    for start, stop in runs(depth_m, salt) if salt.any() else ():
        found[start:stop] = np.fmax.reduce(deep[start:stop]) < least
    return found


def read_rock(well: Well, model: RockModel, settings: RockSettings, tops: Intervals | None) -> RockReading:
    """Read the rock and its fluid at every depth of a prepared well's logs.

    Parameters
    ----------
    well
        Its logs are in their families' units, and may be any of gamma ray, density, neutron, sonic, resistivity,
        photoelectric factor and shear, with a caliper and a density correction. Its tops say which rocks are allowed.
    tops
        Those that choose the levels.
    """
    catalogue = settings.applied_to(model.catalogue)
    states, numbers, (evidence, broken) = states_of(catalogue), catalogue.numbers, _evidence(well, catalogue, settings)
    drifts = _drifts(tops, evidence, catalogue, model.levels)
    drift, logs = drifts.at(evidence.depth_m, np.float32), evidence.logs
    # Barite in the mud raises the photoelectric factor by more than any mineral, and unevenly.
    raised = catalogue.drifts["photoelectric"].spread * drift[list(catalogue.drifts).index("photoelectric")]
    logs[r.PHOTOELECTRIC, raised > numbers["barite"]] = np.nan
    fits = fits_of(states, logs, drift, numbers["doubt"])
    likelihood, misfit = likelihoods(fits, (len(states.odds), len(evidence.depth_m)), numbers["tail"])
    chances = chances_of(states, evidence, likelihood, catalogue)

    rocks = (states.rock == np.arange(len(ROCKS))[:, None]).astype(np.float32) @ chances
    has = np.isfinite(logs)
    fitting = (misfit < numbers["worst_misfit"]) & (has[r.GAMMA] | (has[[*POROSITY_LOGS, r.DEEP]].sum(axis=0) > 1))
    likeliest = rocks.argmax(axis=0)
    explained = fitting & ~_conducting_salt(
        evidence.depth_m, likeliest == ROCKS.index("halite"), logs[r.DEEP], catalogue
    )
    rock = np.where(explained & (rocks.max(axis=0) >= numbers["least_chance"]), likeliest, UNKNOWN)
    # Steel casing reads as low in gamma ray, and as fast and resistive, as an evaporite does.
    open_hole = has[r.DENSITY] | has[r.NEUTRON] | (abs(logs[r.SONIC] - np.log(CASING_US_FT)) > 0.045)
    rock[~open_hole & np.isin(rock, [ROCKS.index("anhydrite"), ROCKS.index("halite")])] = UNKNOWN
    bad_hole = (states.washed.astype(np.float32) @ chances > 0.5) & has[r.DENSITY]

    fluid, answers = _fluids(states, chances, logs, numbers), _answers(states, fits, chances)
    # These are most of a long well's memory.
    del likelihood, chances, fits, drift
    volumes = np.maximum(answers[: len(COMPONENTS)], 0)
    pores = np.clip(answers[SOLIDS : len(COMPONENTS)].sum(axis=0), 0, 0.9)
    for part, total in ((volumes[:SOLIDS], 1 - pores), (volumes[SOLIDS:], pores)):
        part *= total / np.maximum(part.sum(axis=0), 1e-9)
    measured = explained & np.where(bad_hole, has[r.SONIC], has[POROSITY_LOGS].any(axis=0))
    blank = np.where(measured, np.float32(0), np.float32(np.nan))
    porosity = np.clip(answers[POROSITY], 0, pores) + blank
    tight = (porosity < numbers["least_porosity"]) & (rock != ROCKS.index("mudstone"))
    fluid[~explained | tight | (rock == ROCKS.index("coal"))] = UNKNOWN
    return RockReading(
        evidence.depth_m,
        rock.astype(np.int8),
        np.where(explained, rocks, np.float32(np.nan)),
        fluid,
        open_hole & (misfit < numbers["plain_misfit"]),
        bad_hole,
        broken,
        misfit.astype(np.float32),
        volumes + blank,
        np.where(explained, np.clip(answers[SHALE], 0, 1), np.float32(np.nan)),
        porosity,
        np.clip(answers[SATURATION], 0, 1),
        answers[SOFTNESS].copy(),
        np.where(fitting, answers[WETTING:], np.float32(0)),
        drifts,
    )


def reconstructed_logs(reading: RockReading, model: RockModel, settings: RockSettings) -> Floats:
    """The `LOGS` that the volumes would give in this well, in their usual units, shape (logs, depths)."""
    catalogue = settings.applied_to(model.catalogue)
    rock = r.Mixed(reading.volumes, reading.shale, reading.porosity, reading.saturation, reading.softness)
    drift = _drift_values(catalogue, reading.drifts.at(reading.depth_m))
    logs = r.from_model_scale(r.log_responses(rock, drift, catalogue))
    # The pores do not decide the resistivity of these.
    logs[r.DEEP, reading.is_one_of("anhydrite", "halite", "coal", "crystalline")] = np.nan
    return logs
