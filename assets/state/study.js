// The tab's study: edits, undo, and telling the panels which topic changed (see components/framework/wiring.py).

import { expose, setProps } from "../base/dash.js";
import { tell } from "../base/events.js";
import { say } from "../base/messages.js";
import { ask } from "../base/server.js";
import { History, UNDO_STEPS } from "./history.js";
import { schema } from "./schema.js";
import { topicsTouched } from "./topics.js";
import { at, conflicts, same, withChanges } from "./values.js";

const SETTLE_MS = 250;

/**
 * Only `commit` replaces it. `inbox` is as in core/workspace/inbox.py, and `file` is the one that the Files tab shows.
 * `linked` holds the tab's passing choices (address.js), which end with a change of study, page or well.
 * `opened` counts the studies opened, `redrawn` the calls of `redraw`, and `revision` the changes.
 */
export let state = {
  study: null,
  inbox: null,
  well: null,
  file: null,
  linked: {},
  page: "interpret",
  id: null,
  opened: 0,
  redrawn: 0,
  revision: 0,
  tab: Math.random().toString(36).slice(2),
};

/** @type {import("./history.js").Step} The study and inbox of `state`, as undo will know them. */
export let step = null;
let steps = new History();
const recent = new Map();

export const perMetre = () => (state.study.display.depth_unit === "ft" ? 1 / schema.footM : 1);

export const valueAt = (path) => (path === "@well" ? state.well : at(state.study, path.split(".")));

/** The name of the well to show. One that has been renamed stays on show. */
function wellOnShow(before, { study, well }) {
  const id = before.study?.wells.find((each) => each.name === well)?.id;
  return (
    study.wells.find((each) => each.name === well) ??
    study.wells.find((each) => each.id === id) ??
    study.wells[0]
  ).name;
}

/** Move to a new state, and redraw what it touches. */
export function commit(changes) {
  const before = state;
  const after = { ...before, ...changes, revision: before.revision + 1 };
  after.well = wellOnShow(before, after);
  if (["opened", "page", "well"].some((key) => before[key] !== after[key])) after.linked = changes.linked ?? {};
  const touched = topicsTouched(schema, before, after);
  if (!touched.length) return;
  if (after.page !== before.page && after.opened === before.opened) tell("leaving");
  state = after;
  recent.set(state.revision, state).delete(state.revision - UNDO_STEPS);
  tell("changed", { topic: touched[0] });
  for (const name of touched) untold.add(name);
  tellDash();
}

const untold = new Set();
let settling = null;
let painting = null;

/** What the user is looking at comes first: Dash hears of a change only once these promises have settled. */
export function holdDashFor(promise) {
  painting = Promise.all([painting, promise]).then(() => null);
}

/** Resolves once the last change is on screen, or has proved slow. */
export const onceShown = () => Promise.resolve(painting);

async function tellDash() {
  clearTimeout(settling);
  await painting;
  const tick = (names) => {
    for (const name of names) if (untold.delete(name)) setProps(`on-${name}`, { data: state.revision });
  };
  if (untold.has("layout")) for (const name of ["settled", "options"]) untold.delete(name);
  setProps("state", { data: state });
  tick([...untold].filter((name) => name !== "settled"));
  clearTimeout(settling);
  settling = setTimeout(() => tick(["settled"]), SETTLE_MS);
}

export const sameWork = (one, other) => same(one.study, other.study) && same(one.inbox, other.inbox);

function moveTo(next, place = {}) {
  step = next;
  commit({ study: next.study, inbox: next.inbox, ...place });
}

/** Show another study, from which undo and redo lead to these saved versions. */
export function begin(first, { past, future }, place) {
  steps = new History(past, future);
  moveTo(first, { opened: state.opened + 1, file: null, ...place });
}

/** Draw everything afresh, although the study is the same. */
export function redraw() {
  tell("outdated");
  commit({ redrawn: state.redrawn + 1 });
}

/** Apply [path, value] pairs, each path a list of keys, and optionally go to a `well` or a `page`. */
export function edit(changes, { name = null, inbox = step.inbox, ...place } = /** @type {Record<string, any>} */ ({})) {
  const next = { study: withChanges(state.study, changes), inbox };
  if (sameWork(next, step)) return commit(place);
  steps.record(step, name);
  moveTo(next, place);
}

export const setValue = (path, value) =>
  path === "@well" ? commit({ well: value }) : edit([[path.split("."), value]], { name: path });

/** Take a step into the "past" or the "future". A saved version that is lost is skipped. */
async function travel(side) {
  const from = step;
  for (let next = steps[side].at(-1); next && !next.study; next = steps[side].at(-1)) {
    const saved = await ask(`api/studies/${state.id}/${next.version}`).catch((error) => error);
    if (step !== from || (saved instanceof Error && !("refused" in saved && saved.refused))) return;
    if (saved.study) {
      // A copy's earlier versions have its original's title, so a title comes back only where it was the whole change.
      const retitled = { study: { ...saved.study, title: step.study.title }, inbox: saved.inbox };
      Object.assign(next, retitled, sameWork(retitled, step) && { study: saved.study });
    }
    if (!next.study || sameWork(next, step)) steps[side].pop();
  }
  if (steps[side].length) tell("travelled");
  moveTo(steps.travel(side, step));
}

let travelling = Promise.resolve();
const inTurn = (side) => () => {
  travelling = travelling.then(() => travel(side));
};
export const undo = inTurn("past");
export const redo = inTurn("future");
export const undoable = () => ({ undo: steps.past.length > 0, redo: steps.future.length > 0 });
export const trail = () => steps.versions();

/** Take back the last change, which was refused. Any others since `saved` are then saved, or refused in turn. */
export function revert(saved) {
  const last = steps.past.includes(saved) ? steps.past.at(-1) : saved;
  steps.rewindTo(last);
  moveTo(last);
}

/** Carry on under another id and title, in the past and the future too. */
export function becomeCopy(id, title) {
  steps.retitle(title);
  step.study = { ...step.study, title };
  moveTo(step, { id });
}

/** Make an edit that the server made from an earlier revision, unless it would undo anything done since. Say which. */
export function takeEdit({ changes, revision, inbox, well, page, file }) {
  const from = recent.get(revision);
  const overtaken = () => inbox && !same(from.inbox, state.inbox) && !same(inbox, state.inbox);
  if (from?.opened !== state.opened || conflicts(changes, from.study, state.study) || overtaken()) {
    setTimeout(
      () => say("The study changed while that was being done, so it was left out. Do it again.", "caution"),
      100,
    );
    return false;
  }
  edit(changes, { inbox, ...(well && { well }), ...(page && { page }), ...(file && { file }) });
  return true;
}

export const editArrived = (sent) => void takeEdit(sent);

expose({
  undo,
  redo,
  editArrived,
  setValue,
  get state() {
    return state;
  },
});
