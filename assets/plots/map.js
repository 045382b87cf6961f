// Paints the map of wells on the canvas, so thousands of wells stay quick. It tells the server what its frame shows, and
// the server lays the symbols out (components/pages/field/map.py).

import { setProps } from "../base/dash.js";
import { element, layer } from "../base/dom.js";
import { on } from "../base/events.js";
import { edit, state } from "../state/study.js";
import { same } from "../state/values.js";
import { frameOf, pointed } from "./frames.js";
import { BRUSHES, outline, paintCanvas, penOf } from "./painter.js";
import { onGraph } from "./plotly.js";
import { changeView, plotKinds, plots, viewIn } from "./plots.js";
import { readingRow, showReadout } from "./readout.js";

const DOUBLE_CLICK_MS = 400;
const [ROUTE, LASSOED] = ["#1c7ed6", "#e8590c"];
const TURN = 2 * Math.PI;

const wellsOf = (plot) => plot.figure.data.find((trace) => trace.painted === "wells");
const route = () => state.study.field.route;

function stroke(pen, points, colour, width) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

function disc(pen, [x, y], radius, from = 0, to = 1) {
  pen.beginPath();
  if (to - from < 1) pen.moveTo(x, y);
  pen.arc(x, y, radius, (from - 0.25) * TURN, (to - 0.25) * TURN);
}

const textSize = ({ host }) => parseFloat(getComputedStyle(host).getPropertyValue("--small"));

function scaleBar(pen, { x, y }, [length, title], size) {
  const [left, low] = [x.start + 14, y.start + y.length - 12];
  const right = left + x.pixel(length) - x.pixel(0);
  const corners = [left, left, right, right].map((across, n) => [across, low - [5, 0, 0, 5][n]]);
  stroke(pen, corners, pen.fillStyle, 1.5);
  pen.fillText(title, left + 5, low - size / 2 - 3);
  pen.fillText("↑ N", x.start + x.length - 3 * size, y.start + size);
}

BRUSHES.wells = (pen, wells, [across, down], _lit, plot) => {
  const style = getComputedStyle(plot.host);
  const [ink, muted, size] = [style.color, "#868e96", textSize(plot)];
  const font = (bold) => `${bold ? 600 : 400} ${size}px ${style.fontFamily}`;
  const pixel = ([x, y]) => [across(x), down(y)];
  const spots = wells.places.map(pixel);
  pen.textBaseline = "middle";

  for (const trace of wells.traces.filter((each) => each.length)) {
    stroke(pen, trace.map(pixel), muted, 1.2);
    Object.assign(pen, { fillStyle: muted }).fillRect(across(trace[0][0]) - 2, down(trace[0][1]) - 2, 4, 4);
  }
  const stops = route().map((id) => spots[wells.ids.indexOf(id)]);
  stroke(pen, stops.filter(Boolean), ROUTE, 2);

  plot.marks = wells.symbols.map((each, n) => ({ ...each, n, at: spots[n].map((at, side) => at + each.shift[side]) }));
  for (const { n, at } of plot.marks.filter(({ side }) => side)) {
    stroke(pen, [spots[n], at], muted, 0.7);
    disc(pen, spots[n], 1.6);
    Object.assign(pen, { fillStyle: ink }).fill();
  }
  for (const { n, at, radius: own, side, slices, label } of plot.marks) {
    let from = 0;
    for (const [colour, share] of slices) {
      disc(pen, at, own, from, from + share);
      Object.assign(pen, { fillStyle: colour }).fill();
      from += share;
    }
    const ring = viewIn(plot).wells?.includes(wells.ids[n]) ? LASSOED : stops.includes(spots[n]) ? ROUTE : null;
    disc(pen, at, own);
    Object.assign(pen, { strokeStyle: ring ?? ink, lineWidth: ring ? 2.5 : own > 3 ? 0.8 : 0.3 }).stroke();
    if (!side) continue;
    Object.assign(pen, { fillStyle: ink, font: font(wells.fitted[n]), textAlign: side > 0 ? "left" : "right" });
    pen.fillText(label, at[0] + side * (own + 3), at[1]);
  }
  Object.assign(pen, { fillStyle: ink, font: font(false), textAlign: "left" });
  if (wells.bar) scaleBar(pen, frameOf(plot.graph), wells.bar, size);
};

