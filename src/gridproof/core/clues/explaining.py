"""Solving a puzzle with clues step by step, for a person.

A step says what a cell is, and the easiest step is the one that needs the fewest clues and earlier facts.
What a cell is *not* gets a step only where that breaks a long step into shorter ones. The method follows
Espasa, Gent, Hoffmann, Jefferson and Lynch, "Using Small MUSes to Explain How to Solve Pen and Paper
Puzzles" (2021).
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, cast

from gridproof.core.clues.contract import has_written, require
from gridproof.core.clues.formula import ClueFormula, checked
from gridproof.core.clues.meanings import meanings_in, showing_only, varied_models
from gridproof.core.clues.progress import marks_in
from gridproof.core.clues.supports import SupportFinder
from gridproof.core.drawing import has_drawing
from gridproof.core.outcomes import Explanation, Step
from gridproof.core.places import Place
from gridproof.core.result import Verdict
from gridproof.encoders.cnf import Encoding
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities.wording import join_with_and

_LONG_STEP = 7  # a step with so many clues and facts is broken up, if it can be
_LEAST_GAIN = 2  # each of its halves must need so many fewer
_EMPTY_TEXTS = ("", "?", ".", "_", "-")  # in a drawing


def explain(puzzle: Puzzle, progress: Iterable[Any] | None, hint: bool, budget: Budget) -> Explanation:
    """Return the steps that are forced, from a player's `progress` if there is any. A `hint` is the first."""
    require(puzzle, "explained", "fact")
    formula = ClueFormula(puzzle, budget)
    result = checked(puzzle, budget)
    if result.verdict is Verdict.NONE:
        return Explanation(Verdict.NONE, result.reason)
    explainer = _Explainer(formula)
    if progress is not None and (mistake := explainer.take_progress(progress)):
        return mistake
    is_unique = explainer.find_forced_literals()
    if not explainer.player_facts and is_unique != (result.verdict is Verdict.UNIQUE):
        raise formula.incompleteness()

    steps = []
    try:
        for step in explainer.steps():
            steps.append(step)
            if hint:
                break
    except Stopped as stop:
        return Explanation(Verdict.UNDECIDED, str(stop), tuple(steps), explainer.grid())
    if is_unique:
        return Explanation(Verdict.SOLVED, None, tuple(steps), explainer.grid())
    if hint and steps:
        reason = "the puzzle has several solutions, so it cannot be finished without a guess"
    else:
        reason = "no more cells are forced, since the puzzle has several solutions"
    return Explanation(Verdict.MULTIPLE, reason, tuple(steps), explainer.grid())


