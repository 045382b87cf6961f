"""One HTML file that tells what was found and how, and opens with no network."""

import base64
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING

import jinja2
import numpy as np
import pandas as pd

from core.analysis.preparation.stages import core_match
from core.analysis.reservoir.pay import cut_off_words, left_out_notes, summed_pay, well_properties
from core.analysis.reservoir.ranges import PERCENTILES, ZoneRange, study_ranges
from core.analysis.scoring.against_k import favoured_ks
from core.base.digits import Grid, grid_of
from core.base.errors import InputError
from core.base.lengths import in_unit, tables_in
from core.base.like_notes import LikeNotes, gathered
from core.base.notes import Length
from core.base.text import listed
from core.drawing.tornado import tornado
from core.drawing.tracks.sheet import BEYOND_ZONE_M, cored_rows, pay_rows
from core.drawing.well_map import study_map
from core.engine.engine import Engine
from core.engine.repeats import is_cored
from core.exports import methods
from core.exports.equations import PARAMETER_TITLES
from core.exports.figure_output import Picture, as_file
from core.exports.findings import core_agreement, findings
from core.exports.notes import every_note
from core.exports.output import Document, Request
from core.exports.sheet import PICKED, covered_wells, drawn_well, wells_in_zone
from core.exports.summary import scan_of
from core.exports.well_drawings import Drawings, drawn_wells
from core.exports.zone_tables import first_page_zones, listed_zones, worth
from core.models.choice import REASONS, Candidate
from core.models.settings import method_title
from core.study.field_settings import FieldSettings
from core.study.scenarios import flat_settings
from core.study.schema import Study
from core.wells.lithology import rock_title

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_CANDIDATES = 4
MOST_WELLS_DRAWN = 4
MOST_WARNINGS, WELLS_IN_WARNING = 3, 3
FINE_DPI, COARSE_DPI, MOST_FINE_WELLS = 220, 130, 20
"""Each well's pages are bitmaps, a tenth of the size of SVG, and coarser in a large study, so that it can be mailed."""
PARAMETERS_ACROSS = 7
SHORT_SHARE = 0.4
SMALL_MAP_MM, KEY_MM = (128.0, 108.0), 2.2
NOT_IN_REPORT = {"core", "reservoir"}
"""Figures that each well's own page makes needless."""


def wells_to_draw(study: Study, first: str | None = None, among: Sequence[str] = ()) -> list[str]:
    """The wells whose further figures are drawn: all, or all `among` some, or of many a few.

    Those with core come before the rest, and fitted and predicted ones in turn.
    """
    entries = map(study.entry, among or study.names)
    cored = sorted(entries, key=lambda entry: (entry.name != first, not entry.is_described))
    turns = {entry.name: n for role in ("fit", "predict") for n, entry in enumerate(e for e in cored if e.role == role)}
    chosen = sorted(turns, key=turns.__getitem__)[:MOST_WELLS_DRAWN]
    return [name for name in study.names if name in chosen]


def _image(content: bytes, kind: str = "svg+xml") -> str:
    """As an image, an SVG can neither run a script nor fetch anything."""
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _drawn(draw: Callable[[], "Figure"]) -> str:
    """A figure as an image, or "" if it is empty."""
    with suppress(InputError):
        return _image(as_file(draw, "svg"))
    return ""


def _pictures(request: Request) -> dict[str, dict[str, str]]:
    """Each figure that is not empty, by its output's name and its well or ""."""
    display, found = request.study.display, dict[str, dict[str, str]]()
    left_out = NOT_IN_REPORT | (set() if display.tracks or display.also_show else {"tracks"})
    for output in request.outputs:
        for well, draw in output.figures(request) if output.name not in left_out and output.when(request) else ():
            with suppress(InputError):
                svg = request.svg(output.name, well, partial(as_file, draw, "svg"))
                found.setdefault(output.name, {})[well] = _image(svg)
    return found


def _close_up(engine: Engine, study: Study, name: str) -> tuple[str, float, float] | None:
    """The title, top and base of a well's core or, if it has none, of the bulk of its pay."""
    depth = well_properties(engine, study, name).depth_m
    for title, rows, ends in (("cored interval", cored_rows, (0, 100)), ("main pay", pay_rows, (5, 95))):
        if len(held := depth[rows(engine, study, name)]) > 1:
            top, base = np.percentile(held, ends)
            margin = max(0.1 * (base - top), BEYOND_ZONE_M)
            return f"{name}, {title}", top - margin, base + margin
    return None


