"""Solving a nonogram step by step, as a person would do it.

Each step is the easiest deduction that any one line offers (see line_rules.py). If no line offers any, the
step is a probe: the colour for one cell that leads most quickly to a contradiction is ruled out. If there is
no such colour either, the explanation ends, since only guessing could go on.

A player's unfinished grid is first checked for a mistake, and its marks then count as givens.
"""

from bisect import bisect_left
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from gridproof.core.decide import decide
from gridproof.core.kernel import terminator_for
from gridproof.core.outcomes import Explanation, Step
from gridproof.core.question import Question
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring.line_rules import (
    EASIEST_NONTRIVIAL,
    TRIVIAL,
    Deduction,
    easiest_deduction,
)
from gridproof.kinds.nonogram.codec import BLANK_COLOR, OPEN, decode_cells
from gridproof.kinds.nonogram.inner_loops import line_eliminations, quickest_contradiction
from gridproof.kinds.nonogram.line_logic import partial_grid
from gridproof.models.clue_tools import color_word
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, cells_needed, format_clue, is_exact
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_GUESSING_STARTS = "guessing starts here: no line gives more, and no single cell leads to a contradiction"
_FINAL_SEARCH_SECONDS = 3  # for the search that says why guessing starts


class _BrokenLine(Exception):
    """A line's clue does not fit its settled cells, so the puzzle has no solution."""


class _RankedLine(NamedTuple):
    """A line that may offer the next step. The least such tuple is taken first."""

    difficulty: int
    slack: int  # the cells that the line has beyond what its clue needs
    minus_eliminations: float  # negated, so that more come first
    line: int
    deduction: Deduction | None  # None until the line is examined; the rank is then the best it could have


def explain(puzzle: Nonogram, progress: Grid | None, hint: bool, budget: Budget) -> Explanation:
    """Return the steps that solve a puzzle, from a player's grid if there is any `progress`.

    With `hint`, the steps end at the first that settles a cell. The verdict is then SOLVED, although the grid
    may be unfinished.
    """
    try:
        if reason := puzzle.plain_impossibility():
            return Explanation(Verdict.NONE, reason)
        if progress is not None:
            if mistake := _find_mistake(progress, puzzle, budget):
                return mistake
            puzzle = _with_marks_as_givens(puzzle, "".join(progress))
    except Stopped as stop:
        return Explanation(Verdict.UNDECIDED, str(stop))

    solver = _StepwiseSolver(puzzle, budget)
    steps = []
    try:
        for step in solver.steps():
            steps.append(step)
            if hint and step.after != step.before:
                return Explanation(Verdict.SOLVED, None, tuple(steps), solver.picture())
        verdict, reason = _final_verdict(puzzle, solver.picture(), budget)
    except _BrokenLine as broken:
        verdict, reason = Verdict.NONE, str(broken)
    except Stopped as stop:
        verdict, reason = Verdict.UNDECIDED, str(stop)
    return Explanation(verdict, reason, tuple(steps), solver.picture())


