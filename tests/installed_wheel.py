"""Builds the wheel, installs it in an empty environment and uses it beside a user's own modules: `make test-wheel`."""

import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SCRIPT = """
import urllib.request
import pandas as pd
import app, components, core
import facieslab

assert (app.MINE, components.MINE, core.MINE) == (True, True, True)
study = facieslab.open_study("demo/paper_b.toml")
for name in ("facies", "beds", "pca"):
    written = pd.read_csv(f"out/{name}.csv", encoding="utf-8-sig")
    pd.testing.assert_frame_equal(study.table(name), written, check_dtype=False)
assert len(pd.read_csv("applied/facies.csv")) > 0
with study.dashboard(browser=False) as dashboard:
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    browser.open(dashboard.url).read()
    for path in ("api/open", "assets/state/study.js", "_dash-layout"):
        assert browser.open(dashboard.url.partition("?")[0] + path).read()
"""


def check(folder):
    def run(*command):
        subprocess.run(command, cwd=folder, env=os.environ | {"FACIESLAB_HOME": str(folder / "home")}, check=True)

    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"facieslab"}
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", "-c", ROOT / "requirements.txt", wheel)
    for name in ("app", "components", "core"):
        (folder / f"{name}.py").write_text("MINE = True\n")
    run(scripts / "facieslab", "demo", "demo")
    run(scripts / "python", "-m", "facieslab", "run", "demo/paper_b.toml", "--out", "out")
    run(scripts / "facieslab", "apply", "out/model.json", "demo/paper_b.toml", "--out", "applied", "--jobs", "2")
    run(scripts / "python", "-c", SCRIPT)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
    print("The wheel installs and runs beside a user's own core.py.")
