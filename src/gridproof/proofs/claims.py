"""What a certificate can claim, and the evidence that each claim needs. Both sides use this one definition.

Stored certificates are held to the formulas made here, so within a version these must never change.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, cast

from gridproof.encoders.cnf import Clause, Encoding
from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.models.click_puzzles import LightsOut, MudcraftPuzzle
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid, Puzzle, Solution, puzzle_id
from gridproof.models.wording import plural

CERTIFICATE_VERSION = 1
PUZZLE_FILE, CLAIM_FILE, SOLUTION_FILE = "puzzle.json", "claim.json", "solution.json"
FORMULA_FILE, PROOF_FILE = "formula.cnf", "proof.drat"
ALGEBRA_FILE = "algebra.json"  # for Lights Out, in place of those two

# For each kind, its claims and the number of solutions that each shows.
SOLUTIONS_SHOWN = {
    "nonogram": {"unique": 1, "multiple": 2, "none": 0},
    "mudcraft": {"minimum": 1, "none": 0},
    "lightsout": {"minimum": 1, "none": 0},
}


class Formula(NamedTuple):
    encoding: Encoding
    further: list[Clause]

    def clauses(self) -> Iterator[Clause]:
        return chain(self.encoding.clauses(), self.further)


class Claim(NamedTuple):
    """`argued` means that "none" rests on the puzzle's `plain_impossibility`, and not on a refutation."""

    name: str
    solutions: tuple[Solution, ...]
    argued: bool = False

    def formula(self, puzzle: Puzzle) -> Formula | None:
        """What must be unsatisfiable for the claim to hold; None if the claim needs no such thing."""
        if self.argued or self.name == "multiple" or isinstance(puzzle, LightsOut):
            return None
        if isinstance(puzzle, Nonogram):
            encoding = NonogramEncoding(puzzle)
            return Formula(encoding, [encoding.excluding(cast(Grid, grid)) for grid in self.solutions])
        assert isinstance(puzzle, MudcraftPuzzle)
        if not self.solutions:
            return Formula(MudcraftStepEncoding(puzzle, puzzle.most_clicks() or 0), [])
        clicks = len(self.solutions[0])
        return Formula(MudcraftStepEncoding(puzzle, clicks - 1), []) if clicks else None

    def header(self, puzzle: Puzzle) -> dict[str, object]:
        """The content of the claim's file."""
        return {
            "version": CERTIFICATE_VERSION,
            "puzzle_id": puzzle_id(puzzle),
            "claim": self.name,
            "clicks": len(self.solutions[0]) if self.name == "minimum" else None,
            "argued": self.argued,
            "statement": self.statement(puzzle),
        }

    def statement(self, puzzle: Puzzle) -> str:
        if self.name == "minimum":
            return f"the minimum is {plural(len(self.solutions[0]), 'click')}"
        if self.name == "none":
            return "there is no solution" + (f": {puzzle.plain_impossibility()}" if self.argued else "")
        return "the solution is unique" if self.name == "unique" else "there is more than one solution"
