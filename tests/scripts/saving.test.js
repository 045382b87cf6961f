import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { aStudy, box, dispatch, message, pass, propsSet, requests, visited } from "./page.js";

const { save, showStudy, studyArrived } = await import("../../assets/state/saving.js");
const { link, viewKeys, viewOf } = await import("../../assets/state/address.js");
const { renameStudy, studyClicked } = await import("../../assets/pages/studies.js");
const { zooms } = await import("../../assets/plots/zooms.js");
const tab = await import("../../assets/state/study.js");

const saved = (id) => ({ id, version: "v1", study: aStudy(), inbox: {} });
const status = () => box("save-status").textContent;
const address = () => Object.fromEntries(new URLSearchParams(location.search));
const sent = () => requests.map(({ url, body }) => [url, body.version, body.study.model.k]);

beforeEach(async () => {
  await pass(0);
  showStudy(saved("one"), { page: "interpret", well: "A" });
  await pass(1000);
  assert.deepEqual(requests, []);
});

test("quick changes are saved once, and the address then names the new version", async () => {
  for (const k of [4, 5]) {
    tab.setValue("model.k", k);
    await pass(200);
  }
  assert.deepEqual([requests, status()], [[], "saving…"]);
  await pass(50);
  assert.deepEqual(sent(), [["api/studies/one", "v1", 5]]);
  await requests[0].answer({ id: "one", version: "v2" });
  assert.deepEqual([status(), address()], ["saved", { study: "one", version: "v2", page: "interpret", well: "A" }]);
});

test("a save waits for the one before it, and replaces that one's version", async () => {
  for (const k of [4, 5]) {
    tab.setValue("model.k", k);
    await pass(1000);
  }
  assert.deepEqual(sent(), [["api/studies/one", "v1", 4]]);
  await requests[0].answer({ id: "one", version: "v2" });
  assert.deepEqual(sent(), [["api/studies/one", "v2", 5]]);
  await requests[0].answer({ id: "one", version: "v3" });
});

test("a change that the server refuses is taken back, and leaves nothing to undo", async () => {
  tab.setValue("model.k", 999);
  await pass(250);
  await requests[0].answer({ problem: "Too many facies." });
  assert.deepEqual([tab.state.study, tab.undoable().undo, status()], [aStudy(), false, "saved"]);
  assert.equal(message(), "Too many facies. That change was taken back.");
});

test("on a full disk the change is kept and tried again, and the study is not left", async () => {
  const full = { problem: "The disk is full.", passing: true };
  tab.setValue("model.k", 4);
  await pass(250);
  await requests[0].answer(full);
  assert.equal(status(), "not saved: cannot write to the disk");
  studyArrived(saved("two"));
  await pass(0);
  await requests[0].answer(full);
  assert.deepEqual([tab.state.id, tab.state.study.model.k], ["one", 4]);
  await pass(3000);
  await requests[0].answer({ id: "one", version: "v2" });
  assert.equal(status(), "saved");
});

test("work on a study that was changed elsewhere goes on as the server's copy", async () => {
  tab.setValue("model.k", 4);
  await pass(250);
  await requests[0].answer({ id: "copy", version: "v2", study: { title: "Field (copy)" } });
  assert.deepEqual([tab.state.id, address().study, await save()], ["copy", "copy", true]);
  assert.match(message(), /goes on as “Field \(copy\)”/);
  assert.deepEqual(tab.state.study, { ...aStudy(4), title: "Field (copy)" });
});

test("closing the page saves at once, and asks first only if that save must wait", async () => {
  let asked = 0;
  const close = () => dispatch("beforeunload", { preventDefault: () => asked++ });
  tab.setValue("model.k", 4);
  close();
  await pass(0);
  assert.deepEqual([asked, sent()], [0, [["api/studies/one", "v1", 4]]]);
  tab.setValue("model.k", 5);
  close();
  assert.equal(asked, 1);
  for (const version of ["v2", "v3"]) await requests[0].answer({ id: "one", version });
});

test("Back goes to the previous page with its choices, and leaves the work as it is", async () => {
  const start = visited.place;
  tab.commit({ page: "vsp/inversion" });
  link("vsp-level", 0.25);
  tab.commit({ well: "A" });
  tab.commit({ page: "field/map" });
  tab.setValue("model.k", 4);
  await pass(250);
  await requests[0].answer({ id: "one", version: "v2" });
  assert.deepEqual([visited.place, tab.state.linked], [start + 2, {}]);
  history.go(-1);
  assert.deepEqual([tab.state.page, tab.state.linked], ["vsp/inversion", { "vsp-level": 0.25 }]);
  history.go(-1);
  assert.deepEqual([tab.state.page, tab.state.study.model.k, address().version], ["interpret", 4, "v2"]);
  history.go(2);
  assert.equal(tab.state.page, "field/map");
});

test("an address gives back the view that it was written for, and one that was cut short gives the rest", () => {
  const view = { page: "field/section", well: "A", file: null, linked: { "plot cross": { x: [1, 2.5] } } };
  tab.commit(view);
  zooms.set("A", [10, 20]).set("section: md, , ", [5, 6]);
  const [query, zoomed] = [new URLSearchParams(viewKeys()), [...zooms]];
  zooms.clear();
  assert.deepEqual([viewOf(query), [...zooms]], [view, zoomed]);
  assert.deepEqual(viewOf(new URLSearchParams(`${query}`.slice(0, -5))), { ...view, linked: {} });
  zooms.clear();
});

test("a rename is saved before the click that follows it is acted on", async () => {
  renameStudy("two", " Other ");
  studyClicked({ study: "two", act: "open" });
  await pass(0);
  assert.deepEqual([requests.length, requests[0].url, requests[0].body], [1, "api/titles/two", { title: "Other" }]);
  await requests[0].answer({});
  await requests[0].answer(saved("two"));

  renameStudy("two", "Again");
  studyClicked({ study: "two", act: "duplicate" });
  await pass(0);
  const clicks = () => propsSet.filter(([id]) => id === "studies-click").length;
  assert.deepEqual([requests[0].url, requests[0].body.study.title, clicks()], ["api/studies/two", "Again", 0]);
  await requests[0].answer({ id: "two", version: "v2" });
  assert.equal(clicks(), 1);
});

test("a refusal takes back only the last edit, and the one before it is then saved", async () => {
  tab.setValue("model.seed", 1);
  tab.setValue("model.k", 999);
  await pass(250);
  await requests[0].answer({ problem: "Too many facies." });
  await pass(250);
  assert.deepEqual(requests[0].body.study.model, { k: 3, seed: 1 });
  await requests[0].answer({ id: "one", version: "v2" });
});
