"""The nonogram, as the rest of gridproof sees it."""

from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.budget import Budget, Stopped
from gridproof.core.kind import Kind, Lazy
from gridproof.core.question import Question
from gridproof.core.result import Findings, Verdict
from gridproof.core.view import View
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import picture_rows
from gridproof.models.validation import PuzzleError

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import Explanation, Generated, Repair
    from gridproof.verifier.claims import Claim


class NonogramKind(Kind):
    title = "a nonogram"
    options = frozenset(["grade", "require", "ambiguity"])
    wishes = frozenset(["size", "grade", "colors", "image", "givens", "threshold", "invert", "trim"])
    own_engines: ClassVar = {
        "native": Lazy("gridproof.kinds.nonogram.native:NativeSearch"),
        "sat": Lazy("gridproof.kinds.nonogram.plain:NonogramSatSearch"),
        "cpsat": Lazy("gridproof.kinds.nonogram.plain:NonogramCpSatSearch"),
    }

    def evidence(self, puzzle: Nonogram, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.kinds.nonogram.evidence import evidence_for

        return evidence_for(puzzle, claim, compact, budget)

    def canonical_form(self, puzzle: Nonogram) -> object:
        from gridproof.kinds.nonogram.symmetry import canonical_form

        return canonical_form(puzzle)

    def view(self) -> View:
        from gridproof.kinds.nonogram.view import NonogramView

        return NonogramView()

    def extras(self, puzzle: Nonogram, question: Question, findings: Findings, budget: Budget) -> Findings:
        from gridproof.kinds.nonogram.ambiguity import ambiguous_picture
        from gridproof.kinds.nonogram.grading import graded

        is_unique, solutions, more = (
            findings["verdict"] is Verdict.UNIQUE,
            findings.get("solutions", ()),
            Findings(),
        )
        try:
            if question.ambiguity and is_unique:
                more["ambiguous"] = solutions[0]
            if question.ambiguity and findings["verdict"] is Verdict.MULTIPLE:
                more["ambiguous"] = ambiguous_picture(puzzle, solutions, budget)
            if question.grade and is_unique:
                more["grade"], more["difficulty"] = graded(puzzle, budget)
        except Stopped as stop:
            known = (
                "it is unique, but not yet graded" if is_unique else "it is ambiguous, in cells not all known"
            )
            more |= {
                "verdict": Verdict.UNDECIDED,
                "reason": f"{known}: {stop}",
                "cause": stop.cause,
                "unfinished": "grade" if is_unique else "ambiguity",
                "at_least": len(solutions),
            }
        return more

    def explain(self, puzzle: Nonogram, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        from gridproof.kinds.nonogram.authoring.explaining import explain

        if progress is not None:
            progress = picture_rows(progress, puzzle.inks, puzzle.colors, "the player's grid")
        return explain(puzzle, progress, hint, budget)

    def repair(self, puzzle: Nonogram, grade: str, givens: bool, exact: bool, budget: Budget) -> "Repair":
        from gridproof.kinds.nonogram.authoring.repairing import repair

        if not puzzle.is_exact:
            raise PuzzleError("a nonogram with blotted blocks or missing clues cannot be repaired")
        return repair(puzzle, grade, givens, exact, budget)

    def generate(self, rng: "Random", unique: bool, budget: Budget, **wishes: Any) -> "Generated":
        from gridproof.kinds.nonogram.authoring.generating import generate

        return generate(rng, budget, **wishes)


NONOGRAM = NonogramKind(
    Nonogram,
    sat=Lazy("gridproof.encoders.nonogram_sat:NonogramEncoding"),
    cpsat=Lazy("gridproof.encoders.nonogram_cpsat:NonogramModel"),
)
