"""Checking a certificate: read its claim, replay its solutions, and hold the claim to the evidence."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.lights_out import LightsOut
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle, Solution, as_solution, puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import decimal_digits, number_in, quoted
from gridproof.verifier import CertificateError, formulas, nonogram
from gridproof.verifier.claims import CERTIFICATE_VERSION, Claim
from gridproof.verifier.folder import (
    CLAIM_FILE,
    FORMULA_FILE,
    PACKED_PROOF_FILE,
    PROOF_FILE,
    PUZZLE_FILE,
    SOLUTION_FILE,
    Folder,
    list_of,
)
from gridproof.verifier.formulas import Encoder, Formula
from gridproof.verifier.refutation import require_refutation

# Each raises CertificateError, or returns the count that its evidence shows. A bare minimum needs none.
Check = Callable[[Folder, Claim], int | None]
# The model and the encoder of a kind that is not built in. They must come from the caller.
OtherKinds = Callable[[str], tuple[type[Puzzle], Encoder | None]]

_KEYS_OF_VERSION_1 = ("puzzle_id", "claim", "clicks", "argued", "statement")


def checked_claim(folder: Folder, other_kinds: OtherKinds) -> Claim:
    """Return the claim if it is true, and raise CertificateError otherwise."""
    files_read: set[str] = set()
    claim = _true_claim(folder._replace(on_read=files_read.add), other_kinds)
    # Another checker might accept such a file, and its reader would take that for a proof of the claim.
    for name, part in (FORMULA_FILE, "formula"), (PROOF_FILE, "proof"), (PACKED_PROOF_FILE, "proof"):
        if folder.has(name) and name not in files_read:
            raise CertificateError(part, f"{name} is no part of the evidence for this claim")
    return claim


def _true_claim(folder: Folder, other_kinds: OtherKinds) -> Claim:
    data, header = folder.data(PUZZLE_FILE, "puzzle"), folder.data(CLAIM_FILE, "claim")
    try:
        model, element, checks = _rules_of(str(data.get("kind")), other_kinds)
        puzzle = model.from_data(data)
    except PuzzleError as error:
        raise CertificateError("puzzle", str(error)) from None
    if header.get("puzzle_id") != puzzle_id(puzzle):
        raise CertificateError("puzzle", "it is not the puzzle that the claim was made for")
    claim = _claim(header, puzzle, _solutions(folder, puzzle, element))
    checks = {"argument": _count_by_argument, **checks}
    if claim.evidence not in checks:
        raise CertificateError("claim", f"its evidence must be {' or '.join(checks)}")
    if claim.evidence == "argument" and not puzzle.plain_impossibility():
        raise CertificateError(
            "argument", "neither the sums of the clues nor the last click rule out a solution"
        )
    _require_true_words(header, claim)
    if claim.count is None and claim.clicks == 0:  # nothing is shorter
        return claim
    count = checks[claim.evidence](folder, claim)
    if claim.count is not None and count != claim.count:
        shown = "no count" if count is None else f"a count of {decimal_digits(count, ',')}"
        raise CertificateError("claim", f"the evidence shows {shown}")
    return claim


def _rules_of(kind: str, other_kinds: OtherKinds) -> tuple[type[Puzzle], type | None, dict[str, Check]]:
    """The kind's model, what its solutions are lists of, and the evidence that it can have."""
    built_in: dict[str, tuple[type[Puzzle], type | None, dict[str, Check]]] = {
        Nonogram.kind: (
            Nonogram,
            str,
            {
                "solutions": lambda folder, claim: None,
                "refutation": partial(_count_by_refutation, formulas.nonogram_formula),
                "line logic": nonogram.count_by_line_logic,
                "sweep": nonogram.count_by_sweep,
            },
        ),
        MudcraftPuzzle.kind: (
            MudcraftPuzzle,
            int,
            {
                "refutation": partial(_count_by_refutation, formulas.mudcraft_formula),
                "sweep": _count_mudcraft,
            },
        ),
        LightsOut.kind: (LightsOut, int, {"algebra": _count_lights_out}),
    }
    if kind in built_in:
        return built_in[kind]
    model, encoder = other_kinds(kind)
    if encoder is None:
        raise PuzzleError(f"the kind {kind} has no encoder of clauses, and so no certificates")
    checks: dict[str, Check] = {"refutation": partial(_count_another_kind, encoder)}
    return model, None, checks if model.seeks_shortest else checks | {"solutions": checks["refutation"]}


