"""Refusals on the page use the control's label and the user's unit."""

import pytest

from components.server.wording import shown_text
from core.base.errors import InputError
from core.study.schema import parse_study

STUDY = parse_study({"format": 2, "wells": [{"name": "A", "logs": ["a.las"], "base_m": 3048.0}]})


@pytest.mark.parametrize(
    ("changes", "on_page", "in_terminal"),
    [
        (
            {"wells.0.top_m": 6096.0},
            "A: the top (20000 ft) must lie above the base (10000 ft).",
            "wells[1]: the top (6096 m)",
        ),
        (
            {"resolution.smoothing_m": -3.048},
            "Smoothing window: must be greater than or equal to 0 ft, not -10 ft.",
            "resolution.smoothing_m: ",
        ),
        ({"model.k": 31}, "Number of facies, k: must be less than or equal to 30, not '31'.", "model.k: "),
    ],
)
def test_a_refused_setting(changes, on_page, in_terminal):
    with pytest.raises(InputError) as refusal:
        STUDY.updated(changes)
    assert shown_text(refusal.value.note, "ft") == on_page
    assert str(refusal.value).startswith(in_terminal)
