"""Finds the options to suggest for a text that was refused. One is suggested only if the text fits it."""

from contextlib import suppress
from itertools import product
from typing import cast

from gridproof.formats.input.document import Document, Line, ParsedPuzzle
from gridproof.formats.layouts import clue_lists, delimited, pictures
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
from gridproof.formats.layouts.prose import is_mostly_words
from gridproof.formats.layouts.words import parse_layout
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

_FIRM_LISTS = [layout for layout in LIST_LAYOUTS if "skip" not in layout]
_LISTS = [*_FIRM_LISTS, *WEAK_LIST_LAYOUTS]
# What may stand between the skipped lines above and below.
_MIDDLES = (
    *_LISTS,
    *map(counted, _LISTS),
    *(layout.replace("rows", "rows skip") for layout in _LISTS),
    *(layout.replace(" rows", " skip rows") for layout in _LISTS if " rows" in layout),
    *SIZED_PICTURE_LAYOUTS,
    *(layout.replace("picture", "skip picture") for layout in SIZED_PICTURE_LAYOUTS),
)
_ENDS = ("", " picture", " skip picture", " skip", " skip skip")
_MOST_SKIPPED_ABOVE = 6
# A smaller puzzle may fit by chance.
_SMALLEST_SIDE = 3
_SMALLEST_SIDE_WITHOUT_A_SIZE = 4


def format_advice(document: Document, *, may_be_a_picture: bool) -> str | None:
    """Return a sentence with the formats for lists and tables that make consistent puzzles of a text."""
    readers = {"rows-first": clue_lists.read, "columns-first": clue_lists.read, "clues": delimited.read}
    if may_be_a_picture:
        readers["picture"] = pictures.read
    options = []
    for name, read in readers.items():
        with suppress(PuzzleError):
            readings = list(read(document, name))
            puzzles = [
                cast(Nonogram, parsed.puzzle) for parsed in readings if isinstance(parsed, ParsedPuzzle)
            ]
            if len(puzzles) == len(readings) and all(map(is_consistent, puzzles)):
                options.append(f"--format {name}")
    return f"it can be read with {' or '.join(options)}" if options else None


def layout_advice(document: Document) -> str | None:
    """Return a sentence with a layout that the whole of a short text fits, or None.

    Unlike a guess, this may skip lines of numbers, since the user will judge the layout.
    """
    if not document.is_short or is_mostly_words(document.head):
        return None
    lines = list(enumerate(document.head.removesuffix("\n").split("\n"), 1))
    for skipped, middle in product(range(_MOST_SKIPPED_ABOVE + 1), _MIDDLES):
        start = "skip " * skipped + middle
        if not _begins_with_a_puzzle(lines, start):
            continue
        layouts = [start + end for end in _ENDS if (start + end).count("picture") <= 1]
        for fit in try_layouts(lines, layouts, is_guess=False).fits:
            if all(map(_is_convincing, fit.matches)):
                other = f', or --layout "{mirrored(fit.layout)}" if the columns come first'
                return f'it fits --layout "{fit.layout}"{other if fit.parts.lists else ""}'

    for fit in try_layouts(lines, _FIRM_LISTS).fits:  # perhaps it has a typo
        puzzle = fit.puzzle
        has_few_faults = not is_misread(puzzle) and count_faults(puzzle).overlong_clues <= 1
        is_likely = len(fit.matches) == 1 and min(puzzle.width, puzzle.height) >= _SMALLEST_SIDE
        if has_few_faults and is_likely and not is_consistent(puzzle) and (option := option_for(lines, fit)):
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
    least = _SMALLEST_SIDE if match.parts.size_lines else _SMALLEST_SIDE_WITHOUT_A_SIZE
    is_large_enough = min(puzzle.width, puzzle.height) >= least and any(puzzle.rows)
    return is_large_enough and puzzle.is_exact and match.is_consistent and not puzzle.warnings()
