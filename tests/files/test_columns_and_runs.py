"""The right column among several, tables among remarks, RMS and JSON logs, and a file for each cored run."""

import json
import zipfile

import numpy as np
import pytest

from core.base.cache import Cache
from core.base.errors import InputError
from core.commands.dropped import Dropped, unpack
from core.engine.engine import Engine
from core.files.contents import Question
from core.files.read import may_hold_well_data
from core.study.edits import without_file
from core.study.sorting import sort_files
from core.workspace.store import FileStore


def table(names, *columns):
    return names + "\n" + "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


TOP, BASE = (1000, 1004, 1009), (1004, 1009, 1015)
ROCKS, UNITS = ("Sandstone", "Shale", "Coal"), ("Alder", "Birch", "Cedar")


@pytest.mark.parametrize(
    ("names", "other", "labels", "kind"),
    [
        ("Rock colour,Lithology", ("red", "grey", "black"), ROCKS, "core"),
        ("Lith_Source,Main constituent", ("Core", "Cuttings", "Core"), ROCKS, "core"),
        ("Lith,Material", ("light grey", "dark reddish brown", "black"), ROCKS, "core"),
        ("Lithology scheme,Facies", ("A", "B", "A"), ("Bar", "Lag", "Levee"), "core"),
        ("Litho set,Litho", ("FINAL",) * 3, ("Bar", "Lag", "Levee"), "core"),
        ("Classification,Facies", ("Dunham",) * 3, ("Bar", "Lag", "Levee"), "core"),
        ("Description,Lithology", ("fine", "coarse", "fine"), ("Sandstone",) * 3, "core"),
        ("Rock color,Formation", ("#ff0000", "#00ff00", "#0000ff"), UNITS, "tops"),
        ("Formation source,Name", ("Log", "Core", "Log"), UNITS, "tops"),
        ("Strat column,Strat unit", ("North Sea 2020",) * 3, UNITS, "tops"),
        ("Stratigraphy,Pick", ("Lithostrat",) * 3, UNITS, "tops"),
        ("Strat level,Strat name", ("GROUP", "FORMATION", "MEMBER"), UNITS, "tops"),
        ("Kleur,Hoofdgrondsoort", ("grijs", "bruin", "zwart"), ("zand", "klei", "veen"), "core"),
    ],
)
def test_the_labels_come_from_the_column_that_names_rocks_or_formations(read, names, other, labels, kind):
    found = read(table(f"Top (m),Base (m),{names}", TOP, BASE, other, labels))
    assert found.kind == kind and getattr(found.wells[0], kind).labels == labels


@pytest.mark.parametrize(
    ("names", "depths", "units"),
    [
        ("MD,Unit", np.divide(TOP, 0.3048), ("ft",) * 3),
        ("Top,UOM", np.divide(TOP, 0.3048), ("FEET", "", "ft.")),
        ("Pick_depth,Pick_depth_OUOM", np.divide(TOP, [1, 0.3048, 1]), ("M", "FT", "M")),
        ("Depth,Elevation unit", TOP, ("ft",) * 3),
        ("Depth,Grain size", TOP, ("F", "F", "M")),
        ("Depth (m),Units", TOP, ("ft",) * 3),
    ],
)
def test_a_column_may_state_the_unit_of_the_depths(read, names, depths, units):
    tops = read(table(f"Formation,{names}", UNITS, depths, units)).wells[0].tops
    assert tops.labels == UNITS and tops.top_m == pytest.approx(TOP)


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        ("Put,Bovenkant laag (m beneden maaiveld),Onderkant laag (m beneden maaiveld),Grondsoort", "core"),
        ("Boring,Diepte van (m),Diepte tot (m),Gesteente", "core"),
        ("Putnaam,Van (m-mv),Tot (m-mv),Formatie", "tops"),
        ("Boorgat,Bovendiepte,Onderdiepte,Laagpakket", "tops"),
    ],
)
def test_dutch_headings(read, names, kind):
    found = read(table(names, ("ELS-01",) * 3, TOP, BASE, UNITS))
    beds = getattr(found.wells[0], kind)
    assert (found.wells[0].name, beds.labels, tuple(beds.base_m)) == ("ELS-01", UNITS, BASE)


def test_words_at_a_few_depths_are_tops_under_any_heading(read):
    assert read(table("Well,Bed alias,Depth (m)", ("A-1",) * 3, UNITS, TOP)).wells[0].tops.labels == UNITS


STATIONS = "0,0,90\n100,2,90\n200,4,90\n300,6,90\n400,8,90\n"


