"""The argument that a Mudcraft puzzle takes no fewer clicks, in a few sentences for a person.

It gives the fewest clicks that the parity rule allows. For each size from there to one below the minimum, it
counts the multisets that meet the parities, and shows for one of them why it has no working order.

__init__.py defines the folder's terms, such as multiset and working order.
"""

from collections.abc import Iterator

from gridproof.core.result import InternalFault
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.kinds.mudcraft.orders import Multiset, Orders, sorted_clicks
from gridproof.kinds.mudcraft.parity_multisets import parity_multisets
from gridproof.kinds.mudcraft.pruning import steps_to_keep
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget
from gridproof.utilities.wording import join_with_and, plural

# The search needs the parity table of layout.py, in which each state takes one byte.
_MOST_TABLE_STATES = 6e8  # a hexagon of 169 cells has 5.9e8
_MOST_MULTISETS_COUNTED = 20_000  # of one size


def explain_minimum(puzzle: MudcraftPuzzle, minimum: int, budget: Budget) -> Iterator[str]:
    """Yield the paragraphs of the argument that no solution has fewer than `minimum` clicks.

    `minimum` must be the true minimum: the argument describes that fact, and does not search for it.
    """
    layout = board_layout(puzzle.board)
    minimum_clicks = plural(minimum, "click")
    yield (
        "A cell that is never clicked is flipped by each click beside it, in whatever order. "
        "A multiset of clicks meets the parities if that leaves every such cell right."
    )
    if layout.states > _MOST_TABLE_STATES or steps_to_keep(layout, budget) is None:
        yield f"This board is too wide to count the multisets of fewer than {minimum_clicks} that do."
        return
    search = parity_multisets(puzzle, minimum, budget)
    parity_minimum = search.fewest_clicks
    if parity_minimum == minimum:
        yield f"That alone takes {minimum_clicks}, so {minimum:,} is the minimum."
        return
    yield (
        f"The parities alone allow {plural(parity_minimum, 'click')}, and no fewer. "
        "But the clicked cells must end right too, and a cell's last click leaves it forest."
    )
    for size in range(parity_minimum, minimum):
        # One more than the limit is asked for, to tell whether the limit is exceeded.
        multisets = search.of_size(size, _MOST_MULTISETS_COUNTED + 1)
        yield f"With {plural(size, 'click')}, {_why_none_works(puzzle, multisets, budget)}"
    yield f"So the minimum is {minimum_clicks}."


def _why_none_works(puzzle: MudcraftPuzzle, multisets: list[Multiset], budget: Budget) -> str:
    """Say how many multisets of one size meet the parities, and why the one with the fewest cells fails."""
    if not multisets:
        return "no multiset meets the parities."
    simplest = min(multisets, key=lambda multiset: (len(multiset), sorted(multiset.items())))
    clicks = ", ".join(map(str, sorted_clicks(simplest)))
    example = f"{{{clicks}}}, {_why_no_order_works(puzzle, simplest, budget)}."
    if len(multisets) == 1:
        return f"1 multiset meets the parities, and it has no order that works. In {example}"
    if len(multisets) > _MOST_MULTISETS_COUNTED:
        number = f"over {_MOST_MULTISETS_COUNTED:,}"
    else:
        number = f"{len(multisets):,}"
    return (
        f"{number} multisets meet the parities, and none has an order that works. For example, in {example}"
    )


def _why_no_order_works(puzzle: MudcraftPuzzle, multiset: Multiset, budget: Budget) -> str:
    """Say why the smallest group that has no working order fails.

    The multiset must have no working order. Then some group has none, since groups are independent.
    """
    for group in sorted(puzzle.board.components(multiset), key=len):
        names = join_with_and([str(cell) for cell in group])
        if puzzle.target.isdisjoint(group):
            if len(group) == 1:
                return f"cell {names} must end as mud, and no click beside it can flip it back"
            return f"cells {names} must end as mud, and the one that is clicked last stays forest"
        if Orders(puzzle, {cell: multiset[cell] for cell in group}, budget).count() == 0:
            return f"the clicks on cells {names} flip each other, and every order leaves one of them wrong"
    raise InternalFault("a multiset below the minimum has an order that works")
