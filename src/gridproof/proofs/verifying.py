"""Checking a certificate. Nothing here calls the kernel, CP-SAT or a SAT solver."""

import errno
from itertools import zip_longest
from pathlib import Path
from typing import Any, cast

import dratify

from gridproof.formats import native
from gridproof.formats.dimacs import dimacs_lines
from gridproof.formats.json_values import DECODER
from gridproof.models.click_puzzles import LightsOut
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Clicks, Puzzle, Solution
from gridproof.models.validation import PuzzleError, plural, quoted
from gridproof.proofs import claims
from gridproof.proofs.claims import Claim, Formula
from gridproof.result import CertificateError, puzzle_id


def check_certificate(folder: Path) -> str:
    if not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "it is not a folder", str(folder))
    try:
        puzzle = native.puzzle_from(_json(folder / claims.PUZZLE_FILE, "puzzle"))
    except PuzzleError as error:
        raise CertificateError("puzzle", str(error)) from None
    claim = _claim(folder, puzzle)
    if claim.argued and not puzzle.plain_impossibility():
        raise CertificateError(
            "argument", "neither the sums of the clues nor the last click rule out a solution"
        )
    if formula := claim.formula(puzzle):
        _check_proof(_same_formula(folder / claims.FORMULA_FILE, formula), folder / claims.PROOF_FILE)
    if isinstance(puzzle, LightsOut):
        _check_algebra(folder / claims.ALGEBRA_FILE, puzzle, claim)
    return claim.statement(puzzle)


def _claim(folder: Path, puzzle: Puzzle) -> Claim:
    header = _json(folder / claims.CLAIM_FILE, "claim")
    name, version, shown = header.get("claim"), header.get("version"), claims.SOLUTIONS_SHOWN[puzzle.kind]
    if version != claims.CERTIFICATE_VERSION:
        raise CertificateError("claim", f"its version is {quoted(version)}, which this gridproof cannot read")
    if header.get("puzzle_id") != puzzle_id(puzzle):
        raise CertificateError("puzzle", "it is not the puzzle that the claim was made for")
    if not isinstance(name, str) or name not in shown:
        raise CertificateError("claim", f"it must be {' or '.join(shown)}, not {quoted(name)}")
    solutions = _solutions(folder / claims.SOLUTION_FILE, puzzle)
    if len(solutions) != shown[name]:
        needed = plural(shown[name], "solution")
        raise CertificateError("claim", f"{name!r} needs {needed}, and the certificate has {len(solutions)}")
    claim = Claim(name, solutions, argued=name == "none" and header.get("argued") is True)
    if header.get("clicks") != (len(solutions[0]) if name == "minimum" else None):
        raise CertificateError(
            "claim", f"it says {quoted(header.get('clicks'))} clicks, and the solution does not"
        )
    # People will quote the statement, so it must be true too. What follows a colon only explains it.
    if str(header.get("statement")).partition(":")[0] != claim.statement(puzzle).partition(":")[0]:
        raise CertificateError("claim", f"its statement should read {claim.statement(puzzle)!r}")
    return claim


def _solutions(path: Path, puzzle: Puzzle) -> tuple[Solution, ...]:
    element = str if isinstance(puzzle, Nonogram) else int
    solutions = _lists(_json(path, "solution").get("solutions"), element, "solution")
    for solution in solutions:
        if fault := puzzle.fault_in(solution):
            raise CertificateError("solution", fault)
        if isinstance(puzzle, LightsOut) and len(set(solution)) < len(solution):
            raise CertificateError("solution", "it clicks a cell twice, which no shortest solution does")
    if len(set(solutions)) < len(solutions):
        raise CertificateError("solution", "the same one is given twice")
    return solutions


def _lists(written: object, element: type, part: str) -> tuple[tuple[Any, ...], ...]:
    if not isinstance(written, list) or not all(
        isinstance(items, list) and all(type(item) is element for item in items) for items in written
    ):
        raise CertificateError(
            part, f"it must be written as lists of {'rows' if element is str else 'cells'}"
        )
    return tuple(map(tuple, written))


def _check_algebra(path: Path, puzzle: LightsOut, claim: Claim) -> None:
    from gridproof.proofs import null_space  # loads NumPy

    if not claim.solutions:
        (witness,) = _lists([_json(path, "argument").get("witness")], int, "argument")
        if fault := puzzle.fault_in_witness(witness):
            raise CertificateError("argument", f"the witness is wrong: {fault}")
        return
    basis = _lists(_json(path, "basis").get("null_basis"), int, "basis")
    if fault := null_space.fault_in_basis(puzzle, basis):
        raise CertificateError("basis", fault)
    for part in null_space.parts_of(basis):
        if len(part) > null_space.MOST_DIMENSIONS:
            raise CertificateError("basis", f"it has 2^{len(part)} sums, which are too many to weigh")
        if null_space.can_be_lightened(cast(Clicks, claim.solutions[0]), part):
            raise CertificateError("claim", "there is a shorter solution")


def _same_formula(path: Path, formula: Formula) -> str:
    """The formula as DIMACS, derived anew from puzzle and claim. The stored one must be the same."""
    clauses = list(formula.clauses())
    derived = [line for line in dimacs_lines(formula.encoding, clauses) if not line.startswith("c")]
    stored = (line.split() for line in _text(path, "formula").split("\n"))
    content = (words for words in stored if words and words[0] != "c")
    for number, (ours, theirs) in enumerate(zip_longest(map(str.split, derived), content)):
        if ours != theirs:
            where = f"clause {number}" if number else "header"
            raise CertificateError(
                "formula", f"its {where} is not what follows from the puzzle and the claim"
            )
    return "".join(derived)


def _check_proof(dimacs: str, path: Path) -> None:
    text = _text(path, "proof")
    try:
        outcome = dratify.check_proof(dratify.parse_dimacs(dimacs), text)
    except (ValueError, OverflowError) as error:
        raise CertificateError("proof", f"it is not DRAT: {error}") from None
    if not outcome.ok:
        raise CertificateError("proof", str(outcome.reason))


def _text(path: Path, part: str) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise CertificateError(part, f"{path.name} cannot be read: {error.strerror}") from None


def _json(path: Path, part: str) -> dict[str, Any]:
    text = _text(path, part)
    try:
        data = DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise CertificateError(part, f"{path.name} is not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise CertificateError(part, f"{path.name} must hold a JSON object")
    return data
