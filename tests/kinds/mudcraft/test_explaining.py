"""Each statement in the argument for a minimum, against brute force."""

import re
from collections import Counter
from itertools import combinations_with_replacement, permutations

from gridproof import MudcraftPuzzle, explain
from gridproof.kinds.mudcraft import explaining
from gridproof.kinds.mudcraft.layout import board_layout

TREE = MudcraftPuzzle(target=[2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18])
TRIPLE_CLICK = MudcraftPuzzle(target=[1, 4, 5, 7, 8, 11])


def meeting_the_parities(puzzle, size):
    """Yield the multisets of this size that keep the side constraints and leave unclicked cells right."""
    allowed = [cell for cell in puzzle.board.cells if cell not in puzzle.forbidden]
    cap = puzzle.max_clicks_per_cell or size
    for clicks in combinations_with_replacement(allowed, size):
        keeps_cap = max(Counter(clicks).values(), default=0) <= cap
        if keeps_cap and wrong_cells(puzzle, clicks) <= set(clicks):
            yield clicks


def wrong_cells(puzzle, clicks):
    return puzzle.after(clicks) ^ puzzle.target


def numbers_in(text):
    return tuple(map(int, re.findall("[0-9]+", text)))


def test_the_reason_for_a_minimum_is_true(small_puzzles):
    last_words = set()
    for puzzle in [*small_puzzles(200), TREE, TRIPLE_CLICK]:
        explanation = explain(puzzle)
        minimum = len(explanation.steps)
        if minimum == 0:
            continue
        by_size = [list(meeting_the_parities(puzzle, size)) for size in range(minimum)]
        parity_minimum = min((size for size in range(minimum) if by_size[size]), default=minimum)
        assert re.search(f"(alone takes|alone allow) {parity_minimum} click", explanation.reason)
        for size in range(parity_minimum, minimum):
            (sentence,) = re.findall(f"With {size} clicks?, (.*)", explanation.reason)
            assert sentence.startswith(f"{len(by_size[size]) or 'no'} multiset")
            for example, blamed_cells in re.findall(r"\{(.*)\}, \D*([0-9, and]+)", sentence):
                assert numbers_in(example) in by_size[size]
                for order in permutations(numbers_in(example)):
                    assert wrong_cells(puzzle, order) & set(numbers_in(blamed_cells))
                last_words.add(sentence.split()[-1])
    assert last_words == {"back.", "forest.", "wrong."}  # each of the three causes came up


def test_the_argument_is_given_up_to_the_169_cells_that_the_manual_promises():
    """Filling that table would take 560 MB, so this compares only its size."""
    board = MudcraftPuzzle(board="hex:8", target=[]).board
    assert board.size == 169
    assert board_layout(board).states <= explaining._MOST_TABLE_STATES
