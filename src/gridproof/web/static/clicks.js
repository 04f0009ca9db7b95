// Mudcraft and Lights Out: play, paint a level, and see the proved minimum.
import { Board, timesToCome } from "./board.js";
import { Channel } from "./channel.js";
import { History } from "./history.js";
import {
  byId,
  element,
  listen,
  onMode,
  plural,
  questionOf,
  say,
  sentence,
  showMode,
  showVerdict,
  withReason,
} from "./page.js";
import { Playback } from "./playback.js";
import {
  after,
  areAllowed,
  buttonWord,
  continued,
  read,
  refusal,
  statesOf,
  withStates,
  written,
} from "./position.js";
import { RulesForm } from "./rules.js";
import { CAP } from "./words.js";

const EXAMPLES = {
  mudcraft: { name: "Christmas tree", board: "hex:3", target: [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18] },
  lightsout: {
    name: "Five crosses",
    board: "square:5x5",
    start: [1, 2, 4, 5, 6, 8, 10, 12, 13, 14, 16, 18, 20, 21, 22, 24, 25],
  },
};
const PATTERNS = {
  plus: "its cell and each neighbour",
  neighbours: "each neighbour, but not its own cell,",
  block: "the 3x3 block around it",
  diagonal: "its cell and the four at its corners",
  lines: "its whole row and column",
};
const TASKS = {
  target: "Click to paint the target.",
  start: "Click to paint the start.",
  forbidden: "Click what a player may not click.",
  holes: "Click to make or fill a hole.",
};

function rulesOf(puzzle) {
  const [states, cap] = [statesOf(puzzle), puzzle.max_clicks_per_cell];
  const cells = puzzle.effects ? "the cells listed under Effects" : PATTERNS[puzzle.pattern ?? "plus"];
  const click =
    puzzle.kind === "mudcraft"
      ? "makes its cell forest (▲) and flips each neighbour between forest and mud"
      : states > 2
        ? `moves ${cells} on by one of ${states} states`
        : `flips ${cells} between lit (●) and dark`;
  const limit = Number.isInteger(cap) ? ` Each cell takes at most ${plural(cap, "click")}.` : "";
  return `A click ${click}.${limit} Arrow keys move, and Space clicks.`;
}

// The board marks the cells that the reason lists, which may be hundreds.
function whyImpossible(reason, witness) {
  if (!witness) return withReason("none", reason);
  const weights = new Set(witness).size < witness.length ? " A cell with *2 counts twice." : "";
  return (
    withReason("none", reason.replace(/the cells \d.*?(?=, but| modulo)/, "the cells marked *")) + weights
  );
}

function inWords({ verdict, clicks, count, lower_bound: bound, reason, witness, solutions }) {
  if (verdict === "none") return whyImpossible(reason, witness);
  if (verdict !== "undecided" || Number.isInteger(clicks)) {
    const ways = count ? ` Exactly ${plural(count, "shortest solution")}.` : "";
    return `Minimum: ${plural(clicks, "click")}, proved.${ways}`;
  }
  const best = solutions?.length ? `, and ${solutions[0].length} will do` : "";
  return `Undecided: ${reason}.${bound ? ` It takes at least ${plural(bound, "click")}${best}.` : ""}`;
}

const toggled = (cells = [], cell) =>
  cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell].sort((a, b) => a - b);

const empty = (kind, details) => ({ kind, start: [], target: [], ...details });

// One for both kinds, since they share their part of the page.
export class ClickEditor {
  section = byId("clicks");
  history;
  #histories = {};
  #counts = new Channel();
  #layouts = new Channel();
  #hints = new Channel();
  #board = new Board(byId("board"), (cell) => this.#click(cell, "cell"));
  #target = new Board(byId("target"));
  #playback = new Playback(() => this.#draw());
  #form;
  #mode = "play";
  #asked = null; // the question that the result is for
  #shape = null; // the board and the rules that the layout is for
  #holes; // those that the layout is for; null while it is asked for
  #layout = null;
  #result = null;
  #plan = []; // the clicks, from the start, that the hints follow
  #planBegins = 0; // after how many of them the plan is a shortest way

