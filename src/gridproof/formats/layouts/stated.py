"""Reads a text by the layout that the user has stated."""

from collections.abc import Iterator

from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Readings
from gridproof.formats.layouts.consistency import is_misread
from gridproof.formats.layouts.interpreter import Build, Interpreter, Match
from gridproof.formats.layouts.lines import Lines, Misfit, misfit
from gridproof.formats.layouts.parts import nonogram_of
from gridproof.formats.layouts.prose import is_mostly_words
from gridproof.formats.layouts.words import LISTS, Layout, spell
from gridproof.models.validation import PuzzleError


def read(document: Document, layout: Layout) -> Readings:
    """Yield the nonograms of a text. If the text does not fit, the error names a layout that does, if any."""
    from gridproof.formats.layouts.advice import layout_advice

    if "\0" in document.head:
        raise NotAPuzzle("it is not text, so it has no layout")
    first_list = next((word.name for word in layout if word.name in LISTS), None)
    format_name = f"{first_list}-first" if first_list else "picture"
    try:
        for parsed in puzzles_by(Lines(document.lines()), layout, nonogram_of):
            yield parsed._replace(format=format_name)
    except Misfit as error:
        advice = layout_advice(document)
        if advice and f'"{spell(layout)}"' not in advice:
            raise PuzzleError(f"{error}; {advice}") from None
        # Prose or code is skipped in a folder, and a puzzle with a fault is reported.
        raise (NotAPuzzle if is_mostly_words(document.head) else PuzzleError)(str(error)) from None


def puzzles_by(
    lines: Lines, layout: Layout, build: Build, is_pack: bool | None = None
) -> Iterator[ParsedPuzzle]:
    """Yield each puzzle once the lines after it fit too, since a misfit there casts doubt on the puzzle."""
    held: Match | None = None
    try:
        for match in Interpreter(lines, layout, build, is_pack=is_pack).matches():
            if held:
                yield _with_doubts(held)
            held = match
            lines.release_before(match.parts.line - 1)
    except Misfit as error:
        if held and held.is_consistent:
            doubt = f"the lines from {held.parts.line} on do not fit the layout, and were not read"
            yield held.parsed.warned(doubt)
        elif held:
            cause = f"{error}; nothing from line {held.parts.first_line} on was read"
            raise misfit(error.line, cause) from None
        raise
    if held:
        yield _with_doubts(held)


def _with_doubts(match: Match) -> ParsedPuzzle:
    """Add a warning if a puzzle has more faults than a typo makes."""
    if match.is_consistent or not is_misread(match.nonogram):
        return match.parsed
    return match.parsed.warned("its clues are far from fitting each other, so the layout may be wrong")
