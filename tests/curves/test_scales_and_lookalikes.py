"""Logs on a wrong scale, and logs that pass for others. The wells are synthetic unless they need `real_data`."""

import numpy as np
import pytest

from core.analysis.preparation.scale_offers import scale_notes, scale_offers, with_factor
from core.base.cache import Cache
from core.engine.engine import Engine
from core.files.read import read_file
from core.study.sorting import sort_files
from core.wells.lookup import curve_of_family
from core.wells.reconcile import UNSETTLED, reconciled

FOOT, ROWS = 0.3048, 300
WAVE = (1 + np.sin(np.arange(ROWS) / 7) * np.cos(np.arange(ROWS) / 3.1)) / 2


def between(low, high):
    return low + (high - low) * WAVE


def las(curves, well="A-1", parameters=""):
    rows = np.nan_to_num(np.column_stack([1000 + 0.2 * np.arange(ROWS), *curves.values()]), nan=-999.25)
    listed = "\n".join(line if ":" in line else f"{line} :" for line in curves)
    data = "\n".join(" ".join(f"{value:.8g}" for value in row) for row in rows)
    return (
        f"~V\nVERS. 2.0 :\n~W\nWELL. {well} :\nNULL. -999.25 :\n~P\n{parameters}\n~C\nDEPT.M :\n{listed}\n~A\n{data}\n"
    )


