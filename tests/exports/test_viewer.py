"""The viewer's file, unpacked here as its scripts unpack it."""

import base64
import io
import json
import re
import zlib

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from core.base.errors import InputError
from core.exports.registry import request_for
from core.exports.viewer import page, plan, scripts
from core.exports.viewer.choices import ViewerChoices
from core.exports.viewer.pool import Pool
from core.study.scenarios import pin
from tests.exports.commands import facieslab, table, two_wells
from tests.wells import UNITS, planted_logs, study_of

QUICK = {"model": {"k": 3}, "scan": {"k_max": 4}}


def inflated(letters):
    return zlib.decompress(base64.b64decode(letters))


def array_of(letters):
    steps = np.frombuffer(inflated(letters), np.uint8).reshape(4, -1).T.copy().view("<u4").ravel()
    return steps.cumsum(dtype="<u4").view("<f4")


class Opened:
    def __init__(self, content):
        self.page = BeautifulSoup(content, "html.parser")
        self.parts = json.loads(self.page.find(id="parts").text)
        self.index = self.part(int(self.page.find(id="parts")["data-index"]))
        self.everything = content + b"".join(map(inflated, self.parts))

    def part(self, number):
        def filled(value):
            if "bdata" in value:
                return np.frombuffer(base64.b64decode(value["bdata"]), "<f4")
            return array_of(self.parts[value["$array"]]) if "$array" in value else value

        return json.loads(inflated(self.parts[number]), object_hook=filled)

    def stored(self, well=0, path="log", case=0):
        return self.index["cases"][case]["paths"][path]["wells"][well]

    def readings(self, well=0):
        tracks = self.part(self.stored(well)["frames"][0])["depth"]["tracks"]
        return {each["label"]: each for track in tracks for each in track["readings"]}

    def facies_at(self, depths, k, algorithm="kmeans", **where):
        beds = self.part(self.stored(**where)["ks"][k - 2])[algorithm]["column"]["header"]["readings"][0]
        return np.r_[np.nan, beds["codes"] + 1, np.nan][np.searchsorted(beds["edges"], depths, side="right")]


def viewer(engine, study, **choices):
    return Opened(page.viewer_html(request_for(engine, study, viewer=ViewerChoices(**choices))))


def test_run_writes_it_when_asked_with_the_facies_of_the_tables_and_says_what_it_holds(tmp_path):
    study, out = two_wells(tmp_path, scan={"k_max": 4}), tmp_path / "out"
    said = facieslab("run", study, "--out", out, "--no-report", "--viewer").out
    assert "A, 1000 to 1090 m: GR, RDEP, RHOB, NPHI" in said and "k from 2 to 4" in said
    opened, rows = Opened((out / "viewer.html").read_bytes()), table(out / "facies.csv")
    for place, name in enumerate("AB"):
        own = rows[rows.well == name]
        np.testing.assert_array_equal(opened.facies_at(own.depth_m, 3, well=place), own.facies)

    facieslab("run", study, "--out", out, "--no-report", "--viewer-well", "B", "--viewer-without", "resolutions")
    index = Opened((out / "viewer.html").read_bytes()).index
    assert (index["wells"], list(index["cases"][0]["paths"])) == (["B"], ["log"])
    assert "viewer's k" in facieslab("run", study, "--out", out, "--viewer-k", 1, 5, code=2).error
    facieslab("run", study, "--out", out, "--no-report")
    assert not (out / "viewer.html").exists()


def test_every_setting_has_the_engines_own_facies(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], display={"also_show": ["ward"]}, **QUICK)
    coarse = study.updated({"resolution.step_m": 3, "resolution.wavelength_m": 5})
    study = pin(coarse.updated({"facies.thinnest_bed_m": 15}), "Thick").updated({"facies.thinnest_bed_m": 0})
    opened = viewer(engine, study)
    assert [case["title"] for case in opened.index["cases"]] == ["The study", "Thick"]
    for case, settings in enumerate([study, study.scenarios[0]]):
        for path, algorithm, k in np.ndindex(2, 2, 3):
            path, algorithm, k = ("log", "vsp")[path], ("kmeans", "ward")[algorithm], k + 2
            changed = settings.updated({"resolution.path": path, "model.algorithm": algorithm, "model.k": k})
            log = engine.facies_log(changed, "A")
            found = opened.facies_at(log.depth_m, k, algorithm, path=path, case=case)
            np.testing.assert_array_equal(np.nan_to_num(found), log.numbers)


