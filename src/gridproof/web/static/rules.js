// The form with a click puzzle's board and rules. Whatever affects its answer is shown here, or on the board.
import { Channel } from "./channel.js";
import { byId, element, listen, say, sentence } from "./page.js";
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
  #channel = new Channel();
  #onChange;
  #puzzle;
  #layout;

  // `onChange(puzzle, remark)` gets only puzzles that the server accepts.
  constructor(onChange) {
    this.#onChange = onChange;
    const changing = (changes) => this.#propose({ ...this.#puzzle, ...changes });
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
    [this.#puzzle, this.#layout] = [puzzle, layout];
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

  stop() {
    this.#channel.cancel();
  }

  #setBoard(choice) {
    const board = choice === OTHER ? prompt("Which board? For example, square:6x4 or hex:6.") : choice;
    if (!board) return this.show(this.#puzzle, this.#layout);
    const { kind, states } = this.#puzzle;
    const remark = "The new board starts empty. Undo brings back the level that was here.";
    this.#propose({ kind, board: board.trim(), states, start: [], target: [] }, remark);
  }

  #setStates(states) {
    if (!this.#layout) return this.show(this.#puzzle, this.#layout);
    const lowered = (state) => Math.min(state, states - 1);
    this.#propose(withStates({ ...this.#puzzle, states }, this.#layout, lowered));
  }

  async #propose(puzzle, remark = "") {
    const refuse = (error) => {
      this.show(this.#puzzle, this.#layout);
      say(`${sentence(error)} Nothing was changed.`);
    };
    if (await this.#channel.ask("board", { puzzle }, refuse)) this.#onChange(puzzle, remark);
  }
}
