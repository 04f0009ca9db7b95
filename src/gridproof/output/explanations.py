"""What `explain` and `repair` have found, as text. `color` says whether the terminal can show colours."""

import json
from collections import UserString
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten, wrap
from typing import Any

from gridproof.core.outcomes import Change, Explanation, Repair
from gridproof.core.plain_answers import plain_lines
from gridproof.core.registry import view_of
from gridproof.core.result import Result, Verdict
from gridproof.models.clue_tools import color_word
from gridproof.models.clues import UNKNOWN
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Grid
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural

_TEXT_WIDTH = 100
_STEP_INDENT = 5
_PICTURE_INDENT = 2
_MOST_PICTURES = 5  # of guesses at a typo
_MOST_CELLS_NAMED = 12


def explanation_lines(puzzle: Puzzle, explanation: Explanation, *, hint: bool, color: bool) -> Iterator[str]:
    """Yield the numbered steps, then the verdict and the grid.

    With `hint`, the player wants only the next step, so the verdict and the grid are left out. They are still
    shown if there is no step, or if the verdict is not "solved".
    """
    view = view_of(puzzle)
    for number, step in enumerate(explanation.steps, 1):
        if step.fact is None:
            yield f"{number}. {view.step_heading(puzzle, step)}: {step.reason}"
            yield from _indent(view.step_lines(puzzle, step), _STEP_INDENT)
        else:
            yield printable(f"{number}. {step.fact}: {step.reason}")

    if explanation.verdict is not Verdict.SOLVED:
        yield f"{explanation.verdict}: {explanation.reason}"
    elif hint and explanation.steps:
        return
    else:
        yield f"solved: {plural(len(explanation.steps), 'step')}"
        for paragraph in (explanation.reason or "").splitlines():
            yield ""
            yield from wrap(paragraph, _TEXT_WIDTH)

    if explanation.grid:
        marked = [explanation.mistake] if explanation.mistake else []
        lines = list(view.picture_lines(puzzle, explanation.grid, marked, color))
        yield from _indent(
            lines or map(printable, plain_lines(_marked_open(explanation.grid))), _PICTURE_INDENT
        )


def _marked_open(part: Any) -> Any:
    """Return a partly filled solution with ? for each None."""
    if isinstance(part, tuple):
        return tuple(map(_marked_open, part))
    return UserString(UNKNOWN) if part is None else part  # a real string would be printed as a row


def bare_puzzle_lines(puzzle: Puzzle) -> list[str]:
    """Return the lines that show a puzzle as a player gets it, or its JSON if its kind has no such lines."""
    return list(view_of(puzzle).puzzle_lines(puzzle)) or [json.dumps(puzzle.data())]


def repair_lines(repair: Repair, *, color: bool) -> Iterator[str]:
    """Yield the changes that make a puzzle unique, with its picture; or else why no repair was found."""
    if repair.verdict is not Verdict.UNIQUE:
        yield f"{repair.verdict}: {repair.reason}"
        yield from conflict_lines(repair)
        yield from typo_lines(repair, color)
        return
    if not repair.has_changed_the_puzzle:
        yield "unique: it needs no repair" + ("" if repair.removed is None else ", and has no spare clue")
        return

    yield _describe_size(repair)
    assert repair.puzzle
    if repair.changes:
        yield from _change_lines(repair.puzzle, repair, color)
    if repair.added or repair.removed:
        yield from _indent(bare_puzzle_lines(repair.puzzle), _PICTURE_INDENT)
    if repair.added:
        yield f"Added: {_describe_clues(repair.added)}"
    if repair.removed:
        yield f"Removed: {_describe_clues(repair.removed)}"


def _change_lines(puzzle: Puzzle, repair: Repair, color: bool) -> Iterator[str]:
    """Show the picture of the repaired puzzle, and list the changed cells."""
    marked = [(change.row, change.column) for change in repair.changes]
    picture = puzzle.stored_solution() or ()
    yield from _indent(view_of(puzzle).picture_lines(puzzle, picture, marked, color), _PICTURE_INDENT)
    yield f"Marked *: {_describe_changes(repair.changes)}"
    for changes in repair.alternatives:
        yield f"Or else: {_describe_changes(changes)}"