class _Explainer:
    """The state of one explanation of a puzzle that has a solution."""

    def __init__(self, formula: ClueFormula) -> None:
        self._formula = formula
        self._selectors = list(formula.selectors.values())
        self._names = {selector: name for name, selector in formula.selectors.items()}
        self._words = _words_for_literals(formula.encoding)
        self._take_solution(formula.cells_under(self._selectors))
        self._models = varied_models(formula, self._cells)
        self._meanings = meanings_in(formula, self._models)
        self._values = self._literals_that_are_values()
        self._given = self._given_literals()
        self._settled = set(self._given)  # the literals that the player can see by now
        self._forced: list[int] = []
        self._eliminations: set[int] = set()  # forced, and no step yet: what a cell is not
        self.player_facts: list[int] = []

    def _take_solution(self, cells: list[int] | None) -> None:
        """Make a model the solution that is explained, if the puzzle's checker accepts it."""
        if cells is None or self._formula.puzzle.fault_in(self._formula.encoding.solution_in(cells)):
            raise self._formula.incompleteness()
        self._cells = cells
        self._solution = self._formula.encoding.solution_in(cells)

    def _literals_that_are_values(self) -> set[int]:
        """Return the literals that say what a cell is, and not only what it is not."""
        if self._meanings is not None:
            return {
                literal for place in self._meanings.values() for each in place.values() for literal in each
            }
        variables = set(self._formula.encoding.cells)
        numbers_true = {len(variables.intersection(model)) for model in self._models}
        if len(numbers_true) == 1:  # then the true variables settle the rest
            return variables
        return variables | {-variable for variable in variables}

    def _given_literals(self) -> set[int]:
        """Return what needs no step, since the player sees it from the start.

        That is a rule of one literal, and a clue that only sets one cell, unless that cell is drawn empty. A
        larger clue may also set the cell in which it is drawn, as a number in Minesweeper does.
        """
        given = {clause[0] for clause in self._formula.rules if len(clause) == 1}
        drawn = self._drawn_texts()
        for clauses in self._formula.clues.values():
            units = [clause[0] for clause in clauses if len(clause) == 1]
            if len(units) == len(clauses) and len(self._values.intersection(units)) == 1:
                given.update(literal for literal in units if drawn.get(literal) not in _EMPTY_TEXTS)
            else:
                given.update(literal for literal in units if drawn.get(literal, "").isalnum())
        return given

    def _drawn_texts(self) -> dict[int, str]:
        """Return what is drawn in each literal's cell, if the drawing has the shape of a solution."""
        puzzle = self._formula.puzzle
        if self._meanings is None or not has_drawing(puzzle):
            return {}
        rows = enumerate(puzzle.drawing())
        texts: dict[Place, object] = {(y, x): text for y, row in rows for x, text in enumerate(row)}
        if texts.keys() != self._meanings.keys():
            return {}
        return {
            literal: "" if texts[place] is None else str(texts[place]).strip()
            for place, values in self._meanings.items()
            for literals in values.values()
            for literal in literals
        }

    def take_progress(self, progress: Iterable[Any]) -> Explanation | None:
        """Take the player's cells as facts. If they cannot be completed, blame the first wrong one."""
        if self._meanings is None:
            raise PuzzleError("a player's grid can be read only if each cell has a variable for each value")
        marks = marks_in(progress, self._meanings)
        for place, literals in marks.items():
            if literals is None:
                return _mistake_at(place, [])
            self.player_facts += [literal for literal in literals if literal not in self._given]
            if set(literals) <= set(self._cells):
                continue
            cells = self._formula.cells_under([*self._selectors, *self.player_facts])
            if cells is None:
                return _mistake_at(place, [self._words[literal] for literal in literals])
            self._take_solution(cells)
        self.player_facts = list(dict.fromkeys(self.player_facts))
        self._settled.update(self.player_facts)
        return None

    def find_forced_literals(self) -> bool:
        """Find the literals that all solutions share. Return whether there is only one solution."""
        self._forced = self._formula.forced_by([*self._selectors, *self.player_facts], self._cells)
        self._eliminations = set(self._forced) - self._values - self._settled
        return len(self._forced) == len(self._cells)

    def steps(self) -> Iterator[Step]:
        """Yield the steps, each the easiest that is found after those before it."""
        finder = SupportFinder(self._formula, self._forced, self.player_facts)
        unsettled = self._values - self._settled
        targets = [literal for literal in self._forced if literal in unsettled]
        targets.sort(key=lambda literal: literal < 0)
        is_first = True
        while targets:
            target, support = finder.easiest(targets)
            targets.remove(target)
            support = finder.with_facts_for_clues(target, support)
            # The first step is also the hint, so it must give something that the player can write in.
            parts = {target: support} if is_first else self._broken_up(target, support, finder)
            is_first = False
            for literal, items in parts.items():
                self._require_agreement(literal, items)
                step = self._step(literal, sorted(items, key=finder.known.index))
                finder.known.append(literal)
                self._settled.add(literal)
                yield step

    def _broken_up(self, target: int, support: list[int], finder: SupportFinder) -> dict[int, list[int]]:
        """Return shorter steps that end with the target, as each one's literal and support.

        A long step is cut in two at an elimination: a part of the support forces that, and it then takes
        the place of several items. The cut is chosen that leaves the longer half shortest.
        """
        if len(support) < _LONG_STEP:
            return {target: support}
        most = len(support) - _LEAST_GAIN
        best_cut = None
        for literal in self._formula.forced_by(support, sorted(self._eliminations, reverse=True)):
            core = finder.core(literal, support) or []
            if 1 < len(core) <= most:  # a single clue or fact can stand for what it rules out
                first = finder.minimal(literal, core)
                second = finder.minimal(target, [literal, *sorted(support, key=first.__contains__)])
                if len(first) > 1 and len(second) <= most:
                    best_cut = literal, first, second
                    most = max(len(first), len(second)) - 1
        if best_cut is None:
            return {target: support}
        literal, first, second = best_cut
        self._eliminations.remove(literal)
        return self._broken_up(literal, first, finder) | self._broken_up(target, second, finder)

    def _require_agreement(self, literal: int, items: list[int]) -> None:
        """Test that the clues of a step are what their names say, if the kind has `without`.

        Without its last item the step has a counterexample, which the real puzzle's checker must accept.
        """
        formula = self._formula
        if not items or not has_written(formula.puzzle, "without"):
            return
        rest = items[:-1]
        witness = formula.cells_under([-literal, *rest])
        assert witness is not None
        formula.require_solution({self._names[item] for item in rest if item in self._names}, witness)

    def _step(self, literal: int, items: list[int]) -> Step:
        """Return the step that says in words that these clues and facts force the literal."""
        clues = tuple(self._names[item] for item in items if item in self._names)
        facts = tuple(self._words[item] for item in items if item not in self._names)
        sources = []
        if clues:
            noun = "clue" if len(clues) == 1 else "clues"
            sources.append(f"the {noun} {join_with_and(list(map(str, clues)))}")
        if facts:
            noun = "fact" if len(facts) == 1 else "facts"
            sources.append(f"the {noun} that {join_with_and(list(facts))}")
        reason = f"it follows from {', with '.join(sources) or 'the rules alone'}"
        step = Step("value" if literal in self._values else "elimination", reason, before="", after="")
        step.fact, step.clues, step.facts = self._words[literal], clues, facts
        return step

    def grid(self) -> Solution | None:
        """Return the solution as far as it is settled, or None if that cannot be shown."""
        if self._meanings is None:
            is_complete = self._values.intersection(self._cells) <= self._settled
            return self._solution if is_complete and len(self._forced) == len(self._cells) else None
        return cast(Solution, showing_only(self._settled, self._meanings, self._solution))


