"""The working orders of a multiset of clicks, found by taking clicks back from the target.

Read backwards, the order rule says that a cell's last click can be taken back only while the cell is forest,
and that its earlier clicks can then be taken back at any time. So all that matters is how many clicks have
been taken back on each cell, and the orders are counted by dynamic programming over those numbers.

Groups cannot affect each other. Each is worked out alone, and their orders can be interleaved in any way.

__init__.py defines the folder's terms, such as multiset and working order.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import comb
from typing import NamedTuple

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget

Multiset = Mapping[int, int]  # the number of clicks on each clicked cell

_State = tuple[int, ...]  # for each cell of a group, how many of its clicks have been taken back
_Undo = tuple[int, int]  # (i, n) takes back the nth last click on the group's cell with index i


class Click(NamedTuple):
    """One click of a multiset."""

    cell: int
    number: int  # 1 for the first click on that cell, 2 for the second, and so on


class Rule(NamedTuple):
    """Two clicks on different cells that come in this order."""

    earlier: Click
    later: Click


class SharedRules(NamedTuple):
    """The rules that every working order of a multiset keeps, without those that follow from the others."""

    rules: list[Rule]
    are_sufficient: bool  # whether every order that keeps them works


def sorted_clicks(multiset: Multiset) -> Clicks:
    """Return a multiset's cells in rising order, each as often as it is clicked."""
    return tuple(sorted(Counter(multiset).elements()))


def count_interleavings(groups: Iterable[tuple[int, int]]) -> int:
    """Count the orders of several groups together, given each group's number of clicks and of orders.

    That is the product of their orders, times the multinomial coefficient of their clicks.
    """
    total_orders = 1
    total_clicks = 0
    for clicks, orders in groups:
        total_clicks += clicks
        total_orders *= orders * comb(total_clicks, clicks)
        if total_orders == 0:
            break
    return total_orders


class Orders:
    """Counts and lists the working orders of a multiset. The multiset must already meet the parities."""

    def __init__(self, puzzle: MudcraftPuzzle, multiset: Multiset, budget: Budget) -> None:
        self._groups = [
            _Group(puzzle, cells, multiset, budget) for cells in puzzle.board.components(multiset)
        ]
        self._length = sum(multiset.values())

    def count(self) -> int:
        """Count the working orders."""
        # Often a small group has no order, and then the large ones need not be counted.
        smallest_first = sorted(self._groups, key=lambda group: group.length)
        return count_interleavings((group.length, group.count_orders()) for group in smallest_first)

    def shared_rules(self) -> SharedRules:
        """Find the rules that all the working orders keep. There must be at least one such order."""
        by_group = [group.shared_rules() for group in self._groups]
        rules = [rule for shared in by_group for rule in shared.rules]
        return SharedRules(rules, all(shared.are_sufficient for shared in by_group))

    def __iter__(self) -> Iterator[Clicks]:
        """Yield each working order once, by a depth-first search. There must be at least one."""
        if self._length == 0:
            yield ()
            return
        states = [group.first_state for group in self._groups]
        taken_back: list[int] = []  # the clicks on the current path, the last one first
        choices = [self._take_back_each(states)]  # for each depth, the clicks that are left to try
        while choices:
            del taken_back[len(choices) - 1 :]
            cell = next(choices[-1], None)
            if cell is None:
                choices.pop()
                continue
            taken_back.append(cell)
            if len(taken_back) == self._length:
                yield tuple(reversed(taken_back))
            else:
                choices.append(self._take_back_each(states))

    def _take_back_each(self, states: list[_State]) -> Iterator[int]:
        """Yield each click that can be taken back next without leading to a dead end.

        `states` has the state of each group. It is changed to suit each click, and is restored at the end.
        """
        for number, group in enumerate(self._groups):
            state = states[number]
            for cell, next_state in group.moves(state):
                if group.can_finish(next_state):
                    states[number] = next_state
                    yield cell
            states[number] = state


