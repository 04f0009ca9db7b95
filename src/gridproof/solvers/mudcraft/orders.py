"""The orders in which a multiset of Mudcraft clicks reaches the target.

Read backwards from the target, a cell's last click must find it forest; its earlier clicks are free. Clicked
cells that do not touch cannot affect each other, so each connected group is worked out alone.
"""

from collections.abc import Iterator, Mapping
from math import comb

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.solvers.budget import Budget

Undone = tuple[int, ...]  # for each cell of a group, how many of its clicks have been taken back


class Orders:
    """`multiset` gives the clicks on each clicked cell, and must already suit the unclicked cells."""

    def __init__(self, puzzle: MudcraftPuzzle, multiset: Mapping[int, int], budget: Budget) -> None:
        self._groups = [_Group(puzzle, cells, multiset, budget) for cells in puzzle.board.parts(multiset)]
        self.count, self._length = 1, 0
        for group in self._groups:
            self._length += group.length
            self.count *= group.count * comb(self._length, group.length)

    def __iter__(self) -> Iterator[Clicks]:
        stack: list[tuple[Clicks, list[Undone]]] = [((), [group.nothing for group in self._groups])]
        while self.count and stack:
            ending, states = stack.pop()
            if len(ending) == self._length:
                yield ending
            for at, group in enumerate(self._groups):
                for cell, state in group.good_steps(states[at]):
                    stack.append(((cell, *ending), [*states[:at], state, *states[at + 1 :]]))


class _Group:
    def __init__(
        self, puzzle: MudcraftPuzzle, cells: list[int], multiset: Mapping[int, int], budget: Budget
    ) -> None:
        place = {cell: at for at, cell in enumerate(cells)}
        self._cells = cells
        self._times = tuple(multiset[cell] for cell in cells)
        self._forest = [cell in puzzle.target for cell in cells]
        self._near = [[place[n] for n in puzzle.board.neighbours(cell) if n in place] for cell in cells]
        self.nothing: Undone = (0,) * len(cells)
        self.length = sum(self._times)
        self._ways = self._ways_to_finish(budget)
        self.count = self._ways[self.nothing]

    def good_steps(self, undone: Undone) -> Iterator[tuple[int, Undone]]:
        """The clicks that can be taken back next without getting stuck later."""
        return (step for step in self._steps(undone) if self._ways[step[1]])

    def _steps(self, undone: Undone) -> Iterator[tuple[int, Undone]]:
        for at, done in enumerate(undone):
            if done < self._times[at] and (
                done or self._forest[at] != sum(undone[other] for other in self._near[at]) % 2
            ):
                yield self._cells[at], (*undone[:at], done + 1, *undone[at + 1 :])

    def _ways_to_finish(self, budget: Budget) -> dict[Undone, int]:
        states, following = [self.nothing], {}
        ways = {self.nothing: 0}
        for undone in states:  # breadth first, so a state comes before all that follow it
            budget.check()
            following[undone] = [state for _, state in self._steps(undone)]
            states += [state for state in following[undone] if state not in ways]
            ways.update(dict.fromkeys(following[undone], 0))
        for undone in reversed(states):
            ways[undone] = 1 if undone == self._times else sum(ways[state] for state in following[undone])
        return ways
