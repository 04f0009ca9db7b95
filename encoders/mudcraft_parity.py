"""The parity rule of Mudcraft, as CP-SAT constraints on how often each cell is clicked.

A click makes its own cell forest and flips every neighbour. A cell that is never clicked is only ever
flipped. So it ends in its start state if the number of clicks on its neighbours is even, and in the other
state if that number is odd, whatever their order. The variables of a cell c are:

    clicks[c]                  how often c is clicked
    odd[c]                     whether clicks[c] is odd
    pairs[c]                   clicks[c] // 2, which serves only to define odd[c]
    clicked[c]                 whether clicks[c] >= 1
    wrong_unless_clicked[c]    whether the flips alone would leave c in another state than its target

The rule says nothing about a cell that is clicked. That is the subject of mudcraft_order.py.
"""

from typing import TYPE_CHECKING

from gridproof.models.click_puzzles import MudcraftPuzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


class ClickCounts:
    """The variables that say how often each cell is clicked. The dictionaries are by cell."""

    def __init__(self, model: "CpModel") -> None:
        self.model = model
        self.cap: dict[int, int] = {}  # the largest value of clicks[cell]
        self.clicks: dict[int, IntVar] = {}
        self.odd: dict[int, IntVar] = {}
        self.clicked: dict[int, IntVar] = {}

    def add_cell(self, cell: int, cap: int) -> None:
        """Define the variables of a cell that can be clicked up to `cap` times."""
        model = self.model
        self.cap[cell] = cap
        clicks = self.clicks[cell] = model.new_int_var(0, cap, f"clicks_{cell}")
        odd = self.odd[cell] = model.new_bool_var(f"odd_{cell}")
        clicked = self.clicked[cell] = model.new_bool_var(f"clicked_{cell}")
        pairs = model.new_int_var(0, cap // 2, f"pairs_{cell}")
        model.add(clicks == odd + 2 * pairs)  # odd = clicks mod 2
        model.add(clicks >= 1).only_enforce_if(clicked)  # clicked -> clicks >= 1
        model.add(clicks == 0).only_enforce_if(~clicked)  # not clicked -> clicks = 0


def add_parity_rule(counts: ClickCounts, puzzle: MudcraftPuzzle, cell: int) -> None:
    """Say that the cell is clicked, or else that the clicks on its neighbours flip it to its target."""
    model = counts.model
    wrong = model.new_bool_var(f"wrong_unless_clicked_{cell}")
    flips = [counts.odd[neighbour] for neighbour in puzzle.board.neighbours(cell)]
    must_change = (cell in puzzle.start) != (cell in puzzle.target)
    if must_change:
        model.add_bool_xor([*flips, wrong])  # wrong = the cell is flipped an even number of times
    else:
        model.add_bool_xor([*flips, ~wrong])  # wrong = the cell is flipped an odd number of times
    model.add_implication(wrong, counts.clicked[cell])  # wrong -> clicked
