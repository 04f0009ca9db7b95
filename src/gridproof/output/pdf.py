"""Writing figures on the pages of a PDF, as vectors.

Lengths are in points. A page's origin is at its bottom left, so y runs upwards, unlike a figure's.
"""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, BinaryIO, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gridproof.core.figure import Figure, Shape, Text, without_controls
from gridproof.output.fonts import Fonts
from gridproof.output.settings import PAPERS
from gridproof.utilities.wrapping import LINE_HEIGHT, wrap, wrap_to_fit

_MARGIN = 15 * mm
_GUTTER = 6 * mm  # between two panels
_HEADING_HEIGHT = 12 * mm
_HEADING_BASELINE = 14  # below the margin
_HEADING_FONT_SIZE = 16
_PAGE_NUMBER_FONT_SIZE = 9
_SMALLEST_FONT_SIZE = 3
_COVER_FONT_SIZE = 36
_SUBHEADING_FONT_SIZE = 13
_TEXT_FONT_SIZE = 10
_TEXT_LINE_HEIGHT = 14

_SQUARE_LINE_CAP = 2  # its number in PDF


class Panel(NamedTuple):
    """A figure under its caption. A page is a grid of panels."""

    figure: Figure | None
    caption: Sequence[str]  # its paragraphs


class _Box(NamedTuple):
    """A rectangle on a page."""

    centre: float  # the x of its middle
    top: float
    width: float
    height: float


class _Caption(NamedTuple):
    """Text that has been wrapped to fit its box."""

    lines: list[str]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT


