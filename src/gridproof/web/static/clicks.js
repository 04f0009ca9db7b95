// Mudcraft and Lights Out: play, paint a target, and see the proved minimum.
import { Board } from "./board.js";
import { Channel } from "./channel.js";
import { History } from "./history.js";
import { byId, capitalised, element, plural, say, showVerdict } from "./page.js";

const BOARDS = [
  "hex:2",
  "hex:3",
  "hex:4",
  "hex:5",
  "square:3x3",
  "square:4x4",
  "square:5x5",
  "square:7x7",
  "square:9x9",
  "torus:5x5",
];
const STEP_TIME = 600; // ms
const EXAMPLES = {
  mudcraft: { name: "Christmas tree", board: "hex:3", target: [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18] },
  lightsout: {
    name: "Five crosses",
    board: "square:5x5",
    start: [1, 2, 4, 5, 6, 8, 10, 12, 13, 14, 16, 18, 20, 21, 22, 24, 25],
  },
};
const RULES = {
  mudcraft: "A click makes its cell forest (▲) and flips each neighbour between forest and mud.",
  lightsout: "A click flips its cell and each neighbour between lit (●) and dark.",
};

function inWords({ verdict, clicks, count, lower_bound: bound, reason }) {
  if (verdict === "none") return `Impossible: ${reason}.`;
  if (clicks === null) return `Undecided: ${reason}. It takes at least ${plural(bound ?? 0, "click")}.`;
  return `Minimum: ${plural(clicks, "click")}, proved. ${count ? `Exactly ${plural(count, "shortest solution")}.` : ""}`;
}

const toggle = (set, cell) => set.delete(cell) || set.add(cell);

// One for both kinds, since they share their part of the page.
export class ClickEditor {
  section = byId("clicks");
  history;
  #histories = {};
  #counts = new Channel();
  #layouts = new Channel();
  #hints = new Channel();
  #board = new Board(byId("board"), (cell) => this.#click(cell));
  #target = new Board(byId("target"));
  #mode = "play";
  #asked = null; // the puzzle, as JSON, that the result and the layout are for
  #shape = null;
  #layout = null;
  #result = null;
  #timer;

