"""A rock looks the same in every well, and a short core can be zoomed to."""

import json

from components.shared.tracks.core_zoom import core_zoom
from core.drawing.tracks.core import core_tracks
from core.facies.draft import Draft
from tests.wells import planted_logs, study_of, write_core


def test_a_rock_keeps_its_colour_in_a_well_that_lacks_the_others(tmp_path):
    (tmp_path / "a.csv").write_text("top,base,lithology\n1000,1010,argillaceous sandstone\n1010,1020,sandstone\n")
    (tmp_path / "b.csv").write_text("top,base,lithology\n1000,1010,argillaceous sandstone\n")
    engine, study = study_of(tmp_path, planted_logs()[0], planted_logs(1)[0], well={"core": "a.csv"})
    study = study.updated({"wells.1.core": "b.csv"})
    first, second = (core_tracks(engine, study, engine.prepared(study, name).core)[0] for name in "AB")
    clayey, clean = (first.colours[code] for code in first.codes)
    assert second.colours[second.codes[0]] == clayey != clean
    assert first.codes[1] == 0


def test_only_a_short_core_gets_a_zoom_to_each_run(tmp_path):
    (tmp_path / "a.csv").write_text("top,base,lithology\n1010,1015,sandstone\n1060,1070,shale\n")
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": "a.csv", "core_shift_m": 2})
    ranges = json.loads(getattr(core_zoom(engine, study, "A"), "data-ranges"))
    assert [[round(end) for end in run] for run in ranges] == [[1009, 1020], [1059, 1075]]
    assert core_zoom(engine, study.updated({"wells.0.core": write_core(tmp_path / "all.csv").name}), "A") is None
    assert core_zoom(engine, study.updated({"wells.0.core": None}), "A") is None


def test_the_core_keeps_the_schemes_colours_when_a_well_becomes_predicted(tmp_path):
    (tmp_path / "a.csv").write_text(
        "top,base,lithology\n1000,1005,sandstone\n1005,1010,silty sandstone\n1020,1030,shale"
    )
    (tmp_path / "b.csv").write_text("top,base,lithology\n1000,1010,bad sandstone\n")
    engine, study = study_of(tmp_path, planted_logs()[0], planted_logs(1)[0], well={"core": "a.csv"})
    study = study.updated({"wells.1.core": "b.csv"})
    draft = Draft(rows=[], loose=[])
    draft.add_core_classes(engine.core_rows(study).classes)
    study = study.updated({"scheme": draft.scheme().model_dump(), "wells.1.role": "predict"})
    in_scheme = {facies.name: facies.colour for facies in study.scheme.facies}
    assert len(in_scheme) == 4
    (track,) = core_tracks(engine, study, engine.prepared(study, "B").core)
    assert dict(zip(track.names, track.colours, strict=True)) == in_scheme


def test_a_facies_second_rock_takes_no_other_facies_colour(tmp_path):
    (tmp_path / "a.csv").write_text(
        "top,base,lithology\n1000,1005,sandstone\n1005,1010,silty sandstone\n1020,1030,shale"
    )
    facies = [
        {"code": 1, "colour": "#f7e463", "core": ["Sandstone", "silty sandstone"]},
        {"code": 2, "colour": "#dfa63f", "core": ["shale"]},
    ]
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": "a.csv"}, scheme={"facies": facies})
    (track,) = core_tracks(engine, study, engine.prepared(study, "A").core)
    assert track.colours[:2] == ("#f7e463", "#dfa63f")
    assert len(set(track.colours)) == 3
