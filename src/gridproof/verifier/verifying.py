"""Checking a certificate, from its files to its claim.

1. The puzzle must be well formed, and must have the `puzzle_id` that the claim names.
2. Each listed solution must obey the puzzle's rules, and they must all differ. So there are at least that
   many solutions, and a click puzzle's minimum is at most their length.
3. Every field of claim.json must be what follows from the puzzle, the solutions, the count and the evidence.
4. The evidence must show the other bound: that no solution is shorter, and that the count is exact.
5. There must be no formula or proof that step 4 has not read.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from gridproof.models.click_rules import MudcraftRules
from gridproof.models.lights_out_rules import LightsOutRules
from gridproof.models.nonogram_rules import NonogramRules
from gridproof.models.rules import Rules, Solution, as_solution, puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import decimal_digits, parse_integer, quoted
from gridproof.verifier import CertificateError, formulas, nonogram
from gridproof.verifier.claims import CERTIFICATE_VERSION, Claim
from gridproof.verifier.folder import (
    ALGEBRA_FILE,
    CLAIM_FILE,
    FORMULA_FILE,
    LRAT_FILE,
    PACKED_PROOF_FILE,
    PROOF_FILE,
    PUZZLE_FILE,
    SOLUTION_FILE,
    SWEEP_FILE,
    Folder,
    list_of,
)
from gridproof.verifier.formulas import Formula
from gridproof.verifier.refutation import require_refutation

# A check of one sort of evidence. It raises CertificateError, or returns the count that the evidence shows,
# if any. That count is ignored if the claim states no count.
EvidenceCheck = Callable[[Folder, Claim], int | None]
Checks = dict[str, EvidenceCheck]  # by the name of the evidence. Any kind may also have an "argument"
# A function that makes the puzzle of puzzle.json. For a kind that is not built in, it also returns the checks
# from other_kinds.py. The code of both must come from the caller, and never from the certificate.
PuzzleReader = Callable[[Mapping[str, object]], tuple[Rules, Checks]]
Header = Mapping[str, object]  # the content of claim.json

# The keys that claim.json has, besides "version", in certificates of the first version.
_KEYS_OF_VERSION_1 = ("puzzle_id", "claim", "clicks", "argued", "statement")
_FIXED_EVIDENCE_OF_VERSION_1 = {LightsOutRules.kind: "algebra"}  # by kind
_COUNT_PATTERN = "[0-9]{1,400000}"  # the length is limited, since parsing a huge number is slow
_FEWEST_SOLUTIONS_SHOWN = {"none": 0, "unique": 1, "minimum": 1, "multiple": 2}  # by the claim's name
# The files that other checkers can read, each with the part of the certificate that it is.
_STANDARD_FILES = {
    FORMULA_FILE: "formula",
    PROOF_FILE: "proof",
    PACKED_PROOF_FILE: "proof",
    LRAT_FILE: "proof",
}


class _Kind(NamedTuple):
    """What the verifier knows about a kind of puzzle."""

    item_type: type | None  # what a solution is a list of; None for a kind that is not built in
    checks: Checks


def checked_claim(folder: Folder, read_puzzle: PuzzleReader) -> Claim:
    """Return a certificate's claim if the certificate proves it, and raise CertificateError otherwise."""
    files_read: set[str] = set()
    folder = folder._replace(on_read=files_read.add)
    puzzle_data = folder.read_json(PUZZLE_FILE, "puzzle")
    header = folder.read_json(CLAIM_FILE, "claim")
    try:
        puzzle, other_checks = read_puzzle(puzzle_data)
    except PuzzleError as error:
        raise CertificateError("puzzle", str(error)) from None
    if header.get("puzzle_id") != puzzle_id(puzzle):
        raise CertificateError("puzzle", "it is not the puzzle that the claim was made for")

    kind = _kind_of(puzzle, other_checks)
    solutions = _read_valid_solutions(folder, puzzle, kind.item_type)
    claim = _parse_claim(header, puzzle, solutions)
    check_evidence = _choose_check(claim, kind)
    _require_exact_header(header, claim)
    _require_evidence(folder, claim, check_evidence)

    # Another checker might accept an unused file, and its reader would take that for a proof of the claim.
    for name, part in _STANDARD_FILES.items():
        if folder.has(name) and name not in files_read:
            raise CertificateError(part, f"{name} is no part of the evidence for this claim")
    return claim._replace(methods=_methods_used(folder, claim, files_read))


