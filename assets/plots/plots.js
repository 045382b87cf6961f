// Draws the figures that the server sends to a `plot` box (components/framework/plots.py).

import { callbackContext, expose, setProps } from "../base/dash.js";
import { byId, element } from "../base/dom.js";
import { tell } from "../base/events.js";
import { ask } from "../base/server.js";
import { link } from "../state/address.js";
import { state } from "../state/study.js";
import { numbers } from "./arrays.js";
import { frameOf, pointed } from "./frames.js";
import { cornersOf, hoverPoints, paintCanvas } from "./painter.js";
import { drawGraph, hasPlotly, hoveredData, loadPlotly, onGraph, purgeGraph } from "./plotly.js";

const PRESENTING_SCALE = 1.3;
/** An axis with more names than this has no room for larger type. */
const MOST_LARGE_LABELS = 12;
const DOUBLE_CLICK_MS = 400;
const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  modeBarButtonsToRemove: ["select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"],
};

/** The plots on the page, by name: {name, host, graph, figure}. */
export const plots = new Map();
/** Figures of a special kind carry its name as a key. A kind may have `before`, `after`, `once`,
 * `tapped` and `clicked` steps, and may `draw` in Plotly's place. Every kind hears of a tap, and only the first of the
 * click. */
export const plotKinds = {};
const kindsOf = (figure) =>
  Object.keys(plotKinds)
    .filter((kind) => kind in figure)
    .map((kind) => plotKinds[kind]);

function watchClicks(plot) {
  let down = null;
  let clickedAt = 0;
  plot.graph.addEventListener(
    "pointerdown",
    (event) => {
      down = event;
    },
    true,
  );
  // Plotly covers the page while the button is down, so the release is heard on the document.
  plot.released = (event) => {
    const still = down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 4;
    const point = still && event.button === 0 && !down.target.closest(".modebar") && pointed(plot.graph, event);
    down = null;
    if (!point) return;
    if (event.timeStamp - clickedAt < DOUBLE_CLICK_MS) plot.graph.dispatchEvent(new Event("facieslab:double"));
    clickedAt = event.timeStamp;
    for (const kind of kindsOf(plot.figure)) kind.tapped?.(plot, event);
    const handler = kindsOf(plot.figure).find((kind) => kind.clicked);
    if (handler) handler.clicked(plot, point);
    else if (!plot.figure.depth)
      setProps({ clicked: plot.name }, { data: { ...point, customdata: hoveredData(plot.graph), time: Date.now() } });
  };
}
document.addEventListener("pointerup", (event) => plots.forEach((plot) => plot.released(event)), true);

function mount(name, host) {
  for (const old of plots.values()) {
    if (old.host.isConnected && old.name !== name) continue;
    old.watcher.disconnect();
    purgeGraph(old.graph);
    plots.delete(old.name);
  }
  /** @type {any} */
  const plot = { name, host, graph: element("div", "graph") };
  host.replaceChildren(plot.graph);
  plot.watcher = new ResizeObserver(() => plot.size !== `${host.clientWidth} ${host.clientHeight}` && render(plot));
  plot.watcher.observe(host);
  watchClicks(plot);
  plots.set(name, plot);
  return plot;
}

function enlarge(layout) {
  const fonts = (part) => {
    for (const [key, value] of Object.entries(part)) {
      if (key.endsWith("font") && value?.size) value.size *= PRESENTING_SCALE;
      else if (value && typeof value === "object" && !(value.ticktext?.length > MOST_LARGE_LABELS)) fonts(value);
    }
  };
  fonts(layout);
  for (const side of ["l", "b"]) layout.margin[side] *= PRESENTING_SCALE;
}

/** What the user has zoomed to and lassoed in a plot whose axes have a name, Plotly's `uirevision`. A link holds it. */
export function viewIn({ name, figure }) {
  const view = state.linked[`plot ${name}`];
  return view && view.axes === figure.layout.uirevision ? view : {};
}

export function changeView(plot, changes) {
  const axes = plot.figure.layout.uirevision;
  if (axes) link(`plot ${plot.name}`, { ...viewIn(plot), ...changes, axes });
}

