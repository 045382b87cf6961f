"""What a study came to, as plain values: its notes, wells, facies and scores."""

import platform
from collections.abc import Sequence
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import msgspec
import pandas as pd

from core.analysis.preparation.core_shifts import cored_wells
from core.analysis.preparation.stages import core_match
from core.analysis.scoring.scorecard import scorecard, scorecard_summary
from core.base.arrays import Bools
from core.base.like_notes import gathered
from core.engine.engine import Engine
from core.engine.repeats import is_cored
from core.exports.notes import every_note
from core.facies.legend import Legend
from core.facies.log import FaciesLog
from core.models.scan import ScanRow
from core.models.stability import stability
from core.study.schema import Study

SCAN_COLUMNS = ("k", "sse", "silhouette", "davies_bouldin", "calinski_harabasz", "bic")
LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "lasio", "dlisio", "matplotlib")


def release() -> str:
    """FaciesLab's version. A clone that was never installed has none."""
    try:
        return version("facieslab")
    except PackageNotFoundError:
        return "source"


def versions() -> dict[str, str]:
    return {"FaciesLab": release(), "Python": platform.python_version(), **{name: version(name) for name in LIBRARIES}}


def scan_of(engine: Engine, study: Study) -> list[ScanRow]:
    """The metrics at each k, if the study has a `[scan]` table."""
    return list(engine.scan(study)) if study.scan else []


def scan_table(rows: Sequence[ScanRow]) -> pd.DataFrame:
    """What `scan.csv` holds."""
    return pd.DataFrame([[getattr(row, name) for name in SCAN_COLUMNS] for row in rows], columns=SCAN_COLUMNS)


def sample_counts(column: FaciesLog, unfamiliar: Bools | None = None) -> dict[str, int]:
    """How many depths a well has, how many got a facies, and how many of those are in doubt."""
    known = column.numbers > 0
    counts = {
        "samples": len(known),
        "classified": int(known.sum()),
        "with_missing_curves": int(column.incomplete.sum()),
    }
    return counts if unfamiliar is None else counts | {"unfamiliar": int((unfamiliar & known).sum())}


def facies_summary(legend: Legend) -> list[dict[str, Any]]:
    """The code table. `share` is of the fitted samples."""
    return [
        {"facies": f.code if f.coded else None, "name": f.name, "colour": f.colour, "lithology": f.lithology}
        | {"named_from_logs": f.from_logs}
        | {"share": f.share}
        | ({"pattern": f.pattern, "net": f.net, "core": f.core} if f.in_scheme else {})
        for f in legend.facies
    ]


def json_text(values: dict[str, Any]) -> bytes:
    """Indented JSON, with null for NaN."""
    return msgspec.json.format(msgspec.json.encode(values, enc_hook=lambda number: number.item())) + b"\n"


def _well(engine: Engine, study: Study, name: str) -> dict[str, Any]:
    entry, column = study.entry(name), engine.facies_log(study, name)
    unfamiliar = engine.unfamiliar(study, name) if entry.role == "predict" else None
    found: dict[str, Any] = {"role": entry.role, **sample_counts(column, unfamiliar)}
    if is_cored(engine, study, name):
        match = core_match(engine, study, name)
        found |= {
            "core_shift_m": entry.core_shift_m,
            "suggested_core_shift_m": match.shift_m if match else entry.core_shift_m,
            "core_shift_doubtful": bool(match.doubtful) if match else True,
            "core_shift_verdict": match.verdict() if match else "The core has nothing to match the logs against.",
        }
    return found


def summary(engine: Engine, study: Study) -> dict[str, Any]:
    """`summary.json` but for its timings. A study with no core is scored by its stability."""
    features, legend, card = engine.features(study), engine.legend(study), scorecard(engine, study)
    steady = None if card else stability(features.samples, study.model, engine.cache)
    engine.work_ahead("Matching the core", partial(core_match, engine), study, cored_wells(engine, study))
    notes, wells = every_note(engine, study), {name: _well(engine, study, name) for name in study.names}
    for name, well in wells.items():
        well["notes"] = [note.text() for note in notes if note.well == name]
    return {
        "notes": [each.text() for each in gathered(notes)],
        "wells": wells,
        "model": study.model.in_effect(),
        "features": features.names,
        "fitted_samples": len(features.samples.matrix),
        "facies_order": legend.order,
        "facies": facies_summary(legend),
        "scorecard": card and scorecard_summary(card),
        "stability": steady and {"mean_ari": steady.mean, "least_ari": steady.least, "refits": steady.refits},
        "bic_model": next((row.bic_model for row in scan_of(engine, study) if row.bic_model), None),
        "versions": versions(),
    }
