// The form with a click puzzle's board and rules. Whatever affects its answer is shown here, or on the board.
import { Channel } from "./channel.js";
import { byId, creditsOf, element, listen, say, sentence } from "./page.js";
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
  #names = new Channel();
  #keyIsDown = false; // in the list of boards

  // `onChange(puzzle, remark)` gets each change at once. If the rules make no sense, the verdict says so.
  constructor(onChange) {
    this.#onChange = onChange;
    const changing = (changes) => this.#onChange({ ...this.#puzzle, ...changes });
    listen("change", {
      shape: () => (this.#keyIsDown ? say("Press Enter to change to this board.") : this.#chooseBoard()),
      states: ({ target }) => this.#setStates(Number(target.value)),
      pattern: ({ target }) => changing({ pattern: target.value }),
      cap: ({ target }) => changing({ max_clicks_per_cell: target.value ? Number(target.value) : undefined }),
      effects: ({ target }) => changing({ effects: asLists(target.value) }),
      neighbours: ({ target }) => changing({ board: asLists(target.value) ?? [] }),
    });
    listen("keydown", { shape: (event) => this.#keyInList(event) });
    listen("blur", { shape: () => this.#showBoard() });
  }

  show(puzzle, layout) {
    this.#layout = layout;
    if (puzzle !== this.#puzzle) this.#fill(puzzle);
  }

  #fill(puzzle) {
    this.#puzzle = puzzle;
    this.#showBoard();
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
    byId("neighbours").parentElement.hidden = typeof puzzle.board === "string";
  }

  get #boardName() {
    return typeof this.#puzzle.board === "string" ? this.#puzzle.board : OWN;
  }

  #showBoard() {
    const name = this.#boardName;
    const option = (value) => element("option", { selected: value === name }, value);
    byId("shape").replaceChildren(...[...new Set([...BOARDS, name]), OTHER].map(option));
  }

  // A browser reports each arrow key in a closed list as a change, though the user is only passing by.
  #keyInList(event) {
    if (event.key === "Enter" && byId("shape").value !== this.#boardName) {
      event.preventDefault();
      this.#chooseBoard();
    } else if (event.key !== "Enter") {
      this.#keyIsDown = true;
      setTimeout(() => {
        this.#keyIsDown = false;
      });
    }
  }

  // A name that was typed is tried on the server first, so that a slip does not cost the level.
  async #chooseBoard() {
    const isTyped = byId("shape").value === OTHER;
    const board = isTyped
      ? prompt("Which board? For example, square:6x4 or hex:6.")?.trim()
      : byId("shape").value;
    this.#showBoard();
    if (!board || board === this.#boardName) return;
    const refuse = (error) => say(`${sentence(error)} The level is unchanged.`);
    if (isTyped && !(await this.#names.ask("board", { puzzle: this.#emptyOn(board) }, refuse))) return;
    this.#onChange(
      this.#emptyOn(board),
      "The new board starts empty. Undo brings back the level that was here.",
    );
  }

  // It keeps the credits, and the rules that name no cell. Most patterns need a board of squares.
  #emptyOn(board) {
    const { kind, states, max_clicks_per_cell } = this.#puzzle;
    const pattern = /^(square|torus)/.test(board) ? this.#puzzle.pattern : undefined;
    const rules = { states, pattern, max_clicks_per_cell };
    return { kind, board, start: [], target: [], ...rules, ...creditsOf(this.#puzzle) };
  }

  #setStates(states) {
    const { min, max, validity } = byId("states");
    if (!this.#layout || !validity.valid || !states) {
      this.#fill(this.#puzzle);
      return say(this.#layout ? `“States” must be from ${min} to ${max}.` : "Mend the other rules first.");
    }
    const lowered = (state) => Math.min(state, states - 1);
    const isLower = states < statesOf(this.#puzzle);
    const remark = isLower
      ? `Cells in a higher state are now in state ${states - 1}. Undo brings them back.`
      : "";
    this.#onChange(withStates({ ...this.#puzzle, states }, this.#layout, lowered), remark);
  }
}
