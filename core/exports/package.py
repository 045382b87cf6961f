"""What a geomodeller is handed: core, tops and plugs at log depth, properties, sums, codes, and a LAS for each well."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from core.analysis.reservoir.pay import cut_off_words, summed_pay
from core.analysis.reservoir.ranges import range_method
from core.base.lengths import tables_in
from core.base.like_notes import gathered
from core.base.notes import Note
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.exports.geomodel.holes import placing_notes
from core.exports.methods import method_table, parameter_table, rock_model_values, study_parameters
from core.exports.notes import note_table, sized_reservoir_notes
from core.exports.output import Document, Files, Request, WellFiles, files_of_outputs, zipped
from core.exports.package_las import package_las
from core.exports.reservoir import (
    plug_tables,
)
from core.exports.summary import json_text
from core.exports.table_output import Table
from core.exports.tables import settings_table
from core.files.kinds import KINDS, DataKind
from core.study.schema import Study


def _prepared(kind: DataKind) -> Table:
    """The rows of one kind of data in all wells, at log depth."""

    def of_well(engine: Engine, study: Study, name: str) -> pd.DataFrame:
        table = kind.as_table(engine.whole(study, name)) if kind.as_table else None
        return pd.DataFrame() if table is None else pd.DataFrame({"well": name, **table})

    lacking = f"No well has {kind.title.lower()}. Add a table of it."
    return Table(
        name=kind.key,
        title=kind.title,
        of_well=of_well,
        folder="prepared",
        lacking=lacking,
        in_package=True,
        has_well_data=True,
        is_sheet=False,
    )


def _code_table(engine: Engine, study: Study) -> pd.DataFrame:
    """`net` is empty unless it is the facies that decide what is net."""
    by_facies = (pay := summed_pay(engine, study)) is not None and not pay.by_cut_offs
    rows = [
        (facies.code, facies.name, facies.colour, int(facies.net) if facies.in_scheme and by_facies else None)
        for facies in engine.legend(study).facies
        if facies.coded
    ]
    return pd.DataFrame(rows, columns=["code", "name", "colour", "net"], dtype=object)


def _note_table(engine: Engine, study: Study) -> pd.DataFrame:
    notes = list(sized_reservoir_notes(engine, study))
    notes += [
        Note.of("There is no TVDSS, since the well's elevation is not known.", well=name)
        for name in study.names
        if np.isnan(path_of(engine, study, name).tvdss(engine.whole(study, name).logs.depth_m)).all()
    ]
    notes += [Note.of(text) for text in placing_notes(engine, study)]
    if summed_pay(engine, study):
        notes += [Note.of(cut_off_words(engine, study)), Note.of(range_method(study))]
    return note_table(gathered(notes), study.display.depth_unit).set_axis(["note", "affects_m"], axis="columns")


def _settings(engine: Engine, study: Study) -> pd.DataFrame:
    return tables_in({"": settings_table(study)}, study.display.depth_unit)[""].rename(columns=str.lower).astype(str)


class _PackageTable(Table):
    """The lengths within its text are in the package's unit, whatever unit is on show."""

    def _parts(self, request: Request) -> Iterator[pd.DataFrame]:
        study = request.study.updated_unchecked({"display.depth_unit": request.unit or "m"})
        return super()._parts(replace(request, study=study))


def _packaged(name: str, title: str, make: Callable[[Engine, Study], pd.DataFrame], lacking: str = "") -> Table:
    return _PackageTable(
        name=name,
        title=title,
        make=make,
        lacking=lacking,
        folder="package",
        in_package=True,
        is_sheet=False,
    )


def _reservoir_sheet(name: str, title: str) -> Table:
    lacking = "The study has too few plugs."
    return _packaged(name, title, lambda *asked: plug_tables(*asked).get(title, pd.DataFrame()), lacking)


def package_files(request: Request) -> Files:
    """The whole package."""
    return files_of_outputs(request, (each for each in request.outputs if each.in_package))


PACKAGE_PARTS = (
    *(_prepared(kind) for kind in KINDS.values() if kind.as_table),
    _packaged("codes", "Codes", _code_table),
    _reservoir_sheet("permeability", "Permeability methods"),
    _reservoir_sheet("transforms", "Plugs by facies"),
    _packaged("notes", "Notes on the package", _note_table),
    _packaged("methods", "Equations", method_table),
    _packaged("parameters", "Parameters by zone", lambda *asked: parameter_table(study_parameters(*asked))),
    _packaged("settings", "Settings", _settings),
    Document(
        name="rock model",
        title="Rock model",
        file="package/rock_model.json",
        label="JSON",
        make=lambda request: json_text(rock_model_values(request.engine, request.study)),
        in_package=True,
    ),
    WellFiles(
        name="package logs",
        title="Logs and properties",
        path="package/{well}.las",
        make=lambda request, well: package_las(request.engine, request.study, well, request.unit or "m"),
        in_package=True,
        has_well_data=True,
    ),
)
PACKAGE = Document(
    name="package",
    title="Geomodeller's package",
    help="A LAS for each well with logs, facies, net and permeability; core, plugs, tops, codes and the sums.",
    file="package.zip",
    label="ZIP",
    make=lambda request: zipped(package_files(request)),
    written=False,
    has_well_data=True,
)