  constructor(onChange) {
    for (const [kind, example] of Object.entries(EXAMPLES)) {
      this.#histories[kind] = new History(
        kind,
        { puzzle: { kind, start: [], target: [], ...example }, clicks: [] },
        onChange,
      );
    }
    for (const button of byId("modes").children) {
      button.addEventListener("click", () => {
        this.#mode = button.dataset.mode;
        this.refresh();
      });
    }
    byId("shape").addEventListener("change", ({ target }) =>
      this.open({ kind: this.puzzle.kind, board: target.value }),
    );
    byId("restart").addEventListener("click", () => this.#play([]));
    byId("hint").addEventListener("click", () => this.#hint());
    byId("watch").addEventListener("click", () => this.#watch(0));
  }

  choose(kind) {
    this.history = this.#histories[kind];
  }

  get puzzle() {
    return this.history.now.puzzle;
  }

  open(puzzle, amend = false) {
    this.history.set(
      { puzzle: { start: [], target: [], ...puzzle }, clicks: amend ? this.history.now.clicks : [] },
      amend,
    );
  }

  clear() {
    this.open({ ...this.puzzle, name: "", start: [], target: [] });
  }

  stop() {
    clearTimeout(this.#timer);
    for (const channel of [this.#counts, this.#layouts, this.#hints]) channel.cancel();
    this.#asked = null;
  }

  refresh() {
    clearTimeout(this.#timer);
    this.#hints.cancel();
    const { board, kind } = this.puzzle;
    const name = typeof board === "string" ? board : "its own";
    const options = [...new Set([...BOARDS, name])].map((value) =>
      element("option", { selected: value === name }, value),
    );
    byId("shape").replaceChildren(...options);
    byId("rules").textContent = `${RULES[kind]} Arrow keys move, and Space clicks.`;
    for (const button of byId("modes").children) button.ariaPressed = button.dataset.mode === this.#mode;
    const question = JSON.stringify({ ...this.puzzle, name: null });
    if (question !== this.#asked) this.#solve(question);
    this.#draw();
  }

  async #solve(question) {
    [this.#asked, this.#result] = [question, null];
    this.#counts.cancel();
    showVerdict(byId("minimum"), "", "Solving…");
    const fail = (error) => showVerdict(byId("minimum"), "undecided", `Undecided: ${error}`);
    const { puzzle } = this;
    const shape = JSON.stringify([puzzle.kind, puzzle.board, puzzle.effects]);
    if (shape !== this.#shape) {
      this.#shape = this.#layout = null;
      const layout = await this.#layouts.ask("board", { puzzle }, fail);
      if (!layout) return;
      [this.#shape, this.#layout] = [shape, layout];
      this.#draw();
    }
    const result = await this.#counts.ask("count", { puzzle }, fail);
    if (!result) return;
    this.#result = result;
    showVerdict(byId("minimum"), result.clicks === null ? result.verdict : "unique", inWords(result));
    this.#draw();
  }

  #after(clicks) {
    const on = new Set(this.puzzle.start);
    for (const cell of clicks) {
      for (const other of this.#layout.flips[cell - 1]) toggle(on, other);
      if (this.puzzle.kind === "mudcraft") on.add(cell);
    }
    return on;
  }

  #draw(clicks = this.history.now.clicks, ringed = null) {
    byId("watch").disabled = !this.#result?.solutions.length;
    byId("board").style.visibility = this.#layout ? "" : "hidden";
    if (!this.#layout) return;
    const { puzzle } = this;
    const playing = this.#mode === "play";
    const on = playing ? this.#after(clicks) : new Set(puzzle[this.#mode]);
    this.#board.show(puzzle, this.#layout, on, ringed);
    this.#target.show(puzzle, this.#layout, new Set(puzzle.target));
    const solved = on.size === puzzle.target.length && puzzle.target.every((cell) => on.has(cell));
    const fewest = clicks.length === this.#result?.clicks ? ", the fewest possible" : "";
    const progress = solved
      ? `Solved in ${plural(clicks.length, "click")}${fewest}.`
      : `${plural(clicks.length, "click")} so far.`;
    byId("progress").textContent = playing ? progress : `Click to paint the ${this.#mode}.`;
  }

  #play(clicks) {
    this.#mode = "play";
    this.history.set({ puzzle: this.puzzle, clicks });
  }

  #click(cell) {
    const { puzzle, clicks } = this.history.now;
    if (this.#mode !== "play") {
      const cells = new Set(puzzle[this.#mode]);
      toggle(cells, cell);
      this.open({ ...puzzle, [this.#mode]: [...cells].sort((a, b) => a - b) });
    } else if (
      puzzle.forbidden?.includes(cell) ||
      clicks.filter((other) => other === cell).length === puzzle.max_clicks_per_cell
    ) {
      say(`Cell ${cell} may not be clicked${puzzle.forbidden?.includes(cell) ? "" : " again"}.`);
    } else {
      this.#play([...clicks, cell]);
    }
  }

  async #hint() {
    if (!this.#layout) return;
    this.#mode = "play";
    this.refresh();
    const { puzzle, clicks } = this.history.now;
    const hint = await this.#hints.ask("explain", { puzzle, progress: [...this.#after(clicks)], hint: true });
    if (!hint) return;
    const [step] = hint.steps;
    say(
      step ? `Click cell ${step.click}: ${step.reason}.` : `${capitalised(hint.reason ?? "it is solved")}.`,
    );
    this.#draw(clicks, step?.click);
  }

  // At the end the solution becomes the player's own clicks, which Undo takes back.
  #watch(done) {
    this.#mode = "play";
    this.refresh();
    const clicks = this.#result.solutions[0].slice(0, done);
    this.#draw(clicks, clicks.at(-1));
    say(clicks.length ? `Clicks: ${clicks.join(", ")}.` : "");
    const finished = done === this.#result.solutions[0].length;
    this.#timer = setTimeout(() => (finished ? this.#play(clicks) : this.#watch(done + 1)), STEP_TIME);
  }
}
