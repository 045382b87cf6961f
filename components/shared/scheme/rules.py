"""The dialog of the scheme's rules: the list, and a form with a preview for one more."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, html
from pydantic import ValidationError

from components.framework.controls import field
from components.framework.plots import Figure, plot, plot_output
from components.framework.widgets import note, pair
from components.framework.wiring import panel
from components.server.lab import Lab, Scene
from components.server.wording import READS_METRES
from components.shared.scheme import dialogs
from components.shared.scheme.dialogs import Form, Reply
from components.shared.scheme.editor_form import core_classes
from components.shared.scheme.rule_preview import preview_figure, preview_words
from core.analysis.scheme.editing import draft_of, with_facies
from core.analysis.scheme.rule_preview import fitted_to_core, preview
from core.base.cache import digest
from core.base.errors import InputError
from core.base.validation import form_refusal
from core.facies.presets import PRESETS
from core.facies.scheme import Polygon, Rule
from core.prepare.steps.surroundings import AROUND_M
from core.study.schema import Study
from core.wells.lithology import rock_title
from core.wells.lookup import find_curve

NAME = "rules"
TYPING_MS = 500
LOCKED = "The scheme is locked. Unlock it under Edit to change its rules."


def layout() -> html.Div:
    return dialogs.dialog(NAME, "Rules", 940)


def _outline(polygon: Polygon) -> str:
    x, y = (each if len(each) <= 30 else "a sum of curves" for each in (polygon.x, polygon.y))
    return f"inside an outline on {y} against {x}"


def _listed(scene: Scene, index: int, rule: Rule, *, editing: bool) -> html.Div:
    scheme = scene.study.scheme
    facies = next(each for each in scheme.facies if each.code == rule.facies)
    words = ", and ".join(filter(None, [rule.when, _outline(rule.polygon) if rule.polygon else ""]))

    def link(label: str, help_line: str, do: str, *, possible: bool = True) -> Any:
        more = {"disabled": scheme.locked or not possible, "aria-label": f"{label} rule {index + 1}"}
        return dialogs.link(NAME, label, help_line, do, more, index=index, rule=digest(rule))

    parts = [
        html.B(f"{index + 1}. F{facies.code} {facies.name}"),
        html.Span(words, className="words"),
        link("Earlier", "Try this rule before the one above it.", "earlier", possible=index > 0),
        link("Turn off" if rule.enabled else "Turn on", "A rule that is off takes no samples.", "toggle"),
        link("Change", "Put this rule in the form below.", "edit"),
        link("Remove", "Give its samples back to the model.", "remove"),
    ]
    marks = {"off": not rule.enabled, "editing": editing}
    return html.Div(parts, className=" ".join(["listed", *(name for name, holds in marks.items() if holds)]))


def shown(
    scene: Scene,
    *,
    when: str = "",
    polygon: Polygon | None = None,
    index: int | None = None,
    facies: dialogs.Choice = dialogs.NO_CHOICE,
) -> Reply:
    """The dialog with this rule in its form. With an `index`, it is to replace that one of the list."""
    rules, locked = scene.study.scheme.rules, scene.study.scheme.locked
    how = "The first rule that holds gives a sample its facies, and takes it out of the fit."
    listed = [_listed(scene, n, rule, editing=n == index) for n, rule in enumerate(rules)]
    presets = [
        dialogs.link(NAME, each.name, each.help, "preset", {"title": each.help}, preset=n)
        for n, each in enumerate(PRESETS)
    ]
    condition = dmc.Textarea(
        id=dialogs.field_id(NAME, "when"),
        value=when,
        placeholder="optional, as the outline is enough" if polygon else "RHOB < 1.9 and NPHI > 0.45",
        debounce=TYPING_MS,
        size="xs",
        autosize=True,
        maxRows=4,
        spellCheck=False,
        **{"aria-label": "Condition"},
    )
    span = scene.length(AROUND_M, 0)
    meaning = f"Curves, numbers, comparisons, and, or, not. around(RHOB) is the median over {span} about each depth."
    tune = "Move the condition's numbers so that it best finds the facies' rock in the core."
    buttons = [
        dialogs.button(NAME, "Fit to core", tune, "tune", disabled=not core_classes(scene)),
        dialogs.button(NAME, "Close", "Close the dialog.", "close", ml="auto"),
        dialogs.button(
            NAME, "Add rule" if index is None else "Save rule", "Keep the rule.", "save", primary=True, disabled=locked
        ),
    ]
    form = [
        html.Div(listed, id="rules-list", className="listing") if listed else None,
        note(LOCKED if locked else how + " To make one from an outline, draw a lasso on a crossplot."),
        field("Condition", meaning, condition, beside=html.Div(["Start from", *presets], className="hint")),
        note(f"And {_outline(polygon)}." if polygon else meaning),
        note(READS_METRES) if scene.unit == "ft" else None,
        pair(*dialogs.facies_fields(scene, NAME, facies)),
        html.Div(
            [html.Div(id="rules-preview"), plot("rule", height=250, label="What the rule takes")],
            className="rule-preview",
        ),
        dmc.Group(buttons, gap="xs"),
    ]
    held = {"polygon": polygon and polygon.model_dump(mode="json"), "index": index}
    return Reply(form, held | {"rule": None if index is None else digest(rules[index])})


def _rule(when: str | None, held: dict[str, Any]) -> Rule:
    """The form's rule, with no facies yet."""
    try:
        return Rule(facies=0, when=" ".join((when or "").split()) or None, polygon=held["polygon"])
    except ValidationError as error:
        raise form_refusal(error, {}) from None


