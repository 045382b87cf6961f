"""The geomodeller's files among the outputs. They are parts of the package."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.exports.geomodel import layouts, tables
from core.exports.geomodel.rms import rms_well
from core.exports.output import Files, Output, Request, WellFiles
from core.exports.table_output import Table


@dataclass(frozen=True, kw_only=True)
class _Layout(Output):
    """One file for all wells. `make` gives None if no well has anything for it."""

    path: str
    make: Callable[[Request], bytes | None]

    def files(self, request: Request) -> Files:
        return [(self.path, content)] if (content := self.make(request)) else ()


_PACKAGED: dict[str, Any] = {"in_package": True, "has_well_data": True}
_LAYOUTS = (
    ("Petrel heads", "package/petrel/well_heads.txt", layouts.petrel_heads),
    ("Petrel tops", "package/petrel/well_tops.txt", layouts.petrel_tops),
    ("ResInsight paths", "package/resinsight/well_paths.dev", layouts.resinsight_paths),
    ("ResInsight tops", "package/resinsight/well_picks.csv", layouts.resinsight_tops),
)
GEOMODEL_FILES: tuple[Output, ...] = (
    Table(name="heads", title="Well heads", make=tables.head_table, folder="package", is_sheet=False, **_PACKAGED),
    Table(name="paths", title="Well paths", of_well=tables.path_table, folder="package", is_sheet=False, **_PACKAGED),
    WellFiles(name="rms", title="RMS wells", path="package/rms/{well}.rmswell", make=rms_well, **_PACKAGED),
    WellFiles(
        name="trace", title="Petrel paths", path="package/petrel/{well}.dev", make=layouts.petrel_path, **_PACKAGED
    ),
    *(_Layout(name=title.lower(), title=title, path=path, make=make, **_PACKAGED) for title, path, make in _LAYOUTS),
)