@pytest.fixture
def opened(tmp_path):
    def opened(*texts, suffix="las"):
        names = [f"{number}.{suffix}" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            (tmp_path / name).write_text(text, encoding="utf-8")
        engine = Engine(Cache(tmp_path / "cache"), tmp_path)
        return engine, engine.resolve(sort_files(names, tmp_path).study)

    return opened


@pytest.fixture
def prepared(opened):
    def prepared(curves, **more):
        engine, study = opened(las(curves, **more))
        return engine.prepared(study, "A-1")

    return prepared


SOFT, TIGHT = {"RHOB.G/CC": between(2.1, 1.95)}, {"RHOB.G/CC": between(2.72, 2.62)}


@pytest.mark.parametrize(
    ("line", "true", "wrong", "beside"),
    [
        ("DT.US/F", between(60, 150), FOOT, {}),
        ("DT.US/F", between(55, 75), FOOT, {}),
        ("DT.", between(70, 130), FOOT, {}),
        ("DT.US/F", between(145, 185), FOOT, SOFT),
        ("DT.US/M", between(145, 185), 1, SOFT),
        ("DT.US/F", between(48, 58), 1 / FOOT, TIGHT),
        ("DT.US/M", between(70, 130), 1 / FOOT**2, {"RHOB.G/CC": between(2.5, 2.15)}),
        ("DTS.US/F", between(130, 260), FOOT, {"DT.US/F": between(70, 120)}),
        ("DTS.US/F", between(130, 260), FOOT, {"DT.US/F": FOOT * between(70, 120)}),
        ("NPHI.V/V", between(0.1, 0.5), 0.01, {}),
        ("NPHI.%", between(0.1, 0.5), 0.01, {"RHOB.G/CC": between(2.5, 2.15)}),
        ("RHOB.G/CC", between(2.1, 2.6), 0.001, {}),
    ],
)
def test_a_log_that_one_factor_alone_makes_possible_is_corrected_with_a_warning(prepared, line, true, wrong, beside):
    well, name = prepared({line: true * wrong} | beside), line.split(".")[0]
    assert well.logs.curves[name].values == pytest.approx(true, rel=1e-5)
    assert any(note.severity == "warning" and note.words().startswith(name) for note in well.notes)


@pytest.mark.parametrize(
    "curves",
    [
        {"DT.US/F": between(43, 50), "RHOB.G/CC": between(2.87, 2.8)},
        {"DT.US/F": between(66, 69), "RHOB.G/CC": between(2.03, 2.07), "NPHI.V/V": between(-0.02, 0.01)},
        {"DT.US/F": between(110, 140), "RHOB.G/CC": between(1.3, 1.5)},
        {"DT.US/F": between(51, 54), "RHOB.G/CC": between(2.36, 2.32)},
        {"DT.US/F": between(150, 190)} | SOFT,
        {"NPHI.V/V": between(-0.005, 0.02)} | TIGHT,
    ],
    ids=["dolomite", "salt", "coal", "gypsum", "soft mud", "granite"],
)
def test_unusual_rock_is_left_as_it_is(prepared, curves):
    well = prepared(curves)
    for line, values in curves.items():
        assert well.logs.curves[line.split(".")[0]].values == pytest.approx(values, abs=1e-5)


def test_a_neutron_that_tight_rock_could_explain_is_set_aside_until_it_is_answered(opened):
    engine, study = opened(las({"NPHI.V/V": between(0.001, 0.003)} | TIGHT))
    assert engine.prepared(study, "A-1").logs.curves["NPHI"].unit == UNSETTLED
    (offer,) = scale_offers(engine, study)
    for factor in (offer.factor, 1):
        answered = with_factor(study, offer, factor)
        curve = engine.prepared(answered, "A-1").logs.curves["NPHI"]
        assert curve.unit == "v/v" and curve.values == pytest.approx(factor * between(0.001, 0.003))
        assert scale_offers(engine, answered) == []


@pytest.mark.parametrize("one_table", [False, True])
def test_the_other_wells_put_a_possible_log_in_doubt(opened, one_table):
    sonics = {"A-1": FOOT * between(140, 180), "B-1": between(120, 170), "C-1": between(130, 175)}
    if one_table:
        rows = (f"{well},{1000 + row / 5},{value}\n" for well, own in sonics.items() for row, value in enumerate(own))
        engine, study = opened("well,depth (m),DT (us/ft)\n" + "".join(rows), suffix="csv")
    else:
        engine, study = opened(*(las({"DT.US/F": own}, well) for well, own in sonics.items()))
    (offer,) = scale_offers(engine, study)
    assert "may need multiplying by 3.2808" in scale_notes(engine, study)[0].words()
    study = with_factor(study, offer, offer.factor)
    for well, own in (sonics | {"A-1": between(140, 180)}).items():
        assert engine.prepared(study, well).logs.curves["DT"].values == pytest.approx(own)


def test_a_carbonate_among_shales_is_vouched_for_by_its_density(opened):
    shales = [las({"DT.US/F": between(130, 175)}, well) for well in ("B-1", "C-1")]
    assert scale_offers(*opened(las({"DT.US/F": between(47, 55)} | TIGHT), *shales)) == []


def test_only_the_two_geolink_sonics_are_found_among_the_real_wells(real_data):
    files = [each for folder in ("geolink", "costa", "ukcs/las") for each in (real_data / folder).glob("*.las")]
    errors = {each.stem: reconciled(read_file(each).wells[0].logs)[2] for each in files}
    found = {(name, curve): error.factor for name, own in errors.items() for curve, error in own.items()}
    assert found == pytest.approx({("16_7-1", "DTC"): 1 / FOOT, ("16_11-2", "DTC"): 1 / FOOT})


ROCK, WATER = 10 ** between(0, 2), np.linspace(480, 520, ROWS)


@pytest.mark.parametrize(
    ("curves", "families"),
    [
        ({"SPR.OHM": ROCK, "SP.MV": ROCK}, "resistance sp"),
        ({"RES.OHMS": 20 * ROCK, "LN.OHM-M": ROCK}, "resistance resistivity"),
        ({"R.OHM : Resistance": ROCK}, "resistance"),
        ({"RT.OHMM : Formation resistance": ROCK, "HRS.hour": ROCK, "MEDIUM.": ROCK}, "deep"),
        ({"ILD.OHMS": ROCK, "RES.OHMS": ROCK}, "deep deep"),
        ({"COND.uS/cm": WATER * ROCK}, "mud_conductivity"),
        ({"COND.MS/M": WATER}, "mud_conductivity"),
        ({"EC.US/CM : Fluid conductivity": WATER, "SpCond.uS/cm": WATER}, "mud_conductivity mud_conductivity"),
        ({"COND.MS/M : Induction conductivity": ROCK}, "conductivity"),
        (
            {"RES_MICRO.OHMM": ROCK, "RES_SHAL.OHMM": ROCK, "RT_MED.OHMM": ROCK, "RES_D.OHMM": ROCK},
            "flushed shallow medium deep",
        ),
        ({"RESISTIVITY_SHALLOW.OHMM": ROCK, "RES-S.OHMM": ROCK}, "shallow shallow"),
        ({"MICRO.OHMM": ROCK, "SHALLOW.OHMM": ROCK, "DEEP.": ROCK}, "flushed shallow deep"),
        ({"QXS.OHMM": ROCK, "QXM.OHMM": ROCK, "QXD.OHMM": ROCK}, "shallow medium deep"),
        ({"NEU.": 900 * ROCK}, "neutron_counts"),
        ({"NEUT.": between(5, 40)}, "neutron"),
        ({"GR.FT": between(20, 120), "RHOB.FT": between(2, 2.6)}, "gamma density"),
    ],
)
def test_what_a_curve_measures(tmp_path, curves, families):
    (tmp_path / "a.las").write_text(las(curves), encoding="utf-8")
    found = read_file(tmp_path / "a.las").wells[0].logs.curves.values()
    assert [each.family for each in found if each.family] == families.split()


@pytest.mark.parametrize(("unit", "factor"), [("MMHO/M", 1000), ("S/M", 1)])
def test_an_induction_log_in_units_of_conductivity_becomes_the_resistivity_that_it_is_named_as(prepared, unit, factor):
    curve = prepared({f"ILD.{unit}": factor / ROCK}).logs.curves["ILD"]
    assert (curve.family, curve.unit) == ("deep", "ohm·m") and curve.values == pytest.approx(ROCK)


@pytest.mark.parametrize(("share", "chosen"), [(0.5, "RHOZ"), (0.7, "RHOZ"), (0.95, "RHOB")])
def test_a_full_curve_is_chosen_over_a_more_usual_one_with_much_missing(opened, share, chosen):
    part = np.where(np.arange(ROWS) < share * ROWS, between(2.1, 2.6), np.nan)
    engine, study = opened(las({"GR.GAPI": between(20, 120), "RHOB.G/CC": part, "RHOZ.G/CC": between(2.1, 2.6)}))
    assert curve_of_family(engine.prepared(study, "A-1").logs, "density").mnemonic == chosen
    assert chosen in [each.name for each in engine.clustered_curves(study)]


@pytest.mark.parametrize(
    ("line", "scale", "parameters", "matrix"),
    [
        ("DPHI.V/V : Density porosity, sandstone", 1, "", 2.65),
        ("DPOR.PU", 100, "MATR. LIMESTONE :", 2.71),
        ("DPHZ.CFCF", 1, "MDEN.K/M3 2680 :\nMATR. SAND :", 2.68),
        ("DPRD.PERC", 100, "", 2.87),
        ("PHID.% : Density porosity (2.65 g/cc)", 100, "", 2.65),
        ("DPHI_SS.V/V", 1, "", 2.65),
        ("DPHI.V/V", 1, "", 2.71),
    ],
)
def test_a_density_porosity_gives_the_density_on_its_matrix(prepared, line, scale, parameters, matrix):
    density = between(2.1, 2.55)
    well = prepared({line: scale * (matrix - density) / (matrix - 1)}, parameters=parameters)
    assert curve_of_family(well.logs, "density").values == pytest.approx(density)
    assert any(note.severity == "warning" for note in well.notes) == (line == "DPHI.V/V")


@pytest.mark.parametrize("line", ["PHIE.V/V", "PHID.V/V : Density porosity, shale corrected", "PHIND.V/V"])
def test_an_interpreted_porosity_gives_no_density(prepared, line):
    assert curve_of_family(prepared({line: between(0.1, 0.3)}).logs, "density") is None
