// What the page keeps in the browser, also in the forms in which earlier releases kept it.
import { keepingItsInks } from "./inks.js";

// A tab keeps its own work; a new tab starts from the latest of any.
const STORAGES = ["sessionStorage", "localStorage"];

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export const recall = (key) => read(STORAGES[0], key) ?? read(STORAGES[1], key);

// False if the browser has no room.
export function remember(key, value) {
  try {
    const text = JSON.stringify(value);
    for (const storage of STORAGES) window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export const historyKey = (kind, version = 3) => `gridproof.${version}.${kind}`;

// Changes each step of a history.
export const mapped = ({ past, now, future, ...rest }, change) => ({
  ...rest,
  past: past.map(change),
  now: change(now),
  future: future.map(change),
});

// In version 1, a nonogram's step was the bare puzzle.
const fromVersion1 = (state) => mapped(state, (puzzle) => ({ puzzle }));

// In version 2, each mark of a test-solver was a step among those of the drawing, and every ink counted.
function fromVersion2(state) {
  const { past, now, future } = mapped(state, (step) => ({ ...step, puzzle: keepingItsInks(step.puzzle) }));
  const unmarked = (step) => JSON.stringify({ ...step, marks: undefined });
  const runs = []; // of steps that differ only in their marks
  for (const step of [...past, now, ...future]) {
    if (runs.length && unmarked(runs.at(-1)[0]) === unmarked(step)) runs.at(-1).push(step);
    else runs.push([step]);
  }
  const around = (items, at) => ({ past: items.slice(0, at), future: items.slice(at + 1) });
  const run = runs.find((steps) => steps.includes(now));
  const [drawings, marks] = [runs.map((steps) => steps.at(-1)), run.map((step) => step.marks)];
  return { ...around(drawings, runs.indexOf(run)), now, marks: around(marks, run.indexOf(now)) };
}

// A tab's own history comes before a newer version that another tab has stored.
export function recallHistory(kind) {
  for (const storage of STORAGES) {
    for (const version of [3, 2, 1]) {
      const state = read(storage, historyKey(kind, version));
      if (!state) continue;
      if (version === 3 || kind !== "nonogram") return state;
      return fromVersion2(version === 1 ? fromVersion1(state) : state);
    }
  }
  return null;
}
