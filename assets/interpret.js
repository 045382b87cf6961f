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

  const host = () => document.getElementById("plot-tracks");
  const keyOf = ({ study, well }) => JSON.stringify([{ ...study, title: 0, scenarios: 0 }, well, zoom]);
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  async function fetchTracks(state, columns) {
    const key = keyOf(state);
    const answer = await lab.ask("api/tracks", "POST", { state: { ...state, study: { ...state.study, scenarios: [] } }, zoom, columns });
    if (answer.pending === false) kept.set(key, answer);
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

  async function follow(turn, into) {
    const current = () => turn === turns && into === host();
    const { study } = lab.state;
    let answer = kept.get(wanted);
    if (!answer) {
      await busy;
      if (!current()) return;
      const request = fetchTracks(lab.state, 1);
      busy = Promise.race([request.catch(() => {}), pause(PATIENCE_MS)]);
      into.classList.add("stale");
      answer = await request;
    }
    paint(answer, turn, into);
    if (current()) into.classList.remove("stale");
    if (answer.pending) await pause(IDLE_MS / 3);
    for (let columns = 2; (answer.pending || answer.dropped) && current(); columns += answer.dropped ? 0 : 1) {
      paint((answer = await fetchTracks(lab.state, columns)), turn, into);
    }
    await pause(IDLE_MS);
    for (const k of answer.fault ? [] : AHEAD.map((step) => study.model.k + step)) {
      const neighbour = { ...lab.state, study: { ...study, model: { ...study.model, k } } };
      if (current() && k >= 2 && k <= lab.MOST_FACIES && !kept.has(keyOf(neighbour))) await fetchTracks(neighbour, EVERY_COLUMN);
    }
  }

  function update() {
    const into = host();
    wanted = keyOf(lab.state);
    const turn = ++turns;
    follow(turn, into).catch((error) => {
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
  lab.on("changed", ({ topic }) => topic !== "layout" && host() && keyOf(lab.state) !== wanted && update());
})();
