from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.pages.data.step_form import chart_points
from components.pages.data.step_words import KEYS, KINDS
from core.base.errors import InputError
from core.prepare.steps.settings import STEPS


def test_the_page_can_edit_every_key_of_every_kind_of_step():
    assert set(KINDS) == set(STEPS)
    elsewhere = {"parameters", "permeability", "own_curves", "blind_r_squared"}  # on the Reservoir page
    assert {key for step in STEPS.values() for key in step.model_fields} - set(KEYS) == {"kind", "enabled", *elsewhere}


@pytest.mark.parametrize(
    "text", ["8.5,1\n12,1.25", "CALI\tFactor\r\n8,5\t1\r\n\r\n12\t1,25\r\n", " 8,5 ; 1;\n12;1,25", "8.5  1.0\n12, 1.25"]
)
def test_a_chart_reads_the_same_however_it_is_typed_or_pasted(text):
    assert chart_points(text) == [(8.5, 1), (12, 1.25)]


@pytest.mark.parametrize(("text", "said"), [("1 1\n1,000\t1.2", "line 2.*two ways"), ("8,5,1", "line 1.*not two")])
def test_an_ambiguous_chart_line_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        chart_points(text)


@given(st.text("0123456789.,; \t\ne-x", max_size=30))
def test_any_text_gives_pairs_or_a_plain_refusal(text):
    with suppress(InputError):
        assert all(len(point) == 2 for point in chart_points(text))
