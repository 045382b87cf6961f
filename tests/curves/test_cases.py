import json
import re
from pathlib import Path

import pytest

from core.base.cache import Cache
from core.engine.engine import Engine
from core.exports.notes import study_notes
from core.files.inspection import inspect_file
from core.workspace.study_file import read_study

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".las")])
def test_a_files_curves_are_known(name):
    found = {curve["mnemonic"]: curve["measures"] for curve in inspect_file(CASES / name)["wells"][0]["curves"]}
    for mnemonic, expected in EXPECTED[name]["curves"].items():
        assert re.search(expected["measures"], found[mnemonic], re.IGNORECASE), mnemonic


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".toml")])
def test_a_study_clusters_the_right_curves_and_says_so(name):
    engine, expected = Engine(Cache(), CASES), EXPECTED[name]
    study = engine.resolve(read_study(CASES / name))
    features, notes = set(engine.features(study).names), " ".join(study_notes(engine, study))
    assert features >= {*expected.get("features_include", ()), *expected.get("used_or_named_in_notes", ())}
    assert features.isdisjoint(expected.get("features_exclude", ()))
    assert re.search(expected.get("notes_match", ""), notes, re.IGNORECASE)
    assert expected.get("notes_lack", "\0") not in notes
