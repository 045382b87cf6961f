"""Each mixture of the catalogue as a joint normal distribution of its logs and its volumes.

The mixture is drawn many times and taken through the logs' responses. A log that a well lacks is then simply left out
of the distribution, so the same model serves any set of logs, and is less sure with fewer.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.cache import recent
from core.petrophysics.rock import responses as r
from core.petrophysics.rock.catalogue import COMPONENTS, LOGS, ROCKS, SOLIDS, Catalogue, Mixture, Range

DRAWS = 251
FLUIDS = ("water", "oil", "gas")
FLUID_LOGS = (r.DENSITY, r.NEUTRON, r.SONIC, r.DEEP)
"""The logs that hydrocarbon changes."""
SHALE, POROSITY, SATURATION, SOFTNESS, WETTING = range(len(COMPONENTS), len(COMPONENTS) + 5)
"""The answers that follow the volumes. From `WETTING` on is what would be added to `FLUID_LOGS` were the rock wet."""


@dataclass(frozen=True, eq=False)
class States:
    """A state for each mixture. Logs are on the model's scale.

    Attributes
    ----------
    rock, fluid
        Places in `ROCKS` and `FLUIDS`.
    mean, covariance
        Of the logs, shapes (states, logs) and (states, logs, logs).
    slopes
        How the mean follows each drift, in units of its spread, shape (states, logs, drifts).
    answers, links
        The mean of each answer, shape (states, answers), and its covariance with the logs, (states, logs, answers).
    """

    rock: Ints
    fluid: Ints
    washed: Bools
    odds: Floats
    mean: Floats
    covariance: Floats
    slopes: Floats
    answers: Floats
    links: Floats


@cache
def _even_draws() -> tuple[Floats, Floats]:
    """Uniform and normal draws that are uncorrelated, shape (variables, draws). No random generator is involved."""
    count = 48
    turns = np.arange(1, count + 1)[:, None] * 37 * np.arange(DRAWS) ** 3 + np.arange(count)[:, None] ** 2 * np.arange(
        DRAWS
    )
    ranks = np.argsort(np.argsort(turns % DRAWS + np.arange(DRAWS) / DRAWS))
    normal = np.array([NormalDist().inv_cdf((rank + 0.5) / DRAWS) for rank in range(DRAWS)])[ranks]
    normal = np.linalg.solve(np.linalg.cholesky(np.cov(normal, bias=True)), normal)
    return (np.argsort(np.argsort(normal)) + 0.5) / DRAWS, normal


def _draw(mixture: Mixture, catalogue: Catalogue, uniform: Iterator[Floats]) -> r.Mixed:
    def within(ends: Range) -> Floats:
        return ends[0] + (ends[1] - ends[0]) * next(uniform)

    numbers, volumes = catalogue.numbers, np.zeros((len(COMPONENTS), DRAWS))
    shale, bound, pores = within(mixture.shale), within(mixture.shale_porosity), within(mixture.porosity)
    first, *others = mixture.grains
    for name in others:
        volumes[COMPONENTS.index(name)] = within(mixture.grains[name])
    volumes[COMPONENTS.index(first)] = np.maximum(1 - volumes.sum(axis=0), 0)
    volumes *= (1 - shale) * (1 - pores) / volumes.sum(axis=0)
    volumes[r.CLAY] += shale * (1 - bound) * numbers["clay_in_shale"]
    volumes[r.QUARTZ] += shale * (1 - bound) * (1 - numbers["clay_in_shale"])
    porosity, saturation, near_hole = (1 - shale) * pores, np.ones_like(pores), np.zeros_like(pores)
    if mixture.fluid != "water":
        saturation = 10 ** within((np.log10(numbers["least_sw"]), np.log10(numbers["most_sw"])))
        left = (numbers[f"least_{mixture.fluid}_left"], numbers[f"most_{mixture.fluid}_left"])
        near_hole = porosity * (1 - saturation) * within(left)
        volumes[COMPONENTS.index(mixture.fluid)] = near_hole
    volumes[r.WATER] = porosity - near_hole + shale * bound
    return r.Mixed(volumes, shale, porosity, saturation, within(mixture.softness))


def _wet(rock: r.Mixed) -> r.Mixed:
    volumes = rock.volumes.copy()
    volumes[r.WATER], volumes[r.OIL :] = volumes[SOLIDS:].sum(axis=0), 0
    return replace(rock, volumes=volumes, saturation=np.ones_like(rock.saturation))


def _as_logged(mixture: Mixture, logs: Floats, catalogue: Catalogue) -> Floats:
    """One mixture's logs, with what its volumes do not explain."""
    uniform = iter(_even_draws()[0][12:])

    def within(low: float, high: float) -> Floats:
        return low + (high - low) * next(uniform)

    logs = logs.copy()
    logs[r.GAMMA] += within(*np.log(mixture.radioactivity))
    logs[r.DENSITY] += within(*mixture.heavier)
    if mixture.resistivity:
        logs[r.DEEP] = within(*mixture.resistivity)
    if mixture.washed:
        in_mud = within(catalogue.numbers["least_washout"], catalogue.numbers["most_washout"])
        logs[r.DENSITY] += in_mud * (catalogue.numbers["mud_density"] - logs[r.DENSITY])
        logs[r.NEUTRON] += in_mud * within(0, 0.6) * (0.8 - logs[r.NEUTRON])
        logs[r.SONIC] += within(-0.05, 0.12)
        logs[r.PHOTOELECTRIC] += within(-1.5, 3)
    return logs


