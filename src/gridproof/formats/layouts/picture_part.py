"""Finds the lines that the word `picture` or `givens` of a layout stands for. grid.py says what they show.

A gap is a blank line, a spreadsheet's empty row, or a ruled line. A piece is a run of rows between gaps.
"""

import re
from itertools import count, groupby
from typing import NamedTuple

from gridproof.formats.input.document import Line
from gridproof.formats.layouts.grid import BACKGROUNDS
from gridproof.formats.layouts.lines import Lines, is_blank
from gridproof.models.validation import MAX_SIDE, TooLarge
from gridproof.utilities.wording import plural

_CELL = re.compile(r"[0-9]\.[0-9]++(?:[eE][-+][0-9]++)?+(?=[\s,;|\"]|$)|[0-9][eE][-+][0-9]++")  # as a float
_NOT_CELLS = re.compile(r"[\s,;|\"'\[\](){}\ufe0e\ufe0f\u200b]")
_NUMBERS = re.compile(r"[\[({\s\"|]*+[0-9]++(?:[\s,;|\"]++[0-9]++)++[\s,;|\"\])}]*+")
_SENTENCE = re.compile(r"[A-Z][a-z]{2}|[^\W\d]{2}(: | +[0-9]| *=)|^\s*(#|//|%) .*[^\W\d]{3}|^sep=")
_NUMBERED = re.compile(r"\s*#\s*[2-9][0-9]*\s*|\s*#\s*1[0-9]?\s*")  # as in a pack: #3
_RULED_LINE = re.compile(r"[\s|]*+(={3,}+|\+[-+=]++|[-:]++(?:\|[-: ]++)+|-{3,}+|&)[\s|,;]*+")
_SPACING = re.compile(r"[,;\t|]|^(\S ){2,}\S$|^\S \S$")
_NEIGHBOURS = 8  # how many lines around a line show which letters are a picture's colours


class Picture(NamedTuple):
    """The lines of one picture."""

    rows: list[Line]
    end: int  # the number of the line after it
    is_one_of_several: bool = False  # whether gaps were found to divide pictures
    warnings: tuple[str, ...] = ()


def marks_in(text: str) -> list[str]:
    """Return the cells of a line that are not empty, roughly: it only serves to compare lines."""
    if ".0" in text or "+" in text:
        text = _CELL.sub(lambda number: number[0][0], text)
    if _NUMBERS.fullmatch(text) and not re.search(r"\b0[0-9]", text) and re.search(r"\b0\b", text):
        return re.findall("[0-9]+", text)
    return list(_NOT_CELLS.sub("", text))


def is_words(lines: Lines, number: int, above: list[Line]) -> bool:
    """Tell a title or a comment from a row whose colours are letters. `above` has the rows so far."""
    text = lines[number] or ""
    if not re.search(r"[^\W\d_]", _CELL.sub("", text)):
        return bool(_NUMBERED.fullmatch(text))
    marks = marks_in(text)
    letters = set(filter(str.isalpha, marks))
    if len(re.findall(r"(?:^|[,;\t|])\s*[0-9]\s*(?=[,;\t|]|$)", text)) > 1:  # a table's row with a typo
        return False
    if _SENTENCE.search(text) and len(letters) > 2:
        return True
    below = [lines[number + offset] or "" for offset in range(1, _NEIGHBOURS + 1)]
    near = [row for _, row in above[-_NEIGHBOURS:]] + below
    near_rows = [marks_in(row) for row in near if not is_blank(row) and not _SENTENCE.search(row)]
    is_among_table_rows = any(_SPACING.search(row.strip(" ")) for row in near[:2] + below[:2])
    if (
        is_among_table_rows
        and re.fullmatch(r"[\s\"]*+[^\W\d_]{2,}+[\s,;\"]*+", text)
        and not above
        and len(letters) > 1
    ):
        return True  # one word, where the rows have a single mark in each cell
    strange = letters.difference(*near_rows)
    widths = [len(row) for row in near_rows[:3]]
    has_cells = len(marks) > 1 and re.search(r"[,;\t|]", text) and _span(text) in map(_span, near)
    if has_cells or len(marks) in map(len, near_rows):
        return len(strange) >= 3 and not above
    is_alone = len(marks) == 1 and not above and text[0] != " " and re.search("[,;\t]", text)
    return len(strange) >= (1 if len(set(widths)) == 1 or is_alone else 2)


def start_of_picture(lines: Lines, number: int) -> int:
    """Pass over the gaps from a line on, and return the number of the next line."""
    while (text := lines[number]) is not None:
        below = [(0, lines[number + offset] or "") for offset in range(1, _NEIGHBOURS + 1)]
        if not _is_gap(text, below):
            break
        number += 1
    return number


