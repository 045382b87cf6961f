"""Photographs beside the logs: shifted, matched, drawn, described and bundled."""

import io

import numpy as np
import pytest
from PIL import Image

import facieslab
from core.analysis.preparation.photo_edits import PROPOSED, with_bed_described, with_layout
from core.analysis.preparation.stages import core_match
from core.analysis.statistics.typical_rock import typical_pieces
from core.drawing.geometry import depth_bins
from core.drawing.printing.paper import Sheet, figure_bytes
from core.drawing.printing.track_bodies import Frame, draw_body
from core.drawing.tracks.photos import photo_tracks
from core.drawing.tracks.track import View
from core.engine.photos import album_of, layouts
from core.files.photos.columns import propose
from tests.photos.synthetic import box, colour_at, save, strip
from tests.wells import ROCKS, planted_logs, study_of

OFF_M = 2.0


@pytest.fixture
def photographed(tmp_path):
    """A well whose core is labelled 2 m too shallow."""
    photo = {"file": save(tmp_path / "core.png", strip(1003, 1057)), "top_m": 1003 - OFF_M, "base_m": 1057 - OFF_M}
    return study_of(tmp_path, planted_logs()[0], well={"photos": [photo]})


def seen(engine, study, depths):
    album = album_of(engine, study, engine.whole(study, "A"))
    return np.array([np.asarray(album.image(at - 0.05, at + 0.05, (3, 3)))[1, 1] for at in depths], dtype=float)


def test_core_match_finds_the_shift_from_the_photograph_alone(photographed):
    engine, study = photographed
    match = core_match(engine, study, "A")
    assert (match.method, match.shift_m) == ("photograph", pytest.approx(OFF_M, abs=0.11))
    begun = with_bed_described(engine, with_bed_described(engine, study, "A", 1002, 1005, "x"), "A", 1005, 1007, "y")
    assert core_match(engine, begun, "A").shift_m == match.shift_m
    depths = [1009.5, 1010.5, 1049.5, 1050.5]
    assert seen(engine, study.updated({"wells.0.core_shift_m": OFF_M}), depths) == pytest.approx(
        colour_at(depths), abs=8
    )


def test_each_run_of_one_photograph_moves_by_its_own_shift(photographed):
    engine, study = photographed
    step = {"kind": "core_shift", "well": "A", "top_m": 1033, "base_m": 1060, "shift_m": OFF_M + 4}
    study = study.updated({"wells.0.core_shift_m": OFF_M, "prepare.steps": [step]})
    expected = [*colour_at([1019.5, 1020.5]), (0, 0, 0), *colour_at([1039.5, 1040.5])]
    assert seen(engine, study, [1019.5, 1020.5, 1037, 1043.5, 1044.5]) == pytest.approx(np.array(expected), abs=8)


def test_a_zoom_sends_no_more_rows_and_resolves_laminae_finer_than_the_overview(tmp_path):
    laminae = np.tile(np.repeat(np.uint8([30, 220]), 2), 1000)[:, None, None].repeat(400, 1).repeat(3, 2)
    photo = {"file": save(tmp_path / "core.png", laminae), "top_m": 1010, "base_m": 1011}
    engine, study = study_of(tmp_path, planted_logs()[0], well={"photos": [photo]})
    (track,) = photo_tracks(engine, study, engine.whole(study, "A"))
    far, near = (
        track.draw(View(depth_bins((1000, 1090), window))).shapes for window in ((1000, 1090), (1010.5, 1010.6))
    )
    assert sum(len(each.pixels) for each in far) < 15
    assert sum(len(each.pixels) for each in near) < 1700
    column = max(near, key=lambda each: len(each.pixels)).pixels[:, 50, 0]
    assert np.count_nonzero(np.diff(column > 125)) == pytest.approx(200, abs=2)


