"""Solutions as plain text and back, for a kind that has no view of its own.

Text does not show whether `12` is a number, a string or two cells. So an answer is read in the form of an
example: one solution of the same puzzle.
"""

import re
from ast import literal_eval
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from gridproof.core.answer_json import answer_data
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution, as_solution
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_WORD = re.compile(r"\(.*?\)|\{.*?\}|[^\s,]+")  # one value: something in brackets, or up to a space or comma


class _Text(tuple[str, ...]):
    """The lines of an answer whose form is not known yet."""


def plain_lines(solution: Solution) -> list[str]:
    """Return a line for each row of a solution, or a single line if it has no rows."""
    if all(isinstance(row, str | tuple) for row in solution):
        return [row if isinstance(row, str) else _spaced(row) for row in solution]
    return [_spaced(solution)]


def _spaced(items: Solution) -> str:
    return " ".join(map(str, items))


def read_answer(content: bytes) -> Any:
    """Read JSON, or a solution as the command line prints it.

    Text is returned as a `_Text`, for `in_form_of_a_solution` to interpret. Of several printed solutions,
    only the first is read.
    """
    try:
        text = content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise PuzzleError("an answer must be text in UTF-8") from None
    if (data := answer_data(text)) is not None:
        if isinstance(data, dict):
            raise PuzzleError("a JSON answer is a list, or a record that holds one")
        return data
    text = re.sub(r"\A\S.*: (solved|unique|multiple)\b.*\n", "", text)  # the verdict above a solution
    if text.lstrip().startswith(("[", '{"')):
        raise PuzzleError("it begins like JSON, and is not one JSON list or object")
    solutions = filter(str.strip, re.split(r"(?m)^ *solution [\d,]+\n", text))
    first_solution = dedent(next(solutions, ""))
    return _Text(line for line in first_solution.split("\n") if line.strip())


def in_form_of_a_solution(
    puzzle: Puzzle, answer: Any, find_example: Callable[[], Solution | None]
) -> Solution:
    """Return the answer in the form that the kind's checker takes, or raise PuzzleError.

    `find_example` searches for one solution of the puzzle, and returns None if it finds none.
    """
    if isinstance(answer, _Text):
        return _from_lines(list(answer), find_example())
    solution = as_solution(answer)
    if _is_accepted(puzzle, solution):
        return solution
    example = find_example()
    if example and solution and _form(solution).isdisjoint(_form(example)):  # such as numbers for strings
        return _from_lines(plain_lines(solution), example)
    return solution


def _is_accepted(puzzle: Puzzle, solution: Solution) -> bool:
    """Tell whether the checker finds no fault. It may raise on an answer of the wrong form."""
    try:
        return not puzzle.fault_in(solution)
    except (TypeError, ValueError, LookupError, AttributeError):
        return False


def _form(solution: Solution) -> set[object]:
    """Return the types of a solution's items. For a row, that is the set of its cells' types."""
    return {frozenset(map(type, item)) if isinstance(item, tuple) else type(item) for item in solution}


def _from_lines(lines: list[str], example: Solution | None) -> Solution:
    """Read lines in the form of the example. Without an example, each word is taken for a string."""
    if not example:
        words = " ".join(lines).split()
        if len(words) > len(lines) and any(word.isdigit() for word in words):
            raise PuzzleError("no solution was found that shows how to read these numbers; give a JSON list")
        return tuple(words)
    if not _survives_printing(example):
        raise PuzzleError("this kind's solutions cannot be read from text; give a JSON list as in a record")
    return _read_like(example, lines)


def _survives_printing(example: Solution) -> bool:
    """Tell whether the example is read back from its own text. If not, an answer may be misread."""
    try:
        return _read_like(example, plain_lines(example)) == example
    except PuzzleError:
        return False


def _read_like(example: Solution, lines: list[str]) -> Solution:
    """Read lines as strings, as rows of cells or as a flat list of cells, whichever the example is."""
    if all(isinstance(row, str) for row in example):
        return _read_strings_like(example, lines)
    if all(isinstance(row, tuple) for row in example):
        return tuple(_read_row_like(example, line) for line in lines)
    return tuple(_read_cell_like(example, word) for word in _WORD.findall(" ".join(lines)))


def _read_strings_like(example: Solution, lines: list[str]) -> Solution:
    """Read lines as the strings of a solution. A grid may have spaces between its cells."""
    if any(" " in row for row in example):
        return tuple(lines)
    words = " ".join(lines).split()
    is_spaced_grid = set(map(len, words)) == {1} and min(map(len, example)) > 1
    return tuple("".join(line.split()) for line in lines) if is_spaced_grid else tuple(words)


def _read_row_like(example: Solution, line: str) -> Solution:
    """Read a line as a row of cells, with the types that the example's rows have."""
    words = _WORD.findall(line)
    widths = {len(row) for row in example}
    if len(words) == 1 and widths == {len(words[0])}:  # no spaces between the cells
        words = list(words[0])
    if widths == {len(words)}:  # each column may have its own type, as a key and its value do
        return tuple(map(_read_cell_like, zip(*example, strict=True), words))
    cells = tuple(cell for row in example for cell in row)
    return tuple(_read_cell_like(cells, word) for word in words)


def _read_cell_like(examples: Solution, word: str) -> object:
    """Read a word as a string or as a Python literal, whichever the example cells are."""
    types = set(map(type, examples))
    try:
        value = literal_eval(word)
    except (ValueError, TypeError, SyntaxError, RecursionError):
        value = word
    # If some cells are strings, the word stays as written, unless it spells a value of another cell's type.
    if str in types and (isinstance(value, str) or type(value) not in types):
        return word
    # Refuse a string or a tuple if no example cell is one. Any other value is left for the checker to judge.
    if isinstance(value, str) or (isinstance(value, tuple) and tuple not in types):
        raise PuzzleError(f"the answer has {quoted(word)} where a solution has a value of another type")
    return value
