"""A crossplot opens with every facies in its frame, however rare."""

from types import SimpleNamespace

import numpy as np
import pytest

from components.pages.statistics.crossplots import _axis
from components.server.lab import Scene
from components.shared.density_neutron import pooled_figure
from core.analysis.statistics.variables import Variable
from core.drawing.clouds import thinned
from core.drawing.lithology_lines import axis_ranges
from core.drawing.loadings import arrows
from core.drawing.screen.crossplot import Cloud
from tests.wells import planted_logs, study_of

COAL = slice(501, 511)


@pytest.fixture
def samples():
    """Neutron and density of 30,000 synthetic samples of one facies, with ten of coal and one spike."""
    random = np.random.default_rng(0)
    points, numbers = random.normal((0.25, 2.4), 0.03, (30_000, 2)), np.ones(30_000, dtype=int)
    points[COAL], numbers[COAL], points[0] = random.normal((0.8, 1.25), 0.01, (10, 2)), 2, (5, 9)
    return points, numbers


def test_each_kind_of_crossplot_holds_the_coal_and_not_the_spike(samples):
    points, numbers = samples
    any_two = [_axis(Variable("input", "A", ""), values, numbers)["range"] for values in points.T]
    for limits in (any_two, axis_ranges(points, numbers), arrows(points, numbers, np.eye(2)).limits):
        low, high = np.sort(limits).T
        inside = ((points >= low) & (points <= high)).all(axis=1)
        assert inside[COAL].all() and not inside[0]


def test_the_dashboards_density_neutron_plot_draws_the_coal_within_its_axes(samples, tmp_path):
    (points, numbers), depth = samples, np.arange(30_000.0)
    engine, study = study_of(tmp_path, planted_logs(rows=100)[0])
    scene = Scene(SimpleNamespace(engine=engine, visitor=""), study, "A")
    styles = [("None", "#000"), ("Shale", "#888"), ("Coal", "#111")]
    drawn = pooled_figure(scene, [Cloud("A", depth, depth, depth + 1, *points.T, numbers)], styles)
    assert [trace["meta"] for trace in drawn["data"][:2]] == ["Shale", "Coal"]
    assert drawn["layout"]["yaxis"]["range"][1] < points[COAL, 1].min()


def test_ordinary_rock_keeps_the_usual_density_and_neutron_axes(samples):
    points, numbers = (each[1000:] for each in samples)
    assert np.allclose(axis_ranges(points, numbers), [[-0.06, 0.7], [3.05, 1.4]])


def test_thinning_keeps_a_rare_facies_whole(samples):
    _, numbers = samples
    assert np.bincount(numbers[thinned(numbers, 1000)]).tolist() == [0, 1000, 10]
    assert len(thinned(numbers[:0], 1000)) == 0
