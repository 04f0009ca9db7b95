// Clues as the native JSON has them: a block is a length or [length, key], a blotted length is "?",
// and a line without a clue is null.

export const BLANK = ".";
export const FILLED = "#";
export const UNKNOWN = "?";

const NO_CLUE = "-";

export const pairOf = (block) => (Array.isArray(block) ? block : [block, FILLED]);
const blockOf = (length, key) => (key === FILLED ? length : [length, key]);

const isBlotted = (block) => pairOf(block)[0] === UNKNOWN;

export const isExact = (clue) => clue && !clue.some(isBlotted);

// Each block of a finished line: its key, its first cell, and the cell after its last.
function runsIn(cells) {
  const runs = [];
  for (const [at, key] of cells.entries()) {
    if (key === BLANK) continue;
    if (key === cells[at - 1]) runs.at(-1).end++;
    else runs.push({ key, start: at, end: at + 1 });
  }
  return runs;
}

// The clue of a line that had the cells `before` and this clue. A missing clue stays missing, and a block
// is blotted if it shares a cell with one that was.
export function clueAfterEdit(cells, before, clue) {
  if (canHold(cells, clue)) return clue;
  const blotted = runsIn(before).filter((_, at) => isBlotted(clue[at]));
  return runsIn(cells).map(({ key, start, end }) => {
    const wasBlotted = blotted.some((old) => old.start < end && start < old.end);
    return blockOf(wasBlotted ? UNKNOWN : end - start, key);
  });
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

// The names of the lines that have fewer blotted blocks than they had.
export function linesThatLostBlots(before, after) {
  const blots = (puzzle) => cluesOf(puzzle).map((clue) => clue?.filter(isBlotted).length ?? 0);
  const [had, has] = [blots(before), blots(after)];
  return lineNames(after).filter((_, at) => has[at] < had[at]);
}

// Sets the clues of some lines from `line` on. The picture is dropped, since it no longer has these clues.
export function withClues({ goal, ...puzzle }, line, typed) {
  const clues = cluesOf(puzzle).toSpliced(line, typed.length, ...typed);
  return { ...puzzle, rows: clues.slice(0, puzzle.rows.length), columns: clues.slice(puzzle.rows.length) };
}
