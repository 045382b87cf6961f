// Fetches and keeps the Interpret page's tracks (components/pages/interpret/tracks.py).
(() => {
  const lab = window.dash_clientside.facieslab;
  const KEPT_FIGURES = 80;
  const AHEAD = [1, -1, 2, -2];
  const EVERY_COLUMN = 99;
  const IDLE_MS = 150;
  /** While a slider is dragged, requests go one at a time so that each is painted; but none waits longer than this. */
  const PATIENCE_MS = 300;

  const kept = new Map();
  let zoom = null;
  let wanted = null;
  let shown = { host: null, turn: 0 };
  let turns = 0;
  let busy = null;
  let draggingWindow = false;

  const host = () => document.getElementById("plot-tracks");
  const keyOf = ({ study, well }) => JSON.stringify([{ ...study, title: 0, scenarios: 0 }, well, zoom]);
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  async function fetchTracks(state, columns, urgent = false) {
    const key = keyOf(state);
    const answer = await lab.ask("api/tracks", "POST", { state: { ...state, study: { ...state.study, scenarios: [] } }, zoom, columns, urgent });
    if (answer.figure && !answer.fault && kept.get(key)?.pending !== false) kept.set(key, answer);
    if (kept.size > KEPT_FIGURES) kept.delete(kept.keys().next().value);
    return answer;
  }

  /** Draw an answer, unless one for a later change is already on show. */
  function paint({ figure, fault, status }, turn, into) {
    if (!figure || turn < shown.turn || into !== host()) return;
    if (fault && turn === turns) lab.say(fault, "problem");
    // Earlier work stays on screen. With none to keep, the logs alone are better than nothing.
    if (fault && shown.host === into && !shown.fault) return;
    shown = { host: into, turn, fault };
    lab.showFigure("tracks", figure);
    document.getElementById("status").textContent = status ?? "";
  }

  /** Put the chosen algorithm's tracks on screen, and give the answer that they came from. */
  async function show(turn, into) {
    const current = () => turn === turns && into === host();
    let answer = kept.get(wanted);
    if (!answer) {
      await busy;
      if (!current()) return {};
      const request = fetchTracks(lab.state, 1, true);
      busy = Promise.race([request.catch(() => {}), pause(PATIENCE_MS)]);
      into.classList.add("stale");
      answer = await request;
    }
    paint(answer, turn, into);
    if (current()) into.classList.remove("stale");
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return answer;
  }

  /** Fill in the further algorithms, and then fetch the neighbouring settings. */
  async function follow(answer, turn, into) {
    const current = () => turn === turns && into === host();
    const { study } = lab.state;
    for (let columns = 2; (answer.pending || answer.dropped) && current(); columns += answer.dropped ? 0 : 1) {
      paint((answer = await fetchTracks(lab.state, columns)), turn, into);
    }
    await pause(IDLE_MS);
    for (const [changes, columns] of answer.figure && !answer.fault ? neighbours(study, answer.windows) : []) {
      const state = { ...lab.state, study: { ...study, ...changes } };
      if (current() && !kept.has(keyOf(state))) await fetchTracks(state, columns);
    }
  }

  /** The settings one or two steps away, each with how many of its columns to fetch. */
  function neighbours({ model, resolution }, windows) {
    const ks = AHEAD.map((step) => model.k + step).filter((k) => k >= 2 && k <= lab.MOST_FACIES);
    const byK = ks.map((k) => [{ model: { ...model, k } }, EVERY_COLUMN]);
    const byWindow = windows.map((smoothing_m) => [{ resolution: { ...resolution, smoothing_m } }, 1]);
    return draggingWindow ? [...byWindow, ...byK] : [...byK, ...byWindow];
  }

  function update() {
    const into = host();
    wanted = keyOf(lab.state);
    const turn = ++turns;
    const showing = show(turn, into);
    lab.showing = Promise.race([showing.catch(() => {}), pause(PATIENCE_MS)]);
    showing.then((answer) => follow(answer, turn, into)).catch((error) => {
      if (turn !== turns) return;
      into.classList.remove("stale");
      lab.say(error.refused ? error.message : "The tracks could not be drawn. Check the terminal that runs FaciesLab.", "problem");
    });
  }

  lab.showTracks = (_, zoomed) => {
    zoom = zoomed ?? null;
    // The callback can run before React has put the new page in the document.
    requestAnimationFrame(() => host() && update());
    return window.dash_clientside.no_update;
  };
  lab.on("changed", ({ topic }) => {
    draggingWindow = topic === "features";
    if (topic !== "layout" && host() && keyOf(lab.state) !== wanted) update();
  });
})();
