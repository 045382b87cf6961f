// The names of tops: over one well's tracks, or between the wells of a section and tied to their lines.

import { element, layer } from "../base/dom.js";
import { frameOf } from "./frames.js";

/** The room for names to the right of a section, in rows of text. */
export const MARGIN_ROWS = 9;
const LEADER_PX = 9;
const SMALLEST_SCALE = 0.85;
const FARTHEST_ROWS = 3;

export const rowHeight = (host) => 1.15 * parseFloat(getComputedStyle(host).getPropertyValue("--small"));

function overTracks({ host, graph, figure: { depth } }) {
  const { x: xaxis, y: yaxis } = frameOf(graph);
  const lowest = new Map();
  // All groups are of one well, so each top is named once, joined or not.
  const labels = depth.tops
    .filter((top) => depth.tops.find((each) => each.name === top.name && each.depth_m === top.depth_m) === top)
    .sort((a, b) => a.depth - b.depth)
    .flatMap((top) => {
      const y = yaxis.pixel(top.depth) - yaxis.start;
      const free = lowest.get(top.x) ?? -1;
      // Tops at one depth, as of a group and its first formation, stack; merely crowded ones wait for a zoom.
      const row = y >= free ? y : top.depth === lowest.get(`depth ${top.x}`) ? free : null;
      if (row === null || y < -1 || row > yaxis.length - 12) return [];
      lowest.set(top.x, row + rowHeight(host)).set(`depth ${top.x}`, top.depth);
      return element("span", "", [top.name], {
        left: `${xaxis.pixel(top.x) - 1}px`,
        top: `${yaxis.start + row + 1}px`,
      });
    });
  layer(host, "top-names").replaceChildren(...labels);
  // A name ends where it was told to, unless it would then run over the depth axis.
  const lefts = labels.map((label) => Math.max(label.offsetLeft, xaxis.start + label.offsetWidth));
  labels.forEach((label, n) => {
    label.style.left = `${lefts[n]}px`;
  });
}

/** No word is broken: a name that is too wide is set in smaller type or, failing that, down the gap. */
function fit(name) {
  const scale = name.clientWidth / name.scrollWidth;
  if (scale < SMALLEST_SCALE) name.classList.add("upright");
  else if (scale < 1) name.style.fontSize = `${scale * parseFloat(getComputedStyle(name).fontSize)}px`;
}

function betweenWells({ host, graph, figure: { depth } }) {
  const { x, y, width } = frameOf(graph);
  const height = rowHeight(host);
  const inView = (top) => y.pixel(top.depth) >= y.start - 1 && y.pixel(top.depth) <= y.start + y.length + 1;
  const room = (group) => (group === depth.groups.length - 1 ? Number.POSITIVE_INFINITY : depth.groups[group].gap);
  // Each line is named once, beside the well that has it in view and has most room.
  const byRoom = depth.tops.filter(inView).sort((a, b) => room(a.group) - room(b.group) || a.group - b.group);
  const named = new Set(new Map(byRoom.map((top) => [top.run, top])).values());

  const edge = (number) => x.pixel(depth.groups[number].left + depth.groups[number].width);
  const tops = depth.tops.filter((top) => named.has(top));
  const names = tops.map(({ name, group }) => {
    const right = group + 1 < depth.groups.length ? x.pixel(depth.groups[group + 1].left) : width;
    const left = edge(group) + LEADER_PX;
    return element("span", "tied", [name], { left: `${left}px`, maxWidth: `${Math.max(right - left - 1, 1)}px` });
  });
  // A long name wraps, so all are measured before any is placed.
  layer(host, "top-names").replaceChildren(...names);
  names.forEach(fit);
  const heights = names.map((name) => Math.max(name.offsetHeight, height));

  const free = depth.groups.map(() => y.start);
  const parts = tops.flatMap((top, n) => {
    const at = y.pixel(top.depth);
    const lowest = y.start + y.length + 2 - (heights[n] - height);
    const place = Math.max(Math.min(at, lowest), free[top.group]);
    if (place > Math.min(at + FARTHEST_ROWS * height, lowest)) return [];
    free[top.group] = place + heights[n];
    names[n].style.top = `${place}px`;
    const leader = element("i", "", [], {
      left: `${edge(top.group)}px`,
      top: `${at}px`,
      width: `${Math.hypot(LEADER_PX, place - at)}px`,
      rotate: `${Math.atan2(place - at, LEADER_PX)}rad`,
    });
    return [leader, names[n]];
  });
  layer(host, "top-names").replaceChildren(...parts);
}

export const nameTops = (plot) => (plot.figure.depth.section ? betweenWells : overTracks)(plot);
