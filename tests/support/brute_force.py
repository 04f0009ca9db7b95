"""For every kind, small random puzzles and all their solutions, found by trying answers on the checker.

Each function in CASES takes a random generator, and returns a puzzle and the set of its solutions.
"""

import itertools

import kinds
import oracles
import samples

from gridproof import LightsOut, MudcraftPuzzle, Nonogram


def shortest(puzzle, answers_of_length, longest):
    """Return the shortest answers that the puzzle's checker accepts, or none if they pass `longest`."""
    for length in range(longest + 1):
        solutions = {answer for answer in answers_of_length(length) if not puzzle.fault_in(answer)}
        if solutions:
            return solutions
    return set()


def nonogram(rng, model=Nonogram):
    plain = samples.small_nonogram(rng, side=5)
    puzzle = model(plain.rows, plain.columns, colors=plain.colors, givens=plain.givens)
    return puzzle, {tuple(grid) for grid in oracles.all_grids(plain) if not puzzle.fault_in(grid)}


def blotted(rng):
    puzzle = samples.small_blotted(rng)
    solutions = oracles.all_grids(puzzle)
    return (puzzle, solutions) if len(solutions) < 200 else blotted(rng)


def mudcraft(rng, model=MudcraftPuzzle, **rules):
    board = rng.choice(["square:3x1", "square:2x2", "torus:3x1", samples.graph(rng, 4)])
    task = {"start": samples.cells(rng, board, 0.3), "target": samples.cells(rng, board)}
    limits = {"forbidden": samples.cells(rng, board, 0.1), "max_clicks_per_cell": rng.choice([1, 2, 2])}
    return _with_sequences(model(board=board, **task, **limits, **rules))


def _with_sequences(puzzle):
    """Return a Mudcraft puzzle with its shortest solutions. It must have a cap on the clicks of a cell."""
    cells = set(puzzle.board.cells) - puzzle.holes
    cap = puzzle.max_clicks_per_cell

    def sequences(length):
        multisets = set(itertools.combinations(sorted([*cells] * cap), length))
        return {order for multiset in multisets for order in itertools.permutations(multiset)}

    return puzzle, shortest(puzzle, sequences, cap * len(cells))


def lights_out(rng, model=LightsOut):
    board = rng.choice(["square:3x2", "square:5x1", "torus:3x3", "hex:2", samples.graph(rng, 7)])
    puzzle = model(board=board, start=samples.cells(rng, board), forbidden=samples.cells(rng, board, 0.05))
    if rng.random() < 0.7:  # a scrambled board has a solution, which few random starts have
        on = set()
        for cell in samples.cells(rng, board):
            puzzle.click(on, cell)
        puzzle = puzzle.replace(start=on)
    cells = puzzle.board.cells
    return puzzle, shortest(puzzle, lambda length: itertools.combinations(cells, length), len(cells))


def many_states(rng):
    puzzle = samples.small_lights_out(rng)
    return puzzle, oracles.shortest_lights_out(puzzle)


def shaped_mudcraft(rng):
    board = rng.choice(["triangle:3", "square:3x2", "hex:2"])
    holes = rng.sample(range(1, 7), 3 if board == "hex:2" else 2)
    start, target = (set(samples.cells(rng, board, density)) - set(holes) for density in (0.3, 0.5))
    return _with_sequences(
        MudcraftPuzzle(board=board, holes=holes, start=start, target=target, max_clicks_per_cell=2)
    )


def binairo(rng):
    puzzle = kinds.Binairo(["".join(rng.choices("01?", [1, 1, 5], k=4)) for _ in range(4)])
    grids = itertools.permutations(["0011", "0101", "0110", "1001", "1010", "1100"], 4)
    return puzzle, {grid for grid in grids if not puzzle.fault_in(grid)}


# By kind, with the name of any variant after a slash.
CASES = {
    "nonogram": nonogram,
    "mudcraft": mudcraft,
    "lightsout": lights_out,
    "nonogram/blotted": blotted,
    "lightsout/states": many_states,
    "mudcraft/holes": shaped_mudcraft,
    "binairo": binairo,
    "sparing-any": lambda rng: mudcraft(rng, kinds.Sparing, spared=rng.sample([1, 2, 3], 2)),
    "open-corner": lambda rng: nonogram(rng, kinds.OpenCorner),
    "odd": lambda rng: lights_out(rng, kinds.Odd),
}
