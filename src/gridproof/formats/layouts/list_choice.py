"""Chooses, among the layouts that fit two plain lists of clues, the one that was meant.

consistency.py explains when a puzzle is consistent.
"""

import re
from collections.abc import Sequence
from itertools import accumulate

from gridproof.formats.input.document import Damaged, Line
from gridproof.formats.layouts.consistency import are_different, count_faults, is_misread
from gridproof.formats.layouts.guessing import (
    LIST_LAYOUTS,
    WEAK_LIST_LAYOUTS,
    Fit,
    Trial,
    counted,
    mirrored,
    option_for,
    try_layouts,
)
from gridproof.formats.layouts.lines import is_blank
from gridproof.formats.layouts.words import SIZES, spell
from gridproof.formats.nonogram.clue_text import FILLER
from gridproof.models.validation import PuzzleError, TooLarge

_ONLY_NUMBERS = re.compile(rf"[{FILLER}\[(]*+[0-9][0-9{FILLER}\])]*+")
_LIKE_A_ROW = re.compile(  # of a picture, and hardly like a clue
    r"0\W*+1|[01]{3}"  # 0 1 or 110
    r"|^(?=[^0-9]*+$).*?[#.xX*_-][^\w#.*-]*+[#.xX*_-]"  # two marks, and no digit
)
_MOST_UNREAD_LINES = 30  # of a puzzle that is guessed, besides one for each row


def best_fit(lines: list[Line], *, columns_first: bool, surely_clues: bool) -> Fit:
    """Return the consistent fit, or else one with a typo whose layout is beyond doubt.

    With `surely_clues`, the user has said that the text is two lists.
    """
    trial, consistent = _try_list_layouts(lines, columns_first)
    fits = [fit for fit in trial.fits if _is_plausible(fit, lines)]
    if are_different(fit.puzzle for fit in consistent):
        options = dict.fromkeys(option_for(lines, fit) or "--layout" for fit in consistent)
        raise Damaged(f"it can be read as more than one puzzle; give {' or '.join(options)}")
    if consistent:
        return _with_rival_named(consistent[0], fits)
    if surely_clues and (divided := _divided_by_totals(lines, columns_first)):
        return divided

    has_counts = _begin_with_counts(lines) and not _has_only_ones(lines)
    if has_counts:  # read as blocks, the counts would make a puzzle that nobody meant
        fits = [fit for fit in fits if ":counted" in fit.layout]
    with_typo = [fit for fit in fits if len(fit.matches) == 1 and (surely_clues or _is_beyond_doubt(fit))]
    if with_typo:
        return min(with_typo, key=lambda fit: count_faults(fit.puzzle))
    for error in trial.errors:
        if isinstance(error, TooLarge):
            raise error
    if has_counts and not fits:
        _require_counts(lines)
    raise PuzzleError(
        "put one blank line between the two lists, and write 0 for an empty clue; or use --layout"
    )


def _try_list_layouts(lines: list[Line], columns_first: bool) -> tuple[Trial, list[Fit]]:
    """Return the trial and its best consistent fits. Rare layouts are tried only if the usual leave doubt."""
    layouts = spellings(LIST_LAYOUTS, lines, columns_first)
    trial = try_layouts(lines, layouts, only_usual_lists=True)
    consistent = _best_consistent(trial.fits, lines)
    if any(fit.puzzle.is_exact and not fit.parts.skipped for fit in consistent):
        return trial, consistent
    layouts += spellings(WEAK_LIST_LAYOUTS, lines, columns_first)
    last_lines = [text for _, text in lines if not is_blank(text)][-3:]
    if any(map(_LIKE_A_ROW.search, last_lines)):
        layouts += [f"{layout} picture" for layout in layouts]
    trial = try_layouts(lines, layouts)
    return trial, _best_consistent(trial.fits, lines)


def _require_counts(lines: list[Line]) -> None:
    """Raise an error at a line of numbers, below the first, that does not begin with its count."""
    numbers = [line for line in lines if _ONLY_NUMBERS.fullmatch(line[1])][1:]
    if wrong := [(number, text) for number, text in numbers if not _begins_with_its_count(text)]:
        number, _ = max(wrong, key=lambda line: len(line[1].split()) > 1)  # a lone number may be a size
        raise Damaged(
            f"line {number}: the other clues begin with their number of blocks, and this one does not"
        )


def spellings(layouts: Sequence[str], lines: list[Line], columns_first: bool = False) -> list[str]:
    """Return the layouts in the wanted order of lists, and also with counts if the text has those."""
    layouts = list(map(mirrored, layouts) if columns_first else layouts)
    return [*layouts, *map(counted, layouts)] if _begin_with_counts(lines) else layouts


def _begin_with_counts(lines: list[Line]) -> bool:
    """Tell whether, below any size, nearly all lines of numbers begin with how many numbers follow."""
    texts = _numbers_below_a_size(lines)
    with_count = sum(map(_begins_with_its_count, texts))
    nearly_all = with_count == len(texts) or with_count >= max(5, len(texts) * 3 / 4)
    return nearly_all and bool(texts)


def _has_only_ones(lines: list[Line]) -> bool:
    """Tell whether all clues are 0, 1 and 1 1. Then little speaks for reading a first number as a count."""
    return not re.search("[2-9]", "".join(_numbers_below_a_size(lines)))


def _numbers_below_a_size(lines: list[Line]) -> list[str]:
    return [text for _, text in lines if _ONLY_NUMBERS.fullmatch(text)][2:]


