// Shows a click board as SVG, with a button for each cell.
import { ARROWS } from "./page.js";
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

export class Board {
  #svg;
  #onClick;
  #layout = null;
  #centres = [];

  // Without `onClick(cell)` it is only a picture.
  constructor(svg, onClick) {
    this.#svg = svg;
    this.#onClick = onClick;
  }

  // `ringed` is a cell. The other marks are lists of cells.
  show(puzzle, layout, position, { ringed, planned, forbidden, witness }) {
    if (layout !== this.#layout) this.#build(layout, /^(hex|triangle)/.test(puzzle.board));
    const [symbol, onWord, offWord] = LOOKS[puzzle.kind];
    const hasDigits = statesOf(puzzle) > 2;
    this.#svg.setAttribute("class", puzzle.kind);
    for (const [at, group] of [...this.#svg.children].entries()) {
      const [cell, state] = [at + 1, position[at]];
      const [hole, barred] = [puzzle.holes?.includes(cell), forbidden?.includes(cell)];
      const weight = timesIn(witness ?? [], cell);
      const marks = {
        on: state,
        hole,
        ringed: cell === ringed,
        planned: planned?.includes(cell),
        witness: weight,
      };
      for (const [name, holds] of Object.entries(marks)) group.classList.toggle(name, Boolean(holds));
      group.dataset.state = state;
      const face = hole ? "" : hasDigits ? state : state ? symbol : "";
      group.querySelector(".symbol").textContent = face + (barred ? "×" : "");
      group.lastChild.textContent = cell + (weight > 1 ? ` *${weight}` : " *".repeat(weight));
      const word = hole ? "a hole" : hasDigits ? `state ${state}` : state ? onWord : offWord;
      const label = [`cell ${cell}`, word, barred && "may not be clicked", weight && "in the witness"];
      group.setAttribute("aria-label", label.filter(Boolean).join(", "));
    }
  }

  #build(layout, hexagons) {
    this.#layout = layout;
    this.#centres = centresOf(layout, hexagons);
    const [width, height] = [0, 1].map(
      (axis) => Math.max(...this.#centres.map((centre) => centre[axis])) + 1.2,
    );
    this.#svg.setAttribute("viewBox", `-0.6 -0.6 ${width} ${height}`);
    const cells = this.#centres.map(([x, y], at) => {
      const group = shape(
        "g",
        { class: "cell", transform: `translate(${x} ${y})` },
        shape("polygon", { points: hexagons ? HEXAGON : SQUARE }),
        shape("circle", { r: 0.42 }),
        shape("text", { class: "symbol", y: 0.06 }),
        shape("text", { y: 0.32 }, at + 1),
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

  #moveFocus(from, [dx, dy]) {
    const [x, y] = this.#centres[from];
    const distances = this.#centres.map(([a, b]) => Math.hypot(a - x - dx, b - y - dy));
    const cells = this.#svg.children;
    const nearest = cells[distances.indexOf(Math.min(...distances))];
    for (const cell of cells) cell.tabIndex = cell === nearest ? 0 : -1;
    nearest.focus();
  }
}
