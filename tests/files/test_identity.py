import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.errors import InputError
from core.engine.assembly import assemble
from core.files.contents import Question
from core.files.read import read_file
from core.study.sorting import sort_files
from core.wells.identity import Identity, group_wells
from core.wells.site import Site

TABLES = {
    "logs": ("depth (m),GR", ["100,45", "101,60", "102,70"], ["100.5,90", "101.5,95", "102.5,80"]),
    "tops": ("formation,top (m)", ["Upper,1002", "Lower,1012"], ["Upper,2007", "Lower,2019"]),
    "core": ("top (m),base (m),lithology", ["1,2,sand", "2,3,shale"], ["1.5,2.5,sand", "2.5,4,shale"]),
    "survey": ("md (m),inclination,azimuth", ["0,0,0", "100,2,10", "200,3,10"], ["0,0,0", "150,5,90", "250,6,90"]),
    "plugs": ("depth (m),porosity (%),plug no", ["10,20,1", "12,21,2", "15,22,3"], ["11,10,4", "14,11,5", "16,9,6"]),
    "vsp": ("md (m),owt (s)", ["1000,0.5", "1100,0.54"], ["900,0.45", "1150,0.56"]),
}


def two_wells(kind, heading, first, second):
    names, *wells = TABLES[kind]
    rows = [f"{name},{row}" for name, own in zip((first, second), wells, strict=True) for row in own]
    return "\n".join([f"{heading},{names}", *rows]) + "\n"


@pytest.mark.parametrize(
    "heading", ["Poço", "POCO", "Brønn", "Bohrung", "Скважина", "井名", "Otwór", "WLBR_NM", "Hole", "Nombre del pozo"]
)
def test_usual_headings_name_the_well(read, heading):
    assert [well.name for well in read(two_wells("logs", heading, "Alder", "Birch")).wells] == ["Alder", "Birch"]


@pytest.mark.parametrize("kind", TABLES)
def test_an_unknown_heading_over_names_like_wells_is_taken(read, kind):
    contents = read(two_wells(kind, "Kuyu", "A-1", "A-2"))
    assert (contents.kind, [well.name for well in contents.wells]) == (kind, ["A-1", "A-2"])
    assert any("Kuyu was read as the well" in str(note) for note in contents.notes)


@pytest.mark.parametrize("names", [("Alder", "Birch"), ("9001", "9002")])
@pytest.mark.parametrize("kind", TABLES)
def test_an_unknown_heading_over_other_names_is_asked_about(read, kind, names):
    text = two_wells(kind, "Kuyu", *names)
    with pytest.raises(Question) as asked:
        read(text)
    assert (asked.value.key, list(asked.value.choices)) == ("columns.well", ["Kuyu", ""])
    assert tuple(well.name for well in read(text, columns={"well": "Kuyu"}).wells) == names


@pytest.mark.parametrize(
    "text",
    [
        two_wells("logs", "Run", "R1", "R2"),
        "Kuyu,depth (m),GR\n" + "".join(f"{'ab'[n // 3 % 2]},{n - (n > 19)},{n}\n" for n in range(40)),
        "Tier,formation,top (m)\nGroup,Viking,1000\nGroup,Brent,1200\nFormation,Draupne,1000\nFormation,Ness,1250\n",
        "formation,top (m)\nNess,1000\nEtive,1050\nNess,1100\nEtive,1150\n",
    ],
)
def test_one_well_is_not_parted_by_its_runs_ranks_or_faults(read, text):
    assert len(read(text).wells) == 1


def test_tops_of_several_wells_with_no_names_are_asked_about(read):
    text = "formation,top (m)\nUpper,1002\nLower,1012\nUpper,1005\nLower,1019\n"
    with pytest.raises(Question, match="several wells"):
        read(text)
    assert len(read(text, columns={"well": ""}).wells[0].tops.labels) == 2


