// Which panels a change concerns. The topics are those of components/framework/topics.py.

import { project, same } from "./values.js";

/** The topics that a change from one state of the tab to another touches, the widest first. */
export function topicsTouched({ topics, options }, before, after) {
  // A new layout draws its own panels as they appear.
  if (!before.study || ["opened", "redrawn", "page", "well"].some((key) => before[key] !== after[key]))
    return ["layout", "study"];
  const differ = (paths) => !same(project(before.study, paths), project(after.study, paths));
  const also = { data: !same([before.inbox, before.file], [after.inbox, after.file]), study: before.id !== after.id };
  const first = topics.findIndex(([name, paths]) => also[name] || differ(paths));
  if (first <= 0) return first ? [] : ["layout", "study"];
  const touched = topics.slice(first).map(([name]) => name);
  if (touched[0] !== "study") touched.push("settled");
  return differ(options) ? [...touched, "options"] : touched;
}
