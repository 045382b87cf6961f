"""What the forms of the rules and the picks hold after a click elsewhere in their dialogs."""

import json

import pytest

from components.server.access import PRIVATE
from tests.dashboard.test_access import dashboard, signed_in

LASSO = {"x": "NPHI", "y": "RHOB", "points": [[0, 1], [1, 1], [1, 3]], "log_x": False, "log_y": False}
NEW = {"polygon": LASSO, "index": None, "rule": None}


def props_in(tree):
    if isinstance(tree, dict):
        yield tree
    for part in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from props_in(part)


class Dialog:
    def __init__(self, folder, name):
        self.client, self.name = signed_in(*dashboard(folder, PRIVATE)), name
        self.state = self.client.get("/api/open").json | {"tab": "one", "revision": 1}
        rules = [{"facies": 10, "when": "RHOB < 1.9"}, {"facies": 10, "when": "GR > 200"}]
        self.state["study"]["scheme"] = {"facies": [{"code": 10, "name": "Odd"}], "rules": rules}
        self.state["study"]["wells"][0]["picks"] = [{"top_m": 1001, "base_m": 1002, "facies": 10}]
        self.typed, self.held = {}, None
        self.ask({"do": "open"})

    def ask(self, request):
        fields = [[{f"{self.name}-field": key}, value] for key, value in self.typed.items()]
        asked = {"state": self.state, "request": request, "fields": fields, "held": self.held}
        reply = self.client.post(f"/api/dialogs/{self.name}", json=asked).json
        if "problem" not in reply:
            self.held = reply["props"][f"{self.name}-held"]["data"]
            self.props = list(props_in(reply["props"][f"{self.name}-sent"]))
            controls = (each for each in self.props if f"{self.name}-field" in str(each.get("id")))
            self.typed = {each["id"][f"{self.name}-field"]: each.get("value", each.get("checked")) for each in controls}
        return reply

    def click(self, label):
        link = next(
            each for each in self.props if (each.get("aria-label") or str(each.get("children"))).startswith(label)
        )
        return self.ask(json.loads(link["data-request"]))


@pytest.fixture
def rules(tmp_path):
    dialog = Dialog(tmp_path, "rules")
    dialog.typed |= {"when": "GR < 50 or DTC > 120", "name": "Mine"}
    dialog.held = NEW
    return dialog


@pytest.mark.parametrize("label", ["Turn off rule 1", "Earlier rule 2", "Remove rule 1"])
def test_the_list_of_rules_leaves_the_form_alone(rules, label):
    typed = dict(rules.typed)
    assert rules.click(label)["edit"]["changes"]
    assert (rules.typed, rules.held) == (typed, NEW)


def test_a_preset_joins_the_outline_and_the_condition_and_replaces_only_another_preset(rules):
    rules.click("Coal")
    rules.click("Halite")
    assert rules.typed["when"].startswith("(GR < 50 or DTC > 120) and RHOB < 2.2")
    assert (rules.typed["name"], rules.held) == ("Mine", NEW)


def test_a_rule_in_the_form_keeps_its_place_as_the_list_changes(tmp_path):
    dialog = Dialog(tmp_path, "rules")
    dialog.click("Change rule 2")
    dialog.click("Remove rule 1")
    assert (dialog.typed["when"], dialog.held["index"]) == ("GR > 200", 0)


def test_changing_another_rule_does_not_wipe_an_outline(rules):
    assert "not saved" in rules.click("Change rule 1")["problem"]


def test_removing_a_pick_leaves_the_form_alone(tmp_path):
    dialog = Dialog(tmp_path, "picks")
    typed = dialog.typed = dialog.typed | {"top": 1010, "base": 1012.5, "reason": "In cuttings", "teaches": False}
    assert dialog.click("Remove the pick")["edit"]["changes"]
    assert dialog.typed == typed
