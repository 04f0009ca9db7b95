// Test-solving. A player's marks are judged by the clues, and never by the author's picture.
import { BLANK, canHold, cluesOf, lineNames, UNKNOWN } from "./clues.js";
import { plural, sentence, someOf } from "./page.js";
import { cellsOf, columnsOf, givenIn, rowsOf, uniform, withCells } from "./picture.js";
import { placeIn, stepInWords } from "./views.js";

export const marksOf = ({ puzzle, marks }) => marks ?? puzzle.givens ?? uniform(puzzle, UNKNOWN);

export function marked(step, places, key) {
  const isGiven = givenIn(step.puzzle);
  const free = places.filter(([x, y]) => !isGiven(x, y));
  return rowsOf(withCells(marksOf(step), free, key));
}

export function brokenLines(puzzle, marks) {
  const [cells, clues] = [cellsOf(marks), cluesOf(puzzle)];
  const lines = [...cells, ...columnsOf(cells)];
  return lineNames(puzzle).filter((_, at) => !canHold(lines[at], clues[at]));
}

// What the grid shows, with a `verdict` and its `words`. The blanks need not be crossed.
export function judged(step) {
  const [{ puzzle }, picture] = [step, marksOf(step)];
  const broken = brokenLines(puzzle, picture);
  const frame = { puzzle, picture, broken, crosses: true };
  const finished = picture.map((row) => row.replaceAll(UNKNOWN, BLANK));
  if (broken.length) return { ...frame, verdict: "none", words: `The marks break ${someOf(broken)}.` };
  if (!brokenLines(puzzle, finished).length)
    return { ...frame, verdict: "unique", words: "Solved: every clue holds." };
  const open = plural(picture.join("").split(UNKNOWN).length - 1, "open cell");
  return { ...frame, verdict: "", words: `Test-solving: ${open}, and no clue is broken.` };
}

// The `words` of a hint, and what it points to on the grid.
export function pointed(puzzle, { steps, reason, mistake }) {
  if (mistake) {
    const mark = (x, y) => y + 1 === mistake[0] && x + 1 === mistake[1] && "mistake";
    return { words: sentence(reason), mark };
  }
  const step = steps.at(-1);
  if (reason || !step) return { words: sentence(reason ?? "nothing is left to do") };
  const [before, after] = cellsOf([step.before, step.after]);
  const settled = after.flatMap((key, at) => (key === before[at] ? [] : [String(placeIn(step.line, at))]));
  const mark = (x, y) => settled.includes(`${x},${y}`) && "hinted";
  return {
    words: `Look at ${stepInWords(puzzle, step)} That settles the cells marked *.`,
    line: step.line,
    mark,
  };
}
