import pytest
import samples

from gridproof import MudcraftPuzzle, solve


@pytest.fixture
def small_puzzles(rng):
    """A function that draws so many small puzzles, and keeps those that brute force can handle."""

    def draw(number, most_clicks=7):
        makers = [samples.small_mudcraft, samples.constrained_mudcraft]
        puzzles = [rng.choice(makers)(rng) for _ in range(number)]
        return [puzzle for puzzle in puzzles if (solve(puzzle).clicks or 0) <= most_clicks]

    return draw


@pytest.fixture
def map_with_any_option(rng):
    """A function that draws a map of up to 49 cells, perhaps with holes, a start and side constraints."""

    def draw():
        boards = ["hex:4", "triangle:8", "square:12x3", "square:7x7", "torus:5x5", samples.graph(rng, 12)]
        board = rng.choice(boards)
        holes = set(samples.cells(rng, board, rng.choice([0, 0.1])))

        def some_cells(share):
            return set(samples.cells(rng, board, share)) - holes

        return MudcraftPuzzle(
            board=board,
            holes=holes,
            start=some_cells(rng.choice([0, 0.5])),
            target=some_cells(rng.choice([0.2, 0.5, 0.8])),
            forbidden=some_cells(rng.choice([0, 0.1])),
            max_clicks_per_cell=rng.choice([None, None, 1, 2, 3]),
        )

    return draw