@pytest.mark.parametrize(
    "text",
    [
        "MD,Inc,Azi,,MD,Inc,Azi\n0,0,90,,300,6,90\n100,2,90,,400,8,90\n200,4,90\n",
        "MD,Inc,Azi,MD.1,Inc.1,Azi.1\n0,0,90,300,6,90\n100,2,90,400,8,90\n200,4,90,,,\n",
        "MD Inc Azi md inc azi\n0 0 90 300 6 90\n100 2 90 400 8 90\n200 4 90\n",
        "MD,Inc,Azi\nm,deg,deg\n0,0,90\n100,2,90\n\nMD,Inc,Azi\nm,deg,deg\n200,4,90\n300,6,90\n400,8,90\n",
        f"MD,Inc,Azi\n{STATIONS}\nCasing,From MD,To MD\n20,0,150\n13.375,150,380\n",
        f"MD,Inc,Azi\n{STATIONS}\n,Surveyed by gyro to the shoe,\n",
        f"% Survey of A-1\n%MD Inc Azi\n{STATIONS.replace(',', ' ')}",
        f"! 'MD' 'Inc' 'Azi'\n{STATIONS.replace(',', ' ')}",
    ],
)
def test_a_survey_is_whole_among_blocks_footers_and_comments(read, text):
    survey = read(text).wells[0].survey
    assert (survey.depth_m.tolist(), survey.inclination_deg.tolist()) == ([0, 100, 200, 300, 400], [0, 2, 4, 6, 8])


def test_a_northing_in_millions_shows_that_points_part_the_thousands(read):
    site = read("well;x;y\nA-1;431.200;6.400.100\n").wells[0].site
    assert site.xy_m == (431_200, 6_400_100)


def test_percent_signs_in_names_are_no_comment(read):
    assert read("%Sand,%Shale,Depth\n1,2,1000\n3,4,1000.2\n", "logs").preview.names[0] == "%Sand"


@pytest.mark.parametrize("beside", ["TVD.m", "X.m", "PHIE.v/v", "Thickness.m"])
def test_a_row_at_each_bed_top_is_known_beside_other_columns(write, las, tmp_path, beside):
    write("a.las", las("".join(f"{1000 + row / 5} {50 + row % 7} 2.3\n" for row in range(120))))
    rows = "1000 0.11 1\n1008 0.12 2\n1010 0.23 1\n1013 0.24 3\n1023 0.25 -999.25\n"
    write("b.las", las(rows, ("DEPT.M", beside, "Facies.")))
    study = sort_files(["a.las", "b.las"], tmp_path).study
    core = Engine(Cache(tmp_path / "cache"), tmp_path).loaded(study, "ALDER 1").core
    assert (core.base_m.tolist(), core.labels) == ([1008, 1010, 1013, 1023], ("1", "2", "1", "3"))


RMS = "1.0\nUndefined\n{well} 431200.0 6400100.0 30.0\n{count}\n{logs}\n"


def test_an_rms_well_has_its_names_nulls_and_place(read):
    head = RMS.format(well="15/9-F 4", count=3, logs="Zonelog DISC 1 Upper Alder 2 Birch\nMD UNK lin\nGR gAPI lin")
    rows = "431200 6400100 970 1 1000 50\n431200 6400100 970.5 2 1000.5 -999\n431200 6400100 971 -999 1001 70\n"
    well = read(head + rows, name="a.w").wells[0]
    zones = well.logs.curves["Zonelog"]
    assert (well.name, well.site.elevation_m, well.site.xy_m) == ("15/9-F 4", 30, (431200, 6400100))
    assert zones.classes == ("Birch", "Upper Alder") and zones.values == pytest.approx([1, 0, np.nan], nan_ok=True)
    assert well.logs.curves["GR"].values == pytest.approx([50, np.nan, 70], nan_ok=True)


def test_an_rms_well_with_no_measured_depth_is_measured_along_its_path(read):
    rows = "431200 6400100 970 50\n431203 6400100 974 60\n431206 6400100 978 70\n"
    found = read(RMS.format(well="A-1", count=1, logs="GR 1 lin") + rows)
    assert found.wells[0].logs.depth_m.tolist() == [1000, 1005, 1010] and found.notes[0].severity == "warning"


def log_set(curves, data, **header):
    listed = [{"name": name, "unit": unit, "valueType": "float", "dimensions": size} for name, unit, size in curves]
    return {"header": {"well": "A-1"} | header, "curves": listed, "data": data}


