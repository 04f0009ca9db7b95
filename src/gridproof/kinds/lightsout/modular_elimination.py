"""Elimination modulo the number of states, for Lights Out with any number of states.

With 4, 6, 8, 9 or 10 states the integers modulo that number are not a field, and Gaussian elimination would
lose solutions. The Howell form is an echelon form that loses none.

A vector is `bytes`, with a byte for each button or cell. Its *pivot* is its last entry that is not zero, and
a row of the Howell form is stored only up to there. __init__.py defines button, effect and null vector.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gridproof.core.kernel import terminator_for
from gridproof.kinds.lightsout.elimination import bit_indices, independent_components
from gridproof.kinds.lightsout.inner_loops import HowellForm
from gridproof.models.lights_out import LightsOut
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget

_DIGIT_1_IF_NONZERO = b"0" + b"1" * 255  # a table for `bytes.translate`


def as_clicks(vector: Iterable[int]) -> Clicks:
    """List each button or cell, numbered from 1, as often as the vector says."""
    return tuple(button for button, times in enumerate(vector, 1) for _ in range(times))


class ModularElimination:
    """Solves a puzzle's linear system.

    `solution` is None if there is none. Otherwise the solutions are `solution` plus any combination of the
    null vectors in `generators`. The states of the `pivot_cells` suffice to tell reachable positions apart.
    """

    def __init__(self, puzzle: LightsOut, budget: Budget) -> None:
        buttons = len(puzzle.buttons)
        cells = puzzle.board.cells
        effects = {button: puzzle.effect(button) for button in puzzle.buttons if puzzle.may_click(button)}
        form = _howell_form(puzzle.states, effects, buttons, len(cells), budget)

        # Each row is [clicks | their effect]. If its pivot lies among the clicks, it has no effect.
        self.generators = _rows_with_pivots_below(form, buttons)
        self.pivot_cells = [cell for cell in cells if form.row_at(buttons + cell - 1)]

        # Adding rows to [0 | start - target] keeps it of the form [clicks | where they lead - target].
        start_minus_target = bytes(-puzzle.steps_needed(cell) % puzzle.states for cell in cells)
        first_cell_column = buttons  # only the columns from here on are cleared
        reduced = form.reduce(bytes(buttons) + start_minus_target, first_cell_column, terminator_for(budget))
        clicks, still_wrong = reduced[:buttons], reduced[buttons:]
        self.solution = None if any(still_wrong) else clicks


def find_witness(puzzle: LightsOut, budget: Budget) -> Clicks:
    """Return a witness for a puzzle that has no solution.

    A witness is cells, with repeats, whose states have a sum that no click changes, and that differs between
    the start and the target. The sums that no click changes are the null vectors of the transposed system.
    Of that system's generators whose sum differs, the one that gives the shortest list is taken.
    """
    cells = puzzle.board.cells
    buttons_that_change: dict[int, list[int]] = {cell: [] for cell in cells}
    for button in filter(puzzle.may_click, puzzle.buttons):
        for cell in puzzle.effect(button):
            buttons_that_change[cell].append(button)
    form = _howell_form(puzzle.states, buttons_that_change, len(cells), len(puzzle.buttons), budget)
    steps_needed = [puzzle.steps_needed(cell) for cell in cells]

    def must_change(invariant: bytes) -> bool:
        # The invariant ends at its pivot, so it may be the shorter list. Its missing entries are zero.
        change = sum(times * steps for times, steps in zip(invariant, steps_needed, strict=False))
        return change % puzzle.states != 0

    witnesses = filter(must_change, _rows_with_pivots_below(form, len(cells)))
    return as_clicks(min(witnesses, key=sum))


class ModularComponent(NamedTuple):
    """Some generators that click no button in common with those of any other component."""

    indices: list[int]  # of the buttons that they click, from 0
    generators: list[bytes]  # by rising pivot


def modular_components(generators: list[bytes], buttons: int) -> Iterator[ModularComponent]:
    """Split the buttons into components. The first has the buttons that no generator clicks."""
    # No two generators have the same support, since their pivots differ.
    generator_by_support = {_support(generator): generator for generator in generators}
    components = independent_components(list(generator_by_support))
    all_buttons = (1 << buttons) - 1
    fixed_buttons = all_buttons - sum(component.support for component in components)
    yield ModularComponent(list(bit_indices(fixed_buttons)), [])
    for component in components:
        members = [generator_by_support[support] for support in sorted(component.vectors)]
        yield ModularComponent(list(bit_indices(component.support)), members)


def _support(vector: bytes) -> int:
    """Return the int whose bit i is set if entry i of the vector is not zero."""
    binary_digits = vector.translate(_DIGIT_1_IF_NONZERO)[::-1]
    return int(binary_digits, 2)


def _howell_form(
    modulus: int, ones: Mapping[int, Sequence[int]], rows: int, columns: int, budget: Budget
) -> HowellForm:
    """Return the Howell form of [I | A], in which the left half records how the rows of A were combined.

    A is a matrix of zeros and ones. `ones` maps the number of a row to the columns in which it has a one, all
    counted from 1. A row that `ones` does not have is left out.
    """
    form = HowellForm(modulus, rows + columns)
    terminator = terminator_for(budget)
    for row_number, columns_with_one in ones.items():
        row = bytearray(rows + max(columns_with_one, default=0))
        row[row_number - 1] = 1
        for column in columns_with_one:
            row[rows + column - 1] = 1
        form.add(bytes(row), terminator)
    return form


def _rows_with_pivots_below(form: HowellForm, end: int) -> list[bytes]:
    """Return the rows whose pivots lie in the columns 0 to `end` - 1, by rising pivot."""
    rows = [form.row_at(pivot) for pivot in range(end)]
    return [row for row in rows if row]
