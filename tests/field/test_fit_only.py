import numpy as np
import pytest

from core.analysis.reservoir.pay import pay_notes, study_zones, well_properties
from core.base.errors import InputError
from core.drawing.tracks.well import home_range
from tests.exports.commands import facieslab, run, table, write_study
from tests.reservoir.test_pay import opened
from tests.wells import planted_logs, write_core, write_las


@pytest.fixture(scope="module")
def cored(tmp_path_factory):
    """A has core from 1000 to 1040 m, in 90 m of logs. B has none."""
    folder = tmp_path_factory.mktemp("cored")
    for seed, name in enumerate("AB"):
        write_las(folder / f"{name}.las", planted_logs(seed)[0], name)
    write_core(folder / "core.csv", beds=4)
    (folder / "tops.csv").write_text("formation,top\nUpper,1000\nLower,1060\n")
    wells = [{"logs": "A.las", "core": "core.csv", "tops": "tops.csv"}, {"logs": "B.las"}]
    engine, cut = opened(write_study(folder, wells, zone={"kind": "core", "margin_m": 0}, model={"k": 3}))
    return engine, cut, cut.updated({"zone.fit_only": True})


def test_the_fit_is_that_of_the_zone_and_the_facies_are_of_the_whole_well(cored):
    engine, cut, kept = cored
    np.testing.assert_array_equal(engine.features(kept).samples.matrix, engine.features(cut).samples.matrix)
    inside, whole = engine.facies_log(cut, "A"), engine.facies_log(kept, "A")
    np.testing.assert_array_equal(whole.numbers_at(inside.depth_m), inside.numbers)
    assert [np.count_nonzero(engine.facies_log(kept, name).numbers) for name in "AB"] == [900, 900]
    assert len(engine.prepared(kept, "A").logs.depth_m) == 900
    assert home_range(engine, kept, "A") == pytest.approx(home_range(engine, cut, "A"))
    (said,) = [str(note) for note in engine.features(kept).notes if note.well == "B" and "fit" in str(note)]
    assert "it has no core" in said


def test_formations_are_summed_whole_and_a_zone_that_cuts_one_says_so(cored):
    engine, cut, kept = cored
    gross = {row.zone: row.along.gross_m for row in study_zones(engine, kept, ["A"])}
    assert gross == pytest.approx({"Whole well": 90, "Upper": 60, "Lower": 30})
    notes = pay_notes(well_properties(engine, cut, "A"), study_zones(engine, cut, ["A"]))
    assert [note.affects_m for note in notes if "sums of Upper leave out" in str(note)] == [pytest.approx(20, abs=0.15)]


def test_a_zone_that_no_well_has_is_refused_and_not_taken_for_the_whole_well(cored):
    engine, _, kept = cored
    with pytest.raises(InputError, match="no Middle"):
        engine.fit(kept.updated({"zone.kind": "formations", "zone.formations": ["Middle"]}))


@pytest.mark.parametrize("algorithm", ["kmeans", "trained"])
def test_apply_gives_the_facies_and_sums_of_run(cored, tmp_path, algorithm):
    folder, zone = cored[0].root, {"kind": "formations", "formations": ["Upper"], "fit_only": True}
    wells = [{"logs": "A.las", "core": "core.csv", "tops": "tops.csv"}]
    run(write_study(folder, wells, zone=zone, model={"algorithm": algorithm, "k": 3}), tmp_path / "run")
    files = [folder / name for name in ("A.las", "core.csv", "tops.csv")]
    facieslab("apply", tmp_path / "run/model.json", *files, "--out", tmp_path / "out")
    assert table(tmp_path / "run/zones.csv").zone.tolist() == ["Upper", "Lower"]
    for name in ("zones.csv", "beds.csv"):
        assert (tmp_path / "out" / name).read_text() == (tmp_path / "run" / name).read_text()
