"""Reads two plain lists of clues, and writes `.nin`.

Three of the many layouts have names. Here each has the rows 2 and 2, and the columns 1, 2 and 1:

    .nin     .mk      .cwd
    3 2      2 3      2
    2        2        3
    2        2        2
    1        #        2
    2        1
    1        2        1
             1        2
                      1

The formats `rows-first` and `columns-first` name only the order of the lists, and the rest is guessed.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from gridproof.formats.input.document import Document, Line, NotAPuzzle, Readings
from gridproof.formats.layouts import delimited, pictures
from gridproof.formats.layouts.consistency import FIRST_LIST_FOR_ROWS, count_faults
from gridproof.formats.layouts.guessing import Fit, option_for, try_layouts, with_advice_on_givens
from gridproof.formats.layouts.lines import is_blank
from gridproof.formats.layouts.list_choice import best_fit, spellings
from gridproof.formats.layouts.prose import is_mostly_words
from gridproof.formats.nonogram.clue_text import FILLER, is_gap
from gridproof.models.clues import format_clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural


class _NamedLayout(NamedTuple):
    words: str
    size_lines: int  # how many lines the width and the height take


_NAMED_LAYOUTS = {
    "nin": _NamedLayout("width height rows columns", size_lines=1),
    "mk": _NamedLayout("height width rows columns", size_lines=1),
    "cwd": _NamedLayout("height width rows columns", size_lines=2),
    "rosetta": _NamedLayout("rows columns", size_lines=0),
}
_NUMBERS_OR_SIZE = re.compile(rf"[{FILLER}|]*+[0-9?][0-9?{FILLER}|x]*+")
_ANY_CLUE = re.compile("[0-9]|[A-Z] +[A-Z]")  # in digits, or in letters as on Rosetta Code


def read(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a text in a named layout, or with its lists in a named order."""
    lines = document.all_lines()
    if not _ANY_CLUE.search(document.head):
        raise NotAPuzzle("it holds no clues")
    if named := _NAMED_LAYOUTS.get(format_name):
        trial = try_layouts(lines, spellings([named.words], lines))
        if not trial.fits:
            raise trial.furthest_error()
        fit = min(trial.fits, key=lambda fit: count_faults(fit.puzzle))
        if len(fit.parts.size_lines) != named.size_lines:
            raise PuzzleError(
                f"it does not start with its size, as two numbers on {plural(named.size_lines, 'line')}"
            )
    else:
        fit = best_fit(lines, columns_first=format_name == "columns-first", surely_clues=True)
    return (match.parsed for match in fit.matches)


def guess(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a text that is plainly lists, with a warning if their order is not known."""
    lines = document.all_lines()
    texts = [text for _, text in lines]
    if not _ANY_CLUE.search(document.head) or is_mostly_words(document.head) or _is_a_table(texts):
        raise NotAPuzzle("it holds no lists of clues")
    # Under a size, rows of 0 and 1 may pass for clues that are padded with zeros.
    sized = pictures.with_size(document) if re.search(r"1[^\w\n]0", document.head) else []
    if sized and not any(match.nonogram.colors for match in sized):
        raise NotAPuzzle("it is a picture")
    fit = best_fit(lines, columns_first=False, surely_clues=False)
    names_agree = fit.parts.names_agree()
    if names_agree is False:
        fit = best_fit(lines, columns_first=True, surely_clues=False)
    name = "columns-first" if names_agree is False else _format_of(fit, lines)
    # The text may also be a table in two blocks (see tables.py), whose first block is read downwards.
    if name == "rows-first" and re.search(r"\n[-#=]", document.head) and delimited.holds_clues(document):
        clues = "\n".join(texts[fit.parts.lists["rows"].lines.start - 1 :])  # a title may have a comma too
        if re.search("[,;\t]", clues) or not re.search("[0-9] +[0-9]", clues):
            raise NotAPuzzle("its first block is a table's column clues, each written downwards")
        cause = "its first block may be read across or downwards; give --format rows-first or --format clues"
        return iter([PuzzleError(cause)])

    puzzles = [match.parsed._replace(format=name) for match in fit.matches]
    if names_agree is None and name not in ("mk", "cwd"):
        option = option_for(lines, fit) or "--format rows-first"
        doubt = f"{FIRST_LIST_FOR_ROWS}; {option} confirms that, and --format columns-first swaps the lists"
        puzzles = [parsed._replace(warnings=(doubt, *parsed.warnings)) for parsed in puzzles]
    if len(puzzles) == 1 and fit.parts.skipped:
        return iter([with_advice_on_givens(puzzles[0], lines, fit.layout)])
    return iter(puzzles)


def write(puzzles: Iterable[Nonogram], format_name: str) -> Iterator[str]:
    """Yield the lines of a `.nin` file."""
    for puzzle in puzzles:
        yield f"{puzzle.width} {puzzle.height}\n"
        yield from (f"{format_clue(clue)}\n" for clue in puzzle.rows + puzzle.columns)


def _format_of(fit: Fit, lines: list[Line]) -> str:
    """Return the name of the format of a fit that has its rows first."""
    parts = fit.parts
    is_width_first, is_height_first = "width height" in fit.layout, "height width" in fit.layout
    has_text_between = not all(is_blank(lines[number - 1][1]) for number in parts.between_lists)
    if len(parts.size_lines) == 1 and is_width_first:
        return "nin"
    if len(parts.size_lines) == 1 and is_height_first and has_text_between:
        return "mk"
    may_be_cwd = is_height_first or (is_width_first and parts.width == parts.height)
    if len(parts.size_lines) == 2 and may_be_cwd and parts.between_lists and not has_text_between:
        return "cwd"
    return "rosetta" if parts.lists["rows"].is_one_line and not parts.size_lines else "rows-first"


def _is_a_table(texts: list[str]) -> bool:
    """Tell whether the lines look like one of the tables of tables.py, or like a picture of digits."""
    texts = list(dropwhile(lambda text: not _NUMBERS_OR_SIZE.fullmatch(text), texts))
    rows = [text for text in texts if not is_gap(text)]
    if not rows or sum(bool(_NUMBERS_OR_SIZE.fullmatch(row)) for row in rows) <= len(rows) // 2:
        return False  # its clues have labels, brackets or letters
    if len(rows) <= 2:  # each line may be a whole list
        return len(rows) == 1 or not re.search("[2-9]", "".join(rows))
    starts_empty = [bool(re.match(r'[ "]*[,;]|\t', row)) for row in rows]
    has_blank_corner = (starts_empty[0] or re.match(" *[,;]", rows[1])) and not all(starts_empty)
    second_line_divides = not rows[1].strip(FILLER + "#=")
    if has_blank_corner or second_line_divides:
        return True

    digit_counts = [sum(map(str.isdigit, row)) for row in rows]
    digits = set("".join(rows)).intersection("0123456789")
    # Lines that all have equally many digits may be the rows of a picture.
    is_even = len(set(digit_counts)) == 1
    is_rectangle = is_even and digit_counts[0] > 1
    is_divided = "\n\n" in "\n".join(texts).strip() or 0 in digit_counts
    if is_divided:
        return is_rectangle and digits == {"0", "1"}
    if is_rectangle and "0" in digits:
        return True
    is_single_cell_puzzle = digit_counts == [2, 1, 1]  # its size, its row and its column
    may_start_with_size = not is_even and re.search("1[01]", rows[0])  # a side of 10 or 11
    return digits <= {"0", "1"} and not is_single_cell_puzzle and not may_start_with_size
