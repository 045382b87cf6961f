// Opens the study that the address names, saves each change, and keeps the address in step with the view.

import { outage } from "../base/connection.js";
import { expose } from "../base/dash.js";
import { byId, element, onceGone } from "../base/dom.js";
import { on, tell } from "../base/events.js";
import { say } from "../base/messages.js";
import { ask } from "../base/server.js";
import { zooms } from "../plots/zooms.js";
import { viewKeys, viewOf } from "./address.js";
import { becomeCopy, begin, commit, redraw, revert, sameWork, state, step, trail } from "./study.js";

const SAVE_AFTER_MS = 250;
const LONGEST_PARTING_SAVE = 30000;
const RETRY_MS = 3000;
/** The study's id and version on the server, the step that it holds, and whether there is a later version. */
let saved = null;
let saving = null;
/** Why the last save failed, if it may yet succeed. */
let trouble = "";
let timer = null;
/** Whether the page is being taken to what the address names, and whether it is about to be loaded anew for that. */
let [arriving, reloading] = [false, false];

const unsaved = () => saved && !sameWork(saved.step, step);
const change = () => ({ version: saved.version, study: step.study, inbox: step.inbox, ...trail() });
const outlivesPage = (body) => JSON.stringify(body).length <= LONGEST_PARTING_SAVE;

/** Tells one opening of a study from any other, even if it has since become a copy with another id. */
const opening = () => `${state.tab} ${state.opened}`;

function showStatus() {
  const cause = outage || (unsaved() ? trouble : "");
  const words = unsaved() ? (cause ? `not saved: ${cause}` : "saving…") : cause || "saved";
  byId("save-status").textContent = words;
  byId("save-status").classList.toggle("unsaved", Boolean(cause));
}

/** Another page or study becomes a new entry of the browser's history. */
export function writeAddress() {
  if (!saved || reloading) return;
  const entry = { superseded: saved.superseded, page: state.page, opened: opening() };
  const moved = !arriving && ["page", "opened"].some((key) => history.state?.[key] !== entry[key]);
  const query = new URLSearchParams({ study: saved.id, version: saved.version, ...viewKeys() });
  history[moved ? "pushState" : "replaceState"](entry, "", `?${query}`);
}

/** Go to the view that the address already names. */
function arrive(go) {
  arriving = true;
  go();
  writeAddress();
  arriving = false;
}

/** Show a saved study, as `as_json` in components/server/routes.py gives it. */
export function showStudy(opened, place = {}) {
  const { id, version, study, inbox, superseded } = opened;
  saved = { id, version, superseded, step: { study, inbox, version } };
  tell("opened");
  begin(saved.step, opened, { id, ...place });
  writeAddress();
  if (opened.caution) say(opened.caution, "caution");
  else if (opened.notice) say(opened.notice);
}

export async function openFromAddress() {
  const query = new URLSearchParams(location.search);
  // The address can be a save behind, so a reload or a return means the latest, unless an earlier version was on show.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (["reload", "back_forward"].includes(navigation?.type) && !history.state?.superseded) query.delete("version");
  let opened;
  try {
    opened = await ask(`api/open?${query}`);
  } catch (error) {
    say(error.message, "caution");
    opened = { ...(await ask("api/open")), caution: error.message };
  }
  document.documentElement.classList.toggle("guest", Boolean(opened.guest));
  const changed = !query.has("study") && opened.inbox.waiting.find((file) => file.replaces);
  if (changed) opened.caution = "A file has changed since you last worked on it. Update it here, and your work stays.";
  arrive(() => showStudy(opened, { ...viewOf(query), ...(changed && !query.has("page") && { page: "data/files" }) }));
  if (opened.superseded) {
    query.delete("version");
    say("This link shows an earlier version of the study. If you change it, your work goes on as a copy.", "caution");
    const latest = Object.assign(element("a", "link", ["Open the latest"]), { href: `?${query}` });
    document.querySelector("#messages .message span").after(latest);
  }
}

async function send() {
  const [sent, from, body] = [step, saved, change()];
  try {
    const answer = await ask(`api/studies/${from.id}`, "PUT", body, { keepalive: outlivesPage(body) });
    if (saved !== from) return;
    if (trouble) document.querySelector("#messages .trouble")?.remove();
    trouble = "";
    sent.version = answer.version;
    saved = { id: answer.id, version: answer.version, step: sent };
    if (answer.id !== from.id) {
      const { title } = answer.study;
      sent.study = { ...sent.study, title };
      becomeCopy(answer.id, title);
      const cause = from.superseded ? "There is a later version" : "This study was changed or deleted elsewhere";
      say(`${cause}. So that nothing is lost, your work goes on as “${title}”.`, "caution");
    }
    writeAddress();
  } catch (error) {
    if (!error.refused) {
      if (error.passing && !trouble) say(`Your changes are not saved yet. ${error.message}`, "caution trouble");
      trouble = error.passing ? "cannot write to the disk" : "FaciesLab is not answering";
      timer = setTimeout(save, RETRY_MS);
    } else if (saved === from && sent === step) {
      // A value that no study can hold would block every later save, so it is taken back.
      revert(saved.step);
      say(`${error.message} That change was taken back.`, "problem");
    }
  }
  showStatus();
}

/** Save, and say whether all is saved. One goes at a time, so that each knows the version that it replaces. */
export async function save() {
  clearTimeout(timer);
  while (saving) await saving;
  if (unsaved()) {
    saving = send().finally(() => {
      saving = null;
    });
    await saving;
  } else if (saved) step.version = saved.version;
  return !unsaved();
}

function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    writeAddress();
    save();
  }, SAVE_AFTER_MS);
}

on("changed", ({ topic }) => {
  // Browsers ration changes of address, so a dragged slider or a spinning wheel must not make one for each step.
  if (topic === "layout") writeAddress();
  showStatus();
  saveSoon();
});
on("leaving", () => arriving || writeAddress());
for (const name of ["zoomed", "linked"]) on(name, saveSoon);
// Back and Forward change the view, and never the work: the study stays at its latest version.
addEventListener("popstate", async () => {
  const query = new URLSearchParams(location.search);
  reloading = query.get("study") !== saved?.id && history.state?.opened !== opening();
  if (!reloading) return arrive(() => commit(viewOf(query)));
  await save();
  if (reloading) location.reload();
});
on("disconnected", ({ signedOut }) => {
  document.documentElement.classList.add("disconnected");
  const remedy = signedOut ? "Open the address that it printed, or a new link, in another tab" : "Start it again";
  const words = `FaciesLab cannot be reached, so the results on screen may be out of date. ${remedy}, and this page carries on.`;
  say(words, "caution trouble");
  showStatus();
});
on("reconnected", () => {
  document.documentElement.classList.remove("disconnected");
  document.querySelector("#messages .trouble")?.remove();
  trouble = "";
  if (!saved) return location.reload();
  showStatus();
  // A new layout would close a dialog of the page, and lose what was typed in it.
  onceGone(".dialog-form", redraw);
});
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("beforeunload", (event) => {
  if (!unsaved()) return;
  // A save that starts now outlives the page, unless it is large or must wait its turn.
  if (trouble || outage || saving || !outlivesPage(change())) event.preventDefault();
  save();
});

/** A study that a server callback has saved and wants shown. The one on show is not left while it is unsaved. */
export async function studyArrived({ page, file, ...opened }) {
  if (!(await save()) && trouble) return say("Your changes are not saved yet, so this study stays open.", "problem");
  zooms.clear();
  showStudy(opened, { page, file });
}

expose({ openFromAddress, studyArrived });
