"""Reads two plain lists of clues, one clue a line, and writes `.nin`.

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

The formats `rows-first` and `columns-first` name only the order of the lists. The rest of the layout is then
found by trying every reading, and taking the one that is consistent. consistency.py explains these two terms,
and nonogram/clue_text.py explains a gap.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, groupby, product
from typing import NamedTuple

from gridproof.formats.input.document import (
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    attempt,
    split_title,
)
from gridproof.formats.layouts import delimited
from gridproof.formats.layouts.consistency import (
    FIRST_LIST_FOR_ROWS,
    count_faults,
    is_consistent,
    is_misread,
    only_consistent_reading,
)
from gridproof.formats.nonogram.clue_text import (
    FILLER,
    is_gap,
    parse_side,
    parse_sized_list,
    parse_unsized_lists,
    split_at_gaps,
    writes_empty_clues_as_zero,
)
from gridproof.models.clues import Block, Clue, format_clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.utilities.wording import plural

_TEXT_LINE = re.compile(
    r"[^0-9?\[(]*+$"  # nothing of a clue, as in &
    r"|\s*[#*%/]"  # a comment
    r"|.*[^\W\dxX]{2}"  # two letters in a row, apart from the x of a size
)
_PADDING_ZEROS = re.compile(
    rf"^([{FILLER}]*+0\b)++(?=.*[0-9])"  # 0 0 2 1
    rf"|(?<=[0-9])([{FILLER}]++0\b)++(?=[{FILLER}]*+$)"  # 2 1 0 0
)
_ORDER_ASSUMED = f"{FIRST_LIST_FOR_ROWS}; --format rows-first or columns-first settles the order"
_ADVICE = "put the headings rows and columns over its lists, or name its layout with --format"


class _SizeLayout(NamedTuple):
    """How the size is written above the clues."""

    lines: int  # how many lines the two numbers take
    height_first: bool


_SIZE_LAYOUTS = {
    "nin": _SizeLayout(lines=1, height_first=False),
    "mk": _SizeLayout(lines=1, height_first=True),
    "cwd": _SizeLayout(lines=2, height_first=True),
    "rows-first": _SizeLayout(lines=2, height_first=False),  # this layout has no name of its own
}


def read(document: Document, format_name: str) -> Readings:
    """Yield the puzzle of a text in a named layout, or with its lists in a named order."""
    title, lines = split_title(document.all_lines(), _is_text_line)
    if not lines:
        raise NotAPuzzle("it holds no clues")
    if format_name in ("rows-first", "columns-first"):
        puzzle, _ = _best_reading(lines, surely_clues=True)
    else:
        puzzle = min(_readings_under_size(lines, _SIZE_LAYOUTS[format_name]), key=count_faults)
    if format_name == "columns-first":
        yield Nonogram(rows=puzzle.columns, columns=puzzle.rows, name=title)
    else:
        yield Nonogram(rows=puzzle.rows, columns=puzzle.columns, name=title)


def guess(document: Document, format_name: str) -> Readings:
    """Yield the puzzle of a text that is plainly two lists, with a warning if their order is not known.

    The order counts as known only if the size and the divider both belong to `.mk`, or both to `.cwd`.
    """
    title, lines = split_title(document.all_lines(), _is_text_line)
    if _is_a_table([text for _, text in lines]):
        raise NotAPuzzle("it is a table")
    puzzle, layout = _best_reading(lines, surely_clues=False)
    # The text may also be a table in two blocks (see tables.py), whose first block is read downwards.
    if layout == "rows-first" and re.search(r"\n[-#=]", document.head) and delimited.holds_clues(document):
        if re.search("[,;\t]", document.head) or not re.search("[0-9] +[0-9]", document.head):
            raise NotAPuzzle("its first block is a table's column clues, each written downwards")
        yield PuzzleError(
            "its first block may be read across or downwards; give --format rows-first or clues"
        )
        return
    puzzle = puzzle.replace(name=title)
    if layout == _layout_by_divider(lines):
        yield ParsedPuzzle(puzzle, (), layout)
    else:
        yield ParsedPuzzle(puzzle, (_ORDER_ASSUMED,), "nin" if layout == "nin" else format_name)


def write(puzzles: Iterable[Nonogram], format_name: str) -> Iterator[str]:
    """Yield the lines of a `.nin` file."""
    for puzzle in puzzles:
        yield f"{puzzle.width} {puzzle.height}\n"
        yield from (f"{format_clue(clue)}\n" for clue in puzzle.rows + puzzle.columns)


def _layout_by_divider(lines: list[Line]) -> str | None:
    """Return "mk" if text divides the clues in two, else "cwd" if a gap divides the lines, else None."""
    if len(_split_at_text_lines(lines)) == 2:
        return "mk"
    if len(split_at_gaps(lines)) > 1:
        return "cwd"
    return None


def _best_reading(lines: list[Line], *, surely_clues: bool) -> tuple[Nonogram, str]:
    """Return the reading that was meant, with the first list as its rows, and the name of its layout.

    That is the consistent reading, or else one with a typo if its layout is beyond doubt. Readings that have
    little evidence for them come last. With `surely_clues`, the user has said that the text is two lists.
    A reading that does not have both sides of the grid on top gets the layout "rows-first".
    """
    is_divided = _layout_by_divider(lines) is not None
    layout_of: dict[Nonogram, str] = {}  # each reading under a size, with the first layout that gives it
    allowed_with_typo: list[Nonogram] = []
    for name, readings in _readings_by_layout(lines).items():
        layout_of = dict.fromkeys(readings, name) | layout_of
        is_beyond_doubt = _SIZE_LAYOUTS[name].lines == 1 or is_divided
        allowed_with_typo += [
            puzzle for puzzle in readings if surely_clues or (is_beyond_doubt and not is_misread(puzzle))
        ]
    sized = list(reversed(layout_of))  # those of the earlier layouts first

    unsized: list[Nonogram] = []
    single_list: list[Clue] = []  # all the clues, if nothing divides them
    with suppress(PuzzleError):
        if is_divided:
            for spelling in _spellings(lines):
                if puzzle := _read_divided(spelling):
                    unsized.append(puzzle)
        else:
            [single_list] = parse_unsized_lists(next(_spellings(lines)))
    if surely_clues:
        allowed_with_typo += unsized

    puzzle = only_consistent_reading(sized + unsized + _split_by_both_counts(single_list), _ADVICE)
    if puzzle is None:
        puzzle = min(allowed_with_typo, key=count_faults, default=None)
    if puzzle is None:
        last_resorts = _split_by_first_count(single_list)
        if surely_clues:
            last_resorts += _split_by_totals(single_list)
        puzzle = only_consistent_reading(last_resorts, _ADVICE)
    if puzzle is None:
        raise PuzzleError("put one blank line between the two lists, and write 0 for an empty clue")
    return puzzle, layout_of.get(puzzle, "rows-first")


def _readings_by_layout(lines: list[Line]) -> dict[str, list[Nonogram]]:
    """Return the readings by the name of their size layout. A layout without readings is left out."""
    # Programming contests put the number of puzzles above the size.
    top = [text.split() for _, text in lines[:2]]
    if len(top) == 2 and top[0] == ["1"] and len(top[1]) == 2:
        lines = lines[1:]
    readings = {}
    for name, layout in _SIZE_LAYOUTS.items():
        outcome = attempt(_readings_under_size, lines, layout)
        if isinstance(outcome, TooLarge) and layout.lines == 1:
            raise outcome
        if not isinstance(outcome, PuzzleError):
            readings[name] = outcome
    return readings


def _readings_under_size(lines: list[Line], layout: _SizeLayout) -> list[Nonogram]:
    """Return the readings that have as many clues as the size on top asks for, or raise why there is none."""
    width, height, rest = _split_off_size(lines, layout)
    endings: list[list[Line]] = [[]]
    if writes_empty_clues_as_zero(rest):
        rest = [(number, text) for number, text in rest if not is_gap(text)]
    else:  # a last blank line is easily lost, but only a consistent reading may count on that
        endings.append([(0, "")])  # the lost line, with 0 in place of a line number
    puzzles = []
    errors = []
    for spelling, lost_lines in product(_spellings(rest), endings):
        for parts in _ways_to_divide(spelling + lost_lines, height):
            puzzle = attempt(_parse_parts, parts, height, width)
            if isinstance(puzzle, PuzzleError):
                errors.append(puzzle)
            elif not lost_lines or is_consistent(puzzle):
                puzzles.append(puzzle)
    if not puzzles:
        raise errors[0]
    return puzzles


def _split_off_size(lines: list[Line], layout: _SizeLayout) -> tuple[int, int, list[Line]]:
    """Return the width, the height, and the lines under them."""
    indices = [index for index, (_, text) in enumerate(lines) if not is_gap(text)][: layout.lines]
    words_by_line = [re.findall(f"[^{FILLER}x\u00d7]+", lines[index][1]) for index in indices]
    expected_counts = [2] if layout.lines == 1 else [1, 1]
    if list(map(len, words_by_line)) != expected_counts:
        raise PuzzleError(
            f"it does not start with its size, as two numbers on {plural(layout.lines, 'line')}"
        )
    first, second = (parse_side(word, "size") for words in words_by_line for word in words)
    width, height = (second, first) if layout.height_first else (first, second)
    return width, height, lines[indices[-1] + 1 :]


def _ways_to_divide(lines: list[Line], height: int) -> Iterator[list[list[Line]]]:
    """Yield the lines as the two lists, where text or a gap after the rows divides them, or as one part."""
    parts = _split_at_text_lines(lines) or [[]]
    yield parts if len(parts) <= 2 else [lines]
    if len(parts) == 1:
        [clue_lines] = parts
        if height < len(clue_lines) and is_gap(clue_lines[height][1]):
            yield [clue_lines[:height], clue_lines[height + 1 :]]


def _parse_parts(parts: list[list[Line]], height: int, width: int) -> Nonogram:
    """Parse the rows and the columns, which are two parts or run on in one."""
    if len(parts) == 2:
        return Nonogram(parse_sized_list(parts[0], height), parse_sized_list(parts[1], width))
    clues = parse_sized_list(parts[0], height + width)
    return Nonogram(clues[:height], clues[height:])


def _read_divided(lines: list[Line]) -> Nonogram | None:
    """Read two lists without a size. Return None unless text or a gap shows where the first ends."""
    parts = _split_at_text_lines(lines)
    if len(parts) == 1:
        parts = split_at_gaps(parts[0])
    return Nonogram(*parse_unsized_lists(*parts)) if len(parts) == 2 else None


def _split_by_first_count(clues: list[Clue]) -> list[Nonogram]:
    """Return the reading, if any, in which the first line is the number of rows."""
    rows, columns = _split_off_counted_list(clues)
    return [Nonogram(rows, columns)] if len(rows) > 1 and len(columns) > 1 else []


def _split_by_both_counts(clues: list[Clue]) -> list[Nonogram]:
    """Return the reading, if any, in which each list stands under the number of its clues."""
    rows, rest = _split_off_counted_list(clues)
    columns = rest[1:]
    if len(rows) > 1 and len(columns) > 1 and rest[0] == (Block(len(columns)),):
        return [Nonogram(rows, columns)]
    return []


def _split_off_counted_list(clues: list[Clue]) -> tuple[list[Clue], list[Clue]]:
    """Take the first clue for a count, and return that many clues after it, and the rest.

    The count is 0 if the first clue is not a single number.
    """
    count = clues[0][0].length if clues and len(clues[0]) == 1 else 0
    return clues[1 : 1 + count], clues[1 + count :]


def _split_by_totals(clues: list[Clue]) -> list[Nonogram]:
    """Return the reading in which rows and columns fill equally many cells, if there is just one."""
    totals = list(accumulate(sum(block.length for block in clue) for clue in clues))
    heights = [height for height, total in enumerate(totals[:-1], 1) if 2 * total == totals[-1]]
    if len(heights) != 1:
        return []
    [height] = heights
    return [Nonogram(clues[:height], clues[height:])]


def _spellings(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield the ways to read the numbers on the lines.

    The first drops zeros that pad a clue. A second drops each clue's first number, if that always is the
    number of its blocks and some digit is above 1.
    """
    yield [(number, _PADDING_ZEROS.sub("", text)) for number, text in lines]
    clues = [re.findall("[0-9]+", text) for _, text in lines if not _is_text_line(text)]
    begin_with_counts = all(numbers[0] == str(len(numbers) - 1) for numbers in clues if numbers)
    has_digit_above_one = any(number.strip("01") for numbers in clues for number in numbers)
    if begin_with_counts and has_digit_above_one:
        yield [(number, re.sub("^[^0-9]*[1-9][0-9]*", "", text)) for number, text in lines]


def _split_at_text_lines(lines: list[Line]) -> list[list[Line]]:
    """Return the runs of lines between lines of text, except for those that have only gaps."""
    parts = (list(run) for is_text, run in groupby(lines, lambda line: _is_text_line(line[1])) if not is_text)
    return [part for part in parts if split_at_gaps(part)]


def _is_text_line(text: str) -> bool:
    """Tell whether a line is a title, a comment, or a mark such as # or & between the lists."""
    return not is_gap(text) and bool(_TEXT_LINE.match(text))


def _is_a_table(texts: list[str]) -> bool:
    """Tell whether lines look like one of the tables of tables.py, or are too few to be two lists."""
    rows = [text for text in texts if not is_gap(text)]
    if len(rows) < 2:
        return True
    starts_empty = [bool(re.match(r'[ "]*[,;]|\t', row)) for row in rows]
    has_blank_corner = (starts_empty[0] or re.match(" *[,;]", rows[1])) and not all(starts_empty)
    second_line_divides = not rows[1].strip(FILLER + "#=")
    if has_blank_corner or second_line_divides:
        return True

    digit_counts = [len(re.findall("[0-9]", row)) for row in rows]
    digits = set(re.findall("[0-9]", "".join(rows)))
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
