import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from core.base.like_notes import gathered
from core.base.notes import Length, Note, warning
from core.exports.notes import every_note
from core.exports.zone_tables import listed_zones
from tests.exports.commands import exported, write_study
from tests.reservoir.test_pay import deviated_well, opened
from tests.wells import planted_logs, write_las


def cells(table):
    return [
        dict(zip((th.text for th in table("th")), (td.text for td in row("td")), strict=True))
        for row in table("tr")[1:]
    ]


def test_the_first_page_has_the_findings_and_the_rest_has_the_equations(tmp_path):
    volumes = {"rw": 0.05, "m": 1.85, "matrix_density": 2.67}
    engine, study = opened(deviated_well(tmp_path, author="<b>Ø", prepare={"volumes": volumes}))
    page = BeautifulSoup(exported(engine, study, "report.html", wells=("A",)), "html.parser")
    first = page.find(id="summary")
    wanted = {"Zone": "Upper", "Net, m": "17.0", "Pay, m": "8.0", "Vertical pay, m": "4.0", "HCPT, m": "1.92"}
    assert wanted.items() <= cells(first.table)[0].items()
    assert "The thickest pay is in A, Upper: 8.0 m" in first.text
    assert "<b>Ø" in first.text
    assert "features" not in first.text
    assert "lacks a value that would decide it" in first.find(id="warnings").text
    assert "Archie" not in page.text, "the well's own saturation curve is used"

    page = BeautifulSoup(exported(engine, study.updated({"pay": {}}), "report.html", wells=("A",)), "html.parser")
    said = {each.dt.text: each.dd.text for each in page.select("dl div")}
    assert said["Water saturation"].startswith("Archie: Sw = ")
    assert [said[key] for key in ("Cementation m", "Rw, ohm·m", "Matrix density ρma, g/cm³")] == [
        "1.85",
        "0.05",
        "2.67",
    ]


def test_every_well_that_has_the_zone_is_covered_though_the_first_four_lack_it(tmp_path):
    names = list("ABCDEFGHI")
    for seed, name in enumerate(names):
        write_las(tmp_path / f"{name}.las", planted_logs(seed, rows=60, step=0.5)[0][["DEPTH", "GR", "RHOB"]], name)
    tops = [f"{name},{'Other' if name < 'E' else 'Target'},1000" for name in names]
    (tmp_path / "tops.csv").write_text("\n".join(["well,formation,top", *tops]))
    (tmp_path / "heads.csv").write_text(
        "well,x (m),y (m)\n" + "".join(f"{w},{900 + 50 * n},{n}\n" for n, w in enumerate(names))
    )
    wells = [{"logs": f"{name}.las", "tops": "tops.csv", "head": "heads.csv"} for name in names]
    engine, study = opened(write_study(tmp_path, wells, zone={"kind": "formations", "formations": ["Target"]}))
    page = BeautifulSoup(exported(engine, study, "report.html"), "html.parser")
    assert [image["alt"][-1] for image in page.select("img[alt^=Logs]")] == names[4:]
    assert page.select("#summary img[alt^=Map]")
    assert "no results in the zone for A, B, C, D" in page.find(id="findings").text
    assert sum("No depth unit" in item.text for item in page.select("#ranked li")) == 1


def test_a_group_is_not_listed_beside_the_formations_that_hold_its_net(tmp_path):
    path = deviated_well(tmp_path)
    (tmp_path / "tops.csv").write_text("formation,top,base\nBig Gp,1000,1090\nA Fm,1000,1045\nB Fm,1055,1090\n")
    assert [each.row.zone for each in listed_zones(*opened(path), ["A"])] == ["A Fm", "B Fm"]


def test_a_note_counts_only_for_its_part_in_the_zone(tmp_path, monkeypatch):
    spans = {"Above.": (500, 900), "Across.": (900, 1020)}
    notes = [
        Note.of(warning(words), well="A").affecting(base - top, (top, base)) for words, (top, base) in spans.items()
    ]
    monkeypatch.setattr("core.exports.notes.reservoir_notes", lambda *_: [*notes, Note.of(warning("All."), well="A")])
    found = {note.words(): note.affects_m for note in every_note(*opened(deviated_well(tmp_path)))}
    assert [found[words] for words in ("Above.", "Across.", "All.")] == pytest.approx([0, 20, 27])


def test_a_sentence_of_140_wells_is_said_once_and_unlike_ones_stay_apart():
    notes = [Note.of(f"Flat padding was masked here: {n} of GR.", well=f"W{n}") for n in range(140)]
    notes += [
        Note.of("CPOR: no unit is given.", well="W1"),
        Note.of("CPOR: impossible values are left out.", well="W2"),
    ]
    notes += [Note.of(f"The run was shifted by {n} m.", well="W1") for n in (1, 2)]
    texts = [each.text() for each in gathered(notes)]
    assert len(texts) == 5
    assert texts[0].endswith("W12 and 127 more.")


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.sampled_from(["lacks a log", "is washed out"]), st.floats(0, 99))))
def test_gathering_ranks_by_metres_and_loses_no_note(drawn):
    notes = [Note.of(Length(metres), f" {words}.", well=well).affecting(metres) for well, words, metres in drawn]
    found = gathered(notes)
    assert {note for each in found for note in each.notes} == set(notes)
    assert [each.affects_m for each in found] == sorted((each.affects_m for each in found), reverse=True)
