"""What the user should know of how the legend, the rules and the picks turned out."""

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Length, Note, warning
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.log import MODEL
from core.facies.picks import covers
from core.facies.rules import first_rules
from core.facies.scheme import core_key, core_keys
from core.study.schema import Study
from core.wells.lithology import rock_title


def column_shares(engine: Engine, study: Study, name: str) -> Floats:
    """Each facies' share of the thickness that a well's column shows."""
    log, count = engine.facies_log(study, name), len(engine.legend(study).facies)
    thickness = np.bincount(log.numbers, log.base_m - log.top_m, minlength=count + 1)[1:]
    return thickness / (thickness.sum() or 1)


def unlabelled_rock_share(engine: Engine, study: Study, name: str) -> float:
    """The share of a well's facies that the model gives to rock unlike any that it learned from."""
    source = engine.facies_log(study, name).source
    return float((engine.unfamiliar(study, name) & (source == MODEL)).sum() / max((source > 0).sum(), 1))


@stage(FACIES)
def rocks_without_facies(engine: Engine, study: Study) -> tuple[str, ...]:
    """The titles of the core classes among the fitted rows that no facies is named after or can be given to."""
    core, legend = engine.core_rows(study), engine.legend(study)
    given = study.scheme.ruled_codes | {pick.facies for entry in study.wells for pick in entry.picks}
    found = [each for each in legend.facies if each.share or (each.in_scheme and each.code in given)]
    known = {title.casefold() for each in found for title in (each.name, *map(rock_title, each.core))}
    counts = np.bincount(core.codes[core.codes >= 0], minlength=len(core.classes))
    titles = [rock_title(core.classes[code]) for code in np.argsort(-counts, kind="stable") if counts[code]]
    return tuple(title for title in titles if title.casefold() not in known)


def well_scheme_notes(engine: Engine, study: Study, name: str) -> list[Note]:
    """The rules that one well lacks the curves for, and its picks that hold no sample."""
    passed_over = first_rules(engine.whole(study, name).logs, study.scheme.rules)[1]
    notes = [warning(f"Rule {index + 1} was skipped: {reason}") for index, reason in passed_over.items()]
    for pick in study.entry(name).picks:
        if not covers(pick, engine.features(study).well(name).depth_m).any():
            span = Length(pick.top_m, ".2f"), " to ", Length(pick.base_m, ".2f")
            notes.append(warning("The pick from ", *span, " holds no sample of the zone at this resolution."))
    return [Note.of(note, well=name) for note in notes]


def legend_notes(engine: Engine, study: Study) -> list[str]:
    """The cored rocks that have no facies, the clusters that have no code, and the scheme's unknown core classes."""
    notes, scheme, classes = [], study.scheme, engine.core_rows(study).classes
    if rocks := rocks_without_facies(engine, study):
        notes.append(f"In the core, but with no facies: {', '.join(rocks)}.")
    if uncoded := [each for each in engine.legend(study).facies if not each.coded]:
        listed = "; ".join(f"{each.title} ({each.share:.0%})" for each in uncoded)
        notes.append(f"In no facies of the scheme, and so exported with no code: {listed}.")
    known = {key for rock in classes for key in core_keys(rock)}
    if classes and (unknown := [r for each in scheme.facies for r in each.core if core_key(r) not in known]):
        notes.append(f"The scheme lists core classes that no fitted well has: {', '.join(unknown)}.")
    return notes


def scheme_notes(engine: Engine, study: Study) -> list[str | Note]:
    """All of these notes."""
    return [*legend_notes(engine, study), *(n for name in study.names for n in well_scheme_notes(engine, study, name))]
