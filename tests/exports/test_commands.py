"""Awkward wells and slips of the hand, through the commands."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from app import main
from core.analysis.scoring.transfer import alone_study
from tests.exports.commands import contents, facieslab, run, summary, table, write_study
from tests.wells import planted_logs, study_of, write_las

LOGS = planted_logs(rows=300)[0]
RECEIVERS_M = 2000 + 15.0 * np.arange(24)


def study(folder, logs, well=None, **tables):
    write_las(folder / "A.las", logs, "A")
    return write_study(folder, [{"logs": ["A.las"]} | (well or {})], **tables)


def uniform_rock(folder, change=lambda picks: picks, **tables):
    """A constant sonic, and exact straight rays at 4,000 m/s."""
    offset, depth = (each.ravel() for each in np.meshgrid(np.linspace(100, 3000, 8), RECEIVERS_M))
    picks = pd.DataFrame({"shot": offset.round(), "offset_m": offset, "depth_m": depth})
    picks["time_s"], picks["inclination_deg"] = np.hypot(offset, depth) / 4000, np.degrees(np.arctan2(offset, depth))
    change(picks).to_csv(folder / "picks.csv", index=False)
    logs = pd.DataFrame({"DEPTH": np.arange(2000.0, 2350), "DTC": 76.2})
    return study(folder, logs, {"vsp": "picks.csv"}, resolution={"path": "vsp"}, **tables)


def noisy(picks):
    noise = np.random.default_rng(0).normal(0, 0.5, len(picks))
    return picks.assign(inclination_deg=picks["inclination_deg"] + noise)


def test_smoothing_a_constant_curve_invents_no_facies(tmp_path):
    refusal = run(
        study(tmp_path, LOGS.assign(RHOB=2.3), features={"curves": ["RHOB"], "fluid": "keep"}), tmp_path / "out", code=2
    )
    assert refusal.error.startswith("study.toml: All samples have the same values")


@pytest.mark.parametrize("letter", "XC")
def test_numbered_columns_are_no_coordinates_or_calipers(tmp_path, letter):
    names = [f"{letter}{number}" for number in range(1, 6)]
    run(study(tmp_path, LOGS.set_axis(["DEPTH", *names], axis=1)), tmp_path / "out")
    found = summary(tmp_path / "out")
    assert (found["features"], found["fitted_samples"]) == (names, len(LOGS))


def test_curves_passed_over_are_named(tmp_path):
    run(study(tmp_path, LOGS[["DEPTH", "GR", "RHOB"]].rename(columns={"RHOB": "FOO"})), tmp_path / "out")
    assert any("not clustered: FOO." in note for note in summary(tmp_path / "out")["notes"])


def test_a_resistivity_that_is_already_scaled_keeps_its_negative_values(tmp_path):
    scaled = np.log10(LOGS["RDEP"]) - 2
    run(study(tmp_path, LOGS.assign(RDEP=scaled)), tmp_path / "out")
    assert summary(tmp_path / "out")["fitted_samples"] == len(LOGS)


def test_a_log_in_half_steps_with_no_unit_is_asked_about(tmp_path):
    path = tmp_path / "logs.csv"
    for top in (3000, 8000):
        LOGS.assign(DEPTH=top + np.arange(len(LOGS)) / 2).to_csv(path, index=False)
        assert "Which unit" in facieslab("inspect", path, code=2).error
    LOGS.assign(DEPTH=LOGS["DEPTH"] + 6000).to_csv(path, index=False)
    assert json.loads(facieslab("inspect", path, "--json").out)["wells"][0]["top_m"] == 7000.05


def test_uniform_rock_still_gives_its_velocities_and_no_slices(tmp_path):
    run(uniform_rock(tmp_path, noisy), tmp_path / "out")
    assert table(tmp_path / "out/vsp.csv")["vp_zero_offset"].to_numpy() == pytest.approx(4000)
    assert len(table(tmp_path / "out/beds.csv")) > 8
    assert any("say nothing about the rock" in note for note in summary(tmp_path / "out")["notes"])


def test_a_vsp_attribute_can_be_named_as_vsp_csv_heads_it(tmp_path):
    run(uniform_rock(tmp_path, noisy, features={"curves": ["vp_zero_offset", "eta"]}), tmp_path / "out")
    assert summary(tmp_path / "out")["features"] == ["VP_ZO", "ETA"]


def test_a_receiver_written_as_zeros_is_dead(tmp_path):
    def zeroed(picks):
        picks = noisy(picks)
        picks.loc[picks["depth_m"] == RECEIVERS_M[5], ["time_s", "inclination_deg"]] = 0
        return picks

    run(uniform_rock(tmp_path, zeroed), tmp_path / "out")
    assert any("from any shot: 2075.0 m" in note for note in summary(tmp_path / "out")["notes"])


@pytest.mark.parametrize(("convert", "cause"), [(np.radians, "radians"), (lambda angle: 90 - angle, "horizontal")])
def test_angles_of_another_convention_are_refused(tmp_path, convert, cause):
    path = uniform_rock(tmp_path, lambda picks: picks.assign(inclination_deg=convert(picks["inclination_deg"])))
    assert cause in run(path, tmp_path / "out", code=2).error


def test_radians_are_read_where_the_heading_says_so(tmp_path):
    def in_radians(picks):
        return picks.assign(inclination_rad=np.radians(noisy(picks)["inclination_deg"])).drop(columns="inclination_deg")

    run(uniform_rock(tmp_path, in_radians), tmp_path / "out")
    assert table(tmp_path / "out/vsp.csv")["vp0"].median() == pytest.approx(4000, rel=0.01)


def test_the_demo_never_replaces_an_edited_study(tmp_path):
    facieslab("demo", tmp_path)
    facieslab("demo", tmp_path)
    (tmp_path / "paper_a.toml").write_text("# mine")
    before = contents(tmp_path)
    assert "paper_a.toml differs" in facieslab("demo", tmp_path, code=2).error
    assert contents(tmp_path) == before


def test_a_slip_on_the_command_line_gets_one_line(tmp_path):
    run(study(tmp_path, LOGS), tmp_path / "out")
    assert "takes a study" in run(tmp_path / "A.las", tmp_path / "more", code=2).error
    refusal = facieslab("apply", tmp_path / "out/model.json", tmp_path / "no.las", "--out", tmp_path / "more", code=2)
    assert len(refusal.error.splitlines()) == 1


def test_with_no_bit_size_a_washout_is_masked_and_a_wider_hole_is_not(tmp_path):
    caliper = np.repeat([17.6, 12.3, 16.0, 12.3], [100, 100, 20, 80])
    logs = LOGS.assign(DEPTH=1000 + 4.0 * np.arange(300), CALI=caliper)
    path = study(tmp_path, logs, prepare={"steps": [{"kind": "bad_hole"}]})
    run(path, tmp_path / "out", "--features")
    lost = ~logs["DEPTH"].isin(table(tmp_path / "out/features.csv")["depth_m"])
    assert np.flatnonzero(lost).tolist() == list(range(200, 220))


def test_a_few_cored_samples_give_a_facies_no_rock(tmp_path):
    (tmp_path / "core.csv").write_text("top,base,lithology\n1000,1010,sand\n1010,1020,lime\n1020,1021,shale\n")
    run(study(tmp_path, LOGS, {"core": "core.csv"}), tmp_path / "out")
    named = [(each["name"], each["lithology"]) for each in summary(tmp_path / "out")["facies"]]
    assert named[:2] == [("sand", "sand"), ("lime", "lime")]
    assert named[2] == ("Mudstone", "")
    assert "In the core, but with no facies: shale." in summary(tmp_path / "out")["notes"]


def test_inspect_prints_to_a_pipe_that_lacks_a_letter(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("Depth,RT (Ωm)\n1,2\n", encoding="utf-8")
    pipe = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(pipe, "cp1252"))
    with pytest.raises(SystemExit, match="0"):
        main(["inspect", str(tmp_path / "a.csv")])
    assert rb"\u03a9m" in pipe.getvalue()


def test_a_well_is_fitted_alone_although_a_step_names_another(tmp_path):
    steps = [{"kind": "gain_offset", "well": "A", "curve": "GR", "gain": 1.1}]
    engine, both = study_of(tmp_path, LOGS, LOGS, prepare={"steps": steps})
    assert len(engine.fit(alone_study(engine, both, "B")).labels) == len(LOGS)