def _mistake_at(place: Place, facts: list[str]) -> Explanation:
    """Blame one of the player's cells, which says these facts. A solution without rows counts as one row."""
    y, x = place[:2] if len(place) > 1 else (0, place[0])
    reason = f"no solution has the player's cells up to row {y + 1}, column {x + 1}"
    if len(facts) == 1:
        reason += f", where {facts[0]}"
    return Explanation(Verdict.WRONG, reason, mistake=(y + 1, x + 1))


def _words_for_literals(encoding: Encoding) -> dict[int, str]:
    """Return the fact of each literal of `cells`. A denial for which `fact` has no words gets "not"."""
    positive = {
        variable: str(encoding.fact(variable) or f"variable {variable}") for variable in encoding.cells
    }
    negative = {-variable: f"not ({words})" for variable, words in positive.items()}
    try:
        own = {literal: encoding.fact(literal) for literal in negative}
    except Exception:  # whatever it raises, it was not written for negative literals
        return positive | negative
    # If it was not, it may also ignore the sign, index a list from its end, or work out a negative row.
    repeats_a_fact = not set(own.values()).isdisjoint(positive.values())
    has_negative_numbers = _has_minus(own.values()) and not _has_minus(positive.values())
    if not repeats_a_fact and not has_negative_numbers:
        negative |= {literal: str(words) for literal, words in own.items() if words}
    return positive | negative


def _has_minus(facts: Iterable[object]) -> bool:
    return any(re.search(r"-\d", str(fact)) for fact in facts)
