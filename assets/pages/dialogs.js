// The requests of the dialogs of the scheme, its rules and the picks (components/shared/scheme/dialogs.py).

import { elementOf, expose, propsOf, setProps } from "../base/dash.js";
import { byId, download } from "../base/dom.js";
import { on } from "../base/events.js";
import { say } from "../base/messages.js";
import { ask } from "../base/server.js";
import { liveOnShow, tracksArrived } from "../plots/live.js";
import { onceShown, state, takeEdit } from "../state/study.js";
import { withChanges } from "../state/values.js";

/** Dash hears of these controls a moment late, which a quick click can beat, so they are read from the page. */
const READERS = {
  TextInput: (box) => box.value,
  Textarea: (box) => box.value,
  ColorInput: (box) => box.value,
  NumberInput: (box) => box.value && Number(box.value),
  Checkbox: (box) => box.checked,
};
/** Holding a form costs a frame, and nobody acts twice within this time. */
const HELD_AFTER_MS = 50;
/** Each dialog's last request. */
const latest = new Map();
let closing = null;

/** The id and value of each control whose id is a table, among these components and within them. */
function fieldsIn(components) {
  return [components].flat().flatMap((component) => {
    const { id, value, children } = component?.props ?? {};
    if (typeof id !== "object" || !("value" in component.props || "checked" in component.props))
      return children ? fieldsIn(children) : [];
    const [read, box] = [READERS[component.type], elementOf(id)];
    return [[id, read && box ? read(box) : value]];
  });
}

/** The dialog goes from sight at once. React takes a frame or two to remove it, so that waits for the result. */
async function close(dialog) {
  for (const part of byId(`${dialog}-form`)?.closest(".mantine-Modal-root").children ?? []) part.style.display = "none";
  await onceShown();
  setProps(`${dialog}-dialog`, { opened: false });
}

function showProblem(dialog, words) {
  const place = byId(`${dialog}-problem`);
  if (place) place.textContent = words;
  else if (words) say(words, "problem");
}

/** An answer replaces the form, so until it comes the form takes no click or key. The dialog's × still closes it. */
async function withFormHeld(form, answer) {
  if (!form) return answer;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const holding = setTimeout(() => form.toggleAttribute("inert", true), HELD_AFTER_MS);
  try {
    return await answer;
  } finally {
    clearTimeout(holding);
    const held = form.inert;
    form.inert = false;
    if (held && form.contains(focused)) focused.focus({ preventScroll: true });
  }
}

/** Send a dialog's request, which says what to `do`, and act on the reply. */
export async function requestOf(dialog, request) {
  latest.set(dialog, request);
  await closing;
  const fields = fieldsIn(propsOf(`${dialog}-form`)?.children);
  const held = propsOf(`${dialog}-held`)?.data;
  const [from, live, form] = [state, liveOnShow(), byId(`${dialog}-form`)];
  let reply;
  try {
    reply = await withFormHeld(
      form,
      ask(`api/dialogs/${dialog}`, "POST", { state: from, request, fields, held, live }),
    );
  } catch (error) {
    return showProblem(dialog, error.message);
  }
  showProblem(dialog, "");
  if (reply.tracks) tracksArrived({ ...from, study: withChanges(from.study, reply.edit.changes) }, live, reply.tracks);
  if (reply.edit && !takeEdit(reply.edit)) return;
  if (reply.notice) say(reply.notice);
  if (reply.file) download(reply.file[0], new Blob([reply.file[1]]));
  const closedMeanwhile = form && !form.isConnected && request.do !== "open";
  if (latest.get(dialog) !== request || closedMeanwhile) return;
  if (reply.close) closing = close(dialog);
  for (const [id, props] of Object.entries(reply.props)) setProps(id, props);
}

on("reconnected", () => {
  for (const dialog of latest.keys()) showProblem(dialog, "");
});

expose({
  askDialog: ({ dialog, request }) => void requestOf(dialog, JSON.parse(request)),
  showForm: (form) => form,
});
