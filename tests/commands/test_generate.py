"""generate makes puzzles and packs of levels from a seed."""

import csv
import itertools
import json

import oracles
import pytest

from gridproof import LightsOut, Undecided, check, generate, load


def test_a_seed_gives_the_same_puzzles(cli, tmp_path):
    runs = [cli("generate", "--size", "9x7", "--count", 3, "--seed", seed).records for seed in (4, 4, 5)]
    assert runs[0] == runs[1]
    assert runs[0][1:] == runs[2][:2]
    assert len({str(record["goal"]) for record in runs[0]}) == 3
    cli("generate", "--size", "9x7", "--count", 3, "--seed", 4, "--output", tmp_path / "new.xml")
    assert [list(puzzle.goal) for puzzle in load(tmp_path / "new.xml")] == [r["goal"] for r in runs[0]]


@pytest.mark.parametrize("unique", [False, True])
def test_click_puzzles_have_their_minimum(unique):
    for seed in range(5):
        mudcraft = generate("mudcraft", seed=seed, board="hex:2", clicks=3, unique=unique)
        fewest_clicks, ways = oracles.shortest_mudcraft(mudcraft)
        lights_out = check(generate("lightsout", seed=seed, clicks=9, unique=unique), engine="cpsat")
        assert (fewest_clicks, lights_out.clicks) == (3, 9)
        if unique:
            assert (ways, lights_out.verdict) == (1, "unique")


@pytest.mark.needs_kernel
def test_the_levels_of_a_pack_are_all_different_or_it_says_how_many_there_are(cli):
    command = ["generate", "lightsout", "--clicks", 1, "--unique", "--seed", 1, "--count"]
    for count, status in (4, 0), (6, 0), (30, 3):
        run = cli(*command, count)
        assert run.status == status
        assert len({str(level["start"]) for level in run.records}) == min(count, 6)
    assert run.err == (
        "gridproof: there are only 6 different puzzles that take 1 click, "
        "apart from rotations and mirror images\n"
    )
    warnings = []
    pictures = {puzzle.goal for puzzle in generate(size=1, count=3, on_warning=warnings.append)}
    assert len(pictures) == len(warnings) == 1


@pytest.mark.usefixtures("on_workers")
@pytest.mark.needs_kernel
def test_a_pack_rises_and_is_the_same_on_any_number_of_cores(cli):
    command = ["generate", "mudcraft", "--board", "hex:2", "--clicks", "1-3", "--count", 12, "--seed", 2]
    run = cli(*command, "--jobs", 1)
    assert cli(*command, "--jobs", 2) == run
    pars = [level["expect"]["clicks"] for level in run.records]
    assert (run.status, len(pars), pars.count(1), pars[-1]) == (
        0,
        12,
        2,
        3,
    )  # one click is on the centre or the rim
    assert pars == sorted(pars)
    assert pars == [oracles.shortest_mudcraft(level)[0] for level in load(run.out.encode())]
    assert [level.notes["expect"]["clicks"] for level in generate("lightsout", clicks=(2, 4))] == [2, 3, 4]


def test_a_game_can_play_the_levels_that_are_written(cli, tmp_path):
    command = ["generate", "lightsout", "--states", 3, "--board", "square:4x3", "--clicks", "2-6"]
    cli(*command, "--seed", 1, "--output", tmp_path / "pack.csv")
    cli(*command, "--seed", 1, "--output", tmp_path / "pack.json", "--to", "levels")
    levels = json.loads((tmp_path / "pack.json").read_text())
    rows = csv.DictReader((tmp_path / "pack.csv").read_text().splitlines())
    for level, row in zip(levels, rows, strict=True):
        assert row["start"] == "|".join("".join(map(str, line)) for line in level["start"])
        par = level["expect"]["clicks"]
        assert par == int(row["par"]) == len(row["solution"].split()) == int(row["level"]) + 1
        clicks = [divmod(cell - 1, 4) for cell in level["x-solution"]]
        for y, x in itertools.product(range(3), range(4)):
            clicks_nearby = sum(abs(y - click_y) + abs(x - click_x) <= 1 for click_y, click_x in clicks)
            assert (level["start"][y][x] + clicks_nearby) % 3 == 0
    assert cli("check", tmp_path / "pack.json", "--expect").status == 0


def test_what_cannot_be_made_is_not_faked(cli):
    with pytest.raises(Undecided, match="there may be none"):
        generate(size=2, grade="search")
    assert cli("generate", "lightsout", "--board", "square:2x2", "--clicks", 5).status == 3
    for wrong in ["--clicks", 3], ["mudcraft", "--size", 3], ["--size", 2000], ["--from", "README.md"]:
        run = cli("generate", *wrong)
        assert (run.status, run.err.count("\n")) == (2, 1)


def test_a_rising_pack_that_falls_short_says_how_far_it_came(cli):
    run = cli("generate", "lightsout", "--board", "square:2x2", "--clicks", "1-1000", "--seed", 1, "--json")
    assert len(run.records) == 4
    assert "4 of 1,000 levels were made" in run.err


@pytest.mark.parametrize(
    "options",
    [
        ["--size", 4, "--count", 20],
        ["--size", "2x3-4x4", "--count", 20],
        ["lightsout", "--board", "torus:4x3", "--clicks", "1-4", "--count", 20],
        ["mudcraft", "--board", "triangle:4", "--clicks", 2, "--count", 12],
    ],
)
def test_a_pack_holds_no_mirror_images(cli, tmp_path, options):
    assert cli("generate", *options, "--seed", 1, "--output", tmp_path / "pack.jsonl").status == 0
    records = cli("check", tmp_path / "pack.jsonl", "--duplicates", "--json").records
    assert [record["duplicate_of"] for record in records] == [None] * options[-1]


