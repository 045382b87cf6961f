import os
from pathlib import Path

import pytest
from hypothesis import settings

from core.base.processes import limit_blas_threads

limit_blas_threads()
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("FACIESLAB_DATA")
    if not folder:
        pytest.skip("real wells are not in the repository: set FACIESLAB_DATA to the folder that holds them")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FACIESLAB_HOME", str(tmp_path / "home"))
