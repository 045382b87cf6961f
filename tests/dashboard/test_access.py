import hmac
import queue
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
import requests

from components.server.access import LOOPBACK, PASS_HEADER, PRIVATE, SIGN_IN, Access, shared_access
from components.server.factory import create_app
from components.server.lab import Lab
from components.server.listening import announce, listen
from core.commands.opening import open_paths
from tests.exports.commands import contents
from tests.serving import on_loopback
from tests.wells import planted_logs, write_las

SHARED = Access(LOOPBACK | {"rig-7"}, ("rig-7",), "the-key")


def dashboard(folder, access):
    lab = Lab(folder / "home")
    study = open_paths([write_las(folder / "a.las", planted_logs()[0])], lab.library.files, lab.engine)
    return lab, create_app(lab, study, access)


def signed_in(lab, app):
    client = app.server.test_client()
    client.get(f"/?token={lab.token}")
    return client


def following(app, link, client=None):
    """A browser that has followed a link, and the study that it was led to."""
    client = client or app.server.test_client()
    led_to = client.get(f"/?{urlsplit(link).query}").location
    return client, client.get(f"/api/open{led_to[1:]}").json


def link_to(client, opened):
    return client.get(f"/api/link?study={opened['id']}&version={opened['version']}&page=data").json["link"]


def saving(client, opened, k):
    changed = opened | {"study": opened["study"] | {"model": {"k": k}}}
    return client.put(f"/api/studies/{opened['id']}", json=changed).json


