import numpy as np
import pandas as pd
import pypdfium2
import pytest

from core.analysis.field.depths import depth_axis
from core.analysis.field.places import well_places
from core.analysis.field.proportions import proportion_curve
from core.analysis.field.tops import stratigraphic_order
from core.base.errors import InputError
from core.drawing.correlation import correlate
from core.drawing.map_layout import Medium, lay_out, place_symbols
from core.drawing.placing import Placing
from core.drawing.printing.figures import well_sheet
from core.drawing.printing.map_sheet import map_figure
from core.drawing.printing.paper import figure_bytes
from core.drawing.printing.section_sheet import section_figure
from core.drawing.printing.track_sheets import overview
from core.drawing.shapes import Stripes
from core.drawing.tracks.section import study_section
from core.drawing.well_map import study_map
from core.exports.field import tops_table
from core.exports.references import with_reference
from core.wells.depth_axis import MEASURED, DepthAxis
from core.wells.well import Intervals

SUBSEA = {"display.depth_reference": "tvdss"}


def rocks(engine, study):
    """The places in the legend of sandstone, limestone and shale."""
    return engine.facies_log(study, "A").numbers_at(np.array([1005, 1015, 1025.0])) - 1


def printed(figure):
    return pypdfium2.PdfDocument(figure_bytes(figure, "pdf"))[0].get_textpage().get_text_range()


def test_a_subsea_section_leaves_out_the_well_with_no_elevation_and_fills_the_zone(field):
    engine, study = field
    section = study_section(engine, study.updated(SUBSEA | {"field.zone": "middle"}))
    assert [group.title for group in section.groups] == ["A", "B"]
    assert section.remarks[0] == "Not drawn, having no elevation: C."
    (fill,) = correlate(section.groups, MEASURED, section.zones).fills
    assert fill.name == "Middle" and fill.y == pytest.approx((1010, 490, 500, 1040))
    assert np.mean(section.home) == pytest.approx((490 + 1040) / 2)


def test_a_well_that_lacks_the_reference_is_shown_in_measured_depth_and_says_so(field):
    engine, study = field
    axis = depth_axis(engine, study.updated(SUBSEA), "C")
    assert axis.reference == "md" and "C has no elevation" in axis.remark
    assert depth_axis(engine, study.updated(SUBSEA | {"vsp.elevation_m": {"C": 10}}), "C").shown(1000) == 990
    assert depth_axis(engine, study.updated(SUBSEA | {"vsp.elevation_m": {"A": 10}}), "A").shown(1000) == 980


def test_a_study_cut_to_one_formation_draws_only_the_tops_that_bound_it(field):
    engine, study = field
    section = study_section(engine, study.updated({"zone.kind": "formations", "zone.formations": ["Middle"]}))
    assert section.zone == "Middle" and {group.tops.labels for group in section.groups} == {("Middle", "Lower")}


def test_gaps_follow_the_distances_between_the_holes_in_the_zone(field):
    engine, study = field
    view = {"field.spacing": "distance", "field.zone": "Middle"}
    first, second, _ = study_section(engine, study.updated(view)).groups
    north = 1050 * np.sin(np.radians(60))
    assert second.gap / first.gap == pytest.approx(np.hypot(3000, north) / np.hypot(1000, north))
    assert first.gap_title == "1.35 km"


def test_formations_are_in_the_order_that_wells_meet_them_whatever_their_depths():
    def tops(**depths):
        top = np.array(list(depths.values()), dtype=float)
        return Intervals(top, np.r_[top[1:], np.inf], tuple(depths))

    nested = Intervals(np.array([500, 500.0]), np.array([600, 900.0]), ("Old", "Old group"))
    wells = [tops(Young=3000, Between=3100), tops(Between=400, Old=500), nested]
    order = stratigraphic_order(wells)
    assert order.index("Young") < order.index("Between") < order.index("Old") > order.index("Old group")


def test_the_proportion_curve_stretches_each_well_from_top_to_base(field):
    engine, study = field
    curve = proportion_curve(engine, study, "Middle", ("A", "B"))
    assert curve.shares[[2, 16, 23, 37]][:, rocks(engine, study)] == pytest.approx(
        np.array([[0.5, 0.5, 0], [0, 1, 0], [0, 0.5, 0.5], [0, 0, 1]])
    )
    assert proportion_curve(engine, study, "Lower", ("A", "B")).wells == ()


