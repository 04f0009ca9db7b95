"""Lights Out, as the rest of gridproof sees it. Each method imports what it needs, to keep start-up quick."""

from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.kind import Lazy
from gridproof.core.view import View
from gridproof.kinds.clicks.kind import ClickKind
from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof.core.evidence import Evidence
    from gridproof.core.outcomes import WorstPosition
    from gridproof.kinds.clicks.census import PositionSpace
    from gridproof.verifier.claims import Claim

_LIT_COLOR = "#ffd84d"
_DARK_COLOR = "#4a5058"


class LightsOutKind(ClickKind[LightsOut]):
    """Declares the engines and the tools of Lights Out."""

    title = "a Lights Out puzzle"
    default_board = "square:5x5"
    generator_options = ClickKind.generator_options | {"states", "pattern"}
    own_engines: ClassVar = {
        "native": Lazy("gridproof.kinds.lightsout.native:NativeSearch"),
        "cpsat": Lazy("gridproof.core.cpsat_search:CpSatSearch"),  # before `sat`, as the second opinion
    }

    def view(self) -> View:
        from gridproof.kinds.clicks.view import ClickView

        return ClickView("Lights Out", on_color=_LIT_COLOR, off_color=_DARK_COLOR, order_matters=False)

    def evidence(self, puzzle: LightsOut, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.kinds.lightsout.evidence import evidence_for

        return evidence_for(puzzle, claim, budget)

    def position_space(self, solved: LightsOut, most_positions: int, budget: Budget) -> "PositionSpace":
        """Describe the positions for a census. `solved` has an empty start and target, and gives the board.

        Raise PuzzleError if there are more than `most_positions`.
        """
        from gridproof.kinds.lightsout.census import position_space

        return position_space(solved, most_positions, budget)

    def worst_position(self, budget: Budget, **options: Any) -> "WorstPosition":
        from gridproof.kinds.lightsout.worst import worst_position

        solved = self._solved_puzzle(options)
        return worst_position(
            solved, budget, lambda: self._cheap_census(solved, budget) if HAS_KERNEL else None
        )


LIGHTS_OUT = LightsOutKind(
    LightsOut,
    sat=Lazy("gridproof.encoders.lightsout_sat:LightsOutEncoding"),
    cpsat=Lazy("gridproof.encoders.lightsout_cpsat:LightsOutModel"),
)