def _place(study: Study, about: dict[str, Any]) -> int:
    """Where the rule that a request or the form is about stands in the list; the end, for a new one."""
    rules, index = study.scheme.rules, about["index"]
    if index is not None and [digest(rule) for rule in rules[index : index + 1]] != [about["rule"]]:
        raise InputError("That rule has changed since this dialog opened. Close it and open it again.")
    return len(rules) if index is None else index


def _rocks(scene: Scene, choice: dialogs.Choice) -> Sequence[str]:
    """The core classes of the chosen facies: those that it stands for, or else the one of its name."""
    rows = [row.fields for row in draft_of(scene.engine, scene.study).rows if row.key == choice.key]
    name, listed = (rows[0]["name"], rows[0]["core"]) if rows else (choice.name, [])
    return listed or [rock for rock in core_classes(scene) if rock_title(rock).casefold() == name.casefold()]


def _with_rules(study: Study, rules: Sequence[Rule]) -> Study:
    if study.scheme.locked:
        raise InputError(LOCKED)
    return study.updated({"scheme.rules": [rule.model_dump() for rule in rules]})


def _outline_in(held: dict[str, Any]) -> Polygon | None:
    return Polygon.model_validate(held["polygon"]) if held["polygon"] else None


def _presets(scene: Scene) -> list[str]:
    """Each preset's condition, with the tests that most of the wells have the curves for."""
    logs = [scene.engine.whole(scene.study, name).logs for name in scene.study.names]
    is_usual = cache(lambda name: 2 * sum(bool(find_curve(each, name)) for each in logs) > len(logs))
    return [preset.condition(is_usual) for preset in PRESETS]


def _with_preset(scene: Scene, number: int, fields: dict[str, Any], held: dict[str, Any]) -> Reply:
    """A preset takes the place of another preset, and is added to an outline or a condition of the user's own."""
    presets, typed, choice = _presets(scene), (fields["when"] or "").strip(), dialogs.chosen_facies(fields)
    own = next((typed.removesuffix(each) for each in presets if typed.endswith(each)), typed and f"({typed}) and ")
    if choice == dialogs.NO_CHOICE or (typed and not own):
        choice = dialogs.choice_of(scene, name=PRESETS[number].name)
    return shown(scene, when=own + presets[number], polygon=_outline_in(held), index=held["index"], facies=choice)


def _holds_new_work(scene: Scene, fields: dict[str, Any], held: dict[str, Any]) -> bool:
    """Whether the form has an outline or a typed condition that is not in the study."""
    typed = " ".join((fields["when"] or "").split())
    if held["index"] is not None:
        return typed != " ".join((scene.study.scheme.rules[_place(scene.study, held)].when or "").split())
    return bool(held["polygon"] or (typed and typed not in _presets(scene)))


