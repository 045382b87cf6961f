// The rock itself, from the core photographs: in the tracks' hover, and on a click on a point of a crossplot.

import { element, layer } from "../base/dom.js";
import { on } from "../base/events.js";
import { ask } from "../base/server.js";
import { numbers } from "../plots/arrays.js";
import { nearestPoint } from "../plots/painter.js";
import { state } from "../state/study.js";

const STEP_M = 0.02;

/** Ask for the photograph around a depth. Gives null if the server cannot say. */
const fetchRock = (well, depth_m, unshifted) =>
  ask("api/rock-photo", "POST", {
    state: { study: { ...state.study, scenarios: [] } },
    well,
    depth_m,
    unshifted,
  }).catch(() => null);

const hovered = Object.assign(new Image(), { className: "rock-photo", alt: "The core at this depth", hidden: true });
let [wanted, shown, busy] = ["", "", false];

/** One request at a time, and then one for wherever the pointer has got to. */
async function follow() {
  if (busy) return;
  busy = true;
  while (wanted && wanted !== shown) {
    shown = wanted;
    const [well, depth_m] = JSON.parse(wanted);
    const answer = await fetchRock(well, depth_m, true);
    hovered.hidden = !answer?.image;
    if (answer?.image) hovered.src = answer.image;
  }
  busy = false;
}

// Tracks may show a shift that is only being tried, so the rock is asked for by its core depth.
on("hovered", ({ figure, group, metres, lines }) => {
  const { left, width } = figure.depth.groups[group];
  for (const shape of figure.data) {
    const own = shape.painted === "picture" && shape.x[0] >= left && shape.x[0] < left + width;
    const span = own && shape.shifts.find(([top, base]) => metres >= top && metres < base);
    if (!span) continue;
    const depth = Math.min(Math.max(Math.round(metres / STEP_M) * STEP_M, span[0] + 1e-3), span[1] - 1e-3) - span[2];
    wanted = JSON.stringify([shape.well, depth]);
    const [well, before] = shown ? JSON.parse(shown) : [];
    if (well !== shape.well || Math.abs(before - depth) > 1) hovered.hidden = true;
    lines.unshift(element("div", "rock-hover", [hovered]));
    return void follow();
  }
});

const closeCards = () => document.querySelectorAll(".rock-card").forEach((card) => card.remove());

on("changed", () => {
  shown = "";
  closeCards();
});

on("tapped", async ({ plot, event }) => {
  closeCards();
  const { view: well, perMetre } = plot.figure.cloud ?? {};
  const photographed = state.study.wells.some((each) => each.name === well && each.photos.length);
  const point = photographed && nearestPoint(plot, event);
  if (!point) return;
  const depth = numbers(point.trace.customdata)[point.n];
  const answer = await fetchRock(well, depth / perMetre, false);
  if (!answer) return;
  const title = element("b", "", [point.trace.reads.replace("{}", depth.toFixed(2))]);
  const rock = answer.image
    ? [Object.assign(new Image(), { src: answer.image, alt: `${answer.length} of core around this depth` })]
    : ["No photograph here. Zoom the tracks to the core, and its points light up."];
  const card = layer(plot.host, "rock-card");
  const box = plot.host.getBoundingClientRect();
  card.classList.toggle("right", event.clientX < box.left + box.width / 2);
  card.replaceChildren(title, ...rock);
  Object.assign(card, { title: `${point.trace.meta}. Click to close.`, onclick: closeCards });
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeCards());
