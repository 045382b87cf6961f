// "Zoom to core" (components/tracks/core.py): each click goes to the next depth range, and the last goes back out.
(() => {
  const lab = window.dash_clientside.facieslab;

  lab.zoomInTurn = ({ view, ranges }) => {
    const stops = JSON.parse(ranges);
    lab.zoomTo(view, stops[stops.findIndex((stop) => lab.same(stop, lab.zooms.get(view))) + 1] ?? null);
  };
})();
