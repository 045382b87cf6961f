"""The page is served before the dashboard is ready, and nothing else is."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests

from components.server import page
from components.server.access import PRIVATE
from components.server.lab import Lab
from components.server.listening import listen
from components.server.serving import Front, serve
from core.commands.opening import DEMOS, open_demo
from tests.dashboard.test_access import dashboard
from tests.wells import planted_logs, write_las

ROOT = Path(__file__).parents[2]


def test_the_page_comes_at_once_and_a_script_waits_for_the_dashboard(tmp_path):
    front, (lab, app) = Front(PRIVATE), dashboard(tmp_path, PRIVATE)
    address = f"http://127.0.0.1:{serve(front, listen(0)).effective_port}"
    with requests.Session() as client, requests.Session() as script, ThreadPoolExecutor() as pool:
        client.trust_env = script.trust_env = False
        signing_in = pool.submit(script.get, f"{address}/?token={lab.token}", timeout=60)
        stranger = pool.submit(client.get, f"{address}/api/open", timeout=60)

        front.doing = "Reading the files"
        page = client.get(address, headers={"Sec-Fetch-Mode": "navigate"}, timeout=60)
        assert 'id="starting"' in page.text
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert client.get(f"{address}/starting", timeout=60).text == "Reading the files"
        assert client.get(f"{address}/starting", headers={"Host": "elsewhere.test"}, timeout=60).status_code == 403
        assert client.put(f"{address}/api/files?name=a.las", b"~V", timeout=60).status_code == 401
        assert not wait([signing_in, stranger], 0).done

        front.open(app)
        assert (signing_in.result().status_code, stranger.result().status_code) == (200, 401)
        assert script.get(f"{address}/api/open", timeout=60).json()["study"]["wells"]
        assert client.get(f"{address}/starting", timeout=60).text == ""


def test_the_address_is_printed_and_the_page_served_without_the_engine():
    script = """if True:
        import sys, components.server.starting
        print([name for name in ("dash", "numpy") if name in sys.modules])
        import components.server.serving
        print([name for name in ("pandas", "core.engine.engine") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split() == ["[]", "[]"]


def test_a_mistyped_file_is_refused_before_an_address_is_given(tmp_path):
    command = [sys.executable, ROOT / "app.py", tmp_path / "gone.las", "--no-browser"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "gone.las: No such file" in ended.stderr


def test_a_second_start_on_the_demo_opens_the_same_study_without_making_it(tmp_path, monkeypatch):
    def start():
        lab = Lab(tmp_path)
        with closing(lab.engine.cache):
            return open_demo("b", lab.library.files, lab.engine)

    first = start()
    monkeypatch.setitem(DEMOS, "b", None)
    assert start() == first


@pytest.mark.parametrize(
    ("shipped", "chosen"), [({"18.3.1", "19.9.0", "19.10.2", "20.0.0"}, ["19.10.2"]), ({"20.0.0"}, []), (None, [])]
)
def test_the_page_starts_with_whichever_react_dash_ships(monkeypatch, shipped, chosen):
    asked = []
    renderer = SimpleNamespace(_available_react_versions=shipped, _set_react_version=asked.append)
    monkeypatch.setattr(page, "_dash_renderer", renderer if shipped else SimpleNamespace())
    page.page_app()
    assert asked == chosen


def test_the_browser_is_opened_on_an_address_that_signs_it_in_once(tmp_path):
    script = "import app, webbrowser; webbrowser.open = lambda link: print(link, flush=True); app.main()"
    command = [sys.executable, "-c", script, write_las(tmp_path / "a.las", planted_logs()[0]), "--port", "0"]
    home = os.environ | {"FACIESLAB_HOME": str(tmp_path / "home")}
    with subprocess.Popen(command, cwd=ROOT, env=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed, _, opened = (server.stdout.readline().strip() for _ in range(3))
            statuses = []
            for _ in range(2):
                with requests.Session() as client:
                    client.trust_env = False
                    statuses.append(client.get(opened, timeout=120).status_code)
        finally:
            server.kill()
    assert opened not in printed and statuses == [200, 401]
