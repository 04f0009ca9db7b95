"""Finds the lines that the word `picture` or `givens` of a layout stands for. grid.py says what they show.

A gap is a blank line, a spreadsheet's empty row, or a ruled line. A piece is a run of rows between gaps.
"""

import re
from collections.abc import Iterable
from itertools import count, groupby, takewhile
from typing import NamedTuple

from gridproof.formats.input.document import Line
from gridproof.formats.layouts.cells import FROM_FULL_WIDTH, LETTER
from gridproof.formats.layouts.grid import BACKGROUNDS, BLACKS
from gridproof.formats.layouts.lines import Lines, is_blank
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.validation import MAX_SIDE, TooLarge
from gridproof.utilities.wording import plural

_FLOAT = re.compile(r"[0-9]\.[0-9]++(?:[eE][-+][0-9]++)?+(?=[\s,;|\"]|$)|[0-9][eE][-+][0-9]++")  # 1.0e+00
_NOT_CELLS = re.compile(r"[\s,;|\"'\[\](){}\ufe0e\ufe0f\u200b]")
_NUMBERS = re.compile(r"[\[({\s\"|]*+[0-9]++(?:[\s,;|\"]++[0-9]++)++[\s,;|\"\])}]*+")  # [0, 12, 1]
_DELIMITER = re.compile("[,;\t|]")
_DIGIT_IN_A_CELL = re.compile(r"(?:^|[,;\t|]) *+[0-9] *+(?=[,;\t|]|$)")
_SPACED_MARKS = re.compile(r"\S(?: \S)++")  # x . x
_ONE_WORD = re.compile(r"[\s\"]*+[^\W\d_]{2,}+[\s,;\"]*+")
_SENTENCE = re.compile(
    r"[A-Z][a-z]{2}"  # Cat
    r"|[^\W\d]{2}(?:: | ++[0-9]| *+=)"  # by: Anne, level 3 or size=5
    r"|^\s*+(?:#|//|%) .*[^\W\d]{3}"  # a comment
)
_NUMBER_IN_A_PACK = re.compile(r"\s*+#\s*+(?:[2-9][0-9]*+|1[0-9]?)\s*+")  # #3, but not the row #101
_RULED_LINE = re.compile(
    r"[\s|]*+(?:={3,}+|\+[-+=]++|[-:]++(?:\|[-: ]++)+|-{3,}+|&)[\s|,;]*+"  # ===, +-+-+, |--|--|, --- or &
)
_COMMENT_AFTER_A_ROW = re.compile(r"\s(?:(?P<slashes>//)|# ?[^\W\d_]{3})")
_ROW_OF_SIGNS = re.compile(r"(?:[\W\d_]|[xXoO]){2,}+")
_LEFT_OF_A_BOX = tuple("│┌├└║╔╠╚")
_BOX_IN_ASCII = str.maketrans("│║─═┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝", "||--" + "+" * 18)
DIVIDING_COMMENT = "a comment was taken to divide two pictures; if they are one, remove it"
_NEIGHBOURS = 8  # how many lines around a line show which letters are a picture's colours


class Picture(NamedTuple):
    """The lines of one picture."""

    rows: list[Line]
    end: int  # the number of the line after it
    begins_a_pack: bool = False  # whether gaps were found to divide pictures
    warnings: tuple[str, ...] = ()


def marks_in(text: str) -> list[str]:
    """Return the cells of a line that are not empty, roughly: it only serves to compare lines."""
    if ".0" in text or "+" in text:
        text = _FLOAT.sub(lambda number: number[0][0], text)
    if _NUMBERS.fullmatch(text) and not re.search(r"\b0[0-9]", text) and re.search(r"\b0\b", text):
        return re.findall("[0-9]+", text)
    return list(_NOT_CELLS.sub("", text))