def _begins_with_its_count(text: str) -> bool:
    first, *others = re.findall("[0-9]+", text)
    return bool(first == str(len(others)))


def _best_consistent(fits: list[Fit], lines: list[Line]) -> list[Fit]:
    """Return the fits that are plausible and consistent, and that have the best evidence among those."""

    def weakness(fit: Fit) -> tuple[bool, ...]:
        # A picture that is the solution accounts for lines that another layout would only skip.
        has_unlikely_counts = ":counted" in fit.layout and _has_only_ones(lines)
        return (
            not fit.parts.pictures,
            not fit.puzzle.is_exact,
            has_unlikely_counts,
            _is_weak(fit),
            fit.parts.is_doubtful,
        )

    consistent = [fit for fit in fits if _is_mostly_consistent(fit) and _is_plausible(fit, lines)]
    if any(fit.parts.size_lines and len(fit.matches) == 1 and not _is_weak(fit) for fit in fits):
        # Once a size is misread as clues, dashes pass for missing clues, and then anything is consistent.
        consistent = [fit for fit in consistent if fit.puzzle.is_exact or fit.parts.size_lines]
    least = min(map(weakness, consistent), default=None)
    return [fit for fit in consistent if weakness(fit) == least]


def _is_mostly_consistent(fit: Fit) -> bool:
    """Tell whether most puzzles of a fit are consistent. In a pack, the others have typos."""
    return 2 * sum(match.is_consistent for match in fit.matches) > len(fit.matches)


def _is_plausible(fit: Fit, lines: list[Line]) -> bool:
    """Tell whether there is enough evidence for a fit. Code or prose can fit a layout by chance."""
    parts = fit.parts
    if (parts.pictures and not fit.puzzle.stored_solution()) or (_is_weak(fit) and parts.is_doubtful):
        return False
    if fit.layout.startswith("skip"):
        above = [text.strip() for _, text in lines[: min(parts.size_lines) - 1] if not is_blank(text)]
        if above[-1] != str(len(fit.matches)):  # that line must be the number of puzzles
            return False
    has_odd_lists = any(clues.label or clues.is_one_line for clues in parts.lists.values())
    if has_odd_lists or _is_weak(fit) or _has_sizes_apart(fit) or len(fit.matches) > 1:
        for puzzle in (match.nonogram for match in fit.matches):
            if min(puzzle.width, puzzle.height) < 2 or not any(puzzle.rows):
                return False
    return len(parts.skipped) <= _MOST_UNREAD_LINES + fit.puzzle.height


def _is_weak(fit: Fit) -> bool:
    """Tell whether a fit's layout suits many texts by chance."""
    if _has_sizes_apart(fit):  # if something else divides the lists, these numbers may be their first clues
        return len(fit.parts.between_lists) > 1
    return sum(word.name in SIZES for word in fit.parts.words) == 1


def _has_sizes_apart(fit: Fit) -> bool:
    """Tell whether each list stands under the number of its clues."""
    return any(number in fit.parts.between_lists for number in fit.parts.size_lines)


def _is_beyond_doubt(fit: Fit) -> bool:
    """Tell whether a layout is so evident that its inconsistent puzzle must have a typo."""
    parts = fit.parts
    if is_misread(fit.puzzle) or _is_weak(fit) or _has_sizes_apart(fit):
        return False
    has_evident_size = len(parts.size_lines) == 1 or (
        len(parts.size_lines) == 2 and bool(parts.between_lists)
    )
    return has_evident_size or parts.labels_agree() is not None


def _with_rival_named(chosen: Fit, fits: list[Fit]) -> Fit:
    """Add a warning if some numbers that were read as blocks may as well be sizes, or counts."""
    for rival in fits:
        if _is_mostly_consistent(rival):
            has_more_sizes = _has_sizes_apart(rival) and not chosen.parts.size_lines
            is_likely = has_more_sizes or (":counted" in rival.layout and ":counted" not in chosen.layout)
        else:  # it may have both sizes on top, and a typo
            has_both_sizes = rival.parts.size_lines and not _is_weak(rival) and not _has_sizes_apart(rival)
            is_likely = bool(_is_weak(chosen) and has_both_sizes and not is_misread(rival.puzzle))
        if is_likely and rival.puzzle.content() != chosen.puzzle.content():
            first, *others = chosen.matches
            warning = f'it also fits --layout "{spell(rival.parts.words)}", which gives another puzzle'
            return chosen._replace(matches=[first.warned(warning), *others])
    return chosen


def _divided_by_totals(lines: list[Line], columns_first: bool) -> Fit | None:
    """Divide one run of clues where the two lists fill equally many cells, if just one place does."""
    numbers = [number for number, text in lines if _ONLY_NUMBERS.fullmatch(text)]
    if not numbers or numbers[-1] - numbers[0] >= len(numbers):
        return None
    totals = list(accumulate(sum(map(int, re.findall("[0-9]{1,9}", lines[at - 1][1]))) for at in numbers))
    ends = [number for number, total in zip(numbers[:-1], totals, strict=False) if 2 * total == totals[-1]]
    if len(ends) != 1:
        return None
    divided = [*lines[: ends[0]], (0, ""), *lines[ends[0] :]]
    for fit in try_layouts(divided, ["columns rows" if columns_first else "rows columns"]).fits:
        match = fit.matches[0]
        if match.is_consistent:  # no layout can say where the first list ends, so none is recorded
            return fit._replace(matches=[match._replace(parsed=match.parsed._replace(layout=None))])
    return None
