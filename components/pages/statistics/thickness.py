"""The thickness and share of each facies, by well and by formation."""

from collections.abc import Sequence
from typing import Any

from dash import Dash, Output, html

from components.framework.axes import downward_axis
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output, text
from components.framework.view_choices import chosen, view_segmented
from components.framework.widgets import card, table, with_sidebar
from components.framework.wiring import panel
from components.pages.statistics.pickers import chosen_well, well_choice
from components.server.lab import Lab, Scene
from components.shared.model_controls import model_controls
from core.analysis.statistics.thickness import Tally, tallies, thickness_table
from core.facies.legend import Legend

MEASURES = {"share": "Share", "thickness": "Thickness"}
BAR_PX = 20
FEW_WELLS = 3
MOST_BARS = 250
MOST_ROWS = 10_000


def layout(scene: Scene) -> html.Div:
    formations = f"With more than {FEW_WELLS} wells, choose one to see its formations."
    shares = "Shares are of the rock that has a facies; gaps do not count."
    own = [
        well_choice(scene, "thickness-well", "Wells", formations, "All wells"),
        view_segmented(scene, "thickness-measure", "Bars show", shares, MEASURES),
    ]
    bars = html.Div(plot("thickness", label="Facies by well and formation"), id="thickness-bars", className="tall")
    drawn = card(
        "Facies by well and formation",
        html.Div(bars, className="scroller"),
        style={"flex": "0.7 1 0"},
        hint="choose one well for its formations" if len(scene.study.wells) > FEW_WELLS else None,
    )
    return with_sidebar(
        model_controls(scene, *own),
        drawn,
        card("Thickness and share", html.Div(id="thickness-table", className="holder")),
    )


def thickness_figure(found: Sequence[Tally], legend: Legend, unit: str, per_metre: float, *, shares: bool) -> Figure:
    """A stacked bar for each well, followed by one for each of its formations."""
    bars = [
        {"type": "bar", "orientation": "h", "meta": text(facies.title), "marker": {"color": facies.colour}}
        | {"x": [float(100 * each.shares[n] if shares else per_metre * each.thickness_m[n]) for each in found]}
        | {"hovertemplate": f"%{{meta}}: %{{x:.1f}}{'%' if shares else f' {unit}'}<extra></extra>"}
        for n, facies in enumerate(legend.facies)
    ]
    rows = downward_axis([each.formation_title(unit) or each.well for each in found])
    rows["ticktext"] = [
        words if each.formation else f"<b>{words}</b>" for words, each in zip(rows["ticktext"], found, strict=True)
    ]
    # A few bars keep to the top at their usual width instead of swelling to fill the card.
    rows["range"] = [max(len(found), 14) - 0.5, -0.5]
    across = axis("Share, %" if shares else f"Thickness, {unit}", side="top", fixedrange=True)
    return figure(
        bars, barmode="stack", bargap=0.25, xaxis=across, yaxis=rows, margin={"l": 8, "r": 14, "t": 8, "b": 4}
    )


def register(app: Dash, lab: Lab) -> None:
    parts = Output("thickness-bars", "style"), Output("thickness-table", "children")

    @panel(app, lab, plot_output("thickness"), *parts)
    def draw(scene: Scene) -> tuple[Any, ...]:
        well, measure = chosen_well(scene, "thickness-well"), chosen(scene, "thickness-measure", MEASURES, "share")
        wells = [well] if well else scene.study.names
        found, legend = tallies(scene.engine, scene.study, wells), scene.engine.legend(scene.study)
        wholes = [each for each in found if each.formation is None]
        if not any(each.beds.any() for each in found):
            return blank("No depth of this well has a facies. Choose another."), {}, None
        drawn = (found if len(wells) <= FEW_WELLS else wholes)[:MOST_BARS]
        listed = found if len(found) * len(legend.facies) <= MOST_ROWS else wholes
        caption = "Along the hole, with depths classified from some of the curves."
        caption += " A unit includes any others between its top and base."
        return (
            thickness_figure(drawn, legend, scene.unit, scene.per_metre, shares=measure == "share"),
            {"minHeight": BAR_PX * len(drawn) + 50},
            table(thickness_table(listed, legend, scene.unit), "thickness", caption=caption),
        )
