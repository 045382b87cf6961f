// Crossplots (components/crossplot.py): a depth zoom lights up their points, and a lasso goes to the server.
(() => {
  const lab = window.dash_clientside.facieslab;

  function outline({ lassoPoints, range }) {
    if (lassoPoints || !range) return lassoPoints ?? null;
    return { x: [range.x[0], range.x[1], range.x[1], range.x[0]], y: [range.y[0], range.y[0], range.y[1], range.y[1]] };
  }

  function setLasso(plot, lasso) {
    if (lab.same(lasso, plot.lasso ?? null)) return;
    plot.lasso = lasso;
    lab.set({ lasso: plot.name }, { data: lasso });
    if (!lasso) setTimeout(() => lab.render(plot));
  }

  lab.plotKinds.cloud = {
    before(plot, drawing) {
      const { view, perMetre } = plot.figure.cloud;
      // A lasso means nothing on other axes, but it stays when only the colours change.
      if (plot.axes !== drawing.layout.uirevision) setLasso(plot, null);
      plot.axes = drawing.layout.uirevision;
      const zoom = lab.zooms.get(view);
      if (plot.lasso) {
        const path = `M${plot.lasso.x.map((x, n) => `${x},${plot.lasso.y[n]}`).join("L")}Z`;
        drawing.layout.selections = [{ type: "path", path, xref: "x", yref: "y", line: { width: 1, dash: "dot" } }];
      }
      for (const trace of drawing.data.filter((each) => each.customdata?.bdata && zoom && !plot.lasso)) {
        const depths = [...lab.unpack(trace.customdata)];
        trace.selectedpoints = depths.flatMap((depth, n) => (depth >= zoom[0] * perMetre && depth <= zoom[1] * perMetre ? [n] : []));
      }
    },
    once(plot) {
      plot.graph.on("plotly_selected", (event) => event && outline(event) && setLasso(plot, outline(event)));
      for (const name of ["plotly_deselect", "plotly_doubleclick"]) plot.graph.on(name, () => setLasso(plot, null));
    },
  };

  let timer = null;
  lab.on("zoomed", (view) => {
    clearTimeout(timer);
    timer = setTimeout(() => lab.plots.forEach((plot) => plot.figure?.cloud?.view === view && plot.host.isConnected && lab.render(plot)), 150);
  });
})();
