"""Reads a text by a layout: it takes the lines that each word stands for, and repeats until the text ends.

A layout that the user states and a layout that is guessed go through this same interpreter. A guess differs
in one way: where a line of words stands before a part, it adds `title` or `skip` to the layout by itself.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar, cast

from gridproof.formats.input.document import LINE_PADDING, ParsedPuzzle, attempt
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.layouts import list_part, picture_part
from gridproof.formats.layouts.consistency import count_faults, is_consistent, only_consistent_reading
from gridproof.formats.layouts.labels import side_named
from gridproof.formats.layouts.lines import Lines, is_between_parts, is_blank, is_divider, misfit
from gridproof.formats.layouts.parts import Parts, nonogram_of
from gridproof.formats.layouts.words import GRIDS, LISTS, SIZES, Layout, Word, spell
from gridproof.formats.nonogram.clue_text import parse_side
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError, TooLarge

_NUMBER_OF_A_SIZE = re.compile(
    r"(?:[^0-9:=]*+[0-9]*+\s*+[:=])?+[^0-9]*+([0-9]++)(?:\.0++\b)?+"
)  # 5 or Size: 5
_PROSE = re.compile(
    r"(?!(?:\?(?:[\s,]|$)|\s)*+$)[^0-9\[({]*+$"  # nothing of a clue
    r"|.*[^\W\dxX]{2}"  # two letters in a row, apart from the x of a size
)
_LABELLED_SIZE = re.compile(
    r"(?:[\W_]|width|height|size|side|dimensions?|rows|cols|columns|grid|by|x|[0-9])*+", re.IGNORECASE
)
_END_OF_A_SIZE = re.compile(
    r"\s*+(?:rows|cols|columns|cells)?[\s,;:\"\])}]*+(?:(?:# |//|%).*)?"
)  # a unit or a comment
_MOST_LINES_PASSED = 60  # by a guess in one place, besides a grid of the puzzle's height
_TITLE, _SKIP = Word("title"), Word("skip")

T = TypeVar("T")


class Match(NamedTuple):
    """One puzzle that a layout has found."""

    parsed: ParsedPuzzle
    parts: Parts

    @property
    def nonogram(self) -> Nonogram:
        """The puzzle, for a caller that reads nonograms."""
        return cast(Nonogram, self.parsed.puzzle)

    @property
    def is_consistent(self) -> bool:
        """Whether the clues fit their lines and each other. Those of a picture always do."""
        return not self.parts.lists or is_consistent(self.nonogram)


class Interpreter:
    """Applies one layout to one text."""

    def __init__(
        self,
        lines: Lines,
        layout: Layout,
        build: Callable[[Parts], ParsedPuzzle] = nonogram_of,
        *,
        is_guess: bool = False,
        is_pack: bool | None = None,
        only_usual_lists: bool = False,
    ) -> None:
        """`build` makes a puzzle of its parts.

        `is_pack` says whether blank lines divide pictures, if that is known. `only_usual_lists` leaves out
        the other readings of list_part.py, which take time.
        """
        self._lines = lines
        self._layout = layout
        self._build = build
        self._is_guess = is_guess
        self._is_pack = is_pack
        self._only_usual_lists = only_usual_lists
        self._has_lists = any(word.name in LISTS for word in layout)

    def matches(self) -> Iterator[Match]:
        """Yield the puzzles in their order. Raise Misfit at the first line that does not fit."""
        match = self._match(self._layout, 1)
        while True:
            match = self._with_unread_end(match)
            yield match
            if self._is_at_the_end(match.parts.line):
                return
            match = self._next_match(match.parts.line)

    def _next_match(self, line: int) -> Match:
        """Read a further puzzle. A line that the layout skips on top may stand only above the first."""
        outcome = attempt(self._match, self._layout, line)
        if self._layout[0] == _SKIP and not (isinstance(outcome, Match) and outcome.is_consistent):
            first_part = next(index for index, word in enumerate(self._layout) if word != _SKIP)
            other = attempt(self._match, self._layout[first_part:], line)
            if isinstance(other, Match) and (other.is_consistent or isinstance(outcome, PuzzleError)):
                return other
        if isinstance(outcome, PuzzleError):
            raise outcome
        return outcome

    def _match(self, layout: Layout, line: int) -> Match:
        """Read one puzzle from a line on: in the usual way if that is consistent, or else in the best way."""
        usual = attempt(self._readings, layout, line, False)
        is_settled = isinstance(usual, TooLarge) or (isinstance(usual, list) and usual[0].is_consistent)
        if self._has_lists and not self._only_usual_lists and not is_settled:
            others = attempt(self._readings, layout, line, True)
            if (
                isinstance(others, list)
                and isinstance(usual, list)
                and self._is_at_the_end(usual[0].parts.line)
            ):
                others = [match for match in others if self._is_at_the_end(match.parts.line)]
            if isinstance(others, list) and (best := self._best_of(others)):
                return best
        if isinstance(usual, PuzzleError):
            raise usual
        return usual[0]

    def _best_of(self, readings: list[Match]) -> Match | None:
        """Return the consistent reading, or else the one with the fewest faults among those beyond doubt."""
        consistent = [match for match in readings if match.is_consistent]
        consistent = [match for match in consistent if self._is_at_the_end(match.parts.line)] or consistent
        if not consistent:
            sure = [match for match in readings if not match.parts.is_doubtful]
            return min(sure, key=lambda match: count_faults(match.nonogram), default=None)
        consistent = [match for match in consistent if not match.parts.is_doubtful] or consistent
        advice = "write 0 for an empty clue, and give each clue a line of its own"
        only_consistent_reading([match.nonogram for match in consistent], advice)
        return consistent[0]

    def _readings(self, layout: Layout, line: int, tries_unusual_lists: bool) -> list[Match]:
        """Return each way to read one puzzle from a line on. If there is none, raise the first error."""
        ways = [Parts(first_line=line, line=line)]
        for index, word in enumerate(layout):
            is_last = index == len(layout) - 1
            outcomes = [attempt(self._take, word, parts, is_last, tries_unusual_lists) for parts in ways]
            ways = [parts for outcome in _successes(outcomes) for parts in outcome]
        return _successes([attempt(self._as_match, parts) for parts in ways])

    def _as_match(self, parts: Parts) -> Match:
        if parts.rest_of_line:
            raise self._lines.expected("nothing more after the size", parts.line - 1)
        try:
            parsed = self._build(parts)
        except TooLarge:
            raise
        except PuzzleError as error:
            raise misfit(parts.line - 1, error) from None
        warnings = (*parts.warnings, *parsed.warnings, *unused_line_warnings(parts.skipped))
        return Match(parsed._replace(warnings=warnings, layout=spell(parts.words)), parts)

    def _take(self, word: Word, parts: Parts, is_last: bool, tries_unusual_lists: bool) -> list[Parts]:
        """Return the parts so far with one more, in each way that it can be read."""
        if self._is_guess and not parts.rest_of_line:
            parts = self._with_words_passed(word, parts)
        if word.name in ("title", "skip"):
            return [self._take_line(word, parts, may_be_missing=is_last and parts.first_line > 1)]
        parts = parts._replace(words=(*parts.words, word))
        if word.name in SIZES:
            return [self._take_number(word, parts)]
        if word.name in LISTS:
            return self._take_list(word, parts, tries_unusual_lists)
        return [self._take_picture(word, parts, is_last)]

    def _take_line(self, word: Word, parts: Parts, *, may_be_missing: bool = False) -> Parts:
        """Take the next line that is not blank, or what a size has left of its line."""
        if parts.rest_of_line:
            number, text = parts.line - 1, parts.rest_of_line
        else:
            is_passed = is_blank if word == _SKIP else lambda text: is_blank(text) or is_divider(text)
            number = self._lines.first_after(is_passed, parts.line)
            if self._lines[number] is None:
                if may_be_missing:  # what divides the puzzles of a pack need not follow the last
                    return parts._replace(words=(*parts.words, word))
                raise self._lines.expected("a title" if word == _TITLE else "a line to skip", number)
            text = self._lines[number] or ""
        parts = parts._replace(line=number + 1, rest_of_line="", words=(*parts.words, word))
        if word == _TITLE:
            return parts._replace(title=text.strip(LINE_PADDING).lstrip("#* ") or None)
        return parts

    def _take_number(self, word: Word, parts: Parts) -> Parts:
        """Take the next number of a size, which may share its line with the one before."""
        if parts.rest_of_line:
            number, text = parts.line - 1, parts.rest_of_line
        else:
            number = self._lines.first_after(is_between_parts, parts.line)
            text = self._lines[number] or ""
        found = _NUMBER_OF_A_SIZE.match(text)
        if not found or not found[1].strip("0") or re.match(r"\.[0-9]", text[found.end() :]):
            raise self._lines.expected(f"the {word.name}, as a whole number above 0", number)
        side = parse_side(found[1], word.name)
        rest = text[found.end() :]
        return parts._replace(
            line=number + 1,
            rest_of_line="" if _END_OF_A_SIZE.fullmatch(rest) else rest,
            width=side if word.name != "height" else parts.width,
            height=side if word.name != "width" else parts.height,
            size_lines=parts.size_lines | {number},
        )

    def _take_list(self, word: Word, parts: Parts, tries_unusual_lists: bool) -> list[Parts]:
        """Take the rows or the columns. A heading that names them may stand above them."""
        if parts.rest_of_line:
            raise self._lines.expected("nothing more after the size", parts.line - 1)
        after = parts.line
        start = self._lines.first_after(_is_above_a_list, after)
        heading = side_named(self._lines[start] or "")
        names_the_list = (
            heading and heading.side == word.name and not re.search("[0-9]", self._lines[start] or "")
        )
        if names_the_list and not list_part.starts_a_list(self._lines, start):
            after = start + 1
            start = self._lines.first_after(_is_above_a_list, after)
        length = parts.height if word.name == "rows" else parts.width
        outcomes = [attempt(list_part.take_list, self._lines, start, word, length)]
        if tries_unusual_lists:
            outcomes += list_part.other_lists(self._lines, after, start, word, length)
        return [
            parts._replace(
                line=clues.lines.stop,
                lists={**parts.lists, word.name: clues},
                warnings=(*parts.warnings, *clues.warnings),
            )
            for clues in _successes(outcomes)
        ]

    def _take_picture(self, word: Word, parts: Parts, is_last: bool) -> Parts:
        """Take a picture or the givens. Their size is that of the puzzle, if earlier parts have told it."""
        what = f"the {word.name}"
        lines, after = self._lines, parts.line
        start = self._start_of_picture(after)
        if parts.rest_of_line:  # the cells follow the size on its line
            after = start = parts.line - 1
            lines = Lines([(1, "")] * (start - 1) + [(start, parts.rest_of_line)])
        width, height = parts.size
        is_alone = all(word.name in ("picture", "title") for word in self._layout)
        if height:
            picture = picture_part.take_sized(lines, after, start, height, width, what)
        elif is_alone and is_last and not parts.pictures and not self._is_pack:
            picture = picture_part.take_unsized(lines, after, start, may_be_a_pack=self._is_pack is None)
            self._is_pack = picture.is_one_of_several or self._is_pack
        else:
            picture = picture_part.take_piece(lines, start, what, ends_at_other_width=len(self._layout) > 1)
        parts = parts._replace(
            line=picture.end, rest_of_line="", warnings=(*parts.warnings, *picture.warnings)
        )
        if word.name == "givens":
            return parts._replace(givens=picture.rows)
        return parts._replace(pictures=(*parts.pictures, picture.rows))

    def _start_of_picture(self, number: int) -> int:
        """Pass over gaps and comments. A row may look like a comment or a divider, as ##.# and #### do."""
        while True:
            number = picture_part.start_of_picture(self._lines, number)
            text = self._lines[number]
            if (
                text is None
                or not is_between_parts(text)
                or not picture_part.is_words(self._lines, number, [])
            ):
                return number
            number += 1

    def _with_words_passed(self, word: Word, parts: Parts) -> Parts:
        """Take the lines of words before a part. The first on top is the title, and others are skipped."""
        is_on_top = not parts.words
        last = None
        number = parts.line
        limit = number + _MOST_LINES_PASSED + (parts.size[1] or 0)
        while number < limit and (text := self._lines[number]) is not None:
            is_passed = is_blank(text) or (is_between_parts(text) and word.name not in GRIDS)
            if is_passed:
                is_title = is_on_top and last is None and not is_blank(text) and not is_divider(text)
                last = number if is_title and not text.startswith("sep=") else last
            elif self._is_words(word, number, parts):
                last = number
            else:
                break
            number += 1
        while last is not None and parts.line <= last:
            parts = self._take_line(_TITLE if is_on_top and _TITLE not in parts.words else _SKIP, parts)
            text = self._lines[parts.line - 1] or ""
            is_heading = side_named(text) and not re.search("[0-9]", text)
            if parts.words[-1] == _SKIP and not is_between_parts(text) and not is_heading:
                parts = parts._replace(skipped=(*parts.skipped, (parts.line - 1, text)))
        return parts

    def _is_words(self, word: Word, number: int, parts: Parts) -> bool:
        """Tell whether a line is words, as opposed to the start of the part that `word` stands for."""
        text = self._lines[number] or ""
        if word.name in GRIDS:
            return picture_part.is_words(self._lines, number, parts.pictures[-1] if parts.pictures else [])
        if word.name not in LISTS:
            is_a_size = re.search("[0-9]", text) and _LABELLED_SIZE.fullmatch(text)
            return bool(_PROSE.match(text) and not is_a_size)
        return bool(_PROSE.match(text)) and not list_part.starts_a_list(self._lines, number)

    def _with_unread_end(self, match: Match) -> Match:
        """For a guess, skip the rest of the text if it has no part of a further puzzle."""
        if not self._is_guess or self._is_at_the_end(match.parts.line):
            return match
        parts = self._with_words_passed(self._layout[-1], match.parts)
        return self._as_match(parts) if self._is_at_the_end(parts.line) else match

    def _is_at_the_end(self, number: int) -> bool:
        """Tell whether only blank lines, dividers and comments are left from a line on."""
        if self._has_lists and self._layout[-1].name not in GRIDS:
            return self._lines[self._lines.first_after(is_between_parts, number)] is None
        return self._lines[self._start_of_picture(number)] is None


def _is_above_a_list(text: str) -> bool:
    """Tell whether a line is passed over before a list. A single dash is not, since it may be a clue."""
    return is_between_parts(text) and text.strip(LINE_PADDING) != "-"


def _successes(outcomes: list[T | PuzzleError]) -> list[T]:
    """Return the outcomes that are no errors. If all are, raise the first."""
    successes = [outcome for outcome in outcomes if not isinstance(outcome, PuzzleError)]
    if not successes:
        raise cast(PuzzleError, outcomes[0])
    return successes
