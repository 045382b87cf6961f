import numpy as np
import pytest
import xlsxwriter

from core.engine.assembly import assemble
from core.files.contents import Question
from core.files.read import read_file
from core.study.sorting import sort_files


def logged(las, depths, wrap="NO"):
    rows = "".join(f"{depth:.1f}{' ' if wrap == 'NO' else chr(10)}45.125 2.375\n" for depth in depths)
    return las(rows, well=f"WELL. A :\nSTRT.M {depths[0]} :\nSTOP.M {depths[-1]} :", wrap=wrap)


@pytest.mark.parametrize("wrap", ["NO", "YES"])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_las_cut_anywhere_is_named_and_holds_no_broken_value(read, las, wrap, direction):
    text = logged(las, np.arange(1000, 1100)[::direction], wrap)
    assert all(note.severity == "info" for note in read(text.rstrip(), name="a.las").notes)
    for end in range(len(text) // 2, len(text) // 2 + 22):
        contents = read(text[:end], name="a.las")
        assert [note.severity for note in contents.notes if "cut short" in note.words()] == ["warning"]
        assert set(contents.wells[0].logs.curves["RHOB"].values) == {2.375}


def test_good_core_below_a_cut_is_left_in_metres(tmp_path, write, las):
    text = logged(las, np.arange(500, 3200))
    write("a.las", text[: len(text) // 4])
    write("core.csv", "top,base,lithology\n3000,3010,sand\n3010,3020,shale\n")
    placed = sort_files(["a.las", "core.csv"], tmp_path)
    assert placed.files[0].doubtful
    assert "cut short" in placed.files[0].reason
    assert placed.study.imports == {}
    well = assemble(placed.study.wells[0], lambda kind, path: read_file(tmp_path / path, kind))
    assert well.core.top_m[0] == 3000
    assert any("logs are cut short there" in note.words() for note in well.notes)


def test_feet_beside_logs_in_metres_are_asked_about_and_never_saved_as_an_answer(tmp_path, write, las):
    write("a.las", logged(las, np.arange(500, 1200)))
    write("core.csv", "top,base,lithology\n3000,3010,sand\n3010,3020,shale\n")
    placed = sort_files(["a.las", "core.csv"], tmp_path)
    assert (placed.files[1].question.key, placed.study.imports, placed.study.wells[0].core) == ("depth_unit", {}, None)


@pytest.mark.parametrize("top", [10, 2000, 9000])
def test_half_steps_with_no_unit_are_asked_about_at_any_depth(read, top):
    text = "depth,GR\n" + "".join(f"{top + row / 2},{row}\n" for row in range(12))
    with pytest.raises(Question, match=r"step of 0\.5"):
        read(text)
    assert read(text, depth_unit="ft").wells[0].logs.depth_m[0] == pytest.approx(top * 0.3048)


def test_plugs_at_half_steps_are_not_asked_about(read):
    text = "depth,plug porosity\n" + "".join(f"{2000 + row / 2},{row}\n" for row in range(12))
    assert read(text).wells[0].plugs.depth_m[0] == 2000


def test_text_that_cannot_be_decoded_names_the_answer(read):
    text = "well,depth (m),GR\nЭНСКАЯ НОВАЯ-1,1,2\nЭНСКАЯ НОВАЯ-1,2,3\n".encode("cp866")
    for answers in ({}, {"encoding": "utf-8"}):
        with pytest.raises(Question, match='encoding = "cp1251"'):
            read(text, **answers)
    assert read(text, encoding="cp866").wells[0].name == "ЭНСКАЯ НОВАЯ-1"
    assert read("depth (m),GR\n1,2\n2,3\n").notes == ()


@pytest.mark.parametrize(("result", "warned"), [(None, True), (2.5, False)])
def test_formulas_that_a_program_left_at_zero_are_named(tmp_path, result, warned):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Depth (m)", "GR", "RHOB"])
        for row in range(1, 5):
            sheet.write_row(row, 0, [row, 50])
            sheet.write_formula(row, 2, f"=B{row + 1}/20", value=result or 0)
    assert any("never calculated" in note.words() for note in read_file(tmp_path / "a.xlsx").notes) == warned
