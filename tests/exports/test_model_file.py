import json
from pathlib import Path

import lasio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.exports.model_file import parse_model
from core.models.registry import ALGORITHMS
from tests.exports.commands import facieslab, rows_of, run, table, two_wells, write_study
from tests.wells import UNITS, planted_logs, write_las

SAMPLES = Path(__file__).parent / "samples"


def check_same_as_the_study(folder, study, *files, well="B"):
    run(study, folder / "out")
    facieslab("apply", folder / "out/model.json", *(files or [folder / "B.las"]), "--out", folder / "new", "--jobs", 1)
    for name in ("facies.csv", "beds.csv"):
        assert rows_of(folder / "new" / name, well) == rows_of(folder / "out" / name, well) != []
    assert (folder / f"new/las/{well}.las").read_bytes() == (folder / f"out/las/{well}.las").read_bytes()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_apply_gives_the_studys_facies_with_every_algorithm(tmp_path, algorithm):
    check_same_as_the_study(tmp_path, two_wells(tmp_path, model={"algorithm": algorithm, "k": 5}))


MERGED = {"at": [{"well": "A", "depth_m": 1005.0}, {"well": "A", "depth_m": 1015.0}], "name": "clean", "position": 2}
STEPS = [
    {"kind": "normalise", "curve": "GR", "low": 20.0, "high": 100.0},
    {"kind": "gain_offset", "well": "B", "curve": "RHOB", "offset": 0.1},
    {"kind": "gain_offset", "well": "A", "curve": "DTC", "gain": 1.2},
    {"kind": "core_shift", "well": "A", "shift_m": 1.0},
]


@pytest.mark.parametrize(
    "settings",
    [
        {"features": {"recipe": "published"}},
        {"features": {"components": 2}},
        {"resolution": {"path": "vsp", "step_m": 2.0, "wavelength_m": 4.0, "upscaling": "backus"}},
        {"facies": {"thinnest_bed_m": 6.0, "edits": [MERGED]}, "format": 1},
        {"prepare": {"steps": STEPS}},
        {"predicted": {"top_m": 2013.0, "base_m": 2077.0}},
        {"imports": {"B.las": {"units": {"DTC": "us/m"}}}},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_apply_follows_the_studys_settings(tmp_path, settings):
    check_same_as_the_study(tmp_path, two_wells(tmp_path, **settings))


def test_a_renamed_well_with_two_runs_and_tops_is_recognised(tmp_path):
    logs = planted_logs(seed=2, top=2000.0)[0]
    write_las(tmp_path / "z.las", logs[:700], "B")
    write_las(tmp_path / "a.las", logs[200:].assign(GR=logs.GR + 30), "B")
    (tmp_path / "tops.csv").write_text("well,formation,top_m\nA,Lower,1000\nB,Upper,2000\nB,Lower,2015\n")
    well = {"logs": ["z.las", "a.las"], "tops": "tops.csv"}
    study = two_wells(tmp_path, predicted=well, zone={"limits": [{"well": "B", "formations": "Lower"}]})
    check_same_as_the_study(tmp_path, study, *(tmp_path / name for name in ("a.las", "tops.csv", "z.las")))
    assert table(tmp_path / "new/facies.csv").depth_m.min() == 2015.05
    check_same_as_the_study(tmp_path, two_wells(tmp_path, predicted={"name": "Renamed"}), well="Renamed")


def test_a_real_well_gets_the_studys_facies_on_its_own_depths(real_data, tmp_path):
    fitted, predicted = real_data / "force/las/16_5-3.las", real_data / "force/las/16_2-16.las"
    wells = [{"logs": str(fitted)}, {"logs": str(predicted), "name": "B", "role": "predict"}]
    check_same_as_the_study(tmp_path, write_study(tmp_path, wells, model={"algorithm": "gmm", "k": 8}), predicted)
    written, given_as = lasio.read(tmp_path / "new/las/B.las"), lasio.read(predicted)
    assert written.index.tolist() == given_as.index.tolist()
    assert written.well.STEP.value == given_as.well.STEP.value


def test_a_model_of_format_1_still_finds_the_planted_rocks(tmp_path):
    logs, rock = planted_logs(seed=5)
    facieslab("apply", SAMPLES / "model_1.json", write_las(tmp_path / "new.las", logs), "--out", tmp_path / "out")
    assert (table(tmp_path / "out/facies.csv").lithology == rock).mean() > 0.98


def test_a_trained_model_of_format_1_still_gives_what_it_gave_when_saved(tmp_path):
    logs = planted_logs(seed=5, rows=600)[0]
    logs[list(UNITS)] = logs[list(UNITS)].rolling(150, min_periods=1).mean()
    logs.loc[400:450, "RHOB"] = float("nan")
    (tmp_path / "tops.csv").write_text("well,formation,top_m\nB,Upper,1000\nB,Middle,1025\n")
    files = write_las(tmp_path / "B.las", logs, "B"), tmp_path / "tops.csv"
    facieslab("apply", SAMPLES / "model_1_trained.json", *files, "--out", tmp_path / "out", "--jobs", 1)
    beds = table(tmp_path / "out/beds.csv")
    assert beds.top_m.tolist() == [1000.0, 1016.2, 1027.9, 1038.6, 1046.2, 1057.9]
    assert beds.name.tolist() == ["sandstone", "limestone", "shale"] * 2
    assert table(tmp_path / "out/facies.csv").probability.sum() == pytest.approx(558.418, abs=0.005)


def changed(data, path, value):
    *parents, leaf = path
    for key in parents:
        data = data[key]
    data[leaf] = value


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["format"], 3, "format 3 is newer"),
        (["format"], None, "not a FaciesLab model"),
        (["settings", "algorithm"], "os.system", "no algorithm"),
        (["settings", "k"], 4, "damaged"),
        (["facies_of_cluster"], [1, 2, 9], "damaged"),
        (["transform", "scaling", "spread"], [1.0], "damaged"),
        (["transform", "scaling", "spread", 0], 0, "damaged"),
        (["transform", "scaling", "centre", 0], None, "damaged"),
        (["transform", "columns"], [], "damaged"),
        (["facies", 0, "colour"], "red;}", "facies, 0, colour"),
        (["model"], {}, "damaged"),
    ],
)
def test_a_newer_or_damaged_model_is_refused(results, tmp_path, path, value, words):
    data = json.loads((results / "model.json").read_text("utf-8"))
    changed(data, path, value)
    (tmp_path / "model.json").write_text(json.dumps(data))
    refused = facieslab("apply", tmp_path / "model.json", results.parent / "B.las", "--out", tmp_path / "out", code=2)
    assert words in refused.error
    assert "model.json" in refused.error
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("text", [b"", b"\x80\x04K\x01.", b"[1]", b'{"format": 2, "title": "cut', b"[" * 100_000])
def test_other_files_are_not_models(text):
    with pytest.raises(InputError, match=r"^m\.json: this is not"):
        parse_model(text, "m.json")


@given(st.data())
def test_any_one_change_gives_a_model_or_a_refusal(results, data):
    model = part = json.loads((results / "model.json").read_text("utf-8"))
    path = []
    while isinstance(part, dict | list) and part and (not path or data.draw(st.integers(0, 4))):
        path.append(data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part)))))
        part = part[path[-1]]
    changed(model, path, data.draw(st.sampled_from([None, "x", -1, 0, 10**30, 1e308, [], [[1]], {}])))
    try:
        assert len(parse_model(json.dumps(model).encode(), "m.json").legend.facies) == 3
    except InputError as refusal:
        assert str(refusal).startswith("m.json")
