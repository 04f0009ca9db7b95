import itertools
import math

import oracles
import pytest
import samples

from gridproof import Mudcraft, MudcraftPuzzle, _kernel, check, count, solve
from gridproof.formats.native import puzzle_from
from gridproof.kinds.mudcraft import bounds, native, sequences
from gridproof.system.budget import Budget

PRICES = [0, 1, 2, 4, _kernel.IMPOSSIBLE]
ENGINES = ["native", "cpsat", "sat"]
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


@pytest.mark.parametrize(
    ("engine", "data"),
    [*(("native", data) for data in oracles.reference("mudcraft")), *(("cpsat", data) for data in SMALL)],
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


def test_larger_boards_of_every_shape_agree_with_cpsat(rng):
    for board in "torus:4x5", "square:8x3", samples.graph(rng, 16):
        puzzle = MudcraftPuzzle(
            board=board, start=samples.cells(rng, board), target=samples.cells(rng, board)
        )
        assert count(puzzle, cross_check=True).engine == "native+cpsat"


def test_a_count_does_not_depend_on_how_the_cells_are_numbered(rng):
    puzzle = MudcraftPuzzle(board="hex:5", target=samples.cells(rng, "hex:5"))
    old = rng.sample(puzzle.board.cells, 61)
    new = {cell: number for number, cell in enumerate(old, 1)}
    board = [[new[other] for other in puzzle.board.neighbours(cell)] for cell in old]
    shuffled = count(MudcraftPuzzle(board=board, target=map(new.get, puzzle.target)))
    assert (shuffled.clicks, shuffled.count) == (count(puzzle).clicks, count(puzzle).count)


def test_counts_pass_any_machine_word():
    result = count(MudcraftPuzzle(board=[[]] * 2000, target=range(1, 2001)))
    assert (result.clicks, result.count) == (2000, math.factorial(2000))
    assert len(result.record()["count"]) == 5736


def test_bounds_hold_the_minimum_between_them(rng):
    for number in range(150):
        board = rng.choice(["hex:4", "square:12x3", "torus:5x5"])
        puzzle = MudcraftPuzzle(
            board=board, start=samples.cells(rng, board), target=samples.cells(rng, board)
        )
        puzzle = (puzzle, samples.small_mudcraft(rng), samples.constrained_mudcraft(rng))[number % 3]
        clicks = solve(puzzle).clicks
        if clicks is not None:
            assert bounds.covering_bound(puzzle) <= clicks
            for thickness in 2, 3, 100:
                bands = bounds.bands_of(puzzle.board, thickness, Budget())
                assert bounds.banded_bound(puzzle, bands, Budget()) <= clicks
                assert bounds.banded_bound(puzzle, bands[::2], Budget()) <= clicks
        if clicks is not None and number % 3 < 2:
            assert all(len(sequences.annealed(puzzle, moves, Budget())) >= clicks for moves in (0, 50))
            assert all(len(sequences.beamed(puzzle, width, Budget())) >= clicks for width in (1, 50))


@pytest.mark.parametrize("board", ["hex:14", "square:45x45", "torus:30x30"])
def test_a_beam_goes_band_by_band_and_beats_annealing(rng, board):
    puzzle = MudcraftPuzzle(board=board, start=samples.cells(rng, board), target=samples.cells(rng, board))
    assert len(sequences.beam_bands(puzzle.board)) > 1
    assert len(sequences.beamed(puzzle, 100, Budget())) < 0.9 * len(sequences.annealed(puzzle, 200, Budget()))


def test_the_parity_table_agrees_with_every_choice_of_clicks(rng):
    for _ in range(40):
        size = rng.randint(1, 11)
        near = [[other - 1 for other in others] for others in samples.graph(rng, size)]
        differs, odd, wrong = (rng.choices(prices, k=size) for prices in ([0, 1], PRICES, PRICES))
        least = min(
            sum(
                odd[cell]
                if chosen[cell]
                else wrong[cell] * ((differs[cell] + sum(chosen[n] for n in near[cell])) % 2)
                for cell in range(size)
            )
            for chosen in itertools.product([0, 1], repeat=size)
        )
        for keeps_layers in False, True:
            table = _kernel.ParityTable(near, differs, odd, wrong, keeps_layers, Budget().terminator())
            assert table.minimum() == min(least, _kernel.IMPOSSIBLE)


def test_the_route_for_large_boards_is_exact_on_small_ones(monkeypatch, rng):
    monkeypatch.setattr(native, "_QUICK_CELLS", 0)
    for number in range(40):
        puzzle = samples.small_mudcraft(rng) if number % 2 else samples.constrained_mudcraft(rng)
        result = solve(puzzle, all=True)
        assert (result.clicks, result.count) == oracles.shortest_constrained_mudcraft(puzzle)


def test_a_board_too_wide_to_search_gets_a_sequence_and_a_bound(rng, monkeypatch):
    monkeypatch.setattr("gridproof.kinds.mudcraft.closing_in._MOST_WITHOUT_LIMIT", 5e7)
    puzzle = MudcraftPuzzle(board="hex:9", target=samples.cells(rng, "hex:9"))
    result = solve(puzzle, memory_limit=500)
    assert (result.verdict, result.clicks) == ("undecided", None)
    assert 30 < result.lower_bound < len(result.solutions[0])
    assert puzzle.fault_in(result.solutions[0]) is None


def test_bounds_that_meet_prove_a_minimum_on_any_board():
    target = set()
    for cell in 100, 700, 1500:
        MudcraftPuzzle(board="hex:25", target=[]).click(target, cell)
    assert solve(MudcraftPuzzle(board="hex:25", target=target)).clicks == 3


@pytest.mark.parametrize("engine", ["native", "cpsat"])
def test_forbidden_cells_can_cut_off_the_target(engine):
    walled_in = MudcraftPuzzle(start=[1], target=[19], forbidden=[3, 6, 8, 9, 10])
    assert solve(walled_in, engine=engine).verdict == "none"


def test_graphs_with_hubs_are_within_reach(rng):
    complete = [[other for other in range(1, 20) if other != cell] for cell in range(1, 20)]
    assert solve(MudcraftPuzzle(board=complete, target=range(1, 20))).clicks == 1
    for _ in range(10):
        edges = [(rng.randint(1, min(cell - 1, rng.choice([12, 300]))), cell) for cell in range(2, 301)]
        edges += [tuple(rng.sample(range(1, 301), 2)) for _ in range(rng.randint(0, 40))]
        board = [sorted({a + b - cell for a, b in edges if cell in (a, b)}) for cell in range(1, 301)]
        puzzle = MudcraftPuzzle(board=board, target=samples.cells(rng, board))
        assert puzzle.fault_in(sequences.beamed(puzzle, 2, Budget())) is None
