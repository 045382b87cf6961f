// Puts the viewer's figures together from their stored pieces (core/exports/viewer/figures.py).

import { numbers } from "../plots/arrays.js";
import { named } from "./pool.js";

/** A column's trace, moved this far to the right. */
function moved(trace, left) {
  const x = numbers(trace.x).map((value) => value + left);
  const across = trace.across?.map((value) => value + left);
  return { ...trace, across, x: Array.isArray(x) ? x : named(x, `${JSON.stringify(trace.x)} ${left}`) };
}

/** The tracks, with these columns in the frame's last slots. The first is the chosen algorithm's. */
export function tracksFigure({ data, depth }, columns) {
  const slots = depth.tracks.slice(-columns.length);
  const headers = columns.map(({ header }, n) => ({ ...slots[n], ...header, left: slots[n].left, strong: n === 0 }));
  const traces = columns.flatMap((column, n) => column.data.map((trace) => moved(trace, slots[n].left)));
  return {
    // The lines of the tops stay on top.
    data: [...data.slice(0, -1), ...traces, data.at(-1)],
    depth: { ...depth, tracks: [...depth.tracks.slice(0, -columns.length), ...headers] },
  };
}

/** The biplot, with its points in the colours of these facies. */
export function biplotFigure({ figure, samples }, { groups, rows }) {
  if (!samples) return figure;
  let end = 0;
  const traces = groups.map(({ count, ...style }) => {
    end += count;
    const own = numbers(rows).slice(end - count, end);
    const taken = (key) => own.map((row) => numbers(samples.points[key])[row]);
    return { ...samples.points, ...style, x: taken("x"), y: taken("y"), customdata: taken("customdata") };
  });
  return { ...figure, data: [...traces, ...figure.data] };
}

function isInside(x, y, lasso) {
  let inside = false;
  for (let n = 0, last = lasso.x.length - 1; n < lasso.x.length; last = n++) {
    const share = (y - lasso.y[n]) / (lasso.y[last] - lasso.y[n]);
    if (lasso.y[n] > y !== lasso.y[last] > y && x < lasso.x[n] + share * (lasso.x[last] - lasso.x[n])) inside = !inside;
  }
  return inside;
}

/** The depths of every sample inside a lasso, whether or not thinning drew it, joined where they touch. */
export function lassoed(samples, lasso) {
  const [xs, ys, tops, bases] = [samples.points.x, samples.points.y, samples.top_m, samples.base_m].map(numbers);
  const lit = { top_m: [], base_m: [], samples: 0 };
  xs.forEach((x, n) => {
    if (!isInside(x, ys[n], lasso)) return;
    lit.samples++;
    if (lit.base_m.at(-1) >= tops[n]) lit.base_m.pop();
    else lit.top_m.push(tops[n]);
    lit.base_m.push(bases[n]);
  });
  return lit;
}
