"""Parses clues as most text formats have them, as numbers on a line: `2 1`, `2,1` or `[2r, 1]`.

A gap is a line that is blank or has only a dash. To some writers it is an empty clue, and to others it only
groups the lines for the eye.
"""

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

_BLOCK = re.compile(r"([-+]?[0-9]{1,18})([A-Za-z]?)")  # 3, or with a colour 3r
_IN_BRACKETS = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")  # [2, 1], (2, 1) or {2, 1}
_COMMENT = re.compile(r"(#|  ;).*")
_MOST_DIGITS = 18
_CLUES_IN_A_GROUP = 5  # between two dashes that are only for the eye
FILLER = " \t,;\"'"  # characters that mean nothing around a clue


def parse_clue_lines(lines: Sequence[Line], *, colored: bool = False) -> list[Clue]:
    """Parse one clue a line. With `colored`, a block may end in its colour's letter, as in `3r`."""
    clues: list[Clue] = []
    try:
        clues.extend(map(_parse_clue, map(itemgetter(1), lines), repeat(colored)))
    except PuzzleError as error:  # the clues before the bad one have been added
        number, _ = lines[len(clues)]
        raise at_line(number, error) from None
    return clues


def parse_clue(text: str) -> Clue:
    """Parse a clue without colours."""
    return _parse_clue(text, False)  # `colored` goes by position, so that all callers share the cache


def is_gap(line: str) -> bool:
    """Tell whether a line is blank or has only a dash."""
    return line.strip(FILLER) in ("", "-")


def split_at_gaps(lines: Iterable[Line]) -> list[list[Line]]:
    """Return the runs of lines between the gaps."""
    return [list(run) for gap, run in groupby(lines, lambda line: is_gap(line[1])) if not gap]


def writes_empty_clues_as_zero(lines: Iterable[Line]) -> bool:
    """Tell whether some line is a 0, which shows that the gaps do not stand for empty clues."""
    return any(text.strip(FILLER + "[]") == "0" for _, text in lines)


def parse_sized_list(lines: Sequence[Line], expected: int, *, colored: bool = False) -> list[Clue]:
    """Parse `expected` clues, one a line. Gaps are empty clues only if the list would otherwise be short."""
    clues = parse_clue_lines(lines, colored=colored)
    written = [clue for clue, line in zip(clues, lines, strict=True) if clue or not is_gap(line[1])]
    if len(written) == expected:
        return written
    if len(clues) < expected or not all(is_gap(text) for _, text in lines[expected:]):
        cause = f"{plural(len(written), 'clue')} follow, and the size asks for {expected}"
        raise at_line(lines[0][0], cause) if lines else PuzzleError(cause)
    return clues[:expected]


def parse_unsized_lists(*lists: Sequence[Line], colored: bool = False) -> list[list[Clue]]:
    """Parse lists of clues whose lengths are not declared. Refuse them if a gap might be an empty clue."""
    group_sizes = [list(map(len, split_at_gaps(lines))) for lines in lists]
    has_dashes = any(text.strip() == "-" for lines in lists for _, text in lines)
    if has_dashes:
        gaps_are_for_the_eye = all(map(_is_in_fives, group_sizes))
    else:
        gaps_are_for_the_eye = all(len(sizes) <= 1 for sizes in group_sizes)  # only before and after a list
    if not gaps_are_for_the_eye and not any(map(writes_empty_clues_as_zero, lists)):
        raise PuzzleError("the size is missing, so blank lines may or may not be empty clues")
    return [
        parse_sized_list(lines, sum(sizes), colored=colored)
        for lines, sizes in zip(lists, group_sizes, strict=True)
    ]


def _is_in_fives(group_sizes: list[int]) -> bool:
    """Tell whether every group has five clues, except that the last group may have fewer."""
    if not group_sizes:
        return True
    *full_groups, last = group_sizes
    return all(size == _CLUES_IN_A_GROUP for size in full_groups) and last <= _CLUES_IN_A_GROUP


