// A puzzle and the play on it, with undo and redo. It survives a reload.
//
// A step is `{ puzzle, work, ...play }`. The steps that grew from one opened or cleared puzzle share `work`.
import { historyKey, mapped, recallHistory, remember } from "./storage.js";

const MOST_STEPS = 100;
const MOST_STORED = 300_000; // characters of history each way, since it is stored again at every edit

export const firstStep = (puzzle) => ({ puzzle, work: Math.random() });

// A subclass keeps the `state`, which is `{ past, now, future }`.
class Undoable {
  get now() {
    return this.state.now;
  }

  get canUndo() {
    return this.state.past.length > 0;
  }

  get canRedo() {
    return this.state.future.length > 0;
  }

  // With `amend`, the change joins the last step, as the cells of one stroke do.
  set(step, amend = false) {
    const { past, now } = this.state;
    const kept = amend && this.canUndo ? past : [...past, now].slice(-MOST_STEPS);
    this.state = { past: kept, now: step, future: [] };
  }

  undo() {
    const { past, now, future } = this.state;
    if (this.canUndo) this.state = { past: past.slice(0, -1), now: past.at(-1), future: [now, ...future] };
  }

  redo() {
    const { past, now, future } = this.state;
    if (this.canRedo) this.state = { past: [...past, now], now: future[0], future: future.slice(1) };
  }
}

export class History extends Undoable {
  #key;
  #state;
  #onChange;

  constructor(puzzle, onChange) {
    super();
    this.#key = historyKey(puzzle.kind);
    this.#state = recallHistory(puzzle.kind) ?? { past: [], now: { puzzle }, future: [] };
    this.#onChange = onChange;
  }

  get state() {
    return this.#state;
  }

  set state(state) {
    this.#state = state;
    const steps = Math.ceil(MOST_STORED / JSON.stringify(state.now).length);
    const nearest = ({ past, future }) => ({ past: past.slice(-steps), future: future.slice(0, steps) });
    const stored = { ...nearest(state), now: state.now, marks: state.marks && nearest(state.marks) };
    if (!remember(this.#key, stored)) remember(this.#key, { past: [], now: state.now, future: [] });
    this.#onChange();
  }

  begin(puzzle) {
    this.set(firstStep(puzzle));
  }

  set(step, amend) {
    super.set({ work: this.now.work, ...step }, amend);
  }

  // A title or a credit belongs to the whole work, so undoing a stroke leaves it alone.
  credit(field, text) {
    const { puzzle, work } = this.now;
    const shares = (step) => step.work === work && step.puzzle[field] === puzzle[field];
    const credited = (step) => ({ ...step, puzzle: { ...step.puzzle, [field]: text || undefined } });
    this.state = mapped(this.state, (step) => (shares(step) ? credited(step) : step));
  }
}

// A test-solver's marks. They belong to the current step of a History, and have an undo and a redo of their
// own, so that no mark adds a step to the drawing's history or takes one away.
export class MarkHistory extends Undoable {
  #history;

  constructor(history) {
    super();
    this.#history = history;
  }

  get state() {
    const { now, marks } = this.#history.state;
    return { past: [], future: [], ...marks, now: now.marks };
  }

  set state({ past, now, future }) {
    const { state } = this.#history;
    this.#history.state = { ...state, now: { ...state.now, marks: now }, marks: { past, future } };
  }
}
