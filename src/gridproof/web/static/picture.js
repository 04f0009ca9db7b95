// A nonogram in gridproof's native JSON, with its picture as `goal`. Each edit makes a new one.
import { BLANK, clueAfterEdit, UNKNOWN } from "./clues.js";
import { colorOf } from "./inks.js";
import { ARROWS } from "./page.js";

// A key may be any character, so a row is taken apart by code points.
export const cellsOf = (rows) => rows.map((row) => [...row]);
export const rowsOf = (cells) => cells.map((row) => row.join(""));
export const columnsOf = (cells) => cells[0].map((_, x) => cells.map((row) => row[x]));

export const uniform = (puzzle, key) => puzzle.rows.map(() => key.repeat(puzzle.columns.length));

export function blank(colors, width, height) {
  const puzzle = { kind: "nonogram", colors, rows: Array(height).fill([]), columns: Array(width).fill([]) };
  return { ...puzzle, goal: uniform(puzzle, BLANK) };
}

export function isPictureFor(puzzle, picture) {
  const isKey = (key) => key === BLANK || colorOf(puzzle, key);
  const isRow = (row) => row.length === puzzle.columns.length && row.every(isKey);
  return picture.length === puzzle.rows.length && cellsOf(picture).every(isRow);
}

export function givenIn(puzzle) {
  const givens = cellsOf(puzzle.givens ?? []);
  return (x, y) => (givens[y]?.[x] ?? UNKNOWN) !== UNKNOWN;
}

// The clues and the givens follow the picture.
export function withPicture(puzzle, cells, isGiven = givenIn(puzzle)) {
  const old = cellsOf(puzzle.goal ?? uniform(puzzle, BLANK));
  const following = (lines, oldLines, clues) =>
    lines.map((line, at) => clueAfterEdit(line, oldLines[at] ?? [], at < clues.length ? clues[at] : []));
  return {
    ...puzzle,
    rows: following(cells, old, puzzle.rows),
    columns: following(columnsOf(cells), columnsOf(old), puzzle.columns),
    goal: rowsOf(cells),
    givens: rowsOf(cells.map((row, y) => row.map((key, x) => (isGiven(x, y) ? key : UNKNOWN)))),
  };
}

export function withCells(picture, places, key) {
  const cells = cellsOf(picture);
  for (const [x, y] of places) cells[y][x] = key;
  return cells;
}

export const painted = (puzzle, places, key) => withPicture(puzzle, withCells(puzzle.goal, places, key));

export function revealed(puzzle, places, given) {
  const before = givenIn(puzzle);
  const chosen = new Set(places.map(String));
  const isGiven = (x, y) => (chosen.has(`${x},${y}`) ? given : before(x, y));
  return withPicture(puzzle, cellsOf(puzzle.goal), isGiven);
}

const cut = (items, length, filler) =>
  Array.from({ length }, (_, at) => (at < items.length ? items[at] : filler));

// Cuts rows to a size, or fills them up to it with a key.
export const cutTo = (rows, width, height, key) =>
  rowsOf(cut(cellsOf(rows), height, []).map((row) => cut(row, width, key)));

// Without a picture, the clues that have room are kept as they are.
export function resized(puzzle, width, height) {
  if (puzzle.goal) return withPicture(puzzle, cellsOf(cutTo(puzzle.goal, width, height, BLANK)));
  const givens = cutTo(puzzle.givens ?? [], width, height, UNKNOWN);
  return { ...puzzle, rows: cut(puzzle.rows, height, []), columns: cut(puzzle.columns, width, []), givens };
}

export function repaired(puzzle, changes) {
  return changes.reduce((result, { row, column, before, after }) => {
    const places = [[column - 1, row - 1]];
    return before === UNKNOWN ? revealed(result, places, true) : painted(result, places, after);
  }, puzzle);
}

// The cells of one colour that are joined by their sides to the given one.
export function areaAround(picture, [x0, y0]) {
  const cells = cellsOf(picture);
  const key = cells[y0][x0];
  const area = [[x0, y0]];
  cells[y0][x0] = null;
  for (const [x, y] of area) {
    for (const [dx, dy] of Object.values(ARROWS)) {
      if (cells[y + dy]?.[x + dx] !== key) continue;
      cells[y + dy][x + dx] = null;
      area.push([x + dx, y + dy]);
    }
  }
  return area;
}
