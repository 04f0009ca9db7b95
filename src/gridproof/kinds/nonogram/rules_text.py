"""The rules of nonograms in words, for a player who has them on paper."""

from collections.abc import Iterator, Sequence

from gridproof.models.nonogram import Nonogram


def rules_for(puzzles: Sequence[Nonogram]) -> Iterator[str]:
    """Yield the paragraphs of the rules, leaving out what none of these puzzles has."""
    yield (
        "Fill in cells to reveal a picture. The numbers of a row or a column are the lengths of its blocks "
        "of filled cells, in order. At least one blank cell lies between two blocks. So 3 1 means three "
        "filled cells, a gap, and one filled cell, with any number of blank cells at either end. A 0 means "
        "that the whole line is blank."
    )
    features = {feature for puzzle in puzzles for feature in puzzle.features()}
    if "colours" in features:
        yield (
            "In a puzzle with colours, each block has the colour of its number. Blocks of different colours "
            "may touch, and blocks of the same colour may not. A small symbol tells similar colours apart."
        )
    if "givens" in features:
        yield "A cell that is filled in already is part of the picture, and a cell marked x is blank."
    if "blotted blocks" in features:
        yield "A ? stands for one block whose length is not told."
    if "missing clues" in features:
        yield "A line without any number may hold anything."
