"""Solving and counting a nonogram in an installation that has no kernel.

Line logic comes first, and python-sat searches the cells that it leaves open. A large count is found as in
counting.py, but with the verifier's sweep: the forced cells are settled, and then the sweep takes turns with
listing the solutions until one of the two finishes.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import inf

from gridproof.core.result import InternalFault
from gridproof.core.sat_solver import SatSolver
from gridproof.core.search import Search
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.rules import Grid
from gridproof.system.budget import Budget
from gridproof.verifier.line_logic import Domains
from gridproof.verifier.nonogram import counterexample_clauses
from gridproof.verifier.recount import minimal_automaton, sweep_tables

_MOST_COUNTED_BY_LISTING = 32
_FORCING_CONFLICTS = 50_000  # for each SAT call; forced cells help the count, but it does not need them
_ENTRIES_PER_LISTED_SOLUTION = 3000  # of the sweep's tables; they take about as long as finding a solution
_BYTES_PER_ENTRY = 400  # what the next table may take for each entry of this one
_QUICK_SWEEP_ENTRIES = 5_000_000  # they take some seconds


class PlainSearch(Search[Nonogram]):
    """The engine `sat` where there is no kernel. It has to be quick there, since `auto` takes it."""

    engine = "sat"
    counts_without_listing = True

    def solutions(self) -> Iterator[Grid]:
        """Yield every solution once. The puzzle's own picture comes first, if it passes the checker."""
        self._first_solutions: list[Grid] = []  # `count` starts from these
        for solution in self._stored_solution_and_others():
            if len(self._first_solutions) < _MOST_COUNTED_BY_LISTING:
                self._first_solutions.append(solution)
            yield solution

    def count(self, enough: float = inf) -> int:
        listed = super().count(min(enough, _MOST_COUNTED_BY_LISTING))
        if listed < _MOST_COUNTED_BY_LISTING or listed >= enough:
            return listed
        forced = _forced_cells(self.puzzle, self._first_solutions, self.budget)
        domains = Domains(self.puzzle.replace(givens=forced))
        # The listing starts afresh, because the caller may still want the rest of `solutions`.
        listing = _OpenCells(self.puzzle, forced, self.budget, self.solver).solutions()
        listed = entries = 0
        for table in sweep_tables(domains, _sweep_order(domains)):
            self.budget.check(_BYTES_PER_ENTRY * len(table))
            entries += len(table)
            while listed < entries // _ENTRIES_PER_LISTED_SOLUTION:
                if listed >= enough or next(listing, None) is None:
                    return listed
                listed += 1
                self.at_least = max(self.at_least, listed)
        return sum(table.values())

    def _stored_solution_and_others(self) -> Iterator[Grid]:
        stored = self.puzzle.stored_solution()
        if stored:
            yield stored
        logic = LineLogic(self.puzzle, self.budget)
        self.line_solvable = logic.solved
        if logic.solved:
            if logic.picture() != stored:
                yield logic.picture()
        elif reason := logic.why_impossible():
            self.why_none = reason
        else:
            open_cells = _OpenCells(self.puzzle, logic.picture(), self.budget, self.solver)
            if stored:
                open_cells.exclude(stored)
            yield from open_cells.solutions()


def ambiguous_picture(puzzle: Nonogram, solutions: Sequence[Grid], budget: Budget) -> Grid:
    """Return the rows with ? in each cell where solutions differ, given at least one solution."""
    common = _common_cells(puzzle, solutions, budget, max_conflicts=None)
    assert common is not None  # its conflicts were not limited
    return common


def plan_sweep(
    puzzle: Nonogram, solutions: Sequence[Grid], must_be_quick: bool, budget: Budget
) -> tuple[Grid, list[int]] | None:
    """Do what `plan_sweep` in counting.py does."""
    forced = _forced_cells(puzzle, solutions, budget)
    domains = Domains(puzzle.replace(givens=forced))
    order = _sweep_order(domains)
    if must_be_quick:
        entries = 0
        for table in sweep_tables(domains, order):
            budget.check()
            entries += len(table)
            if entries > _QUICK_SWEEP_ENTRIES:
                return None
    return forced, order


