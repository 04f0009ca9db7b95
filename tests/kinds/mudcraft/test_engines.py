"""What all three of Mudcraft's engines must get right. The judges are brute force and reference puzzles."""

from collections import Counter

import oracles
import pytest
import samples

from gridproof import Mudcraft, MudcraftPuzzle, check, count, solve
from gridproof.formats.native import puzzle_from

ENGINES = ["native", "cpsat", "sat"]
TREE = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)
REFERENCE = oracles.reference("mudcraft")
SMALL_REFERENCE = [data for data in REFERENCE if data["board"] in ("hex:3", "square:5x4")]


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


@pytest.mark.parametrize("engine", ["native", "cpsat"])
def test_forbidden_cells_can_cut_off_the_target(engine):
    walled_in = MudcraftPuzzle(start=[1], target=[19], forbidden=[3, 6, 8, 9, 10])
    assert solve(walled_in, engine=engine).verdict == "none"


@pytest.mark.parametrize("engine", ENGINES)
def test_the_triple_click(engine):
    result = solve(Mudcraft(1, 4, 5, 7, 8, 11), engine=engine, all=True)
    assert (result.clicks, result.count) == (6, 4)
    assert all(max(map(clicks.count, clicks)) >= 3 for clicks in result.solutions)


@pytest.mark.parametrize(
    ("engine", "data"),
    [*(("native", data) for data in REFERENCE), *(("cpsat", data) for data in SMALL_REFERENCE)],
    ids=lambda value: value if isinstance(value, str) else value["name"],
)
def test_reference(engine, data):
    result = count(puzzle_from(data), engine=engine)
    assert {"clicks": result.clicks, "count": str(result.count)} == data["expect"]


@pytest.mark.parametrize("engine", ENGINES)
def test_small_boards_agree_with_breadth_first_search(engine, rng):
    for _ in range(80):
        puzzle = samples.small_mudcraft(rng)
        clicks, ways = oracles.shortest_mudcraft(puzzle)
        verdict = {0: "none", 1: "unique"}.get(ways, "multiple")
        result = count(puzzle, engine=engine)
        assert (result.verdict, result.clicks, result.count) == (verdict, clicks, ways)
        assert check(puzzle, engine=engine).verdict == verdict
        assert len(solve(puzzle, engine=engine, max=200).solutions) == min(ways, 200)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_original_board_agrees_with_breadth_first_search(engine, rng):
    for _ in range(2000 if engine == "native" else 4):
        puzzle = MudcraftPuzzle(target=samples.cells(rng, "hex:3"))
        result = count(puzzle, engine=engine)
        assert (result.clicks, result.count) == oracles.shortest_mudcraft(puzzle)


@pytest.mark.parametrize("engine", ENGINES)
def test_side_constraints_agree_with_breadth_first_search(engine, rng):
    for _ in range(60):
        puzzle = samples.constrained_mudcraft(rng)
        result = count(puzzle, engine=engine)
        assert (result.clicks, result.count) == oracles.shortest_constrained_mudcraft(puzzle)


@pytest.mark.needs_kernel
def test_larger_boards_of_every_shape_agree_with_cpsat(rng):
    for board in "torus:4x5", "square:8x3", samples.graph(rng, 16):
        puzzle = MudcraftPuzzle(
            board=board, start=samples.cells(rng, board), target=samples.cells(rng, board)
        )
        assert count(puzzle, cross_check=True).engine == "native+cpsat"


@pytest.mark.parametrize("engine", ENGINES)
def test_the_groups_are_those_of_the_listed_solutions(small_puzzles, engine):
    for puzzle in small_puzzles(50, most_clicks=5):
        expected = Counter(tuple(sorted(clicks)) for clicks in solve(puzzle, all=True).solutions)
        groups = count(puzzle, groups=True, engine=engine).groups
        assert {group["clicks"]: group["orders"] for group in groups} == expected
        assert [group["orders"] for group in groups] == sorted(expected.values(), reverse=True)
        capped = count(puzzle, groups=True, max=1, engine=engine)
        assert (capped.groups, capped.count) == (groups[:1], expected.total())
