"""A picture drawn with a character for each cell."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import dropwhile
from textwrap import dedent

from gridproof.formats.input.document import (
    Document,
    Found,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    attempt,
    under_title,
)
from gridproof.formats.nonogram.clue_text import TRIANOGRAM
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge, require_size

BLACKS = "#Xx1*@█■▓◼⬛●▉▊▋▌▮▪"
BACKGROUNDS = "._·☐0⬜□◻░○-"
SQUARES = {"🟥": "r", "🟦": "b", "🟩": "g", "🟧": "o", "🟪": "p", "🟨": "y", "🟫": "n"}
DELIMITERS = ",;\t|"  # between the cells of a table
_MOST_TITLE_LINES, _LARGEST_LEVEL = 4, 12
_TRIANGLES = "◢◣◤◥"
_SYMBOLS = BLACKS + BACKGROUNDS + _TRIANGLES + "".join(SQUARES)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b]")  # the first two choose an emoji's style
_SIZE = re.compile(r"([1-9][0-9]{0,3})(?:[\sx\u00d7,;]++([1-9][0-9]{0,3}))?")
_DELIMITER = re.compile(f"[{DELIMITERS}]")


def guess(document: Document) -> Found:
    title, rows = _drawn_rows(lines := document.few_lines())
    above = sum(bool(text.strip()) for _, text in lines) - sum(bool(row.strip()) for row in rows)
    if above > _MOST_TITLE_LINES or len(set(document.head[-2000:])) > 100 or not _is_picture(rows):
        raise NotAPuzzle("it is no picture")
    puzzle = attempt(picture_of, _cells(rows), title)
    yield puzzle if isinstance(puzzle, PuzzleError) else attempt(noted_picture, puzzle, document)


def noted_picture(puzzle: Nonogram, document: Document | None = None) -> ParsedPuzzle:
    """With what it took for granted to read marks as one nonogram."""
    has_odd_marks = not puzzle.colors.keys() <= COMMON_COLORS.keys()
    if has_odd_marks and _is_numbered(puzzle.goal or ()):
        raise PuzzleError(
            "its rows or columns seem to be numbered; remove the numbers, or give --format picture"
        )
    parts = [part.count("\n") + 1 for part in re.split("\n\n+", document.head.strip())] if document else []
    doubts = {
        "blank lines were passed over, so that it is one picture; --format picture confirms that": (
            sum(rows > 1 for rows in parts) > 1 and 0 <= sum(parts) - puzzle.height < parts[0]
        ),
        "each mark was taken for a colour; --format picture confirms that": has_odd_marks,
        "the picture was taken for a nonogram; --format picture or lightsout settles the kind": (
            not puzzle.colors and max(puzzle.width, puzzle.height) <= _LARGEST_LEVEL
        ),
    }
    return ParsedPuzzle(puzzle, tuple(filter(doubts.get, doubts)))


def _is_numbered(rows: Sequence[str]) -> bool:
    """Whether all cells differ along the top or the left edge of what is otherwise in one ink."""
    edges = rows[0], [row[0] for row in rows]
    inks = {cell for row in rows[1:] for cell in row[1:]} - {BLANK}
    return len(inks) == 1 and any(len(set(edge)) >= max(3, len(edge) - 1) for edge in edges)


def _is_picture(drawn: list[str]) -> bool:
    """Prose has many characters and uneven lines, and a picture has neither."""
    rows = ["".join(row.split()) for row in drawn if row.strip()]
    marks, even = set("".join(rows)), len(set(map(len, rows))) == 1
    if not marks or "".join(marks).isdigit():  # uneven digits are clues, and so may be a single column
        spaced = re.search(r"[0-9][ \t]+[0-9]", "\n".join(drawn))
        return even and (marks <= set("01") or ("0" in marks and len(rows[0]) > 2 and not spaced))
    if marks <= set(_SYMBOLS):
        return len(marks & set(BACKGROUNDS)) <= 1 or (even and len(rows) > 1)
    if not marks.isdisjoint(",;|"):  # a table, which another reader has found unclear
        return False
    has_background = not marks.isdisjoint(BACKGROUNDS)
    return even and len(rows) > 1 and len(marks) <= max(4 * has_background, len(rows) * len(rows[0]) // 3)


def read(document: Document) -> Found:
    title, rows = _drawn_rows(document.few_lines())
    yield picture_of(_cells(rows), title)


def _drawn_rows(lines: list[Line]) -> tuple[str | None, list[str]]:
    for number, text in lines:
        if len(text) > 3 * MAX_SIDE:
            raise TooLarge(f"line {number}: {len(text):,} characters")
    lines = [(number, _INVISIBLE.sub("", text)) for number, text in lines]
    texts = [text for _, text in lines if text.strip()]
    usual = Counter(len("".join(text.split())) for text in reversed(texts)).most_common(1)
    lower_half = set("".join(texts[len(texts) // 2 :])) | set(_SYMBOLS)

    def is_title(text: str) -> bool:
        """Letters that the picture does not use: three, or two on a line of another length."""
        strange = {char for char in text if char.isalpha() and char not in lower_half}
        return len(strange) > 1 and len(strange) > 2 * (len("".join(text.split())) == usual[0][0])

    title, rest = under_title(lines, is_title)
    rest = under_size(rest)
    above = len(lines) - len(rest)
    while above and lines[above - 1][1].isspace():  # rows of spaces belong to the picture
        above -= 1
    return title, [text for _, text in lines[above:]]


def under_size(lines: list[Line]) -> list[Line]:
    """Without a first line or two that give the size of the picture below them, either way round."""
    for count in 2, 1:
        head = [text.rstrip(" \t,;").lstrip(" ") for _, text in lines[:count]]
        if not (size := _SIZE.fullmatch("\n".join(head))):
            continue
        rest = list(dropwhile(lambda line: not line[1].strip(), lines[count:]))
        rows = "\n".join(text for _, text in rest).rstrip("\n").split("\n")
        sides = sorted(map(int, size.groups(default=size[1])))
        in_digits = any(map(str.isdigit, "".join(rows)))
        ways: list[Callable[[str], Sequence[str]]] = [str.split, str.rstrip]
        for cells_of in [_DELIMITER.split] if _DELIMITER.search("".join(rows)) else ways:
            widths, first = {len(cells_of(row)) for row in rows}, cells_of(head[0])
            is_a_row = in_digits and len(first) in widths and all(cell.strip().isdigit() for cell in first)
            may_be_clues = in_digits and len(widths) > 1
            if sides == sorted([len(rows), max(widths)]) and not is_a_row and not may_be_clues:
                return rest
    return lines


def picture_of(rows: list[str], title: str | None) -> Nonogram:
    """Short rows are filled up with the background."""
    width = max(map(len, rows), default=0)
    require_size(width, len(rows))
    marks = list(dict.fromkeys("".join(row.ljust(width) for row in rows)))
    if set(_TRIANGLES).intersection(marks):
        raise PuzzleError(TRIANOGRAM)
    if UNKNOWN in marks:
        raise PuzzleError("a picture cannot have an unknown cell (?)")
    background = _background(marks, rows)
    inks, palette = [mark for mark in marks if mark not in (background, " ")], Palette()
    if len({ink.lower() for ink in inks}) == 1 and inks[0] not in SQUARES:
        keys = dict.fromkeys(inks, FILLED)
    else:
        black = next((mark for mark in BLACKS if mark in inks), None)
        keys = {ink: FILLED if ink == black else palette.key(ink, wish=SQUARES.get(ink, ink)) for ink in inks}
    table = str.maketrans(dict.fromkeys(marks, BLANK) | keys)
    return Nonogram.from_picture(
        [row.ljust(width).translate(table) for row in rows], colors=palette.colors, name=title
    )


def _cells(rows: list[str]) -> list[str]:
    """Spaces are cells only if nothing else is there to be the background."""
    packed = ["".join(row.split()) for row in rows if row.strip()]
    even = len(set(map(len, packed))) == 1
    marks = set("".join(packed))
    is_spaced = even or (len(marks) > 1 and not re.search(r"\S  +\S", "\n".join(rows)))
    if is_spaced and not marks.isdisjoint(BACKGROUNDS):
        return packed
    if even and len(marks) > 1 and len({row.strip().count(" ") for row in rows if row}) == 1:
        return dedent("\n".join(row.rstrip() for row in rows if row.strip())).split("\n")
    return "\n".join(rows).expandtabs(1).strip("\n").split("\n")


def _background(marks: list[str], rows: list[str]) -> str:
    """A usual character, or else (as number-loom has it) the top left one, unless that is black."""
    spaces = " " if any(" " in row for row in rows) else ""
    for mark in spaces + BACKGROUNDS + "wW ":
        if mark in marks:
            return mark
    light = [mark for mark in marks if mark not in BLACKS]
    return light[0] if len(marks) > 1 and light and (light[0] == marks[0] or len(marks) == 2) else " "
