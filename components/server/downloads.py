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
from core.exports.report import wells_to_draw
from core.exports.text import file_stem, mark_for_excel
from core.models.settings import ScanSettings
from core.workspace.bundle import write_bundle


class Asked(Section):
    """A request: the tab's state, the depths that it has zoomed to, and the biplot's components, from 1."""

    state: dict[str, Any]
    depths: tuple[float, float] | None = None
    zooms: dict[str, tuple[float, float]] = Field(default_factory=dict)
    components: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)]] = (1, 2)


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
    """A figure is of what is on show. The report draws a few wells whole, and the page always has a scan."""
    study = scene.study
    if output is not BUNDLE:
        study = study.updated_unchecked({"scan": study.scan or ScanSettings()})
    if isinstance(output, Document):
        return request_for(scene.engine, study, unit=scene.unit, wells=tuple(wells_to_draw(study, scene.well)))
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


def answer(lab: Lab, key: str) -> Response:
    """The file that the present request asks for."""
    try:
        asked = Asked.model_validate(request.json)
        (output, download), scene = DOWNLOADS[key], lab.scene(asked.state)
    except (KeyError, ValidationError):
        raise InputError("That export was not understood. Reload the page and try again.") from None
    if lab.visitor and output.has_well_data:
        raise InputError("A shared link gives results and figures, but not the wells' own data. Ask its owner.")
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
    name = download.file.format(study=file_stem(scene.study.title or scene.well), well=file_stem(scene.well))
    return send_file(stream, "application/octet-stream", as_attachment=True, download_name=name)
