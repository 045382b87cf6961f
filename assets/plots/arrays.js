// The numeric arrays of figures, which travel packed (`packed` in core/drawing/screen/figures.py).

const unpacked = new WeakMap();

function unpack({ bdata }) {
  const letters = atob(bdata);
  const bytes = new Uint8Array(letters.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = letters.charCodeAt(n);
  return new Float32Array(bytes.buffer);
}

/** The numbers of an array, packed or plain. Never write to them. */
export function numbers(values) {
  if (values.bdata === undefined) return values;
  if (!unpacked.has(values)) unpacked.set(values, unpack(values));
  return unpacked.get(values);
}
