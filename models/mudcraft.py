"""The Mudcraft game on its original board of 19 hexagons."""

from collections.abc import Iterator
from typing import Self

from gridproof.models.board_text import draw_counts
from gridproof.models.written_boards import ORIGINAL_BOARD, cell_number
from gridproof.utilities import display_hook


class Mudcraft:
    """A mutable map: the given cells are forest, and the others mud.

    The methods have Dutch names and English aliases. Each that changes the map returns it.

    >>> Mudcraft(2, 13).bos(16).omdraaien(18).klik(10).modder(10)
    Mudcraft(2, 5, 6, 9, 11, 13, 14, 15, 16, 18)
    """

    def __init__(self, *cells: int) -> None:
        self._forest = set(map(_as_cell, cells))

    def modder(self, cell: int) -> Self:
        """Make `cell` mud."""
        self._forest.discard(_as_cell(cell))
        return self

    def bos(self, cell: int) -> Self:
        """Make `cell` forest."""
        self._forest.add(_as_cell(cell))
        return self

    def omdraaien(self, cell: int) -> Self:
        """Flip `cell` from mud to forest, or back."""
        self._forest ^= {_as_cell(cell)}
        return self

    def klik(self, cell: int) -> Self:
        """Make `cell` forest, and flip its neighbours."""
        self._forest ^= self.buren(cell)
        return self.bos(cell)

    def buren(self, cell: int) -> set[int]:
        """Return the neighbours of `cell`."""
        return set(ORIGINAL_BOARD.neighbours(_as_cell(cell)))

    mud = modder
    forest = bos
    flip = omdraaien
    click = klik
    neighbours = buren

    def __iter__(self) -> Iterator[int]:
        """Yield the forest cells in rising order."""
        return iter(sorted(self._forest))

    def __eq__(self, other: object) -> bool:
        return self._forest == other._forest if isinstance(other, Mudcraft) else NotImplemented

    def copy(self) -> Self:
        """Return a new, equal map."""
        return type(self)(*self)

    __copy__ = copy

    def _repr_svg_(self) -> str | None:
        """Draw the map for a Jupyter notebook."""
        return display_hook.display(self, "svg")

    def __repr__(self) -> str:
        return f"Mudcraft({', '.join(map(str, self))})"

    def __str__(self) -> str:
        return draw_counts(ORIGINAL_BOARD, self, once="#")


def _as_cell(cell: int) -> int:
    """Check that a user's value is a cell of the board, and return it."""
    return cell_number(cell, ORIGINAL_BOARD.size, "Mudcraft")