@recent(8)
def states_of(catalogue: Catalogue) -> States:
    """The distributions of a catalogue's mixtures."""
    (uniform, normal), mixtures, drifts = _even_draws(), catalogue.mixtures, catalogue.drifts
    parts = [_draw(each, catalogue, iter(uniform)) for each in mixtures]
    rock = r.Mixed(*(np.hstack([getattr(part, name) for part in parts]) for name in vars(parts[0])))
    scatter = {
        name: np.tile(each.scatter * own, len(parts))
        for (name, each), own in zip(drifts.items(), normal[24:], strict=False)
    }

    def by_state(values: Floats) -> Floats:
        return values.reshape(len(values), len(parts), DRAWS).transpose(1, 0, 2)

    pure = r.log_responses(rock, scatter, catalogue)
    wetting = (r.log_responses(_wet(rock), scatter, catalogue) - pure)[list(FLUID_LOGS)]
    answers = by_state(np.vstack([rock.volumes, rock.shale, rock.porosity, rock.saturation, rock.softness, wetting]))
    logs = np.array([_as_logged(each, own, catalogue) for each, own in zip(mixtures, by_state(pure), strict=True)])

    typical = r.Mixed(answers[:, : len(COMPONENTS)].mean(axis=2).T, *answers[:, SHALE:WETTING].mean(axis=2).T)
    level = {name: np.zeros(len(parts)) for name in drifts}
    slopes = np.array(
        [
            np.subtract(
                *(
                    r.log_responses(typical, level | {name: level[name] + side}, catalogue)
                    for side in (each.spread / 2, -each.spread / 2)
                )
            )
            for name, each in drifts.items()
        ]
    ).T
    slopes[[each.resistivity is not None for each in mixtures], r.DEEP] = 0

    noise = np.array([[catalogue.noise[name] for name in LOGS]] * len(mixtures))
    noise[:, r.SONIC] *= [each.sonic_noise for each in mixtures]
    mean = logs.mean(axis=2)
    logs -= mean[:, :, None]
    return States(
        np.array([ROCKS.index(each.rock) for each in mixtures]),
        np.array([FLUIDS.index(each.fluid) for each in mixtures]),
        np.array([each.washed for each in mixtures]),
        np.array([each.odds for each in mixtures]),
        mean,
        logs @ logs.transpose(0, 2, 1) / DRAWS + noise[:, :, None] ** 2 * np.eye(len(LOGS)),
        slopes,
        answers.mean(axis=2),
        logs @ answers.transpose(0, 2, 1) / DRAWS,
    )
