"""The strip that leads a tour."""

from typing import Any

from dash import Dash, Input, dcc, html, set_props

from components.framework.controls import button
from components.framework.wiring import action, send_study
from components.server.lab import Lab, Scene
from components.server.routes import show_saved
from components.shared.tour import paper_a, paper_b
from core.commands.opening import open_demo

TOURS = {"a": paper_a.TOUR, "b": paper_b.TOUR}


def layout() -> list[Any]:
    return [html.Div(id="tour", role="status", **{"data-study": ""}), dcc.Store(id="tour-stop")]


def _strip(key: str, number: int, study_id: str, words: str) -> list[Any]:
    def move(label: str, to: int, **style: Any) -> Any:
        data = {"do": "goToStop", "tour": key, "stop": str(to), "study": study_id, "repeats": ""}
        return button(
            label, "The next stop." if to > number else "The stop before.", f"tour-{label.lower()}", data=data, **style
        )

    last = len(TOURS[key]) - 1
    moves = [move("Back", number - 1)] if number else []
    moves += [move("Next", number + 1, primary=True)] if number < last else []
    end = html.Button("End tour", className="link", **{"data-do": "endTour"})
    return [html.B(f"{number + 1} of {last + 1}"), html.P(words, key=str(number)), *moves, end]


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("tour-stop", "data"))
    def go(scene: Scene, asked: dict[str, Any]) -> None:
        key, number = asked["tour"], int(asked.get("stop", 0))
        stop, study_id = TOURS[key][number], scene.saved_as
        # A tour changes settings, so it works on a demo of its own, which each tour begins afresh.
        own = asked.get("study") == study_id
        study = (scene.study if own else open_demo(key, lab.library.files, lab.engine)).updated(stop.changes)
        words = stop.words if isinstance(stop.words, str) else stop.words(lab.engine, study)
        if own:
            send_study(scene.study, study, page=stop.page)
        else:
            study = study.updated({"title": f"Tour: {study.title}"})
            last = lab.library.resume(study, demo=True)
            saved = lab.library.save(last.id, last.version, study)
            study_id = saved.id
            show_saved(saved, stop.page)
        set_props("tour", {"children": _strip(key, number, study_id, words), "data-study": study_id})
