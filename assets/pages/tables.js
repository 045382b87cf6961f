// A table that does not fit says how many of its rows and columns are out of view, since many systems show no scroll
// bar until it is used.

import { targetOf } from "../base/dom.js";

/** A cell counts as in view if no more than this is cut off, which is its padding. */
const SLACK_PX = 3;

const more = (count, noun, arrow) => (count ? `${arrow} ${count} more ${noun}${count > 1 ? "s" : ""}` : "");

function countHidden(scroller) {
  const tools = scroller?.parentElement?.querySelector(":scope > .table-tools");
  if (!tools) return;
  const { top, left } = scroller.getBoundingClientRect();
  const boxes = (selector) => [...scroller.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const heads = boxes("th");
  const [under, bottom, right] = [heads[0]?.bottom ?? top, top + scroller.clientHeight, left + scroller.clientWidth];
  const rows = boxes("tbody tr").filter((row) => row.top < under - SLACK_PX || row.bottom > bottom + SLACK_PX);
  const columns = heads.filter((head) => head.left < left - SLACK_PX || head.right > right + SLACK_PX);
  const words = [
    more(rows.length, "row", rows.at(-1)?.bottom > bottom ? "↓" : "↑"),
    more(columns.length, "column", columns.at(-1)?.right > right ? "→" : "←"),
  ];
  tools.dataset.more = words.filter(Boolean).join(" ");
}

const sizes = new ResizeObserver((changed) => {
  for (const { target } of changed) if (!target.isConnected) sizes.unobserve(target);
  // The words take room, so they are written after this frame's layout.
  requestAnimationFrame(() => changed.forEach(({ target }) => countHidden(target.closest(".table-scroll"))));
});

// A table signals its arrival by an animation that does nothing (frame.css), so the document need not be watched.
document.addEventListener("animationstart", (event) => {
  const table = targetOf(event);
  if (event.animationName === "table-arrived")
    for (const each of [table, table.closest(".table-scroll")]) sizes.observe(each);
});
document.addEventListener("scroll", (event) => countHidden(targetOf(event).closest?.(".table-scroll")), true);
