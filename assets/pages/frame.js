// The frame around the pages: navigation, messages, help in the status bar, and the buttons of tables.

import { expose, named, setProps } from "../base/dash.js";
import { byId, dialogIsOpen, download, targetOf } from "../base/dom.js";
import { on } from "../base/events.js";
import { copy, say } from "../base/messages.js";
import { commit, edit, redo, state, undo, undoable } from "../state/study.js";
import { csvFile } from "./export.js";
import { isSettledNumber } from "./number_boxes.js";

export const explain = ({ words }) => say(words, "lasting");
export function messageArrived({ text, kind, revision }) {
  if (revision === null || revision === state.revision) say(text, kind);
}

// An element with one of these data attributes acts on a click, with no callback.
const CLICKS = {
  page: (page) => commit({ page }),
  set: (changes) => edit(Object.entries(JSON.parse(changes)).map(([path, value]) => [path.split("."), value])),
  do: (name, data) => named[name](data),
  copy: (text) => copy(text),
  download: (text, data) => download(data.name, csvFile(text)),
};
document.addEventListener("click", (event) => {
  for (const [name, act] of Object.entries(CLICKS)) {
    const data = targetOf(event).closest?.(`[data-${name}]`)?.dataset;
    if (data) return act(data[name], data);
  }
});

for (const kind of ["mouseover", "focusin"]) {
  document.addEventListener(kind, (event) => {
    if (byId("help")) byId("help").textContent = targetOf(event).closest?.("[data-help]")?.dataset.help ?? "";
  });
}

// A name that is too long for its box can be read by pointing at it.
document.addEventListener("mouseover", (event) => {
  const box = targetOf(event);
  if (box.matches?.("input")) box.title = box.scrollWidth > box.clientWidth ? box.value : "";
});

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (
    !(event.ctrlKey || event.metaKey) ||
    !["z", "y"].includes(key) ||
    (targetOf(event).matches("input[type=text], textarea") && !isSettledNumber(targetOf(event)))
  )
    return;
  event.preventDefault();
  // An open dialog would go on showing the study as it was.
  if (dialogIsOpen()) return;
  (key === "y" || event.shiftKey ? redo : undo)();
});

on("opened", () => {
  byId("starting")?.remove();
  setProps("studies-dialog", { opened: false });
});
// A message can be about the edit that is undone. Only a trouble with the server or the disk still holds.
on("travelled", () => document.querySelector("#messages .message:not(.trouble)")?.remove());
on("changed", ({ topic }) => {
  document.querySelector("#messages .problem")?.remove();
  if (topic === "layout") byId("status").textContent = "";
  for (const [name, possible] of Object.entries(undoable())) byId(name).disabled = !possible;
  byId("study-title").textContent = state.study.title;
  document.title = `${state.study.title} · FaciesLab`;
});

expose({ explain, messageArrived });
