"""Builds the wheel so that an installed copy claims only the name `facieslab`.

The repository keeps `app.py`, `core`, `components` and `assets` at its top. The wheel has them under `facieslab/`,
with their imports rewritten to match. An editable install uses the repository as it is.
"""

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MOVED = ("core", "components", "assets")
OWN_IMPORT = re.compile(r"^(\s*from )(?=(?:app|core|components)[. ])", re.MULTILINE)


class UnderOneName(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, self._rewritten = Path(self.root), tempfile.TemporaryDirectory()
        if version == "editable":
            return
        sources = [root / "app.py", *(path for name in ("facieslab", *MOVED) for path in (root / name).rglob("*"))]
        for number, source in enumerate(sources):
            relative = source.relative_to(root)
            if not source.is_file() or any(part.startswith((".", "__pycache__")) for part in relative.parts):
                continue
            if source.suffix == ".py":
                text = OWN_IMPORT.sub(r"\1facieslab.", source.read_text("utf-8"))
                (source := Path(self._rewritten.name, f"{number}.py")).write_text(text, "utf-8")
            build_data["force_include"][str(source)] = f"facieslab/{relative.as_posix().removeprefix('facieslab/')}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._rewritten.cleanup()
