"""Which curves are clustered: those the study names, or a sensible set chosen by family."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools
from core.base.errors import InputError
from core.base.notes import Note
from core.base.settings import nearest
from core.petrophysics.sonic import ATTRIBUTES, SLOWNESS_FAMILIES, slownesses
from core.prepare.derived import DERIVED_GROUPS
from core.prepare.recipe.overlap import LEAST_OVERLAP, MAIN_LOGS, best_overlap, runs_of, varies
from core.prepare.recipe.settings import FeatureSettings
from core.prepare.recipe.unused import unused_logs
from core.vsp.attributes import VspResult
from core.vsp.result import ANGLES, attribute_named
from core.wells.families import FAMILIES
from core.wells.filters import interpolate
from core.wells.lookup import curve_family, curve_of_family, find_curve
from core.wells.reconcile import UNSETTLED
from core.wells.well import Curve, CurveSet

FURTHER = (("photoelectric",), ("shear", "shear_slow", "shear_fast", "vs"), ("sp",), ("resistance",))
ENOUGH_USUAL = 3
INTERCHANGEABLE = ("deep", "medium", "resistivity", "conductivity")
"""In the default choice, a well that lacks one of these gives the next that it has."""

LEAST_BESIDE_VSP = 0.5
"""Stands for `LEAST_OVERLAP` in a well with a walkaway, whose few levels cannot spare many."""

MOST_CLASSES = 20
CHECKSHOT_VELOCITY = "VP_ZO"


@dataclass(frozen=True)
class FeatureCurve:
    """One curve of the feature matrix.

    `family` is a curve family's key, or empty. `group` is its kind of measurement, for weighting: "logs", "sonic"
    or one of the VSP's groups. `logarithm` and `detrend` say what is done to it before it is resampled.
    `by_family` says that it was chosen for its family and not named, so that each well gives its best run of it.
    `matrix` is a neutron porosity's. `level` is the 90th percentile of a log whose units depend on the tool, by which
    a well in another unit is scaled.
    """

    name: str
    unit: str
    family: str
    group: str
    from_vsp: bool = False
    logarithm: bool = False
    detrend: bool = False
    by_family: bool = False
    matrix: str = ""
    level: float | None = None

    @property
    def label(self) -> str:
        return f"log {self.name}" if self.logarithm else self.name


@dataclass(frozen=True)
class Offer:
    """What one well offers: every curve that could be clustered, and the names of those it would choose.

    `unused` says why it would not choose a main log that it has.
    """

    columns: tuple[FeatureCurve, ...]
    usual: tuple[str, ...]
    unresolved: tuple[str, ...]
    unused: tuple[str, ...]


def _is_measurement(curve: Curve) -> bool:
    """Whether an unrecognised curve varies like a log: not a few codes, and not steadily rising like a depth."""
    values = curve.values[np.isfinite(curve.values)]
    coded = len(np.unique(values)) <= min(MOST_CLASSES, len(values) // 2) and np.all(values == values.round())
    steps = np.diff(values)
    return not (coded or np.all(steps >= 0) or np.all(steps <= 0))


def high_level(curve: Curve) -> float | None:
    """A curve's 90th percentile, which for gamma ray is about that of shale; None if it is not above zero."""
    known = curve.values[np.isfinite(curve.values)]
    return max(float(np.percentile(known, 90)), 0.0) or None if len(known) else None


def _further(logs: CurveSet, main: list[str], *, with_walkaway: bool) -> list[str]:
    """What is added to the main logs: paper A's sonic attributes beside a walkaway, and more where there are few."""
    sonic = [curve.mnemonic for curve in slownesses(logs).values()]
    few, names = len(main) < ENOUGH_USUAL, []
    if (few or with_walkaway) and len(sonic) > 1:
        names += [*sonic, *(name for name in ATTRIBUTES if name in logs.curves)]
    if few:
        found = (next(filter(None, (curve_of_family(logs, key) for key in keys)), None) for keys in FURTHER)
        names += [curve.mnemonic for curve in found if curve]
    if not main and not names:
        unknown = (curve for curve in logs.curves.values() if not curve_family(curve))
        names = [curve.mnemonic for curve in unknown if not curve.classes and _is_measurement(curve)]
    return [name for name in names if varies(logs.curves[name])]


