// Steps through frames that stand in for the drawing.
import { colorOf } from "./inks.js";
import { byId, element, listen } from "./page.js";
import { cellsOf } from "./picture.js";

function thumbnail({ puzzle, picture }) {
  const canvas = element("canvas", { width: puzzle.columns.length, height: puzzle.rows.length });
  const context = canvas.getContext("2d");
  for (const [y, row] of cellsOf(picture).entries()) {
    for (const [x, key] of row.entries()) {
      context.fillStyle = colorOf(puzzle, key) || "#fff";
      context.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}

export class Viewer {
  #frames = [];
  #at = 0;
  #onChange;

  constructor(onChange, onApply) {
    this.#onChange = onChange;
    const leave = (action) => {
      action();
      byId("grid").focus({ preventScroll: true });
    };
    listen("click", {
      previous: () => this.#go(this.#at - 1),
      next: () => this.#go(this.#at + 1),
      apply: () => leave(() => onApply(this.frame)),
      close: () => leave(() => this.show([])),
    });
  }

  // Undefined while the drawing itself is shown.
  get frame() {
    return this.#frames[this.#at];
  }

  show(frames, at = 0) {
    this.#frames = frames;
    const choices = frames.filter(({ guess }) => guess);
    const button = (frame, at) =>
      element(
        "button",
        { title: `If ${frame.guess}`, onclick: () => this.#go(at) },
        thumbnail(frame),
        frame.line,
      );
    byId("choices").replaceChildren(...choices.map(button));
    this.#go(at);
  }

  #go(at) {
    this.#at = (at + this.#frames.length) % this.#frames.length || 0;
    for (const [at, button] of [...byId("choices").children].entries()) button.ariaPressed = at === this.#at;
    byId("view").hidden = !this.frame;
    byId("caption").textContent = this.frame?.caption ?? "";
    byId("apply").hidden = !this.frame?.applies;
    this.#onChange();
  }
}
