// Depth tracks (core/drawing/screen/tracks.py): shared zoom, headers, the lithology legend and lit depths.

import { callbackContext, expose, setProps } from "../base/dash.js";
import { byId, element, layer, onceDrawn, updateChildren } from "../base/dom.js";
import { on, tell } from "../base/events.js";
import { same } from "../state/values.js";
import { numbers } from "./arrays.js";
import { corner, remark } from "./depth_switch.js";
import { axisRange, shownDepth, zoomOf } from "./depths.js";
import { setFrame } from "./frames.js";
import { watchHover } from "./hover.js";
import { plotKinds, plots, render } from "./plots.js";
import { MARGIN_ROWS, nameTops, rowHeight } from "./top_names.js";
import { pickingLink } from "./tops.js";
import { paintTracks } from "./track_canvas.js";
import { watchGestures } from "./track_gestures.js";
import { zooms } from "./zooms.js";

const SETTLE_MS = 120;
const THINNEST_VIEW_M = 0.5;
const THINNEST_PHOTO_M = 0.1;

const hasPictures = (figure) => figure.data.some((shape) => shape.painted === "picture");
const shownRange = ({ view, home }) => zooms.get(view) ?? home;

export function zoomTo(view, range) {
  if (range) zooms.set(view, range);
  else zooms.delete(view);
  plots.forEach((plot) => plot.figure?.depth?.view === view && plot.host.isConnected && render(plot));
  tell("zoomed", view);
}

function scaleRow({ label, unit, colour, left, right, points }, place) {
  // Points on another curve's track share its scale, so they need no ends of their own.
  const bare = points && place > 0;
  const name = element("button", "scale-name", [label, element("span", "unit", [unit ? ` ${unit}` : ""])]);
  name.onclick = () => tell("scale", label);
  name.title = `${label} ${unit}`;
  const row = element(
    "div",
    ["scale", points && "points", bare && "bare"].filter(Boolean).join(" "),
    bare ? [name] : [element("span", "", [left]), name, element("span", "", [right])],
  );
  row.style.setProperty("--pen", colour);
  return row;
}

function heading(track) {
  if (track.scales) return track.scales.map(scaleRow);
  const title = element("div", track.strong ? "track-title strong" : "track-title", [track.title]);
  return [
    title,
    ...track.subtitle
      .split("\n")
      .filter(Boolean)
      .map((line) => element("div", line.endsWith("…") ? "track-subtitle waiting" : "track-subtitle", [line])),
  ];
}

function swatch({ colour, path, tile }) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${tile}" height="${tile}"><path d="${path}" fill="#3d4349" opacity=".75"/></svg>`;
  return element("span", "swatch rock", [], {
    background: `url("data:image/svg+xml,${encodeURIComponent(svg)}") ${colour}`,
  });
}

/** Lay out the headers and the legend, and return the room that they take. */
function frame(plot, [first, last]) {
  const {
    host,
    figure: { depth },
  } = plot;
  const percent = (value) => `${(100 * value) / (last - first)}%`;
  const heads = depth.tracks.map((track, n) => {
    const gap = track.left - (n ? depth.tracks[n - 1].left + depth.tracks[n - 1].width : first);
    const head = element("div", "track-head", heading(track), {
      width: percent(track.width),
      marginLeft: percent(gap),
    });
    if (track.title) {
      head.title = [track.title, track.subtitle, track.help].filter(Boolean).join(" · ");
      head.dataset.help = head.title;
    }
    return head;
  });
  // A title may reach half-way to its neighbours, and beyond that it wraps.
  const reach = Math.min(...depth.groups.map(({ gap }) => gap)) / 2;
  const titles = depth.groups
    .filter((group) => group.title)
    .map(({ title, left, width }) => {
      const words = element("div", "", [title], { marginInline: `${(-90 * reach) / width}%` });
      return element("div", "group-title", [words], { left: percent(left - first), width: percent(width) });
    });
  const gaps = depth.groups
    .filter((group) => group.apart)
    .map(({ apart, left, width, gap }) =>
      element("div", "gap-title", [apart], { left: percent(left + width - first), width: percent(gap) }),
    );
  const header = layer(host, "track-header");
  const axis = corner(header, depth, () => zoomTo(depth.view, depth.span));
  const margin = depth.section && depth.tops.length ? MARGIN_ROWS * rowHeight(host) : 2;
  header.style.right = `${margin}px`;
  const row = layer(header, "heads");
  updateChildren(row, [...titles, ...gaps, ...heads]);
  const titleHeights = [...row.querySelectorAll(".group-title")].map((title) => title.offsetHeight + 4);
  row.style.paddingTop = `${Math.max(0, ...titleHeights)}px`;

  const rocks = new Map(depth.tracks.flatMap((track) => track.legend ?? []).map((rock) => [rock.name, rock]));
  const legend = layer(host, "rock-legend");
  updateChildren(legend, [
    ...[...rocks.values()].map((rock) => element("span", "", [swatch(rock), rock.name])),
    ...remark(depth),
    ...pickingLink(plot),
  ]);
  return { l: axis.offsetWidth, r: margin, t: header.offsetHeight + 3, b: legend.offsetHeight + 5 };
}

