"""What a study came to, as plain values: its notes, wells, facies and scores."""

import platform
from collections.abc import Sequence
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import msgspec
import pandas as pd

from core.analysis.preparation.scale_offers import scale_notes
from core.analysis.preparation.stages import core_match
from core.analysis.preparation.unused_logs import unused_log_notes
from core.analysis.scheme.notes import scheme_notes
from core.analysis.scoring.scorecard import scorecard, scorecard_summary
from core.base.arrays import Bools
from core.base.notes import Note, notes_of
from core.base.threads import in_parallel
from core.engine.engine import Engine
from core.exports.reservoir import reservoir_notes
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


def well_notes(engine: Engine, study: Study, name: str) -> tuple[Note, ...]:
    """What was assumed in reading and preparing one well."""
    vsp = engine.vsp(study, name)
    return notes_of((*engine.notes(study, name), *(vsp.notes if vsp else ())), well=name)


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


def study_notes(engine: Engine, study: Study, unit: str = "m") -> list[str]:
    """All that was assumed or approximated, from reading to the scan. A note on one well begins with its name."""
    notes: list[str | Note] = [note for name in study.names for note in well_notes(engine, study, name)]
    notes += scale_notes(engine, study)
    notes += [*unused_log_notes(engine, study), *engine.features(study).notes, *engine.fit(study).notes]
    notes += [*scheme_notes(engine, study), *reservoir_notes(engine, study)]
    scan, remarks = scan_of(engine, study), dict[str, list[int]]()
    for row in scan:
        remarks.setdefault(row.problem or row.note, []).append(row.k)
    for remark, ks in remarks.items():
        if remark:
            notes.append(f"Scan{'' if len(ks) == len(scan) else ' at k = ' + ', '.join(map(str, ks))}: {remark}")
    return [note.text(unit) for note in notes_of(notes)]


def _well(engine: Engine, study: Study, name: str) -> dict[str, Any]:
    entry, column = study.entry(name), engine.facies_log(study, name)
    unfamiliar = engine.unfamiliar(study, name) if entry.role == "predict" else None
    found: dict[str, Any] = {"role": entry.role, **sample_counts(column, unfamiliar)}
    if entry.is_cored:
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
    return {
        "notes": study_notes(engine, study),
        "wells": dict(zip(study.names, in_parallel(partial(_well, engine, study), study.names), strict=True)),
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
