"""A booklet: perhaps a cover and the rules, then numbered puzzles, and their answers at the back."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import BinaryIO, NamedTuple

from gridproof.core.figure import title_of
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.output.fonts import Fonts
from gridproof.output.pdf import Panel, PdfDocument
from gridproof.output.settings import PrintSettings
from gridproof.output.sheet import texts_of
from gridproof.system.watchdog import restart_limits
from gridproof.utilities.errors import UsageError
from gridproof.utilities.wording import plural

_MOST_ON_A_PAGE = 24
_ANSWERS_ON_A_PAGE = 12
# The sides of cells, in millimetres.
_LARGEST_CELL = 12
_LARGEST_CELL_OF_AN_ANSWER = 8
_SMALLEST_CELL_TO_FILL_IN = 2.5
# The sizes of captions, in points.
_PUZZLE_CAPTION = 13
_ANSWER_CAPTION = 8

_TOO_SMALL = f"its cells are printed under {_SMALLEST_CELL_TO_FILL_IN} mm wide, which is small to fill in"
_DOUBTS = {
    Verdict.MULTIPLE: "is not unique, and its answer is only one of several",
    Verdict.NONE: "has no solution",
    Verdict.UNDECIDED: "is not known to be unique",
}


class _Numbered(NamedTuple):
    number: int  # from 1
    puzzle: Puzzle
    result: Result


class Booklet:
    """A PDF of puzzles.

    If `settings.show` is "puzzle", the puzzles are drawn unsolved and without titles, and answer pages
    follow. Otherwise they are drawn solved and with their titles, and there are no answer pages.
    """

    def __init__(self, settings: PrintSettings) -> None:
        self._settings = settings
        self._fonts = Fonts(settings.font)
        self._per_page = settings.per_page or 1  # the default is one puzzle on a page
        if not 1 <= self._per_page <= _MOST_ON_A_PAGE:
            raise UsageError(f"a page takes 1 to {_MOST_ON_A_PAGE} puzzles, not {settings.per_page!r}")
        self.warnings: dict[int, list[str]] = {}  # by a puzzle's number
        self.general_warnings: list[str] = []  # about the cover and the rules

    def lay_out(self, checked: Sequence[tuple[Puzzle, Result]], file: BinaryIO) -> None:
        """Draw the pages for these puzzles with their results. Time and memory limits are per page.

        This fills in the warnings. Nothing reaches `file` until `close` is called.
        """
        title = self._settings.title
        self._document = PdfDocument(
            file, (self._settings.paper or "a4").lower(), self._fonts, title or "Puzzles"
        )
        if title:
            self._add_cover_and_rules(title, [puzzle for puzzle, _ in checked])
        puzzles = [_Numbered(number, puzzle, result) for number, (puzzle, result) in enumerate(checked, 1)]
        for page in _pages(puzzles, self._per_page):
            panels = list(map(self._puzzle_panel, page))
            cell_side = self._document.add_page(
                panels, self._per_page, _LARGEST_CELL, _PUZZLE_CAPTION, has_one_cell_size=True
            )
            for numbered, panel in zip(page, panels, strict=True):
                self.warnings[numbered.number] = list(self._warnings_about(numbered, panel, cell_side))
        if self._settings.show == "puzzle":
            for page in _pages(puzzles, _ANSWERS_ON_A_PAGE):
                panels = list(map(_answer_panel, page))
                self._document.add_page(
                    panels, _ANSWERS_ON_A_PAGE, _LARGEST_CELL_OF_AN_ANSWER, _ANSWER_CAPTION, "Answers"
                )
                for (number, puzzle, _), panel in zip(page, panels, strict=True):
                    if warning := self._fonts.warning_about(texts_of(puzzle, panel.figure)["drawing"]):
                        self.warnings[number].append(f"in the answer of puzzle {number}, {warning}")

    def close(self) -> None:
        """Write the pages to the file, which stays open. `lay_out` must have been called first."""
        self._document.close()

    def _add_cover_and_rules(self, title: str, puzzles: Sequence[Puzzle]) -> None:
        by_kind: dict[str, list[Puzzle]] = {}
        for puzzle in puzzles:
            by_kind.setdefault(puzzle.kind, []).append(puzzle)
        sections = {}
        for kind, its_puzzles in by_kind.items():
            view = view_of(its_puzzles[0])
            if paragraphs := view.booklet_rules(its_puzzles):
                sections[view.game_name(its_puzzles[0])] = paragraphs
            else:
                model = type(its_puzzles[0]).__name__
                self.general_warnings.append(
                    f"the rules of {kind} are missing; write them as the docstring of {model}"
                )
        for place, text in {"booklet's title": title, "rules": " ".join(chain(*sections.values()))}.items():
            if warning := self._fonts.warning_about(text):
                self.general_warnings.append(f"in the {place}, {warning}")
        self._document.add_cover(title, plural(len(puzzles), "puzzle"))
        if sections:
            self._document.add_text("Rules", sections)

    def _puzzle_panel(self, numbered: _Numbered) -> Panel:
        number, puzzle, result = numbered
        view = view_of(puzzle)
        if self._settings.show == "puzzle":
            puzzle = puzzle.replace(name=None, author=None)  # a title gives the picture away
            figure = view.figure(puzzle, None, self._settings.clues)  # without a result, it is unsolved
        else:
            figure = view.figure(puzzle, result if result.solutions else None, self._settings.clues)
        label = view.difficulty_label(result)
        heading = f"{number} \N{MIDDLE DOT} {label}" if label else str(number)
        return Panel(figure, [heading, *view.booklet_caption(puzzle, result)])

    def _warnings_about(self, numbered: _Numbered, panel: Panel, cell_side: float) -> Iterator[str]:
        number, puzzle, result = numbered
        # `result.clicks` is a click puzzle's proved minimum. Such a puzzle need not be unique, because any
        # solution of that length is a right answer.
        if result.verdict in _DOUBTS and not result.clicks:
            doubt = f"puzzle {number} {_DOUBTS[result.verdict]}"
            yield f"{doubt}: {result.reason}" if result.reason else doubt
        for what, text in texts_of(puzzle, panel.figure).items():
            if warning := self._fonts.warning_about(text):
                yield f"in the {what} of puzzle {number}, {warning}"
        if cell_side < _SMALLEST_CELL_TO_FILL_IN:
            yield _TOO_SMALL + ("; fewer on a page would help" if self._per_page > 1 else "")


def _answer_panel(numbered: _Numbered) -> Panel:
    number, puzzle, result = numbered
    title = title_of(puzzle)
    heading = f"{number}. {title}" if title else str(number)
    solution = puzzle.stored_solution()
    if not solution and not result.solutions:
        remark = "It has no solution." if result.verdict is Verdict.NONE else "No solution was found."
        return Panel(figure=None, caption=[heading, remark])
    figure, words = view_of(puzzle).booklet_answer(puzzle, solution or result.solutions[0])
    return Panel(figure, [heading, *words])


def _pages(puzzles: Sequence[_Numbered], per_page: int) -> Iterator[Sequence[_Numbered]]:
    """Yield the puzzles of each page, and start the time and memory limits afresh before each."""
    for first in range(0, len(puzzles), per_page):
        restart_limits()
        yield puzzles[first : first + per_page]
