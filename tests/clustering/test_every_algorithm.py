"""What every registered algorithm promises, with each of its options."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from core.base import threads
from core.base.cache import Cache
from core.base.errors import InputError
from core.files.read import read_file
from core.models.clustering import birch, gmm, hierarchical, hmm, kmeans, mrgc, spectral
from core.models.fit import fit
from core.models.registry import ALGORITHMS, CLUSTERINGS
from core.models.settings import ModelSettings
from core.models.storing import model_data, model_from_data
from core.prepare.recipe.samples import Samples

VARIANTS = [ModelSettings(algorithm=key) for key in CLUSTERINGS] + [
    ModelSettings(algorithm=key, **{option.name: choice})
    for key in CLUSTERINGS
    for option in ALGORITHMS[key].options
    for choice in option.choices or ()
    if choice != getattr(ModelSettings(), option.name)
]
every_variant = pytest.mark.parametrize(
    "model", VARIANTS, ids=lambda model: "-".join(model.model_dump(exclude_defaults=True).values()) or "default"
)
every_algorithm = pytest.mark.parametrize("algorithm", CLUSTERINGS)


def beds(count, columns, noise, seed=0):
    """Four rocks in beds of 25 samples, and the rock of each sample."""
    random = np.random.default_rng(seed)
    rock = np.repeat(random.permutation(count // 25) % 4, 25)
    centres = np.linalg.qr(random.normal(size=(columns, columns)))[0][:4] * 3
    return centres[rock] + random.normal(0, noise, (count, columns)), rock


@every_variant
def test_finds_planted_rocks(model):
    matrix, rock = beds(400, 5, 0.25)
    assert adjusted_rand_score(rock, fit(Samples(matrix), model.at(4), Cache()).labels) > 0.99


@every_variant
@pytest.mark.parametrize(("count", "columns", "k"), [(100, 45, 16), (1000, 6, 7)])
def test_a_copy_of_the_fitted_samples_gets_its_own_labels(model, count, columns, k):
    samples = Samples(beds(count, columns, 1.5)[0], np.array([0, 60]))
    result = fit(samples, model.at(k), Cache())
    memberships = result.model.memberships(samples.matrix.copy(), samples.starts)
    assert np.unique(result.labels).tolist() == list(range(k))
    assert memberships.min() >= 0
    np.testing.assert_allclose(memberships.sum(axis=1), 1)
    assert (memberships.argmax(axis=1) == result.labels).all()


@every_algorithm
def test_rows_with_missing_cells_are_classified_with_less_certainty(algorithm):
    matrix, _ = beds(600, 8, 0.4)
    samples = Samples(matrix)
    result = fit(samples, ModelSettings(algorithm=algorithm, k=4), Cache())
    tops = []
    for missing in (0, 1, 3, 8):
        holed = matrix.copy()
        holed[:, :missing] = np.nan
        memberships = result.model.memberships(holed, samples.starts)
        np.testing.assert_allclose(memberships.sum(axis=1), 1)
        tops.append(memberships.max(axis=1).mean())
        assert missing == 8 or (memberships.argmax(axis=1) == result.labels).mean() > 0.95
    assert (np.diff(tops) < -0.02).all()
    assert tops[-1] < 0.35


@every_algorithm
def test_scattered_holes_leave_complete_rows_their_labels(algorithm):
    matrix, _ = beds(300, 6, 0.3)
    samples = Samples(matrix)
    result = fit(samples, ModelSettings(algorithm=algorithm, k=4), Cache())
    holed = np.where(np.random.default_rng(0).random(matrix.shape) < 0.1, np.nan, matrix)
    same = result.model.memberships(holed, samples.starts).argmax(axis=1) == result.labels
    assert same[np.isfinite(holed).all(axis=1)].all()
    assert same.mean() > 0.97
    assert result.model.memberships(matrix[:0], samples.starts[:0]).shape == (0, 4)


@every_algorithm
def test_the_result_is_the_same_on_any_number_of_cores_and_from_disk(algorithm, monkeypatch, tmp_path):
    matrix = beds(2500, 12, 1.5)[0]
    matrix.flags.writeable = False
    samples, model = Samples(matrix), ModelSettings(algorithm=algorithm, k=9, seed=3)
    results = []
    for cores, cache in ((1, Cache()), (4, Cache(tmp_path)), (4, Cache(tmp_path))):
        monkeypatch.setattr(threads, "CORES", cores)
        results.append(fit(samples, model, cache))
    for other in results[1:]:
        np.testing.assert_array_equal(other.labels, results[0].labels)
        assert model_data(other.model) == model_data(results[0].model)
    # What all k share is now read from disk.
    shared = fit(samples, model.at(5), Cache(tmp_path))
    np.testing.assert_array_equal(shared.labels, fit(samples, model.at(5), Cache()).labels)


@every_algorithm
def test_a_saved_model_holds_its_own_doubt_about_missing_cells(algorithm):
    matrix = beds(400, 5, 0.25)[0]
    data = model_data(fit(Samples(matrix), ModelSettings(algorithm=algorithm, k=4), Cache()).model)
    matrix[:, 0] = np.nan
    saved, sure = (model_from_data(algorithm, each, 5) for each in (data, data | {"missing_doubt": 0.0}))
    expected = 0.9 * sure.memberships(matrix, np.zeros(1, int)) + 0.1 / 4
    assert data["missing_doubt"] == 0.5
    np.testing.assert_allclose(saved.memberships(matrix, np.zeros(1, int)), expected)


@every_algorithm
def test_a_model_survives_json_and_damage_is_refused(algorithm):
    samples = Samples(beds(300, 5, 1.0)[0])
    model = fit(samples, ModelSettings(algorithm=algorithm, k=4), Cache()).model
    data = json.loads(json.dumps(model_data(model), allow_nan=False))
    np.testing.assert_allclose(
        model_from_data(algorithm, data, 5).memberships(samples.matrix, samples.starts),
        model.memberships(samples.matrix, samples.starts),
        atol=1e-12,
    )
    for damaged, columns in ((data, 6), (data | {"shares": ["a"]}, 5), (data | {"shares": [0.5] * 3}, 5), ({}, 5)):
        with pytest.raises(InputError, match="damaged"):
            model_from_data(algorithm, damaged, columns)


@every_algorithm
def test_past_its_limit_an_algorithm_says_what_it_approximated(algorithm, monkeypatch):
    for module in (kmeans, gmm, birch, hmm, mrgc):
        monkeypatch.setattr(module, "MOST_ROWS", 1000)
    monkeypatch.setattr(hierarchical, "EXACT_WARD_ROWS", 1000)
    for module in (hierarchical, spectral):
        monkeypatch.setattr(module, "SUBCLUSTERS", 200)
    matrix, rock = beds(6000, 5, 0.3)
    result = fit(Samples(matrix), ModelSettings(algorithm=algorithm, k=4), Cache())
    assert any("6,000 samples" in note for note in result.notes)
    assert adjusted_rand_score(rock, result.labels) > 0.99
    np.testing.assert_array_equal(result.model.memberships(matrix, np.array([0])).argmax(axis=1), result.labels)


@every_algorithm
def test_units_and_offsets_common_to_all_columns_do_not_matter(algorithm):
    matrix, _ = make_blobs(300, 4, centers=5, random_state=1)
    model = ModelSettings(algorithm=algorithm, k=5)
    plain, moved = (fit(Samples(each), model, Cache()).labels for each in (matrix, matrix / 1024 + 4096))
    assert adjusted_rand_score(plain, moved) > 0.99


@every_algorithm
def test_one_wild_spike_does_not_hide_the_rocks(algorithm):
    matrix, rock = beds(600, 5, 0.25)
    matrix[300, 0] = 1e5
    labels = fit(Samples(matrix), ModelSettings(algorithm=algorithm, k=5), Cache()).labels
    assert adjusted_rand_score(rock, labels) > 0.8


@st.composite
def awkward_matrices(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    matrix = random.normal(size=(draw(st.integers(2, 120)), draw(st.integers(1, 8))))
    if draw(st.booleans()):
        matrix = matrix.round()
    if draw(st.booleans()):
        matrix[:, -1] = draw(st.sampled_from([7.0, matrix[:, 0]]))
    if draw(st.booleans()):
        matrix[0] *= 1e4
    return np.repeat(matrix, draw(st.sampled_from([1, 5])), axis=0)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@every_variant
@settings(max_examples=12)
@example(np.random.default_rng(0).normal(size=(60, 3)), 4)
@given(awkward_matrices(), st.integers(2, 4) | st.integers(2, 30))
def test_exactly_k_facies_or_a_reason(model, matrix, k):
    samples = Samples(matrix)
    try:
        result = fit(samples, model.at(k), Cache())
    except InputError:
        # A density, a map or a CF tree can run out of places for facies, but not with four rows for each of a few.
        distinct, can_run_out = len(np.unique(matrix, axis=0)), model.algorithm in ("gmm", "hmm", "som", "birch")
        assert distinct < k or (can_run_out and (k > 4 or distinct < 4 * k))
        return
    memberships = result.model.memberships(matrix, samples.starts)
    assert np.unique(result.labels).tolist() == list(range(k))
    np.testing.assert_allclose(memberships.sum(axis=1), 1)
    assert (memberships.argmax(axis=1) == result.labels).mean() >= 0.97


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (np.eye(3), "4 facies need 4 samples, and there are 3"),
        (np.tile(np.eye(3), (5000, 1)), "4 different samples, and there are 3"),
        (np.ones((50, 2)), "same values"),
        (np.diag([1, 2, 3, -1e30]), "null that the file does not declare"),
    ],
)
def test_samples_that_cannot_form_facies_are_refused(matrix, message):
    with pytest.raises(InputError, match=message):
        fit(Samples(matrix), ModelSettings(k=4), Cache())


def test_an_option_of_another_algorithm_reuses_the_fit():
    samples, cache = Samples(beds(100, 4, 1)[0]), Cache()
    assert fit(samples, ModelSettings(linkage="single"), cache) is fit(samples, ModelSettings(), cache)


def test_a_mistyped_algorithm_gets_a_suggestion():
    with pytest.raises(ValidationError, match="Did you mean 'spectral'"):
        ModelSettings(algorithm="spectrl")


def test_the_settings_load_no_numerical_library():
    code = "import sys, core.models.settings; print({'numpy', 'scipy', 'sklearn'} & set(sys.modules))"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert ran.stdout.strip() == "set()"


@every_algorithm
def test_a_real_well_gets_its_own_labels_back_from_a_small_model(algorithm, real_data):
    curves = read_file(real_data / "force/las/16_2-16.las").wells[0].logs.curves
    matrix = np.column_stack([curves[name].values for name in ("GR", "RHOB", "NPHI", "DTC", "RDEP")])
    matrix = matrix[np.isfinite(matrix).all(axis=1)]
    samples = Samples((matrix - matrix.mean(axis=0)) / matrix.std(axis=0))
    result = fit(samples, ModelSettings(algorithm=algorithm, k=16), Cache())
    assert (result.model.memberships(samples.matrix, samples.starts).argmax(axis=1) == result.labels).all()
    assert len(json.dumps(model_data(result.model))) < 200_000
