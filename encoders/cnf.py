"""Clauses in DIMACS terms, and the few general constraints that the encodings need."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

Clause = list[int]  # -v means "variable v is false"


class Encoding:
    """A formula whose variables are 1 to `variable_count`. Higher numbers are free for a caller's use."""

    variable_count = 0

    def clauses(self) -> Iterator[Clause]:
        """The clauses, made as they are asked for, and the same each time."""
        raise NotImplementedError

    def _new_variables(self, how_many: int) -> range:
        self.variable_count += how_many
        return range(self.variable_count - how_many + 1, self.variable_count + 1)


def exactly_one(literals: Sequence[int]) -> Iterator[Clause]:
    yield list(literals)
    for one, other in combinations(literals, 2):
        yield [-one, -other]


def at_most(limit: int, literals: Sequence[int], tallies: Sequence[Sequence[int]]) -> Iterator[Clause]:
    """A sequential counter (Sinz, 2005): `tallies[i][k]` holds if over k of the first i + 1 literals do."""
    if limit == 0:
        yield from ([-literal] for literal in literals)
        return
    for literal, tally in zip(literals, tallies, strict=True):
        yield [-literal, tally[0]]
    for literal, (before, after) in zip(literals[1:], pairwise(tallies), strict=True):
        for k in range(limit):
            yield [-before[k], after[k]]
            yield [-literal, -before[k], after[k + 1]] if k + 1 < limit else [-literal, -before[k]]
