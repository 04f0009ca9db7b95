"""A puzzle's `drawing()`, a solution and its ambiguous places, as grids for a terminal or for print."""

from collections.abc import Iterable, Iterator, Sequence
from inspect import signature
from typing import Any, NamedTuple

from gridproof.core.figure import (
    AMBIGUOUS_CELL_COLOR,
    MARGIN,
    THIN_LINE_COLOR,
    Figure,
    Shape,
    Text,
    framed_figure,
)
from gridproof.core.result import Result
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution
from gridproof.models.validation import PuzzleError
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural

_BLACK = "#000000"
_SOLUTION_COLOR = "#1a4fb4"

# Lengths are in cells.
_THIN_LINE_WIDTH = 0.025
_HEAVY_LINE_WIDTH = 0.08
_GAP = 1  # between a drawing and a solution of another shape
_FONT_SIZE = 0.6
_SMALL_FONT_SIZE = 0.26
_WIDEST_TEXT = 0.84
_LONGEST_TEXT = 40  # characters

_Place = tuple[int, int]  # (y, x), from 0


class _Grid(NamedTuple):
    """What is in each cell. The rows may differ in length."""

    rows: Sequence[Sequence[Any]]

    @property
    def cells(self) -> dict[_Place, Any]:
        return {(y, x): item for y, row in enumerate(self.rows) for x, item in enumerate(row)}

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)


def has_drawing(puzzle: Puzzle) -> bool:
    try:
        _drawing_of(puzzle)
    except PuzzleError:
        return False
    return True


def _drawing_of(puzzle: Puzzle) -> _Grid:
    """Return the puzzle's drawing, or raise PuzzleError with what the kind's author has to write."""
    problem = f"a {puzzle.kind} puzzle cannot be drawn"
    method = f"{type(puzzle).__name__}.drawing()"
    missing = PuzzleError(f"{problem}; write the method {method}, which returns rows of short strings")
    try:
        signature(puzzle.drawing).bind()
    except TypeError:  # a kind of an earlier release may use the name for something else
        raise missing from None
    try:
        drawing = puzzle.drawing()
    except NotImplementedError:
        raise missing from None
    rows = list(drawing) if isinstance(drawing, Iterable) and not isinstance(drawing, str) else [None]
    if not all(isinstance(row, Iterable) for row in rows):
        raise PuzzleError(f"{problem}; {method} must return rows of short strings")
    return _Grid([[_text_of(item) for item in row or ()] for row in rows])


def _is_a_grid(solution: Solution) -> bool:
    """Tell whether a solution has rows. Among ambiguous places, a row that some solutions lack is None."""
    rows = [row for row in solution if row is not None]
    return bool(rows) and all(isinstance(row, str | tuple) for row in rows)


def _grid_of(solution: Solution) -> _Grid:
    """Return a solution's rows. One that has none is a single row."""
    return _Grid(
        [(None,) if row is None else row for row in solution] if _is_a_grid(solution) else [solution]
    )


def _text_of(item: object) -> str:
    """Return what is printed in a cell. True and False are a filled cell and a blank one."""
    if item is None or item is False:
        return ""
    if isinstance(item, tuple):
        return ",".join(map(str, item))
    return "#" if item is True else str(item)


def _marked_places(result: Result) -> set[_Place]:
    """Return the cells of `result.ambiguous` that hold a mark, and not a solution's own ? or None."""
    common = _grid_of(result.ambiguous or ()).cells.items()
    return {place for solution in result.solutions for place, _ in common - _grid_of(solution).cells.items()}


# In a terminal


def drawing_lines(puzzle: Puzzle) -> Iterator[str]:
    """Yield the drawing in aligned columns, with a dot for an empty cell."""
    rows = [[printable(text) or "." for text in row] for row in _drawing_of(puzzle).rows]
    width = max((len(text) for row in rows for text in row), default=0)
    for row in rows:
        yield printable(" ".join(text.rjust(width) for text in row))


def ambiguity_lines(result: Result) -> Iterator[str]:
    """Yield `result.ambiguous` as a solution is printed, and say how many of its cells are marked."""
    marked = _marked_places(result)
    mark_count = 0
    for y, row in enumerate(_grid_of(result.ambiguous or ()).rows):
        words = [_with_marks(item) if (y, x) in marked else str(item) for x, item in enumerate(row)]
        mark_count += sum(word.count("?") for x, word in enumerate(words) if (y, x) in marked)
        yield printable(row if isinstance(row, str) else " ".join(words))
    noun = "cell" if mark_count == len(marked) else "place"
    yield f"The solutions differ in {plural(mark_count, noun)}, marked ?."


def _with_marks(item: object) -> str:
    """Write a marked cell. In a string or a list, keep the parts on which the solutions agree."""
    if isinstance(item, tuple):
        return f"({', '.join(map(_with_marks, item))})"
    return "?" if item is None else str(item)


# In print


