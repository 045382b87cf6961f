"""The app factory."""

import logging
from collections.abc import Sequence
from pathlib import Path

from dash import Dash

from components.framework import controls, plots
from components.framework.wiring import say, serve_panels
from components.server import routes, shell
from components.server.access import PRIVATE, Access
from components.server.gate import Gate
from components.server.guard import guard
from components.server.lab import Lab
from components.server.page import page_app
from components.shared import facies_legend, model_controls, rock_photos, uploads
from core.base.disk import disk_trouble, is_full
from core.study.schema import Study
from core.workspace.start import Start


def _unexpected(error: Exception) -> None:
    if isinstance(error, OSError) and is_full(error):
        say(disk_trouble(error), "problem")
        return
    logging.getLogger(__name__).error("A callback failed", exc_info=error)
    say(
        "That failed unexpectedly. Your study is unharmed; the terminal that runs FaciesLab has the details.", "problem"
    )


def create_app(
    lab: Lab, start: Study, access: Access = PRIVATE, *, demo: bool = False, named: Sequence[Path] = ()
) -> Dash:
    """The dashboard, opening on a resolved study whose files are in the lab's store, made from the paths `named`."""
    opening, gate = Start(lab.own, start, named, demo=demo), Gate(lab, access)
    lab.tidy()
    app = page_app(_unexpected)
    app.layout = shell.layout()
    app.server.extensions.update(start=opening, gate=gate)
    routes.register(app.server, lab, opening, gate)
    serve_panels(app, lab)
    controls.register(app)
    plots.register(app)
    facies_legend.register(app, lab)
    model_controls.register(app, lab)
    rock_photos.register(app, lab)
    shell.register(app, lab)
    uploads.register(app, lab)
    guard(app, access, gate.check)
    return app
