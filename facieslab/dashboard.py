"""The dashboard, started from a notebook."""

import atexit
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Self

from core.base.errors import InputError
from facieslab.folders import Scratch


def _stop(process: "subprocess.Popen[str]", _files: Scratch) -> None:
    if process.returncode is None:
        process.terminate()
        process.communicate()


class Dashboard:
    """A running dashboard. It stops on `close`, at the end of a `with` block, or when Python does.

    Attributes
    ----------
    url
        Its address, which opens all your studies: keep it to yourself.
    """

    def __init__(self, bundle: Path, files: Scratch, *, browser: bool) -> None:
        # -P keeps the working folder, where a script may have any name, off the path.
        start = (
            f"import sys; sys.path.append({str(Path(__file__).parents[1])!r}); import facieslab.__main__ as m; m.main()"
        )
        command = [sys.executable, "-P", "-c", start, str(bundle), *([] if browser else ["--no-browser"])]
        with (files.path / "errors").open("w+") as errors:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, text=True
            )
            assert process.stdout is not None
            if not (found := re.search(r"http://\S+", process.stdout.readline())):
                process.communicate()
                errors.seek(0)
                raise InputError(errors.read().strip() or "The dashboard did not start.")
        self.url = found[0]
        self._stop = partial(_stop, process, files)
        atexit.register(self._stop)

    def close(self) -> None:
        """Stop the dashboard. Its studies stay saved."""
        atexit.unregister(self._stop)
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<facieslab.Dashboard at {self.url.partition('?')[0]}>"
