"""Discriminant analysis of the facies, or of another partition of the fitted samples."""

from typing import Any

import numpy as np
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from components.framework import controls
from components.framework.axes import non_overlapping_labels
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output, points, text
from components.framework.widgets import card, empty, folded, note, pair, table, with_sidebar
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from components.shared.model_controls import model_controls
from core.analysis.statistics.separability import (
    BLOCK_M,
    Separability,
    prior_weights,
    separability,
    separability_notes,
    separability_tables,
)
from core.base.errors import InputError
from core.base.lengths import VELOCITY_UNITS
from core.drawing.style import INK
from core.facies.colours import PALETTE
from core.stats.discriminant import NO_WEIGHT

MEANINGS = {
    "facies": "This measures how separable the facies are, not whether they are true: they were made from these logs.",
    "core": "The core was described apart from the logs, so the test score says how well they tell its rocks apart.",
    "formation": "This measures how well the logs tell the formations apart. Tops are often picked on these logs.",
    "well": "This measures how far the wells' logs differ, whether in rock or in calibration.",
}
NEAR_COPIES = "Neighbouring samples are near copies, so the p values are far too small to be tests."
SMALLEST_PLOT_PX = (330, 420)
IN_METRES = "They take velocities in m/s."
CAPTIONS = {
    "Training matrix": "Rows are observed groups, columns predicted.",
    "Test matrix": "Samples that the model did not see.",
    "Discriminant model": "Wilks' lambda is 0 for groups wholly apart, 1 for groups that coincide.",
    "Discriminant variables": "Wilks' lambda is the model's without it. A low partial lambda adds much.",
    "Discriminant roots": "Each test is of that root together with those after it.",
    "Standardised coefficients": "How much each variable weighs in each root.",
    "Raw coefficients": "They turn a sample into its place on each root.",
    "Structure coefficients": "The correlation of each variable with each root, within groups.",
    "Classification functions": "A sample goes to the group whose function is largest.",
    "Group distances": "Squared Mahalanobis distances between the groups' means.",
}


def _own_controls(scene: Scene) -> list[Any]:
    def select(key: str, label: str, help_line: str, **options: str) -> html.Div:
        return controls.select(scene, f"discriminant.{key}", label, help_line, options)

    def number(key: str, label: str, help_line: str, **more: Any) -> html.Div:
        return controls.number(scene, f"discriminant.{key}", label, help_line, **more)

    return [
        select(
            "groups",
            "Groups",
            "What the analysis tries to tell apart.",
            facies="Facies",
            core="Core lithology",
            formation="Formations",
            well="Wells",
        ),
        select(
            "variables",
            "Variables",
            "What it tells them apart by. Paper B used three components.",
            curves="Curves, in real units",
            components="Principal components",
        ),
        select(
            "split",
            "Test samples",
            "Whole depth blocks keep a test sample's near copies out of the training set. Paper B did not.",
            blocks="Depth blocks",
            random="At random",
            wells="Whole wells",
        ),
        select(
            "priors",
            "Priors",
            "The probability of each group before the logs are seen.",
            proportional="As in the training set",
            equal="Equal",
            user="My own weights",
        ),
        html.Div(id="discriminant-weights", className="stack"),
        folded(
            "Advanced",
            pair(
                number("test_percent", "Test share, %", "The share of blocks, samples or wells set aside; 0 to 50."),
                number(
                    "block_m",
                    "Block length",
                    f"By default {scene.length(BLOCK_M, 0)}, or less in a short interval.",
                    length=True,
                    none="auto",
                ),
            ),
            number(
                "components",
                "Components",
                "How many are used when the variables are components.",
                none="by the Kaiser rule",
            ),
            select(
                "selection",
                "Selection",
                "Use every variable, or only those that add enough.",
                all="All variables",
                forward="Stepwise, forward",
                backward="Stepwise, backward",
            ),
            pair(
                number("f_limit", "F limit", "The F that a variable needs in a stepwise selection."),
                number(
                    "tolerance", "Tolerance", "A variable is left out if the others explain all but this share of it."
                ),
            ),
        ),
    ]


def layout(scene: Scene) -> html.Div:
    canonical = card(
        "Canonical plot",
        html.Div(id="discriminant-verdict", className="finding"),
        plot("canonical", label="Canonical plot"),
        html.P(id="discriminant-caveat", className="caveat"),
        dcc.Store(id="discriminant-weighed"),
        hint="● training  ○ test",
    )
    tables = html.Div(id="discriminant-tables", className="column", style={"flex": "1.3 1 0"})
    return with_sidebar(model_controls(scene, *_own_controls(scene)), canonical, tables)


