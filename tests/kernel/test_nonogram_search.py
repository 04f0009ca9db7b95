"""Probing, the clause search and belief propagation, each alone and then together.

The puzzles are too large for brute force, so the methods are held to the SAT engine, which uses none of them.
"""

import random
from collections import Counter

import pytest
import samples

from gridproof import solve
from gridproof._kernel import BeliefPropagation, ClauseSearch, Outcome
from gridproof.kinds.nonogram import native
from gridproof.kinds.nonogram.line_logic import UNLIMITED, LineLogic
from gridproof.system.budget import Budget

MOST_SOLUTIONS = 40
TERMINATOR = Budget().terminator()


def random_puzzle(rng):
    """Return a puzzle of middling size. Half of them have rows swapped, which may make them impossible."""
    inks = rng.choice(["#", "#", "#", "#r", "#rg"])
    puzzle = samples.nonogram(rng, rng.randint(8, 16), rng.randint(8, 16), rng.uniform(0.3, 0.5), inks)
    return samples.with_rows_swapped(rng, puzzle) if rng.random() < 0.5 else puzzle


@pytest.fixture(scope="module")
def cases():
    """Puzzles that line logic leaves open, each with the set of all its solutions."""
    rng = random.Random(3)
    cases = []
    while len(cases) < 150:
        puzzle = random_puzzle(rng)
        logic = LineLogic(puzzle, Budget())
        if logic.consistent and not logic.solved:
            result = solve(puzzle, engine="sat", max=MOST_SOLUTIONS)
            if result.count is not None:
                cases.append((puzzle, set(result.solutions)))
    assert {0, 1, 2} <= {len(solutions) for _, solutions in cases}
    return cases


def test_probing_loses_no_solution(cases):
    solved = 0
    for puzzle, solutions in cases:
        logic = LineLogic(puzzle, Budget())
        logic.grid.probe(UNLIMITED, TERMINATOR)
        if logic.grid.broken_line() >= 0:
            assert not solutions
            continue
        if logic.grid.is_solved():
            solved += 1
        probed = "".join(logic.picture())
        for solution in solutions:
            assert all(
                key in ("?", true_key) for key, true_key in zip(probed, "".join(solution), strict=True)
            )
    assert solved > 0


@pytest.mark.parametrize(("seed", "aims_at_random"), [(0, False), (1, True)])
def test_the_clause_search_lists_the_same_solutions_however_it_is_steered(cases, rng, seed, aims_at_random):
    for puzzle, solutions in cases:
        logic = LineLogic(puzzle, Budget())
        search = ClauseSearch(logic.grid, seed, TERMINATOR)
        listed = []
        while True:
            outcome = search.search(rng.choice([1, 10, 1000]), TERMINATOR)
            if outcome is Outcome.EXHAUSTED:
                break
            if outcome is Outcome.FOUND:
                picture = search.picture()
                listed.append(logic.decode(picture))
                search.exclude(picture)
            if aims_at_random:
                noise = bytes(rng.choices([0, 1], k=puzzle.width * puzzle.height))
                search.set_phases(noise, force_phases=rng.random() < 0.5)
        assert sorted(listed) == sorted(solutions)


@pytest.mark.parametrize("favours_drawings", [False, True])
def test_belief_propagation_finds_true_solutions_and_no_others(cases, favours_drawings):
    solvable = Counter()
    solved = Counter()
    for puzzle, solutions in cases:
        style = "in colour" if puzzle.colors else "black"
        if solutions:
            solvable[style] += 1
        logic = LineLogic(puzzle, Budget())
        beliefs = BeliefPropagation(logic.grid, 0, TERMINATOR)
        wrong_lines = beliefs.run(200, favours_drawings, TERMINATOR)
        if wrong_lines == 0:
            solved[style] += 1
            assert logic.decode(beliefs.picture()) in solutions
    for style in "black", "in colour":
        assert solved[style] > solvable[style] / 2


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_methods_together_list_every_solution(cases, jobs, monkeypatch):
    monkeypatch.setattr(native, "_MANY_OPEN_CELLS", 1)  # so that the first solutions come without clauses
    for puzzle, solutions in cases:
        assert sorted(solve(puzzle, all=True, jobs=jobs).solutions) == sorted(solutions)
