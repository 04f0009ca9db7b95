"""Lights Out, as the rest of gridproof sees it."""

from typing import TYPE_CHECKING, ClassVar

from gridproof.core.kind import Lazy
from gridproof.core.view import View
from gridproof.kinds.clicks.kind import ClickKind
from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof.core.evidence import Evidence
    from gridproof.kinds.clicks.census import Space
    from gridproof.verifier.claims import Claim


class LightsOutKind(ClickKind):
    title = "a Lights Out puzzle"
    can_prove = True  # it has no clauses, and proves by linear algebra
    usual_board = "square:5x5"
    generator_options = ClickKind.generator_options | {"states", "pattern"}
    own_engines: ClassVar = {"native": Lazy("gridproof.kinds.lightsout.native:NativeSearch")}

    def evidence(self, puzzle: LightsOut, claim: "Claim", compact: bool, budget: Budget) -> "Evidence":
        from gridproof.kinds.lightsout.evidence import evidence_for

        return evidence_for(puzzle, claim, budget)

    def space(self, solved: LightsOut, most_positions: int, budget: Budget) -> "Space":
        from gridproof.kinds.lightsout.space import space_of

        return space_of(solved, most_positions, budget)

    def view(self) -> View:
        from gridproof.kinds.clicks.view import ClickView

        return ClickView(on="#ffd84d", off="#4a5058", order_matters=False)


LIGHTS_OUT = LightsOutKind(LightsOut, cpsat=Lazy("gridproof.encoders.lightsout_cpsat:LightsOutModel"))
