"""Exact counts of a nonogram's solutions, and the lower bounds on the way to them."""

import json
import math
import os
import subprocess
import sys

import oracles
import pytest
import samples
from systems import needs_a_pseudo_terminal

from gridproof import count, solve
from gridproof.encoders import NonogramEncoding
from gridproof.formats.native import puzzle_from
from gridproof.kinds.nonogram import counting
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

REFERENCE_PUZZLES = [data for data in oracles.reference("counts") if data["expect"]["count"]]


def rooks_within(side, is_allowed):
    """Return the puzzle with one cell in each line, in which only the allowed cells (x, y) are open."""
    givens = ["".join("?" if is_allowed(x, y) else "." for x in range(side)) for y in range(side)]
    return samples.rooks(side).replace(givens=givens)


@pytest.mark.parametrize("data", REFERENCE_PUZZLES, ids=lambda data: data["name"])
def test_reference_counts(data):
    assert count(puzzle_from(data)).count == int(data["expect"]["count"])


def test_colours_and_givens_agree_with_ganak(rng):
    pyganak = pytest.importorskip("pyganak")
    counts = []
    for inks in ["#", "#r", "rg"] * 3:
        puzzle = samples.nonogram(rng, 9, 8, 0.2, inks)
        puzzle = puzzle.replace(givens=["".join(rng.choices("?.", [30, 1], k=9)) for _ in range(8)])
        ganak = pyganak.Counter()
        ganak.add_clauses(list(NonogramEncoding(puzzle).clauses()))
        counts.append(ganak.count())
        assert count(puzzle).count == counts[-1]
    assert max(counts) > 100


@pytest.mark.parametrize("inks", ["#", "#r"])
def test_a_count_is_the_same_in_other_orientations(rng, inks):
    puzzle = samples.nonogram(rng, 13, 10, 0.2, inks)
    mirrored = puzzle.replace(rows=[clue[::-1] for clue in puzzle.rows], columns=puzzle.columns[::-1])
    transposed = puzzle.replace(rows=puzzle.columns, columns=puzzle.rows)
    assert count(puzzle).count == count(mirrored).count == count(transposed).count > 1


def test_rooks_are_counted_by_the_factorial():
    assert count(samples.rooks(18)).count == math.factorial(18)


def test_one_group_can_outgrow_any_machine_word():
    # Permutations that move nothing by more than one place are counted by the Fibonacci numbers.
    side = 300
    fibonacci = [1, 1]
    while len(fibonacci) <= side:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    band = rooks_within(side, lambda x, y: abs(x - y) <= 1)
    assert count(band).count == fibonacci[side] > 2**200


def test_independent_groups_multiply():
    thirty_blocks_of_three = rooks_within(90, lambda x, y: x // 3 == y // 3)
    assert count(thirty_blocks_of_three).count == math.factorial(3) ** 30


@pytest.mark.parametrize(
    ("setting", "value"), [("_TABLE_SHARE", 0), ("_FORCING_CONFLICTS", 0), ("_SWEEP_TURN", 1)]
)
def test_each_fallback_gives_the_same_count(monkeypatch, setting, value):
    monkeypatch.setattr(counting, setting, value)
    for data in REFERENCE_PUZZLES:
        expected = int(data["expect"]["count"])
        if expected < 2000:
            assert count(puzzle_from(data)).count == expected


def test_a_cap_ends_a_hopeless_count():
    result = count(samples.rooks(40), max=2000)
    assert (result.verdict, result.count, result.at_least) == ("multiple", None, 2001)


@pytest.mark.parametrize(
    ("cause", "limit"), [("time", {"time_limit": 0.5}), ("memory", {"memory_limit": 20})]
)
def test_a_limit_gives_a_true_lower_bound(monkeypatch, cause, limit):
    monkeypatch.setattr(counting, "_MOST_ENUMERATED", 2000)
    # A 4x4 block of rooks, whose 24 ways are counted first, beside a block that is beyond counting.
    result = count(rooks_within(36, lambda x, y: (x < 4) == (y < 4)), **limit)
    assert (result.verdict, result.count, result.cause) == ("undecided", None, cause)
    was_still_listing = result.at_least <= 32
    assert was_still_listing or result.at_least % 24 == 0


def test_every_lower_bound_on_the_way_to_a_count_is_true(monkeypatch, rng):
    monkeypatch.setattr(counting, "_SWEEP_TURN", 20)
    monkeypatch.setattr(counting, "_ENUMERATION_TURN", 3)
    puzzles_with_close_bounds = 0
    for _ in range(60):
        puzzle = samples.nonogram(rng, 8, 7, 0.3)
        solutions = oracles.all_grids(puzzle)
        logic = LineLogic(puzzle, Budget())
        *early_bounds, total = counting.lower_bounds(logic.grid, [logic.encode(min(solutions))], Budget())
        assert total == len(solutions)
        assert all(bound <= total for bound in early_bounds)
        if any(total / 2 < bound < total for bound in early_bounds):
            puzzles_with_close_bounds += 1
    assert puzzles_with_close_bounds > 5


def test_a_list_too_long_for_memory_says_what_it_needs():
    result = solve(samples.rooks(14), all=True)
    assert (result.verdict, result.at_least) == ("undecided", math.factorial(14))
    assert "the list needs at least" in result.reason
    assert len(solve(samples.rooks(7), all=True).solutions) == math.factorial(7)


@needs_a_pseudo_terminal
def test_a_long_count_shows_progress_on_a_terminal():
    reader, terminal = os.openpty()
    puzzle = json.dumps(samples.rooks(30).data())
    command = [sys.executable, "-m", "gridproof", "count", puzzle, "--time-limit", "60"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as child:
        os.close(terminal)
        shown = b""
        while b"counting group" not in shown:  # reading fails once the command has ended
            shown += os.read(reader, 1000)
        child.kill()
    os.close(reader)
    assert b"counting group 1 of 1" in shown
