// Core photographs in the dashboard. On their tab, a drag around the core crops a box, and a drag down the photograph
// describes a bed. The rock in a hover comes from the server.

import { setProps } from "../base/dash.js";
import { layer, targetOf } from "../base/dom.js";
import { ask } from "../base/server.js";
import { measuredDepth } from "../plots/depths.js";
import { frameOf, heightOf, pointed } from "../plots/frames.js";
import { plots } from "../plots/plots.js";
import { showRock } from "../plots/rock_photos.js";
import { endBand, showBand } from "../plots/track_gestures.js";
import { state } from "../state/study.js";

const THINNEST_BED_PX = 3;
const LEAST_CROP_PX = 12;

showRock({
  has: (well) => state.study.wells.some((each) => each.name === well && each.photos.length),
  async around(well, metres, shift) {
    const depth = { depth_m: metres - (shift ?? 0), unshifted: shift !== null };
    const asked = { state: { study: { ...state.study, scenarios: [] } }, well, ...depth };
    return (await ask("api/rock-photo", "POST", asked).catch(() => null))?.image ?? null;
  },
});

/** The drag in progress: what to do as it moves, when it ends, and to clear it away. */
let drag = null;

function cropping(frame, start) {
  const box = frame.getBoundingClientRect();
  const share = (pixel, from, length) => Math.round(1000 * Math.min(Math.max((pixel - from) / length, 0), 1)) / 1000;
  const crop = (event) => {
    const xs = [start.clientX, event.clientX].map((x) => share(x, box.left, box.width));
    const ys = [start.clientY, event.clientY].map((y) => share(y, box.top, box.height));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  };
  return {
    move(event) {
      const [left, top, right, bottom] = crop(event);
      layer(frame, "photo-crop").style.inset = [top, 1 - right, 1 - bottom, left].map((s) => `${100 * s}%`).join(" ");
    },
    end(event) {
      const [left, top, right, bottom] = crop(event);
      if (Math.min((right - left) * box.width, (bottom - top) * box.height) >= LEAST_CROP_PX)
        setProps("photo-cropped", { data: { crop: [left, top, right, bottom], time: Date.now() } });
    },
    clear: () => frame.querySelector(".photo-crop")?.remove(),
  };
}

function describing(start) {
  const plot = plots.get("photo-tracks");
  const point = plot?.graph.contains(targetOf(start)) && pointed(plot.graph, start);
  if (!point || point.x < plot.figure.depth.tracks.at(-1).left) return null;
  const from = heightOf(plot.graph, start);
  return {
    move: (event) => showBand(plot, from, event),
    end(event) {
      const heights = [from, heightOf(plot.graph, event)];
      const depths = heights.map((pixel) =>
        measuredDepth(plot.figure.depth, { x: point.x, y: frameOf(plot.graph).y.value(pixel) }),
      );
      if (Math.abs(heights[1] - from) >= THINNEST_BED_PX && !depths.some(Number.isNaN))
        setProps("photo-dragged", {
          data: { top_m: Math.min(...depths), base_m: Math.max(...depths), time: Date.now() },
        });
    },
    clear: () => endBand(plot),
  };
}

function endDrag() {
  drag?.clear();
  drag = null;
}

// The tracks zoom on the same gesture, so they must not hear of this one.
document.addEventListener(
  "pointerdown",
  (event) => {
    if (event.button !== 0 || event.shiftKey) return;
    const frame = targetOf(event).closest?.(".photo-frame");
    drag = frame ? cropping(frame, event) : describing(event);
    if (drag) event.stopPropagation();
  },
  true,
);
document.addEventListener("pointermove", (event) => drag?.move(event));
document.addEventListener("pointerup", (event) => {
  drag?.end(event);
  endDrag();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && endDrag());
