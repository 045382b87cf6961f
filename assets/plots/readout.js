// The box of readings that follows the pointer over a plot.

import { element, layer } from "../base/dom.js";

export function readingRow(colour, name, words) {
  const swatch = element("span", "swatch", [], { background: colour ?? "transparent" });
  return element("div", "reading", [swatch, element("span", "name", [name]), element("b", "", [words])]);
}

/** Show these lines beside the pointer, on the side that has room. With none, hide the box. */
export function showReadout({ host }, event, lines = []) {
  const box = Object.assign(layer(host, "readout"), { hidden: !lines.length });
  if (box.hidden) return;
  box.replaceChildren(...lines);
  const { left, top, width, height } = host.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  box.style.left = `${x + box.offsetWidth + 24 > width ? Math.max(x - box.offsetWidth - 16, 0) : x + 16}px`;
  box.style.top = `${y + box.offsetHeight + 16 > height ? Math.max(y - box.offsetHeight - 10, 0) : y + 10}px`;
}
