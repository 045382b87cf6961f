// Fetches and keeps the tracks that follow a control (components/shared/tracks/live.py). A page has one such plot.

import { followCount } from "../base/counting.js";
import { callbackContext, expose, noUpdate } from "../base/dash.js";
import { byId, onceDrawn, onScreen } from "../base/dom.js";
import { on } from "../base/events.js";
import { say } from "../base/messages.js";
import { showProgress } from "../base/progress.js";
import { ask } from "../base/server.js";
import { schema } from "../state/schema.js";
import { holdDashFor, state } from "../state/study.js";
import { at, project, withChanges } from "../state/values.js";
import { holdPlotlyFor, showFigure } from "./plots.js";

const KEPT_FIGURES = 80;
const IDLE_MS = 150;
/** While a slider is dragged, requests go one at a time so that each is painted; but none waits longer than this. */
const PATIENCE_MS = 300;
/** With fewer wells, the facies come too soon for the logs to be worth a figure of their own. */
const MANY_WELLS = 10;

const kept = new Map();
/** The plot that last appeared, and the depths that it has been zoomed to. */
let live = { name: "", zoom: null };
/** The key of the figure that was last asked for, and the box that it is for. */
let wanted = null;
let wantedIn = null;
let shown = { host: null, turn: 0, fault: null };
let turns = 0;
let busy = null;
let earlier = null;
/** The request that was made while its page was still being laid out. */
let begun = null;
/** Ends the progress that is shown for the last change, since a later one takes its place. */
let endWait = () => {};

const host = () => byId(`plot-${live.name}`);
const keyOf = ({ study, well }, plot = live) => JSON.stringify([project(study, schema.drawn), well, plot]);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function keep(key, answer) {
  if (answer.figure && !answer.fault && (!kept.has(key) || kept.get(key).pending)) kept.set(key, answer);
  if (kept.size > KEPT_FIGURES) kept.delete(kept.keys().next().value);
}

const askFor = (asked, columns, urgent) =>
  ask(`api/${live.name}`, "POST", {
    state: { ...asked, study: { ...asked.study, scenarios: [] } },
    zoom: live.zoom,
    columns,
    urgent,
  });

async function fetchTracks(asked, columns, urgent = false) {
  const key = keyOf(asked);
  const answer = await askFor(asked, columns, urgent);
  keep(key, answer);
  return answer;
}

/** The plot that is on show, if any. A request that edits the study can ask for its tracks too. */
export const liveOnShow = () => (host() ? live : null);
export const tracksArrived = (edited, plot, answer) => keep(keyOf(edited, plot), answer);

/** Draw an answer, unless one for a later change is already on show. */
function paint({ figure, fault, status }, turn, into) {
  if (!figure || turn < shown.turn || into !== host()) return;
  if (fault && turn === turns) say(fault, "problem");
  // Earlier work stays on screen. With none to keep, the logs alone are better than nothing.
  if (fault && shown.host === into && !shown.fault) return;
  shown = { host: into, turn, fault };
  showFigure(live.name, figure);
  byId("status").textContent = status ?? "";
}

/** While many wells are worked on, keep count of them. If there are no tracks yet, draw this well's logs. */
async function meanwhile(request, turn, into) {
  let answered = false;
  const waiting = () => !answered && turn === turns && into === host();
  const stop = () => {
    answered = true;
  };
  request.then(stop, stop);
  followCount(waiting, (words) => {
    byId("status").textContent = words || "Finding the facies";
  });
  if (live.name !== "tracks" || shown.host === into) return;
  const { figure } = await askFor(state, 0, true).catch(() => ({}));
  if (!figure || !waiting()) return;
  showFigure(live.name, figure);
  into.classList.remove("stale");
}

/** Put the tracks on screen with their first column, and give the answer that they came from. */
async function show(turn, into) {
  const current = () => turn === turns && into === host();
  let answer = kept.get(wanted);
  if (!answer) {
    await busy;
    if (!current()) return {};
    const request = begun?.key === wanted ? begun.request : fetchTracks(state, 1, true);
    begun = null;
    busy = Promise.race([request.catch(() => {}), pause(PATIENCE_MS)]);
    into.classList.add("stale");
    if (state.study.wells.length >= MANY_WELLS) meanwhile(request, turn, into);
    answer = await request;
  }
  paint(answer, turn, into);
  if (current()) into.classList.remove("stale");
  await onScreen();
  return answer;
}

/** Fill in the further columns. Then fetch the neighbouring settings, first those of the control that has `moved`. */
async function follow(first, turn, into, moved) {
  let answer = first;
  const current = () => turn === turns && into === host();
  for (let columns = 2; (answer.pending || answer.dropped) && current(); columns += answer.dropped ? 0 : 1) {
    answer = await fetchTracks(state, columns);
    paint(answer, turn, into);
  }
  await pause(IDLE_MS);
  for (const [key, value, columns] of (answer.ahead ?? []).toSorted(([a], [b]) => moved(b) - moved(a))) {
    if (!current()) return;
    const ahead = { ...state, study: withChanges(state.study, [[key.split("."), value]]) };
    if (!kept.has(keyOf(ahead))) await fetchTracks(ahead, columns);
  }
}

function update() {
  const [into, before, after] = [host(), earlier, state.study];
  if (!into || (into === wantedIn && keyOf(state) === wanted)) return;
  const moved = (key) => at(before, key.split(".")) !== at(after, key.split("."));
  [wanted, wantedIn, earlier] = [keyOf(state), into, after];
  const turn = ++turns;
  const showing = show(turn, into);
  const endEarlier = endWait;
  endWait = showProgress(into.closest(".card"), showing);
  endEarlier();
  holdDashFor(Promise.race([showing.catch(() => {}), pause(PATIENCE_MS)]));
  if (shown.host !== into) holdPlotlyFor(showing.catch(() => {}));
  showing
    .then((answer) => follow(answer, turn, into, moved))
    .catch((error) => {
      // With no server the tracks stay marked as stale, and the page is drawn again once it answers.
      if (turn !== turns || error.unanswered) return;
      into.classList.remove("stale");
      say(error.message, "problem");
    });
}

export function showTracks(_, zoom) {
  live = { name: callbackContext().inputs_list[1].id.zoom, zoom: zoom ?? null };
  // The callback can run before React has put the new page in the document.
  requestAnimationFrame(update);
  return noUpdate();
}

on("changed", ({ topic }) => {
  if (topic !== "layout") return update();
  begun = null;
  if (state.page !== "interpret") return;
  live = { name: "tracks", zoom: null };
  if (!kept.has(keyOf(state))) begun = { key: keyOf(state), request: fetchTracks(state, 1, true) };
  begun?.request.catch(() => {});
  // Dash starts its callbacks well after it has laid the page out.
  onceDrawn("#plot-tracks:not([data-drawn])", update);
});

on("outdated", () => kept.clear());

expose({ showTracks });
