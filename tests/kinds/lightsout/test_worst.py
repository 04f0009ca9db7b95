"""The worst position, against published values and against the census."""

import itertools

import pytest
import samples

from gridproof import InternalFault, LightsOut, census, load, solve
from gridproof.kinds.lightsout import worst
from gridproof.kinds.lightsout.kind import LIGHTS_OUT
from gridproof.models.lights_out_rules import PATTERNS
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped


@pytest.mark.without_kernel
@pytest.mark.parametrize(
    ("side", "most"), [(3, 9), (4, 7), (5, 15), (11, 65), (14, 123), (17, 199), (24, 375)]
)
def test_published_values(side, most):
    result = census("lightsout", board=f"square:{side}x{side}", worst=True)
    assert (result.most_clicks, result.lower_bound, result.upper_bound) == (most, most, most)
    assert [solve(puzzle).clicks for puzzle in result.hardest] == [most]


@pytest.mark.parametrize("has_tabu_search", [True, False])
def test_it_agrees_with_the_census(rng, monkeypatch, has_tabu_search):
    if not has_tabu_search:  # CP-SAT must then find the position too
        monkeypatch.setattr(worst, "_MOST_FOR_TABU_SEARCH", 0)
    for _ in range(60):
        board = f"{rng.choice(['square', 'torus'])}:{rng.randint(1, 5)}x{rng.randint(2, 4)}"
        rules = {"board": board, "pattern": rng.choice(PATTERNS)}
        if rng.random() < 0.2:
            rules = {"board": rng.choice(["hex:2", "triangle:5", samples.graph(rng, 9)])}
        rules["holes"] = [
            cell for cell in samples.cells(rng, rules["board"], rng.choice([0, 0.2])) if cell > 1
        ]
        rules["forbidden"] = samples.cells(rng, rules["board"], rng.choice([0, 0.1]))
        result = worst.worst_position(LightsOut(start=[], **rules), Budget(), cheap_census=lambda: None)
        most = LIGHTS_OUT.census(Budget(), **rules).most_clicks
        assert result.most_clicks == solve(result.hardest[0], engine="cpsat").clicks == most, rules


def test_a_large_null_space_on_a_small_board_is_left_to_the_census():
    rules = {"board": "torus:6x6", "pattern": "block"}  # its nullity is 20
    census_value = census("lightsout", **rules).most_clicks
    assert census("lightsout", **rules, worst=True).most_clicks == census_value


@pytest.mark.parametrize(("side", "most", "limit"), [(29, 443, 1), (16, 124, 0.001)])
def test_an_unproved_value_is_undecided_between_its_bounds(cli, tmp_path, side, most, limit):
    options = ["--board", f"square:{side}x{side}", "--time-limit", limit, "--output", tmp_path / "worst.json"]
    run = cli("census", "lightsout", "--worst", "--json", *options)
    (record,) = run.records
    assert (run.status, record["verdict"], record["most_clicks"]) == (3, "undecided", None)
    assert record["lower_bound"] <= most < record["upper_bound"]
    (puzzle,) = load(tmp_path / "worst.json")
    assert [puzzle.data()] == record["hardest"]
    assert solve(puzzle).clicks >= record["lower_bound"]


def test_the_bounds_hold_wherever_the_search_is_stopped(monkeypatch):
    def check(budget, bytes_wanted=0):
        if next(checks) >= allowed:
            raise Stopped("the test says so")

    monkeypatch.setattr(Budget, "check", check)
    solved = LightsOut(board="square:4x4", start=[])
    bounds = set()
    for allowed in range(0, 400, 13):  # noqa: B007  (`check` reads it)
        checks = itertools.count()
        result = worst.worst_position(solved, Budget(), cheap_census=lambda: None)
        assert result.most_clicks in (None, 7)
        assert result.lower_bound <= 7 <= result.upper_bound
        bounds.add((result.lower_bound, result.upper_bound))
    assert bounds > {(0, 16), (0, 8)}  # before the elimination, and after it


def test_a_null_space_that_is_too_large_for_a_proof_gives_bounds_without_a_limit():
    result = census("lightsout", board="square:13x13", pattern="lines", worst=True)  # its nullity is 24
    assert result.most_clicks is None
    assert solve(result.hardest[0]).clicks == result.lower_bound < result.upper_bound == 169 // 2


def test_a_position_that_is_easier_than_claimed_is_a_fault(monkeypatch):
    monkeypatch.setattr(worst, "ever_harder", lambda sizes, *_: iter([(8, [0] * len(sizes))]))
    with pytest.raises(InternalFault):
        census("lightsout", board="square:4x4", worst=True)


def test_the_command(cli):
    (counted,) = cli("census", "lightsout", "--board", "square:4x4", "--json").records
    (record,) = cli("census", "lightsout", "--board", "square:4x4", "--json", "--worst").records
    assert list(record) == list(counted)
    assert record["most_clicks"] == counted["most_clicks"] == 7
    assert "15 clicks" in cli("census", "lightsout", "--worst").out
    for wrong in ["mudcraft"], ["nonogram"], ["lightsout", "--states", 3]:
        run = cli("census", *wrong, "--worst")
        assert (run.status, run.err.count("\n")) == (2, 1)