def _column(curve: Curve, whole: CurveSet) -> FeatureCurve:
    family = curve_family(curve)
    key = family.key if family else ""
    group = DERIVED_GROUPS.get(curve.mnemonic, "sonic" if key in SLOWNESS_FAMILIES else "logs")
    level = high_level(whole.curves.get(curve.mnemonic, curve)) if family and family.tool_units else None
    return FeatureCurve(curve.mnemonic, curve.unit, key, group, matrix=curve.matrix, level=level)


def offer(logs: CurveSet, vsp: VspResult | None, whole: CurveSet | None = None) -> Offer:
    """What a well offers, from its zone's logs with their sonic attributes and from its VSP. `whole` is uncut."""
    valid: dict[str, Bools] = {name: np.isfinite(curve.values) for name, curve in logs.curves.items()}
    columns = [
        _column(curve, whole or logs) for name, curve in logs.curves.items() if not curve.classes and valid[name].any()
    ]
    # A checkshot gives the sonic's velocity again, at a far coarser step. It is offered, and never chosen unasked.
    seismic = vsp.curves.curves if vsp and set(vsp.curves.curves) - {CHECKSHOT_VELOCITY} else {}
    main = [curve.mnemonic for curve in best_overlap([runs_of(logs, keys) for keys in MAIN_LOGS]) if curve]
    names = list(dict.fromkeys([*main, *_further(logs, main, with_walkaway=bool(seismic)), *seismic]))
    if vsp is not None:
        columns = [column for column in columns if column.name not in vsp.curves.curves]
        attributes = np.column_stack([vsp.curves.depth_m, *(curve.values for curve in vsp.curves.curves.values())])
        reached = interpolate(vsp.curves.depth_m, attributes[:, 1:], logs.depth_m).T
        for (name, curve), values in zip(vsp.curves.curves.items(), reached, strict=True):
            valid[name] = np.isfinite(values)
            columns.append(FeatureCurve(name, curve.unit, "", vsp.groups[name], from_vsp=True))

    # A well with a walkaway is there to be clustered with it, so its logs are judged over the receivers' depths.
    complete, kept = np.ones(len(logs.depth_m), dtype=bool), set[str]()
    order = sorted(names, key=lambda name: (name not in seismic, not seismic and name not in main, -valid[name].sum()))
    for name in order:
        remaining = complete & valid[name]
        if remaining.sum() > (LEAST_BESIDE_VSP if seismic else LEAST_OVERLAP) * valid[order[0]].sum():
            complete = remaining
            kept.add(name)
    usual = [name for name in names if name in kept]
    return Offer(tuple(columns), tuple(usual), vsp.unresolved if vsp else (), tuple(unused_logs(logs, usual)))


def _identity(column: FeatureCurve) -> str:
    """What makes two wells' curves the same measurement."""
    if not column.family or column.name in DERIVED_GROUPS:
        return column.name
    return INTERCHANGEABLE[0] if column.family in INTERCHANGEABLE else column.family


def _in_its_unit(column: FeatureCurve) -> bool:
    return bool(column.family) and column.unit == FAMILIES[column.family].unit


def _typical(column: FeatureCurve, others: list[FeatureCurve]) -> FeatureCurve:
    """Among the wells' curves of one measurement, one in its family's unit, and of the commonest family and matrix."""
    if not column.family:
        return column
    counts = Counter((each.family, each.unit, each.matrix) for each in others)
    return min(
        [column, *others],
        key=lambda each: (
            not _in_its_unit(each),
            each.unit == UNSETTLED,
            -counts[each.family, each.unit, each.matrix],
            INTERCHANGEABLE.index(each.family) if each.family in INTERCHANGEABLE else 0,
            each.name,
        ),
    )


def _own_choice(well: Offer, *, keep_unresolved: bool) -> dict[str, FeatureCurve]:
    by_name = {column.name: column for column in well.columns}
    kept = (by_name[name] for name in well.usual if keep_unresolved or name not in well.unresolved)
    return {_identity(column): column for column in kept}