def test_it_holds_every_sample_of_what_it_names_and_nothing_else(tmp_path):
    logs = planted_logs(rows=6000, step=0.02)[0].assign(SECRET=7.0)
    display, well = {"tracks": ["GR"]}, {"top_m": 1020, "base_m": 1100}
    engine, study = study_of(tmp_path, logs, planted_logs(1)[0], units=UNITS, well=well, display=display, **QUICK)
    for name, rock in (("A", "sandstone"), ("B", "kimberlite")):
        (tmp_path / f"{name}.csv").write_text(f"top,base,lithology\n1030,1031,{rock}\n")
    changes = {"wells.1.name": "Tight hole", "wells.0.core": "A.csv", "wells.1.core": "B.csv", "wells.1.base_m": 1025}
    study = pin(study.updated(changes), "Unsent idea")
    opened = viewer(engine, study, wells=("A",), scenarios=False)
    readings, inside = opened.readings(), logs[logs.DEPTH.between(1020, 1100)]
    assert list(readings) == ["GR", "Lithology"]
    assert readings["GR"]["values"] == pytest.approx(inside.GR.to_numpy(), abs=1e-3)
    assert opened.page.find("dd").text == "1020 to 1100 m: GR, Lithology"
    for word in ("SECRET", "Tight hole", "imberlite", "Unsent idea", ".las", tmp_path.name):
        assert word.encode() not in opened.everything.replace(scripts.plotly().encode(), b""), word


def test_a_scenario_keeps_a_well_that_was_renamed_since_it_was_pinned(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], **QUICK)
    opened = viewer(engine, pin(study, "Earlier").updated({"wells.0.name": "Renamed"}), k=(3, 3))
    assert opened.part(opened.stored(case=1)["frames"][0])["depth"]["view"] == "Renamed"


def test_the_choice_of_algorithms_does_not_change_which_curves_it_holds(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], display={"also_show": ["ward", "gmm"]}, **QUICK)
    usual, alone = (plan.plan_viewer(engine, study, ViewerChoices(algorithms=each)) for each in (None, ()))
    assert usual.wells == alone.wells
    assert list(alone.cases[0].algorithms) == ["kmeans"]


def test_core_photographs_are_in_it_once_and_are_listed(tmp_path):
    Image.new("RGB", (60, 1200), (200, 40, 40)).save(tmp_path / "secret box.png")
    photos = [{"file": "secret box.png", "top_m": 1010.0, "base_m": 1012.0}]
    opened = viewer(*study_of(tmp_path, planted_logs()[0], well={"photos": photos}, **QUICK), k=(3, 3))
    (picture,) = [each for each in opened.part(opened.stored()["frames"][0])["data"] if each["painted"] == "picture"]
    image = Image.open(io.BytesIO(base64.b64decode(opened.part(picture["src"]["$json"]).partition(",")[2])))
    assert picture["y"] == pytest.approx([1010, 1012], abs=0.01)
    assert np.median(np.asarray(image), axis=(0, 1)) == pytest.approx([200, 40, 40], abs=5)
    assert "Core photo" in opened.page.dd.text
    assert (opened.everything.count(b"data:image/jpeg"), opened.everything.count(b"secret box")) == (1, 0)


def test_names_stay_text_and_the_page_may_load_nothing(tmp_path):
    name = '</script><img src="x">{{7*7}}<!--'
    engine, study = study_of(tmp_path, planted_logs()[0], **QUICK)
    opened = viewer(engine, pin(study.updated({"title": name, "wells.0.name": name}), name), k=(3, 3))
    assert opened.page.h1.text == opened.page.dt.text == opened.index["wells"][0] == name
    assert not opened.page("img") and not opened.page(src=True) and len(opened.page("script")) == 4
    policy = opened.page.find("meta", attrs={"http-equiv": True})["content"]
    assert policy.startswith("default-src 'none'") and not re.search("http|self|connect", policy)


def test_it_paints_with_the_dashboards_scripts_as_they_are():
    modules = scripts.modules()
    assert {"plots/tracks.js", "plots/track_brushes.js", "plots/hover.js", "plots/painter.js"} <= set(modules)
    assert "base/connection.js" not in modules
    for path, text in modules.items():
        imported = r'(?:from|^import) "(.+?)";'
        assert set(re.findall(imported, text, re.M)) <= set(modules)
        own = (scripts.ASSETS / path).read_text("utf-8")
        assert re.sub(imported, "", text, flags=re.M) == re.sub(imported, "", own, flags=re.M)


def test_past_the_limit_it_is_refused_before_the_long_work_and_fewer_wells_fit(tmp_path, monkeypatch):
    engine, study = study_of(tmp_path, planted_logs()[0], planted_logs(1)[0], **QUICK)
    both = plan.plan_viewer(engine, study, ViewerChoices()).estimated_bytes
    monkeypatch.setattr(plan, "LARGEST_BYTES", both - 1)
    with pytest.raises(InputError, match=r"Choose fewer wells.*room for about 1 well\."):
        viewer(engine, study)
    assert not engine.has_facies_log(study.updated({"model.k": 4}), "A")
    assert viewer(engine, study, wells=("B",)).index["wells"] == ["B"]

    monkeypatch.setattr(page, "LARGEST_BYTES", 1e6)
    with pytest.raises(InputError, match="Choose fewer wells"):
        viewer(engine, study, wells=("B",))


@pytest.mark.parametrize("seed", range(5))
def test_an_array_comes_back_bit_for_bit_and_is_stored_once(seed):
    values = np.random.default_rng(seed).integers(0, 2**32, 500, dtype="<u4")
    packed, pool = {"dtype": "f4", "bdata": base64.b64encode(values.tobytes()).decode()}, Pool()
    pool.keep({"y": packed, "again": [packed]})
    assert len(pool.parts) == 2
    assert array_of(pool.parts[0]).tobytes() == values.tobytes()
