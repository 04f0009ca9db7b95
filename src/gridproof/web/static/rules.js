// The form with a click puzzle's board and rules. Whatever affects its answer is shown here, or on the board.
import { byId, element, listen } from "./page.js";
import { statesOf, withStates } from "./position.js";

const SIZES = {
  hex: [2, 3, 4, 5],
  triangle: [4, 5, 6],
  square: ["3x3", "4x4", "5x5", "7x7", "9x9"],
  torus: ["5x5"],
};
const BOARDS = Object.entries(SIZES).flatMap(([shape, sizes]) => sizes.map((size) => `${shape}:${size}`));
const [OWN, OTHER] = ["its own", "another…"];

const asLines = (lists) =>
  Array.isArray(lists) ? lists.map((list) => list.join(" ") || "-").join("\n") : "";

// A word that is no number is passed on as it is, so that the server names it.
function asLists(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const words = (line) => line.split(/[\s,]+/).filter((word) => word && word !== "-");
  return lines.length ? lines.map((line) => words(line).map((word) => Number(word) || word)) : undefined;
}

export class RulesForm {
  #onChange;
  #puzzle;
  #layout;

  // `onChange(puzzle, remark)` gets each change at once. If the rules make no sense, the verdict says so.
  constructor(onChange) {
    this.#onChange = onChange;
    const changing = (changes) => this.#onChange({ ...this.#puzzle, ...changes });
    listen("change", {
      shape: ({ target }) => this.#setBoard(target.value),
      states: ({ target }) => this.#setStates(Number(target.value)),
      pattern: ({ target }) => changing({ pattern: target.value }),
      cap: ({ target }) => changing({ max_clicks_per_cell: target.value ? Number(target.value) : undefined }),
      effects: ({ target }) => changing({ effects: asLists(target.value) }),
      neighbours: ({ target }) => changing({ board: asLists(target.value) ?? [] }),
    });
  }

  show(puzzle, layout) {
    this.#layout = layout;
    if (puzzle !== this.#puzzle) this.#fill(puzzle);
  }

  #fill(puzzle) {
    this.#puzzle = puzzle;
    const name = typeof puzzle.board === "string" ? puzzle.board : OWN;
    const option = (value) => element("option", { selected: value === name }, value);
    byId("shape").replaceChildren(...[...new Set([...BOARDS, name]), OTHER].map(option));
    const values = {
      states: statesOf(puzzle),
      pattern: puzzle.pattern ?? "plus",
      cap: puzzle.max_clicks_per_cell ?? "",
      effects: asLines(puzzle.effects),
      neighbours: asLines(puzzle.board),
    };
    for (const [id, value] of Object.entries(values)) byId(id).value = value;
    for (const id of ["states", "pattern", "effects"])
      byId(id).parentElement.hidden = puzzle.kind !== "lightsout";
    byId("neighbours").parentElement.hidden = name !== OWN;
  }

  #setBoard(choice) {
    const board = choice === OTHER ? prompt("Which board? For example, square:6x4 or hex:6.") : choice;
    if (!board) return this.#fill(this.#puzzle);
    const { kind, states } = this.#puzzle;
    const remark = "The new board starts empty. Undo brings back the level that was here.";
    this.#onChange({ kind, board: board.trim(), states, start: [], target: [] }, remark);
  }

  #setStates(states) {
    if (!this.#layout || !byId("states").validity.valid || !states) return this.#fill(this.#puzzle);
    const lowered = (state) => Math.min(state, states - 1);
    const isLower = states < statesOf(this.#puzzle);
    const remark = isLower
      ? `Cells in a higher state are now in state ${states - 1}. Undo brings them back.`
      : "";
    this.#onChange(withStates({ ...this.#puzzle, states }, this.#layout, lowered), remark);
  }
}
