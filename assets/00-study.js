// The tab's study: edits, undo, and telling the panels which topic changed (see components/wiring.py).
(() => {
  const dash = (window.dash_clientside ??= {});
  const lab = (dash.facieslab ??= {});
  const SAME_GESTURE_MS = 800;
  const SETTLE_MS = 250;
  const UNDO_STEPS = 200;
  const FILES = ["logs", "core", "core_curve", "core_gamma", "plugs", "tops", "survey", "vsp", "velocity_model"];

  lab.state = { study: null, well: null, page: "interpret", id: null, opened: 0, revision: 0, tab: Math.random().toString(36).slice(2) };
  lab.MOST_FACIES = 30;
  lab.set = (id, props) => dash.set_props(id, props);
  lab.on = (name, listener) => document.addEventListener(`facieslab:${name}`, (event) => listener(event.detail));
  lab.tell = (name, detail) => document.dispatchEvent(new CustomEvent(`facieslab:${name}`, { detail }));
  lab.same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  lab.perMetre = () => (lab.state.study.display.depth_unit === "ft" ? 1 / 0.3048 : 1);
  lab.valueAt = (path) => (path === "@well" ? lab.state.well : path.split(".").reduce((table, key) => table?.[key], lab.state.study));

  /** A DOM element. Children that are strings stay text. */
  lab.element = (tag, className, children = [], style = {}) => {
    const node = document.createElement(tag);
    node.className = className;
    node.append(...children);
    Object.assign(node.style, style);
    return node;
  };

  // Each topic's part of the state. A change to one also concerns all that follow it.
  const TOPICS = {
    layout: ({ study, page, well, opened }) => [opened, page, well, study.display.depth_unit, study.wells.map((w) => [w.name, FILES.map((key) => w[key])])],
    data: ({ study }) => [study.wells, study.imports, study.prepare],
    features: ({ study }) => [study.features, study.resolution, study.vsp],
    scan: ({ study }) => [{ ...study.model, k: 0 }, study.scan],
    facies: ({ study }) => [study.model.k, study.facies],
    study: ({ study, id }) => [study, id],
  };

  const options = ({ study }) => ({ ...study, facies: 0, model: { ...study.model, k: 0 }, resolution: { ...study.resolution, smoothing_m: 0, wavelength_m: 0 } });

  const recent = new Map();

  /** Move to a new state, and redraw what it touches. */
  lab.commit = (changes) => {
    const before = lab.state;
    const state = { ...before, ...changes };
    if (!state.study.wells.some((well) => well.name === state.well)) state.well = state.study.wells[0].name;
    const names = Object.keys(TOPICS);
    const first = before.study ? names.findIndex((name) => !lab.same(TOPICS[name](before), TOPICS[name](state))) : 0;
    if (first < 0) return;
    state.revision += 1;
    lab.state = state;
    recent.set(state.revision, state).delete(state.revision - UNDO_STEPS);
    lab.tell("changed", { topic: names[first] });

    // A new layout draws its own panels as they appear.
    const touched = first === 0 ? ["layout", "study"] : names.slice(first);
    if (first > 0 && !lab.same(options(before), options(state))) touched.push("options");
    if (first > 0 && names[first] !== "study") touched.push("settled");
    touched.forEach((name) => untold.add(name));
    tellDash();
  };

  // What the user is looking at comes first: Dash hears of a change once `lab.showing` has put it on screen.
  const untold = new Set();
  let settling = null;
  lab.showing = null;
  async function tellDash() {
    clearTimeout(settling);
    await lab.showing;
    const tick = (names) => {
      for (const name of names) if (untold.delete(name)) lab.set(`on-${name}`, { data: lab.state.revision });
    };
    if (untold.has("layout")) ["settled", "options"].forEach((name) => untold.delete(name));
    lab.set("state", { data: lab.state });
    tick([...untold].filter((name) => name !== "settled"));
    clearTimeout(settling);
    settling = setTimeout(() => tick(["settled"]), SETTLE_MS);
  }

  const past = [];
  const future = [];
  let gesture = { name: null, at: 0 };
  lab.history = () => ({ undo: past.length > 0, redo: future.length > 0 });

  /** Apply [path, value] pairs, each path a list of keys. Quick edits of one named gesture are undone together. */
  lab.edit = (changes, { name = null, ...place } = {}) => {
    const study = structuredClone(lab.state.study);
    for (const [path, value] of changes) path.slice(0, -1).reduce((table, key) => table[key], study)[path.at(-1)] = value;
    if (!lab.same(study, lab.state.study)) {
      if (!name || name !== gesture.name || Date.now() - gesture.at > SAME_GESTURE_MS) past.push(lab.state.study);
      if (past.length > UNDO_STEPS) past.shift();
      gesture = { name, at: Date.now() };
      future.length = 0;
    }
    lab.commit({ study, ...place });
  };
  lab.setValue = (path, value) => (path === "@well" ? lab.commit({ well: value }) : lab.edit([[path.split("."), value]], { name: path }));

  const travel = (from, to) => {
    if (!from.length) return;
    to.push(lab.state.study);
    gesture = { name: null, at: 0 };
    lab.commit({ study: from.pop() });
  };
  lab.undo = () => travel(past, future);
  lab.redo = () => travel(future, past);
  lab.on("opened", () => (past.length = future.length = 0));

  /** Take back changes that could not be saved. */
  lab.revert = (study) => {
    const at = past.findLastIndex((each) => lab.same(each, study));
    if (at >= 0) past.length = at;
    gesture = { name: null, at: 0 };
    lab.commit({ study });
  };

  /** Carry on under another id and title, in the past and the future too. */
  lab.becomeCopy = (id, title) => {
    for (const studies of [past, future]) studies.forEach((study, n) => (studies[n] = { ...study, title }));
    lab.commit({ id, study: { ...lab.state.study, title } });
  };

  /** An edit that a server callback made from an earlier revision. It must not undo anything done since. */
  lab.editArrived = ({ changes, revision, well, page }) => {
    const from = recent.get(revision);
    const at = (study, path) => path.reduce((table, key) => table?.[key], study);
    const overtaken = ([path, value]) => ![at(from.study, path), value].some((each) => lab.same(each, at(lab.state.study, path)));
    const moved = ([path]) => path[0] === "wells" && path.length > 1 && from.study.wells[path[1]].name !== lab.state.study.wells[path[1]]?.name;
    if (from?.opened !== lab.state.opened || changes.some(overtaken) || changes.some(moved)) {
      return void setTimeout(() => lab.say("The study changed while that was being done, so it was left out. Do it again.", "caution"), 100);
    }
    lab.edit(changes, { ...(well && { well }), ...(page && { page }) });
  };
})();
