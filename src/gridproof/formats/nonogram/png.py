"""PNG pictures, one pixel a cell. White and transparent pixels are the background."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain

from gridproof.formats.credits import credited, credits_of
from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle
from gridproof.formats.nonogram.enlargements import has_grid_lines, may_be_enlarged
from gridproof.formats.nonogram.palette import Palette, initial_of
from gridproof.models.clues import BLANK, FILLED
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_COLORS, MAX_SIDE, PuzzleError, require_size
from gridproof.utilities.colors import BLACK, WHITE, Color, hex_color

_ADVICE = "`gridproof generate --from` makes a puzzle of any picture"


def read(document: Document) -> Iterator[ParsedPuzzle]:
    if not document.first_bytes.startswith(b"\x89PNG"):
        raise PuzzleError("it is not a PNG picture")
    width, height = (int.from_bytes(document.first_bytes[at : at + 4]) for at in (16, 20))
    if max(width, height) > MAX_SIDE:
        raise NotAPuzzle(
            f"a picture of {width:,}x{height:,}: the limit is {MAX_SIDE:,} cells a side; {_ADVICE}"
        )
    from gridproof.formats.input.images import flattened, opened

    image = opened(document.all_bytes(), most_pixels=MAX_SIDE**2)
    flat = flattened(image)
    if flat.getcolors(MAX_COLORS + 2) is None:
        raise NotAPuzzle(f"too many colours: the limit is {MAX_COLORS} colours; {_ADVICE}")
    data, width = flat.tobytes(), flat.width
    shared: dict[Color, Color] = {}  # one tuple for each colour, and not for each pixel
    pixels = [shared.setdefault(rgb, rgb) for rgb in zip(data[::3], data[1::3], data[2::3], strict=True)]
    rows = [pixels[at : at + width] for at in range(0, len(pixels), width)]
    if has_grid_lines(rows):
        raise PuzzleError(f"it is drawn on a grid, and a PNG is read with one pixel for each cell; {_ADVICE}")
    doubt = f"it may be an enlargement, and was read with one pixel for each cell; {_ADVICE}"
    said = {str(label): text for label, text in image.info.items()}
    yield ParsedPuzzle(credited(painted(rows), said), (doubt,) if may_be_enlarged(rows) else ())


def painted(rows: Sequence[Sequence[Color]]) -> Nonogram:
    """A single ink that is dark or grey counts as black."""
    require_size(len(rows[0]), len(rows))
    inks = [color for color in dict.fromkeys(chain.from_iterable(rows)) if color != WHITE]
    black = inks[0] if len(inks) == 1 and max(inks[0]) - min(inks[0]) < 48 else BLACK
    palette = Palette()
    keys = {
        ink: FILLED if ink == black else palette.key(ink, hex_color(*ink), initial_of(ink)) for ink in inks
    }
    keys[WHITE] = BLANK
    return Nonogram.from_picture(["".join(map(keys.__getitem__, row)) for row in rows], colors=palette.colors)


def write(puzzles: Iterable[Nonogram]) -> Iterator[bytes]:
    """Each puzzle needs a stored picture that fits."""
    from PIL import Image, PngImagePlugin

    for puzzle in puzzles:
        colors = {key: bytes(puzzle.rgb(key)) for key in BLANK + puzzle.inks}
        if len(set(colors.values())) < len(colors):
            raise PuzzleError("a PNG cannot hold a white ink, or two inks of one colour")
        pixels = b"".join(map(colors.__getitem__, "".join(puzzle.goal or ())))
        notes, file = PngImagePlugin.PngInfo(), BytesIO()
        for word, text in credits_of(puzzle).items():
            notes.add_text(word.title(), text.encode(errors="replace").decode())
        Image.frombytes("RGB", (puzzle.width, puzzle.height), pixels).save(file, "PNG", pnginfo=notes)
        yield file.getvalue()
