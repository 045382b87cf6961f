"""One HTML file that tells what was done and what came of it, and opens with no network."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from importlib.resources import files

import jinja2
import numpy as np
import pandas as pd

from core.analysis.preparation.stages import core_match
from core.analysis.reservoir.pay import left_out_notes
from core.analysis.scoring.against_k import favoured_ks
from core.analysis.scoring.scorecard import scorecard
from core.base.errors import InputError
from core.base.lengths import tables_in
from core.base.notes import metres_in
from core.base.text import cell_text, listed
from core.engine.engine import Engine
from core.exports.figure_output import Picture, as_file
from core.exports.output import Document, Request
from core.exports.summary import scan_of
from core.models.choice import REASONS, Candidate
from core.models.settings import method_title
from core.models.stability import stability
from core.study.schema import Study
from core.wells.lithology import rock_title

MOST_ROWS = 300
MOST_CANDIDATES = 4
MOST_WELLS_DRAWN = 4


def wells_to_draw(study: Study, first: str | None = None) -> list[str]:
    """All the wells or, of many, a few: those with core before the rest, and fitted and predicted in turn."""
    cored = sorted(study.wells, key=lambda entry: (entry.name != first, not (entry.core or entry.core_curve)))
    turns = {entry.name: n for role in ("fit", "predict") for n, entry in enumerate(e for e in cored if e.role == role)}
    chosen = sorted(turns, key=turns.__getitem__)[:MOST_WELLS_DRAWN]
    return [name for name in study.names if name in chosen]


def _pictures(request: Request) -> dict[str, dict[str, bytes]]:
    """Each figure that is not empty, as SVG, by its output's name and its well or ""."""
    found: dict[str, dict[str, bytes]] = defaultdict(dict)
    for output in request.outputs:
        for well, draw in output.figures(request) if output.when(request) else ():
            with suppress(InputError):
                found[output.name][well] = request.svg(output.name, well, partial(as_file, draw, "svg"))
    return found


def _image(svg: bytes) -> str:
    """As an image, an SVG can neither run a script nor fetch anything."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def _grid(table: pd.DataFrame) -> dict[str, object]:
    return {
        "headings": [str(heading) for heading in table.columns],
        "numeric": [pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes],
        "rows": [[cell_text(cell) for cell in row] for row in table.head(MOST_ROWS).itertuples(index=False)],
        "more": max(len(table) - MOST_ROWS, 0),
    }


def _well_table(engine: Engine, study: Study) -> pd.DataFrame:
    unit, rows = study.display.depth_unit, []
    for name in study.names:
        entry, column = study.entry(name), engine.facies_log(study, name)
        known = np.flatnonzero(column.numbers)
        ends = column.depth_m[known[[0, -1]]] if len(known) else np.full(2, np.nan)
        cored = entry.is_cored
        match = core_match(engine, study, name) if cored else None
        per_metre = 1 / metres_in(unit)
        by_run = any(step.kind == "core_shift" for step in study.prepare.for_well(name).steps)
        shift = "by run" if by_run else f"{entry.core_shift_m * per_metre:+.2f}" if match else ""
        suggested = f"{match.shift_m * per_metre:+.2f}{' (doubtful)' if match.doubtful else ''}" if match else ""
        rows.append((name, "fitted" if column.fitted else "predicted", *ends * per_metre, len(known), shift, suggested))
    headings = ["Well", "Role", f"Top, {unit}", f"Base, {unit}", "Samples", f"Core shift, {unit}", "Suggested shift"]
    table = pd.DataFrame(rows, columns=headings)
    return table if any(row[-1] for row in rows) else table.iloc[:, :-2]


def _headlines(engine: Engine, study: Study) -> list[tuple[str, str]]:
    samples, card = engine.features(study).samples, scorecard(engine, study)
    count = len(study.wells)
    found = [
        (str(len(engine.legend(study).facies)), "facies"),
        (str(count), "well" if count == 1 else f"wells, {len(study.fitted)} fitted"),
        (f"{len(samples.matrix):,}", f"samples × {samples.matrix.shape[1]} features"),
    ]
    if card and card.ari is not None:
        found.append((f"{card.ari:.2f}", "ARI against core"))
    if card and card.held_out and card.held_out.kappa is not None:
        found.append((f"{card.held_out.kappa:.2f}", "kappa on held-out core"))
    if not card and (steady := stability(samples, study.model, engine.cache)):
        found.append((f"{steady.mean:.2f}", f"stability: mean ARI of {steady.refits} refits"))
    return found


def _favoured(candidates: Sequence[Candidate]) -> pd.DataFrame:
    rows = [
        (each.k, *(", ".join(REASONS[key] for key in keys) for keys in (each.best_for, each.local_for)))
        for each in candidates[:MOST_CANDIDATES]
    ]
    return pd.DataFrame(rows, columns=["k", "Best for", "Local optimum of"])


def report_html(request: Request) -> bytes:
    """The report, with the tracks of the wells that are asked for."""
    engine, study, scan = request.engine, request.study, scan_of(request.engine, request.study)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters |= {"image": _image, "grid": _grid, "rock": rock_title}
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    legend = engine.legend(study)
    page = template.render(
        title=study.title or listed(study.names),
        method=method_title(study.model),
        today=date.today().isoformat(),
        headlines=_headlines(engine, study),
        legend=legend,
        pay=study.pay,
        left_out=[note.text(study.display.depth_unit) for note in left_out_notes(engine, study)],
        largest=max(facies.share for facies in legend.facies),
        features=engine.features(study).names,
        wells=_well_table(engine, study),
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
    help="Data, assumptions, settings, figures and scores in one file that opens offline.",
    file="report.html",
    label="HTML",
    make=report_html,
    is_document=True,
)
