// The colours of a nonogram, and their names.
import { cluesOf, FILLED, pairOf } from "./clues.js";

const NAMES = {
  Black: "#000000",
  Grey: "#888888",
  White: "#ffffff",
  Red: "#d02020",
  Orange: "#ff9020",
  Yellow: "#f8e030",
  Green: "#209030",
  Turquoise: "#30d0d0",
  Blue: "#2040d0",
  Purple: "#8030a0",
  Pink: "#ff90c0",
  Brown: "#805020",
};

export const inksOf = (puzzle) => Object.keys(puzzle.colors ?? {});

// The keys, also of black, that the clues, the picture or the givens have. Without any, it is black alone.
export function usedInks(puzzle) {
  const inClues = cluesOf(puzzle).flatMap((clue) => (clue ?? []).map((block) => pairOf(block)[1]));
  const keys = new Set([...inClues, ...[puzzle.goal, puzzle.givens].flat().join("")]);
  const used = [FILLED, ...inksOf(puzzle)].filter((key) => keys.has(key));
  return used.length ? used : [FILLED];
}

// A cell with no clue in either direction may have any ink that the puzzle declares.
const hasCellWithoutClues = ({ rows, columns }) => rows?.includes(null) && columns.includes(null);

// A puzzle that comes with such a cell means what it declares, and dropping an ink could make it look unique.
export const keepingItsInks = (puzzle) =>
  hasCellWithoutClues(puzzle) ? { ...puzzle, everyInkCounts: true } : puzzle;

// The puzzle as it is checked and exported. An ink that is only on offer must not add solutions.
export function withoutSpareInks({ everyInkCounts, ...puzzle }) {
  if (everyInkCounts || !hasCellWithoutClues(puzzle)) return puzzle;
  const used = usedInks(puzzle);
  const colors = Object.entries(puzzle.colors ?? {}).filter(([key]) => used.includes(key));
  return { ...puzzle, colors: Object.fromEntries(colors) };
}

// The keys that a solution may have, other than blank.
export function possibleInks(puzzle) {
  const declared = puzzle.everyInkCounts && hasCellWithoutClues(puzzle) ? inksOf(puzzle) : [];
  return [...usedInks(puzzle), ...declared];
}

export const colorOf = (puzzle, key) => (key === FILLED ? "#1d232a" : (puzzle.colors?.[key] ?? ""));

function levelsOf(color) {
  const digits = color.length === 4 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  return (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

function nearestName(color) {
  const distance = (name) => Math.hypot(...levelsOf(NAMES[name]).map((n, at) => n - levelsOf(color)[at]));
  return Object.keys(NAMES).reduce((best, name) => (distance(name) < distance(best) ? name : best));
}

// For each key. Inks that would share a name are numbered.
export function inkNames(puzzle) {
  const used = {};
  const named = [FILLED, ...inksOf(puzzle)].map((key) => {
    const name = nearestName(colorOf(puzzle, key));
    used[name] = (used[name] ?? 0) + 1;
    return [key, used[name] > 1 ? `${name} ${used[name]}` : name];
  });
  return Object.fromEntries(named);
}

// The style sheet shows `data-key` to those who ask for it.
export function paint(node, puzzle, key) {
  const color = colorOf(puzzle, key);
  const [red, green, blue] = levelsOf(color);
  node.style.backgroundColor = color;
  node.style.color = 2 * red + 5 * green + blue < 1100 ? "#fff" : "";
  node.dataset.key = color && key !== FILLED ? key : "";
}
