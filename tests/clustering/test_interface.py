"""A model that needs labels and chooses its own number of classes is one module and one line."""

from dataclasses import dataclass

import numpy as np
import pytest

from core.base.errors import InputError
from core.models import registry
from core.models.clustering.distances import group_means
from core.models.clustering.prototypes import Prototypes, prototypes
from core.models.interface import Fit
from core.prepare.recipe.samples import Labels, Samples
from tests.exports.commands import facieslab, run, table, write_study
from tests.wells import planted_logs, study_of, write_core, write_las


def fit(samples: Samples, *, seed: int, labels: Labels) -> Fit[Prototypes]:
    codes = np.concatenate([labels.along(well)[well.fitted] for well in samples.wells])
    means, _ = group_means(samples.matrix[codes >= 0], codes[codes >= 0], len(labels.classes))
    found = np.linalg.norm(samples.matrix[:, None] - means, axis=2).argmin(axis=1)
    return Fit(found, prototypes(means, np.arange(len(means)), samples.matrix, found))


@dataclass(frozen=True)
class Here(registry.Algorithm):
    def load(self):
        return type("Module", (), {"fit": staticmethod(fit)})


@pytest.fixture(autouse=True)
def nearest_mean(monkeypatch):
    monkeypatch.setitem(registry.ALGORITHMS, "nearest", Here("", "Nearest mean", "", needs_labels=True, chooses_k=True))


def test_its_labels_are_part_of_its_key_and_k_is_not(tmp_path):
    well = {"core": write_core(tmp_path / "three.csv").name}
    engine, study = study_of(tmp_path, planted_logs()[0], well=well, model={"algorithm": "nearest", "k": 9})
    assert len(engine.legend(study).facies) == 3
    assert engine.fit(study.updated({"model.k": 5})) is engine.fit(study)
    assert engine.fit(study.updated({"wells.0.core": write_core(tmp_path / "two.csv", beds=2).name})).k == 2
    with pytest.raises(InputError, match="learns from core"):
        engine.fit(study.updated({"wells.0.core": None}))


def test_it_runs_and_is_applied(tmp_path):
    write_las(tmp_path / "A.las", planted_logs()[0], "A")
    wells = [{"logs": "A.las", "core": write_core(tmp_path / "core.csv").name}]
    run(write_study(tmp_path, wells, model={"algorithm": "nearest"}, scan={}), tmp_path / "out")
    logs, rock = planted_logs(4)
    facieslab("apply", tmp_path / "out/model.json", write_las(tmp_path / "B.las", logs), "--out", tmp_path / "new")
    assert (table(tmp_path / "new/facies.csv").lithology == rock).mean() > 0.98
