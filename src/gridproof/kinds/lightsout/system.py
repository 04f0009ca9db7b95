"""A puzzle's linear system, solved in the same form for any number of states.

The buttons fall into *components*, such that each vector of the null basis stays within one component. The
clicks on each component can then be chosen independently, from a coset of its own. One further component
holds the buttons on which all the solutions agree. __init__.py defines coset, weight and witness.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple, Protocol

from gridproof.kinds.lightsout import lightest
from gridproof.kinds.lightsout.elimination import Elimination, as_cells, independent_components, sublattices
from gridproof.kinds.lightsout.modular_elimination import ModularElimination, find_witness, modular_components
from gridproof.kinds.lightsout.modular_lightest import ModularCoset, unpack_clicks
from gridproof.models.lights_out import LightsOut
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget


class Coset(Protocol):
    """The search for the lightest vectors on one component.

    A vector is an int, and the sum of one vector from each component is a solution. `lower_bound` and `best`
    hold at all times, also if the search is stopped.
    """

    lower_bound: int  # on the weight

    @property
    def best(self) -> int | None:
        """The lightest vector so far, or None while none is known that obeys `max_clicks_per_cell`."""

    @property
    def is_proved(self) -> bool:
        """Whether no vector is lighter than `best`."""

    def find_quick_bounds(self) -> None:
        """Improve `lower_bound` and `best` as far as that is cheap."""

    def count_lightest(self) -> int:
        """Finish the search, and return the number of lightest vectors.

        It is 0 if no vector obeys `max_clicks_per_cell`.
        """

    def nth_lightest(self, number: int) -> int:
        """Return one of the lightest vectors, by its number from 0. They must have been counted."""


class SolvedSystem(NamedTuple):
    """Either a witness that there is no solution, or a coset for each component."""

    witness: Clicks | None
    cosets: Sequence[Coset]
    as_clicks: Callable[[int], Clicks]  # turns a sum of the cosets' vectors into clicks


def solve_system(puzzle: LightsOut, budget: Budget) -> SolvedSystem:
    """Run the elimination. Two states have methods of their own, which are many times as fast."""
    if puzzle.states == 2:
        return _solve_binary(puzzle, budget)
    return _solve_modular(puzzle, budget)


def _solve_binary(puzzle: LightsOut, budget: Budget) -> SolvedSystem:
    elimination = Elimination(puzzle, budget)
    solution = elimination.solution
    if solution is None:
        assert elimination.witness is not None
        return SolvedSystem(witness=as_cells(elimination.witness), cosets=[], as_clicks=as_cells)
    components = independent_components(elimination.null_basis)
    fixed_buttons = ~sum(component.support for component in components)  # those that no null vector clicks
    find_sublattices = cache(partial(sublattices, puzzle))  # only a large coset needs them
    cosets = [lightest.Coset(solution & fixed_buttons, [], budget, find_sublattices)]
    for component in components:
        cosets.append(
            lightest.Coset(solution & component.support, component.vectors, budget, find_sublattices)
        )
    return SolvedSystem(witness=None, cosets=cosets, as_clicks=as_cells)


def _solve_modular(puzzle: LightsOut, budget: Budget) -> SolvedSystem:
    elimination = ModularElimination(puzzle, budget)
    if elimination.solution is None:
        return SolvedSystem(witness=find_witness(puzzle, budget), cosets=[], as_clicks=unpack_clicks)
    components = modular_components(elimination.generators, len(puzzle.buttons))
    cosets = [ModularCoset(puzzle, component, elimination.solution, budget) for component in components]
    return SolvedSystem(witness=None, cosets=cosets, as_clicks=unpack_clicks)
