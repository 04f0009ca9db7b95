"""The verifier's strict reader gives the puzzle that the models give, or refuses the file."""

import json

import pytest

from gridproof import CertificateError, LightsOut, MudcraftPuzzle, Nonogram, PuzzleError
from gridproof.models.rules import puzzle_id
from gridproof.proofs.checking import read_with_model
from gridproof.verifier.puzzle_file import read_puzzle

RED = {"r": "#cc2222", "b": "#2244cc"}
PUZZLES = [
    Nonogram.from_picture(["#.#", "##."], name="Hook", author="A", copyright="B"),
    Nonogram([[3], [1]], [[1], [1]]),
    Nonogram([[[1, "r"], "?"], None], [[["?", "r"]], None, []], colors=RED, givens=["r??", "?b."]),
    MudcraftPuzzle(target=[]),
    MudcraftPuzzle(target=[], start=[1], board="triangle:3", holes=[2], forbidden=[4], max_clicks_per_cell=0),
    MudcraftPuzzle(target=[1], board=[[2], [1, 3], [2]], holes=[3]),
    LightsOut(start=[1], target=[2], board="torus:3x2", pattern="diagonal", max_clicks_per_cell=1),
    LightsOut(start=["012", "200"], target=["100", "000"], states=3, holes=[6], pattern="lines"),
    LightsOut(start=[], board="hex:2", states=4, pattern="neighbours"),
    LightsOut(start=["120"], effects=[[2, 1], [], [3], [1, 3]], states=3, forbidden=[4]),
]
ODD_VALUES = [None, True, 0, 1, 2, -1, 1.0, 99, "", "?", "#", "r", "x", "1", "012", "lines", "square:2x3"]
ODD_VALUES += [[], {}, [0], [1], [1, 1], [2, 1], [[]], [[1]], [1, "r"], ["???", "???"], {"?": "#000"}]


def as_written(puzzle):
    return json.loads(json.dumps(puzzle.data()))


def mutated(rng, value):
    """Return JSON with one value replaced, dropped or repeated."""
    if not isinstance(value, list | dict) or not value or rng.random() < 0.15:
        return rng.choice(ODD_VALUES)
    if isinstance(value, dict):
        key = rng.choice([*value, *value, "states", "holes", "pattern", "givens", "effects", "goal"])
        others = {other: item for other, item in value.items() if other != key}
        return others if rng.random() < 0.2 else others | {key: mutated(rng, value.get(key))}
    at = rng.randrange(len(value))
    return [*value[:at], *rng.choice([[], [value[at]] * 2, [mutated(rng, value[at])]]), *value[at + 1 :]]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_it_reads_what_prove_writes(puzzle):
    read = read_puzzle(as_written(puzzle))
    assert (puzzle_id(read), read.name) == (puzzle_id(puzzle), puzzle.name)
    assert read.plain_impossibility() == puzzle.plain_impossibility()


def test_a_changed_file_is_refused_or_is_the_puzzle_that_the_model_reads(rng):
    agreed = 0
    for puzzle in PUZZLES * 500:
        data = mutated(rng, as_written(puzzle))
        if not isinstance(data, dict):
            continue
        try:
            strictly_read = read_puzzle(data)
        except (PuzzleError, CertificateError):
            continue
        model, _ = read_with_model(data)
        assert puzzle_id(strictly_read) == puzzle_id(model), data
        agreed += 1
    assert agreed > 300


NONOGRAM = {"kind": "nonogram", "rows": [[1]], "columns": [[1]]}
LIGHTS = {"kind": "lightsout", "start": [1], "board": "square:3x1"}


@pytest.mark.parametrize(
    ("data", "change"),
    [
        (NONOGRAM, {"rows": [[0]]}),
        (NONOGRAM, {"rows": [[True]]}),
        (NONOGRAM, {"Givens": ["#"]}),
        (NONOGRAM, {"rows": [[9 * 10**4299] * 2]}),  # Python would refuse to print their sum
        (NONOGRAM, {"rows": [[1] * 1001]}),
        (NONOGRAM, {"goal": {"rows": [[2]], "columns": [[1], [1]]}}),  # it looks like the puzzle
        (NONOGRAM, {"author": {"givens": ["."]}}),
        (NONOGRAM, {"colors": {"\u200b": "#c22"}}),  # an invisible key
        (NONOGRAM, {"colors": {chr(0x100 + number): "#c22" for number in range(65)}}),
        (LIGHTS, {"start": [1, 1, 1]}),  # it looks like a row of states
        (LIGHTS, {"effects": []}),  # it looks like a puzzle without buttons
        (LIGHTS, {"effects": [[1]] * 10_001}),
        (LIGHTS, {"board": "square:3 1x1"}),
        (LIGHTS, {"board": [[2, 2], [1]]}),
    ],
)
def test_another_way_of_writing_is_refused(data, change):
    assert read_puzzle(data).kind == data["kind"]
    with pytest.raises(CertificateError):
        read_puzzle(data | change)
