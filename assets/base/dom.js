// The document.

/** A DOM element. Children that are strings stay text. */
export function element(tag, className, children = [], style = {}) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  Object.assign(node.style, style);
  return node;
}

/** @returns {any} */
export const byId = (id) => document.getElementById(id);

/** @returns {any} The element that an event happened in. */
export const targetOf = (event) => event.target;

export const dialogIsOpen = () => Boolean(document.querySelector(".mantine-Modal-content, dialog[open]"));

/** The child of a box that has this class. It is made if there is none. */
export const layer = (host, name) => host.querySelector(`:scope > .${name}`) ?? host.appendChild(element("div", name));

/** Give a box these children, but keep those of its own that are equal to them: they need no new layout. */
export function updateChildren(box, children) {
  const own = [...box.children];
  if (own.length !== children.length) return box.replaceChildren(...children);
  own.forEach((child, n) => child.isEqualNode(children[n]) || child.replaceWith(children[n]));
}

/** Resolves once what has been drawn so far is on screen. */
export const onScreen = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

const LONGEST_WAIT_MS = 10000;

/** Act on what `find` gives, now or at the first change of the document after which it gives anything. */
function once(find, act) {
  const look = () => {
    const found = find();
    if (!found) return;
    watcher.disconnect();
    act(found);
  };
  const watcher = new MutationObserver(look);
  watcher.observe(document.body, { childList: true, subtree: true });
  look();
  return watcher;
}

/** Act on the element that matches as soon as Dash has made it, and before it is on screen. */
export function onceDrawn(selector, act) {
  const watcher = once(() => document.querySelector(selector), act);
  setTimeout(() => watcher.disconnect(), LONGEST_WAIT_MS);
}

export const onceGone = (selector, act) => void once(() => !document.querySelector(selector), act);

export function download(name, content) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
