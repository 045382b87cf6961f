"""A starting name for each facies, from how its logs stand against those of the other facies."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import zip_longest

import numpy as np

from core.base.arrays import Floats, Ints, median
from core.wells.families import FAMILIES, family_of

NOTABLE = 0.5
"""How many standard deviations a facies' median must lie from the mean of all samples to be worth a word."""

EXTREME = 1.5
MOST_TRAITS = 3

# The traits in the order in which they are spoken, each with the families that can tell it, the best witness first,
# and their words for a low and a high value. Density, not neutron, tells porosity: clay raises the neutron log too.
TRAITS: tuple[dict[str, tuple[str, str]], ...] = (
    dict.fromkeys(("gamma", "gamma_kt"), ("low GR", "high GR")),
    {"density": ("porous", "dense")},
    dict.fromkeys(("deep", "medium", "resistivity", "shallow", "flushed"), ("conductive", "resistive"))
    | {"conductivity": ("resistive", "conductive")},
    {"sonic": ("fast", "slow"), "vp": ("slow", "fast")},
    {"neutron": ("low neutron", "high neutron")},
    {"photoelectric": ("low PE", "high PE")},
)


def profile_names(
    curves: Mapping[str, Floats],
    labels: Ints,
    count: int,
    keys: Mapping[str, str] | None = None,
    *,
    brief: bool = False,
    named: Collection[int] = (),
    given: Sequence[str] = (),
) -> tuple[str, ...]:
    """A name for each of `count` facies, such as "low GR, porous, resistive". Words are relative to these samples.

    `curves` holds a value per sample by mnemonic, in real units, with NaN where there is none. A label of -1 is no
    facies. A name has up to three traits, and says more where two facies would share it. Curves of no usual family
    count only if no other gives a trait. `keys` gives each curve's family, which otherwise follows from its mnemonic.
    A `brief` name has two traits if it can. No two facies that have samples get the same name, except those that are
    `named` in another way. A name that is `given` is kept, and added to only if it is shared.

    >>> profile_names({"GR": np.array([20, 25, 120, 130.0])}, np.array([0, 0, 1, 1]), 2)
    ('low GR', 'high GR')
    """
    families = {name: FAMILIES.get(keys[name]) if keys else family_of(name, "") for name in curves}
    by_family = {family.key: name for name, family in reversed(families.items()) if family}
    usual = [next(((by_family[key], trait[key]) for key in trait if key in by_family), None) for trait in TRAITS]
    known = {key for trait in TRAITS for key in trait}
    others = [
        (name, (f"low {name}", f"high {name}"))
        for name, family in families.items()
        if not family or family.key not in known
    ]
    members = [np.flatnonzero(labels == facies) for facies in range(count)]

    @cache
    def standings(name: str) -> Floats:
        family = families[name]
        return _standing(curves[name], members, bool(family and family.logarithmic))

    def traits(witnesses: list[tuple[str, tuple[str, str]]]) -> list[list[tuple[float, str]]]:
        found: list[list[tuple[float, str]]] = [[] for _ in members]
        for name, words in witnesses:
            for facies, standing in enumerate(standings(name)):
                if abs(standing) >= NOTABLE:
                    found[facies].append((abs(standing), words[int(standing > 0)]))
        return found

    spoken = traits([witness for witness in usual if witness])
    if not all(spoken):
        spoken = [first or sorted(second)[::-1] for first, second in zip(spoken, traits(others), strict=True)]
    names = list(_briefest(spoken) if brief else _fullest(spoken))
    names = [own or name for own, name in zip_longest(given, names)]
    return _told_apart(names, [n for n, rows in enumerate(members) if len(rows) and n not in named], curves, standings)


def _told_apart(
    names: Sequence[str], among: Iterable[int], curves: Iterable[str], standings: Callable[[str], Floats]
) -> tuple[str, ...]:
    """The names, with the curves that differ added to those of these facies that would share one."""
    names, sharing = list(names), dict[str, list[int]]()
    for facies in among:
        sharing.setdefault(names[facies], []).append(facies)
    for alike in sharing.values():
        if len(alike) > 1:
            for facies, words in _differences(alike, {name: standings(name) for name in curves}).items():
                names[facies] += f" ({', '.join(words)})"
    return tuple(names)


def _differences(alike: list[int], standings: dict[str, Floats]) -> dict[int, list[str]]:
    """Words that tell these facies apart. The widest gap on any curve parts them, and then each part likewise."""
    if len(alike) == 1:
        return {alike[0]: []}
    gaps = {name: np.diff(np.sort(each[alike])) for name, each in standings.items()}
    curve = max(gaps, key=lambda name: gaps[name].max(), default="")
    if not curve or not gaps[curve].any():
        return {facies: [str(number)] for number, facies in enumerate(alike, start=1)}
    rising, cut = sorted(alike, key=standings[curve].__getitem__), int(gaps[curve].argmax()) + 1
    others = {name: each for name, each in standings.items() if name != curve}
    return {
        facies: [f"{side} {curve}", *words]
        for side, part in (("lower", rising[:cut]), ("higher", rising[cut:]))
        for facies, words in _differences(part, others).items()
    }


def _fullest(spoken: list[list[tuple[float, str]]]) -> tuple[str, ...]:
    """Each facies' first three traits; where two facies would share those, with "very" and a fourth."""
    short = [", ".join(word for _, word in each[:MOST_TRAITS]) or "intermediate" for each in spoken]
    long = [
        ", ".join(f"very {word}" if standing >= EXTREME else word for standing, word in each[: MOST_TRAITS + 1])
        for each in spoken
    ]
    return tuple(full if full and short.count(name) > 1 else name for name, full in zip(short, long, strict=True))


def _briefest(spoken: list[list[tuple[float, str]]]) -> tuple[str, ...]:
    """Each facies' two strongest traits; where two facies would share those, with "very", and then with a third."""

    def worded(traits: list[tuple[float, str]], most: int, extreme: float) -> str:
        kept = sorted(traits, reverse=True)[:most]
        words = (
            f"very {word}" if standing >= extreme else word for standing, word in traits if (standing, word) in kept
        )
        return ", ".join(words) or "intermediate"

    names = [worded(each, 2, np.inf) for each in spoken]
    for most in (2, MOST_TRAITS):
        names = [
            worded(each, most, EXTREME) if names.count(n) > 1 else n for n, each in zip(names, spoken, strict=True)
        ]
    return tuple(names)


def _standing(values: Floats, members: Sequence[Ints], logarithmic: bool) -> Floats:
    """Each facies' median in standard deviations from the mean; 0 where that cannot be told."""
    if logarithmic:
        values = np.log10(np.where(values > 0, values, np.nan))
    known = np.isfinite(values)
    whole = known.all()
    parts = [values[rows] if whole else values[rows[known[rows]]] for rows in members]
    pooled = np.concatenate(parts)
    if not len(pooled) or np.ptp(pooled) == 0:
        return np.zeros(len(members))
    mean, deviation = pooled.mean(), pooled.std()
    return np.array([(median(part) - mean) / deviation if len(part) else 0.0 for part in parts])
