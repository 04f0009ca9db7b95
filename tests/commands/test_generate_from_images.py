"""generate --from makes a nonogram of an image."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from gridproof import generate, load
from gridproof.models.written_boards import as_board


def differing_cells(picture, other):
    return sum(a != b for a, b in zip("".join(picture), "".join(other), strict=True))


@pytest.mark.parametrize(("colors", "format"), [(1, "JPEG"), (2, "PNG")])
def test_an_image_is_still_to_be_seen(colors, format):
    image = Image.new("RGB", (400, 200), "#eef")
    ImageDraw.Draw(image).rectangle((40, 40, 159, 159), "#900")
    ImageDraw.Draw(image).rectangle((240, 80, 359, 199), "#00b")
    file = BytesIO()
    image.save(file, format)
    puzzle = generate(image=file.getvalue(), size=10, colors=colors)
    drawn = ["..........", ".rrr......", ".rrr..bbb.", ".rrr..bbb.", "......bbb."]
    if colors == 2:
        assert list(puzzle.goal) == drawn
    else:  # in one colour the two squares can change places, and one cell is changed to prevent that
        in_black = [row.replace("r", "#").replace("b", "#") for row in drawn]
        assert differing_cells(puzzle.goal, in_black) == 1


def smiley(path, ink=0, paper=255):
    """Draw a face in thin lines, save it, and return its path."""
    image = Image.new("L", (600, 500), paper)
    pen = ImageDraw.Draw(image)
    pen.ellipse((100, 50, 500, 450), outline=ink, width=2)
    pen.arc((200, 150, 400, 370), 20, 160, fill=ink, width=2)
    for left in 210, 350:
        pen.ellipse((left, 160, left + 40, 210), fill=ink)
    image.save(path)
    return path


def blank_regions(rows):
    """Count the connected regions of blank cells."""
    board = as_board(f"square:{len(rows[0])}x{len(rows)}")
    return len(board.components(cell for cell, key in enumerate("".join(rows), 1) if key == "."))


def test_thin_lines_stay_whole_and_changes_are_reported(cli, tmp_path):
    command = ["generate", "--from", smiley(tmp_path / "smiley.png"), "--size", 25, "--seed", 1]
    with_givens = cli(*command, "--givens")
    assert blank_regions(with_givens.records[0]["goal"]) == 2  # the outline is closed
    assert "no cell was changed" in with_givens.err
    run = cli(*command)
    changed = differing_cells(with_givens.records[0]["goal"], run.records[0]["goal"])
    assert f"smiley: {changed} of 525 cells were changed" in run.err
    assert "--givens keeps it whole" in run.err


def test_trim_invert_and_threshold(tmp_path):
    def goal(image, **options):
        return generate(image=image, size=20, givens=True, seed=1, **options).goal

    plain = goal(smiley(tmp_path / "a.png"), trim=True)
    assert len(plain) == 20
    assert "#" in plain[0]
    assert "#" in plain[-1]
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
    assert run.status == 2
    assert "a.png: it is not an image" in run.err
    assert "notes.txt: skipped" in run.err


def test_a_part_that_vanishes_is_a_warning(cli, tmp_path):
    image = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(image).rectangle((0, 100, 199, 199), "black")
    ImageDraw.Draw(image).ellipse((120, 10, 180, 70), "#ffee66")
    image.save(tmp_path / "sun.png")
    command = "generate", "nonogram", "--from", tmp_path / "sun.png", "--size", 10
    assert "vanish" in cli(*command).err
    assert "warning" not in cli(*command, "--colors", 2).err
