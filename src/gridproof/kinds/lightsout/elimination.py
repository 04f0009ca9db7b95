"""Lights Out as linear algebra over GF(2). A set of cells is an int, with bit c - 1 for cell c."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import xor

from gridproof.models.lights_out import LightsOut
from gridproof.system.budget import Budget


def as_bits(cells: Iterable[int]) -> int:
    return sum(1 << cell - 1 for cell in cells)


def places_in(bits: int) -> Iterator[int]:
    """The set bits, from 0."""
    return (place for place, digit in enumerate(reversed(f"{bits:b}")) if digit == "1")


def as_cells(bits: int) -> tuple[int, ...]:
    return tuple(place + 1 for place in places_in(bits))


def sum_of(vectors: list[int], chosen: int) -> int:
    return reduce(xor, (vectors[place] for place in places_in(chosen)), 0)


def signatures_of(basis: list[int], budget: Budget) -> dict[int, int]:
    """For each place that the basis covers, rising: which basis vectors hold it."""
    signatures: dict[int, int] = {}
    for number, vector in enumerate(basis):
        budget.check()
        for place in places_in(vector):
            signatures[place] = signatures.get(place, 0) | 1 << number
    return dict(sorted(signatures.items()))


class Elimination:
    """Either `solution` or `witness` is None. The solutions are `solution` plus any sum of `null_basis`."""

    def __init__(self, puzzle: LightsOut, budget: Budget) -> None:
        self._pivots: dict[
            int, tuple[int, int]
        ] = {}  # by its highest cell: an effect, and clicks that have it
        self.null_basis: list[int] = []
        for cell in filter(puzzle.may_click, puzzle.buttons):
            budget.check()
            effect, clicks = self._reduced(as_bits(puzzle.effect(cell)), as_bits([cell]))
            if effect:
                self._pivots[effect.bit_length()] = effect, clicks
            else:
                self.null_basis.append(clicks)
        left, clicks = self._reduced(as_bits(puzzle.start ^ puzzle.target), 0)
        self.solution = None if left else clicks
        self.witness = self._witness(left.bit_length()) if left else None

    def _reduced(self, effect: int, clicks: int) -> tuple[int, int]:
        while pivot := self._pivots.get(effect.bit_length()):
            effect, clicks = effect ^ pivot[0], clicks ^ pivot[1]
        return effect, clicks

    def _witness(self, stuck_cell: int) -> int:
        """Cells of which every click flips an even number, and of which an odd number must change."""
        witness = as_bits([stuck_cell])
        for cell in sorted(self._pivots):
            if cell > stuck_cell and (self._pivots[cell][0] & witness).bit_count() % 2:
                witness |= as_bits([cell])
        return witness


def independent_parts(basis: list[int]) -> list[tuple[int, list[int]]]:
    """The basis in parts that share no cell, each with the cells that it covers."""
    parts: list[tuple[int, list[int]]] = []
    covered = 0
    for vector in basis:
        support, members = vector, [vector]
        if vector & covered:
            for other_support, others in parts:
                if other_support & vector:
                    support, members = support | other_support, others + members
            parts = [part for part in parts if not part[0] & vector]
        parts.append((support, members))
        covered |= vector
    return parts


def sublattices(puzzle: LightsOut) -> list[int]:
    """The sets of cells that stay apart if each click is followed by a click on every cell that it flips.

    On a grid, these are every other cell of every other row. A null vector is one of that double step too, so
    each set sees only a part of the null space.
    """
    if puzzle.buttons != puzzle.board.cells:
        return []
    effects = [as_bits(puzzle.effect(cell)) for cell in puzzle.board.cells]
    twice = [
        reduce(xor, (effects[other - 1] for other in puzzle.effect(cell)), 0) | as_bits([cell])
        for cell in puzzle.board.cells
    ]
    return [cells for cells, _ in independent_parts(twice)]
