"""Tells lines of words from the parts of a puzzle, so that a guess can add `title` and `skip`."""

import re

from gridproof.formats.layouts import list_part, picture_part
from gridproof.formats.layouts.labels import heading_of
from gridproof.formats.layouts.lines import Lines, is_between_parts, is_blank, is_divider
from gridproof.formats.layouts.parts import Parts
from gridproof.formats.layouts.taking import take_line
from gridproof.formats.layouts.words import GRIDS, LISTS, SKIP, TITLE, Word
from gridproof.formats.nonogram.clue_text import without_comment

_PROSE = re.compile(
    r"(?!(?:\?(?:[\s,]|$)|\s)*+$)[^0-9\[({]*+$"  # nothing of a clue, not even `? ?`
    r"|.*[^\W\dxX]{2}"  # two letters in a row, apart from the x of a size
)
_LABELLED_SIZE = re.compile(
    r"(?=.*[0-9])(?:[\W_0-9]|width|height|size|side|dimensions?|rows|cols|columns|grid|by|x)*+", re.IGNORECASE
)
_MAY_BE_OF_A_PUZZLE = re.compile(
    r"[0-9?][ \t,;\"\])}]*+(?:#|//|$)"  # it ends in a number, perhaps before a comment
    r"|^[ \t]*+(?:\W|[_xXoO])++$"  # a picture's marks
    r"|^[A-Z ]++$"  # clues as letters
)
_MOST_LINES_OF_WORDS = 30  # in a text, besides the titles of a pack
_MOST_LINES_PASSED = 60  # in one place, besides a grid of the puzzle's height


def is_mostly_words(text: str) -> bool:
    """Tell quickly whether a text is prose or code, so that no layout need be tried on it."""
    lines = [line for line in text.split("\n") if not is_between_parts(line)]
    of_puzzles = sum(bool(_MAY_BE_OF_A_PUZZLE.search(line)) for line in lines)
    most_of_words = min(_MOST_LINES_OF_WORDS, 4 * of_puzzles) + of_puzzles / 4
    return of_puzzles == 0 or len(lines) - of_puzzles > most_of_words


def take_words_before(lines: Lines, word: Word, parts: Parts) -> Parts:
    """Take the lines of words before a part. The first on top is the title, and others are skipped."""
    is_on_top = not parts.words
    last = _last_line_of_words(lines, word, parts)
    while parts.line <= last:
        taken_as = TITLE if is_on_top and TITLE not in parts.words else SKIP
        parts = take_line(lines, taken_as, parts)
        text = lines.text(parts.line - 1)
        if taken_as == SKIP and not is_between_parts(text) and not heading_of(text):
            parts = parts._replace(skipped=(*parts.skipped, (parts.line - 1, text)))
    if last and is_on_top and word.name in GRIDS and picture_part.may_be_a_first_row(lines, last):
        doubt = f"line {last} was taken for a title, though it is as long as a row of the picture"
        parts = parts._replace(warnings=(*parts.warnings, doubt))
    return parts


def _last_line_of_words(lines: Lines, word: Word, parts: Parts) -> int:
    """Return the number of the last line to take before a part, or 0 if there is none."""
    last = 0
    for number in range(parts.line, parts.line + _MOST_LINES_PASSED + (parts.size[1] or 0)):
        text = lines[number]
        if text is None:
            break
        if is_blank(text):
            continue
        if is_between_parts(text) and word.name not in GRIDS:
            is_first_on_top = not parts.words and not last
            if is_first_on_top and not is_divider(text) and not text.startswith("sep="):
                last = number  # a comment, which gives the title
        elif _is_words(lines, number, word, parts):
            last = number
        else:
            break
    return last


def _is_words(lines: Lines, number: int, word: Word, parts: Parts) -> bool:
    """Tell whether a line is words, as opposed to the start of the part that `word` stands for."""
    if word.name in GRIDS:
        return picture_part.is_words(lines, number, parts.pictures[-1] if parts.pictures else [])
    text = lines.text(number)
    if word.name in LISTS:
        return bool(_PROSE.match(without_comment(text))) and not list_part.starts_a_list(lines, number)
    return bool(_PROSE.match(text)) and not _LABELLED_SIZE.fullmatch(text)
