import msgspec
import numpy as np
import pandas as pd
import pytest

from core.exports.decimals import number_cells, plain_number, shortest
from core.exports.text import delimited


def awkward(seed):
    """Numbers of every size, with short ones, ties, and the neighbours of each power of ten."""
    random = np.random.default_rng(seed)
    any_size = random.normal(size=2000) * 10.0 ** random.integers(-12, 16, 2000)
    short = (
        random.integers(-(10**9), 10**9, 2000) // 10 ** random.integers(0, 9, 2000) / 10 ** random.integers(0, 9, 2000)
    )
    ties = (random.integers(10**7, 10**11, 2000) // 10 ** random.choice([0, 3], 2000) + 0.5) / 10 ** random.integers(
        0, 9, 2000
    )
    powers = 10.0 ** np.arange(-20, 20)
    edges = [
        powers,
        np.nextafter(powers, 0),
        np.nextafter(powers, np.inf),
        powers * (1 - 4e-9),
        [0.0, -0.0, 1e300, 5e-324],
    ]
    return np.concatenate([any_size, short, ties, *edges])


@pytest.mark.parametrize("digits", [8, 11])
@pytest.mark.parametrize("seed", range(3))
def test_cells_are_those_that_python_formats(seed, digits):
    values = awkward(seed)
    cells = number_cells(values, "-999.25", digits).tolist()
    assert [cell.decode().lstrip() for cell in cells] == [plain_number(each, digits) for each in values]
    assert min(len(cell) - len(cell.lstrip()) for cell in cells) == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_shortest_digits_are_those_of_a_json_encoder(seed):
    values = awkward(seed)
    found = [row.tobytes().lstrip() for row in shortest(values, b" ")]
    assert found == msgspec.json.encode(values.tolist())[1:-1].split(b",")


def test_one_long_text_among_many_rows_is_written_whole():
    table = pd.DataFrame({"depth": np.arange(5000.0), "words": ["é" * 600_000, *["a"] * 4999]})
    assert delimited(table).decode() == table.to_csv(index=False, lineterminator="\n")
