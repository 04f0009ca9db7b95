"""What a certificate can claim."""

from typing import NamedTuple

from gridproof.models.puzzle import Puzzle, Solution, puzzle_id
from gridproof.utilities.wording import decimal_digits, plural

CERTIFICATE_VERSION = 2


class Claim(NamedTuple):
    """`count` is the exact number of solutions, or of shortest ones. It is None where none is claimed.

    So a claim without a count says "there is more than one solution", or only "this is the minimum".
    """

    puzzle: Puzzle
    solutions: tuple[Solution, ...]  # some of them, or all
    count: int | None  # type: ignore[assignment]
    evidence: str

    @property
    def name(self) -> str:
        if self.count == 0:
            return "none"
        return "minimum" if self.puzzle.seeks_shortest else "unique" if self.count == 1 else "multiple"

    @property
    def clicks(self) -> int | None:
        return len(self.solutions[0]) if self.name == "minimum" else None

    @property
    def statement(self) -> str:
        exactly = f"exactly {decimal_digits(self.count or 0, ',')}"
        if self.clicks is not None:
            ways = f", in {exactly} way{'s' * (self.count != 1)}" if self.count else ""
            words = f"the minimum is {plural(self.clicks, 'click')}{ways}"
        elif self.evidence == "argument":
            words = f"there is no solution: {self.puzzle.plain_impossibility()}"
        else:
            few = {
                None: "there is more than one solution",
                0: "there is no solution",
                1: "the solution is unique",
            }
            words = few.get(self.count, f"there are {exactly} solutions")
        if self.puzzle.kind in (
            "nonogram",
            "mudcraft",
            "lightsout",
        ):  # their rules are our own
            return words
        return f"{words}, by the rules of the kind {self.puzzle.kind}"

    def header(self) -> dict[str, object]:
        """The content of the claim's file."""
        return {
            "version": CERTIFICATE_VERSION,
            "kind": self.puzzle.kind,
            "puzzle_id": puzzle_id(self.puzzle),
            "claim": self.name,
            "clicks": self.clicks,
            "count": None if self.count is None else decimal_digits(self.count),
            "argued": self.evidence == "argument",
            "evidence": self.evidence,
            "statement": self.statement,
        }
