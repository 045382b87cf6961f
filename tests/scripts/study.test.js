import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { aStudy, message, pass, propsSet, requests } from "./page.js";

const tab = await import("../../assets/state/study.js");

async function open(trail = {}) {
  tab.begin({ study: aStudy(), inbox: {} }, trail, { id: "one", well: "B" });
  await pass(1000);
  propsSet.length = 0;
}
beforeEach(() => open());

/** The topics that Dash has heard of since the last call. */
const ticked = () => propsSet.splice(0).flatMap(([id]) => id.match(/^on-(.*)/)?.[1] ?? []);

test("a change ticks its topic and the later ones, and costly panels only after a pause", async () => {
  tab.setValue("model.k", 4);
  await pass(200);
  tab.setValue("model.k", 5);
  await pass(200);
  assert.deepEqual(ticked(), ["facies", "study", "facies", "study"]);
  await pass(50);
  assert.deepEqual(ticked(), ["settled"]);
  tab.setValue("title", "Other");
  await pass(1000);
  assert.deepEqual(ticked(), ["study", "options"]);
  tab.commit({ file: ["a.las", "logs"] });
  await pass(1000);
  assert.deepEqual(ticked(), ["data", "facies", "study", "settled"]);
});

test("a new page ticks only the layout, and no change ticks nothing", async () => {
  tab.commit({ page: "field" });
  await pass(1000);
  assert.deepEqual(ticked(), ["layout", "study"]);
  const { revision } = tab.state;
  tab.setValue("model.k", 3);
  await pass(1000);
  assert.deepEqual([ticked(), tab.state.revision, tab.undoable().undo], [[], revision, false]);
});

test("Dash hears of changes once, and only after the tracks are painted", async () => {
  tab.holdDashFor(new Promise((resolve) => setTimeout(resolve, 100)));
  for (const k of [4, 5]) tab.setValue("model.k", k);
  await pass(90);
  assert.deepEqual(propsSet, []);
  await pass(10);
  assert.equal(propsSet[0][1].data.study.model.k, 5);
  assert.deepEqual(ticked(), ["facies", "study"]);
});

test("the well on show stays when it is renamed, and gives way when it is removed", () => {
  tab.setValue("wells.1.name", "C");
  assert.equal(tab.state.well, "C");
  tab.setValue("wells", aStudy().wells.slice(0, 1));
  assert.equal(tab.state.well, "A");
});

test("the server's edit keeps what was changed meanwhile, and is left out if it would undo that", async () => {
  const { revision } = tab.state;
  tab.setValue("model.k", 4);
  assert.equal(tab.takeEdit({ revision, changes: [[["model", "seed"], 1]] }), true);
  assert.equal(tab.takeEdit({ revision, changes: [[["model", "k"], 9]] }), false);
  assert.deepEqual(tab.state.study.model, { k: 4, seed: 1 });
  await pass(100);
  assert.match(message(), /left out/);
});

test("an edit that was made for one study never reaches the next", async () => {
  const { revision } = tab.state;
  await open();
  assert.equal(tab.takeEdit({ revision, changes: [[["model", "k"], 9]] }), false);
  assert.deepEqual(tab.state.study, aStudy());
});

test("undo fetches saved versions in turn, and skips one that is lost", async () => {
  await open({ past: ["first", "lost", "last"] });
  tab.undo();
  tab.undo();
  await pass(0);
  assert.deepEqual(
    requests.map(({ url }) => url),
    ["api/studies/one/last"],
  );
  await requests[0].answer({ study: aStudy(6), inbox: {} });
  await requests[0].answer({ problem: "That version of the study is no longer kept." });
  await requests[0].answer({ study: aStudy(7), inbox: {} });
  assert.deepEqual([tab.state.study.model.k, tab.undoable()], [7, { undo: false, redo: true }]);
  tab.redo();
  await pass(0);
  assert.deepEqual([tab.state.study.model.k, requests], [6, []]);
});

test("an undo that is still being fetched does not replace a later edit", async () => {
  await open({ past: ["last"] });
  tab.undo();
  await pass(0);
  tab.setValue("model.k", 4);
  await requests[0].answer({ study: aStudy(6), inbox: {} });
  assert.equal(tab.state.study.model.k, 4);
});
