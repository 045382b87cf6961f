// The viewer's sidebar (core/exports/viewer/page.html), and the line of help under the page.

import { byId, element, targetOf, updateChildren } from "../base/dom.js";
import { zoomInTurn } from "../plots/tracks.js";
import { change, settings } from "./study.js";

/** The settings with which a scenario opens: its own. */
export function startOf(index, scenario) {
  const { start, algorithms } = index.cases[scenario];
  return { scenario, ...start, algorithm: algorithms[0].key };
}

/** Fill a drop-down with [value, words] pairs. With nothing to choose, it only names what is on show. */
function offer(id, options, value) {
  updateChildren(
    byId(id),
    options.map(([each, words]) => new Option(words, each)),
  );
  Object.assign(byId(id), { value, disabled: options.length < 2 });
}

function tick({ key, title, help }) {
  const label = element("label", "", [Object.assign(element("input", ""), { type: "checkbox", value: key }), title]);
  label.dataset.help = help;
  return label;
}

/** Show the settings. `stored` holds the figures of the well on show, if it has any. */
export function showControls(index, stored) {
  const { algorithms, paths, ks } = index.cases[settings.scenario];
  offer("well", [...index.wells.entries()], settings.well);
  offer("scenario", [...index.cases.map((each) => each.title).entries()], settings.scenario);
  byId("scenario").parentNode.hidden = index.cases.length < 2;
  offer(
    "path",
    Object.entries(paths).map(([path, { title }]) => [path, title]),
    settings.path,
  );
  offer(
    "algorithm",
    algorithms.map(({ key, title }) => [key, title]),
    settings.algorithm,
  );
  updateChildren(byId("also"), algorithms.filter(({ key }) => key !== settings.algorithm).map(tick));
  byId("also").parentNode.hidden = algorithms.length < 2;
  for (const box of byId("also").querySelectorAll("input")) box.checked = !settings.hidden.includes(box.value);
  Object.assign(byId("k"), { min: ks[0], max: ks[1], value: settings.k }).parentNode.hidden = ks[0] === ks[1];
  byId("k-value").value = settings.k;
  byId("core-zoom").hidden = !stored?.cores.length;
  byId("core-zoom").onclick = () =>
    zoomInTurn({ view: index.wells[settings.well], ranges: JSON.stringify(stored.cores) });
}

export function showLegend(legend) {
  const percent = (share) => (share >= 0.005 ? `${Math.round(100 * share)}%` : share ? "<1%" : "–");
  const rows = legend.map(({ label, name, colour, fromLogs, share }) =>
    element("div", "", [
      element("span", "swatch", [], { background: colour }),
      element("b", "", [label]),
      element(fromLogs ? "i" : "span", "name", [name]),
      element("span", "share", [percent(share)]),
    ]),
  );
  const none = element("p", "note", ["This algorithm gives no facies with these settings."]);
  updateChildren(byId("facies-legend"), rows.length ? rows : [none]);
}

export function watchControls(index) {
  byId("well").onchange = () => change({ well: Number(byId("well").value) });
  byId("scenario").onchange = () => change(startOf(index, Number(byId("scenario").value)));
  byId("path").onchange = () => change({ path: byId("path").value });
  byId("algorithm").onchange = () => change({ algorithm: byId("algorithm").value });
  byId("k").oninput = () => change({ k: Number(byId("k").value) });
  byId("also").onchange = () =>
    change({ hidden: [...byId("also").querySelectorAll("input:not(:checked)")].map((box) => box.value) });
  for (const kind of ["mouseover", "focusin"])
    document.addEventListener(kind, (event) => {
      byId("help").textContent = targetOf(event).closest?.("[data-help]")?.dataset.help ?? "";
    });
}
