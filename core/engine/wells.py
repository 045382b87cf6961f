"""The first half of the engine: from a study's files to the features of each well."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from core.base.cache import Cache, digest
from core.base.errors import InputError
from core.base.notes import Note
from core.base.threads import in_parallel
from core.base.workers import share_out, work_ahead
from core.engine.assembly import assemble
from core.engine.keys import Keys
from core.engine.reads import EVERYTHING, FEATURES, OFFERED, PREPARED, ROCK, WHOLE_WELL, reads
from core.engine.stages import stage
from core.engine.step_checks import check_steps
from core.facies.rules import NO_CODE, left_to_fit, ruled_codes
from core.files.contents import Answers, Contents, Kind
from core.files.read import read_file
from core.files.read_once import read_once
from core.files.tables.coded import lithology_curve
from core.petrophysics.rock.calibration import Drifts
from core.petrophysics.rock.catalogue import standard_catalogue
from core.petrophysics.rock.levels import learn_levels
from core.petrophysics.rock.reading import RockModel, RockReading, own_drifts, read_rock
from core.petrophysics.rock.settings import RockSettings
from core.prepare.derived import with_derived
from core.prepare.pipeline import prepare_well
from core.prepare.recipe.features import Features, Transform, WellFeatures, build_features, learn_transform
from core.prepare.recipe.marks import with_rock, without_hydrocarbon
from core.prepare.recipe.positions import position_of
from core.prepare.recipe.sampling import Sampled, sample_well
from core.prepare.recipe.selection import FeatureCurve, Offer, choose_columns, offer
from core.prepare.recipe.zone_rows import ZoneRows
from core.prepare.zone import OutsideZone, Zone, cut_rows, cut_well, formation_numbers, well_zone
from core.prepare.zone_settings import k_key
from core.study.schema import Study
from core.vsp.attributes import VspResult, vsp_attributes
from core.wells.names import unused_name
from core.wells.top_picks import with_top_picks
from core.wells.well import NO_LOGS, CurveSet, Intervals, Well


def _sparing_others(study: Study, name: str) -> suppress:
    """One well's trouble must not stop the others. In a study of one well it is raised."""
    study.entry(name)
    spared = [InputError] if len(study.wells) > 1 else []
    return suppress(*spared)


def as_fitted(study: Study) -> Study:
    """The study with its zone cut to the rock that the model is fitted on."""
    return study.updated_unchecked({"zone.fit_only": False}) if study.zone.fit_only else study


