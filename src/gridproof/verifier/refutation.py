"""Checking a refutation, which proves that a formula is unsatisfiable.

A proof in text DRAT is a list of clauses, the lemmas, that ends with the empty clause. A lemma C is accepted
only by reverse unit propagation (RUP): with every literal of C set to false, unit propagation on the formula
and the earlier lemmas must reach a conflict. Every model of the formula then satisfies C. Nothing satisfies
the empty clause, so the formula has no model.

A line that starts with `d` deletes a clause, which can only make later lemmas harder to accept. DRAT also
allows RAT steps, which need not follow from the formula. They are rejected here.
"""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from gridproof.encoders.cnf import Clause, highest_variable
from gridproof.utilities import compiled
from gridproof.verifier import CertificateError
from gridproof.verifier.folder import FORMULA_FILE, LRAT_FILE, PACKED_PROOF_FILE, PROOF_FILE, Folder
from gridproof.verifier.formulas import Formula
from gridproof.verifier.lrat import before_closing_zero, fault_in_lrat, proof_lines

HAS_COMPILED_CHECKER = compiled.is_usable("gridproof.verifier._unit_propagation")

if TYPE_CHECKING or HAS_COMPILED_CHECKER:
    from gridproof.verifier._unit_propagation import Checker
else:
    from gridproof.verifier.plain_checker import Checker

_DIFFERS = "is not what follows from the puzzle and the claim"


def require_refutation(folder: Folder, formula: Formula) -> None:
    """Raise CertificateError unless the certificate's proof refutes the formula.

    A compact certificate has only the packed (gzipped) proof. Any other stores the formula too, for other
    checkers, and has a proof in LRAT, in DRAT or in both. Each of these must hold.
    """
    if folder.has(PACKED_PROOF_FILE) and not folder.has(FORMULA_FILE):
        require_packed_refutation(folder, formula.clauses())
        return
    clauses = _clauses_compared_with_file(folder, formula)
    if folder.has(LRAT_FILE):
        if fault := fault_in_lrat(clauses, folder.read_lines(LRAT_FILE, "proof")):
            raise CertificateError("proof", fault)
        if not folder.has(PROOF_FILE):
            return
        clauses = formula.clauses()
    if fault := fault_in_refutation(clauses, folder.read_lines(PROOF_FILE, "proof")):
        raise CertificateError("proof", fault)


def require_packed_refutation(folder: Folder, clauses: Iterable[Clause]) -> None:
    """Raise CertificateError unless the certificate's compressed proof refutes the clauses."""
    if fault := fault_in_refutation(clauses, folder.read_lines(PACKED_PROOF_FILE, "proof")):
        raise CertificateError("proof", fault)


def fault_in_refutation(clauses: Iterable[Clause], proof: Iterable[str]) -> str | None:
    """Say why the lines of `proof` do not refute the clauses. Return None if they do."""
    checker = Checker()
    for clause in clauses:
        checker.assume(clause)  # adds a clause of the formula, which needs no proof
    for number, words in proof_lines(proof):
        try:
            if words[0] == "d":
                checker.forget(before_closing_zero(words[1:]))
                continue
            lemma = before_closing_zero(words)
            follows = checker.derive(lemma)
        except (ValueError, TypeError):  # the checker also raises these, for a literal that is out of range
            return f"line {number} is not a clause over the formula's variables, closed by 0"
        if not follows:
            return f"line {number} does not follow by unit propagation"
        if not lemma:
            return None
    return "it ends before the empty clause"


def _clauses_compared_with_file(folder: Folder, formula: Formula) -> Iterator[Clause]:
    """Yield the formula's clauses, and raise CertificateError unless formula.cnf holds exactly the same.

    The proof is checked against the clauses that are derived here. The comparison makes sure that another
    checker, which reads the file, checks the same formula.
    """
    stored_lines = filter(None, map(str.split, folder.read_lines(FORMULA_FILE, "formula")))
    header = _header_after_comments(stored_lines)
    variable_count = formula.encode().variable_count
    clause_count = 0
    for clause, stored_words in zip_longest(formula.clauses(), stored_lines):
        clause_count += 1
        if clause is None or stored_words != [*map(str, clause), "0"]:
            raise CertificateError("formula", f"its clause {clause_count} {_DIFFERS}")
        variable_count = max(variable_count, highest_variable(clause))
        yield clause
    if header != ["p", "cnf", str(variable_count), str(clause_count)]:
        raise CertificateError("formula", f"its header {_DIFFERS}")


def _header_after_comments(lines: Iterator[list[str]]) -> list[str] | None:
    """Read the comments at the start of formula.cnf, and return the words of the next line, if any.

    Checkers differ on where a comment ends. drat-trim, for one, takes the first "cnf" that it meets for the
    header, and what follows for clauses. So no comment may have those letters, or come after the header.
    """
    for words in lines:
        if words[0] != "c":
            return words
        if any("cnf" in word for word in words):
            raise CertificateError("formula", "another checker could take one of its comments for the header")
    return None
