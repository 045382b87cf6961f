"""Each how-to's examples run as they are printed, and write the files that the page tells the reader to look at."""

import re
import shlex
from pathlib import Path

import pytest

from tests.exports.commands import facieslab

PAGES = sorted(Path(__file__).parents[2].glob("docs/how-to/*.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    examples = re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)
    assert examples
    for language, code in examples:
        if language == "toml":
            Path(code.split()[1]).write_text(code, "utf-8")
        elif language == "python":
            exec(code, {})
        else:
            for line in code.splitlines():
                facieslab(*shlex.split(line.removeprefix("facieslab ")))
    assert [path for path in re.findall(r"`((?:results|labelled)/\S*)`", text) if not Path(path).exists()] == []
