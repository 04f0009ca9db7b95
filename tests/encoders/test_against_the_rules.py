"""Each encoder's models are exactly the answers that the rules accept, on every puzzle of some tiny boards.

The prover and the verifier share the encoders of clauses, so a slip in one would fool both. The only judge
here is `fault_in`, which is shown every possible answer.
"""

from collections import Counter
from itertools import chain, combinations, pairwise, product

import pytest
import samples
from formulas import models_of, solutions_of

from gridproof import LightsOut, MudcraftPuzzle, Nonogram
from gridproof.encoders import (
    LightsOutEncoding,
    LightsOutModel,
    MudcraftParityModel,
    MudcraftStepEncoding,
    NonogramEncoding,
    NonogramModel,
)
from gridproof.models.lights_out_rules import PATTERNS


def accepted(puzzle, answers):
    return sorted(answer for answer in answers if puzzle.fault_in(answer) is None)


def subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


# Nonograms


def clues(lengths, inks, most_blocks):
    """Return every clue of such blocks, whether it fits in a line or not."""
    blocks = list(product(lengths, inks))
    return [clue for size in range(most_blocks + 1) for clue in product(blocks, repeat=size)]


def pictures(width, height, keys):
    return product(map("".join, product(keys, repeat=width)), repeat=height)


def single_lines(lengths, inks, most_blocks, longest):
    """Yield each clue as a row of each length, with no other clue. The longest is also made a column."""
    for clue in clues(lengths, inks, most_blocks):
        for cells in range(1, longest + 1):
            yield Nonogram([clue], [None] * cells, colors=samples.PALETTE)
        yield Nonogram([None] * longest, [clue], colors=samples.PALETTE)


def grids(width, height, row_clues, column_clues):
    """Yield the puzzle for each choice of a clue for each line."""
    for rows, columns in product(product(row_clues, repeat=height), product(column_clues, repeat=width)):
        yield Nonogram(rows, columns, colors=samples.PALETTE)


def with_all_givens(puzzle):
    return (puzzle.replace(givens=givens) for givens in pictures(puzzle.width, puzzle.height, "?.#r"))


NONOGRAMS = {
    "lines": lambda: single_lines([1, 2, 3], "#", most_blocks=3, longest=7),
    "blotted lines": lambda: single_lines([1, 2, "?"], "#", most_blocks=3, longest=6),
    "coloured lines": lambda: single_lines([1, 2, "?"], "#r", most_blocks=2, longest=4),
    "2x2": lambda: grids(2, 2, [[], [1], [2], None], [[], [1], [2], ["?"]]),
    "3x2": lambda: grids(3, 2, [[], [1], [2], [3], [1, 1]], [[], [1], [2]]),
    "coloured 2x1": lambda: grids(2, 1, clues([1, 2], "#r", 2), clues([1], "#r", 1)),
    "givens": lambda: with_all_givens(samples.rooks(2).replace(colors=samples.PALETTE)),
    "coloured givens": lambda: with_all_givens(
        Nonogram([[[1, "r"], 1]], [None] * 3, colors=samples.PALETTE),
    ),
}


@pytest.mark.parametrize("family", NONOGRAMS)
def test_nonograms(family, all_solutions):
    numbers_of_solutions = set()
    for puzzle in NONOGRAMS[family]():
        expected = accepted(puzzle, pictures(puzzle.width, puzzle.height, "." + puzzle.inks))
        numbers_of_solutions.add(len(expected))
        encoding = NonogramEncoding(puzzle)
        assert sorted(models_of(encoding)) == expected, puzzle
        assert all_solutions(NonogramModel(puzzle)) == expected, puzzle
        if expected:
            assert sorted(models_of(encoding, [encoding.excluding(expected[0])])) == expected[1:], puzzle
    assert {0, 1} <= numbers_of_solutions


# Mudcraft

BOARDS = {"path": "square:3x1", "triangle": "torus:3x1", "edge and lone cell": [[3], [], [1]]}
MUDCRAFT_RULES = [
    {},
    {"forbidden": [2]},
    {"holes": [3]},
    *({"max_clicks_per_cell": cap} for cap in range(3)),
]


def every_mudcraft(board, rules):
    cells = sorted({1, 2, 3}.difference(rules.get("holes", ())))
    for start, target in product(subsets(cells), repeat=2):
        yield MudcraftPuzzle(board=board, start=start, target=target, **rules)


def sequences(most_clicks):
    return chain.from_iterable(product([1, 2, 3], repeat=length) for length in range(most_clicks + 1))


def is_sorted_where_possible(puzzle, clicks):
    return all(
        first <= second or second in puzzle.board.neighbours(first) for first, second in pairwise(clicks)
    )


