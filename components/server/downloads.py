"""What the Export menu can ask for, and the answer."""

import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from dash import Output
from flask import Response, request, send_file
from pydantic import Field, ValidationError

from components.server.lab import Lab, Scene
from core.base.errors import InputError
from core.base.settings import Section
from core.drawing.tracks.well import home_range
from core.exports.output import Content, Document, Request
from core.exports.registry import OUTPUTS, request_for
from core.exports.report import REPORT, wells_to_draw
from core.exports.sheet import wells_in_zone
from core.exports.text import file_stem, mark_for_excel
from core.exports.viewer.choices import ViewerChoices
from core.exports.viewer.page import VIEWER
from core.exports.viewer.plan import LARGEST_BYTES, MB, plan_viewer
from core.models.registry import ALGORITHMS
from core.models.settings import MOST_FACIES, ScanSettings
from core.study.titles import title_for
from core.workspace.bundle import write_bundle


class Asked(Section):
    """A request: the tab's state, the depths that it has zoomed to, the biplot's components, from 1, and what a viewer
    is to hold.
    """

    state: dict[str, Any]
    depths: tuple[float, float] | None = None
    zooms: dict[str, tuple[float, float]] = Field(default_factory=dict)
    components: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)]] = (1, 2)
    viewer: ViewerChoices = ViewerChoices()


def _bundle(request: Request) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as stream:
        write_bundle(request.study, request.engine.root, stream)
        stream.seek(0)
        yield from iter(partial(stream.read, 2**20), b"")


BUNDLE = Document(
    name="bundle",
    title="Study with its data",
    help="The settings, scenarios and a copy of every file. Drop it on FaciesLab on another machine.",
    menu="To use again",
    file="bundle.zip",
    label="ZIP",
    make=_bundle,
    download_as="{study} study.zip",
    has_well_data=True,
)
OFFERED = (BUNDLE, *OUTPUTS)
DOWNLOADS = {key: (each, download) for each in reversed(OFFERED) for key, download in each.downloads().items()}


def _request(scene: Scene, asked: Asked, output: Output) -> Request:
    """A figure is of what is on show. The report draws wells whole, and the page always has a scan."""
    study = scene.study
    if output is not BUNDLE:
        study = study.updated_unchecked({"scan": study.scan or ScanSettings()})
    if output is VIEWER:
        return request_for(scene.engine, study, wells=(scene.well,), viewer=asked.viewer)
    if isinstance(output, Document):
        drawn = wells_to_draw(study, scene.well, wells_in_zone(scene.engine, study)) if output is REPORT else ()
        return request_for(scene.engine, study, unit=scene.unit, wells=tuple(drawn))
    return request_for(
        scene.engine,
        study,
        unit=scene.unit,
        wells=(scene.well,),
        depths=asked.depths or home_range(scene.engine, study, scene.well),
        zooms=asked.zooms,
        components=(asked.components[0] - 1, asked.components[1] - 1),
    )


def made(scene: Scene, asked: Asked, key: str) -> Content:
    """The bytes of one of the `DOWNLOADS`."""
    output, download = DOWNLOADS[key]
    return download.make(_request(scene, asked, output))


def _allowed(lab: Lab, key: str) -> tuple[Asked, Scene]:
    """The present request for one of the `DOWNLOADS`. Raise if it is malformed, or not for a guest."""
    try:
        asked = Asked.model_validate(request.json)
        output, scene = DOWNLOADS[key][0], lab.scene(asked.state)
    except (KeyError, ValidationError):
        raise InputError("That export was not understood. Reload the page and try again.") from None
    if lab.visitor and output.has_well_data:
        raise InputError("A shared link gives results and figures, but not the wells' own data. Ask its owner.")
    return asked, scene


def viewer_plan(lab: Lab) -> dict[str, Any]:
    """What the viewer of the present request would hold, and what else can be chosen."""
    asked, scene = _allowed(lab, VIEWER.file)
    plan, study = plan_viewer(scene.engine, scene.study, asked.viewer), scene.study
    size = f"About {plan.estimated_bytes / MB:.1f} MB. The limit is {LARGEST_BYTES / MB:.0f} MB."
    return {
        "wells": list(plan.wells.items()),
        "lines": plan.lines,
        "size": plan.refusal or size,
        "possible": not plan.refusal,
        "k": [min(case.ks[0] for case in plan.cases), max(case.ks[-1] for case in plan.cases)],
        "mostFacies": MOST_FACIES,
        "algorithms": [
            {"key": key, "title": algorithm.title, "shown": key in study.display.also_show}
            for key, algorithm in ALGORITHMS.items()
            if key != study.model.algorithm
        ],
        "scenarios": len(study.scenarios),
    }


def answer(lab: Lab, key: str) -> Response:
    """The file that the present request asks for."""
    asked, scene = _allowed(lab, key)
    # The response closes the file, which removes it.
    stream = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        content = made(scene, asked, key)
        stream.writelines([content] if isinstance(content, bytes) else content)
        mark_for_excel(key, stream)
    except BaseException:
        stream.close()
        raise
    stream.seek(0)
    title = scene.study.title or scene.well
    if DOWNLOADS[key][0] is VIEWER and asked.viewer.wells:
        title = title_for(scene.study, asked.viewer.wells) or asked.viewer.wells[0]
    name = DOWNLOADS[key][1].file.format(study=file_stem(title), well=file_stem(scene.well))
    return send_file(stream, "application/octet-stream", as_attachment=True, download_name=name)
