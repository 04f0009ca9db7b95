// The server speaks of a puzzle as its file does. This puts that into the words that the page shows.
import { FILLED } from "./clues.js";
import { inkNames, usedInks } from "./inks.js";

export const CAP = "“Most clicks on a cell”";

const RULES = [
  [/max_clicks_per_cell/g, CAP],
  [/than the cap\b/g, `than ${CAP} allows`],
  [/within the side constraints/g, "with the clicks that are allowed"],
  [/"effects"|^effects(?=:)/g, "“Effects”"],
  [/"pattern"/g, "“Pattern”"],
];

// The server calls an ink by its key.
export function withInkNames(text, puzzle) {
  const name = (key) => inkNames(puzzle)[key] ?? key;
  const isAllBlack = () => usedInks(puzzle).join("") === FILLED;
  return text
    .replace(/ of colour '(.)'/gu, (_, key) => (isAllBlack() ? "" : ` in ${name(key)}`))
    .replace(/be the colour (\S):/gu, (_, key) => `be ${name(key)}:`)
    .replace(/the colour (\S) /gu, (_, key) => `the ink ${name(key)} `)
    .replace(/the ink '(.)'/gu, (_, key) => `the ink ${name(key)}`);
}

export function inPageWords(text, puzzle) {
  if (puzzle.kind === "nonogram") return withInkNames(text, puzzle);
  return RULES.reduce((result, [theirs, ours]) => result.replace(theirs, ours), text);
}
