"""The engine with a saved model in place of all that it would learn from fitted wells."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from core.analysis.reservoir.permeability import permeability_outcome, poor_fit_notes
from core.analysis.reservoir.volumes import check_volumes
from core.base.cache import Cache, full_name
from core.base.notes import Note
from core.engine.engine import Engine
from core.exports.model_file import SavedModel, as_intervals
from core.exports.saved_reservoir import SavedReservoir
from core.facies.familiarity import Familiar
from core.facies.legend import Legend
from core.facies.settings import FaciesSettings
from core.facies.unlike_rock import kinds_met, unseen_kinds, with_own_facies
from core.files.contents import Answers
from core.models.interface import Model
from core.petrophysics.permeability_model import PermeabilityModel
from core.prepare.recipe.features import Transform
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import FeatureSettings
from core.study.schema import FORMAT, Study, WellEntry
from core.wells.well import Intervals, Well


def _permeability(saved: SavedModel) -> tuple[PermeabilityModel | None, tuple[Note, ...]]:
    reservoir = saved.file.reservoir or SavedReservoir()
    if reservoir.model:
        return reservoir.model, poor_fit_notes(reservoir.model)
    if not reservoir.permeability.curve:
        return None, (
            Note.of("There is no permeability or kh: the model's study had too few plugs, or predicted none."),
        )
    return None, ()


class SavedEngine(Engine):
    """`files` says where each of the wells' files is. Its cache is its own, since no key covers the saved model."""

    def __init__(self, saved: SavedModel, files: Mapping[str, Path]) -> None:
        super().__init__(Cache(), Path())
        self.saved, self._files = saved, files
        self.catalogue = saved.rock.catalogue
        self.given = {
            full_name(Engine.rock_model): saved.rock,
            full_name(permeability_outcome): _permeability(saved),
            full_name(check_volumes): (),
        }

    def study_of(self, entry: WellEntry, imports: dict[str, Answers]) -> Study:
        """A study that predicts one well, under the settings of the study that saved the model, picks included."""
        file, reservoir = self.saved.file, self.saved.file.reservoir or SavedReservoir()
        picks = next((known.picks for known in file.wells if known.name == entry.name), ())
        return Study(
            format=FORMAT,
            title=file.title[:200],
            wells=(entry.model_copy(update={"role": "predict", "picks": picks}),),
            imports=imports,
            prepare=file.prepare,
            vsp=file.vsp,
            zone=file.zone,
            resolution=file.resolution,
            model=file.settings,
            facies=FaciesSettings(thinnest_bed_m=file.thinnest_bed_m),
            scheme=file.scheme,
            features=FeatureSettings(fluid="keep" if self.saved.transform.as_logged else "remove"),
            contacts=file.contacts,
            pay=reservoir.pay,
            permeability=reservoir.permeability,
        )

    def locate(self, path: str) -> Path:
        return self._files[path]

    def loaded(self, study: Study, name: str) -> Well:
        """A well of the model's study that is given no tops has those that it had there, if the model kept them."""
        well = super().loaded(study, name)
        known = next((each for each in self.saved.file.wells if each.name == name and each.tops), None)
        return replace(well, tops=as_intervals(known.tops)) if known and study.entry(name).tops is None else well

    def filed_tops(self, study: Study, name: str) -> Intervals | None:
        known = next((each for each in self.saved.file.wells if each.name == name), None)
        if known and study.entry(name).tops is None:
            return as_intervals(known.filed_tops)
        return super().filed_tops(study, name)

    def clustered_curves(self, study: Study, /) -> tuple[FeatureCurve, ...]:
        return self.saved.transform.columns

    def with_marks(self, study: Study, well: Sampled, columns: tuple[FeatureCurve, ...]) -> Sampled:
        if self.saved.marks is None:
            return super().with_marks(study, well, columns)
        logs = self.whole(study, well.name).logs if study.resolution.path == "log" else None
        return self.saved.marks(well, logs, self.saved.transform)

    def learn(self, study: Study, wells: list[Sampled], columns: tuple[FeatureCurve, ...]) -> Transform:
        return self.saved.transform

    def model(self, study: Study) -> Model:
        return self.saved.model

    def legend(self, study: Study, /) -> Legend:
        """The saved legend, and a facies for any further rock in this well that the model never saw."""
        features = self.features(study)
        return with_own_facies(
            self.saved.legend, kinds_met(unseen_kinds(self.saved.model, features.transform), features.wells)
        )

    def familiar(self, study: Study, /) -> Familiar:
        return self.saved.familiar
