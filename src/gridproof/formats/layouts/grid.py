"""Reads a picture that is drawn with a character for each cell, perhaps under a title and a size.

    Hook
    ##.#
    #...
    ###.

A mark is any such character, and an ink is a mark that is not the background.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import dropwhile
from textwrap import dedent

from gridproof.formats.input.document import (
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    attempt,
    split_title,
)
from gridproof.formats.nonogram.clue_text import TRIANOGRAM
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge, check_size

BLACKS = "#Xx1*@█■▓◼⬛●▉▊▋▌▮▪"
BACKGROUNDS = "._·☐0⬜□◻░○-"
SQUARES = {
    "🟥": "r",
    "🟦": "b",
    "🟩": "g",
    "🟧": "o",
    "🟪": "p",
    "🟨": "y",
    "🟫": "n",
}  # see palette.py for keys
DELIMITERS = ",;\t|"  # between the cells of a table
_MOST_TITLE_LINES = 4
_LARGEST_LEVEL = 12  # cells a side; a picture up to this size may be meant as Lights Out
_LONGEST_ROW = 3 * MAX_SIDE  # characters, with spaces between the cells
# A text that has more different characters than this, in a sample of this length, is not a picture.
_MOST_DIFFERENT_CHARACTERS = 100
_SAMPLE_LENGTH = 2000
_TRIANGLES = "◢◣◤◥"
_SYMBOLS = BLACKS + BACKGROUNDS + _TRIANGLES + "".join(SQUARES)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b]")  # the first two choose an emoji's style
_SIZE = re.compile(r"([1-9][0-9]{0,3})(?:[\sx\u00d7,;]++([1-9][0-9]{0,3}))?")  # 5, 4x3 or 4 3
_DELIMITER = re.compile(f"[{DELIMITERS}]")


def guess(document: Document) -> Readings:
    """Yield the puzzle of a text that looks like a picture, with warnings of what was assumed."""
    lines = document.all_lines()
    title, rows = _title_and_rows(lines)
    lines_above = sum(bool(text.strip()) for _, text in lines) - sum(bool(row.strip()) for row in rows)
    # `head` is the text's first chunk. The sample is the end of that chunk, furthest from any title.
    is_too_varied = len(set(document.head[-_SAMPLE_LENGTH:])) > _MOST_DIFFERENT_CHARACTERS
    if lines_above > _MOST_TITLE_LINES or is_too_varied or not _is_picture(rows):
        raise NotAPuzzle("it is no picture")
    puzzle = attempt(picture_of, _remove_spacing(rows), title)
    yield puzzle if isinstance(puzzle, PuzzleError) else attempt(picture_with_warnings, puzzle, document)


def picture_with_warnings(puzzle: Nonogram, document: Document | None = None) -> ParsedPuzzle:
    """Add warnings of what was assumed in reading marks as one nonogram. `document` is their source."""
    has_odd_marks = not puzzle.colors.keys() <= COMMON_COLORS.keys()
    if has_odd_marks and _is_numbered(puzzle.goal or ()):
        raise PuzzleError(
            "its rows or columns seem to be numbered; remove the numbers, or give --format picture"
        )
    warnings = []
    if document and _joins_paragraphs(document.head, puzzle.height):
        warnings.append(
            "blank lines were passed over, so that it is one picture; --format picture confirms that"
        )
    if has_odd_marks:
        warnings.append("each mark was taken for a colour; --format picture confirms that")
    if not puzzle.colors and max(puzzle.width, puzzle.height) <= _LARGEST_LEVEL:
        warnings.append(
            "the picture was taken for a nonogram; --format picture or lightsout settles the kind"
        )
    return ParsedPuzzle(puzzle, tuple(warnings))


def _joins_paragraphs(text: str, height: int) -> bool:
    """Tell whether a picture of this height joins several paragraphs, without the blank lines between."""
    line_counts = [paragraph.count("\n") + 1 for paragraph in re.split("\n\n+", text.strip())]
    title_lines = sum(line_counts) - height
    return sum(count > 1 for count in line_counts) > 1 and 0 <= title_lines < line_counts[0]


def _is_numbered(rows: Sequence[str]) -> bool:
    """Tell whether the top row or the left column looks like the numbering of a picture in one ink.

    Such an edge has at least three different marks, and at most one repeat.
    """
    edges = rows[0], [row[0] for row in rows]
    inks = {cell for row in rows[1:] for cell in row[1:]} - {BLANK}
    return len(inks) == 1 and any(len(set(edge)) >= max(3, len(edge) - 1) for edge in edges)


def _is_picture(drawn_rows: list[str]) -> bool:
    """Tell a picture from clues and from prose, which has many different characters and uneven lines."""
    rows = [_without_spaces(row) for row in drawn_rows if row.strip()]
    marks = set("".join(rows))
    is_even = len(set(map(len, rows))) == 1
    if not marks or "".join(marks).isdigit():  # uneven digits are clues, and so may be a single column
        is_spaced = re.search(r"[0-9][ \t]+[0-9]", "\n".join(drawn_rows))
        # Other digits than 0 and 1 are colours only in unspaced rows of three or more, with 0 as background.
        return is_even and (marks <= set("01") or ("0" in marks and len(rows[0]) > 2 and not is_spaced))
    is_rectangle = is_even and len(rows) > 1
    if marks <= set(_SYMBOLS):
        return is_rectangle or len(marks & set(BACKGROUNDS)) <= 1
    if not marks.isdisjoint(",;|"):  # a table, which another reader has found unclear
        return False
    # Other marks may be colours if few of them differ: at most one different mark for every three cells.
    # With a usual background, four different marks are allowed however small the picture is.
    most_marks = len(rows) * len(rows[0]) // 3
    if not marks.isdisjoint(BACKGROUNDS):
        most_marks = max(most_marks, 4)
    return is_rectangle and len(marks) <= most_marks


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def read(document: Document) -> Readings:
    """Yield the puzzle of a text that is known to be a picture."""
    title, rows = _title_and_rows(document.all_lines())
    yield picture_of(_remove_spacing(rows), title)


def _title_and_rows(lines: list[Line]) -> tuple[str | None, list[str]]:
    """Return the title, if any, and the lines of the picture under the title and the size."""
    for number, text in lines:
        if len(text) > _LONGEST_ROW:
            raise TooLarge(f"line {number}: {len(text):,} characters")
    lines = [(number, _INVISIBLE.sub("", text)) for number, text in lines]
    texts = [text for _, text in lines if text.strip()]
    lengths = Counter(len(_without_spaces(text)) for text in reversed(texts))  # in a tie, the lower lines win
    usual_length = max(lengths, key=lengths.__getitem__, default=0)
    known_marks = set("".join(texts[len(texts) // 2 :])) | set(_SYMBOLS)

    def is_title(text: str) -> bool:
        """Look for letters that the lower half does not use: three, or two on a line of unusual length."""
        strange_letters = {char for char in text if char.isalpha() and char not in known_marks}
        fewest = 3 if len(_without_spaces(text)) == usual_length else 2
        return len(strange_letters) >= fewest

    title, rest = split_title(lines, is_title)
    first_row = len(lines) - len(drop_size_lines(rest))
    while first_row and lines[first_row - 1][1].isspace():  # rows of spaces belong to the picture
        first_row -= 1
    return title, [text for _, text in lines[first_row:]]


def drop_size_lines(lines: list[Line]) -> list[Line]:
    """Remove a first line or two, if they give the size of the picture below them, either way round."""
    for count in 2, 1:
        top = [text.rstrip(" \t,;").lstrip(" ") for _, text in lines[:count]]
        size = _SIZE.fullmatch("\n".join(top))
        if size:
            rest = list(dropwhile(lambda line: not line[1].strip(), lines[count:]))
            sides = [int(size[1]), int(size[2] or size[1])]
            if _is_size_of(rest, sides, top[0]):
                return rest
    return lines


def _is_size_of(lines: list[Line], sides: list[int], size_text: str) -> bool:
    """Tell whether the lines have these sides, and `size_text` cannot be one more row or clue among them."""
    rows = "\n".join(text for _, text in lines).rstrip("\n").split("\n")
    has_digits = any(map(str.isdigit, "".join(rows)))
    # Without delimiters, a cell is a word (`split`) or a character (`rstrip` gives a sequence of those).
    splitters: list[Callable[[str], Sequence[str]]] = [str.split, str.rstrip]
    if _DELIMITER.search("".join(rows)):
        splitters = [_DELIMITER.split]
    for cells_of in splitters:
        widths = {len(cells_of(row)) for row in rows}
        size_cells = cells_of(size_text)
        may_be_a_row = (
            has_digits and len(size_cells) in widths and all(cell.strip().isdigit() for cell in size_cells)
        )
        may_be_clues = has_digits and len(widths) > 1
        if sorted(sides) == sorted([len(rows), max(widths)]) and not may_be_a_row and not may_be_clues:
            return True
    return False


def picture_of(rows: list[str], title: str | None) -> Nonogram:
    """Return the puzzle whose solution is these rows of marks. Short rows are padded with the background."""
    width = max(map(len, rows), default=0)
    check_size(width, len(rows))
    marks = list(dict.fromkeys("".join(row.ljust(width) for row in rows)))
    if set(_TRIANGLES).intersection(marks):
        raise PuzzleError(TRIANOGRAM)
    if UNKNOWN in marks:
        raise PuzzleError("a picture cannot have an unknown cell (?)")
    background = _choose_background(marks, rows)
    inks = [mark for mark in marks if mark not in (background, " ")]
    palette = Palette()
    if len({ink.lower() for ink in inks}) == 1 and inks[0] not in SQUARES:
        keys = dict.fromkeys(inks, FILLED)
    else:
        black = next((mark for mark in BLACKS if mark in inks), None)
        keys = {
            ink: FILLED if ink == black else palette.key(ink, preferred_key=SQUARES.get(ink, ink))
            for ink in inks
        }
    table = str.maketrans(dict.fromkeys(marks, BLANK) | keys)
    return Nonogram.from_picture(
        [row.ljust(width).translate(table) for row in rows], colors=palette.colors, name=title
    )


def _remove_spacing(rows: list[str]) -> list[str]:
    """Remove the spaces that are only for the eye. Spaces are cells if no mark can be the background."""
    written_rows = [row for row in rows if row.strip()]
    packed = list(map(_without_spaces, written_rows))
    is_even = len(set(map(len, packed))) == 1
    marks = set("".join(packed))
    has_wide_gaps = re.search(r"\S  +\S", "\n".join(rows))
    spaces_may_be_padding = is_even or (len(marks) > 1 and not has_wide_gaps)
    if spaces_may_be_padding and not marks.isdisjoint(BACKGROUNDS):
        return packed
    is_equally_spaced = len({row.strip().count(" ") for row in rows if row}) == 1
    if is_even and len(marks) > 1 and is_equally_spaced:  # only the margins go
        return dedent("\n".join(row.rstrip() for row in written_rows)).split("\n")
    return "\n".join(rows).expandtabs(1).strip("\n").split("\n")


def _choose_background(marks: list[str], rows: list[str]) -> str:
    """Return the mark that is the background. `marks` are in the order in which they first appear.

    A space within a row comes first, and then a usual background character. Failing those, it is the top left
    mark (as in the editor number-loom) unless that is black, or else the mark that is not black, of only two.
    If no mark qualifies, return a space.
    """
    if any(" " in row for row in rows):
        return " "
    for mark in BACKGROUNDS + "wW ":  # in order of preference; w and W stand for white
        if mark in marks:
            return mark
    not_black = [mark for mark in marks if mark not in BLACKS]
    if len(marks) > 1 and not_black and (not_black[0] == marks[0] or len(marks) == 2):
        return not_black[0]
    return " "
