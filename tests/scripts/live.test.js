import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { aStudy, box, isBusy, message, pass, propsSet, replaceBox, requests } from "./page.js";

const { showTracks } = await import("../../assets/plots/live.js");
const tab = await import("../../assets/state/study.js");

/** A blank figure is drawn as its words, which is all that these tests need of one. */
const tracks = (words, more = {}) => ({ figure: { blank: words }, ...more });
const shown = () => box("plot-tracks").children[0].children[0];
const asked = () => requests.map(({ body }) => [body.state.study.model.k, body.columns, body.urgent]);

async function setK(k, waitMs = 0) {
  tab.setValue("model.k", k);
  await pass(waitMs);
}

let seed = 0;
beforeEach(async () => {
  // Another seed makes each test's figures new ones.
  tab.begin({ study: { ...aStudy(), model: { k: 3, seed: ++seed } }, inbox: {} }, {}, { page: "interpret" });
  window.dash_clientside.callback_context = { inputs_list: [{}, { id: { zoom: "tracks" } }] };
  showTracks();
  await pass(10);
  // The request that began with the page is the one that is painted.
  assert.deepEqual(asked(), [[3, 1, true]]);
  await requests[0].answer(tracks("k = 3"));
  await pass(1000);
});

test("a figure that was seen is painted again with no request, until the results are outdated", async () => {
  await setK(4);
  await requests[0].answer(tracks("k = 4"));
  await setK(3, 1000);
  assert.deepEqual([shown(), requests], ["k = 3", []]);
  tab.redraw();
  await pass(0);
  assert.deepEqual(asked(), [[3, 1, true]]);
  await requests[0].answer(tracks("k = 3"));
});

test("a drag asks for one figure at a time, and skips the values that it has passed", async () => {
  for (const k of [4, 5, 6]) await setK(k, 20);
  assert.deepEqual(asked(), [[4, 1, true]]);
  await requests[0].answer(tracks("k = 4"));
  assert.deepEqual([shown(), asked()], ["k = 4", [[6, 1, true]]]);
  await requests[0].answer(tracks("k = 6"));
  assert.equal(shown(), "k = 6");
});

test("a slow answer holds up neither Dash nor the next figure, and is not painted over that", async () => {
  propsSet.length = 0;
  await setK(4, 290);
  assert.deepEqual(propsSet, []);
  await pass(210);
  assert.deepEqual([propsSet[0][0], isBusy("plot-tracks")], ["state", true]);
  await setK(5);
  await requests[1].answer(tracks("k = 5"));
  await pass(20);
  assert.equal(isBusy("plot-tracks"), false);
  await requests[0].answer(tracks("k = 4"));
  assert.deepEqual([shown(), box("plot-tracks").classList.contains("stale")], ["k = 5", false]);
});

test("further columns follow, and then the neighbours of the control that moved", async () => {
  await setK(4);
  await requests[0].answer(tracks("one column", { pending: true }));
  await pass(20);
  await requests[0].answer({ dropped: true });
  assert.deepEqual([shown(), asked()], ["one column", [[4, 2, false]]]);
  const ahead = [
    ["model.seed", -1, 1],
    ["model.k", 3, 2],
    ["model.k", 5, 2],
  ];
  await requests[0].answer(tracks("two columns", { ahead }));
  await pass(150);
  assert.deepEqual([shown(), asked()], ["two columns", [[5, 2, false]]]);
  await setK(3);
  await requests[0].answer(tracks("k = 5"));
  assert.deepEqual([shown(), requests], ["k = 3", []]);
  await setK(5);
  assert.deepEqual([shown(), requests], ["k = 5", []]);
});

test("a setting that cannot work gets a message, and the last good tracks stay", async () => {
  await setK(4);
  await requests[0].answer(tracks("logs alone", { fault: "Too few samples." }));
  assert.deepEqual([shown(), message()], ["k = 3", "Too few samples."]);
  await setK(5);
  await requests[0].answer({ problem: "No such curve." });
  assert.deepEqual([shown(), message()], ["k = 3", "No such curve."]);
});

test("among many wells the logs are drawn first, with a count, until the facies come", async () => {
  const wells = Array.from({ length: 12 }, (_, n) => ({ ...aStudy().wells[0], name: `W${n}` }));
  tab.begin({ study: { ...aStudy(), wells, model: { k: 3, seed: ++seed } }, inbox: {} }, {}, { page: "interpret" });
  replaceBox("plot-tracks");
  showTracks();
  await pass(10);
  assert.deepEqual(asked(), [
    [3, 1, true],
    [3, 0, true],
  ]);
  await requests[1].answer(tracks("logs"));
  await pass(300);
  await requests[1].answer({ words: "Reading the rock: 5 of 12" });
  assert.deepEqual([shown(), box("status").textContent], ["logs", "Reading the rock: 5 of 12"]);
  await requests[0].answer(tracks("facies", { status: "fitted" }));
  await pass(1000);
  assert.deepEqual([shown(), box("status").textContent, requests], ["facies", "fitted", []]);
});
