import io
import re

import lasio
import numpy as np
import pandas as pd
import pypdfium2
import pytest
from PIL import ImageColor

from core.analysis.reservoir.pay import well_properties
from core.base.digits import Grid
from core.drawing.printing.text_blocks import Block, paged_rows
from core.drawing.tracks.interpreted import HYDROCARBON
from core.drawing.tracks.sheet import sheet_tracks
from core.exports.equations import METHODS, PARAMETER_TITLES
from core.exports.methods import parameter_sets
from core.exports.notes import every_note
from core.exports.sheet import sheet_pdf
from core.petrophysics.volume_settings import Parameters
from tests.exports.commands import package, run
from tests.exports.test_documents import POINT_MM, place
from tests.reservoir.test_pay import deviated_well, opened
from tests.wells import planted_logs, study_of, write_core


def sheet_of(engine, study, scale=None):
    document = pypdfium2.PdfDocument(sheet_pdf(engine, study, "A", every_note(engine, study), scale))
    return list(document), [" ".join(page.get_textpage().get_text_range().split()) for page in document]


@pytest.fixture(scope="module")
def deviated(tmp_path_factory):
    contacts = [{"kind": "oil-water", "tvdss_m": 515}]
    return opened(deviated_well(tmp_path_factory.mktemp("sheet"), author="=Ø $x_{$", contacts=contacts))


def test_the_sheet_is_at_true_scale_with_its_pay_at_its_depth_and_its_sums(deviated):
    pages, texts = sheet_of(*deviated)
    assert np.array(pages[0].get_size()) * POINT_MM == pytest.approx([297, 420])
    y = place(pages[0], "1010")[1]
    assert place(pages[0], "1030")[1] - y == pytest.approx(20_000 / 200, abs=0.1)
    assert place(pages[0], "480.0")[1] == pytest.approx(y, abs=0.1), "1010 m at 60° is 505 m under a datum at 25 m"
    pixels, x = np.array(pages[0].render(scale=4 * POINT_MM).to_pil().convert("RGB")), place(pages[0], "Pay")[0]
    for depth, is_pay in ((1001, True), (1003, False), (1009, True), (1011, False), (1032, False)):
        assert (
            tuple(pixels[round(4 * (y + (depth - 1010) * 5)), round(4 * x)]) == ImageColor.getrgb(HYDROCARBON)
        ) == is_pay
    for text in texts:
        assert all(words in text for words in ("42-123", "58.50000°N 1.90000°E", "25.0 m above sea level", "=Ø $x_{$"))
    assert all(words in " ".join(texts) for words in ("Upper", "Oil-water contact", "own curve PHIE", "Checked by"))
    assert "Upper 1000.0 1050.0 50.0 3.0 17.0" in " ".join(texts)


def test_a_sheet_in_feet_is_at_true_scale_and_has_no_metres(deviated):
    engine, study = deviated
    pages, texts = sheet_of(engine, study.updated({"display.depth_unit": "ft"}), 500)
    assert place(pages[0], "3450")[1] - place(pages[0], "3350")[1] == pytest.approx(100 * 304.8 / 500, abs=0.1)
    assert not pd.Series(texts).str.contains(r"(?:\d|,) m\b").any()
    assert "1:200 when printed" in sheet_of(engine, study, 1)[1][0], "1:1 would take too much paper"


def test_a_long_well_is_drawn_small_and_then_its_core_at_1_to_200(tmp_path):
    write_core(tmp_path / "core.csv", beds=3, top=1900.0)
    pages, texts = sheet_of(*study_of(tmp_path, planted_logs(step=2)[0], well={"core": "core.csv"}))
    assert ["1:5000" in text for text in texts[:3]] == [True, True, False]
    assert "1:200 when printed" in texts[2]
    assert place(pages[2], "1920")[1] - place(pages[2], "1900")[1] == pytest.approx(100, abs=0.1)


def test_a_log_that_a_step_changed_is_also_drawn_as_measured(tmp_path):
    logs = planted_logs()[0]
    steps = [{"kind": "mask", "top_m": 1010, "base_m": 1020, "curves": ["GR"]}]
    tracks = sheet_tracks(*study_of(tmp_path, logs, prepare={"steps": steps}), "A")
    assert [line.label for line in tracks[0].lines] == ["GR", "GR raw"]
    assert tracks[0].lines[1].values == pytest.approx(logs.GR.to_numpy())


def test_a_long_table_loses_no_row_and_repeats_its_headings():
    rows = [[f"Zone{n} " + "word " * (n % 40), str(n)] for n in range(200)]
    pages = list(paged_rows([Block("Sums", Grid(["Zone", "Net"], rows, [False, True]))], 100, 150))
    assert all(sum(row.height for row in page) <= 150 and page[1].cells[1][2] == ["Net"] for page in pages)
    assert [" ".join(row.cells[0][2]) for page in pages for row in page[2:]] == [row[0].strip() for row in rows]


