"""Why a map takes no fewer clicks, in a few sentences."""

from collections import Counter
from collections.abc import Iterator

from gridproof import _kernel
from gridproof.core.result import InternalFault
from gridproof.kinds.mudcraft.closing_in import MEMORY_SHARE
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.kinds.mudcraft.orders import Orders, as_clicks
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget
from gridproof.utilities.wording import listed, plural

Multiset = dict[int, int]

_MOST_STATES = 3e8  # of the parity table; that is a hexagon of 169 cells
_MOST_COUNTED = 20_000  # multisets of one size


def reasons_for(puzzle: MudcraftPuzzle, minimum: int, budget: Budget) -> Iterator[str]:
    layout, fewest = board_layout(puzzle.board), plural(minimum, "click")
    yield (
        "A cell that is never clicked is flipped by each click beside it, in whatever order. "
        "A multiset of clicks meets the parities if that leaves every such cell right."
    )
    if layout.states > min(_MOST_STATES, MEMORY_SHARE * budget.memory_limit * 2**20):
        yield f"This board is too wide to count the multisets of fewer than {fewest} that do."
        return
    # The search's own cap on a cell's clicks holds only for shortest solutions, and these are none.
    cap = minimum if puzzle.max_clicks_per_cell is None else min(minimum, puzzle.max_clicks_per_cell)
    task = layout.task(puzzle, lambda cell: cap * puzzle.may_click(cell))
    search = _kernel.MultisetSearch(task, budget.terminator())
    if (least := search.parity_minimum()) == minimum:
        yield f"That alone takes {fewest}, so {minimum:,} is the minimum."
        return
    yield (
        f"The parities alone allow {plural(least, 'click')}, and no fewer. "
        "But the clicked cells must end right too, and a cell's last click leaves it forest."
    )
    for size in range(least, minimum):
        found = search.meeting_parities(size, _MOST_COUNTED + 1, budget.terminator())
        multisets = [dict(Counter(sorted(layout.cells[place] for place in places))) for places in found]
        yield f"With {plural(size, 'click')}, {_why_none_works(puzzle, multisets, budget)}"
    yield f"So the minimum is {fewest}."


def _why_none_works(puzzle: MudcraftPuzzle, multisets: list[Multiset], budget: Budget) -> str:
    if not multisets:
        return "no multiset meets the parities."
    example = min(multisets, key=lambda multiset: (len(multiset), list(multiset.items())))
    clicks = ", ".join(map(str, as_clicks(example)))
    why = f"{{{clicks}}}, {_flaw_in(puzzle, example, budget)}."
    if len(multisets) == 1:
        return f"1 multiset meets the parities, and it has no order that works. In {why}"
    amount = f"over {_MOST_COUNTED:,}" if len(multisets) > _MOST_COUNTED else f"{len(multisets):,}"
    return f"{amount} multisets meet the parities, and none has an order that works. For example, in {why}"


def _flaw_in(puzzle: MudcraftPuzzle, multiset: Multiset, budget: Budget) -> str:
    """It lies in one group of clicked cells that touch, since no other click changes those."""
    for cells in sorted(puzzle.board.parts(multiset), key=len):
        names = listed(list(map(str, cells)))
        if puzzle.target.isdisjoint(cells):
            if len(cells) == 1:
                return f"cell {names} must end as mud, and no click beside it can flip it back"
            return f"cells {names} must end as mud, and the one that is clicked last stays forest"
        if not Orders(puzzle, {cell: multiset[cell] for cell in cells}, budget).count():
            return f"the clicks on cells {names} flip each other, and every order leaves one of them wrong"
    raise InternalFault("a multiset below the minimum has an order that works")
