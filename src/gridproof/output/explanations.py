"""What `explain` and `repair` have found, as text. `color` says whether the terminal can show colours."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from gridproof.core.outcomes import Change, Explanation, Repair
from gridproof.core.registry import view_of
from gridproof.core.result import Verdict
from gridproof.models.clues import UNKNOWN, color_word
from gridproof.models.puzzle import Grid, Puzzle
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural

_TEXT_WIDTH = 100
_STEP_INDENT = 5
_PICTURE_INDENT = 2
_MOST_PICTURES = 5  # of guesses at a typo


def explanation_lines(puzzle: Puzzle, explanation: Explanation, *, hint: bool, color: bool) -> Iterator[str]:
    """Yield the numbered steps, then the verdict and the grid.

    With `hint`, the player wants only the next step, so the verdict and the grid are left out. They are still
    shown if there is no step, or if the verdict is not "solved".
    """
    view = view_of(puzzle)
    for number, step in enumerate(explanation.steps, 1):
        yield f"{number}. {view.step_heading(puzzle, step)}: {step.reason}"
        yield from _indent(view.step_lines(puzzle, step), _STEP_INDENT)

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
        yield from _indent(view.picture_lines(puzzle, explanation.grid, marked, color), _PICTURE_INDENT)


def repair_lines(repair: Repair, *, color: bool) -> Iterator[str]:
    """Yield the changes that make a puzzle unique, with its picture; or else why no repair was found."""
    if repair.verdict is not Verdict.UNIQUE:
        yield f"{repair.verdict}: {repair.reason}"
        yield from _conflict_lines(repair)
        yield from _typo_lines(repair, color)
        return
    if not repair.changes:
        yield "unique: it needs no repair"
        return

    yield _describe_size(repair)
    puzzle = repair.puzzle
    assert puzzle
    marked = [(change.row, change.column) for change in repair.changes]
    yield from _indent(
        view_of(puzzle).picture_lines(puzzle, puzzle.goal or (), marked, color), _PICTURE_INDENT
    )
    yield f"Marked *: {_describe_changes(repair.changes)}"
    for changes in repair.alternatives:
        yield f"Or else: {_describe_changes(changes)}"


def repair_sentence(repair: Repair) -> str:
    """Sum up a repair in one line, for a batch."""
    if repair.changes:
        return f"{_describe_size(repair)}: {_describe_changes(repair.changes)}"
    sentence = f"{repair.verdict}: {printable(repair.reason or '')}"
    if repair.typos:
        typo = repair.typos[0]
        sentence += f"; {typo.line} reads {typo.before}, and may be meant as {typo.after}"
    return sentence


def _describe_size(repair: Repair) -> str:
    """Say how many changes a repair makes, and whether fewer might do."""
    adds_givens = repair.changes[0].before == UNKNOWN  # a given is a cell that is revealed to the player
    noun = "given" if adds_givens else "changed cell"
    size = f"unique with {plural(len(repair.changes), noun)}"
    if repair.proved_smallest:
        return f"{size}, proved smallest"
    return f"{size}, not proved smallest (it takes at least {repair.lower_bound})"


def _describe_changes(changes: Sequence[Change]) -> str:
    """List the cells, each with its new colour: a word, or else "colour " and the colour's character."""
    return "; ".join(
        f"row {change.row}, column {change.column} {color_word(change.after, 'colour ')}"
        for change in changes
    )


def _conflict_lines(repair: Repair) -> Iterator[str]:
    """Name the rows and columns of an impossible puzzle that contradict each other."""
    if not repair.conflict:
        return
    remark = "each of them is needed for that" if repair.conflict_is_minimal else "fewer may be enough"
    yield f"These lines cannot all hold, and {remark}: {', '.join(repair.conflict)}"
    if not repair.typos:
        yield "No change to a single clue was found that cures it."


def _typo_lines(repair: Repair, color: bool) -> Iterator[str]:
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
