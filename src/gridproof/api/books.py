"""A booklet: numbered puzzles, and their answers at the back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple, TypeVar

from gridproof.batch.jobs import Done, jobs_for
from gridproof.batch.runner import in_order
from gridproof.core.question import Question
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Undecided, Verdict
from gridproof.core.watchdog import next_puzzle, within_limits
from gridproof.drawing.book import Book, Panel
from gridproof.drawing.lettering import Lettering
from gridproof.drawing.settings import ORDERS, PAPERS
from gridproof.drawing.sheet import title_of
from gridproof.formats.sources import Entry
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError

T = TypeVar("T")

_ANSWERS_ON_A_PAGE, _MOST_ON_A_PAGE = 12, 24
_LARGEST_CELL, _LARGEST_IN_AN_ANSWER, _SMALLEST_TO_FILL_IN = 12, 8, 2.5  # in millimetres
_TOO_SMALL = f"its cells are printed under {_SMALLEST_TO_FILL_IN} mm wide, which is small to fill in"
_DOUBTS = {
    Verdict.MULTIPLE: "is not unique, and its answer is only one of several",
    Verdict.NONE: "has no solution",
    Verdict.UNDECIDED: "is not known to be unique",
}


class Printed(NamedTuple):
    number: int  # from 1
    puzzle: Puzzle
    result: Result


class Booklet:
    """If `show` is not "puzzle", each is printed with its title and its solution, and no answers follow."""

    def __init__(
        self,
        show: str,
        clues: str,
        paper: str | None,
        per_page: int | None,
        order: str | None,
        font: str | None,
    ) -> None:
        self._show, self._clues, self._lettering = show, clues, Lettering(font)
        self._paper, self._per_page, self._order = (paper or "a4").lower(), per_page or 1, order or ORDERS[0]
        for what, choice, choices in ("paper", self._paper, PAPERS), ("order", self._order, ORDERS):
            if choice not in choices:
                raise ValueError(f"the {what} must be {' or '.join(choices)}, not {choice!r}")
        if not 1 <= self._per_page <= _MOST_ON_A_PAGE:
            raise ValueError(f"a page takes 1 to {_MOST_ON_A_PAGE} puzzles, not {per_page!r}")
        self._warnings: dict[int, list[str]] = {}

    def checked(
        self,
        entries: Iterable[Entry],
        question: Question,
        progress: Callable[[list[Done]], None] = lambda done: None,
    ) -> tuple[list[Printed], list[Result]]:
        """The puzzles in the order of the book, and the results of what cannot be in it."""
        question = question.replace(grade=self._order == "difficulty", ambiguity=self._show == "ambiguity")
        found, left_out = [], []
        for job, result in in_order(jobs_for(entries, question), question, progress=progress):
            if not isinstance(job.puzzle, Puzzle):
                left_out.append(result)
            elif not view_of(job.puzzle).is_printable:
                left_out.append(
                    result.replace(
                        verdict=Verdict.INVALID, reason=f"a {result.kind} puzzle cannot be printed"
                    )
                )
            else:
                found.append((job.puzzle, result))
        if not found and left_out and left_out[0].verdict is Verdict.UNDECIDED:
            raise Undecided(f"{left_out[0].source}: {left_out[0].reason}", cause=left_out[0].cause)
        if not found:
            raise PuzzleError(
                f"{left_out[0].source or 'puzzle'}: {left_out[0].reason}"
                if left_out
                else "there is no puzzle"
            )
        if self._order == "difficulty":
            found.sort(key=lambda pair: _difficulty(pair[1]))
        return [Printed(number, *pair) for number, pair in enumerate(found, 1)], left_out

    def write(self, puzzles: Sequence[Printed], file: BinaryIO, question: Question) -> list[Result]:
        """Their results, each with the warnings about its print. The limits are for each page."""
        book = Book(file, self._paper, self._lettering)
        self._warnings = {each.number: list(self._doubts(each)) for each in puzzles}
        within_limits(lambda: self._add_pages(book, puzzles), question.time_limit, question.memory_limit)
        book.close()
        return [
            each.result.replace(warnings=(*each.result.warnings, *self._warnings[each.number]))
            for each in puzzles
        ]

    def _add_pages(self, book: Book, puzzles: Sequence[Printed]) -> None:
        for page in _in_runs(puzzles, self._per_page):
            cells = book.add_page(list(map(self._question, page)), self._per_page, _LARGEST_CELL, 13)
            for each, cell in zip(page, cells, strict=True):
                self._warnings[each.number] += [_TOO_SMALL] * (cell < _SMALLEST_TO_FILL_IN)
        for page in _in_runs(puzzles, _ANSWERS_ON_A_PAGE) if self._show == "puzzle" else ():
            book.add_page(list(map(_answer, page)), _ANSWERS_ON_A_PAGE, _LARGEST_IN_AN_ANSWER, 8, "Answers")

    def _question(self, printed: Printed) -> Panel:
        number, puzzle, result = printed
        view, is_solved = view_of(puzzle), self._show != "puzzle" and bool(result.solutions)
        if self._show == "puzzle":  # a title gives the picture away
            puzzle = puzzle.replace(name=None, author=None)
        return Panel(
            view.figure(puzzle, result if is_solved else None, self._clues),
            [str(number), *view.task(puzzle, result)],
        )

    def _doubts(self, printed: Printed) -> Iterator[str]:
        number, puzzle, result = printed
        if result.verdict in _DOUBTS and not result.clicks:  # a level may have many shortest solutions
            yield ": ".join(filter(None, [f"puzzle {number} {_DOUBTS[result.verdict]}", result.reason]))
        for what, text in ("title", title_of(puzzle)), ("copyright", puzzle.copyright):
            if trouble := self._lettering.trouble_with(text or ""):
                yield f"in the {what} of puzzle {number}, {trouble}"


def _answer(printed: Printed) -> Panel:
    number, puzzle, result = printed
    heading = f"{number}. {title_of(puzzle)}".removesuffix(". ")
    if (
        not (solution := puzzle.stored_solution() or next(iter(result.solutions), None))
        and not result.solutions
    ):
        return Panel(
            None,
            [heading, "It has no solution." if result.verdict is Verdict.NONE else "No solution was found."],
        )
    figure, words = view_of(puzzle).answer(puzzle, solution or ())
    return Panel(figure, [heading, *words])


def _difficulty(result: Result) -> tuple[bool, str, float]:
    """Kinds cannot be compared, so each comes by itself. What has no score comes last."""
    score = result.difficulty["score"] if result.difficulty else result.clicks
    return score is None, str(result.kind), score or 0


def _in_runs(items: Sequence[T], length: int) -> Iterator[Sequence[T]]:
    for first in range(0, len(items), length):
        next_puzzle()
        yield items[first : first + length]
