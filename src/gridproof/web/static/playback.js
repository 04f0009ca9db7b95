// A solution that stays on screen, and is played or stepped through.
import { byId, element, listen } from "./page.js";

const STEP_TIME = 600; // ms

export class Playback {
  #solution = null;
  #done = 0;
  #timer = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    listen("click", {
      "step-back": () => this.#go(this.#done - 1, false),
      "step-on": () => this.#go(this.#done + 1, false),
      pause: () => this.#go(this.#done % this.#solution.length || 0, this.#timer === null),
      "end-watch": () => {
        this.close();
        onChange();
      },
    });
  }

  // The clicks made so far; undefined while no solution is shown.
  get made() {
    return this.#solution?.slice(0, this.#done);
  }

  get toCome() {
    return this.#solution?.slice(this.#done) ?? [];
  }

  play(solution) {
    this.#solution = solution;
    this.#go(0, true);
  }

  close() {
    clearTimeout(this.#timer);
    this.#solution = null;
    byId("playback").hidden = true;
  }

  #go(done, playing) {
    clearTimeout(this.#timer);
    this.#done = Math.max(0, Math.min(done, this.#solution.length));
    const goesOn = playing && this.toCome.length > 0;
    this.#timer = goesOn ? setTimeout(() => this.#go(this.#done + 1, true), STEP_TIME) : null;
    const words = this.#solution.map((cell, at) =>
      element(at + 1 === this.#done ? "mark" : "span", {}, cell),
    );
    byId("solution").replaceChildren("Clicks:", ...words.flatMap((word) => [" ", word]));
    byId("pause").textContent = goesOn ? "Pause" : "Go on";
    byId("playback").hidden = false;
    this.#onChange();
  }
}
