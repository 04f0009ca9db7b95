"""Text in a PDF. Each character takes the first font that has it, and the fonts are embedded."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import ImageFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from gridproof.output.sheet import shaping_warning
from gridproof.utilities.errors import UsageError
from gridproof.utilities.escaping import with_controls_escaped

_BUNDLED_FONT = "Vera.ttf"  # it comes with ReportLab, and has the letters of western Europe
_SYSTEM_FONTS = (  # many systems have some of these
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "Arial Unicode.ttf",
    "DroidSansFallbackFull.ttf",
    "wqy-zenhei.ttc",
    "NanumGothic.ttf",
)


class _Run(NamedTuple):
    """Successive characters that are set in one font."""

    font: str
    text: str
    width: float  # at a font size of 1


class Fonts:
    """Measures and draws text in the bundled font. It falls back on the user's font, then on system fonts."""

    def __init__(self, user_font_path: str | None) -> None:
        self._user_font = _load_font(user_font_path) if user_font_path else None
        self._runs = lru_cache(maxsize=1024)(self._split_into_runs)

    @property
    def default_font(self) -> str:
        """The name of the bundled font."""
        return _load_font(_BUNDLED_FONT).fontName

    def warning_about(self, text: str) -> str | None:
        """Say why a PDF cannot show `text` rightly. Return None if it can."""
        text = _normalize(text)
        for char in text:
            if self._font_for(char) is None:
                return f"no font here has {char!r}, so it is printed as ?; --font can name one that does"
        return shaping_warning(text)

    def width(self, text: str) -> float:
        """Return the width of a line of text at a font size of 1."""
        return sum(run.width for run in self._runs(text))

    def draw_centred(self, canvas: Canvas, centre: float, baseline: float, text: str, size: float) -> None:
        """Draw a line of text whose middle is at x = `centre`."""
        self.draw(canvas, centre - size * self.width(text) / 2, baseline, text, size)

    def draw(self, canvas: Canvas, x: float, baseline: float, text: str, size: float) -> None:
        """Draw a line of text that starts at `x`."""
        for run in self._runs(text):
            canvas.setFont(run.font, size)
            canvas.drawString(x, baseline, run.text)
            x += run.width * size

    def _split_into_runs(self, text: str) -> list[_Run]:
        """Split text wherever the font changes. A character that no font has becomes a ?."""
        runs = []
        for font, chars in groupby(_normalize(text), self._font_for):
            run_text = "".join(chars)
            if font is None:
                font = self.default_font
                run_text = "?" * len(run_text)
            runs.append(_Run(font, run_text, stringWidth(run_text, font, 1)))  # 1 is the font size
        return runs

    def _font_for(self, char: str) -> str | None:
        """Return the name of the first font that has a character, or None if no font has it."""
        for font in self._in_order_of_preference():
            if ord(char) in font.face.charToGlyph:
                return font.fontName
        return None

    def _in_order_of_preference(self) -> Iterator[TTFont]:
        """Yield the fonts. Those of the system are loaded only when they are reached."""
        yield _load_font(_BUNDLED_FONT)
        if self._user_font:
            yield self._user_font
        for name in _SYSTEM_FONTS:
            if font := _load_system_font(name):
                yield font


def _normalize(text: str) -> str:
    """Put text on one line, join accents to their letters, and spell out control characters."""
    return with_controls_escaped(unicodedata.normalize("NFC", " ".join(text.split())))


@cache
def _load_font(path: str) -> TTFont:
    """Load a TrueType file, and register it with ReportLab under its path."""
    try:
        font = TTFont(path, path)
        registerFont(font)
    except Exception as error:  # ReportLab passes on whatever a damaged file provokes
        raise UsageError(f"{path}: it cannot be used as a TrueType font: {error}") from None
    return font


@cache
def _load_system_font(file_name: str) -> TTFont | None:
    """Load an installed font. Return None if the system lacks it, or ReportLab cannot use it."""
    try:
        path = ImageFont.truetype(file_name).path  # Pillow knows where each system keeps its fonts
        return _load_font(str(path))
    except (OSError, ValueError):
        return None
