// Clues as the native JSON has them: a block is a length or [length, key], a blotted length is "?",
// and a line without a clue is null.

export const BLANK = ".";
export const FILLED = "#";
export const UNKNOWN = "?";

const NO_CLUE = "-";

export const pairOf = (block) => (Array.isArray(block) ? block : [block, FILLED]);
const blockOf = (length, key) => (key === FILLED ? length : [length, key]);

export const isExact = (clue) => clue?.every((block) => pairOf(block)[0] !== UNKNOWN);

export function clueOf(cells) {
  const runs = cells.join("").match(/([^.])\1*/gu) ?? [];
  return runs.map((run) => [...run]).map((run) => blockOf(run.length, run[0]));
}

// A colon keeps a key that is a digit apart from the length.
const wordOf = (block) => [block].flat().join(/\d/.test(pairOf(block)[1]) ? ":" : "");

export const spelled = (clue) => (clue ? clue.map(wordOf).join(" ") : NO_CLUE);

// Throws an Error that says what is wrong with the text.
export function parsed(text, inks) {
  if (text.trim() === NO_CLUE) return null;
  const words = text.split(inks.includes(",") ? /\s+/ : /[\s,]+/).filter(Boolean);
  if (words.join() === "0") return [];
  return words.map((word) => {
    const [, length, key = FILLED] = word.match(/^([1-9]\d*|\?)(?::?(.))?$/u) ?? [];
    if (!length) throw new Error(`“${word}” is not a block. Type lengths with spaces between them: 3 1 2.`);
    if (key !== FILLED && !inks.includes(key)) throw new Error(`No ink has the letter ${key}.`);
    return blockOf(Number(length) || UNKNOWN, key);
  });
}

// Whether the open cells of a line can be settled so that it has this clue.
export function canHold(cells, clue) {
  if (!clue) return true;
  const may = (at, key) => cells[at] === key || cells[at] === UNKNOWN;
  const afterBlanks = (places, least) => {
    const reached = new Set(least ? [] : places);
    for (let at = 0; at < cells.length; at++)
      if ((places.has(at) || reached.has(at)) && may(at, BLANK)) reached.add(at + 1);
    return reached;
  };
  let ends = new Set([0]); // where the blocks so far can end
  let previous = null;
  for (const [length, key] of clue.map(pairOf)) {
    const starts = afterBlanks(ends, key === previous ? 1 : 0);
    [ends, previous] = [new Set(), key];
    for (const start of starts)
      for (let end = start + 1; may(end - 1, key); end++)
        if (length === UNKNOWN || length === end - start) ends.add(end);
  }
  return afterBlanks(ends, 0).has(cells.length);
}

// Lines are counted from 0, rows first.
export const cluesOf = (puzzle) => [...puzzle.rows, ...puzzle.columns];

export const lineNames = (puzzle) => [
  ...puzzle.rows.map((_, y) => `row ${y + 1}`),
  ...puzzle.columns.map((_, x) => `column ${x + 1}`),
];

// The picture is dropped, since it no longer has these clues.
export function withClue({ goal, ...puzzle }, line, clue) {
  const clues = cluesOf(puzzle).with(line, clue);
  return { ...puzzle, rows: clues.slice(0, puzzle.rows.length), columns: clues.slice(puzzle.rows.length) };
}
