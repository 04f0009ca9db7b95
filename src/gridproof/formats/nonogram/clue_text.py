"""A clue written as numbers on a line, as most text formats have it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import itemgetter

from gridproof.formats.input.document import LONGEST_LINE, MOST_LINES, Line, at_line
from gridproof.models.clues import FILLED, Block, CheckedClue, Clue, as_block
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import plural, quoted

# Variants that are refused by name.
TRIDDLER = "this is a triddler (a grid of triangles), which gridproof does not solve"
TRIANOGRAM = "this is a trianogram (triangles glued to blocks), which gridproof does not solve"

_BLOCK = re.compile(r"([-+]?[0-9]{1,18})([A-Za-z]?)")
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
FILLER = " \t,;\"'"


def clues_on(lines: Sequence[Line], *, colored: bool = False) -> list[Clue]:
    """One clue a line. With `colored`, a block may end in its colour's letter, as in `3r`."""
    clues: list[Clue] = []
    try:
        clues.extend(map(_clue, map(itemgetter(1), lines), repeat(colored)))
    except PuzzleError as error:  # the clues before the bad one have been added
        raise at_line(lines[len(clues)][0], error) from None
    return clues


def clue_in(text: str) -> Clue:
    return _clue(text, False)


def is_gap(line: str) -> bool:
    """To some writers a blank line or a dash is an empty clue, and to others it is only for the eye."""
    return line.strip(FILLER) in ("", "-")


def between_gaps(lines: Iterable[Line]) -> list[list[Line]]:
    return [list(run) for gap, run in groupby(lines, lambda line: is_gap(line[1])) if not gap]


def spells_out_blanks(lines: Iterable[Line]) -> bool:
    return any(text.strip(FILLER + "[]") == "0" for _, text in lines)


def counted_out(lines: Sequence[Line], expected: int, *, colored: bool = False) -> list[Clue]:
    """So many clues, one a line. Gaps are empty clues only if the list is too short without them."""
    clues = clues_on(lines, colored=colored)
    written = [clue for clue, line in zip(clues, lines, strict=True) if clue or not is_gap(line[1])]
    if len(written) == expected:
        return written
    if len(clues) < expected or not all(is_gap(text) for _, text in lines[expected:]):
        cause = f"{plural(len(written), 'clue')} follow, and the size asks for {expected}"
        raise at_line(lines[0][0], cause) if lines else PuzzleError(cause)
    return clues[:expected]


def uncounted(*lists: Sequence[Line], colored: bool = False) -> list[list[Clue]]:
    """The clues of lists that have no size. It must be plain that their gaps are no empty clues."""
    runs = [list(map(len, between_gaps(lines))) for lines in lists]
    in_fives = all(set(lengths[:-1]) <= {5} and sum(lengths[-1:]) <= 5 for lengths in runs)
    dashes = any(text.strip() == "-" for lines in lists for _, text in lines)
    if not (in_fives if dashes else max(map(len, runs)) <= 1) and not any(map(spells_out_blanks, lists)):
        raise PuzzleError("the size is missing, so blank lines may or may not be empty clues")
    return [counted_out(lines, sum(run), colored=colored) for lines, run in zip(lists, runs, strict=True)]


def ways_to_split(*texts: str) -> Iterator[list[list[Clue]]]:
    """The lists of clues, each of which is written as one text. Commas and spaces may leave two ways."""
    texts = tuple(re.sub(r"(#|  ;).*", "", text) for text in texts)  # comments
    whole = "\0".join(text.strip() for text in texts)
    if _BRACKETED.search(whole):
        yield [[_clue(piece, True) for piece in _BRACKETED.findall(text)] for text in texts]
        return
    marks = next(([mark] for mark in ";|/" if mark in whole), [","])
    if marks == [","] and re.search(r"\w +\w", whole):
        marks += [" +"] * (not re.search(", |\n", whole))
    elif marks == [","] and "\n" in whole:
        marks = ["\n+"]
    for mark in marks:
        divider = rf"(?:{mark.replace('|', '[|]')})?\s*\n\s*|{mark.replace('|', '[|]')}"
        lists = [re.split(divider, text.strip()) for text in texts]
        ends_with_mark = mark == "," or not any(pieces[-1] for pieces in lists)
        yield [
            [
                _clue(piece.replace(".", " "), True)
                for piece in (pieces[:-1] if ends_with_mark and not pieces[-1] else pieces)
            ]
            for pieces in lists
        ]


def words_of(text: str) -> list[str]:
    if len(text) > LONGEST_LINE:
        raise TooLarge("a clue is too long")
    if (text := text.strip(FILLER))[-1:] in ")]}" and (inside := _BRACKETED.fullmatch(text)):
        text = inside[1]
    words = text.replace('"', " ").replace(",", " ").replace(";", " ").split()
    if "?" in words:
        raise PuzzleError(
            'a line of text has no spelling for a blotted block or a missing clue; JSON has [2, "?"] and null'
        )
    return [] if words in (["0"], ["-"]) else words


def side_of(text: str, what: str) -> int:
    """A declared width or height."""
    if not (text.isascii() and text.isdigit() and text.strip("0")):
        raise PuzzleError(f"the {what} must be a whole number above 0, not {quoted(text)}")
    if len(text) > 18 or int(text) > MAX_SIDE:
        raise TooLarge(f"the {what} is {quoted(text)}")
    return int(text)


def require_few(lines: int) -> None:
    """Before the lines of one puzzle are split up. Some of them may be blank."""
    if lines > MOST_LINES:
        raise TooLarge(f"{lines:,} lines of clues")


@lru_cache(maxsize=2**15)
def _clue(text: str, colored: bool) -> Clue:
    return CheckedClue(map(_any_block if colored else _black_block, words_of(text)))


@lru_cache(maxsize=4096)
def _any_block(word: str) -> Block:
    if match := _BLOCK.fullmatch(word):
        return as_block((int(match[1]), match[2] or FILLED))
    raise PuzzleError(f"{quoted(word)} is not a block's length")


@lru_cache(maxsize=4096)
def _black_block(word: str) -> Block:
    if word[-1].isalpha():
        raise PuzzleError(f"{quoted(word)} is not a block's length")
    return _any_block(word)