def test_the_photograph_is_printed_at_its_depth(photographed):
    engine, study = photographed
    study, sheet = study.updated({"wells.0.core_shift_m": OFF_M}), Sheet(20, 100)
    draw_body(Frame(sheet, 0, 20, 0, 100, 1005, 1030), *photo_tracks(engine, study, engine.whole(study, "A")))
    page, depths = (
        np.asarray(Image.open(io.BytesIO(figure_bytes(sheet.figure, "png")))),
        np.array([1009.5, 1010.5, 1020.5]),
    )
    rows = ((depths - 1005) / 25 * len(page)).astype(int)
    assert page[rows, 50, :3].astype(float) == pytest.approx(colour_at(depths), abs=8)


def test_beds_described_on_the_photograph_move_with_it_and_train_the_model(photographed):
    engine, study = photographed
    study = with_bed_described(engine, study, "A", 990, 1018, "shale")
    for top, rock in zip((998, 1008, 1018, 1028, 1038, 1048), [*ROCKS] * 2, strict=True):
        study = with_bed_described(engine, study, "A", top, top + 10, rock)
    study = study.updated({"wells.0.core_shift_m": OFF_M, "model.algorithm": "trained"})
    core = engine.whole(study, "A").core
    assert list(zip(core.top_m, core.labels, strict=True))[:3] == [
        (1003, "sandstone"),
        (1010, "limestone"),
        (1020, "shale"),
    ]
    log, legend = engine.facies_log(study, "A"), engine.legend(study)
    below = [legend.facies[log.numbers[np.searchsorted(log.depth_m, at)] - 1].name.lower() for at in (1065, 1075, 1085)]
    assert below == list(ROCKS)


def test_typical_pieces_are_of_their_own_facies(photographed):
    engine, study = photographed
    study = study.updated({"wells.0.core_shift_m": OFF_M})
    pieces = typical_pieces(engine, study, ["A"])
    assert [each.number for each in pieces] == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert len({(each.number, tuple(colour_at(each.depth_m))) for each in pieces}) == 3


def test_boxes_are_adjusted_together_and_a_short_one_is_not_stretched(tmp_path):
    names = [save(tmp_path / f"{top}-{top + 12}.png", box(strip(top, top + 12), 3)) for top in (1000, 1012)]
    names += [
        save(tmp_path / "1024-1032.png", box(strip(1024, 1036), 3)),
        save(tmp_path / "1050-1060.png", strip(1050, 1060)),
    ]
    engine, study = study_of(tmp_path, planted_logs()[0], well={"photos": names})
    assert seen(engine, study, [1029.5, 1030.5]) == pytest.approx(colour_at([1029.5, 1030.5]), abs=8)
    crop = (0.1, 0.2, 0.9, 0.8)
    study = with_layout(engine, study, "A", 1, {"crop": crop})
    later = study.updated({"wells.0.photos.2": names[2]})
    for each in (study, later):
        assert [(cut.columns, cut.crop == crop) for cut in layouts(engine, each, "A")] == [*[(3, True)] * 3, (1, False)]
    assert not any(each.is_adjusted for each in with_layout(engine, study, "A", 0, PROPOSED).entry("A").photos)


def test_photographs_travel_in_a_bundle(tmp_path, photographed):
    photo = {"file": tmp_path / "core.png", "top_m": 1001, "base_m": 1055, "columns": 1}
    facieslab.new_study({"A": {"logs": tmp_path / "A.las", "photos": [photo]}}).save(tmp_path / "bundle.zip")
    (tmp_path / "core.png").unlink()
    opened = facieslab.open_study(tmp_path / "bundle.zip")
    assert seen(opened._engine, opened._study, [1005]) == pytest.approx(colour_at([1007]), abs=8)


def test_real_boxes_have_five_columns_and_a_real_strip_gives_its_shift(real_data):
    boxes = sorted((real_data / "photos/boxes").glob("*.jpg"))
    assert [propose(each, each.name).layout.columns for each in boxes] == [5] * 7
    files = "ukcs/las/204-20-6a_logs.las", "photos/strips/204_20_6a.png", "photos/strips/depths.csv"
    opened = facieslab.open_study([real_data / each for each in files])
    match = core_match(opened._engine, opened._study, opened.wells[0])
    assert (match.shift_m, match.doubt) == (pytest.approx(1.2, abs=0.15), "")
