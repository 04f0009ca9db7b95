import pytest
import samples

from gridproof import solve


@pytest.fixture
def small_puzzles(rng):
    """A function that draws so many small puzzles, and keeps those that brute force can handle."""

    def draw(number, most_clicks=7):
        makers = [samples.small_mudcraft, samples.constrained_mudcraft]
        puzzles = [rng.choice(makers)(rng) for _ in range(number)]
        return [puzzle for puzzle in puzzles if (solve(puzzle).clicks or 0) <= most_clicks]

    return draw