class PdfDocument:
    """A PDF with numbered pages of panels. Nothing is written to the file until it is closed."""

    def __init__(self, file: BinaryIO, paper: str, fonts: Fonts, title: str) -> None:
        self._width, self._height = (side * mm for side in PAPERS[paper])
        self._fonts = fonts
        # Without an initial font, ReportLab would name one that is not embedded. The annotation is `Any`
        # because ReportLab's type stubs declare the font's name as a number.
        initial_font: Any = fonts.default_font
        # `invariant` fixes the date and the identifier, so that the same pages always give the same bytes.
        self._canvas = Canvas(file, (self._width, self._height), invariant=True, initialFontName=initial_font)
        self._canvas.setTitle(without_controls(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("gridproof")

    def add_cover(self, title: str, subtitle: str) -> None:
        """Add a page without a number, which has a large title above its middle."""
        box = _Box(self._width / 2, self._height * 0.75, self._width - 4 * _MARGIN, self._height / 2)
        caption = self._wrapped([title], box, _COVER_FONT_SIZE)
        self._draw_caption(caption, box)
        below = box._replace(top=box.top - caption.height - _HEADING_HEIGHT)
        self._draw_caption(self._wrapped([subtitle], below, _HEADING_FONT_SIZE), below)
        self._canvas.showPage()

    def add_text(self, heading: str, sections: Mapping[str, Sequence[str]]) -> None:
        """Add as many pages as it takes to print the paragraphs of each section under its name."""
        top = self._begin_page(heading)
        for name, paragraphs in sections.items():
            for number, paragraph in enumerate([name, *paragraphs]):
                size = _TEXT_FONT_SIZE if number else _SUBHEADING_FONT_SIZE
                lines_needed = 1 if number else 4  # a name stays with the start of its text
                for line in wrap(paragraph, (self._width - 2 * _MARGIN) / size, self._fonts.width):
                    if top - lines_needed * _TEXT_LINE_HEIGHT < _MARGIN:
                        self._canvas.showPage()
                        top = self._begin_page(heading)
                    top -= _TEXT_LINE_HEIGHT
                    self._fonts.draw(self._canvas, _MARGIN, top, line, size)
                top -= _TEXT_LINE_HEIGHT / 2
            top -= _TEXT_LINE_HEIGHT / 2
        self._canvas.showPage()

    def add_page(
        self,
        panels: Sequence[Panel],
        places: int,
        largest_cell: float,
        font_size: float,
        heading: str = "",
        *,
        has_one_cell_size: bool = False,
    ) -> float:
        """Add a page with room for `places` panels, and return the side of its smallest cells.

        That side, and its upper limit `largest_cell`, are in millimetres. `font_size` is for captions, each
        of which takes at most half of its panel.
        """
        boxes = self._grid(places, self._begin_page(heading))[: len(panels)]  # a page need not be full
        placed = []  # for each figure: the box under its caption, and the largest cell side that fits
        for panel, box in zip(panels, boxes, strict=True):
            caption = self._wrapped(panel.caption, box._replace(height=box.height / 2), font_size)
            self._draw_caption(caption, box)
            if figure := panel.figure:
                rest = box._replace(top=box.top - caption.height, height=box.height - caption.height)
                side = min(largest_cell * mm, rest.width / figure.width, rest.height / figure.height)
                placed.append((figure, rest, side))
        smallest_side = min((side for _, _, side in placed), default=0)
        for figure, box, side in placed:
            self._draw_figure(figure, box, smallest_side if has_one_cell_size else side)
        self._canvas.showPage()
        return smallest_side / mm

    def close(self) -> None:
        """Write the pages to the file."""
        self._canvas.save()

    def _begin_page(self, heading: str) -> float:
        """Draw the heading, if any, and the page's number. Return the top of the room that is left."""
        canvas = self._canvas
        centre = self._width / 2
        top = self._height - _MARGIN
        page_number = str(canvas.getPageNumber())
        self._fonts.draw_centred(canvas, centre, top - _HEADING_BASELINE, heading, _HEADING_FONT_SIZE)
        self._fonts.draw_centred(canvas, centre, _MARGIN / 2, page_number, _PAGE_NUMBER_FONT_SIZE)
        return top - _HEADING_HEIGHT if heading else top

    def _grid(self, places: int, top: float) -> list[_Box]:
        """Divide the page below `top` into this many boxes, whose shorter side is as long as it can be."""
        # With one more gutter, each box takes its own size and one gutter.
        total_width = self._width - 2 * _MARGIN + _GUTTER
        total_height = top - _MARGIN + _GUTTER

        def shorter_side(columns: int) -> float:
            return min(total_width / columns, total_height / ceil(places / columns))

        columns = max(range(1, places + 1), key=shorter_side)
        width = total_width / columns - _GUTTER
        height = total_height / ceil(places / columns) - _GUTTER
        boxes = []
        for place in range(places):
            row, column = divmod(place, columns)
            centre = _MARGIN + column * (width + _GUTTER) + width / 2
            boxes.append(_Box(centre, top - row * (height + _GUTTER), width, height))
        return boxes

    def _wrapped(self, paragraphs: Sequence[str], box: _Box, largest_size: float) -> _Caption:
        """Fit text into a box. Text that is too long even in the smallest font is cut."""
        sizes = largest_size, _SMALLEST_FONT_SIZE
        lines, size = wrap_to_fit(paragraphs, box.width, box.height, sizes, self._fonts.width)
        most_lines = max(1, int(box.height / size / LINE_HEIGHT))
        if len(lines) > most_lines:
            lines = [*lines[: most_lines - 1], "..."]
        return _Caption(lines, size)

    def _draw_caption(self, caption: _Caption, box: _Box) -> None:
        for number, line in enumerate(caption.lines):
            baseline = box.top - caption.size * (1 + LINE_HEIGHT * number)
            self._fonts.draw_centred(self._canvas, box.centre, baseline, line, caption.size)

    def _draw_figure(self, figure: Figure, box: _Box, cell_side: float) -> None:
        canvas = self._canvas
        left = box.centre - cell_side * figure.width / 2
        canvas.saveState()
        canvas.transform(cell_side, 0, 0, cell_side, left, box.top)  # from here on, lengths are in cells
        canvas.setLineCap(_SQUARE_LINE_CAP)
        for part in figure.parts:
            if isinstance(part, Text):
                canvas.setFillColor(part.color)
                self._fonts.draw_centred(canvas, part.middle[0], -part.baseline, part.text, part.size)
            else:
                self._draw_shape(part)
        canvas.restoreState()

    def _draw_shape(self, shape: Shape) -> None:
        canvas = self._canvas
        path = canvas.beginPath()
        for number, (x, y) in enumerate(shape.points):
            if number == 0:
                path.moveTo(x, -y)
            else:
                path.lineTo(x, -y)
        if len(shape.points) > 2:
            path.close()
        if shape.fill:
            canvas.setFillColor(shape.fill)
        if shape.stroke:
            canvas.setStrokeColor(shape.stroke)
            canvas.setLineWidth(shape.weight)
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
