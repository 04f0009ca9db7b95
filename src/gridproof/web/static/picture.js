// A nonogram in gridproof's native JSON, with its picture as `goal`. Each edit makes a new one.

export const BLANK = ".";
export const FILLED = "#";
export const UNKNOWN = "?";

// A key may be any character, so a row is taken apart by code points.
export const cellsOf = (rows) => rows.map((row) => [...row]);

export const uniform = (width, height, key) => Array(height).fill(key.repeat(width));

// A puzzle that was opened, and has no solution, has clues and no picture.
export const pictureOf = (puzzle) => puzzle.goal ?? uniform(puzzle.columns.length, puzzle.rows.length, BLANK);

function clueOf(cells) {
  const runs = cells.join("").match(/([^.])\1*/gu) ?? [];
  return runs.map((run) => [...run]).map((run) => (run[0] === FILLED ? run.length : [run.length, run[0]]));
}

// The clues follow the picture, and so do the givens, which `isGiven(x, y)` marks.
export function withPicture(puzzle, cells, isGiven = givenIn(puzzle)) {
  return {
    ...puzzle,
    rows: cells.map(clueOf),
    columns: cells[0].map((_, x) => clueOf(cells.map((row) => row[x]))),
    goal: cells.map((row) => row.join("")),
    givens: cells.map((row, y) => row.map((key, x) => (isGiven(x, y) ? key : UNKNOWN)).join("")),
  };
}

export function givenIn(puzzle) {
  const givens = cellsOf(puzzle.givens ?? []);
  return (x, y) => (givens[y]?.[x] ?? UNKNOWN) !== UNKNOWN;
}

export function painted(puzzle, places, key) {
  const cells = cellsOf(pictureOf(puzzle));
  for (const [x, y] of places) cells[y][x] = key;
  return withPicture(puzzle, cells);
}

export function revealed(puzzle, places, given) {
  const before = givenIn(puzzle);
  const isGiven = (x, y) => (places.some(([a, b]) => a === x && b === y) ? given : before(x, y));
  return withPicture(puzzle, cellsOf(pictureOf(puzzle)), isGiven);
}

export function resized(puzzle, width, height) {
  const old = cellsOf(pictureOf(puzzle));
  const cells = cellsOf(uniform(width, height, BLANK)).map((row, y) =>
    row.map((key, x) => old[y]?.[x] ?? key),
  );
  return withPicture(puzzle, cells);
}

export function repaired(puzzle, changes) {
  return changes.reduce((result, { row, column, before, after }) => {
    const places = [[column - 1, row - 1]];
    return before === UNKNOWN ? revealed(result, places, true) : painted(result, places, after);
  }, puzzle);
}

// The cells on the way from one to another, so that a quick drag leaves no gaps.
export function between([x0, y0], [x1, y1]) {
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps }, (_, step) => [along(x0, x1, step + 1), along(y0, y1, step + 1)]);
}