def canonical_figure(result: Separability, colours: list[str]) -> Figure:
    """The samples on the two roots that separate the groups best. With one root, each group has a row of its own.

    Where groups' names would meet, the largest is named; hover names the rest.
    """
    model, flat = result.model, result.points.shape[1] == 1
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(result.points))
    x, y = result.points[:, 0], result.point_groups + jitter if flat else result.points[:, 1]
    traces = []
    for tested in (False, True):
        for group, name in enumerate(result.group_names):
            rows = (result.point_groups == group) & (result.point_tested == tested)
            if rows.any():
                place = x[rows], y[rows], result.point_posteriors[rows]
                style = {"size": 5 if tested else 4, "hollow": tested, "decimals": 2}
                title = f"{name}, test" if tested else name
                traces.append(points(title, colours[group], *place, "posterior probability {}", **style))
    label = {"showarrow": False, "font": {"size": 10, "color": INK}, "bgcolor": "rgba(255,255,255,0.75)"}
    names = result.group_names if len(model.groups) <= 4 else result.headings
    centres = np.column_stack([model.centroids()[:, 0], model.groups]) if flat else model.centroids()[:, :2]
    largest = np.argsort(-result.training.sum(axis=1)[model.groups], kind="stable")
    words, centres = [names[group] for group in model.groups[largest]], centres[largest]
    spans = np.array([np.ptp(x) or 1, np.ptp(y) or 1], dtype=float)
    means = [
        label | {"text": f"<b>{text(words[n])}</b>", "x": float(centres[n, 0]), "y": float(centres[n, 1])}
        for n in non_overlapping_labels(words, centres * SMALLEST_PLOT_PX / spans)
    ]
    shares = 100 * model.eigenvalues / (model.eigenvalues.sum() or 1)
    roots = [axis(f"Root {n + 1} ({share:.0f}% of the separation)") for n, share in enumerate(shares[:2])]
    return figure(traces, xaxis=roots[0], yaxis={"visible": False} if flat else roots[1], annotations=means)


def _verdict(scene: Scene, result: Separability) -> list[Any]:
    scores = [
        f"{counts.trace() / counts.sum():.1%} of {name}"
        for name, counts in (("test", result.test), ("training", result.training))
        if counts.any()
    ]
    return [
        html.B(f"{' and '.join(scores)} samples are classified correctly. "),
        " ".join(separability_notes(result, scene.unit)),
    ]


def _formulas_in_metres(scene: Scene) -> tuple[str, ...]:
    """The tables that take some curve in another unit than the page shows it in."""
    units = {column.unit for column in scene.engine.clustered_curves(scene.study)}
    differ = scene.unit == "ft" and scene.study.discriminant.variables == "curves" and units & {*VELOCITY_UNITS}
    return ("Raw coefficients", "Classification functions") if differ else ()


def _weights(names: tuple[str, ...], weights: list[float]) -> list[Any]:
    boxes = [
        html.Label(
            [
                html.Span(name, title=name),
                controls.number_box(name, {"prior": index}, weights[index], allowNegative=False, placeholder="1"),
            ],
            className="prior",
            **{
                "data-help": "This group's weight. The weights are scaled to sum to 1; with 0 it is never chosen.",
                "data-control": f"prior-{index}",
            },
        )
        for index, name in enumerate(names)
    ]
    return [*boxes, note("Weights, in any proportion.")] if boxes else []


def register(app: Dash, lab: Lab) -> None:
    parts = [Output(f"discriminant-{part}", "children") for part in ("verdict", "tables", "weights")]
    weighed = "discriminant-weighed", "data"

    @panel(app, lab, Output("discriminant-caveat", "children"), on="study")
    def explain(scene: Scene) -> str:
        return f"{MEANINGS[scene.study.discriminant.groups]} {NEAR_COPIES}"

    @panel(
        app,
        lab,
        plot_output("canonical"),
        *parts,
        Output(*weighed),
        State(*weighed),
        State({"prior": ALL}, "value"),
        on="study",
    )
    def draw(scene: Scene, listed: list[str] | None, typed: list[Any]) -> tuple[Any, ...]:
        legend, settings = scene.engine.legend(scene.study), scene.study.discriminant
        try:
            result = separability(scene.engine, scene.study)
        except InputError as error:
            no_tables = card("", empty("There are no tables until the analysis can be made."))
            return blank(scene.text(error.note)), "", no_tables, [], []
        colours = [PALETTE[n % len(PALETTE)] for n in range(len(result.group_names))]
        if settings.groups == "facies":
            colours = [facies.colour for facies in legend.facies]
        captions = CAPTIONS | {title: f"{CAPTIONS[title]} {IN_METRES}" for title in _formulas_in_metres(scene)}
        tables = [
            card(title, table(frame, title.lower(), caption=captions[title]))
            for title, frame in separability_tables(result).items()
        ]
        names = result.group_names if settings.priors == "user" else ()
        # Boxes that already show the study's weights are left alone, so that typing in them is not cut short.
        weights = prior_weights(settings, result.group_ids, result.group_names)[: len(names)]
        boxes = no_update if listed == list(names) and typed == weights else _weights(names, weights)
        return canonical_figure(result, colours), _verdict(scene, result), tables, boxes, list(names)

    @action(app, lab, Input({"prior": ALL}, "value"), Input({"prior": ALL}, "n_blur"), State(*weighed))
    def weigh(scene: Scene, typed: list[Any], _: list[int], names: list[str] | None) -> dict[str, Any] | None:
        # Leaving a box only counts if it is empty. Otherwise a click on Undo would send the undone weight again.
        if all(key.endswith("n_blur") for key in ctx.triggered_prop_ids) and not {"", None} & set(typed):
            return None
        kept = scene.study.discriminant.user_priors
        result = separability(scene.engine, scene.study)
        if names != list(result.group_names) or len(typed) != len(names):
            return None
        wanted = [1 if value in ("", None) else value for value in typed]
        if not any(wanted[group] for group in result.model.groups):
            raise InputError(NO_WEIGHT)
        weights = prior_weights(scene.study.discriminant, result.group_ids, result.group_names)
        boxes = zip(result.group_ids, wanted, weights, strict=True)
        given = {key: value for key, value, weight in boxes if value != weight}
        return {"discriminant.user_priors": kept | given} if given else None
