"""Text in a PDF. Each character takes the first font that has it, and fonts are embedded."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby

from PIL import ImageFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from gridproof.output.shaping import shaping_trouble
from gridproof.utilities.errors import UsageError
from gridproof.utilities.escaping import with_controls_escaped

_BUNDLED = "Vera.ttf"  # it comes with ReportLab, and has the letters of western Europe
_ON_MANY_SYSTEMS = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf"),
    *("DroidSansFallbackFull.ttf", "wqy-zenhei.ttc", "NanumGothic.ttf"),
)


class Lettering:
    def __init__(self, own_font: str | None) -> None:
        self._own = [_loaded(own_font)] if own_font else []
        self._runs = lru_cache(maxsize=1024)(self._in_runs)

    @property
    def usual_font(self) -> str:
        return _loaded(_BUNDLED).fontName

    def trouble_with(self, text: str) -> str | None:
        text = _cleaned(text)
        if lacking := [char for char in text if self._font_for(char) is None]:
            return f"no font here has {lacking[0]!r}, so it is printed as ?; --font can name one that does"
        return shaping_trouble(text)

    def width(self, text: str, size: float) -> float:
        return size * sum(width for _, _, width in self._runs(text))

    def centred(self, canvas: Canvas, x: float, baseline: float, text: str, size: float) -> None:
        x -= self.width(text, size) / 2
        for font, run, width in self._runs(text):
            canvas.setFont(font, size)
            canvas.drawString(x, baseline, run)
            x += width * size

    def _in_runs(self, text: str) -> list[tuple[str, str, float]]:
        runs = []
        for font, chars in groupby(_cleaned(text), self._font_for):
            run = "".join(char if font else "?" for char in chars)
            runs.append((font or self.usual_font, run, stringWidth(run, font or self.usual_font, 1)))
        return runs

    def _font_for(self, char: str) -> str | None:
        return next((font.fontName for font in self._fonts() if ord(char) in font.face.charToGlyph), None)

    def _fonts(self) -> Iterator[TTFont]:
        yield _loaded(_BUNDLED)
        yield from self._own
        yield from filter(None, map(_of_the_system, _ON_MANY_SYSTEMS))


def _cleaned(text: str) -> str:
    return with_controls_escaped(unicodedata.normalize("NFC", " ".join(text.split())))


@cache
def _loaded(path: str) -> TTFont:
    try:
        registerFont(font := TTFont(path, path))
    except Exception as error:  # ReportLab passes on whatever a damaged file provokes
        raise UsageError(f"{path}: it cannot be used as a TrueType font: {error}") from None
    return font


@cache
def _of_the_system(name: str) -> TTFont | None:
    with suppress(OSError, ValueError):
        return _loaded(str(ImageFont.truetype(name).path))  # Pillow knows where each system keeps its fonts
    return None
