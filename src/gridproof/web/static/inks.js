// The colours of a nonogram, and their names.
import { FILLED } from "./clues.js";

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
