"""Writes a formula in the DIMACS format, which SAT solvers and proof checkers read."""

from collections.abc import Callable, Iterable, Iterator

from gridproof.encoders.cnf import Clause, Encoding, highest_variable


def dimacs_lines(encoding: Encoding, clauses: Callable[[], Iterable[Clause]]) -> Iterator[str]:
    """Yield the lines of a DIMACS file: the encoding's legend, the header, and the clauses.

    `clauses` is passed apart from the encoding, since a certificate's formula adds clauses to the encoding's
    own. It is called twice, once to count for the header and once to write, because holding all the clauses
    at once can take gigabytes.
    """
    for comment in encoding.legend():
        yield f"c {comment}\n"
    variable_count = encoding.variable_count
    clause_count = 0
    for clause in clauses():
        variable_count = max(variable_count, highest_variable(clause))
        clause_count += 1
    yield f"p cnf {variable_count} {clause_count}\n"
    for clause in clauses():
        yield " ".join(map(str, [*clause, "0\n"]))