def _methods_used(folder: Folder, claim: Claim, files_read: set[str]) -> tuple[str, ...]:
    """Return the methods by which the evidence was checked, as keys of `claims.METHODS`."""
    methods = []
    if claim.evidence == "algebra" and ALGEBRA_FILE in files_read:
        is_witness = not claim.solutions and "witness" in folder.read_json(ALGEBRA_FILE, "argument")
        if not is_witness:
            methods.append("recomputation")
    elif claim.evidence == "line logic" or SWEEP_FILE in files_read:
        methods.append("recomputation")
    if not files_read.isdisjoint(_STANDARD_FILES):
        methods.append("refutation")
    return tuple(methods) or ("direct",)


def _kind_of(puzzle: Rules, other_checks: Checks) -> _Kind:
    """Return a puzzle's kind. Built-in ones are listed here, so that no caller can replace their checks."""
    nonogram_checks: Checks = {
        "solutions": _show_no_count,
        "refutation": partial(_count_by_refutation, formulas.nonogram_formula),
        "line logic": nonogram.count_by_line_logic,
        "sweep": nonogram.count_by_sweep,
    }
    mudcraft_checks: Checks = {
        "refutation": partial(_count_by_refutation, formulas.mudcraft_formula),
        "sweep": _count_mudcraft_by_sweep,
    }
    lights_out_checks: Checks = {
        "refutation": partial(_count_by_refutation, formulas.lights_out_formula),
        "algebra": _count_lights_out_by_algebra,
    }
    built_in = {
        NonogramRules.kind: _Kind(str, nonogram_checks),
        MudcraftRules.kind: _Kind(int, mudcraft_checks),
        LightsOutRules.kind: _Kind(int, lights_out_checks),
    }
    return built_in.get(puzzle.kind, _Kind(None, other_checks))


def _read_valid_solutions(folder: Folder, puzzle: Rules, item_type: type | None) -> tuple[Solution, ...]:
    """Return the listed solutions. Raise CertificateError if one breaks the rules, or is listed twice."""
    lists = list_of(list, folder.read_json(SOLUTION_FILE, "solution").get("solutions"), "solution")
    try:
        if item_type:
            solutions: tuple[Solution, ...] = tuple(list_of(item_type, items, "solution") for items in lists)
        else:
            solutions = tuple(map(as_solution, lists))
        fault = _first_fault(puzzle, solutions)
        has_repeats = len(set(solutions)) < len(solutions)
    except (TypeError, LookupError, AttributeError, RecursionError, ArithmeticError) as error:
        # The rules of another kind may raise any of these on JSON of the wrong shape.
        raise CertificateError("solution", f"it is not in the form of a solution ({error})") from None
    if fault:
        raise CertificateError("solution", fault)
    if has_repeats:
        raise CertificateError("solution", "the same one is given twice")
    return solutions


def _first_fault(puzzle: Rules, solutions: tuple[Solution, ...]) -> str | None:
    for solution in solutions:
        if fault := puzzle.fault_in(solution):
            return fault
    return None


def _parse_claim(header: Header, puzzle: Rules, solutions: tuple[Solution, ...]) -> Claim:
    """Return the claim that the header makes. Raise CertificateError if the solutions do not go with it."""
    version = header.get("version")
    if type(version) is not int or not 1 <= version <= CERTIFICATE_VERSION:
        raise CertificateError("claim", f"its version is {quoted(version)}, which this gridproof cannot read")
    if version == 1:
        claim = _claim_of_version_1(header, puzzle, solutions)
    else:
        claim = Claim(puzzle, solutions, _parse_count(header.get("count")), str(header.get("evidence")))

    shown = len(solutions)
    # A certificate need not list all the solutions that it counts, but "multiple" must show two, and
    # "unique" and "minimum" one.
    are_too_few = shown < _FEWEST_SOLUTIONS_SHOWN[claim.name]
    are_too_many = claim.count is not None and shown > claim.count
    if are_too_few or are_too_many:
        raise CertificateError("claim", f"it does not go with the {shown:,} solutions that are shown")
    if claim.clicks is not None and len(set(map(len, solutions))) > 1:
        raise CertificateError("solution", "they differ in length, so not all are shortest")
    return claim


