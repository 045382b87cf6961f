// The Export menu's buttons: send the tab's state, and save the file that comes back.

import { expose } from "../base/dash.js";
import { byId, download, element, targetOf } from "../base/dom.js";
import { say } from "../base/messages.js";
import { ask } from "../base/server.js";
import { zooms } from "../plots/zooms.js";
import { setValue, state } from "../state/study.js";

const fileName = (header) => {
  const encoded = header.match(/; filename\*=UTF-8''([^;"]+)$/);
  return encoded ? decodeURIComponent(encoded[1]) : header.match(/filename="?([^"]+)/)[1];
};

/** Excel reads a CSV file that is not ASCII rightly only if it begins with a byte-order mark. */
export const csvFile = (text) => new Blob([/\P{ASCII}/u.test(text) ? "\ufeff" : "", text], { type: "text/csv" });

function authorBox() {
  const box = Object.assign(document.createElement("input"), { maxLength: 200, autocomplete: "name" });
  const keep = () => box.value.trim() !== (state.study.author ?? "") && setValue("author", box.value.trim());
  box.addEventListener("change", keep);
  // Escape closes the menu with no change event.
  box.addEventListener("keydown", (event) => event.key === "Escape" && keep());
  return box;
}

// The menu takes the focus as it opens.
document.addEventListener("focusin", (event) => {
  const menu = targetOf(event).closest?.(".export-menu");
  if (!menu) return;
  for (const name of menu.querySelectorAll(".export-well")) name.textContent = state.well;
  const label = menu.querySelector(".export-author");
  const box = label.querySelector("input") ?? label.appendChild(authorBox());
  box.value = state.study.author ?? "";
});

const busy = new Set();

/** `viewer` holds the choices for a viewer, whose dialog may have closed the menu. */
export async function exportFile({ export: key, viewer = {} }) {
  if (busy.has(key)) return;
  busy.add(key);
  const button = document.querySelector(`[data-export="${key}"]`);
  const components = ["biplot-x", "biplot-y"].map((name, n) => Number(state.study.view[name]) || n + 1);
  const { axes, x, y } = state.linked["plot well-map"] ?? {};
  const views = { ...Object.fromEntries(zooms), [`map x: ${axes}`]: x, [`map y: ${axes}`]: y };
  const body = { state, depths: zooms.get(state.well) ?? null, zooms: views, components, viewer };
  const working = element("div", "message notice", [
    element("span", "", ["Making the file…"]),
    document.createElement("progress"),
  ]);
  byId("messages").replaceChildren(working);
  button?.setAttribute("aria-busy", "true");
  try {
    const response = await ask(`api/export/${key}`, "POST", body);
    const name = fileName(response.headers.get("Content-Disposition"));
    download(name, await response.blob());
    say(`Downloaded ${name}`);
  } catch (error) {
    say(error.message, "problem");
  } finally {
    busy.delete(key);
    button?.removeAttribute("aria-busy");
  }
}

expose({ exportFile });