def _pages_of(engine: Engine, study: Study, name: str, dpi: int) -> Drawings:
    """A well over the zone, and again over its core or pay if that is short."""
    from core.drawing.printing.track_sheets import overview_png

    pages = [well := drawn_well(engine, study, name, full=False)]
    if (close := _close_up(engine, study, name)) and close[2] - close[1] < SHORT_SHARE * (well.base_m - well.top_m):
        pages.append(replace(well, title=close[0], top_m=close[1], base_m=close[2]))
    return [(page.title, overview_png(page, dpi)) for page in pages]


def _well_pages(request: Request) -> list[tuple[str, str]]:
    """The title and the image of each page of each well."""
    names = covered_wells(request)
    draw = partial(_pages_of, dpi=FINE_DPI if len(names) <= MOST_FINE_WELLS else COARSE_DPI)
    return [(title, _image(png, "png")) for title, png in drawn_wells(request.engine, request.study, names, draw)]


def _small_map(engine: Engine, study: Study, names: Sequence[str], zones: Sequence[ZoneRange]) -> "Figure":
    """The Field page's map. Unless the user chose a quantity, it shows pay, or else net."""
    from core.drawing.printing.map_sheet import map_figure

    pay, net = max(map(worth, zones), default=(0, 0))
    if study.field.map_shows == FieldSettings().map_shows and (pay or net):
        study = study.updated_unchecked({"field.map_shows": "pay_vertical_m" if pay else "net_vertical_m"})
    keys = len(engine.legend(study).facies) if study.field.map_shows == FieldSettings().map_shows else 0
    drawn = study_map(engine, study)
    if not drawn or len(set(drawn.names) & set(names)) < 2:
        raise InputError("Fewer than two wells have a location.")
    return map_figure(engine, study, page=(SMALL_MAP_MM[0], SMALL_MAP_MM[1] + KEY_MM * keys))


def _tornado(study: Study, zones: Sequence[ZoneRange]) -> "Figure":
    """That of the zone with most pay or, with none, most net."""
    from core.drawing.printing.tornado import tornado_figure

    best = max(zones, key=worth, default=None)
    drawn = best and tornado(best, study, "hydrocarbon_m" if worth(best)[0] else "net_m")
    if not (best and drawn and drawn.labels):
        raise InputError("No stated error changes a sum.")
    return tornado_figure(drawn, f"{best.row.well}, {best.row.title}: what each error does by itself")


def _well_table(engine: Engine, study: Study) -> pd.DataFrame:
    unit, rows = study.display.depth_unit, []
    for name in study.names:
        entry, column = study.entry(name), engine.facies_log(study, name)
        known = np.flatnonzero(column.numbers)
        ends = column.depth_m[known[[0, -1]]] if len(known) else np.full(2, np.nan)
        match = core_match(engine, study, name) if is_cored(engine, study, name) else None
        by_run = any(step.kind == "core_shift" for step in study.prepare.for_well(name).steps)
        shift = "by run" if by_run else Length(entry.core_shift_m, "+.2f").text(unit) if match else ""
        suggested = (
            Length(match.shift_m, "+.2f").text(unit) + (" (doubtful)" if match.doubtful else "") if match else ""
        )
        rows.append((name, "fitted" if column.fitted else "predicted", *ends, len(known), shift, suggested))
    table = pd.DataFrame(
        rows, columns=["Well", "Role", "Top, m", "Base, m", "Samples", "Core shift", "Suggested shift"]
    )
    return in_unit(table if any(row[-1] for row in rows) else table.iloc[:, :-2], unit)


def _parameters(sets: Sequence[methods.ParameterSet], unit: str) -> tuple[list[tuple[str, str]], list[Grid]]:
    """The parameters that are the same everywhere, and tables of the others by well and zone."""
    texts = {key: [methods.parameter_text(each, key, unit) for each in sets] for key in PARAMETER_TITLES}
    columns = {methods.parameter_title(key, unit): own for key, own in texts.items() if any(own)}
    varying, grids = [title for title, own in columns.items() if len(set(own)) > 1], []
    for first in range(0, len(varying), PARAMETERS_ACROSS):
        titles = varying[first : first + PARAMETERS_ACROSS]
        rows = [[each.well, each.where, *(columns[title][at] for title in titles)] for at, each in enumerate(sets)]
        grids.append(Grid(["Well", "Zone", *titles], rows, [False, False, *[True] * len(titles)]))
    return [(title, own[0]) for title, own in columns.items() if title not in varying], grids


