import csv
import itertools
import json
from io import BytesIO

import oracles
import pytest
from PIL import Image, ImageDraw

from gridproof import Undecided, check, generate, load
from gridproof.models.board import as_board


def test_a_seed_gives_the_same_puzzles(cli, tmp_path):
    runs = [cli("generate", "--size", "9x7", "--count", 3, "--seed", seed).records for seed in (4, 4, 5)]
    assert runs[0] == runs[1]
    assert runs[0][1:] == runs[2][:2]
    assert len({str(record["goal"]) for record in runs[0]}) == 3
    cli("generate", "--size", "9x7", "--count", 3, "--seed", 4, "--output", tmp_path / "new.xml")
    assert [list(puzzle.goal) for puzzle in load(tmp_path / "new.xml")] == [r["goal"] for r in runs[0]]


@pytest.mark.parametrize(("colors", "format"), [(1, "JPEG"), (2, "PNG")])
def test_an_image_is_still_to_be_seen(colors, format):
    image = Image.new("RGB", (400, 200), "#eef")
    ImageDraw.Draw(image).rectangle((40, 40, 159, 159), "#900")
    ImageDraw.Draw(image).rectangle((240, 80, 359, 199), "#00b")
    image.save(file := BytesIO(), format)
    puzzle = generate(image=file.getvalue(), size=10, colors=colors)
    left, right = "rb" if colors == 2 else "##"
    drawn = "..........  .LLL......  .LLL..RRR.  .LLL..RRR.  ......RRR.".replace("L", left).replace(
        "R", right
    )
    changed = sum(a != b for a, b in zip("  ".join(puzzle.goal), drawn, strict=True))
    assert changed == (colors == 1)  # in one colour the two squares can change places


@pytest.mark.parametrize("unique", [False, True])
def test_click_puzzles_have_their_minimum(unique):
    for seed in range(5):
        fewest, ways = oracles.shortest_mudcraft(
            generate("mudcraft", seed=seed, board="hex:2", clicks=3, unique=unique)
        )
        assert (fewest, ways == 1 or not unique) == (3, True)
        result = check(generate("lightsout", seed=seed, clicks=9, unique=unique), engine="cpsat")
        assert (result.clicks, result.verdict == "unique" or not unique) == (9, True)


def test_the_levels_of_a_pack_are_all_different_or_it_says_how_many_there_are(cli):
    command = ["generate", "lightsout", "--clicks", 1, "--unique", "--seed", 1, "--count"]
    for count, status in (20, 0), (25, 0), (30, 3):
        run = cli(*command, count)
        assert (run.status, len({str(level["start"]) for level in run.records})) == (status, min(count, 25))
    assert run.err == "gridproof: there are only 25 different puzzles that take 1 click\n"
    heard = []
    assert (
        len({puzzle.goal for puzzle in generate(size=1, count=3, on_warning=heard.append)}) == len(heard) == 1
    )


def test_a_pack_rises_and_is_the_same_on_any_number_of_cores(cli, monkeypatch):
    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
    runs = [
        cli(
            "generate",
            "mudcraft",
            "--board",
            "hex:2",
            "--clicks",
            "1-3",
            "--count",
            36,
            "--seed",
            2,
            "--jobs",
            n,
        )
        for n in (1, 2)
    ]
    assert runs[0] == runs[1]
    pars = [level["expect"]["clicks"] for level in runs[0].records]
    assert (runs[0].status, len(pars), pars.count(1), pars[-1]) == (0, 36, 7, 3)  # there are 7 of 1 click
    assert (
        pars == sorted(pars) == [oracles.shortest_mudcraft(level)[0] for level in load(runs[0].out.encode())]
    )
    assert [level.notes["expect"]["clicks"] for level in generate("lightsout", clicks=(2, 4))] == [2, 3, 4]


