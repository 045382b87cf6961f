"""The well sheet: what a petrophysicist signs for one well. Matplotlib is imported only when one is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from core.analysis.reservoir.fluids import contact_depths
from core.analysis.reservoir.pay import well_properties
from core.analysis.reservoir.ranges import PERCENTILES, range_table, study_ranges
from core.base.digits import Grid, grid_of
from core.base.errors import InputError
from core.base.lengths import in_unit
from core.base.like_notes import gathered
from core.base.notes import Length, Note
from core.base.text import counted, listed
from core.drawing.tracks.sheet import cored_rows, pay_rows, sheet_depths, sheet_tracks
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.engine.repeats import is_cored
from core.exports import methods
from core.exports.equations import PARAMETER_TITLES
from core.exports.notes import notes_but_scan
from core.exports.output import Download, Files, Output, Request, zipped
from core.exports.reservoir import core_table
from core.exports.summary import release
from core.exports.tables import file_table
from core.exports.text import file_stems
from core.exports.well_drawings import Drawings, drawn_wells
from core.exports.zone_tables import reader_sums
from core.models.settings import method_title
from core.study.scenarios import flat_settings
from core.study.schema import Study
from core.study.titles import names_other_well, title_for
from core.wells.path import WellPath
from core.wells.runs import cells

if TYPE_CHECKING:
    from core.drawing.printing.signed_sheet import SignedSheet
    from core.drawing.printing.text_blocks import Block
    from core.drawing.printing.track_sheets import WellSheet

UNKNOWN = "Not given"
SETS_ACROSS = 6
PICKED = "* Read from the well's own logs or files. The others are the study's, or defaults."


def wells_in_zone(engine: Engine, study: Study) -> list[str]:
    """The wells that have results in the study's zone."""
    return [name for name in study.names if sheet_depths(engine, study, name)]


def covered_wells(request: Request) -> list[str]:
    """The wells that get a sheet, and a page of the report: all that have the zone, unless some are asked for."""
    names = wells_in_zone(request.engine, request.study)
    return [name for name in names if name in request.wells] if request.only_wells else names


def _location(path: WellPath) -> str:
    places = []
    if path.xy_m:
        places.append(f"X {path.xy_m[0]:,.0f} m, Y {path.xy_m[1]:,.0f} m ({path.crs or 'system not given'})")
    if path.lon_lat:
        east, north = path.lon_lat
        degrees = f"{abs(north):.5f}°{'S' if north < 0 else 'N'} {abs(east):.5f}°{'W' if east < 0 else 'E'}"
        places.append(f"{degrees} {path.geodetic_datum}".strip())
    return "; ".join(places)


def _datum(path: WellPath, unit: str) -> str:
    if path.elevation_m is None:
        return "Elevation not given, so there is no TVDSS"
    return f"{Length(path.elevation_m).text(unit)} above sea level, from {path.elevation_source or 'the study'}"


def _core_shift(engine: Engine, study: Study, name: str, unit: str) -> str:
    entry = study.entry(name)
    if any(step.kind == "core_shift" and step.enabled for step in study.prepare.for_well(name).steps):
        return "Shifted run by run: see the preparation"
    if entry.core_shift_m:
        return f"Shifted by {Length(entry.core_shift_m, '+.2f').text(unit)} to log depth"
    if entry.core_curve:
        return f"Lithology from the curve {entry.core_curve}"
    return "Not shifted" if is_cored(engine, study, name) else "None"


