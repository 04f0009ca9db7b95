"""Plain line logic: a cell loses a colour only if no way of filling its row, or its column, gives it that.

The colours that a cell has left are the bits of a number. Bit 0 is blank, and the inks follow.
"""

from collections.abc import Sequence

from gridproof.models.clues import BLANK, BLOTTED, MISSING, UNKNOWN, Clue
from gridproof.models.nonogram import Nonogram


class Line:
    """An automaton that reads a line cell by cell, and accepts it if it shows the clue.

    State n has read n cells of the tightest line that shows the clue. It moves on if the next cell has that
    line's next colour. Before, between and after the blocks it may also stay where it is on a blank.

    A blotted block is one cell, after which the state may stay on that colour. So that it cannot do that
    after a blank, a blank always follows; where the rules need none, it may be skipped.
    """

    def __init__(self, clue: Clue, keys: str, cells: range) -> None:
        self.cells = cells
        # For each colour, the states that it moves on and those that stay on it. A set of states is bits.
        self._moves, self._stays = [0] * len(keys), [int(clue == MISSING)] * len(keys)
        self._skippable = self._last_state = 0
        for at, (length, color) in enumerate(() if clue == MISSING else clue):
            self._stays[0] |= 1 << self._last_state
            self._add(
                ink := keys.index(color), min(length or 1, len(cells) + 1)
            )  # a longer block fits no better
            needs_gap = at + 1 < len(clue) and clue[at + 1].color == color
            if length == BLOTTED:
                self._stays[ink] |= 1 << self._last_state
                self._skippable |= (not needs_gap) << self._last_state
            self._add(0, needs_gap or length == BLOTTED)
        self._stays[0] |= 1 << self._last_state
        self._masks = _Masks(self._moves, self._stays)

    @property
    def final_states(self) -> list[int]:
        last = self._last_state
        return [last, last - 1] if self._skippable << 1 >> last else [last]

    def after(self, state: int, color: int) -> int | None:
        if self._moves[color] >> state & 1:
            return state + 1
        if self._stays[color] >> state & 1:
            return state
        return self.after(state + 1, color) if self._skippable >> state & 1 else None

    def narrowed(self, options: Sequence[int]) -> list[int]:
        """For each cell, those of its colours that it has in some accepted line."""
        masks, skippable, reached = self._masks, self._skippable, [states := 1]
        for colors in options:
            moves, stays, _ = masks[colors]
            states = (states & moves) << 1 | states & stays
            reached.append(states := states | (states & skippable) << 1)
        left, finishing = [], 1 << self._last_state & reached.pop()
        for colors in reversed(options):
            moves, stays, singles = masks[colors]
            states, finishing = reached.pop(), finishing | finishing >> 1 & skippable
            moving, staying = states & moves & finishing >> 1, states & stays & finishing
            kept = 0
            for color, its_moves, its_stays in singles:
                if moving & its_moves or staying & its_stays:
                    kept |= color
            left.append(kept)
            finishing = moving | staying
        return left[::-1]

    def _add(self, color: int, length: int) -> None:
        self._moves[color] |= (1 << length) - 1 << self._last_state
        self._last_state += length


class _Masks(dict[int, tuple[int, int, list[tuple[int, int, int]]]]):
    """For a set of colours: the states that they move on, those where they stay, and each one's own."""

    def __init__(self, moves: list[int], stays: list[int]) -> None:
        pairs = enumerate(zip(moves, stays, strict=True))
        self._singles = [(1 << color, *pair) for color, pair in pairs if any(pair)]

    def __missing__(self, colors: int) -> tuple[int, int, list[tuple[int, int, int]]]:
        singles, moves, stays = [single for single in self._singles if colors & single[0]], 0, 0
        for _, its_moves, its_stays in singles:
            moves, stays = moves | its_moves, stays | its_stays
        self[colors] = moves, stays, singles
        return self[colors]


class Options:
    """The colours that each cell can still have, in reading order. Every solution keeps within them."""

    def __init__(self, puzzle: Nonogram) -> None:
        self.puzzle, self.keys, width = puzzle, BLANK + puzzle.inks, puzzle.width
        size = width * puzzle.height
        rows = [range(at, at + width) for at in range(0, size, width)]
        columns = [range(x, size, width) for x in range(width)]
        clues = puzzle.rows + puzzle.columns
        self.lines = [Line(clue, self.keys, cells) for clue, cells in zip(clues, rows + columns, strict=True)]
        self.colors = [(1 << len(self.keys)) - 1] * size
        self.keep_to("".join(puzzle.givens or ()) or UNKNOWN * size)

    def lines_of(self, cell: int) -> tuple[int, int]:
        return cell // self.puzzle.width, self.puzzle.height + cell % self.puzzle.width

    def is_open(self, cell: int) -> bool:
        return self.colors[cell].bit_count() > 1

    def is_contradictory(self) -> bool:
        return not all(self.colors)

    def implies(self, pattern: str) -> bool:
        """Whether every solution has the pattern's colours. A ? in it says nothing."""
        return all(left & ~self._colors_of(key) == 0 for left, key in zip(self.colors, pattern, strict=True))

    def keep_to(self, pattern: str) -> None:
        """Leave only the solutions that have the pattern's colours, and apply line logic until it stalls."""
        self.colors = [left & self._colors_of(key) for left, key in zip(self.colors, pattern, strict=True)]
        waiting = dict.fromkeys(range(len(self.lines)))
        while waiting:
            del waiting[number := next(iter(waiting))]
            cells = self.lines[number].cells
            before = self.colors[cells.start : cells.stop : cells.step]
            after = self.lines[number].narrowed(before)
            for cell, old, new in zip(cells, before, after, strict=True):
                if new != old:
                    self.colors[cell] = new
                    waiting[sum(self.lines_of(cell)) - number] = None  # the crossing line
            if not all(after):
                return

    def _colors_of(self, key: str) -> int:
        return -1 if key == UNKNOWN else 1 << self.keys.index(key) if key in self.keys else 0
