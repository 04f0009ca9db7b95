// What can be shown in place of the drawing: a list of frames, each a picture with marks and a caption.
import { BLANK, UNKNOWN } from "./clues.js";
import { inkNames } from "./inks.js";
import { plural, sentence } from "./page.js";
import { cellsOf, repaired, rowsOf, uniform, withPicture } from "./picture.js";

const CURED = { unique: "has one solution", multiple: "has several solutions", undecided: "has a solution" };

function differences(pictures) {
  const [first, ...others] = pictures.map(cellsOf);
  return (x, y) => others.some((other) => other[y][x] !== first[y][x]) && "changed";
}

export function solutionFrames(puzzle, solutions) {
  return solutions.map((picture, at) => ({
    puzzle: { ...puzzle, goal: picture },
    picture,
    mark: differences(solutions),
    caption: `Solution ${at + 1} of 2. It differs from the other in the cells marked *.`,
  }));
}

export function repairFrames(puzzle, repair) {
  const all = [repair.changes, ...repair.alternatives];
  return all.map((changes, at) => {
    const result = repaired(puzzle, changes);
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

// `drawing` is the author's picture, if there is one. It stays aside under a guess that it does not fit.
export function typoFrames(puzzle, drawing, typos) {
  const mark = differences(typos.map(({ picture }) => picture));
  const advice = typos.length > 1 ? "The guesses differ in the cells marked *." : "Other slips are possible.";
  return typos.map(({ line, before, after, verdict, picture }, at) => {
    const guess = `${line} was meant as ${after}, not ${before}`;
    const fits = String(picture) === String(drawing);
    const remark = fits ? "It fits your picture." : advice;
    return {
      puzzle: withPicture(puzzle, cellsOf(picture)),
      picture,
      mark,
      line,
      guess,
      aside: fits ? undefined : drawing,
      caption: `Guess ${at + 1} of ${typos.length}: if ${guess}, the puzzle ${CURED[verdict]}. ${remark}`,
      applies: true,
    };
  });
}

// The [x, y] of a cell of a line such as "row 3".
export function placeIn(line, at) {
  const [side, number] = line.split(" ");
  return side === "row" ? [at, number - 1] : [number - 1, at];
}

export function stepInWords(puzzle, { line, clue, reason, ruled_out: ruledOut }) {
  const name = (key) => (key === BLANK ? "blank" : inkNames(puzzle)[key]);
  const excluded = ruledOut.map(([at, key]) => `cell ${at} is not ${name(key)}`);
  return `${line} (${clue}): ${reason}${excluded.length ? `: ${excluded.join(", ")}` : ""}.`;
}

export function explanationFrames(puzzle, { steps, reason }) {
  let picture = puzzle.givens ?? uniform(puzzle, UNKNOWN);
  const frames = steps.map((step, number) => {
    const [before, cells] = [picture, cellsOf(picture)];
    for (const [at, key] of [...step.after].entries()) {
      const [x, y] = placeIn(step.line, at);
      cells[y][x] = key;
    }
    const after = rowsOf(cells);
    picture = after;
    return {
      puzzle,
      picture: after,
      line: step.line,
      get mark() {
        return differences([after, before]);
      },
      caption: `Step ${number + 1} of ${steps.length}, ${stepInWords(puzzle, step)}`,
    };
  });
  return [...frames, { puzzle, picture, caption: sentence(reason ?? "solved") }];
}