def test_a_game_can_play_the_levels_that_are_written(cli, tmp_path):
    for name, *to in ["pack.csv"], ["pack.json", "--to", "levels"]:
        cli(
            "generate",
            "lightsout",
            "--states",
            3,
            "--board",
            "square:4x3",
            "--clicks",
            "2-6",
            "--seed",
            1,
            "--output",
            tmp_path / name,
            *to,
        )
    levels = json.loads((tmp_path / "pack.json").read_text())
    for level, row in zip(
        levels, csv.DictReader((tmp_path / "pack.csv").read_text().splitlines()), strict=True
    ):
        assert row["start"] == "|".join("".join(map(str, line)) for line in level["start"])
        assert (
            int(row["par"])
            == level["expect"]["clicks"]
            == len(row["solution"].split())
            == int(row["level"]) + 1
        )
        clicks = [divmod(cell - 1, 4) for cell in level["x-solution"]]
        for y, x in itertools.product(range(3), range(4)):
            assert (level["start"][y][x] + sum(abs(y - b) + abs(x - a) <= 1 for b, a in clicks)) % 3 == 0
    assert cli("check", tmp_path / "pack.json", "--expect").status == 0


def smiley(path, ink=0, paper=255):
    pen = ImageDraw.Draw(image := Image.new("L", (600, 500), paper))
    pen.ellipse((100, 50, 500, 450), outline=ink, width=2)
    pen.arc((200, 150, 400, 370), 20, 160, fill=ink, width=2)
    for left in 210, 350:
        pen.ellipse((left, 160, left + 40, 210), fill=ink)
    image.save(path)
    return path


def regions(rows):
    """How many sets of blank cells hang together."""
    board = as_board(f"square:{len(rows[0])}x{len(rows)}")
    return len(board.parts(cell for cell, key in enumerate("".join(rows), 1) if key == "."))


def test_thin_lines_stay_whole_and_changes_are_reported(cli, tmp_path):
    image = smiley(tmp_path / "smiley.png")
    kept = cli("generate", "--from", image, "--size", 25, "--givens", "--seed", 1)
    assert regions(kept.records[0]["goal"]) == 2  # the outline is closed
    assert "no cell was changed" in kept.err
    run = cli("generate", "--from", image, "--size", 25, "--seed", 1)
    changed = sum(a != b for a, b in zip(*("".join(r.records[0]["goal"]) for r in (kept, run)), strict=True))
    assert f"smiley: {changed} of 525 cells were changed" in run.err
    assert "--givens keeps it whole" in run.err


def test_trim_invert_and_threshold(tmp_path):
    def goal(image, **how):
        return generate(image=image, size=20, givens=True, seed=1, **how).goal

    plain = goal(smiley(tmp_path / "a.png"), trim=True)
    assert (len(plain), "#" in plain[0], "#" in plain[-1]) == (20, True, True)
    assert goal(smiley(tmp_path / "b.png", ink=255, paper=0), trim=True, invert=True) == plain
    Image.linear_gradient("L").save(tmp_path / "c.png")
    assert ["".join(goal(tmp_path / "c.png", threshold=grey)).count("#") for grey in (63, 191)] == [100, 300]


def test_a_folder_of_images_and_one_that_is_damaged(cli, saved, tmp_path):
    folder = saved("words", "in/notes.txt").parent
    saved("no image", "in/a.png")
    for name in "bc":
        smiley(folder / f"{name}.png")
    run = cli("generate", "--from", folder, "--givens", "--output", tmp_path / "out.json")
    assert [puzzle.name for puzzle in load(tmp_path / "out.json")] == ["b", "c"]
    assert (run.status, "a.png: it is not an image" in run.err, "notes.txt: skipped" in run.err) == (
        2,
        True,
        True,
    )


def test_what_cannot_be_made_is_not_faked(cli):
    with pytest.raises(Undecided, match="there may be none"):
        generate(size=2, grade="search")
    assert cli("generate", "lightsout", "--board", "square:2x2", "--clicks", 5).status == 3
    for wrong in ["--clicks", 3], ["mudcraft", "--size", 3], ["--size", 2000], ["--from", "README.md"]:
        run = cli("generate", *wrong)
        assert (run.status, run.err.count("\n")) == (2, 1)


def test_a_rising_pack_that_falls_short_says_how_far_it_came(cli):
    run = cli("generate", "lightsout", "--board", "square:2x2", "--clicks", "1-1000", "--seed", 1, "--json")
    assert (len(run.records), "4 of 1,000 levels were made" in run.err) == (4, True)