GIVEN = {
    **{"clean_gr": 25, "shale_gr": 125, "clean_density": 2.3, "clean_neutron": 0.2, "shale_density": 2.45},
    **{"shale_neutron": 0.36, "shale_slowness": 100, "shale_resistivity": 2, "matrix_density": 2.65, "a": 1, "m": 2},
    **{"fluid_density": 1, "matrix_neutron": -0.04, "matrix_slowness": 55, "fluid_slowness": 189, "n": 2, "rw": 0.02},
    **{"rw_temperature_c": 20, "surface_temperature_c": 10, "gradient_c_km": 30, "ground_depth_m": 100},
}


@pytest.mark.parametrize("turn", range(len(METHODS["shale_method"])))
def test_a_parameter_that_is_not_printed_changes_no_number(tmp_path, turn):
    assert set(Parameters.model_fields) <= set(PARAMETER_TITLES)
    volumes = GIVEN | {key: list(names)[turn % len(names)] for key, names in METHODS.items()}
    engine, study = study_of(tmp_path, planted_logs(rows=300)[0], prepare={"volumes": volumes})
    (printed,) = parameter_sets(engine, study, "A")
    assert {key: volumes[key] for key in printed.values if key in volumes}.items() <= printed.values.items()
    moved = {f"prepare.volumes.{key}": 1.1 * GIVEN[key] for key in GIVEN.keys() - printed.values.keys()}
    before, after = (well_properties(engine, each, "A").volumes for each in (study, study.updated(moved)))
    assert np.isfinite(before.sw).any()
    np.testing.assert_array_equal([before.vsh, before.porosity, before.sw], [after.vsh, after.porosity, after.sw])


def test_the_package_has_each_zones_parameters_and_one_depth_unit(tmp_path):
    volumes = {"rw": 0.05, "local": [{"formation": "Lower", "m": 1.8, "matrix_density": 2.71}]}
    engine, study = opened(deviated_well(tmp_path, pay={}, prepare={"volumes": volumes}, display={"depth_unit": "ft"}))
    files = package(engine, study)
    found = pd.read_csv(io.BytesIO(files["package/parameters.csv"])).set_index("zone")
    assert found.loc["Lower", ["m", "matrix_density", "porosity_method"]].tolist() == [1.8, 2.71, "density"]
    assert found.loc["Other zones", ["m", "rw", "porosity_method"]].tolist() == [2, 0.05, "model"]
    assert found.length_m.to_dict() == pytest.approx({"Other zones": 49, "Lower": 40}, abs=0.11)
    assert b"Archie: Sw = " in files["package/methods.csv"]
    assert b'"quartz"' in files["package/rock_model.json"]
    for unit, other in (("m", "ft"), ("ft", "m")):
        files = package(engine, study, None if unit == "m" else unit)
        assert lasio.read(files["package/A.las"].decode()).curves[0].unit.lower() in (unit, unit[0])
        notes = pd.read_csv(io.BytesIO(files["package/notes.csv"])).note
        assert notes.str.contains(rf"\d {unit}\b").any()
        assert not notes[~notes.str.startswith("X and Y")].str.contains(rf"\d {other}\b").any(), "maps stay in metres"


def test_the_printed_line_gives_the_permeability_of_clean_sand(tmp_path):
    logs, rock = planted_logs()
    some = logs[rock != "shale"][::5]
    plugs = pd.DataFrame({"depth_m": some.DEPTH, "permeability (mD)": 10 ** (20 - 8 * some.RHOB)})
    plugs.to_csv(tmp_path / "plugs.csv", index=False)
    engine, study = study_of(tmp_path, logs, well={"plugs": "plugs.csv"}, permeability={"method": "line"})
    intercept, slope = re.search(
        r"log10 ks = ([\d.]+) − ([\d.]+) × density", " ".join(sheet_of(engine, study)[1])
    ).groups()
    found = well_properties(engine, study, "A").permeability
    clean = (rock == "sandstone") & (found.net_fraction == 1) & (found.extrapolated == 0)
    assert clean.sum() > 100
    assert np.log10(found.value[clean]) == pytest.approx(float(intercept) - float(slope) * logs.RHOB[clean], abs=0.01)


def test_a_second_run_replaces_the_files_in_the_packages_folders(tmp_path):
    run(path := deviated_well(tmp_path), tmp_path / "out")
    assert (tmp_path / "out/package/resinsight/well_picks.csv").exists()
    assert "replace" not in run(path, tmp_path / "out").error
