"""Memory and CPU time for a gigabyte of synthetic core photographs: python -m benchmarks.photos"""

import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import facieslab
from core.drawing.geometry import depth_bins
from core.drawing.tracks.photos import photo_tracks
from core.drawing.tracks.track import View
from tests.photos.synthetic import box
from tests.wells import planted_logs, write_las

GIGABYTE = 2**30


def write(folder: Path) -> None:
    """JPEG boxes of 24 megapixels, and one TIFF at the limit of 50."""
    random = np.random.default_rng(0)
    write_las(folder / "A.las", planted_logs(rows=4000)[0], "A")
    Image.fromarray(box(random.integers(60, 160, (30_000, 1600, 3), dtype=np.uint8), 3, 40)).save(folder / "A 1000.tif")
    Image.fromarray(box(random.integers(60, 160, (18_000, 1280, 3), dtype=np.uint8), 3, 40)).save(
        folder / "a", "JPEG", quality=90
    )
    content, top = (folder / "a").read_bytes(), 1003
    while sum(each.stat().st_size for each in folder.glob("A *")) < GIGABYTE:
        # Bytes after the end of a JPEG are ignored, and make each file its own.
        (folder / f"A {top}.jpg").write_bytes(content + str(top).encode())
        top += 3


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        writer = multiprocessing.get_context("spawn").Process(target=write, args=(Path(folder),))
        writer.start()
        writer.join()
        start = time.process_time()

        def report(what: str) -> None:
            nonlocal start
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{what}: {time.process_time() - start:.2f} s of CPU, peak {peak:.0f} MB")
            start = time.process_time()

        opened = facieslab.open_study(folder)
        engine, study = opened._engine, opened._study
        engine.facies_log(study, "A")
        report(f"Add {len(study.wells[0].photos)} photographs, and find the facies")
        (track,) = photo_tracks(engine, study, engine.whole(study, "A"))
        report("Make their overviews")
        for window in ((1000, 1400), (1050, 1070), (1060, 1062), (1060.5, 1060.6), (1060.7, 1060.8), (1001, 1001.1)):
            shapes = track.draw(View(depth_bins((1000, 1400), window))).shapes
            report(f"Show {window[0]} to {window[1]} m in {sum(len(each.data_url()) for each in shapes) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
