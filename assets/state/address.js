// The view that an address names, beyond its study: the page, the well, and all that was chosen or zoomed on the tab.

import { callbackContext, expose } from "../base/dash.js";
import { tell } from "../base/events.js";
import { zooms } from "../plots/zooms.js";
import { state } from "./study.js";

const DIGITS = 8;
const rounded = (_, value) => (typeof value === "number" ? Number(value.toPrecision(DIGITS)) : value);

/** Keep a choice in the address while this tab and well are on show. It is no edit, so nothing is drawn or undone. */
export function link(name, value) {
  state.linked[name] = value ?? undefined;
  tell("linked");
}

/** The keys of an address for the view on show. */
export function viewKeys() {
  const { page, well, file, linked } = state;
  const sections = page.startsWith("field") ? [...zooms].filter(([view]) => view.startsWith("section: ")) : [];
  const more = { ...linked, ...(file && page.startsWith("data") && { file }), ...(sections.length && { sections }) };
  const tab = JSON.stringify(more, rounded);
  const depths = zooms.get(well)?.map((depth) => depth.toFixed(2));
  return { page, well, ...(depths && { depths: depths.join("_") }), ...(tab !== "{}" && { tab }) };
}

function tabOf(query) {
  try {
    return { ...JSON.parse(query.get("tab")) };
  } catch {
    // A chat program may cut a long link short. The rest of it still holds.
    return {};
  }
}

const isRange = (range) => range?.length === 2 && range[0] < range[1];

/** Zoom as the address says, and give the rest of its view as changes to the tab's state. */
export function viewOf(query) {
  const { file = null, sections = [], ...linked } = tabOf(query);
  const well = query.get("well");
  for (const [view, range] of [[well, query.get("depths")?.split("_").map(Number)], ...sections])
    if (isRange(range)) zooms.set(view, range);
  return { page: query.get("page") ?? "interpret", well, file, linked };
}

expose({ linkChoice: (value) => link(callbackContext().inputs_list[0].id, value) });
