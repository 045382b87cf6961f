// Draws the figures that the server sends to a `plot` box (components/plots.py).
(() => {
  const dash = window.dash_clientside;
  const lab = dash.facieslab;
  const PRESENTING_SCALE = 1.3;
  const DOUBLE_CLICK_MS = 400;
  const CONFIG = { displaylogo: false, showSendToCloud: false, showTips: false, modeBarButtonsToRemove: ["select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"] };

  /** The plots on the page, by name: {name, host, graph, figure}. */
  lab.plots = new Map();
  /** Figures of a special kind carry its name as a key. A kind may have `before`, `after`, `once` and `clicked` steps. */
  lab.plotKinds = {};
  const kindsOf = (figure) => Object.keys(lab.plotKinds).filter((kind) => kind in figure).map((kind) => lab.plotKinds[kind]);

  lab.unpack = ({ bdata }) => {
    const letters = atob(bdata);
    const bytes = new Uint8Array(letters.length);
    for (let n = 0; n < bytes.length; n++) bytes[n] = letters.charCodeAt(n);
    return new Float32Array(bytes.buffer);
  };

  /** The axis values under the pointer, or null outside the plotting area. */
  lab.pointed = ({ graph }, event) => {
    const { xaxis, yaxis } = graph._fullLayout ?? {};
    if (!xaxis) return null;
    const box = graph.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left - xaxis._offset, event.clientY - box.top - yaxis._offset];
    return x < 0 || y < 0 || x > xaxis._length || y > yaxis._length ? null : { x: xaxis.p2d(x), y: yaxis.p2d(y) };
  };

  function watchClicks(plot) {
    let down = null;
    let clickedAt = 0;
    plot.graph.addEventListener("pointerdown", (event) => (down = event), true);
    // Plotly covers the page while the button is down, so the release is heard on the document.
    plot.released = (event) => {
      const still = down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 4;
      const at = still && event.button === 0 && !down.target.closest(".modebar") && lab.pointed(plot, event);
      down = null;
      if (!at) return;
      if (event.timeStamp - clickedAt < DOUBLE_CLICK_MS) plot.graph.dispatchEvent(new Event("facieslab:double"));
      clickedAt = event.timeStamp;
      const handler = kindsOf(plot.figure).find((kind) => kind.clicked);
      if (handler) handler.clicked(plot, at);
      else if (!plot.figure.depth) lab.set({ clicked: plot.name }, { data: { ...at, customdata: plot.graph._hoverdata?.[0]?.customdata, time: Date.now() } });
    };
  }
  document.addEventListener("pointerup", (event) => lab.plots.forEach((plot) => plot.released(event)), true);

  function mount(name, host) {
    for (const old of lab.plots.values()) {
      if (old.host.isConnected && old.name !== name) continue;
      old.watcher.disconnect();
      Plotly.purge(old.graph);
      lab.plots.delete(old.name);
    }
    const plot = { name, host, graph: lab.element("div", "graph") };
    host.replaceChildren(plot.graph);
    plot.watcher = new ResizeObserver(() => plot.size !== `${host.clientWidth} ${host.clientHeight}` && lab.render(plot));
    plot.watcher.observe(host);
    watchClicks(plot);
    lab.plots.set(name, plot);
    return plot;
  }

  function enlarge(layout, figure) {
    const fonts = (part) => {
      for (const [key, value] of Object.entries(part)) {
        if (key.endsWith("font") && value?.size) value.size *= PRESENTING_SCALE;
        else if (value && typeof value === "object") fonts(value);
      }
    };
    fonts(layout);
    if (!figure.depth) for (const side of ["l", "b"]) layout.margin[side] *= PRESENTING_SCALE;
  }

  lab.render = (plot) => {
    const { host, graph, figure } = plot;
    plot.size = `${host.clientWidth} ${host.clientHeight}`;
    if (!figure || !host.clientWidth || !host.clientHeight) return;
    const kinds = kindsOf(figure);
    plot.painted = figure.data.filter((trace) => trace.painted);
    const data = [...figure.data.filter((trace) => !trace.painted), ...lab.cornersOf(plot.painted)];
    const layout = { ...structuredClone(figure.layout), width: host.clientWidth, height: host.clientHeight };
    const drawing = { data, layout, config: { ...CONFIG, ...figure.config } };
    kinds.forEach((kind) => kind.before?.(plot, drawing));
    if (document.documentElement.classList.contains("presenting")) enlarge(layout, figure);

    // When only painted traces have changed, as with a new k, Plotly has nothing to do.
    const [first, content] = [!graph._fullLayout, JSON.stringify(drawing)];
    if (content !== plot.content) Plotly.react(graph, JSON.parse(content));
    plot.content = content;
    if (first) {
      for (const name of ["plotly_relayouting", "plotly_relayout"]) graph.on(name, () => ((plot.content = null), lab.paint(plot)));
      for (const name of ["pointermove", "pointerleave"]) graph.addEventListener(name, (event) => lab.hoverPoints(plot, event));
      kinds.forEach((kind) => kind.once?.(plot));
    }
    lab.paint(plot);
    kinds.forEach((kind) => kind.after?.(plot));
    host.dataset.drawn = Number(host.dataset.drawn ?? 0) + 1;
    lab.tell("drawn", plot);
  };

  lab.drawPlot = (figure) => lab.showFigure(dash.callback_context.inputs_list[0].id.plot, figure);
  lab.showFigure = (name, figure) => {
    const host = document.getElementById(`plot-${name}`);
    if (!figure || !host) return;
    if (figure.blank) return void host.replaceChildren(lab.element("div", "empty", [figure.blank]));
    const known = lab.plots.get(name);
    const plot = known?.graph.parentNode === host ? known : mount(name, host);
    plot.figure = figure;
    lab.render(plot);
  };

  // A figure with {"marker": {"setting", "least", "most"}} shows that setting as a band along x, and a click sets it.
  function placeMarker({ host, graph, figure }) {
    const { xaxis, yaxis } = graph._fullLayout ?? {};
    if (!figure?.marker || !xaxis) return;
    const band = host.querySelector(".marker") ?? host.insertBefore(lab.element("div", "marker"), graph);
    const value = lab.valueAt(figure.marker.setting);
    const width = Math.min(14, xaxis.l2p(1) - xaxis.l2p(0));
    band.dataset.value = value;
    band.hidden = value < xaxis.range[0] || value > xaxis.range[1];
    Object.assign(band.style, { left: `${xaxis._offset + xaxis.l2p(value) - width / 2}px`, width: `${width}px`, top: `${yaxis._offset}px`, height: `${yaxis._length}px` });
  }
  lab.plotKinds.marker = {
    after: placeMarker,
    clicked: ({ figure: { marker } }, { x }) => lab.setValue(marker.setting, Math.min(Math.max(Math.round(x), marker.least), marker.most)),
  };
  lab.on("changed", () => lab.plots.forEach(placeMarker));
})();