def take_sized(lines: Lines, after: int, start: int, height: int, width: int | None, what: str) -> Picture:
    """Take `height` rows from the line `start` on. The lines from `after` up to `start` are gaps."""
    marks = "".join(marks_in(lines[start] or ""))
    if width and height > 1 and len(marks.replace("/", "")) == width * height:  # all the cells on one line
        cells = marks.replace("/", "")
        return Picture([(start, cells[at : at + width]) for at in range(0, len(cells), width)], start + 1)
    rows = _rows_from(lines, start, most=height)
    if _marks_its_background(rows):
        rows = [row for row in rows if not _is_gap(row[1], rows)]
    else:  # then the gaps are empty rows, also those on top unless they are quite empty
        top = [(number, lines[number] or "") for number in range(after, start) if lines[number]]
        rows = [row for row in top if is_blank(row[1])] + _rows_from(lines, start, height, keeps_gaps=True)
    if len(rows) < height:
        number = start_of_picture(lines, rows[-1][0] + 1 if rows else start)
        raise lines.expected(f"row {len(rows) + 1} of the {plural(height, 'row')} of {what}", number)
    return Picture(rows[:height], rows[height - 1][0] + 1)


def take_piece(lines: Lines, start: int, what: str, *, ends_at_other_width: bool) -> Picture:
    """Take the rows up to the next gap or words. Rows of one width may also end at a line of another."""
    rows: list[Line] = []
    widths: set[int] = set()
    for number in count(start):
        text = lines[number]
        if text is None or _is_gap(text, rows) or is_words(lines, number, rows):
            break
        if ends_at_other_width:
            width = len(marks_in(text))
            if len(rows) > 1 and len(widths) == 1 and width not in widths and _marks_its_background(rows):
                break
            widths.add(width)
        rows.append((number, text))
    if not rows:
        raise lines.expected(f"the first row of {what}", start)
    return Picture(rows, number)


def take_unsized(lines: Lines, after: int, start: int, *, may_be_a_pack: bool) -> Picture:
    """Take a picture that has no size, and decide whether its gaps divide it from further pictures."""
    rows = _rows_from(lines, start, most=MAX_SIDE + 1)
    if not rows:
        raise lines.expected("the first row of the picture", start)
    end = rows[-1][0] + 1
    if (
        len(rows) > 3 and all(text for _, text in rows[::2]) and not any(text for _, text in rows[1::2])
    ):  # CR CR LF, as Python's csv can write
        rows = rows[::2]
    gaps = [number for number, text in rows if _is_gap(text, rows)]
    pieces = [list(run) for is_gap, run in groupby(rows, lambda row: row[0] in gaps) if not is_gap]
    has_background = _marks_its_background(rows)
    if may_be_a_pack and len(pieces) > 1 and _are_several_pictures(pieces, has_background):
        return Picture(pieces[0], pieces[0][-1][0] + 1, is_one_of_several=True)
    if len(rows) - len(gaps) > MAX_SIDE:
        raise TooLarge(f"line {end - 1}: too many rows")
    if has_background:
        blank = [number for number in gaps if is_blank(lines[number] or "")]
        warnings: tuple[str, ...] = ()
        if blank:
            warnings = (f"line {blank[0]}: blank lines were passed over, so that it is one picture",)
        return Picture([row for piece in pieces for row in piece], end, warnings=warnings)
    # Spaces are the background, so lines of spaces at the top and the bottom belong to the picture.
    while start > after and (lines[start - 1] or "").startswith(" ") and (lines[start - 1] or "").isspace():
        start -= 1
        rows.insert(0, (start, lines[start] or ""))
    while (lines[end] or "").startswith(" ") and (lines[end] or "").isspace():
        rows.append((end, lines[end] or ""))
        end += 1
    return Picture(rows, end)


def _rows_from(lines: Lines, start: int, most: int, *, keeps_gaps: bool = False) -> list[Line]:
    """Return the lines up to the next words, or until `most` of them are rows. Drop any gaps at the end."""
    rows: list[Line] = []
    found = 0
    for number in count(start):
        text = lines[number]
        if found == most or text is None or is_words(lines, number, rows):
            break
        found += keeps_gaps or not _is_gap(text, rows)
        rows.append((number, text))
    while rows and not keeps_gaps and _is_gap(rows[-1][1], rows):
        del rows[-1]
    return rows


def _are_several_pictures(pieces: list[list[Line]], has_background: bool) -> bool:
    """Tell a pack from one picture with empty lines in it, by the sizes of the pieces."""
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
    return len(re.findall("[,;\t|]", text)) + 1 if re.search("[,;\t|]", text) else len(text.rstrip())


def _is_gap(text: str, near: list[Line]) -> bool:
    """Tell whether a line is a gap. Dashes are a row, unless the rows `near` have another background."""
    if is_blank(text):
        return True
    if not _RULED_LINE.fullmatch(text):
        return False
    others = "".join(row for _, row in near[-MAX_SIDE:] if not _RULED_LINE.fullmatch(row))
    if text.strip(" |-,;"):
        return not set(text).intersection("=+&").intersection(others)
    return "-" not in others and not set(others).isdisjoint(BACKGROUNDS)


def _marks_its_background(rows: list[Line]) -> bool:
    """Tell whether a picture has a mark for its empty cells, as opposed to spaces or nothing."""
    texts = [text for _, text in rows if not is_blank(text) and not _RULED_LINE.fullmatch(text)]
    if any(not set(text).isdisjoint(BACKGROUNDS) for text in texts):
        return True
    marks = list(map(marks_in, texts))
    return len(set(map(len, marks))) == 1 and len(set().union(*marks)) > 1
