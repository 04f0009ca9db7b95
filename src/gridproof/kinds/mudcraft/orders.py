"""The orders in which a multiset of Mudcraft clicks reaches the target.

Read backwards from the target, a cell's last click must find it forest; its earlier clicks are free. Clicked
cells that do not touch cannot affect each other, so each connected group is worked out alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import comb
from operator import lt

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget

Undone = tuple[int, ...]  # for each cell of a group, how many of its clicks have been taken back
Click = tuple[int, int]  # a cell, and which of its clicks this is, from 1


def as_clicks(multiset: Mapping[int, int]) -> Clicks:
    return tuple(sorted(Counter(multiset).elements()))


def interleavings(groups: Iterable[tuple[int, int]]) -> int:
    """The orders of several groups together, given each one's number of clicks and of orders."""
    total, length = 1, 0
    for clicks, orders in groups:
        length += clicks
        if not (total := total * orders * comb(length, clicks)):
            break
    return total


class Orders:
    """`multiset` gives the clicks on each clicked cell, and must already suit the unclicked cells."""

    def __init__(self, puzzle: MudcraftPuzzle, multiset: Mapping[int, int], budget: Budget) -> None:
        self._groups = [_Group(puzzle, cells, multiset, budget) for cells in puzzle.board.parts(multiset)]
        self._length = sum(multiset.values())

    def count(self) -> int:
        smallest_first = sorted(
            self._groups, key=lambda group: group.length
        )  # one of them often has no order
        return interleavings((group.length, group.count()) for group in smallest_first)

    def shared_rules(self) -> tuple[list[tuple[Click, Click]], bool]:
        """The pairs of clicks that every order has this way round, without those that follow from others.

        And whether every order that keeps to them works. The multiset must have at least one.
        """
        found = [group.shared_rules() for group in self._groups]
        return [rule for rules, _ in found for rule in rules], all(are_enough for _, are_enough in found)

    def __iter__(self) -> Iterator[Clicks]:
        """Each order once. The multiset must have at least one."""
        states = [group.nothing for group in self._groups]
        undone: list[int] = []  # the clicks, last first
        branches = [self._next_clicks(states)]
        if not self._length:
            yield ()
        while branches:
            del undone[len(branches) - 1 :]
            if (cell := next(branches[-1], None)) is None:
                branches.pop()
                continue
            undone.append(cell)
            if len(undone) == self._length:
                yield tuple(reversed(undone))
            else:
                branches.append(self._next_clicks(states))

    def _next_clicks(self, states: list[Undone]) -> Iterator[int]:
        """The clicks that can be taken back next. While one is out, `states` has it taken back."""
        for at, group in enumerate(self._groups):
            before = states[at]
            for cell, after in group.steps(before):
                if group.can_finish(after):
                    states[at] = after
                    yield cell
            states[at] = before


class _Group:
    def __init__(
        self, puzzle: MudcraftPuzzle, cells: list[int], multiset: Mapping[int, int], budget: Budget
    ) -> None:
        place = {cell: at for at, cell in enumerate(cells)}
        self._budget = budget
        self._cells = cells
        self._times = tuple([multiset[cell] for cell in cells])
        self._forest = [cell in puzzle.target for cell in cells]
        self._near = [[place[n] for n in puzzle.board.neighbours(cell) if n in place] for cell in cells]
        self._finishes = {self._times: True}
        self.nothing: Undone = (0,) * len(cells)
        self.length = sum(self._times)

    def steps(self, undone: Undone) -> Iterator[tuple[int, Undone]]:
        for at, done in enumerate(undone):
            if done < self._times[at] and (
                done or self._forest[at] != sum([undone[other] for other in self._near[at]]) % 2
            ):
                yield self._cells[at], (*undone[:at], done + 1, *undone[at + 1 :])

    def count(self) -> int:
        layer = Counter({self.nothing: 1})
        for _ in range(self.length):
            following: Counter[Undone] = Counter()
            for undone, ways in layer.items():
                self._budget.check()
                for _, state in self.steps(undone):
                    following[state] += ways
            layer = following
        return layer.total()

    def shared_rules(self) -> tuple[list[tuple[Click, Click]], bool]:
        # For each click, as a place and how many of that cell's are undone with it: what must be undone
        # first.
        needs: dict[tuple[int, int], Undone] = {}
        states, refused = {self.nothing}, []
        waiting = [self.nothing]
        while waiting:
            undone = waiting.pop()
            following = {cell: state for cell, state in self.steps(undone) if self.can_finish(state)}
            for at, cell in enumerate(self._cells):
                if cell in following:
                    needs[at, undone[at] + 1] = tuple(
                        map(min, undone, needs.get((at, undone[at] + 1), undone))
                    )
                elif undone[at] < self._times[at]:
                    refused.append((at, undone))
            waiting += set(following.values()) - states
            states.update(following.values())
        rules = []
        for (at, done), needed in needs.items():
            direct = [(other, n) for other, n in enumerate(needed) if n]
            rules += [
                (self._click(at, done), self._click(other, n))
                for other, n in direct
                if other != at and all(needs[between][other] < n for between in direct)
            ]
        return rules, all(any(map(lt, undone, needs[at, undone[at] + 1])) for at, undone in refused)

    def _click(self, at: int, undone: int) -> Click:
        return self._cells[at], self._times[at] - undone + 1

    def can_finish(self, undone: Undone) -> bool:
        """A depth-first search, which seldom has to see much of the group."""
        path = [] if undone in self._finishes else [(undone, self.steps(undone))]
        while path:
            self._budget.check()
            state = next((state for _, state in path[-1][1] if self._finishes.get(state, True)), None)
            if state is None:
                self._finishes[path.pop()[0]] = False
            elif state in self._finishes:
                self._finishes.update((earlier, True) for earlier, _ in path)
                break
            else:
                path.append((state, self.steps(state)))
        return self._finishes[undone]
