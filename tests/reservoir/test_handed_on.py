"""What the page shows with no setting touched is what the files hold."""

import io

import lasio
import numpy as np
import pandas as pd
import pytest

from core.analysis.reservoir.pay import summed_pay, well_properties
from core.analysis.reservoir.volumes import facies_codes
from core.analysis.scheme.editing import applied, draft_of
from core.migrations.studies import load_study
from tests.exports.commands import package
from tests.warm.variants import BASE, write_files
from tests.wells import planted_logs, study_of

SCHEME = {"facies": [{"code": 10, "name": "Tight", "net": True}], "rules": [{"facies": 10, "when": "RHOB > 2.6"}]}


def test_the_package_has_net_pay_and_permeability_with_neither_table(tmp_path):
    write_files(tmp_path)
    well = {key: BASE["wells"][0][key] for key in ("plugs", "tops")}
    files = package(*study_of(tmp_path, planted_logs()[0], well=well, prepare={"volumes": {"rw": 0.02}}))
    assert {"NET", "PAY", "PERM"} <= set(lasio.read(io.StringIO(files["package/A.las"].decode())).keys())
    assert pd.read_csv(io.BytesIO(files["zones.csv"]))[["net_m", "pay_high_m", "kh_md_m"]].gt(0).all(axis=None)


@pytest.mark.parametrize(("net_from", "coded"), [(None, [1]), ("cutoffs", [])])
def test_the_facies_ticked_as_net_are_net_and_the_codes_say_so_only_then(tmp_path, net_from, coded):
    engine, study = study_of(tmp_path, planted_logs()[0], scheme=SCHEME, pay={"net_from": net_from})
    found = well_properties(engine, study, "A")
    net, ticked = found.flags(summed_pay(engine, study))[0] == 1, facies_codes(engine, study, "A", found.depth_m) == 10
    assert ticked.any()
    assert np.array_equal(net, ticked) == (net_from is None)
    assert pd.read_csv(io.BytesIO(package(engine, study)["package/codes.csv"])).net.dropna().tolist() == coded


def test_ticking_net_overrules_an_earlier_choice_of_cut_offs_and_other_edits_do_not(tmp_path):
    scheme = SCHEME | {"facies": [*SCHEME["facies"], {"code": 20, "name": "Other"}]}
    engine, study = study_of(tmp_path, planted_logs()[0], scheme=scheme, pay={"net_from": "cutoffs"})
    for change, source in (({"name": "Renamed"}, "cutoffs"), ({"net": True}, "facies")):
        draft = draft_of(engine, study)
        row = next(each for each in draft.rows if each.was == 20)
        row.fields = row.fields | change
        assert summed_pay(engine, applied(engine, study, draft)).net_from == source


def test_a_study_of_the_first_format_keeps_its_net_from_cut_offs(tmp_path):
    data = {"format": 1, "wells": [{"logs": ["a.las"]}], "scheme": SCHEME}
    pinned = data | {"title": "Pinned"}
    study = load_study(data | {"pay": {"vsh_below": 0.3}, "scenarios": [pinned]}, "s.toml", tmp_path).study
    assert [(each.pay.net_from, each.pay.vsh_below) for each in (study, *study.scenarios)] == [("cutoffs", 0.3)] * 2
