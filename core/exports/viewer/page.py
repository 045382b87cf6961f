"""The viewer's page, and its place among the outputs."""

from pathlib import Path
from typing import Any

import jinja2

from core.base.errors import InputError
from core.base.threads import check_cancelled
from core.engine.engine import Engine
from core.exports.output import Document, Request
from core.exports.viewer import scripts
from core.exports.viewer.figures import WellFigures, metric_figure
from core.exports.viewer.plan import (
    LARGEST_BYTES,
    RESOLUTIONS,
    SCRIPT_BYTES,
    Case,
    Plan,
    logs_of,
    plan_viewer,
    too_large,
)
from core.exports.viewer.pool import Pool
from core.models.registry import ALGORITHMS


def checked_plan(request: Request) -> Plan:
    """The plan of the request's viewer. Raise if it would be empty or too large, before any long work."""
    plan = plan_viewer(request.engine, request.study, request.viewer)
    if plan.refusal:
        raise InputError(plan.refusal)
    return plan


def _stored(engine: Engine, case: Case, wells: list[str], pool: Pool) -> dict[str, Any]:
    """A case's controls, and the numbers of its figures in the pool. Wells are known by their place in the list."""
    paths: dict[str, Any] = {path: {"title": RESOLUTIONS[path], "wells": []} for path in case.paths}
    for name in wells:
        logs = logs_of(engine, case.study, name)
        for path, own in paths.items():
            check_cancelled()
            own["wells"].append(logs and WellFigures(engine, case, path, name, logs).stored(pool))
            if SCRIPT_BYTES + pool.size_bytes > LARGEST_BYTES:
                raise InputError(too_large(SCRIPT_BYTES + pool.size_bytes))
    for path, own in paths.items():
        own["scans"] = {key: pool.keep(metric_figure(engine, case, path, key)) for key in case.algorithms}
    model, ks = case.study.model, case.ks
    return {
        "title": case.title,
        "algorithms": [
            {"key": key, "title": title, "help": ALGORITHMS[key].help} for key, title in case.algorithms.items()
        ],
        "ks": [ks[0], ks[-1]],
        "start": {"k": min(max(model.k, ks[0]), ks[-1]), "path": case.study.resolution.path},
        "paths": paths,
    }


def viewer_html(request: Request) -> bytes:
    """The page. It opens on the first of the request's wells that it holds."""
    plan, pool = checked_plan(request), Pool()
    wells = list(plan.wells)
    first = next((wells.index(name) for name in request.wells if name in wells), 0)
    cases = [_stored(request.engine, case, wells, pool) for case in plan.cases]
    index = pool.keep({"wells": wells, "first": first, "cases": cases})
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    page = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).render(
        plan=plan,
        title=plan.title or wells[0],
        styles=scripts.styles(),
        import_map=scripts.import_map(),
        entry=scripts.ENTRY,
        plotly=scripts.plotly(),
        parts=pool.parts,
        index=index,
    )
    if len(content := page.encode(errors="replace")) > LARGEST_BYTES:
        raise InputError(too_large(len(content)))
    return content


VIEWER = Document(
    name="viewer",
    title="Viewer, to send by e-mail",
    help="One interactive page that needs no install, server or network. You see first what it will hold.",
    file="viewer.html",
    label="HTML…",
    make=viewer_html,
    when=lambda request: "viewer" in request.extras,
    has_well_data=True,
)
