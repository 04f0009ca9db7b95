"""The engine that every CP-SAT encoder gets: find the least total if one is sought, and then enumerate.

The total is the encoding's expression for the length of a solution, such as its number of clicks.
"""

from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from gridproof.core.registry import kind_of
from gridproof.core.result import InternalFault
from gridproof.core.search import P, Search
from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.rules import Solution

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values

_MOST_REPEATS_IN_A_ROW = 50

_CellValues = tuple[int, ...]  # a value for each of `encoding.cells`, the variables that make up a solution


class CpSatSearch(Search[P]):
    engine = "cpsat"

    def solutions(self) -> Iterator[Solution]:
        if self.is_plainly_impossible():
            return
        encoder = kind_of(self.puzzle).cpsat
        assert encoder
        self.lower_bound = 0 if self.puzzle.seeks_shortest else None
        encoding = encoder(self.puzzle)
        # With an objective, CP-SAT would show only ever better solutions.
        encoding.model.clear_objective()  # type: ignore[no-untyped-call]
        if self.puzzle.seeks_shortest:
            self._find_a_shortest(encoding)
            if self.best is None:
                return
            self.lower_bound = len(self.best)
            yield self.best
            encoding.model.add(encoding.total == len(self.best))
        # `best` has been yielded already, or is None if the puzzle does not seek the shortest.
        yield from (solution for solution in self._all_solutions(encoding) if solution != self.best)

    def _find_a_shortest(self, encoding: CpSatEncoding) -> None:
        """Minimise the total. Keep `best` and `lower_bound` up to date, in case the search is stopped."""
        from gridproof.core.cpsat_solver import minimize

        def on_solution(values: "Values") -> None:
            solution = encoding.solution_in(values)
            if len(solution) != values.value(encoding.total):
                raise InternalFault("the encoder's total is not the length of its solution")
            self.best = solution

        def on_bound(bound: int) -> None:
            self.lower_bound = bound

        with_objective = encoding.model.clone()
        with_objective.minimize(encoding.total)
        minimize(with_objective, self.budget, on_solution, on_bound)

    def _all_solutions(self, encoding: CpSatEncoding) -> Iterator[Solution]:
        """Yield each solution once.

        CP-SAT repeats a solution for each setting of the helper variables, which may be almost without end.
        So after many repeats in a row, the solutions seen so far are forbidden and the search starts again.
        """
        from gridproof.core.cpsat_solver import each_solution

        def read(values: "Values") -> tuple[_CellValues, Solution]:
            return tuple(map(values.value, encoding.cells)), encoding.solution_in(values)

        while True:
            seen: dict[_CellValues, Solution] = {}
            repeats = 0
            with closing(each_solution(encoding.model, read, self.budget)) as enumeration:
                for cells, solution in enumeration:
                    if cells not in seen:
                        seen[cells] = solution
                        repeats = 0
                        yield solution
                    elif seen[cells] != solution:
                        raise InternalFault("the encoder's cells do not tell two of its solutions apart")
                    else:
                        repeats += 1
                        if repeats > _MOST_REPEATS_IN_A_ROW:
                            break
            is_complete = repeats <= _MOST_REPEATS_IN_A_ROW
            if is_complete or not encoding.cells:  # without cells there can be only one solution
                return
            encoding.model.add_forbidden_assignments(encoding.cells, list(seen))
