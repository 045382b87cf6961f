/** @typedef {(string | number)[]} Path */
/** @typedef {[Path, any][]} Changes */

export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** @param {Path} path */
export const at = (study, path) => path.reduce((table, key) => table?.[key], study);

/** The values at paths such as "model.k". "wells.name" gives the name of every well. */
export function project(study, paths) {
  return paths.map((path) => {
    const [table, key] = path.split(".");
    const value = study[table];
    if (!key) return value;
    return Array.isArray(value) ? value.map((item) => item[key]) : value?.[key];
  });
}

/**
 * A copy of the study with these changes. A table that is missing on the way to a key is made.
 * @param {Changes} changes
 */
export function withChanges(study, changes) {
  const changed = structuredClone(study);
  for (const [path, value] of changes) {
    let table = changed;
    for (const key of path.slice(0, -1)) table = table[key] ??= {};
    table[path.at(-1)] = value;
  }
  return changed;
}

/**
 * Whether changes that were made from an `earlier` study would undo something done since, or reach another well.
 * @param {Changes} changes
 */
export function conflicts(changes, earlier, present) {
  const overtaken = ([path, value]) => !same(at(earlier, path), at(present, path)) && !same(value, at(present, path));
  const moved = ([[table, place]]) =>
    table === "wells" && place !== undefined && earlier.wells[place].id !== present.wells[place]?.id;
  return changes.some((/** @type {any} */ change) => overtaken(change) || moved(change));
}
