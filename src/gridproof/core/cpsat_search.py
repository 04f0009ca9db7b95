"""The engine that any CP-SAT encoder gets: find the least total if there is one to find, then enumerate."""

from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from gridproof.core.registry import kind_of
from gridproof.core.result import InternalFault
from gridproof.core.search import P, Search
from gridproof.encoders.cpsat import CpSatEncoding
from gridproof.models.puzzle import Solution

if TYPE_CHECKING:
    from gridproof.encoders.cpsat import Values

_MOST_REPEATS = 50  # in a row, before the cells seen so far are blocked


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
            self._minimize(encoding)
            if self.best is None:
                return
            self.lower_bound = len(self.best)
            yield self.best
            encoding.model.add(encoding.total == len(self.best))
        yield from (solution for solution in self._listed(encoding) if solution != self.best)

    def _minimize(self, encoding: CpSatEncoding) -> None:
        from gridproof.core.cpsat_solver import minimize

        def improve(values: "Values") -> None:
            solution = encoding.solution_in(values)
            if len(solution) != values.value(encoding.total):
                raise InternalFault("the encoder's total is not the length of its solution")
            self.best = solution

        def on_bound(bound: int) -> None:
            self.lower_bound = bound

        objective = encoding.model.clone()
        objective.minimize(encoding.total)
        minimize(objective, self.budget, improve, on_bound)

    def _listed(self, encoding: CpSatEncoding) -> Iterator[Solution]:
        """CP-SAT repeats a solution for each setting of the helper variables, which may be without end."""

        from gridproof.core.cpsat_solver import each_solution

        def read(values: "Values") -> tuple[tuple[int, ...], Solution]:
            return tuple(map(values.value, encoding.cells)), encoding.solution_in(values)

        while True:
            seen: dict[tuple[int, ...], Solution] = {}
            repeats = 0
            with closing(each_solution(encoding.model, read, self.budget)) as found:
                for cells, solution in found:
                    if cells not in seen:
                        seen[cells], repeats = solution, 0
                        yield solution
                    elif seen[cells] != solution:
                        raise InternalFault("the encoder's cells do not tell two of its solutions apart")
                    elif (repeats := repeats + 1) > _MOST_REPEATS:
                        break
                else:
                    return
            if not encoding.cells:  # then there is just the one
                return
            encoding.model.add_forbidden_assignments(encoding.cells, list(seen))
