"""The tracks that a study shows for one of its wells, on the Interpret page and in exported figures."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from core.analysis.scoring.consensus import consensus
from core.analysis.scoring.scorecard import headline
from core.base.errors import InputError
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.lengths import curves_in
from core.drawing.tracks.photos import photo_tracks
from core.drawing.tracks.results import READINGS, RESULT_PREFIX, offered_results, result_tracks, usual_results
from core.drawing.tracks.stack import Stack
from core.drawing.tracks.standard import facies_track, log_tracks, plug_track
from core.drawing.tracks.track import Track
from core.engine.engine import Engine
from core.engine.reads import PREPARED, reads
from core.engine.stages import stage
from core.engine.wells import as_fitted
from core.facies.legend import Legend
from core.facies.log import FaciesLog
from core.facies.scheme import Scheme
from core.models.registry import ALGORITHMS
from core.models.settings import ModelSettings
from core.petrophysics.rock.kinds import KINDS, RARE
from core.prepare.recipe.overlap import nearest_log
from core.study.schema import Study
from core.wells.lookup import curve_family, curve_of_family
from core.wells.well import CurveSet, Well

PLUG_PREFIX = "plugs: "
# The families on show until the user chooses. Each tuple is a track, and the first few that the well has are taken.
USUAL_TRACKS = (("gamma",), ("deep",), ("density", "neutron"), ("sonic",), ("shear", "shear_slow", "shear_fast"))
MOST_USUAL = 4
FEWEST_FOR_CONSENSUS = 3
AGREE = "Methods agree"
ARI_HELP = "ARI is its agreement with this well's core: 0 is chance, 1 is the same grouping."


def curve_sources(engine: Engine, study: Study, name: str) -> list[CurveSet]:
    """The well's prepared logs with their sonic attributes, and its VSP attributes, in the units on show."""
    vsp = engine.vsp(study, name)
    sources = engine.curves(study, name), *([vsp.curves] if vsp else [])
    return [curves_in(each, study.display.depth_unit) for each in sources]


def track_choices(engine: Engine, study: Study, name: str) -> list[str]:
    """Every name that `display.tracks` can hold for this well."""
    plugs = engine.prepared(study, name).plugs
    curves = [
        key
        for source in curve_sources(engine, study, name)
        for key, curve in source.curves.items()
        if not curve.classes
    ]
    return [
        *curves,
        *(PLUG_PREFIX + key for key, curve in (plugs.curves if plugs else {}).items() if not curve.classes),
        *offered_results(engine, study),
        *READINGS,
    ]


def _usual_curves(engine: Engine, study: Study, name: str) -> list[str]:
    """The well's usual logs, and a plug measurement."""
    logs, plugs = engine.curves(study, name), engine.prepared(study, name).plugs
    found = [[curve.mnemonic for key in keys if (curve := nearest_log(logs, key))] for keys in USUAL_TRACKS]
    tracks = [names for names in found if names]
    if len(tracks) < MOST_USUAL - 1:
        spare = [key for key in ("VPVS", *engine.offer(study, name).usual, *logs.curves) if key in logs.curves]
        spare = [key for key in dict.fromkeys(spare) if not any(key in names for names in tracks)]
        rock = [key for key in spare if not (family := curve_family(logs.curves[key])) or family.role != "other"]
        tracks += [[key] for key in rock if not logs.curves[key].classes][: MOST_USUAL - 1 - len(tracks)]
    plug = plugs and (curve_of_family(plugs, "porosity") or curve_of_family(plugs, "permeability"))
    crowded = bool(plug) or len(study.display.also_show) > 1
    names = [key for names in tracks[: MOST_USUAL - crowded] for key in names]
    return [*names, PLUG_PREFIX + plug.mnemonic] if plug else names


@stage(PREPARED | reads("vsp", "wells.role", "features.recipe", "display.tracks", "display.also_show"))
def shown_curves(engine: Engine, study: Study, name: str) -> list[str]:
    """The names in `display.tracks`, or by default the well's usual logs, a plug measurement and `usual_results`."""
    if study.display.tracks is not None:
        return list(study.display.tracks)
    names = _usual_curves(engine, study, name)
    # Another well's fault is reported with the facies, and must not keep this well's logs from being drawn.
    with suppress(InputError):
        names += usual_results(engine, study, name)
    return names


def _logs_and_plugs(engine: Engine, study: Study, name: str, names: Sequence[str]) -> list[Track]:
    well, scales = engine.prepared(study, name), study.display.scales
    logs = [key for key in names if not key.startswith((PLUG_PREFIX, RESULT_PREFIX))]
    tracks: list[Track] = [*log_tracks(curve_sources(engine, study, name), logs, scales, well.plugs)]
    if well.plugs:
        plugs = curves_in(well.plugs, study.display.depth_unit)
        chosen = [curve for key, curve in plugs.curves.items() if PLUG_PREFIX + key in names]
        tracks += [plug_track(well.plugs, curve, scales) for curve in chosen]
    return tracks


