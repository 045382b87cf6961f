"""Low, base and high net, pay and hydrocarbon pore thickness, and the errors that move them most."""

from typing import Any

import numpy as np
from dash import Dash, Output, html

from components.framework import controls
from components.framework.axes import TOP_LEGEND, downward_axis
from components.framework.plots import Figure, axis, blank, figure, horizontal_bars, plot, plot_output
from components.framework.view_choices import chosen, view_segmented, view_select
from components.framework.widgets import card, column, folded, note, pair, row, table, with_sidebar
from components.framework.wiring import panel
from components.pages.reservoir.pay import MEASURES
from components.pages.reservoir.shared import changing_controls, register_controls
from components.server.lab import Lab, Scene
from core.analysis.reservoir.pay import cut_off_words, summed_pay, well_zones
from core.analysis.reservoir.ranges import (
    HIGH,
    LOW,
    PERCENTILES,
    SOURCE_TITLES,
    ZoneRange,
    range_table,
    study_ranges,
)
from core.base.lengths import in_unit
from core.drawing.style import INK, MUTED
from core.drawing.tornado import ENDS, Tornado, tornado

QUANTITIES = {"hydrocarbon_m": "Hydrocarbon pore thickness", "pay_m": "Pay", "net_m": "Net"}
TABLES = {"well": "This well", "all": "All wells"}
ODDS = "There is one chance in ten of a larger error, either way. 0 leaves it out."
ERRORS = {
    "vsh": f"As a fraction. It moves a computed porosity too. {ODDS}",
    "porosity": f"As a fraction. {ODDS}",
    "m": f"The cementation exponent. {ODDS}",
    "n": f"The saturation exponent. {ODDS}",
    "rw_percent": f"With 25, Rw is multiplied or divided by 1.25. {ODDS}",
    "sw_below": f"As a fraction. {ODDS}",
    "porosity_above": f"The porosity cut-off, as a fraction. {ODDS}",
    "vsh_below": f"As a fraction. {ODDS}",
}
SHORT_TITLES = {"rw_percent": "Rw, %", "m": "Archie m", "n": "Archie n", "porosity_above": "φ cut-off"}
HISTOGRAM_BINS = 24


def _formations(scene: Scene) -> list[str]:
    return [zone.name for zone in well_zones(scene.engine, scene.study, scene.well)[1:]]


def _controls(scene: Scene) -> list[Any]:
    def box(key: str, label: str, help_line: str) -> html.Div:
        return controls.number(scene, f"pay.uncertainty.{key}", label, help_line)

    boxes = [box(key, SHORT_TITLES.get(key, SOURCE_TITLES[key]), ERRORS[key]) for key in ERRORS]
    zone, formations = "The formation that the charts show.", _formations(scene)
    return [
        view_select(scene, "ranges-zone", "Charts of", zone, formations, none="All formations") if formations else None,
        view_select(scene, "ranges-sum", "Sum", "The sum that the charts show.", QUANTITIES, none="Automatic"),
        view_segmented(scene, "ranges-measure", "Thickness", "A well with no survey is taken as vertical.", MEASURES),
        view_segmented(scene, "ranges-table", "Table", "The sums of this well, or of every well.", TABLES),
        html.Span("Each may be wrong by ±", className="field-label"),
        *(pair(*boxes[at : at + 2]) for at in range(0, len(boxes), 2)),
        folded(
            "Advanced",
            pair(
                box("draws", "Cases", "How many cases are drawn. More give steadier percentiles."),
                box("seed", "Seed", "The same seed gives the same cases."),
            ),
        ),
    ]


def layout(scene: Scene) -> html.Div:
    bars = card(
        "What moves it",
        plot("ranges-tornado", label="The sum with each error alone"),
        hint=html.Span(id="ranges-of"),
        style={"flex": "1.4 1 0"},
    )
    cases = card("All errors together", plot("ranges-cases", label="The drawn cases"), hint=html.Span(id="ranges-ends"))
    sums = card("", html.Div(id="ranges-table", className="table reservoir-table"), html.Div(id="ranges-notes"))
    return with_sidebar(
        [controls.well_picker(scene), changing_controls(scene, "ranges", _controls)], column(row(bars, cases), sums)
    )


def _upright(x: float, colour: str, dash: str = "solid") -> dict[str, Any]:
    place = {"type": "line", "yref": "paper", "x0": x, "x1": x, "y0": 0, "y1": 1}
    return place | {"line": {"color": colour, "width": 1.3, "dash": dash}}


