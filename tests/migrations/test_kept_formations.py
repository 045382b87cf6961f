"""Format 1's "Keep formations" steps keep the same rock as part of the zone. The wells are synthetic."""

import json
from pathlib import Path

import pytest

from core.base.errors import InputError
from core.study.edits import with_well_renamed
from core.wells.runs import runs
from tests.exports.commands import facieslab, table
from tests.wells import planted_logs, study_of, write_las

TOPS = [("Top Gp", 1000), ("A Fm", 1000), ("B Fm", 1020), ("Low Gp", 1050), ("C Fm", 1050), ("D Fm", 1070)]


def keep(*formations, **more):
    return {"kind": "formations", "formations": list(formations)} | more


def opened(folder, *steps, **tables):
    wells = []
    for seed, name in enumerate("AB"):
        write_las(folder / f"{name}.las", planted_logs(seed)[0], name)
        wells.append({"logs": f"{name}.las", "tops": "tops.csv"})
    rows = (f"{name},{unit},{top}" for name in "AB" for unit, top in TOPS)
    (folder / "tops.csv").write_text("\n".join(["well,formation,top_m", *rows]))
    return study_of(folder, planted_logs()[0], format=1, wells=wells, prepare={"steps": list(steps)}, **tables)


def spans(engine, study, name):
    depth = engine.facies_log(study, name).depth_m
    return [(round(depth[start]), round(depth[stop - 1])) for start, stop in runs(depth)]


@pytest.mark.parametrize(
    ("steps", "zone", "in_a", "in_b"),
    [
        ([keep("B Fm")], {}, [(1020, 1050)], None),
        ([keep("B Fm", enabled=False)], {}, [(1000, 1090)], None),
        ([keep("D Fm", well="b")], {}, [(1000, 1090)], [(1070, 1090)]),
        ([keep("Low Gp"), keep("B Fm", "C Fm", well="B")], {}, [(1050, 1090)], [(1050, 1070)]),
        ([keep("Top Gp"), keep("B Fm", "C Fm")], {}, [(1020, 1050)], None),
        ([keep("Top Gp")], {"kind": "tops", "from_top": "B Fm"}, [(1020, 1050)], None),
        ([keep("A Fm"), keep("D Fm")], {}, [(1000, 1020), (1070, 1090)], None),
        ([keep("A Fm", well="B"), keep("B Fm", well="B")], {}, [(1000, 1090)], [(1000, 1050)]),
    ],
)
def test_the_steps_keep_their_rock(tmp_path, steps, zone, in_a, in_b):
    engine, study = opened(tmp_path, *steps, zone=zone)
    assert study.prepare.steps == ()
    assert [spans(engine, study, name) for name in "AB"] == [in_a, in_b or in_a]


def test_steps_for_all_wells_become_the_zone_itself(tmp_path):
    zone = opened(tmp_path, keep("A Fm"), keep("D Fm"), zone={"separate": True})[1].zone
    assert (zone.kind, zone.formations, zone.limits, zone.modelled_apart) == ("formations", ("A Fm", "D Fm"), (), ())


def test_a_limit_follows_its_well_to_a_new_name(tmp_path):
    engine, study = opened(tmp_path, keep("D Fm", well="B"))
    study = study.updated({"wells.1.tops": None, "wells.1.top_picks": [{"formation": "D Fm", "top_m": 1080}]})
    assert spans(engine, with_well_renamed(study, tmp_path, "B", "North"), "North") == [(1080, 1090)]


@pytest.mark.parametrize(
    ("step", "words"),
    [(keep("A Fm", well="Z"), "no well 'Z'"), (keep("A Fm", "X Fm", well="B"), "no formation 'X Fm'")],
)
def test_a_slip_is_still_refused(tmp_path, step, words):
    engine, study = opened(tmp_path, step)
    with pytest.raises(InputError, match=words):
        engine.legend(study)


@pytest.mark.parametrize(("tops", "depths"), [(["tops.csv"], (1020, 1050)), ([], (1000, 1090))])
def test_a_saved_model_keeps_its_formations(tmp_path, tops, depths):
    opened(tmp_path)
    model = json.loads((Path(__file__).parents[1] / "exports/samples/model_1_trained.json").read_text("utf-8"))
    model["prepare"]["steps"].append(keep("B Fm", enabled=True, well=None))
    (tmp_path / "model.json").write_text(json.dumps(model))
    facieslab("apply", *(tmp_path / name for name in ("model.json", "B.las", *tops)), "--out", tmp_path / "out")
    found = table(tmp_path / "out/facies.csv").depth_m
    assert (round(found.min()), round(found.max())) == depths
