"""Turns the rows of a picture into a nonogram. A row has a character for each cell, or is a line of a table.

    ##.#      1,1,0,1      |x|x| |x|
    #...      1,0,0,0      |x| | | |

A mark is what stands for a cell, and an ink is a mark that is not the background.
"""

import re
from collections.abc import Sequence
from textwrap import dedent

from gridproof.formats.input.document import Line, at_line
from gridproof.formats.layouts.cells import Rows, delimiter_of, split_table, without_stray_delimiters
from gridproof.formats.nonogram.clue_text import TRIANOGRAM
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.user_input import check_size
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import plural, quoted

BLACKS = "#Xx1*@█■▓◼⬛●▉▊▋▌▮▪"
BACKGROUNDS = "._·☐0⬜□◻░○-"
SQUARES = dict(zip("🟥🟦🟩🟧🟪🟨🟫", "rbgopyn", strict=True))  # see palette.py for the keys
TRIANGLES = "◢◣◤◥"
NUMBERED = "its rows or columns seem to be numbered; remove the numbers"
MARKS_FOR_COLORS = "each mark was taken for a colour; --format picture confirms that"
PICTURE_FOR_A_NONOGRAM = (
    "the picture was taken for a nonogram; --format picture or --format lightsout settles the kind"
)
_LARGEST_LEVEL = 12  # cells a side; a picture up to this size may be meant as Lights Out
_LONGEST_ROW = 3 * MAX_SIDE  # characters, with spaces between the cells
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b]")  # the first two choose an emoji's style
_WITHOUT_PUNCTUATION = str.maketrans("", "", ",;\"'")
_BRACKETS = re.compile(r"^\s*+[\[({]++|[\])}]++[\s,;]*+$")  # as around a row in source code
_SPACED_NUMBERS = re.compile(r"(?:\s*+(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+][0-9]++)?(?!\S))+\s*+")


def picture_in(lines: list[Line], width: int | None = None) -> tuple[Nonogram, tuple[str, ...]]:
    """Return the puzzle whose solution these lines show, and any warnings. `width` is the stated one."""
    table = table_in(lines)
    rows: Sequence[Sequence[str]] = table or drawing_in(lines)
    lengths = [len(row) for row in rows]
    usual = width or max(lengths, key=lengths.count)
    odd = next((index for index, length in enumerate(lengths) if length != usual), None)
    warnings: tuple[str, ...] = ()
    if odd is not None:
        marks = set().union(*rows)
        has_digits = any(mark.isdigit() for mark in marks) and len(marks - {"", " "}) > 1
        marks_every_cell = not marks.isdisjoint(BACKGROUNDS) or (has_digits and "" not in marks)
        if marks_every_cell or max(lengths) > (width or MAX_SIDE):
            number = lines[min(odd, len(lines) - 1)][0]
            if has_digits or width:  # lines of clues are uneven too
                raise at_line(number, f"expected a row of {plural(usual, 'cell')}, and found {lengths[odd]}")
            warnings = (
                f"line {number} has {plural(lengths[odd], 'cell')}, not {usual}; short rows were padded",
            )
    if table:
        return _picture_of_cells(table, lines, width or 0), warnings
    return picture_of(["".join(row).ljust(width or 0) for row in rows]), warnings


def table_in(lines: list[Line]) -> Rows | None:
    """Return the cells of a picture that is a table, or None if it has a character for each cell."""
    texts = _without_frame(lines)
    if not delimiter_of(texts) and not _are_spaced_numbers(texts):
        return None
    rows = split_table(texts)
    longest = max(rows, key=len)
    return None if len(longest) == 1 and len(longest[0]) > 1 else without_stray_delimiters(rows)


def _are_spaced_numbers(texts: list[str]) -> bool:
    """Tell whether spaces divide the cells of a table of numbers. In `1 11`, they are the background."""
    if not all(_SPACED_NUMBERS.fullmatch(text) for text in texts if text.strip()):
        return False
    numbers = " ".join(texts).split()
    if set("".join(numbers)) == {"1"}:
        return False
    has_zero = any(not number.strip("0.eE+") for number in set(numbers))
    has_several_columns = len(numbers) > len(texts) and (has_zero or len(set(numbers)) > 1)
    return has_several_columns or "+" in texts[0]  # a single column of floats, such as 1e+00


