"""A study that uses every feature: logs, tops, core, plugs, well heads, photographs and an Rw.

With FACIESLAB_DATA its logs are pieces of real ones, gaps included. All else is synthetic.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import tomli_w
from PIL import Image

from benchmarks import synthetic_field
from benchmarks.real_field import LOGS, real_files
from benchmarks.synthetic_field import BED_ROWS, CORED_SHARE, STEP_M, TOP_M
from core.base.arrays import Floats, Ints
from core.files.read import read_file
from tests.photos.synthetic import box

RW = 0.03
BOX_M, BOX_EVERY_M = 3.0, 15.0
FIELD_M = 20_000


def _real(count: int, rows: int) -> Iterator[tuple[Ints, Floats]]:
    """Consecutive pieces of the real wells' rows that have a gamma ray and a density. Beds are classed by gamma ray."""
    wells = (read_file(path).wells[0].logs.curves for path in real_files())
    logs = np.vstack([np.column_stack([own[name].values for name in LOGS]) for own in wells if own.keys() >= {*LOGS}])
    logs = logs[np.isfinite(logs[:, :2]).all(axis=1)]
    for number in range(count):
        turn = number * rows // len(logs)
        piece = logs.take(range(number * rows, (number + 1) * rows), axis=0, mode="wrap") * (1 + 0.002 * turn)
        yield np.digitize(piece[::BED_ROWS, 0], (40, 60, 80, 100)), piece


def _box_photograph(path: Path) -> bytes:
    """A JPEG of four megapixels: three columns of mottled rock."""
    mottled = np.random.default_rng(0).integers(60, 160, (900, 60, 3), dtype=np.uint8)
    Image.fromarray(box(np.asarray(Image.fromarray(mottled).resize((480, 7200))), 3, 40)).save(path, "JPEG", quality=90)
    return path.read_bytes()


def write_study(folder: Path, count: int, rows: int) -> Path:
    """The study's file. Plugs, core and photographs grow in number with the wells and with their length."""
    path = synthetic_field.write_study(folder, count, rows, _real if real_files() else synthetic_field.invented)
    study, image = tomllib.loads(path.read_text()), _box_photograph(folder / "box")
    places = np.random.default_rng(2).uniform(0, FIELD_M, (2, count))
    names = [f"Synthetic {number:03}" for number in range(count)]
    heads = {"well": names, "x (m)": 450_000 + places[0], "y (m)": 6_500_000 + places[1], "KB (m)": 25}
    pd.DataFrame(heads).to_csv(folder / "heads.csv", index=False)
    for name, entry in zip(names, study["wells"], strict=True):
        entry |= {"head": "heads.csv", "photos": []}
        for top_m in np.arange(TOP_M, TOP_M + CORED_SHARE * rows * STEP_M, BOX_EVERY_M).tolist():
            # Bytes after the end of a JPEG are ignored, and make each file its own.
            (photo := folder / f"{name} {top_m:g}.jpg").write_bytes(image + photo.name.encode())
            entry["photos"].append({"file": photo.name, "top_m": top_m, "base_m": top_m + BOX_M})
    path.write_text(tomli_w.dumps(study | {"prepare": {"volumes": {"rw": RW}}}))
    return path
