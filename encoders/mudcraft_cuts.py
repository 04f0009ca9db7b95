"""Implied cuts for the Mudcraft parity model: clauses that every solution meets, and that help the solver.

They use the variables `odd` and `clicked` of mudcraft_parity.py. The first cut follows from the parity rule.
The other two follow from the rules of the game: they exclude some numbers of clicks for which no order can
work, without the cost of modelling the order.
"""

from gridproof.encoders.mudcraft_parity import ClickCounts
from gridproof.models.click_puzzles import MudcraftPuzzle


def add_implied_cuts(counts: ClickCounts, puzzle: MudcraftPuzzle, cell: int) -> None:
    """Add the cuts that concern a cell. A cut on two cells is added with the lower-numbered cell."""
    must_change = (cell in puzzle.start) != (cell in puzzle.target)
    if must_change:
        _add_change_cut(counts, puzzle, cell)
    if cell not in puzzle.target:  # the target is the set of forest cells, so this cell must end as mud
        _add_mud_cut(counts, puzzle, cell)
        for neighbour in puzzle.board.neighbours(cell):
            if neighbour > cell and neighbour not in puzzle.target:  # it must end as mud too
                _add_mud_pair_cut(counts, puzzle, cell, neighbour)


def _add_change_cut(counts: ClickCounts, puzzle: MudcraftPuzzle, cell: int) -> None:
    """Say of a cell that must change: clicked[cell] or odd[n] for some neighbour n.

    The XOR of the parity rule implies this, but only the clause gives the linear relaxation a bound.
    """
    flips = [counts.odd[neighbour] for neighbour in puzzle.board.neighbours(cell)]
    counts.model.add_bool_or([counts.clicked[cell], *flips])


def _add_mud_cut(counts: ClickCounts, puzzle: MudcraftPuzzle, cell: int) -> None:
    """Say of a cell that must end as mud: clicked[cell] -> clicked[n] for some neighbour n.

    Its own click makes it forest, so a later click beside it has to turn it back.
    """
    neighbours_clicked = [counts.clicked[neighbour] for neighbour in puzzle.board.neighbours(cell)]
    counts.model.add_bool_or([~counts.clicked[cell], *neighbours_clicked])


def _add_mud_pair_cut(counts: ClickCounts, puzzle: MudcraftPuzzle, a: int, b: int) -> None:
    """Say of two neighbours that must end as mud: clicked[a] and clicked[b] -> a cell around them is clicked.

    Whichever of the two is clicked last is forest at that moment, so a third cell has to turn it back.
    """
    around = {*puzzle.board.neighbours(a), *puzzle.board.neighbours(b)} - {a, b}
    clicked = counts.clicked
    counts.model.add_bool_or([~clicked[a], ~clicked[b], *(clicked[cell] for cell in sorted(around))])
