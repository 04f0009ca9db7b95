"""Repair by clues: the conflict of an impossible puzzle, new clues for an ambiguous one, and spare clues."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from gridproof.core.clues.contract import has_written, require
from gridproof.core.clues.deletion import Deletion
from gridproof.core.clues.formula import ClueFormula, Name, checked
from gridproof.core.clues.solutions import (
    MOST_TRIED,
    random_solutions,
    stored_solution_first,
    unique_with_all_clues,
)
from gridproof.core.faults import KindFault
from gridproof.core.outcomes import Repair
from gridproof.core.result import Verdict
from gridproof.models.puzzle import CREDITS, Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.wording import quoted

_CHECKING_SECONDS = 0.25  # beyond the time limit, to confirm the conflict that was found before it ran out


def repair(puzzle: Puzzle, budget: Budget) -> Repair:
    """Add clues until the puzzle is unique, or name the clues that make it impossible."""
    require(puzzle, "repaired")
    result = checked(puzzle, budget)
    if result.verdict is Verdict.UNIQUE:
        return Repair(Verdict.UNIQUE, puzzle=puzzle, proved_smallest=True, lower_bound=0)
    if result.verdict is Verdict.MULTIPLE:
        return _add_clues(puzzle, budget)
    conflict, is_minimal = find_conflict(ClueFormula(puzzle, budget))
    reason = result.reason
    if not has_written(puzzle, "without"):
        reason = f"{reason}; to have the conflict confirmed, write {type(puzzle).__name__}.without(names)"
    return Repair(Verdict.NONE, reason, conflict=conflict, conflict_is_minimal=is_minimal)


def find_conflict(formula: ClueFormula, conflicts: int | None = None) -> tuple[tuple[Name, ...], bool]:
    """Return clues of an impossible puzzle that cannot all hold, and whether each is shown to be needed.

    `conflicts` limits the solver's work on each clue. At a limit, the best confirmed set is returned.
    """
    deletion = Deletion(formula, Verdict.NONE, formula.clues)
    with suppress(Stopped):
        deletion.run(conflicts)
        return tuple(deletion.kept), deletion.is_minimal
    checking_budget = formula.budget.extended(_CHECKING_SECONDS)
    with suppress(Stopped):
        if has_written(formula.puzzle, "without") and deletion.holds(checking_budget):
            return tuple(deletion.kept), False
    return tuple(formula.clues), False


def _add_clues(puzzle: Puzzle, budget: Budget) -> Repair:
    """Give an ambiguous puzzle all the clues of one solution, and drop the new ones that it can spare."""
    require(puzzle, "repaired", "without", "with_all_clues")
    original = ClueFormula(puzzle, budget)
    solutions = stored_solution_first(puzzle, random_solutions(original, Random(0)))
    full = unique_with_all_clues(puzzle, solutions, budget)
    if full is None:
        all_were_tried = next(solutions, None) is None
        which = "no solution" if all_were_tried else f"none of the {MOST_TRIED} solutions tried"
        return Repair(Verdict.MULTIPLE, f"{which} is unique even with all its clues, so it is left as it is")

    formula = ClueFormula(full, budget)
    old = _counterparts(original, formula)
    if lost := [name for name in original.clues if name not in old]:
        raise KindFault(puzzle.kind, f"with_all_clues() leaves out the puzzle's own clues {quoted(lost)}")
    old_names = set(old.values())
    deletion = Deletion(formula, Verdict.UNIQUE, (name for name in formula.clues if name not in old_names))
    deletion.run()
    if not deletion.kept:
        raise KindFault(puzzle.kind, "with_all_clues() changes more than the clues that clues() names")

    repaired = _with_credits_of(puzzle, deletion.puzzle())
    added = _renamed(deletion.kept, formula, ClueFormula(repaired, budget))
    outcome = Repair(Verdict.UNIQUE, puzzle=repaired, proved_smallest=len(added) == 1, lower_bound=1)
    return outcome.replace(added=added)


def drop_spare_clues(original: Puzzle, repair: Repair, budget: Budget) -> Repair:
    """Continue a successful repair of `original`: drop every clue that uniqueness does not need."""
    assert repair.puzzle
    formula = ClueFormula(repair.puzzle, budget)
    deletion = Deletion(formula, Verdict.UNIQUE, formula.clues)
    deletion.run()
    removed = tuple(name for name in formula.clues if name not in deletion.kept)
    if not removed:
        return repair.replace(removed=())
    minimal = _with_credits_of(repair.puzzle, deletion.puzzle())
    if repair.added:  # `added` names clues of the new puzzle, and `removed` names clues of the original
        removed = _renamed(removed, formula, ClueFormula(original, budget))
        repair = repair.replace(added=_renamed(repair.added, formula, ClueFormula(minimal, budget)))
    return repair.replace(puzzle=minimal, removed=removed)


def _with_credits_of(original: Puzzle, changed: Puzzle) -> Puzzle:
    """Give a changed puzzle the original's credits and notes, which a kind's own methods may have lost."""
    notes = {key: note for key, note in original.notes.items() if key != "expect"}
    return changed.replace(**{key: getattr(original, key) for key in CREDITS}).with_notes(notes)


def _renamed(names: Iterable[Name], one: ClueFormula, other: ClueFormula) -> tuple[Name, ...]:
    """Return the names that these clues of one puzzle have in the other."""
    counterparts = _counterparts(one, other)
    return tuple(counterparts[name] for name in names if name in counterparts)


def _counterparts(one: ClueFormula, other: ClueFormula) -> dict[Name, Name]:
    """Map each clue of one puzzle that the other has too to its name there.

    The names need not be the same, for example if clues are numbered in the order of a list. Two clues are
    the same if the puzzles that have nothing but them are.
    """

    def only(formula: ClueFormula, names: Iterable[Name]) -> str:
        formula.budget.check()
        return puzzle_id(formula.keeping(set(names)))

    by_name = {name: name for name in one.clues if name in other.clues}
    has_all_names = len(by_name) == min(len(one.clues), len(other.clues))
    if has_all_names and only(one, by_name) == only(other, by_name):
        return by_name
    if only(one, []) != only(other, []):  # the puzzles differ in more than clues, so only names can tell
        return by_name
    names_there = {only(other, [name]): name for name in other.clues}
    identities = {name: only(one, [name]) for name in one.clues}
    return {name: names_there[identity] for name, identity in identities.items() if identity in names_there}
