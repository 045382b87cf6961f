"""Every table of a study, by a title short enough for a sheet."""

from collections.abc import Sequence
from pathlib import PurePath

import pandas as pd

from core.analysis.scoring.checks import checks
from core.analysis.scoring.scorecard import Scorecard, scorecard
from core.analysis.seismic.vsp_results import velocity_table, vsp_table
from core.analysis.statistics.tables import statistics_tables
from core.engine.engine import Engine
from core.exports.field import position_table, tops_table, with_reference
from core.exports.reservoir import reservoir_tables
from core.exports.samples import bed_frame, pick_table, sample_frame
from core.exports.summary import scan_table, study_notes, versions
from core.facies.legend import Legend
from core.files.contents import KIND_TITLES
from core.models.scan import ScanRow
from core.study.scenarios import flat_settings
from core.study.schema import Study
from core.wells.lithology import rock_title

MOST_SHEET_ROWS = 50_000
"""Beds and samples past this many are left to their CSV files, which are a hundred times quicker to write."""


def legend_table(legend: Legend) -> pd.DataFrame:
    rows = [
        (f.code if f.coded else None, f.name, f.colour, rock_title(f.lithology), 100 * f.share) for f in legend.facies
    ]
    return pd.DataFrame(rows, columns=["Facies", "Name", "Colour", "Core class", "Fitted samples, %"])


def file_table(study: Study) -> pd.DataFrame:
    """Each well's files, by name alone: their folders are nobody else's business."""
    rows = [(each.name, KIND_TITLES[kind], PurePath(path).name) for each in study.wells for kind, path in each.files()]
    return pd.DataFrame(rows, columns=["Well", "Holds", "File"])


def settings_table(study: Study) -> pd.DataFrame:
    """The settings that bear on the facies, under their keys in the study file."""
    left_out = {"format", "id", "title", "wells", "imports", "scenarios", "display", "field", "view", "discriminant"}
    left_out |= set() if any(entry.vsp for entry in study.wells) else {"vsp"}
    data = study.model_dump(mode="json", exclude=left_out, exclude_none=True)
    data |= {
        "model": study.model.in_effect(),
        "resolution": {"path": study.resolution.path} | study.resolution.in_use(),
    }
    data["scheme"] = study.scheme.model_dump(mode="json", exclude={"assignments"}, exclude_defaults=True)
    own = {"top_m", "base_m", "core_curve", "core_shift_m", "targets"}
    data["wells"] = {
        each.name: each.model_dump(mode="json", include=own, exclude_defaults=True) for each in study.wells
    }
    data["imports"] = {
        PurePath(p).name: a.model_dump(mode="json", exclude_defaults=True) for p, a in study.imports.items()
    }
    rows = [(key, str(value).lower() if isinstance(value, bool) else value) for key, value in flat_settings(data)]
    return pd.DataFrame(rows, columns=["Setting", "Value"], dtype=object)


def score_tables(card: Scorecard, legend: Legend) -> dict[str, pd.DataFrame]:
    """The scorecard: overall, by well, and the counts behind it."""
    overall = [
        ("Adjusted Rand index", card.ari, "grouping alone, with no naming: 0 is chance, 1 is the same grouping"),
        ("Normalised mutual information", card.nmi, "grouping alone; it rises with k"),
    ]
    for title, named in (
        ("held out", card.held_out),
        ("predicted wells", card.predicted),
        ("in-sample", card.in_sample),
    ):
        if named:
            guess = f"always guessing {rock_title(named.commonest)} gives {named.commonest_accuracy:.2f}"
            overall += [(f"Kappa, {title}", named.kappa, named.basis), (f"Accuracy, {title}", named.accuracy, guess)]
    overall += [
        ("Core boundary to facies boundary, m", card.boundaries.core_to_facies_m, "median distance to the nearest"),
        (
            "Facies boundary to core boundary, m",
            card.boundaries.facies_to_core_m,
            "the same the other way; speckle raises it",
        ),
        ("Coverage", card.coverage, f"the share of cored samples that have a facies; {card.table.sum():,} are scored"),
    ]
    if card.trained and card.held_out:
        overall += [
            ("Mean recall, held out", card.held_out.mean_recall, "each rock counts equally, however rare"),
            ("Calibration error, held out", card.calibration_error, "the gap between probability and being right"),
        ]
    wells = [(w.name, w.standing, w.samples, w.ari, w.nmi, w.kappa, w.accuracy) for w in card.wells]
    counts = pd.DataFrame(card.table, columns=list(map(rock_title, card.classes)))
    counts.insert(0, "Facies", [facies.title for facies in legend.facies], allow_duplicates=True)
    return {
        "Scores": pd.DataFrame(overall, columns=["Score", "Value", "Basis"]),
        "Scores by well": pd.DataFrame(wells, columns=["Well", "Role", "Samples", "ARI", "NMI", "Kappa", "Accuracy"]),
        "Facies by core class": counts,
    }


def target_table(engine: Engine, study: Study) -> pd.DataFrame:
    """The core beds that the study says a model ought to find."""
    rows = [
        (name, rock_title(target.label), target.top_m, target.base_m, "found" if target.found else "missed")
        for name in study.names
        if study.entry(name).targets
        for target in checks(engine, study, name).targets
    ]
    return pd.DataFrame(rows, columns=["Well", "Target", "Top, m", "Base, m", "Result"])


def _too_long(rows: int, file: str) -> pd.DataFrame:
    return pd.DataFrame({"Left out": [f"There are {rows:,} rows, and a sheet takes {MOST_SHEET_ROWS:,}. See {file}."]})


def _beds(engine: Engine, study: Study) -> pd.DataFrame:
    columns = [engine.facies_log(study, name) for name in study.names]
    if (count := sum(len(each.beds().number) for each in columns)) > MOST_SHEET_ROWS:
        return _too_long(count, "beds.csv")
    beds = pd.concat([bed_frame(each, engine.legend(study)) for each in columns])
    return with_reference(beds, engine, study, "top_m", "base_m")


def _samples(engine: Engine, study: Study) -> pd.DataFrame:
    columns = [engine.facies_log(study, name) for name in study.names]
    if (count := sum(len(each.numbers) for each in columns)) > MOST_SHEET_ROWS:
        return _too_long(count, "facies.csv")
    return pd.concat([sample_frame(each, engine.legend(study)) for each in columns])


def study_tables(engine: Engine, study: Study, scan: Sequence[ScanRow] = ()) -> dict[str, pd.DataFrame]:
    """The tables that have rows, results first."""
    legend, card = engine.legend(study), scorecard(engine, study)
    tables = {
        **reservoir_tables(engine, study),
        "Facies": legend_table(legend),
        "Beds": _beds(engine, study),
        "Picks": pick_table(study),
        "Samples": _samples(engine, study),
        **(score_tables(card, legend) if card else {}),
        "Targets": with_reference(target_table(engine, study), engine, study, "Top, m", "Base, m"),
        "Scan": scan_table(scan),
        **statistics_tables(engine, study),
        "Positions": position_table(engine, study),
        "Tops": tops_table(engine, study),
        "VSP": vsp_table(engine, study),
        "Velocity model": with_reference(velocity_table(engine, study), engine, study, "top_m", "base_m"),
        "Files": file_table(study),
        "Notes": pd.DataFrame({"Note": study_notes(engine, study, scan, study.display.depth_unit)}),
        "Settings": settings_table(study),
        "Versions": pd.DataFrame(versions().items(), columns=["Program", "Version"]),
    }
    return {title: table for title, table in tables.items() if len(table)}
