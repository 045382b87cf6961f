import numpy as np
import pytest

from core.analysis.reservoir.histograms import log_histograms
from core.analysis.reservoir.parameter_grid import parameter_grid, with_cell
from core.analysis.reservoir.volumes import well_volumes
from tests.exports.commands import write_study
from tests.reservoir.test_pay import opened
from tests.wells import planted_logs, write_las


def four_wells(folder):
    """D's gamma ray reads twice too high, and it has no tops."""
    for seed, name in enumerate("ABCD"):
        logs = planted_logs(seed, rows=300, step=0.3)[0]
        write_las(folder / f"{name}.las", logs.assign(GR=logs.GR * (2 if name == "D" else 1)), name)
    (folder / "tops.csv").write_text("formation,top,base\nBrent Gp,1000,1090\nNess Fm,1000,1060\nEtive Fm,1060,1090\n")
    return write_study(folder, [*({"logs": f"{name}.las", "tops": "tops.csv"} for name in "ABC"), {"logs": "D.las"}])


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    return opened(four_wells(tmp_path_factory.mktemp("field")))


def test_the_well_that_is_off_scale_is_marked_in_the_grid_and_the_histograms(field):
    grid = parameter_grid(*field, "shale_gr")
    assert [place for place, cell in grid.cells.items() if cell.outlier] == [("D", None)]
    assert ("D", "Ness Fm") not in grid.cells
    assert {(cell.typed, cell.idle) for cell in grid.cells.values()} == {(None, True)}
    unlike = {each.log: np.array(each.wells)[each.outlier].tolist() for each in log_histograms(*field, None)}
    assert unlike == {"gamma": ["D"], "density": [], "neutron": [], "sonic": [], "deep": []}
    assert log_histograms(*field, "Ness Fm")[0].wells == ("A", "B", "C")


@pytest.mark.parametrize("seed", range(4))
def test_the_narrowest_cell_wins_in_whatever_order_they_are_typed_and_clearing_leaves_nothing(field, seed):
    engine, bare = field
    typed = [(None, None), ("A", None), ("D", None), (None, "Brent Gp"), (None, "Etive Fm"), ("A", "Etive Fm")]
    values = dict(zip(typed, (1.5, 1.6, 1.7, 1.8, 1.9, 2.1), strict=True))
    study = bare
    for at in np.random.default_rng(seed).permutation(2 * len(typed)):
        study = with_cell(study, "mn"[at % 2], typed[at // 2], values[typed[at // 2]])
    for key in "mn":
        grid = parameter_grid(engine, study, key)
        assert {place: cell.typed for place, cell in grid.cells.items() if cell.typed} == values
        assert all(cell.typed in (None, cell.used) for cell in grid.cells.values())
        for well, ends in {"A": [1.8, 2.1], "B": [1.8, 1.9], "D": [1.7, 1.7]}.items():
            assert well_volumes(engine, study, well).used(key)[[5, -5]].tolist() == ends
        assert [grid.cells["B", each].used for each in (None, "Ness Fm", "Etive Fm")] == [1.5, 1.8, 1.9]
    assert len(study.prepare.volumes.local) == len(typed) - 1
    for place in typed:
        study = with_cell(with_cell(study, "m", place, None), "n", place, None)
    assert study == bare
