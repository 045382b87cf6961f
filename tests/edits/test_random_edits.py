"""Random edits, made as the page makes them. Each leaves a study that works and means the same, or is refused."""

import itertools
import tomllib

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from components.framework.wiring import edit_of
from core.analysis.scheme import editing
from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.edit_checks import checked_edit
from core.engine.engine import Engine
from core.facies.rules import first_rules
from core.facies.scheme import Scheme
from core.study import edits, scenarios, top_edits
from core.study.schema import parse_study
from core.study.toml import study_text
from core.wells.ranks import stated_rank
from core.wells.top_picks import rows_of
from tests.edits.field import TOPS, write_field

NAMES = st.sampled_from(["Tuff", "Coal", "Sand", "shale"])
CODES = st.sampled_from([1, 2, 10, 20, 30])
PLACES = st.integers(0, 7)
DEPTHS = st.sampled_from([-50, 990, 1000, 1010, 1020, 1026, 1032, 1040, 1045, 1055, 1065, 1075, 99_999])
UNITS = st.sampled_from([*TOPS, "New Fm", "New Gp", "New Mbr", "Marker"])
CONDITIONS = st.sampled_from(["GR < 80", "GR >= 80", "RHOB < 1.9", "DTC > 100", "AI > 7000", "RHOB > 0", "PEF > 4"])
STEPS = [
    {"kind": "formula", "name": "AI", "expression": "RHOB * 304800 / DTC"},
    {"kind": "formula", "name": "HALF", "expression": "AI / 2"},
    {"kind": "formula", "name": "HALF", "expression": "AI / 2", "well": "B"},
    {"kind": "mask", "curves": ["RHOB", "NPHI"], "above": 0},
    {"kind": "mask", "curves": ["GR"], "top_m": 1010, "base_m": 1030, "well": "A"},
    {"kind": "normalise", "curve": "GR", "low": 20, "high": 120, "formations": ["New Fm"]},
]
SETTINGS = {
    "model.k": [2, 4, 7, 30],
    "model.algorithm": ["kmeans", "ward"],
    "features.curves": [None, ["GR", "AI"], ["DTC"], ["HALF", "NPHI"]],
    "features.components": [None, 2, 12],
    "features.recipe": ["auto", "published"],
    "resolution.smoothing_m": [0, 3],
    "facies.thinnest_bed_m": [0, 4],
    "zone.kind": ["whole", "formations", "tops", "core"],
    "zone.formations": [["D Fm"], ["B1 Mbr", "C Fm"], ["New Fm"]],
    "zone.separate": [True],
    "zone.from_top": ["C Fm", "Marker"],
    "zone.to_top": ["B Fm", None],
    "wells.0.role": ["predict", "fit"],
    "wells.1.role": ["predict", "fit"],
    "wells.0.top_m": [1078, 2000, None],
}
CHANGES = st.sampled_from([{key: value} for key, values in SETTINGS.items() for value in values])


def among(items, place):
    if not len(items):
        raise InputError("There is none to choose.")
    return items[place % len(items)]


def meaning(study):
    """The name of the facies that each rule and each well's picks give."""
    names = {facies.code: facies.name.casefold() for facies in study.scheme.facies}
    rules = [(each.when, names[each.facies]) for each in study.scheme.rules]
    return rules, {well.id: [(p.top_m, p.base_m, names[p.facies]) for p in well.picks] for well in study.wells}