class WellEngine:
    """Reads and prepares the wells of studies whose paths are relative to `root`.

    Every method but `resolve` takes a resolved study. Among several wells, one that cannot be prepared, or has no logs
    in the zone, is given no curves and so no facies; `troubles` says why.
    """

    def __init__(self, cache: Cache, root: Path) -> None:
        self.cache = cache
        self.root = root
        self.keys = Keys(self.locate)
        self.catalogue = standard_catalogue()
        self.given: dict[str, Any] = {}
        """Results that stand in for stages, by their `full_name`: what a saved model has learned already."""

    def __reduce__(self) -> tuple[Any, ...]:
        """For a worker, which works out its own keys."""
        return type(self), (self.cache, self.root.resolve()), {"catalogue": self.catalogue, "given": self.given}

    def work_ahead(self, doing: str, work: Callable[[Study, str], object], study: Study, names: Sequence[str]) -> None:
        """Have a cached method's results ready for these wells, on all cores."""
        work_ahead(self.cache, doing, functools.partial(work, study), names)

    def share_out(self, doing: str, work: Callable[[str], object], study: Study, names: Sequence[str]) -> None:
        """Do work that writes files for these wells, on all cores. None is written from a file that has changed."""
        checked = functools.partial(self._if_unchanged, study, self.keys.key(study, EVERYTHING), work)
        share_out(self.cache, doing, checked, names)

    def _if_unchanged(self, study: Study, key: str, work: Callable[[str], object], name: str) -> None:
        if self.keys.key(study, EVERYTHING) != key:
            raise InputError("A file changed while it was in use. Run this again.")
        work(name)

    def locate(self, path: str) -> Path:
        """Where one of a study's files is."""
        return self.root / path

    def contents(self, study: Study, kind: Kind, path: str) -> Contents:
        """One of the study's files, read with the user's answers about it."""
        asked = kind, study.imports.get(path, Answers()), path

        def read() -> Contents:
            found = read_file(self.locate(path), *asked)
            self.keys.check_unchanged(study, path)
            return found

        return read_once(self.cache, self.keys.file(study, path), asked, read)

    def resolve(self, study: Study) -> Study:
        """The study with every well named. An unnamed entry whose file holds many wells becomes one for each."""
        given = Counter(entry.name for entry in study.wells if entry.name)
        for name, count in given.items():
            if count > 1:
                raise InputError(f"{count} wells are named '{name}'. Give each its own name.")
        entries, taken = [], list(given)
        unnamed = [entry.logs[0] for entry in study.wells if not entry.name]
        work_ahead(self.cache, "Reading the files", functools.partial(self.contents, study, "logs"), unnamed)
        for entry in study.wells:
            if entry.name:
                entries.append(entry)
                continue
            for found in self.contents(study, "logs", entry.logs[0]).wells:
                name = unused_name(found.name or Path(entry.logs[0]).stem, taken)
                taken.append(name)
                coded = entry.core_curve or (None if entry.core else lithology_curve(found.logs))
                entries.append(entry.model_copy(update={"name": name, "core_curve": coded}))
        return study.model_copy(update={"wells": tuple(entries)}).identified()

    def loaded(self, study: Study, name: str) -> Well:
        """The well as its files give it, before any preparation."""
        return assemble(study.entry(name), functools.partial(self.contents, study))

    @stage(WHOLE_WELL, one_well=True, quick=True)
    def _whole(self, study: Study, name: str) -> Well:
        entry = study.entry(name)
        return prepare_well(
            with_top_picks(self.loaded(study, name), entry.top_picks), study.prepare, entry.core_shift_m, self.catalogue
        )

    @stage(PREPARED, one_well=True)
    def _found_zone(self, study: Study, name: str) -> tuple[Zone | None, tuple[Note, ...]]:
        entry = study.entry(name)
        return well_zone(self._whole(study, name), entry.top_m, entry.base_m, study.zone)

    def _zone(self, study: Study, name: str) -> tuple[Zone | None, tuple[Note, ...]]:
        if study.zone.limits_in(name) and len(study.wells) > 1 and self._whole(study, name).tops is None:
            raise OutsideZone("it has no tops, and the zone is limited to some formations. Add its tops.", well=name)
        return self._found_zone(study, name)

    @stage(WHOLE_WELL | reads("vsp"), one_well=True)
    def _vsp(self, study: Study, name: str) -> VspResult | None:
        return vsp_attributes(self._whole(study, name), study.vsp.with_elevation(name, study.entry(name).elevation_m))

    def require_sound(self, study: Study, name: str) -> None:
        """Raise whatever keeps this well from having facies."""
        self._zone(study, name)
        if study.entry(name).vsp:
            self._vsp(study, name)

    @stage(PREPARED | reads("vsp"))
    def troubles(self, study: Study) -> dict[str, Note]:
        """Why a well takes no part, for each that takes none."""
        self.work_ahead("Preparing the wells", self.require_sound, study, study.names)
        found = {}
        for name in study.names:
            try:
                self.require_sound(study, name)
            except InputError as error:
                found[name] = Note.of(error.note, well=name)
        return found

    def _set_aside(self, study: Study, name: str) -> Well:
        """What stands for a well in trouble: its depths, if they can be read, and nothing at them."""
        return Well(name, replace(self.loaded_or_empty(study, name).logs, curves={}))

    def loaded_or_empty(self, study: Study, name: str) -> Well:
        """The well as loaded or, among several, one with no logs if it cannot be read."""
        with _sparing_others(study, name):
            return self.loaded(study, name)
        return Well(name, NO_LOGS)

    def whole(self, study: Study, name: str) -> Well:
        """All of the well, in standard units and after the study's preparation steps."""
        with _sparing_others(study, name):
            return self._whole(study, name)
        return self._set_aside(study, name)

    def zone(self, study: Study, name: str) -> Zone | None:
        """The depths of the well that the study uses, or None for all."""
        with _sparing_others(study, name):
            return self._zone(study, name)[0]
        return None

    def prepared(self, study: Study, name: str) -> Well:
        """The prepared well, with its logs cut to its zone."""
        with _sparing_others(study, name):
            well, (zone, notes) = self._whole(study, name), self._zone(study, name)
            return cut_well(replace(well, notes=(*well.notes, *notes)) if notes else well, zone)
        return self._set_aside(study, name)

    def notes(self, study: Study, name: str) -> tuple[Note, ...]:
        """What was assumed in reading and preparing the well."""
        return self.prepared(study, name).notes

    def curves(self, study: Study, name: str) -> CurveSet:
        """The prepared logs with their derived curves."""
        return with_derived(self.prepared(study, name).logs)

    def vsp(self, study: Study, name: str) -> VspResult | None:
        """The well's VSP attributes, if it has a VSP."""
        with _sparing_others(study, name):
            return self._vsp(study, name) if study.entry(name).vsp else None
        return None

    def filed_tops(self, study: Study, name: str) -> Intervals | None:
        """The tops that choose the rock model's levels: those of the files, so that picking a top changes no facies."""
        return self.loaded_or_empty(study, name).tops

    @stage(WHOLE_WELL, one_well=True)
    def _seen_by_rock(self, study: Study, name: str) -> tuple[str, Intervals | None]:
        """A hash of the prepared logs, and the `filed_tops`. The rock is kept by these: few edits change them."""
        return digest(self.whole(study, name).logs), self.filed_tops(study, name)

    def _own_drifts(self, study: Study, name: str) -> tuple[Drifts, Intervals | None]:
        logs, tops = self._seen_by_rock(study, name)
        asked = logs, self.catalogue
        return self.cache.get(
            "drifts", asked, Drifts, lambda: own_drifts(self.whole(study, name), self.catalogue)
        ), tops

    @stage(ROCK)
    def rock_model(self, study: Study) -> RockModel:
        """The catalogue of rocks, and the levels that the fitted wells share.

        A volumes step sees one well at a time. With one, nothing is shared, so that its curves are the study's volumes.
        """
        alone = any(step.kind == "volumes" and step.enabled for step in study.prepare.steps)
        sound = [name for name in study.fitted if not alone and self.whole(study, name).logs.curves]
        self.work_ahead("Calibrating the logs", self._own_drifts, study, sound)
        return RockModel(
            self.catalogue, learn_levels((self._own_drifts(study, each) for each in sound), self.catalogue)
        )

    def rock(self, study: Study, name: str, settings: RockSettings | None = None) -> RockReading:
        """The rock and its fluid at every depth of the whole well, under the study's settings or those given."""
        model, well, settings = self.rock_model(study), self.whole(study, name), settings or study.prepare.rock
        if not well.logs.curves:
            return read_rock(well, model, settings, None)
        logs, tops = self._seen_by_rock(study, name)
        asked = logs, well.tops if settings.formations else None, model, settings, tops
        return self.cache.get("rock", asked, RockReading, lambda: read_rock(well, model, settings, tops), quick=True)

    @stage(PREPARED | reads("vsp"), one_well=True)
    def _offer(self, study: Study, name: str) -> Offer:
        return offer(self.curves(study, name), self.vsp(study, name), self.whole(study, name).logs)

    def offer(self, study: Study, name: str) -> Offer:
        """The curves of the well that can be clustered."""
        with _sparing_others(study, name):
            return self._offer(study, name)
        return offer(NO_LOGS, None)

    @stage(OFFERED)
    def clustered_curves(self, study: Study) -> tuple[FeatureCurve, ...]:
        """The curves that are clustered."""
        if not study.fitted:
            raise InputError("Every well is set to be predicted. Give at least one the role 'fit'.")
        study = as_fitted(study)
        troubles = self.troubles(study)
        sound = [name for name in study.fitted if name not in troubles]
        if not sound:
            raise InputError(troubles[study.fitted[0]])
        self.work_ahead("Choosing the curves", self.offer, study, sound)
        return choose_columns(sorted((self.offer(study, name) for name in sound), key=digest), study.features)

    def _sampled_whole(
        self, study: Study, name: str, columns: tuple[FeatureCurve, ...], *, wet: bool = False
    ) -> Sampled:
        """With `wet`, hydrocarbon is taken out of the clustered logs. Rules always read them as measured."""
        with _sparing_others(study, name):
            self.require_sound(study, name)
            logs = self.whole(study, name).logs
            clustered = with_derived(without_hydrocarbon(logs, self.rock(study, name)) if wet else logs)
            sampled = sample_well(name, clustered, self.vsp(study, name), columns, study.resolution)
            logs = with_derived(logs) if study.scheme.rules else logs
            ruled = ruled_codes(logs, study.scheme.rules, sampled.top_m, sampled.base_m) != NO_CODE
            left_out, tops = ruled if ruled.any() else None, self.whole(study, name).tops
            return replace(sampled, zone=self.zone(study, name), left_out=left_out, tops=tops)
        empty = sample_well(name, self._set_aside(study, name).logs, None, columns, study.resolution)
        return replace(empty, notes=(self.troubles(study)[name],))

    def sampled(self, study: Study, name: str, columns: tuple[FeatureCurve, ...] | None = None) -> Sampled:
        """The zone's values of these columns, by default the clustered ones, at the study's resolution."""
        whole = self._sampled_whole(study, name, columns or self.clustered_curves(study))
        return cut_rows(whole, whole.zone)

    def with_marks(self, study: Study, well: Sampled, columns: tuple[FeatureCurve, ...]) -> Sampled:
        """A sampled well with what the logs say of each row's rock."""
        smoothing_m = study.resolution.smoothing_m if study.resolution.path == "log" else 0.0
        at = position_of(columns, "deep", "medium", "resistivity") if study.features.removes_fluid else None
        wetted = well.values[:, at] if at is not None and columns[at].logarithm else None
        return with_rock(well, self.rock(study, well.name), self.catalogue.numbers, smoothing_m, wetted)

    def learn(self, study: Study, wells: list[Sampled], columns: tuple[FeatureCurve, ...]) -> Transform:
        """What turns a sampled well into features."""
        fitted = set(study.fitted)
        return learn_transform([well for well in wells if well.name in fitted], columns, study.features)

    def _fitted_in_zone(self, study: Study, well: Sampled) -> Sampled:
        """Under `zone.fit_only`, a fitted well with its rows beyond the zone left out of the fit."""
        if not study.zone.fit_only or well.name not in study.fitted or well.name in self.troubles(study):
            return well
        try:
            zone = self._zone(as_fitted(study), well.name)[0]
        except OutsideZone as error:
            why = Note.of("It gets facies, but takes no part in the fit: ", *error.note.parts, well=well.name)
            return replace(well, left_out=np.ones(len(well.depth_m), dtype=bool), notes=(*well.notes, why))
        if zone is None:
            return well
        return replace(well, left_out=~zone.holds(well.depth_m) | (False if well.left_out is None else well.left_out))

    @stage(FEATURES)
    def features(self, study: Study) -> Features:
        """The scaled matrix of every well."""
        if study.fitted:
            check_steps(study, lambda name: self.loaded_or_empty(study, name))
        columns = self.clustered_curves(study)

        def marked(name: str) -> Sampled:
            return self.with_marks(
                study, self._sampled_whole(study, name, columns, wet=study.features.removes_fluid), columns
            )

        self.rock_model(study)
        self.work_ahead("Reading the rock", self.rock, study, study.names)
        wells = sorted(in_parallel(marked, study.names), key=lambda well: digest(well.depth_m, well.values))
        wells = [self._fitted_in_zone(study, well) for well in left_to_fit(wells, set(study.fitted))]
        features = build_features(wells, set(study.fitted), self.learn(study, wells, columns))
        return self._in_zones(study, features) if study.zone.modelled_apart else features

    def _in_zones(self, study: Study, features: Features) -> Features:
        """The features with each row's formation, where each has a model of its own."""
        names = study.zone.modelled_apart

        def placed(well: WellFeatures) -> WellFeatures:
            return replace(well, zones=formation_numbers(self.whole(study, well.name), well.depth_m, names))

        wells, uncut = tuple(map(placed, features.wells)), {name: placed(each) for name, each in features.uncut.items()}
        fitted = [np.asarray(well.zones)[well.complete] for well in wells if well.fitted]
        numbers = np.concatenate([np.empty(0, dtype=np.int16), *fitted])
        zones = ZoneRows(numbers, names, tuple(study.zone.k.get(k_key(name)) for name in names))
        return replace(features, wells=wells, uncut=uncut, zones=zones, key=digest(features.key, zones))