class _OpenCells:
    """A SAT solver for the cells that are ? in `settled`, a picture with which every solution agrees."""

    def __init__(self, puzzle: Nonogram, settled: Grid, budget: Budget, solver: str | None = None) -> None:
        self._puzzle = puzzle
        self._encoding = NonogramEncoding(puzzle)
        self._cells = [cell for cell, key in enumerate("".join(settled)) if key == UNKNOWN]
        clauses = counterexample_clauses(Domains(puzzle.replace(givens=settled)), patterns=[])
        self.solver = SatSolver(self._encoding.variable_count, clauses, budget, name=solver)

    def exclude(self, picture: Grid) -> None:
        """Forbid every solution that has the colours of this picture, which may leave cells open."""
        keys = "".join(picture)
        cells = [cell for cell in self._cells if keys[cell] != UNKNOWN]
        self.solver.add([-self._encoding.literal(cell, keys[cell]) for cell in cells])

    def last_solution(self) -> Grid:
        """Return the solution that the solver has just found, once it has passed the checker."""
        solution = self._encoding.decode(self.solver.last_model())
        if fault := self._puzzle.fault_in(solution):
            raise InternalFault(f"the sat engine gave a wrong solution: {fault}")
        return solution

    def solutions(self) -> Iterator[Grid]:
        """Yield and exclude each solution that is left."""
        while self.solver.solve():
            solution = self.last_solution()
            yield solution
            self.exclude(solution)


def _common_cells(
    puzzle: Nonogram, solutions: Sequence[Grid], budget: Budget, max_conflicts: int | None
) -> Grid | None:
    """Return the cells on which all solutions agree, with ? for the others. ambiguity.py gives the method.

    Return None if the search for one more solution takes more than `max_conflicts`.
    """
    open_cells = _OpenCells(puzzle, LineLogic(puzzle, budget).picture(), budget)
    common = reduce(_agreement, solutions)
    while True:
        open_cells.exclude(common)
        has_another = open_cells.solver.solve(max_conflicts)
        if has_another is None:
            return None
        if not has_another:
            return common
        common = _agreement(common, open_cells.last_solution())


def _forced_cells(puzzle: Nonogram, solutions: Sequence[Grid], budget: Budget) -> Grid:
    """Return the cells on which all solutions agree; or only those of line logic, if the others are hard."""
    return _common_cells(puzzle, solutions, budget, _FORCING_CONFLICTS) or LineLogic(puzzle, budget).picture()


def _agreement(picture: Grid, other: Grid) -> Grid:
    """Return the picture with ? in the cells in which the other one differs."""
    pairs = zip("".join(picture), "".join(other), strict=True)
    return rows_of("".join(a if a == b else UNKNOWN for a, b in pairs), len(picture[0]))


def _sweep_order(domains: Domains) -> list[int]:
    """Order the open cells: one independent group after another, and each along its longer side."""
    linked: dict[int, list[int]] = {cell: [] for cell in range(len(domains.colors)) if domains.is_open(cell)}
    for line in domains.lines:
        for cell, step in minimal_automaton(line, domains).items():
            if step.next_cell is not None:
                linked[cell].append(step.next_cell)
                linked[step.next_cell].append(cell)
    width = domains.puzzle.width
    order: list[int] = []
    unvisited = set(linked)
    while unvisited:
        group = [min(unvisited)]
        unvisited.remove(group[0])
        for cell in group:  # the group grows under this loop
            group += unvisited.intersection(linked[cell])
            unvisited.difference_update(linked[cell])
        is_wide = len({cell % width for cell in group}) > len({cell // width for cell in group})
        order += sorted(group, key=lambda cell: (cell % width, cell)) if is_wide else sorted(group)
    return order
