"""Says what a file was taken for, so that a person notices a wrong guess."""

from gridproof.core.registry import view_of
from gridproof.formats.layouts.words import parse_layout
from gridproof.models.puzzle import Puzzle

# The formats whose files do not say what they hold, so that reading them is a guess even without a layout.
_PICTURES = ("png", "grid", "picture", "lightsout")
_TABLES = ("csv", "xlsx")  # of clues, or of a picture's cells
_CLUES = ("clues", "headings", "rosetta")


def read_as(puzzle: Puzzle, format_name: str | None, layout: str | None) -> str | None:
    """Say how a puzzle was read, as in "read as a 5x4 nonogram (height width rows columns)".

    Return None if its format leaves no doubt.
    """
    if layout:
        from_picture = is_a_picture(layout)
    elif format_name in _TABLES:
        from_picture = puzzle.stored_solution() is not None
    elif format_name in _PICTURES or format_name in _CLUES:
        from_picture = format_name in _PICTURES
    else:
        return None
    text = f"read as {view_of(puzzle).describe(puzzle, from_picture=from_picture)}"
    return f"{text} ({layout})" if layout and not from_picture else text


def with_reading(line: str, puzzle: object, format_name: str | None, layout: str | None) -> str:
    """Add `read_as` to the end of a puzzle's line. `puzzle` may be the error that was read in its place."""
    reading = read_as(puzzle, format_name, layout) if isinstance(puzzle, Puzzle) else None
    return f"{line}; {reading}" if reading else line


def is_a_picture(layout: str) -> bool:
    """Tell whether a layout has a grid of marks, and no clues."""
    names = {word.name for word in parse_layout(layout)}
    return "picture" in names and "rows" not in names