def is_words(lines: Lines, number: int, above: list[Line]) -> bool:
    """Tell a title or a comment from a row whose colours are letters. `above` has the rows so far."""
    text = row_at(lines, number)
    if not LETTER.search(text) or not LETTER.search(_FLOAT.sub("", text)):
        return bool(_NUMBER_IN_A_PACK.fullmatch(text))
    if len(_DIGIT_IN_A_CELL.findall(text)) > 1:  # a table's row with a typo
        return False
    marks = marks_in(text)
    letters = set(filter(str.isalpha, marks))
    if _SENTENCE.search(text) and len(letters) > 2:
        return True
    below = _rows_below(lines, number)
    near = [row for _, row in above[-_NEIGHBOURS:]] + below
    if not above and len(letters) > 1 and _ONE_WORD.fullmatch(text) and any(map(_has_cells, below[:2])):
        return True
    near_rows = [marks_in(row) for row in near if not is_blank(row) and not _SENTENCE.search(row)]
    new_letters = letters.difference(*near_rows)
    has_as_many_cells = len(marks) > 1 and _DELIMITER.search(text) and _span(text) in map(_span, near)
    if has_as_many_cells or len(marks) in map(len, near_rows):
        return len(new_letters) >= 3 and not above
    others_are_even = len(set(map(len, near_rows[:3]))) == 1
    is_alone_on_top = len(marks) == 1 and not above and text[0] != " " and re.search("[,;\t]", text)
    return len(new_letters) >= (1 if others_are_even or is_alone_on_top else 2)


def may_be_a_first_row(lines: Lines, number: int) -> bool:
    """Tell whether a line, even if it passes for words, has just as many marks as the row below it."""
    text, below = row_at(lines, number), row_at(lines, number + 1)
    return 1 < len(marks_in(text)) == len(marks_in(below)) and not _SENTENCE.search(text)


def _ends_the_rows(lines: Lines, number: int, above: list[Line]) -> bool:
    """Tell whether a picture's rows end before a line, because it is words or the text ends."""
    if lines[number] is None:
        return True
    return is_words(lines, number, above) and (bool(above) or not may_be_a_first_row(lines, number))


def first_after_gaps(lines: Lines, number: int) -> int:
    """Pass over the gaps from a line on, and return the number of the next line."""
    while lines[number] is not None:
        text = row_at(lines, number)
        marks_below = _marks_of(_rows_below(lines, number)) if _RULED_LINE.fullmatch(text) else set()
        if not _is_gap(text, marks_below):
            break
        number += 1
    return number


def take_sized(lines: Lines, after: int, start: int, height: int, width: int | None, what: str) -> Picture:
    """Take `height` rows from the line `start` on. The lines from `after` up to `start` are gaps."""
    cells = "".join(marks_in(row_at(lines, start))).replace("/", "")
    if width and height > 1 and len(cells) == width * height:  # all the cells on one line
        return Picture([(start, cells[at : at + width]) for at in range(0, len(cells), width)], start + 1)
    top = [(number, lines.text(number)) for number in range(after, start) if lines.text(number)]
    top = [(number, text) for number, text in top if is_blank(text)]  # these may be empty rows
    rows = _without_ruled_lines(_rows_from(lines, start, height, counts_blank_lines=True))
    if _marks_its_background(rows[: max(1, height - len(top))]):  # further lines may be the next puzzle's
        rows = [row for piece in _pieces_of(_rows_from(lines, start, height)) for row in piece]
    else:
        is_whole = len(rows) == height and _ends_in_a_row(rows)
        rows = [(number, text or " ") for number, text in (rows if is_whole else top + rows)]
    if len(rows) < height:
        number = first_after_gaps(lines, rows[-1][0] + 1 if rows else start)
        raise lines.expected(f"row {len(rows) + 1} of the {plural(height, 'row')} of {what}", number)
    return Picture(rows[:height], rows[height - 1][0] + 1)


def take_piece(lines: Lines, start: int, what: str, *, ends_at_other_width: bool) -> Picture:
    """Take the rows up to the next gap or words. Rows of one width may also end at a line of another."""
    rows: list[Line] = []
    marks: set[str] = set()
    widths: set[int] = set()
    for number in count(start):
        text = row_at(lines, number)
        if _is_gap(text, marks) or _ends_the_rows(lines, number, rows):
            break
        if ends_at_other_width:
            width = len(marks_in(text))
            if len(rows) > 1 and len(widths) == 1 and width not in widths and _marks_its_background(rows):
                break
            widths.add(width)
        rows.append((number, text))
        marks |= _marks_of([text])
    if not rows:
        raise lines.expected(f"the first row of {what}", start)
    return Picture(rows, number)


