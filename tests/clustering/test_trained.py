"""The trained model: its parts against scikit-learn, and the whole on planted rocks."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neural_network import MLPClassifier
from sklearn.tree import ExtraTreeClassifier

from core.base.cache import Cache, digest
from core.base.errors import InputError
from core.models.classify import classes_of
from core.models.fit import fit
from core.models.settings import ModelSettings
from core.models.storing import model_data, model_from_data
from core.models.trained import forest
from core.models.trained.calibration import best_power, calibration_error
from core.models.trained.context import learn_standard, with_context
from core.models.trained.folds import hold_out
from core.models.trained.network import discriminant, train_network
from core.petrophysics.rock.kinds import KINDS
from core.prepare.recipe.samples import FittedWell, Labels, Samples, WellRows
from core.wells.well import Intervals
from tests.wells import UNITS, planted_logs, study_of, write_core


def rows_of(matrix, step=0.2, tops=None, starts=(0,)):
    return WellRows(step * np.arange(len(matrix)), matrix, np.array(starts), np.isfinite(matrix).mean(axis=1), tops)


def trained(*wells, classes=3, **options):
    """The fit of wells that are each (rows, codes)."""
    fitted = tuple(
        FittedWell(str(n), rows, np.arange(len(codes)), rows.present == 1) for n, (rows, codes) in enumerate(wells)
    )
    samples = Samples(np.vstack([well.rows.matrix[well.fitted] for well in fitted]), wells=fitted)
    labels = Labels(tuple(map(str, range(classes))), {str(n): codes for n, (_, codes) in enumerate(wells)})
    return fit(samples, ModelSettings(algorithm="trained", **options), Cache(), labels)


def planted(seed, count=600, noise=0.3, shares=(1 / 3, 1 / 3, 1 / 3), bed=10):
    random = np.random.default_rng(seed)
    codes = np.repeat(random.choice(3, count // bed, p=shares), bed)
    centres = np.array([[0, 0, 0, 0], [1, 1, 0, 1], [0, 1, 1, -1.0]])
    return rows_of(centres[codes] + random.normal(0, noise, (count, 4))), codes


def predicted(model, rows):
    return classes_of(model, model.along_depth(rows))


@pytest.mark.parametrize("seen", [(0, 1, 2), (1, 3)])
def test_the_saved_arrays_give_scikit_learns_probabilities(seen):
    (rows, codes), new = planted(0, 1500, noise=0.8), planted(1, 500, noise=0.8)[0].matrix
    codes, seeds = np.array(seen)[codes % len(seen)], np.random.default_rng(0).integers(2**31, size=30)
    ours = forest.grow_forest(rows.matrix, codes, 4, 30, np.random.default_rng(0)).chances(new)
    trees = [ExtraTreeClassifier(max_depth=14, min_samples_leaf=5, random_state=seed) for seed in seeds]
    theirs = np.mean([tree.fit(rows.matrix, codes).predict_proba(new) for tree in trees], axis=0)
    # Thresholds and leaves are rounded for the file.
    assert np.abs(ours[:, seen] - theirs).mean() < 1e-3
    expected = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.3).fit(rows.matrix, codes).predict_proba(new)
    np.testing.assert_allclose(discriminant(rows.matrix, codes, 4, 0.3).chances(new)[:, seen], expected, atol=1e-6)


def test_the_network_learns_what_no_line_can_and_never_gives_an_unseen_class():
    matrix = np.random.default_rng(0).normal(size=(3000, 2))
    codes = 2 * (matrix[:, 0] * matrix[:, 1] > 0)
    chances = train_network(matrix, codes, 4, 0.004, np.random.default_rng(0)).chances(matrix)
    assert (chances.argmax(axis=1) == codes).mean() > 0.9
    assert chances[:, [1, 3]].max() < 1e-9


@pytest.mark.filterwarnings("ignore:Training interrupted")
def test_ctrl_c_stops_the_training(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(MLPClassifier, "_backprop", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train_network(np.eye(2), np.arange(2), 2, 0.004, np.random.default_rng(0))


def test_context_is_in_metres_and_stops_at_a_gap():
    def log(step):
        return np.sin(np.arange(0, 100, step) / 3)[:, None]

    standard = learn_standard(Samples(log(0.1)))
    fine, coarse = (with_context(rows_of(log(step), step), standard) for step in (0.05, 0.25))
    np.testing.assert_allclose(fine[::5][70:-70], coarse[70:-70], atol=0.05)
    changed = np.vstack([log(0.2)[:250], 9 + log(0.2)[250:]])
    above = (with_context(rows_of(each, starts=(0, 250)), standard)[:250] for each in (log(0.2), changed))
    np.testing.assert_array_equal(*above)


def test_a_rock_known_only_by_its_texture_is_found():
    def well(seed):
        codes = np.repeat(np.arange(10) % 2, 80)
        laminated = np.where(np.arange(800) % 2, 1, -1)
        massive = np.repeat(np.random.default_rng(seed).choice([-1, 1], 10), 80)
        return rows_of(np.where(codes, laminated, massive)[:, None] * 1.0), codes

    rows, codes = well(3)
    assert (predicted(trained(well(1), well(2), classes=2).model, rows) == codes).mean() > 0.9


def test_probabilities_come_true_in_a_new_well():
    model = trained(*(planted(seed, 1500, noise=1.6) for seed in range(3))).model
    rows, codes = planted(9, 6000, noise=1.6)
    chances, given = model.along_depth(rows), predicted(model, rows)
    assert 0.5 < (given == codes).mean() < 0.9
    assert calibration_error(chances[np.arange(len(given)), given], given == codes) < 0.05


@pytest.mark.parametrize("stated", [0.5, 2.0])
def test_calibration_undoes_a_known_power(stated):
    random = np.random.default_rng(0)
    scores = random.normal(0, 1.5, (20_000, 3))
    codes = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    assert best_power(softmax(stated * scores, axis=1), codes, np.ones(len(codes))) == pytest.approx(1 / stated, 0.08)


def test_weight_finds_more_of_a_rare_rock_and_changes_no_probability():
    shares = (0.8, 0.15, 0.05)
    wells, (rows, codes) = [planted(seed, 900, 1.3, shares) for seed in (0, 1)], planted(7, 4000, 1.3, shares)
    plain, equal = (trained(*wells, rare_facies=weight).model for weight in ("none", "equal"))
    recall = [(predicted(model, rows)[codes == 2] == 2).mean() for model in (plain, equal)]
    assert recall[1] > recall[0] + 0.15
    np.testing.assert_array_equal(plain.along_depth(rows), equal.along_depth(rows))


def test_a_well_that_lacks_a_curve_teaches_and_is_classified():
    (whole, _), (rows, codes), (new, truth) = planted(0), planted(1), planted(2)
    rows.matrix[:, 0] = new.matrix[:, 3] = np.nan
    model = trained((whole, np.full(600, -1)), (rows_of(rows.matrix), codes)).model
    assert (predicted(model, rows_of(new.matrix)) == truth).mean() > 0.85


def test_tops_tell_apart_two_rocks_whose_logs_are_the_same():
    def well(seed, names):
        tops = Intervals(np.array([0.0, 200]), np.array([200.0, np.inf]), names)
        codes = np.repeat([int("chalk" in name.lower()) for name in names], 200)
        return rows_of(np.random.default_rng(seed).normal(size=(400, 2)), 1.0, tops), codes

    wells = well(0, ("Chalk Fm", "Lime Fm")), well(1, ("Lime Fm", "Chalk Fm"))
    rows, codes = well(2, ("CHALK FORMATION", "LIME FORMATION"))
    used, ignored = (trained(*wells, classes=2, formations=choice).model for choice in ("use", "ignore"))
    assert (predicted(used, rows) == codes).mean() > 0.75 > (predicted(ignored, rows) == codes).mean()


@pytest.mark.parametrize("weight", ["none", "equal"])
def test_uncored_mud_is_not_called_sand_though_it_is_as_light_and_as_slow(tmp_path, weight):
    logs = planted_logs()[0]
    unlike_the_core = logs.DEPTH > 1060
    logs.loc[unlike_the_core, list(UNITS)] = np.random.default_rng(0).normal(1, 0.01, (300, 5)) * [
        70,
        2.2,
        0.47,
        108,
        2,
    ]
    write_core(tmp_path / "core.csv", beds=6)
    model = {"algorithm": "trained", "rare_facies": weight}
    engine, study = study_of(tmp_path, logs, well={"core": "core.csv"}, model=model)
    rocks = np.array(["", *(each.lithology for each in engine.legend(study).facies)])
    found = rocks[engine.facies_log(study, "A").numbers]
    assert set(found[unlike_the_core]) == {"shale"}
    assert set(found[:90]) == {"sandstone"}


def test_a_sand_that_the_core_shows_to_read_as_mud_is_learned():
    rows, codes = planted(0)
    rows = replace(rows, sure=np.where(codes < 2, KINDS.index("mudstone"), -1))
    assert (trained((rows, codes)).labels == codes).mean() > 0.97


def test_a_well_whose_tools_all_read_off_is_evened_out_and_a_few_rows_are_as_in_the_whole():
    def well(seed, offset=0.0):
        rows, codes = planted(seed, 1200, noise=0.8, bed=2)
        return rows_of(rows.matrix + offset * np.array([1, 1, 0, 1]), step=2.0), codes

    model, (rows, codes) = trained(well(0), well(1)).model, well(2, 0.5)
    uneven = replace(model.standard, constants=replace(model.standard.constants, evening=0.0))
    evened, plain = ((predicted(each, rows) == codes).mean() for each in (model, replace(model, standard=uneven)))
    assert evened > plain + 0.01
    some = np.arange(5, 300, 7)
    np.testing.assert_allclose(model.along_depth(rows, some), model.along_depth(rows)[some], atol=1e-5)


def test_the_fit_is_the_same_however_much_context_is_kept(monkeypatch):
    wells, fits = [planted(seed, noise=0.8) for seed in range(3)], []
    for most in (0, 700, 10_000):
        monkeypatch.setattr("core.models.trained.classifier.MOST_ROWS_KEPT", most)
        fits.append(digest(trained(*wells)))
    assert len(set(fits)) == 1


def test_many_rows_are_learned_by_networks_alone():
    wells, (rows, codes) = [planted(seed, 5000) for seed in (0, 1)], planted(2)
    model = model_from_data("trained", model_data(trained(*wells).model), 4)
    assert not any(blend.forest for blend in model.blends)
    assert (predicted(model, rows) == codes).mean() > 0.97


def test_it_survives_json_and_damage_is_refused():
    rows, codes = planted(0, 2400)
    result = trained((rows, codes))
    data = json.loads(json.dumps(model_data(result.model), allow_nan=False))
    assert result.model.blends[0].network
    np.testing.assert_array_equal(predicted(model_from_data("trained", data, 4), rows), result.labels)
    first = data["blends"][0]
    trees = first["forest"]
    for damage in (
        {"children": [*trees["children"][:-1], [0, 0]]},
        {"children": [*trees["children"][:-1], [-1, -(10**6)]]},
        {"column": [*trees["column"][:-1], 999]},
        {"threshold": trees["threshold"][:-1]},
    ):
        with pytest.raises(InputError, match="damaged"):
            model_from_data("trained", data | {"blends": [first | {"forest": trees | damage}]}, 4)
    empty = first | dict.fromkeys(("forest", "linear", "network"))
    for damage in (
        {"barred": [[0, 1, 2]] * 8},
        {"barred": [[7]] * 8},
        {"unseen": [99]},
        {"usual": [1.0]},
        {"blends": []},
        {"blends": [empty]},
    ):
        with pytest.raises(InputError, match="damaged"):
            model_from_data("trained", data | damage, 4)


@settings(max_examples=12)
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 3)), min_size=1, max_size=6), st.integers(0, 9))
def test_any_few_labels_give_probabilities_of_their_own_classes_alone(picks, seed):
    rows, codes = planted(seed, 100)[0], np.full(100, -1)
    for row, code in picks:
        codes[row] = code
    result = trained((rows, codes), classes=4)
    chances = model_from_data("trained", model_data(result.model), 4).along_depth(rows)
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    assert result.k == 4
    assert set(np.flatnonzero(chances.any(axis=0))) == set(codes[codes >= 0])


@given(st.lists(st.integers(0, 2), min_size=1, max_size=80).map(np.array), st.integers(1, 4), st.integers(2, 5))
def test_every_row_is_held_out_once_and_is_then_not_learned(codes, wells, most):
    well = np.arange(len(codes)) * wells // len(codes)
    folds = hold_out(well, np.arange(len(codes)) * 0.3, codes, most)
    assert (np.sum([fold.held for fold in folds], axis=0) == 1).all()
    for fold in folds:
        assert not (fold.held & fold.learn).any()
        assert len(set(well)) == 1 or set(well[fold.held]).isdisjoint(well[fold.learn])
