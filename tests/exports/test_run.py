import codecs
import os
import stat

import lasio
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.decomposition import PCA

from core.commands.demo import paper_a
from core.exports.text import delimited
from core.files.read import read_file
from tests.exports.commands import contents, facieslab, rows_of, run, summary, table, two_wells, write_study
from tests.wells import planted_logs, write_core, write_las


def test_facies_are_the_planted_rocks_at_every_depth(results):
    facies = table(results / "facies.csv")
    assert list(facies) == ["well", "depth_m", "facies", "probability", "lithology", "name", "source", "automatic"]
    logs, rock = planted_logs()
    first = facies[facies.well == "A"]
    assert first.depth_m.tolist() == logs.DEPTH.tolist()
    assert (first.lithology == rock).mean() > 0.98
    assert first.groupby("lithology").facies.unique().map(list).to_dict() == {
        "sandstone": [1],
        "limestone": [2],
        "shale": [3],
    }
    assert facies.probability.between(0, 1).all()
    assert (facies.well == "B").sum() == 850


def test_beds_give_back_the_samples_and_cross_no_hole(results):
    facies, beds = table(results / "facies.csv"), table(results / "beds.csv")
    assert list(beds) == ["well", "top_m", "base_m", "facies", "name", "source"]
    for well, own in beds.groupby("well"):
        samples = facies[facies.well == well]
        bed = pd.IntervalIndex.from_arrays(own.top_m, own.base_m).get_indexer(samples.depth_m)
        assert (bed >= 0).all()
        assert own.facies.iloc[bed].tolist() == samples.facies.tolist()
        assert (own.base_m - own.top_m).sum() == pytest.approx(0.1 * len(samples))


def test_scan_and_pca_are_scikit_learns_for_the_written_features(results):
    features, scan = table(results / "features.csv"), table(results / "scan.csv").set_index("k")
    matrix = features.iloc[:, 2:].to_numpy()
    labels = features.merge(table(results / "facies.csv"), on=["well", "depth_m"]).facies
    assert set(features.well) == {"A"}
    assert list(scan) == ["sse", "silhouette", "davies_bouldin", "calinski_harabasz", "bic"]
    assert scan.index.tolist() == [2, 3, 4, 5, 6]
    assert scan.silhouette[3] == pytest.approx(metrics.silhouette_score(matrix, labels), abs=1e-4)
    assert scan.davies_bouldin[3] == pytest.approx(metrics.davies_bouldin_score(matrix, labels))
    assert scan.calinski_harabasz[3] == pytest.approx(metrics.calinski_harabasz_score(matrix, labels))
    pca = table(results / "pca.csv")
    assert list(pca) == ["component", "eigenvalue", "percent", "cumulative_percent", *features.columns[2:]]
    assert pca.percent.to_numpy() == pytest.approx(100 * PCA().fit(matrix).explained_variance_ratio_, abs=1e-6)


def test_summary_times_the_stages_and_scores_the_core(results):
    found = summary(results)
    assert found["seconds"]["fit"] > 0
    assert found["seconds"]["scan"] > 0
    assert found["scorecard"]["ari"] > 0.95
    assert any("core.csv" in note and "metres" in note for note in found["notes"])
    assert "suggested_core_shift_m" not in found["wells"]["B"]
    assert found["wells"]["B"]["with_missing_curves"] == 51


def test_summary_suggests_the_planted_core_shift(tmp_path):
    write_las(tmp_path / "A.las", planted_logs()[0], "A")
    write_core(tmp_path / "core.csv", top=998.0)
    run(write_study(tmp_path, [{"logs": "A.las", "core": "core.csv"}]), tmp_path / "out")
    assert summary(tmp_path / "out")["wells"]["A"]["suggested_core_shift_m"] == pytest.approx(2, abs=0.1)