def test_a_column_headed_api_or_hole_may_be_a_measurement(read):
    (well,) = read("depth (m),API,HOLE,DH\n1,30,8.5,216\n2,35,8.6,216\n").wells
    assert list(well.logs.curves) == ["API", "HOLE", "DH"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "Lease,Well No,Formation,Top (m)\nSmith,1,A,10\nJones,1,A,11\nJones,2,A,12\n",
            ["1 (Smith)", "1 (Jones)", "2"],
        ),
        ("Site,Hole,Top (m),Base (m),Lithology\nU1,A,0,5,clay\nU2,A,0,4,clay\n", ["U1A", "U2A"]),
        ("Well,Field,Depth (m),GR\n1,48000,10,5\n1,48010,11,6\n", ["1"]),
    ],
)
def test_short_names_are_told_apart_by_lease_or_site(read, text, names):
    assert [well.name for well in read(text).wells] == names


@pytest.mark.parametrize("mark", ["uwi", "lease"])
def test_thousands_of_wells_of_one_name_are_grouped_without_comparing_each_pair(monkeypatch, mark):
    compared = []
    monkeypatch.setattr(Identity, "is_same", lambda *pair: compared.append(pair))
    assert len(group_wells([Identity("1", Site(**{mark: f"15001{n:05}"})) for n in range(2000)])) == 2000
    assert compared == []


@pytest.mark.parametrize(
    "rows", ["A-1,Hugin,3000\nA-2,Hugin,3010\nA-3,Hugin,3050\n", "A-1,B,1\nA-1,C,2\nA-2,D,5\nA-2,E,9\n"]
)
def test_tops_whose_depths_never_start_again_are_still_asked_about(read, rows):
    with pytest.raises(Question, match="several wells"):
        read("Kuyu,Formation,Top (m)\n" + rows)


def test_identifiers_that_a_spreadsheet_rounded_are_refused(read):
    text = "well,uwi,formation,top (m)\n1,4.2001E+13,A,10\n2,4.2001E+13,A,20\n"
    with pytest.raises(InputError, match=r"line 2.*lost digits"):
        read(text)
    assert len(read(text, columns={"uwi": ""}).wells) == 2
    assert read("uwi,formation,top (m)\n4.200100001E+09,A,10\n").wells[0].name == "4200100001"


def test_one_name_with_two_uwis_is_two_wells(read):
    text = "well,API,formation,top (m)\n1,15-001-00001,A,10\n1,15-003-00002,A,20\n2,15-003-00003,A,30\n2,,B,40\n"
    found = {well.name: well.tops.top_m.tolist() for well in read(text).wells}
    assert found == {"1 (15-001-00001)": [10], "1 (15-003-00002)": [20], "2": [30, 40]}


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (("Smith 1", "05-123-37066"), ("SMITH FARMS #1", "5123370660000"), True),
        (("Alder 1", "100/12-34-012-34W5/00"), ("100123401234W500", ""), True),
        (("Wildcat", "16/2-16"), ("16_2-16", ""), True),
        (("Alder 1", ""), ("ALDER-1", "4200100001"), True),
        (("Alder 1", "420010000100"), ("Alder 1", "420010000101"), False),
        (("Alder 1", "4200100001"), ("Alder 2", "4200100001"), False),
        (("Alder 1", "4200100001"), ("Alder 1 ST", "4200100001"), False),
        (("Alder", "999999999999"), ("Birch", "999999999999"), False),
        (("", ""), ("", ""), False),
    ],
)
def test_which_are_one_well(first, second, same):
    first, second = (Identity(name, Site(uwi=uwi)) for name, uwi in (first, second))
    assert first.is_same(second) == second.is_same(first) == same
    assert len(group_wells([first, second])) == 2 - same


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(["1", "A 1", "2"]), st.sampled_from(["", "1500100001", "1500300002"]))))
def test_no_group_holds_two_uwis(wells):
    for group in group_wells([Identity(name, Site(uwi=uwi)) for name, uwi in wells]):
        assert len({wells[position][1] for position in group} - {""}) <= 1


