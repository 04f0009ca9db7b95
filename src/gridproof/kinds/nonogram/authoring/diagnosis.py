"""Why a nonogram is impossible: the typos that would explain it, and a few clues that cannot all hold.

Typos. The rows and the columns must have the same total of each ink, which leaves few ways to correct a
single clue: a space more or fewer, another length, another colour, another order, or a block more or fewer.
Each is tried, and those that give the puzzle a solution are ranked by how likely they are.

The conflict is found as for any kind, by core/clues/.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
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
from gridproof.models.clues import FILLED, Block, Clue, clue_of, format_clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import transposed
from gridproof.models.rules import Grid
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
    drawing = _authors_drawing(puzzle)
    fixes.sort(key=lambda fix: _unlikeliness(fix.typo, drawing))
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
        picture = fixed.stored_solution()
        if clue == clues[line] or not (picture or _is_quickly_solved(fixed, budget)):
            continue
        result = decide(fixed, Question("check"), budget)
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


def _unlikeliness(typo: Typo, drawing: Grid | None) -> tuple[int, int, float]:
    """Return the key by which the likeliest typo sorts first.

    The best guess is the one whose picture is nearest to the author's drawing. Beyond that, most puzzles are
    unique, most typos keep the number of blocks, and most pictures are orderly.
    """
    distance = 0
    if drawing:
        cells = zip("".join(drawing), "".join(typo.picture), strict=True)
        distance = sum(drawn != guessed for drawn, guessed in cells)
    oddities = 0
    if typo.verdict is not Verdict.UNIQUE:
        oddities += 1
    if len(typo.before.split()) != len(typo.after.split()):
        # It is seldom by chance that the same digits, spaced differently, make the totals agree.
        has_same_digits = list(filter(str.isdigit, typo.before)) == list(filter(str.isdigit, typo.after))
        oddities += -1 if has_same_digits else 1
    return distance, oddities, code_length(typo.picture)


def _authors_drawing(puzzle: Nonogram) -> Grid | None:
    """Return the stored picture if it fits at least half of the clues. Any other would only mislead."""
    misfits = _misfits_of_goal(puzzle)
    if misfits is None or 2 * len(misfits) > puzzle.height + puzzle.width:
        return None
    return puzzle.goal


def _correction_from_goal(puzzle: Nonogram) -> Iterator[tuple[int, Clue]]:
    """If the stored picture fits all clues but one, yield that line and the clue that the picture shows."""
    misfits = _misfits_of_goal(puzzle)
    if misfits and len(misfits) == 1:
        ((line, shown),) = misfits.items()
        if all(block.color in puzzle.inks for block in shown):
            yield line, shown


def _misfits_of_goal(puzzle: Nonogram) -> dict[int, Clue] | None:
    """Return what the stored picture shows in each line whose clue it breaks.

    Return None if there is no stored picture of the puzzle's size.
    """
    goal = puzzle.goal
    if not goal or len(goal) != puzzle.height or set(map(len, goal)) != {puzzle.width}:
        return None
    shown = [clue_of(line) for line in (*goal, *transposed(goal))]
    clues = puzzle.rows + puzzle.columns
    return {line: shown[line] for line, clue in enumerate(clues) if clue != shown[line]}


def _corrections_by_totals(puzzle: Nonogram) -> Iterator[tuple[int, Clue]]:
    """Yield each line and new clue that undoes one typo, and leaves the rows' and columns' totals equal."""
    excess_of_rows = _excess(chain.from_iterable(puzzle.rows), over=chain.from_iterable(puzzle.columns))
    excess_of_columns = {color: -cells for color, cells in excess_of_rows.items()}
    for corrections in _respace, _resize_a_block, _recolor_a_block, _reorder_blocks, _add_or_remove_a_block:
        for line, clue in enumerate(puzzle.rows + puzzle.columns):
            excess = excess_of_rows if line < puzzle.height else excess_of_columns
            for new_clue in corrections(clue, excess):
                yield line, new_clue


def _excess(blocks: Iterable[Block], over: Iterable[Block]) -> _Excess:
    """Return how many more cells of each ink the first blocks have, leaving out the inks that agree."""
    difference: Counter[str] = Counter()
    for length, color in blocks:
        difference[color] += length
    for length, color in over:
        difference[color] -= length
    return {color: cells for color, cells in difference.items() if cells != 0}


def _respace(clue: Clue, excess: _Excess) -> Iterator[Clue]:
    """Yield the clue with a space put in or taken out, wherever that makes the totals agree."""
    for new_clue in chain(_split_a_number(clue), _join_two_numbers(clue)):
        if _excess(clue, over=new_clue) == excess:
            yield new_clue


def _split_a_number(clue: Clue) -> Iterator[Clue]:
    """Yield "1 2" for "12". For "12r", yield "1r 2r" and "1 2r"."""
    for index, (length, color) in enumerate(clue):
        digits = str(length)
        for cut in range(1, len(digits)):
            if digits[cut] == "0":  # no length begins with 0
                continue
            for first_color in color, FILLED:
                blocks = Block(int(digits[:cut]), first_color), Block(int(digits[cut:]), color)
                yield *clue[:index], *blocks, *clue[index + 1 :]


def _join_two_numbers(clue: Clue) -> Iterator[Clue]:
    """Yield "12" for "1 2". For "1r 2r" or "1 2r", yield "12r"."""
    for index, (first, second) in enumerate(pairwise(clue)):
        if first.color in (second.color, FILLED):
            joined = Block(int(f"{first.length}{second.length}"), second.color)
            yield *clue[:index], joined, *clue[index + 2 :]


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
