import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { aStudy, box, dispatch, message, pass, requests } from "./page.js";

const { save, showStudy, studyArrived } = await import("../../assets/state/saving.js");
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