class Editing(RuleBasedStateMachine):
    """`rules` and `picks` are what the user has said, kept apart from the study."""

    def __init__(self, engine, study):
        super().__init__()
        self.engine, self.study, self.past, self.checked = engine, study, [], None
        self.rules, self.picks = [], {well.id: [] for well in study.wells}

    def facies(self, study):
        found = self.engine.facies(study)
        titles = np.array(["", *(facies.title for facies in found.legend.facies)])
        return {name: titles[log.numbers].tolist() for name, log in found.wells.items()}

    def tops(self, study):
        return {well.id: rows_of(self.engine.whole(study, well.name).tops) for well in study.wells}

    def edit(self, make):
        """Whether the edit was taken. The page is sent its differences, and applies them to its own copy."""
        try:
            after = checked_edit(self.engine, self.study, make(self.study))
        except InputError as error:
            assert "Input should" not in str(error)
            return False
        held = self.study.model_dump(mode="json")
        for (*path, key), value in edit_of(self.study, after, 0)["changes"]:
            table = held
            for step in path:
                table = table[step]
            table[key] = value
        self.past.append((self.study, self.facies(self.study), list(self.rules), dict(self.picks)))
        self.study = self.engine.resolve(parse_study(held))
        assert self.study == after
        return True

    @rule(change=CHANGES)
    def move_a_control(self, change):
        self.edit(lambda study: study.updated(change))

    @rule(step=st.sampled_from(STEPS), clustered=st.booleans())
    def add_a_step(self, step, clustered):
        more = {"features.curves": ["GR", step["name"]]} if clustered and "name" in step else {}
        self.edit(lambda study: study.updated({"prepare.steps": [*study.prepare.steps, step]} | more))

    @precondition(lambda self: self.study.prepare.steps)
    @rule(place=PLACES, verb=st.sampled_from(["switch", "remove", "first"]))
    def change_a_step(self, place, verb):
        steps = list(self.study.prepare.steps)
        step = steps.pop(place := place % len(steps))
        if verb == "switch":
            steps.insert(place, step.model_copy(update={"enabled": not step.enabled}))
        elif verb == "first":
            steps.insert(0, step)
        self.edit(lambda study: study.updated({"prepare.steps": steps}))

    @rule(when=CONDITIONS, name=NAMES)
    def add_a_rule(self, when, name):
        def make(study):
            study, code = editing.with_facies(self.engine, study, None, name)
            return study.updated({"scheme.rules": [*study.scheme.rules, {"facies": code, "when": when}]})

        if self.edit(make):
            self.rules.append((when, name.casefold()))

    @precondition(lambda self: self.rules)
    @rule(place=PLACES)
    def switch_a_rule(self, place):
        place %= len(self.rules)
        on = self.study.scheme.rules[place].enabled
        self.edit(lambda study: study.updated({f"scheme.rules.{place}.enabled": not on}))

    @rule(place=PLACES, top=st.integers(1000, 1075), name=NAMES)
    def add_a_pick(self, place, top, name):
        well = self.study.wells[place := place % len(self.study.wells)]

        def make(study):
            study, code = editing.with_facies(self.engine, study, None, name)
            pick = {"top_m": top, "base_m": top + 4, "facies": code}
            return study.updated({f"wells.{place}.picks": [*study.wells[place].picks, pick]})

        if self.edit(make):
            self.picks[well.id] = [*self.picks[well.id], (top, top + 4, name.casefold())]

    @rule(verb=st.sampled_from(["recode", "remove", "move", "core"]), place=PLACES, other=PLACES, code=CODES)
    def edit_the_scheme(self, verb, place, other, code):
        def make(study):
            draft = editing.draft_of(self.engine, study)
            row = among(draft.rows, place)
            if verb == "recode":
                row.fields = row.fields | {"code": code}
            elif verb == "remove":
                editing.remove_facies(self.engine, study, draft, row.key)
            elif verb == "move":
                draft.move(among(range(len(draft.loose)), other), row.key)
            else:
                editing.suggest_from_core(self.engine, study, draft)
            return editing.applied(self.engine, study, draft)

        self.edit(make)

    @rule(facies=st.dictionaries(CODES, NAMES, min_size=1, max_size=3), when=CONDITIONS)
    def import_a_scheme(self, facies, when):
        code, name = next(iter(facies.items()))
        listed = [{"code": each, "name": its_name} for each, its_name in facies.items()]

        def make(study):
            draft = editing.draft_of(self.engine, study)
            scheme = Scheme(facies=listed, rules=[{"facies": code, "when": when}])
            editing.import_scheme(self.engine, study, draft, scheme)
            return editing.applied(self.engine, study, draft)

        if self.edit(make):
            if len(self.study.scheme.rules) > len(self.rules):
                self.rules.append((when, name.casefold()))
            assert (when, name.casefold()) in self.rules

    @rule(verb=st.sampled_from(["type", "drag", "remove", "back"]), well=PLACES, place=PLACES, name=UNITS, to=DEPTHS)
    def change_a_top(self, verb, well, place, name, to):
        entry = self.study.wells[well := well % len(self.study.wells)]
        filed, before = self.engine.loaded(self.study, entry.name).tops, self.tops(self.study)[entry.id]

        def make(study):
            if verb == "type":
                picks = top_edits.top_placed(filed, entry.top_picks, name, to)
            elif verb == "drag":
                picks = top_edits.surface_moved(filed, entry.top_picks, among(before, place)[0], to)
            elif verb == "remove":
                picks = top_edits.top_removed(filed, entry.top_picks, among(before, place)[0])
            else:
                picks = [each for each in entry.top_picks if each is not among(entry.top_picks, place)]
            return study.updated({f"wells.{well}.top_picks": picks})

        if self.edit(make) and verb in ("type", "drag"):
            old, new = ({name: top for top, _, name in rows} for rows in (before, self.tops(self.study)[entry.id]))
            assert verb == "drag" or new[name] == to
            assert all(new[a] <= new[b] for a, b in itertools.permutations(old, 2) if old[a] < old[b])

    @rule(verb=st.sampled_from(["well", "tops", "core"]), place=PLACES)
    def remove_data(self, verb, place):
        if verb == "well":
            self.edit(lambda study: edits.without_well(study, among(study.names, place)))
        else:
            self.edit(lambda study: edits.without_file(study, f"{verb}.csv", verb))

    @precondition(lambda self: self.past)
    @rule(place=PLACES)
    def restore_an_earlier_state_as_a_scenario(self, place):
        earlier, facies, rules, picks = among(self.past, place)
        if self.edit(lambda study: scenarios.restore(study, earlier)):
            self.rules, self.picks = list(rules), dict(picks)
            assert self.facies(self.study) == facies

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        """Undo goes back to a saved text."""
        earlier, facies, self.rules, self.picks = self.past.pop()
        self.study = self.engine.resolve(parse_study(tomllib.loads(study_text(earlier))))
        assert self.study == earlier
        assert self.facies(self.study) == facies

    @invariant()
    def the_study_is_sound(self):
        if self.study is not self.checked:
            self.checked = self.study
            assert any(any(titles) for titles in self.facies(self.study).values())
            assert meaning(self.study) == (self.rules, {well.id: self.picks[well.id] for well in self.study.wells})
            for well in self.study.wells:
                self.check_log(well)
            for rows in self.tops(self.study).values():
                assert all(0 <= top < min(base, 1200) for top, base, _ in rows)
                for (_, base, name), (top, _, other) in itertools.combinations(rows, 2):
                    assert not stated_rank(name) or stated_rank(name) != stated_rank(other) or base <= top

    def check_log(self, well):
        """Wherever a rule or a pick speaks, the log has the facies of the name that was given."""
        if well.name in self.engine.troubles(self.study):
            return
        log, logs = self.engine.facies_log(self.study, well.name), self.engine.whole(self.study, well.name).logs
        first = first_rules(logs, self.study.scheme.rules)[0][np.searchsorted(logs.depth_m, log.depth_m)]
        said = np.array([*(name for _, name in self.rules), ""], dtype=object)[first]
        for top, base, name in self.picks[well.id]:
            said[(log.depth_m >= top) & (log.depth_m < base)] = name
        names = np.array(["", *(facies.name.casefold() for facies in self.engine.legend(self.study).facies)])
        assert names[log.numbers][said != ""].tolist() == said[said != ""].tolist()


@pytest.mark.parametrize(
    ("algorithm", "sequences"),
    [
        ("kmeans", 40),
        pytest.param("kmeans", 2500, marks=pytest.mark.thorough),
        pytest.param("trained", 60, marks=pytest.mark.thorough),
    ],
)
def test_no_edit_breaks_a_study_or_changes_its_meaning(tmp_path, algorithm, sequences):
    engine = Engine(Cache(), tmp_path)
    study = engine.resolve(write_field(tmp_path).with_algorithm(algorithm))
    chosen = settings(max_examples=sequences, stateful_step_count=12, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Editing(engine, study), settings=chosen)
