"""Explanations and hints. Each step is replayed, and held to the oracle's own line logic."""

import re
from collections import Counter

import oracles
import pytest
import samples

from gridproof import Nonogram, PuzzleError, explain, generate, load, solve

RULES_THAT_ONLY_BLANK = {"empty", "complete", "gap", "reach"}
RULES = {*RULES_THAT_ONLY_BLANK, "full", "overlap", "placements", "colors", "probe"}
TWO_DIAGONALS = "puzzles/nonograms/two-diagonals.non"


def replay(puzzle, steps):
    """Assert that each step follows from those before it. Return the colours that each cell has left."""
    cells = oracles.open_cells(puzzle)
    lines = oracles.lines_of(puzzle)
    for step in steps:
        clue, places = lines[step.line]
        assert step.before == oracles.as_text(cells, places)
        claimed = colors_left_after(step, cells, places)
        assert all(claimed[place] <= cells[place] for place in places)
        eliminations = [(place, key) for place in places for key in cells[place] - claimed[place]]
        assert eliminations
        if step.rule == "probe":
            assert_probe_follows(step, puzzle, cells, eliminations)
        else:
            possible = oracles.line_options(clue, [cells[place] for place in places])
            assert all(keys <= claimed[place] for place, keys in zip(places, possible, strict=True))
        assert_rule_suits_the_new_cells(step)
        cells.update(claimed)
    return cells


def colors_left_after(step, cells, places):
    """Return the colours that a step claims to leave in each cell of its line."""
    left = {
        place: cells[place] if key == "?" else {key} for place, key in zip(places, step.after, strict=True)
    }
    for position, key in step.ruled_out:
        place = places[position - 1]
        left[place] = left[place] - {key}
    return left


def assert_probe_follows(step, puzzle, cells, eliminations):
    """Assert that line logic has stalled, and that the one colour ruled out leads it to a contradiction."""
    ((place, key),) = eliminations
    assert oracles.narrowed(puzzle, cells) == cells
    assert oracles.narrowed(puzzle, cells | {place: {key}}) is None
    x, _ = place
    assert re.search(rf"column {x + 1} .*would break (row|column) \d", step.reason)


def assert_rule_suits_the_new_cells(step):
    new_keys = {after for before, after in zip(step.before, step.after, strict=True) if before != after}
    if step.rule in RULES_THAT_ONLY_BLANK:
        assert new_keys == {"."}
    if step.rule == "overlap":
        assert "." not in new_keys


def test_every_step_follows(rng):
    larger = [samples.nonogram(rng, 12, 12, 0.5, inks) for inks in ["#", "#r"] * 10]
    small = [samples.small_nonogram(rng, 7) for _ in range(250)]
    rules_used = Counter()
    for puzzle in small + larger:
        explanation = explain(puzzle)
        cells = replay(puzzle, explanation.steps)
        rules_used.update(step.rule for step in explanation.steps)
        solutions = len(solve(puzzle, max=2).solutions)
        assert explanation.verdict == {0: "none", 1: "solved", 2: "multiple"}[solutions]
        if solutions == 1:
            assert all(len(keys) == 1 for keys in cells.values())
    assert set(rules_used) == RULES


def test_it_starts_from_the_fullest_line():
    first = explain(Nonogram.from_picture(["##...", "####.", "###..", "#...."])).steps[0]
    assert (first.line, first.before, first.after) == ("column 1", "????", "####")


def test_it_stops_where_guessing_starts():
    puzzle = generate(seed=1, size=(12, 11), grade="search")
    explanation = explain(puzzle)
    assert explanation.verdict == "undecided"
    assert explanation.reason.startswith("guessing starts here")
    assert "?" in "".join(explanation.grid)
    assert explain(puzzle, time_limit=1e-9).reason.startswith("the time limit")


@pytest.mark.parametrize("name", ["anchor.non", "tulip.json"])
def test_hints_lead_to_the_solution(name):
    (puzzle,) = load(oracles.ROOT / "puzzles" / "nonograms" / name)
    grid = ("?" * puzzle.width,) * puzzle.height
    while "?" in "".join(grid):
        hint = explain(puzzle, progress=grid, hint=True)
        replay(puzzle.replace(givens=grid), hint.steps)
        assert hint.grid != grid
        grid = hint.grid
    assert puzzle.fault_in(grid) is None


def test_the_first_mistake_is_pointed_at():
    hook = Nonogram.from_picture(["##", "#."])
    assert explain(hook, progress=["#?", ".#"], hint=True).mistake == (2, 1)
    assert explain(samples.rooks(2), progress=["#?", "?."], hint=True).mistake == (2, 2)
    assert explain(samples.rooks(2).replace(givens=["?#", "??"]), progress=["?.", "??"]).mistake == (1, 2)


@pytest.mark.parametrize("grid", ["#?/??", ".?/??"])
def test_a_mark_that_any_solution_has_is_no_mistake(cli, grid):
    run = cli("explain", TWO_DIAGONALS, "--from", grid, "--hint", "--json")
    assert (run.status, len(run.records[0]["steps"])) == (0, 1)


def test_a_mistake_is_marked_in_the_terminal(cli):
    run = cli("explain", TWO_DIAGONALS, "--from", "##/??", "--hint")
    assert (run.status, run.out.splitlines()[1]) == (1, "  # #*")


def test_a_grid_of_the_wrong_size_is_refused():
    with pytest.raises(PuzzleError, match="not 2 wide"):
        explain(samples.rooks(2), progress=["#"])
