"""Every kind of well data. The readers, the study file, the Files tab, bundles, `apply` and the notebook loop over it.

A new kind is one module that defines its reader, and one line here. If it is measurements at depths, its reader puts
them in `Well.samples` under its key, and nothing else is needed. A kind that is no table has a `WholeFile`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.files.contents import Answers, Contents, Role
from core.files.photos.columns import read_photo
from core.files.photos.depths import lists_photos, read_photo_depths
from core.files.photos.images import is_image
from core.files.table import Table
from core.files.tables.curves import read_curves
from core.files.tables.heads import read_heads
from core.files.tables.intervals import read_core
from core.files.tables.positions import read_positions
from core.files.tables.seismic import read_velocity_model, read_vsp
from core.files.tables.survey import read_survey
from core.files.tables.tops import read_tops
from core.wells.as_tables import Columns, core_columns, sample_columns, top_columns
from core.wells.core_runs import same_core_run, same_plug_run
from core.wells.well import Well


@dataclass(frozen=True)
class WholeFile:
    """How a kind of file that holds no table is read. A well may have any number of them, and none replaces another.

    Attributes
    ----------
    formats
        The formats that it comes in, for messages.
    recognise
        Whether a file, given with its first bytes, is of this kind.
    read
        Gives the contents of the file at a path, which is called by the second argument in messages.
    """

    formats: str
    recognise: Callable[[Path, bytes], bool]
    read: Callable[[Path, str, Answers], Contents]


@dataclass(frozen=True)
class DataKind:
    """What a file can be to a well.

    Attributes
    ----------
    key
        The key that names the file in a study's `[[wells]]`.
    roles
        The parts that its columns play, which the user can set.
    read
        Gives the table's wells, each with only this part filled in; or is how a file that is no table is read.
    recognise
        Whether a table is surely of this kind. It is asked before `guess_kind`, which tells the usual kinds apart.
    as_table
        Gives a prepared well's part as columns, or None, for `prepared/KEY.csv`.
    on_core
        Its depths are the driller's, so it moves with the core and can be matched to the logs.
    has_curves
        Its columns belong to curve families.
    same_run
        For a kind that comes as a file for each cored run: whether two files' wells hold versions of one run.
    """

    key: str
    title: str
    roles: tuple[Role, ...]
    read: Callable[[Table], list[Well]] | WholeFile
    recognise: Callable[[Table], bool] | None = None
    as_table: Callable[[Well], Columns | None] | None = None
    on_core: bool = False
    has_curves: bool = False
    same_run: Callable[[Well, Well], bool] | None = None


_AT_DEPTHS: tuple[Role, ...] = ("depth", "well")
_INTERVALS: tuple[Role, ...] = ("top", "base", "label", "well")
_POSITION: tuple[Role, ...] = ("tvd", "tvdss", "x", "y")
KINDS = {
    kind.key: kind
    for kind in (
        DataKind("logs", "Logs", _AT_DEPTHS, read_curves, has_curves=True),
        DataKind(
            "core",
            "Core description",
            _INTERVALS,
            read_core,
            as_table=core_columns,
            on_core=True,
            same_run=same_core_run,
        ),
        DataKind("core_gamma", "Core gamma", _AT_DEPTHS, read_curves, on_core=True, has_curves=True),
        DataKind(
            "plugs",
            "Core plugs",
            _AT_DEPTHS,
            read_curves,
            as_table=lambda well: sample_columns(well.plugs),
            on_core=True,
            has_curves=True,
            same_run=same_plug_run,
        ),
        DataKind("photo_depths", "Depths of photographs", _INTERVALS, read_photo_depths, lists_photos),
        DataKind("photos", "Core photograph", (), WholeFile("JPEG, PNG or TIFF", is_image, read_photo), on_core=True),
        DataKind("tops", "Formation tops", (*_INTERVALS, *_POSITION), read_tops, as_table=top_columns),
        DataKind("survey", "Deviation survey", ("depth", "inclination", "azimuth", "well", *_POSITION), read_survey),
        DataKind("positions", "Hole positions", ("depth", "well", *_POSITION), read_positions),
        DataKind(
            "vsp",
            "VSP or checkshot",
            ("depth", "tvd", "tvdss", "time", "offset", "inclination", "shot", "well"),
            read_vsp,
        ),
        DataKind("velocity_model", "Velocity model", ("top", "vp", "vs", "delta", "eta", "well"), read_velocity_model),
        DataKind(
            "head",
            "Well heads",
            ("well", "x", "y", "latitude", "longitude", "elevation", "ground", "water_depth"),
            read_heads,
        ),
    )
}
WHOLE_FILES = {key: kind.read for key, kind in KINDS.items() if isinstance(kind.read, WholeFile)}
KIND_TITLES = {key: kind.title for key, kind in KINDS.items()}
