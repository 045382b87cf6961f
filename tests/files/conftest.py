import pytest

from core.files.contents import Answers
from core.files.read import read_file

LAS_HEAD = """~Version
VERS. {version} :
WRAP. {wrap} :
~Well
NULL. -999.25 :
{well}
~Curve
{curves}
~A
"""


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    """Reads text as a file of the given name, with answers as keywords."""

    def read(content, kind=None, name="table.csv", **answers):
        return read_file(write(name, content), kind, Answers(**answers))

    return read


@pytest.fixture
def las():
    """LAS text whose data start on line 12 when it has three curves."""

    def las(data, curves=("DEPT.M", "GR.GAPI", "RHOB.G/C3"), well="WELL. ALDER 1 : Well", version="2.0", wrap="NO"):
        listed = "\n".join(f"{curve} :" for curve in curves)
        return LAS_HEAD.format(version=version, wrap=wrap, well=well, curves=listed) + data

    return las
