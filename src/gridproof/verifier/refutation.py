"""Checking a DRAT refutation. Only steps that follow by unit propagation are accepted, so no RAT step is."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from gridproof.encoders.cnf import Clause, highest_variable
from gridproof.verifier import CertificateError
from gridproof.verifier._unit_propagation import Checker
from gridproof.verifier.folder import FORMULA_FILE, PACKED_PROOF_FILE, PROOF_FILE, Folder
from gridproof.verifier.formulas import Formula

_DIFFERS = "is not what follows from the puzzle and the claim"


def require_refutation(folder: Folder, formula: Formula) -> None:
    """A compact certificate has only the packed proof.

    Another also stores the formula, for other checkers.
    """
    if folder.has(PACKED_PROOF_FILE) and not folder.has(FORMULA_FILE):
        require_packed_refutation(folder, formula.clauses())
    elif fault := fault_in_refutation(_as_stored(folder, formula), folder.lines(PROOF_FILE, "proof")):
        raise CertificateError("proof", fault)


def require_packed_refutation(folder: Folder, clauses: Iterable[Clause]) -> None:
    if fault := fault_in_refutation(clauses, folder.lines(PACKED_PROOF_FILE, "proof")):
        raise CertificateError("proof", fault)


def fault_in_refutation(clauses: Iterable[Clause], proof: Iterable[str]) -> str | None:
    """Why the lines of `proof` do not show that the clauses have no model; None if they do."""
    checker = Checker()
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
            return f"line {number} is not a clause over the formula's variables, closed by 0"
        if not deletes and not clause:
            return None
    return "it ends before the empty clause"


def _as_stored(folder: Folder, formula: Formula) -> Iterator[Clause]:
    """The clauses, derived anew from puzzle and claim. The stored ones must be the same."""
    lines = map(str.split, folder.lines(FORMULA_FILE, "formula"))
    stored = (words for words in lines if words and words[0] != "c")
    header, variables, number = next(stored, None), formula.encode().variable_count, 0
    for number, (clause, words) in enumerate(zip_longest(formula.clauses(), stored), 1):
        if clause is None or words != [*map(str, clause), "0"]:
            raise CertificateError("formula", f"its clause {number} {_DIFFERS}")
        variables = max(variables, highest_variable(clause))
        yield clause
    if header != ["p", "cnf", str(variables), str(number)]:
        raise CertificateError("formula", f"its header {_DIFFERS}")
