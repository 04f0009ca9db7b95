"""Explanations and repairs as text."""

from collections.abc import Iterator, Sequence

from gridproof.authoring.outcomes import Change, Explanation, Repair, Step
from gridproof.display.terminal import picture_lines, side_by_side
from gridproof.models.board import laid_out
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import plural
from gridproof.result import Verdict

_WORDS = {BLANK: "blank", FILLED: "filled"}


def explanation_lines(puzzle: Puzzle, explanation: Explanation, *, hint: bool, color: bool) -> Iterator[str]:
    for number, step in enumerate(explanation.steps, 1):
        heading = f"click cell {step.click}" if step.click else f"{step.line} ({step.clue})"
        yield f"{number}. {heading}: {step.reason}"
        yield from (f"     {line}".rstrip() for line in _before_and_after(puzzle, step))
    if hint and explanation.steps and explanation.verdict is Verdict.SOLVED:
        return
    yield f"{explanation.verdict}: {explanation.reason or plural(len(explanation.steps), 'step')}"
    if isinstance(puzzle, Nonogram) and explanation.grid:
        marked = [explanation.mistake] if explanation.mistake else []
        yield from (f"  {line}".rstrip() for line in picture_lines(puzzle, explanation.grid, marked, color))


def _before_and_after(puzzle: Puzzle, step: Step) -> Iterator[str]:
    states = {"before": step.before, "after": step.after}
    if isinstance(puzzle, ClickPuzzle):
        yield from side_by_side({name: laid_out(puzzle.board, cells) for name, cells in states.items()})
        return
    yield from (f"{name:6}  {' '.join(cells)}" for name, cells in states.items())
    for key in sorted({key for _, key in step.ruled_out}):
        places = ", ".join(str(place) for place, other in step.ruled_out if other == key)
        yield f"not {_WORDS.get(key, key)}: {places}"


def repair_lines(repair: Repair, *, color: bool) -> Iterator[str]:
    if repair.verdict is not Verdict.UNIQUE:
        yield f"{repair.verdict}: {repair.reason}"
        yield from _diagnosis(repair)
        return
    if not repair.changes:
        yield "unique: it needs no repair"
        return
    amount = plural(len(repair.changes), "given" if repair.changes[0].before == UNKNOWN else "changed cell")
    proof = (
        "proved smallest"
        if repair.proved_smallest
        else f"not proved smallest (it takes at least {repair.lower_bound})"
    )
    yield f"unique with {amount}, {proof}"
    assert repair.puzzle
    marked = [(change.row, change.column) for change in repair.changes]
    yield from (
        f"  {line}".rstrip() for line in picture_lines(repair.puzzle, repair.puzzle.goal or (), marked, color)
    )
    yield f"Marked *: {_listed(repair.changes)}"
    yield from (f"Or else: {_listed(changes)}" for changes in repair.alternatives)


def _diagnosis(repair: Repair) -> Iterator[str]:
    if repair.conflict:
        needed = "each of them is needed for that" if repair.conflict_is_minimal else "fewer may be enough"
        yield f"These lines cannot all hold, and {needed}: {', '.join(repair.conflict)}"
        if not repair.typos:
            yield "No change to a single clue was found that cures it."
    for number, typo in enumerate(repair.typos):
        opening = "Or else" if number else "Likely typo"
        yield f"{opening}: {typo.line} reads {typo.before}; with {typo.after} the puzzle is {typo.verdict}"


def _listed(changes: Sequence[Change]) -> str:
    return "; ".join(
        f"row {c.row}, column {c.column} {_WORDS.get(c.after, f'colour {c.after}')}" for c in changes
    )
