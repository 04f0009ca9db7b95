"""Finds a layout to suggest for a text that was refused. A suggestion is made only if the text fits it."""

from contextlib import suppress
from itertools import product

from gridproof.formats.input.document import Document, Line, ParsedPuzzle
from gridproof.formats.layouts.consistency import count_faults, is_consistent, is_misread
from gridproof.formats.layouts.guessing import (
    LIST_LAYOUTS,
    SIZED_PICTURE_LAYOUTS,
    WEAK_LIST_LAYOUTS,
    counted,
    mirrored,
    option_for,
    try_layouts,
)
from gridproof.formats.layouts.interpreter import Interpreter, Match
from gridproof.formats.layouts.lines import Lines
from gridproof.formats.layouts.words import Layout, parse_layout, spell
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

_MOST_SKIPPED_ABOVE = 6
_MOST_SKIPPED_BELOW = 2
# A smaller puzzle may fit by chance.
_SMALLEST_SIDE = 3
_SMALLEST_SIDE_WITHOUT_A_SIZE = 4


def format_advice(document: Document, *, may_be_a_picture: bool) -> str | None:
    """Return a sentence with the formats for tables and lists that make consistent puzzles of a text."""
    from gridproof.formats.catalogue import format_named

    options = []
    for name in ["rows-first", "columns-first", "clues", *(["picture"] if may_be_a_picture else [])]:
        with suppress(PuzzleError):
            readings = format_named(name).call("read", document)
            puzzles = [
                reading.puzzle if isinstance(reading, ParsedPuzzle) else reading for reading in readings
            ]
            if all(isinstance(puzzle, Nonogram) and is_consistent(puzzle) for puzzle in puzzles):
                options.append(f"--format {name}")
    return f"it can be read with {' or '.join(options)}" if options else None


def advice_for(text: str, instead_of: Layout = ()) -> str | None:
    """Return a sentence with a layout by which the whole text is consistent puzzles, or None.

    Unlike a guess, this may skip lines of numbers, since the user will judge the layout.
    """
    lines = list(enumerate(text.split("\n"), 1))
    with_lists = [layout for layout in (*LIST_LAYOUTS, *WEAK_LIST_LAYOUTS) if "skip" not in layout]
    with_lists += [
        "height rows skip columns",
        "width height rows skip columns",
        "height width rows skip columns",
    ]
    with_lists += [counted(layout) for layout in with_lists] + ["rows skip columns"]
    ends = [" skip" * count for count in range(_MOST_SKIPPED_BELOW + 1)] + [" picture", " skip picture"]
    bodies = [*with_lists, *SIZED_PICTURE_LAYOUTS]
    for above, body in product(range(_MOST_SKIPPED_ABOVE + 1), bodies):
        start = "skip " * above + body
        if not _begins_with_a_puzzle(lines, start):
            continue
        for layout in (start + end for end in ends if "picture" not in end or "picture" not in body):
            for fit in try_layouts(lines, [layout], is_guess=False).fits:
                if all(map(_is_convincing, fit.matches)) and layout != spell(instead_of):
                    other = (
                        f', or --layout "{mirrored(layout)}" if the columns come first'
                        if "rows" in body
                        else ""
                    )
                    return f'it fits --layout "{layout}"{other}'
    for fit in try_layouts(lines, [layout for layout in with_lists if "skip" not in layout]).fits:
        puzzle, option = fit.puzzle, option_for(lines, fit)
        is_likely = (
            min(puzzle.width, puzzle.height) >= _SMALLEST_SIDE
            and not is_misread(puzzle)
            and count_faults(puzzle).overlong_clues <= 1
        )
        if option and is_likely and len(fit.matches) == 1 and not fit.matches[0].is_consistent:
            return f"it fits {option}, though then {puzzle.plain_impossibility()}"
    return None


def _begins_with_a_puzzle(lines: list[Line], layout: str) -> bool:
    try:
        return _is_convincing(next(Interpreter(Lines(lines), parse_layout(layout)).matches()))
    except PuzzleError:
        return False


def _is_convincing(match: Match) -> bool:
    """Tell whether a puzzle is consistent, is not tiny, and has no picture that contradicts its clues."""
    puzzle = match.nonogram
    least = _SMALLEST_SIDE if len(match.parts.size_lines) else _SMALLEST_SIDE_WITHOUT_A_SIZE
    is_large_enough = min(puzzle.width, puzzle.height) >= least and any(puzzle.rows)
    return is_large_enough and match.is_consistent and not puzzle.warnings() and len(puzzle.inks) == 1
