"""One parameter in a grid of wells by formations, beside each log's histogram in every well."""

import json
from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import Dash, Input, Output, dcc, html

from components.framework import controls
from components.framework.axes import subplot_grid, suffix
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output, scatter_trace, text
from components.framework.view_choices import chosen, view_select
from components.framework.widgets import card, note, with_sidebar
from components.framework.wiring import action, panel, set_props
from components.pages.reservoir.shared import changing_controls, register_controls
from components.server.lab import Lab, Scene
from core.analysis.field.tops import study_tops
from core.analysis.reservoir.histograms import LOGS, Histograms, log_histograms
from core.analysis.reservoir.parameter_grid import PARAMETERS, Cell, Grid, Place, parameter_grid, with_cell
from core.base.errors import InputError
from core.base.text import listed
from core.drawing.style import ACCENT, INK, MARK
from core.study.schema import Study

WELLS_AT_A_TIME = 16
OTHER_WELLS = "#adb5bd"
TITLES = {key: each.title for key, each in PARAMETERS.items()}
IDLE = (
    "A value in italics is not in use, since the rock and fluid model needs none. Where the model is only the default, "
    "a typed gamma ray, density or neutron brings in the classical method there. The Volumes tab chooses the methods."
)


def _key(scene: Scene) -> str:
    return chosen(scene, "grid-parameter", TITLES, "rw")


def _formation(scene: Scene) -> str | None:
    return chosen(scene, "grid-zone", study_tops(scene.engine, scene.study))


def _controls(scene: Scene) -> list[Any]:
    which = "The parameter that the grid shows. A value typed in a cell is an exception for that well and formation."
    tops, zone = study_tops(scene.engine, scene.study), "The formation whose logs the histograms count."
    return [
        view_select(scene, "grid-parameter", "Parameter", which, TITLES, "rw"),
        view_select(scene, "grid-zone", "Histograms of", zone, tops, none="All formations") if tops else None,
        note("Grey values are automatic or inherited. Type over one to set it there, and clear it to go back."),
        note("A formation overrules a whole well. Orange marks a well that is unlike the others."),
    ]


def layout(scene: Scene) -> html.Div:
    grid = card(
        "Wells by zones",
        html.Div(id="grid-cells", className="table-scroll parameter-grid"),
        html.Div(id="grid-notes"),
        dcc.Store(id="grid-typed"),
        hint=html.Span(id="grid-of"),
        style={"flex": "2 1 0", "minWidth": 0},
    )
    logs = card(
        "Logs across wells",
        plot("grid-histograms", label="Each log's histogram in every well"),
        html.Div(id="grid-unlike"),
        hint="the well on show is blue",
    )
    return with_sidebar([controls.well_picker(scene), changing_controls(scene, "grid", _controls)], grid, logs)


def _wells_on_show(scene: Scene) -> list[str]:
    """Until others are asked for, they include the well on show."""
    names = scene.study.names
    first = names.index(chosen(scene, "grid-first", names, scene.well)) // WELLS_AT_A_TIME * WELLS_AT_A_TIME
    return scene.study.names[first : first + WELLS_AT_A_TIME]


def _box(key: str, place: Place, cell: Cell | None) -> html.Td:
    """`assets/pages/parameter_grid.js` sends what is typed in it."""
    if cell is None:
        return html.Td()
    used = "" if cell.used is None else f"{cell.used:g}"
    used += "" if cell.celsius is None else f" at {cell.celsius:g}°"
    overruled = cell.typed not in (None, cell.used)
    label = f"{TITLES[key]} in {place[0] or 'all wells'}, {place[1] or 'whole well'}"
    said = {
        f"A later exception overrules it with {used}.": overruled,
        "It is unlike that of the other wells.": cell.outlier,
        "The rock and fluid model does not use it.": cell.idle,
        f"It is {used}C.": cell.celsius is not None and not overruled,
    }
    box = dmc.NumberInput(
        value="" if cell.typed is None else cell.typed,
        size="xs",
        hideControls=True,
        debounce=True,
        placeholder=used or ("–" if key == "rw" or place[0] else "each own"),
        variant="unstyled",
        **{"aria-label": label},
    )
    marks = {"outlier": cell.outlier, "idle": cell.idle, "overruled": overruled}
    data: dict[str, Any] = {
        "data-cell": json.dumps({"key": key, "well": place[0], "formation": place[1], "was": cell.typed}),
        "data-help": " ".join([f"{label}.", *(words for words, holds in said.items() if holds)]),
    }
    return html.Td(
        box, key=data["data-cell"], className=" ".join(name for name, holds in marks.items() if holds), **data
    )


def _table(scene: Scene, grid: Grid) -> html.Table:
    key, wells = _key(scene), _wells_on_show(scene)
    columns = [None, *(each for each in grid.formations if any((well, each) in grid.cells for well in wells))]
    head = html.Tr([html.Th("Well"), *(html.Th(each or "Whole well", scope="col") for each in columns)])
    rows = [
        html.Tr(
            [
                html.Th(well or "All wells", scope="row"),
                *(_box(key, (well, each), grid.cells.get((well, each))) for each in columns),
            ],
            className="on-show" if well == scene.well else "",
        )
        for well in (None, *wells)
    ]
    return html.Table([html.Thead(head), html.Tbody(rows)])


