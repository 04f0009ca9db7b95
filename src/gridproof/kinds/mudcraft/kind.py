"""Mudcraft, as the rest of gridproof sees it."""

from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.kind import Lazy
from gridproof.core.view import View
from gridproof.kinds.clicks.kind import ClickKind
from gridproof.models.click_puzzles import ClickPuzzle, MudcraftPuzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

if TYPE_CHECKING:
    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import Explanation
    from gridproof.encoders.cnf import Encoding
    from gridproof.encoders.cpsat import CpSatEncoding
    from gridproof.kinds.clicks.census import Space
    from gridproof.verifier.claims import Claim

_MOST_CLICK_VARIABLES = 50_000_000  # steps times cells; that is some 30 GB of DIMACS


class MudcraftKind(ClickKind):
    title = "a Mudcraft puzzle"
    options = ClickKind.options | {"start", "groups"}
    usual_board = "hex:3"
    own_engines: ClassVar = {
        "native": Lazy("gridproof.kinds.mudcraft.native:NativeSearch"),
        "cpsat": Lazy("gridproof.kinds.mudcraft.cpsat:ParitySearch"),
        "sat": Lazy("gridproof.kinds.mudcraft.sat:StepSearch"),
    }
    second_opinions: ClassVar = {"cpsat": "sat"}

    def evidence(self, puzzle: MudcraftPuzzle, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.kinds.mudcraft.evidence import evidence_for

        return evidence_for(puzzle, claim, compact, budget)

    def space(self, solved: MudcraftPuzzle, most_positions: int, budget: Budget) -> "Space":
        from gridproof.kinds.clicks.census import Space, require_few_enough

        def step(button: int, cell: int) -> list[int]:
            return [1, 1] if cell == button else [1, 0] if cell in solved.board.neighbours(button) else [0, 1]

        cells = [cell for cell in solved.board.cells if cell not in solved.holes]
        require_few_enough(solved.states, len(cells), most_positions)
        return Space(cells, step, lambda position: solved.replace(target=position))

    def view(self) -> View:
        from gridproof.kinds.mudcraft.view import MudcraftView

        return MudcraftView()

    def explain(self, puzzle: ClickPuzzle, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        from gridproof.kinds.mudcraft.reasons import reasons_for

        explanation = super().explain(puzzle, progress, hint, budget)
        if hint or not explanation.steps:
            return explanation
        asked: Any = puzzle if progress is None else puzzle.replace(start=progress)
        sentences: list[str] = []
        try:
            sentences.extend(reasons_for(asked, len(explanation.steps), budget))
        except Stopped as stop:  # the steps still hold
            sentences.append(f"The rest of the reason is not known: {stop}.")
        return explanation._replace(reason="\n".join(sentences))

    def exported_clauses(self, puzzle: MudcraftPuzzle, steps: int | None) -> "Encoding":
        from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding

        assert steps is not None
        if steps > (most := _MOST_CLICK_VARIABLES // puzzle.board.size):
            raise PuzzleError(f"{steps:,} steps are too many: on this board the limit is {most:,}")
        return MudcraftStepEncoding(puzzle, steps, sorted_only=False)

    def exported_model(self, puzzle: MudcraftPuzzle) -> "CpSatEncoding":
        from gridproof.encoders.mudcraft_cpsat import LooselyOrderedModel

        return LooselyOrderedModel(puzzle, ordered=True)


MUDCRAFT = MudcraftKind(
    MudcraftPuzzle,
    sat=Lazy("gridproof.encoders.mudcraft_sat:MudcraftStepEncoding"),
    cpsat=Lazy("gridproof.encoders.mudcraft_cpsat:MudcraftParityModel"),
)
