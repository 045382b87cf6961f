// Paints a figure's `painted` traces, such as point clouds, on a canvas under Plotly's axes. They change with every move
// of k. As SVG, Plotly takes half a second over a cloud, and its WebGL is missing from the remote desktops that many
// geoscientists use.

import { element } from "../base/dom.js";
import { numbers } from "./arrays.js";
import { frameOf, pointed } from "./frames.js";
import { showReadout } from "./readout.js";
import { zooms } from "./zooms.js";

const REACH_PX = 8;

export const isDark = () => document.documentElement.dataset.mantineColorScheme === "dark";

/** Whether a colour, such as coal's, is lost in the dark theme. What has it is then outlined in `EDGE`. */
export const isLost = (colour) => isDark() && /^#([0-3].){3}$/.test(colour);
export const EDGE = "#adb5bd";

const scales = ({ graph }) => [frameOf(graph).x.pixel, frameOf(graph).y.pixel];

export function outline(xs, ys, [x, y]) {
  const path = new Path2D();
  xs.forEach((value, n) => path.lineTo(x(value), y(ys[n])));
  return path;
}

/** How each kind of `painted` trace is painted. A kind of figure may add its own. */
export const BRUSHES = {
  points(pen, trace, [x, y], lit) {
    const [xs, ys, marks] = [numbers(trace.x), numbers(trace.y), numbers(trace.customdata)];
    const lost = isLost(trace.colour);
    Object.assign(pen, { fillStyle: trace.colour, strokeStyle: lost ? EDGE : trace.colour });
    trace.lit = 0;
    xs.forEach((value, n) => {
      const [across, down] = [x(value), y(ys[n])];
      const bright = !lit || lit(across, down, marks[n]);
      trace.lit += bright;
      pen.globalAlpha = bright ? 0.75 : 0.06;
      pen.beginPath();
      pen.arc(across, down, trace.size / 2, 0, 2 * Math.PI);
      if (!trace.hollow) pen.fill();
      if (trace.hollow || lost) pen.stroke();
    });
    pen.globalAlpha = 1;
  },
};

/** Which points are lit: those in the lasso, or else those within the depth zoom. */
function litPoints(plot, pen, axes) {
  const { cloud } = plot.figure;
  if (plot.lasso) {
    const path = outline(plot.lasso.x, plot.lasso.y, axes);
    return (x, y) => pen.isPointInPath(path, x * devicePixelRatio, y * devicePixelRatio);
  }
  const zoom = cloud && zooms.get(cloud.view)?.map((depth) => depth * cloud.perMetre);
  return zoom && ((_x, _y, depth) => depth >= zoom[0] && depth <= zoom[1]);
}

/** The pen of a plot's canvas, which fills its graph. `afresh` clears it. */
export function penOf(plot, afresh = true) {
  plot.canvas ??= plot.host.insertBefore(element("canvas", "painted"), plot.graph);
  const pen = plot.canvas.getContext("2d");
  if (!afresh) return pen;
  const { width, height } = frameOf(plot.graph);
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (size.width !== plot.canvas.width || size.height !== plot.canvas.height) Object.assign(plot.canvas, size);
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export function paintCanvas(plot) {
  const { x, y } = frameOf(plot.graph) ?? {};
  if (!x || !(plot.canvas || plot.painted.length)) return;
  const pen = penOf(plot);
  pen.rect(x.start, y.start, x.length, y.length);
  pen.clip();
  const axes = scales(plot);
  const lit = litPoints(plot, pen, axes);
  for (const trace of plot.painted) BRUSHES[trace.painted](pen, trace, axes, lit, plot);
}

/** An unseen Plotly trace at the corners of the painted points, so that the axes hold them and a lasso works. */
export function cornersOf(painted) {
  const clouds = painted.filter((trace) => trace.painted === "points");
  const ends = (side) => [Math.min, Math.max].map((end) => end(...clouds.map((trace) => end(...numbers(trace[side])))));
  const unseen = { type: "scatter", mode: "markers", hoverinfo: "skip", opacity: 0 };
  return clouds.length ? [{ ...unseen, x: ends("x"), y: ends("y") }] : [];
}

/** The painted point under the pointer, as its `trace` and its place `n` in that; or null. */
export function nearestPoint(plot, event) {
  const box = plot.host.getBoundingClientRect();
  const [across, down, [x, y]] = [event.clientX - box.left, event.clientY - box.top, scales(plot)];
  let best = { distance: REACH_PX, trace: null, n: 0 };
  for (const trace of plot.painted.filter((each) => each.painted === "points")) {
    numbers(trace.x).forEach((value, n) => {
      const distance = Math.hypot(x(value) - across, y(numbers(trace.y)[n]) - down);
      if (distance < best.distance) best = { distance, trace, n };
    });
  }
  return best.trace && best;
}

/** Show the name and value of the painted point under the pointer. */
export function hoverPoints(plot, event) {
  showReadout(plot, event);
  const best = !event.buttons && pointed(plot.graph, event) && nearestPoint(plot, event);
  if (!best) return;
  const { meta, reads, decimals, customdata } = best.trace;
  const words = reads.replace("{}", numbers(customdata)[best.n].toFixed(decimals));
  showReadout(plot, event, [element("div", "depth", [meta]), words]);
}
