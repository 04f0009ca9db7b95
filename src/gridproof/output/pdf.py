"""Figures on the pages of a PDF, as vectors. Lengths are in points."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import Any, BinaryIO, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gridproof.core.figure import Figure, Shape, Text
from gridproof.output.lettering import Lettering
from gridproof.output.settings import PAPERS

_MARGIN, _GUTTER, _HEADING_HEIGHT = 15 * mm, 6 * mm, 12 * mm
_LEADING, _SMALLEST_TYPE = 1.25, 3


class Panel(NamedTuple):
    figure: Figure | None
    caption: Sequence[str]  # its paragraphs, which stand above it


class Book:
    def __init__(self, file: BinaryIO, paper: str, lettering: Lettering) -> None:
        self._width, self._height = (side * mm for side in PAPERS[paper])
        self._lettering = lettering
        font: Any = lettering.usual_font  # or a font that is not embedded would be named
        self._canvas = Canvas(file, (self._width, self._height), invariant=True, initialFontName=font)
        self._canvas.setTitle("Puzzles")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("gridproof")

    def add_page(
        self, panels: Sequence[Panel], places: int, largest_cell: float, type_size: float, heading: str = ""
    ) -> list[float]:
        """The page is cut into so many `places`.

        Returns each panel's size of a cell; that is in millimetres.
        """
        canvas, top = self._canvas, self._height - _MARGIN - _HEADING_HEIGHT * bool(heading)
        self._lettering.centred(canvas, self._width / 2, self._height - _MARGIN - 14, heading, 16)
        self._lettering.centred(canvas, self._width / 2, _MARGIN / 2, str(canvas.getPageNumber()), 9)
        room = self._width - 2 * _MARGIN + _GUTTER, top - _MARGIN + _GUTTER
        columns = max(range(1, places + 1), key=lambda n: min(room[0] / n, room[1] / ceil(places / n)))
        width, height = room[0] / columns - _GUTTER, room[1] / ceil(places / columns) - _GUTTER
        cells = []
        for place, (figure, caption) in enumerate(panels):
            middle = _MARGIN + place % columns * (width + _GUTTER) + width / 2
            upper = top - place // columns * (height + _GUTTER)
            taken = self._caption(caption, middle, upper, (width, height / 2), type_size)
            scale = (
                min(largest_cell * mm, width / figure.width, (height - taken) / figure.height)
                if figure
                else 0
            )
            if figure:
                self._draw(figure, middle - scale * figure.width / 2, upper - taken, scale)
            cells.append(scale / mm)
        canvas.showPage()
        return cells

    def close(self) -> None:
        self._canvas.save()

    def _caption(
        self, caption: Sequence[str], middle: float, top: float, room: tuple[float, float], size: float
    ) -> float:
        """In type as small as it takes to fit the room. Returns its height."""
        while True:
            lines = [line for text in caption for line in wrap(text, max(1, int(room[0] / size / 0.6)))]
            widest = max((self._lettering.width(line, size) for line in lines), default=0)
            if size < _SMALLEST_TYPE or (widest <= room[0] and len(lines) * size * _LEADING <= room[1]):
                break
            size *= 0.9
        lines = (
            lines
            if len(lines) <= (most := max(1, int(room[1] / size / _LEADING)))
            else [*lines[: most - 1], "..."]
        )
        for number, line in enumerate(lines):
            self._lettering.centred(self._canvas, middle, top - size * (1 + _LEADING * number), line, size)
        return len(lines) * size * _LEADING

    def _draw(self, figure: Figure, left: float, top: float, scale: float) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.transform(scale, 0, 0, scale, left, top)
        canvas.setLineCap(2)
        for part in figure.parts:
            if isinstance(part, Text):
                canvas.setFillColor(part.color)
                self._lettering.centred(canvas, part.middle[0], -part.baseline, part.text, part.size)
            else:
                self._shape(part)
        canvas.restoreState()

    def _shape(self, shape: Shape) -> None:
        canvas, path = self._canvas, self._canvas.beginPath()
        for number, (x, y) in enumerate(shape.points):
            (path.lineTo if number else path.moveTo)(x, -y)
        if len(shape.points) > 2:
            path.close()
        if shape.fill:
            canvas.setFillColor(shape.fill)
        if shape.stroke:
            canvas.setStrokeColor(shape.stroke)
            canvas.setLineWidth(shape.weight)
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
