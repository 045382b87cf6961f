// Sends what is typed in the grid of parameters. Each message holds every cell that differs from the study as it was
// drawn, so a cell that is typed before the last one's answer has come loses neither.

import { setProps } from "../base/dash.js";
import { targetOf } from "../base/dom.js";

let lastSent = { box: null, cells: "" };

function typedCells() {
  return [...document.querySelectorAll(".parameter-grid [data-cell]")]
    .map((cell) => {
      const text = cell.querySelector("input").value;
      return { ...JSON.parse(cell.getAttribute("data-cell")), value: text === "" ? null : Number(text) };
    })
    .filter((cell) => cell.value !== cell.was && !Number.isNaN(cell.value));
}

function send(/** @type {Event} */ event) {
  const box = targetOf(event);
  if (!box.closest?.(".parameter-grid [data-cell]")) return;
  const cells = typedCells();
  // Leaving a box after Enter is no second edit.
  if (!cells.length || (lastSent.box === box && lastSent.cells === JSON.stringify(cells))) return;
  lastSent = { box, cells: JSON.stringify(cells) };
  setProps("grid-typed", { data: { cells, at: Date.now() } });
}

document.addEventListener("input", () => (lastSent = { box: null, cells: "" }));
document.addEventListener("focusout", send);
document.addEventListener("keydown", (event) => event.key === "Enter" && send(event));
