"""Guesses a text's layout, by running a table of layouts through the interpreter.

A layout *fits* if it takes every line. list_choice.py and pictures.py choose among the layouts that do.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gridproof.formats.input.document import Line, ParsedPuzzle
from gridproof.formats.layouts.interpreter import Build, Interpreter, Match
from gridproof.formats.layouts.lines import Lines, Misfit
from gridproof.formats.layouts.parts import Parts, nonogram_of
from gridproof.formats.layouts.words import parse_layout, spell
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

# The layouts that are tried, the likeliest first. The numbers cannot show which list is the rows, so each
# layout with lists also stands for its mirror image, such as "height width columns rows" for the first.
LIST_LAYOUTS = (
    "width height rows columns",
    "height width rows columns",
    "rows columns",
    "height rows width columns",
    "skip width height rows columns",  # programming contests put the number of puzzles on top
    "skip height width rows columns",
)
# These fit many texts by chance, so they count only if none of the others is consistent.
WEAK_LIST_LAYOUTS = ("side rows columns", "height rows columns")
SIZED_PICTURE_LAYOUTS = ("height width picture", "width height picture", "side picture")


class Fit(NamedTuple):
    """All the puzzles that one layout finds in a text."""

    layout: str  # as in the table, without the words that a guess adds
    matches: list[Match]

    @property
    def puzzle(self) -> Nonogram:
        """The first puzzle."""
        return self.matches[0].nonogram

    @property
    def parts(self) -> Parts:
        """The parts of the first puzzle."""
        return self.matches[0].parts


class Trial(NamedTuple):
    """What came of trying some layouts."""

    fits: list[Fit]  # of the layouts that fit the whole text
    errors: list[PuzzleError]  # of the others

    def furthest_error(self) -> PuzzleError:
        """Return the error of the layout that got furthest, which is the likeliest to have been meant."""
        return max(self.errors, key=lambda error: error.line if isinstance(error, Misfit) else 0)


def try_layouts(
    lines: list[Line],
    layouts: Iterable[str],
    build: Build = nonogram_of,
    *,
    is_guess: bool = True,
    is_pack: bool | None = None,
    only_usual_lists: bool = False,
) -> Trial:
    """Run each layout over the whole text."""
    trial = Trial([], [])
    shared_lines = Lines(lines)
    for layout in layouts:
        words = parse_layout(layout)
        interpreter = Interpreter(shared_lines, words, build, is_guess, is_pack, only_usual_lists)
        try:
            trial.fits.append(Fit(layout, list(interpreter.matches())))
        except PuzzleError as error:
            trial.errors.append(error)
    return trial


def option_for(lines: list[Line], fit: Fit) -> str | None:
    """Return the --layout option with a fit's words, or None if that would give other puzzles."""
    words = spell(fit.parts.words)
    is_as_in_the_table = words == fit.layout and len(fit.matches) == 1 and not fit.parts.skipped
    if not is_as_in_the_table:
        puzzles = [match.nonogram.content() for match in fit.matches]
        stated = try_layouts(lines, [words], is_guess=False).fits
        if not stated or [match.nonogram.content() for match in stated[0].matches] != puzzles:
            return None
    return f'--layout "{words}"'


def with_advice_on_givens(parsed: ParsedPuzzle, lines: list[Line], layout: str) -> ParsedPuzzle:
    """Add a warning to a text's only puzzle, if the lines after its `layout` could be read as its givens."""
    for fit in try_layouts(lines, [f"{layout} givens"]).fits:
        if fit.parts.givens and (option := option_for(lines, fit)):
            return parsed.warned(
                f"if the grid on line {fit.parts.givens[0][0]} gives cells, {option} reads them"
            )
    return parsed


def counted(layout: str) -> str:
    """Return the same layout, for clues that begin with their number of blocks."""
    return layout.replace("rows", "rows:counted").replace("columns", "columns:counted")


def mirrored(layout: str) -> str:
    """Return the layout that takes the same lines, with the rows and the columns exchanged."""
    opposites = {"rows": "columns", "columns": "rows", "width": "height", "height": "width"}
    return re.sub("|".join(opposites), lambda word: opposites[word[0]], layout)
