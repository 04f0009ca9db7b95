// The nonogram editor: every edit is checked at once.
import { Channel } from "./channel.js";
import { ClueBox } from "./clue-box.js";
import { BLANK, cluesOf, isExact, UNKNOWN, withClue } from "./clues.js";
import { Grid } from "./grid.js";
import { History } from "./history.js";
import { byId, listen, onMode, plural, questionOf, say, sentence, showMode, showVerdict } from "./page.js";
import { areaAround, blank, cellsOf, givenIn, painted, resized, revealed, uniform } from "./picture.js";
import { brokenLines, judged, marked, marksOf, pointed } from "./solving.js";
import { Strokes } from "./strokes.js";
import { GIVEN, Tools } from "./tools.js";
import { Viewer } from "./viewer.js";
import { explanationFrames, repairFrames, solutionFrames, typoFrames } from "./views.js";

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
  if (verdict !== "multiple") return `${verdict === "none" ? "Impossible" : "Undecided"}: ${reason}.`;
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
  #mode = "draw";
  #work; // of the puzzle that the grid was fitted to
  #asked = null; // the question that the result is for
  #result = null;
  #timer;
  #erasing = false;
  #dismissing = false; // whether the stroke only closes the clue box
  #resizing = null; // the first and the last puzzle of a run of changes in size

  constructor(onChange) {
    this.history = new History(FRESH, onChange);
    this.#viewer = new Viewer(
      () => this.#draw(),
      ({ puzzle, guess }) => this.history.set({ puzzle, guess }),
    );
    this.#clueBox = new ClueBox(
      this.#grid,
      () => this.puzzle,
      (line, clue) => this.#setClue(line, clue),
    );
    new Strokes(byId("grid"), this.#grid, (places, how) => this.#stroke(places, how));
    onMode(this.section, (mode) => {
      this.#mode = mode;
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
      unmark: () => this.history.set({ ...this.history.now, marks: undefined }),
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

  // During a preview it is not the puzzle itself.
  get shown() {
    return this.#viewer.frame?.puzzle ?? this.puzzle;
  }

  // A puzzle that was typed as clues has no picture until a solution is found.
  get #pictured() {
    const goal = this.puzzle.goal ?? this.#result?.solutions?.[0];
    return goal && { ...this.puzzle, goal };
  }

  clear() {
    this.history.begin(blank(this.puzzle.colors, this.puzzle.columns.length, this.puzzle.rows.length));
  }

  startAfresh() {
    this.#mode = "draw";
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
    this.section.dataset.doing = this.#mode;
    this.#tools.show(puzzle, this.#mode === "solve");
    this.#viewer.show([]);
  }

  // The verdict comes first, since finding every cell in doubt can take longer.
  async #check() {
    const show = (result) => {
      this.#result = result;
      this.#draw();
    };
    const fail = (reason) => show({ verdict: "undecided", reason });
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
    this.#viewer.show([]);
    this.#clueBox.open(line);
  }

  // The picture is put aside for as long as it does not fit the clues.
  #setClue(line, clue) {
    const puzzle = withClue(this.puzzle, line, clue);
    const goal = this.puzzle.goal ?? this.history.now.aside;
    const fits = goal && !brokenLines(puzzle, goal).length;
    this.history.set(fits ? { puzzle: { ...puzzle, goal } } : { puzzle, aside: goal });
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
    if (solving) this.history.set(marked(step, area, this.#erasing ? UNKNOWN : tool), !begins);
    else if (tool === GIVEN) this.history.set({ puzzle: revealed(puzzle, area, !this.#erasing) }, !begins);
    else this.history.set({ puzzle: painted(puzzle, area, this.#erasing ? BLANK : tool) }, !begins);
  }

  // A run of changes starts from the same puzzle each time, so stepping down and up again loses nothing.
  #resize() {
    const goesOn = this.#resizing?.last === questionOf(this.puzzle);
    const { name, author, copyright } = this.puzzle;
    const first = goesOn ? { ...this.#resizing.first, name, author, copyright } : this.puzzle;
    const side = (id, old) =>
      Math.max(1, Math.min(MOST_SIDE, Math.round(byId(id).valueAsNumber) || old.length));
    const [width, height] = [side("width", this.puzzle.columns), side("height", this.puzzle.rows)];
    const puzzle = resized(first, width, height);
    this.#resizing = { first, last: questionOf(puzzle) };
    this.history.set({ puzzle }, goesOn);
    if ([...first.columns.slice(width), ...first.rows.slice(height)].some((clue) => clue?.length))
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
    byId("caption").scrollIntoView({ block: "nearest" });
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
    const hint = await this.#ask("explain", { progress: marksOf(this.history.now), hint: true });
    if (!hint) return;
    if (!showsTheStep && ["solved", "multiple"].includes(hint.verdict))
      return say("No mistake: a solution has all these marks.");
    const { words, ...pointers } = pointed(hint);
    this.#draw(pointers);
    say(words);
  }

  async #repair() {
    const aim = byId("aim").value;
    const puzzle = this.#pictured ?? this.puzzle;
    const repair = await this.#ask("repair", {
      puzzle,
      givens: aim === "givens",
      grade: aim === "line" ? aim : null,
    });
    if (!repair) return;
    if (repair.typos.length) this.#enterView(typoFrames(puzzle, repair.typos));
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
