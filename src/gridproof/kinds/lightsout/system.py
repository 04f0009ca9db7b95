"""A puzzle's linear system, solved: a witness that there is no solution, or all the solutions in parts."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple, Protocol

from gridproof.kinds.lightsout import elimination, lightest, modular
from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget


class Coset(Protocol):
    """The choices of clicks on one part of the buttons. Each is an int, and those of several parts add up.

    `lower_bound` and `best` are true at all times. There is no `best` while no choice that keeps the cap is
    known.
    """

    lower_bound: int

    @property
    def best(self) -> int | None: ...

    @property
    def is_proved(self) -> bool: ...

    def estimate(self) -> None:
        """Does the work that is cheap."""

    def settle(self) -> int:
        """The number of lightest choices."""

    def lightest(self, number: int) -> int:
        """One of them, by its number from 0. They must have been counted."""


class System(NamedTuple):
    witness: Clicks | None
    cosets: Sequence[Coset]
    as_clicks: Callable[[int], Clicks]


def system_of(puzzle: LightsOut, budget: Budget) -> System:
    """Two states have methods of their own, which are many times as fast."""
    return (_binary if puzzle.states == 2 else _modular)(puzzle, budget)


def _binary(puzzle: LightsOut, budget: Budget) -> System:
    solved = elimination.Elimination(puzzle, budget)
    if solved.solution is None:
        return System(elimination.as_cells(solved.witness or 0), [], elimination.as_cells)
    parts = elimination.independent_parts(solved.null_basis)
    forced = ~sum(support for support, _ in parts), list[int]()
    lattices = cache(partial(elimination.sublattices, puzzle))
    cosets = [
        lightest.Coset(solved.solution & support, basis, budget, lattices)
        for support, basis in [forced, *parts]
    ]
    return System(None, cosets, elimination.as_cells)


def _modular(puzzle: LightsOut, budget: Budget) -> System:
    solved = modular.Elimination(puzzle, budget)
    if solved.solution is None:
        return System(modular.witness_of(puzzle, budget), [], modular.unpacked)
    cosets = [
        modular.Coset(puzzle, places, solved.solution, generators, budget)
        for places, generators in modular.independent_parts(solved.generators, len(puzzle.buttons))
    ]
    return System(None, cosets, modular.unpacked)
