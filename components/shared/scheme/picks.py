"""The dialog of the picks: a form for one interval of the well on show, and the list of every well's."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, html

from components.framework.controls import field, number_box
from components.framework.widgets import note, pair, table_tools
from components.server.lab import Lab, Scene
from components.shared.scheme import dialogs
from components.shared.scheme.dialogs import Form, Reply
from core.analysis.scheme.editing import is_trained, with_facies
from core.base.cache import digest
from core.base.errors import InputError
from core.base.lengths import in_unit
from core.base.notes import Length
from core.exports.samples import pick_table
from core.facies.picks import covers
from core.facies.scheme import Pick
from core.study.schema import Study, WellEntry

NAME = "picks"
LONGEST_REASON = 500


def layout() -> html.Div:
    return dialogs.dialog(NAME, "Picks", 760)


def _is_outside(scene: Scene, well: str, pick: Pick) -> bool:
    zone = scene.engine.zone(scene.study, well)
    return zone is not None and not ((zone.top_m < pick.base_m) & (zone.base_m > pick.top_m)).any()


def _listed(scene: Scene, entry: WellEntry, pick: Pick) -> html.Div:
    facies = next(each for each in scene.study.scheme.facies if each.code == pick.facies)
    span = f"{pick.top_m * scene.per_metre:.2f} to {scene.length(pick.base_m, 2)}"

    def link(label: str, help_line: str, do: str) -> Any:
        more = {"aria-label": f"{label} the pick at {span}"}
        return dialogs.link(NAME, label, help_line, do, more, well=entry.id, pick=digest(pick))

    idle = "" if pick.teaches else " (does not teach)"
    idle = " (outside the zone: no effect)" if _is_outside(scene, entry.name or "", pick) else idle
    parts = [
        html.Span(f"{entry.name}, {span}"),
        html.B(f"F{facies.code} {facies.name}"),
        html.Span(pick.reason + idle, className="words"),
        link("Change", "Put this pick in the form above.", "edit"),
        link("Remove", "Give these depths back to the rules and the model.", "remove"),
    ]
    return html.Div(parts, className="listed")


def _typed_for(scene: Scene, span: tuple[float, float] | None, old: Pick | None) -> dict[str, Any]:
    """What the form's fields start with."""
    recent = old or next(reversed(scene.entry.picks), None)
    top, base = (round(end * scene.per_metre, 2) for end in span) if span else (None, None)
    facies = dialogs.choice_of(scene, code=recent.facies) if recent else dialogs.NO_CHOICE
    return {
        "top": top,
        "base": base,
        "choice": facies,
        "reason": old.reason if old else "",
        "teaches": not old or old.teaches,
    }


def _shown(scene: Scene, span: tuple[float, float] | None = None, old: Pick | None = None) -> Reply:
    """The dialog on an interval of the scene's well. With an `old` pick, saving replaces that."""
    held = {"well": scene.entry.id, "pick": old and digest(old), "dragged": span is not None and old is None}
    return _form(scene, _typed_for(scene, span, old), held)


def _form(scene: Scene, typed: dict[str, Any], held: dict[str, Any]) -> Reply:
    def depth(label: str) -> html.Div:
        box = number_box(label, dialogs.field_id(NAME, label.lower()), typed[label.lower()], unit=scene.unit)
        meaning = f"The {label.lower()} of the interval, in measured depth."
        return field(f"{label}, MD", meaning, box, name=f"pick-{label.lower()}")

    reason = dmc.TextInput(
        id=dialogs.field_id(NAME, "reason"),
        value=typed["reason"],
        placeholder="Seen in cuttings",
        size="xs",
        **{"aria-label": "Reason"},
    )
    teaches = dmc.Checkbox(
        id=dialogs.field_id(NAME, "teaches"), checked=typed["teaches"], label="Teach the trained model", size="xs"
    )
    buttons = [
        html.Div(teaches, **{"data-help": "With the trained algorithm, a fitted well's picks are learned like core."}),
        dialogs.button(NAME, "Close", "Close the dialog.", "close", ml="auto"),
        dialogs.button(NAME, "Save pick" if held["pick"] else "Add pick", "Keep the pick.", "save", primary=True),
    ]
    listed = [_listed(scene, entry, pick) for entry in scene.study.wells for pick in entry.picks]
    facies = dialogs.facies_fields(scene, NAME, typed["choice"])
    form = [
        note(f"A pick in {scene.well}. It comes before every rule and model, and stays through every refit."),
        pair(depth("Top"), depth("Base"), *facies),
        field("Reason", "Why you overrule the model. It is exported with the pick.", reason, name="pick-reason"),
        dmc.Group(buttons, gap="xs"),
    ]
    if listed:
        tools = table_tools(
            in_unit(pick_table(scene.study), scene.unit), "picks", "A later pick covers an earlier one."
        )
        form += [tools, html.Div(listed, id="picks-list", className="listing")]
    return Reply(form, held)


