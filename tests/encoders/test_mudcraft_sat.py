import oracles
import samples
from formulas import models_of

from gridproof import Mudcraft, MudcraftPuzzle
from gridproof.encoders import MudcraftStepEncoding


def test_steps_have_one_model_for_each_sequence(rng):
    for _ in range(40):
        puzzle = samples.small_mudcraft(rng)
        clicks, ways = oracles.shortest_mudcraft(puzzle)
        if clicks and ways < 500:
            assert len(models_of(MudcraftStepEncoding(puzzle, clicks, sorted_only=False))) == ways
            assert models_of(MudcraftStepEncoding(puzzle, clicks - 1, sorted_only=False)) == []
            assert min(map(len, models_of(MudcraftStepEncoding(puzzle, clicks + 1)))) == clicks


def test_a_map_stands_for_the_puzzle_of_reaching_it():
    assert models_of(MudcraftStepEncoding(Mudcraft(10), 2)) == [(10, 10)]


def test_excluding_a_sequence_leaves_those_that_go_on_from_it():
    encoding = MudcraftStepEncoding(MudcraftPuzzle(board="hex:1", target=[1]), 3)
    assert sorted(models_of(encoding, [encoding.excluding([1, 1])])) == [(1,), (1, 1, 1)]
