// Asks the server to draw a panel (components/framework/wiring.py). Panels never take all the connections, and a
// request that a later one or a new page has outdated is dropped. The server stops its work by the same rules.

import { callbackContext, expose, noUpdate, setProps, textOf } from "./dash.js";
import { byId } from "./dom.js";
import { on } from "./events.js";
import { say } from "./messages.js";
import { SLOW_MS, showProgress } from "./progress.js";
import { ask } from "./server.js";

/** A browser opens six connections to a server. The others are kept for clicks, the page's layout and the tracks. */
export const MOST_PANELS = 4;

/** The requests not yet answered, oldest first. */
const open = new Set();

function update() {
  // Dropping a request that is under way costs its connection, so a quick one is left to end.
  for (const each of open) if (each.outdated && (each.slow || !each.sent)) each.drop();
  let room = MOST_PANELS - [...open].filter((each) => each.sent).length;
  for (const each of open) if (!each.sent && room-- > 0) each.send();
}

function outdate(test) {
  for (const each of open) each.outdated ||= test(each);
  update();
}

/** The server's answer, once there is room to ask for it. A request that is dropped or fails gives an empty one. */
function askInTurn(body, hasTopic) {
  /** @type {any} */
  const request = { name: body.name, hasTopic };
  const stop = new AbortController();
  const timer = setTimeout(() => {
    request.slow = true;
    update();
  }, SLOW_MS);
  return new Promise((resolve) => {
    request.send = () => {
      request.sent = true;
      ask("api/panel", "POST", body, { signal: stop.signal }).then(resolve, (error) => {
        if (!error.unanswered) say(error.message, "problem");
        resolve({});
      });
    };
    request.drop = () => {
      open.delete(request);
      resolve({});
      stop.abort();
    };
    open.add(request);
    outdate((each) => each !== request && each.name === request.name);
  }).finally(() => {
    clearTimeout(timer);
    open.delete(request);
    update();
  });
}

/** The callback of every panel, named after its first Output. The last value is the tab's state. */
export async function drawPanel(...values) {
  const { outputs_list, inputs_list, triggered } = callbackContext();
  const outputs = [outputs_list].flat();
  const cards = outputs.flatMap(({ id }) => byId(id.plot ? `plot-${id.plot}` : id)?.closest(".card") ?? []);
  // A panel that polls shows its own progress.
  const polls = triggered.length > 0 && triggered.every(({ prop_id }) => prop_id.endsWith(".n_intervals"));
  const body = { name: `${textOf(outputs[0].id)}.${outputs[0].property}`, state: values.pop(), values };
  const asking = askInTurn(body, String(inputs_list[0].id).startsWith("on-"));
  if (!polls) for (const box of cards.length ? cards : [byId("page")]) showProgress(box, asking);
  const { drawn = {}, props = [] } = await asking;
  for (const [id, own] of props) setProps(id, own);
  const results = outputs.map((_, n) => (n in drawn ? drawn[n] : noUpdate()));
  return Array.isArray(outputs_list) ? results : results[0];
}

// Only a panel with a topic is sure to be asked again after a new layout.
on("changed", ({ topic }) => topic === "layout" && outdate((each) => each.hasTopic));

expose({ drawPanel });
