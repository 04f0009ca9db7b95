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
  #onClues;
  #line = null;

  // `puzzle()` gives the puzzle as it is now. `onClues(line, clues)` gets new clues, from that line on.
  constructor(grid, puzzle, onClues) {
    [this.#grid, this.#puzzle, this.#onClues] = [grid, puzzle, onClues];
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.#input.addEventListener("paste", (event) => this.#paste(event));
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
    say(heading ? this.#how() : "");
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
  }

  #how() {
    return HOW + (inksOf(this.#puzzle()).length ? " An ink's letter after a length colours it." : "");
  }

  #close() {
    this.#line = null;
    this.#box.hidden = true;
    byId("inks").classList.remove("typing");
  }

  #leave() {
    this.#close();
    byId("grid").focus({ preventScroll: true });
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
    if (spelled(clue) !== spelled(cluesOf(puzzle)[this.#line])) this.#onClues(this.#line, [clue]);
    return true;
  }

  // Several lines are the clues from this one on. Either all are taken, or none.
  #paste(event) {
    let texts = event.clipboardData
      .getData("text")
      .trim()
      .split(/\r\n?|\n/);
    if (texts.length < 2) return;
    event.preventDefault();
    const names = lineNames(this.#puzzle()).slice(this.#line);
    // A blank line is an empty clue if there is room for it, and otherwise only a gap.
    if (texts.length > names.length) texts = texts.filter((text) => text.trim());
    if (texts.length > names.length)
      return say(
        `These are ${texts.length} clues, and there is room for ${names.length} from ${names[0]} on.`,
      );
    const clues = [];
    try {
      for (const text of texts) clues.push(parsed(text, inksOf(this.#puzzle())));
    } catch (error) {
      return say(`Line ${clues.length + 1} of the text: ${error.message} No clue is changed.`);
    }
    this.#onClues(this.#line, clues);
    this.open(this.#line + clues.length);
    say(`Pasted ${clues.length} clues, from ${names[0]} to ${names[clues.length - 1]}.`);
  }

  #key(event) {
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (event.key === "Escape") {
      if (this.#accept()) say("");
      this.#leave();
    }
    if (!step) return;
    event.preventDefault();
    if (this.#accept()) this.open(this.#line + step);
  }
}
