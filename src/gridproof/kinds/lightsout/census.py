"""The positions that a census of Lights Out goes through.

Only the positions that have a solution matter. Their states on the pivot cells of the elimination determine
all the other states, so the census needs a digit only for each pivot cell. `ModularElimination` finds them.
"""

from functools import cache, partial

from gridproof.kinds.clicks.census import PositionSpace, check_size
from gridproof.kinds.lightsout.modular_elimination import ModularElimination, as_clicks
from gridproof.models.click_rules import Position
from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget

_BUTTONS_TRIED_FIRST = 100  # these are enough to show that a large board has too many positions


def position_space(solved: LightsOut, most_positions: int, budget: Budget) -> PositionSpace:
    """Describe the positions of a board. Raise PuzzleError if there are more than `most_positions`.

    `solved` gives the board and its rules: it is the puzzle whose start and target are both empty.
    """
    states = solved.states
    advice = "; --worst finds the most clicks without counting the positions" if states == 2 else ""
    # Eliminating a large board takes long. The rank with only a few buttons is a cheap lower bound on the
    # full rank, and may already show that there are too many positions.
    with_few_buttons = solved.replace(forbidden=solved.buttons[_BUTTONS_TRIED_FIRST:])
    check_size(states, len(ModularElimination(with_few_buttons, budget).pivot_cells), most_positions, advice)
    pivot_cells = ModularElimination(solved, budget).pivot_cells
    check_size(states, len(pivot_cells), most_positions, advice)
    effect = cache(solved.effect)

    def transition(button: int, cell: int) -> list[int]:
        """List what each state of `cell` becomes when a click on `button` is taken back.

        Clicks are taken back because the census starts from the target.
        """
        change = -1 if cell in effect(button) else 0
        return [(state + change) % states for state in range(states)]

    return PositionSpace(pivot_cells, transition, partial(_puzzle_at, solved, set(pivot_cells), budget))


def _puzzle_at(solved: LightsOut, pivot_cells: set[int], budget: Budget, position: Position) -> LightsOut:
    """Return the solvable puzzle whose start agrees with `position` on the pivot cells.

    It solves the puzzle in which clicks change only those cells. The start is then the position of the whole
    board that the same clicks solve.
    """
    effects = [pivot_cells.intersection(solved.effect(button)) for button in solved.buttons]
    # A puzzle that lists its effects must have the default pattern, "plus", which is then not used.
    restricted = solved.replace(start=position, effects=effects, pattern="plus")
    solution = ModularElimination(restricted, budget).solution
    assert solution is not None
    return solved.scrambled(as_clicks(solution))
