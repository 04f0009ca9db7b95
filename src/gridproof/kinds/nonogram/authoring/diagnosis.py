"""Why a nonogram is impossible: the typos that would explain it, and a few clues that cannot all hold.

Typos. The rows and the columns must have the same total of each ink, which leaves few ways to correct a
single clue: another length, another colour, another order, or a block more or fewer. Each is tried, and those
that give the puzzle a solution are ranked by how likely they are.

The conflict is found as for any kind, by core/clues/.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from gridproof._kernel import ClauseSearch, Outcome
from gridproof.core.clues.formula import ClueFormula
from gridproof.core.clues.repairing import find_conflict
from gridproof.core.decide import decide
from gridproof.core.outcomes import Repair, Typo
from gridproof.core.question import Question
from gridproof.core.result import Verdict
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.kinds.nonogram.authoring.compressibility import code_length
from gridproof.kinds.nonogram.line_logic import UNSHUFFLED, LineLogic
from gridproof.models.clues import Block, Clue, clue_of, format_clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import transposed
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_MOST_TYPOS = 50
# The next two limit a solver's work. They count its own conflicts, the dead ends of its search, which have
# nothing to do with the conflict of clues that this module finds.
_TYPO_CONFLICTS = 2000  # to find a solution after one correction
_DELETION_CONFLICTS = 20_000  # to tell whether the conflicting clues can do without one of them

# For each ink whose totals differ: how many more cells of it one direction has, the rows or the columns, than
# the other. If a clue of that direction is the mistyped one, it is too long by that many cells.
_Excess = dict[str, int]


class _TypoFix(NamedTuple):
    """A possible typo, and the puzzle with it corrected."""

    typo: Typo
    puzzle: Nonogram


def diagnose(puzzle: Nonogram, reason: str | None, budget: Budget) -> Repair:
    """Return an impossible puzzle's conflict and typos. If a limit cuts in, return what is known by then."""
    fixes = []
    conflict: tuple[object, ...] = tuple(NonogramEncoding(puzzle).clues())
    is_minimal = False
    with suppress(Stopped):
        for fix in _typo_fixes(puzzle, budget):
            fixes.append(fix)
        conflict, is_minimal = find_conflict(ClueFormula(puzzle, budget), _DELETION_CONFLICTS)
    if not fixes:
        reason = f"{reason}; no change to a single clue was found that cures it"
    fixes.sort(key=lambda fix: _unlikeliness(fix, puzzle))
    return Repair(
        Verdict.NONE,
        reason,
        puzzle=fixes[0].puzzle if fixes else None,
        conflict=conflict,
        conflict_is_minimal=is_minimal,
        typos=tuple(fix.typo for fix in fixes),
    )


def _typo_fixes(puzzle: Nonogram, budget: Budget) -> Iterator[_TypoFix]:
    """Yield the changes to one clue that give the puzzle a solution, the likelier kinds of typo first."""
    clues = puzzle.rows + puzzle.columns
    solvable = 0
    distinct_corrections = dict.fromkeys(chain(_correction_from_goal(puzzle), _corrections_by_totals(puzzle)))
    for line, clue in distinct_corrections:
        budget.check()
        new_clues = (*clues[:line], clue, *clues[line + 1 :])
        fixed = puzzle.replace(rows=new_clues[: puzzle.height], columns=new_clues[puzzle.height :])
        if clue == clues[line] or not _is_quickly_solved(fixed, budget):
            continue
        result = decide(fixed, Question("check"), budget)
        picture = fixed.stored_solution()
        if not picture and result.solutions:
            picture = result.solutions[0]
        if picture:
            typo = Typo(puzzle.line_name(line), format_clue(clues[line]), format_clue(clue), result.verdict)
            typo.picture = picture
            yield _TypoFix(typo, fixed.replace(goal=picture))
        solvable += 1
        if solvable == _MOST_TYPOS:
            return


def _is_quickly_solved(puzzle: Nonogram, budget: Budget) -> bool:
    """Tell whether line logic or a short search finds a solution."""
    logic = LineLogic(puzzle, budget)
    if not logic.consistent or puzzle.unequal_totals():
        return False
    if logic.solved:
        return True
    terminator = budget.terminator()
    clauses = ClauseSearch(logic.grid, UNSHUFFLED, terminator)
    return clauses.search(_TYPO_CONFLICTS, terminator) is Outcome.FOUND


