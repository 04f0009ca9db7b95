// Shows a nonogram as a table, and turns pointer and keys into strokes.
import { ARROWS, element } from "./page.js";
import { BLANK, FILLED, UNKNOWN, between, cellsOf, givenIn } from "./picture.js";

const WORDS = { [BLANK]: "blank", [FILLED]: "filled", [UNKNOWN]: "open" };
const MARKS = { doubt: ["?", "in doubt"], changed: ["*", "changed"] };

export const colorOf = (puzzle, key) => (key === FILLED ? "#1d232a" : (puzzle.colors?.[key] ?? ""));

function paint(node, color) {
  const digits = color.length === 4 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  const [red, green, blue] = (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
  node.style.backgroundColor = color;
  node.style.color = 2 * red + 5 * green + blue < 1100 ? "#fff" : "";
}

function clueSpans(puzzle, clue) {
  return (clue.length ? clue : [0]).map((block) => {
    const span = element("span", {}, Array.isArray(block) ? block.join("") : block);
    if (Array.isArray(block)) paint(span, colorOf(puzzle, block[1]));
    return span;
  });
}

export class Grid {
  #table;
  #onStroke;
  #cells = [];
  #headings = [];
  #cursor = [0, 0];
  #room = [0, 0];
  #dragging = false;

  // `onStroke(places, begins)` gets the cells of a stroke, a few at a time.
  constructor(table, onStroke) {
    this.#table = table;
    this.#onStroke = onStroke;
    table.addEventListener("pointerdown", (event) => this.#press(event));
    table.addEventListener("pointermove", (event) => this.#drag(event));
    table.addEventListener(
      "lostpointercapture",
      (event) => event.target === table && (this.#dragging = false),
    );
    table.addEventListener("keydown", (event) => this.#key(event));
  }

  // `mark(x, y)` is a key of MARKS, or nothing. `line` is a name such as "row 3".
  show(puzzle, picture, mark, line) {
    const [width, height] = [puzzle.columns.length, puzzle.rows.length];
    if (this.#cells.length !== height || this.#cells[0].length !== width) this.#build(width, height);
    [...puzzle.rows, ...puzzle.columns].forEach((clue, at) => {
      const heading = this.#headings[at];
      heading.classList.toggle(
        "current",
        line === (at < height ? `row ${at + 1}` : `column ${at - height + 1}`),
      );
      const shown = JSON.stringify([clue, puzzle.colors]);
      if (heading.shown !== shown) heading.replaceChildren(...clueSpans(puzzle, clue));
      heading.shown = shown;
    });
    this.#makeRoom(puzzle);
    const isGiven = givenIn(puzzle);
    cellsOf(picture).forEach((row, y) =>
      row.forEach((key, x) => this.#showCell(x, y, key, colorOf(puzzle, key), mark(x, y), isGiven(x, y))),
    );
  }

  #showCell(x, y, key, color, mark, given) {
    const cell = this.#cells[y][x];
    const label = [
      `row ${y + 1}, column ${x + 1}`,
      WORDS[key] ?? `ink ${key}`,
      MARKS[mark]?.[1],
      given && "given",
    ];
    const text = label.filter(Boolean).join(", ");
    if (cell.shown === text + color) return;
    Object.assign(cell, { shown: text + color, ariaLabel: text });
    cell.textContent = (key in WORDS ? "" : key) + (MARKS[mark]?.[0] ?? (given ? "•" : ""));
    for (const name of Object.keys(MARKS)) cell.classList.toggle(name, mark === name);
    cell.classList.toggle("open", key === UNKNOWN);
    paint(cell, color);
  }

  #build(width, height) {
    const headings = (scope, length) => Array.from({ length }, () => element("th", { scope }));
    const [beside, above] = [headings("row", height), headings("col", width)];
    this.#headings = [...beside, ...above];
    this.#cells = beside.map((_, y) =>
      above.map((_, x) => element("td", { id: `cell-${x}-${y}`, place: [x, y] })),
    );
    this.#table.replaceChildren(
      element("thead", {}, element("tr", {}, element("th"), ...above)),
      element("tbody", {}, ...beside.map((heading, y) => element("tr", {}, heading, ...this.#cells[y]))),
    );
    this.#room = [0, 0];
    this.#moveTo(this.#cursor);
  }

  // The room for clues only grows, and a step ahead of need, so that the cells stay where they are.
  #makeRoom(puzzle) {
    const longest = [puzzle.rows, puzzle.columns].map((clues) =>
      Math.max(1, ...clues.map((clue) => clue.length)),
    );
    if (this.#dragging) return;
    const [beside, above] = (this.#room = longest.map((need, at) =>
      need < this.#room[at] ? this.#room[at] : need + 2,
    ));
    const sizes = {
      beside,
      above,
      columns: puzzle.columns.length + 0.8 * beside,
      rows: puzzle.rows.length + 0.7 * above,
    };
    for (const [name, value] of Object.entries(sizes)) this.#table.style.setProperty(`--${name}`, value);
  }

  #moveTo([x, y]) {
    this.#table.querySelector(".cursor")?.classList.remove("cursor");
    const within = (value, length) => Math.max(0, Math.min(value, length - 1));
    const cell = this.#cells[within(y, this.#cells.length)][within(x, this.#cells[0].length)];
    cell.classList.add("cursor");
    this.#table.setAttribute("aria-activedescendant", cell.id);
    this.#cursor = cell.place;
    return cell;
  }

  #press(event) {
    if (!event.target.place || event.button !== 0) return;
    this.#dragging = true;
    this.#table.setPointerCapture(event.pointerId);
    this.#onStroke([this.#moveTo(event.target.place).place], true);
  }

  #drag(event) {
    const place = this.#dragging && document.elementFromPoint(event.clientX, event.clientY)?.place;
    if (!place || place === this.#cursor) return;
    this.#onStroke(between(this.#cursor, place), false);
    this.#moveTo(place);
  }

  #key(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || [" ", "Enter"].includes(event.key)))
      return;
    event.preventDefault();
    if (arrow)
      this.#moveTo(this.#cursor.map((at, axis) => at + arrow[axis])).scrollIntoView({ block: "nearest" });
    if (!arrow || event.shiftKey) this.#onStroke([this.#cursor], !arrow);
  }
}
