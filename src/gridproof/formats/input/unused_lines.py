"""The warning about lines that a reader has no use for."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from gridproof.formats.input.document import LINE_PADDING, MOST_LINES, Line
from gridproof.utilities.wording import quoted

_MOST_PLACES_NAMED = 10


def unused_line_warnings(lines: Iterable[Line]) -> tuple[str, ...]:
    """Return a warning that names the lines, unless all are blank or are comments such as `# words`."""
    unused = list(islice((line for line in lines if not _says_nothing(line[1])), MOST_LINES))
    if not unused:
        return ()
    runs = runs_of(number for number, _ in unused)
    places = [str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    if len(places) > _MOST_PLACES_NAMED:
        places[_MOST_PLACES_NAMED:] = ["and more"]
    first_number, first_text = unused[0]
    warning = f"line {first_number}: {quoted(first_text.strip())} was passed over"
    return (warning if len(unused) == 1 else f"{warning}; the unused lines are {', '.join(places)}",)


def runs_of(numbers: Iterable[int]) -> Iterator[list[int]]:
    """Yield each run of consecutive numbers."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        yield [number for _, number in pairs]


def _says_nothing(text: str) -> bool:
    """Tell whether a line is blank or a comment. A row of a picture may start with # too."""
    text = text.strip(LINE_PADDING)
    return not text or (text.startswith("#") and (len(text) == 1 or bool(text.strip("#.?xXoO_-01 "))))
