"""MiniZinc data: the benchmark suite's dialect, and Håkan Kjellerstrand's."""

import re
from collections.abc import Iterator

from gridproof.formats.input.document import Document, NotAPuzzle, Reading
from gridproof.formats.nonogram.clue_text import side_of
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_SIDE, PuzzleError
from gridproof.utilities.wording import plural, quoted

_COMMENT = re.compile(r"%.*|/\*[\s\S]*?(\*/|\Z)")
_MOST_ASSIGNMENTS = 100

Data = dict[str, str]


def read(document: Document) -> Iterator[Reading]:
    statements = _COMMENT.sub("", document.text()).lower().split(";", _MOST_ASSIGNMENTS)
    pairs = (statement.partition("=") for statement in statements)
    data = {left.rsplit(None, 1)[-1]: value.strip() for left, _, value in pairs if left.strip()}
    if "row_rules" in data:
        yield Nonogram(_padded(data, "row", "rows"), _padded(data, "col", "cols"))
    elif "maxlen" in data:
        yield Nonogram(_packed(data, "rows", "y"), _packed(data, "cols", "x"))
    elif "row_states" in data:
        raise PuzzleError("it holds automata in place of clues, which gridproof does not read")
    elif statements[-1].strip() or data.keys() <= {"x", "y", "rows", "cols", "row_rule_len", "col_rule_len"}:
        raise PuzzleError("it ends before its clues")
    else:
        raise NotAPuzzle("it assigns neither 'maxlen' nor 'row_rules', so it holds no nonogram")


def _padded(data: Data, side: str, size: str) -> list[list[int]]:
    """Block lengths, filled up with zeros."""
    return [list(filter(None, line)) for line in _matrix(data, f"{side}_rules", size, f"{side}_rule_len")]


def _packed(data: Data, name: str, size: str) -> list[list[int]]:
    """Each clue as its tightest line: 1 for a filled cell and 0 for a gap, filled up with -1."""
    lines = _matrix(data, name, size, "maxlen")
    if stray := {cell for line in lines for cell in line} - {-1, 0, 1}:
        raise PuzzleError(f"'{name}' holds {min(stray)}, and with 'maxlen' only 1, 0 and -1 may stand there")
    return [[len(run) for run in "".join(" #"[cell == 1] for cell in line).split()] for line in lines]


def _matrix(data: Data, name: str, size: str, length: str) -> list[list[int]]:
    if missing := {name, size, length} - data.keys():
        raise PuzzleError(f"'{min(missing)}' is not assigned")
    height, width = side_of(data[size], f"value of '{size}'"), side_of(data[length], f"value of '{length}'")
    inside = data[name].partition("[")[2].partition("]")[0]
    words = inside.replace("|", " ").replace(",", " ").split(None, MAX_SIDE**2)
    if len(words) != height * width:
        raise PuzzleError(f"'{name}' has {plural(len(words), 'number')}, and not {height} lines of {width}")
    for word in set(words):
        if not re.fullmatch("-?[0-9]{1,9}", word):
            raise PuzzleError(f"'{name}' holds {quoted(word)}, which is not a whole number")
    return [list(map(int, words[at : at + width])) for at in range(0, len(words), width)]
