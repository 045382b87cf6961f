"""Memory and CPU time for a gigabyte of synthetic core photographs: python -m benchmarks.photos"""

import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from components.server.factory import create_app
from components.server.lab import Lab
from core.analysis.preparation.stages import core_match
from core.commands.opening import open_paths
from core.drawing.geometry import depth_bins
from core.drawing.tracks.photos import photo_tracks
from core.drawing.tracks.track import View
from tests.photos.synthetic import box
from tests.wells import planted_logs, write_las

GIGABYTE = 2**30


def write(folder: Path) -> None:
    """JPEG boxes of 24 megapixels, and one TIFF at the limit of 32."""
    random = np.random.default_rng(0)
    write_las(folder / "A.las", planted_logs(rows=4000)[0], "A")
    Image.fromarray(box(random.integers(60, 160, (18_900, 1600, 3), dtype=np.uint8), 3, 40)).save(folder / "A 1000.tif")
    Image.fromarray(box(random.integers(60, 160, (18_000, 1280, 3), dtype=np.uint8), 3, 40)).save(
        folder / "a", "JPEG", quality=90
    )
    content, top = (folder / "a").read_bytes(), 1003
    (folder / "a").unlink()
    while sum(each.stat().st_size for each in folder.glob("A *")) < GIGABYTE:
        # Bytes after the end of a JPEG are ignored, and make each file its own.
        (folder / f"A {top}.jpg").write_bytes(content + str(top).encode())
        top += 3


def timed(what: str, work: Callable[[], Any]) -> Any:
    """Do the work on a thread of its own, as the dashboard would, and print its cost."""
    start = time.process_time()
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(work).result()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{what}: {time.process_time() - start:.2f} s of CPU, peak {peak:.0f} MB")
    return result


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        writer = multiprocessing.get_context("spawn").Process(target=write, args=(Path(folder),))
        writer.start()
        writer.join()
        lab = Lab(Path(home))
        study = timed("Add the files", lambda: open_paths([Path(folder)], lab.library.files, lab.engine))
        timed("Start the dashboard", lambda: create_app(lab, study))
        timed("Find the facies", lambda: lab.engine.facies_log(study, "A"))
        well = lab.engine.whole(study, "A")
        (track,) = timed(f"Make {len(well.photos)} overviews", lambda: photo_tracks(lab.engine, study, well))
        timed("Match the core", lambda: core_match(lab.engine, study, "A"))
        for window in ((1000, 1400), (1050, 1070), (1060, 1062), (1060.5, 1060.6), (1060.7, 1060.8), (1001, 1001.1)):
            drawn = timed(f"Show {window} m", partial(track.draw, View(depth_bins((1000, 1400), window))))
            print(f"  {sum(len(each.data_url()) for each in drawn.shapes) / 1000:.0f} kB are sent")


if __name__ == "__main__":
    main()