def draw(puzzle: Puzzle, result: Result | None) -> Figure:
    """Draw the puzzle, with the result's first solution and its ambiguous cells if there is a result.

    A solution of the drawing's shape is written into it, and any other stands beside it. A solution that is a
    grid needs no drawing.
    """
    solution = result.solutions[0] if result else ()
    needs_drawing = has_drawing(puzzle) or not _is_a_grid(solution)
    drawing = _drawing_of(puzzle) if needs_drawing else _Grid([])
    answer = _grid_of(result.ambiguous or solution) if result else _Grid([])
    is_beside = bool(drawing.cells and answer.cells) and drawing.cells.keys() != answer.cells.keys()
    answer_left = drawing.width + _GAP if is_beside else 0
    width = max(1, drawing.width, answer_left + answer.width)
    figure, top = framed_figure(puzzle, width, max(1, len(drawing.rows), len(answer.rows)))

    regions = _Grid(puzzle.drawing_regions()).cells
    clues = drawing.cells
    painter = _Painter(figure, MARGIN, top)
    if is_beside or not answer.cells:
        for place, text in clues.items():
            painter.write(place, text, _BLACK)
        painter.rule({place: regions.get(place) for place in clues})
        painter = _Painter(figure, MARGIN + answer_left, top)
        clues, regions = {}, {}
    if result:
        painter.write_answer(answer.cells, clues, _marked_places(result), _grid_of(solution).cells)
        painter.rule({place: regions.get(place) for place in answer.cells})
    return figure


class _Painter:
    """Adds one grid to a figure. The grid's top left corner is at (left, top)."""

    def __init__(self, figure: Figure, left: float, top: float) -> None:
        self._figure = figure
        self._left = left
        self._top = top

    def write_answer(
        self,
        answer: dict[_Place, Any],
        clues: dict[_Place, str],
        marked: set[_Place],
        solution: dict[_Place, Any],
    ) -> None:
        """Fill in the cells. A clue that says something else moves to the top of its cell.

        A marked cell is highlighted, and has its value in one solution below the mark.
        """
        for place, item in answer.items():
            y, x = place
            clue, text = clues.get(place, ""), _text_of(item)
            if place in marked:
                self._figure.box(self._left + x, self._top + y, 1, 1, AMBIGUOUS_CELL_COLOR)
                self.write(
                    place, _text_of(solution.get(place)), _SOLUTION_COLOR, _SMALL_FONT_SIZE, depth=0.83
                )
                text = "?"
            if _is_blank(clue):
                self.write(place, text, _SOLUTION_COLOR, _FONT_SIZE * (0.7 if place in marked else 1))
            elif text == clue or (_is_blank(text) and place not in marked):
                self.write(place, clue, _BLACK)
            else:
                self.write(place, clue, _BLACK, _SMALL_FONT_SIZE, depth=0.18)
                self.write(place, text, _SOLUTION_COLOR, 0.7 * _FONT_SIZE, depth=0.54)

    def write(
        self, place: _Place, text: str, color: str, size: float = _FONT_SIZE, depth: float = 0.5
    ) -> None:
        """Write text in a cell, small enough to fit. Its middle is `depth` below the cell's top."""
        text = "".join(char if char.isprintable() else " " for char in text).strip()
        if len(text) > _LONGEST_TEXT:
            text = text[: _LONGEST_TEXT - 3] + "..."
        if text:
            y, x = place
            ems = sum(0.7 if char.isascii() and char not in "MWmw@%#&+<=>^~" else 1 for char in text)
            middle = (self._left + x + 0.5, self._top + y + depth)
            self._figure.parts.append(Text(middle, text, min(size, _WIDEST_TEXT / ems), color))

    def rule(self, regions: dict[_Place, object]) -> None:
        """Outline each cell, with heavy lines around the grid and between its regions."""
        for y, x in regions:
            left, top = self._left + x, self._top + y
            corners = [(left, top), (left + 1, top), (left + 1, top + 1), (left, top + 1)]
            self._figure.parts.append(Shape(corners, stroke=THIN_LINE_COLOR, weight=_THIN_LINE_WIDTH))
        heavy = set()  # each line's start, and how far it runs down and to the right
        for (y, x), region in regions.items():
            for neighbour, line in (
                ((y - 1, x), (y, x, 0, 1)),
                ((y + 1, x), (y + 1, x, 0, 1)),
                ((y, x - 1), (y, x, 1, 0)),
                ((y, x + 1), (y, x + 1, 1, 0)),
            ):
                if neighbour not in regions or regions[neighbour] != region:
                    heavy.add(line)
        for y, x, down, right in sorted(heavy):  # boxes, since lines leave notches in a PNG's corners
            left, top = self._left + x - _HEAVY_LINE_WIDTH / 2, self._top + y - _HEAVY_LINE_WIDTH / 2
            self._figure.box(left, top, right + _HEAVY_LINE_WIDTH, down + _HEAVY_LINE_WIDTH, _BLACK)


def _is_blank(text: str) -> bool:
    """Tell whether a cell's text is one of the usual signs for an empty cell."""
    return text.strip() in ("", ".", "?")
