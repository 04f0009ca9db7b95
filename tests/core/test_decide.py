"""A limit or a faulty engine never turns into a verdict."""

import random

import kinds
import pytest
import samples

from gridproof import InternalFault, Mudcraft, MudcraftPuzzle, Nonogram, check, count, solve
from gridproof.core.sat_search import SatSearch
from gridproof.kinds.nonogram.native import NativeSearch
from gridproof.system.limits import Stopped

DIAGONALS = ("#.", ".#"), (".#", "#.")
KINDS_AND_ENGINES = [
    (kind, engine) for kind in ("nonogram", "mudcraft") for engine in ("native", "sat", "cpsat")
]


def fake_solutions(monkeypatch, search, *grids, then=None):
    """Make a class of search yield these grids for any puzzle, and then raise `then` if it is given."""

    def solutions(self):
        yield from grids
        if then:
            raise then

    monkeypatch.setattr(search, "solutions", solutions)


@pytest.mark.parametrize("stop", [Stopped("enough"), MemoryError()])
@pytest.mark.parametrize("ask", [check, count])
def test_one_solution_and_then_a_stop_is_not_unique(monkeypatch, ask, stop):
    fake_solutions(monkeypatch, NativeSearch, DIAGONALS[0], then=stop)
    result = ask(samples.rooks(2))
    assert (result.verdict, result.count, result.at_least) == ("undecided", None, 1)
    assert result.solutions == DIAGONALS[:1]


@pytest.mark.parametrize(
    ("grids", "cause"), [([("##", "..")], "wrong solution"), ([DIAGONALS[0]] * 2, "same solution twice")]
)
def test_a_faulty_engine_is_caught(monkeypatch, grids, cause):
    fake_solutions(monkeypatch, NativeSearch, *grids)
    with pytest.raises(InternalFault, match=cause):
        check(samples.rooks(2))


def test_cross_check_catches_a_wrong_unique(monkeypatch, cli):
    assert check(samples.rooks(2), cross_check=True).engine == "native+sat"
    fake_solutions(monkeypatch, NativeSearch, DIAGONALS[0])
    with pytest.raises(InternalFault, match="native says unique, sat multiple"):
        check(samples.rooks(2), cross_check=True)
    run = cli("check", "puzzles/nonograms/two-diagonals.non", "Mudcraft(10)", "--cross-check", "--json")
    assert run.status == 4
    assert [record["verdict"] for record in run.records] == ["undecided", "unique"]


def test_an_unfinished_cross_check_is_undecided(monkeypatch):
    fake_solutions(monkeypatch, SatSearch, then=Stopped("out of time"))
    result = check(Nonogram([[1]], [[1]]), cross_check=True)
    assert (result.verdict, result.count) == ("undecided", None)


def test_sat_confirms_the_minimum_of_cpsat():
    result = solve(Mudcraft(1, 4, 5, 7, 8, 11), engine="cpsat", cross_check=True)
    assert (result.clicks, result.engine) == (6, "cpsat+sat")


def test_an_engine_says_what_it_cannot_take():
    result = check(kinds.Odd(board="square:2x2", start=[1]), engine="sat")
    assert (result.verdict, result.cause) == ("undecided", "engine")
    assert "cannot take" in result.reason


@pytest.mark.parametrize(("kind", "engine"), KINDS_AND_ENGINES)
def test_a_time_limit_gives_undecided(kind, engine):
    rng = random.Random(1)
    if kind == "nonogram":
        huge_puzzle = samples.hopeless(rng)
    else:
        huge_puzzle = MudcraftPuzzle(board="hex:30", target=samples.cells(rng, "hex:30"))
    result = check(huge_puzzle, engine=engine, time_limit=0.5)
    assert (result.verdict, result.cause, result.clicks, result.count) == ("undecided", "time", None, None)
    assert (result.lower_bound is not None) == (kind == "mudcraft")


@pytest.mark.parametrize(("most", "exact"), [(1, None), (2, None), (23, None), (24, 24), (25, 24)])
def test_count_with_a_cap(most, exact):
    result = count(samples.rooks(4), max=most)
    assert (result.verdict, result.count, result.at_least) == ("multiple", exact, None if exact else most + 1)
