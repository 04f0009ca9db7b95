// A value with undo and redo, which survives a reload.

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

export class History {
  #key;
  #state;
  #onChange;

  constructor(key, initial, onChange) {
    this.#key = `gridproof.1.${key}`;
    this.#state = recall(this.#key) ?? { past: [], now: initial, future: [] };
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

  // With `amend`, the change joins the last step, as the cells of one stroke do.
  set(value, amend = false) {
    const { past, now } = this.#state;
    this.#become({ past: amend ? past : [...past, now].slice(-MOST_STEPS), now: value, future: [] });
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
