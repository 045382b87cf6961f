"""Every output of a study. `run`, `apply`, Export, the package, the workbook, the report and the notebook loop over it.

A new output is one module that defines it, and one line here. The order is that of the menu and of the sheets.
"""

from typing import Any

from core.engine.engine import Engine
from core.exports import (
    field,
    figures,
    las,
    model_file,
    package,
    report,
    reservoir,
    rock,
    samples,
    sheet,
    tables,
    workbook,
)
from core.exports.geomodel.outputs import GEOMODEL_FILES
from core.exports.output import Output, Request
from core.exports.viewer.page import VIEWER
from core.study.schema import Study

OUTPUTS: tuple[Output, ...] = (
    package.PACKAGE,
    report.REPORT,
    sheet.SHEETS,
    VIEWER,
    las.FACIES_LAS,
    reservoir.RESERVOIR_SHEETS,
    tables.LEGEND,
    samples.BEDS,
    samples.SAMPLES,
    rock.ROCK,
    samples.PICKS,
    samples.FEATURES,
    reservoir.PROPERTIES,
    reservoir.ZONES,
    reservoir.KH,
    *tables.SCORES,
    field.POSITIONS,
    field.TOPS,
    *field.SEISMIC_TABLES,
    *package.PACKAGE_PARTS,
    *GEOMODEL_FILES,
    tables.ABOUT,
    workbook.WORKBOOK,
    *figures.FIGURES,
    model_file.MODEL_FILE,
)


def request_for(engine: Engine, study: Study, **asked: Any) -> Request:
    """A request to all the outputs. `asked` are further fields of `Request`."""
    return Request(engine, study, OUTPUTS, **asked)
