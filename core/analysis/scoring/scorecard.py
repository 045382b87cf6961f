"""The scorecard: how far a study's facies agree with its core."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from core.analysis.scoring.blind import blind_logs, blind_trials, blind_wells, held_together
from core.analysis.scoring.importance import Importance, kappa_lost
from core.analysis.scoring.scored_rocks import rock_named, scored_as
from core.base.arrays import Floats, Ints
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.repeats import repeated_rows, well_groups
from core.engine.stages import stage
from core.facies.log import FaciesLog, label_well
from core.facies.scheme import Scheme
from core.facies.tally import Tally, tally
from core.models.registry import ALGORITHMS
from core.models.trained.calibration import calibration_error
from core.prepare.zone import cut_rows
from core.stats.agreement import adjusted_rand, confusion, held_out_confusion, kappa, normalised_information
from core.study.schema import Study
from core.wells.well import Well

IN_SAMPLE = "in-sample: scored on the core that named the facies"
PREDICTED = "blind wells: scored in the predicted wells alone"
LEARNED = "in-sample: scored on the core that the model learned from"


@dataclass(frozen=True)
class Named:
    """Scores of the facies once each is named after a rock. `basis` says which core named them and which scored them.

    `confusion` is true rock by named rock, with a last column for facies that no core named: those count as wrong.
    Always guessing `commonest`, the commonest rock scored, has a kappa of 0 and `commonest_accuracy`.
    """

    basis: str
    confusion: Ints
    samples: int
    kappa: float | None
    accuracy: float
    commonest: str
    commonest_accuracy: float
    recall: dict[str, float]
    mean_recall: float


@dataclass(frozen=True)
class Boundaries:
    """Median distances from a core boundary to the nearest facies boundary and back, and the beds of the cored rock.

    Speckle makes the first distance small and the second large. A distance is None where a side has no boundary.
    """

    core_to_facies_m: float | None
    facies_to_core_m: float | None
    core_beds: int
    facies_beds: int


@dataclass(frozen=True)
class WellScore:
    """One well's scores under the legend's names. They are `blind` if its core had no part in naming or training."""

    name: str
    fitted: bool
    blind: bool
    samples: int
    ari: float | None
    nmi: float | None
    kappa: float | None
    accuracy: float | None
    boundaries: Boundaries

    @property
    def standing(self) -> str:
        """The well's role, and whether a fitted one was held out to be scored."""
        return "predicted" if not self.fitted else "fitted, held out" if self.blind else "fitted"


@dataclass(frozen=True)
class Scorecard:
    """Scores over every cored log sample that has a facies.

    Attributes
    ----------
    table
        Samples by facies and core class; under a scheme, classes that count as one facies are one.
    coverage
        The share of cored samples that have a facies.
    ari, nmi
        None where the core holds one rock, as there is no grouping to agree with.
    held_out, incomplete
        Scores on core that did not name the facies: of all samples, and of those that lack a curve.
    predicted
        The part of `held_out` that lies in predicted wells, which shaped nothing.
    trained
        Whether the model learned from core. All but `coverage`, `in_sample` and the wells that are not `blind` are
        then of held-out core alone, and there may be a `calibration_error` and the `kappa_lost` without each curve.
    """

    classes: tuple[str, ...]
    table: Ints
    coverage: float
    ari: float | None
    nmi: float | None
    held_out: Named | None
    incomplete: Named | None
    in_sample: Named | None
    boundaries: Boundaries
    wells: tuple[WellScore, ...]
    trained: bool = False
    calibration_error: float | None = None
    kappa_lost: Importance | None = None
    predicted: Named | None = None


def grouping_scores(table: Ints) -> tuple[float | None, float | None]:
    """ARI and NMI of a table of facies by rock, or None for both if it holds fewer than two rocks."""
    if table.any(axis=0).sum() < 2:
        return None, None
    return adjusted_rand(table), normalised_information(table)


def _named(basis: str, matrix: Ints, classes: tuple[str, ...]) -> Named | None:
    rocks = matrix.sum(axis=1)
    samples = int(rocks.sum())
    if not samples:
        return None
    recall = {label: float(matrix[code, code] / rocks[code]) for code, label in enumerate(classes) if rocks[code]}
    accuracy, guess = float(matrix.trace() / samples), float(rocks.max() / samples)
    mean_recall = float(np.mean(list(recall.values())))
    return Named(basis, matrix, samples, kappa(matrix), accuracy, classes[rocks.argmax()], guess, recall, mean_recall)


def _median(distances: list[Floats]) -> float | None:
    pooled = np.concatenate([np.empty(0), *distances])
    return float(np.median(pooled)) if len(pooled) and np.isfinite(np.median(pooled)) else None


def _boundaries(tallies: list[Tally]) -> Boundaries:
    return Boundaries(
        _median([each.core_to_facies_m for each in tallies]),
        _median([each.facies_to_core_m for each in tallies]),
        sum(each.core_beds for each in tallies),
        sum(each.facies_beds for each in tallies),
    )