  constructor(onChange) {
    for (const [kind, example] of Object.entries(EXAMPLES))
      this.#histories[kind] = new History(empty(kind, example), onChange);
    this.#form = new RulesForm((puzzle, remark = "") => {
      this.history.set({ puzzle });
      say(remark);
    });
    onMode(this.section, (mode) => {
      this.#mode = mode;
      onChange();
    });
    listen("click", { restart: () => this.#play([]), hint: () => this.#hint(), watch: () => this.#watch() });
  }

  choose(kind) {
    this.history = this.#histories[kind];
  }

  get puzzle() {
    return this.history.now.puzzle;
  }

  get shown() {
    return this.puzzle;
  }

  get undoable() {
    return this.history;
  }

  // Those that led to the position on screen.
  get #clicks() {
    return this.#playback.made ?? this.history.now.clicks ?? [];
  }

  open(step) {
    this.#mode = "play";
    this.#playback.close();
    this.history.set(step);
  }

  // It keeps only what the board and the form show at a glance.
  clear() {
    const { kind, board, states, pattern, holes } = this.puzzle;
    if (typeof board === "string") this.history.begin(empty(kind, { board, states, pattern, holes }));
    else this.startAfresh();
  }

  startAfresh() {
    const { kind } = this.puzzle;
    this.history.begin(empty(kind, { board: EXAMPLES[kind].board }));
  }

  stop() {
    this.#playback.close();
    for (const channel of [this.#counts, this.#layouts, this.#hints]) channel.cancel();
    this.#asked = null;
  }

  refresh() {
    if (this.#mode !== "play") this.#playback.close();
    this.#hints.cancel();
    showMode(this.section, this.#mode);
    byId("rules").textContent = rulesOf(this.puzzle);
    if (questionOf(this.puzzle) !== this.#asked) this.#solve();
    if (this.#playback.solution) {
      const clicks = this.history.now.clicks ?? [];
      this.#playback.follow(this.#alongSolution(clicks), clicks.length);
    }
    this.#form.show(this.puzzle, this.#layout);
    this.#draw();
  }

  // These clicks and then the rest of the solution on screen, if they lead on to it.
  #alongSolution(clicks) {
    const { solution } = this.#playback;
    return solution ? continued(this.puzzle, this.#layout, clicks, solution) : undefined;
  }

  async #solve() {
    const { puzzle } = this;
    this.stop();
    [this.#asked, this.#result, this.#plan, this.#planBegins] = [questionOf(puzzle), null, [], 0];
    showVerdict(byId("minimum"), "", "Solving…");
    const fail = (error, verdict) => showVerdict(byId("minimum"), verdict, withReason(verdict, error));
    const shape = JSON.stringify([puzzle.kind, puzzle.board, puzzle.effects, puzzle.pattern]);
    if (shape !== this.#shape || String(puzzle.holes) !== this.#holes) {
      // Holes move no cell, so the board stays in use while only they have changed.
      if (shape !== this.#shape) [this.#shape, this.#layout] = [null, null];
      this.#holes = null;
      const layout = await this.#layouts.ask("board", { puzzle }, fail);
      if (!layout) return;
      [this.#shape, this.#holes] = [shape, String(puzzle.holes)];
      this.#lay(layout);
    }
    const result = await this.#counts.ask("count", { puzzle }, fail);
    if (!result) return;
    this.#result = result;
    if (result.clicks !== null && !this.#plan.length) this.#plan = result.solutions[0] ?? [];
    showVerdict(byId("minimum"), result.clicks === null ? result.verdict : "unique", inWords(result));
    this.#draw();
  }

  #lay(layout) {
    this.#layout = layout;
    const button = (cells, at) =>
      element(
        "button",
        { title: `changes ${cells.join(", ")}`, onclick: () => this.#click(at + 1, "button") },
        at + 1,
      );
    byId("buttons").replaceChildren(...(buttonWord(layout) === "button" ? layout.flips.map(button) : []));
    this.#form.show(this.puzzle, layout);
    this.#draw();
  }

  // A watched solution points to its last click, and a followed one to its next if the order matters.
  get #pointed() {
    const { made, toCome } = this.#playback;
    if (made) return made.at(-1);
    return this.puzzle.kind === "mudcraft" && this.#alongSolution(this.#clicks) ? toCome[0] : undefined;
  }

  #draw(ringed = this.#pointed) {
    const [{ puzzle }, layout, clicks] = [this, this.#layout, this.#clicks];
    byId("watch").disabled = !this.#result?.solutions.length;
    byId("boards").inert = !layout;
    if (!layout) return;
    const playing = this.#mode === "play";
    const target = read(puzzle.target, layout);
    const position = this.#mode === "target" ? target : after(puzzle, layout, playing ? clicks : []);
    const { toCome, solution } = this.#playback;
    const clickMarks = { ringed, toCome, solution, forbidden: puzzle.forbidden };
    const marks = { witness: this.#result?.witness, ...(buttonWord(layout) === "cell" ? clickMarks : {}) };
    this.#board.show(puzzle, layout, position, marks);
    this.#target.show(puzzle, layout, target, {});
    for (const [at, button] of [...byId("buttons").children].entries()) {
      button.classList.toggle("ringed", at + 1 === ringed);
      button.classList.toggle("planned", toCome.includes(at + 1));
      button.dataset.times = timesToCome(at + 1, clickMarks);
      button.classList.toggle("forbidden", Boolean(puzzle.forbidden?.includes(at + 1)));
    }
    const amount = plural(clicks.length, "click");
    const fewest = clicks.length === this.#result?.clicks ? ", the fewest possible" : "";
    const progress =
      String(position) === String(target) ? `Solved in ${amount}${fewest}.` : `${amount} so far.`;
    byId("progress").textContent = TASKS[this.#mode] ?? progress;
  }

  #play(clicks) {
    this.#mode = "play";
    this.history.set({ puzzle: this.puzzle, clicks });
  }

  // A click while a solution is shown goes on from the position on screen.
  #click(cell, what) {
    const [{ puzzle }, layout, mode] = [this, this.#layout, this.#mode];
    const wanted = ["play", "forbidden"].includes(mode) ? buttonWord(layout) : "cell";
    if (what !== wanted) return say(`Click one of the ${wanted}s.`);
    if (mode !== "play") return this.history.set({ puzzle: this.#edited(cell) });
    const reason = refusal(puzzle, layout, this.#clicks, cell);
    if (reason) say(sentence(reason));
    else this.#play([...this.#clicks, cell]);
  }

  #edited(cell) {
    const [{ puzzle }, mode] = [this, this.#mode];
    const changing = (change, ends) =>
      withStates(puzzle, this.#layout, (state, other) => (other === cell ? change(state) : state), ends);
    if (mode === "forbidden") return { ...puzzle, forbidden: toggled(puzzle.forbidden, cell) };
    if (mode === "holes") return { ...changing(() => 0), holes: toggled(puzzle.holes, cell) };
    return puzzle.holes?.includes(cell)
      ? puzzle
      : changing((state) => (state + 1) % statesOf(puzzle), [mode]);
  }

  async #hint() {
    if (this.#holes === null) return;
    const clicks = this.#clicks;
    if (this.#playback.made) this.#play(clicks);
    this.#mode = "play";
    this.refresh();
    const shown = this.#alongSolution(clicks);
    if (shown && shown.length === this.#result.clicks) [this.#plan, this.#planBegins] = [shown, 0];
    const onPlan =
      this.#planBegins <= clicks.length &&
      clicks.length < this.#plan.length &&
      clicks.every((cell, at) => cell === this.#plan[at]);
    if (!onPlan && !(await this.#planFrom(clicks))) return;
    const [next, left] = [this.#plan[clicks.length], this.#plan.length - clicks.length];
    if (!left) return say("It is solved.");
    say(`Click ${buttonWord(this.#layout)} ${next}: it takes ${plural(left, "click")} from here.`);
    this.#draw(next);
  }

  // False, with a message, if it finds no shortest way on that the rules allow.
  async #planFrom(clicks) {
    const [{ puzzle }, layout] = [this, this.#layout];
    const forbidden = [...new Set([...clicks, ...(puzzle.forbidden ?? [])])].filter((cell) =>
      refusal(puzzle, layout, clicks, cell),
    );
    const start = written(after(puzzle, layout, clicks), layout);
    say("Working…");
    const result = await this.#hints.ask("check", { puzzle: { ...puzzle, start, forbidden } });
    if (!result) return false;
    // The solver does not know how much of its cap a cell has used, so its plans are tried against the rules.
    const isAllowed = (plan) => areAllowed(puzzle, layout, plan);
    const plan = result.solutions.map((rest) => [...clicks, ...rest]).find(isAllowed);
    if (plan && result.clicks !== null) {
      [this.#plan, this.#planBegins] = [plan, clicks.length];
      return true;
    }
    if (result.verdict === "none") say(`It cannot be solved${clicks.length ? " from here. Try Undo" : ""}.`);
    else if (result.clicks === null) say(sentence(result.reason));
    else say(`The shortest ways that were found from here go beyond ${CAP}. Try Undo.`);
    return false;
  }

  #watch() {
    this.#mode = "play";
    this.refresh();
    say("");
    this.#playback.play(this.#result.solutions[0]);
    byId("playback").scrollIntoView({ block: "nearest" });
  }
}
