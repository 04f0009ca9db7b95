"""A solve, step by step, as a person would do it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import inf

from gridproof import _kernel
from gridproof.core.decide import decide
from gridproof.core.outcomes import Explanation, Step
from gridproof.core.question import Question
from gridproof.core.result import InternalFault, Verdict
from gridproof.kinds.nonogram.authoring.steps import Deduction, Losses, easiest
from gridproof.kinds.nonogram.codec import OPEN, as_keys, partial_grid
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, cells_needed, color_word, is_exact, spelled
from gridproof.models.nonogram import Nonogram, rows_of
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_GUESSING = "guessing starts here: no line gives more, and no single cell leads to a contradiction"
_LAST_WORD_SECONDS = 3  # for the search that says why guessing starts


class _Impossible(Exception):
    pass


def explain(puzzle: Nonogram, progress: Grid | None, hint: bool, budget: Budget) -> Explanation:
    """`progress` is a player's grid. A hint ends with the first step that settles a cell."""
    steps: list[Step] = []
    try:
        if reason := puzzle.plain_impossibility():
            return Explanation(Verdict.NONE, reason)
        if progress is not None:
            if trouble := _mistake_in(progress, puzzle, budget):
                return trouble
            puzzle = puzzle.replace(givens=_overlaid(progress, puzzle.givens))
    except Stopped as stop:
        return Explanation(Verdict.UNDECIDED, str(stop))
    solver = _Solver(puzzle, budget)
    try:
        for step in solver.steps():
            steps.append(step)
            if hint and step.after != step.before:
                return Explanation(Verdict.SOLVED, None, tuple(steps), solver.picture())
        verdict, reason = _ending(puzzle, solver.picture(), budget)
    except (_Impossible, Stopped) as end:
        verdict, reason = Verdict.UNDECIDED if isinstance(end, Stopped) else Verdict.NONE, str(end)
    return Explanation(verdict, reason, tuple(steps), solver.picture())


