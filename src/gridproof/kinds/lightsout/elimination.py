"""Gaussian elimination over GF(2), for Lights Out with two states.

A vector is an int, in which bit c - 1 stands for cell or button c. So XOR adds two vectors, and `bit_count`
gives a vector's weight. The *support* of some vectors is the set of bits that any of them has.

__init__.py defines effect, null vector and witness.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget


def as_bits(cells: Iterable[int]) -> int:
    """Return the vector of a set of cells."""
    return sum(1 << (cell - 1) for cell in cells)


def as_cells(vector: int) -> tuple[int, ...]:
    """Return the cells of a vector, in rising order."""
    return tuple(index + 1 for index in bit_indices(vector))


def bit_indices(vector: int) -> Iterator[int]:
    """Yield the indices of the set bits, from 0 upwards."""
    return (index for index, digit in enumerate(reversed(f"{vector:b}")) if digit == "1")


def sum_of(vectors: list[int], selection: int) -> int:
    """Add up the vectors whose indices are the set bits of `selection`."""
    total = 0
    for index in bit_indices(selection):
        total ^= vectors[index]
    return total


def signatures_of(basis: list[int], budget: Budget) -> dict[int, int]:
    """Transpose a basis: map each bit index of its support, in rising order, to that bit's signature.

    Bit i of a *signature* is set if basis vector i has the bit in question.
    """
    signatures: dict[int, int] = {}
    for number, vector in enumerate(basis):
        budget.check()
        for index in bit_indices(vector):
            signatures[index] = signatures.get(index, 0) | (1 << number)
    return dict(sorted(signatures.items()))


def split_basis(vectors: list[int], cells: int) -> tuple[list[int], list[int]]:
    """Return vectors of the same span in two lists: those independent on `cells`, and those zero there.

    This is Gaussian elimination with its pivots among `cells`. Each vector is reduced by earlier ones only,
    and both lists keep the order.
    """
    independent: dict[int, int] = {}  # by pivot, which is the vector's highest bit among the cells
    zero = []
    for vector in vectors:
        pivot = (vector & cells).bit_length()
        while pivot in independent:
            vector ^= independent[pivot]
            pivot = (vector & cells).bit_length()
        if vector & cells:
            independent[pivot] = vector
        else:
            zero.append(vector)
    return list(independent.values()), zero


class _Row(NamedTuple):
    """A row of the echelon form: some clicks, and the cells that they flip together."""

    effect: int
    clicks: int


class Elimination:
    """Solves a puzzle's linear system.

    If it has solutions, they are `solution` plus any sum of the vectors in `null_basis`, and `witness` is
    None. Otherwise `solution` is None, and `witness` shows why.
    """

    def __init__(self, puzzle: LightsOut, budget: Budget) -> None:
        self._rows: dict[int, _Row] = {}  # by pivot, which is the highest cell of the row's effect
        self.null_basis: list[int] = []
        for button in filter(puzzle.may_click, puzzle.buttons):
            budget.check()
            row = self._reduce(as_bits(puzzle.effect(button)), as_bits([button]))
            if row.effect:
                self._rows[row.effect.bit_length()] = row
            else:
                self.null_basis.append(row.clicks)
        still_wrong, clicks = self._reduce(as_bits(puzzle.start ^ puzzle.target), clicks=0)
        self.solution = None if still_wrong else clicks
        self.witness = self._find_witness(still_wrong.bit_length()) if still_wrong else None

    def _reduce(self, effect: int, clicks: int) -> _Row:
        """Add rows to clear the highest cell of `effect`, until none is left or that cell is not a pivot."""
        while row := self._rows.get(effect.bit_length()):
            effect ^= row.effect
            clicks ^= row.clicks
        return _Row(effect, clicks)

    def _find_witness(self, stuck_cell: int) -> int:
        """Return cells of which every click flips an even number, and of which an odd number must change.

        It starts from the cell at which the reduction got stuck. Going up through the rows, it adds a row's
        pivot whenever that row flips an odd number of the cells so far. This does not disturb the lower rows.
        """
        witness = as_bits([stuck_cell])
        for pivot in sorted(self._rows):
            if pivot > stuck_cell and (self._rows[pivot].effect & witness).bit_count() % 2 == 1:
                witness |= as_bits([pivot])
        return witness


class Component(NamedTuple):
    """Some vectors that share no bit with those of any other component."""

    support: int
    vectors: list[int]


def independent_components(vectors: list[int]) -> list[Component]:
    """Split vectors into as many components as possible."""
    components: list[Component] = []
    total_support = 0
    for vector in vectors:
        merged = Component(vector, [vector])
        if vector & total_support:
            for other in components:
                if other.support & vector:
                    merged = Component(other.support | merged.support, other.vectors + merged.vectors)
            components = [other for other in components if not other.support & vector]
        components.append(merged)
        total_support |= vector
    return components


def sublattices(puzzle: LightsOut) -> list[int]:
    """Split the cells into sets on which the null space may have a much lower rank.

    They are the sets that A^2 does not connect, where A is the matrix of the effects, because a null vector
    of A is one of A^2 too. A^2 is a click followed by a click on every cell that it flips. On a grid, each
    set is every other cell of every other row.

    If A^2 connects a whole board of squares, it is cut in that way all the same. A set then meets only half
    of the rows and half of the columns, which halves the rank if the null vectors are made of whole lines.

    Return [] if the buttons are not the cells.
    """
    board = puzzle.board
    if puzzle.buttons != board.cells:
        return []
    effects = [as_bits(puzzle.effect(cell)) for cell in board.cells]
    connections = []
    for cell in board.cells:
        squared_effect = 0
        for other in puzzle.effect(cell):
            squared_effect ^= effects[other - 1]
        connections.append(squared_effect | as_bits([cell]))
    sets = [component.support for component in independent_components(connections)]
    if len(sets) > 1 + len(board.holes) or not board.has_squares:  # each hole is a set of its own
        return sets
    assert board.row_lengths is not None
    sets = [0, 0, 0, 0]
    for index in range(board.size):
        row, column = divmod(index, board.row_lengths[0])
        sets[2 * (row % 2) + column % 2] |= 1 << index
    return sets