def _solutions(folder: Folder, puzzle: Puzzle, element: type | None) -> tuple[Solution, ...]:
    written = list_of(list, folder.data(SOLUTION_FILE, "solution").get("solutions"), "solution")
    try:
        solutions = tuple(
            list_of(element, one, "solution") if element else as_solution(one) for one in written
        )
        fault = next(filter(None, map(puzzle.fault_in, solutions)), None)
        is_repeated = len(set(solutions)) < len(solutions)
    except (TypeError, LookupError, AttributeError, RecursionError, ArithmeticError) as error:
        fault, is_repeated = f"it is not in the form of a solution ({error})", False
    if fault or is_repeated:
        raise CertificateError("solution", fault or "the same one is given twice")
    return solutions


def _claim(header: dict[str, Any], puzzle: Puzzle, solutions: tuple[Solution, ...]) -> Claim:
    version, name = header.get("version"), header.get("claim")
    if type(version) is not int or not 1 <= version <= CERTIFICATE_VERSION:
        raise CertificateError("claim", f"its version is {quoted(version)}, which this gridproof cannot read")
    count, evidence = header.get("count"), header.get("evidence")
    if version == 1:  # it had neither, and only one kind of evidence for each claim
        count = "0" if name == "none" else "1" if name == "unique" else None
        evidence = {LightsOut.kind: "algebra"}.get(
            puzzle.kind, "solutions" if name == "multiple" else "refutation"
        )
        evidence = "argument" if name == "none" and header.get("argued") is True else evidence
    if count is not None and not (isinstance(count, str) and re.fullmatch("[0-9]{1,400000}", count)):
        raise CertificateError("claim", f"its count must be a string of digits, not {quoted(count)}")
    claim = Claim(puzzle, solutions, None if count is None else number_in(count), str(evidence))
    fewest = {"none": 0, "multiple": 2}.get(claim.name, 1)
    if len(solutions) < fewest or (claim.count is not None and len(solutions) > claim.count):
        raise CertificateError(
            "claim", f"it does not go with the {len(solutions):,} solutions that are shown"
        )
    if claim.clicks is not None and len(set(map(len, solutions))) > 1:
        raise CertificateError("solution", "they differ in length, so not all are shortest")
    return claim


def _require_true_words(header: dict[str, Any], claim: Claim) -> None:
    """People will quote the claim's file, so it must say nothing but what is checked."""
    true = claim.header()
    keys = _KEYS_OF_VERSION_1 if header["version"] == 1 else true.keys() - {"version"}
    if unknown := header.keys() - {"version", *keys}:
        raise CertificateError("claim", f"it says {quoted(min(unknown))}, which is no part of a claim")
    for key in sorted(keys):
        if header.get(key) != true[key] or type(header.get(key)) is not type(true[key]):
            raise CertificateError(
                "claim", f"its {key} should read {true[key]!r}, not {quoted(header.get(key))}"
            )


def _count_by_argument(folder: Folder, claim: Claim) -> int:
    """The model itself has said why there is no solution."""
    if claim.solutions:
        raise CertificateError("argument", "it goes only with the claim that there is no solution")
    return 0


def _count_by_refutation(formula_of: Callable[[Claim], Formula], folder: Folder, claim: Claim) -> int:
    """The formula says that there is a shorter solution, or one that the claim does not list."""
    require_refutation(folder, formula_of(claim))
    return len(claim.solutions)


def _count_another_kind(encoder: Encoder, folder: Folder, claim: Claim) -> int | None:
    written = list_of(list, folder.data(SOLUTION_FILE, "solution").get("cells"), "solution")
    cells = [list_of(int, variables, "solution") for variables in written]
    try:
        formula = formulas.formula_of_another_kind(claim, encoder, cells)
    except (TypeError, LookupError, StopIteration) as error:
        raise CertificateError("solution", f"its cells cannot be decoded ({error!r})") from None
    return None if claim.evidence == "solutions" else _count_by_refutation(lambda _: formula, folder, claim)


def _count_mudcraft(folder: Folder, claim: Claim) -> int:
    from gridproof.verifier.mudcraft import count_by_parity_table  # it loads NumPy

    return count_by_parity_table(folder, claim)


def _count_lights_out(folder: Folder, claim: Claim) -> int:
    from gridproof.verifier.lightsout import count_by_algebra  # it loads NumPy

    return count_by_algebra(folder, claim)
