// The nonogram editor: every edit is checked at once.
import { Channel } from "./channel.js";
import { Grid, colorOf } from "./grid.js";
import { History } from "./history.js";
import { byId, capitalised, element, plural, say, showVerdict } from "./page.js";
import * as pictures from "./picture.js";
import { BLANK, FILLED, UNKNOWN, cellsOf, pictureOf } from "./picture.js";
import { conflictIn, explanationFrames, repairFrames, solutionFrames } from "./views.js";

const GIVEN = "given";
const MOST_SIDE = 100;
const PAUSE = 15; // ms, so that a quick drag does not start a check for every cell
const INKS = { r: "#cc2222", b: "#2244cc", g: "#22aa44" };
const GRADES = {
  line: "line logic solves it",
  probe: "it needs trial and error on single cells",
  search: "it needs a search",
};

const blank = (puzzle, width, height) =>
  pictures.withPicture(puzzle, cellsOf(pictures.uniform(width, height, BLANK)), () => false);

function inWords({ verdict, grade, ambiguous, reason }) {
  if (verdict === "unique") return `Unique. Grade ${grade}: ${GRADES[grade]}.`;
  if (verdict !== "multiple") return `${verdict === "none" ? "Impossible" : "Undecided"}: ${reason}.`;
  const cells = ambiguous
    ? `: the solutions differ in ${plural(ambiguous.join("").split(UNKNOWN).length - 1, "cell")}, marked ?`
    : "";
  return `Ambiguous${cells}.`;
}

export class NonogramEditor {
  section = byId("nonogram");
  #checks = new Channel();
  #actions = new Channel();
  #grid = new Grid(byId("grid"), (places, begins) => this.#stroke(places, begins));
  #tool = FILLED;
  #erasing = false;
  #timer;
  #result = null;
  #frames = [];
  #frame = 0;

  constructor(onChange) {
    this.history = new History("nonogram", blank({ kind: "nonogram", colors: INKS }, 10, 10), onChange);
    const clicks = {
      flip: () => this.#flip(),
      count: () => this.#count(),
      explain: () => this.#explain(),
      repair: () => this.#repair(),
      previous: () => this.#view(this.#frames, this.#frame - 1),
      next: () => this.#view(this.#frames, this.#frame + 1),
      apply: () => this.#leaveView(() => this.history.set({ ...this.#frames[this.#frame].puzzle })),
      close: () => this.#leaveView(() => this.#view([])),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    for (const id of ["width", "height"]) byId(id).addEventListener("change", () => this.#resize());
    byId("new-ink").addEventListener("change", (event) => this.#addInk(event.target.value));
  }

  get puzzle() {
    return this.history.now;
  }

  open(puzzle, amend = false) {
    this.history.set(puzzle, amend);
  }

  clear() {
    this.open(blank(this.puzzle, this.puzzle.columns.length, this.puzzle.rows.length));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#checks.cancel();
    this.#actions.cancel();
  }

  refresh() {
    this.stop();
    byId("width").value = this.puzzle.columns.length;
    byId("height").value = this.puzzle.rows.length;
    this.#showInks();
    this.#frames = [];
    this.#showResult(null);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  // The verdict comes first, since finding every cell in doubt can take longer.
  async #check() {
    const fail = (error) => showVerdict(byId("verdict"), "undecided", `Undecided: ${error}`);
    const result = await this.#checks.ask("check", { puzzle: this.puzzle, grade: true }, fail);
    if (result) this.#showResult(result);
    if (result?.verdict !== "multiple") return;
    const more = await this.#checks.ask("check", { puzzle: this.puzzle, ambiguity: true });
    if (more?.ambiguous) this.#showResult({ ...result, ambiguous: more.ambiguous });
    else if (more) say(`${capitalised(more.reason)}.`);
  }

  #showResult(result) {
    this.#result = result;
    showVerdict(byId("verdict"), result?.verdict ?? "", result ? inWords(result) : "Checking…");
    byId("flip").disabled = result?.verdict !== "multiple";
    this.#view(this.#frames, this.#frame);
  }

  #view(frames, at = 0) {
    [this.#frames, this.#frame] = [frames, (at + frames.length) % frames.length || 0];
    const common = cellsOf(this.#result?.ambiguous ?? []);
    const drawing = {
      puzzle: this.puzzle,
      picture: pictureOf(this.puzzle),
      mark: (x, y) => common[y]?.[x] === UNKNOWN && "doubt",
    };
    const { puzzle, picture, mark, line, caption, applies } = frames[this.#frame] ?? drawing;
    this.#grid.show(puzzle, picture, mark, line);
    byId("view").hidden = !caption;
    byId("caption").textContent = caption ?? "";
    byId("apply").hidden = !applies;
  }

  #flip() {
    const { solutions } = this.#result;
    const showsFirst = this.#frames[this.#frame]?.picture === solutions[0];
    this.#view(solutionFrames(this.puzzle, solutions), showsFirst ? 1 : 0);
  }

  #leaveView(action) {
    action();
    byId("grid").focus({ preventScroll: true });
  }

  #enterView(frames) {
    this.#view(frames);
    if (frames.length) byId(frames[0].applies ? "apply" : "next").focus();
  }

