"""The verifier's own line logic for nonograms.

A cell loses a colour only if its row, or its column, has no filling that shows the clue, keeps within the
colours that are left, and gives the cell that colour. The lines of a solution are such fillings. So the
invariant is: in every solution, each cell has one of the colours that it has left.

A colour is an index into `keys`, the characters that stand for the colours: 0 is blank, and the inks follow.
Sets of colours and sets of states are bit sets, in which bit n says whether n is a member.
"""

from collections.abc import Sequence

from gridproof.models.clues import BLANK, BLOTTED, MISSING, UNKNOWN, Clue
from gridproof.models.nonogram_rules import NonogramRules

_BLANK_COLOR = 0
_EVERY_COLOR = -1  # all its bits are set

# These two are plain tuples because `LineAutomaton.narrow` unpacks them for every cell.
# For one colour: its bit, the states that advance on it, and the states that stay on it.
_ColorMasks = tuple[int, int, int]
# For a set of colours: the states that advance on any, those that stay on any, and the masks of each colour.
_SetMasks = tuple[int, int, list[_ColorMasks]]


class LineAutomaton:
    """An automaton that reads a line cell by cell, and accepts it if it shows the clue.

    The *tightest line* shows the clue with no spare blank. State n has matched n cells of it, and advances to
    n + 1 on the colour of its next cell. Before, between and after the blocks, a state may also stay where it
    is on a blank. For the clue "2 1" the tightest line is ##.#, and the states 0, 3 and 4 stay on a blank:

        0 -#-> 1 -#-> 2 -.-> 3 -#-> 4

    A blotted block, whose length is hidden, is one cell, after which the state may stay on that colour. The
    tightest line always has a blank after such a block, so that the block cannot go on after a blank. Where
    the rules need no gap, because no block of the same colour comes next, that blank may be skipped. A
    missing clue, which allows any line, has a single state, which stays on every colour.
    """

    def __init__(self, clue: Clue, keys: str, cells: range) -> None:
        """`cells` are the numbers of the line's cells in the grid, as `Domains` numbers them."""
        self.cells = cells
        self._advances = [0] * len(keys)  # by colour, the states that advance on it
        self._stays = [0] * len(keys)  # by colour, the states that stay on it
        self._skippable = 0  # the states that may advance without reading a cell
        self._last_state = 0
        if clue == MISSING:
            for color in range(len(keys)):
                self._let_last_state_stay(color)
        else:
            self._add_blocks(clue, keys)
        self._masks = _MaskCache(self._advances, self._stays)

    @property
    def final_states(self) -> list[int]:
        """The states that accept: the last, and the one before it if that may skip to the last."""
        last = self._last_state
        if last > 0 and (self._skippable >> (last - 1)) & 1:
            return [last, last - 1]
        return [last]

    def next_state(self, state: int, color: int) -> int | None:
        """Return the state after reading a cell of this colour, or None if the clue does not allow it."""
        if (self._advances[color] >> state) & 1:
            return state + 1
        if (self._stays[color] >> state) & 1:
            return state
        if (self._skippable >> state) & 1:
            return self.next_state(state + 1, color)
        return None

    def narrow(self, cell_colors: Sequence[int]) -> list[int]:
        """Return, for each cell, those of its colours that it has in some accepted line.

        Both lists have a set of colours for each cell. If no line is accepted, every set returned is empty.

        A cell keeps a colour if that leads from a state which the cells before it can reach, to a state from
        which the cells after it can finish. A forward pass finds the former, and a backward pass the latter.
        """
        masks = self._masks
        skippable = self._skippable

        states = 1  # only state 0
        reachable = [states]  # before each cell, and after the last
        for colors in cell_colors:
            advances, stays, _ = masks[colors]
            states = ((states & advances) << 1) | (states & stays)
            states |= (states & skippable) << 1
            reachable.append(states)

        can_finish = reachable.pop() & (1 << self._last_state)
        narrowed = []
        for colors in reversed(cell_colors):
            advances, stays, masks_by_color = masks[colors]
            states = reachable.pop()
            can_finish |= (can_finish >> 1) & skippable
            advancing = states & advances & (can_finish >> 1)
            staying = states & stays & can_finish
            kept_colors = 0
            for color_bit, color_advances, color_stays in masks_by_color:
                if advancing & color_advances or staying & color_stays:
                    kept_colors |= color_bit
            narrowed.append(kept_colors)
            can_finish = advancing | staying
        narrowed.reverse()
        return narrowed

    def _add_blocks(self, clue: Clue, keys: str) -> None:
        """Add the states for the tightest line that shows the clue."""
        too_long = len(self.cells) + 1  # a still longer block fits no better, and would only take more states
        for index, (length, key) in enumerate(clue):
            ink = keys.index(key)
            needs_gap = index + 1 < len(clue) and clue[index + 1].color == key
            self._let_last_state_stay(_BLANK_COLOR)
            if length == BLOTTED:
                self._add_states(ink, 1)
                self._let_last_state_stay(ink)
                if not needs_gap:
                    self._skippable |= 1 << self._last_state
                self._add_states(_BLANK_COLOR, 1)
            else:
                self._add_states(ink, min(length, too_long))
                if needs_gap:
                    self._add_states(_BLANK_COLOR, 1)
        self._let_last_state_stay(_BLANK_COLOR)

    def _add_states(self, color: int, length: int) -> None:
        """Add a chain of states that reads so many cells of one colour."""
        self._advances[color] |= ((1 << length) - 1) << self._last_state
        self._last_state += length

    def _let_last_state_stay(self, color: int) -> None:
        self._stays[color] |= 1 << self._last_state


