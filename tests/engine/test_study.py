import pytest

from core.base.errors import InputError
from core.study.schema import parse_study
from core.study.toml import study_text
from core.workspace.study_file import read_study

LEAST = 'format = 2\n[[wells]]\nlogs = ["a.las"]\n'


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "s.toml").write_text(text, encoding=encoding)
    return read_study(tmp_path / "s.toml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LEAST + "[model]\nalgoritm = 'gmm'", ["s.toml", "model", "algoritm", "Did you mean 'algorithm'"]),
        (LEAST + "cor = 'c.csv'", ["wells[1]", "Did you mean 'core'"]),
        (LEAST + "[modle]\nk = 3", ["Did you mean 'model'"]),
        (LEAST + "[model]\nalgorithm = 'k-means'", ["Did you mean 'kmeans'"]),
        (LEAST + "[model]\nk = 1", ["model.k", "2"]),
        (LEAST + "[resolution]\nsmoothing_m = nan", ["resolution.smoothing_m"]),
        (LEAST + "top_m = 20\nbase_m = 10", ["top (20 m) must lie above the base (10 m)"]),
        (LEAST + "[display]\nalso_show = ['brich']", ["Did you mean 'birch'"]),
        (LEAST.replace("format = 2", "format = 3"), ["newer", "Update"]),
        (LEAST.replace("format = 2", ""), ["format = 2"]),
        (LEAST + "top_m = 1,5", ["line 4"]),
    ],
)
def test_a_faulty_study_is_refused_with_its_place_and_remedy(tmp_path, text, words):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, text)
    assert [word for word in words if word not in str(refusal.value)] == []


def test_a_study_saved_by_notepad_reads_like_a_clean_one(tmp_path):
    assert read(tmp_path, LEAST.replace("\n", "\r\n"), "utf-8-sig") == read(tmp_path, LEAST)


def test_a_study_with_a_scheme_and_scenarios_survives_its_own_file(tmp_path):
    facies = {"code": 1, "core": ['Ł "1"'], "name": "=gas\nsand", "colour": "#112233"}
    study = read(tmp_path, LEAST).updated({"scheme.facies": [facies], "features.curves": ["GR"], "scan": {}})
    study = study.updated({"scenarios": [study.updated({"model.k": 4}).model_dump()]})
    assert read(tmp_path, study_text(study)) == study


def test_the_published_recipe_neither_masks_nor_smooths_unless_told():
    data = {"format": 2, "wells": [{"logs": "a.las"}], "features": {"recipe": "published"}}
    assert (parse_study(data).resolution.smoothing_m, parse_study(data).prepare.mask_impossible) == (0, False)
    assert parse_study(data | {"resolution": {"smoothing_m": 65}}).resolution.smoothing_m == 65