  #stroke(places, begins) {
    const [x, y] = places[0];
    const revealing = this.#tool === GIVEN;
    const already = revealing
      ? pictures.givenIn(this.puzzle)(x, y)
      : cellsOf(pictureOf(this.puzzle))[y][x] === this.#tool;
    if (begins) this.#erasing = already;
    const edited = revealing
      ? pictures.revealed(this.puzzle, places, !this.#erasing)
      : pictures.painted(this.puzzle, places, this.#erasing ? BLANK : this.#tool);
    this.history.set(edited, !begins && this.history.canUndo);
  }

  #resize() {
    const side = (id, old) => Math.max(1, Math.min(MOST_SIDE, Math.round(byId(id).valueAsNumber) || old));
    this.open(
      pictures.resized(
        this.puzzle,
        side("width", this.puzzle.columns.length),
        side("height", this.puzzle.rows.length),
      ),
    );
  }

  #addInk(color) {
    const key = [..."acdefhijklmnopqstuvwyzrbg"].find((letter) => !this.puzzle.colors?.[letter]);
    if (!key) return say("There are no more letters for inks.");
    this.#tool = key;
    this.open({ ...this.puzzle, colors: { ...this.puzzle.colors, [key]: color } });
  }

  #showInks() {
    const tools = [FILLED, ...Object.keys(this.puzzle.colors ?? {}), BLANK, GIVEN];
    if (!tools.includes(this.#tool)) this.#tool = FILLED;
    const names = { [FILLED]: "Black", [BLANK]: "Erase", [GIVEN]: "• Given" };
    const buttons = tools.map((tool) => {
      const swatch = element("span", { className: "swatch", hidden: !colorOf(this.puzzle, tool) });
      swatch.style.background = colorOf(this.puzzle, tool);
      const onclick = () => {
        this.#tool = tool;
        buttons.forEach((button, at) => (button.ariaPressed = tools[at] === tool));
      };
      return element(
        "button",
        { ariaPressed: tool === this.#tool, onclick },
        swatch,
        names[tool] ?? `Ink ${tool}`,
      );
    });
    byId("inks").replaceChildren(...buttons);
  }

  async #ask(operation, request = {}) {
    say("Working…");
    const answer = await this.#actions.ask(operation, { puzzle: this.puzzle, ...request });
    if (answer) say("");
    return answer;
  }

  async #count() {
    const result = await this.#ask("count");
    if (!result) return;
    say(
      result.count
        ? `Exactly ${plural(result.count, "solution")}.`
        : `At least ${plural(result.at_least ?? 0, "solution")}; ${result.reason}.`,
    );
  }

  async #explain() {
    const explanation = await this.#ask("explain");
    if (explanation) this.#enterView(explanationFrames(this.puzzle, explanation));
  }

  async #repair() {
    const aim = byId("aim").value;
    const repair = await this.#ask("repair", {
      givens: aim === "givens",
      grade: aim === "line" ? aim : null,
    });
    if (!repair) return;
    if (repair.verdict === "undecided") say(`${capitalised(repair.reason)}.`);
    else if (repair.verdict === "none" && !repair.typos.length) say(conflictIn(repair.conflict));
    else if (repair.verdict === "unique" && !repair.changes.length) say("It needs no repair.");
    else this.#enterView(repairFrames(this.puzzle, repair));
  }
}
