import json
import math
import os
import pty
import subprocess
import sys

import oracles
import pytest
import samples

from gridproof import _kernel, count, solve
from gridproof.encoders import NonogramEncoding
from gridproof.formats.native import puzzle_from
from gridproof.kinds.nonogram import counting
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

KNOWN = [data for data in oracles.reference("counts") if data["expect"]["count"]]


def swept(puzzle):
    budget = Budget()
    logic = LineLogic(puzzle, budget)
    if not logic.consistent:
        return 0
    sweeps = [
        _kernel.Sweep(group, budget.terminator())
        for group in _kernel.independent_groups(logic.grid, budget.terminator())
    ]
    assert all(sweep.advance(10**12, 2**32, budget.terminator()) for sweep in sweeps)
    return math.prod(sweep.count() for sweep in sweeps)


def test_the_sweep_alone_agrees_with_brute_force(rng):
    for _ in range(600):
        puzzle = samples.small_nonogram(rng, side=7)
        assert swept(puzzle) == len(oracles.all_grids(puzzle))


@pytest.mark.parametrize("data", KNOWN, ids=lambda data: data["name"])
def test_reference_counts(data):
    assert count(puzzle_from(data)).count == int(data["expect"]["count"])


def test_colours_and_givens_agree_with_ganak(rng):
    pyganak, largest = pytest.importorskip("pyganak"), 0
    for inks in ["#", "#r", "rg"] * 3:
        puzzle = samples.nonogram(rng, 9, 8, 0.2, inks)
        puzzle = puzzle.replace(givens=["".join(rng.choices("?.", [30, 1], k=9)) for _ in range(8)])
        counter = pyganak.Counter()
        counter.add_clauses(list(NonogramEncoding(puzzle).clauses()))
        expected = counter.count()
        assert count(puzzle).count == expected
        largest = max(largest, expected)
    assert largest > 100


def test_a_count_is_the_same_from_every_side(rng):
    for inks in "#", "#r":
        puzzle = samples.nonogram(rng, 13, 10, 0.2, inks)
        mirrored = puzzle.replace(rows=[clue[::-1] for clue in puzzle.rows], columns=puzzle.columns[::-1])
        assert count(puzzle).count == count(mirrored).count > 1
        assert count(puzzle).count == count(puzzle.replace(rows=puzzle.columns, columns=puzzle.rows)).count


def test_permutations():
    assert count(samples.rooks(18)).count == math.factorial(18)


def test_one_group_can_outgrow_any_machine_word():
    # Permutations that move nothing by more than one place are counted by the Fibonacci numbers.
    side, fibonacci = 300, [1, 1]
    while len(fibonacci) <= side:
        fibonacci.append(sum(fibonacci[-2:]))
    band = ["".join("?" if abs(x - y) <= 1 else "." for x in range(side)) for y in range(side)]
    assert count(samples.rooks(side).replace(givens=band)).count == fibonacci[side] > 2**200


def test_independent_groups_multiply():
    blocks = ["".join("?" if x // 3 == y // 3 else "." for x in range(90)) for y in range(90)]
    assert count(samples.rooks(90).replace(givens=blocks)).count == 6**30


@pytest.mark.parametrize(
    ("setting", "value"), [("_TABLE_SHARE", 0), ("_FORCING_CONFLICTS", 0), ("_SWEEP_TURN", 1)]
)
def test_each_fallback_gives_the_same_count(monkeypatch, setting, value):
    monkeypatch.setattr(counting, setting, value)
    for data in KNOWN:
        if int(data["expect"]["count"]) < 2000:
            assert count(puzzle_from(data)).count == int(data["expect"]["count"])


def test_a_cap_ends_a_hopeless_count():
    result = count(samples.rooks(40), max=2000)
    assert (result.verdict, result.count, result.at_least) == ("multiple", None, 2001)


@pytest.mark.parametrize("limit", [{"time_limit": 0.5}, {"memory_limit": 20}], ids=str)
def test_a_limit_gives_a_true_lower_bound(monkeypatch, limit):
    monkeypatch.setattr(counting, "_HOPELESS_TALLY", 2000)
    # A 4x4 block of rooks, whose 24 ways are counted first, beside a block that is beyond counting.
    puzzle = samples.rooks(36).replace(givens=["?" * 4 + "." * 32] * 4 + ["." * 4 + "?" * 32] * 32)
    result = count(puzzle, **limit)
    assert (result.verdict, result.count, f"{result.cause}_limit") == ("undecided", None, next(iter(limit)))
    assert result.at_least % 24 == 0 or result.at_least <= 32


def test_every_lower_bound_on_the_way_to_a_count_is_true(monkeypatch, rng):
    monkeypatch.setattr(counting, "_SWEEP_TURN", 20)
    monkeypatch.setattr(counting, "_ENUMERATION_TURN", 3)
    close_calls = 0
    for _ in range(60):
        puzzle = samples.nonogram(rng, 8, 7, 0.3)
        solutions, logic = oracles.all_grids(puzzle), LineLogic(puzzle, Budget())
        *early, last = counting.lower_bounds(logic.grid, [logic.encode(next(iter(solutions)))], Budget())
        assert max(early, default=0) <= last == len(solutions)
        close_calls += any(last / 2 < bound < last for bound in early)
    assert close_calls > 5


def test_a_list_too_long_for_memory_says_what_it_needs():
    result = solve(samples.rooks(14), all=True)
    assert (result.verdict, result.at_least) == ("undecided", math.factorial(14))
    assert "the list needs at least" in result.reason
    assert len(solve(samples.rooks(7), all=True).solutions) == 5040


def test_a_long_count_shows_progress_on_a_terminal():
    reader, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "gridproof",
        "count",
        json.dumps(samples.rooks(30).data()),
        "--time-limit",
        "60",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as child:
        os.close(terminal)
        shown = b""
        while b"counting group" not in shown:  # reading fails once the command has ended
            shown += os.read(reader, 1000)
        child.kill()
    os.close(reader)
    assert b"counting group 1 of 1" in shown
