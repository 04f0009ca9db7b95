"""What every engine offers for every kind of puzzle: find a solution, find another, count."""

from collections.abc import Iterator
from math import inf
from typing import Generic, TypeVar

from gridproof.models.puzzle import Puzzle, Solution
from gridproof.result import InternalFault
from gridproof.solvers.budget import Budget

P = TypeVar("P", bound=Puzzle, covariant=True)


class Search(Generic[P]):
    """One engine at work on one puzzle. For a click puzzle, "solution" means a shortest one.

    The attributes hold what has been established so far, and stay true if the search is stopped.
    """

    engine: str
    counts_without_listing = False
    why_none = "a complete search found no solution"
    witness: tuple[int, ...] | None = None  # cells whose parity shows that there is none
    at_least = 0  # solutions known to exist
    line_solvable: bool | None = None
    lower_bound: int | None = None  # on the clicks
    best: Solution | None = None  # the shortest so far, not yet proved shortest

    def __init__(self, puzzle: P, budget: Budget) -> None:
        self.puzzle = puzzle
        self.budget = budget
        self._found = 0
        self._remaining: Iterator[Solution] | None = None

    def solutions(self) -> Iterator[Solution]:
        """Each solution once. To end is to claim that there are no more; a limit raises Stopped instead."""
        raise NotImplementedError

    def another(self) -> Solution | None:
        """A checked solution that was not returned before, or None if there is provably no other."""
        if self._remaining is None:
            self._remaining = self.solutions()
        solution = next(self._remaining, None)
        if solution is not None:
            self.require_valid(solution)
            self._found += 1
            self.at_least = max(self.at_least, self._found)
        return solution

    def count(self, enough: float = inf) -> int:
        """The number of solutions; or, if there are `enough`, any number between that and the truth."""
        while self._found < enough and self.another() is not None:
            self.budget.check()
        return self._found

    def close(self) -> None:
        """Free the engine's memory now: the suspended generator and this object keep each other alive."""
        self._remaining = None

    def require_valid(self, solution: Solution) -> None:
        if fault := self.puzzle.fault_in(solution):
            raise InternalFault(f"the {self.engine} engine gave a wrong solution: {fault}")
