"""Sequences that work, with no claim to be shortest. Side constraints may leave a method without one."""

from functools import lru_cache, partial
from itertools import accumulate, chain

from gridproof import _kernel
from gridproof.kinds.mudcraft.layout import board_layout, layers_of, narrowest_layout
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget

# The penalty for a wrong cell while annealing. It is less than mending costs, or the search would freeze.
_WRONG_FOREST, _WRONG_MUD, _WRONG_FOR_GOOD = 1.6, 2.4, 4.0
_WIDEST_BEAM = 20  # cells on the frontier; the kernel has room for these and their neighbours
_THICKNESS, _OVERLAP = 24, 4  # of a band, and of its far edge, which the next band decides again
_NO_CLICK, _UNDECIDED = 0, -1


def annealed(puzzle: MudcraftPuzzle, moves_per_cell: int, budget: Budget) -> Clicks | None:
    """It takes any board."""
    layout = board_layout(puzzle.board)
    penalties = [
        _WRONG_FOR_GOOD
        if puzzle.most_clicks_on(cell) < 2
        else _WRONG_FOREST
        if cell in puzzle.target
        else _WRONG_MUD
        for cell in layout.cells
    ]
    places = _kernel.anneal(layout.task(puzzle), penalties, moves_per_cell, budget.terminator())
    return _mended(puzzle, [layout.cells[place] for place in places])


def beamed(puzzle: MudcraftPuzzle, width: int, budget: Budget) -> Clicks | None:
    """A beam search of one band after another. It does far better than annealing, if the board has bands."""
    times: dict[int, int] = {}
    for order, kept in beam_bands(puzzle.board):
        found = _kernel.beam_search(_beam_task(puzzle, order, times), width, budget.terminator())
        times |= {cell: time for cell, time in zip(order, found, strict=True) if cell in kept}
    return _mended(puzzle, sorted(filter(times.get, times), key=times.__getitem__))


@lru_cache(maxsize=2)
def beam_bands(board: Board) -> list[tuple[list[int], set[int]]]:
    """Each band's cells in order, and those whose clicks are final. Empty if some band is too wide."""
    whole = board_layout(board)
    if whole.width <= _WIDEST_BEAM and _fits_the_kernel(board, list(whole.cells)):
        return [(list(whole.cells), set(board.cells))]
    bands, decided = [], set[int]()
    for layers in layers_of(board):
        thickness = _THICKNESS
        while layers:
            cells = set().union(*layers[:thickness])
            layout = narrowest_layout(cells, partial(_neighbours_in, board, cells))
            # A decided cell comes just before the first cell that may still flip it.
            runs = ((*sorted(_neighbours_in(board, decided, cell)), cell) for cell in layout.cells)
            order = list(dict.fromkeys(chain.from_iterable(runs)))
            if layout.width <= _WIDEST_BEAM * 2 // 3 and _fits_the_kernel(board, order):
                final = thickness - min(_OVERLAP, thickness // 5) if layers[thickness:] else thickness
                bands.append((order, set().union(*layers[:final])))
                decided, layers = decided | bands[-1][1], layers[final:]
            elif (thickness := thickness - 2) == 0:
                return []
    return bands


def _neighbours_in(board: Board, cells: set[int], cell: int) -> set[int]:
    return cells.intersection(board.neighbours(cell))


def _fits_the_kernel(board: Board, order: list[int]) -> bool:
    """It has a bit for each cell from the first decision on it or beside it, until the last."""
    spans: dict[int, list[int]] = {}
    for at, cell in enumerate(order):
        for touched in cell, *board.neighbours(cell):
            spans.setdefault(touched, [at, at])[1] = at
    changes = sorted(change for first, last in spans.values() for change in ((first, 1), (last + 1, -1)))
    return max(accumulate(change for _, change in changes)) <= _kernel.BEAM_SLOTS


def _beam_task(puzzle: MudcraftPuzzle, order: list[int], times: dict[int, int]) -> _kernel.BeamTask:
    """The cells that have `times` are decided, and take part for what the others do to them."""
    place, neighbours = {cell: at for at, cell in enumerate(order)}, puzzle.board.neighbours

    def is_wrong(cell: int) -> bool:
        own = times.get(cell, _NO_CLICK)
        flips = cell in times and sum(times.get(other, _NO_CLICK) > own for other in neighbours(cell))
        return ((bool(own) or cell in puzzle.start) + flips) % 2 != (cell in puzzle.target)

    def mendable(cell: int) -> int:
        is_final = all(other in place or other in times for other in neighbours(cell))
        return puzzle.most_clicks_on(cell) >= 2 if is_final else 2

    return _kernel.BeamTask(
        [
            [place[n] for n in neighbours(cell) if n in place and not (cell in times and n in times)]
            for cell in order
        ],
        [int(is_wrong(cell)) for cell in order],
        [int(cell in puzzle.target) for cell in order],
        [times.get(cell, _UNDECIDED if puzzle.most_clicks_on(cell) else _NO_CLICK) for cell in order],
        [int(mendable(cell)) for cell in order],
    )


def _mended(puzzle: MudcraftPuzzle, clicks: list[int]) -> Clicks | None:
    """Adds clicks that put the wrong cells right.

    `a, a` makes a forest, and so makes it mud just before the last click beside it. `a, b, a, b` on two
    neighbours makes a mud and b forest. Neither changes any other cell. So a wrong forest cell that no click
    comes near is passed along towards a cell that is meant to be forest.
    """
    on, last = set(puzzle.start), {cell: at for at, cell in enumerate(clicks)}
    for cell in clicks:
        puzzle.click(on, cell)
    timed = [(2 * at + 1, cell) for at, cell in enumerate(clicks)]
    for cell in sorted(on - puzzle.target - puzzle.forbidden):
        latest = max((last.get(other, -1) for other in puzzle.board.neighbours(cell)), default=-1)
        if latest > last.get(cell, -1):
            timed += [(2 * latest, cell)] * 2
            on.remove(cell)
    clicks = [cell for _, cell in sorted(timed)]
    roots = sorted(puzzle.target - puzzle.forbidden)
    towards, outwards = dict(zip(roots, roots, strict=True)), list(roots)
    for cell in outwards:
        found = [n for n in puzzle.board.neighbours(cell) if n not in towards and n not in puzzle.forbidden]
        towards.update(dict.fromkeys(found, cell))
        outwards += found
    for cell in reversed(outwards):
        if (cell in on) != (cell in puzzle.target):
            clicks += [cell, cell] if cell in puzzle.target else [cell, towards[cell]] * 2
            on.add(towards[cell])
    return None if puzzle.fault_in(clicks) else tuple(clicks)
