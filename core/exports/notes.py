"""All that a study assumed or approximated, ranked by the length of hole that it affects."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd

from core.analysis.preparation.scale_offers import scale_notes
from core.analysis.preparation.unused_logs import unused_log_notes
from core.analysis.reservoir.pay import SUMS, summed_pay, zone_rows
from core.analysis.scheme.notes import scheme_notes
from core.base.like_notes import LikeNotes, gathered
from core.base.notes import Note, notes_of
from core.engine.engine import Engine
from core.engine.stages import stage
from core.exports.reservoir import reservoir_notes
from core.petrophysics.pay import overlap
from core.study.schema import Study
from core.wells.runs import cells


def well_notes(engine: Engine, study: Study, name: str) -> tuple[Note, ...]:
    """What was assumed in reading and preparing one well."""
    vsp = engine.vsp(study, name)
    return notes_of((*engine.notes(study, name), *(vsp.notes if vsp else ())), well=name)


def _facies_m(engine: Engine, study: Study, name: str) -> float:
    column = engine.facies_log(study, name)
    return float((column.base_m - column.top_m)[column.numbers > 0].sum())


def _net_m(engine: Engine, study: Study, name: str) -> float:
    """A well's net or, where that is not known, all of it that has a facies."""
    rows = zone_rows(engine, study, name) if summed_pay(engine, study) else []
    return rows[0].along.net_m if rows and np.isfinite(rows[0].along.net_m) else _facies_m(engine, study, name)


def _in_zone(engine: Engine, study: Study, note: Note) -> Note:
    """The note, affecting no more than it has in common with its well's zone."""
    if note.affects_m is None or note.well not in study.names:
        return note
    top, base = note.span_m or (-np.inf, np.inf)
    depth, zone = engine.whole(study, note.well).logs.depth_m, engine.zone(study, note.well)
    if note.well in engine.troubles(study) or not len(depth):
        return note.affecting(0)
    tops, bases = cells(depth)
    logged = tops[:1], bases[-1:]
    upper, lower = overlap(logged, (zone.top_m, zone.base_m)) if zone else logged
    shared = (lower.clip(top, base) - upper.clip(top, base)).sum()
    return note.affecting(min(note.affects_m, shared))


def _sized(engine: Engine, study: Study, notes: Iterable[str | Note], *, of_net: bool) -> list[Note]:
    """A warning that states no length affects all the net, or all the facies, of its well or of the study."""
    length = cache(lambda name: (_net_m if of_net else _facies_m)(engine, study, name))
    return [
        note.affecting(sum(map(length, [note.well] if note.well else study.names)))
        if note.severity != "info" and note.affects_m is None
        else _in_zone(engine, study, note)
        for note in notes_of(notes)
    ]


@stage(SUMS)
def sized_reservoir_notes(engine: Engine, study: Study) -> list[Note]:
    """The notes on the properties and the sums, each warning with the length that it affects."""
    return _sized(engine, study, reservoir_notes(engine, study), of_net=True)


def _scan_notes(engine: Engine, study: Study) -> list[Note]:
    scan, remarks = list(engine.scan(study)) if study.scan else [], dict[str, list[int]]()
    for row in scan:
        remarks.setdefault(row.problem or row.note, []).append(row.k)
    return [
        Note.of(f"Scan{'' if len(ks) == len(scan) else ' at k = ' + ', '.join(map(str, ks))}: {remark}")
        for remark, ks in remarks.items()
        if remark
    ]


def notes_but_scan(engine: Engine, study: Study) -> list[Note]:
    """Each note of each well and of the study, except those of the scan over k, which can take long."""
    of_facies: list[str | Note] = [*scale_notes(engine, study)]
    of_facies += [*engine.features(study).notes, *engine.fit(study).notes]
    notes = [
        *(note for name in study.names for note in well_notes(engine, study, name)),
        *_sized(engine, study, of_facies, of_net=False),
        *unused_log_notes(engine, study),
        *scheme_notes(engine, study),
        *sized_reservoir_notes(engine, study),
    ]
    return list(notes_of(notes))


def every_note(engine: Engine, study: Study) -> list[Note]:
    """Each note of each well and of the study, from reading the files to the scan."""
    return [*notes_but_scan(engine, study), *_scan_notes(engine, study)]


def study_notes(engine: Engine, study: Study, unit: str = "m") -> list[str]:
    """The notes in words, ranked, with like ones said once. A note on wells begins with their names."""
    return [each.text(unit) for each in gathered(every_note(engine, study))]


def note_table(ranked: Iterable[LikeNotes], unit: str) -> pd.DataFrame:
    """A row for each kind of note. Its words are in `unit`, and its column of lengths in metres."""
    rows = [(each.text(unit), np.nan if each.affects_m is None else round(each.affects_m, 2)) for each in ranked]
    return pd.DataFrame(rows, columns=["Note", "Affects, m"])