class _Solver:
    def __init__(self, puzzle: Nonogram, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._grid, self._keys = partial_grid(puzzle), BLANK + puzzle.inks
        self._clues = puzzle.rows + puzzle.columns
        self._totals = [
            sum(block.length for block in clue) if is_exact(clue) else None for clue in self._clues
        ]
        self._slack = [
            (puzzle.width if line < puzzle.height else puzzle.height) - cells_needed(clue)
            for line, clue in enumerate(self._clues)
        ]

    def steps(self) -> Iterator[Step]:
        # The easiest step comes first, then the fullest line, then the most cells. A line that has changed
        # is ranked as well as it could possibly be, and is looked at only when that makes it the first.
        ranked: dict[int, tuple[int, int, float, int, Deduction | None]] = {}
        changed = set(range(len(self._clues)))
        while True:
            for line in changed:
                tier = 0 if not self._slack[line] or self._is_complete(line) else 1
                ranked[line] = tier, self._slack[line], -inf, line, None
            found = None
            while ranked and not found:
                self._budget.check()
                *_, line, deduction = ranked.pop(min(ranked.values())[3])
                if deduction:
                    found = line, deduction
                elif deduction := self._deduction(line):
                    ranked[line] = deduction.tier, self._slack[line], -len(deduction.losses), line, deduction
            if not (found := found or self._probe()):
                return
            line, deduction = found
            yield self._apply(line, deduction)
            first_crossing = self._puzzle.height if line < self._puzzle.height else 0
            changed = {line, *(first_crossing + position for position, _ in deduction.losses)}

    def picture(self) -> Grid:
        return tuple(map(self._cells, range(self._puzzle.height)))

    def _cells(self, line: int) -> str:
        return as_keys(self._grid.line(line), self._keys)

    def _is_complete(self, line: int) -> bool:
        cells = self._grid.line(line)
        return len(cells) - cells.count(0) - cells.count(OPEN) == self._totals[line]

    def _deduction(self, line: int) -> Deduction | None:
        losses, clue = _kernel.losses_in(self._grid, line, False), self._clues[line]
        if losses is None:
            name = self._puzzle.line_name(line)
            raise _Impossible(f"the clue of {name} ({spelled(clue)}) does not fit the cells that are settled")
        return easiest(self._grid, line, clue, self._cells(line), losses) if losses else None

    def _probe(self) -> tuple[int, Deduction] | None:
        terminator = self._budget.terminator()
        self._grid.propagate(
            terminator
        )  # it finds nothing, and empties the kernel's list of lines to look at
        if (found := _kernel.quickest_contradiction(self._grid, terminator)) is None:
            return None
        cell, color, broken = found
        row, column = divmod(cell, self._puzzle.width)
        key, where = self._keys[color], f"the cell in column {column + 1}"
        trying = {BLANK: f"leaving {where} blank", FILLED: f"filling {where}"}.get(
            key, f"giving {where} the colour {key}"
        )
        losses: Losses = [(column, color)]
        return row, Deduction("probe", f"{trying} would break {self._puzzle.line_name(broken)}", losses)

    def _apply(self, line: int, deduction: Deduction) -> Step:
        before = self._cells(line)
        for position, color in deduction.losses:
            self._grid.forbid(line, position, color)
        after = self._cells(line)
        ruled_out = sorted(
            (at + 1, self._keys[color]) for at, color in deduction.losses if after[at] == UNKNOWN
        )
        name, clue = self._puzzle.line_name(line), spelled(self._clues[line])
        reason = deduction.reason
        if line >= self._puzzle.height:
            reason = reason.replace("leftmost and rightmost", "highest and lowest")
        return Step(deduction.rule, reason, before, after, name, clue, tuple(ruled_out))


def _ending(puzzle: Nonogram, picture: Grid, budget: Budget) -> tuple[Verdict, str | None]:
    if UNKNOWN not in "".join(picture):
        if fault := puzzle.fault_in(picture):
            raise InternalFault(f"the steps led to a wrong solution: {fault}")
        return Verdict.SOLVED, None
    verdict = decide(puzzle, Question("check"), budget.within(_LAST_WORD_SECONDS)).verdict
    if verdict is Verdict.MULTIPLE:
        return verdict, f"{_GUESSING}; the puzzle has several solutions"
    if verdict is Verdict.NONE:
        return verdict, f"{_GUESSING}; a search shows that the puzzle has no solution"
    return Verdict.UNDECIDED, _GUESSING + "; a search finds exactly one solution" * (
        verdict is Verdict.UNIQUE
    )


def _mistake_in(progress: Grid, puzzle: Nonogram, budget: Budget) -> Explanation | None:
    """The first mark, in reading order, that no solution has together with the marks before it."""
    if len(progress) != puzzle.height or set(map(len, progress)) != {puzzle.width}:
        raise PuzzleError(f"the player's grid is not {puzzle.width} wide and {puzzle.height} high")
    marks, givens = "".join(progress), "".join(puzzle.givens or ()) or UNKNOWN * len("".join(progress))

    def works(length: int) -> bool:
        if any(
            UNKNOWN != given != mark != UNKNOWN for given, mark in zip(givens, marks[:length], strict=False)
        ):
            return False
        known = _overlaid(rows_of(marks[:length].ljust(len(marks), UNKNOWN), puzzle.width), puzzle.givens)
        result = decide(puzzle.replace(givens=known), Question("solve", 1), budget)
        if result.verdict is Verdict.UNDECIDED:
            raise Stopped(result.reason, result.cause)
        return result.verdict is Verdict.SOLVED

    if works(len(marks)):
        return None
    if not works(0):
        return Explanation(Verdict.NONE, "the puzzle itself has no solution")
    cell = bisect_left(range(1, len(marks)), True, key=lambda length: not works(length))
    row, column = (place + 1 for place in divmod(cell, puzzle.width))
    mark = color_word(marks[cell], "the colour ")
    reason = f"row {row}, column {column} cannot be {mark}: no solution has that and the marks before it"
    return Explanation(Verdict.WRONG, reason, grid=progress, mistake=(row, column))


def _overlaid(marks: Sequence[str], givens: Grid | None) -> Grid:
    if givens is None:
        return tuple(marks)
    cells = (
        given if mark == UNKNOWN else mark
        for mark, given in zip("".join(marks), "".join(givens), strict=True)
    )
    return rows_of("".join(cells), len(givens[0]))
