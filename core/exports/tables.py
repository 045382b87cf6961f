"""The tables that describe a study and score it."""

from pathlib import PurePath

import pandas as pd

from core.analysis.scoring.checks import checks
from core.analysis.scoring.scorecard import Scorecard, scorecard
from core.analysis.statistics.fitted import study_components
from core.analysis.statistics.tables import statistics_tables
from core.base.like_notes import gathered
from core.engine.engine import Engine
from core.exports.notes import every_note, note_table
from core.exports.summary import scan_of, scan_table, versions
from core.exports.table_output import Sheets, Table
from core.facies.legend import Legend
from core.files.kinds import KINDS
from core.stats.discriminant_tables import labelled_table
from core.stats.pca import pca_table
from core.study.scenarios import flat_settings
from core.study.schema import Study
from core.wells.lithology import rock_title


def legend_table(legend: Legend) -> pd.DataFrame:
    rows = [
        (f.code if f.coded else None, f.name, f.colour, rock_title(f.lithology), 100 * f.share) for f in legend.facies
    ]
    return pd.DataFrame(rows, columns=["Facies", "Name", "Colour", "Core class", "Fitted samples, %"])


def file_table(study: Study) -> pd.DataFrame:
    """Each well's files, by name alone, since their folders may be confidential."""
    rows = [(each.name, KINDS[kind].title, PurePath(path).name) for each in study.wells for kind, path in each.files()]
    return pd.DataFrame(rows, columns=["Well", "Holds", "File"])


def settings_table(study: Study) -> pd.DataFrame:
    """The settings that bear on the facies, under their keys in the study file."""
    left_out = {"format", "id", "title", "author", "wells", "imports", "scenarios", "display", "field", "view"}
    left_out |= {"discriminant"}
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
    counts = labelled_table("Facies", [f.title for f in legend.facies], card.table, list(map(rock_title, card.classes)))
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


def _scores(engine: Engine, study: Study) -> dict[str, pd.DataFrame]:
    card = scorecard(engine, study)
    return score_tables(card, engine.legend(study)) if card else {}


def _about(engine: Engine, study: Study) -> dict[str, pd.DataFrame]:
    notes, unit = every_note(engine, study), study.display.depth_unit
    return {
        "Files": file_table(study),
        "Notes": note_table(gathered(notes), unit),
        "Notes by well": pd.DataFrame([(n.well, n.text(unit)) for n in notes if n.well], columns=["Well", "Note"]),
        "Settings": settings_table(study),
        "Versions": pd.DataFrame(versions().items(), columns=["Program", "Version"]),
    }


LEGEND = Table(
    name="legend", title="Facies", make=lambda engine, study: legend_table(engine.legend(study)), folder=None
)
SCORES = (
    Sheets(name="scores", title="Scores", make=_scores),
    Table(name="targets", title="Targets", make=target_table, folder=None, depths=("Top, m", "Base, m")),
    Table(
        name="scan", title="Scan", make=lambda *asked: scan_table(scan_of(*asked)), when=lambda each: each.study.scan
    ),
    Table(name="pca", title="PCA", make=lambda *asked: pca_table(study_components(*asked)), is_sheet=False),
    Sheets(name="statistics", title="Statistics", make=statistics_tables),
)
ABOUT = Sheets(name="about", title="Files, notes and settings", make=_about)
