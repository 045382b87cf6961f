// Clicks on the depth tracks of the VSP page and of the Compare page's grid.
(() => {
  const lab = window.dash_clientside.facieslab;

  // A figure with {"pickDepth": {"slider", "top_m", "base_m"}} moves that slider, which runs from 0 to 1, to a clicked depth.
  lab.plotKinds.pickDepth = {
    clicked({ figure }, at) {
      const { slider, top_m, base_m } = figure.pickDepth;
      const share = (at.y / figure.depth.perMetre - top_m) / (base_m - top_m);
      lab.set(slider, { value: Math.min(Math.max(share, 0), 1) });
    },
  };

  // A figure with {"fitWindow": {"plot", "top_m", "base_m"}} marks those depths in that other plot's tracks.
  lab.on("drawn", () => lab.plots.forEach(({ figure }) => {
    const { host, graph, figure: tracks } = lab.plots.get(figure?.fitWindow?.plot) ?? {};
    if (!graph?._fullLayout || !tracks?.depth) return;
    const { xaxis, yaxis } = graph._fullLayout;
    const pixel = (metres) => Math.min(Math.max(yaxis.l2p(metres * tracks.depth.perMetre), 0), yaxis._length);
    const [top, base] = [pixel(figure.fitWindow.top_m), pixel(figure.fitWindow.base_m)];
    const band = host.querySelector(".fit-window") ?? host.appendChild(lab.element("div", "fit-window"));
    Object.assign(band.style, { left: `${xaxis._offset}px`, width: `${xaxis._length}px`, top: `${yaxis._offset + top}px`, height: `${base - top}px` });
  }));

  // The grid's algorithms, values of k and resolutions are only a view. Once changed, they last while the study is open.
  const grids = new Map();
  lab.gridChosen = (algorithms, ks, paths, _clicks, papers) => {
    const { callback_context: context, no_update: unchanged } = window.dash_clientside;
    const moved = context.triggered.filter((trigger) => trigger.value).map((trigger) => trigger.prop_id);
    // When the page appears, all the lists arrive at once; the user moves one thing at a time.
    if (moved.length === 1) grids.set(lab.state.id, moved.includes("grid-paper.n_clicks") ? papers : [algorithms, ks, paths]);
    return grids.get(lab.state.id) ?? unchanged;
  };

  // A figure with {"choices": [changes or null, one for each track]} makes those changes when a track's heading is clicked.
  lab.plotKinds.choices = {
    after({ host, figure }) {
      host.querySelectorAll(".track-head").forEach((head, n) => {
        if (!figure.choices[n]) return;
        Object.assign(head, { tabIndex: 0, role: "button", onkeydown: ({ key }) => ["Enter", " "].includes(key) && head.click() });
        head.dataset.set = JSON.stringify(figure.choices[n]);
      });
    },
  };
})();
