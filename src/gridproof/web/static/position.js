// A click puzzle's positions, as a list with the state of each cell.
//
// A `layout` is the server's description of the board: its `size`, `row_lengths`, and what each button `flips`.

import { CAP } from "./words.js";

export const statesOf = (puzzle) => puzzle.states ?? 2;

// The native JSON has the cells that are on, or rows of digits.
export function read(written = [], { size }) {
  if (typeof written[0] === "string") return [...written.join("")].map(Number);
  const on = new Set(written);
  return Array.from({ length: size }, (_, at) => Number(on.has(at + 1)));
}

export function written(position, layout) {
  if (position.every((state) => state < 2)) return position.flatMap((state, at) => (state ? [at + 1] : []));
  const rest = [...position];
  return (layout.row_lengths ?? [layout.size]).map((length) => rest.splice(0, length).join(""));
}

// Changes each cell of the start and of the target to `change(state, cell)`.
export function withStates(puzzle, layout, change, ends = ["start", "target"]) {
  const changed = (end) => read(puzzle[end], layout).map((state, at) => change(state, at + 1));
  return { ...puzzle, ...Object.fromEntries(ends.map((end) => [end, written(changed(end), layout)])) };
}

export function after(puzzle, layout, clicks) {
  const position = read(puzzle.start, layout);
  for (const button of clicks) {
    for (const cell of layout.flips[button - 1])
      position[cell - 1] = (position[cell - 1] + 1) % statesOf(puzzle);
    if (puzzle.kind === "mudcraft") position[button - 1] = 1;
  }
  return position;
}

export const buttonWord = (layout) => (layout.flips.length === layout.size ? "cell" : "button");

export const timesIn = (items, item) => items.filter((other) => other === item).length;

// Why the button may not be clicked after these clicks, or nothing.
export function refusal(puzzle, layout, clicks, button) {
  const name = `${buttonWord(layout)} ${button}`;
  if (buttonWord(layout) === "cell" && puzzle.holes?.includes(button)) return `${name} is a hole`;
  if (puzzle.forbidden?.includes(button)) return `${name} may not be clicked`;
  if (timesIn(clicks, button) >= (puzzle.max_clicks_per_cell ?? Infinity))
    return `${name} may not be clicked again: ${CAP} is ${puzzle.max_clicks_per_cell}`;
}

export const areAllowed = (puzzle, layout, clicks) =>
  !clicks.some((button, at) => refusal(puzzle, layout, clicks.slice(0, at), button));

// These clicks and then the rest of a solution, or nothing if that does not solve the puzzle.
// A click that the solution does not have is taken back by clicking on until its states come round.
export function continued(puzzle, layout, clicks, solution) {
  const rest = [...solution];
  for (const button of clicks) {
    if (rest.includes(button)) rest.splice(rest.indexOf(button), 1);
    else rest.unshift(...Array(statesOf(puzzle) - 1).fill(button));
  }
  const all = [...clicks, ...rest];
  const solves = String(after(puzzle, layout, all)) === String(read(puzzle.target, layout));
  return solves && areAllowed(puzzle, layout, all) ? all : undefined;
}
