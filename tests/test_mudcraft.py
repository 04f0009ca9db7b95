import oracles
import pytest
import samples

from gridproof import Mudcraft, MudcraftPuzzle, check, count, solve
from gridproof.formats.native import puzzle_from

ENGINES = ["cpsat", "sat"]
TREE = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)
SMALL = [data for data in oracles.reference("mudcraft") if data["board"] in ("hex:3", "square:5x4")]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_tree(engine):
    sequences = solve(TREE, engine=engine, all=True).solutions
    assert len(set(sequences)) == 120
    assert (2, 2, 17, 19, 18, 10) in sequences
    assert {tuple(sorted(clicks)) for clicks in sequences} == {(2, 2, 10, 17, 18, 19)}


@pytest.mark.parametrize("engine", ENGINES)
def test_no_way_back_to_mud(engine):
    result = solve(MudcraftPuzzle(board="hex:50", start=[10], target=[]), engine=engine)
    assert (result.verdict, result.clicks) == ("none", None)
    assert "clicked last" in result.reason


def test_each_part_of_a_board_needs_forest():
    result = check(MudcraftPuzzle(board=[[2], [1], [4], [3]], start=[4], target=[1]))
    assert result.verdict == "none"
    assert "holds cell 3" in result.reason


@pytest.mark.parametrize("engine", ENGINES)
def test_the_triple_click(engine):
    result = solve(Mudcraft(1, 4, 5, 7, 8, 11), engine=engine, all=True)
    assert (result.clicks, result.count) == (6, 4)
    assert all(max(map(clicks.count, clicks)) >= 3 for clicks in result.solutions)


@pytest.mark.parametrize("engine", [engine for engine in ENGINES if engine != "sat"])
@pytest.mark.parametrize("data", SMALL, ids=lambda data: data["name"])
def test_reference(engine, data):
    result = count(puzzle_from(data), engine=engine)
    assert {"clicks": result.clicks, "count": str(result.count)} == data["expect"]


@pytest.mark.parametrize("engine", ENGINES)
def test_small_boards_agree_with_breadth_first_search(engine, rng):
    for _ in range(80):
        puzzle = samples.small_mudcraft(rng)
        clicks, ways = oracles.shortest_mudcraft(puzzle)
        result = count(puzzle, engine=engine)
        assert (result.clicks, result.count) == (clicks, ways)
        assert (
            result.verdict
            == check(puzzle, engine=engine).verdict
            == ("none", "unique", "multiple")[min(ways, 2)]
        )
        assert len(solve(puzzle, engine=engine, max=200).solutions) == min(ways, 200)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_original_board_agrees_with_breadth_first_search(engine, rng):
    for _ in range(6):
        puzzle = MudcraftPuzzle(target=samples.cells(rng, "hex:3"))
        result = count(puzzle, engine=engine)
        assert (result.clicks, result.count) == oracles.shortest_mudcraft(puzzle)


@pytest.mark.parametrize("engine", ENGINES)
def test_side_constraints_agree_with_breadth_first_search(engine, rng):
    for _ in range(60):
        puzzle = samples.constrained_mudcraft(rng)
        result = count(puzzle, engine=engine)
        assert (result.clicks, result.count) == oracles.shortest_constrained_mudcraft(puzzle)
