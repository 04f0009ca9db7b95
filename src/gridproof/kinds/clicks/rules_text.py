"""The rules of a click puzzle in words, for a player who has it on paper."""

from collections.abc import Iterator

from gridproof.core.view import own_rules
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.utilities.wording import plural

_AIM = (
    "Turn the start into the target, in the number of clicks that stands above the puzzle. "
    "If a puzzle has other rules than these, they are printed under it."
)
MUDCRAFT_RULES = (
    "Each cell is mud, which is light, or forest, which is dark. A click makes its own cell forest, whatever "
    "it was, and flips every neighbour: mud becomes forest, and forest becomes mud. The order of the clicks "
    "matters, and you may click a cell more than once.",
    _AIM,
    "An answer lists the cells to click, in order.",
)
LIGHTS_OUT_RULES = (
    "Each cell is a lamp, which is lit or dark. A click flips its own cell, and every cell that shares a "
    "side with it. The order of the clicks does not matter.",
    _AIM,
    "An answer shows how often to click each cell.",
)

_MOST_EFFECTS_ON_OWN_LINES = 9
_CHANGED_BY_PATTERN = {
    "neighbours": "the neighbours of its cell, and not the cell itself",
    "block": "its cell and the eight cells around it",
    "diagonal": "its cell and the four cells that touch its corners",
    "lines": "every cell of its row and its column, once",
}


def unusual_rules(puzzle: ClickPuzzle) -> Iterator[str]:
    """Yield a sentence for each way in which the puzzle differs from its game's usual rules."""
    data = puzzle.data()
    noun = puzzle.button_word
    if not puzzle.has_standard_rules:
        yield own_rules(puzzle) or f"The rules of {puzzle.kind} apply too."
    if puzzle.states > 2:
        last = puzzle.states - 1
        yield f"A change moves a cell on by 1, from 0 to {last} and then back to 0."
    if "pattern" in data:
        yield f"A click changes {_CHANGED_BY_PATTERN[str(data['pattern'])]}."
    if "effects" not in data:
        if puzzle.board.name is None:
            yield "Neighbours are the cells that a line joins."
        elif puzzle.board.name.startswith("torus"):
            yield "Opposite edges of the board touch."
    if puzzle.holes:
        yield "A gap in the board is not a cell."
    if puzzle.forbidden and noun == "cell":
        yield "A cell marked x may not be clicked."
    if puzzle.max_clicks_per_cell is not None:
        yield f"A {noun} may get at most {plural(puzzle.max_clicks_per_cell, 'click')}."
    if "effects" in data:
        effects = [
            f"{noun.capitalize()} {button} changes {', '.join(map(str, puzzle.effect(button))) or 'nothing'}."
            for button in filter(puzzle.may_click, puzzle.buttons)
        ]
        yield f"Only these {noun}s may be clicked, and each changes just the cells listed."
        yield from effects if len(effects) <= _MOST_EFFECTS_ON_OWN_LINES else [" ".join(effects)]
