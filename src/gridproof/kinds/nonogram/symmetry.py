"""A nonogram's eight orientations, which are its rotations and mirror images."""

from collections.abc import Iterator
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


def orientations(puzzle: Nonogram) -> Iterator[Orientation]:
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
    """Return a value that two puzzles share if they differ only in orientation and choice of colours."""
    return len(puzzle.inks), min(map(_sort_key, orientations(puzzle)))


def _sort_key(orientation: Orientation) -> tuple[int, list[int], list[int], str]:
    """Describe an orientation in full, with its colours numbered in the order of their first use."""
    blocks_per_clue, block_lengths, block_colors = outline([*orientation.rows, *orientation.columns])
    colors = block_colors + "".join(orientation.givens)
    # Blank and ? come first, so that their numbers are fixed: only the inks are interchangeable.
    keys_by_first_use = dict.fromkeys(BLANK + UNKNOWN + colors)
    numbering = {ord(key): number for number, key in enumerate(keys_by_first_use)}
    return len(orientation.rows), blocks_per_clue, block_lengths, colors.translate(numbering)
