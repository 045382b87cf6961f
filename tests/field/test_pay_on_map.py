import pytest

from core.drawing.printing.map_sheet import map_figure
from core.drawing.printing.section_sheet import section_figure
from core.drawing.tracks.section import study_section
from core.drawing.well_map import study_map
from tests.reservoir.test_pay import deviated_well, opened

CUT_OFFS = "Net: porosity > 0.1 and shale volume < 0.4. Pay: net with Sw < 0.5, above any water contact."


@pytest.fixture(scope="module")
def placed(tmp_path_factory):
    """The well is at 60°, with 8 m of pay in Upper. Its contact is at 1020 m along the hole."""
    folder = tmp_path_factory.mktemp("placed")
    engine, study = opened(deviated_well(folder, contacts=[{"kind": "oil-water", "tvdss_m": 485}]))
    logs = (folder / "A.las").read_text().replace("LATI.deg 58.5 :\nLONG.deg 1.9 :\n", "")
    (folder / "A.las").write_text(logs)
    (folder / "heads.csv").write_text("well,x (m),y (m),CRS\nA,435000,6478000,ED50 / UTM zone 31N\n")
    return engine, study.updated({"wells.0.head": "heads.csv", "field.zone": "Upper"})


@pytest.mark.parametrize(("key", "value"), [("pay_vertical_m", 4), ("hydrocarbon_vertical_m", 0.96), ("pay_m", 8)])
def test_the_map_shows_pay_with_its_cut_offs_and_coordinate_system(placed, key, value):
    engine, study = placed
    drawn = study_map(engine, study.updated({"field.map_shows": key}))
    assert drawn.values.values == pytest.approx([value])
    assert drawn.captions == (CUT_OFFS, "Coordinates: ED50 / UTM zone 31N.")


def test_the_section_shows_flags_and_legs_and_paper_says_what_they_are(placed):
    engine, study = placed
    study = study.updated({"field.tracks": ["pay", "contacts"], "field.map_shows": "water_contact"})
    *_, net, pay, legs = study_section(engine, study).groups[0].tracks
    assert (net.title, pay.title) == ("Net", "Pay")
    assert legs.base_m[0] == pytest.approx(1020, abs=0.1)
    assert [legs.names[code] for code in legs.codes[:2]] == ["Oil", "Water"]
    assert study_map(engine, study).values.values.tolist() == [485]
    printed = {
        each.get_text()
        for draw in (section_figure, map_figure)
        for each in draw(engine, study).findobj(lambda artist: hasattr(artist, "get_text"))
    }
    assert printed >= {CUT_OFFS, "Vertical pay in Upper: A 4.0 m.", "Contacts, TVDSS: oil–water 485.0 m."}
    assert "Coordinates: ED50 / UTM zone 31N." in printed
