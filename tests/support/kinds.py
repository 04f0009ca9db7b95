"""Kinds from outside: the example packages, and rules added to the built-in puzzles."""

import itertools
import sys

from oracles import ROOT

from gridproof import Kind, LightsOut, MudcraftPuzzle, Nonogram
from gridproof.encoders import (
    LightsOutModel,
    MudcraftParityModel,
    MudcraftStepEncoding,
    NonogramEncoding,
    NonogramModel,
)

sys.path += [str(ROOT / "examples" / "binairo"), str(ROOT / "examples" / "sudoku")]
from binairo import Binairo  # noqa: F401
from sudoku import Sudoku  # noqa: F401


class Sparing(MudcraftPuzzle):
    """At most one click on these cells together."""

    kind = "sparing-any"  # the docs register a kind "sparing"

    def __init__(self, *, spared, **rest):
        super().__init__(**rest)
        self.spared = tuple(spared)

    def fault_in(self, answer):
        return "too many" if sum(map(answer.count, self.spared)) > 1 else super().fault_in(answer)


class SparingSteps(MudcraftStepEncoding):
    """The clauses of Mudcraft, and that no two clicks both fall on spared cells."""

    def clauses(self):
        yield from super().clauses()
        clicks = [self.click(step, cell) for step in range(1, self.steps + 1) for cell in self.puzzle.spared]
        yield from ([-a, -b] for a, b in itertools.combinations(clicks, 2))


def sparing_model(puzzle):
    """Return the parity model, with sum(clicks on spared cells) <= 1."""
    parity = MudcraftParityModel(puzzle)
    parity.model.add(sum(parity.clicks[cell] for cell in puzzle.spared) <= 1)
    return parity


class OpenCorner(Nonogram):
    """The first cell is blank. Both encoders add free helpers, which must not add to a count."""

    kind = "open-corner"

    def fault_in(self, answer):
        return super().fault_in(answer) or (None if answer[0][0] == "." else "the corner is filled")


class OpenCornerClauses(NonogramEncoding):
    """The clauses of a nonogram, the blank corner, and one clause of free helper variables."""

    def clauses(self):
        yield from super().clauses()
        yield [self.cell(1, 1, ".")]
        yield list(range(self.variable_count + 1, self.variable_count + 40))


def open_corner_model(puzzle):
    """Return the model of a nonogram, with the blank corner, and free helpers that an objective rewards."""
    encoding = NonogramModel(puzzle)
    encoding.model.add(encoding.cell(1, 1, ".") == 1)
    helpers = [encoding.model.new_bool_var("") for _ in range(40)]
    encoding.model.maximize(sum(helpers))
    return encoding


class Odd(LightsOut):
    """An odd number of clicks."""

    kind = "odd"

    def fault_in(self, answer):
        return super().fault_in(answer) or (None if len(answer) % 2 else "they are even")


def odd_model(puzzle):
    """Return the model of Lights Out, in which the exclusive or of all clicks is true."""
    lights = LightsOutModel(puzzle)
    lights.model.add_bool_xor(lights.cells)
    return lights


Kind(Sparing, sat=SparingSteps, cpsat=sparing_model)
Kind(OpenCorner, sat=OpenCornerClauses, cpsat=open_corner_model)
Kind(Odd, cpsat=odd_model)
