// The dialog that says what a viewer will hold, and lets the user leave things out (components/server/downloads.py).

import { expose } from "../base/dash.js";
import { element } from "../base/dom.js";
import { say } from "../base/messages.js";
import { ask } from "../base/server.js";
import { state } from "../state/study.js";
import { exportFile } from "./export.js";

const askPlan = (viewer) => ask("api/viewer-plan", "POST", { state, viewer });

function tick(name, value, checked, ...words) {
  const box = Object.assign(element("input", ""), { type: "checkbox", name, value, checked });
  return element("label", "", [box, ...words]);
}

function button(words, onclick, className = "link") {
  return Object.assign(element("button", className, [words]), { type: "button", onclick });
}

function settingRows({ k, mostFacies, algorithms, scenarios }) {
  const ends = ["lowest", "highest"].map((name, n) =>
    Object.assign(element("input", ""), {
      type: "number",
      name,
      ariaLabel: `The ${name} k`,
      min: 2,
      max: mostFacies,
      required: true,
      value: k[n],
    }),
  );
  const further = [tick("resolutions", "", true, "Both resolutions")];
  if (scenarios) further.push(tick("scenarios", "", true, "Pinned scenarios"));
  return [
    element("div", "ticks", [element("span", "", ["k from ", ends[0], " to ", ends[1]]), ...further]),
    element("div", "ticks", [
      "Also show",
      ...algorithms.map(({ key, title, shown }) => tick("algorithms", key, shown, title)),
    ]),
  ];
}

function choicesIn(form) {
  const given = new FormData(form);
  return {
    wells: given.getAll("wells"),
    k: [Number(given.get("lowest")), Number(given.get("highest"))],
    algorithms: given.getAll("algorithms"),
    both_resolutions: given.has("resolutions"),
    scenarios: given.has("scenarios"),
  };
}

function openDialog(offer) {
  const holds = new Map(offer.wells.map(([name]) => [name, element("span", "note")]));
  const wells = [...holds].map(([name, words]) => tick("wells", name, true, element("b", "", [name]), words));
  const [lines, size] = [element("div", "lines"), element("span", "size")];
  const save = element("button", "save", ["Export"]);
  const only = (wanted) => () => {
    for (const box of form.querySelectorAll("[name=wells]")) box.checked = wanted(box.value);
    update();
  };
  const form = element("form", "stack", [
    element("h2", "", ["The viewer will hold"]),
    element("div", "hint", [
      "Each well has the tracks that Interpret shows.",
      button(
        "All wells",
        only(() => true),
      ),
      button(
        "This well only",
        only((name) => name === state.well),
      ),
    ]),
    element("div", "wells", wells),
    ...settingRows(offer),
    lines,
    element("div", "foot", [size, button("Cancel", () => dialog.close()), save]),
  ]);
  const dialog = element("dialog", "viewer-export", [form]);
  size.role = "status";

  function show(plan) {
    const held = new Map(plan.wells);
    for (const [name, words] of holds) words.textContent = held.get(name) ?? "left out";
    lines.replaceChildren(...plan.lines.map((line) => element("p", "", [line])));
    size.textContent = plan.size;
    size.classList.toggle("warning", !plan.possible);
    save.disabled = !plan.possible;
  }
  let turn = 0;
  async function update() {
    const own = ++turn;
    save.disabled = true;
    if (!form.reportValidity()) return;
    const refused = (error) => ({ wells: [], lines: [], size: error.message, possible: false });
    const plan = await askPlan(choicesIn(form)).catch(refused);
    if (own === turn) show(plan);
  }
  form.onchange = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    exportFile({ export: "viewer.html", viewer: choicesIn(form) });
    dialog.close();
  };
  dialog.onclose = () => dialog.remove();
  dialog.ariaLabel = "Export a viewer";
  show(offer);
  document.body.appendChild(dialog).showModal();
}

let asking = false;
async function askViewer() {
  if (asking) return;
  asking = true;
  await askPlan({}).then(openDialog, (error) => say(error.message, "problem"));
  asking = false;
}

expose({ askViewer });
