"""Why a nonogram is impossible: a few lines that cannot all hold, and the slips that would explain it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from gridproof._kernel import ClauseSearch, Outcome
from gridproof.core.decide import decide
from gridproof.core.outcomes import Repair, Typo
from gridproof.core.question import Question
from gridproof.core.result import Verdict
from gridproof.core.sat_solver import SatSolver
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.kinds.nonogram.authoring.disorder import disorder
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.models.clues import Block, Clue, clue_of, spelled
from gridproof.models.nonogram import Nonogram, transposed
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_MOST_TYPOS = 50
_CONFLICTS = 20_000  # for one question to the solver
_GIVING_UP = 4  # after so many questions that it could not answer
_TYPO_CONFLICTS = 2000


def diagnose(puzzle: Nonogram, reason: str | None, budget: Budget) -> Repair:
    """If a limit cuts in, what is known by then still holds."""
    lines, minimal = list(range(puzzle.height + puzzle.width)), False
    cures: list[tuple[Typo, Nonogram]] = []
    with suppress(Stopped):
        cures.extend(_cures(puzzle, budget))
        minimal = _shrink(lines, puzzle, budget)
    cures.sort(key=lambda cure: (cure[1].goal != puzzle.goal, *_unlikeliness(cure[0])))
    return Repair(
        Verdict.NONE,
        reason,
        puzzle=cures[0][1] if cures else None,
        conflict=tuple(map(puzzle.line_name, lines)),
        conflict_is_minimal=minimal,
        typos=tuple(typo for typo, _ in cures),
    )


def _unlikeliness(typo: Typo) -> tuple[int, float]:
    """Most puzzles are unique, most slips are in one number, and most pictures are orderly."""
    other_count = len(typo.before.split()) != len(typo.after.split())
    return (typo.verdict is not Verdict.UNIQUE) + other_count, disorder(typo.picture)


def _shrink(lines: list[int], puzzle: Nonogram, budget: Budget) -> bool:
    """Drop from `lines` what the conflict can do without. True if each that is left is shown to be needed."""
    encoding = NonogramEncoding(puzzle)
    switches = {line: encoding.variable_count + 1 + line for line in lines}
    switched = ([*clause, -switches[line]] for line in lines for clause in encoding.clauses_of_line(line))
    solver = SatSolver(encoding.variable_count, chain(encoding.clauses_of([]), switched), budget)
    unanswered = 0
    for line in [None, *lines]:
        if unanswered < _GIVING_UP and (line is None or line in lines):
            possible = solver.solve(_CONFLICTS, [switches[other] for other in lines if other != line])
            unanswered += possible is None and line is not None
            if possible is False:
                core = set(solver.core())
                lines[:] = [other for other in lines if switches[other] in core]
    return not unanswered


def _cures(puzzle: Nonogram, budget: Budget) -> Iterator[tuple[Typo, Nonogram]]:
    """Changes to one clue that give the puzzle a solution, the likelier kinds of slip first."""
    clues, found = puzzle.rows + puzzle.columns, 0
    for line, clue in dict.fromkeys(_candidates(puzzle)):
        budget.check()
        changed = (*clues[:line], clue, *clues[line + 1 :])
        cured = puzzle.replace(rows=changed[: puzzle.height], columns=changed[puzzle.height :])
        if clue != clues[line] and _has_solution(cured, budget):
            result = decide(cured, Question("check"), budget)
            cured = cured.replace(goal=cured.stored_solution() or next(iter(result.solutions), None))
            typo = Typo(puzzle.line_name(line), spelled(clues[line]), spelled(clue), result.verdict)
            if cured.goal:
                typo.picture = cured.goal
                yield typo, cured
            if (found := found + 1) == _MOST_TYPOS:
                return


def _has_solution(puzzle: Nonogram, budget: Budget) -> bool:
    logic, terminator = LineLogic(puzzle, budget), budget.terminator()
    if not logic.consistent or puzzle.unequal_totals():
        return False
    return (
        logic.solved
        or ClauseSearch(logic.grid, 0, terminator).search(_TYPO_CONFLICTS, terminator) is Outcome.FOUND
    )


def _candidates(puzzle: Nonogram) -> Iterator[tuple[int, Clue]]:
    clues = puzzle.rows + puzzle.columns
    if puzzle.goal and len(puzzle.goal) == puzzle.height and set(map(len, puzzle.goal)) == {puzzle.width}:
        shown = [clue_of(line) for line in (*puzzle.goal, *transposed(puzzle.goal))]
        differing = [line for line, clue in enumerate(clues) if clue != shown[line]]
        if len(differing) == 1 and all(block.color in puzzle.inks for block in shown[differing[0]]):
            yield differing[0], shown[differing[0]]
    surplus: Counter[str] = Counter()  # of the rows over the columns
    for line, clue in enumerate(clues):
        for length, color in clue:
            surplus[color] += length if line < puzzle.height else -length
    for slip in _other_length, _other_colour, _other_order, _other_count:
        for line, clue in enumerate(clues):
            excess = {color: n if line < puzzle.height else -n for color, n in surplus.items() if n}
            yield from ((line, changed) for changed in slip(clue, excess))


def _other_length(clue: Clue, excess: dict[str, int]) -> Iterator[Clue]:
    for at, (length, color) in enumerate(clue):
        if excess.keys() == {color} and length > excess[color]:
            yield *clue[:at], Block(length - excess[color], color), *clue[at + 1 :]


def _other_colour(clue: Clue, excess: dict[str, int]) -> Iterator[Clue]:
    for at, (length, color) in enumerate(clue):
        for other in excess:
            if excess == {color: length, other: -length}:
                yield *clue[:at], Block(length, other), *clue[at + 1 :]


def _other_order(clue: Clue, excess: dict[str, int]) -> Iterator[Clue]:
    if not excess:
        yield from ((*clue[:at], clue[at + 1], clue[at], *clue[at + 2 :]) for at in range(len(clue) - 1))
        yield clue[::-1]


def _other_count(clue: Clue, excess: dict[str, int]) -> Iterator[Clue]:
    """A block too many, or one too few."""
    for color, length in excess.items() if len(excess) == 1 else ():
        for at in range(len(clue) + 1):
            if length < 0:
                yield *clue[:at], Block(-length, color), *clue[at:]
            elif clue[at : at + 1] == (Block(length, color),):
                yield clue[:at] + clue[at + 1 :]
