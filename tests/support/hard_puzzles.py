"""For every kind, a puzzle whose solutions no engine can count.

Each is quick to encode, so that a short limit runs out in the search itself and not in its preparation.
"""

import random

import kinds
import samples

from gridproof import LightsOut, MudcraftPuzzle, Nonogram


def nonogram(model=Nonogram):
    """Return 24-Dom. The time to prove n-Dom unique grows exponentially with n."""
    dom = samples.dom(24)
    return model(dom.rows, dom.columns)


def blotted():
    """Return 24-Dom with the one block of its first row blotted."""
    dom = nonogram()
    return dom.replace(rows=[["?"], *dom.rows[1:]])


def mudcraft(model=MudcraftPuzzle, **rules):
    """Return a random map of 397 cells. The first cell stays mud, so it may be made a hole."""
    target = set(samples.cells(random.Random(1), "hex:12")) - {1}
    return model(board="hex:12", target=target, **rules)


def lights_out(model=LightsOut, states=2, spare_buttons=40):
    """Return a scrambled board whose buttons have random effects.

    To find its fewest clicks is to decode a random linear code of dimension `spare_buttons`. The native
    engine refuses a much larger code at once, and would then never meet its limit.
    """
    rng = random.Random(1)
    effects = [samples.cells(rng, "square:12x12") for _ in range(12 * 12 + spare_buttons)]
    solved = model(board="square:12x12", start=[], states=states, effects=effects)
    return solved.scrambled(rng.sample(solved.buttons, 100))


# The keys are those of brute_force.CASES.
HARD_PUZZLES = {
    "nonogram": nonogram,
    "mudcraft": mudcraft,
    "lightsout": lights_out,
    "nonogram/blotted": blotted,
    "lightsout/states": lambda: lights_out(states=3),
    "mudcraft/holes": lambda: mudcraft(holes=[1]),
    "binairo": lambda: kinds.Binairo(["?" * 10] * 10),
    "sparing-any": lambda: mudcraft(kinds.Sparing, spared=[1, 2], max_clicks_per_cell=3),
    "open-corner": lambda: nonogram(kinds.OpenCorner),
    "odd": lambda: lights_out(kinds.Odd),
}
