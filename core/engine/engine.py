"""Study in, results out. The dashboard, `run` and `apply` all take a well to its facies through this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.engine.reads import FACIES, FEATURES, LABELS, MODEL, PICKS, TEACHING, reads
from core.engine.stages import is_ready, stage
from core.engine.wells import WellEngine
from core.facies.bodies import Verdict, verdicts_on
from core.facies.colours import colour_slots
from core.facies.coring import CoreRows, core_rows
from core.facies.familiarity import Familiar, learn_familiar, unfamiliar
from core.facies.legend import Legend
from core.facies.log import RULE, FaciesLog, by_facies, label_well
from core.facies.naming import name_classes
from core.facies.picks import picked_codes
from core.facies.rules import codes_from_rules, require_rules_apply, ruled_codes
from core.facies.scheme_legend import codes_from_core, placed_codes, under_scheme
from core.facies.teaching import labels_of, require_teachable
from core.facies.unlike_rock import kinds_met, unseen_kinds, with_barred, with_own_facies
from core.models.classify import classes_of, memberships_of
from core.models.fit import fit
from core.models.interface import Fit, Model
from core.models.registry import ALGORITHMS
from core.models.scan import ScanRow, scan_rows
from core.models.settings import MOST_FACIES, ScanSettings
from core.prepare.recipe.features import Readings
from core.prepare.recipe.samples import Labels
from core.prepare.recipe.settings import ResolutionSettings
from core.prepare.zone import cut_rows
from core.study.schema import Study
from core.wells.runs import cells_at
from core.wells.well import Intervals

LEARNED_FROM = LABELS | reads("model.algorithm")


@dataclass(frozen=True)
class StudyFacies:
    """The legend, and each well's column by name."""

    legend: Legend
    wells: dict[str, FaciesLog]


