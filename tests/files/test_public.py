import hashlib
import shutil
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from components.server.lab import Lab
from core.base.errors import InputError
from core.commands.opening import open_public_wells
from core.files import public

PINNED = dict(public.SHA256)
CONTENT = b"~C\nDEPT.M :\nGR. :\n~A\n1 2\n"


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """A server on loopback in place of the upstream, with one well pinned."""
    served = tmp_path / "served"
    served.mkdir()
    (served / "1_2-3 A.las").write_bytes(CONTENT)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(public, "UPSTREAM", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(public, "SHA256", {"1_2-3 A.las": hashlib.sha256(CONTENT).hexdigest()})
    yield server, served / "1_2-3 A.las"
    server.shutdown()
    server.server_close()


def test_a_well_is_fetched_once(upstream, tmp_path):
    (path,) = public.download_public_wells(tmp_path / "wells")
    assert path.read_bytes() == CONTENT
    upstream[1].unlink()
    assert public.download_public_wells(tmp_path / "wells") == [path]
    path.write_bytes(b"damaged")
    with pytest.raises(InputError, match="answered 404"):
        public.download_public_wells(tmp_path / "wells")


def test_other_content_is_discarded(upstream, tmp_path):
    upstream[1].write_bytes(CONTENT + b"2 3\n")
    with pytest.raises(InputError, match="not the published file"):
        public.download_public_wells(tmp_path / "wells")
    assert not list((tmp_path / "wells").iterdir())


def test_offline_fails_plainly(upstream, tmp_path):
    upstream[0].shutdown()
    upstream[0].server_close()
    with pytest.raises(InputError, match="cannot be reached"):
        public.download_public_wells(tmp_path / "wells")


def test_a_download_that_stalls_fails_plainly(upstream, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(public, "UPSTREAM", f"http://127.0.0.1:{silent.getsockname()[1]}/")
        monkeypatch.setattr(public, "PATIENCE_S", 0.05)
        with pytest.raises(InputError, match="cannot be reached"):
            public.download_public_wells(tmp_path / "wells")


def test_the_real_files_pass_their_hashes_and_open_with_their_lithology(upstream, real_data, tmp_path, monkeypatch):
    monkeypatch.setattr(public, "SHA256", PINNED)
    monkeypatch.setenv("FACIESLAB_HOME", str(tmp_path / "home"))
    for name in PINNED:
        shutil.copy(real_data / "force" / "las" / name, upstream[1].parent)
    lab = Lab(tmp_path / "home")
    study = open_public_wells(lab.library.files, lab.engine)
    assert sorted(study.names) == ["16/2-11 A", "16/2-16", "16/5-3", "25/11-24"]
    assert all(lab.engine.loaded(study, name).core.labels for name in study.names)
