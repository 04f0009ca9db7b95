"""Checking a certificate. Nothing here calls the kernel, CP-SAT or a SAT solver."""

import errno
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, cast

from gridproof.core.result import CertificateError
from gridproof.encoders.cnf import Clause
from gridproof.formats import native
from gridproof.formats.json_values import DECODER
from gridproof.models.click_puzzles import LightsOut
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Clicks, Puzzle, Solution, puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import plural, quoted
from gridproof.proofs import claims
from gridproof.proofs.claims import Claim, Formula
from gridproof.proofs.refutation import fault_in_refutation

_DIFFERS = "is not what follows from the puzzle and the claim"


def check_certificate(folder: Path) -> str:
    if not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "it is not a folder", str(folder))
    try:
        puzzle = native.puzzle_from(_json(folder / claims.PUZZLE_FILE, "puzzle"))
    except PuzzleError as error:
        raise CertificateError("puzzle", str(error)) from None
    claim = _claim(folder, puzzle)
    if formula := claim.formula(puzzle):
        clauses = _same_clauses(folder / claims.FORMULA_FILE, formula)
        proof = _lines(folder / claims.PROOF_FILE, "proof")
        if fault := fault_in_refutation(formula.encoding.variable_count, clauses, proof):
            raise CertificateError("proof", fault)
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
    if claim.argued and not puzzle.plain_impossibility():
        raise CertificateError(
            "argument", "neither the sums of the clues nor the last click rule out a solution"
        )
    # People will quote the file, so every word of it must be true.
    true_header = claim.header(puzzle)
    if unknown := header.keys() - true_header.keys():
        raise CertificateError("claim", f"it says {quoted(min(unknown))}, which is no part of a claim")
    for key, value in true_header.items():
        if header.get(key) != value:
            raise CertificateError("claim", f"its {key} should read {value!r}, not {quoted(header.get(key))}")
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


def _same_clauses(path: Path, formula: Formula) -> Iterator[Clause]:
    """The clauses, derived anew from puzzle and claim. The stored ones must be the same."""
    stored = (words for words in map(str.split, _lines(path, "formula")) if words and words[0] != "c")
    header, number = next(stored, None), 0
    for number, (clause, words) in enumerate(zip_longest(formula.clauses(), stored), 1):
        if clause is None or words != [*map(str, clause), "0"]:
            raise CertificateError("formula", f"its clause {number} {_DIFFERS}")
        yield clause
    if header != ["p", "cnf", str(formula.encoding.variable_count), str(number)]:
        raise CertificateError("formula", f"its header {_DIFFERS}")


def _lines(path: Path, part: str) -> Iterator[str]:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            yield from file
    except OSError as error:
        raise CertificateError(part, f"{path.name} cannot be read: {error.strerror}") from None


def _json(path: Path, part: str) -> dict[str, Any]:
    text = "".join(_lines(path, part))
    try:
        data = DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise CertificateError(part, f"{path.name} is not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise CertificateError(part, f"{path.name} must hold a JSON object")
    return data
