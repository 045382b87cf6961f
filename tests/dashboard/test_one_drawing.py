"""The printed page holds the same shapes as the screen, whatever the kind of track."""

import base64
from dataclasses import dataclass

import numpy as np
import pytest
from matplotlib.collections import Collection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

from core.drawing.printing.paper import Sheet
from core.drawing.printing.track_bodies import Frame, draw_body
from core.drawing.printing.track_sheets import WellSheet, overview
from core.drawing.screen.tracks import depth_figure
from core.drawing.shapes import Drawing, Heading, Stroke
from core.drawing.tracks.classes import Classes, Spans
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.stack import Stack
from core.drawing.tracks.track import Group
from core.study.schema import Scale

DEPTH, UNIT = np.linspace(100, 140, 81), Scale(left=0, right=1)
WAVE = 0.5 + 0.7 * np.sin(DEPTH / 3)
BEDS = np.array([100.0, 110, 130]), np.array([110.0, 125, 140]), np.array([0, 1, 0]), ("a", "b"), ("#110000", "#220000")


@dataclass(frozen=True)
class Zigzag:
    """A kind of track that neither back end has heard of."""

    width: float = 1.0

    def depths(self):
        return [100, 140]

    def heading(self):
        return Heading("Zigzag")

    def legend(self, top_m, base_m):
        return None

    def draw(self, view):
        return Drawing([Stroke("zigzag", np.array([0.1, 0.9, 0.2]), np.array([100.0, 120, 140]), "#000011")])


TRACKS = {
    "band and wrap": Curves((Line("A", "", DEPTH, WAVE, UNIT, "#001100", spread=0 * WAVE + 0.1, shaded=True),)),
    "crossover": Curves(
        (Line("A", "", DEPTH, WAVE, UNIT, "#001100"), Line("B", "", DEPTH, 1 - WAVE, UNIT, "#002200")), True
    ),
    "points": Curves((Line("A", "", DEPTH, WAVE, UNIT, "#001100", markers=True),)),
    "facies": Classes("F", *BEDS, edged=Spans(np.array([112.0]), np.array([114.0]))),
    "core": Classes("C", *BEDS, patterns=("sand", "shale")),
    "stack": Stack(
        "S", DEPTH, np.column_stack([WAVE.clip(0, 1), 1 - WAVE.clip(0, 1)]), ("a", "b"), ("#110000", "#220000")
    ),
    "a new kind": Zigzag(),
}


def unpacked(values):
    return np.frombuffer(base64.b64decode(values["bdata"]), "<f4").astype(float)


def outline(colour, x, depth):
    points = np.column_stack([x, depth])
    return to_hex(colour), np.unique(points[np.isfinite(points).all(axis=1)].round(2) + 0.0, axis=0)


def on_screen(track):
    for trace in depth_figure([Group((track,))], view="")["data"][2:-1]:
        if trace.get("painted") == "stripes":
            edges, codes = unpacked(trace["y"]), unpacked(trace["z"])
            for code, colour in enumerate(trace["colours"]):
                ends = np.r_[edges[:-1][codes == code], edges[1:][codes == code]]
                yield outline(colour, np.repeat([0, 1], len(ends)), np.tile(ends, 2))
        elif trace["painted"] == "boxes":
            ends = unpacked(trace["y"])
            yield outline(trace["colour"], np.repeat(trace["x"], len(ends)) / track.width, np.tile(ends, 2))
        else:
            yield outline(trace["colour"], unpacked(trace["x"]) / track.width, unpacked(trace["y"]))


def on_paper(track):
    sheet = Sheet(100, 200)
    draw_body(Frame(sheet, 0, 100, 0, 200, 100, 140), track)
    gridded = bool(track.heading().scales)
    for artist in sheet.figure.artists[gridded:-1]:
        if not isinstance(artist, Collection):
            line = isinstance(artist, Line2D)
            x, y = artist.get_xydata().T if line else artist.get_path().vertices.T
            yield outline(artist.get_color() if line else artist.get_facecolor(), x / 100, 100 + y / 5)


@pytest.mark.parametrize("track", TRACKS.values(), ids=TRACKS)
def test_print_has_the_screens_shapes(track):
    screen, paper = list(on_screen(track)), list(on_paper(track))
    assert [colour for colour, _ in screen] == [colour for colour, _ in paper] != []
    for (_, first), (_, second) in zip(screen, paper, strict=True):
        apart = np.abs(first[:, None] - second).max(axis=2)
        assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 0.011


def test_hatching_is_on_screen_and_on_paper():
    track, sheet = Classes("F", *BEDS, faint=Spans(np.array([112.0]), np.array([114.0]))), Sheet(100, 200)
    (hatched,) = (trace for trace in depth_figure([Group((track,))], view="")["data"] if trace.get("colour") == "")
    draw_body(Frame(sheet, 0, 100, 0, 200, 100, 140), track)
    (printed,) = (artist for artist in sheet.figure.artists if artist.get_hatch())
    assert set(unpacked(hatched["y"])) == set(100 + printed.get_path().vertices[:, 1] / 5) == {112, 114}


def test_a_new_kind_of_track_gets_its_heading_on_a_sheet():
    figure = overview(WellSheet("A", "", (Zigzag(),), None, 100, 140))
    assert "Zigzag" in [text.get_text() for text in figure.texts]


def test_the_hover_is_given_true_samples_however_many_there_are():
    depth = 0.125 * np.arange(40_000)
    values = np.random.default_rng(0).integers(0, 1000, len(depth)).astype(float)
    track = Curves((Line("A", "", depth, values, UNIT, "#000000"),))
    (reading,) = depth_figure([Group((track,))], view="")["depth"]["tracks"][0]["readings"]
    rows = (unpacked(reading["depth"]) / 0.125).astype(int)
    assert np.array_equal(unpacked(reading["values"]), values[rows])
    assert np.ptp(np.diff(rows)) <= 1
