"""Reads a text by a layout: it takes the lines that each word stands for, and repeats until the text ends.

A layout that the user states and a layout that is guessed go through this same interpreter. A guess differs
in one way: where a line of words stands before a part, it adds `title` or `skip` to the layout by itself.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from gridproof.formats.input.document import LINE_PADDING, ParsedPuzzle, attempt, successes
from gridproof.formats.input.unused_lines import unused_line_warnings
from gridproof.formats.layouts import taking
from gridproof.formats.layouts.consistency import are_different, count_faults, is_consistent
from gridproof.formats.layouts.lines import Lines, is_between_parts, misfit
from gridproof.formats.layouts.parts import Parts, nonogram_of
from gridproof.formats.layouts.prose import take_words_before
from gridproof.formats.layouts.words import GRIDS, LISTS, SIZES, SKIP, TITLE, Layout, Word, spell
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError, TooLarge

Build = Callable[[Parts], ParsedPuzzle]  # makes a puzzle of its parts

_MARKS = re.compile(r"[-#*_01 \t,;]++")  # a row of a grid that may pass for a divider or a comment


class Match(NamedTuple):
    """One puzzle that a layout has found."""

    parsed: ParsedPuzzle
    parts: Parts
    is_consistent: bool  # whether the clues fit their lines and each other, as those of a picture always do

    @property
    def nonogram(self) -> Nonogram:
        """The puzzle, for a caller that reads nonograms."""
        return cast(Nonogram, self.parsed.puzzle)

    def warned(self, *warnings: str) -> "Match":
        """Return a copy with further warnings."""
        return self._replace(parsed=self.parsed.warned(*warnings))


@dataclass
class Interpreter:
    """Applies one layout to one text."""

    lines: Lines
    layout: Layout
    build: Build = nonogram_of
    is_guess: bool = False
    is_pack: bool | None = None  # whether gaps divide pictures, if that is known
    only_usual_lists: bool = False  # the unusual readings of list_part.py take time

    def matches(self) -> Iterator[Match]:
        """Yield the puzzles in their order. Raise Misfit at the first line that does not fit."""
        match = self._match(self.layout, 1)
        while True:
            if match.parts.begins_a_pack:
                self.is_pack = True
            match = self._with_grid_below_named(self._with_unread_end(match))
            yield match
            if self._is_last(match.parts):
                return
            match = self._next_match(match.parts.line)

    def _next_match(self, line: int) -> Match:
        """Read a further puzzle. A line that the layout skips on top may stand only above the first."""
        outcome = attempt(self._match, self.layout, line)
        if self.layout[0] == SKIP and not (isinstance(outcome, Match) and outcome.is_consistent):
            first_part = next(index for index, word in enumerate(self.layout) if word != SKIP)
            other = attempt(self._match, self.layout[first_part:], line)
            if isinstance(other, Match) and (other.is_consistent or isinstance(outcome, PuzzleError)):
                return other
        return successes([outcome])[0]

    def _match(self, layout: Layout, line: int) -> Match:
        """Read one puzzle from a line on: in the usual way if that is consistent, or else in the best way."""
        usual = attempt(lambda: self._readings(layout, line, tries_unusual_lists=False)[0])
        is_settled = usual.is_consistent if isinstance(usual, Match) else isinstance(usual, TooLarge)
        if not is_settled and not self.only_usual_lists and any(word.name in LISTS for word in layout):
            outcome = attempt(lambda: self._readings(layout, line, tries_unusual_lists=True))
            readings = outcome if isinstance(outcome, list) else []
            if isinstance(usual, Match) and self._is_last(usual.parts):
                readings = [match for match in readings if self._is_last(match.parts)]
            if best := self._best_of(readings):
                return best
        return successes([usual])[0]

    def _best_of(self, readings: list[Match]) -> Match | None:
        """Return the consistent reading, or else the one with the fewest faults among those beyond doubt."""
        consistent = [match for match in readings if match.is_consistent]
        if not consistent:
            sure = [match for match in readings if not match.parts.is_doubtful]
            return min(sure, key=lambda match: count_faults(match.nonogram), default=None)
        consistent = [match for match in consistent if self._is_last(match.parts)] or consistent
        consistent = [match for match in consistent if not match.parts.is_doubtful] or consistent
        if are_different(match.nonogram for match in consistent):
            raise misfit(
                consistent[0].parts.first_line,
                "it can be read as more than one puzzle; "
                "write 0 for an empty clue, and give each clue a line of its own",
            )
        return consistent[0]

    def _readings(self, layout: Layout, line: int, *, tries_unusual_lists: bool) -> list[Match]:
        """Return each way to read one puzzle from a line on. If there is none, raise the first error."""
        ways = [Parts(first_line=line, line=line)]
        for index, word in enumerate(layout):
            is_last_word = index == len(layout) - 1
            outcomes = [attempt(self._take, word, parts, is_last_word, tries_unusual_lists) for parts in ways]
            ways = [parts for outcome in successes(outcomes) for parts in outcome]
        return successes([attempt(self._as_match, parts) for parts in ways])

    def _take(self, word: Word, parts: Parts, is_last_word: bool, tries_unusual_lists: bool) -> list[Parts]:
        """Return the parts so far with one more, in each way that it can be read."""
        lines = self.lines
        if self.is_guess and not parts.rest_of_line:
            parts = take_words_before(lines, word, parts)
        if word.name in SIZES:
            return [taking.take_number(lines, word, parts)]
        if word.name in LISTS:
            return taking.take_list(lines, word, parts, tries_unusual_lists=tries_unusual_lists)
        if word.name in GRIDS:
            is_only_a_picture = is_last_word and set(self.layout[:-1]) <= {TITLE, SKIP}
            parts = taking.take_grid(
                lines,
                word,
                parts,
                is_alone=is_only_a_picture and not self.is_pack,
                may_be_a_pack=self.is_pack is None,
                has_other_words=len(self.layout) > 1,
            )
            return [parts]
        # What divides the puzzles of a pack need not follow the last.
        return [taking.take_line(lines, word, parts, may_be_missing=is_last_word and parts.first_line > 1)]

    def _as_match(self, parts: Parts) -> Match:
        taking.require_end_of_line(self.lines, parts)
        try:
            parsed = self.build(parts)
        except TooLarge:
            raise
        except PuzzleError as error:
            raise misfit(parts.line - 1, error) from None
        warnings = (*parts.warnings, *parsed.warnings, *unused_line_warnings(parts.skipped))
        parsed = parsed._replace(warnings=warnings, layout=spell(parts.words))
        return Match(parsed, parts, not parts.lists or is_consistent(cast(Nonogram, parsed.puzzle)))

    def _with_unread_end(self, match: Match) -> Match:
        """For a guess, skip the rest of the text if it has no part of a further puzzle."""
        if not self.is_guess or self._is_last(match.parts):
            return match
        parts = take_words_before(self.lines, self.layout[-1], match.parts)
        return self._as_match(parts) if self._is_last(parts) else match

    def _with_grid_below_named(self, match: Match) -> Match:
        """Add a warning if the dividers and comments after two lists may as well be the rows of a grid."""
        parts = match.parts
        if not self._ends_without_a_grid(parts):
            return match
        passed = range(parts.line, self.lines.first_after(is_between_parts, parts.line))
        texts = {number: self.lines.text(number).rstrip(LINE_PADDING) for number in passed}
        rows = {number: text for number, text in texts.items() if _MARKS.fullmatch(text)}
        if len(rows) < 2 or all(len(set(text)) == 1 for text in rows.values()):
            return match
        return match.warned(f"lines {min(rows)} to {max(rows)} were passed over, though they may be a grid")

    def _is_last(self, parts: Parts) -> bool:
        """Tell whether only blank lines, dividers and comments are left after a puzzle's parts."""
        if self._ends_without_a_grid(parts):
            return self.lines[self.lines.first_after(is_between_parts, parts.line)] is None
        return self.lines[taking.start_of_grid(self.lines, parts.line)] is None

    def _ends_without_a_grid(self, parts: Parts) -> bool:
        return bool(parts.lists) and self.layout[-1].name not in GRIDS