def _parse_count(digits: object) -> int | None:
    """Read the count of claim.json, which is a string of digits, or null if no count is claimed."""
    if digits is None:
        return None
    if not isinstance(digits, str) or not re.fullmatch(_COUNT_PATTERN, digits):
        raise CertificateError("claim", f"its count must be a string of digits, not {quoted(digits)}")
    return parse_integer(digits)


def _claim_of_version_1(header: Header, puzzle: Rules, solutions: tuple[Solution, ...]) -> Claim:
    """Infer the count and the evidence, which version 1 did not store, from the claim's name."""
    name = header.get("claim")
    if name == "none":
        count = 0
    elif name == "unique":
        count = 1
    else:
        count = None

    if name == "none" and header.get("argued") is True:
        evidence = "argument"
    elif puzzle.kind in _FIXED_EVIDENCE_OF_VERSION_1:
        evidence = _FIXED_EVIDENCE_OF_VERSION_1[puzzle.kind]
    elif name == "multiple":
        evidence = "solutions"
    else:
        evidence = "refutation"
    return Claim(puzzle, solutions, count, evidence)


def _choose_check(claim: Claim, kind: _Kind) -> EvidenceCheck:
    """Return the check for the claim's evidence. Raise CertificateError if it does not suit the puzzle."""
    checks = {"argument": _count_by_argument, **kind.checks}
    if claim.evidence not in checks:
        raise CertificateError("claim", f"its evidence must be {' or '.join(checks)}")
    if claim.evidence == "argument" and not claim.puzzle.plain_impossibility():
        raise CertificateError(
            "argument", "neither the sums of the clues nor the last click rule out a solution"
        )
    return checks[claim.evidence]


def _require_exact_header(header: Header, claim: Claim) -> None:
    """Require claim.json to say exactly what is checked and nothing more, since people will quote it."""
    expected = claim.header()
    keys = _KEYS_OF_VERSION_1 if header["version"] == 1 else expected.keys() - {"version"}
    if unknown_keys := header.keys() - {"version", *keys}:
        raise CertificateError("claim", f"it says {quoted(min(unknown_keys))}, which is no part of a claim")
    for key in sorted(keys):
        value = header.get(key)
        if value != expected[key] or type(value) is not type(expected[key]):  # in Python, True == 1 == 1.0
            raise CertificateError("claim", f"its {key} should read {expected[key]!r}, not {quoted(value)}")


def _require_evidence(folder: Folder, claim: Claim, check_evidence: EvidenceCheck) -> None:
    """Require the evidence to hold, and to show the claimed count if there is one."""
    if claim.count is None and claim.clicks == 0:  # nothing is shorter
        return
    count = check_evidence(folder, claim)
    if claim.count is not None and count != claim.count:
        shown = "no count" if count is None else f"a count of {decimal_digits(count, ',')}"
        raise CertificateError("claim", f"the evidence shows {shown}")


# The checks of the evidence


def _show_no_count(folder: Folder, claim: Claim) -> None:
    """Check nothing more: two different solutions prove "multiple" by themselves, but no count."""


def _count_by_argument(folder: Folder, claim: Claim) -> int:
    """Return 0. `_choose_check` has made sure that the model has a plain reason why there is no solution."""
    if claim.solutions:
        raise CertificateError("argument", "it goes only with the claim that there is no solution")
    return 0


def _count_by_refutation(formula_of: Callable[[Claim], Formula], folder: Folder, claim: Claim) -> int:
    """Check the refutation of "there is a shorter or an unlisted solution", and count the listed ones."""
    require_refutation(folder, formula_of(claim))
    return len(claim.solutions)


def _count_mudcraft_by_sweep(folder: Folder, claim: Claim) -> int:
    from gridproof.verifier import mudcraft  # it loads NumPy

    return mudcraft.count_by_sweep(folder, claim)


def _count_lights_out_by_algebra(folder: Folder, claim: Claim) -> int:
    from gridproof.verifier import lightsout  # it loads NumPy

    return lightsout.count_by_algebra(folder, claim)
