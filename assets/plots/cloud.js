// Crossplots (components/shared/crossplot.py): a depth zoom lights up their points, and a lasso goes to the server.

import { setProps } from "../base/dash.js";
import { on, tell } from "../base/events.js";
import { same } from "../state/values.js";
import { paintCanvas } from "./painter.js";
import { onGraph } from "./plotly.js";
import { changeView, plotKinds, plots, render, viewIn } from "./plots.js";

const REST_MS = 100;

function setLasso(plot, lasso) {
  if (same(lasso, plot.lasso ?? null)) return;
  plot.lasso = lasso;
  changeView(plot, { lasso: lasso ?? undefined });
  setProps({ lasso: plot.name }, { data: lasso });
  setTimeout(() => render(plot));
}

plotKinds.cloud = {
  before(plot, { layout }) {
    // A lasso means nothing on other axes, but it stays when only the colours change.
    setLasso(plot, viewIn(plot).lasso ?? null);
    const corners = plot.lasso?.x.map((x, n) => `${x},${plot.lasso.y[n]}`);
    layout.shapes = corners
      ? [{ type: "path", path: `M${corners.join("L")}Z`, line: { width: 1, dash: "dot", color: "#868e96" } }]
      : [];
    layout.selections = [];
  },
  tapped: (plot, event) => tell("tapped", { plot, event }),
  once(plot) {
    onGraph(plot.graph, "selected", (event) => event?.lassoPoints && setLasso(plot, event.lassoPoints));
    plot.graph.addEventListener("facieslab:double", () => setLasso(plot, null));
  },
};

// Thousands of points are not painted again for each step of a spinning wheel.
let resting;
on("zoomed", () => {
  clearTimeout(resting);
  resting = setTimeout(
    () => plots.forEach((plot) => plot.figure?.cloud && plot.host.isConnected && paintCanvas(plot)),
    REST_MS,
  );
});