/** The place among the wells of the one whose symbol is under the pointer, or -1. */
function wellUnder(plot, event) {
  const host = plot.host.getBoundingClientRect();
  const away = ({ at }) => Math.hypot(at[0] + host.left - event.clientX, at[1] + host.top - event.clientY);
  const near = (plot.marks ?? []).filter((mark) => away(mark) <= mark.radius + 4);
  return near.sort((a, b) => away(a) - away(b))[0]?.n ?? -1;
}

function hover(plot, event) {
  const [wells, n] = [wellsOf(plot), event.buttons || !pointed(plot.graph, event) ? -1 : wellUnder(plot, event)];
  plot.host.classList.toggle("on-well", n >= 0);
  if (n < 0) return showReadout(plot, event);
  const shares = wells.facies.flatMap(([title, colour], facies) =>
    wells.shares[n][facies] >= 0.005 ? readingRow(colour, title, `${Math.round(100 * wells.shares[n][facies])}%`) : [],
  );
  const { title, words } = wells.values ?? {};
  showReadout(plot, event, [
    element("div", "depth", [`${wells.names[n]} · ${wells.fitted[n] ? "fitted" : "predicted"}`]),
    ...(title ? [readingRow(wells.symbols[n].slices[0]?.[0], title, words[n] || "–")] : []),
    ...(shares.length ? shares : [element("div", "note", ["No facies in this zone"])]),
  ]);
}

function lasso(plot, corners) {
  const { x, y } = frameOf(plot.graph);
  const path = outline(corners?.x ?? [], corners?.y, [x.pixel, y.pixel]);
  const inside = ({ at }) => penOf(plot, false).isPointInPath(path, at[0] * devicePixelRatio, at[1] * devicePixelRatio);
  const ids = plot.marks.filter(inside).map(({ n }) => wellsOf(plot).ids[n]);
  changeView(plot, { wells: ids });
  setProps({ lasso: plot.name }, { data: ids });
  paintCanvas(plot);
}

function colourKey({ values }) {
  if (!values) return [];
  const ramp = element("span", "ramp", [], { background: `linear-gradient(to right, ${values.ramp.join(", ")})` });
  return values.words.some(Boolean)
    ? [element("b", "", [values.title]), values.ends[0], ramp, values.ends[1]]
    : [element("b", "", [values.title]), "No well has a value in this zone."];
}

function tellFrame(plot) {
  const { x, y } = frameOf(plot.graph);
  const data = {
    view: plot.figure.layout.uirevision,
    x: [...x.range],
    y: [...y.range],
    size: [x.length, y.length],
    text: textSize(plot),
  };
  if (!same(data, plot.told)) setProps({ zoom: plot.name }, { data });
  plot.told = data;
}

plotKinds.map = {
  once(plot) {
    onGraph(plot.graph, "relayout", () => tellFrame(plot));
    if (viewIn(plot).wells) setProps({ lasso: plot.name }, { data: viewIn(plot).wells });
    for (const name of ["pointermove", "pointerleave"])
      plot.graph.addEventListener(name, (event) => hover(plot, event));
    onGraph(plot.graph, "selected", (event) => event?.lassoPoints && lasso(plot, event.lassoPoints));
    plot.graph.addEventListener("facieslab:double", () => lasso(plot, null));
  },
  after(plot) {
    layer(plot.host, "map-key").replaceChildren(...colourKey(wellsOf(plot)));
    tellFrame(plot);
  },
  tapped(plot, event) {
    const id = wellsOf(plot).ids[wellUnder(plot, event)];
    const again = id === plot.tappedWell?.id && event.timeStamp - plot.tappedWell?.time < DOUBLE_CLICK_MS;
    plot.tappedWell = { id, time: event.timeStamp };
    if (!id || again) return;
    const ids = route().includes(id) ? route().filter((each) => each !== id) : [...route(), id];
    edit([[["field", "route"], ids]]);
  },
};

on("changed", () => plots.forEach((plot) => plot.figure?.map && plot.host.isConnected && paintCanvas(plot)));
