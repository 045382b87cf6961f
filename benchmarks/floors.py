"""Features against floors: what Pillow, NumPy, Matplotlib or the models alone take for the same work."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from benchmarks.dashboard import at_most
from benchmarks.numerics import Row, empty_cache, timed
from core.analysis.reservoir.pay import study_zones, well_properties
from core.analysis.reservoir.ranges import study_ranges
from core.drawing.printing import signed_sheet
from core.drawing.printing.paper import PNG_DPI
from core.engine.engine import Engine
from core.engine.photos import album_of
from core.exports.notes import every_note
from core.exports.registry import request_for
from core.exports.sheet import SHEETS, _signed
from core.exports.viewer.page import checked_plan, viewer_html
from core.models.classify import memberships_of
from core.petrophysics.equations import Electrical, archie
from core.study.schema import Study
from core.workspace.study_file import read_study

SAMPLED_WELLS = 4


def _photographs(engine: Engine, study: Study) -> Row:
    """Each is decoded twice: to check it and find its columns, and to cut those out."""
    files = [engine.locate(photo.file) for entry in study.wells for photo in entry.photos]
    ours, _ = timed(
        lambda: (engine.troubles(study), [album_of(engine, study, engine.whole(study, n)) for n in study.names])
    )
    peer, _ = timed(lambda: [Image.open(file).load() and None for file in files])
    return at_most(f"Reading {len(files)} photographs and their wells", "Pillow decoding each", None, ours, peer, "s")


def _ranges(engine: Engine, study: Study) -> Row:
    study_zones(engine, study)
    ours, _ = timed(lambda: study_ranges(engine, study))
    exponents = np.random.default_rng(0).normal(2, 0.1, (study.pay.uncertainty.draws, 2))
    peer = 0.0
    for found in (well_properties(engine, study, name) for name in study.names):
        porosity = found.volumes.porosity[found.flags(study.pay)[0] == 1]
        peer += timed(lambda phi=porosity: [archie(1 / phi, phi, Electrical(0.03, 1, *each)) for each in exponents])[0]
    return at_most("Low, base and high", "Archie's equation alone, in each case's net", None, ours, peer, "s")


def _sheets(engine: Engine, study: Study) -> Row:
    """The peer is timed on a few wells."""
    notes, peer = every_note(engine, study), 0.0
    ours, _ = timed(lambda: list(SHEETS.files(request_for(engine, study))))

    def save(pages: list) -> None:
        with PdfPages(io.BytesIO()) as pdf:
            for page in pages:
                pdf.savefig(page, dpi=PNG_DPI)

    for name in study.names[:SAMPLED_WELLS]:
        pages = list(signed_sheet._pages(_signed(engine, study, name, notes), None))
        peer += timed(partial(save, pages))[0] * len(study.names) / SAMPLED_WELLS
    return at_most(f"The sheets of {len(study.names)} wells", "Matplotlib saving their pages", None, ours, peer, "s")


def _viewer(engine: Engine, study: Study) -> Row:
    request = request_for(engine, study)
    case = checked_plan(request).cases[0]
    ours, _ = timed(lambda: viewer_html(request))
    with empty_cache() as cache:
        fresh = Engine(cache, engine.root)
        studies = [case.at(path, study.model.algorithm, k) for path in case.paths for k in case.ks]
        fresh.features(study)

        def classify() -> None:
            for each in studies:
                for well in fresh.features(each).wells:
                    memberships_of(fresh.model(each), well, each.model.k)

        peer, _ = timed(classify)
    return at_most("Building the viewer", f"its {len(studies)} fits and their memberships", None, ours, peer, "s")


def measure(path: Path) -> Iterator[Row]:
    """The rows for a study of `benchmarks.full_study`."""
    with empty_cache() as cache:
        engine = Engine(cache, path.parent)
        study = engine.resolve(read_study(path))
        for of_feature in (_photographs, _ranges, _sheets, _viewer):
            yield of_feature(engine, study)
