"""Where a unit with no base ends, by the ranks that the names state."""

import numpy as np
import pytest

from core.analysis.reservoir.pay import pay_notes, study_zones, well_properties
from core.analysis.reservoir.volumes import well_volumes
from core.analysis.statistics.thickness import tallies
from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.engine import Engine
from core.exports.reservoir import sums_table
from core.files.read import read_file
from core.study.schema import parse_study
from core.study.top_edits import top_placed
from core.wells.top_picks import TopPick, picked_tops
from tests.exports.commands import run, table, write_study
from tests.wells import planted_logs, study_of, write_las

OPEN = np.inf
TWO_GROUPS = "Upper Gp,1000\nA Fm,1000\nB Fm,1020\nLower Gp,1050\nC Fm,1050\nD Fm,1070"


def written(folder, rows, heading="formation,top"):
    (folder / "tops.csv").write_text(f"{heading}\n{rows}\n", encoding="utf-8")
    return folder / "tops.csv"


def read(*table):
    return read_file(written(*table), "tops").wells[0].tops


def bases(tops):
    return dict(zip(tops.labels, tops.base_m.tolist(), strict=True))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("A GP. Top,100\nB Fm. Top,100\nC Fm. Top,130\nD GP. Top,170", {"A GP.": 170, "B Fm.": 130, "C Fm.": 170}),
        ("A Formation,100\nB Member,110\nC Mbr,135\nD Group,170", {"A Formation": 170, "B Member": 135}),
        ("A Supergroup,100\nB Group,110\nC Sub-group,135\nD Gp,170", {"A Supergroup": OPEN, "B Group": 170}),
        ("Grupo A,100\nFormação B,110\nMembro C,135\nGrupo D,170", {"Grupo A": 170, "Formação B": 170}),
        ("A Gp,100\nB Fm,110\nNO FORMAL NAME,135\nD Gp,170", {"A Gp": 170, "B Fm": 135}),
        ("Shetland,100\nEkofisk Fm,110\nHod Fm,135\nViking Gp,170", {"Shetland": 110}),
        ("A Gp,100\nB Fm,110\nCromer Knoll,135\nD Gp,170", {"A Gp": 135}),
        ("A Gp,100\nB Fm,110\nA Gp Base,135\nC Fm,140\nD Gp,170", {"A Gp": 135, "B Fm": 135}),
        ("A Gp,100\nB Fm,110\nB Fm Base,135\nD Gp,170", {"A Gp": 170, "B Fm": 135}),
    ],
)
def test_a_unit_runs_past_only_those_whose_names_state_a_lesser_rank(tmp_path, rows, expected):
    assert bases(read(tmp_path, rows)).items() >= expected.items()


def test_a_given_base_holds_and_nothing_nests_in_a_zone_log(tmp_path):
    given = read(tmp_path, "A Gp,100,120\nB Fm,110,\nC Fm,135,\nD Gp,170,", "formation,top,base")
    assert bases(given)["A Gp"] == 120
    log = "\n".join(f"{'A Gp' if depth < 110 else 'B Fm'},{depth}" for depth in range(100, 120))
    assert bases(read(tmp_path, log)) == {"A Gp": 110, "B Fm": OPEN}


def test_tops_picked_by_hand_follow_the_ranks(tmp_path):
    filed = read(tmp_path, TWO_GROUPS)

    def after(name, depth):
        return bases(picked_tops(filed, (TopPick(formation=name, top_m=depth),)))

    assert after("Middle Gp", 1010).items() >= {"Upper Gp": 1010, "Middle Gp": 1050}.items()
    assert after("Sand Mbr", 1030).items() >= {"Upper Gp": 1050, "B Fm": 1050, "Sand Mbr": 1050}.items()
    assert after("Lower Gp", 1045).items() >= {"Upper Gp": 1045, "B Fm": 1045}.items()
    with pytest.raises(InputError, match="Tops keep their order"):
        after("Lower Gp", 990)
    assert after("Lower Gp", None).items() >= {"Upper Gp": OPEN, "B Fm": 1050}.items()
    assert after("B Fm", None).items() >= {"Upper Gp": 1050, "A Fm": 1050}.items()


def test_a_group_sums_its_formations_and_one_that_nothing_ends_says_so(tmp_path):
    written(tmp_path, TWO_GROUPS)
    engine, study = study_of(tmp_path, planted_logs()[0], well={"tops": "tops.csv"}, pay={})
    rows = study_zones(engine, study)
    sums = sums_table(rows).set_index("Zone")[["Gross, m", "Net, m"]]
    assert sums.loc["Upper Gp"].tolist() == pytest.approx((sums.loc["A Fm"] + sums.loc["B Fm"]).tolist())
    assert sums.index.tolist() == ["Whole well", "Upper Gp", "A Fm", "B Fm", "C Fm", "D Fm"]
    titles = [each.formation_title("m") for each in tallies(engine, study, ["A"])]
    assert {"Upper Gp", "Lower Gp and below", "D Fm"} <= set(titles)

    def warned(notes):
        return [str(note) for note in notes if "Nothing ends" in str(note)]

    (said,) = warned(pay_notes(well_properties(engine, study, "A"), rows))
    assert "Lower Gp" in said
    for group, count in (("Upper Gp", 0), ("Lower Gp", 1)):
        zoned = study.updated({"zone": {"kind": "formations", "formations": [group]}})
        excepted = study.updated({"prepare.volumes.local": [{"formation": group, "matrix_density": 2.71}]})
        assert len(warned(engine.prepared(zoned, "A").notes)) == count
        assert len(warned(well_volumes(engine, excepted, "A").notes)) == count


def test_zones_csv_keeps_the_names_and_marks_the_unit_that_nothing_ends(tmp_path):
    written(tmp_path, TWO_GROUPS)
    write_las(tmp_path / "A.las", planted_logs()[0], "A")
    run(write_study(tmp_path, [{"logs": "A.las", "tops": "tops.csv"}], pay={}), tmp_path / "out")
    (unit,) = table(tmp_path / "out/zones.csv").query("unbounded == 1").itertuples()
    assert (unit.zone, unit.top_m) == ("Lower Gp", 1050)
    assert np.isnan([unit.gross_m, unit.net_m, unit.pay_m]).all()


def test_a_unit_that_nothing_ends_sums_only_what_no_deeper_top_names(tmp_path):
    written(tmp_path, "Lower Gp,1000\nC Fm,1020\nD Fm,1070")
    whole, *parts = study_zones(*study_of(tmp_path, planted_logs()[0], well={"tops": "tops.csv"}))
    assert (parts[0].title, parts[0].along.gross_m) == ("Lower Gp to the next top", pytest.approx(20))
    assert sum(row.along.net_m for row in parts) == pytest.approx(whole.along.net_m)


def test_volves_shetland_group_holds_the_hod_and_ends_at_a_picked_group(real_data):
    engine = Engine(Cache(), real_data / "volve")
    well = {"logs": "15_9-F-4_INPUT.las", "tops": "Volve_well_picks_modified.csv"}
    study = engine.resolve(parse_study({"format": 2, "wells": [well]}))
    assert not [row for row in study_zones(engine, study) if row.zone == "SHETLAND GP." and row.base_m > 3101]
    picks = top_placed(engine.loaded(study, study.names[0]).tops, (), "Viking Gp", 3101)
    picked = study.updated({"wells.0.top_picks": [pick.model_dump() for pick in picks]})
    gross = {row.title: row.along.gross_m for row in study_zones(engine, picked)}
    assert gross["SHETLAND GP."] == pytest.approx(gross["Ekofisk Fm."] + gross["Hod Fm."])
