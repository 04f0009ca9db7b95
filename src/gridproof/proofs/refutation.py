"""Checking a DRAT refutation. Only steps that follow by unit propagation are accepted, so no RAT step is."""

from collections.abc import Iterable

from gridproof.encoders.cnf import Clause
from gridproof.proofs._unit_propagation import Checker


def fault_in_refutation(variables: int, clauses: Iterable[Clause], proof: Iterable[str]) -> str | None:
    """Why the lines of `proof` do not show that the clauses have no model; None if they do."""
    checker = Checker(variables)
    for clause in clauses:
        checker.assume(clause)
    for number, line in enumerate(proof, 1):
        words = line.split()
        if not words or words[0] == "c":
            continue
        deletes = words[0] == "d"
        try:
            *clause, end = map(int, words[deletes:])
            if end != 0:
                raise ValueError
            if deletes:
                checker.forget(clause)
            elif not checker.derive(clause):
                return f"line {number} does not follow by unit propagation"
        except (ValueError, TypeError):
            return f"line {number} is not a clause over the formula's {variables:,} variables, closed by 0"
        if not deletes and not clause:
            return None
    return "it ends before the empty clause"
