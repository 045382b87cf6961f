import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.base.expressions import parse
from tests.wells import planted_logs, study_of

CURVES = {"A": np.array([1.0, 4, np.nan]), "B:2": np.array([2.0, 0, 1])}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * A ^ 2", [3, 33, np.nan]),
        ("-A ** 2", [-1, -16, np.nan]),
        ('A / "B:2"', [0.5, np.nan, np.nan]),
        ("0 < A <= 1", [1, 0, np.nan]),
        ('A > 2 OR "B:2" = 1', [0, 1, 1]),
        ('A > 2 and "B:2" <> 1', [0, 1, 0]),
        ("not missing(A)", [1, 1, 0]),
        ("where(A > 2, 1e1, .5)", [0.5, 10, np.nan]),
        ("clip(LOG10(A * 25), 0, 1.5)", [np.log10(25), 1.5, np.nan]),
        ("9 ^ 9 ^ 9 ^ 9", [np.nan] * 3),
    ],
)
def test_values_known_by_hand(text, expected):
    np.testing.assert_allclose(parse(text).evaluate(CURVES, 3), expected)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A < 1,9", "decimals with a point"),
        ("__import__('os')", "no function"),
        ("A.real", "only numbers"),
        ("log(A)", "Did you mean 'log10'"),
        ("min(A)", "takes 2"),
        ("A +", "not a whole expression"),
        ("-" * 900 + "1", "too deeply|not a whole"),
        ("A+" * 600, "1,000 characters"),
    ],
)
def test_anything_else_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        parse(text)


@given(
    st.lists(st.sampled_from([*"A1.,()+-*/^<=>!'\"[]:#%@~ ", "and", "not", "in", "min(", "²", "e"]), max_size=9).map(
        "".join
    )
)
def test_any_text_gives_values_or_a_reason(text):
    try:
        parsed = parse(text)
    except ValueError as error:
        assert str(error)
    else:
        assert parsed.evaluate(dict.fromkeys(parsed.names, np.ones(2)), 2).shape == (2,)


def test_a_created_curve_serves_later_steps_and_can_be_clustered(tmp_path):
    steps = [
        {"kind": "formula", "name": "AI", "expression": "RHOB * VP"},
        {"kind": "gain_offset", "curve": "AI", "gain": 2},
    ]
    logs = planted_logs()[0]
    engine, study = study_of(tmp_path, logs, prepare={"steps": steps}, features={"curves": ["AI", "GR"]})
    np.testing.assert_allclose(engine.curves(study, "A").curves["AI"].values, 2 * logs.RHOB * 304_800 / logs.DTC)
    assert "AI" in engine.features(study).names
    with pytest.raises(InputError, match="no well has a curve 'RHOBB'"):
        engine.features(study.updated({"prepare.steps.0.expression": "RHOBB * 2"}))
