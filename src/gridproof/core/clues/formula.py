"""A puzzle's formula in which each clue can be switched on and off."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain

from gridproof.core.clues.contract import encoding_of, has_written
from gridproof.core.decide import decide
from gridproof.core.faults import KindFault
from gridproof.core.kind import BUILT_IN
from gridproof.core.question import Question
from gridproof.core.result import InternalFault, Result, Verdict
from gridproof.core.sampling import backbone
from gridproof.core.sat_solver import SatSolver
from gridproof.encoders.cnf import Clause, Encoding
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import puzzle_id
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.wording import quoted

Name = Hashable  # of a clue


class ClueFormula:
    """The rules and the clues of one puzzle. A clue's clauses apply only while its selector is true."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.budget = budget
        self.encoding = encoding_of(puzzle)
        self.rules = self._listed(self.encoding.rules())
        self.clues = self._listed_clues()
        # An encoder may take new variables as it yields clauses, so only now is it known which are free.
        literals = chain(self.encoding.cells, *map(chain.from_iterable, [self.rules, *self.clues.values()]))
        self._last_variable = max(self.encoding.variable_count, max(map(abs, literals), default=0))
        self.selectors = {name: self.new_variable() for name in self.clues}

    def _listed(self, clauses: Iterable[Clause]) -> list[Clause]:
        self.budget.check()
        return list(map(list, clauses))

    def _listed_clues(self) -> dict[Name, list[Clause]]:
        clues: object = self.encoding.clues()
        if not isinstance(clues, Mapping):
            method = f"{type(self.encoding).__name__}.clues()"
            raise PuzzleError(f"{method} must return a mapping from each clue's name to its clauses")
        listed = {name: self._listed(clauses) for name, clauses in clues.items()}
        return {name: clauses for name, clauses in listed.items() if clauses or self._is_present(name)}

    def _is_present(self, name: Name) -> bool:
        """Tell whether a name without clauses is a clue that says nothing, and not a place for a clue."""
        if not has_written(self.puzzle, "without"):
            return False
        return puzzle_id(self.keeping_all_but([name])) != puzzle_id(self.puzzle)

    # The solver

    def new_variable(self) -> int:
        self._last_variable += 1
        return self._last_variable

    @cached_property
    def solver(self) -> SatSolver:
        guarded = (
            [*clause, -self.selectors[name]] for name, clauses in self.clues.items() for clause in clauses
        )
        # This clause is always true. It makes the solver create the variables that are in no other clause.
        last = self.new_variable()
        return SatSolver(last, chain([[last, -last]], self.rules, guarded), self.budget)

    def cells_under(self, assumptions: Sequence[int], clauses: Sequence[Clause] = ()) -> list[int] | None:
        """Return the literals of `cells` in a model that has these assumptions, or None if there is none.

        The `clauses` apply to this call only.
        """
        if not clauses:
            return self.last_cells() if self.solver.solve_small(assumptions) else None
        solver, selector = self.solver, self.new_variable()
        for clause in clauses:
            solver.add([*clause, -selector])
        cells = self.cells_under([*assumptions, selector])
        solver.add([-selector])
        return cells

    def forced_by(self, assumptions: Sequence[int], literals: Iterable[int]) -> list[int]:
        """Return those of these literals of `cells` that are true in every model that has the assumptions."""

        def find_other(shared: list[int]) -> list[int] | None:
            differences = [-literal for literal in shared]
            self.solver.prefer(differences)
            return self.cells_under(assumptions, [differences])

        return backbone(literals, find_other)

    def last_cells(self) -> list[int]:
        """Return the literals of `cells` in the model that the solver has just found."""
        return self.encoding.cells_in(self.solver.last_model())

    # The real puzzles that the formula stands for. All are made from the whole puzzle in one step, since
    # a kind may number its clues anew when some are dropped.

    def keeping_all_but(self, names: Iterable[Name]) -> Puzzle:
        """Return the puzzle without these clues."""
        smaller: object = self.puzzle.without(frozenset(names))
        if not isinstance(smaller, Puzzle):
            raise KindFault(self.puzzle.kind, "without() must return a puzzle")
        return smaller

    def keeping(self, names: Collection[Name]) -> Puzzle:
        """Return the puzzle with these clues only."""
        dropped = self.clues.keys() - names
        return self.keeping_all_but(dropped) if dropped else self.puzzle

    def translated(self, cells: Sequence[int], other: Encoding) -> list[int] | None:
        """Return the same values for the `cells` of another encoding, or None if those mean other things."""
        if _facts_of(other) != _facts_of(self.encoding):
            return None
        pairs = zip(other.cells, cells, strict=True)
        return [variable if literal > 0 else -variable for variable, literal in pairs]

    def require_solution(self, names: Collection[Name], cells: Sequence[int]) -> None:
        """Raise KindFault if the puzzle that has only these clues rejects a model of their clauses."""
        with suppress(PuzzleError):  # a kind need not allow a puzzle with so few clues
            smaller = self.keeping(names)
            encoding = encoding_of(smaller)
            same_cells = self.translated(cells, encoding)
            if same_cells is not None and (fault := smaller.fault_in(encoding.solution_in(same_cells))):
                kept = [name for name in self.clues if name in names]
                left = f"only the clues {quoted(kept)}" if kept else "no clue"
                evidence = f"with {left} left, the clauses allow a solution that the checker rejects"
                raise self.disagreement(f"{evidence}: {fault}")

    def disagreement(self, evidence: str) -> KindFault:
        """Return the error for a real puzzle that does not behave as its clauses do."""
        return KindFault(self.puzzle.kind, f"clues() and without() disagree: {evidence}")

    def incompleteness(self) -> KindFault:
        """Return the error for rules and clues whose solutions are not those that the checker found."""
        return KindFault(self.puzzle.kind, "rules() and clues() do not have the same solutions as clauses()")


def _facts_of(encoding: Encoding) -> list[str | None]:
    """Return the fact of each variable in `cells`. Without facts, only the length of the list tells much."""
    if has_written(encoding, "fact"):
        return list(map(encoding.fact, encoding.cells))
    return [None] * len(encoding.cells)


def checked(puzzle: Puzzle, budget: Budget, *, most: int | None = None) -> Result:
    """Run the ordinary `check`, or `solve` if `most` is given. Raise Stopped if it is undecided."""
    try:
        result = decide(puzzle, Question("solve", most) if most else Question("check"), budget)
    except InternalFault as fault:
        if puzzle.kind in BUILT_IN:
            raise
        raise KindFault(puzzle.kind, f"its clauses and its checker disagree: {fault}") from fault
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    return result
