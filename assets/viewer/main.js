// The viewer: a study in one file (core/exports/viewer). All painting is done by the dashboard's scripts in plots/.

import "../plots/cloud.js";
import "../plots/marker.js";
import "./rock_photos.js";
import { byId, onScreen } from "../base/dom.js";
import { on } from "../base/events.js";
import { holdPlotlyFor, plots, render, showFigure } from "../plots/plots.js";
import { showControls, showLegend, startOf, watchControls } from "./controls.js";
import { biplotFigure, lassoed, tracksFigure } from "./figures.js";
import { inflated, part } from "./pool.js";
import { change, settings } from "./study.js";

const ABSENT = { blank: "This scenario has nothing of this well. Choose another well or scenario." };
const index = await part(Number(byId("parts").dataset.index));
let [turn, samples] = [0, null];

/** The figures and the legend for some settings. */
async function figuresOf({ scenario, path, algorithm, hidden, k }, stored) {
  const { algorithms, ks, paths } = index.cases[scenario];
  const scan = await part(paths[path].scans[algorithm]);
  if (!stored) return { tracks: ABSENT, scan, biplot: ABSENT, legend: [], samples: null };
  const [found, biplot] = await Promise.all([part(stored.ks[k - ks[0]]), part(stored.biplot)]);
  const others = algorithms.filter(({ key }) => key !== algorithm && !hidden.includes(key));
  const own = found[algorithm];
  const columns = [own.column, ...others.map(({ key }) => found[key].column)];
  if (columns.length === algorithms.length) columns.push(...own.summaries);
  const tracks = tracksFigure(await part(stored.frames[columns.length - 1]), columns);
  return { tracks, scan, biplot: biplotFigure(biplot, own), legend: own.legend, samples: biplot.samples };
}

async function show() {
  const own = ++turn;
  const stored = index.cases[settings.scenario].paths[settings.path].wells[settings.well];
  showControls(index, stored);
  const figures = await figuresOf(settings, stored);
  if (own !== turn) return;
  samples = figures.samples;
  showLegend(figures.legend);
  for (const name of ["tracks", "scan", "biplot"]) showFigure(name, figures[name]);
  lightDepths();
}

/** Light the depths of the biplot's lasso on the tracks. */
function lightDepths() {
  const [tracks, lasso] = [plots.get("tracks"), plots.get("biplot")?.lasso];
  const lit = samples && lasso ? { view: index.wells[settings.well], ...lassoed(samples, lasso) } : null;
  byId("lit").textContent = lit ? `${lit.samples.toLocaleString("en")} lit` : "lasso";
  if (tracks && (lit || tracks.lit)) render(Object.assign(tracks, { lit }));
}

/** Plotly is most of the file, so it is unpacked only once the tracks are on screen. */
async function unpackPlotly(shown) {
  await shown;
  await onScreen();
  const script = new Blob([await inflated(byId("plotly").textContent).arrayBuffer()], {
    type: "text/javascript;charset=utf-8",
  });
  document.querySelector("meta[name=plotly]").setAttribute("content", URL.createObjectURL(script));
}

byId("unstarted").remove();
byId("viewer").hidden = false;
watchControls(index);
change({ well: index.first, ...startOf(index, 0) });
holdPlotlyFor(unpackPlotly(show()));
on("changed", show);
on("linked", lightDepths);
// The file holds one depth reference, so the corner of the tracks only names it.
on("drawn", ({ host }) => {
  const menu = host.querySelector(".depth-reference");
  if (menu) Object.assign(menu, { disabled: true }).removeAttribute("data-help");
});
