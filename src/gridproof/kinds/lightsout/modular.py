"""Lights Out as linear algebra modulo the number of states. A vector is bytes, with one for each place.

With 4, 6, 8, 9 or 10 states the numbers are no field, and plain elimination would lose solutions. The
kernel's Howell form does not.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf, prod
from operator import mul

from gridproof import _kernel
from gridproof.kinds.lightsout import elimination
from gridproof.models.lights_out import LightsOut
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped

# In entries of the kernel's tables, of which it fills about five hundred million in a second.
_QUICK_EFFORT, _MOST_EFFORT_WITHOUT_LIMIT = 1e7, 2e9
_FIRST_LIST = 16
_IS_NONZERO = b"0" + b"1" * 255


def as_clicks(vector: Iterable[int]) -> Clicks:
    """Each place from 1, as often as the vector says."""
    return tuple(place for place, times in enumerate(vector, 1) for _ in range(times))


def unpacked(number: int) -> Clicks:
    return as_clicks(number.to_bytes(number.bit_length() // 8 + 1, "little"))


class Elimination:
    """The solutions are `solution` plus any combination of `generators`, if `solution` is not None.

    Each generator ends at its pivot. `pivot_cells` are enough to tell any two reachable positions apart.
    """

    def __init__(self, puzzle: LightsOut, budget: Budget) -> None:
        buttons, cells = len(puzzle.buttons), puzzle.board.cells
        effects = {button: puzzle.effect(button) for button in filter(puzzle.may_click, puzzle.buttons)}
        form = _howell_form(puzzle.states, effects, buttons, len(cells), budget)
        self.generators = list(filter(None, map(form.row_at, range(buttons))))
        self.pivot_cells = [cell for cell in cells if form.row_at(buttons + cell - 1)]
        surplus = bytes(-puzzle.steps_needed(cell) % puzzle.states for cell in cells)
        left = form.reduced(bytes(buttons) + surplus, buttons, budget.terminator())
        self.solution = None if any(left[buttons:]) else left[:buttons]


def witness_of(puzzle: LightsOut, budget: Budget) -> Clicks:
    """Cells, with repeats, whose sum no click changes, though it must.

    It is the transposed system's null vector.
    """
    changed_by: dict[int, list[int]] = {cell: [] for cell in puzzle.board.cells}
    for button in filter(puzzle.may_click, puzzle.buttons):
        for cell in puzzle.effect(button):
            changed_by[cell].append(button)
    form = _howell_form(puzzle.states, changed_by, len(changed_by), len(puzzle.buttons), budget)
    needed = list(map(puzzle.steps_needed, changed_by))
    invariants = map(form.row_at, range(len(changed_by)))
    return as_clicks(min((row for row in invariants if sum(map(mul, row, needed)) % puzzle.states), key=sum))


def _howell_form(
    modulus: int, ones: Mapping[int, Sequence[int]], rows: int, columns: int, budget: Budget
) -> _kernel.HowellForm:
    """Of a matrix with these `ones` in each row.

    Before its columns stand those that tell which rows were added.
    """
    form, terminator = _kernel.HowellForm(modulus, rows + columns), budget.terminator()
    for number, places in ones.items():
        row = bytearray(rows + max(places, default=0))
        for place in number - rows, *places:
            row[rows + place - 1] = 1
        form.add(bytes(row), terminator)
    return form


def independent_parts(generators: list[bytes], size: int) -> Iterator[tuple[list[int], list[bytes]]]:
    """The places in parts that share no generator, each with its own. The first part has none."""
    by_support = {int(vector.translate(_IS_NONZERO)[::-1], 2): vector for vector in generators}
    parts = elimination.independent_parts(list(by_support))
    for support, members in [(2**size - 1 - sum(support for support, _ in parts), []), *parts]:
        yield list(elimination.places_in(support)), [by_support[member] for member in sorted(members)]


class Coset:
    """The clicks on some `places`. As an int, they have a byte for each button of the puzzle."""

    def __init__(
        self, puzzle: LightsOut, places: list[int], solution: bytes, generators: list[bytes], budget: Budget
    ) -> None:
        self._states, self._places, self._generators, self._budget = puzzle.states, places, generators, budget
        cap = puzzle.max_clicks_per_cell
        self._cap = puzzle.states if cap is None else min(cap, puzzle.states)
        self._offset = [solution[place] for place in places]
        self._listed: list[list[int]] = []
        self._count: int | None = None
        self._heaviest = self._cap * len(places)  # that is still of interest
        self.lower_bound = 0
        self.best: int | None = None
        if max(self._offset, default=0) <= self._cap:
            self._improve(self._offset)

    @property
    def is_proved(self) -> bool:
        return self._count is not None or (self.best is not None and self.lower_bound == self._heaviest)

    def estimate(self) -> None:
        """Looking only at light choices is quick, and so settles a lightly scrambled board of any nullity."""
        self._search(self._heaviest, _QUICK_EFFORT)
        self._deepen(_QUICK_EFFORT)

    def settle(self) -> int:
        most_effort = _MOST_EFFORT_WITHOUT_LIMIT if self._budget.seconds_left() == inf else inf
        size, effort = prod(self._states // vector[-1] for vector in self._generators), _QUICK_EFFORT
        while self._count is None:
            if effort >= most_effort:
                raise Stopped(
                    f"there are over 2^{size.bit_length() - 1} solutions to compare; "
                    "with a time limit, the search goes on until then"
                )
            self._budget.report(
                f"between {self.lower_bound} and {self._heaviest} clicks on the cells in doubt"
            )
            effort = min(8 * effort, most_effort)
            self._deepen(effort / 16)
            self._search(self._heaviest, effort)
        return self._count

    def lightest(self, number: int) -> int:
        if number >= len(self._listed):
            self._count = None
            self._search(self._heaviest, inf, max(number + 1, 64 * len(self._listed)))
        return self._packed(self._listed[number])

    @cached_property
    def _kernel_search(self) -> _kernel.CosetSearch:
        own = [
            [vector[at] for at in self._places if at < len(vector)] for vector in reversed(self._generators)
        ]
        return _kernel.CosetSearch(self._states, self._cap, self._offset, own, self._budget.terminator())

    def _deepen(self, effort: float) -> None:
        step = 0
        while self._search(min(self.lower_bound + step, self._heaviest), effort):
            step = 2 * step + 1 if step < self.lower_bound // 8 else step

    def _search(self, heaviest: int, effort: float, most_listed: int = _FIRST_LIST) -> bool:
        """Among the choices up to this weight. True if there is none, and heavier ones are left to try."""
        if self._count is not None:
            return False
        found = self._kernel_search.lightest(heaviest, most_listed, effort, self._budget.terminator())
        if found.count:
            self._improve(found.vectors[0])
        if found.is_complete and (found.count or heaviest == self._heaviest):
            self.lower_bound, self._listed, self._count = found.weight, found.vectors, found.count
        elif found.is_complete:
            self.lower_bound = heaviest + 1
        return found.is_complete and self._count is None

    def _improve(self, choice: list[int]) -> None:
        self.best, self._heaviest = self._packed(choice), sum(choice)

    def _packed(self, choice: list[int]) -> int:
        return sum(times << 8 * place for place, times in zip(self._places, choice, strict=True) if times)
