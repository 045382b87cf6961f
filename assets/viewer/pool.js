// The viewer's data (core/exports/viewer/pool.py). A part is unpacked when it is first shown.

import { byId } from "../base/dom.js";

const MOST_KEPT = 600;
const parts = JSON.parse(byId("parts").textContent);
const kept = new Map();

export function inflated(letters) {
  const text = atob(letters);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** The tracks compare shapes by their JSON, so an array gives a short name in place of all its numbers. */
export const named = (array, name) => Object.assign(array, { toJSON: () => name });

async function array(number) {
  const bytes = new Uint8Array(await inflated(parts[number]).arrayBuffer());
  const count = bytes.length / 4;
  const bits = new Int32Array(count);
  for (let n = 0, sum = 0; n < count; n++) {
    const step = bytes[n] | (bytes[count + n] << 8) | (bytes[2 * count + n] << 16) | (bytes[3 * count + n] << 24);
    bits[n] = sum = (sum + step) | 0;
  }
  return named(new Float32Array(bits.buffer), number);
}

async function json(number) {
  const [value, waits] = [await inflated(parts[number]).json(), []];
  const fill = (holder) => {
    for (const [key, each] of Object.entries(holder)) {
      if (!each || typeof each !== "object") continue;
      const shared = "$array" in each ? once(array, each.$array) : "$json" in each ? part(each.$json) : null;
      if (shared) waits.push(shared.then((found) => Object.assign(holder, { [key]: found })));
      else fill(each);
    }
  };
  if (typeof value === "object") fill(value);
  await Promise.all(waits);
  return value;
}

function once(unpack, number) {
  const key = `${unpack.name} ${number}`;
  const found = kept.get(key) ?? unpack(number);
  kept.delete(key);
  kept.set(key, found);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return found;
}

/** Resolves to the value that `Pool.keep` gave this number. */
export const part = (number) => once(json, number);
