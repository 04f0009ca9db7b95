"""Takes the list of clues that the word `rows` or `columns` of a layout stands for.

    2 1        Row 1: 2 1        [[2, 1], [], [3]]        2 1; 0; 3
    0          Row 2:
    3          Row 3: 3

`usual_list` reads a list in the usual way. Where that gives no consistent puzzle, the interpreter tries
`unusual_lists`, in which blank lines are empty clues, for example.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from gridproof.formats.input.document import Line
from gridproof.formats.layouts.lines import Lines, is_between_parts, is_blank, is_comment, misfit
from gridproof.formats.layouts.words import Word
from gridproof.formats.nonogram.clue_text import (
    FILLER,
    Label,
    is_gap,
    parse_clue,
    split_clue,
    split_label,
    ways_to_split,
    without_line_numbers,
    writes_empty_clues_as_zero,
)
from gridproof.models.clues import Clue
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.utilities.wording import plural

_CLUE = re.compile(r"[\s,;\"'\[({]*+([-0-9?\])}]|$)")  # how a clue starts, even one with a typo further on
_OPENS_A_LIST = re.compile(
    r"\s*+[\[({]\s*+(?:[\[({]|$)"  # [[2, 1]
    r"|[^\])}]*+[\])}][\s,;]*+[\[({]"  # [2], [1]
)
_IN_BRACKETS = re.compile(r"[\[({][^\[\](){}]*+[\])}]")  # one clue
_COUNTS_AND_BLOCKS = re.compile(r"(?:\s*+[0-9]{1,4}\b)*+\s*+")
_LETTERS = re.compile(r"[A-Z]++(?: ++[A-Z]++)+")  # Rosetta Code writes A for 1, B for 2, and so on
_DECIMALS = re.compile(r"(?<=[0-9])\.0++\b(?!\.)")  # 3.0
_JOINER = re.compile(r"(?<=[0-9])[-.](?=[0-9])")  # 2-1 or 2.1
_MOST_BLANK_LINES = 4  # that only divide, where blank lines are also empty clues
_PADDING = ("0", "-1")  # these may stand before or after the blocks


class ClueList(NamedTuple):
    """A list of clues, and how it was written."""

    clues: list[Clue]
    lines: range  # the numbers of the lines that it takes
    label: str = ""  # the words before each clue, such as "Row"
    line_above: str = ""  # the nearest that is not blank, which may be a heading
    is_one_line: bool = False
    is_doubtful: bool = False  # if so, it is believed only as part of a consistent puzzle
    warnings: tuple[str, ...] = ()


def usual_list(lines: Lines, start: int, word: Word, length: int | None) -> ClueList:
    """Read the list that begins on the line `start`. `length` is its number of clues, if that is known."""
    label, text = split_label(lines.text(start))
    if _OPENS_A_LIST.match(text):
        return _take_bracketed(lines, start, word, length, label)
    clues = _parse_list(_clue_lines(lines, start, word, length), word, label.words)
    if (label.number or 0) > 1 and "reversed" not in word.modifiers:
        return clues._replace(warnings=(f"line {start}: the {word.name} begin with number {label.number}",))
    return clues


def unusual_lists(lines: Lines, after: int, start: int, word: Word, length: int | None) -> Iterator[ClueList]:
    """Yield the less usual readings of a list. The lines from `after` up to `start` have been passed over."""
    if length:
        first_blank = start
        while first_blank > after and is_gap(lines.text(first_blank - 1)):
            first_blank -= 1
        for first in [*range(first_blank, start)[: _MOST_BLANK_LINES + 1], start]:
            with suppress(PuzzleError):
                yield _take_with_blank_clues(lines, first, word, length)
    else:
        with suppress(PuzzleError):
            yield _take_up_to_a_divider(lines, start, word)
    with suppress(PuzzleError):
        texts = _clue_lines(lines, start, word, length)
        if unnumbered := without_line_numbers(texts):
            warning = f"line {start}: the first number of each line was taken for that line's number"
            yield _parse_list(unnumbered, word)._replace(warnings=(warning,))
    with suppress(PuzzleError):  # a dash divides the lists
        texts = _clue_lines(lines, start, word, length)
        dashes = [index for index, (_, text) in enumerate(texts) if text.strip(FILLER) == "-"]
        if length is None and len(dashes) == 1:
            yield _parse_list(texts[: dashes[0]], word)._replace(lines=range(start, texts[dashes[0]][0] + 1))
    if length and "counted" in word.modifiers:
        with suppress(PuzzleError):
            yield _take_counted_run(lines, start, word, length)
    with suppress(PuzzleError):
        yield from _lists_on_one_line(lines, start, word, length)


def starts_a_list(lines: Lines, number: int) -> bool:
    """Tell whether a line with letters is the start of a list. If not, it is a title or other words."""
    label, text = split_label(lines.text(number))
    if _OPENS_A_LIST.match(text) or _LETTERS.fullmatch(lines.text(number).strip()):
        return True
    if not label.words or not _CLUE.match(text) or re.search(r"[^\W\d]", " ".join(_words_of(text))):
        return False
    next_label, next_text = split_label(lines.text(lines.first_after(is_blank, number + 1)))
    if label.number is None and not re.search("[0-9]", text + next_text):
        return False
    return next_label.words == label.words or _has_several_clues(text)


def _has_several_clues(text: str) -> bool:
    """Tell whether a line of numbers has two kinds of separator, as `2 1, 3` and `2,1 3` do, or has bars."""
    numbers = re.split(r"[^0-9\s,;|/.]", text, maxsplit=1)[0]
    separators = set(re.findall("(?<=[0-9])[^0-9]++(?=[0-9])", numbers))
    if any(mark in numbers for mark in "|/"):
        return True
    if any(not separator.strip(" ") for separator in separators):
        return "," in numbers or ";" in numbers
    return "," in separators and any(separator[-1] in " ;" for separator in separators)


def _clue_lines(lines: Lines, start: int, word: Word, length: int | None) -> list[Line]:
    """Return the lines of a list that has a clue on each, without their labels."""
    texts: list[Line] = []
    previous: Label | None = None
    for number in count(start):
        if len(texts) == length:
            break
        line = lines[number]
        if length and line is not None and (is_gap(line) or is_comment(line)):
            continue
        label, text = split_label(line or "")
        is_clue = _may_be_a_clue(line or "")
        if is_clue and previous is None and label.words and length != 1:
            is_clue = starts_a_list(lines, number)
        if not is_clue or (previous and label.words != previous.words):
            if length or not texts:
                what = f"clue {len(texts) + 1} of the {length or ''}".rstrip()
                raise lines.expected(f"{what} {word.name}", number)
            break
        if previous and not label.follows(previous, may_descend="reversed" in word.modifiers):
            if not length and label.number in (0, 1):  # the next list begins
                break
            raise lines.expected(f"the clue that comes after that of line {texts[-1][0]}", number)
        texts.append((number, text))
        previous = label
    return texts


@lru_cache(maxsize=4096)
def _may_be_a_clue(line: str) -> bool:
    _, text = split_label(line)
    return bool(_CLUE.match(text)) and not is_blank(line) and (is_gap(line) or not is_between_parts(line))


def _take_with_blank_clues(lines: Lines, start: int, word: Word, length: int) -> ClueList:
    """Read `length` lines as clues, the blank ones too. A last blank line may have been lost."""
    texts: list[Line] = []
    for number in count(start):
        if len(texts) == length or lines[number] is None:
            break
        if not is_comment(lines.text(number)):
            texts.append((number, lines.text(number)))
    if texts and len(texts) == length - 1:
        texts.append((number, ""))
    if len(texts) < length or writes_empty_clues_as_zero(texts) or not any(is_gap(text) for _, text in texts):
        raise misfit(start, "its blank lines are no clues")
    # A blank line at either end may just as well divide the lists, in a file that lacks a clue.
    return _parse_list(texts, word)._replace(is_doubtful=is_blank(texts[0][1]) or is_blank(texts[-1][1]))


def _take_up_to_a_divider(lines: Lines, start: int, word: Word) -> ClueList:
    """Read a list that has no size, and whose blank lines are empty clues, so that only a divider ends it."""
    end = lines.first_after(lambda text: is_blank(text) or _may_be_a_clue(text), start)
    while end > start and is_blank(lines.text(end - 1)):
        end -= 1
    texts = [(number, lines.text(number)) for number in range(start, end)]
    blank = [number for number, text in texts if is_blank(text)]
    if not blank or writes_empty_clues_as_zero(texts):
        raise misfit(start, "its blank lines are no clues")
    warning = f"line {blank[0]}: blank lines inside the {word.name} were taken for empty clues"
    return _parse_list(texts, word)._replace(is_doubtful=True, warnings=(warning,))


def _take_counted_run(lines: Lines, start: int, word: Word, length: int) -> ClueList:
    """Read counted clues wherever their lines end, as a program does that reads one number after another."""
    texts: list[Line] = []
    numbers: list[str] = []  # those that no clue has taken yet
    number = start
    while len(texts) < length or numbers:
        line = lines[number]
        if line is None or len(texts) >= length or not _COUNTS_AND_BLOCKS.fullmatch(line):
            raise misfit(number, "these are no counted clues")
        numbers += line.split()
        while numbers and len(numbers) > int(numbers[0]) and len(texts) < length:
            size = 1 + int(numbers[0])
            texts.append((number, " ".join(numbers[:size])))
            del numbers[:size]
        number += 1
    return _parse_list(texts, word)._replace(lines=range(start, number), is_doubtful=True)


def _take_bracketed(lines: Lines, start: int, word: Word, length: int | None, label: Label) -> ClueList:
    """Read a list such as [[2, 1], [3]]. It goes on over further lines until its brackets are closed."""
    texts: list[Line] = []
    depth = 0
    for number in count(start):
        line = lines[number]
        if line is None:
            raise lines.expected(f"the bracket that closes the {word.name}", number)
        text = re.sub("(#|//).*", "", split_label(line)[1] if number == start else line)
        texts += [(number, clue) for clue in _IN_BRACKETS.findall(text)]
        around_the_clues = _IN_BRACKETS.sub("", text)
        opens_after_closing = re.match(r"[^\])}]*+.+[\[({]", around_the_clues)
        if re.search(r"\w", around_the_clues) or opens_after_closing:
            raise lines.expected("each clue in brackets of its own", number)
        depth += sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
        if depth <= 0:
            break
    if not texts or length not in (None, len(texts)):
        raise misfit(
            start, f"expected {length or 'some'} {word.name}, and found {plural(len(texts), 'clue')}"
        )
    clues = _parse_list(texts, word, label.words)
    return clues._replace(lines=range(start, number + 1), is_one_line=number == start)


def _lists_on_one_line(lines: Lines, start: int, word: Word, length: int | None) -> Iterator[ClueList]:
    """Yield the ways to read one line without brackets as a whole list, such as `2 1; 3` or `BA C`."""
    line = lines.text(start).strip()
    has_letters = _LETTERS.fullmatch(line)
    if has_letters:
        line = ";".join(" ".join(str(ord(char) - ord("A") + 1) for char in clue) for clue in line.split())
    label, text = split_label(line)
    is_a_row = len(set(text.strip()) - set("01")) == 1 and not has_letters
    if (";" in text or _has_several_clues(text)) and not is_a_row:  # 1;0;1 is a picture's row
        for [clues] in ways_to_split(text):
            is_black = all(block.color == "#" for clue in clues for block in clue)
            if len(clues) > 1 and length in (None, len(clues)) and is_black and not word.modifiers:
                yield ClueList(
                    clues, range(start, start + 1), label.words, is_one_line=True, is_doubtful=True
                )


def _parse_list(texts: list[Line], word: Word, label: str = "") -> ClueList:
    """Parse a clue from each text."""
    if not texts:
        raise PuzzleError("the list is empty")
    clues = []
    for number, text in texts:
        try:
            clues.append(_parse_clue(text, is_counted="counted" in word.modifiers))
        except TooLarge:
            raise
        except PuzzleError as error:
            raise misfit(number, f"expected a clue of the {word.name}, but {error}") from None
    if "reversed" in word.modifiers:
        clues.reverse()
    return ClueList(clues, range(texts[0][0], texts[-1][0] + 1), label)


@lru_cache(maxsize=4096)
def _parse_clue(text: str, *, is_counted: bool) -> Clue:
    """Parse a clue that may be padded with zeros, and may begin with its number of blocks."""
    words = _words_of(text)
    if not words:
        return parse_clue(text)  # which tells a dash from a 0
    stated_count = words.pop(0) if is_counted else None
    padded_count = len(words)
    while words and words[-1] in _PADDING:
        del words[-1]
    while words and words[0] in _PADDING:
        del words[0]
    if stated_count not in (None, str(len(words)), str(padded_count)):
        raise PuzzleError(
            f"it begins with the count {stated_count[:20]}, and has {plural(len(words), 'block')}"
        )
    return parse_clue(" ".join(words))


def _words_of(text: str) -> list[str]:
    return split_clue(_JOINER.sub(" ", _DECIMALS.sub("", text)))
