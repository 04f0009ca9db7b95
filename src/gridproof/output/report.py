"""One self-contained HTML page about a batch.

report.html is its template. The rows of its table are embedded as JSON, and report.js shows them a page at a
time, so that a large batch stays quick to open.
"""

import json
from base64 import b64encode
from bisect import bisect
from collections import Counter
from hashlib import sha256
from html import escape
from importlib.resources import files
from io import BytesIO
from math import ceil
from string import Template
from typing import NamedTuple

from PIL import Image

from gridproof.core.result import Result, Verdict
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.rules import Solution
from gridproof.models.validation import MAX_COLORS
from gridproof.output.result_text import describe_duplicate, format_tally, is_about_clicks, label, outcome
from gridproof.utilities.colors import rgb_of
from gridproof.utilities.escaping import printable
from gridproof.utilities.wording import plural

# The verdicts that count as failures, the worst first.
_BAD_VERDICTS = (Verdict.INVALID, Verdict.UNDECIDED, Verdict.WRONG, Verdict.NONE, Verdict.MULTIPLE)
_MOST_CLICKS_SHOWN = 30
_MOST_SKIPPED_FILES_UNFOLDED = 9

_THUMBNAIL_SIDE = 64  # pixels
_THUMBNAIL_COLORS = {BLANK: "#ffffff", FILLED: "#000000", UNKNOWN: "#ff9d00"}

# The chart of times has a bar for the puzzles under each of these bounds, in seconds, and one for the rest.
_TIME_BOUNDS = {"0.1 ms": 1e-4, "1 ms": 1e-3, "10 ms": 0.01, "0.1 s": 0.1, "1 s": 1, "10 s": 10, "100 s": 100}
# The chart's lengths are in the units of its SVG view box.
_CHART_WIDTH = 560
_ROW_HEIGHT = 22
_BAR_HEIGHT = 16
_LONGEST_BAR = 380
_LABEL_RIGHT = 95
_BAR_LEFT = 102
_GAP_AFTER_BAR = 6
_BASELINE = 15  # below the top of a row


class _Row(NamedTuple):
    """One puzzle in the table. report.js reads the fields by these names."""

    number: int  # its place in the batch, from 1
    urgency: int  # the table starts sorted by this, the lowest first
    problem: bool  # whether it is highlighted
    puzzle: str
    kind: str | None
    verdict: Verdict
    details: str
    seconds: float
    picture: str | None  # a PNG in Base64


class Report:
    """Gathers the results of a batch, and makes the page."""

    def __init__(self) -> None:
        self.tally: Counter[Verdict] = Counter()
        self.warnings: list[str] = []  # about the batch as a whole
        self._rows: list[_Row] = []
        self._time_histogram: Counter[int] = Counter()  # by the number of the bar
        self._seconds = 0.0
        self._skipped_files: dict[str, str] = {}  # the reason, by path

    def add(self, result: Result) -> None:
        """Add a result as the next row."""
        self._rows.append(_row(len(self._rows) + 1, result))
        self.tally[result.verdict] += 1
        self._time_histogram[bisect(list(_TIME_BOUNDS.values()), result.seconds)] += 1
        self._seconds += result.seconds
        self._skipped_files |= result.skipped or {}

    def html(self) -> str:
        """Return the page."""
        template = files(__package__).joinpath("report.html").read_text("utf-8")
        script = files(__package__).joinpath("report.js").read_text("utf-8")
        rows = json.dumps([row._asdict() for row in self._rows], separators=(",", ":"))
        return Template(template).substitute(
            total=plural(self.tally.total(), "puzzle"),
            tally=format_tally(self.tally),
            seconds=f"{self._seconds:,.2f}",
            verdicts=_option_elements(self.tally),
            kinds=_option_elements(Counter(row.kind for row in self._rows if row.kind)),
            chart=_time_chart(self._time_histogram),
            warnings="".join(map(_warning_element, self.warnings)),
            skipped=_skipped_files_element(self._skipped_files),
            rows=rows.replace("<", "\\u003c"),  # or a title could end the script element that holds them
            script=script,
            # The page's content security policy lets only the script with this hash run.
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )


def _option_elements(tally: Counter[Verdict] | Counter[str]) -> str:
    """Return the options of a filter, each with its number of puzzles."""
    return "".join(
        f'<option value="{escape(value)}">{escape(value)} ({puzzles:,})</option>'
        for value, puzzles in sorted(tally.items())
    )


def _warning_element(warning: str) -> str:
    return f'<p role="alert"><strong>Warning:</strong> {escape(warning)}</p>'


def _skipped_files_element(reason_by_path: dict[str, str]) -> str:
    """Return the list of the files that held no puzzle. A long list starts folded."""
    number = len(reason_by_path)
    if number == 0:
        return ""
    tag = "<details open>" if number <= _MOST_SKIPPED_FILES_UNFOLDED else "<details>"
    verb = "was" if number == 1 else "were"
    summary = f"{plural(number, 'file')} held no puzzle, and {verb} skipped"
    lines = [f"{path}: {reason}" for path, reason in reason_by_path.items()]
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"{tag}<summary>{summary}</summary><ul>{items}</ul></details>"


def _row(number: int, result: Result) -> _Row:
    has_picture = bool(result.solutions) and _is_picture(result.solutions[0]) and _has_one_shape(result)
    return _Row(
        number=number,
        urgency=_urgency(result),
        problem=_has_failed(result) or bool(result.warnings),
        puzzle=f"{label(result)}, by {printable(result.author)}" if result.author else label(result),
        kind=result.kind,
        verdict=result.verdict,
        details=_details(result, has_picture),
        seconds=result.seconds,
        picture=_thumbnail(result) if has_picture else None,
    )