def _maybe_cored(study: Study) -> list[str]:
    """The wells with a description or, where the core is the plugs' rock types, all: a log file can hold plugs."""
    return [entry.name or "" for entry in study.wells if entry.is_described or study.prepare.rock_types]


class _Scoring:
    """Sets columns against the core, under the scheme's grouping of its classes and the legend's names."""

    def __init__(self, engine: Engine, study: Study) -> None:
        self.wells = {name: well for name in _maybe_cored(study) if (well := engine.prepared(study, name)).core}
        self.legend = engine.legend(study)
        self.groups, self.blind = well_groups(engine, study), blind_wells(engine, study)
        self._repeated = repeated_rows(engine, study)
        self._scored = scored_rocks(engine, study)
        rocks = [rock_named(facies, self._scored, study.scheme) for facies in self.legend.facies]
        # In the legend's order, so that agreement lies on the diagonal of the table.
        self.classes = tuple(dict.fromkeys([*filter(None, rocks), *self._scored.values()]))
        self.names = np.array([len(self.classes) if rock is None else self.classes.index(rock) for rock in rocks])

    def tallies(self, columns: Iterable[FaciesLog], facies_count: int = 0) -> list[Tally]:
        """Of the columns whose well has core within its logs."""
        count = facies_count or len(self.legend.facies)
        found = (tally(each, self.wells[each.name], count, self._repeated.get(each.name)) for each in columns)
        return [each for each in found if each]

    def _places(self, counted: Tally) -> Ints:
        return np.array([self.classes.index(self._scored[label]) for label in counted.classes])

    def counts(self, counted: Tally) -> Ints:
        """Shape (complete or not, blocks, facies, classes)."""
        grouping = self._places(counted)[:, None] == np.arange(len(self.classes))
        return np.stack([counted.complete, counted.incomplete]) @ grouping

    def table(self, tallies: list[Tally]) -> Ints:
        none = np.zeros((len(self.legend.facies), len(self.classes)), dtype=int)
        return sum((self.counts(each).sum(axis=(0, 1)) for each in tallies), none)

    def as_named(self, tallies: list[Tally]) -> tuple[Ints, Ints]:
        """The confusion of complete and of incomplete samples under the legend's names."""
        complete, incomplete = np.sum([self.counts(each).sum(axis=1) for each in tallies], axis=0)
        return confusion(complete, self.names), confusion(incomplete, self.names)

    def renamed(self, tallies: list[Tally]) -> tuple[str, Ints, Ints]:
        """The same where each group of fitted wells, or each block of the only one, takes its names from the others."""
        groups: dict[int, Ints] = {}
        for each in tallies:
            groups[self.groups[each.name]] = groups.get(self.groups[each.name], 0) + self.counts(each).sum(axis=1)
        blocks = len(groups) == 1
        if blocks:
            complete, incomplete = self.counts(max(tallies, key=lambda each: each.table.sum()))
            basis = f"held-out depth blocks: each of {len(complete)} is scored under names from all but its neighbours"
        else:
            complete, incomplete = np.stack(list(groups.values()), axis=1)
            basis = f"held-out wells: each of {len(groups)} is scored under names from the others"
        held_out = partial(held_out_confusion, complete, blocks=blocks)
        return basis, held_out(complete), held_out(incomplete)

    def calibration(self, tallies: list[Tally]) -> float | None:
        """How far the probability stated for each sample's facies is from the share of such samples that are right."""
        right = np.concatenate([self.names[t.stated[0]] == self._places(t)[t.stated[1]] for t in tallies])
        return calibration_error(np.concatenate([each.stated[2] for each in tallies]), right) if len(right) else None

    def well_score(self, counted: Tally, *, blind: bool) -> WellScore:
        own = self.table([counted])
        named = _named("", confusion(own, self.names), self.classes) if self.named_any else None
        ari, nmi = grouping_scores(own)
        own_kappa, accuracy = (named.kappa, named.accuracy) if named else (None, None)
        return WellScore(
            counted.name, counted.fitted, blind, int(own.sum()), ari, nmi, own_kappa, accuracy, _boundaries([counted])
        )

    @property
    def named_any(self) -> bool:
        return bool((self.names < len(self.classes)).any())


def scored_rocks(engine: Engine, study: Study) -> dict[str, str]:
    """What each class of the study's core is scored as."""
    cores = (engine.whole(study, name).core for name in _maybe_cored(study))
    return scored_as((label for core in cores if core for label in core.classes), study.scheme)


def _cluster_tallies(engine: Engine, study: Study, scoring: _Scoring, wells: list[Tally]) -> list[Tally]:
    """The same wells with each cluster on its own. The scheme joins clusters on the word of the very core scored."""
    own, theirs = engine.named_classes(study), [each for each in scoring.legend.facies if each.in_scheme]
    added = (replace(each, number=number) for number, each in enumerate(theirs, start=len(own.facies) + 1))
    legend, features, model = replace(own, facies=(*own.facies, *added)), engine.features(study), engine.model(study)

    def column(name: str) -> FaciesLog:
        whole = label_well(features.whole(name), model, legend, study.facies.thinnest_bed_m, engine.ruled(study, name))
        return cut_rows(whole, engine.zone(study, name))

    return scoring.tallies((column(each.name) for each in wells), len(legend.facies))


