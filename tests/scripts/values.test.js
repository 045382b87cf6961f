import assert from "node:assert/strict";
import { test } from "node:test";
import { conflicts, project, withChanges } from "../../assets/state/values.js";

const study = {
  model: { k: 8, seed: 0 },
  scan: null,
  wells: [
    { id: "a", name: "A", top_m: null },
    { id: "b", name: "B", top_m: null },
  ],
};
const set = (path, value) => withChanges(study, [[path, value]]);

test("a change leaves the study that it was made from as it was", () => {
  assert.deepEqual([set(["wells", 1, "top_m"], 5).wells[1].top_m, study.wells[1].top_m], [5, null]);
});

test("paths reach into every well, and into a table that is absent", () => {
  assert.deepEqual(project(study, ["wells.name", "model.k", "scan.k_max"]), [["A", "B"], 8, undefined]);
});

test("a late edit merges with edits of other keys, and with itself", () => {
  assert.equal(conflicts([[["model", "k"], 4]], study, set(["model", "seed"], 1)), false);
  assert.equal(conflicts([[["model", "k"], 4]], study, set(["model", "k"], 4)), false);
});

test("a late edit never undoes a later one", () => {
  assert.equal(conflicts([[["model", "k"], 4]], study, set(["model", "k"], 5)), true);
  assert.equal(conflicts([[["wells"], []]], study, set(["wells", 0, "top_m"], 5)), true);
});

test("a late edit follows a renamed well, and never lands on another", () => {
  const late = [[["wells", 0, "top_m"], 5]];
  assert.equal(conflicts(late, study, set(["wells", 0, "name"], "Z")), false);
  assert.equal(conflicts(late, study, set(["wells"], study.wells.slice(1))), true);
});

test("a change makes the tables that are missing on the way to its key", () => {
  assert.deepEqual(withChanges({ rock: {} }, [[["rock", "quartz", "density"], 2.6]]), {
    rock: { quartz: { density: 2.6 } },
  });
});
