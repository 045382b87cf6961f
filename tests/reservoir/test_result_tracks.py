import numpy as np
import pytest

from core.base.cache import Cache
from core.drawing.printing.figures import well_sheet
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.well import measured_tracks, track_choices
from core.engine.engine import Engine
from core.workspace.study_file import read_study
from tests.exports.commands import exported
from tests.reservoir.test_pay import deviated_well

NAMES = ["reservoir: volumes", "reservoir: permeability", "reservoir: net and pay"]


@pytest.fixture
def opened(tmp_path):
    engine = Engine(Cache(), tmp_path)
    return engine, engine.resolve(read_study(deviated_well(tmp_path, display={"tracks": NAMES})))


def titles(tracks):
    return [each.lines[0].label if isinstance(each, Curves) else each.title for each in tracks]


def test_chosen_results_are_printed_with_the_net_of_the_sums(opened):
    engine, study = opened
    assert track_choices(engine, study, "A")[-6:-3] == NAMES
    tracks = well_sheet(engine, study, "A").tracks
    assert titles(tracks)[:6] == ["Vsh", "Porosity", "Sw", "k", "Net", "Pay"]
    net = tracks[4]
    assert np.sum((net.base_m - net.top_m)[net.codes == 0]) == pytest.approx(27, abs=0.01)


def test_results_that_cannot_work_spoil_no_other_track(opened):
    engine, study = opened
    bare = study.updated({"pay": None, "permeability": None})
    assert "reservoir: net and pay" in track_choices(engine, bare, "A")
    assert titles(measured_tracks(engine, bare, "A")) == ["Vsh", "Porosity", "k", "Net", "Lithology"]
    tracks = measured_tracks(engine, study.updated({"pay.net_from": "facies", "permeability.curve": None}), "A")
    assert titles(tracks)[:5] == ["Vsh", "Porosity", "Sw", "k", "Net"]
    assert "needs 10 plugs" in tracks[3].help
    assert "no facies of the scheme is marked as net" in tracks[4].help


def test_the_flags_leave_the_printed_key_of_the_facies(opened):
    words = [key.words for key in well_sheet(*opened, "A").keys]
    assert {facies.title for facies in opened[0].legend(opened[1]).facies} | {"Unknown"} <= set(words)


def test_the_report_draws_the_results_though_no_track_is_chosen(opened):
    page = exported(opened[0], opened[1].updated({"display.tracks": None}), "report.html", wells=("A",)).decode()
    assert 'alt="Logs and results of A"' in page
