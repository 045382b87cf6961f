"""Slowness, rays and averages against reference values and independent solutions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core.vsp.backus import backus
from core.vsp.inversion import fit_window
from core.vsp.rays import moduli, ray_path, trace
from core.vsp.slowness import exact_slowness, weak_slowness
from core.vsp.windows import slopes
from core.wells.seismic import Layers

THREE_LAYERS = Layers(
    *np.array([(0, 2500, 1200, 0, 0), (1000, 3500, 1900, 0.02, 0.03), (2000, 4000, 2000, 0.05, 0.1)]).T
)


def test_slowness_reference_values():
    angle = np.radians([0, 15, 30, 45, 60])
    exact, weak = (1e6 * form(angle, 4000, 0.05, 0.10, 0.5) for form in (exact_slowness, weak_slowness))
    assert_allclose(exact, [250, 241.88149, 219.20925, 184.11748, 136.20854], atol=1e-5, rtol=0)
    assert_allclose(weak, [250, 241.93166, 219.66374, 185.61553, 138.28125], atol=1e-5, rtol=0)


def test_phase_polarisation_and_ray_angles_reference_values():
    target = Layers(*np.array([[0.0], [4000], [2000], [0.05], [0.10]]))
    arrival = trace(target, np.array([1000 * np.tan(np.radians(53.66060))]), np.array([1000.0]))
    assert arrival.inclination_deg[0] == pytest.approx(50.66576, abs=2e-5)
    assert arrival.horizontal_slowness[0] == pytest.approx(arrival.vertical_slowness[0], rel=1e-6)
    assert 1 / np.hypot(arrival.horizontal_slowness, arrival.vertical_slowness)[0] == pytest.approx(4218.3499, abs=1e-3)


def test_weak_fit_of_exact_slowness_reference_values():
    angle = np.radians(np.arange(0, 61, 5.0))
    slowness = exact_slowness(angle, 4000, 0.05, 0.10, 0.5)
    fit = fit_window(angle[:, None], np.ones((13, 1)), slowness, 1e-6 * np.cos(angle), 0.5, "weak")
    assert fit.values[0] == pytest.approx(3999.3604, abs=1e-3)
    assert_allclose(fit.values[1:], [0.038479, 0.084610], atol=1e-6, rtol=0)


@given(st.floats(-0.15, 0.4), st.floats(-0.05, 0.5), st.floats(0.3, 0.65), st.floats(0, 75))
def test_exact_slowness_solves_the_christoffel_equation(delta, eta, vs_vp, phase_deg):
    a11, a33, a55, coupling = moduli(3000.0, 3000 * vs_vp, delta, eta)
    s, c = np.sin(np.radians(phase_deg)), np.cos(np.radians(phase_deg))
    cross = coupling * s * c
    squares, vectors = np.linalg.eigh([[a11 * s * s + a55 * c * c, cross], [cross, a55 * s * s + a33 * c * c]])
    polarisation = np.arctan2(*np.abs(vectors[:, 1]))
    assert exact_slowness(polarisation, 3000, delta, eta, vs_vp) == pytest.approx(c / np.sqrt(squares[1]), rel=1e-9)


def test_ray_reference_values():
    arrivals = trace(THREE_LAYERS, np.array([0, 1000, 2000, 4000.0]), np.array(3000.0))
    assert_allclose(arrivals.time_s, [0.9357143, 0.9811751, 1.1000722, 1.4501764], atol=1e-7, rtol=0)
    assert_allclose(arrivals.inclination_deg, [0, 22.5503, 41.5448, 64.3984], atol=1e-4, rtol=0)
    assert_allclose(1e6 * arrivals.horizontal_slowness, [0, 87.3128, 145.2789, 194.6930], atol=1e-4, rtol=0)
    assert_allclose(1e6 * arrivals.vertical_slowness, [250, 232.1099, 193.2796, 119.4549], atol=1e-4, rtol=0)


@given(st.floats(10, 6000), st.floats(2050, 4000))
def test_slownesses_are_the_derivatives_of_time(offset, depth):
    step = np.array([(0, 0), (0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1)])
    arrivals = trace(THREE_LAYERS, offset + step[:, 0], depth + step[:, 1])
    time = arrivals.time_s
    assert (time[1] - time[2]) / 0.2 == pytest.approx(arrivals.horizontal_slowness[0], rel=1e-5)
    assert (time[3] - time[4]) / 0.2 == pytest.approx(arrivals.vertical_slowness[0], rel=1e-4)


@given(st.floats(-0.2, 0.4), st.floats(-5000, 5000))
def test_elliptical_rock_has_hyperbolic_times(delta, offset):
    rock = Layers(*np.array([[0.0], [3000], [1400], [delta], [0]]))
    expected = np.sqrt(2000**2 + offset**2 / (1 + 2 * delta)) / 3000
    assert trace(rock, np.array([offset]), np.array([2000.0])).time_s[0] == pytest.approx(expected, rel=1e-10)


def test_a_receiver_on_an_interface_is_in_the_layer_above():
    arrivals = trace(THREE_LAYERS, np.array([1000.0]), np.array([1000, 1000 + 1e-6]))
    assert arrivals.inclination_deg[0] == pytest.approx(45)
    assert arrivals.inclination_deg[1] == pytest.approx(90, abs=0.01)
    assert arrivals.time_s[1] < arrivals.time_s[0]


def test_a_ray_path_runs_from_the_source_to_the_well():
    across, down = ray_path(THREE_LAYERS, -2000, 3000)
    assert_allclose(down, [0, 1000, 2000, 3000])
    assert_allclose(across[[0, -1]], [-2000, 0], atol=1e-6)


def test_slope_weights_and_error_on_a_regular_array():
    count, centred = 21, np.arange(-10, 11)
    fitted = slopes(15.0 * centred, np.zeros((1, count)))
    parabola = count**2 - 1 - 4 * centred**2
    assert_allclose(fitted.weights[0], parabola / parabola.sum())
    assert fitted.gain[0] == pytest.approx(1 / (15 * np.sqrt(count * (count**2 - 1) / 12)))


@given(st.lists(st.booleans(), min_size=12, max_size=12).filter(lambda picked: sum(picked) > 1))
def test_a_slope_is_the_weighted_mean_of_slowness_whatever_is_missing(picked):
    depth = np.cumsum(np.random.default_rng(1).uniform(5, 30, 12))
    fitted = slopes(depth, np.where(picked, 0.3 + 2e-4 * depth + 1e-7 * depth**2, np.nan)[None])
    assert fitted.weights.sum() == pytest.approx(1)
    assert fitted.weights[0] @ (2e-4 + 2e-7 * depth) == pytest.approx(fitted.slowness[0])


def test_backus_reference_values():
    mixed = backus(np.array([3000.0, 5000]), np.array([1500.0, 3000]), np.array([2300.0, 2600]), np.nanmean)
    assert_allclose([mixed.vp, mixed.vs], [3580.003, 1859.953], atol=1e-3, rtol=0)
    assert_allclose([mixed.epsilon, mixed.delta, mixed.gamma], [0.17659, -0.06679, 0.34286], atol=1e-5, rtol=0)
    c33, c55 = mixed.density * np.array([mixed.vp, mixed.vs]) ** 2 / 1e9
    c13 = np.sqrt((c33 - c55) * (c33 * (1 + 2 * mixed.delta) - c55)) - c55
    stiffnesses = [c33 * (1 + 2 * mixed.epsilon), c13, c33, c55, c55 * (1 + 2 * mixed.gamma)]
    assert_allclose(stiffnesses, [42.49048, 12.24609, 31.40023, 8.47559, 14.28750], atol=1e-5, rtol=0)


def test_backus_limits_and_gaps():
    vp = np.array([3000, 5000, np.nan, 4200.0])
    assert backus(vp, vp / 2, None, np.nanmean).delta == pytest.approx(0, abs=1e-12)
    same_shear = backus(vp, np.full(4, 1500.0), None, np.nanmean)
    assert_allclose([same_shear.epsilon, same_shear.delta, same_shear.gamma], 0, atol=1e-12)
    assert same_shear.vp == pytest.approx(np.nanmean(vp**-2) ** -0.5)
