"""A model for each formation, joined into one log."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from core.analysis.scoring.against_k import CORE, STABILITY, measure_at
from core.base.errors import InputError
from tests.exports.commands import facieslab, rows_of, run, table, write_study
from tests.wells import planted_logs, study_of, write_core, write_las

ZONE = {"kind": "formations", "formations": ["Upper Fm.", "Lower"], "separate": True, "k": {"Upper Fm.": 2}}
TOPS = "well,formation,top_m\nA,Cover,1000\nA,Upper Fm.,1030\nA,Lower,1090\nB,Upper Formation,1000\nB,Lower,1060\n"


@pytest.fixture
def zoned(tmp_path):
    (tmp_path / "tops.csv").write_text(TOPS)
    well = {"tops": "tops.csv", "core": write_core(tmp_path / "core.csv", 18).name}
    return study_of(tmp_path, planted_logs(rows=900, step=0.2)[0], well=well, zone=ZONE)


def test_each_formation_gets_its_own_clusters(zoned):
    engine, study = zoned
    log, rock = engine.facies_log(study, "A"), planted_logs(rows=900, step=0.2)[1][150:]
    upper, lower = (set(log.numbers[rows].tolist()) for rows in (log.depth_m < 1090, log.depth_m > 1090))
    assert (len(upper), len(lower), upper & lower) == (2, 3, set())
    assert adjusted_rand_score(rock[300:], log.numbers[300:]) > 0.95
    assert len(engine.legend(study.updated({"model.k": 4})).facies) == 6
    assert min(measure_at(engine, study, 3, measure) for measure in (CORE, STABILITY)) > 0.4
    assert np.isfinite(next(iter(engine.scan(study.updated({"scan": {"k_max": 3}})))).silhouette)


def test_too_many_clusters_or_an_empty_formation_is_refused(zoned):
    engine, study = zoned
    with pytest.raises(InputError, match="30 clusters between them"):
        engine.fit(study.updated({"model.k": 29}))
    with pytest.raises(InputError, match="No fitted depth in Upper Fm"):
        engine.fit(study.updated({"wells.0.top_m": 1100}))


@pytest.mark.parametrize("algorithm", ["kmeans", "hmm"])
def test_apply_takes_each_depth_through_its_formations_model(tmp_path, algorithm):
    (tmp_path / "tops.csv").write_text(TOPS)
    files = [write_las(tmp_path / f"{n}.las", planted_logs(seed, step=0.2)[0], n) for seed, n in enumerate("AB")]
    wells = [
        {"logs": path.name, "tops": "tops.csv", "role": role}
        for path, role in zip(files, ("fit", "predict"), strict=True)
    ]
    run(write_study(tmp_path, wells, zone=ZONE, model={"algorithm": algorithm, "k": 3}), tmp_path / "out")
    facieslab(
        "apply", tmp_path / "out/model.json", files[1], tmp_path / "tops.csv", "--out", tmp_path / "new", "--jobs", 1
    )
    assert rows_of(tmp_path / "new/facies.csv", "B") == rows_of(tmp_path / "out/facies.csv", "B")
    assert table(tmp_path / "new/facies.csv").facies.nunique() == 5
