"""The checker of SAT refutations, compiled from unit_propagation.cpp.

A clause is a list of DIMACS literals, without the closing 0. Each method raises ValueError if a clause
names a variable that the formula does not have.
"""

from collections.abc import Sequence

class Checker:
    """Hold a formula and the clauses that have been derived from it."""

    def assume(self, clause: Sequence[int], /) -> None:
        """Add a clause of the formula. Only such a clause can bring in new variables."""

    def derive(self, clause: Sequence[int], /) -> bool:
        """Add a clause of the proof if it follows by reverse unit propagation, and return whether it does."""

    def forget(self, clause: Sequence[int], /) -> None:
        """Delete one copy of a clause, if there is one. That only saves time."""