def _favoured(candidates: Sequence[Candidate]) -> pd.DataFrame:
    rows = [
        (each.k, *(", ".join(REASONS[key] for key in keys) for keys in (each.best_for, each.local_for)))
        for each in candidates[:MOST_CANDIDATES]
    ]
    return pd.DataFrame(rows, columns=["k", "Best for", "Local optimum of"])


def _first_page(engine: Engine, study: Study, names: Sequence[str]) -> dict[str, object]:
    unit, pay = study.display.depth_unit, summed_pay(engine, study)
    ranges = study_ranges(engine, study, names) if pay and names else []
    zones, ranked = listed_zones(engine, study, names) if pay else [], gathered(every_note(engine, study))
    weighty = [each for each in ranked if each.is_warning or each.affects_m][:MOST_WARNINGS]

    def length(notes: LikeNotes) -> str:
        return Length(notes.affects_m, ",.0f" if notes.affects_m >= 10 else ".1f").text(unit) if notes.affects_m else ""

    return {
        "findings": findings(engine, study, names, ranges, zones),
        "left_out": [(note.text(unit), note.severity) for note in left_out_notes(engine, study)],
        "zones": in_unit(first_page_zones(zones), unit),
        "deviated": any(abs(each.row.along.gross_m - each.row.vertical.gross_m) > 0.05 for each in ranges),
        "zone_count": len(zones),
        "cut_offs": cut_off_words(engine, study) if pay else "",
        "small_map": _drawn(partial(_small_map, engine, study, names, zones)),
        "agreement": core_agreement(engine, study, names, ranges),
        "warnings": [(each.text(unit, WELLS_IN_WARNING), length(each)) for each in weighty],
        "notes": [(each.text(unit), length(each)) for each in ranked],
        "tornado": _drawn(partial(_tornado, study, zones)),
    }


def _methods(engine: Engine, study: Study, names: Sequence[str]) -> dict[str, object]:
    unit, sets = study.display.depth_unit, methods.study_parameters(engine, study)
    shared, by_zone = _parameters(sets, unit)
    numbers = methods.rock_model_values(engine, study)
    mixtures = [{key: str(value) for key, value in flat_settings(each)} for each in numbers.pop("mixtures")]
    del numbers["end_points"]
    return {
        "equations": methods.method_rows(engine, study, sets, unit),
        "shared_parameters": shared,
        "zone_parameters": by_zone,
        "picked": PICKED if any(each.picked for each in sets) else "",
        "end_points": methods.end_point_grid(engine, study),
        "drifts": methods.drift_table(engine, study, names),
        "mixtures": pd.DataFrame(mixtures),
        "rock_numbers": list(flat_settings(numbers)),
    }


def report_html(request: Request) -> bytes:
    """The report: a first page of findings, then the results, the methods and notes, each well, and an appendix."""
    engine, study, scan = request.engine, request.study, scan_of(request.engine, request.study)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters |= {"grid": grid_of, "rock": rock_title}
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    legend, names = engine.legend(study), wells_in_zone(engine, study)
    page = template.render(
        _first_page(engine, study, names) | _methods(engine, study, names),
        title=study.title or listed(study.names),
        author=study.author,
        method=method_title(study.model),
        today=date.today().isoformat(),
        percentiles=PERCENTILES,
        legend=legend,
        largest=max(facies.share for facies in legend.facies),
        features=engine.features(study).names,
        fitted_samples=len(engine.features(study).samples.matrix),
        wells=_well_table(engine, study),
        in_zone=len(names),
        drawn=len(covered_wells(request)),
        well_pages=_well_pages(request),
        favoured=_favoured(favoured_ks(engine, study, scan)),
        bic_model=next((row.bic_model for row in scan if row.bic_model), ""),
        tables=tables_in(request.sheets(), study.display.depth_unit),
        pictures=_pictures(request),
        titles={each.name: each.title for each in request.outputs if isinstance(each, Picture)},
    )
    return page.encode(errors="replace")


REPORT = Document(
    name="report",
    title="Report",
    help="What was found, on one page; then the sums, equations, notes and every well. It opens offline.",
    file="report.html",
    label="HTML",
    make=report_html,
    is_document=True,
)
