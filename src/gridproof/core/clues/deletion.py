"""The clues that a puzzle needs in order to stay impossible, or to stay unique.

Once the one solution is forbidden, both are a minimal unsatisfiable set of selectors. It is found by
deletion: leave out one clue, and if there is still no model, keep only the solver's unsatisfiable core. If
there is a model, it is the *witness* that the clue is needed.

The outcome is then confirmed on real puzzles. If they behave otherwise than the formula, there are two
possible causes. Either dropping a clue changes what the variables are, which selectors cannot imitate, and
the deletion is repeated on real puzzles. Or else the kind has a fault.
"""

from collections.abc import Iterable

from gridproof.core.clues.contract import encoding_of, has_written
from gridproof.core.clues.formula import ClueFormula, Name, checked
from gridproof.core.result import Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.system.budget import Budget
from gridproof.utilities.wording import plural, quoted

_MOST_UNDECIDED = 4  # the deletion ends after so many clues for which the solver's conflicts were too few


class _Mismatch(Exception):
    """A real puzzle does not behave as the formula does. The message says how."""

    def __init__(self, puzzle: Puzzle, evidence: str) -> None:
        super().__init__(evidence)
        self.puzzle = puzzle


class Deletion:
    """Drops clues from a puzzle whose verdict is known to be `none` or `unique`. It uses up the formula."""

    def __init__(
        self, formula: ClueFormula, verdict: Verdict, candidates: Iterable[Name], *, by_cores: bool = True
    ) -> None:
        """Only the `candidates` may be dropped, and they are tried in their order.

        Cores are quicker and leave fewer clues, but favour the strongest sort of clue, such as givens.
        """
        self._by_cores = by_cores
        self._candidates = list(candidates)
        self.kept = list(self._candidates)  # those that are left so far
        self.is_minimal = False  # whether each of them is shown to be needed
        self._formula = formula
        self._verdict = verdict
        self._fixed = formula.clues.keys() - self.kept
        self._solution: list[int] = []  # as literals, if the puzzle is unique
        self._witnesses: dict[Name, list[int]] = {}

    def run(self, conflicts: int | None = None) -> None:
        """Shrink `kept`, and confirm it. `conflicts` limits the solver's work on each clue."""
        self._delete_in_formula(conflicts)
        if has_written(self._formula.puzzle, "without"):
            try:
                self._confirm()
            except _Mismatch as mismatch:
                any_cells = self._formula.encoding.cells
                if self._formula.translated(any_cells, encoding_of(mismatch.puzzle)) is not None:
                    raise self._formula.disagreement(str(mismatch)) from None
                self._delete_in_real_puzzles()
            self._require_the_others_gone()
        self.is_minimal = all(name in self._witnesses for name in self.kept)

    def puzzle(self) -> Puzzle:
        """Return the puzzle that has only the clues that are left."""
        return self._formula.keeping({*self._fixed, *self.kept})

    def holds(self, budget: Budget) -> bool:
        """Tell whether the ordinary checker gives the verdict for the clues that are left."""
        return self._has_the_verdict(self.puzzle(), budget)

    def _has_the_verdict(self, puzzle: Puzzle, budget: Budget) -> bool:
        most = 1 if self._verdict is Verdict.NONE else None
        return checked(puzzle, budget, most=most).verdict is self._verdict

    def _puzzle_without(self, name: Name) -> Puzzle:
        return self._formula.keeping({*self._fixed, *self.kept} - {name})

    def _delete_in_formula(self, conflicts: int | None) -> None:
        formula, selectors = self._formula, self._formula.selectors
        for name, selector in selectors.items():
            if name in self._fixed:
                formula.solver.add([selector])
        if self._verdict is Verdict.UNIQUE:
            solution = formula.cells_under(list(selectors.values()))
            if solution is None:
                raise formula.incompleteness()
            self._solution = solution
            formula.solver.add([-literal for literal in solution])  # some cell differs from the solution
        if self._try(self.kept, conflicts):
            raise formula.incompleteness()

        undecided = 0
        for name in self._candidates:
            if name not in self.kept:
                continue
            has_a_model = self._try([other for other in self.kept if other != name], conflicts)
            if has_a_model:
                self._witnesses[name] = formula.last_cells()
                formula.solver.add([selectors[name]])  # this is quicker than to assume it in each call
            elif has_a_model is None:
                undecided += 1
                if undecided == _MOST_UNDECIDED:
                    return

    def _try(self, names: list[Name], conflicts: int | None) -> bool | None:
        """Tell whether the formula has a model with these clues. If it has none, keep only their core."""
        solver, selectors = self._formula.solver, self._formula.selectors
        assumptions = [selectors[name] for name in names if name not in self._witnesses]
        has_a_model = solver.solve_small(assumptions, conflicts)
        if has_a_model is False:
            core = set(solver.core() if self._by_cores else assumptions)
            self.kept = [name for name in names if name in self._witnesses or selectors[name] in core]
        return has_a_model

    def _confirm(self) -> None:
        """Raise _Mismatch unless the real puzzle has the verdict, and loses it without any needed clue."""
        budget = self._formula.budget
        if len(self.kept) < len(self._candidates):
            self._confirm_verdict(self.puzzle())
        for name, witness in self._witnesses.items():
            budget.check()
            smaller = self._puzzle_without(name)
            if self._is_witness(witness, smaller):
                continue
            if self._has_the_verdict(smaller, budget):
                evidence = (
                    f"by its clauses, the clue {quoted(name)} is needed for the verdict {self._verdict}"
                )
                raise _Mismatch(smaller, f"{evidence}, but the verdict stays when without() drops it")
            # The verdict can also change because `without` has dropped another clue in this one's place.
            self._formula.require_solution({*self._fixed, *self.kept} - {name}, witness)

    def _confirm_verdict(self, puzzle: Puzzle) -> None:
        formula = self._formula
        dropped = [name for name in self._candidates if name not in self.kept]
        result = checked(puzzle, formula.budget)
        spare = f"by their clauses, the clues {quoted(dropped)} can be dropped"
        if result.verdict is not self._verdict:
            raise _Mismatch(
                puzzle, f"{spare}, but that turns the verdict {self._verdict} into {result.verdict}"
            )
        if result.solutions and result.solutions[0] != formula.encoding.solution_in(self._solution):
            encoding = encoding_of(puzzle)  # a solution may also show the clues, and then looks different now
            cells = formula.translated(self._solution, encoding)
            if cells is None or encoding.solution_in(cells) != result.solutions[0]:
                raise _Mismatch(puzzle, f"{spare}, but that changes the solution")

    def _is_witness(self, witness: list[int], smaller: Puzzle) -> bool:
        """Tell whether the puzzle's own checker accepts the witness, beside the solution if there is one."""
        models = [witness, self._solution] if self._verdict is Verdict.UNIQUE else [witness]
        try:
            solutions = set(map(self._formula.encoding.solution_in, models))
            return len(solutions) == len(models) and not any(map(smaller.fault_in, solutions))
        except (TypeError, ValueError, LookupError, StopIteration):  # they may expect every clue to hold
            return False

    def _delete_in_real_puzzles(self) -> None:
        """Start again, with the ordinary checker in place of the selectors."""
        self.kept = list(self._candidates)
        self._witnesses = {}
        # Dropping one clue may make another one spare here, so each drop voids what was shown before it.
        while untried := [name for name in self.kept if name not in self._witnesses]:
            for name in untried:
                if self._has_the_verdict(self._puzzle_without(name), self._formula.budget):
                    self.kept.remove(name)
                    self._witnesses = {}
                else:
                    self._witnesses[name] = []

    def _require_the_others_gone(self) -> None:
        """Raise KindFault if `without` has left in a clue that is spare, which no verdict can show."""
        formula, expected = self._formula, {*self._fixed, *self.kept}
        if len(expected) == len(formula.clues):
            return
        left = ClueFormula(self.puzzle(), formula.budget)
        if len(left.clues) > len(expected):
            promise = f"without() was to leave {plural(len(expected), 'clue')}"
            raise formula.disagreement(f"{promise}, and clues() then finds {len(left.clues):,}")
        if formula.translated(formula.encoding.cells, left.encoding) != list(formula.encoding.cells):
            return
        # A name alone shows nothing, since a kind may number its clues anew.
        for name in left.clues:
            if name in formula.clues and name not in expected:
                outline = _outline(left, name)
                is_the_same = outline == _outline(formula, name)
                if is_the_same and all(outline != _outline(formula, other) for other in expected):
                    raise formula.disagreement(f"without() was to drop the clue {quoted(name)}, and kept it")


def _outline(formula: ClueFormula, name: Name) -> set[frozenset[int]]:
    """Return a clue's clauses without the helper variables, whose numbers may depend on the other clues."""
    cells = set(formula.encoding.cells)
    return {frozenset(each for each in clause if abs(each) in cells) for clause in formula.clues[name]}
