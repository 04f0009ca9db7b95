"""Mudcraft, as the rest of gridproof sees it. Each method imports what it needs, to keep start-up quick."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from gridproof.core.kind import Lazy
from gridproof.core.view import View
from gridproof.kinds.clicks.kind import ClickKind
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

if TYPE_CHECKING:
    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import Explanation
    from gridproof.encoders.cnf import Encoding
    from gridproof.encoders.cpsat import CpSatEncoding
    from gridproof.kinds.clicks.census import PositionSpace
    from gridproof.verifier.claims import Claim

_MOST_CLICK_VARIABLES = 50_000_000  # in an exported formula: steps times cells. That is some 30 GB of DIMACS.
_MUD, _FOREST = 0, 1  # as digits of a position in the census


class MudcraftKind(ClickKind[MudcraftPuzzle]):
    """Declares the engines and the tools of Mudcraft."""

    title = "a Mudcraft puzzle"
    options = ClickKind.options | {"groups"}
    default_board = "hex:3"
    own_engines: ClassVar = {
        "native": Lazy("gridproof.kinds.mudcraft.native:NativeSearch"),
        "cpsat": Lazy("gridproof.kinds.mudcraft.cpsat:ParitySearch"),
        "sat": Lazy("gridproof.kinds.mudcraft.sat:StepSearch"),
    }
    kernel_engines = frozenset(["native"])
    second_opinions: ClassVar = {"cpsat": "sat"}

    def view(self) -> View:
        from gridproof.kinds.mudcraft.view import MudcraftView

        return MudcraftView()

    def evidence(self, puzzle: MudcraftPuzzle, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.kinds.mudcraft.evidence import evidence_for

        return evidence_for(puzzle, claim, compact, budget)

    def exported_clauses(self, puzzle: MudcraftPuzzle, steps: int | None) -> "Encoding":
        """Return the formula that plays up to `steps` clicks.

        Unlike the `sat` engine's formula, it allows the clicks in any order.
        """
        from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding

        assert steps is not None
        most_steps = _MOST_CLICK_VARIABLES // puzzle.board.size
        if steps > most_steps:
            raise PuzzleError(f"{steps:,} steps are too many: on this board the limit is {most_steps:,}")
        return MudcraftStepEncoding(puzzle, steps, sorted_only=False)

    def exported_model(self, puzzle: MudcraftPuzzle) -> "CpSatEncoding":
        """Return the CP-SAT model that has both the parity rule and the order rule."""
        from gridproof.encoders.mudcraft_cpsat import LooselyOrderedModel

        return LooselyOrderedModel(puzzle, ordered=True)

    def explain(
        self, puzzle: MudcraftPuzzle, progress: Iterable[object] | None, hint: bool, budget: Budget
    ) -> "Explanation":
        """Give a shortest solution click by click. Unless it is a hint, add why no solution is shorter."""
        from gridproof.kinds.mudcraft.explaining import explain_minimum

        explanation = super().explain(puzzle, progress, hint, budget)
        if hint or not explanation.steps:
            return explanation
        if progress is not None:
            puzzle = puzzle.replace(start=progress)
        paragraphs = []
        try:
            for paragraph in explain_minimum(puzzle, len(explanation.steps), budget):
                paragraphs.append(paragraph)
        except Stopped as stop:  # the steps and the paragraphs so far still hold
            paragraphs.append(f"The rest of the reason is not known: {stop}.")
        return explanation._replace(reason="\n".join(paragraphs))

    def position_space(self, solved: MudcraftPuzzle, most_positions: int, budget: Budget) -> "PositionSpace":
        """Describe all the positions of a board, each as a target that is to be reached from all mud."""
        from gridproof.kinds.clicks.census import PositionSpace, check_size

        def transition(clicked: int, cell: int) -> list[int]:
            """Return what mud and forest on `cell` become after a click on `clicked`."""
            if cell == clicked:
                return [_FOREST, _FOREST]
            if cell in solved.board.neighbours(clicked):
                return [_FOREST, _MUD]
            return [_MUD, _FOREST]

        cells = [cell for cell in solved.board.cells if cell not in solved.holes]
        check_size(solved.states, len(cells), most_positions)
        return PositionSpace(cells, transition, lambda position: solved.replace(target=position))


MUDCRAFT = MudcraftKind(
    MudcraftPuzzle,
    sat=Lazy("gridproof.encoders.mudcraft_sat:MudcraftStepEncoding"),
    cpsat=Lazy("gridproof.encoders.mudcraft_cpsat:MudcraftParityModel"),
)