class _MaskCache(dict[int, _SetMasks]):
    """One automaton's masks for each set of colours, which are worked out when they are first looked up."""

    def __init__(self, advances: list[int], stays: list[int]) -> None:
        self._masks_by_color = [
            (1 << color, advances[color], stays[color])
            for color in range(len(advances))
            if advances[color] or stays[color]
        ]

    def __missing__(self, colors: int) -> _SetMasks:
        advances = 0
        stays = 0
        members = []
        for color_masks in self._masks_by_color:
            color_bit, color_advances, color_stays = color_masks
            if colors & color_bit:
                advances |= color_advances
                stays |= color_stays
                members.append(color_masks)
        self[colors] = advances, stays, members
        return self[colors]


class Domains:
    """The colours that each cell of a nonogram can still have, once line logic has stalled.

    Cells are numbered from 0 in reading order. Lines are numbered from 0 too, the rows before the columns.
    """

    def __init__(self, puzzle: NonogramRules) -> None:
        self.puzzle = puzzle
        self.keys = BLANK + puzzle.inks
        width = puzzle.width
        size = width * puzzle.height
        rows = [range(first, first + width) for first in range(0, size, width)]
        columns = [range(first, size, width) for first in range(width)]
        self.lines = [
            LineAutomaton(clue, self.keys, cells)
            for clue, cells in zip(puzzle.rows + puzzle.columns, rows + columns, strict=True)
        ]
        self.colors = [(1 << len(self.keys)) - 1] * size  # by cell, the set of colours that it has left
        self.restrict_to("".join(puzzle.givens) if puzzle.givens else UNKNOWN * size)

    def lines_of(self, cell: int) -> tuple[int, int]:
        """Return the numbers of the two lines through a cell: its row, and its column."""
        return cell // self.puzzle.width, self.puzzle.height + cell % self.puzzle.width

    def is_open(self, cell: int) -> bool:
        """Tell whether a cell has more than one colour left."""
        return self.colors[cell].bit_count() > 1

    def is_contradictory(self) -> bool:
        """Tell whether some cell has no colour left, so that there is no solution."""
        return not all(self.colors)

    def implies(self, pattern: str) -> bool:
        """Tell whether each cell has no colour left that the pattern does not allow it.

        A pattern is a string with one of `keys` for each cell, or a ? that allows any colour.
        """
        return all(
            (colors & ~self._colors_of(key)) == 0 for colors, key in zip(self.colors, pattern, strict=True)
        )

    def restrict_to(self, pattern: str) -> None:
        """Keep only the solutions that match the pattern, and apply line logic until it stalls.

        It stops at the first contradiction, and leaves the other lines as they are then.
        """
        self.colors = [
            colors & self._colors_of(key) for colors, key in zip(self.colors, pattern, strict=True)
        ]
        queue = dict.fromkeys(range(len(self.lines)))  # lines to narrow; a dict serves as an ordered set
        while queue:
            line = next(iter(queue))
            del queue[line]
            cells = self.lines[line].cells
            before = self.colors[cells.start : cells.stop : cells.step]
            after = self.lines[line].narrow(before)
            for cell, old_colors, new_colors in zip(cells, before, after, strict=True):
                if new_colors != old_colors:
                    self.colors[cell] = new_colors
                    row, column = self.lines_of(cell)
                    crossing_line = column if line == row else row
                    queue[crossing_line] = None
            if not all(after):  # a contradiction
                return

    def _colors_of(self, key: str) -> int:
        """Return the set of colours that a character of a pattern allows."""
        if key == UNKNOWN:
            return _EVERY_COLOR
        if key not in self.keys:
            return 0
        return 1 << self.keys.index(key)
