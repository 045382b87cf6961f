"""The facies legend, with links to the scheme, its rules and the picks."""

from dash import Dash, Output, html

from components.framework.controls import link
from components.framework.widgets import swatch
from components.framework.wiring import panel
from components.server.lab import Lab, Scene
from components.shared.scheme import dialogs, editor, picks, rules
from core.analysis.scheme.editing import is_trained
from core.analysis.scheme.notes import column_shares, rocks_without_facies, unlabelled_rock_share, well_scheme_notes
from core.base.arrays import Floats
from core.base.text import listed
from core.drawing.tracks.well import home_range
from core.facies.legend import Legend

WORTH_SAYING = 0.03
ROOMY = 22
"""A longer title is set in smaller type."""


def facies_legend() -> html.Div:
    """The legend, for any page's sidebar. It fills and updates itself."""
    meaning = "Name, code, colour and merge the facies: your scheme."
    links = [
        dialogs.link("facies", "Edit", meaning, "open", {"id": "facies-edit"}),
        dialogs.link("rules", "Rules", "Make a facies of a condition, as for coal.", "open", {"id": "rules-open"}),
        link("Pick", "Give a depth interval a facies by hand, or list the picks.", id="picks-open", do="togglePicking"),
    ]
    head = html.Div(
        [html.Span("Facies", className="field-label"), html.Div(links, className="hint")], className="field-head"
    )
    rows, remarks = html.Div(id="facies-legend", className="facies-legend"), html.Div(id="facies-remarks")
    return html.Div(
        [head, rows, remarks, editor.layout(), rules.layout(), picks.layout()], **{"data-control": "legend"}
    )


def legend_rows(legend: Legend, shares: Floats, well: str) -> list[html.Div]:
    """A row for each facies: colour, code, name, and its share of a well's column."""
    help_line = f"Facies are numbered {legend.order}. The share is of the thickness that has a facies in {well}."
    return [
        html.Div(
            [
                swatch(facies.colour),
                html.B(facies.label),
                html.Span(
                    html.I(facies.name) if facies.from_logs else facies.name,
                    className="name" if len(facies.title) <= ROOMY else "name long",
                ),
                html.Span(f"{share:.0%}" if share >= 0.005 else "<1%" if share else "–", className="share"),
            ],
            **{"data-help": help_line},
        )
        for facies, share in zip(legend.facies, shares, strict=True)
    ]


def _span_of_shares(scene: Scene) -> list[tuple[str, str]]:
    """A remark and its help, if the shares count rock that lies outside the depths which the tracks open on."""
    log, home = scene.engine.facies_log(scene.study, scene.well), home_range(scene.engine, scene.study, scene.well)
    top, base = log.top_m[log.numbers > 0], log.base_m[log.numbers > 0]
    if home is None or not len(top):
        return []
    unseen = (base - top)[(base <= home[0]) | (top >= home[1])].sum() / (base - top).sum()
    span = f"{top[0] * scene.per_metre:.0f} to {scene.length(base[-1], 0)}"
    remedy = f"The tracks open on the depths that have every curve. Zoom out for the other {unseen:.0%} of the facies."
    return [(f"Shares cover {span}.", remedy)] if unseen >= WORTH_SAYING else []


def _remarks(scene: Scene) -> list[html.P]:
    """Short lines under the legend, each with its explanation as help."""
    engine, study, lines = scene.engine, scene.study, _span_of_shares(scene)
    if rocks := rocks_without_facies(engine, study):
        remedy = f"In the core, but with no facies: {', '.join(rocks)}. Raise k, add a rule, or train on the core."
        lines.append((f"No facies for {listed(rocks)}.", remedy))
    if is_trained(study) and (share := unlabelled_rock_share(engine, study, scene.well)) >= WORTH_SAYING:
        remedy = "The facies there are guesses. Pick a few beds of that rock, or set the zone to the cored interval."
        lines.append((f"{share:.0%} is unlike any core or pick.", remedy))
    if any(not facies.coded for facies in engine.legend(study).facies):
        lines.append(("A cluster marked U has no code.", "Open Edit, and drag each such cluster to a facies."))
    lines += [(note.words(scene.unit), scene.text(note)) for note in well_scheme_notes(engine, study, scene.well)]
    whose = [html.P(f"Shares are of {scene.well}.", className="note whose")] if len(study.wells) > 1 else []
    if any(each.from_logs for each in engine.legend(study).facies):
        how = "No core names these. Each has the name of the rock that its logs read as; see Reservoir, Rock and fluid."
        lines.insert(0, ("Italics: named from logs.", how))
    return [
        *whose,
        *(html.P(words, className="note", title=more, tabIndex=0, **{"data-help": more}) for words, more in lines),
    ]


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, Output("facies-legend", "children"))
    def show_legend(scene: Scene) -> list[html.Div]:
        shares = column_shares(scene.engine, scene.study, scene.well)
        return legend_rows(scene.engine.legend(scene.study), shares, scene.well)

    @panel(app, lab, Output("facies-remarks", "children"), on="settled", urgent=False)
    def show_remarks(scene: Scene) -> list[html.P]:
        return _remarks(scene)

    for module in (editor, rules, picks):
        module.register(app, lab)
