"""Checks the steps of a SAT refutation in plain Python, where unit_propagation.cpp is not compiled.

A step is accepted only by reverse unit propagation, which refutation.py describes. So each clause that is
held here, and each literal that stays true between two calls, follows from the formula.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gridproof.encoders.cnf import Clause


class Checker:
    """Holds a formula and the clauses that have been derived from it.

    A clause is *watched* by its first two literals, and is read only when one of those becomes false.
    """

    def __init__(self) -> None:
        self._highest_variable = 0
        self._true: set[int] = set()  # literals
        self._watched_by: defaultdict[int, list[Clause]] = defaultdict(list)
        self._copies_of: defaultdict[tuple[int, ...], list[Clause]] = defaultdict(list)
        self._is_refuted = False

    def assume(self, clause: Sequence[int]) -> None:
        """Add a clause of the formula. Only such a clause can bring in new variables."""
        self._highest_variable = max([self._highest_variable, *map(abs, clause)])
        self._add(self._sorted_literals(clause))

    def derive(self, clause: Sequence[int]) -> bool:
        """Add a clause of the proof if it follows by reverse unit propagation, and return whether it does."""
        literals = self._sorted_literals(clause)
        trail: list[int] = []
        follows = self._is_refuted or self._leads_to_conflict([-literal for literal in literals], trail)
        self._true.difference_update(trail)
        if follows:
            self._add(literals)
        return follows

    def forget(self, clause: Sequence[int]) -> None:
        """Delete one copy of a clause, if there is one. That only saves time."""
        literals = self._sorted_literals(clause)
        if copies := self._copies_of.get(literals):
            copies.pop().clear()  # its watches are dropped when propagation next meets them
            if not copies:
                del self._copies_of[literals]

    def _sorted_literals(self, clause: Sequence[int]) -> tuple[int, ...]:
        """Sort a clause, and drop repeated literals. Raise ValueError if it has an unknown variable."""
        if 0 in clause or max(map(abs, clause), default=0) > self._highest_variable:
            raise ValueError("it names a variable that the formula does not have")
        return tuple(sorted(set(clause)))

    def _add(self, literals: tuple[int, ...]) -> None:
        """Add a clause. Its literals that are false for good are left out."""
        clause = [literal for literal in literals if -literal not in self._true]
        if len(clause) > 1:
            self._watched_by[clause[0]].append(clause)
            self._watched_by[clause[1]].append(clause)
            self._copies_of[literals].append(clause)
        elif not clause or self._leads_to_conflict(clause, trail=[]):  # a unit clause stays true for good
            self._is_refuted = True

    def _leads_to_conflict(self, literals: Iterable[int], trail: list[int]) -> bool:
        """Make the literals true, and run unit propagation. All that becomes true is appended to `trail`."""
        true = self._true
        for literal in literals:
            if -literal in true:
                return True
            if literal not in true:
                true.add(literal)
                trail.append(literal)
        for literal in trail:  # the trail grows under this loop
            for forced in self._move_watches(-literal):
                if -forced in true:
                    return True
                if forced not in true:
                    true.add(forced)
                    trail.append(forced)
        return False

    def _move_watches(self, false_literal: int) -> list[int]:
        """Find another watch for the clauses of a literal that has become false.

        Return the first literal of each clause in which all the other literals are false.
        """
        true = self._true
        still_watched = []
        forced = []
        for clause in self._watched_by[false_literal]:
            if not clause:  # it has been deleted
                continue
            if clause[0] == false_literal:
                clause[0], clause[1] = clause[1], false_literal
            if clause[0] in true:
                still_watched.append(clause)
                continue
            for position in range(2, len(clause)):
                if -clause[position] not in true:
                    clause[1], clause[position] = clause[position], false_literal
                    self._watched_by[clause[1]].append(clause)
                    break
            else:
                still_watched.append(clause)
                forced.append(clause[0])
        self._watched_by[false_literal] = still_watched
        return forced
