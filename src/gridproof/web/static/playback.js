// A solution that stays on screen, and is played, stepped through, or followed by the user's own clicks.
import { byId, element, listen } from "./page.js";

const STEP_TIME = 600; // ms

export class Playback {
  #solution = null; // as it was found
  #clicks = []; // the same, or what the user has made of it
  #done = 0;
  #isWatched = false; // or else the board shows the user's own clicks
  #timer = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    listen("click", {
      "step-back": () => this.#go(this.#done - 1, false),
      "step-on": () => this.#go(this.#done + 1, false),
      pause: () => this.#go(this.#done % this.#clicks.length || 0, this.#timer === null),
      "end-watch": () => {
        this.close();
        onChange();
      },
    });
  }

  get solution() {
    return this.#solution;
  }

  // The clicks made so far; undefined unless the solution is being watched.
  get made() {
    return this.#isWatched ? this.#clicks.slice(0, this.#done) : undefined;
  }

  get toCome() {
    return this.#clicks.slice(this.#done);
  }

  play(solution) {
    [this.#solution, this.#clicks] = [solution, solution];
    this.#go(0, true);
  }

  // The user has made the first `done` of these clicks. Without `clicks`, theirs do not lead on to the solution.
  follow(clicks, done) {
    this.#pause();
    this.#isWatched = false;
    if (clicks) [this.#clicks, this.#done] = [clicks, done];
    this.#show(clicks ? "" : ". You have left this solution. Undo takes you back to it.");
  }

  close() {
    this.#pause();
    [this.#solution, this.#clicks, this.#isWatched] = [null, [], false];
    if (byId("playback").contains(document.activeElement)) byId("watch").focus({ preventScroll: true });
    byId("playback").hidden = true;
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  #go(done, playing) {
    this.#pause();
    this.#isWatched = true;
    this.#done = Math.max(0, Math.min(done, this.#clicks.length));
    if (playing && this.toCome.length)
      this.#timer = setTimeout(() => this.#go(this.#done + 1, true), STEP_TIME);
    this.#show("");
    this.#onChange();
  }

  #show(remark) {
    const words = this.#clicks.map((cell, at) => element(at + 1 === this.#done ? "mark" : "span", {}, cell));
    byId("solution").replaceChildren("Clicks:", ...words.flatMap((word) => [" ", word]), remark);
    byId("pause").textContent = this.#timer ? "Pause" : "Go on";
    byId("playback").hidden = false;
  }
}