function keepZoom(plot, change) {
  const { x, y } = frameOf(plot.graph) ?? {};
  if (Object.keys(change).some((key) => /axis\.range\[/.test(key)))
    changeView(plot, { x: [...x.range], y: [...y.range] });
}

function drawWithPlotly(plot, kinds) {
  const { host, graph, figure } = plot;
  plot.painted = figure.data.filter((trace) => trace.painted);
  const data = [...figure.data.filter((trace) => !trace.painted), ...cornersOf(plot.painted)];
  const layout = { ...structuredClone(figure.layout), width: host.clientWidth, height: host.clientHeight };
  for (const side of ["x", "y"])
    if (viewIn(plot)[side]) Object.assign(layout[`${side}axis`], { range: viewIn(plot)[side], autorange: false });
  const drawing = { data, layout, config: { ...CONFIG, ...figure.config } };
  kinds.forEach((kind) => kind.before?.(plot, drawing));
  if (document.documentElement.classList.contains("presenting")) enlarge(layout);

  // When only painted traces have changed, as with a new k, Plotly has nothing to do.
  const content = JSON.stringify(drawing);
  if (content !== plot.content) drawGraph(graph, JSON.parse(content));
  plot.content = content;
  if (!plot.drawn) {
    for (const name of ["relayouting", "relayout"])
      onGraph(graph, name, () => {
        plot.content = null;
        paintCanvas(plot);
      });
    onGraph(graph, "relayout", (change) => keepZoom(plot, change));
    // Plotly would go back to the ranges that it was last given, which are the user's own.
    graph.addEventListener("facieslab:double", () => {
      changeView(plot, { x: undefined, y: undefined });
      if (plot.figure.layout.uirevision) setTimeout(() => render(plot));
    });
    for (const name of ["pointermove", "pointerleave"])
      graph.addEventListener(name, (event) => hoverPoints(plot, event));
  }
  paintCanvas(plot);
}

const ownDrawing = (figure) => kindsOf(figure).find((kind) => kind.draw)?.draw;

export function render(plot) {
  const { host, figure } = plot;
  plot.size = `${host.clientWidth} ${host.clientHeight}`;
  if (!figure || !host.clientWidth || !host.clientHeight) return;
  const kinds = kindsOf(figure);
  (ownDrawing(figure) ?? drawWithPlotly)(plot, kinds);
  if (!plot.drawn) kinds.forEach((kind) => kind.once?.(plot));
  plot.drawn = true;
  kinds.forEach((kind) => kind.after?.(plot));
  host.dataset.drawn = Number(host.dataset.drawn ?? 0) + 1;
  tell("drawn", plot);
}

/** The figure that each box is waiting for Plotly to draw. */
const waiting = new WeakMap();
let held = null;

/** Plotly's first drawings take a good part of a second, so a new page's tracks go before them. */
export function holdPlotlyFor(promise) {
  const own = promise.then(() => {
    if (held === own) held = null;
  });
  held = own;
}

export const drawPlot = (figure) => showFigure(callbackContext().inputs_list[0].id.plot, figure);
export function showFigure(name, figure) {
  const host = byId(`plot-${name}`);
  if (!figure || !host) return;
  waiting.delete(host);
  if ("blank" in figure) return void host.replaceChildren(element("div", "empty", [figure.blank]));
  if (!ownDrawing(figure) && (held || !hasPlotly())) {
    waiting.set(host, figure);
    // If the server has gone, this request finds that out, and the page is drawn again on its return.
    const lost = () => ask("api/ping").catch(() => {});
    const shown = () => host.isConnected && showFigure(name, waiting.get(host));
    return void Promise.resolve(held).then(loadPlotly).then(shown, lost);
  }
  const known = plots.get(name);
  const alike = known?.graph.parentNode === host && ownDrawing(known.figure) === ownDrawing(figure);
  const plot = alike ? known : mount(name, host);
  plot.figure = figure;
  render(plot);
}

// A canvas does not follow the theme by itself.
new MutationObserver(() => plots.forEach(render)).observe(document.documentElement, {
  attributeFilter: ["data-mantine-color-scheme"],
});

expose({ drawPlot, plots, numbers, frameOf });
