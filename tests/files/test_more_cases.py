"""One small file for each way in which real files were misread. Their names and values are invented."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from core.base.errors import InputError
from core.files.contents import Question
from core.files.inspection import inspect_file
from core.files.read import read_file
from tests.exports.commands import facieslab

CASES = Path(__file__).parent / "cases"
EXPECTED = {
    f"{folder}/{name}": expected
    for folder in ("more", "paths_and_columns")
    for name, expected in json.loads((CASES / folder / "expected.json").read_text(encoding="utf-8")).items()
}


def assert_holds(found, expected, key=""):
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_holds(found[name], value, name)
    elif key == "measures":
        assert re.search(expected, found, re.IGNORECASE), found
    else:
        assert found == (pytest.approx(expected, abs=1e-3) if isinstance(expected, int | float) else expected), key


def intervals(path, label):
    rows = pd.read_csv(path, dtype={label: str}).to_dict("records") if path.exists() else []
    return [[row["top_m"], None if pd.isna(row["base_m"]) else row["base_m"], row[label]] for row in rows]


def run(name, out, expected):
    facieslab("run", CASES / name, "--out", out, "--no-report")
    summary = json.loads((out / "summary.json").read_text())
    features, core = set(summary["features"]), intervals(out / "prepared/core.csv", "lithology")
    assert features >= set(expected.pop("features_include", ()))
    assert features.isdisjoint(expected.pop("features_exclude", ()))
    assert features | set(re.findall(r"\w+", str(summary["notes"]))) >= set(expected.pop("used_or_named_in_notes", ()))
    rocks = {at: rock for at in expected.get("core_at_m", ()) for top, base, rock in core if top <= float(at) < base}
    return summary | {"core_at_m": rocks, "tops": intervals(out / "prepared/tops.csv", "formation")}


def applied(names, out):
    run("more/tops_by_uwi.toml", out / "model", {})
    facieslab("apply", out / "model/model.json", *(CASES / name for name in names), "--out", out / "out")
    summary = json.loads((out / "out/summary.json").read_text())
    return summary | {"well_count": len(summary["wells"])}


def inspected(name):
    summary = inspect_file(CASES / name)
    curves = {curve["mnemonic"].upper(): curve for curve in summary["wells"][0]["curves"]}
    return summary | summary["wells"][0] | {"well_count": len(summary["wells"]), "curves": curves}


@pytest.mark.parametrize("name", EXPECTED)
def test_case_gives_its_expected_result(name, tmp_path):
    expected = dict(EXPECTED[name])
    # Where a refusal is merely allowed, only the first folder's files and one in an unknown encoding get one.
    allowed = expected.pop("or_refusal_matches", None)
    if refusal := expected.get("refusal_matches") or (allowed if re.match("more/|.*cyrillic", name) else None):
        with pytest.raises(InputError) as refused:
            inspected(name)
        assert re.search(refusal, str(refused.value).replace(Path(name).name, ""))
        return
    if "apply_with" in expected:
        found = applied([name, *(f"more/{each}" for each in expected.pop("apply_with"))], tmp_path)
    else:
        found = run(name, tmp_path / "out", expected) if name.endswith(".toml") else inspected(name)
    notes = " ".join(found["notes"]).replace(Path(name).name, "")
    assert re.search(expected.pop("notes_match", ""), notes, re.IGNORECASE)
    assert expected.pop("notes_lack", "\0") not in notes
    assert_holds(found, expected)


def test_names_survive_when_the_first_rows_have_gaps():
    with pytest.raises(Question) as asked:
        read_file(CASES / "more/picks_first_rows_blank.csv")
    assert "receiver_elev_m" in asked.value.preview.names


def test_lis_frames_are_spaced_in_the_unit_of_their_spacing():
    depth = read_file(CASES / "more/spacing_in_its_own_unit.lis").wells[0].logs.depth_m
    assert depth[1:] - depth[:-1] == pytest.approx([0.1524] * 199)
