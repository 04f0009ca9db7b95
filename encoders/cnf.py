"""The base class of the SAT encoders, and two cardinality constraints.

A variable is a number from 1 up. A literal is `v` for "variable v is true" or `-v` for "variable v is false".
A clause is a list of literals of which at least one must hold, so the empty clause can never be satisfied.
A model is a list of literals that satisfies every clause.

Comments give a clause as the implication that it stands for: [-a, -b, c] is "a and b -> c".

Stored certificates refer to the clauses and variables by number, so no encoder may change their order.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from gridproof.models.rules import Solution, as_solution

Clause = list[int]


class Encoding:
    """A formula whose variables are 1 to `variable_count`. Higher numbers are free for a caller's use."""

    variable_count = 0
    cells: Sequence[int]  # the variables that make up a solution; the others are auxiliary

    def clauses(self) -> Iterator[Clause]:
        """Yield the clauses one by one, and the same ones on every call: the rules, and then the clues."""
        yield from self.rules()
        for clauses in self.clues().values():
            yield from clauses

    def rules(self) -> Iterable[Clause]:
        """Yield the clauses that hold whatever the clues are."""
        return ()

    def clues(self) -> Mapping[Any, Iterable[Clause]]:
        """Return each clue's clauses, by the name that `Puzzle.without` knows it by."""
        return {}

    def fact(self, literal: int) -> str | None:
        """Return what a literal of `cells` says, such as "r1c2 = 3", or None if it has no words."""
        return None

    def decode(self, model: Iterable[int]) -> Any:
        """Return the solution that a solver's model stands for."""
        raise NotImplementedError

    def cells_in(self, model: Iterable[int]) -> list[int]:
        """Return the literal that a model gives each variable in `self.cells`.

        A solver leaves out a variable that is in no clause. Such a variable is taken to be false.
        """
        literals = set(model)
        return [variable if variable in literals else -variable for variable in self.cells]

    def solution_in(self, cells: list[int]) -> Solution:
        """Decode literals to a solution that can be compared and hashed.

        The argument `cells` is what `cells_in` returns: a signed literal for each variable in `self.cells`.
        """
        return as_solution(self.decode(cells))

    def legend(self) -> Iterator[str]:
        """Yield the comments of a DIMACS file, which say what the variables mean."""
        for variable in getattr(self, "cells", ()):
            try:
                fact = self.fact(variable)
            except (TypeError, LookupError):  # an older encoder may have a `fact` with another meaning
                return
            if isinstance(fact, str):
                yield " ".join(["fact", str(variable), *fact.split()])

    def new_variables(self, how_many: int) -> range:
        """Reserve the next `how_many` variables, and return them."""
        first = self.variable_count + 1
        self.variable_count += how_many
        return range(first, first + how_many)


def exactly_one(literals: Sequence[int]) -> Iterator[Clause]:
    """Say that exactly one of the literals holds, by the pairwise encoding."""
    yield list(literals)  # at least one holds
    for one, other in combinations(literals, 2):
        yield [-one, -other]  # no two hold together


def at_most(limit: int, literals: Sequence[int], counters: Sequence[Sequence[int]]) -> Iterator[Clause]:
    """Say that at most `limit` of the literals hold.

    The caller supplies `limit` fresh variables for each literal. They keep a running count in unary:
    `counters[i][k]` must be true if more than k of the literals 0 to i hold.

    This is the sequential counter of Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
    Constraints" (CP 2005).
    """
    if limit == 0:
        for literal in literals:
            yield [-literal]  # none holds
        return
    for literal, counter in zip(literals, counters, strict=True):
        yield [-literal, counter[0]]  # the literal holds -> count > 0
    for literal, (before, after) in zip(literals[1:], pairwise(counters), strict=True):
        for k in range(limit):
            yield [-before[k], after[k]]  # count > k before the literal -> count > k after it
            if k + 1 < limit:
                yield [-literal, -before[k], after[k + 1]]  # it holds and count > k -> count > k + 1
            else:
                yield [-literal, -before[k]]  # the count has reached the limit -> it does not hold


def highest_variable(clause: Clause) -> int:
    """Return the highest variable in the clause, or 0 if the clause is empty."""
    return max(max(clause), -min(clause)) if clause else 0
