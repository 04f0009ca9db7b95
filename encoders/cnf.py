"""Clauses in DIMACS terms, and the few general constraints that the encodings need."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from gridproof.models.puzzle import Solution, as_solution

Clause = list[int]  # -v means "variable v is false"


class Encoding:
    """A formula whose variables are 1 to `variable_count`. Higher numbers are free for a caller's use."""

    variable_count = 0
    cells: Sequence[int]  # the variables that make up a solution; the others are helpers

    def clauses(self) -> Iterator[Clause]:
        """The clauses, made as they are asked for, and the same each time."""
        raise NotImplementedError

    def decode(self, model: Iterable[int]) -> Any:
        """The solution in a solver's model, which is a list of literals."""
        raise NotImplementedError

    def cells_in(self, model: Iterable[int]) -> list[int]:
        """The literals that a model gives the cells. A solver leaves out a variable that is in no clause."""
        true = set(model)
        return [variable if variable in true else -variable for variable in self.cells]

    def solution_in(self, cells: list[int]) -> Solution:
        return as_solution(self.decode(cells))

    def legend(self) -> Iterator[str]:
        """Comments for a DIMACS file, which say what the variables mean."""
        return iter(())

    def new_variables(self, how_many: int) -> range:
        self.variable_count += how_many
        return range(self.variable_count - how_many + 1, self.variable_count + 1)


def highest_variable(clause: Clause) -> int:
    return max(max(clause), -min(clause)) if clause else 0


def exactly_one(literals: Sequence[int]) -> Iterator[Clause]:
    yield list(literals)
    for one, other in combinations(literals, 2):
        yield [-one, -other]


def at_most(limit: int, literals: Sequence[int], tallies: Sequence[Sequence[int]]) -> Iterator[Clause]:
    """`tallies[i][k]` holds if over k of the first i + 1 literals do.

    This is the sequential counter of Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
    Constraints" (CP 2005).
    """
    if limit == 0:
        yield from ([-literal] for literal in literals)
        return
    for literal, tally in zip(literals, tallies, strict=True):
        yield [-literal, tally[0]]
    for literal, (before, after) in zip(literals[1:], pairwise(tallies), strict=True):
        for k in range(limit):
            yield [-before[k], after[k]]
            yield [-literal, -before[k], after[k + 1]] if k + 1 < limit else [-literal, -before[k]]


def dimacs_lines(encoding: Encoding, clauses: Callable[[], Iterable[Clause]]) -> Iterator[str]:
    """The clauses are made twice, to count them and to write them, since all at once can take gigabytes."""
    yield from (f"c {comment}\n" for comment in encoding.legend())
    variables, number = encoding.variable_count, 0
    for clause in clauses():
        variables, number = max(variables, highest_variable(clause)), number + 1
    yield f"p cnf {variables} {number}\n"
    yield from (" ".join(map(str, [*clause, "0\n"])) for clause in clauses())
