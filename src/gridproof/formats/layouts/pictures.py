"""Reads pictures, with or without titles and sizes: the formats `picture` and `grid`, and their guess.

Hook        4 3
##.#        1,1,0,1
#...        1,0,0,0
###.        1,1,1,0
"""

import re
from itertools import pairwise
from weakref import WeakKeyDictionary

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
from gridproof.formats.layouts.cells import LETTER, refuse_headings
from gridproof.formats.layouts.guessing import SIZED_PICTURE_LAYOUTS, try_layouts
from gridproof.formats.layouts.interpreter import Match
from gridproof.formats.layouts.lines import Misfit, is_between_parts, is_blank, is_comment
from gridproof.formats.layouts.parts import Parts
from gridproof.formats.layouts.picture_part import (
    DIVIDING_COMMENT,
    are_several_pictures,
    differ_in_width,
    marks_in,
)
from gridproof.utilities.wording import quoted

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
# Three guesses in turn ask `with_size` about one document.
_SIZED_PICTURES: WeakKeyDictionary[Document, list[Match]] = WeakKeyDictionary()


def read(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a text that is known to hold pictures. With `grid`, no gap divides them."""
    from gridproof.formats.layouts.data_files import search_data_file

    if format_name == "picture" and (results := search_data_file(document)):
        return (_confirmed(result) if isinstance(result, ParsedPuzzle) else result for result in results)
    matches = _find_pictures(document, is_pack=False if format_name == "grid" else None)
    return (match.parsed for match in matches)


def _confirmed(parsed: ParsedPuzzle) -> ParsedPuzzle:
    """Drop the warnings that the format `picture` settles."""
    settled = grid.MARKS_FOR_COLORS, grid.PICTURE_FOR_A_NONOGRAM
    return parsed._replace(warnings=tuple(warning for warning in parsed.warnings if warning not in settled))


def read_tables(document: Document) -> Readings:
    """Return the puzzles of a table that is named as one, if it plainly holds pictures."""
    matches = _find_pictures(document)
    _require_pictures(matches, document.all_lines())
    return (match.parsed for match in matches)


def guess(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a text that looks like pictures, with warnings of what was assumed."""
    # `head` is the text's first chunk. The sample is the end of that chunk, furthest from any title.
    if len(set(document.head[-_SAMPLE_LENGTH:])) > _MOST_DIFFERENT_CHARACTERS:
        raise NotAPuzzle("it is no picture")
    lines = document.all_lines()
    try:
        matches = _find_pictures(document)
    except Misfit as error:
        drawn = "".join(text for _, text in lines[1:])
        has_only_bits = set(drawn) == {"0", "1"}
        if has_only_bits or (drawn.strip() and set(drawn) <= set(_SYMBOLS + "? ") - {"0", "1"}):
            raise Damaged(str(error)) from None
        raise
    _require_pictures(matches, lines)
    return (attempt(_with_assumptions, match) for match in matches)


def _find_pictures(document: Document, is_pack: bool | None = None) -> list[Match]:
    """Return the pictures under their sizes if the text has those, and otherwise those without."""
    if sized := with_size(document):
        return sized
    lines = document.all_lines()
    trial = try_layouts(lines, ["picture"], is_pack=is_pack)
    if trial.fits:
        first, *others = matches = trial.fits[0].matches
        if doubts := _doubts_about_pack(matches):
            return [first.warned(*doubts), *others]
        warned = [
            upper.warned(*_doubts_about_comment(upper.parts, lower.parts, lines))
            for upper, lower in pairwise(matches)
        ]
        return [*warned, matches[-1]]
    if sum(bool(_TWO_SIDES.fullmatch(text)) for _, text in lines) == 1:  # that line is no faulty row
        sized_trial = try_layouts(lines, SIZED_PICTURE_LAYOUTS)
        trial = sized_trial if sized_trial.errors else trial
    raise trial.furthest_error()


def with_size(document: Document) -> list[Match]:
    """Return the pictures that stand under their sizes, or none if a size may as well be a row."""
    if document not in _SIZED_PICTURES:
        _SIZED_PICTURES[document] = _find_sized(document.all_lines())
    return _SIZED_PICTURES[document]


def _find_sized(lines: list[Line]) -> list[Match]:
    if not any(_SIZE.fullmatch(text) for _, text in lines[: 2 * _MOST_LINES_OF_WORDS + 1]):
        return []
    for layout in SIZED_PICTURE_LAYOUTS:
        for fit in try_layouts(lines, [layout]).fits:
            sizes = [lines[number - 1][1] for number in sorted(fit.parts.size_lines)]
            _, first_row = fit.parts.pictures[0][0]
            has_digits = any(map(str.isdigit, marks_in(first_row)))
            may_be_a_row = _shape_of(sizes[0]) == _shape_of(first_row) or fit.parts.size == (1, 1)
            if all(map(_SIZE.fullmatch, sizes)) and not (has_digits and may_be_a_row):
                return fit.matches
    return []


def _shape_of(text: str) -> str:
    return re.sub("[0-9]", "1", text.strip())


def _doubts_about_pack(matches: list[Match]) -> tuple[str, ...]:
    """Warn that several pictures of one width may be one, unless the first two both have titles."""
    if len(matches) == 1 or len({match.nonogram.width for match in matches}) > 1:
        return ()
    first, second = (match.parts.title for match in matches[:2])
    doubt = f"it was taken for {len(matches):,} pictures"
    if second is None:
        return (f"{doubt}; --format grid reads it as one",)
    return (f"{doubt}; if it is one, remove the words {quoted(second)}",) if first is None else ()


def _doubts_about_comment(upper: Parts, lower: Parts, lines: list[Line]) -> tuple[str, ...]:
    """Warn of a comment between two pictures, unless their sizes and titles show that they are two."""
    above, below = upper.pictures[-1], lower.pictures[0]
    between = dict(lines[above[-1][0] : below[0][0] - 1])
    comment = next((number for number, text in between.items() if is_comment(text)), None)
    if not comment or not all(map(is_between_parts, between.values())) or differ_in_width(above, below):
        return ()
    titles_are_comments = any(is_comment(text) for _, text in lines[upper.first_line - 1 : above[0][0] - 1])
    if titles_are_comments and (any(map(is_blank, between.values())) or are_several_pictures([above, below])):
        return ()
    return (f"line {comment}: {DIVIDING_COMMENT}",)


def _with_assumptions(match: Match) -> ParsedPuzzle:
    format_name = "csv" if grid.table_in(match.parts.pictures[0]) else "grid"
    return match.parsed.warned(*grid.doubts_about_marks(match.nonogram))._replace(format=format_name)


def _require_pictures(matches: list[Match], lines: list[Line]) -> None:
    """Raise an error unless all that was read as pictures plainly is."""
    for parts in (match.parts for match in matches):
        rows = parts.pictures[0]
        texts = [text for _, text in rows]
        above = [text for _, text in lines[parts.first_line - 1 : rows[0][0] - 1] if LETTER.search(text)]
        has_words_below = parts.skipped and parts.skipped[-1][0] > rows[-1][0]
        too_many_words = max(len(above), len(parts.skipped)) > _MOST_LINES_OF_WORDS
        if too_many_words or (len(rows) == 1 and (has_words_below or len(matches) > 1)):
            raise NotAPuzzle("it is no picture")
        if table := grid.table_in(rows):
            refuse_headings(above, texts, width=len(table[0]))
            tables.require_picture(table)
        elif _NUMBER_BESIDE_A_LETTER.search(" ".join(texts)):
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
