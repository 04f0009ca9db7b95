"""DIMACS CNF, with comment lines that say what the variables mean."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from gridproof.core.registry import kind_of
from gridproof.encoders.cnf import Clause, Encoding
from gridproof.models.puzzle import Puzzle


def write(puzzles: Iterable[Puzzle], steps: int | None) -> Iterator[str]:
    (puzzle,) = puzzles
    encode = partial(kind_of(puzzle).exported_clauses, puzzle, steps)
    return dimacs_lines(encode(), lambda: encode().clauses())


def dimacs_lines(encoding: Encoding, clauses: Callable[[], Iterable[Clause]]) -> Iterator[str]:
    """The clauses are made twice, to count them and to write them, since all at once can take gigabytes."""
    yield from (f"c {comment}\n" for comment in encoding.legend())
    variables, number = encoding.variable_count, 0
    for clause in clauses():
        variables, number = max([variables, *map(abs, clause)]), number + 1
    yield f"p cnf {variables} {number}\n"
    yield from (" ".join(map(str, [*clause, "0\n"])) for clause in clauses())
