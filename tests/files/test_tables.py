import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core.base.errors import InputError
from core.files.contents import Answers, Question


def beds(intervals):
    return list(zip(intervals.top_m.round(4), intervals.base_m.round(4), intervals.labels, strict=True))


@pytest.mark.parametrize(
    "heading",
    [
        "Depth (')",
        "Depth in feet",
        "DEPT.FT",
        "DEPTFT",
        "Depth-ft",
        "Depth (ft)",
        "DEPTH [FT]",
        "depth_ft",
        "MD (ft RKB)",
        "Depth, ft",
        "DepthFt",
        "Measured depth (ftMD)",
    ],
)
def test_feet_in_a_heading(read, heading):
    found = read(f"{heading};GR\n1000;5\n1001;6\n")
    assert_allclose(found.wells[0].logs.depth_m[0], 304.8)
    assert (found.depth_unit, found.depth_assumed) == ("ft", False)


def test_title_rows_give_the_well_the_null_and_the_unit(read):
    (well,) = read("Well:,Alder 1\nNULL = -1\nAll depths in feet\nKB,25\n\nDepth,GR,RHOB\n10,-1,2\n20,5,2\n").wells
    assert (well.name, well.logs.depth_unit) == ("Alder 1", "ft")
    assert_array_equal(well.logs.curves["GR"].values, [np.nan, 5])


def test_curve_units_come_from_brackets_and_name_endings(read):
    curves = read("MD,DT (us/m),NPHI_pct,RES_M,RHOB kg/m3\n1,2,3,4,5\n").wells[0].logs.curves
    assert {name: curve.unit for name, curve in curves.items()} == {
        "DT": "us/m",
        "NPHI_pct": "pct",
        "RES_M": "",
        "RHOB kg/m3": "kg/m3",
    }


def test_many_wells_in_a_table(read):
    found = read("WELL;DEPTH_MD;GR;DTS\n007;1;5;\n15_9;1;6;90\n007;2;7;\n15/9;2;8;91\n;3;9;92\n")
    assert [(well.name, well.logs.curves["GR"].values.tolist(), list(well.logs.curves)) for well in found.wells] == [
        ("007", [5, 7], ["GR"]),
        ("15_9", [6, 8, 9], ["GR", "DTS"]),
    ]


def test_a_number_that_reads_two_ways_asks_with_a_preview(read):
    content = 'depth,GR\n"1,200",45\n"1,201",46\n'
    with pytest.raises(Question, match=r"""line 2, depth: is '1,200'.*\[imports."table.csv"\] with decimal = """) as e:
        read(content)
    assert e.value.preview.rows[0] == ("1,200", "45")
    answers = Answers().with_answer(e.value.key, ".")
    assert read(content, **answers.model_dump()).wells[0].logs.depth_m.tolist() == [1200, 1201]