class _Group:
    """The clicks on one connected group of cells.

    A move takes one click back. A working order is a path of moves from the first state, in which nothing is
    taken back, to the state in which everything is.
    """

    def __init__(self, puzzle: MudcraftPuzzle, cells: list[int], multiset: Multiset, budget: Budget) -> None:
        index_of = {cell: index for index, cell in enumerate(cells)}
        self._budget = budget
        self._cells = cells
        self._times = tuple([multiset[cell] for cell in cells])  # how often each is clicked
        self._target_is_forest = [cell in puzzle.target for cell in cells]
        self._neighbours = [
            [index_of[other] for other in puzzle.board.neighbours(cell) if other in index_of]
            for cell in cells
        ]
        self._can_finish: dict[_State, bool] = {self._times: True}  # the states for which it is known
        self.first_state: _State = (0,) * len(cells)
        self.length = sum(self._times)

    def moves(self, state: _State) -> Iterator[tuple[int, _State]]:
        """Yield each cell on which a click can be taken back, with the state that this leads to."""
        for index, taken_back in enumerate(state):
            if taken_back == self._times[index]:
                continue
            if taken_back == 0:  # it is the cell's last click, so the cell must be forest now
                # Each click taken back on a neighbour has flipped the cell away from its target or back.
                flips = sum([state[other] for other in self._neighbours[index]])
                if self._target_is_forest[index] != (flips % 2 == 0):
                    continue
            yield self._cells[index], (*state[:index], taken_back + 1, *state[index + 1 :])

    def count_orders(self) -> int:
        """Count the paths of `length` moves, by keeping the number of paths to each state."""
        paths_to = Counter({self.first_state: 1})
        for _ in range(self.length):
            longer_paths_to: Counter[_State] = Counter()
            for state, paths in paths_to.items():
                self._budget.check()
                for _cell, next_state in self.moves(state):
                    longer_paths_to[next_state] += paths
            paths_to = longer_paths_to
        return paths_to.total()

    def can_finish(self, start: _State) -> bool:
        """Tell whether all the remaining clicks can be taken back from this state.

        It is a depth-first search that remembers its results, and it seldom has to see many states.
        """
        known = self._can_finish
        if start in known:
            return known[start]
        path = [(start, self.moves(start))]
        while path:
            self._budget.check()
            state, untried_moves = path[-1]
            for _cell, next_state in untried_moves:
                if next_state not in known:
                    path.append((next_state, self.moves(next_state)))
                    break
                if known[next_state]:
                    known.update((on_path, True) for on_path, _ in path)
                    return True
            else:  # every move leads to a dead end
                known[state] = False
                path.pop()
        return False

    def shared_rules(self) -> SharedRules:
        """Find the rules that all the working orders of this group keep."""
        prerequisites, refused = self._explore()
        rules = []
        for undo, required in prerequisites.items():
            required_undos = [(index, number) for index, number in enumerate(required) if number > 0]
            for index, number in required_undos:
                is_same_cell = index == undo[0]
                is_implied = any(prerequisites[other][index] >= number for other in required_undos)
                if not is_same_cell and not is_implied:
                    # What must be taken back first is clicked later.
                    rules.append(Rule(earlier=self._click(undo), later=self._click((index, number))))
        # The rules are sufficient if they account for every move that no working order makes.
        are_sufficient = all(_falls_short(state, prerequisites[undo]) for undo, state in refused)
        return SharedRules(rules, are_sufficient)

    def _explore(self) -> tuple[dict[_Undo, _State], list[tuple[_Undo, _State]]]:
        """Visit every state that a working order passes through, and return two things.

        The first gives each undo's prerequisites: for each cell, the fewest clicks that any working order has
        taken back before it. The second lists each (undo, state) where the undo is the next on its cell, but
        no working order makes it in that state.
        """
        prerequisites: dict[_Undo, _State] = {}
        refused = []
        seen = {self.first_state}
        unvisited = [self.first_state]
        while unvisited:
            state = unvisited.pop()
            good_moves = {cell: after for cell, after in self.moves(state) if self.can_finish(after)}
            for index, cell in enumerate(self._cells):
                undo = (index, state[index] + 1)
                if cell in good_moves:
                    prerequisites[undo] = tuple(map(min, state, prerequisites.get(undo, state)))
                elif state[index] < self._times[index]:
                    refused.append((undo, state))
            unvisited += set(good_moves.values()) - seen
            seen.update(good_moves.values())
        return prerequisites, refused

    def _click(self, undo: _Undo) -> Click:
        """Return the click that an undo takes back."""
        index, number_from_end = undo
        return Click(self._cells[index], self._times[index] - number_from_end + 1)


def _falls_short(state: _State, required: _State) -> bool:
    """Tell whether some cell has had fewer clicks taken back than are required."""
    return any(taken_back < needed for taken_back, needed in zip(state, required, strict=True))
