// As much of a browser, of Dash and of the server as the scripts need. Import it before them.

import { mock } from "node:test";

class Element {
  attributes = new Map();
  children = [];
  style = {};
  textContent = "";
  classes = new Set();
  classList = {
    add: (name) => this.classes.add(name),
    remove: (name) => this.classes.delete(name),
    toggle: (name, on) => this.classes[on ? "add" : "delete"](name),
    contains: (name) => this.classes.has(name),
  };
  /** A box stands for its own card too. */
  closest = () => this;
  append = (...children) => this.children.push(...children);
  replaceChildren = (...children) => Object.assign(this, { children });
  setAttribute = (name, value) => this.attributes.set(name, value);
  removeAttribute = (name) => this.attributes.delete(name);
  addEventListener() {}
  after() {}
  remove() {}
}

const elements = new Map();
export const box = (id) => elements.get(id) ?? elements.set(id, new Element()).get(id);
/** The next `box` of this id is a new element, as after a change of page. */
export const replaceBox = (id) => elements.delete(id);
export const isBusy = (id) => box(id).attributes.has("aria-busy");

/** The words of the message on show, which is then dismissed. */
export const message = () => box("messages").children.pop()?.children[0].children[0];

/** Each call of Dash's `set_props`, as [id, props]. */
export const propsSet = [];

/** The requests not yet answered, oldest first. Each has `url`, `body`, `aborted`, `answer(json, status)` and `fail()`. */
export const requests = [];
const json = (value, status = 200) => ({
  ok: status < 400,
  status,
  headers: new Map(),
  json: () => (value instanceof Error ? Promise.reject(value) : Promise.resolve(value)),
});

function serve(url, { body, signal, headers } = {}) {
  if (url.startsWith("api/sign-in")) return Promise.resolve(json({ pass: "the pass", address: location.search }));
  return new Promise((resolve, reject) => {
    const request = { url, headers, body: body && JSON.parse(body), aborted: false };
    const end = (settle, value) => {
      if (requests.includes(request)) requests.splice(requests.indexOf(request), 1);
      settle(value);
      return pass(0);
    };
    request.answer = (value, status) => end(resolve, json(value, status));
    request.fail = () => end(reject, new TypeError("Failed to fetch"));
    signal?.addEventListener("abort", () => {
      request.aborted = true;
      end(reject, signal.reason);
    });
    requests.push(request);
  });
}

const STEP_MS = 10;
mock.timers.enable({ apis: ["setTimeout", "Date"] });

/** Let this much time pass on the page's clock, and all that is then due happen. */
export async function pass(milliseconds) {
  for (let left = milliseconds; ; left -= STEP_MS) {
    await new Promise(setImmediate);
    if (left <= 0) return;
    mock.timers.tick(Math.min(left, STEP_MS));
  }
}

const listeners = new Map();
export const dispatch = (name, event = {}) => listeners.get(name)?.forEach((listener) => listener(event));

/** The entries of the browser's history, as [state, address], and the place of the present one. */
export const visited = { entries: [[null, ""]], place: 0 };
const stored = new Map();

Object.assign(globalThis, {
  window: globalThis,
  fetch: serve,
  addEventListener: (name, listener) => listeners.set(name, [...(listeners.get(name) ?? []), listener]),
  requestAnimationFrame: (act) => setTimeout(act, STEP_MS),
  MutationObserver: class {
    observe() {}
    disconnect() {}
  },
  localStorage: { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) },
  location: {
    get search() {
      return visited.entries[visited.place][1];
    },
  },
  history: {
    get state() {
      return visited.entries[visited.place][0];
    },
    replaceState: (state, _, address) => visited.entries.splice(visited.place, 1, [state, address]),
    pushState: (state, _, address) => visited.entries.splice(++visited.place, Infinity, [state, address]),
    go(steps) {
      visited.place += steps;
      dispatch("popstate");
    },
  },
  document: {
    getElementById: box,
    createElement: () => new Element(),
    querySelector: (selector) => (selector.includes("span") ? new Element() : null),
    addEventListener() {},
    documentElement: new Element(),
  },
  dash_clientside: { no_update: Symbol("no update"), set_props: (...call) => propsSet.push(call) },
  dash_component_api: {
    stringifyId: (id) => (typeof id === "string" ? id : JSON.stringify(id)),
    getLayout: (id) => ({ props: { id } }),
  },
  facieslabSchema: {
    topics: [
      ["layout", ["wells.name"]],
      ["data", ["wells"]],
      ["facies", ["wells", "model"]],
      ["study", ["wells", "model", "title"]],
    ],
    options: ["wells", "title"],
    drawn: ["wells", "model"],
  },
});

export const aStudy = (k = 3) => ({
  title: "Field",
  model: { k, seed: 0 },
  wells: [
    { id: "a", name: "A", role: "fit" },
    { id: "b", name: "B", role: "fit" },
  ],
});
