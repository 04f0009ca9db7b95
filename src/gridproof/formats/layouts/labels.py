"""Tells what a label (a heading in a text, or a key in a data file) says about the things under it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

# Each part of camelCase and snake_case is a word.
_WORD = re.compile(
    r"[A-Z]+(?![a-z])"  # XML in XMLFile
    r"|[^\W\d_][^\W\dA-Z_]*"  # any letter, and the small letters after it
)
_LONGEST_LABEL = 100  # characters; the rest is not looked at
_WORDS_FOR_CLUES = "(clue|hint|constraint|rule|num|number|def|pattern|spec|run|block|val|value)s?"
# The words for the rows and for the columns, by rank: the surest first. Rank 0 has the words in
# English, German, Spanish, Portuguese, Italian, French and Czech.
_WORDS_FOR_SIDES = (
    (
        "row|zeile|zeilen|fila|linha|righe|ligne|radky",
        "col|column|spalte|spalten|columna|coluna|colonne|sloupce",
    ),
    ("across|side|left|right|line|r", "down|top|upper|bottom|c"),
    ("horizontal|horiz|hor|h|x", "vertical|vert|ver|v|y"),
)
VAGUE_RANK = 2  # people use the words of this rank both for rows and for columns
_GIVENS = re.compile(r"given|prefill|preset|^\W*init", re.IGNORECASE)


class SideMeant(NamedTuple):
    """Which list of clues a label names, and how surely."""

    side: Literal["rows", "columns"]
    rank: int  # 0 for the surest words


def words_in(label: str) -> list[str]:
    """Split a label into words in lower case."""
    return [word.lower() for word in _WORD.findall(label[:_LONGEST_LABEL])]


@lru_cache(maxsize=256)
def side_named(label: str) -> SideMeant | None:
    """Return the side that a label's surest word names, or None if it names neither or both."""
    for rank, (row_words, column_words) in enumerate(_WORDS_FOR_SIDES):
        names_rows = _has_word(label, row_words)
        names_columns = _has_word(label, column_words)
        if names_rows and names_columns:
            return None
        if names_rows or names_columns:
            return SideMeant("rows" if names_rows else "columns", rank)
    return None


def heading_of(line: str) -> SideMeant | None:
    """Return the side that a line names, unless the line has a number too."""
    return None if re.search("[0-9]", line) else side_named(line)


def _has_word(label: str, words: str) -> bool:
    """Tell whether a label has one of these words, perhaps in the plural or as in `rowclues`.

    `words` has bars between the words, as in "row|line".
    """
    pattern = f"({_WORDS_FOR_CLUES})?({words})s?({_WORDS_FOR_CLUES})?"
    return any(re.fullmatch(pattern, word) for word in words_in(label))


def label_warnings(rows_label: str, unread_labels: list[str]) -> tuple[str, ...]:
    """Warn if a part that was not read may hold givens, and if the label of the rows is vague.

    Givens are cells whose values the puzzle states in advance.
    """
    warnings = [
        f"{label!r} may give cells, and was not read" for label in unread_labels if _GIVENS.search(label)
    ]
    meaning = side_named(rows_label)
    if meaning and meaning.rank == VAGUE_RANK:
        warnings.append(
            f"{rows_label!r} was taken for the rows; to settle the order, name the lists rows and columns"
        )
    return tuple(warnings)
