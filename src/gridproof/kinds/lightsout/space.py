"""The positions that have a solution. Their states on the pivot cells settle all the others."""

from functools import cache, partial

from gridproof.kinds.clicks.census import Space, require_few_enough
from gridproof.kinds.lightsout.modular import Elimination, as_clicks
from gridproof.models.lights_out import LightsOut
from gridproof.models.positions import Position
from gridproof.system.budget import Budget

_ENOUGH_TO_REFUSE = 100  # buttons; a large board need not be eliminated whole


def space_of(solved: LightsOut, most_positions: int, budget: Budget) -> Space:
    states, effect = solved.states, cache(solved.effect)
    for puzzle in solved.replace(forbidden=solved.buttons[_ENOUGH_TO_REFUSE:]), solved:
        cells = Elimination(puzzle, budget).pivot_cells
        require_few_enough(states, len(cells), most_positions)

    def step(button: int, cell: int) -> list[int]:
        return [(state - (cell in effect(button))) % states for state in range(states)]

    return Space(cells, step, partial(_level_at, solved, set(cells), budget))


def _level_at(solved: LightsOut, cells: set[int], budget: Budget, position: Position) -> LightsOut:
    effects = [cells.intersection(solved.effect(button)) for button in solved.buttons]
    clicks = Elimination(solved.replace(start=position, effects=effects, pattern="plus"), budget).solution
    assert clicks is not None
    return solved.scrambled(as_clicks(clicks))