def is_before_a_number(lines: Lines, start: int) -> bool:
    """Tell whether the piece at `start` is followed by a number that cannot be a row, but may be a title."""
    piece = take_piece(lines, start, "the picture", ends_at_other_width=True)
    marks = marks_in(row_at(lines, first_after_gaps(lines, piece.end)))
    has_other_width = len(marks) != len(marks_in(piece.rows[0][1]))
    return has_other_width and any(map(str.isdigit, marks)) and _marks_its_background(piece.rows)


def take_unsized(lines: Lines, after: int, start: int, *, may_be_a_pack: bool) -> Picture:
    """Take a picture that has no size, and decide whether its gaps divide it from further pictures."""
    rows = _rows_from(lines, start, most=MAX_SIDE + 1)
    if not rows:
        raise lines.expected("the first row of the picture", start)
    end = rows[-1][0] + 1
    is_double_spaced = all(text for _, text in rows[::2]) and not any(text for _, text in rows[1::2])
    if len(rows) > 3 and is_double_spaced:
        rows = rows[::2]
    pieces = _pieces_of(rows)
    if may_be_a_pack and len(pieces) > 1 and are_several_pictures(pieces):
        return Picture(pieces[0], pieces[0][-1][0] + 1, begins_a_pack=True)
    if sum(map(len, pieces)) > MAX_SIDE:
        raise TooLarge(f"line {end - 1}: too many rows")
    if _marks_its_background(rows):
        blank = next((number for number, text in rows if is_blank(text)), None)
        doubt = f"line {blank}: blank lines were passed over, so that it is one picture"
        return Picture([row for piece in pieces for row in piece], end, warnings=(doubt,) if blank else ())
    # Spaces are the background, so lines of spaces at the top and the bottom belong to the picture.
    top = takewhile(lambda number: _is_spaces(lines.text(number)), reversed(range(after, start)))
    above = [(number, lines.text(number)) for number in top][::-1]
    below = [(number, lines.text(number)) for number in range(end, lines.first_after(_is_spaces, end))]
    # A table's empty row has delimiters, so a line without them may be meant to divide pictures.
    bare = next((number for number, text in rows if not text and _DELIMITER.search(rows[0][1])), None)
    warnings = (f"line {bare}: an empty line was taken for an empty row",) if bare else ()
    return Picture(above + _without_ruled_lines(rows) + below, end + len(below), warnings=warnings)


def row_at(lines: Lines, number: int) -> str:
    """Return a line without a comment after its marks, and with its digits and any box in ASCII."""
    text = lines.text(number)
    if not text.isascii():
        text = text.translate(FROM_FULL_WIDTH)
    if text.lstrip().startswith(_LEFT_OF_A_BOX):
        text = text.translate(_BOX_IN_ASCII)
    comment = _COMMENT_AFTER_A_ROW.search(text)
    if comment and LETTER.search(text, comment.start()):
        row = text[: comment.start()].rstrip()
        # Where spaces are the background, a # and letters may be further cells.
        if _ROW_OF_SIGNS.fullmatch(row) and (comment["slashes"] or not set(row).isdisjoint(BACKGROUNDS)):
            return row
        if _is_a_row_and_words(row, text[comment.start() :], lines.around(number, _NEIGHBOURS)):
            return row
    return text


def _is_a_row_and_words(start: str, end: str, near: list[str]) -> bool:
    """Tell whether the lines `near` a line show that its start is cells, and that its end is not."""
    marks = marks_in(start)
    known_marks = set(BLACKS).union(COMMON_COLORS, *near)
    if len(marks) < 2 or not known_marks.issuperset(marks):
        return False
    if known_marks.isdisjoint(BACKGROUNDS):
        return not known_marks.issuperset(LETTER.findall(end))
    return any(len(marks_in(_COMMENT_AFTER_A_ROW.split(text)[0])) == len(marks) for text in near)


def _rows_below(lines: Lines, number: int) -> list[str]:
    return [row_at(lines, number + offset) for offset in range(1, _NEIGHBOURS + 1)]


