// The list of studies (components/shared/bar/studies.py). Its renames and clicks are acted on one at a time, in order,
// and each only once the study on show is saved. So none works on a version that an earlier one is about to replace.

import { expose, setProps } from "../base/dash.js";
import { targetOf } from "../base/dom.js";
import { say } from "../base/messages.js";
import { ask } from "../base/server.js";
import { save, studyArrived } from "../state/saving.js";
import { setValue, state } from "../state/study.js";

/** @type {Promise<unknown>} */
let last = Promise.resolve();

function inTurn(work) {
  last = last
    .then(save)
    .then(work)
    .catch((error) => say(error.message, "problem"));
}

export function renameStudy(id, typed) {
  const title = typed.trim();
  if (!title) say("A study needs a title.", "problem");
  else inTurn(() => (id === state.id ? setValue("title", title) : ask(`api/titles/${id}`, "PUT", { title })));
}

export function studyClicked({ study, act }) {
  inTurn(async () => {
    if (act === "open") await studyArrived({ page: "interpret", ...(await ask(`api/open?study=${study}`)) });
    else setProps("studies-click", { data: { study, act, time: Date.now() } });
  });
}

// A box changes on Enter, or as the pointer goes down elsewhere, which is before any click there.
document.addEventListener("change", (event) => {
  const row = targetOf(event).closest?.(".study-row");
  if (row) renameStudy(row.dataset.study, targetOf(event).value);
});

expose({ studyClicked });
