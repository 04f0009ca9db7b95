"""Results that say where in the input their puzzle stood."""

from typing import NamedTuple

from gridproof.core.result import Result, Verdict
from gridproof.formats.input.document import Reading
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.sources import Entry
from gridproof.models.validation import PuzzleError
from gridproof.output.result_text import describe_duplicate


class Answer(NamedTuple):
    """A result, with the puzzle that it is about or the error that was read in place of one."""

    puzzle: Reading
    result: Result


def with_origin(result: Result, entry: Entry) -> Result:
    """Add to a result where its puzzle came from, and how it was read."""
    if entry.fails_as_duplicate and entry.duplicate_of:
        result = result.replace(unmet=(*(result.unmet or ()), describe_duplicate(entry.duplicate_of)))
    return result.replace(
        source=entry.source,
        index=entry.position,
        format=entry.format,
        layout=entry.layout,
        warnings=(*entry.warnings, *result.warnings),
        duplicate_of=entry.duplicate_of,
    )


def result_of_unread(entry: Entry, error: PuzzleError) -> Result:
    """Return the result for an entry that gave no puzzle. It is `undecided` if a limit was the cause."""
    result = Result(source=entry.source, index=entry.position, verdict=Verdict.INVALID, reason=str(error))
    if isinstance(error, ReadingStopped):
        return result.replace(verdict=Verdict.UNDECIDED, cause=error.cause)
    return result
