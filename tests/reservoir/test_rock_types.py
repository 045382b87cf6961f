import numpy as np
import pytest

from core.analysis.preparation.core_shifts import cored_wells
from core.analysis.preparation.stages import core_match
from core.analysis.reservoir.permeability import learned_permeability
from core.analysis.reservoir.plugs import pooled_plugs
from core.analysis.reservoir.rock_types import rock_type_table, suggested_types
from core.analysis.scoring.scorecard import scorecard
from core.base.errors import InputError
from core.petrophysics.plug_transforms import flow_zone_line, winland_line
from core.petrophysics.plugs import plug_spans
from core.petrophysics.rock_types import (
    RockTypeSettings,
    indicator_um,
    rock_type_beds,
    stratigraphic_lorenz,
    suggested_limits,
)
from core.wells.logged_plugs import plugs_in
from core.wells.well import Curve, CurveSet
from tests.exports.commands import facieslab, rows_of, run, table, write_study
from tests.wells import planted_logs, study_of, write_las

PLANTED_FZI = {"shale": 0.1, "limestone": 1.0, "sandstone": 10.0}


def with_plug_curves(seed=0, scatter=0.08):
    """Synthetic logs with a plug at every third depth, in percent and mD, whose FZI follows the rock."""
    (logs, rock), random = planted_logs(seed), np.random.default_rng(seed)
    porosity = random.uniform(0.1, 0.25, len(logs))
    fzi = np.array([PLANTED_FZI[each] for each in rock]) * 10 ** random.normal(0, scatter, len(logs))
    plugged = np.where(np.arange(len(logs)) % 3 == 0, 1, np.nan)
    return logs.assign(CORE_POR=100 * porosity * plugged, CORE_PERM=flow_zone_line(fzi, porosity) * plugged), rock


def test_the_indicators_invert_their_lines():
    porosity = np.array([0.05, 0.2])
    assert indicator_um("fzi", porosity, flow_zone_line(3, porosity)) == pytest.approx(3)
    assert indicator_um("winland", porosity, winland_line(3, porosity)) == pytest.approx(3)


def test_plugs_of_one_type_form_a_bed_that_a_gap_ends():
    depth, fzi = np.array([10, 10.25, 10.5, 10.75, 11, 20]), np.array([0.5, 0.5, 5, 5, np.nan, 5])
    curves = Curve("CPOR", "v/v", np.full(6, 0.2)), Curve("CKH", "mD", flow_zone_line(fzi, np.array(0.2)))
    beds = rock_type_beds(CurveSet(depth, {each.mnemonic: each for each in curves}), RockTypeSettings(fzi_um=(2, 1, 2)))
    assert beds.labels == ("Rock type 1", "Rock type 3", "Rock type 3")
    assert np.c_[beds.top_m, beds.base_m].tolist() == [[9.75, 10.375], [10.375, 11], [19.75, 20.25]]


@pytest.mark.parametrize("seed", range(5))
def test_spans_never_overlap_and_suggested_limits_rise(seed):
    random = np.random.default_rng(seed)
    top, base = plug_spans(np.sort(random.uniform(0, 30, 80).round(1)))
    assert (base > top).all()
    assert (top[1:] >= base[:-1] - 1e-9).all()
    limits = suggested_limits(10 ** random.normal(size=200), 5)
    assert len(limits) == 4
    assert (np.diff(limits) > 0).all()
    assert suggested_limits(np.ones(9), 3) == ()


def test_the_lorenz_plot_runs_from_the_base_up():
    depth, porosity = np.array([0, 5, 10, 15.0]), np.full(4, 0.2)
    lorenz = stratigraphic_lorenz(depth, porosity, np.array([70, 10, 10, 10.0]))
    assert pytest.approx(np.array([np.arange(5) / 4, [0, 0.1, 0.2, 0.3, 1]])) == np.c_[lorenz.storage, lorenz.flow].T
    assert lorenz.coefficient == pytest.approx(0.45)
    assert stratigraphic_lorenz(depth, porosity, np.ones(4)).coefficient == pytest.approx(0)


