"""generate makes puzzles and packs of levels from a seed."""

import csv
import itertools
import json

import oracles
import pytest

from gridproof import Undecided, check, generate, load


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
    for count, status in (20, 0), (25, 0), (30, 3):
        run = cli(*command, count)
        assert run.status == status
        assert len({str(level["start"]) for level in run.records}) == min(count, 25)
    assert run.err == "gridproof: there are only 25 different puzzles that take 1 click\n"
    warnings = []
    pictures = {puzzle.goal for puzzle in generate(size=1, count=3, on_warning=warnings.append)}
    assert len(pictures) == len(warnings) == 1


@pytest.mark.usefixtures("on_workers")
@pytest.mark.needs_kernel
def test_a_pack_rises_and_is_the_same_on_any_number_of_cores(cli):
    command = ["generate", "mudcraft", "--board", "hex:2", "--clicks", "1-3", "--count", 36, "--seed", 2]
    run = cli(*command, "--jobs", 1)
    assert cli(*command, "--jobs", 2) == run
    pars = [level["expect"]["clicks"] for level in run.records]
    assert (run.status, len(pars), pars.count(1), pars[-1]) == (0, 36, 7, 3)  # there are 7 of 1 click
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