@pytest.mark.parametrize("rules", MUDCRAFT_RULES, ids=str)
@pytest.mark.parametrize("board", BOARDS)
def test_mudcraft_as_clauses(board, rules):
    for puzzle in every_mudcraft(BOARDS[board], rules):
        solutions = accepted(puzzle, sequences(3))
        for steps in range(4):
            expected = {clicks for clicks in solutions if len(clicks) <= steps}
            encoding = MudcraftStepEncoding(puzzle, steps, sorted_only=False)
            assert solutions_of(encoding) == expected, puzzle
        in_order = {clicks for clicks in solutions if is_sorted_where_possible(puzzle, clicks)}
        assert solutions_of(MudcraftStepEncoding(puzzle, 3, sorted_only=True)) == in_order, puzzle
        assert set(map(len, in_order)) == set(map(len, solutions))
        if solutions:
            assert solutions_of(encoding, [encoding.excluding(solutions[0])]) == set(solutions[1:]), puzzle


@pytest.mark.parametrize("rules", MUDCRAFT_RULES, ids=str)
def test_mudcraft_for_cpsat(rules, all_solutions):
    """The model need only have the shortest solutions, and may have longer ones."""
    for puzzle in every_mudcraft(BOARDS["path"], rules):
        solutions = accepted(puzzle, sequences(4))
        fewest = min(map(len, solutions), default=4)
        ordered = MudcraftParityModel(puzzle, ordered=True)
        ordered.model.add(ordered.total <= fewest)
        shortest = [clicks for clicks in solutions if len(clicks) == fewest]
        assert all_solutions(ordered) == shortest, puzzle
        relaxed = MudcraftParityModel(puzzle)
        multisets = all_solutions(relaxed, lambda solver, model=relaxed: sorted(model.decode(solver).items()))
        assert all(sorted(Counter(clicks).items()) in multisets for clicks in shortest), puzzle


# Lights Out

LIGHTS_OUT_RULES = [
    *({"board": "square:3x2", "pattern": pattern} for pattern in PATTERNS),
    *({"board": "torus:2x2", "pattern": pattern} for pattern in PATTERNS),
    *({"board": "torus:2x1", "pattern": pattern, "states": 3} for pattern in PATTERNS),
    *({"board": "square:2x1", "states": states} for states in range(2, 7)),
    *({"board": "square:1x1", "states": states} for states in range(7, 11)),
    *({"board": "square:2x1", "states": 4, "max_clicks_per_cell": cap} for cap in range(5)),
    {"board": "square:3x1", "states": 3, "target": ["201"]},
    {"board": "square:2x2", "states": 3, "holes": [2]},
    {"board": "square:2x2", "pattern": "lines", "holes": [1], "forbidden": [4]},
    {"board": "triangle:2", "forbidden": [1], "target": [2]},
    {"board": "square:2x1", "effects": [[1], [1, 2], [], [1, 2]], "states": 3, "forbidden": [3]},
    {"board": "square:3x1", "effects": [[1, 2], [2, 3]], "holes": [2]},
    {"board": "square:3x1", "effects": [[1, 2], [1, 3], [3]], "holes": [2]},
]


def every_lights_out(rules):
    solved = LightsOut(start=[], **rules)
    states_of_cells = ["0" if cell in solved.holes else range(solved.states) for cell in solved.board.cells]
    for states in product(*states_of_cells):
        yield solved.replace(start=solved.board.split_rows("".join(map(str, states))))


def multisets(puzzle):
    for counts in product(range(puzzle.states), repeat=len(puzzle.buttons)):
        yield tuple(button for button, times in enumerate(counts, 1) for _ in range(times))


@pytest.mark.parametrize("rules", LIGHTS_OUT_RULES, ids=str)
def test_lights_out(rules, all_solutions):
    for puzzle in every_lights_out(rules):
        solutions = accepted(puzzle, multisets(puzzle))
        assert all_solutions(LightsOutModel(puzzle)) == solutions, puzzle
        # The models can change only where `steps` reaches the length of a solution.
        lengths = set(map(len, solutions))
        for steps in {0, *lengths, *(length - 1 for length in lengths if length), puzzle.most_clicks()}:
            expected = [clicks for clicks in solutions if len(clicks) <= steps]
            assert sorted(models_of(LightsOutEncoding(puzzle, steps))) == expected, (puzzle, steps)
        encoding = LightsOutEncoding(puzzle, puzzle.most_clicks())
        for excluded in solutions:
            others = [clicks for clicks in solutions if clicks != excluded]
            assert sorted(models_of(encoding, [encoding.excluding(excluded)])) == others, puzzle