def _has_failed(result: Result) -> bool:
    """Tell whether a puzzle misses a standard that was set for it or, if none was set, has a bad verdict."""
    # `unmet` is None if the verdict decides, empty if every standard is met, and otherwise the shortfalls.
    if result.unmet is not None:
        return bool(result.unmet)
    if result.verdict is Verdict.MULTIPLE and result.command == "count":
        return False  # whoever counts solutions expects several
    return result.verdict in _BAD_VERDICTS


def _urgency(result: Result) -> int:
    """Rank a result: the failures come first, the worst of them at 0, then those with a warning."""
    if _has_failed(result):
        # A missed standard ranks with a wrong answer, whatever the verdict is.
        return _BAD_VERDICTS.index(Verdict.WRONG if result.unmet else result.verdict)
    return len(_BAD_VERDICTS) if result.warnings else len(_BAD_VERDICTS) + 1


def _details(result: Result, has_picture: bool) -> str:
    """Return what the table says beside the verdict. A solution that is not a picture is written out."""
    _, _, after_verdict = outcome(result).partition(": ")
    details = [after_verdict, *(f"warning: {warning}" for warning in result.warnings)]
    if result.layout:
        details.append(f"layout: {result.layout}")
    if result.duplicate_of and describe_duplicate(result.duplicate_of) not in (result.unmet or ()):
        details.append(describe_duplicate(result.duplicate_of))
    if result.solutions and not has_picture:
        solution = result.solutions[0]
        text = ", ".join(map(str, solution[:_MOST_CLICKS_SHOWN]))
        if len(solution) > _MOST_CLICKS_SHOWN:
            text += " ..."
        details.append(f"click {text}" if is_about_clicks(result) else text)
    return "; ".join(detail for detail in details if detail)


def _is_picture(solution: Solution) -> bool:
    """Tell whether a solution is rows of text of one length, in few enough colours."""
    if not all(isinstance(row, str) and row for row in solution) or len(set(map(len, solution))) != 1:
        return False
    return len(set("".join(solution)) - {BLANK, FILLED}) <= MAX_COLORS


def _has_one_shape(result: Result) -> bool:
    """Tell whether what a thumbnail compares with the first solution has the same shape."""
    first = result.solutions[0]
    other = result.ambiguous or result.solutions[-1]
    return len(other) == len(first) and all(
        isinstance(row, str) and len(row) == len(first[0]) for row in other
    )


def _thumbnail(result: Result) -> str:
    """Draw a solution as a small PNG in Base64.

    A result does not record the puzzle's colours. So each key, which is the character that stands for a
    colour in the rows, gets the colour that it suggests (red for r), or else an unused one.
    """
    cells = _cells_with_doubts(result)
    keys = sorted(set(cells))
    palette = Palette()
    channels: list[int] = []  # red, green and blue for each key, from 0 to 255
    for key in keys:
        color = _THUMBNAIL_COLORS.get(key) or palette.colors[palette.key(key, preferred_key=key)]
        channels += rgb_of(color)
    # Each pixel is one byte: the index of its key, and so of its colour in the image's palette.
    pixels = cells.translate({ord(key): index for index, key in enumerate(keys)}).encode("latin-1")

    rows = result.solutions[0]
    image = Image.frombytes("P", (len(rows[0]), len(rows)), pixels)
    image.putpalette(channels)
    image.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    file = BytesIO()
    image.save(file, "PNG")
    return b64encode(file.getvalue()).decode()


def _cells_with_doubts(result: Result) -> str:
    """Return the cells of a solution as one string, with a ? where solutions are known to differ."""
    if result.ambiguous:
        return "".join(result.ambiguous)
    first = result.solutions[0]
    last = result.solutions[-1]
    if first == last:
        return "".join(first)
    pairs = zip("".join(first), "".join(last), strict=True)
    return "".join([cell if cell == other else UNKNOWN for cell, other in pairs])


def _time_chart(histogram: Counter[int]) -> str:
    """Draw the histogram of times as SVG, from the first bar that has a puzzle to the last."""
    labels = [*(f"under {bound}" for bound in _TIME_BOUNDS), "longer"]
    bars = range(min(histogram), max(histogram) + 1) if histogram else range(0)
    largest = max(histogram.values(), default=1)
    view_box = f"0 0 {_CHART_WIDTH} {_ROW_HEIGHT * len(bars)}"
    elements = [f'<svg viewBox="{view_box}" role="img" aria-label="Puzzles by time taken">']
    for row, bar in enumerate(bars):
        baseline = _ROW_HEIGHT * row + _BASELINE
        bar_top = _ROW_HEIGHT * row + (_ROW_HEIGHT - _BAR_HEIGHT) // 2
        length = ceil(_LONGEST_BAR * histogram[bar] / largest)
        elements += [
            f'<text x="{_LABEL_RIGHT}" y="{baseline}" text-anchor="end">{labels[bar]}</text>',
            f'<rect x="{_BAR_LEFT}" y="{bar_top}" width="{length}" height="{_BAR_HEIGHT}"/>',
            f'<text x="{_BAR_LEFT + length + _GAP_AFTER_BAR}" y="{baseline}">{histogram[bar]:,}</text>',
        ]
    elements.append("</svg>")
    return "".join(elements)
