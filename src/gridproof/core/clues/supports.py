"""The fewest clues and facts that force a literal.

An *item* is a clue's selector, or a literal that is a known fact. A *support* of a literal is a set of items
that has no model in which the literal is false. It is minimal if no item can be left out.

Small supports are found exactly, as implicit hitting sets (Ignatiev, Previti, Liffiton and Marques-Silva,
"Smallest MUS Extraction with Minimal Hitting Set Dualization", CP 2015): a support must have an item that is
false in each model in which the literal is false. That search gets a fixed effort. Beyond it, the solver's
unsatisfiable cores are shrunk by deletion, which gives supports that are minimal, but perhaps not smallest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, count

from gridproof.core.clues.formula import ClueFormula

# Effort does not use the clock, so that an explanation can be repeated. One unit is roughly a microsecond.
_FIRST_EFFORT = 600_000
_EFFORT_FOR_A_STEP = 20_000
_EFFORT_FOR_A_NODE = 4
_ITEMS_FOR_A_UNIT = 8  # that a node of the search looks at
_CLAUSES_FOR_A_UNIT = 40  # in a call of the solver
_EFFORT_FOR_A_CALL = 50  # beyond that

_MOST_MODELS = 8000  # that are remembered
_TARGETS_REVISITED = 30  # in one step, by way of cores: those that are nearest to the newest item
_CORES_SHRUNK = 5  # in one step


class _EffortExhausted(Exception):
    """The exact search has used up its effort for this step."""


class SupportFinder:
    """Finds supports among the items that are `known`, a list that only grows."""

    def __init__(self, formula: ClueFormula, true_literals: Iterable[int], facts: Iterable[int]) -> None:
        """Every target and every fact, now and later, must be among the `true_literals`."""
        self.known = [*formula.selectors.values(), *facts]
        self._formula = formula
        self._tracked = [*formula.selectors.values(), *true_literals]
        # The models that have been seen. Bit k is set for a literal that is false in model number k.
        self._false_in = dict.fromkeys(self._tracked, 0)
        self._model_count = 0
        self._best: dict[int, list[int]] = {}  # the smallest minimal support so far, by target
        # By target and size: so many of the known items are sure to hold no support of that size.
        self._cleared: dict[tuple[int, int], int] = {}
        self._ranks: dict[int, dict[int, int]] = {}  # by target
        self._effort_left = _FIRST_EFFORT
        clause_count = len(formula.rules) + sum(map(len, formula.clues.values()))
        self._effort_of_a_call = _EFFORT_FOR_A_CALL + clause_count // _CLAUSES_FOR_A_UNIT
        for name, clauses in formula.clues.items():
            if len(clauses) == 1:  # so that a model does not switch off a clue that it satisfies
                for literal in clauses[0]:
                    formula.solver.add([-literal, formula.selectors[name]])

    def easiest(self, targets: Sequence[int]) -> tuple[int, list[int]]:
        """Return the target with the smallest support found, and that support. Earlier targets win a tie.

        The known items must force all the targets.
        """
        if self._model_count > _MOST_MODELS:
            self._false_in = dict.fromkeys(self._tracked, 0)
            self._model_count = 0
        self._effort_left += _EFFORT_FOR_A_STEP
        with suppress(_EffortExhausted):
            for size in count():
                for target in targets:
                    if self._has_support(target, size):
                        return target, self._best[target]
        if not any(len(self._best[target]) <= size for target in targets if target in self._best):
            self._shrink_cores(targets)
        easiest = min(
            (target for target in targets if target in self._best), key=lambda t: len(self._best[t])
        )
        return easiest, self._best[easiest]

    def with_facts_for_clues(self, target: int, support: list[int]) -> list[int]:
        """Return a minimal support in which earlier facts take the place of all clues but one, if they can.

        A person would sooner read off a cell than work it out again. A clue of one clause is as easy to read.
        """
        selectors = self._formula.selectors
        facts = self.known[len(selectors) :]
        long_clues = [selectors[name] for name, clauses in self._formula.clues.items() if len(clauses) > 1]
        for selector in long_clues:
            if selector not in support or len(set(support).intersection(long_clues)) == 1:
                continue
            rest = [item for item in support if item != selector]
            if not self._forces(target, [*rest, *facts]):
                continue
            for fact in reversed(facts):
                if self._forces(target, [*rest, fact]):
                    support = self.minimal(target, [fact, *rest])
                    break
        return support

    def _forces(self, target: int, items: list[int]) -> bool:
        return not self._counterexamples(target, items) and self.core(target, items) is not None

    def minimal(self, target: int, items: list[int]) -> list[int]:
        """Return a minimal support among items that force the target. The last are the first to go."""
        for item in reversed(items.copy()):
            if item in items:
                rest = [other for other in items if other != item]
                if not self._counterexamples(target, rest) and (core := self.core(target, rest)) is not None:
                    items = core
        return items

    def core(self, target: int, items: Sequence[int]) -> list[int] | None:
        """Return some of the items that force the target. If they do not, remember the model."""
        solver = self._formula.solver
        if not solver.solve_small([-target, *items]):
            core = set(solver.core())
            return [item for item in items if item in core]
        bit = 1 << self._model_count
        self._model_count += 1
        for literal in self._false_in.keys() - solver.last_model():
            self._false_in[literal] |= bit
        return None

    def _counterexamples(self, target: int, items: Iterable[int]) -> int:
        """Return the remembered models in which the items are true and the target is false, as bits."""
        models = self._false_in[target]
        for item in items:
            models &= ~self._false_in[item]
        return models

    # The exact search

    def _has_support(self, target: int, size: int) -> bool:
        """Tell whether the target has a support of this size, given that it has no smaller one."""
        if target in self._best and len(self._best[target]) <= size:
            return True
        support = None
        if (target, size) not in self._cleared:
            support = self._search(target, [], self.known, size)
        elif size > 0:  # a new support has a new item
            for index in range(self._cleared[target, size], len(self.known)):
                support = self._search(target, [self.known[index]], self.known[:index], size - 1)
                if support is not None:
                    break
                self._cleared[target, size] = index + 1
        if support is None:
            self._cleared[target, size] = len(self.known)
            return False
        self._best[target] = support
        return True

    def _search(self, target: int, chosen: list[int], candidates: list[int], more: int) -> list[int] | None:
        """Return a support of the chosen items and at most `more` of the candidates, if there is one."""
        self._spend(_EFFORT_FOR_A_NODE + len(candidates) // _ITEMS_FOR_A_UNIT)
        models = self._counterexamples(target, chosen)
        if not models:
            self._spend(self._effort_of_a_call)
            self._formula.solver.prefer(self._tracked)  # a model with few false items leaves few branches
            if (core := self.core(target, chosen)) is not None:
                return core
            models = self._counterexamples(target, chosen)
        if more == 0:
            return None
        # The next item must be false in any one of these models, and the last item in all of them.
        required = models if more == 1 else models & -models
        false_in = self._false_in
        untried = [] if more == 1 else list(candidates)
        for item in [item for item in candidates if false_in[item] & required == required]:
            if untried:
                untried.remove(item)
            if (support := self._search(target, [*chosen, item], untried, more - 1)) is not None:
                return support
        return None

    def _spend(self, effort: int) -> None:
        self._formula.budget.check()
        if self._effort_left < 0:
            raise _EffortExhausted
        self._effort_left -= effort

    # Cores

    def _shrink_cores(self, targets: Sequence[int]) -> None:
        """Look for better supports, for targets that are new or that the newest item may have made easier."""
        new = [target for target in targets if target not in self._ranks]
        newest = self.known[-1] if self.known else 0
        nearest = sorted(targets, key=lambda target: self._ranks_for(target).get(newest, 0))
        cores = {}
        for target in dict.fromkeys([*new, *nearest[:_TARGETS_REVISITED]]):
            # The solver takes the assumptions in their order, so its core tends to have early ones.
            core = self.core(target, sorted(self.known, key=self._ranks_for(target).__getitem__))
            assert core is not None
            if set(core) != set(self._best.get(target, [0])):
                cores[target] = core
        for target in sorted(cores, key=lambda target: len(cores[target]))[:_CORES_SHRUNK]:
            support = self.minimal(target, cores[target])
            if target not in self._best or len(support) < len(self._best[target]):
                self._best[target] = support

    def _ranks_for(self, target: int) -> dict[int, int]:
        """Rank all possible items by how near they are to the target, going from clause to clause.

        Of two variables that are equally far, the one to which more paths lead comes first.
        """
        if target not in self._ranks:
            ring = [abs(target)]
            order = {abs(target): 0}
            while ring:
                self._formula.budget.check()
                paths = Counter(chain.from_iterable(self._neighbours[variable] for variable in ring))
                ring = [variable for variable, _ in paths.most_common() if variable not in order]
                order.update(zip(ring, count(len(order))))
            far = len(order)
            ranks = {literal: order.get(abs(literal), far) for literal in self._tracked}
            for name, selector in self._formula.selectors.items():
                literals = chain.from_iterable(self._formula.clues[name])
                ranks[selector] = min((order.get(abs(literal), far) for literal in literals), default=far)
            self._ranks[target] = ranks
        return self._ranks[target]

    @cached_property
    def _neighbours(self) -> dict[int, set[int]]:
        """For each variable, those that share a clause with it."""
        neighbours = defaultdict(set)
        for clause in chain(self._formula.rules, *self._formula.clues.values()):
            variables = list(map(abs, clause))
            for variable in variables:
                neighbours[variable].update(variables)
        return neighbours
