"""What a study came to, as plain values: its notes, wells, facies and scores."""

import platform
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import pandas as pd

from core.analysis.scorecard import scorecard, scorecard_summary
from core.analysis.stability import stability
from core.clustering.scan import ScanRow
from core.engine import Engine
from core.prepare.stages import core_match
from core.study import Study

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


def scan_table(rows: Sequence[ScanRow]) -> pd.DataFrame:
    """What `scan.csv` holds."""
    return pd.DataFrame([[getattr(row, name) for name in SCAN_COLUMNS] for row in rows], columns=SCAN_COLUMNS)


def study_notes(engine: Engine, study: Study, scan: Sequence[ScanRow] = ()) -> list[str]:
    """All that was assumed or approximated, from reading to the scan. A note on one well begins with its name."""
    notes = []
    for name in study.names:
        vsp = engine.vsp(study, name)
        own = (*engine.prepared(study, name).notes, *(vsp.notes if vsp else ()))
        notes += [note if note.startswith(f"{name}:") else f"{name}: {note}" for note in own]
    notes += [*engine.features(study).notes, *engine.fit(study).notes]
    remarks: dict[str, list[int]] = {}
    for row in scan:
        remarks.setdefault(row.problem or row.note, []).append(row.k)
    for remark, ks in remarks.items():
        if remark:
            notes.append(f"Scan{'' if len(ks) == len(scan) else ' at k = ' + ', '.join(map(str, ks))}: {remark}")
    return list(dict.fromkeys(notes))


def _well(engine: Engine, study: Study, name: str) -> dict[str, Any]:
    entry, column = study.entry(name), engine.column(study, name)
    found: dict[str, Any] = {
        "role": entry.role,
        "samples": len(column.numbers),
        "classified": int((column.numbers > 0).sum()),
        "with_missing_curves": int(column.incomplete.sum()),
    }
    if entry.core or entry.core_curve or entry.core_gamma:
        match = core_match(engine, study, name)
        found |= {
            "core_shift_m": entry.core_shift_m,
            "suggested_core_shift_m": match.shift_m if match else entry.core_shift_m,
            "core_shift_doubtful": bool(match.doubtful) if match else True,
            "core_shift_verdict": match.verdict() if match else "The core has nothing to match the logs against.",
        }
    return found


def summary(engine: Engine, study: Study, scan: Sequence[ScanRow] = ()) -> dict[str, Any]:
    """`summary.json` but for its timings. A study with no core is scored by its stability."""
    features, legend, card = engine.features(study), engine.legend(study), scorecard(engine, study)
    steady = None if card else stability(features.samples, study.model, engine.cache)
    return {
        "notes": study_notes(engine, study, scan),
        "wells": {name: _well(engine, study, name) for name in study.names},
        "model": study.model.in_effect(),
        "features": features.names,
        "fitted_samples": len(features.samples.matrix),
        "facies_order": legend.order,
        "facies": [
            {"facies": f.number, "name": f.name, "colour": f.colour, "lithology": f.lithology, "share": f.share}
            for f in legend.facies
        ],
        "scorecard": card and scorecard_summary(card),
        "stability": steady and {"mean_ari": steady.mean, "least_ari": steady.least, "refits": steady.refits},
        "bic_model": next((row.bic_model for row in scan if row.bic_model), None),
        "versions": versions(),
    }
