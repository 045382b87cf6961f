"""A browser tab with no browser: a page's panels, each run only when the real page would run it."""

import copy
import functools
import json
import subprocess
from contextlib import suppress

from dash import Input, Output, no_update
from dash._callback_context import context_value
from dash._utils import AttributeDict
from plotly.io.json import to_json_plotly

from components.framework.controls import form_of
from components.framework.topics import browser_schema
from components.framework.wiring import PANELS
from components.server import shell
from components.server.page import ASSETS
from core.base.errors import InputError


def topics_touched(before, after):
    """The topics that the page's own script ticks between two scenes."""
    script = """import { readFileSync } from "node:fs";
        import { topicsTouched } from "./assets/state/topics.js";
        console.log(JSON.stringify(topicsTouched(...JSON.parse(readFileSync(0)))))"""
    states = [{"study": scene.study.model_dump(mode="json"), "well": scene.well} for scene in (before, after)]
    command, given = ["node", "--input-type=module", "--eval", script], json.dumps([browser_schema(), *states])
    return set(json.loads(subprocess.check_output(command, input=given, cwd=ASSETS.parent, text=True)))


def _name(identifier):
    return json.dumps(identifier, sort_keys=True, default=lambda wildcard: "*")


@functools.cache
def _components_of(panel_key):
    """The components that must be on the page for a panel to run."""
    return {name for wire in PANELS[panel_key].wires if '"*"' not in (name := _name(wire.component_id))}


class Tab:
    def __init__(self, layout, scene):
        self.props, self.drawn = {}, {}
        self._take([shell.layout(), layout])
        self._settle(scene, self._panels())

    def after(self, scene, topics):
        """A copy of the tab, once it has heard of a change."""
        tab = copy.deepcopy(self)
        tab._settle(scene, [each for each in tab._panels() if each.topic in topics])
        return tab

    def _take(self, value):
        """Note the props of any components in a value, and give it as plain JSON."""

        def note(part):
            if "namespace" in part and "id" in part.get("props", {}):
                self.props[_name(part["props"]["id"])] = dict(part["props"])
            return part

        return json.loads(to_json_plotly(value), object_hook=note)

    def _panels(self):
        return [each for key, each in PANELS.items() if _components_of(key) <= self.props.keys()]

    def _read(self, wire):
        if '"*"' not in _name(wire.component_id):
            return self.props[_name(wire.component_id)].get(wire.component_property)
        alike = (
            each
            for each in self.props.values()
            if isinstance(each["id"], dict) and each["id"].keys() == wire.component_id.keys()
        )
        return [each.get(wire.component_property) for each in alike]

    def _run(self, panel, scene):
        """Run a panel, and give the props that it changed."""
        outputs, changed = [wire for wire in panel.wires if isinstance(wire, Output)], set()
        context_value.set(AttributeDict(triggered_inputs=[], updated_props={}))
        with suppress(InputError):
            answer = panel.draw(scene, *map(self._read, panel.wires[len(outputs) :]))
            for wire, value in zip(outputs, [answer] if len(outputs) == 1 else answer, strict=True):
                name, prop = _name(wire.component_id), wire.component_property
                if not isinstance(value, type(no_update)):
                    known = dict(self.props)
                    prop, value = ("n_intervals", value) if prop == "max_intervals" else (prop, self._take(value))
                    # Components within what was drawn are new, and so are all their props.
                    changed |= {
                        (key, each)
                        for key, props in self.props.items()
                        if props is not known.get(key)
                        for each in props
                    }
                    self.props[name][prop] = value
                    changed.add((name, prop))
                    if prop != "n_intervals" and not name.endswith('-drawn"'):
                        self.drawn[name, prop] = form_of(value)
        return changed

    def _settle(self, scene, waiting):
        for _ in range(20):
            known = self._panels()
            changed = {each for panel in waiting for each in self._run(panel, scene)}

            def due(panel, changed=changed, known=known):
                inputs = {
                    (_name(each.component_id), each.component_property)
                    for each in panel.wires
                    if isinstance(each, Input)
                }
                return panel not in known or (inputs & changed) - {
                    (_name(each.component_id), each.component_property)
                    for each in panel.wires
                    if isinstance(each, Output)
                }

            waiting = list(filter(due, self._panels()))
        assert not waiting
