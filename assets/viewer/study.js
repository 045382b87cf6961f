// Stands in for state/study.js in the viewer: the few settings that its controls change.

import { tell } from "../base/events.js";

/** `well` and `scenario` are places in the viewer's lists. `hidden` holds the algorithms that are not on show. */
export const settings = { well: 0, scenario: 0, path: "", algorithm: "", hidden: [], k: 0 };

/** What the dashboard's scripts read. `linked` holds the biplot's zoom and lasso. */
export const state = { study: { display: {} }, linked: {} };

export function change(changes) {
  if ("well" in changes) state.linked = {};
  Object.assign(settings, changes);
  tell("changed", { topic: "viewer" });
}

/** Of the study's keys, the viewer has only k. */
export const valueAt = (path) => (path === "model.k" ? settings.k : undefined);
export const setValue = (path, value) => path === "model.k" && change({ k: value });