def header(engine: Engine, study: Study, name: str) -> list[tuple[str, str]]:
    """The label and value of each box at the top of a sheet."""
    site, path, unit = engine.whole(study, name).site, path_of(engine, study, name), study.display.depth_unit
    zone, ground = well_properties(engine, study, name).zones[0], path.ground_m
    ends = " to ".join(Length(end).text(unit) for end in (zone.top_m[0], zone.base_m[-1]))
    parts = f", in {len(zone.top_m)} parts" if len(zone.top_m) > 1 else ""
    boxes = {
        "Well and identifier": " · ".join(dict.fromkeys(filter(None, (name, site.uwi, site.api)))),
        "Field and place": ", ".join(dict.fromkeys(filter(None, (site.field, site.county, site.state, site.country)))),
        "Operator": site.company,
        "Location of the head": _location(path) or site.location,
        "Depth datum": _datum(path, unit),
        "Sea bed" if (ground or 0) < 0 else "Ground": ""
        if ground is None
        else f"{Length(abs(ground)).text(unit)} {'below' if ground < 0 else 'above'} sea level",
        "Vertical depths": f"From {path.source}" if path.source else "No survey: the hole is taken as vertical",
        "Core and plugs": _core_shift(engine, study, name, unit),
        "Interval": f"{zone.name}: {ends} MD{parts}",
        "Facies": f"{method_title(study.model)}; {'fitted' if name in study.fitted else 'predicted'} well",
        "Author": study.author,
        "Date": f"{date.today().isoformat()} · FaciesLab {release()}",
    }
    return [(label, value or UNKNOWN) for label, value in boxes.items()]


def drawn_well(engine: Engine, study: Study, name: str, *, full: bool = True) -> "WellSheet":
    """The sheet's tracks, tops and contacts. Without `full`, only the tracks that fit A4."""
    from core.drawing.printing.track_sheets import WellSheet

    if not (depths := sheet_depths(engine, study, name)):
        raise InputError("it has no results in the zone, and so no sheet. Widen the zone.", well=name)
    unit, tracks = study.display.depth_unit, sheet_tracks(engine, study, name, full=full)
    contacts = tuple(
        (
            depth,
            f"{study.contacts[at].kind.capitalize()} contact, {Length(study.contacts[at].tvdss_m).text(unit)} TVDSS",
        )
        for at, depth in contact_depths(engine, study, name).items()
    )
    title = title_for(study, [name])
    about = " · ".join(filter(None, ("Well sheet" if full else "", title if title != name else "")))
    return WellSheet(
        name, about, tracks, engine.whole(study, name).tops, *depths, unit, contacts=contacts, upright=True
    )


def _listing(rows: Sequence[Sequence[str]]) -> Grid:
    return Grid([], [list(row) for row in rows], [False] * len(rows[0]) if rows else [])


def _parameter_grids(sets: Sequence[methods.ParameterSet], unit: str) -> Iterator[Grid]:
    for first in range(0, len(sets), SETS_ACROSS):
        some = sets[first : first + SETS_ACROSS]
        rows = [
            [methods.parameter_title(key, unit), *(methods.parameter_text(each, key, unit) for each in some)]
            for key in PARAMETER_TITLES
            if any(key in each.values for each in some)
        ]
        yield Grid(["Parameter", *(each.where for each in some)], rows, [False, *[True] * len(some)])


def _preparation(study: Study, name: str) -> list[tuple[str, str]]:
    steps = [step.model_dump(mode="json") for step in study.prepare.for_well(name).steps if step.enabled]
    said = {"kind", "enabled", "well"}
    return [
        (
            step["kind"].replace("_", " ").capitalize(),
            "; ".join(f"{key} = {value}" for key, value in flat_settings(step) if key not in said),
        )
        for step in steps
    ]


def _blocks(engine: Engine, study: Study, name: str, notes: Sequence[Note]) -> Iterator["Block"]:
    from core.drawing.printing.text_blocks import Block

    unit, sets = study.display.depth_unit, methods.parameter_sets(engine, study, name)

    def own(table: pd.DataFrame) -> Grid:
        return grid_of(in_unit(table.drop(columns="Well", errors="ignore"), unit))

    for grid in _parameter_grids(sets, unit):
        yield Block("Parameters by zone", grid, PICKED if any(each.picked for each in sets) else "")
    if methods.has_net(engine, study, name):
        ranges = study_ranges(engine, study, [name])
        rows = [each.row for each in ranges]
        about = "Along the hole, unless vertical. Porosity, Sw and kh are of the net. An empty cell is not known."
        yield Block("Sums", own(reader_sums(rows)), about)
        yield Block("Low, base and high", own(range_table([r for r in ranges if r.row.along.net_m > 0])), PERCENTILES)
        yield Block("Net against core", own(core_table(rows).dropna(subset="Core N/G")))
    yield Block("Equations", _listing(methods.method_rows(engine, study, sets, unit)))
    yield Block("End points of the rock model", methods.end_point_grid(engine, study))
    files = file_table(study).query("Well == @name").groupby("Holds", sort=False)["File"]
    sources = [(str(kind), listed(list(paths), 20)) for kind, paths in files]
    yield Block("Files and preparation", _listing(_unnamed(study, name, [*sources, *_preparation(study, name)])))
    yield Block("Notes", _listing(_unnamed(study, name, _note_rows(notes, name, unit))))


