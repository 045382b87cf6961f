"""The kinds of output. `registry.OUTPUTS` lists the outputs, and every command and menu that exports loops over it."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from core.base.errors import InputError
from core.engine.engine import Engine
from core.exports.text import file_stems, mark_for_excel
from core.exports.viewer.choices import ViewerChoices
from core.study.schema import Study

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Content = bytes | Iterable[bytes]
Files = Iterable[tuple[str, Content]]
"""Paths, each with its bytes, which may come in pieces."""


@dataclass(frozen=True)
class Request:
    """What is asked of the outputs.

    Attributes
    ----------
    outputs
        All the outputs, for those that gather the others.
    unit
        The unit of depth. With None, tables are in metres and each LAS file is in the unit of its well's logs.
    wells
        Those to draw. An output of one well is of the first.
    only_wells
        Whether the sheets and the report are of those alone. Otherwise they cover every well that has the zone.
    depths, zooms, components
        What is on show: the measured depths, the map's and section's ranges, and the biplot's components, from 0.
    scales
        The true scales, as in 1:200, at which `run` also draws the tracks.
    extras
        The names of outputs that are written only when asked for.
    viewer
        The wells and settings that the viewer holds.
    """

    engine: Engine
    study: Study
    outputs: tuple["Output", ...]
    unit: str | None = None
    wells: tuple[str, ...] = ()
    only_wells: bool = False
    depths: tuple[float, float] | None = None
    zooms: dict[str, tuple[float, float]] = field(default_factory=dict)
    components: tuple[int, int] = (0, 1)
    scales: tuple[int, ...] = ()
    extras: frozenset[str] = frozenset()
    viewer: ViewerChoices = field(default_factory=ViewerChoices)
    _svgs: dict[tuple[str, str], bytes] = field(default_factory=dict, init=False, repr=False)
    _sheets: dict[str, "pd.DataFrame"] = field(default_factory=dict, init=False, repr=False)

    def sheets(self) -> dict[str, "pd.DataFrame"]:
        """Every table that has rows, in metres, by the title of its sheet."""
        if not self._sheets:
            tables = (each for output in self.outputs for each in output.sheets(self).items())
            self._sheets.update((title, table) for title, table in tables if len(table))
        return self._sheets

    def svg(self, name: str, well: str, make: Callable[[], bytes]) -> bytes:
        """A figure as SVG, made once for its file and the report."""
        if (name, well) not in self._svgs:
            self._svgs[name, well] = make()
        return self._svgs[name, well]


@dataclass(frozen=True)
class Download:
    """A button of the Export menu: its words, the file's name, in which {study} and {well} are filled in, and bytes."""

    label: str
    file: str
    make: Callable[[Request], Content]


@dataclass(frozen=True, kw_only=True)
class Output:
    """One result of a study.

    Attributes
    ----------
    name
        What the notebook calls it: the stem of its file.
    title, help, menu
        Its label, its line of help and its group in the Export menu. With no help it is not in the menu.
    when
        Whether `run`, `apply` and the package hold it.
    in_package, applied
        Whether the geomodeller's package holds it, and whether `apply` writes it.
    summed
        In `apply` it covers only the zone of the model's study.
    is_document
        `run --no-report` leaves it out.
    has_well_data
        It hands over the wells' own logs or files, and so is not for a guest.
    """

    name: str
    title: str
    help: str = ""
    menu: Literal["Results", "Figures", "To use again", ""] = "Results"
    when: Callable[[Request], object] = lambda _: True
    in_package: bool = False
    applied: bool = False
    summed: bool = False
    is_document: bool = False
    has_well_data: bool = False

    def files(self, request: Request) -> Files:
        """What `run` writes."""
        return ()

    def sheets(self, request: Request) -> dict[str, "pd.DataFrame"]:
        """Its tables in the workbook and the report."""
        return {}

    def figures(self, request: Request) -> Iterator[tuple[str, Callable[[], "Figure"]]]:
        """Its figures in the report, each with its well or ""."""
        return iter(())

    def downloads(self) -> dict[str, Download]:
        """What the dashboard can ask for, by key."""
        return {}

    def well_part(self, request: Request, well: str) -> bytes:
        """What `apply` keeps of one well."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Document(Output):
    """One file for the whole study. With `written` off, it is only downloaded."""

    file: str
    label: str
    make: Callable[[Request], Content]
    written: bool = True
    download_as: str = ""

    def files(self, request: Request) -> Files:
        return [(self.file, self.make(request))] if self.written else ()

    def downloads(self) -> dict[str, Download]:
        return {self.file: Download(self.label, self.download_as or f"{{study}} {self.file}", self.make)}


@dataclass(frozen=True, kw_only=True)
class WellFiles(Output):
    """A file for each well, at a `path` in which {well} is filled in. `make` gives None for a well that has none."""

    path: str
    make: Callable[[Request, str], bytes | None]

    def files(self, request: Request) -> Files:
        for well, stem in file_stems(request.study.names).items():
            if content := self.make(request, well):
                yield self.path.format(well=stem), content

    def well_part(self, request: Request, well: str) -> bytes:
        if content := self.make(request, well):
            return content
        raise InputError("it has nothing in the zone to export. Widen the zone.", well=well)

    def downloads(self) -> dict[str, Download]:
        def every_well(request: Request) -> bytes:
            return zipped((path.rpartition("/")[2], content) for path, content in self.files(request))

        suffix = self.path.rpartition(".")[2]
        one = Download("This well", f"{{well}} {self.name}.{suffix}", lambda each: self.well_part(each, each.wells[0]))
        return {
            f"{self.name}.{suffix}": one,
            f"{self.name}.zip": Download("All", f"{{study}} {suffix.upper()}.zip", every_well),
        }


def joined(content: Content) -> bytes:
    return content if isinstance(content, bytes) else b"".join(content)


def zipped(files: Files) -> bytes:
    """A zip archive of some files."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files:
            mark_for_excel(path, whole := io.BytesIO(joined(content)))
            archive.writestr(path, whole.getvalue())
    return stream.getvalue()


def files_of_outputs(request: Request, outputs: Iterable[Output]) -> Files:
    """The files of those outputs whose `when` holds for the study."""
    for output in outputs:
        if output.when(request):
            yield from output.files(request)