def _save(scene: Scene, fields: dict[str, Any], held: dict[str, Any]) -> Reply:
    rule, place = _rule(fields["when"], held), _place(scene.study, held)
    found = preview(scene.engine, scene.study, rule, ())
    if all(each.problem for each in found.wells):
        raise InputError(f"It fits no well: {found.wells[0].problem}")
    choice = dialogs.chosen_facies(fields)
    study, code = with_facies(scene.engine, scene.study, choice.key, choice.name)
    rules = list(study.scheme.rules)
    enabled = place == len(rules) or rules[place].enabled
    rules[place : place + 1] = [rule.model_copy(update={"facies": code, "enabled": enabled})]
    study = _with_rules(study, rules)
    return replace(shown(replace(scene, study=study)), study=study)


def _change_list(scene: Scene, request: dict[str, Any], fields: dict[str, Any], held: dict[str, Any]) -> Reply:
    """Act on a rule of the list. The form keeps what it holds."""
    rules, index = list(scene.study.scheme.rules), _place(scene.study, request)
    rule, order = rules[index], list(range(len(rules)))
    if request["do"] == "edit":
        if _holds_new_work(scene, fields, held):
            raise InputError("The form holds a rule that is not saved. Save it first, or close this dialog to drop it.")
        facies = dialogs.choice_of(scene, code=rule.facies)
        return shown(scene, when=rule.when or "", polygon=rule.polygon, index=index, facies=facies)
    if request["do"] == "toggle":
        rules[index] = rule.model_copy(update={"enabled": not rule.enabled})
    else:
        order.remove(index)
        if request["do"] == "earlier":
            order.insert(max(index - 1, 0), index)
    after = replace(scene, study=_with_rules(scene.study, [rules[each] for each in order]))
    in_form = _place(scene.study, held)
    reply = shown(
        after,
        when=fields["when"] or "",
        polygon=_outline_in(held),
        index=order.index(in_form) if in_form in order else None,
        facies=dialogs.choice_after(scene, after, dialogs.chosen_facies(fields)),
    )
    return replace(reply, study=after.study)


def _answer(scene: Scene, request: dict[str, Any], form: Form) -> Reply:
    engine, study, fields, held = scene.engine, scene.study, form.typed(NAME), form.held
    match request["do"]:
        case "open":
            return shown(scene)
        case "close":
            return Reply(close=True)
        case "preset":
            return _with_preset(scene, request["preset"], fields, held)
        case "tune":
            rule, choice = _rule(fields["when"], held), dialogs.chosen_facies(fields)
            if rule.when is None or not (rocks := _rocks(scene, choice)):
                raise InputError("Give a condition, and a facies that stands for a core class or has its name.")
            when = fitted_to_core(engine, study, rule, study.scheme.rules[: _place(study, held)], rocks)
            if when == rule.when:
                raise InputError("The numbers stay as they are: no change to them finds that rock clearly better.")
            return shown(scene, when=when, polygon=rule.polygon, index=held["index"], facies=choice)
        case "save":
            return _save(scene, fields, held)
    return _change_list(scene, request, fields, held)


def register(app: Dash, lab: Lab) -> None:
    dialogs.register(app, lab, NAME, _answer)
    dialogs.keep_one_choice(app, NAME)

    inputs = [Input(dialogs.field_id(NAME, key), "value") for key in ("when", "facies")]
    states = State(dialogs.field_id(NAME, "name"), "value"), State(f"{NAME}-held", "data")

    @panel(app, lab, Output("rules-preview", "children"), plot_output("rule"), *inputs, *states, on=None)
    def show_preview(scene: Scene, when: str, key: str, name: str, held: Any) -> tuple[Any, Figure]:
        if not held or not (held["polygon"] or (when or "").strip()):
            return note("Type a condition or start from a rock, to see what it takes."), preview_figure(scene, None)
        try:
            earlier = scene.study.scheme.rules[: _place(scene.study, held)]
            found = preview(scene.engine, scene.study, _rule(when, held), earlier)
        except InputError as error:
            return html.P(scene.text(error.note), className="warning"), preview_figure(scene, None)
        rocks = _rocks(scene, dialogs.chosen_facies({"facies": key, "name": name}))
        return preview_words(scene, found, rocks), preview_figure(scene, found)
