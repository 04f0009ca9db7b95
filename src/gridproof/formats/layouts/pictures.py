"""Reads pictures, with or without titles and sizes: the formats `picture` and `grid`, and their guess.

Hook        4 3
##.#        1,1,0,1
#...        1,0,0,0
###.        1,1,1,0
"""

import re

from gridproof.formats.input.document import (
    Damaged,
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    attempt,
)
from gridproof.formats.layouts import grid, tables
from gridproof.formats.layouts.cells import DELIMITERS
from gridproof.formats.layouts.guessing import SIZED_PICTURE_LAYOUTS, Fit, try_layouts
from gridproof.formats.layouts.interpreter import Match
from gridproof.formats.layouts.lines import Misfit
from gridproof.formats.layouts.picture_part import marks_in

_MOST_LINES_OF_WORDS = 4  # for each picture
# A text that has more different characters than this, in a sample of this length, is not a picture.
_MOST_DIFFERENT_CHARACTERS = 100
_SAMPLE_LENGTH = 2000
_SIZE = re.compile(
    r"(?:[^\W\d]{3}[^0-9]*+)?"  # a label
    r"[ \"]*+[1-9][0-9]{0,3}(?:[ \"]*+[\t,;x\u00d7]?[ \"]*+[1-9][0-9]{0,3})?[\s,;\"]*+"  # 5, 4x3 or 4 3
)
_TWO_SIDES = re.compile(r"\s*+[1-9][0-9]?[ ,x][1-9][0-9]?\s*+")
_NUMBER_BESIDE_A_LETTER = re.compile(r"[^\W\d] +[2-9] |[2-9] +[^\W\d] ")
_SYMBOLS = grid.BLACKS + grid.BACKGROUNDS + grid.TRIANGLES + "".join(grid.SQUARES)


