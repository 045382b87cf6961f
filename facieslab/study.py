"""A study in a notebook."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from core.base.disk import draft, publish, write_whole
from core.base.errors import InputError
from core.base.lengths import tables_in
from core.base.settings import nearest
from core.base.threads import one_blas_thread
from core.commands.run import write_results
from core.engine.edit_checks import checked_edit
from core.engine.engine import Engine
from core.exports.figure_output import Picture, as_file
from core.exports.model_file import model_text
from core.exports.notes import study_notes
from core.exports.registry import OUTPUTS, request_for
from core.exports.table_output import Table
from core.exports.text import file_stem
from core.exports.viewer.choices import viewer_choices
from core.exports.viewer.page import checked_plan, viewer_html
from core.models.settings import ScanSettings
from core.study import schema
from core.study.toml import study_text
from core.workspace.bundle import is_bundle, write_bundle
from facieslab.dashboard import Dashboard
from facieslab.folders import Scratch

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PathLike = str | os.PathLike[str]
_TABLES = {each.name: each for each in OUTPUTS if isinstance(each, Table)}
_FIGURES = {each.name: each for each in OUTPUTS if isinstance(each, Picture)}


@dataclass(frozen=True, repr=False)
class Study:
    """Wells, and every choice behind their facies. Get one from `open_study`, `new_study` or `demo`.

    A study never changes: `updated` gives a new one. Results are worked out when they are asked for, and cached.
    Whatever the commands would refuse raises `InputError`, with the same words.
    """

    _study: schema.Study
    _engine: Engine = field(compare=False)
    _scratch: Scratch | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"<facieslab.Study {self._study.title!r}: {', '.join(self.wells[:5])}{', …' if self.wells[5:] else ''}>"

    @property
    def wells(self) -> list[str]:
        """The wells' names, in the study's order."""
        return self._study.names

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of every key of the study file, defaults included, as nested dicts and lists."""
        return self._study.model_dump(mode="json")

    def updated(self, changes: Mapping[str, Any]) -> "Study":
        """A new study with some keys changed. A change that would leave it no facies raises `InputError`.

        Parameters
        ----------
        changes
            New values by their dotted keys in the study file, such as ``{"model.k": 5, "wells.0.role": "predict"}``.
            Lists count from 0. Lengths are in metres. A new file's path is relative to the working folder.
        """
        study, known = self._study.updated(dict(changes)), self._study.paths()
        study = study.with_paths(lambda path: path if path in known else Path(path).resolve().as_posix())
        with one_blas_thread():
            return replace(self, _study=checked_edit(self._engine, self._study, study))

    def table(self, name: str, unit: Literal["m", "ft"] = "m") -> pd.DataFrame:
        """A table of results.

        Parameters
        ----------
        name
            The name of a CSV file of `facieslab run`, such as "facies" or "zones", or the title of a sheet of its
            workbook, such as "Scores". `table_names` lists them.
        unit
            The unit of depths, thicknesses and velocities. In feet, a column such as depth_m becomes depth_ft.
        """
        stem = Path(name).name.removesuffix(".csv")
        with one_blas_thread():
            if stem in _TABLES:
                table = _TABLES[stem].frame(request_for(self._engine, self._scanned if stem == "scan" else self._study))
            elif name in (sheets := request_for(self._engine, self._study).sheets()):
                table = sheets[name]
            else:
                raise InputError(f"There is no table '{name}'. {nearest(name, [*sheets, *_TABLES])}")
        return tables_in({name: table}, unit)[name]

    def table_names(self) -> list[str]:
        """What `table` takes. This works out every sheet, to learn which the study has."""
        with one_blas_thread():
            return [*_TABLES, *request_for(self._engine, self._study).sheets()]

    @property
    def _scanned(self) -> schema.Study:
        return self._study.updated_unchecked({"scan": self._study.scan or ScanSettings()})

    def figure(self, name: str, well: str | None = None, depths: tuple[float, float] | None = None) -> "Figure":
        """A Matplotlib figure, which a notebook shows and `savefig` writes.

        Parameters
        ----------
        name
            One of `figure_names`, such as "tracks", "biplot" or "map".
        well
            The well to draw. By default a figure of one well shows the first, and the others show all that are fitted.
        depths
            The top and base to draw, as measured depth in metres. By default, all of the well.
        """
        if name not in _FIGURES:
            raise InputError(f"There is no figure '{name}'. {nearest(name, list(_FIGURES))}")
        usual = self.wells if _FIGURES[name].per_well else self._study.fitted
        wells = usual if well is None else [self._study.entry(well).name or ""]
        with one_blas_thread(), _our_style():
            figure = _FIGURES[name].draw(request_for(self._engine, self._scanned, wells=tuple(wells), depths=depths))
        # A notebook shows a figure that pyplot did not make only if it can draw itself.
        vars(figure)["_repr_png_"] = partial(as_file, lambda: figure, "png")
        return figure

    def figure_names(self) -> list[str]:
        """What `figure` takes."""
        return list(_FIGURES)

    def notes(self) -> list[str]:
        """All that was assumed or approximated, from reading the files to the results."""
        with one_blas_thread():
            return study_notes(self._engine, self._study, self._study.display.depth_unit)

    def run(self, out: PathLike, *, report: bool = True, wells: Sequence[str] = (), scales: Sequence[int] = ()) -> None:
        """Write all that `facieslab run` writes.

        Parameters
        ----------
        out
            The folder to write to.
        report
            Whether to write the report, the figures and the workbook.
        wells, scales
            The wells to draw, and any true scales to draw them at, such as 200 for 1:200.
        """
        with one_blas_thread(), _our_style():
            write_results(self._engine, self._study, Path(out), report=report, wells=wells, scales=scales)

    def save(self, path: PathLike) -> None:
        """Save the study, for `open_study`, the dashboard or `facieslab run`.

        Parameters
        ----------
        path
            A .zip file gets a bundle, which holds a copy of the data. A .toml file names the data where it lies; any
            that FaciesLab holds only for now, such as that of DataFrames, is copied to a folder beside it.
        """
        path, root = Path(path).resolve(), self._engine.root
        if is_bundle(path):
            with draft(path.parent, 0o666) as (stream, scratch):
                write_bundle(self._study, root, stream)
                publish(stream, scratch, path)
            return
        if path.suffix.lower() != ".toml":
            raise InputError("a study is saved as a .toml file, or with its data as a .zip file.", file=path.name)

        def beside(file: str) -> str:
            source = (root / file).resolve()
            if self._scratch and source.is_relative_to(self._scratch.path):
                copy = path.parent / f"{path.stem} files" / source.parent.name[:8] / source.name
                copy.parent.mkdir(parents=True, exist_ok=True)
                source = shutil.copyfile(source, copy)
            return (source.relative_to(path.parent) if source.is_relative_to(path.parent) else source).as_posix()

        write_whole(path, study_text(self._study.with_paths(cache(beside))).encode(), mode=0o666)

    def save_viewer(
        self,
        path: PathLike,
        *,
        wells: Sequence[str] | None = None,
        k: tuple[int, int] | None = None,
        algorithms: Sequence[str] | None = None,
        both_resolutions: bool = True,
        scenarios: bool = True,
    ) -> list[str]:
        """Write the study as one interactive HTML page that needs no server, and return what it holds, in words.

        Parameters
        ----------
        wells
            The wells to put in it. By default, all.
        k
            The lowest and highest k. By default, those of the scan.
        algorithms
            Those to offer beside the study's own. By default, `display.also_show`.
        both_resolutions, scenarios
            Whether it also has the other resolution, and the pinned scenarios.
        """
        choices = viewer_choices(
            wells=wells, k=k, algorithms=algorithms, both_resolutions=both_resolutions, scenarios=scenarios
        )
        request = request_for(self._engine, self._study, viewer=choices)
        with one_blas_thread():
            write_whole(Path(path).resolve(), viewer_html(request), mode=0o666)
            return checked_plan(request).contents()

    def save_model(self, path: PathLike) -> None:
        """Write the `model.json` with which `apply_model` and `facieslab apply` label more wells."""
        with one_blas_thread():
            write_whole(Path(path).resolve(), model_text(self._engine, self._study), mode=0o666)

    def dashboard(self, *, browser: bool = True) -> Dashboard:
        """Open the dashboard on a copy of this study, in a process of its own. It is saved under Studies there.

        Parameters
        ----------
        browser
            Whether to open a browser on it. If not, open the `url` of the result.
        """
        scratch = Scratch()
        self.save(bundle := scratch.path / f"{file_stem(self._study.title or self.wells[0])}.zip")
        return Dashboard(bundle, scratch, browser=browser)


@contextmanager
def _our_style() -> Iterator[None]:
    """Draw in FaciesLab's style, and then give the notebook its own Matplotlib settings back."""
    import matplotlib

    with matplotlib.rc_context():
        from core.drawing.printing.paper import use_style

        use_style()
        yield