def _rows_from(lines: Lines, start: int, most: int, *, counts_blank_lines: bool = False) -> list[Line]:
    """Return the lines up to the last row before any words, but no more than hold `most` rows."""
    rows: list[Line] = []
    marks: set[str] = set()
    found = kept = 0
    for number in count(start):
        if found == most or _ends_the_rows(lines, number, rows):
            break
        text = row_at(lines, number)
        rows.append((number, text))
        if not _is_gap(text, marks) or (counts_blank_lines and is_blank(text)):
            found += 1
            kept = len(rows)
            marks |= _marks_of([text])
    return rows[:kept]


def _ends_in_a_row(rows: list[Line]) -> bool:
    """Tell whether the last line has marks, and only such as the lines above it have."""
    *above, last = (set(marks_in(text)) for _, text in rows)
    return bool(last) and last <= set().union(*above)


def _pieces_of(rows: list[Line]) -> list[list[Line]]:
    marks = _marks_of(text for _, text in rows)
    return [list(run) for is_gap, run in groupby(rows, lambda row: _is_gap(row[1], marks)) if not is_gap]


def _without_ruled_lines(rows: list[Line]) -> list[Line]:
    marks = _marks_of(text for _, text in rows)
    return [(number, text) for number, text in rows if is_blank(text) or not _is_gap(text, marks)]


def differ_in_width(above: list[Line], below: list[Line]) -> bool:
    """Tell whether two pieces surely differ in width. Without a mark for empty cells, a row may be short."""
    upper, lower = (max(len(marks_in(text)) for _, text in piece) for piece in (above, below))
    return upper != lower and _marks_its_background(above) and _marks_its_background(below)


def are_several_pictures(pieces: list[list[Line]]) -> bool:
    """Tell a pack from one picture with empty lines in it, by the sizes of the pieces."""
    has_background = _marks_its_background([row for piece in pieces for row in piece])
    if has_background:
        sizes = [(max(len(marks_in(text)) for _, text in piece), len(piece)) for piece in pieces]
    else:
        sizes = [(max(_span(text) for _, text in piece), len(piece)) for piece in pieces]
    squares = sum(width == height > 2 for width, height in sizes)
    if not has_background:  # an empty row is nothing unusual
        return squares == len(sizes) and len(set(sizes)) == 1
    width, height = sizes[0]
    if any(height == 1 for _, height in sizes):
        return False
    is_one_square = width == sum(height for _, height in sizes)
    if len(set(sizes)) == 1:
        return height > 2 and not is_one_square
    return len({width for width, _ in sizes}) > 1 or (2 * squares > len(sizes) and not is_one_square)


def _span(text: str) -> int:
    """Return the number of cells on a line, the empty ones included."""
    delimiters = len(_DELIMITER.findall(text))
    return delimiters + 1 if delimiters else len(text.rstrip())


def _has_cells(text: str) -> bool:
    """Tell whether something stands between the marks of a line."""
    return bool(_DELIMITER.search(text) or _SPACED_MARKS.fullmatch(text.strip(" ")))


def _is_spaces(text: str) -> bool:
    return text.startswith(" ") and text.isspace()


def _marks_of(texts: Iterable[str]) -> set[str]:
    """Return the characters of the lines that are not ruled."""
    return set().union(*(text for text in texts if not _RULED_LINE.fullmatch(text)))


def _is_gap(text: str, marks: set[str]) -> bool:
    """Tell whether a line is a gap, given the `marks` of the rows near it."""
    if not _RULED_LINE.fullmatch(text):
        return is_blank(text)
    if text.strip(" |-,;"):
        return marks.isdisjoint(set(text).intersection("=+&"))
    return "-" not in marks and not marks.isdisjoint(BACKGROUNDS)  # or else the dashes are an empty row


def _marks_its_background(rows: list[Line]) -> bool:
    """Tell whether a picture has a mark for its empty cells, as opposed to spaces or nothing."""
    texts = [text for _, text in rows if not is_blank(text) and not _RULED_LINE.fullmatch(text)]
    if any(not set(text).isdisjoint(BACKGROUNDS) for text in texts):
        return True
    marks = list(map(marks_in, texts))
    return len(set(map(len, marks))) == 1 and len(set().union(*marks)) > 1
