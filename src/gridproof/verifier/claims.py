"""What a certificate can claim about a puzzle, and how its claim.json states that.

A claim has one of four names, which follows from the puzzle and the count:

    none       count = 0: there is no solution
    minimum    a click puzzle has no shorter solution than those shown, and `count` of that length, if stated
    unique     count = 1, for any other puzzle
    multiple   count > 1; or, without a count, there are at least two solutions
"""

from typing import NamedTuple

from gridproof.models.rules import Rules, Solution, puzzle_id
from gridproof.utilities.wording import decimal_digits, plural

CERTIFICATE_VERSION = 3

# The statement about any other kind says that it rests on that kind's own rules.
_BUILT_IN_KINDS = ("nonogram", "mudcraft", "lightsout")

# How the verifier comes to accept evidence, with the words for each method.
METHODS = {
    "direct": "checked directly",
    "recomputation": "recomputed by a second program",
    "refutation": "a refutation checked step by step",
}


class Claim(NamedTuple):
    """A claim about a puzzle, with the solutions that are shown for it and the name of its evidence."""

    puzzle: Rules
    solutions: tuple[Solution, ...]  # some of them, or all
    # The exact number of solutions, or of shortest ones. It is None if no number is claimed.
    count: int | None  # type: ignore[assignment]
    evidence: str  # such as "refutation" or "sweep"
    methods: tuple[str, ...] = ()  # the keys of METHODS that were used, once the claim has been verified

    @property
    def name(self) -> str:
        """One of "none", "minimum", "unique" and "multiple"."""
        if self.count == 0:
            return "none"
        if self.puzzle.seeks_shortest:
            return "minimum"
        return "unique" if self.count == 1 else "multiple"

    @property
    def clicks(self) -> int | None:
        """The minimum number of clicks, if one is claimed."""
        return len(self.solutions[0]) if self.name == "minimum" else None

    @property
    def statement(self) -> str:
        """The claim in words."""
        if self.puzzle.kind in _BUILT_IN_KINDS:
            return self._in_words()
        return f"{self._in_words()}, by the rules of the kind {self.puzzle.kind}"

    def header(self) -> dict[str, object]:
        """Return the content of claim.json."""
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

    def _in_words(self) -> str:
        """Word the claim. Stored certificates are compared with this text, so it must never change."""
        if self.clicks is not None:
            minimum = f"the minimum is {plural(self.clicks, 'click')}"
            if self.count is None:
                return minimum
            noun = "way" if self.count == 1 else "ways"
            return f"{minimum}, in exactly {decimal_digits(self.count, ',')} {noun}"
        if self.evidence == "argument":
            return f"there is no solution: {self.puzzle.plain_impossibility()}"
        if self.count is None:
            return "there is more than one solution"
        if self.count == 0:
            return "there is no solution"
        if self.count == 1:
            return "the solution is unique"
        return f"there are exactly {decimal_digits(self.count, ',')} solutions"


def evidence_in_words(evidence: str, methods: tuple[str, ...]) -> str:
    """Say what a verified claim rests on, as in "sweep, recomputed by a second program"."""
    how = ", with ".join(METHODS[method] for method in methods)
    if evidence == "refutation":  # the method says it all
        return how
    return f"{evidence}, {how}"