def first_tracks(engine: Engine, study: Study, name: str) -> list[Track]:
    """What can be drawn of a well before any other has been read: its logs and plugs, and room for its facies."""
    names = _usual_curves(engine, study, name) if study.display.tracks is None else study.display.tracks
    return [*_logs_and_plugs(engine, study, name, names), _placeholder(model_title(study.model), "")]


def measured_tracks(engine: Engine, study: Study, name: str) -> list[Track]:
    """The logs, plugs, chosen reservoir results, core lithology and core photographs."""
    well, names = engine.prepared(study, name), shown_curves(engine, study, name)
    return [
        *_logs_and_plugs(engine, study, name, names),
        *result_tracks(engine, study, name, names),
        *core_tracks(engine, study, well.core),
        *photo_tracks(engine, study, well),
    ]


def variants(study: Study) -> list[Study]:
    """The study, and then the same with each further algorithm that it shows."""
    keys = dict.fromkeys([study.model.algorithm, *study.display.also_show])
    return [study.with_algorithm(key) for key in keys]


def _placeholder(title: str, problem: str) -> Classes:
    none = np.empty(0)
    return Classes(
        title, none, none, none.astype(int), (), (), subtitle="no result" if problem else "working…", help=problem
    )


def model_title(settings: ModelSettings) -> str:
    """The algorithm's title, with any listed option that is not at its default."""
    algorithm, usual = ALGORITHMS[settings.algorithm], ModelSettings()
    changed = [option for option in algorithm.options if getattr(settings, option.name) != getattr(usual, option.name)]
    chosen = [option.choices[getattr(settings, option.name)] for option in changed if option.choices]
    renamed = any(option.choices and algorithm.title in option.choices.values() for option in changed)
    return ", ".join(chosen if renamed else [algorithm.title, *chosen])


def scored_track(
    column: FaciesLog,
    legend: Legend,
    well: Well,
    scheme: Scheme,
    title: str,
    meaning: str = "",
    *,
    strong: bool = False,
) -> Classes:
    """A facies column under its agreement with the well's core, if there is any."""
    if column.taught and well.core:
        words = f"{meaning} It has learned from this well's core; the Scorecard tries it blind."
        return facies_track(column, legend, title, "in-sample", help_line=words, strong=strong)
    score = headline(column.without_picks(), well, scheme)
    subtitle = "" if score is None else f"ARI {score:.2f}"
    return facies_track(
        column, legend, title, subtitle, help_line=f"{meaning} {ARI_HELP if subtitle else ''}", strong=strong
    )


def facies_columns(engine: Engine, study: Study, name: str, later: Sequence[str] = ()) -> list[Track]:
    """A column for each algorithm on show, then their consensus and where they agree.

    Those in `later` are left empty, as still at work.
    """
    well, problems = engine.prepared(study, name), dict.fromkeys(later, "")
    tracks: list[Track] = []
    for variant in variants(study):
        key, title = variant.model.algorithm, model_title(variant.model)
        try:
            if key not in problems:
                column, legend, chosen = engine.facies_log(variant, name), engine.legend(variant), not tracks
                meaning = ALGORITHMS[key].help
                tracks.append(scored_track(column, legend, well, study.scheme, title, meaning, strong=chosen))
        except InputError as error:
            problems[key] = str(error)
        if key in problems:
            tracks.append(_placeholder(title, problems[key]))

    voters = tuple(each.model.algorithm for each in variants(study) if not problems.get(each.model.algorithm))
    if len(voters) < 2:
        return tracks
    voted = None if "" in problems.values() else consensus(engine, study, name, voters)
    if len(voters) >= FEWEST_FOR_CONSENSUS:
        meaning = "The facies that most of the algorithms give, in the colours of the chosen one."
        legend = engine.legend(study)
        tracks.append(
            scored_track(voted, legend, well, study.scheme, "Consensus", meaning)
            if voted
            else _placeholder("Consensus", "")
        )
    meaning = "The share of the algorithms that give the commonest facies. Notches are where they disagree."
    depth, shares = (voted.depth_m, voted.probability) if voted else (np.empty(0), np.empty(0))
    return [*tracks, Stack(AGREE, depth, shares[:, None], (AGREE,), ("#adb5bd",), help=meaning, width=1)]


def home_range(engine: Engine, study: Study, name: str) -> tuple[float, float] | None:
    """The depths that the tracks open on: those with all the chosen curves, a rule's facies, or sure salt or coal.

    They lie in the zone that is fitted, if the well has it.
    """
    well = engine.features(study).well(name)
    shown = (well.present == 1) | (False if well.left_out is None else well.left_out)
    if well.sure is not None and shown.any():
        shown |= np.isin(well.sure, [KINDS.index(rock) for rock in RARE])
    if study.zone.fit_only and (zone := engine.zone(as_fitted(study), name)):
        shown &= zone.holds(well.depth_m)
    rows = np.flatnonzero(shown)
    return (float(well.top_m[rows[0]]), float(well.base_m[rows[-1]])) if len(rows) > 1 else None