def test_an_unknown_depth_column_or_unit_asks(read):
    with pytest.raises(Question) as asked:
        read("Z1,GR\n1,5\n2,6\n")
    assert (asked.value.key, list(asked.value.choices)) == ("columns.depth", ["Z1", "GR"])
    assert read("Z1,GR\n1,5\n2,6\n", columns={"depth": "z1"}).wells[0].logs.depth_m.tolist() == [1, 2]
    for content in ("Depth (fathoms),GR\n1,5\n", "Depth,GR\n18000,5\n"):
        with pytest.raises(Question, match="depth_unit"):
            read(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("depth,GR,RHOB\n1,5,2\n2,6\n3,7,2\n", "line 3: the row has 2 cells"),
        ("depth,GR\n1,5\n2,5,6,5\n", "line 3: the row has 4 cells"),
        ('depth,GR,note\n1,5,"open\n2,6,b\n3,7,c\n', "line 2: a quotation mark"),
        ("Depth,GR,Depth,RHOB\n1,5,1,2\n2,6,2.5,2\n", "line 3: two Depth columns differ"),
        ("depth,GR,RHOB\n1,5,2\ndepth,RHOB,GR\n2,2,6\n", "line 3: another table starts"),
        ("depth,GR\n1,5\nWell B\ndepth,GR\n2,6\n", "line 3: another table starts"),
        ("depth,GR\n-1000,5\n-1001,6\n", "negative"),
        ("top,base,lithology\n1,5,sand\n2,3,shale\n", "line 3: 'shale' overlaps 'sand' on line 2"),
        ("top,base,lithology\n5,1,sand\n", "line 2: the base lies 4 m above"),
        ("formation,top\nA,10\nB,2O\nC,30\n", "line 3: top: '2O' is not a number"),
        ("formation,TVDSS\nA,10\nB,20\n", "must be measured depth"),
        ("md,inc,azi\n0,0,0\n100,270,3\n", "line 3: an inclination of 270"),
        ("top,vp,vs\n0,2000,2500\n", "line 2: Vs must lie"),
        ("", "empty"),
        (b"%PDF-1.4 ...", "not a well log"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(read, content, cause):
    with pytest.raises(InputError, match=f"table.csv.*{cause}"):
        read(content)


def test_no_core_is_a_gap_and_spellings_are_one_rock(read):
    found = read(
        "From,To,Lith\n1,2,Sand\n2,3,No core\n3,4,sand.\n4,5,nc\n5,6,Sm\n6,7,SM\n7,8,x\n8,9,Sand\n", not_rock=["X"]
    )
    assert beds(found.wells[0].core) == [(1, 2, "Sand"), (3, 4, "Sand"), (5, 6, "Sm"), (6, 7, "SM"), (8, 9, "Sand")]


def test_codes_keep_their_spelling(read):
    assert read("top,base,facies\n1,2,65000.0\n2,3,01\n").wells[0].core.labels == ("65000", "01")


def test_slight_overlap_goes_to_the_lower_bed(read):
    assert beds(read("top,base,lith\n2.9,5,b\n1,3,a\n").wells[0].core) == [(1, 2.9, "a"), (2.9, 5, "b")]


def test_cuttings_take_the_commonest_rock_about_each_sample(read):
    content = "Depth,Sandstone %,Shale %\n10,80,20\n20,30,70\n30,0,0\n40,60,40\n"
    assert beds(read(content).wells[0].core) == [(5, 15, "Sandstone"), (15, 25, "Shale"), (35, 45, "Sandstone")]
    assert beds(read(content, depth_marks="base").wells[0].core)[0] == (0, 10, "Sandstone")


def test_tops_run_to_their_base_pick_or_the_next_top(read):
    tops = read("Surface,MD\nHugin Fm Top,20\nTop Heather,10\nHugin Fm Base,25\nSleipner,30\n").wells[0].tops
    assert beds(tops) == [(10, 20, "Heather"), (20, 25, "Hugin Fm"), (30, np.inf, "Sleipner")]


@pytest.mark.parametrize("content", ["UTSIRA FM,846\nSKADE FM,1313\n", "UTSIRA FM 846\nSKADE FM 1313\n"])
def test_tops_without_a_header(read, content):
    assert beds(read(content).wells[0].tops) == [(846, 1313, "UTSIRA FM"), (1313, np.inf, "SKADE FM")]


def test_intervals_written_as_ranges(read):
    found = read("Interval (ft),Lithology\n1000-1010,sand\n1010 – 1020,shale\n")
    assert beds(found.wells[0].core) == [(304.8, 307.848, "sand"), (307.848, 310.896, "shale")]


def test_tops_with_a_column_for_each_formation(read):
    first, second = read("Well,Utsira,Hugin\nA 1,846,4317\nB 2,,4000\n", name="tops.csv").wells
    assert beds(first.tops) == [(846, 4317, "Utsira"), (4317, np.inf, "Hugin")]
    assert beds(second.tops) == [(4000, np.inf, "Hugin")]


def test_petrel_tops(read):
    (well,) = read(
        "# Petrel well tops\n# Unit in depth: ft\nVERSION 2\nBEGIN HEADER\nZ\nMD\nType\nSurface\nWell\nEND HEADER\n"
        '-900 1000 Horizon "Top Tarbert" "A 10"\n-950 2000 Horizon "Top Ness" "A 10"\n'
    ).wells
    assert (well.name, beds(well.tops)) == ("A 10", [(304.8, 609.6, "Tarbert"), (609.6, np.inf, "Ness")])


def test_vertical_section_is_not_shear_velocity(read):
    assert read("MD,INC,AZI,TVD,VS\n0,0,0,0,0\n100,1,20,99.9,1\n").kind == "survey"


def test_laboratory_plug_table(read):
    found = read(
        'SAMPLE,DEPTH,"PERMEABILITY (HORIZONTAL)\nKair\nmd",Vertical perm,"POROSITY\n(HELIUM)",\n'
        '1,2419.00,<.01,,2B.3,\n2,"2419,25",1201.,7,30.2,\n3,2419.25,5,6,20,\n4,29.5D,1,1,1,\n'
    )
    plugs = found.wells[0].plugs
    assert plugs.depth_m.tolist() == [2419, 2419.25, 2419.25]
    assert plugs.curves["CKH"].values.tolist() == [0.01, 1201, 5]
    assert_array_equal(plugs.curves["CKV"].values, [np.nan, 7, 6])
    assert (plugs.curves["CPOR"].unit, plugs.curves["CKV"].unit) == ("%", "mD")
    assert all(any(odd in note for note in map(str, found.notes)) for odd in ("<.01", "2B.3", "29.5D"))


def test_core_gamma_is_told_by_its_name(read):
    assert read("Depth,Gamma\n1,5\n2,6\n", name="a_core_gamma.csv").kind == "core_gamma"
    assert list(read("Depth,Counts\n1,5\n2,6\n", "core_gamma").wells[0].core_gamma.curves) == ["GR"]


def test_petrel_survey(read):
    (well,) = read(
        "# WELL TRACE FROM PETREL\n# WELL NAME:   15/9-F-4\n# WELL HEAD X-COORDINATE: 435050.02 (m)\n#==========\n"
        "   MD   X   Y   Z   TVD   DX   DY   AZIM   INCL   DLS\n#==========\n"
        " 0.0 1 2 25 0 0 0 0 0 0\n 100.0 1 2 -75 100 0 0 -10 2.5 0\n",
        name="a.dev",
    ).wells
    assert well.name == "15/9-F-4"
    assert (well.survey.inclination_deg.tolist(), well.survey.azimuth_deg.tolist()) == ([0, 2.5], [0, 350])


def test_checkshot_in_two_way_milliseconds_below_sea_level(read):
    levels = (
        read("Name     TVDSS     Two Way Time\nCKS     -1000     1000\nCKS     -2000     1800\n").wells[0].checkshot
    )
    assert (levels.reference, levels.depth_m.tolist(), levels.time_s.tolist()) == ("tvdss", [1000, 2000], [0.5, 0.9])


def test_checkshot_time_of_no_stated_kind_asks_unless_only_one_is_possible(read):
    with pytest.raises(Question, match="one-way or two-way") as asked:
        read("MD,Time (ms)\n1000,600\n2000,1200\n")
    assert "3,333 m/s" in asked.value.choices["two-way"]
    assert read("MD,Time (ms)\n1000,600\n2000,1200\n", time="two-way").wells[0].checkshot.time_s.tolist() == [0.3, 0.6]
    assert read("MD,Time (ms)\n1000,250\n2000,500\n").wells[0].checkshot.time_s.tolist() == [0.25, 0.5]


def test_walkaway_keeps_missing_picks(read):
    content = "Shot,Offset (ft),Depth (m),First break (ms),Inclination\nA,-1000,2000,700,10\nA,-1000,2015,0,\n"
    picks = read(content).wells[0].walkaway
    assert (picks.shot, picks.offset_m[0], picks.depth_m[1]) == (("A", "A"), -304.8, 2015)
    assert_allclose([picks.time_s, picks.inclination_deg], [[0.7, np.nan], [10, np.nan]])


def test_ready_made_attributes(read):
    found = read("depth_m,INC_1,VP0,DELTA\n2000,10,3000,0.01\n2015,9,3100,0.02\n")
    assert (found.kind, list(found.wells[0].vsp_attributes.curves)) == ("vsp", ["INC_1", "VP0", "DELTA"])


def test_velocity_model_needs_only_top_and_vp(read):
    layers = read("Top,Vp (km/s)\n500,3\n0,2\n").wells[0].velocity_model
    assert (layers.top_m.tolist(), layers.vp.tolist()) == ([0, 500], [2000, 3000])
    assert np.isnan([layers.vs, layers.delta, layers.eta]).all()


def test_another_code_page_can_be_named(read):
    content = "formation,top\nБаженовская,10\n".encode("cp1251")
    with pytest.raises(Question, match="Which encoding"):
        read(content)
    assert "Windows-1252" in str(read("formation,top\nGrès à Voltzia,10\n".encode("cp1252")).notes[0])
    assert read(content, encoding="cp1251").wells[0].tops.labels == ("Баженовская",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_short_file_of_symbols_keeps_them(read, encoding):
    assert read("Depth,RT (Ωm)\n1,2\n".encode(encoding)).wells[0].logs.curves["RT"].unit == "Ωm"


@pytest.mark.parametrize("heading", ["Thickness", "thickness_m", "Bed thickness (m)"])
def test_a_thickness_gives_the_base(read, heading):
    (well,) = read(f"Top (m),{heading},Lithology\n1000,10,sand\n1020,5,shale\n").wells
    assert beds(well.core) == [(1000, 1010, "sand"), (1020, 1025, "shale")]


def test_spellings_taken_for_one_well_are_noted(read):
    assert any(
        "'W1' was read as well 'W-1'" in note for note in map(str, read("Well,Depth,GR\nW-1,1,3\nW1,2,4\n").notes)
    )


def test_time_ms_is_one_way_as_time_s_is(read):
    assert_allclose(read("depth_m,time_ms\n1000,400\n1500,550\n").wells[0].checkshot.time_s, [0.4, 0.55])
