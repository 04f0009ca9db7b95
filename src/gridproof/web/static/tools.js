// The row of inks and other tools above the grid.
import { BLANK, FILLED, UNKNOWN } from "./clues.js";
import { colorOf, inkNames, paint, possibleInks } from "./inks.js";
import { byId, element } from "./page.js";

export const GIVEN = "given";

const FOR_DRAWING = { [BLANK]: "Erase", [GIVEN]: "• Given" };
const FOR_SOLVING = { [BLANK]: "× Cross", [UNKNOWN]: "Erase" };

export class Tools {
  chosen = FILLED;
  #shown;

  constructor() {
    byId("fill").addEventListener("click", () => {
      byId("fill").ariaPressed = !this.fills;
    });
  }

  get fills() {
    return byId("fill").ariaPressed === "true";
  }

  show(puzzle, solving) {
    const inks = Object.entries(inkNames(puzzle));
    const wanted = solving && possibleInks(puzzle);
    const offered = solving ? inks.filter(([key]) => wanted.includes(key)) : inks;
    const names = { ...Object.fromEntries(offered), ...(solving ? FOR_SOLVING : FOR_DRAWING) };
    if (!(this.chosen in names)) this.chosen = offered[0][0];
    const shown = JSON.stringify([names, puzzle.colors]);
    if (shown !== this.#shown)
      byId("inks").replaceChildren(...Object.entries(names).map((tool) => this.#button(puzzle, ...tool)));
    this.#shown = shown;
    this.#press();
  }

  #button(puzzle, tool, name) {
    const swatch = element("span", { className: "swatch", hidden: !colorOf(puzzle, tool) });
    paint(swatch, puzzle, tool);
    const button = element("button", { value: tool, ariaLabel: name }, swatch, name);
    button.addEventListener("click", () => {
      this.chosen = tool;
      this.#press();
    });
    return button;
  }

  #press() {
    for (const button of byId("inks").children) button.ariaPressed = button.value === this.chosen;
  }
}
