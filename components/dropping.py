"""What happens to files that are dropped on the page."""

from typing import Any

from dash import Dash, Input, set_props

from components.lab import Lab, Scene
from components.routes import as_json
from components.wiring import action, say, send_study
from core.errors import InputError
from core.files.sorting import sort_files
from core.opening import is_study, open_dropped_study, titled
from core.study import Study
from core.workspace.library import DEMO_PREFIX


def start_study(scene: Scene, study: Study, page: str = "interpret") -> None:
    """Save a new study and show it in place of the tab's own, which stays saved."""
    set_props("opened", {"data": as_json(scene.lab.library.create(titled(study))) | {"page": page}})


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("dropped", "data"))
    def receive(scene: Scene, dropped: dict[str, Any]) -> None:
        store, references = lab.library.files, dropped["references"]
        for reference in references:
            store.path(reference)
        studies = list(filter(is_study, references))
        if len(studies) > 1:
            raise InputError("Drop one study at a time, with its files.")
        if studies:
            start_study(scene, open_dropped_study(studies[0], references, store, lab.engine))
            say("Opened the study.")
            return
        # Real wells are never mixed into a synthetic demo.
        afresh = scene.saved_as.startswith(DEMO_PREFIX)
        result = sort_files(references, store.root, None if afresh else scene.study)
        problems = [placed.problem for placed in result.files if placed.problem]
        wells = list(dict.fromkeys(well for placed in result.files for well in placed.wells))
        if result.study is None or not wells:
            raise InputError("\n".join(problems))
        study = lab.engine.resolve(result.study)
        if afresh:
            start_study(scene, study)
        else:
            send_study(scene.study, study, well=wells[0])
        say("\n".join([f"Added files to {', '.join(wells)}.", *problems]), "caution" if problems else "notice")
