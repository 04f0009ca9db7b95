"""The census of a board: how many of its positions take 0, 1, 2, ... clicks.

The C++ kernel visits every position that it can reach by breadth-first search from the empty board. To the
kernel, a position is a number with a digit for each cell, in the base of the number of states, and a set of
positions is a bit array.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridproof import _kernel
from gridproof.core.decide import decide
from gridproof.core.kind import PuzzleWriter
from gridproof.core.outcomes import Census
from gridproof.core.question import Question
from gridproof.core.result import InternalFault, Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.click_rules import Position
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Stopped

_HARDEST_SHOWN = 6
_WORD_BITS = 64
_BIT_ARRAYS = 3  # the kernel keeps the visited positions, the frontier, and the next frontier


class PositionSpace(NamedTuple):
    """The positions that a census goes through."""

    # The cells that get a digit. Their states must be enough to tell the positions apart.
    cells: Sequence[int]
    # Given a button and a cell, it lists what each state of the cell becomes, one click further from empty.
    transition: Callable[[int, int], list[int]]
    # Given the states of `cells`, it makes the puzzle that the position stands for.
    puzzle_at: Callable[[Position], ClickPuzzle]


def check_size(states: int, cells: int, most_positions: int, advice: str = "") -> None:
    """Raise PuzzleError if this many cells have more than `most_positions` positions, a power of two."""
    # A word's worth of cells is already far too many, so a huge power need not be worked out.
    if states ** min(cells, _WORD_BITS) > most_positions:
        limit = f"the limit is 2^{most_positions.bit_length() - 1}"
        raise PuzzleError(f"a census would go through at least {states}^{cells} positions; {limit}{advice}")


def take_census(
    solved: ClickPuzzle, space: PositionSpace, budget: Budget, write: PuzzleWriter | None
) -> Census:
    """Count the positions by their fewest clicks, and pick some of the hardest as examples.

    `solved` gives the board and its rules: it is the puzzle whose start and target are both empty. `write` is
    given all the hardest positions.
    """
    states = solved.states
    cells = space.cells
    _check_memory(states, len(cells), budget)
    buttons = filter(solved.may_click, solved.buttons)
    transitions = [[space.transition(button, cell) for cell in cells] for button in buttons]
    search = _kernel.Census(states, len(cells), transitions, budget.terminator())
    histogram = [1]  # only the empty position takes 0 clicks
    while True:
        positions = f"{sum(histogram):,} of at most {states ** len(cells):,} positions"
        budget.report(f"{positions} take under {len(histogram)} clicks")
        new_positions = search.advance(budget.terminator())
        if new_positions == 0:
            break
        histogram.append(new_positions)
    most_clicks = len(histogram) - 1

    def hardest_positions(how_many: int) -> Iterator[ClickPuzzle]:
        # A step that finds nothing new keeps the frontier, which thus holds the hardest positions.
        for done, number in enumerate(search.sample_frontier(how_many)):
            budget.report(f"{done:,} of the {histogram[-1]:,} hardest positions are confirmed")
            puzzle = space.puzzle_at(_decode_position(number, states, cells))
            _confirm_minimum(puzzle, most_clicks, budget)
            yield puzzle.with_notes({"expect": {"clicks": most_clicks}})

    hardest = tuple(hardest_positions(_HARDEST_SHOWN))
    if write:
        write(hardest_positions(histogram[-1]))
    all_positions = states ** (solved.board.size - len(solved.holes))
    return Census(tuple(histogram), impossible=all_positions - sum(histogram), hardest=hardest)


def _check_memory(states: int, cells: int, budget: Budget) -> None:
    """Raise Stopped if the kernel's bit arrays would pass the memory limit."""
    cells_in_a_word = 0  # a word has a bit for each position of this many cells
    while states ** (cells_in_a_word + 1) <= _WORD_BITS:
        cells_in_a_word += 1
    words = states ** max(0, cells - cells_in_a_word)
    megabytes = _BIT_ARRAYS * words * (_WORD_BITS // 8) // 2**20
    if megabytes > budget.memory_limit:
        limit = f"the memory limit is {budget.memory_limit:g} MB"
        raise Stopped(f"the census needs {megabytes:,} MB, and {limit}", Cause.MEMORY)


def _decode_position(number: int, states: int, cells: Sequence[int]) -> Position:
    """Return the position that the kernel gives this number. The first cell has the lowest digit."""
    state_of = {}
    for cell in cells:
        number, state_of[cell] = divmod(number, states)
    return Position.of(state_of)


def _confirm_minimum(puzzle: ClickPuzzle, clicks: int, budget: Budget) -> None:
    """Check the census against the ordinary search, with which it shares no code."""
    budget.check()
    result = decide(puzzle, Question("solve", most=1), budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    if result.clicks != clicks:
        raise InternalFault(
            f"a position takes {clicks} clicks by the census, and {result.clicks} by the search"
        )
