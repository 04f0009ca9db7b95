// Turns mouse, finger and keys on the grid into strokes.
import { ARROWS } from "./page.js";

const HOLD_TIME = 400; // ms

// The cells on the way from one to another, so that a quick drag leaves no gaps.
function between([x0, y0], [x1, y1]) {
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps }, (_, step) => [along(x0, x1, step + 1), along(y0, y1, step + 1)]);
}

export class Strokes {
  #table;
  #grid;
  #onStroke;
  #press = null; // the pointer that is down
  #keysAreDrawing = false;

  // `onStroke(places, how)` gets the cells of a stroke, a few at a time. `how.begins` is true for the first.
  // A stroke that begins on a painted cell erases, unless `how.paints`. `how.crosses` is the right button.
  constructor(table, grid, onStroke) {
    [this.#table, this.#grid, this.#onStroke] = [table, grid, onStroke];
    const listeners = {
      pointerdown: (event) => this.#down(event),
      pointermove: (event) => this.#move(event),
      pointerup: () => this.#up(),
      pointercancel: () => this.#forget(),
      focusout: () => this.#endKeyStroke(),
      touchmove: (event) => this.#draws(event) && event.cancelable && event.preventDefault(),
      contextmenu: (event) => event.target.place && event.preventDefault(),
      keydown: (event) => this.#key(event),
    };
    for (const [name, listener] of Object.entries(listeners))
      table.addEventListener(name, listener, { passive: false });
    // A second finger, wherever it lands, makes it a pinch.
    document.addEventListener("pointerdown", (event) => event.isPrimary || this.#forget());
  }

  #forget() {
    this.#press = null;
  }

  #endKeyStroke() {
    this.#keysAreDrawing = false;
  }

  #down(event) {
    const { place } = event.target;
    if (!place || !event.isPrimary || ![0, 2].includes(event.button)) return;
    this.#endKeyStroke();
    const isFinger = event.pointerType === "touch";
    this.#press = { place, time: event.timeStamp, crosses: event.button === 2, begun: false };
    this.#press.pans = isFinger && this.#isPartlyHidden();
    this.#table.setPointerCapture(event.pointerId);
    if (!isFinger) this.#begin(); // a finger may yet swipe or pinch
  }

  #isPartlyHidden() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.#table.parentElement;
    return scrollWidth > clientWidth || scrollHeight > clientHeight || visualViewport.scale > 1;
  }

  // Where a swipe pans, a finger draws once it has been held still for a moment.
  #draws(event) {
    return this.#press && (!this.#press.pans || event.timeStamp - this.#press.time > HOLD_TIME);
  }

  #begin() {
    const press = this.#press;
    if (press.begun) return;
    press.begun = true;
    this.#grid.moveTo(press.place);
    this.#onStroke([press.place], { begins: true, crosses: press.crosses });
  }

  #move(event) {
    const place = this.#press && document.elementFromPoint(event.clientX, event.clientY)?.place;
    if (!place || place === this.#press.place) return;
    if (!this.#draws(event)) return this.#forget();
    this.#begin();
    this.#onStroke(between(this.#press.place, place), { crosses: this.#press.crosses });
    this.#press.place = place;
    this.#grid.moveTo(place);
  }

  #up() {
    if (this.#press) this.#begin();
    this.#forget();
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return this.#endKeyStroke();
    const [from, arrow] = [this.#grid.cursor, ARROWS[event.key]];
    if (arrow) {
      const cell = this.#grid.moveTo(from.map((at, axis) => at + arrow[axis]));
      cell.scrollIntoView({ block: "nearest", inline: "nearest" });
      if (event.shiftKey) this.#onStroke([from, cell.place], { begins: !this.#keysAreDrawing, paints: true });
    } else if ([" ", "Enter", "x"].includes(event.key)) {
      this.#onStroke([from], { begins: true, crosses: event.key === "x" });
    } else return;
    this.#keysAreDrawing = !arrow || event.shiftKey;
    event.preventDefault();
  }
}
