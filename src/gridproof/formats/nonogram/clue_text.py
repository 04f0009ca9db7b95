"""Parses clues as most text formats have them, as numbers on a line: `2 1`, `2,1` or `[2r, 1]`.

A gap is a line that is blank or has only a dash. To some writers it is an empty clue, and to others it only
groups the lines for the eye. A dash may also be a missing clue, as on gridproof's page.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from gridproof.formats.input.document import LONGEST_LINE, MOST_LINES, Line, at_line
from gridproof.formats.layouts.consistency import is_consistent
from gridproof.models.clues import FILLED, MISSING, UNKNOWN, Block, CheckedClue, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.models.written_clues import as_block
from gridproof.utilities.wording import plural, quoted

# Variants that are refused by name.
TRIDDLER = "this is a triddler (a grid of triangles), which gridproof does not solve"
TRIANOGRAM = "this is a trianogram (triangles glued to blocks), which gridproof does not solve"

_BLOCK = re.compile(r"([-+]?[0-9]{1,18}|\?)([^\W\d]|[#@$%&*+=~^!<>]|)")  # 3, with a colour 3r, or blotted ?
_IN_BRACKETS = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")  # [2, 1], (2, 1) or {2, 1}
_COMMENT = re.compile(r"(#|  ;).*")
_COMMENT_AFTER_A_CLUE = re.compile(
    r"(?<=\s)(#(?!([0-9a-fA-F]{3}){1,2}\b)"  # but #ff0000 is a colour
    r"|%|-- |[;(]\s*+[^\W\d]{2}).*"
    r"|//.*"
)
_LABEL = (  # a string, so that only a run that needs it spends the time to compile it
    r"[\s\"]*+(?:"
    r"(?P<words>[^\W\d][^0-9:=?\[({#)]*+)?[\[#]?(?P<number>[0-9]{1,4})?\]?\s*+[:=)]"  # Row 3: or 3) or rows =
    r"|(?P<number_and_dot>[0-9]{1,4})\.\s"  # 3.
    r"|(?P<tag>[^\W\d]++)(?P<tag_number>[0-9]{1,4})?(?=[\s,;\"]|$)"  # R or R3
    r")"
)
_FIRST_NUMBER = re.compile(r"[\s\"]*+([0-9]{1,4})(?=[\s,;:)|\"]|\.\s|$)[.:)|]?+")
_MOST_DIGITS = 18
_CLUES_IN_A_GROUP = 5  # between two dashes that are only for the eye
FILLER = " \t,;\"'"  # characters that mean nothing around a clue
_DASH = CheckedClue()  # an empty clue that `interpret_dashes` can tell from the others
_SMALL_BLOCKS = {str(length): Block(length) for length in range(1, 100)}


class Label(NamedTuple):
    """What stands before a clue, such as `R` or `Row 3:`."""

    words: str = ""
    number: int | None = None

    def follows(self, previous: "Label", *, may_descend: bool) -> bool:
        """Tell whether this label's number comes next, or neither label has one."""
        if self.number is None or previous.number is None:
            return self.number == previous.number
        return self.number - previous.number in ((1, -1) if may_descend else (1,))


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


@lru_cache(maxsize=4096)
def split_label(line: str) -> tuple[Label, str]:
    """Return a line's label, which may be empty, and the rest of the line."""
    found = re.match(_LABEL, line)
    if not found or not any(found.groups()):
        return Label(), line
    number = found["number"] or found["number_and_dot"] or found["tag_number"]
    words = (found["words"] or found["tag"] or "").strip()
    return Label(words, int(number) if number else None), line[found.end() :]


def without_line_numbers(lines: Sequence[Line]) -> list[Line] | None:
    """Drop the first number of each line, if those count up from 0 or 1. If they do not, return None."""
    rests: list[Line] = []
    start = None
    for number, text in lines:
        if is_gap(text):
            continue
        first = _FIRST_NUMBER.match(text)
        start = int(first[1]) if first and start is None else start
        if not first or start not in (0, 1) or int(first[1]) != start + len(rests):
            return None
        rests.append((number, text[first.end() :].strip(FILLER)))
    has_clues = 2 * sum(bool(text) for _, text in rests) > len(rests)  # or else the clues are 1, 2, 3
    return [(number, text or "0") for number, text in rests] if has_clues and len(rests) > 2 else None


def is_gap(line: str) -> bool:
    """Tell whether a line is blank or has only a dash."""
    return line.strip(FILLER) in ("", "-")


def writes_empty_clues_as_zero(lines: Iterable[Line]) -> bool:
    """Tell whether some line is a 0, which shows that the gaps do not stand for empty clues."""
    return any(text.strip(FILLER + "[]") == "0" for _, text in lines)


def parse_sized_list(lines: Sequence[Line], expected: int) -> list[Clue]:
    """Parse `expected` clues, one a line. Gaps are empty clues only if the list would otherwise be short."""
    clues = parse_clue_lines(lines, colored=True)
    written = [clue for clue, line in zip(clues, lines, strict=True) if clue or not is_gap(line[1])]
    if len(written) == expected:
        return written
    if len(clues) < expected or not all(is_gap(text) for _, text in lines[expected:]):
        cause = f"{plural(len(written), 'clue')} follow, and the size asks for {expected}"
        raise at_line(lines[0][0], cause) if lines else PuzzleError(cause)
    return clues[:expected]


