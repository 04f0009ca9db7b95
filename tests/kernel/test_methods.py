"""Each of the kernel's methods alone, held to the plain SAT route on puzzles too large for brute force."""

import functools
import random
from collections import Counter

import pytest
import samples

from gridproof import _kernel, check, solve
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

MOST = 40
TERMINATOR = Budget().terminator()


@functools.cache
def cases():
    """Puzzles that line logic leaves open, impossible ones too, with all their solutions according to SAT."""
    rng, found = random.Random(3), []
    while len(found) < 150:
        inks = rng.choice(["#", "#", "#", "#r", "#rg"])
        puzzle = samples.nonogram(rng, rng.randint(8, 16), rng.randint(8, 16), rng.uniform(0.3, 0.5), inks)
        if rng.random() < 0.5:
            puzzle = samples.with_rows_swapped(rng, puzzle)
        logic = LineLogic(puzzle, Budget())
        if logic.consistent and not logic.solved:
            result = solve(puzzle, engine="sat", max=MOST)
            if result.count is not None:
                found.append((puzzle, set(result.solutions)))
    assert {0, 1, 2} <= {len(grids) for _, grids in found}
    return found


def test_probing_loses_no_solution():
    settled = 0
    for puzzle, grids in cases():
        logic = LineLogic(puzzle, Budget())
        logic.grid.probe(10**9, TERMINATOR)
        if logic.grid.broken_line() >= 0:
            assert not grids
            continue
        settled += logic.grid.is_solved()
        known = "".join(logic.picture())
        assert all(k in ("?", cell) for grid in grids for k, cell in zip(known, "".join(grid), strict=True))
    assert settled


@pytest.mark.parametrize("seed", [0, 1])
def test_the_clause_search_lists_the_same_solutions_however_it_is_steered(seed, rng):
    for puzzle, grids in cases():
        logic, found = LineLogic(puzzle, Budget()), []
        search = _kernel.ClauseSearch(logic.grid, seed, TERMINATOR)
        while (
            outcome := search.search(rng.choice([1, 10, 1000]), TERMINATOR)
        ) is not _kernel.Outcome.EXHAUSTED:
            if outcome is _kernel.Outcome.FOUND:
                found.append(search.picture())
                search.exclude(found[-1])
            if seed:
                search.aim_at(
                    bytes(rng.choices([0, 1], k=puzzle.width * puzzle.height)),
                    force_phases=rng.random() < 0.5,
                )
        assert sorted(map(logic.decode, found)) == sorted(grids)


@pytest.mark.parametrize("cohesion", [0, 1])
def test_beliefs_find_true_solutions_and_no_others(cohesion):
    solvable, solved = Counter(), Counter()
    for puzzle, grids in cases():
        logic = LineLogic(puzzle, Budget())
        beliefs = _kernel.Beliefs(logic.grid, 0, TERMINATOR)
        solvable[bool(puzzle.colors)] += bool(grids)
        if beliefs.run(200, cohesion, TERMINATOR) == 0:
            solved[bool(puzzle.colors)] += 1
            assert logic.decode(beliefs.picture()) in grids
    assert all(solved[in_colour] > solvable[in_colour] / 2 for in_colour in (False, True))


def test_large_random_pictures_are_decided(rng):
    for puzzle in samples.nonogram(rng, 30, 30, 0.35, "#rg"), samples.nonogram(rng, 30, 30, 0.43):
        assert check(puzzle).verdict == "multiple"


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_whole_schedule(jobs):
    for puzzle, grids in cases():
        assert sorted(solve(puzzle, all=True, jobs=jobs).solutions) == sorted(grids)


def test_long_searches_agree_with_sat(rng):
    # These take thousands of conflicts, so restarts and the forgetting of clauses take part.
    verdicts = set()
    for _ in range(25):
        puzzle = samples.with_rows_swapped(rng, samples.nonogram(rng, 22, 22, 0.38))
        verdicts.add(check(puzzle, cross_check=True).verdict)
    assert verdicts >= {"none", "multiple"}


def test_one_core_repeats_itself_exactly(rng):
    for _ in range(5):
        puzzle = samples.nonogram(rng, 25, 25, 0.38)
        assert solve(puzzle, max=3).solutions == solve(puzzle, max=3).solutions


def test_a_race_obeys_the_time_limit(rng):
    assert check(samples.hopeless(rng), jobs=2, time_limit=0.3).verdict == "undecided"