def _usual(offers: list[Offer], settings: FeatureSettings) -> list[FeatureCurve]:
    """The columns that the wells choose. Each is in at least half of the wells, and some well has them all."""
    chosen = [_own_choice(each, keep_unresolved=settings.recipe == "published") for each in offers]
    if not any(chosen):
        # In uniform rock nothing but noise varies. Clustering it gives speckle, and the VSP's results still come out.
        chosen = [_own_choice(each, keep_unresolved=True) for each in offers]
        angles = [{key: column for key, column in well.items() if column.group == ANGLES} for well in chosen]
        chosen = angles if any(angles) else chosen
    votes = Counter(identity for well in chosen for identity in well)
    common = [[column for key, column in well.items() if 2 * votes[key] >= len(offers)] for well in chosen]
    columns = max(common, key=lambda well: (len(well), all(each.unit != UNSETTLED for each in well)))
    columns = columns or max((list(well.values()) for well in chosen), key=len)
    if not columns:
        names = ", ".join(dict.fromkeys(column.name for each in offers for column in each.columns)) or "none"
        raise InputError(
            f"No curve both varies and is recognised as a measurement of the rock (curves with values: {names}). "
            "Choose the curves to cluster (features.curves), or widen the depth interval."
        )
    return [
        replace(_typical(column, [well[key] for well in chosen if key in well]), by_family=bool(column.family))
        for column in columns
        for key in [_identity(column)]
    ]


def _named(name: str, available: dict[str, FeatureCurve]) -> FeatureCurve:
    stand_ins = {key: Curve(key, column.unit, np.zeros(1), family=column.family) for key, column in available.items()}
    found = find_curve(CurveSet(np.zeros(1), stand_ins), name)
    spelled = found is not None and found.mnemonic.upper() == name.upper()
    if not spelled and (attribute := available.get(attribute_named(name) or "")) and attribute.from_vsp:
        return attribute
    if found is None:
        raise InputError(
            f"No fitted well has values of a curve '{name}' in its depth interval. {nearest(name, list(available))}"
        )
    return available[found.mnemonic]


def choose_columns(offers: list[Offer], settings: FeatureSettings) -> tuple[FeatureCurve, ...]:
    """The columns of the feature matrix, from the offers of the fitted wells."""
    if settings.curves is None:
        columns = _usual(offers, settings)
    elif not settings.curves:
        raise InputError("No curves are chosen. Choose at least one to cluster.")
    else:
        offered = [column for each in reversed(offers) for column in each.columns]
        by_unit = sorted(offered, key=lambda each: (each.unit != UNSETTLED, _in_its_unit(each)))
        available = {column.name: column for column in by_unit}
        columns = list(dict.fromkeys(_named(name, available) for name in settings.curves))
    auto = settings.recipe == "auto"
    return tuple(
        replace(
            column,
            logarithm=auto and settings.logarithm and _is_logarithmic(column),
            detrend=auto and settings.detrend and column.from_vsp,
            level=_shared_level(column, offers),
        )
        for column in columns
    )


def _shared_level(column: FeatureCurve, offers: list[Offer]) -> float | None:
    """The median level of the wells that have the column in its unit."""
    alike = (each for well in offers for each in well.columns if (each.name, each.unit) == (column.name, column.unit))
    levels = [each.level for each in alike if each.level]
    return float(np.median(levels)) if levels else None


def _is_logarithmic(column: FeatureCurve) -> bool:
    # A resistivity that is impossible as it stands may be a logarithm already, and would lose its negative half.
    return bool(column.family) and FAMILIES[column.family].logarithmic and column.unit != UNSETTLED


def passed_over(offers: dict[str, Offer], columns: tuple[FeatureCurve, ...]) -> list[Note]:
    """For a default choice of `columns`: each main log of these wells that is not clustered, and why."""
    notes = [Note.of(sentence, well=name) for name, well in offers.items() for sentence in well.unused]
    used, rare = {_identity(column) for column in columns}, dict[str, list[str]]()
    for well in offers.values():
        for key, column in _own_choice(well, keep_unresolved=False).items():
            if key not in used and any(column.family in families for families in MAIN_LOGS):
                rare.setdefault(key, []).append(column.name)
    for names in rare.values():
        listed = ", ".join(list(dict.fromkeys(names))[:5])
        why = "" if 2 * len(names) < len(offers) else ", and none has it with all the other curves"
        notes.append(
            Note.of(f"Not clustered, since {len(names)} of {len(offers)} fitted wells have it{why}: {listed}.")
        )
    if len(columns) < ENOUGH_USUAL:
        offered = (column for well in offers.values() for column in well.columns)
        unknown = {
            each.name: 0 for each in offered if each.group == "logs" and not each.family and each.name not in used
        }
        if unknown:
            remedy = "Say what they measure under Data, Files, or name them in features.curves."
            notes.append(Note.of(f"Not recognised, and so not clustered: {', '.join(list(unknown)[:20])}. {remedy}"))
    return notes
