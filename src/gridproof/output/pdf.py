"""Writing figures on the pages of a PDF, as vectors.

Lengths are in points. A page's origin is at its bottom left, so y runs upwards, unlike a figure's.
"""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import Any, BinaryIO, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gridproof.core.figure import Figure, Shape, Text
from gridproof.output.fonts import Fonts
from gridproof.output.settings import PAPERS

_MARGIN = 15 * mm
_GUTTER = 6 * mm  # between two panels
_HEADING_HEIGHT = 12 * mm
_HEADING_BASELINE = 14  # below the margin
_HEADING_FONT_SIZE = 16
_PAGE_NUMBER_FONT_SIZE = 9
_SMALLEST_FONT_SIZE = 3

# These three are factors of the font size.
_LINE_HEIGHT = 1.25
_CHARACTER_WIDTH = 0.6  # on average
_SHRINK_FACTOR = 0.9  # for a caption that does not fit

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


class PdfDocument:
    """A PDF with numbered pages of panels. Nothing is written to the file until it is closed."""

    def __init__(self, file: BinaryIO, paper: str, fonts: Fonts) -> None:
        self._width, self._height = (side * mm for side in PAPERS[paper])
        self._fonts = fonts
        # Without an initial font, ReportLab would name one that is not embedded. The annotation is `Any`
        # because ReportLab's type stubs declare the font's name as a number.
        initial_font: Any = fonts.default_font
        # `invariant` fixes the date and the identifier, so that the same pages always give the same bytes.
        self._canvas = Canvas(file, (self._width, self._height), invariant=True, initialFontName=initial_font)
        self._canvas.setTitle("Puzzles")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("gridproof")

    def add_page(
        self, panels: Sequence[Panel], places: int, largest_cell: float, font_size: float, heading: str = ""
    ) -> list[float]:
        """Add a page with room for `places` panels, and return the side of a cell in each panel.

        Those sides, and their upper limit `largest_cell`, are in millimetres. `font_size` is for captions.
        A panel without a figure gives a side of 0.
        """
        canvas = self._canvas
        centre = self._width / 2
        top = self._height - _MARGIN
        page_number = str(canvas.getPageNumber())
        self._fonts.draw_centred(canvas, centre, top - _HEADING_BASELINE, heading, _HEADING_FONT_SIZE)
        self._fonts.draw_centred(canvas, centre, _MARGIN / 2, page_number, _PAGE_NUMBER_FONT_SIZE)
        if heading:
            top -= _HEADING_HEIGHT

        cell_sides = []
        for panel, box in zip(panels, self._grid(places, top), strict=False):  # a page need not be full
            cell_sides.append(self._draw_panel(panel, box, largest_cell * mm, font_size) / mm)
        canvas.showPage()
        return cell_sides

    def close(self) -> None:
        """Write the pages to the file."""
        self._canvas.save()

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

    def _draw_panel(self, panel: Panel, box: _Box, largest_cell: float, font_size: float) -> float:
        """Draw a panel, of which the caption takes at most half. Return a cell's side, or 0 if no figure."""
        caption_height = self._draw_caption(panel.caption, box._replace(height=box.height / 2), font_size)
        figure = panel.figure
        if figure is None:
            return 0
        cell_side = min(largest_cell, box.width / figure.width, (box.height - caption_height) / figure.height)
        left = box.centre - cell_side * figure.width / 2
        self._draw_figure(figure, left, box.top - caption_height, cell_side)
        return cell_side

    def _draw_caption(self, caption: Sequence[str], box: _Box, largest_size: float) -> float:
        """Draw a caption at the top of a box, and return its height. A caption that cannot fit is cut."""
        lines, size = self._wrap_to_fit(caption, box, largest_size)
        most_lines = max(1, int(box.height / size / _LINE_HEIGHT))
        if len(lines) > most_lines:
            lines = [*lines[: most_lines - 1], "..."]
        for number, line in enumerate(lines):
            baseline = box.top - size * (1 + _LINE_HEIGHT * number)
            self._fonts.draw_centred(self._canvas, box.centre, baseline, line, size)
        return len(lines) * size * _LINE_HEIGHT

    def _wrap_to_fit(self, paragraphs: Sequence[str], box: _Box, size: float) -> tuple[list[str], float]:
        """Shrink the font until the wrapped text fits the box, or is tiny. Return the lines and the size."""
        while True:
            line_length = max(1, int(box.width / size / _CHARACTER_WIDTH))
            lines = [line for paragraph in paragraphs for line in wrap(paragraph, line_length)]
            width = max((self._fonts.width(line, size) for line in lines), default=0)
            height = len(lines) * size * _LINE_HEIGHT
            if size < _SMALLEST_FONT_SIZE or (width <= box.width and height <= box.height):
                return lines, size
            size *= _SHRINK_FACTOR

    def _draw_figure(self, figure: Figure, left: float, top: float, cell_side: float) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.transform(cell_side, 0, 0, cell_side, left, top)  # from here on, lengths are in cells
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
