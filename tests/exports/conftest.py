import pytest

from tests.exports.commands import facieslab, two_wells


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """All that `run` writes for two planted wells. Their files are in its parent. Tests only read it."""
    folder = tmp_path_factory.mktemp("planted")
    study = two_wells(folder, title="Synthetic wells", scan={"k_max": 6})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACIESLAB_HOME", str(folder / "home"))
        facieslab("run", study, "--out", folder / "out", "--features", "--scale", 200)
    return folder / "out"
