// One hover reads every track, from the readings that come with the figure.
(() => {
  const lab = window.dash_clientside.facieslab;
  const { element } = lab;
  const REACH_PX = 4;

  function unpacked(reading) {
    if (reading.at) return reading;
    reading.at = lab.unpack(reading.edges ?? reading.depth);
    reading.held = lab.unpack(reading.codes ?? reading.values);
    // A break in a line has no depth of its own. Giving it the one before keeps the depths searchable.
    reading.at.forEach((depth, n) => Number.isNaN(depth) && (reading.at[n] = reading.at[n - 1]));
    return reading;
  }

  /** How many of the sorted depths lie at or above this one. */
  function rank(depths, depth) {
    let [low, high] = [0, depths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (depths[middle] <= depth) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const number = (value) => String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));

  /** [words, colour] for a reading at a depth, or null to leave it out. */
  function read(reading, depth, reach) {
    const { at, held } = unpacked(reading);
    const below = rank(at, depth);
    if (reading.edges) {
      const code = held[below - 1];
      if (code >= 0) return [reading.names[code], reading.colours?.[code]];
      return reading.label ? ["–"] : null;
    }
    const onLine = !reading.points && Number.isFinite(held[below - 1] + held[below]);
    const near = [below - 2, below - 1, below].filter((n) => Number.isFinite(held[n]) && (onLine || Math.abs(at[n] - depth) <= reach));
    const [nearest] = near.sort((a, b) => Math.abs(at[a] - depth) - Math.abs(at[b] - depth));
    if (nearest === undefined) return reading.points || reading.least ? null : ["–"];
    return reading.least && held[nearest] < reading.least ? null : [`${number(held[nearest])} ${reading.unit}`, reading.colour];
  }

  function rows({ tracks, groups, unit }, { x, y }, reach) {
    const group = Math.max(groups.findLastIndex((each) => each.left <= x), 0);
    const lines = [];
    const notes = new Set();
    for (const reading of tracks.filter((track) => track.group === group).flatMap((track) => track.readings)) {
      const [words, colour] = read(reading, y, reach) ?? [];
      if (words && !reading.label) notes.add(words);
      else if (words) {
        const swatch = element("span", "swatch", [], { background: colour ?? "transparent" });
        lines.push(element("div", "reading", [swatch, element("span", "name", [reading.label]), element("b", "", [words])]));
      }
    }
    const title = `${groups[group].title} ${(y - groups[group].shift).toFixed(1)} ${unit}`.trim();
    return [element("div", "depth", [title]), ...lines, ...[...notes].map((note) => element("div", "note", [note]))];
  }

  lab.watchHover = (plot, layer) => {
    const [line, box] = [layer(plot.host, "crosshair"), layer(plot.host, "readout")];
    const hide = () => (line.hidden = box.hidden = true);
    hide();
    plot.graph.addEventListener("pointerleave", hide);
    plot.graph.addEventListener("pointermove", (event) => {
      const at = !event.buttons && lab.pointed(plot, event);
      if (!at) return hide();
      const { yaxis } = plot.graph._fullLayout;
      const host = plot.host.getBoundingClientRect();
      const [x, y] = [event.clientX - host.left, event.clientY - host.top];
      box.replaceChildren(...rows(plot.figure.depth, at, Math.abs(yaxis.p2d(REACH_PX) - yaxis.p2d(0))));
      line.hidden = box.hidden = false;
      line.style.top = `${y}px`;
      box.style.left = `${x + box.offsetWidth + 24 > host.width ? Math.max(x - box.offsetWidth - 16, 0) : x + 16}px`;
      box.style.top = `${y + box.offsetHeight + 16 > host.height ? Math.max(y - box.offsetHeight - 10, 0) : y + 10}px`;
    });
  };
})();
