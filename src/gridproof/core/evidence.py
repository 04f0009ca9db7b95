"""Finding the evidence for a claim. None of this is trusted: a mistake gives a certificate that fails."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from tempfile import gettempdir
from typing import NamedTuple

from gridproof.core.result import InternalFault
from gridproof.core.sat_solver import SatSolver
from gridproof.encoders.cnf import Clause, dimacs_lines
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier import folder, formulas
from gridproof.verifier.claims import Claim
from gridproof.verifier.formulas import Encoder, Formula
from gridproof.verifier.refutation import fault_in_refutation

MOST_LISTED = 100_000  # solutions in one certificate

Files = dict[str, bytes]  # by name


class Evidence(NamedTuple):
    claim: Claim  # with the name of its evidence, and the solutions that this needs
    files: Files
    cells: list[list[int]] | None = None  # for a kind that is not built in


def as_json(data: object, indent: int | None = None) -> bytes:
    return json.dumps(data, indent=indent).encode() + b"\n"


def argument(claim: Claim) -> Evidence:
    return Evidence(claim._replace(evidence="argument"), {})


def by_refutation(
    claim: Claim,
    formula_of: Callable[[Claim], Formula],
    compact: bool,
    budget: Budget,
    conflicts: int | None = None,
) -> Evidence | None:
    """None if it takes more than `conflicts`."""
    claim = claim._replace(evidence="refutation")
    if claim.count is None and claim.clicks == 0:  # nothing is shorter
        return Evidence(claim, {})
    formula = formula_of(claim)
    encoding = formula.encode()
    if (proof := refutation(encoding.variable_count, formula.clauses, budget, conflicts)) is None:
        return None
    if compact:
        return Evidence(claim, packed(proof))
    text = "".join(dimacs_lines(encoding, formula.clauses)), "\n".join([*proof, ""])
    return Evidence(
        claim, dict(zip((folder.FORMULA_FILE, folder.PROOF_FILE), map(str.encode, text), strict=True))
    )


def refutation(
    variables: int, clauses: Callable[[], Iterable[Clause]], budget: Budget, conflicts: int | None = None
) -> list[str] | None:
    # A fresh solver and no assumptions: a proof that was logged across several calls can be invalid.
    solver = SatSolver(variables, clauses(), budget, logs_proof=True)
    satisfiable = solver.solve(conflicts)
    if satisfiable:
        raise InternalFault("the certificate's formula has a model, so the search's claim is false")
    if satisfiable is None:
        return None
    # The solver logs to a temporary file, and never says if that could not be written.
    proof = solver.proof()
    if fault := fault_in_refutation(clauses(), _watched(proof, budget)):
        raise OSError(
            f"the solver's proof is cut short ({fault}); is the temporary folder {gettempdir()} full?"
        )
    return proof


def packed(proof: list[str]) -> Files:
    """Deleting a clause of the formula saves a checker little, so only the deletions of lemmas are kept."""
    lemmas, kept = set(), []
    for line in proof:
        literals = frozenset(line.removeprefix("d").split())
        if not line.startswith("d"):
            lemmas.add(hash(literals))
        if hash(literals) in lemmas:
            kept.append(line + "\n")
    return {folder.PACKED_PROOF_FILE: gzip.compress("".join(kept).encode(), 6, mtime=0)}


def of_another_kind(claim: Claim, encoder: Encoder, compact: bool, budget: Budget) -> Evidence:
    """A verifier cannot tell such a solution's variables from the solution, so they are found again here."""
    if claim.count == 0 and claim.puzzle.plain_impossibility():
        return argument(claim)
    if claim.count == 0 and claim.puzzle.seeks_shortest and claim.puzzle.most_clicks() is None:
        raise Stopped("the model has no most_clicks(), so no refutation can rule out every length")
    cells: list[list[int]] = []
    if claim.count or claim.name == "multiple":
        if (wanted := claim.count or 2) > MOST_LISTED:
            raise Stopped(f"it would have to list over {MOST_LISTED:,} solutions")
        encoding, solutions = formulas.encoding_for(claim, encoder)(), []
        solver = SatSolver(encoding.variable_count, encoding.clauses(), budget)
        while len(cells) < wanted:
            if (model := solver.model()) is None:
                raise InternalFault("the clauses have fewer solutions than the search found")
            solutions.append(encoding.solution_in(literals := encoding.cells_in(model)))
            cells.append([literal for literal in literals if literal > 0])
            solver.add([-literal for literal in literals])
        if any(map(claim.puzzle.fault_in, solutions)) or len(set(solutions)) < wanted:
            raise InternalFault("the clauses have a solution that is wrong, or is there twice")
        claim = claim._replace(solutions=tuple(solutions))
    if claim.count is None and claim.clicks is None:
        return Evidence(claim._replace(evidence="solutions"), {}, cells)
    evidence = by_refutation(
        claim, partial(formulas.formula_of_another_kind, encoder=encoder, cells=cells), compact, budget
    )
    assert evidence
    return evidence._replace(cells=cells)


def _watched(lines: list[str], budget: Budget) -> Iterator[str]:
    for number, line in enumerate(lines):
        if number % 256 == 0:
            budget.check()
        yield line