@pytest.mark.needs_kernel
@pytest.mark.parametrize(
    ("options", "levels"),
    [
        (["lightsout", "--board", "square:3x2", "--holes", 1], 5),
        (["lightsout", "--board", "square:3x3", "--holes", 1, "--target", "all"], 5),
        (["mudcraft", "--board", "triangle:4"], 3),
    ],
)
def test_only_the_symmetries_of_the_board_itself_make_levels_fewer(cli, options, levels):
    run = cli("generate", *options, "--clicks", 1, "--count", 20, "--seed", 1)
    assert len(run.records) == levels
    assert f"there are only {levels} " in run.err


def test_sizes_rise_over_the_count(cli):
    records = cli("generate", "--size", "5x4-11x7", "--count", 4, "--seed", 1).records
    assert [(len(r["columns"]), len(r["rows"])) for r in records] == [(5, 4), (7, 5), (9, 6), (11, 7)]
    pack = generate(size=((5, 4), (11, 7)), count=4, seed=1)
    assert [list(puzzle.goal) for puzzle in pack] == [record["goal"] for record in records]
    assert [len(record["rows"]) for record in cli("generate", "--size", "4-6").records] == [4, 5, 6]
    for wrong in ["9x9-5x5"], ["5x9-9x5"], ["5x5-"], ["5-9000"], ["5-9", "--from", "docs/images/page.png"]:
        run = cli("generate", "--size", *wrong)
        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_a_size_that_has_too_few_puzzles_leaves_the_rest_to_the_next():
    widths = [puzzle.width for puzzle in generate(size=((1, 1), (5, 5)), count=15, seed=1)]
    assert (len(widths), widths.count(1), widths) == (15, 1, sorted(widths))


def test_a_pack_can_have_the_easiest_first():
    options = {"size": ((6, 6), (9, 9)), "count": 12, "seed": 3}
    as_made, ordered = generate(**options), generate(**options, order="difficulty")
    assert ordered == sorted(as_made, key=lambda puzzle: check(puzzle, grade=True).difficulty["score"])
    assert ordered != as_made
    levels = generate("lightsout", clicks=(2, 5), order="difficulty")
    assert [level.notes["expect"]["clicks"] for level in levels] == [2, 3, 4, 5]
    with pytest.raises(ValueError, match="order"):
        generate(count=2, order="size")


@pytest.mark.parametrize(
    "options", [{"size": 5}, {"size": (20, 3)}, {"size": 8, "colors": 3}, {"size": 8, "grade": "probe"}]
)
def test_no_line_is_empty(options):
    pack = generate(**options, count=12, seed=1, no_empty_lines=True)
    assert len(pack) == 12
    for puzzle in pack:
        assert all(set(line) != {"."} for line in [*puzzle.goal, *zip(*puzzle.goal, strict=True)])
        assert check(puzzle, grade=True).grade == options.get("grade", "line")


def test_a_size_in_the_command_lines_form_is_explained():
    with pytest.raises(ValueError, match="a pair such as"):
        generate(size="5x5")


def test_an_image_with_an_empty_line_is_refused_if_there_is_to_be_none():
    options = {"image": b"P1 4 4 0000 0110 0100 0000", "no_empty_lines": True}
    with pytest.raises(ValueError, match="--trim"):
        generate(**options, size=4)
    assert generate(**options, size=2, trim=True).goal == ("##", "#.")


@pytest.mark.parametrize(
    "options",
    [
        ["lightsout", "--board", "square:3x3", "--holes", 2],
        ["lightsout", "--board", "square:3x2", "--states", 3],
        ["mudcraft", "--board", "hex:2", "--holes", 2],
        ["lightsout", "--board", "[[2], [1, 3], [2, 4], [3]]"],
        ["mudcraft", "--board", "[[2], [1, 3], [2, 4], [3, 5], [4]]"],
    ],
)
def test_levels_can_end_with_every_cell_on(cli, options):
    run = cli("generate", *options, "--target", "all", "--clicks", "1-3", "--seed", 1)
    levels = list(load(run.out.encode()))
    assert [check(level, engine="sat").clicks for level in levels] == [1, 2, 3]
    for level in levels:
        states = [level.target.state_of(cell) for cell in level.board.cells]
        assert states == [int(cell not in level.holes) for cell in level.board.cells]


def test_neighbour_lists_are_a_board(cli):
    path = [[2], [1, 3], [2]]
    levels = generate("lightsout", board=iter(path), clicks=(1, 2))
    assert [level.board for level in levels] == [LightsOut(board=path, start=[]).board] * 2
    assert cli("census", "lightsout", "--board", json.dumps(path), "--worst").status == 0
    for wrong in "[[2], [1]", "[[3], [1]]", "[1, 2]", "[]":
        run = cli("generate", "lightsout", "--board", wrong)
        assert (run.status, run.err.count("\n")) == (2, 1)


def test_a_format_without_a_file_is_printed(cli):
    run = cli("generate", "--size", 5, "--count", 2, "--to", "levels")
    assert [len(level["x-solution"]) for level in json.loads(run.out)] == [5, 5]