def parse_unsized_lists(*lists: Sequence[Line]) -> list[list[Clue]]:
    """Parse lists of clues whose lengths are not declared. Refuse them if a blank line might be a clue."""
    written = [[line for line in lines if line[1].strip(FILLER)] for lines in lists]
    has_blank_inside = any(
        lines.index(kept[-1]) - lines.index(kept[0]) >= len(kept)
        for lines, kept in zip(lists, written, strict=True)
        if kept
    )
    if (
        has_blank_inside
        and not any(map(writes_empty_clues_as_zero, lists))
        and not _has_dashes_after_fives(lists)
    ):
        raise PuzzleError("the size is missing, so blank lines may or may not be empty clues")
    return [parse_clue_lines(lines, colored=True) for lines in written]


def _has_dashes_after_fives(lists: Sequence[Sequence[Line]]) -> bool:
    """Tell whether the lists have dashes, and all their gaps only part the clues into groups of five."""
    for lines in lists:
        runs = groupby(lines, lambda line: is_gap(line[1]))
        group_sizes = [len(list(run)) for are_gaps, run in runs if not are_gaps]
        if any(size != _CLUES_IN_A_GROUP for size in group_sizes[:-1]):
            return False
        if max(group_sizes, default=0) > _CLUES_IN_A_GROUP:
            return False
    return any(text.strip(FILLER) == "-" for lines in lists for _, text in lines)


def interpret_dashes(
    rows: list[Clue], columns: list[Clue], *, is_sized: bool, **details: Any
) -> tuple[Nonogram, tuple[str, ...]]:
    """Return the puzzle of two lists, in which a dash is a divider, an empty clue or a missing one.

    The second value has a warning if the meaning of the dashes is in doubt. `details` are further keywords of
    `Nonogram`.
    """
    puzzle = Nonogram(rows, columns, **details)
    dashes = sum(clue is _DASH for clue in rows + columns) if () in rows or () in columns else 0
    if not dashes or (is_sized and puzzle.is_exact):
        return puzzle, ()
    writes_zero = any(not clue and clue is not _DASH for clue in rows + columns)
    undivided = [[clue for clue in clues if clue is not _DASH] for clues in (rows, columns)]
    if not is_sized and all(undivided):
        shorter = Nonogram(*undivided, **details)
        fits = shorter.is_exact and is_consistent(shorter)
        is_in_fives = (
            _is_in_fives(rows) and _is_in_fives(columns) and max(map(len, undivided)) > _CLUES_IN_A_GROUP
        )
        if is_in_fives or (writes_zero and fits):
            return shorter, () if dashes > 1 and fits else ("a line with only - was taken for a divider",)
    if puzzle.is_exact and is_consistent(puzzle):
        return puzzle, ()
    rows, columns = ([MISSING if clue is _DASH else clue for clue in clues] for clues in (rows, columns))
    warning = "a line with only - was taken for a missing clue; the clue of an empty line is 0"
    return Nonogram(rows, columns, **details), (warning,)


def _is_in_fives(clues: list[Clue]) -> bool:
    """Tell whether a dash follows every five clues, and stands nowhere else but perhaps on top."""
    if clues[0] is _DASH:
        clues = clues[1:]
    return all(
        (clue is _DASH) == (place % (_CLUES_IN_A_GROUP + 1) == 0) for place, clue in enumerate(clues, 1)
    )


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


def without_comment(text: str) -> str:
    """Return a clue's line without any comment at its end."""
    return _COMMENT_AFTER_A_CLUE.sub("", text)


def lone_comment_warnings(lines: Iterable[Line]) -> tuple[str, ...]:
    """Warn of the first line that has only a comment, in a list where a blank line is an empty clue."""
    for number, text in lines:
        if not text[:1].isdigit() and text.strip(FILLER) and not without_comment(text).strip(FILLER):
            return (f"line {number}: a comment was taken for an empty clue; remove it, or write 0 before it",)
    return ()


def split_clue(text: str) -> list[str]:
    """Split a clue into the words that are its blocks. An empty clue has no words."""
    if len(text) > LONGEST_LINE:
        raise TooLarge("a clue is too long")
    text = without_comment(text).strip(FILLER)
    if in_brackets := _IN_BRACKETS.fullmatch(text):
        text = in_brackets[1]
    words = text.replace('"', " ").replace(",", " ").replace(";", " ").split()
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
    if len(text) <= LONGEST_LINE:
        try:  # most clues are only small numbers, and looking them up is quicker
            return CheckedClue(map(_SMALL_BLOCKS.__getitem__, text.replace(",", " ").split()))
        except KeyError:
            pass
    if text.strip(FILLER) == "-":
        return _DASH
    return CheckedClue(map(_parse_block if colored else _parse_black_block, split_clue(text)))


@lru_cache(maxsize=4096)
def _parse_block(word: str) -> Block:
    if match := _BLOCK.fullmatch(word):
        return as_block((UNKNOWN if match[1] == UNKNOWN else int(match[1]), match[2] or FILLED))
    raise PuzzleError(f"{quoted(word)} is not a block's length")


@lru_cache(maxsize=4096)
def _parse_black_block(word: str) -> Block:
    if not word[-1].isdigit() and word != UNKNOWN:
        raise PuzzleError(f"{quoted(word)} is not a block's length")
    return _parse_block(word)