def test_a_formation_that_repeats_leaves_out_the_rock_between_its_passes(field, tmp_path):
    engine, study = field
    picks = {"A": (1000, 1010, 1030, 1040), "B": (1000, 1010, 1030, 1040), "C": (1000, 1010)}
    names = "Sand", "Between", "Sand", "Floor"
    rows = [f"{well},{name},{top}\n" for well, tops in picks.items() for name, top in zip(names, tops, strict=False)]
    (tmp_path / "tops.csv").write_text("well,formation,top_m\n" + "".join(rows))
    study = engine.resolve(study).updated({"field.zone": "Sand", "field.map_shows": "thickness"})
    assert study_map(engine, study).values.values == pytest.approx([20, 10, 10])
    sandstone = proportion_curve(engine, study, "Sand", tuple("ABC")).shares[:, rocks(engine, study)[0]]
    assert sandstone == pytest.approx(np.ones(40))
    section = study_section(engine, study)
    fills = correlate(section.groups, MEASURED, section.zones).fills
    upper, lower = (1000, 1000, 1010, 1010), (1030, 1030, 1040, 1040)
    assert sorted(fill.y for fill in fills if fill.name == "Sand") == [upper, upper, lower]


def test_the_map_names_the_wells_whose_net_is_largely_undecided(field):
    engine, study = field
    study = study.updated({"field.zone": "Middle", "field.map_shows": "net_m", "pay": {}})
    assert not [each for each in study_map(engine, study).remarks if "undecided" in each]
    gap = {"kind": "formula", "expression": "0 / 0", "well": "A", "top_m": 1030, "base_m": 1040}
    gaps = [gap | {"name": name} for name in ("RHOB", "NPHI", "DTC")]
    assert study_map(engine, study.updated({"prepare.steps": gaps})).remarks[-1].endswith("not counted: A.")


def test_a_formation_that_is_typed_short_is_offered_in_full(field, tmp_path):
    engine, study = field
    with pytest.raises(InputError, match="Did you mean 'Middle'"):
        engine.require_sound(study.updated({"zone": {"kind": "formations", "formations": ["Mid"]}}), "A")


def test_the_map_puts_each_zone_where_the_hole_meets_it(field):
    engine, study = field
    study = study.updated({"field.zone": "Middle"})
    drawn = study_map(engine, study)
    assert drawn.places[1] == pytest.approx([501_000, 6_000_000 + 1050 * np.sin(np.radians(60))])
    assert drawn.shares[:2, rocks(engine, study)] == pytest.approx(np.array([[1 / 3] * 3, [0, 0.5, 0.5]]), abs=1e-6)
    assert study_map(engine, study.updated({"field.map_shows": "thickness"})).values.values == pytest.approx(
        [30, 10, 20]
    )
    tops = study_map(engine, study.updated(SUBSEA | {"field.map_shows": "top", "display.depth_unit": "ft"})).values
    assert tops.values * 0.3048 == pytest.approx([1010, 490, np.nan], nan_ok=True)


def test_the_map_gives_the_net_to_gross_of_the_zone(field):
    engine, study = field
    cut_offs = {"porosity": "NPHI", "porosity_above": 0.1}
    drawn = study_map(
        engine, study.updated({"field.zone": "Middle", "field.map_shows": "net_to_gross", "pay": cut_offs})
    )
    # Only the sandstone is both clean and porous.
    assert drawn.values.values == pytest.approx([1 / 3, 0, 0], abs=0.02)


def test_geographic_heads_keep_their_distances_across_the_date_line(field, tmp_path):
    engine, study = field
    heads = {"well": list("ABC"), "latitude": [60, 60, 0], "longitude": [179.99, -179.99, 0]}
    pd.DataFrame(heads).to_csv(tmp_path / "heads.csv", index=False)
    places = well_places(engine, engine.resolve(study))
    # A degree of longitude is 55,800 m at 60°.
    assert places.heads_m[1] - places.heads_m[0] == pytest.approx([0.02 * 55_800, 0], abs=0.5)
    assert study_map(engine, engine.resolve(study)).remarks == ("No location: C.",)


def test_a_well_alone_keeps_its_place_and_one_out_of_view_has_no_label(field):
    drawn = study_map(*field)
    limits = drawn.places[0] + [[-100, -100], [100, 100]]
    first, *others = lay_out(drawn, limits, Medium((400, 400), 10, len))
    assert (first.shift, first.side, first.label) == ((0, 0), 1, "A")
    assert sum(share for _, share in first.slices) == pytest.approx(1)
    assert {each.side for each in others} == {0}


