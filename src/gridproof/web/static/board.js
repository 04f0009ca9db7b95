// Shows a click board as SVG, with a button for each cell.
import { ARROWS, plural } from "./page.js";
import { statesOf, timesIn } from "./position.js";

const LOOKS = { mudcraft: ["▲", "forest", "mud"], lightsout: ["●", "lit", "dark"] };
const SQUARE = "-0.5,-0.5 0.5,-0.5 0.5,0.5 -0.5,0.5";
const HEXAGON = "0,-0.577 0.5,-0.289 0.5,0.289 0,0.577 -0.5,0.289 -0.5,-0.289";

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// A board that is only a list of neighbours has no shape, and is laid out in rows.
function centresOf({ row_lengths: lengths, size }, hexagons) {
  const side = Math.ceil(Math.sqrt(size));
  if (!lengths) return Array.from({ length: size }, (_, at) => [at % side, Math.floor(at / side)]);
  const longest = Math.max(...lengths);
  return lengths.flatMap((length, y) =>
    Array.from({ length }, (_, x) => [x + (longest - length) / 2, y * (hexagons ? 0.866 : 1)]),
  );
}

// A cell that a solution clicks more than once shows how many of its clicks are to come.
export function timesToCome(cell, { toCome = [], solution }) {
  const times = timesIn(toCome, cell);
  return times > 1 || (times && timesIn(solution, cell) > 1) ? `${times}×` : "";
}

export class Board {
  #svg;
  #onClick;
  #built; // the shape that the cells were made for
  #centres = [];
  #column = null; // the x at which a run of Up and Down began, and the cell that it has reached

  // Without `onClick(cell)` it is only a picture.
  constructor(svg, onClick) {
    this.#svg = svg;
    this.#onClick = onClick;
  }

  // `ringed` is a cell. The other marks are lists of cells.
  show(puzzle, layout, position, { ringed, toCome = [], solution, forbidden, witness }) {
    this.#build(layout, /^(hex|triangle)/.test(puzzle.board));
    const [symbol, onWord, offWord] = LOOKS[puzzle.kind];
    const hasDigits = statesOf(puzzle) > 2;
    this.#svg.setAttribute("class", puzzle.kind);
    for (const [at, group] of [...this.#svg.children].entries()) {
      const [cell, state] = [at + 1, position[at]];
      const [hole, barred] = [puzzle.holes?.includes(cell), forbidden?.includes(cell)];
      const weight = timesIn(witness ?? [], cell);
      const toGo = timesIn(toCome, cell);
      const marks = {
        on: state,
        hole,
        ringed: cell === ringed,
        planned: toGo,
        witness: weight,
      };
      for (const [name, holds] of Object.entries(marks)) group.classList.toggle(name, Boolean(holds));
      group.dataset.state = state;
      const face = hole ? "" : hasDigits ? state : state ? symbol : "";
      group.querySelector(".symbol").textContent = face + (barred ? "×" : "");
      group.querySelector(".times").textContent = timesToCome(cell, { toCome, solution });
      group.lastChild.textContent = cell + (weight > 1 ? ` *${weight}` : " *".repeat(weight));
      const word = hole ? "a hole" : hasDigits ? `state ${state}` : state ? onWord : offWord;
      const label = [
        `cell ${cell}`,
        word,
        barred && "may not be clicked",
        weight && "marked *",
        toGo && `${plural(toGo, "click")} to go`,
      ];
      group.setAttribute("aria-label", label.filter(Boolean).join(", "));
    }
  }

  // The cells stay for as long as the board's shape does, so that one of them can keep the focus.
  #build(layout, hexagons) {
    const built = JSON.stringify([layout.size, layout.row_lengths, hexagons]);
    if (built === this.#built) return;
    [this.#built, this.#column] = [built, null];
    const points = hexagons ? HEXAGON : SQUARE;
    this.#centres = centresOf(layout, hexagons);
    const [width, height] = [0, 1].map(
      (axis) => Math.max(...this.#centres.map((centre) => centre[axis])) + 1.2,
    );
    this.#svg.setAttribute("viewBox", `-0.6 -0.6 ${width} ${height}`);
    const cells = this.#centres.map(([x, y], at) => {
      const group = shape(
        "g",
        { class: "cell", transform: `translate(${x} ${y})` },
        shape("polygon", { points }),
        shape("path", { class: "focus", d: `M${points}Z`, transform: "scale(0.94)" }),
        shape("circle", { r: 0.39 }),
        shape("text", { class: "times", x: 0.28, y: -0.25 }),
        shape("text", { class: "symbol", y: 0.06 }),
        shape("text", { y: 0.3 }, at + 1),
      );
      if (this.#onClick) this.#makeButton(group, at);
      return group;
    });
    this.#svg.replaceChildren(...cells);
  }

  #makeButton(group, at) {
    Object.assign(group, { role: "button", tabIndex: at ? -1 : 0 });
    group.addEventListener("click", () => this.#onClick(at + 1));
    group.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) this.#moveFocus(at, ARROWS[event.key]);
      else if ([" ", "Enter"].includes(event.key)) this.#onClick(at + 1);
      else return;
      event.preventDefault();
    });
  }

  // Rows of hexagons are staggered. Up and Down keep to the column where they began, so they undo each other.
  #moveFocus(from, [dx, dy]) {
    const [ownX, y] = this.#centres[from];
    const x = dy && this.#column?.cell === from ? this.#column.x : ownX + dx;
    const isInRow = (otherY) => Math.round(otherY - y) === dy;
    const distances = this.#centres.map(([a, b]) => (isInRow(b) ? Math.abs(a - x) : Infinity));
    const least = Math.min(...distances);
    if (least === Infinity) return;
    const to = distances.indexOf(least);
    this.#column = dy ? { x, cell: to } : null;
    for (const [at, cell] of [...this.#svg.children].entries()) cell.tabIndex = at === to ? 0 : -1;
    this.#svg.children[to].focus();
  }
}