class _StepwiseSolver:
    """Holds a partly solved grid, and makes one deduction in it at a time.

    Lines are numbered from 0, the rows first. A position is the index of a cell within its line.
    """

    def __init__(self, puzzle: Nonogram, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._grid = partial_grid(puzzle)
        self._keys = BLANK + puzzle.inks
        self._clues = puzzle.rows + puzzle.columns
        # How many inked cells each line needs, or None if its clue does not tell every length.
        self._inked_totals = [
            sum(block.length for block in clue) if is_exact(clue) else None for clue in self._clues
        ]
        self._slack = [puzzle.width - cells_needed(clue) for clue in puzzle.rows]
        self._slack += [puzzle.height - cells_needed(clue) for clue in puzzle.columns]
        self._ranked_lines: dict[int, _RankedLine] = {}  # a line that is not here offers nothing

    def steps(self) -> Iterator[Step]:
        """Make and yield one step after another, until none is left. Raise _BrokenLine at a contradiction."""
        for line in range(len(self._clues)):
            self._mark_changed(line)
        while deduction := self._next_deduction():
            yield self._apply(deduction)
            self._mark_changed(deduction.line)
            for position in {position for position, _ in deduction.eliminations}:
                self._mark_changed(self._crossing_line(deduction.line, position))

    def picture(self) -> Grid:
        """Return the grid's rows as they stand, with ? for each open cell."""
        return tuple(self._cells_of(row) for row in range(self._puzzle.height))

    def _mark_changed(self, line: int) -> None:
        """Give a line the best rank that it could have, so that it is examined only if that comes first."""
        may_be_trivial = self._slack[line] == 0 or self._is_complete(line)
        difficulty = TRIVIAL if may_be_trivial else EASIEST_NONTRIVIAL
        self._ranked_lines[line] = _RankedLine(difficulty, self._slack[line], -inf, line, deduction=None)

    def _next_deduction(self) -> Deduction | None:
        """Return the deduction by the easiest rule, then in the fullest line, then about the most cells.

        If no line offers a deduction, return a probe. If no probe succeeds either, return None.
        """
        while self._ranked_lines:
            self._budget.check()
            first = min(self._ranked_lines.values())
            del self._ranked_lines[first.line]
            if first.deduction:
                return first.deduction
            if deduction := self._examine_line(first.line):
                self._ranked_lines[first.line] = _RankedLine(
                    deduction.difficulty, first.slack, -len(deduction.eliminations), first.line, deduction
                )
        return self._probe()

    def _examine_line(self, line: int) -> Deduction | None:
        """Return the easiest deduction in one line, or None if it offers none."""
        clue = self._clues[line]
        overlap_only = False
        eliminations = line_eliminations(self._grid, line, overlap_only)
        if eliminations is None:
            name = self._puzzle.line_name(line)
            raise _BrokenLine(
                f"the clue of {name} ({format_clue(clue)}) does not fit the cells that are settled"
            )
        if not eliminations:
            return None
        return easiest_deduction(self._grid, line, clue, self._cells_of(line), eliminations)

    def _probe(self) -> Deduction | None:
        """Return the probe that breaks a line soonest, as a deduction in its cell's row; or None."""
        terminator = terminator_for(self._budget)
        self._grid.propagate(terminator)  # it finds nothing, but empties the grid's queue of lines
        contradiction = quickest_contradiction(self._grid, terminator)
        if contradiction is None:
            return None
        cell, color, broken_line = contradiction
        row, column = divmod(cell, self._puzzle.width)
        trial = _describe_trial(column, self._keys[color])
        reason = f"{trial} would break {self._puzzle.line_name(broken_line)}"
        return Deduction(row, "probe", reason, [(column, color)])

    def _apply(self, deduction: Deduction) -> Step:
        """Carry out a deduction's eliminations, and return the step that shows them."""
        line = deduction.line
        before = self._cells_of(line)
        for position, color in deduction.eliminations:
            self._grid.forbid(line, position, color)
        after = self._cells_of(line)
        ruled_out_in_open_cells = sorted(
            (position + 1, self._keys[color])
            for position, color in deduction.eliminations
            if after[position] == UNKNOWN
        )
        reason = deduction.reason
        # The rules word their reasons for a row.
        if not self._is_row(line):
            reason = reason.replace("leftmost and rightmost", "highest and lowest")
        return Step(
            deduction.rule,
            reason,
            before,
            after,
            line=self._puzzle.line_name(line),
            clue=format_clue(self._clues[line]),
            ruled_out=tuple(ruled_out_in_open_cells),
        )

    def _cells_of(self, line: int) -> str:
        return decode_cells(self._grid.line_picture(line), self._keys)

    def _is_complete(self, line: int) -> bool:
        """Tell whether a line has as many inked cells as its clue asks for."""
        cells = self._grid.line_picture(line)
        return len(cells) - cells.count(BLANK_COLOR) - cells.count(OPEN) == self._inked_totals[line]

    def _is_row(self, line: int) -> bool:
        return line < self._puzzle.height

    def _crossing_line(self, line: int, position: int) -> int:
        return self._puzzle.height + position if self._is_row(line) else position


def _describe_trial(column: int, key: str) -> str:
    """Put into words the colour that a probe tries in one cell of a row."""
    cell = f"the cell in column {column + 1}"
    if key == BLANK:
        return f"leaving {cell} blank"
    if key == FILLED:
        return f"filling {cell}"
    return f"giving {cell} the colour {key}"


def _final_verdict(puzzle: Nonogram, picture: Grid, budget: Budget) -> tuple[Verdict, str | None]:
    """Return the verdict and its reason, once the steps have run out at this picture."""
    if UNKNOWN not in "".join(picture):
        if fault := puzzle.fault_in(picture):
            raise InternalFault(f"the steps led to a wrong solution: {fault}")
        return Verdict.SOLVED, None
    verdict = decide(puzzle, Question("check"), budget.within(_FINAL_SEARCH_SECONDS)).verdict
    if verdict is Verdict.MULTIPLE:
        return verdict, f"{_GUESSING_STARTS}; the puzzle has several solutions"
    if verdict is Verdict.NONE:
        return verdict, f"{_GUESSING_STARTS}; a search shows that the puzzle has no solution"
    if verdict is Verdict.UNIQUE:
        return Verdict.UNDECIDED, f"{_GUESSING_STARTS}; a search finds exactly one solution"
    return Verdict.UNDECIDED, _GUESSING_STARTS


def _find_mistake(progress: Grid, puzzle: Nonogram, budget: Budget) -> Explanation | None:
    """Return None if a player's grid can be finished, and otherwise an explanation of why not.

    The mistake is the first mark, in reading order, that no solution has together with the marks before it.
    It is found by binary search.
    """
    if len(progress) != puzzle.height or set(map(len, progress)) != {puzzle.width}:
        raise PuzzleError(f"the player's grid is not {puzzle.width} wide and {puzzle.height} high")
    marks = "".join(progress)

    def is_wrong_up_to(last_cell: int) -> bool:
        return not _can_be_finished(puzzle, marks[: last_cell + 1], budget)

    if _can_be_finished(puzzle, marks, budget):
        return None
    if not _can_be_finished(puzzle, "", budget):
        return Explanation(Verdict.NONE, "the puzzle itself has no solution")
    cell = bisect_left(range(len(marks) - 1), True, key=is_wrong_up_to)  # the last cell, if no other is
    y, x = divmod(cell, puzzle.width)
    row, column = y + 1, x + 1
    mark = color_word(marks[cell], "the colour ")
    reason = f"row {row}, column {column} cannot be {mark}: no solution has that and the marks before it"
    return Explanation(Verdict.WRONG, reason, grid=progress, mistake=(row, column))


def _can_be_finished(puzzle: Nonogram, marks: str, budget: Budget) -> bool:
    """Tell whether some solution has these marks in its first cells. A ? matches any colour.

    Raise Stopped if the search ends undecided.
    """
    # A mark would replace the given in its cell below, so a clash between the two must be caught here.
    for given, mark in zip("".join(puzzle.givens or ()), marks, strict=False):
        if UNKNOWN not in (given, mark) and given != mark:
            return False
    result = decide(_with_marks_as_givens(puzzle, marks), Question("solve", most=1), budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    return result.verdict is Verdict.SOLVED


def _with_marks_as_givens(puzzle: Nonogram, marks: str) -> Nonogram:
    """Return the puzzle with a player's marks for its first cells added to its givens."""
    cells = marks.ljust(puzzle.width * puzzle.height, UNKNOWN)
    if puzzle.givens:
        pairs = zip(cells, "".join(puzzle.givens), strict=True)
        cells = "".join(given if mark == UNKNOWN else mark for mark, given in pairs)
    return puzzle.replace(givens=rows_of(cells, puzzle.width))