def test_symbols_and_their_names_cover_no_other():
    spots = 100 + np.random.default_rng(0).normal(size=(8, 2))
    shifts, sides = place_symbols(spots, np.full(8, 4.0), ["twelve wide."] * 8, Medium((200, 200), 2.6, len))
    boxes = [
        (x - 4 - 12 * (side < 0), x + 4 + 12 * (side > 0), y)
        for (x, y), side in zip(spots + shifts, sides, strict=True)
    ]
    assert all(sides)
    assert all(a[1] <= b[0] or b[1] <= a[0] or abs(a[2] - b[2]) >= 8 for n, a in enumerate(boxes) for b in boxes[:n])


def test_paper_follows_the_reference(field):
    engine, study = field
    study = study.updated(SUBSEA | {"field.zone": "Middle"})
    tracks = printed(overview(well_sheet(engine, study, "B")))
    assert "TVDSS, m" in tracks and "480" in tracks.split() and "1040" not in tracks.split()
    section = printed(section_figure(engine, study))
    assert all(words in section for words in ("TVDSS, m", "1.35 km", "Proportions", "having no elevation: C"))
    assert all(words in printed(map_figure(engine, study)) for words in ("Map: Middle", "Easting, m", "1 km"))


def test_tables_give_depths_in_the_reference(field):
    engine, study = field
    tops = tops_table(engine, study).query("formation == 'Middle'")
    assert tops["top_tvdss_m"].tolist() == pytest.approx([1010, 490, np.nan], nan_ok=True)
    shown = with_reference(
        tops[["well", "base_m"]], engine, study.updated({"display.depth_reference": "tvd"}), "base_m"
    )
    assert shown["base_tvd_m"].tolist() == pytest.approx([1060, 530, 1060])


def test_a_hole_that_climbs_shows_both_passes():
    hook = DepthAxis("tvd", np.array([0, 100, 200.0]), np.array([0, 100, 50.0]))
    beds = Stripes("facies", np.array([0, 80, 140, 200.0]), np.array([0, 1, 2.0]), ("red", "green", "blue"))
    first, *again = Placing(hook, (0, 200)).place([beds])
    assert first.edges_m.tolist() == [0, 80, 100, 100]
    assert [(each.colour, *each.top_m, *each.base_m, each.left) for each in again if len(each.top_m)] == [
        ("green", 80, 100, 0.5),
        ("blue", 50, 80, 0.5),
    ]
    assert Placing(hook, (100, 200)).place([beds])[0].edges_m[-2:].tolist() == [80, 50]


def with_tops(field, folder, rows):
    """The field with these (formation, top, base) in each well."""
    table = [(well, *row) for well in "ABC" for row in rows(well)]
    pd.DataFrame(table, columns=["well", "formation", "top_m", "base_m"]).to_csv(folder / "tops.csv", index=False)
    return field[0], field[0].resolve(field[1])


@pytest.mark.parametrize(("group", "zone"), [("Viking Gp", "Draupne Fm"), ("Viking", "Draupne"), ("Alpha", "Zeta")])
@pytest.mark.parametrize("order", [1, -1])
def test_a_zone_that_fills_its_group_keeps_its_own_colour(field, tmp_path, group, zone, order):
    def rows(well):
        return [(group, 1020, 1070 if well == "C" else 1050), (zone, 1020, 1050)][::order]

    engine, study = with_tops(field, tmp_path, rows)
    assert list(study_section(engine, study.updated({"field.zone": zone})).zones) == [zone]
    for shown in ("", group):
        section = study_section(engine, study.updated({"field.zone": shown or None}))
        fills = correlate(section.groups, MEASURED, section.zones).fills
        assert [fill.name for fill in fills if fill.x == min(each.x for each in fills)] == [group, zone]


@pytest.mark.parametrize("spacing", ["even", "distance"])
def test_a_printed_section_names_every_top_in_full(field, tmp_path, spacing):
    def rows(well):
        return [(f"Intra Kimmeridgeclaystone{well}{n} Sandstone", 1030 + n / 4, 1030.25 + n / 4) for n in range(8)]

    engine, study = with_tops(field, tmp_path, rows)
    figure = section_figure(engine, study.updated({"field.spacing": spacing}))
    names = [text for text in figure.texts if "Kimmeridge" in text.get_text()]
    assert sorted(word for text in names for word in text.get_text().split() if "Kimm" in word) == sorted(
        name.split()[1] for well in "ABC" for name, *_ in rows(well)
    )
    boxes = [text.get_window_extent() for text in names]
    assert not any(one.overlaps(other) for n, one in enumerate(boxes) for other in boxes[:n])
    assert max(box.x1 for box in boxes) < figure.bbox.x1
