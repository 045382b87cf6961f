// The rock itself, from the core photographs: in the tracks' hover, and on a click on a point of a crossplot.

import { element, layer } from "../base/dom.js";
import { on } from "../base/events.js";
import { numbers } from "./arrays.js";
import { nearestPoint } from "./painter.js";

const STEP_M = 0.02;

/**
 * @typedef {object} Source Where the photographs come from.
 * @property {(well: string) => boolean} has Whether a well has any.
 * @property {(well: string, metres: number, shift: number | null) => Promise<string | null>} around
 * The rock around a measured depth as an image's URL, "" if there is none, or null if that cannot be told. `shift` is
 * the core shift that the tracks show there, which may be one that is only being tried.
 */

/** @param {Source} source */
function showInHover(source) {
  const image = Object.assign(new Image(), { className: "rock-photo", alt: "The core at this depth", hidden: true });
  let [wanted, shown, busy] = ["", "", false];

  /** One request at a time, and then one for wherever the pointer has got to. */
  async function follow() {
    if (busy) return;
    busy = true;
    while (wanted !== shown) {
      shown = wanted;
      const [well, metres, shift] = JSON.parse(wanted);
      const url = await source.around(well, metres, shift);
      image.hidden = !url;
      if (url) image.src = url;
    }
    busy = false;
  }

  on("hovered", ({ figure, group, metres, lines }) => {
    const { left, width } = figure.depth.groups[group];
    for (const shape of figure.data) {
      const own = shape.painted === "picture" && shape.x[0] >= left && shape.x[0] < left + width;
      const span = own && shape.shifts.find(([top, base]) => metres >= top && metres < base);
      if (!span) continue;
      const depth = Math.min(Math.max(Math.round(metres / STEP_M) * STEP_M, span[0] + 1e-3), span[1] - 1e-3);
      wanted = JSON.stringify([shape.well, depth, span[2]]);
      // Rock from far away must not stand in while this is fetched.
      const [well, before] = shown ? JSON.parse(shown) : [];
      if (well !== shape.well || Math.abs(before - depth) > 1) image.hidden = true;
      lines.unshift(element("div", "rock-hover", [image]));
      return void follow();
    }
  });
  on("changed", () => {
    shown = "";
  });
}

const closeCards = () => document.querySelectorAll(".rock-card").forEach((card) => card.remove());

/** @param {Source} source */
function showOnClick(source) {
  on("tapped", async ({ plot, event }) => {
    closeCards();
    const { view: well, perMetre } = plot.figure.cloud;
    const point = source.has(well) && nearestPoint(plot, event);
    if (!point) return;
    const depth = numbers(point.trace.customdata)[point.n];
    const url = await source.around(well, depth / perMetre, null);
    if (url === null) return;
    const title = element("b", "", [point.trace.reads.replace("{}", depth.toFixed(2))]);
    const rock = url
      ? Object.assign(new Image(), { src: url, alt: "The core at this depth" })
      : "No photograph here. Zoom the tracks to the core, and its points light up.";
    const [card, box] = [layer(plot.host, "rock-card"), plot.host.getBoundingClientRect()];
    card.classList.toggle("right", event.clientX < box.left + box.width / 2);
    card.replaceChildren(title, rock);
    Object.assign(card, { title: `${point.trace.meta}. Click to close.`, onclick: closeCards });
  });
  on("changed", closeCards);
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeCards());
}

/** @param {Source} source */
export function showRock(source) {
  showInHover(source);
  showOnClick(source);
}
