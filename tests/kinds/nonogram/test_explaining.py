import re
from collections import Counter

import oracles
import pytest
import samples

from gridproof import LightsOut, Mudcraft, Nonogram, PuzzleError, explain, generate, load, solve


def replay(puzzle, steps):
    """Holds each step to the oracle's reasoning on that one line, or on that one trial."""
    cells, lines = oracles.open_cells(puzzle), oracles.lines_of(puzzle)
    for step in steps:
        clue, places = lines[step.line]
        assert step.before == oracles.as_text(cells, places)
        claimed = [
            cells[place] if key == "?" else {key} for place, key in zip(places, step.after, strict=True)
        ]
        for position, key in step.ruled_out:
            claimed[position - 1] = claimed[position - 1] - {key}
        lost = [(p, key) for p, left in zip(places, claimed, strict=True) for key in cells[p] - left]
        assert lost
        assert all(left <= cells[place] for place, left in zip(places, claimed, strict=True))
        if step.rule == "probe":
            ((place, key),) = lost
            assert oracles.narrowed(puzzle, cells) == cells
            assert oracles.narrowed(puzzle, cells | {place: {key}}) is None
            assert re.search(rf"column {place[0] + 1} .*would break (row|column) \d", step.reason)
        else:
            options = oracles.line_options(clue, [cells[place] for place in places])
            assert all(possible <= left for possible, left in zip(options, claimed, strict=True))
        cells.update(zip(places, claimed, strict=True))
        new = {after for before, after in zip(step.before, step.after, strict=True) if before != after}
        assert new == {"."} or step.rule not in ("empty", "complete", "gap", "reach")
        assert "." not in new or step.rule != "overlap"
    return cells


def test_every_step_follows(rng):
    rules = Counter()
    larger = [samples.nonogram(rng, 12, 12, 0.5, inks) for inks in ["#", "#r"] * 10]
    for puzzle in [samples.small_nonogram(rng, 7) for _ in range(250)] + larger:
        explanation = explain(puzzle)
        cells = replay(puzzle, explanation.steps)
        rules.update(step.rule for step in explanation.steps)
        expected = {0: "none", 1: "solved"}.get(len(solve(puzzle, max=2).solutions), "multiple")
        assert explanation.verdict == expected
        assert expected != "solved" or all(len(keys) == 1 for keys in cells.values())
    assert set(rules) == {
        "full",
        "empty",
        "complete",
        "overlap",
        "gap",
        "reach",
        "placements",
        "colors",
        "probe",
    }


def test_it_starts_from_the_fullest_line():
    first = explain(Nonogram.from_picture(["##...", "####.", "###..", "#...."])).steps[0]
    assert (first.line, first.before, first.after) == ("column 1", "????", "####")


def test_it_stops_where_guessing_starts():
    puzzle = generate(seed=1, size=(12, 11), grade="search")
    explanation = explain(puzzle)
    assert (explanation.verdict, explanation.reason[:20]) == ("undecided", "guessing starts here")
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


def test_a_mistake_is_pointed_at(cli):
    hook = Nonogram.from_picture(["##", "#."])
    assert explain(hook, progress=["#?", ".#"], hint=True).mistake == (2, 1)
    assert explain(samples.rooks(2), progress=["#?", "?."], hint=True).mistake == (2, 2)
    assert explain(samples.rooks(2).replace(givens=["?#", "??"]), progress=["?.", "??"]).mistake == (1, 2)
    for grid in "#?/??", ".?/??":  # either is right
        run = cli("explain", "puzzles/nonograms/two-diagonals.non", "--from", grid, "--hint", "--json")
        assert (run.status, len(run.records[0]["steps"])) == (0, 1)
    run = cli("explain", "puzzles/nonograms/two-diagonals.non", "--from", "##/??", "--hint")
    assert (run.status, run.out.splitlines()[1]) == (1, "  # #*")
    with pytest.raises(PuzzleError, match="not 2 wide"):
        explain(hook, progress=["#"])


def test_a_click_is_on_a_shortest_path(rng, cli):
    for _ in range(30):
        puzzle = samples.small_mudcraft(rng)
        fewest = oracles.shortest_mudcraft(puzzle)[0]
        assert len(explain(puzzle).steps) == (fewest or 0)
        if fewest:
            (step,) = explain(puzzle, hint=True).steps
            on = [cell for cell, mark in enumerate(step.after, 1) if mark == "#"]
            assert oracles.shortest_mudcraft(puzzle.replace(start=on))[0] == fewest - 1
    assert explain(LightsOut(board="square:3x1", start=[1]), progress=[2, 3]).steps[0].click == 3
    for board in "Mudcraft(5, 6, 9, 10, 11, 14, 15)", "5 6 9 10 11 14 15", str(Mudcraft().klik(10)):
        run = cli("explain", "Mudcraft(10)", "--from", board, "--json")
        assert [step["click"] for step in run.records[0]["steps"]] == [10]
