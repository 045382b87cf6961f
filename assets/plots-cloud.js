// Crossplots (components/crossplot.py): a depth zoom lights up their points, and a lasso goes to the server.
(() => {
  const lab = window.dash_clientside.facieslab;

  function setLasso(plot, lasso) {
    if (lab.same(lasso, plot.lasso ?? null)) return;
    plot.lasso = lasso;
    lab.set({ lasso: plot.name }, { data: lasso });
    setTimeout(() => lab.render(plot));
  }

  lab.plotKinds.cloud = {
    before(plot, { layout }) {
      // A lasso means nothing on other axes, but it stays when only the colours change.
      if (plot.axes !== layout.uirevision) setLasso(plot, null);
      plot.axes = layout.uirevision;
      const corners = plot.lasso?.x.map((x, n) => `${x},${plot.lasso.y[n]}`);
      layout.shapes = corners ? [{ type: "path", path: `M${corners.join("L")}Z`, line: { width: 1, dash: "dot", color: "#868e96" } }] : [];
      layout.selections = [];
    },
    once(plot) {
      plot.graph.on("plotly_selected", (event) => event?.lassoPoints && setLasso(plot, event.lassoPoints));
      plot.graph.addEventListener("facieslab:double", () => setLasso(plot, null));
    },
  };

  lab.on("zoomed", (view) => lab.plots.forEach((plot) => plot.figure?.cloud?.view === view && plot.host.isConnected && lab.paint(plot)));
})();
