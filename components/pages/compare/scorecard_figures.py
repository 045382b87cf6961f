"""The figures of the Scorecard tab."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np

from components.framework.axes import downward_axis, labelled_axis, subplot_title
from components.framework.plots import Figure, axis, figure, text
from core.analysis.scoring.scorecard import Scorecard
from core.drawing.style import ACCENT, INK, MARK, MUTED
from core.facies.legend import Legend
from core.models.stability import Stability
from core.wells.lithology import rock_title

NORMALISED = {
    "facies": "Percent of each facies: a row sums to 100.",
    "rock": "Percent of each rock: a column sums to 100.",
    "count": "Log samples, not normalised.",
}
TINTS = [[0, "rgba(28,126,214,0.04)"], [1, "rgba(28,126,214,0.62)"]]
PENS = (ACCENT, MARK, MUTED, INK)
MOST_ROCKS = 16
STILL = {"config": {"displayModeBar": False}}


def commonest_rocks(card: Scorecard) -> list[int]:
    """The core classes that the figures show: the thickest, in the order of the facies that they name."""
    totals = card.table.sum(axis=0)
    return sorted(int(code) for code in np.argsort(-totals, kind="stable")[:MOST_ROCKS] if totals[code])


def normalised(card: Scorecard, how: str) -> np.ndarray:
    """The table of facies by rock, as one of `NORMALISED` says."""
    if how == "count":
        return card.table
    return 100 * card.table / np.maximum(card.table.sum(axis=int(how == "facies"), keepdims=True), 1)


def contingency_figure(card: Scorecard, legend: Legend, how: str) -> Figure:
    """Facies by rock, with the numbers in the cells."""
    shown = commonest_rocks(card)
    counts, values = card.table[:, shown], normalised(card, how)[:, shown]
    rocks, titles = [rock_title(card.classes[code]) for code in shown], [facies.title for facies in legend.facies]
    cells = {
        "type": "heatmap",
        "meta": how,
        "z": values.tolist(),
        "zmin": 0,
        "zmax": int(counts.max(initial=1)) if how == "count" else 100,
        "colorscale": TINTS,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": [["" if not value else "<1" if value < 0.5 else f"{value:,.0f}" for value in row] for row in values],
        "texttemplate": "%{text}",
        "textfont": {"size": 11, "color": INK},
        "customdata": [
            [text(f"{title} in {rock}: {count:,} samples") for rock, count in zip(rocks, row, strict=True)]
            for title, row in zip(titles, counts, strict=True)
        ],
        "hovertemplate": "%{customdata}<extra></extra>",
    }
    swatches: dict[str, object] = {
        "type": "scatter",
        "mode": "markers",
        "x": [-0.62] * len(titles),
        "y": list(range(len(titles))),
    }
    swatches |= {"marker": {"symbol": "square", "size": 9, "color": [facies.colour for facies in legend.facies]}}
    across = labelled_axis(rocks, side="top", range=[-0.74, len(rocks) - 0.5], autotickangles=[0, -90])
    across["ticktext"] = [
        "<br>".join(map(text, textwrap.wrap(rock, 15, max_lines=2, placeholder="…"))) for rock in rocks
    ]
    across["ticklabeloverflow"] = "allow"
    return figure([cells, swatches | {"hoverinfo": "skip"}], xaxis=across, yaxis=downward_axis(titles)) | STILL


def recall_figure(card: Scorecard) -> Figure:
    """For each rock, the share that lies in facies named after it."""
    labels = [card.classes[code] for code in commonest_rocks(card)]
    traces = []
    for name, scores, style in (
        (
            "Held out",
            card.held_out,
            {"type": "bar", "orientation": "h", "marker": {"color": ACCENT}, "width": 0.6},
        ),
        (
            "In-sample",
            card.in_sample,
            {"type": "scatter", "mode": "markers", "marker": {"symbol": "diamond-open", "size": 7, "color": INK}},
        ),
    ):
        if scores:
            traces.append(
                {"name": name, "meta": name, "y": list(range(len(labels))), "cliponaxis": False}
                | {"x": [scores.recall.get(label) for label in labels]}
                | {"customdata": [text(rock_title(label)) for label in labels]}
                | {"hovertemplate": "%{customdata}: %{x:.0%}<extra>%{meta}</extra>"}
                | style
            )
    across = axis(range=[-0.02, 1.03], tickformat=".0%", dtick=0.5, fixedrange=True)
    return figure(traces, xaxis=across, yaxis=downward_axis([rock_title(label) for label in labels])) | STILL


def stability_figure(found: Stability, legend: Legend) -> Figure:
    """How much of each facies returns in the refits. A merged facies shows the mean of its clusters."""
    clusters = np.bincount(legend.numbers - 1, minlength=len(legend.facies))
    shares = np.bincount(legend.numbers - 1, found.jaccard, len(legend.facies)) / np.where(clusters, clusters, np.nan)
    titles = [facies.title for facies in legend.facies]
    bars = {"type": "bar", "meta": "Jaccard", "orientation": "h", "x": shares.tolist(), "y": list(range(len(titles)))}
    bars |= {"marker": {"color": [facies.colour for facies in legend.facies]}, "customdata": list(map(text, titles))}
    bars |= {"hovertemplate": "%{customdata}: %{x:.2f}<extra></extra>", "width": 0.6}
    across = axis("Jaccard overlap in refits", range=[0, 1.02], fixedrange=True)
    return figure([bars], xaxis=across, yaxis=downward_axis(titles)) | STILL


def against_k_figure(curves: Mapping[str, Sequence[float | None]], ks: range) -> Figure:
    """Scores on their true scale. A click sets k."""
    traces = [
        {"type": "scatter", "mode": "lines+markers", "name": title, "meta": title}
        | {"x": list(ks[: len(values)]), "y": list(values), "line": {"color": colour, "width": 1.5}}
        | {"marker": {"size": 4}, "hovertemplate": "k = %{x}<br>%{meta} %{y:.2f}<extra></extra>"}
        for (title, values), colour in zip(curves.items(), PENS, strict=False)
    ]
    across = axis(range=[ks.start - 0.7, ks.stop - 0.3], dtick=4 if len(ks) > 16 else 2, fixedrange=True)
    # Names in the lines' colours fit on one row, where a legend of four would wrap over the plot.
    names = [f'<span style="color:{colour}">{text(title)}</span>' for title, colour in zip(curves, PENS, strict=False)]
    key = subplot_title(0, f"<b>{'   '.join(names)}</b>") | {"font": {"size": 11}}
    up = axis(rangemode="tozero", fixedrange=True)
    drawn = figure(
        traces, xaxis=across, yaxis=up, dragmode=False, annotations=[key], margin={"l": 8, "r": 8, "t": 20, "b": 8}
    )
    return drawn | STILL | {"marker": {"setting": "model.k", "least": ks.start, "most": ks.stop - 1}}