def _unlikeliness(fix: _TypoFix, original: Nonogram) -> tuple[bool, int, float]:
    """Return the key by which the likeliest fix sorts first.

    A fix whose solution is the picture stored with the puzzle is best. Beyond that, most puzzles are unique,
    most typos keep the number of blocks, and most pictures are orderly.
    """
    typo = fix.typo
    oddities = 0
    if typo.verdict is not Verdict.UNIQUE:
        oddities += 1
    if len(typo.before.split()) != len(typo.after.split()):
        oddities += 1
    return fix.puzzle.goal != original.goal, oddities, code_length(typo.picture)


def _correction_from_goal(puzzle: Nonogram) -> Iterator[tuple[int, Clue]]:
    """If the stored picture fits all clues but one, yield that line and the clue that the picture shows."""
    goal = puzzle.goal
    if not goal or len(goal) != puzzle.height or set(map(len, goal)) != {puzzle.width}:
        return
    shown = [clue_of(line) for line in (*goal, *transposed(goal))]
    differing = [line for line, clue in enumerate(puzzle.rows + puzzle.columns) if clue != shown[line]]
    if len(differing) == 1:
        line = differing[0]
        if all(block.color in puzzle.inks for block in shown[line]):
            yield line, shown[line]


def _corrections_by_totals(puzzle: Nonogram) -> Iterator[tuple[int, Clue]]:
    """Yield each line and new clue that undoes one typo, and leaves the rows' and columns' totals equal."""
    rows_less_columns: Counter[str] = Counter()
    for block in chain.from_iterable(puzzle.rows):
        rows_less_columns[block.color] += block.length
    for block in chain.from_iterable(puzzle.columns):
        rows_less_columns[block.color] -= block.length
    excess_of_rows = {color: cells for color, cells in rows_less_columns.items() if cells != 0}
    excess_of_columns = {color: -cells for color, cells in excess_of_rows.items()}
    for corrections in _resize_a_block, _recolor_a_block, _reorder_blocks, _add_or_remove_a_block:
        for line, clue in enumerate(puzzle.rows + puzzle.columns):
            excess = excess_of_rows if line < puzzle.height else excess_of_columns
            for new_clue in corrections(clue, excess):
                yield line, new_clue


def _resize_a_block(clue: Clue, excess: _Excess) -> Iterator[Clue]:
    """If the total of just one ink is off, yield the clue with each block of that ink resized to match."""
    for index, (length, color) in enumerate(clue):
        if excess.keys() == {color} and length > excess[color]:
            yield _with_block(clue, index, Block(length - excess[color], color))


def _recolor_a_block(clue: Clue, excess: _Excess) -> Iterator[Clue]:
    """If one ink has a block's length too many and another as many too few, yield that block recoloured."""
    for index, (length, color) in enumerate(clue):
        for other_color in excess:
            if excess == {color: length, other_color: -length}:
                yield _with_block(clue, index, Block(length, other_color))


def _reorder_blocks(clue: Clue, excess: _Excess) -> Iterator[Clue]:
    """If the totals agree, yield a clue for each swap of two neighbouring blocks, and the reversed clue."""
    if excess:
        return
    for index in range(len(clue) - 1):
        yield *clue[:index], clue[index + 1], clue[index], *clue[index + 2 :]
    yield clue[::-1]


def _add_or_remove_a_block(clue: Clue, excess: _Excess) -> Iterator[Clue]:
    """If the total of just one ink is off, yield the clue with a block of that size put in or taken out."""
    if len(excess) != 1:
        return
    ((color, cells),) = excess.items()
    if cells < 0:
        for index in range(len(clue) + 1):
            yield *clue[:index], Block(-cells, color), *clue[index:]
    else:
        for index, block in enumerate(clue):
            if block == Block(cells, color):
                yield clue[:index] + clue[index + 1 :]


def _with_block(clue: Clue, index: int, block: Block) -> Clue:
    """Return the clue with one of its blocks replaced."""
    return *clue[:index], block, *clue[index + 1 :]
