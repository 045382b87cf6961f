"""Outputs that are tables."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import pandas as pd

from core.base.errors import InputError
from core.base.lengths import in_unit
from core.engine.engine import Engine
from core.exports.output import Content, Download, Files, Output, Request
from core.exports.references import with_reference
from core.exports.text import delimited
from core.study.schema import Study

MOST_SHEET_ROWS = 50_000
"""Rows past this many are left to their CSV file, which is a hundred times quicker to write."""


@dataclass(frozen=True, kw_only=True)
class Table(Output):
    """A table, in metres: `make` gives all of it, or else `of_well` gives each well's rows.

    Attributes
    ----------
    ahead
        A slow stage behind `of_well`, which is worked out for all the wells first, on all cores.
    folder
        Where `run` writes it. With None, it is only a sheet and a download.
    lacking
        The message if it has no rows, and `run` then writes no file. Without a message, an empty table is written.
    is_sheet
        Whether the workbook and the report hold it, under its title.
    depths
        Its columns of measured depth, which a sheet also gives in the study's depth reference.
    """

    make: Callable[[Engine, Study], pd.DataFrame] | None = None
    of_well: Callable[[Engine, Study, str], pd.DataFrame] | None = None
    ahead: Callable[[Engine, Study, str], object] | None = None
    folder: str | None = ""
    lacking: str = ""
    is_sheet: bool = True
    depths: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}.csv" if self.folder else f"{self.name}.csv"

    def _parts(self, request: Request) -> Iterator[pd.DataFrame]:
        engine, study = request.engine, request.study
        if self.ahead:
            engine.work_ahead(self.title, partial(self.ahead, engine), study, study.names)
        if self.make:
            yield self.make(engine, study)
        elif self.of_well:
            yield from (self.of_well(engine, study, name) for name in study.names)

    def _csv(self, request: Request) -> Iterator[bytes]:
        """A well at a time, for studies of any size."""
        for number, part in enumerate(self._parts(request)):
            yield delimited(in_unit(part, request.unit or "m"), heading=number == 0)

    def frame(self, request: Request) -> pd.DataFrame:
        """All the rows."""
        parts = list(self._parts(request))
        return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)

    def _unless_empty(self, request: Request) -> Content | None:
        if not self.lacking:
            return self._csv(request)
        return delimited(in_unit(table, request.unit or "m")) if len(table := self.frame(request)) else None

    def files(self, request: Request) -> Files:
        if self.folder is not None and (content := self._unless_empty(request)) is not None:
            yield self.path, content

    def sheets(self, request: Request) -> dict[str, pd.DataFrame]:
        if not (self.is_sheet and self.when(request)):
            return {}
        if self.of_well and (rows := sum(map(len, self._parts(request)))) > MOST_SHEET_ROWS:
            why = f"There are {rows:,} rows, and a sheet takes {MOST_SHEET_ROWS:,}. See {self.path}."
            return {self.title: pd.DataFrame({"Left out": [why]})}
        return {self.title: with_reference(self.frame(request), request.engine, request.study, *self.depths)}

    def well_part(self, request: Request, well: str) -> bytes:
        assert self.of_well is not None
        return delimited(self.of_well(request.engine, request.study, well))

    def downloads(self) -> dict[str, Download]:
        def make(request: Request) -> Content:
            if (content := self._unless_empty(request)) is None:
                raise InputError(self.lacking)
            return content

        return {f"{self.name}.csv": Download("CSV", f"{{study}} {self.name}.csv", make)}


@dataclass(frozen=True, kw_only=True)
class Sheets(Output):
    """Tables for a reader, by title, which only the workbook, the report and the notebook hold."""

    make: Callable[[Engine, Study], dict[str, pd.DataFrame]]

    def sheets(self, request: Request) -> dict[str, pd.DataFrame]:
        return self.make(request.engine, request.study)
