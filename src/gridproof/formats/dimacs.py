"""DIMACS CNF, with comment lines that say what the variables mean."""

from collections.abc import Iterable, Iterator
from functools import partial

from gridproof.core.registry import kind_of
from gridproof.encoders.cnf import dimacs_lines
from gridproof.models.puzzle import Puzzle


def write(puzzles: Iterable[Puzzle], steps: int | None) -> Iterator[str]:
    (puzzle,) = puzzles
    encode = partial(kind_of(puzzle).exported_clauses, puzzle, steps)
    return dimacs_lines(encode(), lambda: encode().clauses())
