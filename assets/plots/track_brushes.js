// How each shape of a track is painted (components/shared/tracks/traces.py). `look` is as in track_canvas.js.

import { numbers } from "./arrays.js";
import { EDGE, isLost } from "./painter.js";
import { decodedImage } from "./pictures.js";

const BEYOND_PX = 4;
const DOT_PX = 2;
const PATTERN_INK = "#3d4349bf";

/** Trace the points, breaking at NaN. Of a stretch above or below the view, only the ends are taken. */
function trace(pen, shape, { x, y }) {
  const [xs, ys] = [numbers(shape.x), numbers(shape.y)];
  const [top, base] = [y.value(y.start - BEYOND_PX), y.value(y.start + y.length + BEYOND_PX)];
  let drawing = false;
  pen.beginPath();
  for (let n = 0; n < xs.length; n++) {
    const depth = ys[n];
    if (Number.isNaN(xs[n] + depth)) drawing = false;
    else if (!drawing) {
      pen.moveTo(x.pixel(xs[n]), y.pixel(depth));
      drawing = true;
    } else {
      const above = depth < top && ys[n - 1] < top && ys[n + 1] < top;
      const below = depth > base && ys[n - 1] > base && ys[n + 1] > base;
      if (!(above || below) || Number.isNaN(xs[n + 1])) pen.lineTo(x.pixel(xs[n]), y.pixel(depth));
    }
  }
}

/** A fill that repeats what `draw` paints in a square of this many pixels. */
function tiled(pen, size, draw) {
  const side = Math.round(size * devicePixelRatio);
  const tile = new OffscreenCanvas(side, side).getContext("2d");
  tile.scale(side / size, side / size);
  draw(tile);
  const pattern = pen.createPattern(tile.canvas, "repeat");
  pattern.setTransform(new DOMMatrix().scale(1 / devicePixelRatio));
  return pattern;
}

const hatching = (pen) =>
  tiled(pen, 6, (tile) => {
    Object.assign(tile, { fillStyle: "#ffffff73" }).fillRect(0, 0, 6, 6);
    Object.assign(tile, { strokeStyle: "#fff", lineWidth: 1.8 }).stroke(new Path2D("M-1,1L1,-1M-1,7L7,-1M5,7L7,5"));
  });

const rock = (pen, { colour, pattern, tile: size }) =>
  tiled(pen, size, (tile) => {
    Object.assign(tile, { fillStyle: colour }).fillRect(0, 0, size, size);
    Object.assign(tile, { fillStyle: PATTERN_INK }).fill(new Path2D(pattern));
  });

const edged = (pen) => Object.assign(pen, { strokeStyle: EDGE, lineWidth: 0.7 });

/** The nearest edge between two pixels of the screen. */
export const snap = (pixel) => Math.round(Math.min(Math.max(pixel, -10), 1e4) * devicePixelRatio) / devicePixelRatio;

export const TRACK_BRUSHES = {
  line(pen, shape, frame, look) {
    trace(pen, shape, frame);
    Object.assign(pen, { strokeStyle: look.pen(shape.colour), lineWidth: shape.width, lineJoin: "bevel" });
    pen.setLineDash(shape.dash ?? []);
    pen.stroke();
    pen.setLineDash([]);
  },
  /** Upright lines, from the top of the figure's depths to their base. */
  rules(pen, shape, { x, y }, look) {
    const [top, base] = shape.y.map((depth) => snap(y.pixel(depth)));
    pen.fillStyle = look.pen(shape.colour);
    for (const across of shape.x) pen.fillRect(snap(x.pixel(across) - 0.5), top, 1, base - top);
  },
  dots(pen, shape, { x, y }, look) {
    const ys = numbers(shape.y);
    pen.fillStyle = look.fill(shape.colour);
    numbers(shape.x).forEach((across, n) => {
      pen.beginPath();
      pen.arc(x.pixel(across), y.pixel(ys[n]), DOT_PX, 0, 2 * Math.PI);
      pen.fill();
    });
  },
  area(pen, shape, frame, look) {
    trace(pen, shape, frame);
    pen.fillStyle = look.fill(shape.colour);
    pen.fill();
  },
  /** Depth intervals in a colour and a rock's pattern; with no colour, hatched. */
  boxes(pen, shape, { x, y }, look) {
    const [ends, [left, right]] = [numbers(shape.y), shape.x.map((across) => snap(x.pixel(across)))];
    pen.beginPath();
    for (let n = 0; n < ends.length; n += 2) {
      const [top, base] = [y.pixel(ends[n]), y.pixel(ends[n + 1])];
      if (Math.max(top, base) >= y.start && Math.min(top, base) <= y.start + y.length)
        pen.rect(left, top, right - left, base - top);
    }
    pen.fillStyle = shape.pattern ? rock(pen, shape) : shape.colour ? look.fill(shape.colour) : hatching(pen);
    pen.fill();
    if (isLost(shape.colour)) edged(pen).stroke();
  },
  stripes(pen, shape, { x, y }) {
    const [edges, [left, right]] = [numbers(shape.y), shape.x.map((across) => snap(x.pixel(across)))];
    const lost = shape.colours.map(isLost);
    numbers(shape.z).forEach((code, n) => {
      const [top, base] = [snap(y.pixel(edges[n])), snap(y.pixel(edges[n + 1]))];
      if (Number.isNaN(code) || top === base) return;
      pen.fillStyle = shape.colours[code];
      pen.fillRect(left, top, right - left, base - top);
      if (lost[code]) edged(pen).strokeRect(left, top, right - left, base - top);
    });
  },
  /** A photograph. Only its rows on show are drawn, since a zoom can make it far taller than a canvas can be. */
  picture(pen, shape, { x, y }) {
    const [[left, right], [top, base]] = [shape.x.map((across) => snap(x.pixel(across))), shape.y.map(y.pixel)];
    const [from, to] = [snap(Math.max(top, y.start - BEYOND_PX)), snap(Math.min(base, y.start + y.length + BEYOND_PX))];
    const image = to > from && decodedImage(shape.src);
    if (!image) return;
    const row = (pixel) => Math.min(Math.max((pixel - top) / (base - top), 0), 1) * image.height;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, row(from), image.width, row(to) - row(from), left, from, right - left, to - from);
  },
  /** A pale fill, which the dark theme dims. */
  zone(pen, shape, frame, look) {
    trace(pen, shape, frame);
    Object.assign(pen, { fillStyle: shape.colour }).fill();
    if (look.dark) Object.assign(pen, { fillStyle: "#000000b0" }).fill();
  },
};
