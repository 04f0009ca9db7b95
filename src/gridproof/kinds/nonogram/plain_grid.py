"""Line logic for an installation that has no kernel, by the verifier's automata.

It offers what `check` and `explain` use of the kernel's grid, which _kernel.pyi describes. In place of a
terminator, it takes a budget's `check`. It revises the lines in the kernel's order, so that both name the
same broken line and choose the same probe.

A set of colours is a bit set, in which bit n stands for colour n.
"""

from collections.abc import Callable
from copy import copy
from itertools import groupby
from math import inf

from gridproof.kinds.nonogram.codec import BLANK_COLOR, OPEN
from gridproof.models.clues import MISSING, Clue
from gridproof.verifier.line_logic import LineAutomaton

Check = Callable[[], None]

_NO_LINE = -1


class PartialGrid:
    """Holds the colours that each cell of a nonogram may still have, and narrows them by line logic."""

    def __init__(self, rows: tuple[Clue, ...], columns: tuple[Clue, ...], keys: str) -> None:
        self._height, self._width = len(rows), len(columns)
        self._clues = rows + columns
        self._keys = keys
        size = self._width * self._height
        cells_of_lines = [range(first, first + self._width) for first in range(0, size, self._width)]
        cells_of_lines += [range(first, size, self._width) for first in range(self._width)]
        self._lines = [
            LineAutomaton(clue, keys, cells) for clue, cells in zip(self._clues, cells_of_lines, strict=True)
        ]
        self._colors = [(1 << len(keys)) - 1] * size  # by cell
        self._queue = dict.fromkeys(range(len(self._lines)))  # lines to revise, as an ordered set
        self._broken_line = _NO_LINE
        self._revisions = 0

    def assign(self, cells: bytes) -> None:
        for cell, color in enumerate(cells):
            if color != OPEN:
                self._restrict(cell, 1 << color)

    def forbid(self, line: int, position: int, color: int) -> None:
        self._restrict(self._lines[line].cells[position], ~(1 << color))

    def propagate(self, check: Check, max_revisions: float = inf) -> bool:
        while self._queue and self._broken_line == _NO_LINE and self._revisions < max_revisions:
            check()
            line = next(iter(self._queue))
            del self._queue[line]
            self._revise(line)
        return self._broken_line == _NO_LINE

    def domains(self, line: int) -> list[list[int]]:
        return list(map(_members, self._colors_in(line)))

    def line_picture(self, line: int) -> bytes:
        return bytes(map(_only_color, self._colors_in(line)))

    def picture(self) -> bytes:
        return bytes(map(_only_color, self._colors))

    def broken_line(self) -> int:
        return self._broken_line

    def is_solved(self) -> bool:
        return self._broken_line == _NO_LINE and not self._queue and OPEN not in self.picture()

    def line_eliminations(self, line: int, overlap_only: bool) -> list[tuple[int, int]] | None:
        before = self._colors_in(line)
        after = self._lines[line].narrow(before)
        if not all(after):
            return None
        if overlap_only and self._clues[line] != MISSING:
            after = _allowed_by_overlap(self._clues[line], self._keys, after)
        eliminations = [
            (position, color)
            for position, colors in enumerate(before)
            if colors != after[position]
            for color in _members(colors & ~after[position])
        ]
        return sorted(eliminations, key=lambda elimination: elimination[1])

    def quickest_contradiction(self, check: Check) -> tuple[int, int, int] | None:
        quickest = None
        fewest_revisions = inf
        for cell, colors in enumerate(self._colors):
            if colors.bit_count() == 1:
                continue
            for color in reversed(_members(colors)):  # in a tie, an ink is preferred to blank
                trial = copy(self)
                trial._colors, trial._queue, trial._revisions = self._colors.copy(), {}, 0
                trial._restrict(cell, 1 << color)
                if not trial.propagate(check, max_revisions=fewest_revisions - 1):
                    fewest_revisions = trial._revisions
                    quickest = cell, color, trial._broken_line
        return quickest

    def _colors_in(self, line: int) -> list[int]:
        cells = self._lines[line].cells
        return self._colors[cells.start : cells.stop : cells.step]

    def _restrict(self, cell: int, allowed: int) -> None:
        """Leave a cell only the allowed colours. If it loses any, its row and its column need a revision."""
        if self._colors[cell] & ~allowed:
            self._colors[cell] &= allowed
            row, column = divmod(cell, self._width)
            self._queue[row] = None
            self._queue[self._height + column] = None

    def _revise(self, line: int) -> None:
        self._revisions += 1
        eliminations = self.line_eliminations(line, overlap_only=False)
        if eliminations is None:
            self._broken_line = line
            return
        for position, color in eliminations:
            self.forbid(line, position, color)
        self._queue.pop(line, None)  # a second revision would find nothing


line_eliminations = PartialGrid.line_eliminations
quickest_contradiction = PartialGrid.quickest_contradiction


def _members(colors: int) -> list[int]:
    return [color for color in range(colors.bit_length()) if (colors >> color) & 1]


def _only_color(colors: int) -> int:
    return colors.bit_length() - 1 if colors.bit_count() == 1 else OPEN


def _allowed_by_overlap(clue: Clue, keys: str, cell_colors: list[int]) -> list[int]:
    """Return the colours that a line's leftmost and rightmost placements leave to each cell.

    Each block and each gap may cover any cell from its start in the former to its end in the latter.
    """
    length = len(cell_colors)
    earliest = _leftmost_boundaries(clue, keys, cell_colors)
    mirrored = _leftmost_boundaries(clue[::-1], keys, cell_colors[::-1])
    latest = [length - boundary for boundary in reversed(mirrored)]
    colors = [BLANK_COLOR]  # of the gaps and the blocks, in turn
    for block in clue:
        colors += [keys.index(block.color), BLANK_COLOR]
    allowed = [0] * length
    for color, start, end in zip(colors, [0, *earliest], [*latest, length], strict=True):
        for position in range(start, end):
            allowed[position] |= 1 << color
    return allowed


def _leftmost_boundaries(clue: Clue, keys: str, cell_colors: list[int]) -> list[int]:
    """Return the start and the end of each block in the leftmost placement. There must be a placement.

    It is the first that a depth-first search finds, if that tries first the colour that gets furthest.
    """
    automaton = LineAutomaton(clue, keys, range(len(cell_colors)))
    stack = [(0, b"")]  # a state of the automaton, and the colours of the cells that led to it
    seen = set()
    while True:
        state, cells = stack.pop()
        if len(cells) == len(cell_colors):
            if state in automaton.final_states:
                break
        elif (state, len(cells)) not in seen:
            seen.add((state, len(cells)))
            moves = []
            for color in _members(cell_colors[len(cells)]):
                next_state = automaton.next_state(state, color)
                if next_state is not None:
                    moves.append((next_state, cells + bytes([color])))
            stack += sorted(moves)
    boundaries = []
    end = 0
    for color, run in groupby(cells):
        start, end = end, end + len(list(run))
        if color != BLANK_COLOR:
            boundaries += [start, end]
    return boundaries
