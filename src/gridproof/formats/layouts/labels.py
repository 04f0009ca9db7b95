"""What a heading in a text, or a key in a data file, says about the things under it."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")  # also the parts of camelCase and snake_case
_CLUES = "(clue|hint|constraint|rule|num|number|def|pattern|spec|run|block|val|value)s?"
# For the rows and for the columns, the surest words first. People use those from VAGUE on in both senses.
_SIDES = (
    (
        "row|zeile|zeilen|fila|linha|righe|ligne|radky",
        "col|column|spalte|spalten|columna|coluna|colonne|sloupce",
    ),
    ("across|side|left|right|line|r", "down|top|upper|bottom|c"),
    ("horizontal|horiz|hor|h|x", "vertical|vert|ver|v|y"),
)
VAGUE = 2
_GIVENS = re.compile(r"given|prefill|preset|^\W*init", re.IGNORECASE)


def words_in(label: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(label[:100])]


@lru_cache(maxsize=256)
def side_named(label: str) -> tuple[str, int] | None:
    """Either "rows" or "columns", and the rank of the word that says so: 0 for the surest."""
    for rank, patterns in enumerate(_SIDES):
        rows, columns = (
            any(re.fullmatch(f"({_CLUES})?({pattern})s?({_CLUES})?", word) for word in words_in(label))
            for pattern in patterns
        )
        if rows or columns:
            return None if rows and columns else ("rows" if rows else "columns", rank)
    return None


def doubts(rows: str, others: list[str]) -> tuple[str, ...]:
    """Warnings about a puzzle whose rows have the label `rows`, and in which `others` were passed over."""
    warnings = [f"{label!r} may give cells, and was not read" for label in others if _GIVENS.search(label)]
    if side_named(rows) in (("rows", VAGUE), ("columns", VAGUE)):
        warnings.append(
            f"{rows!r} was taken for the rows; to settle the order, name the lists rows and columns"
        )
    return tuple(warnings)
