"""Finding the evidence for a claim. None of this is trusted: a mistake gives a certificate that fails."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from tempfile import gettempdir
from typing import NamedTuple, TypeVar

from gridproof.core.result import InternalFault
from gridproof.core.sat_solver import SatSolver
from gridproof.encoders.cnf import Clause
from gridproof.encoders.dimacs import dimacs_lines
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.verifier import folder
from gridproof.verifier.claims import Claim
from gridproof.verifier.formulas import Formula
from gridproof.verifier.other_kinds import Encoder, encoding_for, formula_of_another_kind
from gridproof.verifier.refutation import fault_in_refutation

T = TypeVar("T")

MOST_LISTED = 100_000  # solutions in one certificate

Files = dict[str, bytes]  # by name


class Evidence(NamedTuple):
    """What goes into a certificate, beside the puzzle."""

    claim: Claim  # with the name of its evidence, and the solutions that this needs
    files: Files
    cells: list[list[int]] | None = None  # each solution's true cell variables, if the verifier needs them


def as_json(data: object, indent: int | None = None) -> bytes:
    """Return the content of a JSON file."""
    return json.dumps(data, indent=indent).encode() + b"\n"


def argument(claim: Claim) -> Evidence:
    """Return the evidence for a puzzle that is plainly impossible. The verifier repeats the argument."""
    return Evidence(claim._replace(evidence="argument"), {})


def by_refutation(
    claim: Claim,
    formula_of: Callable[[Claim], Formula],
    compact: bool,
    budget: Budget,
    conflicts: int | None = None,
) -> Evidence | None:
    """Refute the formula whose models would contradict the claim, and return the refutation as evidence.

    Return None if the solver needs more than `conflicts` conflicts. Compact evidence leaves the formula out.
    """
    claim = claim._replace(evidence="refutation")
    if claim.count is None and claim.clicks == 0:  # nothing is shorter
        return Evidence(claim, {})
    formula = formula_of(claim)
    encoding = formula.encode()
    proof = refutation(encoding.variable_count, formula.clauses, budget, conflicts)
    if proof is None:
        return None
    if compact:
        return Evidence(claim, packed(proof))
    formula_text = "".join(dimacs_lines(encoding, formula.clauses))
    proof_text = "".join(f"{line}\n" for line in proof)
    return Evidence(
        claim, {folder.FORMULA_FILE: formula_text.encode(), folder.PROOF_FILE: proof_text.encode()}
    )


def refutation(
    variables: int, clauses: Callable[[], Iterable[Clause]], budget: Budget, conflicts: int | None = None
) -> list[str] | None:
    """Return the checked lines of a DRAT refutation, or None if it needs over `conflicts` conflicts."""
    # A fresh solver and no assumptions: a proof that was logged across several calls can be invalid.
    solver = SatSolver(variables, clauses(), budget, logs_proof=True)
    satisfiable = solver.solve(conflicts)
    if satisfiable:
        raise InternalFault("the certificate's formula has a model, so the search's claim is false")
    if satisfiable is None:  # the solver has used up its conflicts
        return None
    proof = solver.proof()
    if fault := fault_in_refutation(clauses(), checking_budget(proof, budget)):
        raise proof_cut_short(fault)
    return proof


def proof_cut_short(fault: str) -> OSError:
    """Return the error for a proof that fails. A solver never says if it could not write its log."""
    return OSError(f"the solver's proof is cut short ({fault}); is the temporary folder {gettempdir()} full?")


def packed(proof: list[str]) -> Files:
    """Return a proof as a compressed file.

    Deleting a clause of the formula saves a checker little, so only the deletions of lemmas are kept.
    """
    lemmas = set()  # the hashes of their sets of literals
    kept = []
    for line in proof:
        clause = hash(frozenset(line.removeprefix("d").split()))
        if not line.startswith("d"):
            lemmas.add(clause)
        if clause in lemmas:
            kept.append(f"{line}\n")
    packed_proof = BytesIO()
    # Unlike this, `gzip.compress` may write the operating system's number into the header.
    with gzip.GzipFile(fileobj=packed_proof, mode="wb", compresslevel=6, mtime=0) as file:
        file.write("".join(kept).encode())
    return {folder.PACKED_PROOF_FILE: packed_proof.getvalue()}


def from_clauses(claim: Claim, encoder: Encoder, compact: bool, budget: Budget) -> Evidence:
    """Find evidence for any kind that has an encoder: the claimed solutions, and a refutation of others."""
    puzzle = claim.puzzle
    if claim.count == 0 and puzzle.plain_impossibility():
        return argument(claim)
    require_most_clicks(claim)
    claim, cells = with_cells(claim, encoder, budget)
    if claim.count is None and claim.clicks is None:  # two solutions show "multiple" by themselves
        return Evidence(claim._replace(evidence="solutions"), {}, cells)
    formula_of = partial(formula_of_another_kind, encoder=encoder, cells=cells)
    evidence = by_refutation(claim, formula_of, compact, budget)
    assert evidence
    return evidence._replace(cells=cells)


def require_most_clicks(claim: Claim) -> None:
    """Raise Stopped if the claim is that no solution exists, and no formula covers every length."""
    if claim.count == 0 and claim.puzzle.seeks_shortest and claim.puzzle.most_clicks() is None:
        raise Stopped("the model has no most_clicks(), so no refutation can rule out every length")


def require_listable(count: int) -> None:
    """Raise Stopped if there are too many solutions for a certificate to list."""
    if count > MOST_LISTED:
        raise Stopped(f"it would have to list over {MOST_LISTED:,} solutions")


def with_cells(claim: Claim, encoder: Encoder, budget: Budget) -> tuple[Claim, list[list[int]]]:
    """Find the solutions that a claim must list again. Return the claim, and their true cell variables.

    The verifier needs the variables to forbid a solution, and an encoder cannot derive them from a solution.
    """
    if not claim.count and claim.name != "multiple":
        return claim, []
    wanted = claim.count or 2  # "multiple" claims no count, and two solutions show it
    require_listable(wanted)
    encoding = encoding_for(claim, encoder)()
    solver = SatSolver(encoding.variable_count, encoding.clauses(), budget)
    solutions, cells = [], []
    for _ in range(wanted):
        model = solver.model()
        if model is None:
            raise InternalFault("the clauses have fewer solutions than the search found")
        literals = encoding.cells_in(model)
        solutions.append(encoding.solution_in(literals))
        cells.append([literal for literal in literals if literal > 0])
        solver.add([-literal for literal in literals])
    if any(map(claim.puzzle.fault_in, solutions)) or len(set(solutions)) < wanted:
        raise InternalFault("the clauses have a solution that is wrong, or is there twice")
    return claim._replace(solutions=tuple(solutions)), cells


def checking_budget(items: Iterable[T], budget: Budget) -> Iterator[T]:
    """Yield the items, and check the budget now and then."""
    for number, item in enumerate(items):
        if number % 256 == 0:
            budget.check()
        yield item
