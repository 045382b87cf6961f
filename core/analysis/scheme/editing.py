"""From a study to a draft of its scheme, and back."""

from collections.abc import Collection

from core.base.errors import InputError
from core.engine.engine import Engine
from core.facies.bodies import APART, Verdict, bodies_of, recoded, with_verdicts
from core.facies.draft import Draft, Row, fields_of
from core.facies.legend import Facies, Legend
from core.facies.rules import rules_fitting_none
from core.facies.scheme import Scheme
from core.facies.scheme_legend import codes_from_core, kind_of, scheme_colours
from core.models.registry import ALGORITHMS
from core.study.schema import Study
from core.wells.lithology import rock_kind, rock_title


def is_trained(study: Study) -> bool:
    return ALGORITHMS[study.model.algorithm].needs_labels


def plain_classes(engine: Engine, study: Study) -> Legend | None:
    """The model's classes with no scheme; None if there is no model yet, as before the first pick."""
    try:
        return engine.named_classes(study)
    except InputError:
        return None


def _legend(engine: Engine, study: Study) -> Legend | None:
    try:
        return engine.legend(study)
    except InputError:
        return None


def draft_of(engine: Engine, study: Study) -> Draft:
    """A row for each facies of the legend or, while the model gives none, of the scheme alone."""

    def loose(facies: Facies) -> dict[str, object]:
        if is_trained(study):
            return fields_of(facies, pattern=rock_kind(facies.lithology) or "none")
        return fields_of(facies, core=[])

    scheme, plain, legend = study.scheme, plain_classes(engine, study), _legend(engine, study)
    own = {
        each.code: fields_of(each, colour=colour, pattern=kind_of(each) or "none")
        for each, colour in zip(scheme.facies, scheme_colours(scheme.facies), strict=True)
    }
    if plain is None or legend is None:
        rows = [Row(key=key, fields=own[code], was=code) for key, code in enumerate(sorted(own), start=1)]
        return Draft(rows=rows, loose=[], locked=scheme.locked)
    rows = []
    for facies in legend.facies:
        clusters = [cluster for cluster, number in enumerate(legend.numbers) if number == facies.number]
        if facies.in_scheme:
            rows.append(Row(key=facies.number, fields=own[facies.code], clusters=clusters, was=facies.code))
        else:
            rows.append(Row(key=facies.number, fields=loose(facies), clusters=clusters, given=loose(facies)))
    alone = [loose(plain.facies[number - 1]) for number in plain.numbers]
    return Draft(rows=rows, loose=alone, opened_with=len(rows), locked=scheme.locked)


def codes_in_use(study: Study) -> dict[int, str]:
    """What would be left with no facies if the one with each code were removed."""
    exceptions = (each.facies for each in study.prepare.volumes.local if each.facies is not None)
    users = dict.fromkeys(exceptions, "an exception to the volumes' parameters")
    users |= {rule.facies: "a rule" for rule in study.scheme.rules}
    return users | {pick.facies: f"a pick in {entry.name}" for entry in study.wells for pick in entry.picks}


def _by_core(engine: Engine, study: Study, scheme: Scheme) -> list[int | None]:
    return codes_from_core(engine.features(study).samples.matrix, engine.fit(study), engine.core_rows(study), scheme)


def place_by_core(engine: Engine, study: Study, draft: Draft, clusters: Collection[int] | None = None) -> None:
    """Put these clusters, where the core represents them, in the facies that stand for their rocks.

    By default that is all of them, and where they went at other settings is forgotten.
    """
    if draft.loose and not is_trained(study):
        codes = _by_core(engine, study, draft.scheme())
        draft.place([code if clusters is None or cluster in clusters else None for cluster, code in enumerate(codes)])
        draft.afresh |= clusters is None


def import_scheme(engine: Engine, study: Study, draft: Draft, scheme: Scheme) -> None:
    """Put another study's scheme in the draft. Picks and rules keep their facies, and no rule is lost.

    An imported rule that no well has the curves for is turned off.
    """
    idle = rules_fitting_none((engine.whole(study, name).logs for name in study.names), scheme.rules)
    rules = tuple(
        rule.model_copy(update={"enabled": False}) if index in idle else rule for index, rule in enumerate(scheme.rules)
    )
    draft.replace_with(scheme.model_copy(update={"rules": rules}), codes_in_use(study))
    place_by_core(engine, study, draft)
    draft.locked = scheme.locked


def remove_facies(engine: Engine, study: Study, draft: Draft, key: int) -> None:
    """Take a row out of the scheme. Its clusters follow their core classes, if those went to another facies."""
    row = draft.row(key)
    if row.was is not None and (user := codes_in_use(study).get(row.was)):
        raise InputError(f"{row.title} is used by {user}. Remove or change that first.")
    clusters = list(row.clusters)
    draft.remove(key)
    place_by_core(engine, study, draft, clusters)


