"""The strip that leads a tour."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from dash import Dash, Input, dcc, html, set_props

from components.framework.controls import button
from components.framework.wiring import action, send_study
from components.server.lab import Lab, Scene
from components.server.routes import show_saved
from components.shared.tour import paper_a, paper_b
from components.shared.tour.stop import Stop
from core.base.errors import InputError
from core.commands.opening import open_demo
from core.study.schema import Study
from core.wells.names import unused_name
from core.workspace.inbox import Inbox
from core.workspace.library import Saved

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


def _is_untouched(saved: Saved, demo: Study, tour: Sequence[Stop]) -> bool:
    """Whether a study is the demo as some stop of the tour leaves it, with nothing of the user's own."""
    stops = accumulate((stop.changes for stop in tour), Study.updated, initial=demo)
    return saved.inbox == Inbox() and saved.study in stops


def begin_tour(scene: Scene, key: str) -> Saved:
    """The tour's demo at its first stop. It takes the place of an earlier tour's only if the user changed nothing."""
    library, tour = scene.lab.library, TOURS[key]
    demo, listed = open_demo(key, library.files, scene.engine), library.listing()
    title = f"Tour: {demo.title}"
    for each in (each for each in listed if each.title.startswith(title)):
        with suppress(InputError):
            saved, fresh = library.open(each.id), demo.updated({"title": each.title})
            # The study on show may have a change that is not saved yet.
            if _is_untouched(saved, fresh, tour) and (each.id != scene.saved_as or scene.study == saved.study):
                return library.save(saved.id, saved.version, fresh.updated(tour[0].changes))
    title = unused_name(title, [each.title for each in listed])
    return library.create(demo.updated(tour[0].changes | {"title": title}), demo=True)


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("tour-stop", "data"))
    def go(scene: Scene, asked: dict[str, Any]) -> None:
        key, number = asked["tour"], int(asked.get("stop", 0))
        stop, study_id = TOURS[key][number], scene.saved_as
        # A tour changes settings, so it works on a demo of its own.
        if asked.get("study") == study_id:
            study = scene.study.updated(stop.changes)
            send_study(scene.study, study, page=stop.page)
        else:
            saved, number, stop = begin_tour(scene, key), 0, TOURS[key][0]
            study, study_id = saved.study, saved.id
            show_saved(saved, stop.page)
        words = stop.words if isinstance(stop.words, str) else stop.words(lab.engine, study)
        set_props("tour", {"children": _strip(key, number, study_id, words), "data-study": study_id})
