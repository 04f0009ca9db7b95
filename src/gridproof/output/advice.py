"""Explanations and repairs as text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from gridproof.core.outcomes import Change, Explanation, Repair
from gridproof.core.registry import view_of
from gridproof.core.result import Verdict
from gridproof.models.clues import UNKNOWN, color_word
from gridproof.models.puzzle import Grid, Puzzle
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural

_TEXT_WIDTH = 100
_MOST_PICTURES = 5


def explanation_lines(puzzle: Puzzle, explanation: Explanation, *, hint: bool, color: bool) -> Iterator[str]:
    view = view_of(puzzle)
    for number, step in enumerate(explanation.steps, 1):
        yield f"{number}. {view.step_heading(puzzle, step)}: {step.reason}"
        yield from (f"     {line}".rstrip() for line in view.step_lines(puzzle, step))
    if hint and explanation.steps and explanation.verdict is Verdict.SOLVED:
        return
    if explanation.verdict is Verdict.SOLVED:
        yield f"solved: {plural(len(explanation.steps), 'step')}"
        for paragraph in (explanation.reason or "").splitlines():
            yield from ("", *wrap(paragraph, _TEXT_WIDTH))
    else:
        yield f"{explanation.verdict}: {explanation.reason}"
    if explanation.grid:
        marked = [explanation.mistake] if explanation.mistake else []
        yield from (
            f"  {line}".rstrip() for line in view.picture_lines(puzzle, explanation.grid, marked, color)
        )


def repair_lines(repair: Repair, *, color: bool) -> Iterator[str]:
    if repair.verdict is not Verdict.UNIQUE:
        yield f"{repair.verdict}: {repair.reason}"
        yield from _diagnosis(repair, color)
        return
    if not repair.changes:
        yield "unique: it needs no repair"
        return
    yield _size_of(repair)
    assert repair.puzzle
    marked = [(change.row, change.column) for change in repair.changes]
    yield from (
        f"  {line}".rstrip()
        for line in view_of(repair.puzzle).picture_lines(
            repair.puzzle, repair.puzzle.goal or (), marked, color
        )
    )
    yield f"Marked *: {_listed(repair.changes)}"
    yield from (f"Or else: {_listed(changes)}" for changes in repair.alternatives)


def repair_sentence(repair: Repair) -> str:
    if repair.changes:
        return f"{_size_of(repair)}: {_listed(repair.changes)}"
    guess = [
        f"{typo.line} reads {typo.before}, and may be meant as {typo.after}" for typo in repair.typos[:1]
    ]
    return "; ".join([f"{repair.verdict}: {printable(repair.reason or '')}", *guess])


def _size_of(repair: Repair) -> str:
    amount = plural(len(repair.changes), "given" if repair.changes[0].before == UNKNOWN else "changed cell")
    doubt = f"not proved smallest (it takes at least {repair.lower_bound})"
    return f"unique with {amount}, {'proved smallest' if repair.proved_smallest else doubt}"


def _diagnosis(repair: Repair, color: bool) -> Iterator[str]:
    if repair.conflict:
        needed = "each of them is needed for that" if repair.conflict_is_minimal else "fewer may be enough"
        yield f"These lines cannot all hold, and {needed}: {', '.join(repair.conflict)}"
        if not repair.typos:
            yield "No change to a single clue was found that cures it."
    if repair.typos:
        yield "A change to one clue would cure it. These are guesses, so compare the pictures."
    for number, (line, before, after, verdict) in enumerate(repair.typos, 1):
        yield f"Guess {number}: if {line} was meant as {after}, not {before}, the verdict is {verdict}"
        if repair.puzzle and number <= _MOST_PICTURES:
            picture = repair.typos[number - 1].picture
            marked = _differences(picture, repair.typos[0].picture)
            lines = view_of(repair.puzzle).picture_lines(repair.puzzle, picture, marked, color)
            yield from (f"  {line}".rstrip() for line in lines)
    if len(repair.typos) > 1:
        yield "A * marks a cell that differs from the first guess. With --json, every guess has its picture."


def _differences(picture: Grid, other: Grid) -> set[tuple[int, int]]:
    return {
        (y + 1, x + 1) for y, row in enumerate(picture) for x, cell in enumerate(row) if cell != other[y][x]
    }


def _listed(changes: Sequence[Change]) -> str:
    return "; ".join(f"row {c.row}, column {c.column} {color_word(c.after, 'colour ')}" for c in changes)
