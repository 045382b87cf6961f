import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { isBusy, message, pass, propsSet, requests } from "./page.js";

const { tell } = await import("../../assets/base/events.js");
const { drawPanel, MOST_PANELS } = await import("../../assets/base/panels.js");
const { SLOW_MS } = await import("../../assets/base/progress.js");
const { no_update } = window.dash_clientside;

/** Call the panel as Dash does. It fills the boxes of these ids. */
function draw(ids, { input = "on-facies", trigger = `${input}.data`, revision = 1 } = {}) {
  const output = (id) => ({ id, property: "children" });
  window.dash_clientside.callback_context = {
    outputs_list: Array.isArray(ids) ? ids.map(output) : output(ids),
    inputs_list: [{ id: input }],
    triggered: [{ prop_id: trigger }],
  };
  return drawPanel("a value", { revision });
}

const asked = () => requests.map(({ body }) => body.name.split(".")[0]);

afterEach(async () => {
  while (requests.length) await requests[0].answer({});
});

test("a panel gets what was drawn, keeps the rest, and sets other components' props", async () => {
  const drawing = draw(["one", "two", "three"]);
  await pass(0);
  assert.deepEqual(requests[0].body, { name: "one.children", values: ["a value"], state: { revision: 1 } });
  assert.equal(requests[0].headers["FaciesLab-Pass"], "the pass");
  await requests[0].answer({ drawn: { 0: "words", 2: null }, props: [["draft", { data: 1 }]] });
  assert.deepEqual(await drawing, ["words", no_update, null]);
  assert.deepEqual(propsSet.at(-1), ["draft", { data: 1 }]);
});

test("panels wait their turn for a connection, and a click does not", async () => {
  for (const id of "abcdef") draw(id);
  await pass(0);
  assert.deepEqual(asked(), [..."abcdef"].slice(0, MOST_PANELS));
  fetch("/_dash-update-component");
  await pass(0);
  await requests.find(({ url }) => url.includes("_dash")).answer({});
  await requests[1].answer({});
  assert.deepEqual(asked(), [..."acde"]);
});

test("an outdated request is never sent if it is waiting, and is stopped only once it is slow", async () => {
  const first = draw("a");
  for (const id of "bcd") draw(id);
  const waiting = draw("a", { revision: 2 });
  draw("a", { revision: 3 });
  assert.equal(await waiting, no_update);
  await pass(SLOW_MS - 10);
  const [old] = requests;
  assert.equal(old.aborted, false);
  await pass(10);
  assert.deepEqual([old.aborted, await first, requests.at(-1).body.state.revision], [true, no_update, 3]);
  assert.equal(message(), undefined);
});

test("a new page drops the slow panels that it will ask again, and no other", async () => {
  draw("a");
  draw("b", { input: "lasso" });
  await pass(SLOW_MS);
  tell("changed", { topic: "facies" });
  assert.deepEqual(asked(), ["a", "b"]);
  tell("changed", { topic: "layout" });
  assert.deepEqual(asked(), ["b"]);
});

test("a slow panel marks its card until its last request is answered, unless it is polling", async () => {
  draw("a");
  draw("b", { trigger: "poll.n_intervals" });
  await pass(SLOW_MS - 10);
  assert.equal(isBusy("a"), false);
  await pass(10);
  draw("a", { revision: 2 });
  await pass(0);
  assert.deepEqual([isBusy("a"), isBusy("b"), isBusy("page")], [true, false, false]);
  await requests.at(-1).answer({});
  assert.equal(isBusy("a"), false);
});

test("a slow click marks the page", async () => {
  fetch("/_dash-update-component");
  await pass(SLOW_MS);
  assert.equal(isBusy("page"), true);
  await requests[0].answer({});
  assert.equal(isBusy("page"), false);
});

test("a panel that fails keeps what it showed, and says so", async () => {
  const drawing = draw("a");
  await pass(0);
  await requests[0].answer(null, 500);
  assert.equal(await drawing, no_update);
  assert.match(message(), /failed unexpectedly/);
});

test("a request that is dropped while its answer is being read is no failure", async () => {
  const drawing = draw("a");
  await pass(0);
  await requests[0].answer(new DOMException("Aborted", "AbortError"));
  assert.deepEqual([await drawing, message()], [no_update, undefined]);
});
