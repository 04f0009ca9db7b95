"""The evidence for Lights Out, which is linear algebra modulo k, the number of states.

Clicks commute, so a solution is a vector x of clicks per button with A x = b (mod k). Column j of A is the
effect of button j, and b is the change from the start to the target. The *weight* of x is its number of
clicks. A certificate writes a vector as a list of buttons, each as often as it is clicked. The *cap* is the
puzzle's `max_clicks_per_cell`, the most clicks that one button may get.

A *witness* w has w A = 0 and w b != 0, so it proves that there is no solution.

Otherwise the solutions are x + v, for the *null vectors* v, which have A v = 0. The certificate gives a basis
of the null vectors. The verifier checks that the basis spans them all, and weighs x + v for every combination
v of the basis. No x + v may be lighter than x, and those that are equally light are the count. Parts of the
basis that share no button add to the weight independently, so each is weighed alone, and their counts
multiply.

binary.py has the arithmetic for k = 2, and residues.py has it for larger k.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple, cast

from gridproof.models.lights_out_rules import LightsOutRules, changed
from gridproof.models.rules import Clicks
from gridproof.verifier import CertificateError, binary, residues
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import ALGEBRA_FILE, Folder, list_of


class _Part(NamedTuple):
    """Vectors of a basis that share no button with its other vectors."""

    buttons: set[int]
    vectors: list[Clicks]


def count_by_algebra(folder: Folder, claim: Claim) -> int:
    """Check that no solution is shorter than the claim's, and return the number of shortest ones."""
    puzzle = cast(LightsOutRules, claim.puzzle)
    if not claim.solutions:
        _require_no_solution(puzzle, folder.read_json(ALGEBRA_FILE, "argument"))
        return 0

    algebra = folder.read_json(ALGEBRA_FILE, "basis")
    for clicks in claim.solutions:
        if any(times >= puzzle.states for times in Counter(clicks).values()):
            raise CertificateError("solution", "some of its clicks cancel out, so it is not a shortest one")
    parts = _independent_parts(_checked_basis(puzzle, algebra))
    solution = claim.solutions[0]
    if puzzle.states == 2:
        regions = _read_regions(algebra, parts)
        return prod(
            binary.count_ties(
                solution,
                sorted(part.buttons),
                part.vectors,
                _regions_in(part, regions),
                needs_count=claim.count is not None,
            )
            for part in parts
        )
    return prod(_count_ties_modulo_k(puzzle, solution, part) for part in parts)


def _require_no_solution(puzzle: LightsOutRules, algebra: dict[str, object]) -> None:
    """Check the witness. With more than two states, the cap on the clicks per cell may be the reason."""
    if puzzle.states == 2 or "witness" in algebra:
        witness = list_of(int, algebra.get("witness"), "argument")
        if fault := puzzle.fault_in_witness(witness):
            raise CertificateError("argument", f"the witness is wrong: {fault}")
    else:
        basis = _checked_basis(puzzle, algebra)
        uncapped_solution = list_of(int, algebra.get("uncapped_solution"), "argument")
        _require_every_solution_to_break_the_cap(puzzle, uncapped_solution, basis)


def _require_every_solution_to_break_the_cap(
    puzzle: LightsOutRules, uncapped_solution: Clicks, basis: Sequence[Clicks]
) -> None:
    """Raise CertificateError unless `uncapped_solution` plus any null vector breaks the cap.

    `uncapped_solution` must solve the puzzle without its cap. The parts of the basis are independent, so it
    is enough that one part breaks the cap in every combination, or that a button outside the basis does.
    """
    uncapped_puzzle = changed(puzzle, max_clicks_per_cell=None)
    if uncapped_puzzle.fault_in(uncapped_solution) or not all(map(puzzle.may_click, uncapped_solution)):
        raise CertificateError("argument", "its uncapped solution is wrong")
    same_in_every_solution = _Part(set(puzzle.buttons).difference(*basis), [])
    for buttons, vectors in [same_in_every_solution, *_independent_parts(basis)]:
        heaviest = sum(map(puzzle.most_clicks_on, buttons))  # so only the cap rules a combination out
        weights = residues.weights_up_to(heaviest, puzzle, uncapped_solution, sorted(buttons), vectors)
        if next(weights, None) is None:
            return
    raise CertificateError("claim", "there is a solution")


def _checked_basis(puzzle: LightsOutRules, algebra: dict[str, object]) -> list[Clicks]:
    """Return the certificate's basis. Raise CertificateError unless it is a basis of all null vectors."""
    basis = [list_of(int, vector, "basis") for vector in list_of(list, algebra.get("null_basis"), "basis")]
    if puzzle.states == 2:
        binary.require_null_basis(puzzle, basis)
    else:
        residues.require_null_basis(puzzle, basis)
    return basis


def _read_regions(algebra: dict[str, object], parts: list[_Part]) -> list[binary.Region]:
    """Return the certificate's regions, if any. They must be disjoint, and each must lie within one part."""
    lists = list_of(list, algebra.get("regions", []), "basis")
    button_sets = [frozenset(list_of(int, buttons, "basis")) for buttons in lists]
    bounds = list_of(int, algebra.get("bounds", []), "basis")
    if len(bounds) != len(button_sets):
        raise CertificateError("basis", "it must have one bound for each region")
    if sum(map(len, button_sets)) > len(set().union(*button_sets)):
        raise CertificateError("basis", "its regions overlap")
    for buttons in button_sets:
        if not buttons or not any(buttons <= part.buttons for part in parts):
            raise CertificateError("basis", "a region is empty, or is not within one part of the basis")
    return list(map(binary.Region, button_sets, bounds))


def _regions_in(part: _Part, regions: list[binary.Region]) -> list[binary.Region]:
    return [region for region in regions if region.buttons <= part.buttons]


def _independent_parts(basis: Sequence[Clicks]) -> list[_Part]:
    """Split a basis into the smallest parts that share no button."""
    parts: list[_Part] = []
    for vector in basis:
        merged = _Part(set(vector), [vector])
        untouched = []
        for part in parts:
            if part.buttons.isdisjoint(vector):
                untouched.append(part)
            else:
                merged.buttons.update(part.buttons)
                merged.vectors.extend(part.vectors)
        parts = [*untouched, merged]
    return parts


def _count_ties_modulo_k(puzzle: LightsOutRules, solution: Clicks, part: _Part) -> int:
    """Count the combinations that keep the solution's weight. Raise CertificateError if one lowers it."""
    weight = sum(button in part.buttons for button in solution)
    ties = 0
    for weights in residues.weights_up_to(weight, puzzle, solution, sorted(part.buttons), part.vectors):
        if weights.min() < weight:
            raise CertificateError("claim", "there is a shorter solution")
        ties += len(weights)
    return ties
