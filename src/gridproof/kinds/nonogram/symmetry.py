"""A nonogram's eight orientations, which are its rotations and mirror images."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridproof.models.clues import BLANK, UNKNOWN, Clue, outline
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import transposed
from gridproof.models.rules import Grid


class Orientation(NamedTuple):
    """A puzzle's clues and givens, after it has been turned or mirrored."""

    rows: list[Clue]
    columns: list[Clue]
    givens: Grid  # empty if there are none


def orientations(puzzle: Nonogram | Orientation) -> Iterator[Orientation]:
    """Yield all eight orientations, by flipping top to bottom and transposing in turn."""
    upright = Orientation(list(puzzle.rows), list(puzzle.columns), puzzle.givens or ())
    for _ in range(4):  # a flip and a transposition make a quarter turn
        flipped = Orientation(
            rows=upright.rows[::-1],
            columns=[clue[::-1] for clue in upright.columns],
            givens=upright.givens[::-1],
        )
        yield flipped
        upright = Orientation(rows=flipped.columns, columns=flipped.rows, givens=transposed(flipped.givens))
        yield upright


def canonical_form(puzzle: Nonogram) -> object:
    """Return a value that two puzzles share if they differ only in orientation, colours and blank margins."""
    return len(puzzle.inks), min(map(_sort_key, orientations(_without_margins(puzzle))))


def _without_margins(puzzle: Nonogram) -> Orientation:
    """Cut off the blank rows and columns at the four edges."""
    givens = puzzle.givens or ()
    rows = _between_margins(puzzle.rows, givens)
    columns = _between_margins(puzzle.columns, transposed(givens))
    givens = tuple(row[columns] for row in givens[rows])
    has_given_cell = "".join(givens).strip(UNKNOWN) != ""
    return Orientation(
        list(puzzle.rows[rows]), list(puzzle.columns[columns]), givens if has_given_cell else ()
    )


def _between_margins(clues: Sequence[Clue], givens: Grid) -> slice:
    """Return the lines from the first to the last that has a block, or a given cell that is not blank."""
    lines = [
        line for line, clue in enumerate(clues) if clue or (givens and givens[line].strip(BLANK + UNKNOWN))
    ]
    return slice(lines[0], lines[-1] + 1) if lines else slice(0)


def _sort_key(orientation: Orientation) -> tuple[int, list[int], list[int], str]:
    """Describe an orientation in full, with its colours numbered in the order of their first use."""
    blocks_per_clue, block_lengths, block_colors = outline([*orientation.rows, *orientation.columns])
    colors = block_colors + "".join(orientation.givens)
    # Blank and ? come first, so that their numbers are fixed: only the inks are interchangeable.
    keys_by_first_use = dict.fromkeys(BLANK + UNKNOWN + colors)
    numbering = {ord(key): number for number, key in enumerate(keys_by_first_use)}
    return len(orientation.rows), blocks_per_clue, block_lengths, colors.translate(numbering)