def test_only_curves_measured_on_core_are_plugs_and_a_held_value_is_one_plug():
    def plugs(name, values, description=""):
        curve = Curve(name, "mD", np.array(values, float), description, family="permeability")
        found = plugs_in(CurveSet(np.arange(6.0), {name: curve}))
        return found and found.depth_m.tolist()

    sparse = [1, np.nan, 2, 2, np.nan, 3]
    assert plugs("CORE_PERM", sparse) == plugs("KH", sparse, "Plug permeability") == [0, 2, 3, 5]
    assert plugs("CKH", [1, 1, 1, 2, 2, 2]) == [0, 3]
    assert plugs("KLOGH", sparse) is plugs("PERM", sparse, "Permeability, calibrated to core") is None


def test_plugs_in_a_las_file_give_rock_types_that_name_clusters_and_move_with_the_core(tmp_path):
    logs, rock = with_plug_curves()
    engine, study = study_of(tmp_path, logs, model={"k": 3})
    assert cored_wells(engine, study) == ["A"]
    assert pooled_plugs(engine, study).porosity == pytest.approx(logs.CORE_POR.dropna() / 100, abs=1e-4)
    settings = suggested_types(engine, study, count=3)
    assert settings.limits_um == pytest.approx([0.32, 3.2], rel=0.1)
    types = rock_type_table(pooled_plugs(engine, study), settings)
    assert types.Plugs.tolist() == [np.sum(rock[::3] == each) for each in PLANTED_FZI]
    assert types["kh, %"].iloc[-1] > 95
    typed = study.updated({"prepare.rock_types": settings.model_dump()})
    assert sorted(each.name for each in engine.legend(typed).facies) == types["Rock type"].tolist()
    moved = engine.whole(typed.updated({"wells.0.core_shift_m": 2}), "A").core
    assert moved.top_m == pytest.approx(engine.whole(typed, "A").core.top_m + 2)
    assert core_match(engine, typed, "A").method == "plug porosity"
    with pytest.raises(InputError, match="fzi_um"):
        typed.updated({"prepare.rock_types.fzi_um": [0, 1]})


def test_a_log_file_that_is_named_as_the_plugs_gives_only_its_plugs(tmp_path):
    logs = with_plug_curves()[0].assign(PHIE=0.05)
    plugs = pooled_plugs(*study_of(tmp_path, logs, well={"plugs": "A.las"}))
    assert plugs.porosity == pytest.approx(logs.CORE_POR.dropna() / 100, abs=1e-4)


def test_rock_types_are_carried_to_an_uncored_well_each_with_its_transform(tmp_path):
    (cored, _), (logs, rock) = with_plug_curves(), with_plug_curves(1)
    write_las(tmp_path / "A.las", cored, "A")
    write_las(tmp_path / "B.las", logs.drop(columns=["CORE_POR", "CORE_PERM"]), "B")
    tables = {"prepare": {"rock_types": {"fzi_um": [0.3, 3]}}, "model": {"algorithm": "trained"}}
    wells = [{"logs": "A.las"}, {"logs": "B.las", "role": "predict"}]
    run(write_study(tmp_path, wells, permeability={"method": "transforms"}, **tables), tmp_path / "run")
    carried = table(tmp_path / "run/facies.csv").query("well == 'B'")
    planted = [f"Rock type {list(PLANTED_FZI).index(each) + 1}" for each in rock]
    assert np.mean(carried["name"] == planted) > 0.9
    k = table(tmp_path / "run/properties.csv").query("well == 'B'").permeability_md.groupby(rock).median()
    truth = logs.CORE_PERM.groupby(rock).median()
    assert np.abs(np.log10(k / truth))[["sandstone", "limestone"]].max() < 0.3
    facieslab("apply", tmp_path / "run/model.json", tmp_path / "B.las", "--out", tmp_path / "applied")
    for file in ("facies.csv", "properties.csv"):
        assert rows_of(tmp_path / "applied" / file, "B") == rows_of(tmp_path / "run" / file, "B")


def test_types_that_the_logs_cannot_tell_score_nothing_blind(tmp_path):
    logs = with_plug_curves()[0]
    beds = np.repeat(10.0 ** np.random.default_rng(0).integers(-1, 2, len(logs) // 9 + 1), 9)[: len(logs)]
    logs["CORE_PERM"] = flow_zone_line(beds, logs.CORE_POR / 100)
    tables = {"prepare": {"rock_types": {"fzi_um": [0.3, 3]}}, "model": {"algorithm": "trained"}}
    engine, study = study_of(tmp_path, logs, permeability={"method": "transforms"}, **tables)
    assert scorecard(engine, study).held_out.kappa < 0.2
    assert all(score.r_squared < 0.15 for score in learned_permeability(engine, study).model.scores)
