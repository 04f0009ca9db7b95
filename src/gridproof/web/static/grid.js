// Shows a nonogram as a table. Its cells stay where they are for as long as its size does.
import { BLANK, cluesOf, FILLED, lineNames, pairOf, UNKNOWN } from "./clues.js";
import { inkNames, paint } from "./inks.js";
import { element } from "./page.js";
import { cellsOf, givenIn } from "./picture.js";

const WORDS = { [BLANK]: "blank", [FILLED]: "filled", [UNKNOWN]: "open" };
const MARKS = {
  doubt: ["?", "in doubt"],
  changed: ["*", "changed"],
  hinted: ["*", "hinted"],
  mistake: ["!", "a mistake"],
};

function blockSpans(puzzle, clue) {
  return (clue?.length === 0 ? [0] : (clue ?? ["–"])).map(pairOf).map(([length, key]) => {
    const span = element("span", {}, length);
    if (key !== FILLED) paint(span, puzzle, key);
    return span;
  });
}

export class Grid {
  cursor = [0, 0];
  headings = [];
  #table;
  #cells = [];
  #room = null; // for how many blocks, beside and above

  constructor(table) {
    this.#table = table;
  }

  // The next puzzle shown is another one, so the room for its clues may be chosen anew.
  refit() {
    this.#room = null;
  }

  // `mark(x, y)` is a key of MARKS, or nothing. `line` and the `broken` lines are names such as "row 3".
  show({ puzzle, picture, mark = () => null, line, broken = [], crosses = false }) {
    const [width, height] = [puzzle.columns.length, puzzle.rows.length];
    if (this.#cells.length !== height || this.#cells[0].length !== width) this.#build(width, height);
    if (!this.#room) this.#makeRoom(puzzle);
    const names = lineNames(puzzle);
    for (const [at, clue] of cluesOf(puzzle).entries()) {
      this.headings[at].classList.toggle("current", names[at] === line);
      this.headings[at].classList.toggle("broken", broken.includes(names[at]));
      this.#showClue(this.headings[at].firstChild, puzzle, clue, this.#room[at < height ? 0 : 1]);
    }
    this.#table.classList.toggle("solving", crosses);
    const [isGiven, words] = [givenIn(puzzle), { ...inkNames(puzzle), ...WORDS }];
    for (const [y, row] of cellsOf(picture).entries()) {
      for (const [x, key] of row.entries()) {
        const [symbol, remark] = MARKS[mark(x, y)] ?? [
          isGiven(x, y) ? "•" : crosses && key === BLANK ? "×" : "",
        ];
        const label = [`row ${y + 1}, column ${x + 1}`, words[key], remark, isGiven(x, y) && "given"];
        this.#showCell(this.#cells[y][x], puzzle, key, mark(x, y), symbol, label.filter(Boolean).join(", "));
      }
    }
    const pointed = this.#table.querySelector(line ? ".hinted, .changed" : ".mistake");
    this.#panTo(pointed ?? this.#table.querySelector(".current"));
  }

  // Only the sheet scrolls, so the buttons under it stay where they are.
  #panTo(node) {
    if (!node) return;
    const sheet = this.#table.parentElement;
    const box = node.getBoundingClientRect();
    const { x, y } = sheet.getBoundingClientRect();
    const view = new DOMRect(x, y, sheet.clientWidth, sheet.clientHeight); // without its scroll bars
    const beyond = (low, high) => Math.max(0, box[high] - view[high]) + Math.min(0, box[low] - view[low]);
    sheet.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }

  // Returns the cell, which is the nearest if the place is outside the grid.
  moveTo([x, y]) {
    this.#table.querySelector(".cursor")?.classList.remove("cursor");
    const within = (value, length) => Math.max(0, Math.min(value, length - 1));
    const cell = this.#cells[within(y, this.#cells.length)][within(x, this.#cells[0].length)];
    cell.classList.add("cursor");
    this.#table.setAttribute("aria-activedescendant", cell.id);
    this.cursor = cell.place;
    return cell;
  }

  // A clue that outgrows its room is set smaller.
  #showClue(box, puzzle, clue, room) {
    const shown = JSON.stringify([clue, puzzle.colors, room]);
    if (box.shown === shown) return;
    box.shown = shown;
    box.replaceChildren(...blockSpans(puzzle, clue));
    box.style.fontSize = `${Math.min(1, room / (clue?.length || 1))}em`;
  }

  #showCell(cell, puzzle, key, mark, symbol, label) {
    const shown = label + symbol + puzzle.colors?.[key];
    if (cell.shown === shown) return;
    Object.assign(cell, { shown, ariaLabel: label, textContent: symbol });
    for (const name of Object.keys(MARKS)) cell.classList.toggle(name, mark === name);
    cell.classList.toggle("open", key === UNKNOWN);
    paint(cell, puzzle, key);
  }

  #build(width, height) {
    const headings = (scope, length) =>
      Array.from({ length }, () => element("th", { scope }, element("div")));
    const [beside, above] = [headings("row", height), headings("col", width)];
    this.headings = [...beside, ...above];
    this.#cells = beside.map((_, y) =>
      above.map((_, x) => element("td", { id: `cell-${x}-${y}`, place: [x, y] })),
    );
    this.#table.replaceChildren(
      element("thead", {}, element("tr", {}, element("th"), ...above)),
      element("tbody", {}, ...beside.map((heading, y) => element("tr", {}, heading, ...this.#cells[y]))),
    );
    this.refit();
    this.moveTo(this.cursor);
  }

  #makeRoom({ rows, columns }) {
    const room = (clues, length) =>
      Math.max(Math.min(Math.ceil(length * 0.35), 12), 2, ...clues.map((clue) => (clue?.length ?? 0) + 1));
    this.#room = [room(rows, columns.length), room(columns, rows.length)];
    const sizes = { beside: this.#room[0], above: this.#room[1], columns: columns.length, rows: rows.length };
    for (const [name, value] of Object.entries(sizes)) this.#table.style.setProperty(`--${name}`, value);
  }
}
