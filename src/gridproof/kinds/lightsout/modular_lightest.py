"""The lightest vectors of a coset modulo the number of states: exactly if possible, or between bounds.

The kernel searches by branch and bound, among the vectors up to a given weight and with a given effort. It is
used in two ways. A search up to the weight of the best known vector finds lighter ones, and gives the answer
if it finishes. Searches up to small weights finish quickly, and each that finds nothing raises the lower
bound. The two alternate, with growing effort.

Effort is counted in entries of the kernel's tables, of which it fills about 500 million in a second.

__init__.py defines coset, offset and weight.
"""

from functools import cached_property
from math import inf, prod

from gridproof.core.kernel import terminator_for
from gridproof.kinds.lightsout.inner_loops import CosetSearch
from gridproof.kinds.lightsout.modular_elimination import ModularComponent, as_clicks
from gridproof.models.lights_out import LightsOut
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

_QUICK_EFFORT = 1e7
_EFFORT_GROWTH = 8
_MOST_EFFORT_WITHOUT_TIME_LIMIT = 2e9
_LOWER_BOUND_SHARE = 1 / 16  # of a round's effort, for each search that may raise the lower bound

# Only the first few of the lightest vectors are listed. If more are wanted, the search is repeated.
_FIRST_LIST_LENGTH = 16
_LIST_GROWTH = 64


def unpack_clicks(packed: int) -> Clicks:
    """Return the clicks of a packed vector, which is an int with a byte for each button of the puzzle."""
    return as_clicks(packed.to_bytes(packed.bit_length() // 8 + 1, "little"))


class ModularCoset:
    """Searches for the lightest vectors on the buttons of one component. It is a `system.Coset`.

    Inside, a vector is a list with an entry for each button of the component. `best` and `nth_lightest` give
    packed vectors. A vector that breaks the puzzle's cap on the clicks on one button does not count.

    `solution` is any solution of the whole linear system, and may break the cap. It gives the offset.
    """

    def __init__(
        self, puzzle: LightsOut, component: ModularComponent, solution: bytes, budget: Budget
    ) -> None:
        self._states = puzzle.states
        self._component = component
        self._budget = budget
        self._cap = puzzle.states  # this rules nothing out, since every entry is below it
        if puzzle.max_clicks_per_cell is not None:
            self._cap = min(self._cap, puzzle.max_clicks_per_cell)
        self._offset = [solution[index] for index in component.indices]
        self._count: int | None = None  # of the lightest vectors; None until a search has counted them
        self._listed: list[list[int]] = []  # the first few of them
        self._upper_bound = self._cap * len(component.indices)  # no heavier vector is of interest
        self.lower_bound = 0
        self.best: int | None = None
        if max(self._offset, default=0) <= self._cap:
            self._record_best(self._offset)

    @property
    def is_proved(self) -> bool:
        """Whether no vector is lighter than `best`."""
        bounds_meet = self.best is not None and self.lower_bound == self._upper_bound
        return self._count is not None or bounds_meet

    def find_quick_bounds(self) -> None:
        """Do the cheap work. It solves a small coset, and a lightly scrambled board of any nullity."""
        self._search(self._upper_bound, _QUICK_EFFORT)
        self._raise_lower_bound(_QUICK_EFFORT)

    def count_lightest(self) -> int:
        """Finish the search, and return the number of lightest vectors, or 0 if all vectors break the cap.

        Without a time limit, raise Stopped if the search needs more than a fixed effort.
        """
        has_time_limit = self._budget.seconds_left() < inf
        most_effort = inf if has_time_limit else _MOST_EFFORT_WITHOUT_TIME_LIMIT
        effort = _QUICK_EFFORT
        while self._count is None:
            if effort >= most_effort:
                raise Stopped(
                    f"there are over 2^{self._size().bit_length() - 1} solutions to compare; "
                    "with a time limit, the search goes on until then"
                )
            self._budget.report(
                f"between {self.lower_bound} and {self._upper_bound} clicks on the cells in doubt"
            )
            effort = min(_EFFORT_GROWTH * effort, most_effort)
            self._raise_lower_bound(_LOWER_BOUND_SHARE * effort)
            self._search(self._upper_bound, effort)
        return self._count

    def nth_lightest(self, number: int) -> int:
        """Return one of the lightest vectors, by its number from 0. They must have been counted."""
        if number >= len(self._listed):
            self._count = None  # so that the search runs again
            self._search(self._upper_bound, inf, max(number + 1, _LIST_GROWTH * len(self._listed)))
        return self._pack(self._listed[number])

    def _size(self) -> int:
        """Count the vectors of the coset. A generator whose last entry is p adds a factor states / p."""
        return prod(self._states // generator[-1] for generator in self._component.generators)

    @cached_property
    def _kernel_search(self) -> CosetSearch:
        generators = [
            [generator[index] for index in self._component.indices if index < len(generator)]
            for generator in reversed(self._component.generators)  # the kernel wants the last pivot first
        ]
        return CosetSearch(self._states, self._cap, self._offset, generators, terminator_for(self._budget))

    def _raise_lower_bound(self, effort: float) -> None:
        """Search up to ever greater weights, until a search finds a vector or needs more than `effort`.

        The step from one weight to the next keeps doubling while it is under an eighth of the bound.
        """
        step = 0
        while self._search(min(self.lower_bound + step, self._upper_bound), effort):
            if step < self.lower_bound // 8:
                step = 2 * step + 1

    def _search(self, most_weight: int, effort: float, most_listed: int = _FIRST_LIST_LENGTH) -> bool:
        """Search the vectors up to `most_weight`, and record what that shows.

        Return True if it shows that no vector is so light, and heavier vectors are left to try. Return False
        if the count is now known, or if `effort` ran out.
        """
        if self._count is not None:
            return False
        lightest = self._kernel_search.find_minimum(
            most_weight, most_listed, effort, terminator_for(self._budget)
        )
        if lightest.count > 0:
            self._record_best(lightest.vectors[0])
        if not lightest.is_complete:
            return False
        if lightest.count == 0 and most_weight != self._upper_bound:
            self.lower_bound = most_weight + 1
            return True
        self.lower_bound = lightest.weight
        self._listed = lightest.vectors
        self._count = lightest.count
        return False

    def _record_best(self, vector: list[int]) -> None:
        self.best = self._pack(vector)
        self._upper_bound = sum(vector)

    def _pack(self, vector: list[int]) -> int:
        """Return a vector as an int, with a byte for each button of the puzzle."""
        entries = zip(self._component.indices, vector, strict=True)
        return sum(times << (8 * index) for index, times in entries if times)
