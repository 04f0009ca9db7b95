from io import BytesIO

import oracles
import pytest
from PIL import Image, ImageDraw

from gridproof import Undecided, check, generate, load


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


def test_what_cannot_be_made_is_not_faked(cli):
    with pytest.raises(Undecided, match="there may be none"):
        generate(size=2, grade="search")
    assert cli("generate", "lightsout", "--board", "square:2x2", "--clicks", 5).status == 3
    for wrong in ["--clicks", 3], ["mudcraft", "--size", 3], ["--size", 2000], ["--from", "README.md"]:
        run = cli("generate", *wrong)
        assert (run.status, run.err.count("\n")) == (2, 1)