def drawing_in(lines: list[Line]) -> list[str]:
    """Return the rows of a picture that has a character for each cell."""
    for number, text in lines:
        if len(text) > _LONGEST_ROW:
            raise TooLarge(f"line {number}: {len(text):,} characters")
    return _remove_spacing([text.translate(_WITHOUT_PUNCTUATION) for text in _without_frame(lines)])


def _without_frame(lines: list[Line]) -> list[str]:
    """Return the lines without any bars or brackets that stand around every one of them."""
    texts = [text if text.isascii() else _INVISIBLE.sub("", text) for _, text in lines]
    if all(text.strip()[:1] == "|" == text.strip()[-1:] for text in texts if text.strip()):
        return [text.strip()[1:-1] for text in texts]
    if any(text.lstrip().startswith(("[", "(", "{")) for text in texts):
        return [_BRACKETS.sub("", text).rstrip(", ") for text in texts]
    return texts


def _picture_of_cells(rows: Rows, lines: list[Line], least_width: int) -> Nonogram:
    """Return the puzzle of a table of marks, or of numbers for colours."""
    width = max(least_width, *map(len, rows))
    check_size(width, len(rows))
    inks = sorted(set().union(*rows).difference(["", *BACKGROUNDS]), key=lambda ink: (len(ink), ink))
    if all(ink.isdigit() for ink in inks):
        palette = Palette()
        keys = {ink: FILLED if ink == "1" or len(inks) == 1 else palette.key(ink) for ink in inks}
        picture = ["".join(keys.get(cell, BLANK) for cell in row).ljust(width, BLANK) for row in rows]
        return Nonogram.from_picture(picture, colors=palette.colors)
    if len(inks[-1]) > 1:
        number = next(number for (number, _), row in zip(lines, rows, strict=True) if inks[-1] in row)
        raise at_line(number, f"a cell of a picture holds one number or one mark, not {quoted(inks[-1])}")
    return picture_of(["".join(cell if cell in inks else " " for cell in row).ljust(width) for row in rows])


def doubts_about_marks(puzzle: Nonogram) -> tuple[str, ...]:
    """Return warnings of what was assumed in taking marks for a nonogram."""
    if not puzzle.colors.keys() <= COMMON_COLORS.keys():
        if _is_numbered(puzzle.goal or ()):
            raise PuzzleError(f"{NUMBERED}, or give --format picture")
        return (MARKS_FOR_COLORS,)
    if not puzzle.colors and max(puzzle.width, puzzle.height) <= _LARGEST_LEVEL:
        return (PICTURE_FOR_A_NONOGRAM,)
    return ()


def _is_numbered(rows: Sequence[str]) -> bool:
    """Tell whether the top row or the left column looks like the numbering of a picture in one ink.

    Such an edge has at least three different marks, and at most one repeat.
    """
    edges = rows[0], [row[0] for row in rows]
    inks = {cell for row in rows[1:] for cell in row[1:]} - {BLANK}
    return len(inks) == 1 and any(len(set(edge)) >= max(3, len(edge) - 1) for edge in edges)


def picture_of(rows: list[str]) -> Nonogram:
    """Return the puzzle whose solution is these rows of marks. Short rows are padded with the background."""
    width = max(map(len, rows), default=0)
    check_size(width, len(rows))
    marks = list(dict.fromkeys("".join(row.ljust(width) for row in rows)))
    if set(TRIANGLES).intersection(marks):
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
    return Nonogram.from_picture([row.ljust(width).translate(table) for row in rows], colors=palette.colors)


def _remove_spacing(rows: list[str]) -> list[str]:
    """Remove the spaces that are only for the eye. Spaces are cells if no mark can be the background."""
    written_rows = [row for row in rows if row.strip()]
    packed = ["".join(row.split()) for row in written_rows]
    is_even = len(set(map(len, packed))) == 1
    marks = set("".join(packed))
    has_wide_gaps = re.search(r"\S  +\S", "\n".join(rows))
    spaces_may_be_padding = is_even or (len(marks) > 1 and not has_wide_gaps)
    if spaces_may_be_padding and not marks.isdisjoint(BACKGROUNDS):
        return packed
    if is_even and len(marks) > 1 and all(re.fullmatch(r"\S( \S)+", row.strip()) for row in written_rows):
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
