"""How people see a nonogram in a terminal and in print, and how their answers are judged."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridproof.core.result import Result
from gridproof.core.view import View, difficulty_word, size_with_article
from gridproof.models.clue_tools import color_word
from gridproof.models.clues import BLANK, FILLED, MISSING, UNKNOWN, Clue, clue_of, fits, format_clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.nonogram_rules import transposed
from gridproof.models.pictures import picture_rows
from gridproof.models.rules import Grid
from gridproof.models.validation import PuzzleError
from gridproof.output.panels import GAP
from gridproof.utilities.colors import lightness, rgb_of
from gridproof.utilities.wording import plural

if TYPE_CHECKING:
    from gridproof.core.figure import Figure
    from gridproof.core.outcomes import Step

_Palette = Mapping[str, str] | None  # the colour of each key, or None for a terminal without colours

_LONGEST_SIDE_ON_THE_PAGE = 100  # cells, on the web page
_SCORES_OF_LABELS = (200, 500, 1200)  # from which a puzzle is medium, hard and expert

# ANSI codes for the style of text
_BLACK_TEXT = "30"
_WHITE_TEXT = "97"
_YELLOW_BACKGROUND = "43"
_RGB_BACKGROUND = "48;2"
_REVERSE_VIDEO = "7"


class NonogramView(View):
    """Shows nonograms. `View` describes each method."""

    is_printable = True

    # In a terminal

    def describe(self, puzzle: Nonogram, *, from_picture: bool) -> str:
        noun = "nonogram picture" if from_picture else "nonogram"
        return f"{size_with_article(puzzle.width, puzzle.height)} {noun}"

    def puzzle_lines(self, puzzle: Nonogram) -> Iterator[str]:
        row_clues = [" ".join(_clue_words(clue)) for clue in puzzle.rows]
        column_clues = [_clue_words(clue) for clue in puzzle.columns]
        margin = max(map(len, row_clues))
        cell_width = max((len(word) for words in column_clues for word in words), default=1)

        def spaced(cells: Sequence[str]) -> str:
            return " ".join(cell.rjust(cell_width) for cell in cells)

        for height in range(max(map(len, column_clues)), 0, -1):  # counted up from the top of the grid
            numbers = [words[-height] if height <= len(words) else "" for words in column_clues]
            yield f"{'':{margin}}   {spaced(numbers)}"
        yield f"{'':{margin}} +" + "-" * (cell_width + 1) * puzzle.width
        rows = puzzle.givens or [UNKNOWN * puzzle.width] * puzzle.height
        for clue, row in zip(row_clues, rows, strict=True):
            yield f"{clue:>{margin}} | {spaced(row)}"

    def solution_lines(self, puzzle: Nonogram, result: Result, *, color: bool, replay: bool) -> Iterator[str]:
        grids = result.solutions
        palette = puzzle.colors if color else None
        if result.command != "solve" and len(grids) == 2:
            yield from _side_by_side_lines(grids[0], grids[1], palette)
        else:
            for number, grid in enumerate(grids, 1):
                if len(grids) > 1:
                    yield f"solution {number:,}"
                for row in grid:
                    yield "".join(_cell_text(key, mark=None, palette=palette) for key in row)

    def ambiguity_lines(self, puzzle: Nonogram, result: Result, *, color: bool) -> Iterator[str]:
        """Show one solution, and mark the cells in which others differ."""
        solution, common = puzzle.stored_solution() or result.solutions[0], result.ambiguous or ()
        yield from _rows_marking_differences(solution, common, UNKNOWN, puzzle.colors if color else None)
        differing = "".join(common).count(UNKNOWN)
        yield f"The solutions differ in {plural(differing, 'cell')}, marked ?."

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
            yield "".join(
                _cell_text(key, "*" if (y, x) in marked else None, palette) for x, key in enumerate(row, 1)
            )

    # In print

    def figure(self, puzzle: Nonogram, result: Result | None, clues: str) -> "Figure":
        from gridproof.kinds.nonogram.figure import draw_puzzle

        if result is None:
            return draw_puzzle(puzzle, clues)
        return draw_puzzle(puzzle, clues, puzzle.stored_solution() or result.solutions[0], result.ambiguous)

    def booklet_caption(self, puzzle: Nonogram, result: Result) -> list[str]:
        return [] if puzzle.has_standard_rules else super().booklet_caption(puzzle, result)

    def difficulty_label(self, result: Result) -> str | None:
        if not result.difficulty:
            return None
        word = difficulty_word(result.difficulty["score"], _SCORES_OF_LABELS)
        return word if result.grade == "line" else f"{word}, with trial and error"

    def booklet_rules(self, puzzles: Sequence[Nonogram]) -> list[str]:
        from gridproof.kinds.nonogram.rules_text import rules_for

        return [*rules_for(puzzles), *super().booklet_rules(puzzles)]

    def booklet_answer(self, puzzle: Nonogram, solution: Grid) -> tuple["Figure", list[str]]:
        from gridproof.kinds.nonogram.figure import draw_answer

        return draw_answer(puzzle, solution), []

    # A player's answer

    def read_answer(self, content: bytes, puzzle: Nonogram) -> Grid:
        from gridproof.kinds.nonogram.answers import read_grid

        return read_grid(content, puzzle)

    def normalize_answer(self, puzzle: Nonogram, answer: Any, find_example: object) -> Grid:
        return picture_rows(answer, puzzle.inks, puzzle.colors, "the answer")

    def judge_answer(self, puzzle: Nonogram, answer: Sequence[str]) -> tuple[Grid, str | None]:
        """Judge the answer with its undecided cells taken as blank, since a player need not mark blanks."""
        grid = tuple(row.replace(UNKNOWN, BLANK) for row in answer)
        fault = puzzle.fault_in(grid)
        has_right_size = len(grid) == puzzle.height and set(map(len, grid)) == {puzzle.width}
        if not fault or not has_right_size:
            return grid, fault
        wrong_lines = _count_wrong_lines(puzzle, grid)
        verb = "is" if wrong_lines == 1 else "are"
        summary = f"{wrong_lines:,} of {puzzle.height + puzzle.width:,} lines {verb} wrong"
        for y, row in enumerate(answer, 1):
            if UNKNOWN in row:
                x = row.index(UNKNOWN) + 1
                return grid, f"row {y}, column {x} is not decided yet; {summary} or unfinished"
        if wrong_lines == 0:  # every clue is met, so the answer contradicts a given cell
            return grid, fault
        return grid, f"{fault}; {summary}"

    # On the web page

    def require_fit_for_page(self, puzzle: Nonogram) -> None:
        if max(puzzle.width, puzzle.height) > _LONGEST_SIDE_ON_THE_PAGE:
            raise PuzzleError(
                f"the page takes {_LONGEST_SIDE_ON_THE_PAGE} cells a side; the command line takes more"
            )


def _clue_words(clue: Clue) -> list[str]:
    """Return a word for each block, "0" for a blank line, and nothing for a missing clue."""
    return [] if clue == MISSING else format_clue(clue).split()


def _count_wrong_lines(puzzle: Nonogram, grid: Grid) -> int:
    lines = [*grid, *transposed(grid)]
    clues = puzzle.rows + puzzle.columns
    return sum(not fits(clue_of(line), clue) for line, clue in zip(lines, clues, strict=True))


def _side_by_side_lines(first: Grid, second: Grid, palette: _Palette) -> Iterator[str]:
    """Show two solutions, and mark the cells in which they differ."""
    left_rows = _rows_marking_differences(first, second, "*", palette)
    right_rows = _rows_marking_differences(second, first, "*", palette)
    for left, right in zip(left_rows, right_rows, strict=True):
        yield left + GAP + right
    differing = sum(a != b for a, b in zip("".join(first), "".join(second), strict=True))
    yield f"These two solutions differ in {plural(differing, 'cell')}, marked *."


def _rows_marking_differences(grid: Grid, other: Grid, mark: str, palette: _Palette) -> Iterator[str]:
    """Yield the rows of `grid`, with `mark` after each cell that is different in `other`."""
    for row, other_row in zip(grid, other, strict=True):
        yield "".join(
            _cell_text(key, mark if key != other_key else None, palette)
            for key, other_key in zip(row, other_row, strict=True)
        )


def _cell_text(key: str, mark: str | None, palette: _Palette) -> str:
    """Return the two characters that show a cell, its key and its mark, in the cell's colour.

    With a palette, a black cell without a mark is a solid block that shows no key.
    """
    text = key + (mark or " ")
    if palette is None or key == BLANK:
        return text
    if key == UNKNOWN:
        return _styled(text, f"{_BLACK_TEXT};{_YELLOW_BACKGROUND}")
    if key == FILLED:
        return _styled(text if mark else "  ", _REVERSE_VIDEO)
    red, green, blue = rgb_of(palette[key])
    text_color = _BLACK_TEXT if lightness((red, green, blue)) > 0.5 else _WHITE_TEXT
    return _styled(text, f"{text_color};{_RGB_BACKGROUND};{red};{green};{blue}")


def _styled(text: str, ansi_codes: str) -> str:
    return f"\x1b[{ansi_codes}m{text}\x1b[0m"