@pytest.fixture
def logs(write, las):
    def logs(file, name, more, top=1000):
        write(file, las(f"{top} 1 2\n{top + 1} 1 2\n", well=f"WELL. {name} :\n{more} :"))
        return file

    return logs


@pytest.mark.parametrize("marks", [("UWI. 15-001-00001", "UWI. 15-003-00002"), ("LEAS. Alder", "LEAS. Birch")])
@pytest.mark.parametrize("together", [True, False])
def test_logs_of_one_name_are_spliced_only_with_their_own_well(tmp_path, logs, marks, together):
    paths = [logs(f"{n}.las", "1", marks[n % 2], 1000 + 10 * n) for n in range(4)]
    study = None
    for batch in [paths] if together else [[path] for path in paths]:
        study = sort_files(batch, tmp_path, study).study
    assert [entry.logs for entry in study.wells] == [("0.las", "2.las"), ("1.las", "3.las")]
    assert study.names == ["1", f"1 ({marks[1].split()[1]})"]


def test_tables_find_their_well_by_uwi_and_wait_if_a_name_could_mean_two(tmp_path, write, logs):
    paths = [logs("a.las", "1", "UWI. 15-001-00001"), logs("b.las", "1", "API. 15003000020000")]
    write("tops.csv", "well,uwi,formation,top (m)\n1,1500300002,B,20\n1,1500100001,A,10\n1,1500500003,C,30\n")
    write("core.csv", "well,top (m),base (m),lithology\n1,1000,1001,sand\n")
    placed = sort_files(["tops.csv", "core.csv"], tmp_path, sort_files(paths, tmp_path).study)
    wells = [assemble(entry, lambda kind, path: read_file(tmp_path / path, kind)) for entry in placed.study.wells]
    assert [well.tops.labels for well in wells] == [("A",), ("B",)]
    assert "could be for 1 or 1 (15003000020000)" in placed.files[1].problem


def test_runs_with_other_names_and_one_uwi_are_spliced_and_flagged(tmp_path, logs):
    paths = [logs("a.las", "Smith 1", "UWI. 15-001-00001"), logs("b.las", "J SMITH NO 1", "API. 1500100001", 1010)]
    placed = sort_files(paths, tmp_path)
    assert (placed.study.wells[0].logs, placed.files[1].doubtful) == (("a.las", "b.las"), True)


def test_a_renamed_well_is_found_by_its_logs_name_or_uwi(tmp_path, write, logs):
    study = sort_files([logs("a.las", "Alder 1", "UWI. 15-001-00001")], tmp_path).study.updated({"wells.0.name": "A"})
    write("tops.csv", "well,formation,top (m)\nBirch,B,20\nAlder 1,A,10\n")
    write("core.csv", "api,top (m),base (m),lithology\n1500100001,1000,1001,sand\n1500100002,1000,1001,shale\n")
    paths = ["tops.csv", "core.csv", logs("b.las", "Alder 1", "UWI. 1500100001", 1010)]
    (entry,) = sort_files(paths, tmp_path, study).study.wells
    well = assemble(entry, lambda kind, path: read_file(tmp_path / path, kind))
    assert (entry.logs, well.tops.labels, well.core.labels) == (("a.las", "b.las"), ("A",), ("sand",))


def test_a_study_that_splices_two_wells_is_warned(tmp_path, logs):
    paths = [logs("a.las", "1", "UWI. 15-001-00001"), logs("b.las", "1", "UWI. 15-003-00002", 1010)]
    (entry,) = sort_files(paths, tmp_path, well="1").study.wells
    notes = assemble(entry, lambda kind, path: read_file(tmp_path / path, kind)).notes
    assert [note.severity for note in notes if "another well" in note.words()] == ["warning"]
