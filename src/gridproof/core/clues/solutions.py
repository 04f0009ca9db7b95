"""Choosing a solution of a puzzle that its own clues would make unique."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from gridproof.core.clues.formula import ClueFormula, checked
from gridproof.core.faults import KindFault
from gridproof.core.result import Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution, as_solution
from gridproof.system.budget import Budget

MOST_TRIED = 500  # solutions
_CONFLICTS_FOR_A_CELL = 1000  # if a random value is harder to reach than this, the cell keeps the one it has


def unique_with_all_clues(puzzle: Puzzle, solutions: Iterator[Solution], budget: Budget) -> Puzzle | None:
    """Return the first unique puzzle that `with_all_clues` makes of one of these solutions.

    In some kinds, such as Skyscrapers, all the clues together may still allow several solutions.
    """
    for solution in islice(solutions, MOST_TRIED):
        full: object = puzzle.with_all_clues(solution)
        if not isinstance(full, Puzzle):
            raise KindFault(puzzle.kind, "with_all_clues() must return a puzzle")
        verdict = checked(full, budget).verdict
        if verdict is Verdict.UNIQUE:
            return full
        if verdict is Verdict.NONE:
            raise KindFault(puzzle.kind, "with_all_clues() gives clues that are not true of the solution")
    return None


def stored_solution_first(puzzle: Puzzle, others: Iterator[Solution]) -> Iterator[Solution]:
    """Put the solution that the puzzle came with, if it is right, before the others."""
    stored = puzzle.stored_solution()
    noted = puzzle.notes.get("x-solution")
    try:
        if stored is None and noted and not puzzle.fault_in(as_solution(noted)):
            stored = as_solution(noted)
    except (TypeError, ValueError, LookupError, AttributeError):  # a note may hold anything
        pass
    return others if stored is None else chain([stored], others)


def random_solutions(formula: ClueFormula, rng: Random) -> Iterator[Solution]:
    """Yield each solution once, in a random order. This uses up the formula.

    The variables are taken in a random order, and each gets a random value if the earlier ones allow it.
    """
    solver, encoding = formula.solver, formula.encoding
    for selector in formula.selectors.values():
        solver.add([selector])
    while solver.solve_small([]):
        model = set(solver.last_model())
        chosen: list[int] = []
        for variable in rng.sample(list(encoding.cells), len(encoding.cells)):
            literal = rng.choice([variable, -variable])
            if literal not in model and solver.solve_small([*chosen, literal], _CONFLICTS_FOR_A_CELL):
                model = set(solver.last_model())
            if literal in model:
                chosen.append(literal)
        cells = encoding.cells_in(model)
        solution = encoding.solution_in(cells)
        if fault := formula.puzzle.fault_in(solution):
            raise KindFault(formula.puzzle.kind, f"rules() and clues() allow a wrong solution: {fault}")
        yield solution
        solver.add([-literal for literal in cells])
