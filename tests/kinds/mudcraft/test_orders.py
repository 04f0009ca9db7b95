"""The rules that the working orders of a multiset share, against trying every order."""

from collections import Counter
from itertools import combinations, permutations

from gridproof import count
from gridproof.kinds.mudcraft.orders import Click, Orders
from gridproof.system.budget import Budget


def numbered(cells):
    """Tell the clicks on one cell apart, by numbering them from 1."""
    return [Click(cell, cells[: step + 1].count(cell)) for step, cell in enumerate(cells)]


def rules_shared_by(orders):
    """List the pairs on different cells that every order has this way round, and that no others imply."""
    shared = set.intersection(*(set(combinations(order, 2)) for order in orders))
    implied = {(a, c) for a, c in shared if any({(a, b), (b, c)} <= shared for b in orders[0])}
    return sorted((a, b) for a, b in shared - implied if a.cell != b.cell)


def test_the_rules_are_all_that_the_orders_share_and_no_more(small_puzzles):
    cases_seen = set()
    for puzzle in small_puzzles(150):
        for group in count(puzzle, groups=True, max=3).groups:
            orders = [numbered(cells) for cells in set(permutations(group["clicks"]))]
            working = [order for order in orders if not puzzle.fault_in([click.cell for click in order])]
            rules, are_sufficient = Orders(puzzle, Counter(group["clicks"]), Budget()).shared_rules()
            assert sorted(rules) == rules_shared_by(working)
            keeping = [order for order in orders if all(order.index(a) < order.index(b) for a, b in rules)]
            assert are_sufficient == (len(keeping) == len(working))
            cases_seen.add((bool(rules), are_sufficient))
    assert len(cases_seen) == 4
