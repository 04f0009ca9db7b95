// A puzzle and the play on it, with undo and redo. It survives a reload.
//
// A step is `{ puzzle, work, ...play }`. The steps that grew from one opened or cleared puzzle share `work`.

const MOST_STEPS = 100;
const MOST_STORED = 300_000; // characters of history each way, since it is stored again at every edit

// A tab keeps its own work; a new tab starts from the latest of any.
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

// False if the browser has no room.
export function remember(key, value) {
  try {
    const text = JSON.stringify(value);
    sessionStorage.setItem(key, text);
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

const mapped = ({ past, now, future }, change) => ({
  past: past.map(change),
  now: change(now),
  future: future.map(change),
});

// In version 1, a nonogram's step was the bare puzzle.
function fromVersion1(kind) {
  const state = recall(`gridproof.1.${kind}`);
  return state && kind === "nonogram" ? mapped(state, (puzzle) => ({ puzzle })) : state;
}

export class History {
  #key;
  #state;
  #onChange;

  constructor(puzzle, onChange) {
    this.#key = `gridproof.2.${puzzle.kind}`;
    this.#state = recall(this.#key) ?? fromVersion1(puzzle.kind) ?? { past: [], now: { puzzle }, future: [] };
    this.#onChange = onChange;
  }

  get now() {
    return this.#state.now;
  }

  get canUndo() {
    return this.#state.past.length > 0;
  }

  get canRedo() {
    return this.#state.future.length > 0;
  }

  begin(puzzle) {
    this.set({ puzzle, work: Math.random() });
  }

  // With `amend`, the change joins the last step, as the cells of one stroke do.
  set(step, amend = false) {
    const { past, now } = this.#state;
    const kept = amend && this.canUndo ? past : [...past, now].slice(-MOST_STEPS);
    this.#become({ past: kept, now: { work: now.work, ...step }, future: [] });
  }

  // A title or a credit belongs to the whole work, so undoing a stroke leaves it alone.
  credit(field, text) {
    const { puzzle, work } = this.now;
    const shares = (step) => step.work === work && step.puzzle[field] === puzzle[field];
    const credited = (step) => ({ ...step, puzzle: { ...step.puzzle, [field]: text || undefined } });
    this.#become(mapped(this.#state, (step) => (shares(step) ? credited(step) : step)));
  }

  undo() {
    const { past, now, future } = this.#state;
    if (this.canUndo) this.#become({ past: past.slice(0, -1), now: past.at(-1), future: [now, ...future] });
  }

  redo() {
    const { past, now, future } = this.#state;
    if (this.canRedo) this.#become({ past: [...past, now], now: future[0], future: future.slice(1) });
  }

  #become(state) {
    this.#state = state;
    const steps = Math.ceil(MOST_STORED / JSON.stringify(state.now).length);
    const stored = { ...state, past: state.past.slice(-steps), future: state.future.slice(0, steps) };
    if (!remember(this.#key, stored)) remember(this.#key, { ...state, past: [], future: [] });
    this.#onChange();
  }
}
