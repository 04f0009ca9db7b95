"""Two plain lists of clues, one clue a line. `.mk`, `.nin` and `.cwd` are three of the many layouts."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, groupby, product

from gridproof.formats.input.document import (
    Document,
    Found,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    attempt,
    under_title,
)
from gridproof.formats.layouts import delimited
from gridproof.formats.layouts.consistency import (
    FIRST_LIST_FOR_ROWS,
    faults,
    is_consistent,
    is_misread,
    survivor,
)
from gridproof.formats.nonogram.clue_text import (
    FILLER,
    between_gaps,
    counted_out,
    is_gap,
    side_of,
    spells_out_blanks,
    uncounted,
)
from gridproof.models.clues import Block, Clue, spelled
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.utilities.wording import plural

_WORDS = re.compile(r"[^0-9?\[(]*+$|\s*[#*%/]|.*[^\W\dxX]{2}")
_PADDING = re.compile(rf"^([{FILLER}]*+0\b)++(?=.*[0-9])|(?<=[0-9])([{FILLER}]++0\b)++(?=[{FILLER}]*+$)")
_ORDER_ASSUMED = f"{FIRST_LIST_FOR_ROWS}; --format rows-first or columns-first settles the order"
_ADVICE = "put the headings rows and columns over its lists, or name its layout with --format"
# How many lines the size takes, and whether the height comes first.
_SIZES = {"nin": (1, False), "mk": (1, True), "cwd": (2, True), "rows-first": (2, False)}


def read(document: Document, name: str) -> Found:
    """`name` is that of a layout; or it names the order, and leaves the rest of the layout open."""
    title, lines = under_title(document.few_lines(), _is_words)
    if not lines:
        raise NotAPuzzle("it holds no clues")
    is_open = name.endswith("-first")
    puzzle = _meant(lines, is_named=True)[0] if is_open else min(_sized(lines, *_SIZES[name]), key=faults)
    yield Nonogram(*(puzzle.rows, puzzle.columns)[:: -1 if name == "columns-first" else 1], name=title)


def guess(document: Document, name: str) -> Found:
    title, lines = under_title(document.few_lines(), _is_words)
    if _is_a_table([text for _, text in lines]):
        raise NotAPuzzle("it is a table")
    puzzle, layout = _meant(lines, is_named=False)
    if layout == name and re.search(r"\n[-#=]", document.head) and delimited.holds_clues(document):
        if re.search("[,;\t]", document.head) or not re.search("[0-9] +[0-9]", document.head):
            raise NotAPuzzle("its first block is a table's column clues, each written downwards")
        yield PuzzleError(
            "its first block may be read across or downwards; give --format rows-first or clues"
        )
        return
    divider = "mk" if len(_between_marks(lines)) == 2 else "cwd" if len(between_gaps(lines)) > 1 else None
    if layout == divider:  # these two are known by what stands between their lists
        yield ParsedPuzzle(puzzle.replace(name=title), (), layout)
    else:
        yield ParsedPuzzle(puzzle.replace(name=title), (_ORDER_ASSUMED,), layout if layout == "nin" else name)


def write(puzzles: Iterable[Nonogram], name: str) -> Iterator[str]:
    for puzzle in puzzles:
        yield f"{puzzle.width} {puzzle.height}\n"
        yield from (f"{spelled(clue)}\n" for clue in puzzle.rows + puzzle.columns)


def _meant(lines: list[Line], *, is_named: bool) -> tuple[Nonogram, str]:
    """The consistent reading; or else one with a typo, if its layout is beyond doubt.

    With the layout's name.
    """
    readings: dict[Nonogram, str] = {}
    typos, is_divided = [], len(_between_marks(lines)) == 2 or len(between_gaps(lines)) > 1
    # Programming contests put the number of puzzles above the size.
    is_contest = [len(text.split()) for _, text in lines[:2]] == [1, 2] and lines[0][1].strip() == "1"
    for name, (size_lines, height_first) in _SIZES.items():
        sized = attempt(_sized, lines[is_contest:], size_lines, height_first)
        if isinstance(sized, TooLarge) and size_lines == 1:
            raise sized
        if isinstance(sized, list):
            readings = dict.fromkeys(sized, name) | readings
            typos += [p for p in sized if is_named or ((size_lines == 1 or is_divided) and not is_misread(p))]
    unsized: list[Nonogram] = []
    undivided: list[Clue] = []
    with suppress(PuzzleError):
        if not is_divided:
            (undivided,) = uncounted(next(_spellings(lines)))
        else:
            unsized += filter(None, map(_divided, _spellings(lines)))
    puzzle = (
        survivor([*reversed(readings), *unsized, *_under_lengths(undivided, both=True)], _ADVICE)
        or min(typos + unsized * is_named, key=faults, default=None)
        or survivor(_under_lengths(undivided, both=False) + _cut_by_totals(undivided * is_named), _ADVICE)
    )
    if puzzle is None:
        raise PuzzleError("put one blank line between the two lists, and write 0 for an empty clue")
    return puzzle, readings.get(puzzle, "rows-first")


def _sized(lines: list[Line], size_lines: int, height_first: bool) -> list[Nonogram]:
    """The readings that have as many clues as the size on top asks for."""
    places = [at for at, (_, text) in enumerate(lines) if not is_gap(text)][:size_lines]
    words = [re.findall(f"[^{FILLER}x\u00d7]+", lines[at][1]) for at in places]
    if list(map(len, words)) != [2 // size_lines] * size_lines:
        raise PuzzleError(f"it does not start with its size, as two numbers on {plural(size_lines, 'line')}")
    height, width = [side_of(word, "size") for line in words for word in line][:: 1 if height_first else -1]
    rest, puzzles, errors = lines[places[-1] + 1 :], [], []
    if spelt_out := spells_out_blanks(rest):
        rest = [line for line in rest if not is_gap(line[1])]
    # A last blank line is easily lost, but only a consistent reading may count on that.
    for spelt, lost in product(_spellings(rest), [[]] if spelt_out else [[], [(0, "")]]):
        for parts in _cuts(spelt + lost, height):
            if isinstance(puzzle := attempt(_counted, parts, height, width), PuzzleError):
                errors.append(puzzle)
            elif not lost or is_consistent(puzzle):
                puzzles.append(puzzle)
    if not puzzles:
        raise errors[0]
    return puzzles


def _cuts(lines: list[Line], height: int) -> Iterator[list[list[Line]]]:
    """The lines in two parts, or in one."""
    parts = _between_marks(lines) or [[]]
    yield parts if len(parts) <= 2 else [lines]
    if len(parts) == 1 and height < len(parts[0]) and is_gap(parts[0][height][1]):
        yield [parts[0][:height], parts[0][height + 1 :]]


def _counted(parts: list[list[Line]], height: int, width: int) -> Nonogram:
    lengths = [height, width] if len(parts) == 2 else [height + width]
    clues = [clue for part, length in zip(parts, lengths, strict=True) for clue in counted_out(part, length)]
    return Nonogram(clues[:height], clues[height:])


def _divided(lines: list[Line]) -> Nonogram | None:
    """Without a size, a mark or a gap must show where the first list ends."""
    parts = _between_marks(lines)
    parts = between_gaps(parts[0]) if len(parts) == 1 else parts
    return Nonogram(*uncounted(*parts)) if len(parts) == 2 else None


def _under_lengths(clues: list[Clue], both: bool) -> list[Nonogram]:
    """The first list may stand under the number of its clues, and perhaps the second too."""
    length = clues[0][0].length if clues and len(clues[0]) == 1 else 0
    first, second = clues[1 : 1 + length], clues[1 + length :]
    fits = min(len(first), len(second) - both) > 1 and (not both or second[0] == (Block(len(second) - 1),))
    return [Nonogram(first, second[both:])] if fits else []


def _cut_by_totals(clues: list[Clue]) -> list[Nonogram]:
    totals = list(accumulate(sum(block.length for block in clue) for clue in clues))
    cuts = [at for at, total in enumerate(totals[:-1], 1) if 2 * total == totals[-1]]
    return [Nonogram(clues[: cuts[0]], clues[cuts[0] :])] if len(cuts) == 1 else []


def _spellings(lines: list[Line]) -> Iterator[list[Line]]:
    """Zeros may fill a clue up or end it, and a clue may begin with the number of its blocks."""
    yield [(number, _PADDING.sub("", text)) for number, text in lines]
    clues = [words for _, text in lines if not _is_words(text) and (words := re.findall("[0-9]+", text))]
    if all(words[0] == str(len(words) - 1) for words in clues) and re.search("[2-9]", str(clues)):
        yield [(number, re.sub("^[^0-9]*[1-9][0-9]*", "", text)) for number, text in lines]


def _between_marks(lines: list[Line]) -> list[list[Line]]:
    parts = (list(run) for words, run in groupby(lines, lambda line: _is_words(line[1])) if not words)
    return [part for part in parts if between_gaps(part)]


def _is_words(text: str) -> bool:
    """A title, a comment, or a mark such as # or & between the lists."""
    return not is_gap(text) and bool(_WORDS.match(text))


def _is_a_table(texts: list[str]) -> bool:
    """Clues with a blank corner or under a rule; or rows of digits that are a picture if anything."""
    rows = [text for text in texts if not is_gap(text)]
    indented = [bool(re.match(r'[ "]*[,;]|\t', text)) for text in rows]
    if (
        len(rows) < 2
        or ((indented[0] or re.match(" *[,;]", rows[1])) and not all(indented))
        or not rows[1].strip(FILLER + "#=")
    ):
        return True
    counts = [len(re.findall("[0-9]", row)) for row in rows]
    digits, is_even = set(re.findall("[0-9]", "".join(rows))), len(set(counts)) == 1
    if "\n\n" in "\n".join(texts).strip() or 0 in counts:  # something divides it
        return is_even and counts[0] > 1 and digits == {"0", "1"}
    only_ones = digits <= {"0", "1"} and counts != [2, 1, 1] and (is_even or not re.search("1[01]", rows[0]))
    return only_ones or (is_even and counts[0] > 1 and "0" in digits)