def read(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a text that is known to hold pictures. With `grid`, it is one picture."""
    from gridproof.formats.layouts.data_files import search_data_file

    if format_name == "picture" and (results := search_data_file(document)):
        return (result.puzzle if isinstance(result, ParsedPuzzle) else result for result in results)
    fit = _best_fit(document.all_lines(), is_pack=False if format_name == "grid" else None)
    return (_with_doubt_about_pack(match, fit) for match in fit.matches)


def read_tables(document: Document) -> Readings:
    """Return the puzzles of a table that is named as one, if it plainly holds pictures."""
    lines = document.all_lines()
    fit = _best_fit(lines)
    _require_pictures(fit, lines)
    return (_with_doubt_about_pack(match, fit) for match in fit.matches)


def guess(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a text that looks like pictures, with warnings of what was assumed."""
    # `head` is the text's first chunk. The sample is the end of that chunk, furthest from any title.
    if len(set(document.head[-_SAMPLE_LENGTH:])) > _MOST_DIFFERENT_CHARACTERS:
        raise NotAPuzzle("it is no picture")
    lines = document.all_lines()
    try:
        fit = _best_fit(lines)
    except Misfit as error:
        drawn = "".join(text for _, text in lines[1:])
        has_only_bits = set(drawn) == {"0", "1"}
        if has_only_bits or (drawn.strip() and set(drawn) <= set(_SYMBOLS + "? ") - {"0", "1"}):
            raise Damaged(str(error)) from None
        raise
    _require_pictures(fit, lines)
    return (attempt(_with_assumptions, match, fit) for match in fit.matches)


def _best_fit(lines: list[Line], is_pack: bool | None = None) -> Fit:
    """Return the fit with sizes if there is one, and otherwise the one without."""
    if sized := with_size(lines):
        return sized
    trial = try_layouts(lines, ["picture"], is_pack=is_pack)
    if trial.fits:
        return trial.fits[0]
    if sum(bool(_TWO_SIDES.fullmatch(text)) for _, text in lines) == 1:  # that line is no faulty row
        trial.errors[:] = try_layouts(lines, SIZED_PICTURE_LAYOUTS).errors or trial.errors
    raise trial.furthest_error()


def with_size(lines: list[Line]) -> Fit | None:
    """Return the fit of pictures that stand under their sizes, unless the size may as well be a row."""
    if not any(_SIZE.fullmatch(text) for _, text in lines[: 2 * _MOST_LINES_OF_WORDS + 1]):
        return None
    for fit in try_layouts(lines, SIZED_PICTURE_LAYOUTS).fits:
        parts = fit.parts
        sizes = [lines[number - 1][1] for number in sorted(parts.size_lines)]
        _, first_row = parts.pictures[0][0]
        has_digits = any(map(str.isdigit, marks_in(first_row)))
        may_be_a_row = has_digits and _shape_of(sizes[0]) == _shape_of(first_row)
        is_tiny = has_digits and parts.size == (1, 1)
        if all(map(_SIZE.fullmatch, sizes)) and not may_be_a_row and not is_tiny:
            return fit
    return None


def _shape_of(text: str) -> str:
    return re.sub("[0-9]", "1", text.strip())


def _with_doubt_about_pack(match: Match, fit: Fit) -> ParsedPuzzle:
    """Warn, at the first of several pictures that only gaps divide, that they may be one."""
    parsed = match.parsed
    is_divided_by_gaps = len(fit.matches) > 1 and fit.matches[1].parsed.layout == "picture"
    if match is fit.matches[0] and is_divided_by_gaps:
        doubt = f"it was taken for {len(fit.matches):,} pictures; --format grid reads it as one"
        if len({other.nonogram.width for other in fit.matches}) == 1:
            return parsed.warned(doubt)
    return parsed


def _with_assumptions(match: Match, fit: Fit) -> ParsedPuzzle:
    parsed = _with_doubt_about_pack(match, fit)
    assumed = grid.picture_with_warnings(match.nonogram).warnings
    format_name = "csv" if grid.table_in(match.parts.pictures[0]) else "grid"
    return parsed.warned(*assumed)._replace(format=format_name)


def _require_pictures(fit: Fit, lines: list[Line]) -> None:
    for match in fit.matches:
        _require_picture(match, lines, is_alone=len(fit.matches) == 1)


def _require_picture(match: Match, lines: list[Line], *, is_alone: bool) -> None:
    """Raise an error unless what was read as a picture plainly is one."""
    parts = match.parts
    rows = parts.pictures[0]
    above = [text for _, text in lines[parts.first_line - 1 : rows[0][0] - 1] if re.search(r"[^\W\d_]", text)]
    has_words_below = parts.skipped and parts.skipped[-1][0] > rows[-1][0]
    too_many_words = max(len(above), len(parts.skipped)) > _MOST_LINES_OF_WORDS
    if too_many_words or (len(rows) == 1 and (has_words_below or not is_alone)):
        raise NotAPuzzle("it is no picture")
    if table := grid.table_in(rows):
        headings = re.split(f"[{DELIMITERS}]", above[-1]) if above else []
        if len(table[0]) > 1 and sum(bool(heading.strip()) for heading in headings) == len(table[0]):
            raise NotAPuzzle("its columns have headings, so it holds data and no puzzle")
        tables.require_picture(table)
    elif _NUMBER_BESIDE_A_LETTER.search(" ".join(text for _, text in rows)):
        raise NotAPuzzle("its columns have letters and numbers, so it holds data and no picture")
    elif not parts.size_lines and not _is_drawn_picture(grid.drawing_in(rows)):
        raise NotAPuzzle("it is no picture")


def _is_drawn_picture(drawn_rows: list[str]) -> bool:
    """Tell a picture from clues and from prose, which has many different characters and uneven lines."""
    rows = ["".join(row.split()) for row in drawn_rows if row.strip()]
    marks = set("".join(rows))
    is_even = len(set(map(len, rows))) == 1
    if not marks or "".join(marks).isdigit():  # uneven digits are clues, and so may be a single column
        is_spaced = re.search(r"[0-9][ \t]+[0-9]", "\n".join(drawn_rows))
        # Other digits than 0 and 1 are colours only in unspaced rows of three or more, with 0 as background.
        return is_even and (marks <= set("01") or ("0" in marks and len(rows[0]) > 2 and not is_spaced))
    is_rectangle = is_even and len(rows) > 1
    if marks <= set(_SYMBOLS):
        return is_rectangle or len(marks & set(grid.BACKGROUNDS)) <= 1
    if not marks.isdisjoint(",;|"):  # a table, which another reader has found unclear
        return False
    # Other marks may be colours if few of them differ: at most one different mark for every three cells.
    # With a usual background, four different marks are allowed however small the picture is.
    most_marks = len(rows) * len(rows[0]) // 3
    if not marks.isdisjoint(grid.BACKGROUNDS):
        most_marks = max(most_marks, 4)
    return is_rectangle and len(marks) <= most_marks