class Engine(WellEngine):
    """Fits a study's model, and gives each well its facies.

    What is learned from the fitted wells comes from `clustered_curves`, `learn`, `model`, `legend` and `familiar`.
    `apply` replaces those with a saved model's, and nothing else.
    """

    def _fitted_cores(self, study: Study) -> dict[str, Intervals | None]:
        return {name: self.whole(study, name).core for name in study.fitted}

    @stage(FEATURES)
    def core_rows(self, study: Study) -> CoreRows:
        """The core class of each fitted row."""
        return core_rows(self.features(study), self._fitted_cores(study))

    @stage(LABELS)
    def labels(self, study: Study) -> Labels:
        """What a model that needs labels learns from: the scheme's facies, or else the core's classes, and picks."""
        picks = {name: study.entry(name).picks for name in study.fitted}
        return labels_of(self.features(study), self._fitted_cores(study), picks, study.scheme)

    def fit(self, study: Study) -> Fit:
        """The model, and the class of each fitted row."""
        labels = self.labels(study) if ALGORITHMS[study.model.algorithm].needs_labels else None
        if labels is not None:
            require_teachable(labels, self.core_rows(study), study.scheme)
        return fit(self.features(study).samples, study.model, self.cache, labels)

    def model(self, study: Study) -> Model:
        return self.fit(study).model

    def scan(self, study: Study, progress: Callable[[float], None] | None = None) -> Iterator[ScanRow]:
        """The metrics of the study's algorithm at each k, as they are computed."""
        return scan_rows(self.features(study).samples, study.model, self.scan_range(study), self.cache, progress)

    def scan_range(self, study: Study) -> range:
        """The values of k that the scan tries: fewer than the rows, and none for a model that chooses its own."""
        rows = 0 if ALGORITHMS[study.model.algorithm].chooses_k else len(self.features(study).samples.matrix)
        most = MOST_FACIES // max(len(study.zone.modelled_apart), 1)
        return range(2, min((study.scan or ScanSettings()).k_max, rows - 1, most) + 1)

    def _colour_slots(self, study: Study) -> Ints:
        fitted = self.fit(study)
        if fitted.classes:
            return np.arange(fitted.k)
        try:
            reference = self.features(study.updated_unchecked({"resolution": ResolutionSettings()}))
            return colour_slots(self.features(study), fitted.labels, fitted.k, reference, self.cache)
        except InputError:
            # The reference may be too uniform for this k although the study's own rows are not.
            return np.arange(fitted.k)

    def readings(self, study: Study) -> Readings:
        """What facies are described by."""
        return self.features(study).readings

    @stage(MODEL | reads("facies"), if_trained=TEACHING)
    def named_classes(self, study: Study) -> Legend:
        """The legend as it would be with no scheme."""
        found = self._colour_slots(study), self.core_rows(study)
        return name_classes(self.features(study), self.fit(study), *found, study.facies)

    @stage(MODEL, if_trained=TEACHING)
    def _predicted_clusters(self, study: Study, name: str) -> Ints:
        well, model = self.features(study).well(name), self.model(study)
        return classes_of(model, memberships_of(model, well, self.fit(study).k))[well.complete]

    def clusters_at(self, study: Study, well_id: str, depth_m: Floats) -> Ints:
        """The cluster at these depths of a well, fitted or not; -1 where a fit could not take the row."""
        features, name = self.features(study), next((each.name for each in study.wells if each.id == well_id), None)
        if name is None:
            return np.full(len(depth_m), -1)
        well, rows = features.well(name), features.fitted_rows.get(name)
        clusters = self.fit(study).labels[rows] if rows else self._predicted_clusters(study, name)
        return np.r_[clusters, -1][cells_at(well.top_m[well.complete], well.base_m[well.complete], depth_m)]

    def verdicts(self, study: Study) -> list[Verdict]:
        """Where the interpreter put the rock of each cluster. A trained model's classes are not theirs to place."""
        fitted = self.fit(study)
        assignments = () if fitted.classes else study.scheme.assignments
        return verdicts_on(assignments, partial(self.clusters_at, study), fitted.k)

    @stage(MODEL | reads("scheme.assignments", "wells.id"), if_trained=PICKS)
    def placed(self, study: Study) -> list[int | None]:
        """The code of the scheme's facies that each of the model's classes goes to, if any."""
        features, fitted = self.features(study), self.fit(study)
        by_core = codes_from_core(features.samples.matrix, fitted, self.core_rows(study), study.scheme)
        wells = [features.whole(name) for name in features.fitted_rows]
        if study.scheme.ruled_codes and all(well.left_out is None for well in wells):
            # Where the rules cover the wells their rows are fitted too, and a class goes with most of its rows.
            ruled = [
                self.ruled(study, whole.name)[
                    whole.complete & np.isin(whole.depth_m, features.well(whole.name).depth_m)
                ]
                for whole in wells
            ]
            by_rule = codes_from_rules(fitted.labels, fitted.k, np.concatenate(ruled))
            by_core = [rule if core is None else core for core, rule in zip(by_core, by_rule, strict=True)]
        return placed_codes(self.verdicts(study), by_core)

    @stage(FACIES, if_trained=PICKS)
    def legend(self, study: Study) -> Legend:
        """The facies' codes, colours and names."""
        named, fitted = self.named_classes(study), self.fit(study)
        features, core = self.features(study), self.core_rows(study)
        if study.scheme.facies:
            require_rules_apply((self.whole(study, name).logs for name in study.names), study.scheme.rules)
            sizes = np.bincount(fitted.labels, minlength=fitted.k)
            named = under_scheme(named, study.scheme, self.placed(study), sizes, core)
        met = kinds_met(unseen_kinds(fitted.model, features.transform), features.wells)
        return with_own_facies(with_barred(named, features, core), met, coded=not study.scheme.locked)

    def ruled(self, study: Study, name: str) -> Ints:
        """The code that the rules give each row of `features.whole(name)`, or -1."""
        rows = self.features(study).whole(name)
        return ruled_codes(self.whole(study, name).logs, study.scheme.rules, rows.top_m, rows.base_m)

    def _labelled(self, study: Study, name: str, legend: Legend) -> FaciesLog:
        whole = self.features(study).whole(name)
        return label_well(whole, self.model(study), legend, study.facies.thinnest_bed_m, self.ruled(study, name))

    @stage(MODEL | reads("facies.thinnest_bed_m"), if_trained=TEACHING)
    def _kept_labelled(self, study: Study, name: str, legend: Legend) -> FaciesLog:
        """Under a scheme, picks, names and colours change often, and none of them needs the well classified again."""
        return self._labelled(study, name, legend)

    def uncut_facies_log(self, study: Study, name: str) -> FaciesLog:
        """The facies of all of a well, beyond its zone too."""
        legend = self.legend(study)
        automatic = (self._kept_labelled if study.scheme.facies else self._labelled)(study, name, legend.numbering())
        picked = legend.numbers_of(picked_codes(study.entry(name).picks, automatic.depth_m))
        return automatic.with_picks(picked)

    @stage(FACIES)
    def facies_log(self, study: Study, name: str) -> FaciesLog:
        """One well's facies. All of the well is classified and then cut, so the zone's ends change none."""
        return cut_rows(self.uncut_facies_log(study, name), self.zone(study, name))

    def has_facies_log(self, study: Study, name: str) -> bool:
        """Whether `facies_log` would answer at once."""
        return is_ready(Engine.facies_log, self, study, name)

    def facies(self, study: Study) -> StudyFacies:
        """Every well's facies."""
        legend = self.legend(study)
        self.work_ahead("Classifying the wells", self.facies_log, study, study.names)
        return StudyFacies(legend, {name: self.facies_log(study, name) for name in study.names})

    def memberships(self, study: Study, name: str) -> Floats:
        """Each row's membership of each facies, shape (rows, facies); zero where the well has no facies."""
        zone, whole, legend = self.zone(study, name), self.features(study).whole(name), self.legend(study)
        clusters = memberships_of(self.model(study), whole, len(legend.numbers))
        memberships = by_facies(clusters[zone.holds(whole.depth_m)] if zone else clusters, legend)
        if study.scheme.rules or study.entry(name).picks or legend.rock_numbers:
            log = self.facies_log(study, name)
            given = (log.source >= RULE) | (False if log.by_rock is None else log.by_rock)
            memberships[given] = np.eye(len(legend.facies))[log.numbers[given] - 1]
        return memberships

    @stage(LEARNED_FROM, if_trained=TEACHING)
    def familiar(self, study: Study) -> Familiar:
        """What the fitted rows look like; for a trained model, those of them that have a label."""
        features = self.features(study)
        matrix = features.samples.matrix
        if ALGORITHMS[study.model.algorithm].needs_labels:
            by_well = self.labels(study).by_well
            labelled = np.concatenate(
                [by_well[name][features.well(name).complete] >= 0 for name in features.fitted_rows]
            )
            matrix = matrix[labelled] if labelled.sum() > 1 else matrix
        return learn_familiar(matrix)

    @stage(LEARNED_FROM, if_trained=TEACHING)
    def unfamiliar(self, study: Study, name: str) -> Bools:
        """The rows of a well that are unlike anything fitted."""
        return unfamiliar(self.features(study).well(name).matrix, self.familiar(study))
