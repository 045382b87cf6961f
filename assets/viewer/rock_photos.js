// The rock in the hover and at a clicked point. With no server, it is cut from the tracks' own pictures.

import { shownDepth } from "../plots/depths.js";
import { plots } from "../plots/plots.js";
import { showRock } from "../plots/rock_photos.js";

const PIECE_M = 0.3;
const [WIDTH, HEIGHT] = [96, 260];

const tracks = () => plots.get("tracks")?.figure;
const pictures = () => tracks()?.data.filter((shape) => shape.painted === "picture") ?? [];

async function around(_well, metres) {
  if (!pictures().some(({ shifts }) => shifts.some(([top, base]) => metres >= top && metres < base))) return "";
  const [top, base] = [-0.5, 0.5].map((side) => shownDepth(tracks().depth, metres + side * PIECE_M));
  const pen = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }).getContext("2d");
  for (const { y, src } of pictures()) {
    const [from, to] = y.map((value) => (HEIGHT * (value - top)) / (base - top));
    if (Math.max(from, to) <= 0 || Math.min(from, to) >= HEIGHT) continue;
    const image = Object.assign(new Image(), { src });
    await image.decode();
    pen.drawImage(image, 0, from, WIDTH, to - from);
  }
  return pen.canvas.toDataURL("image/jpeg");
}

showRock({ has: () => pictures().length > 0, around });
