"""Reads MiniZinc data. The dialect of the benchmark suite draws each clue as its tightest line:

    X = 4; Y = 2; maxlen = 4;
    rows = [| 1,1,0,1 | 1,1,1,-1 |];
    cols = ...

X is the width, Y is the height, and each clue is padded with -1 to `maxlen` numbers.

The dialect of Håkan Kjellerstrand lists the lengths of the blocks:

    rows = 2; row_rule_len = 2;
    row_rules = array2d(1..rows, 1..row_rule_len, [2,1, 0,3]);
    cols = ...
"""

import re
from itertools import groupby

from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Readings, at_line
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.nonogram.clue_text import parse_side
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_SIDE, PuzzleError
from gridproof.utilities.wording import plural, quoted

_COMMENT = re.compile(r"%.*|/\*[\s\S]*?(\*/|\Z)")
_MOST_ASSIGNMENTS = 100
_SIZE_NAMES = {"x", "y", "rows", "cols", "row_rule_len", "col_rule_len"}
_NAMES = _SIZE_NAMES | {"maxlen", "row_rules", "col_rules"}

Assignments = dict[str, str]  # the text of each variable's value, by its name in lower case


def read(document: Document) -> Readings:
    """Yield the puzzle of a data file."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), document.text())
    statements = text.lower().split(";", _MOST_ASSIGNMENTS)
    data: Assignments = {}
    unused = []
    next_line = 1
    for statement in statements:
        next_line += statement.count("\n")
        number = next_line - statement.lstrip().count("\n")
        declaration, _, value = statement.partition("=")
        if declaration.strip():
            name = declaration.rsplit(None, 1)[-1]  # a type may come first, as in `int: rows`
            if name not in _NAMES:
                unused.append((number, statement))
            elif name in data:
                raise at_line(number, f"'{name}' is assigned a second time")
            data[name] = value.strip()
    if "row_rules" in data:
        puzzle = Nonogram(_clues_from_lengths(data, "row", "rows"), _clues_from_lengths(data, "col", "cols"))
    elif "maxlen" in data:
        puzzle = Nonogram(_clues_from_cells(data, "rows", "y"), _clues_from_cells(data, "cols", "x"))
    elif "row_states" in data:
        raise PuzzleError("it holds automata in place of clues, which gridproof does not read")
    elif statements[-1].strip() or data.keys() <= _SIZE_NAMES:
        raise PuzzleError("it ends before its clues")
    else:
        raise NotAPuzzle("it assigns neither 'maxlen' nor 'row_rules', so it holds no nonogram")
    yield ParsedPuzzle(puzzle, unused_line_warnings(unused))


def _clues_from_lengths(data: Assignments, prefix: str, height_name: str) -> list[list[int]]:
    """Read clues that are the lengths of their blocks, padded with zeros. `prefix` is "row" or "col".

    `height_name` is the variable that holds the number of clues.
    """
    lines = _parse_matrix(data, f"{prefix}_rules", height_name, f"{prefix}_rule_len")
    return [[length for length in line if length] for line in lines]


def _clues_from_cells(data: Assignments, name: str, height_name: str) -> list[list[int]]:
    """Read the matrix `name`, whose clues have 1 for a filled cell, 0 for a gap, and -1 as padding."""
    lines = _parse_matrix(data, name, height_name, "maxlen")
    if stray := {cell for line in lines for cell in line} - {-1, 0, 1}:
        raise PuzzleError(f"'{name}' holds {min(stray)}, and with 'maxlen' only 1, 0 and -1 may stand there")
    return [[len(list(run)) for cell, run in groupby(line) if cell == 1] for line in lines]


def _parse_matrix(data: Assignments, name: str, height_name: str, width_name: str) -> list[list[int]]:
    """Return the rows of the matrix `name`, whose size is in the variables `height_name` and `width_name`."""
    if missing := {name, height_name, width_name} - data.keys():
        raise PuzzleError(f"'{min(missing)}' is not assigned")
    height = parse_side(data[height_name], f"value of '{height_name}'")
    width = parse_side(data[width_name], f"value of '{width_name}'")
    inside, _, after = data[name].partition("[")[2].partition("]")
    if after := after.lstrip(") \t\n"):
        raise PuzzleError(f"{quoted(after)} follows the numbers of '{name}'")
    words = inside.replace("|", " ").replace(",", " ").split(None, MAX_SIDE**2)
    if len(words) != height * width:
        raise PuzzleError(f"'{name}' has {plural(len(words), 'number')}, and not {height} lines of {width}")
    for word in dict.fromkeys(words):  # each distinct one, in order
        if not re.fullmatch("-?[0-9]{1,9}", word):
            raise PuzzleError(f"'{name}' holds {quoted(word)}, which is not a whole number")
    return [list(map(int, words[start : start + width])) for start in range(0, len(words), width)]
