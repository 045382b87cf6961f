"""The pixels of a photograph reach only those who have the study."""

import base64

from PIL import Image

from components.server.factory import create_app
from components.server.lab import Lab
from core.commands.opening import open_paths
from tests.dashboard.test_access import SHARED, following, link_to, signed_in
from tests.photos.synthetic import save, strip
from tests.wells import planted_logs, write_las


def test_a_guest_sees_the_shared_rock_without_its_metadata_and_no_other(tmp_path):
    exif = Image.Exif()
    exif[0x010E] = "Tight hole"
    save(tmp_path / "1000-1030.jpg", strip(1000, 1030), exif=exif, comment="Tight hole")
    save(tmp_path / "other.png", strip(1010, 1040))
    lab, logs = Lab(tmp_path / "home"), write_las(tmp_path / "A.las", planted_logs(rows=300)[0], "A")
    app = create_app(lab, open_paths([logs, tmp_path / "1000-1030.jpg"], lab.library.files, lab.engine), SHARED)
    owner = signed_in(lab, app)
    guest, copy = following(app, link_to(owner, owner.get("/api/open").json))
    asked = {"state": copy, "well": "A", "depth_m": 1005}

    sent = base64.b64decode(guest.post("/api/rock-photo", json=asked).json["image"].partition(",")[2])
    assert sent.startswith(b"\xff\xd8")
    assert b"Tight hole" not in sent
    assert app.server.test_client().post("/api/rock-photo", json=asked).status_code in (401, 403)
    copy["study"]["wells"][0]["photos"][0]["file"] = lab.own.files.keep(tmp_path / "other.png")
    assert "no study that is shared with you" in guest.post("/api/rock-photo", json=asked).json["problem"]
