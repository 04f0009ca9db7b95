// The box in which a clue is typed. It opens over the clue, and goes from line to line.
import { cluesOf, lineNames, parsed, spelled } from "./clues.js";
import { inksOf } from "./inks.js";
import { byId, say } from "./page.js";

const HOW = "Type lengths such as 3 1 2, and press Enter for the next line. Escape ends.";

export class ClueBox {
  #box = byId("clue-box");
  #input = byId("clue");
  #grid;
  #puzzle;
  #onClue;
  #line = null;

  // `puzzle()` gives the puzzle as it is now. `onClue(line, clue)` is called for a clue that has changed.
  constructor(grid, puzzle, onClue) {
    [this.#grid, this.#puzzle, this.#onClue] = [grid, puzzle, onClue];
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.#input.addEventListener("blur", () => {
      if (this.isOpen && document.hasFocus()) this.#accept();
      if (document.hasFocus()) this.#close();
    });
  }

  get isOpen() {
    return this.#line !== null;
  }

  open(line) {
    const heading = this.#grid.headings[line];
    if (!heading) return this.#leave();
    this.#line = line;
    byId("clue-name").textContent = lineNames(this.#puzzle())[line];
    this.#input.value = spelled(cluesOf(this.#puzzle())[line]);
    this.#box.hidden = false;
    byId("inks").classList.add("typing");
    heading.scrollIntoView({ block: "nearest", inline: "nearest" });
    const [place, frame] = [heading, this.#box.offsetParent].map((node) => node.getBoundingClientRect());
    const left = Math.max(0, Math.min(place.left - frame.left, frame.width - this.#box.offsetWidth));
    const top = place.bottom - frame.top - this.#box.offsetHeight;
    Object.assign(this.#box.style, { left: `${left}px`, top: `${top}px` });
    this.#input.focus();
    this.#input.select();
    say(HOW + (inksOf(this.#puzzle()).length ? " An ink's letter after a length colours it." : ""));
  }

  #close() {
    this.#line = null;
    this.#box.hidden = true;
    byId("inks").classList.remove("typing");
  }

  #leave() {
    this.#close();
    byId("grid").focus({ preventScroll: true });
    say("");
  }

  // False if the text is no clue.
  #accept() {
    const puzzle = this.#puzzle();
    let clue;
    try {
      clue = parsed(this.#input.value, inksOf(puzzle));
    } catch (error) {
      say(`${error.message} The clue of ${lineNames(puzzle)[this.#line]} is unchanged.`);
      return false;
    }
    if (spelled(clue) !== spelled(cluesOf(puzzle)[this.#line])) this.#onClue(this.#line, clue);
    return true;
  }

  #key(event) {
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (event.key === "Escape") this.#leave();
    if (!step) return;
    event.preventDefault();
    if (this.#accept()) this.open(this.#line + step);
  }
}