def _note_rows(notes: Sequence[Note], name: str, unit: str) -> list[tuple[str, str]]:
    """The well's own notes and the warnings on the whole study, numbered, less those that can quote another well."""
    relevant = [note for note in notes if note.well == name or (not note.well and note.severity != "info")]
    texts = [each.text(unit) for each in gathered(Note.of(note, well="") for note in relevant if not note.of_several)]
    if withheld := sum(note.of_several for note in relevant):
        texts.append(f"Left out, as concerning other wells too: {counted(withheld, 'note')}. See the study's report.")
    return [(f"{number}.", text) for number, text in enumerate(texts, start=1)]


def _unnamed(study: Study, name: str, rows: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The rows without the name of any file that the well shares with another and that is named after that one."""
    shared = {path for entry in study.wells if entry.name != name for _, path in entry.files()}
    for file in (PurePath(path).name for _, path in study.entry(name).files() if path in shared):
        if names_other_well(file, study, [name]):
            rows = [(label, text.replace(file, "a file of several wells")) for label, text in rows]
    return rows


def _signed(engine: Engine, study: Study, name: str, notes: Sequence[Note]) -> "SignedSheet":
    from core.drawing.printing.signed_sheet import SignedSheet

    well, found = drawn_well(engine, study, name), well_properties(engine, study, name)
    paying = pay_rows(engine, study, name)
    weight = np.diff(cells(found.depth_m), axis=0)[0] * (1.0 * cored_rows(engine, study, name) + paying)
    telling, blocks = (found.depth_m[weight > 0], weight[weight > 0]), list(_blocks(engine, study, name, notes))
    boxes, path = header(engine, study, name), path_of(engine, study, name)
    return SignedSheet(well, path, boxes, blocks, telling, study.author)


def sheet_pdf(engine: Engine, study: Study, name: str, notes: Sequence[Note], scale: int | None = None) -> bytes:
    """One well's sheet. `notes` are the study's, and `scale` is as in 1:200, or None to suit the interval."""
    from core.drawing.printing.signed_sheet import signed_pdf

    return signed_pdf(_signed(engine, study, name, notes), scale)


def _named_sheet(notes: Sequence[Note], scale: int | None, engine: Engine, study: Study, name: str) -> Drawings:
    return [(name, sheet_pdf(engine, study, name, notes, scale))]


@dataclass(frozen=True, kw_only=True)
class WellSheets(Output):
    """A sheet for each well. In `run`, the first of the scales that are asked for is theirs."""

    def files(self, request: Request) -> Files:
        engine, study = request.engine, request.study
        stems, notes = file_stems(study.names), notes_but_scan(engine, study)
        draw = partial(_named_sheet, notes, request.scales[0] if request.scales else None)
        for name, pdf in drawn_wells(engine, study, covered_wells(request), draw):
            yield f"figures/sheet_{stems[name]}.pdf", pdf

    def downloads(self) -> dict[str, Download]:
        def one(request: Request) -> bytes:
            return sheet_pdf(
                request.engine, request.study, request.wells[0], notes_but_scan(request.engine, request.study)
            )

        def every(request: Request) -> bytes:
            return zipped((path.rpartition("/")[2], content) for path, content in self.files(request))

        return {
            "sheet.pdf": Download("This well", "{well} sheet.pdf", one),
            "sheets.zip": Download("All", "{study} sheets.zip", every),
        }


SHEETS = WellSheets(
    name="sheet",
    title="Well sheet",
    help="The plot to sign, as PDF on A3: logs and results at a true scale, then the parameters and sums.",
    is_document=True,
)