def _grid_notes(scene: Scene, grid: Grid) -> list[html.P]:
    notes, shown, names = [], _wells_on_show(scene), scene.study.names
    if unlike := list(dict.fromkeys(well for (well, _), cell in grid.cells.items() if well and cell.outlier)):
        notes.append(note(f"Unlike the other wells: {listed(unlike)}."))
    if len(shown) < len(names):
        first = names.index(shown[0])
        turns = {"‹ Back": first - WELLS_AT_A_TIME, "Next ›": first + WELLS_AT_A_TIME}
        links = [
            controls.link(f"{words}\u2002", "Other wells of the study.", sets={"view.grid-first": names[at]})
            for words, at in turns.items()
            if 0 <= at < len(names)
        ]
        notes.append(note(f"Wells {first + 1}–{first + len(shown)} of {len(names)}. ", *links))
    if any(cell.idle for cell in grid.cells.values()):
        notes.append(note(IDLE))
    if any(each.facies is not None and getattr(each, _key(scene)) for each in scene.study.prepare.volumes.local):
        notes.append(note("Some facies have values of their own, which the Volumes tab shows."))
    return notes


def _outlines(found: Histograms, rows: list[int], colour: str, width: float) -> dict[str, Any]:
    """The histograms of some wells, as one trace."""
    x = [value for _ in rows for value in (*found.centres.round(4).tolist(), None)]
    y = [value for row in rows for value in (*(100 * found.shares[row]).round(1).tolist(), None)]
    names = np.repeat([text(found.wells[row]) for row in rows], len(found.centres) + 1).tolist()
    pen = {"color": colour, "width": width}
    return scatter_trace(found.log, x, y, line=pen, text=names, hovertemplate="%{text}: %{x:.3g}<extra></extra>")


def _histograms(scene: Scene, logs: list[Histograms], grid: Grid) -> Figure:
    if not logs:
        return blank("No well has gamma ray, density, neutron, sonic or resistivity there. Choose another formation.")
    traces, rules, axes = [], [], {}
    cell = grid.cells.get((scene.well, _formation(scene)))
    for place, found in enumerate(logs):
        on = {"xaxis": f"x{suffix(place)}", "yaxis": f"y{suffix(place)}"}
        colours = [
            ACCENT if well == scene.well else MARK if unlike else OTHER_WELLS
            for well, unlike in zip(found.wells, found.outlier, strict=True)
        ]
        for colour, width in ((OTHER_WELLS, 1), (MARK, 1.4), (ACCENT, 2)):
            if rows := [row for row, own in enumerate(colours) if own == colour]:
                traces.append(_outlines(found, rows, colour, width) | on)
        if cell and cell.used is not None and PARAMETERS[_key(scene)].log == found.log:
            ends = {
                "x0": cell.used,
                "x1": cell.used,
                "y0": 0,
                "y1": 1,
                "line": {"color": INK, "width": 1, "dash": "dot"},
            }
            rules.append({"type": "line", "xref": on["xaxis"], "yref": f"{on['yaxis']} domain"} | ends)
        scale = {"type": "log", "dtick": 1, "exponentformat": "none"} if found.log == "deep" else {}
        axes[f"xaxis{suffix(place)}"] = axis(LOGS[found.log][0], fixedrange=True, **scale)
        axes[f"yaxis{suffix(place)}"] = axis("%", fixedrange=True, rangemode="tozero", nticks=3)
    return figure(traces, grid=subplot_grid(len(logs), 1, 0, 0.55), shapes=rules, **axes)


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "grid", _controls)
    words = [Output(f"grid-{part}", "children") for part in ("cells", "notes", "of", "unlike")]

    @panel(app, lab, plot_output("grid-histograms"), *words, on="study")
    def draw(scene: Scene) -> tuple[Any, ...]:
        grid = parameter_grid(scene.engine, scene.study, _key(scene))
        logs = log_histograms(scene.engine, scene.study, _formation(scene))
        unlike = [
            f"{LOGS[each.log][0].partition(',')[0].lower()} in {listed(np.array(each.wells)[each.outlier].tolist())}"
            for each in logs
            if each.outlier.any()
        ]
        said = note(f"Unlike the other wells: {'; '.join(unlike)}.") if unlike else None
        return _histograms(scene, logs, grid), _table(scene, grid), _grid_notes(scene, grid), TITLES[_key(scene)], said

    @action(app, lab, Input("grid-typed", "data"))
    def type_in(scene: Scene, typed: dict[str, Any]) -> Study:
        study = scene.study
        try:
            for cell in (each for each in typed["cells"] if each["key"] in PARAMETERS):
                study = with_cell(study, cell["key"], (cell["well"], cell["formation"]), cell["value"])
        except InputError:
            # The refused number must not stay in its cell, as if it were in use.
            grid = parameter_grid(scene.engine, scene.study, _key(scene))
            set_props("grid-cells", {"children": _table(scene, grid)})
            raise
        return study
