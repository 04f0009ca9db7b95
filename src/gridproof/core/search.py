"""What every engine offers for every kind of puzzle: find a solution, find another, count."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import inf
from types import GeneratorType
from typing import Generic, TypeVar

from gridproof.core.result import InternalFault
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution
from gridproof.system.budget import Budget

P = TypeVar("P", bound=Puzzle, covariant=True)


class Search(Generic[P]):
    """One engine at work on one puzzle. For a click puzzle, "solution" means a shortest one.

    The attributes hold what has been established so far, and stay true if the search is stopped.
    """

    engine: str  # its name
    counts_without_listing = False  # whether the engine has a `count` of its own
    why_none = "a complete search found no solution"  # the reason, if the verdict is `none`
    witness: tuple[int, ...] | None = None  # Lights Out cells whose parity shows that there is no solution
    at_least = 0  # solutions known to exist
    line_solvable: bool | None = None  # whether line logic alone solves a nonogram
    lower_bound: int | None = None  # on the clicks
    best: Solution | None = None  # the shortest so far, not yet proved shortest

    def __init__(self, puzzle: P, budget: Budget, solver: str | None = None) -> None:
        self.puzzle = puzzle
        self.solver = solver  # the name of a python-sat solver, for the engine sat; None means the default
        self.budget = budget
        self._found = 0
        self._given: set[Solution] = set()
        self._remaining: Iterator[Solution] | None = None

    def solutions(self) -> Iterator[Solution]:
        """Yield each solution once. This is the method that an engine writes.

        By ending, it claims that there are no more. At a limit it must raise Stopped instead. If the puzzle
        seeks the shortest, it must set `lower_bound` to the least length before it yields a solution.
        """
        raise NotImplementedError

    def is_plainly_impossible(self) -> bool:
        """Tell whether the puzzle itself knows that it has no solution, and keep its reason.

        An engine should ask this before it searches. For example, a nonogram whose rows and columns have
        different totals of filled cells is a pigeonhole problem, which is hard for a SAT solver.
        """
        if reason := self.puzzle.plain_impossibility():
            self.why_none = reason
        return bool(reason)

    def another(self) -> Solution | None:
        """Return a checked solution that was not returned before, or None if there is provably no other."""
        if self._remaining is None:
            self._remaining = self.solutions()
        solution = next(self._remaining, None)
        if solution is not None:
            self.require_valid(solution)
            if self.puzzle.seeks_shortest and len(solution) != self.lower_bound:
                raise InternalFault(f"the {self.engine} engine's solution does not have the least length")
            # If the count comes from listing the solutions, a repeat would make it too high.
            if not self.counts_without_listing:
                if solution in self._given:
                    raise InternalFault(f"the {self.engine} engine gave the same solution twice")
                self._given.add(solution)
            self._found += 1
            self.at_least = max(self.at_least, self._found)
        return solution

    def count(self, enough: float = inf) -> int:
        """Count the solutions, including those that `another` has returned.

        The count may stop early once it reaches `enough`. So a result below `enough` is exact, and any other
        result is only a lower bound.
        """
        while self._found < enough and self.another() is not None:
            self.budget.check()
        return self._found

    def multisets(self) -> Mapping[Solution, int]:
        """Return each multiset of clicks, sorted, with the number of solutions that are orders of it.

        Call this only after all solutions have been counted. An engine that counts without listing must
        override it.
        """
        assert not self.counts_without_listing
        return Counter(tuple(sorted(solution)) for solution in self._given)

    def close(self) -> None:
        """Free the engine's memory now: the suspended generator and this object keep each other alive."""
        remaining, self._remaining = self._remaining, None
        if isinstance(remaining, GeneratorType):
            remaining.close()

    def require_valid(self, solution: Solution) -> None:
        """Raise InternalFault unless the solution passes the puzzle's own checker."""
        if fault := self.puzzle.fault_in(solution):
            raise InternalFault(f"the {self.engine} engine gave a wrong solution: {fault}")