def test_depths_with_no_facies_are_empty_and_coded_core_keeps_its_spelling(tmp_path):
    logs, rock = planted_logs()
    logs.iloc[100:120, 1:] = np.nan
    logs["LITH"] = pd.Series(rock).map({"sandstone": 30000.0, "limestone": -1.0, "shale": 65000.0})
    write_las(tmp_path / "A.las", logs, "A")
    run(write_study(tmp_path, [{"logs": "A.las", "core_curve": "LITH"}]), tmp_path / "out")
    rows = rows_of(tmp_path / "out/facies.csv", "A")
    assert rows[100] == "A,1010.05,,,,,,"
    assert {row.split(",")[4] for row in rows} == {"30000", "-1", "65000", ""}
    assert summary(tmp_path / "out")["seconds"]["scan"] == 0
    assert not {"scan.csv", "features.csv", "vsp.csv", "report.html"} & set(contents(tmp_path / "out"))


def test_the_demo_gives_its_vsp_and_apply_finds_the_walkaway_beside_the_logs(tmp_path):
    (tmp_path / "demo").mkdir()
    run(paper_a.write(tmp_path / "demo"), tmp_path / "out")
    vsp = table(tmp_path / "out/vsp.csv")
    assert ",".join(vsp) == "well,depth_m,vp_zero_offset,vp0,delta,eta,vp0_sd,delta_sd,eta_sd"
    assert len(vsp) == 96
    assert vsp.vp0.between(3000, 5500).all()
    files = [*(tmp_path / "demo").glob("synthetic_a_sonic.las"), *(tmp_path / "demo").glob("*walkaway.csv")]
    facieslab("apply", tmp_path / "out/model.json", *files, "--out", tmp_path / "applied", "--jobs", 1)
    assert (tmp_path / "applied/facies.csv").read_bytes() == (tmp_path / "out/facies.csv").read_bytes()


@given(st.lists(st.floats(allow_infinity=False)))
def test_numbers_read_back_exactly(values):
    cells = delimited(pd.DataFrame({"value": np.array(values, dtype=float)}), heading=False).splitlines()
    np.testing.assert_array_equal([float(cell or "nan") for cell in cells], values)


def test_las_holds_the_same_facies_with_probabilities_and_the_code_table(results):
    facies, las = table(results / "facies.csv").query("well == 'B'"), lasio.read(results / "las/B.las")
    assert (las.version.VERS.value, las.well.WELL.value, las.well.STEP.value) == (2.0, "B", 0)
    assert las.index.tolist() == facies.depth_m.tolist()
    assert las["FACIES"].tolist() == facies.facies.tolist()
    assert las["PROB"] == pytest.approx(facies.probability.to_numpy(), abs=1e-9)
    shares = np.column_stack([las[f"PROB_{n}"] for n in (1, 2, 3)])
    assert shares.sum(axis=1) == pytest.approx(1, abs=2e-4)
    assert (shares.argmax(axis=1) + 1 == las["FACIES"]).all()
    assert las["PARTIAL"].sum() == 51
    assert [las.params[f"FACIES_{n}"].value.lower() for n in (1, 2, 3)] == ["sandstone", "limestone", "shale"]


def test_las_keeps_the_wells_own_depths_in_feet_whatever_the_interval_and_resolution(tmp_path):
    logs = planted_logs()[0].assign(DEPTH=3000.25 + 0.5 * np.arange(900))
    source = write_las(tmp_path / "A.las", logs, "A")
    source.write_text(source.read_text().replace("DEPTH.m", "DEPTH.FT"))
    coarse = {"path": "vsp", "step_m": 2.0, "wavelength_m": 2.0}
    run(write_study(tmp_path, [{"logs": "A.las", "top_m": 950.0}], resolution=coarse), tmp_path / "out")
    las, facies = lasio.read(tmp_path / "out/las/A.las"), table(tmp_path / "out/facies.csv")
    assert las.index.tolist() == logs.DEPTH.tolist()
    assert (las.curves[0].unit, las.well.STRT.value, las.well.STEP.value) == ("FT", 3000.25, 0.5)
    metres = las.index * 0.3048
    assert np.isnan(las["FACIES"][metres < 950]).all()
    nearest = np.abs(metres[:, None] - facies.depth_m.to_numpy()).argmin(axis=0)
    assert las["FACIES"][nearest].tolist() == facies.facies.tolist()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"model": {"algoritm": "gmm"}}, "algorithm"),
        ({"format": 3}, "newer"),
        ({"features": {"curves": ["NOPE"]}}, "NOPE"),
        ({"predicted": {"logs": ["gone.las"]}}, "gone.las"),
    ],
)
def test_a_refused_study_changes_nothing(tmp_path, change, words):
    run(two_wells(tmp_path), tmp_path / "out")
    before, study = contents(tmp_path / "out"), two_wells(tmp_path, **change)
    refused = run(study, tmp_path / "out", code=2)
    assert words in refused.error
    assert len(refused.error.splitlines()) == 1
    assert contents(tmp_path / "out") == before
    run(study, tmp_path / "new/deeper", code=2)
    assert not (tmp_path / "new").exists()


