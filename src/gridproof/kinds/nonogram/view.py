"""Nonograms in a terminal."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridproof.core.result import Result, Verdict
from gridproof.core.view import View
from gridproof.models.clues import BLANK, FILLED, MISSING, UNKNOWN, clue_of, color_word, fits, spelled
from gridproof.models.nonogram import Nonogram, rgb_of, transposed
from gridproof.models.pictures import picture_rows
from gridproof.models.puzzle import Grid
from gridproof.models.validation import PuzzleError
from gridproof.output.panels import GAP
from gridproof.utilities.colors import lightness
from gridproof.utilities.wording import plural

if TYPE_CHECKING:
    from gridproof.core.figure import Figure
    from gridproof.core.outcomes import Step

_MOST_SIDE_ON_THE_PAGE = 100


class NonogramView(View):
    is_printable = True

    def puzzle_lines(self, puzzle: Nonogram) -> Iterator[str]:
        rows, columns = (
            [spelled(clue).split() * (clue != MISSING) for clue in side]
            for side in (puzzle.rows, puzzle.columns)
        )
        margin = max(len(" ".join(words)) for words in rows)
        width = max(len(word) for words in [["?"], *columns] for word in words)
        for depth in range(max(map(len, columns)), 0, -1):
            numbers = (words[-depth] if depth <= len(words) else "" for words in columns)
            yield " " * (margin + 3) + " ".join(number.rjust(width) for number in numbers)
        yield " " * (margin + 1) + "+" + "-" * (width + 1) * puzzle.width
        for words, cells in zip(rows, puzzle.givens or [UNKNOWN * puzzle.width] * puzzle.height, strict=True):
            yield f"{' '.join(words):>{margin}} | {' '.join(cell.rjust(width) for cell in cells)}"

    def solution_lines(self, puzzle: Nonogram, result: Result, *, color: bool, replay: bool) -> Iterator[str]:
        grids = result.solutions
        palette = puzzle.colors if color else None
        if result.ambiguous and result.verdict is Verdict.MULTIPLE:
            for row, common in zip(puzzle.stored_solution() or grids[0], result.ambiguous, strict=True):
                yield "".join(
                    _cell(key, UNKNOWN * (key != other), palette)
                    for key, other in zip(row, common, strict=True)
                )
            in_doubt = "".join(result.ambiguous).count(UNKNOWN)
            yield f"The solutions differ in {plural(in_doubt, 'cell')}, marked ?."
            return
        if result.command != "solve" and len(grids) == 2:
            first, second = grids
            yield from map(
                GAP.join, zip(_rows(first, second, palette), _rows(second, first, palette), strict=True)
            )
            differing = sum(a != b for a, b in zip("".join(first), "".join(second), strict=True))
            yield f"These two solutions differ in {plural(differing, 'cell')}, marked *."
            return
        for number, grid in enumerate(grids, 1):
            if len(grids) > 1:
                yield f"solution {number:,}"
            yield from _rows(grid, grid, palette)

    def step_lines(self, puzzle: Nonogram, step: "Step") -> Iterator[str]:
        yield f"before  {' '.join(step.before)}"
        yield f"after   {' '.join(step.after)}"
        for key in sorted({key for _, key in step.ruled_out}):
            places = ", ".join(str(place) for place, other in step.ruled_out if other == key)
            yield f"not {color_word(key)}: {places}"

    def picture_lines(
        self, puzzle: Nonogram, grid: Grid, marked: Container[tuple[int, int]], color: bool
    ) -> Iterator[str]:
        palette = puzzle.colors if color else None
        for y, row in enumerate(grid, 1):
            yield "".join(_cell(key, "*" * ((y, x) in marked), palette) for x, key in enumerate(row, 1))

    def figure(self, puzzle: Nonogram, result: Result | None, clues: str) -> "Figure":
        from gridproof.kinds.nonogram.figure import figure_of

        if result is None:
            return figure_of(puzzle, None, None, clues)
        return figure_of(puzzle, puzzle.stored_solution() or result.solutions[0], result.ambiguous, clues)

    def answer(self, puzzle: Nonogram, solution: Grid) -> tuple["Figure", list[str]]:
        from gridproof.kinds.nonogram.figure import answer_of

        return answer_of(puzzle, solution), []

    def answer_in(self, content: bytes, puzzle: Nonogram) -> Grid:
        from gridproof.kinds.nonogram.answers import grid_in

        return grid_in(content, puzzle)

    def understood(self, puzzle: Nonogram, answer: Any, find_example: object) -> Grid:
        return picture_rows(answer, puzzle.inks, puzzle.colors, "the answer")

    def judged(self, puzzle: Nonogram, answer: Sequence[str]) -> tuple[Grid, str | None]:
        """Once every filled cell is marked, a player need not mark the blanks."""
        grid = tuple(row.replace(UNKNOWN, BLANK) for row in answer)
        fault = puzzle.fault_in(grid)
        if not fault or len(grid) != puzzle.height or set(map(len, grid)) != {puzzle.width}:
            return grid, fault
        lines = zip([*grid, *transposed(grid)], puzzle.rows + puzzle.columns, strict=True)
        wrong = sum(not fits(clue_of(cells), clue) for cells, clue in lines)
        amount = f"{wrong:,} of {puzzle.height + puzzle.width:,} lines {'is' if wrong == 1 else 'are'}"
        for y, row in enumerate(answer, 1):
            if UNKNOWN in row:
                cell = f"row {y}, column {row.index(UNKNOWN) + 1}"
                return (
                    grid,
                    f"{cell} is not decided yet; {amount} wrong or unfinished",
                )
        return grid, f"{fault}; {amount} wrong" if wrong else fault

    def require_fit_for_page(self, puzzle: Nonogram) -> None:
        if max(puzzle.width, puzzle.height) > _MOST_SIDE_ON_THE_PAGE:
            raise PuzzleError(
                f"the page takes {_MOST_SIDE_ON_THE_PAGE} cells a side; the command line takes more"
            )


def _rows(grid: Grid, other: Grid, palette: Mapping[str, str] | None) -> Iterator[str]:
    for row, other_row in zip(grid, other, strict=True):
        yield "".join(
            _cell(cell, "*" * (cell != twin), palette) for cell, twin in zip(row, other_row, strict=True)
        )


def _cell(key: str, mark: str, palette: Mapping[str, str] | None) -> str:
    text = key + (mark or " ")
    if palette is None or key == BLANK:
        return text
    if key == UNKNOWN:
        return f"\x1b[30;43m{text}\x1b[0m"
    if key == FILLED:
        return f"\x1b[7m{text if mark else '  '}\x1b[0m"
    red, green, blue = rgb_of(palette[key])
    ink = 30 if lightness((red, green, blue)) > 0.5 else 97
    return f"\x1b[{ink};48;2;{red};{green};{blue}m{text}\x1b[0m"
