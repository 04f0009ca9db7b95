"""The summary that ends the text about a batch."""

from collections import Counter
from collections.abc import Iterator

from gridproof.core.result import Result, Verdict
from gridproof.core.status import Status, status_of
from gridproof.output.result_text import format_tally, label
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural

_MOST_PROBLEMS_LISTED = 20
_SLOWEST_LISTED = 3
_SLOW_SECONDS = 1  # a quicker puzzle is never listed among the slowest
_PROBLEMS = {
    Verdict.MULTIPLE: "is ambiguous",
    Verdict.NONE: "is impossible",
    Verdict.UNDECIDED: "is undecided",
    Verdict.INVALID: "cannot be read",
    Verdict.WRONG: "has a wrong answer",
}


class Summary:
    """Gathers the puzzles that need attention, the duplicates, the slowest, and the tally."""

    def __init__(self, results_file: str | None = None) -> None:
        """`results_file` names the file that holds all the results, if any. The summary only refers to it."""
        self._results_file = results_file
        self._tally: Counter[Verdict] = Counter()
        self._number_of_problems = 0
        self._problems: list[str] = []  # the first few
        self._duplicates: list[str] = []
        self._slowest: list[tuple[float, str]] = []  # seconds and a label, the slowest first

    def add(self, result: Result) -> None:
        self._tally[result.verdict] += 1
        if result.duplicate_of:
            original = Result(**result.duplicate_of)
            self._duplicates.append(f"{label(result)} is the same as {label(original)}")
        if status_of(result) is not Status.OK or result.warnings:
            self._number_of_problems += 1
            if self._number_of_problems <= _MOST_PROBLEMS_LISTED:
                self._problems.append(f"{label(result)} {_problem_of(result)}")
        if result.seconds >= _SLOW_SECONDS:
            self._slowest.append((result.seconds, label(result)))
            self._slowest.sort(reverse=True)
            del self._slowest[_SLOWEST_LISTED:]

    def lines(self, seconds: float, *, were_listed: bool) -> Iterator[str]:
        """Yield the summary of a batch that took `seconds`.

        `were_listed` says whether each puzzle has had a line of its own.
        """
        problems = self._problems
        if unlisted := self._number_of_problems - len(problems):
            problems = [*problems, f"and {unlisted:,} more; {self._where_the_rest_is(were_listed)}"]
        slowest = [f"{name}, {its_seconds:.3f} s" for its_seconds, name in self._slowest]
        for heading, items in (
            ("Needing attention", problems),
            ("Duplicates", self._duplicates),
            ("Slowest", slowest),
        ):
            if items:
                yield f"\n{heading}:"
                yield from (f"  {item}" for item in items)
        yield f"\n{plural(self._tally.total(), 'puzzle')} in {seconds:.2f} s: {format_tally(self._tally)}"

    def _where_the_rest_is(self, were_listed: bool) -> str:
        if self._results_file:
            return f"all are in {printable(self._results_file)}, and `gridproof report` lists them first"
        return "each has its line above" if were_listed else "with --json, each has its line"


def _problem_of(result: Result) -> str:
    if result.unmet:
        return f"falls short: {result.unmet[0]}"
    if status_of(result) is Status.OK:
        return "has a warning"
    return _PROBLEMS[result.verdict]
