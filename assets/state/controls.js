// Ties the controls of components/framework/controls.py to the study, both ways.

import { callbackContext, expose, noUpdate, propsOf, setProps } from "../base/dash.js";
import { onScreen, targetOf } from "../base/dom.js";
import { on } from "../base/events.js";
import { perMetre, setValue, state, valueAt } from "./study.js";
import { same } from "./values.js";

const TOLD_WITHIN_MS = 500;

const keyOf = (id) => `${id.setting ?? id.flag} ${id.as}`;
const empty = (value) => value === null || value === undefined || value === "";
let mounted = [];
let moving = false;
const showing = new Map();

// How each kind of control gives a study value (undefined: none yet) and shows one (undefined: leave it be).
const numeric = (factor, optional) => ({
  give: (value) =>
    empty(value)
      ? optional
        ? null
        : undefined
      : Number.isFinite(Number(value))
        ? Number(value) / factor()
        : undefined,
  show: (value) => (empty(value) ? "" : factor() === 1 ? value : Math.round(value * factor() * 100) / 100),
});
const KINDS = {
  value: { give: (value) => value ?? undefined, show: (value) => value },
  optional: { give: (value) => (empty(value) ? null : value), show: (value) => value },
  integer: {
    give: (value) => (empty(value) ? null : Number(value)),
    show: (value) => (empty(value) ? null : String(value)),
  },
  number: numeric(() => 1, false),
  "number?": numeric(() => 1, true),
  length: numeric(perMetre, false),
  "length?": numeric(perMetre, true),
};

function kindOf(id) {
  if (id.as?.startsWith("list:"))
    return { give: (value) => value, show: (value) => value ?? JSON.parse(decodeURIComponent(id.as.slice(5))) };
  if (!id.as?.startsWith("stops:")) return KINDS[id.as ?? "value"];
  const stops = id.as.slice(6).split(" ").map(Number);
  const nearest = (value) =>
    stops.reduce((best, stop, n) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? n : best), 0);
  return { give: (index) => stops[index], show: (value) => nearest(value ?? 1) };
}

const wanted = (id) => kindOf(id).show(valueAt(id.setting ?? id.flag));

function refresh(id) {
  const value = wanted(id);
  if (value === undefined || same(value, showing.get(keyOf(id)))) return;
  showing.set(keyOf(id), value);
  setProps(id, { [id.flag ? "checked" : "value"]: value });
}

function moved(id, value) {
  // A value that we put there ourselves is no edit, even if the study has moved on since.
  if (same(value, wanted(id)) || same(value, showing.get(keyOf(id)))) return;
  showing.set(keyOf(id), value);
  const given = kindOf(id).give(value);
  if (given === undefined) return refresh(id);
  moving = true;
  setValue(id.setting ?? id.flag, given);
  moving = false;
}

export function controlMoved(value) {
  moved(callbackContext().inputs_list[0].id, value);
}

// A list tells Dash of a choice only once it has closed, two frames after the click.
document.addEventListener(
  "click",
  (event) => {
    const option = targetOf(event).closest?.(".mantine-Select-option:not([data-combobox-disabled])");
    const list = option?.closest(".field")?.querySelector(`[aria-controls="${option.closest("[role=listbox]").id}"]`);
    if (list?.id.includes('"setting"')) moved(JSON.parse(list.id), option.getAttribute("value"));
  },
  true,
);

const heldBy = (id) => propsOf(id)?.[id.flag ? "checked" : "value"];

/** Take note of what a control holds, and put the study's value there if that differs. */
function adopt(id) {
  showing.set(keyOf(id), heldBy(id));
  if (state.study) refresh(id);
}

export function controlsAppeared(settings, flags) {
  mounted = [...settings, ...flags];
  for (const id of mounted) {
    const value = heldBy(id);
    const field = `[data-control="${CSS.escape(id.setting ?? id.flag)}"]`;
    // The control in hand may hold a new value that Dash has not yet reported.
    if (!document.activeElement?.closest(field)) adopt(id);
    else setTimeout(() => propsOf(id) && same(value, heldBy(id)) && adopt(id), TOLD_WITHIN_MS);
  }
  return noUpdate();
}

// The result of a moved control is painted first, and the other controls follow.
on("changed", () => {
  const follow = () => mounted.filter((id) => propsOf(id)).forEach(refresh);
  if (moving) onScreen().then(follow);
  else follow();
});

expose({ controlMoved, controlsAppeared });
