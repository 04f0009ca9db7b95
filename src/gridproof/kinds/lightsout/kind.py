"""Lights Out, as the rest of gridproof sees it."""

from typing import ClassVar

from gridproof.core.kind import Lazy
from gridproof.core.view import View
from gridproof.kinds.clicks.kind import ClickKind
from gridproof.models.click_puzzles import LightsOut


class LightsOutKind(ClickKind):
    title = "a Lights Out puzzle"
    usual_board, pattern_key = "square:5x5", "start"
    own_engines: ClassVar = {"native": Lazy("gridproof.kinds.lightsout.native:NativeSearch")}

    def view(self) -> View:
        from gridproof.kinds.clicks.view import ClickView

        return ClickView(on="#ffd84d", off="#4a5058", order_matters=False)


LIGHTS_OUT = LightsOutKind(LightsOut, cpsat=Lazy("gridproof.encoders.lightsout_cpsat:LightsOutModel"))