def suggest_from_core(engine: Engine, study: Study, draft: Draft) -> None:
    """`place_by_core`, after giving each core class a facies if none stands for core yet."""
    if is_trained(study):
        draft.keep_all()
    if not draft.scheme().stands_for_core and not draft.locked:
        draft.add_core_classes(engine.core_rows(study).classes)
    place_by_core(engine, study, draft)


def _verdicts(engine: Engine, study: Study, draft: Draft, scheme: Scheme) -> dict[int, Verdict]:
    """What must be said of today's clusters for each to be in its row. The others are left to follow the core."""
    by_core, verdicts = _by_core(engine, study, scheme), dict[int, Verdict]()
    for row in draft.rows:
        code = row.fields["code"] if row.in_scheme else None
        for cluster in row.clusters:
            if draft.afresh:
                said = code != by_core[cluster]
            else:
                said = cluster in draft.moved or (row.in_scheme and row.was is None)
            if said:
                verdicts[cluster] = APART if code is None else code
    return verdicts


def _following(study: Study, legend: Legend | None, draft: Draft) -> dict[str, object]:
    """The changes that keep priors and volume parameters with the facies of the legend that they were given for."""
    kept = {row.key: row.fields["code"] for row in draft.rows if row.in_scheme and row.key <= draft.opened_with}
    moves = [(facies, kept[facies.number]) for facies in (legend.facies if legend else ()) if facies.number in kept]
    ids = {key: f"code-{code}" for facies, code in moves for key in (facies.title, facies.id)}
    codes: dict[int | None, int] = {facies.code: code for facies, code in moves}
    codes.update(draft.new_codes().items())
    return {
        "discriminant.user_priors": {ids.get(key, key): prior for key, prior in study.discriminant.user_priors.items()},
        "prepare.volumes.local": [
            each.model_dump() | {"facies": codes.get(each.facies, each.facies)} for each in study.prepare.volumes.local
        ],
    }


def applied(engine: Engine, study: Study, draft: Draft) -> Study:
    """The study under the draft. Whatever refers to a facies follows it to its new code."""
    if is_trained(study) and any(row.in_scheme and row.fields["core"] for row in draft.rows):
        # The model would otherwise forget the core classes that were not touched.
        for row in draft.rows:
            row.given = None if row.fields["core"] else row.given
    scheme, codes = draft.scheme(study.scheme.rules), draft.new_codes()
    assignments = () if draft.afresh else recoded(study.scheme.assignments, codes)
    if draft.loose and not is_trained(study) and (verdicts := _verdicts(engine, study, draft, scheme)):
        fit, ids = engine.fit(study), {entry.name or "": entry.id or "" for entry in study.wells}
        assignments = with_verdicts(assignments, bodies_of(engine.features(study), fit.labels, fit.k, ids), verdicts)
    changes: dict[str, object] = {
        "scheme": scheme.model_copy(update={"assignments": assignments if scheme.facies else ()}).model_dump()
    }
    for index, entry in enumerate(study.wells):
        changes[f"wells.{index}.picks"] = [pick.model_dump() | {"facies": codes[pick.facies]} for pick in entry.picks]
    changes |= _following(study, engine.legend(study) if draft.loose else None, draft)
    were_net = {codes.get(each.code) for each in study.scheme.facies if each.net}
    if {each.code for each in scheme.facies if each.net} != were_net - {None}:
        # Whoever marks a facies as net means it to be net, whatever was chosen before.
        changes["pay.net_from"] = None
    return study.updated(changes)


def _unclaimed(engine: Engine, study: Study, name: str) -> list[str]:
    """The core class of this name, for a new facies of a scheme that stands for core but not yet for that."""
    if not study.scheme.stands_for_core:
        return []
    classes = [rock for rock in engine.core_rows(study).classes if study.scheme.facies_of(rock) is None]
    return [rock for rock in classes if rock_title(rock).casefold() == name.casefold()]


def with_facies(engine: Engine, study: Study, number: int | None, name: str = "") -> tuple[Study, int]:
    """The study with a facies for a rule or a pick to give, and its code.

    That is the row of this `number` in `draft_of`, which joins the scheme if need be, or else the facies of this name.
    """
    draft, name = draft_of(engine, study), name.strip()
    if number is not None:
        row = draft.row(number)
    elif not name:
        raise InputError("Choose a facies, or give the new one a name.")
    else:
        same = [row for row in draft.rows if row.fields["name"].casefold() == name.casefold()]
        # A trained model's class is the rock of that name, whereas a cluster is only some of it.
        same = [row for row in same if row.in_scheme] or (same if is_trained(study) and not draft.locked else [])
        row = same[0] if same else draft.add(name, _unclaimed(engine, study, name))
    if row.was is not None:
        return study, row.was
    if draft.locked:
        raise InputError("The scheme is locked, so it takes no new facies. Choose one that it has, or unlock it.")
    row.given = None
    return applied(engine, study, draft), row.facies().code
