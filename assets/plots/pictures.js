// The photographs in a track's shapes, decoded once each. A canvas can only draw an image that is decoded already.

import { tell } from "../base/events.js";

const KEPT_IMAGES = 2000;
const KEPT_CHARACTERS = 8_000_000;

const images = new Map();
let [characters, waiting] = [0, 0];

/** The image in a data URL, or null while it is being decoded. "decoded" is told once all that were asked for are. */
export function decodedImage(source) {
  if (!images.has(source)) {
    const image = Object.assign(new Image(), { src: source });
    images.set(source, image);
    characters += source.length;
    waiting += 1;
    image.onload = image.onerror = () => --waiting || tell("decoded");
  }
  const image = images.get(source);
  // The least recently drawn are dropped first.
  images.delete(source);
  images.set(source, image);
  while (images.size > KEPT_IMAGES || (characters > KEPT_CHARACTERS && images.size > 1)) {
    const [oldest] = images.keys();
    images.delete(oldest);
    characters -= oldest.length;
  }
  return image.complete && image.naturalWidth ? image : null;
}