def _changed(scene: Scene, study: Study) -> Reply:
    """The dialog stays open, with the list of this study."""
    return replace(_shown(replace(scene, study=study)), study=study)


def _found(scene: Scene, about: dict[str, Any]) -> tuple[Scene, int]:
    """The scene of the well that a request or the form is about, and its pick's place; the end, for a new one."""
    for entry in scene.study.wells:
        known = [*map(digest, entry.picks), None]
        if entry.id == about["well"] and about["pick"] in known:
            return replace(scene, well=entry.name or ""), known.index(about["pick"])
    raise InputError("That pick has changed since this dialog opened. Close it and open it again.")


def _with_picks(scene: Scene, study: Study, picks: list[Pick]) -> Study:
    return study.updated({scene.of_well("picks"): [pick.model_dump() for pick in picks]})


def _interval(scene: Scene, fields: dict[str, Any]) -> Pick:
    """The form's pick, with no facies yet."""
    if not all(isinstance(fields[end], int | float) for end in ("top", "base")):
        raise InputError("Type the top and the base, or close this and drag over the tracks.")
    top, base = (round(fields[end] / scene.per_metre, 6) for end in ("top", "base"))
    if top >= base:
        raise InputError("The top must lie above the base.")
    reason = (fields["reason"] or "").strip()
    if len(reason) > LONGEST_REASON:
        raise InputError(f"A reason may have {LONGEST_REASON} characters at most.")
    pick = Pick(top_m=top, base_m=base, facies=0, reason=reason, teaches=bool(fields["teaches"]))
    depth = scene.engine.whole(scene.study, scene.well).logs.depth_m
    if not covers(pick, depth).any():
        logged = ("; its logs run from ", Length(depth[0]), " to ", Length(depth[-1])) if len(depth) else ()
        raise InputError(f"That interval holds no log sample of {scene.well}", *logged, ". Widen or move it.")
    return pick


def _next_step(scene: Scene, study: Study, pick: Pick) -> str:
    """What keeps a pick from acting, or the rest of the well from following it, if anything does."""
    taught = {each.facies for entry in study.wells for each in entry.picks if each.teaches}
    if _is_outside(scene, scene.well, pick):
        return " It lies outside the study's zone, so it has no effect until the zone takes it in."
    if pick.teaches and is_trained(study) and scene.entry.role == "predict":
        return " This well is predicted, so the model does not learn from it."
    if pick.teaches and not is_trained(study) and len(taught) > 1:
        return " For the rest to follow your picks, choose Trained under Algorithm."
    return ""


def _save(scene: Scene, fields: dict[str, Any], held: dict[str, Any]) -> Reply:
    own, place = _found(scene, held)
    pick, choice = _interval(own, fields), dialogs.chosen_facies(fields)
    study, code = with_facies(scene.engine, scene.study, choice.key, choice.name)
    picks = list(study.entry(own.well).picks)
    picks[place : place + 1] = [pick.model_copy(update={"facies": code})]
    study = _with_picks(own, study, picks)
    notice = f"Picked {scene.length(pick.base_m - pick.top_m)} as F{code}.{_next_step(own, study, pick)}"
    return replace(Reply(close=True, study=study) if held["dragged"] else _changed(scene, study), notice=notice)


def _remove(scene: Scene, request: dict[str, Any], fields: dict[str, Any], held: dict[str, Any]) -> Reply:
    """Remove a pick of the list. The form keeps what it holds."""
    own, place = _found(scene, request)
    study = _with_picks(own, own.study, [pick for n, pick in enumerate(own.entry.picks) if n != place])
    if (held["well"], held["pick"]) == (request["well"], request["pick"]):
        held = held | {"pick": None}
    after = _found(replace(scene, study=study), held)[0]
    typed = fields | {"choice": dialogs.choice_after(scene, after, dialogs.chosen_facies(fields))}
    return replace(_form(after, typed, held), study=study)


def _answer(scene: Scene, request: dict[str, Any], form: Form) -> Reply:
    match request["do"]:
        case "open":
            return _shown(scene, (request["top_m"], request["base_m"]) if "top_m" in request else None)
        case "save":
            return _save(scene, form.typed(NAME), form.held)
        case "edit":
            own, place = _found(scene, request)
            old = own.entry.picks[place]
            return _shown(own, (old.top_m, old.base_m), old)
        case "remove":
            return _remove(scene, request, form.typed(NAME), form.held)
    return Reply(close=True)


def register(app: Dash, lab: Lab) -> None:
    dialogs.register(app, lab, NAME, _answer)
    dialogs.keep_one_choice(app, NAME)
