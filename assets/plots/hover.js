// One hover reads every track, from the readings that come with the figure.

import { element, layer } from "../base/dom.js";
import { tell } from "../base/events.js";
import { numbers } from "./arrays.js";
import { referenceTitle } from "./depth_switch.js";
import { groupAt, measuredDepth, shownDepth } from "./depths.js";
import { frameOf, pointed } from "./frames.js";
import { nearestSample, readAt } from "./readings.js";
import { readingRow, showReadout } from "./readout.js";

const REACH_PX = 4;

function unpacked(reading) {
  reading.depths ??= numbers(reading.edges ?? reading.depth);
  reading.held ??= numbers(reading.codes ?? reading.values);
  return reading;
}

/** The depth that is named and read: that of the first curve's nearest sample, if one is near. */
function sampledDepth(readings, depth, reach) {
  const curve = readings.find((reading) => !reading.names && !reading.points);
  return curve?.depths[nearestSample(curve, depth, reach)] ?? depth;
}

function rows(figure, point, pixel) {
  const { tracks, groups, unit, perMetre } = figure;
  const group = groupAt(figure, point.x);
  const metres = measuredDepth(figure, point);
  if (Number.isNaN(metres)) return [element("div", "note", ["The hole is never at this level."])];
  const beside = measuredDepth(figure, { x: point.x, y: point.y + REACH_PX * pixel }, metres);
  const [y, reach] = [metres * perMetre, Math.abs(beside - metres) * perMetre || 0];
  const readings = tracks
    .filter((track) => track.group === group)
    .flatMap((track) => track.readings)
    .map(unpacked);
  const depth = sampledDepth(readings, y, reach);
  const shown = (value) => value.toFixed(2);
  const lines = [];
  const notes = new Set();
  for (const reading of readings) {
    const found = readAt(reading, depth, reach);
    if (found && !reading.label) notes.add(found.words);
    else if (found) {
      const label = shown(found.depth) === shown(depth) ? reading.label : `${reading.label} at ${shown(found.depth)}`;
      lines.push(readingRow(found.colour, label, found.words));
    }
  }
  const onAxis = shownDepth(figure, depth / perMetre, group) - groups[group].shift;
  const also = figure.reference === "md" ? "" : ` MD · ${shown(onAxis)} ${figure.axisUnit} ${referenceTitle(figure)}`;
  const title = `${groups[group].title} ${shown(depth)} ${unit}${also}`.trim();
  return [element("div", "depth", [title]), ...lines, ...[...notes].map((note) => element("div", "note", [note]))];
}

export function watchHover(plot) {
  const line = Object.assign(layer(plot.host, "crosshair"), { hidden: true });
  const hover = (event) => {
    const point = event.type === "pointermove" && !event.buttons && pointed(plot.graph, event);
    const { y } = frameOf(plot.graph);
    const { figure } = plot;
    const lines = point ? rows(figure.depth, point, Math.abs(y.value(1) - y.value(0))) : [];
    // A listener may add to the lines, as that of the core photographs does.
    if (point)
      tell("hovered", {
        figure,
        group: groupAt(figure.depth, point.x),
        metres: measuredDepth(figure.depth, point),
        lines,
      });
    showReadout(plot, event, lines);
    line.hidden = !point;
    if (point) line.style.top = `${y.pixel(point.y)}px`;
  };
  for (const name of ["pointermove", "pointerleave"]) plot.graph.addEventListener(name, hover);
}