def _held_out_clusters(
    engine: Engine, study: Study, scoring: _Scoring, tallies: list[Tally]
) -> tuple[str, Ints, Ints] | None:
    """A clustering's test in every well that can be held out whole or, with none, in depth blocks."""
    fitted, predicted = [each for each in tallies if each.fitted], [t for t in tallies if t.name in scoring.blind]
    count = len({scoring.groups[each.name] for each in fitted})
    if not (count or predicted):
        return None
    if predicted and count < 2:
        basis = f"blind wells: the facies are named in the fitted wells and scored in {len(predicted)} predicted"
        return (basis, *scoring.as_named(predicted)) if scoring.named_any else None
    basis, *own = scoring.renamed(_cluster_tallies(engine, study, scoring, fitted) if study.scheme.facies else fitted)
    together = held_together(len(scoring.wells), len({scoring.groups[name] for name in scoring.wells}))
    if not predicted:
        return basis + together, own[0], own[1]
    complete, incomplete = np.add(own, scoring.as_named(predicted))
    return f"{basis}, and {len(predicted)} predicted under the legend's{together}", complete, incomplete


@stage(FACIES)
def scorecard(engine: Engine, study: Study) -> Scorecard | None:
    """The scorecard of the automatic log, or None if no cored depth has a facies."""
    scoring, trained = _Scoring(engine, study), ALGORITHMS[study.model.algorithm].needs_labels
    counted = scoring.tallies(engine.facies_log(study, name).without_picks() for name in scoring.wells)
    if not (tallies := [each for each in counted if each.table.any()]):
        return None
    classified, unclassified = scoring.table(tallies).sum(), sum(each.unclassified for each in counted)
    own = confusion(scoring.table([each for each in tallies if each.fitted]), scoring.names)
    in_sample = _named(LEARNED if trained else IN_SAMPLE, own, scoring.classes)
    if trained:
        basis, trials = blind_trials(engine, study)
        shown = [each for each in scoring.tallies(blind_logs(engine, study, trials).values()) if each.table.any()]
        blind = {each.name: each for each in shown}
        held = (basis, *scoring.as_named(shown)) if shown else None
    else:
        shown, blind = tallies, {each.name: each for each in tallies if each.name in scoring.blind}
        held = _held_out_clusters(engine, study, scoring, tallies)
    table, outside = scoring.table(shown), scoring.table([each for each in shown if each.name in scoring.blind])
    return Scorecard(
        scoring.classes,
        table,
        float(classified / (classified + unclassified)),
        *grouping_scores(table),
        held and _named(held[0], held[1] + held[2], scoring.classes),
        held and _named(held[0], held[2], scoring.classes),
        in_sample,
        _boundaries(shown),
        tuple(scoring.well_score(blind.get(each.name, each), blind=each.name in blind) for each in tallies),
        trained,
        scoring.calibration(shown) if trained and shown else None,
        kappa_lost(engine, study) if trained else None,
        held and _named(PREDICTED, confusion(outside, scoring.names), scoring.classes),
    )


def headline(column: FaciesLog, well: Well, scheme: Scheme) -> float | None:
    """The one figure above a facies column: its ARI against the core of its prepared well, which needs no naming.

    The core's classes are grouped by the scheme, as on the scorecard. A column that learned from that core has none.
    """
    counted = None if column.taught else tally(column, well, int(column.numbers.max(initial=1)))
    if not counted:
        return None
    scored = scored_as(counted.classes, scheme)
    rocks = np.array([scored[label] for label in counted.classes])
    return grouping_scores(counted.table @ (rocks[:, None] == np.unique(rocks)))[0]


def _without(fields: dict[str, Any], left_out: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != left_out}


def scorecard_summary(card: Scorecard) -> dict[str, Any]:
    """The scorecard as plain values, for JSON."""

    def named(scores: Named | None) -> dict[str, Any] | None:
        return None if scores is None else _without(asdict(scores), "confusion")

    lost = card.kappa_lost
    of_trained = {
        "calibration_error": card.calibration_error,
        "kappa_lost_without": lost and dict(zip(lost.names, lost.values, strict=True)),
    }
    return (of_trained if card.trained else {}) | {
        "samples": int(card.table.sum()),
        "coverage": card.coverage,
        "ari": card.ari,
        "nmi": card.nmi,
        "held_out": named(card.held_out),
        "held_out_with_missing_curves": named(card.incomplete),
        "predicted_wells": named(card.predicted),
        "in_sample": named(card.in_sample),
        "boundaries": asdict(card.boundaries),
        "contingency": {
            "normalised": "no: counts of log samples, a row per facies and a column per core class",
            "classes": list(card.classes),
            "counts": card.table.tolist(),
        },
        "wells": {well.name: _without(asdict(well), "name") for well in card.wells},
    }
