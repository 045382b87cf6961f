"""The rock model on the 20 FORCE wells, beside a loop of SciPy's `nnls`: ``python -m benchmarks.rock_speed``.

The peer finds eight volumes at each depth from whichever of four logs it has. It names no rock and no fluid.
"""

from functools import partial

import msgspec
import numpy as np
from scipy.optimize import nnls

from benchmarks.dashboard import force_files
from benchmarks.numerics import Row, row, show, timed
from core.base.arrays import Floats
from core.files.read import read_file
from core.petrophysics.rock.catalogue import SOLIDS, standard_catalogue
from core.petrophysics.rock.inputs import model_logs
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.reading import RockModel, read_rock
from core.petrophysics.rock.settings import RockSettings
from core.petrophysics.rock.states import states_of
from core.prepare.pipeline import prepare_well
from core.prepare.steps.settings import PrepareSettings

ERRORS = np.array([10, 0.02, 0.02, 4, 0.01])
"""Of gamma ray, density, neutron, sonic and the volumes' sum."""


def _least_squares(ends: Floats, logs: Floats) -> None:
    targets = np.vstack([logs[:4], np.ones(logs.shape[1])]).T / ERRORS
    for target, have in zip(targets, np.isfinite(targets), strict=True):
        if have.sum() > 1:
            nnls(ends[have], target[have])


def rows() -> list[Row]:
    wells = [prepare_well(read_file(path).wells[0], PrepareSettings()) for path in force_files()]
    if not wells:
        return []
    model = RockModel(standard_catalogue(), Levels())
    ends = np.array([(*msgspec.structs.astuple(each)[:4], 1) for each in model.catalogue.end_points.values()])
    solve = partial(_least_squares, ends[: SOLIDS + 1].T / ERRORS[:, None])
    states_of(model.catalogue)
    ours, _ = timed(lambda: [read_rock(well, model, RockSettings(), None) for well in wells])
    peer, _ = timed(lambda: [solve(model_logs(well.logs)) for well in wells])
    figures = f"{ours:.2f} s against {peer:.2f} s for {sum(len(well.logs.depth_m) for well in wells):,} depths"
    return [row(f"The rock model on one core, {len(wells)} FORCE wells", "a loop of `nnls`", 10, peer / ours, figures)]


if __name__ == "__main__":
    for line in rows():
        show(line)
