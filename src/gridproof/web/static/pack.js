// The puzzles of the file that was opened last, each as the user has left it.

export class Pack {
  #originals = new Map(); // by `work`: the puzzle's number, and its JSON as it was read
  #latest = new Map(); // by number: the step that was shown last

  // `settings` say how the `source` was read, and `total` is its number of puzzles.
  constructor(source, settings, total) {
    Object.assign(this, { source, settings, total });
  }

  isOf(source, settings) {
    return source === this.source && JSON.stringify(settings) === JSON.stringify(this.settings);
  }

  add(number, step) {
    this.#originals.set(step.work, { number, json: JSON.stringify(step.puzzle) });
  }

  // Notes a step that is shown. Returns its puzzle's number, or nothing if it is not from this file.
  note(step) {
    const number = this.#originals.get(step.work)?.number;
    if (number) this.#latest.set(number, step);
    return number;
  }

  latest(number) {
    return this.#latest.get(number);
  }

  isEdited(number) {
    const step = this.latest(number);
    return Boolean(step) && JSON.stringify(step.puzzle) !== this.#originals.get(step.work).json;
  }
}
