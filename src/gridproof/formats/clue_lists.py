"""Two plain lists of clues, one clue a line, under a size. `.mk`, `.nin` and `.cwd` differ in little else."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, groupby, product

from gridproof.formats.clue_text import clues_on, side_of
from gridproof.formats.consistency import is_consistent
from gridproof.formats.document import Document, Line, NotAPuzzle, Reading, at_line, under_title
from gridproof.models.clues import Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.models.wording import plural

_FILLER = ' \t,;"'
_DIVIDER = re.compile(rf"[{_FILLER}]*#[{_FILLER}]*")
_EMPTY_FIRST_CELL = re.compile(r'[ "]*[,;\t]')
_PADDING = re.compile(r"(?<![0-9])0+(?![0-9])")


class SizedLists:
    """The two numbers of the size, on `size_lines` lines, and all that follows them."""

    def __init__(self, document: Document, size_lines: int) -> None:
        self.title, lines = under_title(document.few_lines(), _is_title)
        written = [at for at, (_, text) in enumerate(lines) if text.strip(_FILLER)][:size_lines]
        self._size = [re.split(f"[{_FILLER}]+", lines[at][1].strip(_FILLER)) for at in written]
        indented = [bool(_EMPTY_FIRST_CELL.match(text)) for _, text in lines if text.strip(_FILLER)]
        in_a_table = indented and indented[0] and not all(indented)  # a blank corner, as on paper
        if in_a_table or [len(words) for words in self._size] != [2 // size_lines] * size_lines:
            raise NotAPuzzle(
                f"it does not start with its size, as two numbers on {plural(size_lines, 'line')}"
            )
        self._first_line = lines[0][0]
        self.lines = lines[written[-1] + 1 :]
        self.divider = next((at for at, (_, text) in enumerate(self.lines) if _DIVIDER.fullmatch(text)), None)

    def size(self, *names: str) -> list[int]:
        try:
            return list(map(side_of, (word for words in self._size for word in words), names))
        except PuzzleError as error:
            raise at_line(self._first_line, error) from None

    def clues(self, first: int, second: int, *, blank_between: bool = False) -> tuple[list[Clue], list[Clue]]:
        lines, at = self.lines, self.divider
        if at is None and blank_between and sum(bool(t.strip(_FILLER)) for _, t in lines) != first + second:
            at = first if first < len(lines) and not lines[first][1].strip(_FILLER) else None
        if at is not None:
            return self._fitted(lines[:at], first), self._fitted(lines[at + 1 :], second)
        both = self._fitted(lines, first + second)
        return both[:first], both[first:]

    def _fitted(self, lines: list[Line], expected: int) -> list[Clue]:
        """Blank lines are empty clues only if the list is too short without them."""
        number, texts = lines[0][0] if lines else self._first_line, [text for _, text in lines]
        clues = clues_on([text.replace('"', "") for text in texts], number)
        written = [clue for clue, text in zip(clues, texts, strict=True) if text.strip(_FILLER)]
        if len(written) == expected:
            return written
        spelt_out = () in written
        lost = max(0, expected - len(clues))  # a last blank line is easily lost
        if spelt_out or any(clues[expected:]) or (lost and not (lost == 1 and self._balances())):
            raise at_line(number, f"{plural(len(written), 'clue')} follow, and the size asks for {expected}")
        return clues[:expected] + [()] * lost

    def _balances(self) -> bool:
        totals = [0, *accumulate(sum(map(int, re.findall("[0-9]{1,9}", text))) for _, text in self.lines)]
        return totals[-1] / 2 in totals


def fits(read: Callable[[Document], Iterator[Reading]], document: Document, also: Callable[[], bool]) -> bool:
    """Whether `read` can read it, and `also` holds; or whether it is numbers, and is too large to tell."""
    try:
        return bool(list(read(document))) and also()
    except TooLarge:
        return not re.search(r"[^0-9\s,;#]", document.head[-2000:])
    except PuzzleError:
        return False


def matches_rows_first(document: Document) -> bool:
    """Whether it is like `.nin`, and makes sense only with the height first."""
    try:
        lists = SizedLists(document, 1)
        width, height = lists.size("width", "height")
        as_nin, height_first = Nonogram(*lists.clues(height, width)), Nonogram(*lists.clues(width, height))
    except PuzzleError:
        return False
    return lists.divider is None and not is_consistent(as_nin) and is_consistent(height_first)


def read_rows_first(document: Document) -> Iterator[Reading]:
    yield _two_lists(document)


def read_columns_first(document: Document) -> Iterator[Reading]:
    as_rows_first = _two_lists(document)
    yield Nonogram(as_rows_first.columns, as_rows_first.rows, name=as_rows_first.name)


def _two_lists(document: Document) -> Nonogram:
    """The caller has named the order, so the size may stand either way round, or be missing."""
    sized = max(_under_a_size(document), key=is_consistent, default=None)
    if sized is None:
        return _without_a_size(document)
    if not is_consistent(sized):
        with suppress(PuzzleError):
            if is_consistent(unsized := _without_a_size(document)):
                return unsized
    return sized


def _under_a_size(document: Document) -> Iterator[Nonogram]:
    for size_lines, order in product((1, 2), (1, -1)):
        with suppress(PuzzleError):
            lists = SizedLists(document, size_lines)
            yield Nonogram(*lists.clues(*lists.size("size", "size")[::order]), name=lists.title)


def _without_a_size(document: Document) -> Nonogram:
    title, lines = under_title(document.few_lines(), _is_title)
    groups = [clues_on([_PADDING.sub("", text) for _, text in run], run[0][0]) for run in _runs(lines)]
    if len(groups) == 2:
        return Nonogram(*groups, name=title)
    if len(groups) == 1:
        totals = list(accumulate(_total([clue]) for clue in groups[0]))
        if len(cuts := [at for at, total in enumerate(totals, 1) if 2 * total == totals[-1]]) == 1:
            puzzle = Nonogram(groups[0][: cuts[0]], groups[0][cuts[0] :], name=title)
            if is_consistent(puzzle):
                return puzzle
    raise PuzzleError("put one blank line between the two lists, and write 0 for an empty clue")


def _runs(lines: list[Line]) -> list[list[Line]]:
    grouped = groupby(lines, lambda line: bool(line[1].strip(_FILLER + "#-=")))
    return [list(run) for filled, run in grouped if filled]


def _total(clues: list[Clue]) -> int:
    return sum(block.length for clue in clues for block in clue)


def _is_title(text: str) -> bool:
    return any(map(str.isalpha, text)) or text.lstrip().startswith("#")
