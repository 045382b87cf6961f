// Picking tops on depth tracks (components/shared/tracks/top_picking.py): click to add, drag or use the keys to move.

import { setProps } from "../base/dash.js";
import { element, layer } from "../base/dom.js";
import { on } from "../base/events.js";
import { groupAt, measuredDepth } from "./depths.js";
import { frameOf, pointed } from "./frames.js";
import { plotKinds, plots, render } from "./plots.js";

const STEP_PX = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };
const KEYS_REST_MS = 400;
/** What the figure's lines are called: tops, unless it says otherwise. */
const nounOf = (plot) => plot.figure.topPicking.noun ?? "top";
const hintOf = (plot) => `Click to add a ${nounOf(plot)}. Drag a line, or use ↑ ↓, to move it; Delete removes it.`;

/** The plots on which tops are being picked, by name. */
const picking = new Set();

function send({ figure: { topPicking } }, group, gesture) {
  setProps(topPicking.store, { data: { well: topPicking.wells[group], ...gesture, time: Date.now() } });
}

function handle(plot, top, names) {
  const { depth } = plot.figure;
  const { x, y } = frameOf(plot.graph);
  const group = depth.groups[top.group];
  const [home, left] = [y.pixel(top.depth), x.pixel(group.left)];
  const reading = element("span", "");
  const line = element("button", "top-handle", [reading], {
    left: `${left}px`,
    width: `${x.pixel(group.left + group.width) - left}px`,
    top: `${home}px`,
  });
  line.ariaLabel = `${nounOf(plot).replace(/^./, (first) => first.toUpperCase())} of ${names}${group.title ? ` in ${group.title}` : ""}`;
  Object.assign(line.dataset, {
    help: `${line.ariaLabel}. ${hintOf(plot)}`,
    top: `${top.group} ${names}`,
    repeats: "true",
  });

  let [pixel, grabbed, resting] = [home, null, undefined];
  const metres = () => measuredDepth(depth, { x: group.left, y: y.value(pixel) }, top.depth_m);
  const moveTo = (to) => {
    pixel = Math.min(Math.max(to, y.start), y.start + y.length);
    line.style.top = `${pixel}px`;
    reading.textContent = `${names}: ${(metres() * depth.perMetre).toFixed(2)} ${depth.unit} MD`;
  };
  const drop = () => {
    if (pixel !== home && Number.isFinite(metres())) send(plot, top.group, { from_m: top.depth_m, to_m: metres() });
    // The line goes back until the study has moved it, so a refused move leaves nothing false.
    moveTo(home);
    reading.textContent = "";
  };
  line.onpointerdown = (event) => {
    grabbed = event.button === 0 ? event.clientY : null;
    line.setPointerCapture(event.pointerId);
  };
  line.addEventListener("pointermove", (event) => grabbed !== null && moveTo(home + event.clientY - grabbed));
  line.onlostpointercapture = () => {
    if (grabbed !== null) drop();
    grabbed = null;
  };
  line.onkeydown = (event) => {
    if (["Delete", "Backspace"].includes(event.key)) send(plot, top.group, { from_m: top.depth_m });
    if (!(event.key in STEP_PX)) return;
    event.preventDefault();
    moveTo(pixel + STEP_PX[event.key]);
    clearTimeout(resting);
    resting = setTimeout(drop, KEYS_REST_MS);
  };
  return line;
}

function placeHandles(plot) {
  const { depth } = plot.figure;
  const { y } = frameOf(plot.graph);
  const host = layer(plot.host, "top-handles");
  // Finer detail may arrive in mid-drag, and must not take the line from the pointer.
  if (host.querySelector("span:not(:empty)")) return;
  const focused = host.querySelector(":focus")?.dataset.top;
  const inView = (top) => y.pixel(top.depth) >= y.start - 1 && y.pixel(top.depth) <= y.start + y.length + 1;
  const surfaces = new Map();
  for (const top of picking.has(plot.name) ? depth.tops.filter(inView) : []) {
    const key = `${top.group} ${top.depth_m}`;
    surfaces.set(key, [...(surfaces.get(key) ?? []), top]);
  }
  const lines = [...surfaces.values()].map((tops) => handle(plot, tops[0], tops.map((top) => top.name).join(", ")));
  host.replaceChildren(...lines);
  lines.find((line) => line.dataset.top === focused)?.focus();
}

/** Ask for the name of a top at the clicked depth. */
function askName(plot, event) {
  const { depth, topPicking } = plot.figure;
  const point = pointed(plot.graph, event);
  const to_m = point ? measuredDepth(depth, point) : Number.NaN;
  if (!Number.isFinite(to_m)) return;
  const group = groupAt(depth, point.x);
  const { x, y } = frameOf(plot.graph);
  const offered = element(
    "datalist",
    "",
    topPicking.names.map((name) => new Option(name)),
  );
  offered.id = `${plot.name}-top-names`;
  const box = element("input", "");
  Object.assign(box, {
    type: "text",
    maxLength: 200,
    placeholder: "Name, then Enter",
    ariaLabel: `Name of the new ${nounOf(plot)}`,
  });
  box.setAttribute("list", offered.id);
  const { left, width } = depth.groups[group];
  const form = element("form", "top-form", [box, offered, `${(to_m * depth.perMetre).toFixed(2)} ${depth.unit} MD`], {
    left: `${x.pixel(left)}px`,
    minWidth: `${x.pixel(left + width) - x.pixel(left)}px`,
    top: `${y.pixel(point.y)}px`,
  });
  const host = layer(plot.host, "top-asking");
  form.onsubmit = (submitted) => {
    submitted.preventDefault();
    if (box.value.trim()) send(plot, group, { name: box.value, to_m });
    host.replaceChildren();
  };
  box.addEventListener("keydown", ({ key }) => key === "Escape" && host.replaceChildren());
  host.replaceChildren(form);
  setTimeout(() => box.focus());
}

/** The link that starts and ends the picking, for the foot of the tracks. */
export function pickingLink(plot) {
  if (!plot.figure.topPicking) return [];
  const active = picking.has(plot.name);
  const link = element("button", "link", [`${active ? "Done with" : "Pick"} ${nounOf(plot)}s`]);
  link.dataset.help = `Add, move or remove ${nounOf(plot)}s. ${hintOf(plot)} Undo takes a change back.`;
  link.onclick = () => {
    if (!picking.delete(plot.name)) picking.add(plot.name);
    render(plot);
    plot.host.querySelector(".pick-tops .link").focus();
  };
  return [element("span", "pick-tops", active ? [hintOf(plot), link] : [link])];
}

plotKinds.topPicking = {
  after(plot) {
    plot.host.classList.toggle("picking-tops", picking.has(plot.name));
    if (!picking.has(plot.name)) layer(plot.host, "top-asking").replaceChildren();
    placeHandles(plot);
  },
  tapped: (plot, event) => picking.has(plot.name) && askName(plot, event),
};

on("zoomed", () => plots.forEach((plot) => plot.host.querySelector(".top-form")?.remove()));
on("changed", ({ topic }) => topic === "layout" && picking.clear());
