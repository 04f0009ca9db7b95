"""Reads and writes PNG pictures, one pixel a cell. White and transparent pixels are the background."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain

from gridproof.formats.credits import add_credits, credits_of
from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle
from gridproof.formats.nonogram.enlargements import has_grid_lines, may_be_a_scan, may_be_enlarged
from gridproof.formats.nonogram.palette import Palette, initial_of
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.user_input import check_size
from gridproof.models.validation import MAX_COLORS, MAX_SIDE, PuzzleError
from gridproof.utilities.colors import BLACK, WHITE, Color, hex_color

_ADVICE = "`gridproof generate --from` makes a puzzle of any picture"
_WIDTH_BYTES, _HEIGHT_BYTES = slice(16, 20), slice(20, 24)  # their places in the file's header
_GREY_SPREAD = 48  # an ink is nearly grey if its red, green and blue (0 to 255) differ by less than this


def read(document: Document) -> Iterator[ParsedPuzzle]:
    """Yield the puzzle whose solution is the picture.

    A picture that is too large or has too many colours raises NotAPuzzle, so in a folder it is skipped. One
    that is drawn on a grid is probably meant as a puzzle, so it raises a plain PuzzleError and is reported.
    """
    if not document.first_bytes.startswith(b"\x89PNG"):
        raise PuzzleError("it is not a PNG picture")
    width = int.from_bytes(document.first_bytes[_WIDTH_BYTES])
    height = int.from_bytes(document.first_bytes[_HEIGHT_BYTES])
    if max(width, height) > MAX_SIDE:
        raise NotAPuzzle(
            f"a picture of {width:,}x{height:,}: the limit is {MAX_SIDE:,} cells a side; {_ADVICE}"
        )
    from gridproof.formats.input.images import flatten_on_white, open_image

    image = open_image(document.all_bytes(), most_pixels=MAX_SIDE**2)
    flat = flatten_on_white(image)
    if flat.getcolors(MAX_COLORS + 2) is None:  # black and white do not count
        raise NotAPuzzle(f"too many colours: the limit is {MAX_COLORS} colours; {_ADVICE}")
    rows = _pixel_rows(flat.tobytes(), flat.width)
    if has_grid_lines(rows):
        raise PuzzleError(f"it is drawn on a grid, and a PNG is read with one pixel for each cell; {_ADVICE}")
    doubt = f"it may be an enlargement or a scan, and was read with one pixel for each cell; {_ADVICE}"
    metadata = {str(label): text for label, text in image.info.items()}
    warnings = (doubt,) if may_be_enlarged(rows) or may_be_a_scan(rows) else ()
    yield ParsedPuzzle(add_credits(puzzle_from_pixels(rows), metadata), warnings)


def _pixel_rows(data: bytes, width: int) -> list[list[Color]]:
    """Split the bytes of an RGB image into rows of colours."""
    shared: dict[Color, Color] = {}  # one tuple for each colour, and not for each pixel
    pixels = [shared.setdefault(rgb, rgb) for rgb in zip(data[::3], data[1::3], data[2::3], strict=True)]
    return [pixels[start : start + width] for start in range(0, len(pixels), width)]


def puzzle_from_pixels(rows: Sequence[Sequence[Color]]) -> Nonogram:
    """Return the puzzle whose solution has these colours. A sole, nearly grey ink counts as black."""
    check_size(len(rows[0]), len(rows))
    inks = [color for color in dict.fromkeys(chain.from_iterable(rows)) if color != WHITE]
    black = inks[0] if len(inks) == 1 and max(inks[0]) - min(inks[0]) < _GREY_SPREAD else BLACK
    palette = Palette()
    # A key is the character for a colour in the rows. The palette prefers the initial of the colour's name.
    keys = {
        ink: FILLED if ink == black else palette.key(ink, hex_color(*ink), initial_of(ink)) for ink in inks
    }
    keys[WHITE] = BLANK
    return Nonogram.from_picture(["".join(map(keys.__getitem__, row)) for row in rows], colors=palette.colors)


def write(puzzles: Iterable[Nonogram]) -> Iterator[bytes]:
    """Yield each puzzle's stored picture (its `goal`) as a PNG file.

    The caller must see to it that there is such a picture, and that it fits the clues.
    """
    from PIL import Image, PngImagePlugin

    for puzzle in puzzles:
        colors = {key: bytes(puzzle.rgb(key)) for key in BLANK + puzzle.inks}
        if len(set(colors.values())) < len(colors):
            raise PuzzleError("a PNG cannot hold a white ink, or two inks of one colour")
        pixels = b"".join(map(colors.__getitem__, "".join(puzzle.goal or ())))
        notes = PngImagePlugin.PngInfo()
        for label, text in credits_of(puzzle).items():
            notes.add_text(label.title(), text.encode(errors="replace").decode())
        file = BytesIO()
        Image.frombytes("RGB", (puzzle.width, puzzle.height), pixels).save(file, "PNG", pnginfo=notes)
        yield file.getvalue()
