"""The nonogram, as the rest of gridproof sees it.

Each method imports the module that does its work only when the method is called, so that a plain `check`
starts quickly.
"""

from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.kind import Kind, Lazy
from gridproof.core.question import Question
from gridproof.core.result import Result, Verdict
from gridproof.core.view import View
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import picture_rows
from gridproof.models.rules import Grid
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import Explanation, Generated, Repair
    from gridproof.verifier.claims import Claim


class NonogramKind(Kind):
    """Declares what can be done with a nonogram. `Kind` describes each method."""

    title = "a nonogram"
    options = frozenset(["grade", "require", "ambiguity"])
    generator_options = frozenset(
        ["size", "grade", "colors", "no_empty_lines", "image", "givens", "threshold", "invert", "trim"]
    )
    own_engines: ClassVar = {
        "native": Lazy("gridproof.kinds.nonogram.native:NativeSearch"),
        "sat": Lazy("gridproof.kinds.nonogram.library_engines:NonogramSatSearch"),
        "cpsat": Lazy("gridproof.kinds.nonogram.library_engines:NonogramCpSatSearch"),
    }
    if not HAS_KERNEL:
        own_engines["sat"] = Lazy("gridproof.kinds.nonogram.plain_search:PlainSearch")
    kernel_engines = frozenset(["native"])

    def evidence(self, puzzle: Nonogram, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.kinds.nonogram.evidence import evidence_for

        return evidence_for(puzzle, claim, compact, budget)

    def canonical_form(self, puzzle: Nonogram) -> object:
        from gridproof.kinds.nonogram.symmetry import canonical_form

        return canonical_form(puzzle)

    def view(self) -> View:
        from gridproof.kinds.nonogram.view import NonogramView

        return NonogramView()

    def add_grade_and_ambiguity(
        self, puzzle: Nonogram, question: Question, result: Result, budget: Budget
    ) -> Result:
        result = super().add_grade_and_ambiguity(puzzle, question, result, budget)
        if not question.grade or result.verdict is not Verdict.UNIQUE:
            return result
        try:
            from gridproof.kinds.nonogram.grading import grade_and_difficulty

            grade, difficulty = grade_and_difficulty(puzzle, budget)
        except Stopped as stop:
            return result.left_unfinished("grade", "it is unique, but not yet graded", stop)
        return result.replace(grade=grade, difficulty=difficulty)

    def ambiguous_places(self, puzzle: Nonogram, question: Question, result: Result, budget: Budget) -> Grid:
        if HAS_KERNEL:
            from gridproof.kinds.nonogram.ambiguity import ambiguous_picture
        else:
            from gridproof.kinds.nonogram.plain_search import ambiguous_picture

        return ambiguous_picture(puzzle, result.solutions, budget)

    def explain(self, puzzle: Nonogram, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        from gridproof.kinds.nonogram.authoring.explaining import explain

        if progress is not None:
            progress = picture_rows(progress, puzzle.inks, puzzle.colors, "the player's grid")
        return explain(puzzle, progress, hint, budget)

    def repair(self, puzzle: Nonogram, grade: str, givens: bool, exact: bool, budget: Budget) -> "Repair":
        if not puzzle.is_exact:  # its clues cannot be read off a changed picture, so it gets more clues
            return super().repair(puzzle, grade, givens, exact, budget)

        from gridproof.kinds.nonogram.authoring.repairing import repair

        return repair(puzzle, grade, givens, exact, budget)

    def generate(self, rng: "Random", unique: bool, budget: Budget, **options: Any) -> "Generated":
        from gridproof.kinds.nonogram.authoring.generating import generate

        return generate(rng, budget, **options)  # a generated nonogram is always unique


NONOGRAM = NonogramKind(
    Nonogram,
    sat=Lazy("gridproof.encoders.nonogram_sat:NonogramEncoding"),
    cpsat=Lazy("gridproof.encoders.nonogram_cpsat:NonogramModel"),
)