def test_a_second_run_removes_stale_results_and_loses_nothing_of_the_users(tmp_path):
    out = tmp_path / "out"
    run(two_wells(tmp_path, scan={"k_max": 3}), out, "--features")
    (out / "notes.txt").write_text("mine")
    (out / "las/other.las").write_text("mine")
    (out / "beds.csv").write_text("edited")
    told = run(write_study(tmp_path, [{"logs": "A.las"}]), out)
    found = contents(out)
    assert not {"scan.csv", "features.csv", "las/B.las"} & set(found)
    assert (found["notes.txt"], found["las/other.las"], found["beds (edited).csv"]) == (b"mine", b"mine", b"edited")
    assert "beds (edited).csv" in told.out
    assert set(table(out / "beds.csv").well) == {"A"}


def test_a_result_never_replaces_an_input_or_another_file(tmp_path):
    (tmp_path / "las").mkdir()
    write_las(tmp_path / "las/A.las", planted_logs()[0], "A")
    study = write_study(tmp_path, [{"logs": "las/A.las"}])
    (tmp_path / "other").mkdir()
    (tmp_path / "other/facies.csv").write_text("mine")
    before = contents(tmp_path / "las"), contents(tmp_path / "other")
    assert "is an input" in run(study, tmp_path, code=2).error
    assert "not written by FaciesLab" in run(study, tmp_path / "other", code=2).error
    assert "is a file" in run(study, study, code=2).error
    assert (contents(tmp_path / "las"), contents(tmp_path / "other")) == before
    assert not (tmp_path / "facies.csv").exists()


def test_a_list_of_results_cannot_name_a_file_outside_its_folder(tmp_path):
    study, out = two_wells(tmp_path), tmp_path / "out"
    run(study, out)
    (tmp_path / "pca.csv").write_bytes((out / "pca.csv").read_bytes())
    (out / ".facieslab.json").write_text((out / ".facieslab.json").read_text().replace('"pca.csv"', '"../pca.csv"'))
    (out / "pca.csv").unlink()
    run(study, out)
    assert (tmp_path / "pca.csv").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_cache_is_in_a_private_home(results):
    assert stat.S_IMODE((results.parent / "home").stat().st_mode) == 0o700
    assert any((results.parent / "home/cache").iterdir())


def test_a_table_has_a_byte_order_mark_only_if_it_is_not_ascii_and_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr("core.exports.text.CHUNK_BYTES", 1000)
    study = two_wells(tmp_path, predicted={"name": "Brønn 井"})
    for _ in range(2):
        run(study, tmp_path / "run")
        facieslab("apply", tmp_path / "run/model.json", study, "--out", tmp_path / "apply", "--jobs", 1)
    for folder in (tmp_path / "run", tmp_path / "apply"):
        tables = {name: content for name, content in contents(folder).items() if name.endswith(".csv")}
        for content in tables.values():
            plain = content.replace(codecs.BOM_UTF8, b"")
            assert content == codecs.BOM_UTF8 * (not plain.isascii()) + plain
        assert table(folder / "facies.csv").well.value_counts().to_dict() == {"A": 900, "Brønn 井": 850}
        for name, kind in (("facies.csv", "logs"), ("beds.csv", "core")):
            assert [well.name for well in read_file(folder / name, kind).wells] == ["A", "Brønn 井"]
