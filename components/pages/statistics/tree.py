"""The dendrogram. A click cuts it and sets k."""

from typing import Any

import numpy as np
import pandas as pd
from dash import Dash, Output, html

from components.framework.axes import labelled_axis, level_line
from components.framework.plots import (
    Figure,
    axis,
    clicked,
    figure,
    packed,
    plot,
    plot_output,
    scatter_trace,
    strokes,
    text,
)
from components.framework.widgets import card, column, table, with_sidebar
from components.framework.wiring import action, panel
from components.pages.statistics.algorithm_on_show import adoption, sidebar, with_algorithm
from components.server.lab import Lab, Scene
from core.base.arrays import Ints
from core.drawing.style import MARK, MUTED
from core.facies.legend import Legend
from core.models.clustering.dendrogram import Dendrogram, dendrogram
from core.study.schema import Study


def _with_tree(study: Study) -> Study:
    return with_algorithm(study, lambda algorithm: algorithm.has_tree)


def _tree(scene: Scene) -> Dendrogram:
    return dendrogram(scene.engine.features(scene.study).samples, _with_tree(scene.study).model, scene.engine.cache)


def layout(scene: Scene) -> html.Div:
    tree = card(
        "Dendrogram",
        html.Div(id="tree-verdict", className="finding"),
        plot("tree", label="Dendrogram"),
        hint="click at a height to cut there and set k",
    )
    sizes = card("Group sizes", html.Div(id="tree-sizes", className="holder"), style={"maxHeight": "55%"})
    cuts = card("Where to cut", html.Div(id="tree-cuts", className="holder"), grow=True)
    return with_sidebar(sidebar(scene, _with_tree(scene.study)), tree, column(sizes, cuts, flex="0 0 290px"))


def tree_figure(tree: Dendrogram, k: int, numbers: Ints, legend: Legend) -> Figure:
    """The tree cut into k groups, each in its facies' colour. `numbers` gives the facies of each fitted row."""
    of_link = np.where(np.arange(len(tree.x)) < k - 1, 0, numbers[tree.link_rows])
    of_branch = numbers[tree.branch_rows]
    traces: list[dict[str, Any]] = []
    for number, (title, colour) in enumerate([("Cut", MUTED), *((each.title, each.colour) for each in legend.facies)]):
        x, y = (np.pad(each[of_link == number], ((0, 0), (0, 1)), constant_values=np.nan) for each in (tree.x, tree.y))
        if len(x):
            traces.append(strokes(packed(x.ravel()), packed(y.ravel()), colour, 1.8, title))
    feet = scatter_trace("branches", list(range(len(of_branch))), [0] * len(of_branch), "markers", cliponaxis=False)
    feet |= {"marker": {"color": [legend.facies[n - 1].colour for n in of_branch], "size": 7, "symbol": "square"}}
    words = [
        f"{text(legend.facies[n - 1].title)}: {size:,} samples" for n, size in zip(of_branch, tree.sizes, strict=True)
    ]
    # A merged facies lies in several places along the foot, and each is labelled.
    starts = np.flatnonzero(np.r_[True, np.diff(of_branch) != 0])
    middles = (starts + np.r_[starts[1:], len(of_branch)] - 1) / 2
    return figure(
        [*traces, feet | {"text": words, "hoverinfo": "text"}],
        xaxis=labelled_axis(
            [legend.facies[n - 1].label for n in of_branch[starts]],
            tickvals=middles.tolist(),
            range=[-1, len(of_branch)],
            ticklabelstandoff=6,
        ),
        yaxis=axis("Linkage distance", fixedrange=True, range=[0, 1.04 * tree.y.max()]),
        shapes=[level_line(tree.cuts[k], f"k = {k}", MARK)],
    )


def cut_table(tree: Dendrogram) -> pd.DataFrame:
    """For each k, the height of the merge that it undoes, and the drop from there to the next."""
    heights = np.r_[tree.y[:, 1], 0]
    return pd.DataFrame(
        [(k, heights[k - 2], heights[k - 2] - heights[k - 1]) for k in tree.cuts],
        columns=["k", "Distance", "Gap below"],
    )


def register(app: Dash, lab: Lab) -> None:
    @panel(
        app, lab, plot_output("tree"), *(Output(f"tree-{part}", "children") for part in ("verdict", "sizes", "cuts"))
    )
    def draw(scene: Scene) -> tuple[Any, ...]:
        study = _with_tree(scene.study)
        legend, fitted = scene.engine.legend(study), scene.engine.fit(study)
        numbers, tree = legend.numbers[fitted.labels], _tree(scene)
        sizes = np.bincount(numbers, minlength=len(legend.facies) + 1)[1:]
        titles = [facies.title for facies in legend.facies]
        groups = pd.DataFrame({"Facies": titles, "Samples": sizes, "Share, %": 100 * sizes / sizes.sum()})
        reading = f"Alike samples join low down; the last {len(tree.x)} merges are drawn. "
        return (
            tree_figure(tree, study.model.k, numbers, legend),
            [
                reading,
                *(f"{words} " for words in dict.fromkeys([*tree.notes, *fitted.notes])),
                *adoption(scene.study, study),
            ],
            table(groups[sizes > 0], "group sizes"),
            table(cut_table(tree), "cuts", caption="A wide gap is a natural cut."),
        )

    @action(app, lab, clicked("tree"))
    def cut(scene: Scene, click: dict[str, float]) -> dict[str, int]:
        return {"model.k": _tree(scene).k_at(click["y"])}
