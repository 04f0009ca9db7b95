"""The parts of one puzzle that the interpreter has taken from a text, and the nonogram that they make."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gridproof.formats.input.document import Line, ParsedPuzzle
from gridproof.formats.layouts.grid import picture_in
from gridproof.formats.layouts.labels import VAGUE_RANK, side_named
from gridproof.formats.layouts.lines import misfit
from gridproof.formats.layouts.list_part import ClueList
from gridproof.formats.layouts.picture_part import marks_in
from gridproof.formats.layouts.words import Layout, Word
from gridproof.formats.nonogram.answers import grid_from_text
from gridproof.formats.nonogram.clue_text import interpret_dashes
from gridproof.models.clues import UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError
from gridproof.utilities.frozen_dict import FrozenDict
from gridproof.utilities.wording import plural


class Parts(NamedTuple):
    """What the words of a layout have taken so far, and where the next word begins."""

    first_line: int
    line: int  # the number of the next line
    rest_of_line: str = ""  # what a size has left of the line before
    words: Layout = ()
    title: str | None = None
    width: int | None = None
    height: int | None = None
    size_lines: frozenset[int] = frozenset()  # the numbers of the lines that gave the width and the height
    lists: Mapping[str, ClueList] = FrozenDict()  # under "rows" and "columns"
    pictures: tuple[list[Line], ...] = ()  # for Lights Out, a second picture is the target
    givens: list[Line] | None = None
    begins_a_pack: bool = False  # whether gaps were found to divide this picture from further ones
    skipped: tuple[Line, ...] = ()  # the lines that a guess has skipped, other than comments and headings
    warnings: tuple[str, ...] = ()

    def with_word(self, word: Word, line: int, warnings: Iterable[str] = (), **taken: Any) -> "Parts":
        """Return a copy in which a word has taken the text up to `line`, and has set the fields `taken`."""
        taken.setdefault("rest_of_line", "")
        return self._replace(
            words=(*self.words, word), line=line, warnings=(*self.warnings, *warnings), **taken
        )

    @property
    def size(self) -> tuple[int | None, int | None]:
        """The width and the height, as far as numbers or lists have told them."""
        lengths = {name: len(clue_list.clues) for name, clue_list in self.lists.items()}
        return self.width or lengths.get("columns"), self.height or lengths.get("rows")

    @property
    def between_lists(self) -> range:
        """The numbers of the lines between the two lists."""
        first, second = self.lists.values()
        return range(first.lines.stop, second.lines.start)

    @property
    def is_doubtful(self) -> bool:
        """Whether some list was read in a way that only a consistent puzzle can confirm."""
        return any(clue_list.is_doubtful for clue_list in self.lists.values())

    def labels_agree(self) -> bool | None:
        """Tell whether the labels of the clues name their lists rightly. Return None if they name none."""
        for name, clue_list in self.lists.items():
            meaning = side_named(clue_list.label)
            if meaning and meaning.rank < VAGUE_RANK:
                return meaning.side == name
        return None

    def names_agree(self) -> bool | None:
        """Tell the same of the labels, or else of the headings if both lists have one."""
        if (labels_agree := self.labels_agree()) is not None:
            return labels_agree
        meanings = [side_named(clue_list.line_above) for clue_list in self.lists.values()]
        sides = [meaning.side for meaning in meanings if meaning and meaning.rank == 0]
        return sides == list(self.lists) if len(set(sides)) == 2 else None


def nonogram_of(parts: Parts) -> ParsedPuzzle:
    """Build a nonogram from two lists, or else from a picture. Beside lists, a picture is the stored one."""
    picture, warnings = picture_in(parts.pictures[0], parts.size[0]) if parts.pictures else (None, ())
    if parts.lists:
        is_sized = bool(parts.width or parts.height)
        puzzle, doubts = interpret_dashes(
            parts.lists["rows"].clues, parts.lists["columns"].clues, is_sized=is_sized
        )
        warnings += doubts
        if picture:
            puzzle = puzzle.replace(goal=picture.goal)
    else:
        assert picture  # `check_layout` asks for lists or a picture
        puzzle = picture
    for name, stated, found in ("width", parts.width, puzzle.width), ("height", parts.height, puzzle.height):
        if stated not in (None, found):
            raise misfit(max(parts.size_lines), f"expected {found} as the {name}, and found {stated}")
    if parts.names_agree() is False:
        warnings += ("the labels or headings name the rows and the columns the other way round",)
    if parts.givens:
        puzzle = _with_givens(puzzle, parts.givens)
        if UNKNOWN not in "".join(puzzle.givens or UNKNOWN):
            warnings += (f"every cell was taken as given; a cell that is not given is written {UNKNOWN}",)
    return ParsedPuzzle(puzzle.replace(name=parts.title) if parts.title else puzzle, warnings)


def _with_givens(puzzle: Nonogram, rows: list[Line]) -> Nonogram:
    for number, text in rows:  # a player may leave the blanks off a row's end, but these may be open
        if UNKNOWN in text and not re.search("[,;\t]", text) and len(marks_in(text)) != puzzle.width:
            raise misfit(number, f"expected the givens of {plural(puzzle.width, 'cell')}")
    try:
        return puzzle.replace(givens=grid_from_text([text for _, text in rows], puzzle))
    except PuzzleError as error:
        raise misfit(rows[0][0], f"expected the givens, but {error}") from None
