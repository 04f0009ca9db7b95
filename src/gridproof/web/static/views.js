// What can be shown in place of the drawing: a list of frames, each a picture with marks and a caption.
import { capitalised, plural } from "./page.js";
import { UNKNOWN, cellsOf, pictureOf, repaired, uniform } from "./picture.js";

function differences(picture, other, mark) {
  const [ours, theirs] = [cellsOf(picture), cellsOf(other)];
  return (x, y) => ours[y][x] !== theirs[y][x] && mark;
}

export function solutionFrames(puzzle, solutions) {
  return solutions.map((picture, at) => ({
    puzzle,
    picture,
    mark: differences(picture, solutions[1 - at], "changed"),
    caption: `Solution ${at + 1} of 2. It differs from the other in the cells marked *.`,
  }));
}

export function repairFrames(puzzle, repair) {
  if (repair.verdict === "none") return typoFrames(repair);
  const base = puzzle.goal ? puzzle : { ...puzzle, goal: repair.puzzle.goal };
  const all = [repair.changes, ...repair.alternatives];
  return all.map((changes, at) => {
    const result = repaired(base, changes);
    const smallest = repair.proved_smallest && changes.length === repair.changes.length;
    const amount = plural(changes.length, changes[0].before === UNKNOWN ? "given" : "changed cell");
    return {
      puzzle: result,
      picture: result.goal,
      mark: (x, y) => changes.some(({ row, column }) => row === y + 1 && column === x + 1) && "changed",
      caption: `Repair ${at + 1} of ${all.length}: ${amount}, marked *; ${smallest ? "" : "not "}proved smallest.`,
      applies: true,
    };
  });
}

function typoFrames({ puzzle, conflict, typos: [typo] }) {
  if (!typo) return [];
  const caption = `${conflictIn(conflict)} Likely typo: ${typo.line} reads ${typo.before}, and should read ${typo.after}.`;
  return [{ puzzle, picture: pictureOf(puzzle), mark: () => null, line: typo.line, caption, applies: true }];
}

export const conflictIn = (lines) => `These lines cannot all hold: ${lines.join(", ")}.`;

export function explanationFrames(puzzle, { steps, reason }) {
  let picture = puzzle.givens ?? uniform(puzzle.columns.length, puzzle.rows.length, UNKNOWN);
  const frames = steps.map((step, at) => {
    const [side, number] = step.line.split(" ");
    const [before, cells] = [picture, cellsOf(picture)];
    [...step.after].forEach((key, place) =>
      side === "row" ? (cells[number - 1][place] = key) : (cells[place][number - 1] = key),
    );
    const after = (picture = cells.map((row) => row.join("")));
    const excluded = step.ruled_out
      .map(([place, key]) => `cell ${place} is not ${key === "." ? "blank" : key}`)
      .join(", ");
    return {
      puzzle,
      picture: after,
      line: step.line,
      get mark() {
        return differences(after, before, "changed");
      },
      caption: `Step ${at + 1} of ${steps.length}, ${step.line} (${step.clue}): ${step.reason}${excluded && `: ${excluded}`}.`,
    };
  });
  return [
    ...frames,
    { puzzle, picture, mark: () => null, caption: reason ? `${capitalised(reason)}.` : "Solved." },
  ];
}
