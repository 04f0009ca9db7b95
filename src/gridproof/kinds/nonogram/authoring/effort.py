"""A measure of work that does not use the clock, so that a search that it limits can be repeated exactly.

One unit of effort is roughly a microsecond. Each piece of work is charged an estimate, by its size.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from gridproof.system.budget import Budget


class EffortExhausted(Exception):
    """The limit of an `EffortMeter.limited_to` block has been passed."""


class EffortMeter:
    """Adds up the effort that a search has `spent`, and ends a part of the search that takes too much."""

    def __init__(self, budget: Budget) -> None:
        self.spent = 0
        self._limit = inf
        self._budget = budget

    @contextmanager
    def limited_to(self, effort: float) -> Iterator[None]:
        """Run a block, and leave it early and without an error if it takes more than this effort.

        The block is left at the first call of `check_and_add` after the limit is passed. Blocks must not be
        nested, since the end of one removes the limit altogether.
        """
        self._limit = self.spent + effort
        try:
            with suppress(EffortExhausted):
                yield
        finally:
            self._limit = inf

    def check_and_add(self, effort: int) -> None:
        """Charge for work, unless a limit is already used up.

        Raise Stopped if that is the user's budget, and EffortExhausted if it is the limit of `limited_to`.
        """
        self._budget.check()
        if self.spent > self._limit:
            raise EffortExhausted
        self.spent += effort

    def add(self, effort: int) -> None:
        """Charge for work, at a point where the search must not be interrupted."""
        self.spent += effort
