"""The scheme editor's form: a row for each facies, with the clusters that it holds as chips to drag."""

from typing import Any, get_args

import dash_mantine_components as dmc
from dash import dcc, html

from components.framework.controls import choices, number_box, picker
from components.framework.widgets import note, swatch
from components.server.lab import Scene
from components.shared.scheme import dialogs
from core.analysis.scheme.editing import is_trained, plain_classes
from core.base.errors import InputError
from core.facies.colours import PALETTE
from core.facies.draft import Draft, Row
from core.facies.legend import Facies
from core.facies.rock_colours import kind_colour
from core.facies.scheme import Pattern
from core.stats.agreement import contingency
from core.wells.lithology import rock_title

NAME = "facies"
SWATCHES = [*(kind_colour(kind) for kind in get_args(Pattern)[1:]), *PALETTE[:14]]
HEADINGS = {
    "Code": "What exports hold. The legend is in the order of the codes.",
    "Name": "What the facies is called on every page and in every export.",
    "Colour": "Its colour in the tracks and plots.",
    "Pattern": "The rock pattern that its beds are drawn with.",
    "Net": "Once any is ticked, net reservoir is the ticked facies, in place of the cut-offs.",
    "Core classes": "The core classes that count as this facies. Each belongs to one facies.",
    "Clusters": "Drag a cluster to another row, or focus it and press the up or down arrow.",
}


def core_classes(scene: Scene) -> tuple[str, ...]:
    try:
        return scene.engine.core_rows(scene.study).classes
    except InputError:
        return ()


def _clusters(scene: Scene, draft: Draft) -> list[tuple[Facies, str]]:
    """Each cluster as a facies by itself, and what the core says of it."""
    plain = plain_classes(scene.engine, scene.study) if draft.loose and not is_trained(scene.study) else None
    if plain is None:
        return []
    core = scene.engine.core_rows(scene.study)
    counts = contingency(scene.engine.fit(scene.study).labels, core.codes, (len(plain.numbers), len(core.classes)))
    found = []
    for number, own in zip(plain.numbers, counts, strict=True):
        most = [f"{own[n] / own.sum():.0%} {rock_title(core.classes[n])}" for n in (-own).argsort()[:3] if own[n]]
        found.append((plain.facies[number - 1], f"{own.sum():,} cored: {', '.join(most)}." if most else "No core."))
    return found


def _chip(cluster: int, facies: Facies, cored: str, *, removable: bool) -> html.Span:
    label, share = f"C{facies.number}", f"{facies.share:.0%}" if facies.share >= 0.005 else "<1%"
    about = f"{label} {facies.name}, {share} of the fitted samples. {cored}"
    marks = {"data-cluster": cluster, "aria-label": f"Cluster {label}", "aria-description": about}
    out = {"aria-label": f"Take {label} out", "title": "Take it out of this facies"}
    return html.Span(
        [
            swatch(facies.colour),
            f"{label} {share}",
            dialogs.link(NAME, "×", out["title"], "move", out, cluster=cluster, to=None) if removable else None,
        ],
        className="chip",
        tabIndex=0,
        role="group",
        title=about,
        **marks,
    )


def _row(row: Row, draft: Draft, rocks: dict[str, str], clusters: list[tuple[Facies, str]]) -> html.Div:
    fields, short = row.fields, f"F{row.fields['code']}"
    ids = {field: {"facies": row.key, "field": field} for field in fields}
    plain = {"size": "xs", "disabled": draft.locked}
    chips = [_chip(n, *clusters[n], removable=row.in_scheme) for n in row.clusters] if clusters else []
    remove = {"aria-label": f"Remove {short}", "disabled": draft.locked, "hidden": not row.in_scheme}
    cells = [
        number_box(f"Code of {short}", ids["code"], fields["code"], disabled=draft.locked, allowDecimal=False),
        dmc.TextInput(id=ids["name"], value=fields["name"], **plain, **{"aria-label": f"Name of {short}"}),
        dmc.ColorInput(
            id=ids["colour"],
            value=fields["colour"],
            swatches=SWATCHES,
            withEyeDropper=False,
            **plain,
            **{"aria-label": f"Colour of {short}"},
        ),
        picker(f"Pattern of {short}", ids["pattern"], get_args(Pattern), fields["pattern"], searchable=False, **plain),
        dmc.Checkbox(id=ids["net"], checked=fields["net"], **plain, **{"aria-label": f"{short} is net"}),
        dmc.MultiSelect(
            id=ids["core"],
            data=choices({rock: rock for rock in fields["core"]} | rocks),
            value=fields["core"],
            hidePickedOptions=True,
            placeholder="" if fields["core"] else "none",
            nothingFoundMessage="No other core class",
            **plain,
            **{"aria-label": f"Core classes of {short}"},
        ),
        html.Div(chips, className="chips"),
        dialogs.link(NAME, "Remove", "Take this facies out of the scheme.", "remove", remove, key=row.key),
    ]
    return html.Div(cells, className="scheme-row" if row.in_scheme else "scheme-row loose", **{"data-row": row.key})


def _buttons(draft: Draft, *, cored: bool) -> list[Any]:
    def button(label: str, help_line: str, do: str, *, disabled: bool = draft.locked, **more: Any) -> Any:
        return dialogs.button(NAME, label, help_line, do, disabled=disabled, **more)

    importing = html.Button("Import…", className="link", disabled=draft.locked, title="Use a scheme of another study.")
    by_core = "Give each core class a facies, if none has one, and put each cluster with its rock."
    lock = (
        "Let the facies and the rules be changed again." if draft.locked else "Keep the facies and rules as they are."
    )
    return [
        button("Add facies", "Add a facies to the scheme.", "add"),
        button("Suggest from core", by_core, "from-core", disabled=not cored),
        button("Name from logs", "Describe each facies by how its logs stand against the others'.", "suggest"),
        button("Unlock" if draft.locked else "Lock", lock, "lock", disabled=False),
        button("Clear", "Remove every facies that no rule or pick needs.", "clear"),
        dcc.Upload(importing, id="facies-import", accept=".toml", disabled=draft.locked),
        dialogs.link(NAME, "Export", "Save the facies and rules, to use in another study.", "export"),
        button("Cancel", "Close, and change nothing.", "cancel", disabled=False, ml="auto"),
        button("Apply", "Keep these facies.", "apply", disabled=False, primary=True),
    ]


def form(scene: Scene, draft: Draft) -> list[Any]:
    """The rows of a draft, under their headings and over the buttons."""
    rocks, clusters = {rock: rock_title(rock) for rock in core_classes(scene)}, _clusters(scene, draft)
    titles = [title if clusters or title != "Clusters" else "" for title in HEADINGS]
    heads = [html.Span(title, className="field-label", title=HEADINGS.get(title)) for title in titles]
    rows = [html.Div(heads, className="scheme-row"), *(_row(row, draft, rocks, clusters) for row in draft.rows)]
    how = "The trained model learns each facies from its core classes and from your picks."
    if clusters:
        how = (
            "Drag clusters together to merge them, and × to take one out. A facies keeps its rock when k or the "
            "algorithm changes. A pale row is a cluster that is not in the scheme; edit it to take it in."
        )
    grid = html.Div(rows, className="facies-form" if clusters else "facies-form no-clusters")
    return [grid, note(how), dmc.Group(_buttons(draft, cored=bool(rocks)), gap="xs")]
