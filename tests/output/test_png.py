"""Prints as PNG, read back pixel by pixel."""

from PIL import Image

from gridproof import Nonogram, render

PIXELS_PER_CELL = 60
MARGIN, TITLE_HEIGHT, CLUE_DEPTH = 0.6, 1.5, 2  # in cells


def test_a_png_shows_the_solution_at_300_dpi(tmp_path):
    hook = Nonogram.from_picture(["rr.....", "#....#.", "......#"], colors={"r": "#f00"}, name="<b>&\x07")
    render(hook, tmp_path / "hook.png", show="solution")
    # This is the middle of the first cell.
    x = round(PIXELS_PER_CELL * (MARGIN + CLUE_DEPTH + 0.5))
    y = round(PIXELS_PER_CELL * (MARGIN + TITLE_HEIGHT + CLUE_DEPTH + 0.5))
    with Image.open(tmp_path / "hook.png") as image:
        first_column = [image.getpixel((x, y + row * PIXELS_PER_CELL)) for row in range(3)]
        assert first_column == [(255, 0, 0), (0, 0, 0), (255, 255, 255)]
        assert round(image.info["dpi"][0]) == 300