def other_study(lab, folder):
    logs = write_las(folder / "tight.las", planted_logs(seed=7)[0], "Tight hole")
    return lab.library.create(open_paths([logs], lab.library.files, lab.engine))


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    return dashboard(tmp_path_factory.mktemp("private"), PRIVATE)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return dashboard(tmp_path_factory.mktemp("shared"), SHARED)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:8050"}, 200),
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "elsewhere.example:8050"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "http://elsewhere.example"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:9000"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "null"}, 403),
        ({"Host": "127.0.0.1:8050", "Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(private, headers, status):
    lab, app = private
    client = app.server.test_client()
    client.get(f"/?token={lab.token}", headers={"Host": headers["Host"]})
    assert client.get("/api/open", headers=headers).status_code == status


def test_the_server_reads_no_path_that_a_browser_names(private, tmp_path):
    client = signed_in(*private)
    opened = client.get("/api/open").json
    opened["study"]["wells"] = [{"logs": [str(write_las(tmp_path / "own.las", planted_logs()[0], "Secret"))]}]
    answer = client.put(f"/api/studies/{opened['id']}", json=opened).json
    assert "not a file that was added" in answer["problem"]
    assert "problem" in client.get("/api/open?study=../..").json


@pytest.mark.parametrize("path", ["/api/tracks", "/api/panel", "/api/export/beds.csv", "/_dash-update-component"])
def test_deeply_nested_json_is_refused(private, path):
    answer = signed_in(*private).post(path, data="[" * 5000 + "]" * 5000, content_type="application/json")
    assert answer.status_code < 500 and answer.json["problem"]


def test_the_folder_that_it_was_started_in_is_not_served(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "note.txt").write_text("confidential")
    assert b"confidential" not in signed_in(*dashboard(tmp_path, PRIVATE)).get("/static/note.txt").data


@pytest.mark.parametrize("kind", ["private", "shared"])
def test_every_dashboard_answers_only_to_its_token(request, kind):
    lab, app = request.getfixturevalue(kind)
    client = app.server.test_client()
    for path in ("/", "/?token=wrong", "/?token=", "/api/open", "/_dash-layout", "/_dash-dependencies", "/api/link"):
        assert client.get(path).status_code == 401
    assert client.put("/api/files?name=a.las", data=b"x").status_code == 401
    assert client.get(f"/?token={lab.token}&page=data").location == "/?page=data"
    assert lab.token not in link_to(client, client.get("/api/open").json)


def test_a_browsers_key_serves_for_one_port_until_the_token_is_deleted(tmp_path):
    lab, app = dashboard(tmp_path, PRIVATE)
    first = app.server.test_client().post(f"/api/sign-in?token={lab.token}").json

    def returning(address="http://localhost"):
        client = dashboard(tmp_path, PRIVATE)[1].server.test_client()
        challenge = client.get("/api/sign-in", base_url=address).json["challenge"]
        made = hmac.new(first["key"].encode(), challenge.encode(), "sha256").hexdigest()
        assert not client.post("/api/sign-in", base_url=address, headers={PASS_HEADER: made}).json.get("key")
        return client.get("/api/open", base_url=address, headers={PASS_HEADER: made}).status_code

    assert (returning(), returning("http://localhost:9000")) == (200, 401)
    (lab.home / "token").unlink()
    assert returning() == 401


def test_the_printed_address_and_a_scripts_cookie_end_with_the_run(tmp_path):
    lab, app = dashboard(tmp_path, PRIVATE)
    cookie = app.server.test_client().get(f"/?token={lab.token}").headers["Set-Cookie"].partition(";")[0]
    for server, statuses in ((app.server, [200, 302]), (dashboard(tmp_path, PRIVATE)[1].server, [401, 401])):
        client = server.test_client(use_cookies=False)
        answers = client.get("/api/open", headers={"Cookie": cookie}), client.get(f"/?token={lab.token}")
        assert [each.status_code for each in answers] == statuses


@pytest.mark.parametrize("header", [{"Sec-Fetch-Mode": "navigate"}, {"Upgrade-Insecure-Requests": "1"}])
def test_a_browser_gets_the_empty_page_and_no_cookie(private, header):
    lab, app = private
    client = app.server.test_client()
    page = client.get(f"/?token={lab.token}", headers=header)
    assert page.status_code == 200 and "Set-Cookie" not in page.headers
    for path in ("/api/open", "/_dash-layout"):
        assert client.get(path, headers=header).status_code == 401
    assert client.post("/api/sign-in?token=wrong").json == {"problem": SIGN_IN}


def test_the_token_is_on_no_command_line(monkeypatch, capsys):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    announce(1, "secret", "ticket")
    assert opened.get(timeout=60) == "http://127.0.0.1:1/?token=ticket"
    assert "?token=secret " in capsys.readouterr().out


def test_the_browsers_ticket_works_once_and_not_for_long(tmp_path, monkeypatch):
    _, app = dashboard(tmp_path, PRIVATE)
    browser, stranger, gate = app.server.test_client(), app.server.test_client(), app.server.extensions["gate"]
    gate.admit_once("ticket")
    # Loading the page does not use it up, since a browser may do that ahead of time.
    assert browser.get("/?token=ticket", headers={"Sec-Fetch-Mode": "navigate"}).status_code == 200
    entry = browser.post("/api/sign-in?token=ticket").json
    assert entry["key"] and browser.get("/api/open", headers={PASS_HEADER: entry["pass"]}).status_code == 200
    assert stranger.post("/api/sign-in?token=ticket").json == {"problem": SIGN_IN}
    monkeypatch.setattr("components.server.gate.TICKET_S", 0)
    gate.admit_once("late")
    assert stranger.post("/api/sign-in?token=late").json == {"problem": SIGN_IN}


def test_each_share_has_its_own_key():
    assert [len(key) >= 32 for key in {shared_access().key for _ in range(2)}] == [True, True]


def test_a_guest_works_on_a_copy_of_one_study_and_reaches_no_other(tmp_path):
    lab, app = dashboard(tmp_path, SHARED)
    owner, secret = signed_in(lab, app), other_study(lab, tmp_path)
    first = owner.get("/api/open").json
    own = saving(owner, first, 4)
    link = link_to(owner, own)
    assert link.startswith("http://rig-7:80/?")
    guest, copy = following(app, link)
    assert (copy["study"], copy["guest"], copy["past"]) == (own["study"], True, [])

    before = contents(lab.own.root)
    assert saving(guest, copy, 5)["id"] == copy["id"] != own["id"]
    assert saving(guest, own, 6)["id"] != own["id"]
    for path in (f"open?study={secret.id}", f"link?study={secret.id}", f"studies/{own['id']}/{first['version']}"):
        assert "problem" in guest.get(f"/api/{path}").json
    borrowed = copy | {"study": secret.study.model_dump(mode="json")}
    assert "problem" in saving(guest, borrowed, 3)
    assert "problem" in guest.post("/api/export/bundle.zip", json={"state": borrowed}).json
    assert guest.put("/api/files?name=a.las", data=b"x").status_code == 403
    with guest:
        guest.get("/api/ping")
        assert {each.title for each in lab.library.listing()} <= {
            own["study"]["title"] + end for end in ("", " (copy)")
        }
        lab.delete(secret.id)
    assert contents(lab.own.root) == before

    assert following(app, link, guest)[1]["study"]["model"]["k"] == 5
    assert following(app, link)[1]["study"]["model"]["k"] == 4
    assert following(app, link, owner)[1]["id"] == own["id"]


def test_a_guests_what_if_goes_back_to_the_owner_as_a_new_study(tmp_path):
    lab, app = dashboard(tmp_path, SHARED)
    owner = signed_in(lab, app)
    own = owner.get("/api/open").json
    guest, copy = following(app, link_to(owner, own))
    back = following(app, link_to(guest, saving(guest, copy, 5)), owner)[1]
    assert [lab.library.open(each["id"]).study.model.k for each in (own, back)] == [8, 5]


def test_sharing_ends_with_the_run_or_the_study(tmp_path):
    lab, app = dashboard(tmp_path, SHARED)
    owner = signed_in(lab, app)
    own = owner.get("/api/open").json
    link = link_to(owner, own)
    guest, copy = following(app, link)
    cookie = app.server.test_client().get(f"/?{urlsplit(link).query}").headers["Set-Cookie"].partition(";")[0]
    for access in (PRIVATE, replace(SHARED, key="the next run's")):
        later = dashboard(tmp_path, access)[1].server.test_client(use_cookies=False)
        assert later.get(f"/?{urlsplit(link).query}").status_code == 401
        assert later.get("/api/open", headers={"Cookie": cookie}).status_code == 401
    lab.delete(own["id"])
    assert guest.get(f"/?{urlsplit(link).query}").status_code == 404
    assert "problem" in saving(guest, copy, 5)
    assert not list(lab.own.guests.rglob("*.toml"))


@pytest.mark.parametrize(("is_guest", "status"), [(False, b"401"), (True, b"403")])
@pytest.mark.parametrize("length", ["Content-Length: 500000000", "Transfer-Encoding: chunked"])
def test_an_upload_is_refused_before_its_body_is_sent(shared, is_guest, status, length):
    lab, app = shared
    owner = signed_in(lab, app)
    link = link_to(owner, owner.get("/api/open").json)
    given = app.server.test_client().post(f"/api/sign-in?{urlsplit(link).query}").json["pass"]
    with socket.create_connection(("127.0.0.1", on_loopback(app)), timeout=20) as connection:
        head = ["PUT /api/files?name=a.las HTTP/1.1", "Host: 127.0.0.1", length, f"{PASS_HEADER}: {given * is_guest}"]
        connection.sendall("\r\n".join([*head, "", ""]).encode())
        assert connection.recv(200).split()[1] == status


@pytest.mark.parametrize(("access", "host"), [(PRIVATE, "127.0.0.1"), (SHARED, "0.0.0.0")])
def test_only_a_shared_dashboard_listens_beyond_loopback(monkeypatch, access, host):
    def note_host(address):
        raise SystemExit(address[0])

    monkeypatch.setattr("socket.create_server", note_host)
    with pytest.raises(SystemExit, match=host):
        listen(0, access)


def test_ten_users_lose_no_work_and_wait_for_no_long_job(shared):
    lab, app = shared
    address, gate, release = f"http://127.0.0.1:{on_loopback(app)}", threading.Barrier(10), threading.Event()
    long_job = lambda: [release.wait(120)]  # noqa: E731
    lab.jobs.follow("a colleague", "scan", "long", long_job)

    def work(k):
        with requests.Session() as user:
            user.trust_env = False
            user.get(f"{address}/?token={lab.token}", timeout=60)
            opened = user.get(f"{address}/api/open", timeout=60).json()
            opened["study"]["model"]["k"] = k
            gate.wait()
            saved = user.put(f"{address}/api/studies/{opened['id']}", json=opened, timeout=60).json()
            call = {"name": "facies-legend.children", "values": [1], "state": saved | {"tab": str(k)}}
            answer = user.post(f"{address}/api/panel", json=call, timeout=60).json()
            return saved["id"], len(answer["drawn"]["0"])

    with ThreadPoolExecutor(10) as users:
        results = list(users.map(work, range(9, 19)))
    assert not lab.jobs.follow("a colleague", "scan", "long", long_job).done
    release.set()
    assert [facies for _, facies in results] == list(range(9, 19))
    assert [lab.library.open(study_id).study.model.k for study_id, _ in results] == list(range(9, 19))