def repair_sentence(repair: Repair) -> str:
    """Sum up a repair in one line, for a batch."""
    if repair.has_changed_the_puzzle:
        parts = [_describe_changes(repair.changes)] if repair.changes else []
        if repair.added:
            parts.append(f"added {_describe_clues(repair.added)}")
        if repair.removed:
            parts.append(f"removed {_describe_clues(repair.removed)}")
        return f"{_describe_size(repair)}: {'; '.join(parts)}"
    sentence = f"{repair.verdict}: {printable(repair.reason or '')}"
    if repair.typos:
        typo = repair.typos[0]
        sentence += f"; {typo.line} reads {typo.before}, and may be meant as {typo.after}"
    elif repair.conflict_is_minimal and repair.conflict:
        sentence += f"; these clues cannot all hold: {_describe_clues(repair.conflict)}"
    return sentence


def _describe_size(repair: Repair) -> str:
    """Say how many cells or clues a repair changes."""
    parts = [_describe_change_count(repair)] if repair.changes else []
    if repair.added:
        parts.append(f"with {plural(len(repair.added), 'new clue')}")
    if repair.removed:
        parts.append(f"without {plural(len(repair.removed), 'spare clue')}")
    return f"unique {', and '.join(parts)}"


def _describe_clues(names: Iterable[object]) -> str:
    return printable(", ".join(map(str, names)))


def _describe_change_count(repair: Repair) -> str:
    """Say how many cells a repair changes, and whether fewer might do."""
    adds_givens = repair.changes[0].before == UNKNOWN  # a given is a cell that is revealed to the player
    noun = "given" if adds_givens else "changed cell"
    size = f"with {plural(len(repair.changes), noun)}"
    if repair.proved_smallest:
        return f"{size}, proved smallest"
    return f"{size}, not proved smallest (it takes at least {repair.lower_bound})"


def _describe_changes(changes: Sequence[Change]) -> str:
    """List the cells, each with its new colour: a word, or else "colour " and the colour's character."""
    return "; ".join(
        f"row {change.row}, column {change.column} {color_word(change.after, 'colour ')}"
        for change in changes
    )


def describe_doubts(result: Result) -> str:
    """Say in one line where the solutions of an ambiguous puzzle differ."""
    first, other = result.solutions[0], result.ambiguous or result.solutions[-1]
    is_a_picture = all(isinstance(row, str) for row in (*first, *other))
    if not is_a_picture or list(map(len, first)) != list(map(len, other)):
        one, another = (shorten(str(list(solution)), _TEXT_WIDTH) for solution in result.solutions[:2])
        return printable(f"One solution is {one}, and another is {another}")
    cells = sorted(_differing_cells(first, other))
    names = [f"row {row}, column {column}" for row, column in cells[:_MOST_CELLS_NAMED]]
    if len(cells) > _MOST_CELLS_NAMED:
        names.append(f"and {len(cells) - _MOST_CELLS_NAMED:,} more")
    opening = "The cells in doubt are" if result.ambiguous else "Among the cells in doubt are"
    return f"{opening} {'; '.join(names)}"


def conflict_lines(repair: Repair) -> Iterator[str]:
    """Name the clues of an impossible puzzle that contradict each other."""
    if not repair.conflict:
        if repair.conflict_is_minimal:
            yield "No clue is to blame: the rules alone have no solution."
        return
    remark = "each of them is needed for that" if repair.conflict_is_minimal else "fewer may be enough"
    yield f"These clues cannot all hold, and {remark}: {_describe_clues(repair.conflict)}"


def typo_lines(repair: Repair, color: bool) -> Iterator[str]:
    """List the guesses at a mistyped clue, with the picture that each of the first few would give."""
    if not repair.typos:
        return
    yield "A change to one clue would cure it. These are guesses, so compare the pictures."
    for number, typo in enumerate(repair.typos, 1):
        guess = f"if {typo.line} was meant as {typo.after}, not {typo.before}"
        yield f"Guess {number}: {guess}, the verdict is {typo.verdict}"
        if repair.puzzle and number <= _MOST_PICTURES:
            marked = _differing_cells(typo.picture, repair.typos[0].picture)
            lines = view_of(repair.puzzle).picture_lines(repair.puzzle, typo.picture, marked, color)
            yield from _indent(lines, _PICTURE_INDENT)
    if len(repair.typos) > 1:
        yield "A * marks a cell that differs from the first guess. With --json, every guess has its picture."


def _differing_cells(picture: Grid, other: Grid) -> set[tuple[int, int]]:
    """Return the row and the column, from 1, of each cell in which two pictures differ."""
    return {
        (y + 1, x + 1) for y, row in enumerate(picture) for x, cell in enumerate(row) if cell != other[y][x]
    }


def _indent(lines: Iterable[str], spaces: int) -> Iterator[str]:
    for line in lines:
        yield (" " * spaces + line).rstrip()
