"""What an author has to fix in a puzzle that has failed a check, for a report that is read later."""

from dataclasses import replace
from functools import partial

from gridproof.commands.limited import run_limited
from gridproof.core.faults import stop_for
from gridproof.core.question import Question
from gridproof.core.registry import kind_of, view_of
from gridproof.core.result import Result, Undecided, Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.output.explanations import conflict_lines, describe_doubts, typo_lines
from gridproof.system.budget import Budget

_MOST_SECONDS = 5  # for each puzzle; its verdict is known already, and the rest of the batch is waiting


def what_to_fix(puzzle: Puzzle, result: Result, question: Question) -> list[str]:
    """Return lines on the cells in doubt or the clues in conflict. The first line can stand alone."""
    limits = replace(question.limits, seconds=min(question.limits.seconds or _MOST_SECONDS, _MOST_SECONDS))
    try:
        if result.verdict is Verdict.NONE:
            return run_limited(partial(_conflict, puzzle), limits)
        if result.verdict is Verdict.MULTIPLE:
            if result.ambiguous is None:
                result = run_limited(partial(_with_ambiguity, puzzle, result, question), limits)
            return _doubts(puzzle, result)
    except Undecided:  # the two solutions in hand still show some of the cells
        return _doubts(puzzle, result) if result.solutions else []
    except PuzzleError:  # the kind does not name its clues
        pass
    except Exception as error:  # the verdict stands, and the batch goes on
        return [f"What to fix could not be found: {stop_for(error, puzzle)}"]
    return []


def _conflict(puzzle: Puzzle, budget: Budget) -> list[str]:
    repair = kind_of(puzzle).repair(puzzle, "search", False, False, budget)
    lines = [*conflict_lines(repair), *typo_lines(repair, color=False)]
    if repair.typos:  # it tells an author more than a conflict of many lines does
        typo = repair.typos[0]
        lines[0] = f"Perhaps {typo.line} was meant as {typo.after}, not {typo.before}. {lines[0]}"
    return lines


def _with_ambiguity(puzzle: Puzzle, result: Result, question: Question, budget: Budget) -> Result:
    kind = kind_of(puzzle)
    if "ambiguity" not in kind.options:
        return result
    return result.replace(ambiguous=kind.ambiguous_places(puzzle, question, result, budget))


def _doubts(puzzle: Puzzle, result: Result) -> list[str]:
    """Name the cells in doubt and draw them; or, if they are not all known, show two solutions."""
    view = view_of(puzzle)
    if result.ambiguous:
        drawing = view.ambiguity_lines(puzzle, result, color=False)
    else:
        drawing = view.solution_lines(puzzle, result, color=False, replay=False)
    return [describe_doubts(result), *drawing]
