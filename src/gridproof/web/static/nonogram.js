// The nonogram editor: every edit is checked at once.
import { Channel } from "./channel.js";
import { ClueBox } from "./clue-box.js";
import { BLANK, cluesOf, isExact, linesThatLostBlots, UNKNOWN, withClues } from "./clues.js";
import { Grid } from "./grid.js";
import { History, MarkHistory } from "./history.js";
import {
  byId,
  creditsOf,
  listen,
  onMode,
  plural,
  questionOf,
  say,
  sentence,
  showMode,
  showVerdict,
  someOf,
  withReason,
} from "./page.js";
import {
  areaAround,
  blank,
  cellsOf,
  cutTo,
  givenIn,
  painted,
  resized,
  revealed,
  uniform,
} from "./picture.js";
import { brokenLines, judged, marked, marksOf, pointed } from "./solving.js";
import { recall, remember } from "./storage.js";
import { Strokes } from "./strokes.js";
import { GIVEN, Tools } from "./tools.js";
import { Viewer } from "./viewer.js";
import { explanationFrames, repairFrames, solutionFrames, typoFrames } from "./views.js";

const MODE_KEY = "gridproof.3.mode";
const MOST_SIDE = 100;
const PAUSE = 15; // ms, so that a quick drag does not start a check for every cell
const FRESH = blank({ r: "#cc2222", b: "#2244cc", g: "#22aa44" }, 10, 10);
const GRADES = {
  line: "line logic solves it",
  probe: "it needs trial and error on single cells",
  search: "it needs a search",
};

function inWords({ verdict, grade, ambiguous, reason }, guess) {
  const proviso = guess ? `, if ${guess}. That is a guess` : "";
  if (verdict === "unique") return `Unique${proviso}.${grade ? ` Grade ${grade}: ${GRADES[grade]}.` : ""}`;
  if (verdict !== "multiple") return withReason(verdict, reason);
  const cells = ambiguous && plural(ambiguous.join("").split(UNKNOWN).length - 1, "cell");
  return `Ambiguous${proviso}${cells ? `: the solutions differ in ${cells}, marked ?` : ""}.`;
}

export class NonogramEditor {
  section = byId("nonogram");
  #checks = new Channel();
  #actions = new Channel();
  #grid = new Grid(byId("grid"));
  #tools = new Tools();
  #clueBox;
  #viewer;
  #marks;
  #mode; // "draw" or "solve"
  #work; // of the puzzle that the grid was fitted to
  #asked = null; // the question that the result is for
  #result = null;
  #timer;
  #erasing = false;
  #dismissing = false; // whether the stroke only closes the clue box
  #beforeStroke; // the puzzle
  #resizing = null; // the first step and the last puzzle of a run of changes in size