function litShapes({ lit, figure: { depth } }) {
  if (lit?.view !== depth.view) return [];
  const [tops, bases, [left, right]] = [numbers(lit.top_m), numbers(lit.base_m), depth.across];
  const boxes = (from, to) => ({
    painted: "boxes",
    y: from.flatMap((top, n) => [top, to[n]].map((metres) => shownDepth(depth, metres))),
  });
  // The rest is veiled, so that the lit depths keep their true colours.
  const veil = { meta: "unlit", x: [left, right], colour: "--card", opacity: 0.72 };
  const mark = { meta: "lit", x: [left, left + (right - left) / 80], colour: "#e8590c" };
  return [
    { ...boxes([depth.span[0], ...bases], [...tops, depth.span[1]]), ...veil },
    { ...boxes([...tops], [...bases]), ...mark },
  ];
}

function zoomByHand({ figure }, range) {
  const { depth } = figure;
  if (!range) return zoomTo(depth.view, null);
  const [top, base] = range;
  const [first, last] = axisRange(depth, [
    Math.min(depth.span[0], depth.home[0]),
    Math.max(depth.span[1], depth.home[1]),
  ]);
  const thinnest = hasPictures(figure) ? THINNEST_PHOTO_M : THINNEST_VIEW_M;
  const height = Math.min(Math.max(base - top, thinnest * depth.scale), last - first);
  const start = Math.min(Math.max((top + base - height) / 2, first), last - height);
  zoomTo(depth.view, zoomOf(depth, [start, start + height]));
}

plotKinds.depth = {
  draw(plot) {
    const { host, graph, figure } = plot;
    const { depth } = figure;
    const [top, base] = shownRange(depth);
    if (base <= depth.span[0] || top >= depth.span[1]) zooms.delete(depth.view);
    const ranges = { across: depth.across, down: axisRange(depth, shownRange(depth)) };
    const size = { width: host.clientWidth, height: host.clientHeight };
    setFrame(graph, { ...size, ...ranges, margin: frame(plot, depth.across) });
    const moved = paintTracks(plot, [...figure.data, ...litShapes(plot)]);
    if (moved || !same(depth.tops, plot.named)) nameTops(plot);
    plot.named = depth.tops;
  },
  once(plot) {
    plot.host.classList.add("tracks");
    watchGestures(plot, (range) => zoomByHand(plot, range));
    watchHover(plot);
  },
  after(plot) {
    const { depth } = plot.figure;
    const [top_m, base_m] = shownRange(depth);
    clearTimeout(plot.detail);
    if (same([top_m, base_m], depth.window) || same([depth.view, top_m, base_m], plot.asked)) return;
    plot.detail = setTimeout(() => {
      plot.asked = [depth.view, top_m, base_m];
      if (plot.host.isConnected)
        setProps({ zoom: plot.name }, { data: zooms.has(depth.view) ? { view: depth.view, top_m, base_m } : null });
    }, SETTLE_MS);
  },
};

on("decoded", () => {
  for (const plot of plots.values()) {
    if (!plot.figure?.depth || !plot.host.isConnected || !hasPictures(plot.figure)) continue;
    plot.setting = null;
    render(plot);
  }
});

on("scale", (name) => {
  if (!byId("track-menu-open")) return;
  onceDrawn("#scale-curve", () => setProps("scale-curve", { value: name }));
  setProps("track-menu", { opened: true });
});

export function lightDepths(lit) {
  const plot = plots.get(callbackContext().inputs_list[0].id.lit);
  if (!plot?.figure || (!lit && !plot.lit)) return;
  plot.lit = lit;
  render(plot);
}

/** "Zoom to core": each click goes to the next depth range, and the last goes back out. */
export function zoomInTurn({ view, ranges }) {
  const stops = JSON.parse(ranges);
  zoomTo(view, stops[stops.findIndex((stop) => same(stop, zooms.get(view))) + 1] ?? null);
}

expose({ lightDepths, zoomInTurn });