def _tornado_figure(drawn: Tornado) -> Figure:
    if not drawn.labels:
        return blank("No stated error changes this sum by itself. Choose another sum or formation.")
    base, hover = drawn.spread.base, "%{meta}: %{customdata:.2f}<extra></extra>"
    bars = [
        horizontal_bars(name, [end - base for end in ends], ENDS[name], base=base, customdata=ends)
        | {"name": name, "hovertemplate": hover, "width": 0.6, "opacity": 0.85}
        for name, ends in drawn.ends.items()
    ]
    return figure(
        bars,
        barmode="overlay",
        showlegend=True,
        legend=TOP_LEGEND,
        shapes=[_upright(base, INK)],
        xaxis=axis(drawn.axis_title, fixedrange=True),
        yaxis=downward_axis(drawn.labels),
    )


def _cases_figure(drawn: Tornado, values: Any) -> Figure:
    if np.ptp(values) < 1e-6:
        return blank("Every case gives the same sum.")
    counts, edges = np.histogram(values, HISTOGRAM_BINS)
    bars = {"type": "bar", "x": ((edges[:-1] + edges[1:]) / 2).tolist(), "y": counts.tolist()}
    low, base, high = vars(drawn.spread).values()
    words = [
        {"x": x, "y": 1, "yref": "paper", "text": title, "xanchor": side, "yanchor": "bottom", "showarrow": False}
        for x, title, side in ((low, LOW, "right"), (high, HIGH, "left"))
    ]
    return figure(
        [bars | {"marker": {"color": "#adb5bd"}, "hovertemplate": "%{y} cases near %{x:.2f}<extra></extra>"}],
        bargap=0.05,
        margin={"l": 8, "r": 8, "t": 24, "b": 8},
        shapes=[_upright(low, MUTED, "dash"), _upright(base, INK), _upright(high, MUTED, "dash")],
        annotations=words,
        xaxis=axis(drawn.axis_title, fixedrange=True),
        yaxis=axis("Cases", fixedrange=True),
    )


def _charts(scene: Scene, zone: ZoneRange, *, vertical: bool) -> tuple[Figure, Figure, str, str]:
    """Until a sum is chosen, they show the hydrocarbon if there is any, and otherwise the net."""
    usual = "hydrocarbon_m" if zone.spread("hydrocarbon_m").high > 0 else "net_m"
    quantity = chosen(scene, "ranges-sum", QUANTITIES, usual)
    if (drawn := tornado(zone, scene.study, quantity, vertical=vertical)) is None:
        nothing = blank("This sum is not known here. The Net and pay tab says what it lacks.")
        return nothing, nothing, zone.row.title, ""
    values = zone.drawn(quantity, vertical=vertical) * scene.per_metre
    return _tornado_figure(drawn), _cases_figure(drawn, values), zone.row.title, drawn.summary


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "ranges", _controls)
    words = [Output(f"ranges-{part}", "children") for part in ("of", "ends", "table", "notes")]

    @panel(app, lab, plot_output("ranges-tornado"), plot_output("ranges-cases"), *words, on="study")
    def draw(scene: Scene) -> tuple[Any, ...]:
        engine, study = scene.engine, scene.study
        settings, cut_offs = summed_pay(engine, study), cut_off_words(engine, study)
        if not (own := study_ranges(engine, study, [scene.well]) if settings else []):
            nothing = blank("This well has no logs in the zone. Choose another well or zone." if settings else cut_offs)
            return nothing, nothing, "", "", None, None
        vertical = chosen(scene, "ranges-measure", MEASURES) == "vertical"
        formation = chosen(scene, "ranges-zone", [each.row.zone for each in own[1:]])
        zone = next((each for each in own[1:] if each.row.zone == formation), own[0])
        of_all = chosen(scene, "ranges-table", TABLES) == "all"
        ranges = study_ranges(engine, study) if of_all else own
        listed = range_table(
            [each for each in ranges if each.row.whole or each.row.along.net_m >= 0], vertical=vertical
        )
        listed = listed if of_all else listed.drop(columns="Well")
        caption = f"{'Vertical' if vertical else 'Along the hole'}. {cut_offs}"
        notes = [note(f"{PERCENTILES} Each error holds along the whole well. HCPT is hydrocarbon pore thickness.")]
        if settings and not settings.by_cut_offs:
            notes.append(note("Net is from the facies, which no error changes, so it has no range."))
        listed = in_unit(listed, scene.unit)
        sums = table(
            listed.round({title: 2 if "HCPT" in title else 1 for title in listed}),
            "low, base and high",
            caption=caption,
        )
        return *_charts(scene, zone, vertical=vertical), sums, notes