  constructor(onChange) {
    this.history = new History(FRESH, onChange);
    this.#marks = new MarkHistory(this.history);
    this.#setMode(recall(MODE_KEY) ?? "draw");
    this.#viewer = new Viewer(
      () => this.#draw(),
      ({ puzzle, guess, aside }) => this.history.set({ puzzle, guess, aside }),
    );
    this.#clueBox = new ClueBox(
      this.#grid,
      () => this.puzzle,
      (line, clues) => this.#setClues(line, clues),
    );
    new Strokes(byId("grid"), this.#grid, (places, how) => this.#stroke(places, how));
    onMode(this.section, (mode) => {
      this.#setMode(mode);
      onChange();
    });
    listen("click", {
      grid: ({ target }) => this.#type(this.#grid.headings.indexOf(target.closest("th"))),
      type: () => this.#type(0),
      flip: () => this.#flip(),
      count: () => this.#count(),
      explain: () => this.#explain(),
      repair: () => this.#repair(),
      typo: () => this.#repair(),
      "line-hint": () => this.#hint(true),
      "check-marks": () => this.#hint(false),
      unmark: () => this.#marks.set(undefined),
    });
    listen("change", {
      width: () => this.#resize(),
      height: () => this.#resize(),
      "new-ink": ({ target }) => this.#addInk(target.value),
    });
  }

  get puzzle() {
    return this.history.now.puzzle;
  }

  // What Undo and Redo act on.
  get undoable() {
    return this.#mode === "solve" ? this.#marks : this.history;
  }

  // During a preview it is not the puzzle itself.
  get shown() {
    return this.#viewer.frame?.puzzle ?? this.puzzle;
  }

  // A puzzle that was typed as clues has no picture until a solution is found.
  get #pictured() {
    const goal = this.puzzle.goal ?? this.#result?.solutions?.[0];
    return goal && { ...this.puzzle, goal };
  }

  // It is stored, since a reload must not show a test-solver the solution.
  #setMode(mode) {
    this.#mode = mode;
    remember(MODE_KEY, mode);
  }

  // The mode stays, so that a puzzle can be opened without showing its picture.
  open(step) {
    this.history.set(step);
  }

  clear() {
    if (this.#mode === "solve") {
      this.#marks.set(undefined);
      return say("Your marks are cleared. To clear the puzzle itself, choose “Draw” first.");
    }
    this.history.begin(blank(this.puzzle.colors, this.puzzle.columns.length, this.puzzle.rows.length));
  }

  startAfresh() {
    this.#setMode("draw");
    this.history.begin(FRESH);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#checks.cancel();
    this.#actions.cancel();
    this.#asked = null;
  }

  refresh() {
    const { puzzle, work } = this.history.now;
    this.#actions.cancel();
    if (questionOf(puzzle) !== this.#asked) {
      this.stop();
      [this.#asked, this.#result] = [questionOf(puzzle), null];
      this.#timer = setTimeout(() => this.#check(), PAUSE);
    }
    if (work !== this.#work) this.#grid.refit();
    this.#work = work;
    byId("width").value = puzzle.columns.length;
    byId("height").value = puzzle.rows.length;
    showMode(this.section, this.#mode);
    document.body.dataset.doing = this.#mode;
    this.#tools.show(puzzle, this.#mode === "solve");
    this.#viewer.show([]);
  }

  // The verdict comes first, since finding every cell in doubt can take longer.
  async #check() {
    const show = (result) => {
      this.#result = result;
      this.#draw();
    };
    const fail = (reason, verdict) => show({ verdict, reason });
    const result = await this.#checks.ask("check", { puzzle: this.puzzle, grade: true }, fail);
    if (result) show(result);
    if (result?.verdict !== "multiple") return;
    const more = await this.#checks.ask("check", { puzzle: this.puzzle, ambiguity: true });
    if (more?.ambiguous) show({ ...result, ambiguous: more.ambiguous });
    else if (more) say(sentence(more.reason));
  }

  #draw(hint = {}) {
    const frame = this.#mode === "solve" ? judged(this.history.now) : this.#drawing();
    this.#grid.show(this.#viewer.frame ?? { ...frame, ...hint });
    showVerdict(byId("verdict"), frame.verdict, frame.words);
    byId("flip").disabled = this.#result?.verdict !== "multiple";
    byId("typo").hidden = this.#result?.verdict !== "none" || !cluesOf(this.puzzle).every(isExact);
  }

  #drawing() {
    const common = cellsOf(this.#result?.ambiguous ?? []);
    return {
      puzzle: this.puzzle,
      picture: this.#pictured?.goal ?? this.puzzle.givens ?? uniform(this.puzzle, UNKNOWN),
      mark: (x, y) => common[y]?.[x] === UNKNOWN && "doubt",
      verdict: this.#result?.verdict ?? "",
      words: this.#result ? inWords(this.#result, this.history.now.guess) : "Checking…",
    };
  }

  #type(line) {
    if (line < 0) return;
    if (this.#mode === "solve") return say("To change a clue, choose “Draw” first.");
    this.#viewer.show([]);
    this.#clueBox.open(line);
  }

  // The picture is put aside for as long as it does not fit the clues.
  #setClues(line, clues) {
    const puzzle = withClues(this.puzzle, line, clues);
    const pictures = [this.history.now.aside, this.puzzle.goal].filter(Boolean); // the author's own is first
    const goal = pictures.find((picture) => !brokenLines(puzzle, picture).length);
    const aside = goal === pictures[0] ? undefined : pictures[0];
    this.history.set({ puzzle: goal ? { ...puzzle, goal } : puzzle, aside });
  }

  #stroke(places, { begins, paints, crosses }) {
    if (begins) this.#dismissing = this.#clueBox.isOpen;
    if (this.#dismissing) return;
    const solving = this.#mode === "solve";
    if (this.#viewer.frame) return say("This is only a view. Press “Back to drawing” to edit the puzzle.");
    if (!solving && !this.#pictured)
      return say("These clues have no picture to draw on. Click a clue to change it, or press Clear.");
    if (this.#tools.fills && !begins) return;
    const [step, puzzle, tool] = [this.history.now, this.#pictured, crosses ? BLANK : this.#tools.chosen];
    const picture = solving ? marksOf(step) : puzzle.goal;
    const [x, y] = places[0];
    const already = tool === GIVEN ? givenIn(puzzle)(x, y) : cellsOf(picture)[y][x] === tool;
    if (begins || paints) this.#erasing = already && !paints;
    const area = this.#tools.fills ? areaAround(picture, places[0]) : places;
    if (solving) this.#marks.set(marked(step, area, this.#erasing ? UNKNOWN : tool), !begins);
    else if (tool === GIVEN) this.history.set({ puzzle: revealed(puzzle, area, !this.#erasing) }, !begins);
    else this.#paint(painted(puzzle, area, this.#erasing ? BLANK : tool), begins);
  }

  #paint(puzzle, begins) {
    if (begins) this.#beforeStroke = this.puzzle;
    this.history.set({ puzzle }, !begins);
    const lines = linesThatLostBlots(this.#beforeStroke ?? puzzle, puzzle);
    if (lines.length) say(`A block of hidden length is gone from ${someOf(lines)}. Undo brings it back.`);
  }

  // A run of changes starts from the same puzzle each time, so stepping down and up again loses nothing.
  #resize() {
    const goesOn = this.#resizing?.last === questionOf(this.puzzle);
    const first = goesOn ? this.#resizing.first : this.history.now;
    const isValid = byId("width").validity.valid && byId("height").validity.valid;
    const side = (id, old) =>
      Math.max(1, Math.min(MOST_SIDE, Math.round(byId(id).valueAsNumber) || old.length));
    const [width, height] = [side("width", this.puzzle.columns), side("height", this.puzzle.rows)];
    const puzzle = { ...resized(first.puzzle, width, height), ...creditsOf(this.puzzle) };
    const aside = first.aside && cutTo(first.aside, width, height, BLANK);
    this.#resizing = { first, last: questionOf(puzzle) };
    this.history.set({ puzzle, aside }, goesOn);
    if (!isValid) say(`A side has 1 to ${MOST_SIDE} cells.`);
    const { rows, columns } = first.puzzle;
    if ([...columns.slice(width), ...rows.slice(height)].some((clue) => clue?.length))
      say("Part of the puzzle is cut off. A larger size, or Undo, brings it back.");
  }

  #addInk(color) {
    const key = [..."acdefhijklmnopqstuvwyzrbg"].find((letter) => !this.puzzle.colors?.[letter]);
    if (!key) return say("There are no more letters for inks.");
    this.#tools.chosen = key;
    const colors = { ...this.puzzle.colors, [key]: color };
    this.history.set({ ...this.history.now, puzzle: { ...this.puzzle, colors } });
  }

  async #ask(operation, request = {}) {
    say("Working…");
    const answer = await this.#actions.ask(operation, { puzzle: this.puzzle, ...request });
    if (answer) say("");
    return answer;
  }

  #enterView(frames) {
    this.#viewer.show(frames);
    // The buttons are between these two. If not all fits on the screen, the top of the grid is left out.
    for (const part of [byId("stage"), byId("caption")]) part.scrollIntoView({ block: "nearest" });
    byId("next").focus({ preventScroll: true });
  }

  #flip() {
    const { solutions } = this.#result;
    const showsFirst = this.#viewer.frame?.picture === solutions[0];
    this.#viewer.show(solutionFrames(this.puzzle, solutions), showsFirst ? 1 : 0);
  }

  async #count() {
    const result = await this.#ask("count");
    if (!result) return;
    if (result.count) say(`Exactly ${plural(result.count, "solution")}.`);
    else say(`At least ${plural(result.at_least ?? 0, "solution")}; ${result.reason}.`);
  }

  async #explain() {
    const explanation = await this.#ask("explain");
    if (explanation) this.#enterView(explanationFrames(this.puzzle, explanation));
  }

  async #hint(showsTheStep) {
    if (judged(this.history.now).verdict === "unique") return say("It is solved.");
    const hint = await this.#ask("explain", { progress: marksOf(this.history.now), hint: true });
    if (!hint) return;
    if (!showsTheStep && ["solved", "multiple"].includes(hint.verdict))
      return say("No mistake: a solution has all these marks.");
    const { words, ...pointers } = pointed(this.puzzle, hint);
    this.#draw(pointers);
    say(words);
  }

  async #repair() {
    const aim = byId("aim").value;
    const puzzle = this.#pictured ?? this.puzzle;
    const { aside } = this.history.now;
    const repair = await this.#ask("repair", {
      puzzle: { goal: aside, ...puzzle }, // guesses at a typo are ranked by the picture
      givens: aim === "givens",
      grade: aim === "line" ? aim : null,
    });
    if (!repair) return;
    if (repair.typos.length) this.#enterView(typoFrames(puzzle, aside, repair.typos));
    else if (repair.verdict === "none")
      say(
        `No change to one clue was found that cures it. These cannot all hold: ${repair.conflict.join(", ")}.`,
      );
    else if (repair.verdict === "undecided") say(sentence(repair.reason));
    else if (repair.added?.length) say(`These clues would make it unique: ${repair.added.join(", ")}.`);
    else if (!repair.changes.length) say("It needs no repair.");
    else this.#enterView(repairFrames({ goal: repair.puzzle.goal, ...puzzle }, repair));
  }
}