def test_the_log_sets_of_a_json_file_are_spliced(read, write):
    first = log_set([("MD", "ft", 1), ("GR", "gAPI", 1), ("T2", "", 2)], [[1000, 50, [1, 2]], [1001, np.nan, [3, 4]]])
    second = log_set([("MD", "ft", 1), ("RHOB", "g/cm3", 1)], [[1000, 2.3], [1001, 2.4]], field="Alder")
    logs = read(text := json.dumps([first, second]), name="a.json").wells[0].logs
    assert logs.depth_m == pytest.approx([304.8, 305.1048]) and set(logs.curves) == {"GR", "RHOB"}
    assert logs.curves["GR"].values == pytest.approx([50, np.nan], nan_ok=True)
    assert may_hold_well_data(write("a.json", text)) and not may_hold_well_data(write("b.json", '{"curves": ["GR"]}'))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"type": "FeatureCollection", "features": [[1, 2], [3, 4]]}', "not in the JSON Well Log Format"),
        (json.dumps([log_set([("MD", "m", 1), ("GR", "", 1)], [[1, 2], [3]])]), "row 2: the row has 1 value "),
        (json.dumps([log_set([("MD", "m", 1)], [], dataUri="a.bin")]), "holds no rows"),
        (json.dumps([log_set([("MD", "m", 1)], [[1], [2]])])[:-9], "not in the JSON Well Log Format"),
        ('{"curves": [], "header": {"a": ' + "[" * 100_000, "not in the JSON Well Log Format"),
        (RMS.format(well="A-1", count=2, logs="GR 1 lin"), "RMS well file has no rows"),
    ],
    ids=["other JSON", "short row", "binary", "cut short", "nested", "RMS"],
)
def test_a_broken_json_or_rms_file_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(("name", "encoding"), [("Северная-1", "cp1251"), ("大庆油田-1", "gb18030")])
def test_a_name_in_another_code_page_is_asked_about(read, las, name, encoding):
    content = las("1 2 2.3\n2 3 2.4\n", well=f"WELL. {name} :").encode(encoding)
    with pytest.raises(Question, match="encoding"):
        read(content)
    assert read(content, encoding=encoding).wells[0].name == name


def test_an_archive_inside_another_is_named(tmp_path):
    store = FileStore(tmp_path / "store")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("wells/more wells.zip", b"PK")
    drop = unpack([Dropped("all.zip", store.keep(tmp_path / "all.zip", "all.zip"))], store)
    assert "all.zip/wells/more wells.zip" in drop.problems[0]


@pytest.fixture
def cored(write, las, tmp_path):
    """Drops some files onto a study of one well, and gives the sorting and the well."""
    write("a.las", las("".join(f"{1000 + row / 5} {50 + row % 7} 2.3\n" for row in range(500))))

    def cored(files, study=None):
        for name, text in files.items():
            write(name, text)
        result = sort_files([*([] if study else ["a.las"]), *files], tmp_path, study)
        return result, Engine(Cache(tmp_path / "cache"), tmp_path).loaded(result.study, "ALDER 1")

    return cored


RUNS = {
    "core2.csv": "top (m),base (m),lithology\n1009.8,1020,SHALE\n1020,1030,Coal\n",
    "core1.csv": "top (m),base (m),lithology\n1000,1005,Sand\n1005,1010,Shale\n",
}


def test_the_cored_runs_are_joined_and_a_new_version_replaces_its_own_run(cored):
    result, well = cored(RUNS)
    assert (well.core.top_m.tolist(), well.core.labels) == (
        [1000, 1005, 1009.8, 1020],
        ("Sand", "SHALE", "SHALE", "Coal"),
    )
    assert "0.20 m of core that an earlier file does" in " ".join(map(str, well.notes))
    result, well = cored({"core1 rev2.csv": "top (m),base (m),lithology\n1000,1009,Chalk\n"}, result.study)
    assert result.study.wells[0].core == ("core2.csv", "core1 rev2.csv") and well.core.labels[0] == "Chalk"
    assert without_file(result.study, "core2.csv", "core").wells[0].files()[1:] == [("core", "core1 rev2.csv")]


def test_two_descriptions_of_one_run_are_not_mixed(cored):
    result, _ = cored({"core1.csv": RUNS["core1.csv"], "core1 copy.csv": RUNS["core1.csv"].replace("Sand", "Silt")})
    assert "core1.csv already gives" in result.files[-1].problem


def test_plugs_are_joined_across_units_names_and_files_of_one_measurement(cored):
    _, well = cored(
        {
            "plugs1.csv": "depth (m),CPOR (%),CKH (mD)\n1001,20,100\n1002.3,25,200\n1002.9,21,150\n",
            "plugs2.csv": "depth (m),PHI (v/v)\n1050,0.1\n1051.7,0.15\n1052,0.12\n",
            "plugs3.csv": "depth (m),Permeability (darcy)\n1050,0.001\n1051.7,0.002\n1052,0.003\n",
        }
    )
    assert well.plugs.curves["CPOR"].values == pytest.approx([0.2, 0.25, 0.21, 0.1, 0.15, 0.12])
    assert well.plugs.curves["CKH"].values == pytest.approx([100, 200, 150, 1, 2, 3])
