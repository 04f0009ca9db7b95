"""A nonogram's eight mirror images and rotations."""

from collections.abc import Iterator, Sequence

from gridproof.models.clues import BLANK, UNKNOWN, Clue, outline
from gridproof.models.nonogram import Nonogram, transposed
from gridproof.models.puzzle import Grid

Image = tuple[Sequence[Clue], Sequence[Clue], Grid]  # the rows, the columns and the givens


def images_of(puzzle: Nonogram) -> Iterator[Image]:
    rows, columns, givens = list(puzzle.rows), list(puzzle.columns), puzzle.givens or ()
    for _ in range(4):
        rows, columns, givens = rows[::-1], [clue[::-1] for clue in columns], givens[::-1]
        yield rows, columns, givens
        rows, columns, givens = columns, rows, transposed(givens)
        yield rows, columns, givens


def canonical_form(puzzle: Nonogram) -> object:
    """The same for all the images, also with other colours."""
    return len(puzzle.inks), min(map(_with_numbered_colors, images_of(puzzle)))


def _with_numbered_colors(image: Image) -> tuple[int, list[int], list[int], str]:
    rows, columns, givens = image
    blocks, lengths, colors = outline([*rows, *columns])
    colors += "".join(givens)
    by_first_use = dict.fromkeys(BLANK + UNKNOWN + colors)
    return len(rows), blocks, lengths, colors.translate({ord(key): at for at, key in enumerate(by_first_use)})