def ways_to_split(*texts: str) -> Iterator[list[list[Clue]]]:
    """Yield each way to read the texts as lists of clues, with one list for each text.

    `[2, 1], [3]` and `2 1; 3` can be read in one way. `2 1,3` is either [[2, 1], [3]] or [[2], [1, 3]].
    A block may end in its colour's letter, so `_parse_clue` is called with `colored` true.
    """
    texts = tuple(_COMMENT.sub("", text) for text in texts)
    all_text = "\0".join(text.strip() for text in texts)
    if _IN_BRACKETS.search(all_text):
        yield [[_parse_clue(piece, True) for piece in _IN_BRACKETS.findall(text)] for text in texts]
        return
    for separator in _possible_separators(all_text):
        separator_or_line_end = rf"(?:{separator})?\s*\n\s*|{separator}"
        lists = [re.split(separator_or_line_end, text.strip()) for text in texts]
        # A last separator has no empty clue after it, if it is a comma or if every list ends with one.
        if separator == "," or not any(pieces[-1] for pieces in lists):
            lists = [pieces if pieces[-1] else pieces[:-1] for pieces in lists]
        # Dots may stand between the blocks of a clue, as in 2.1/3.
        yield [[_parse_clue(piece.replace(".", " "), True) for piece in pieces] for pieces in lists]


def _possible_separators(text: str) -> list[str]:
    """Return a regular expression for each thing that may stand between two clues in this text."""
    for mark in ";|/":
        if mark in text:
            return [re.escape(mark)]
    if re.search(r"\w +\w", text):  # somewhere, two numbers have only spaces between them
        # If there is ", " or a line end, commas divide the clues. In `2 1,3` the spaces may do so instead.
        return [","] if re.search(", |\n", text) else [",", " +"]
    return ["\n+"] if "\n" in text else [","]


def split_clue(text: str) -> list[str]:
    """Split a clue into the words that are its blocks. An empty clue has no words."""
    if len(text) > LONGEST_LINE:
        raise TooLarge("a clue is too long")
    text = text.strip(FILLER)
    if in_brackets := _IN_BRACKETS.fullmatch(text):
        text = in_brackets[1]
    words = text.replace('"', " ").replace(",", " ").replace(";", " ").split()
    if "?" in words:
        raise PuzzleError(
            'a line of text has no spelling for a blotted block or a missing clue; JSON has [2, "?"] and null'
        )
    return [] if words in (["0"], ["-"]) else words


def parse_side(text: str, what: str) -> int:
    """Parse a declared width or height. `what` names it in an error."""
    if not (text.isascii() and text.isdigit() and text.strip("0")):
        raise PuzzleError(f"the {what} must be a whole number above 0, not {quoted(text)}")
    if len(text) > _MOST_DIGITS or int(text) > MAX_SIDE:
        raise TooLarge(f"the {what} is {quoted(text)}")
    return int(text)


def check_line_count(lines: int) -> None:
    """Refuse a puzzle of too many lines, before its text is split. `lines` counts blank lines too."""
    if lines > MOST_LINES:
        raise TooLarge(f"{lines:,} lines of clues")


@lru_cache(maxsize=2**15)
def _parse_clue(text: str, colored: bool) -> Clue:
    return CheckedClue(map(_parse_block if colored else _parse_black_block, split_clue(text)))


@lru_cache(maxsize=4096)
def _parse_block(word: str) -> Block:
    if match := _BLOCK.fullmatch(word):
        return as_block((int(match[1]), match[2] or FILLED))
    raise PuzzleError(f"{quoted(word)} is not a block's length")


@lru_cache(maxsize=4096)
def _parse_black_block(word: str) -> Block:
    if word[-1].isalpha():
        raise PuzzleError(f"{quoted(word)} is not a block's length")
    return _parse_block(word)
