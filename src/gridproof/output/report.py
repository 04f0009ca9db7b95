"""One self-contained HTML page about a batch. Its table is built in the browser, a page of rows at a time."""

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

from PIL import Image

from gridproof.core.result import Result, Verdict
from gridproof.formats.nonogram.palette import Palette
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import rgb_of
from gridproof.models.puzzle import Solution
from gridproof.models.validation import MAX_COLORS
from gridproof.output.words import label, outcome, takes_clicks, tallied
from gridproof.utilities.wording import plural

_THUMBNAIL_SIDE = 64
_TIMES = {"0.1 ms": 1e-4, "1 ms": 1e-3, "10 ms": 0.01, "0.1 s": 0.1, "1 s": 1, "10 s": 10, "100 s": 100}
_WORST_FIRST = (Verdict.INVALID, Verdict.UNDECIDED, Verdict.WRONG, Verdict.NONE, Verdict.MULTIPLE)


class Report:
    def __init__(self) -> None:
        self.tally: Counter[Verdict] = Counter()
        self.warnings: list[str] = []  # about the batch as a whole
        self._rows: list[dict[str, object]] = []
        self._times: Counter[int] = Counter()
        self._seconds = 0.0
        self._skipped: dict[str, str] = {}

    def add(self, result: Result) -> None:
        self._rows.append(_row(len(self._rows) + 1, result))
        self.tally[result.verdict] += 1
        self._times[bisect(list(_TIMES.values()), result.seconds)] += 1
        self._seconds += result.seconds
        self._skipped |= result.skipped or {}

    def html(self) -> str:
        template, script = (
            files(__package__).joinpath(f"report.{end}").read_text("utf-8") for end in ("html", "js")
        )
        return Template(template).substitute(
            total=plural(self.tally.total(), "puzzle"),
            tally=tallied(self.tally),
            seconds=f"{self._seconds:,.2f}",
            verdicts=_options(self.tally),
            kinds=_options(Counter(str(row["kind"]) for row in self._rows if row["kind"])),
            chart=_chart(self._times),
            warnings="".join(
                f'<p role="alert"><strong>Warning:</strong> {escape(text)}</p>' for text in self.warnings
            ),
            skipped=_skipped(self._skipped),
            rows=json.dumps(self._rows, separators=(",", ":")).replace(
                "<", "\\u003c"
            ),  # or a title could end it
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )


def _options(tally: Counter[Verdict] | Counter[str]) -> str:
    return "".join(
        f'<option value="{escape(word)}">{escape(word)} ({n:,})</option>' for word, n in sorted(tally.items())
    )


def _skipped(files: dict[str, str]) -> str:
    items = "".join(f"<li>{escape(f'{path}: {reason}')}</li>" for path, reason in files.items())
    summary = (
        f"{plural(len(files), 'file')} held no puzzle, and {'was' if len(files) == 1 else 'were'} skipped"
    )
    return (
        items
        and f"<details{' open' * (len(files) < 10)}><summary>{summary}</summary><ul>{items}</ul></details>"
    )


def _row(number: int, result: Result) -> dict[str, object]:
    expected = result.verdict is Verdict.MULTIPLE and result.command == "count"
    troubled = result.verdict in _WORST_FIRST and not expected if result.unmet is None else bool(result.unmet)
    details = [outcome(result).partition(": ")[2], *(f"warning: {warning}" for warning in result.warnings)]
    if result.duplicate_of:
        details.append(f"the same as {label(Result(**result.duplicate_of))}")
    if result.solutions and not _is_picture(result.solutions[0]):
        clicks = result.solutions[0]
        details.append(
            "click " * takes_clicks(result)
            + f"{', '.join(map(str, clicks[:30]))}{' ...' * (len(clicks) > 30)}"
        )
    return {
        "number": number,
        "urgency": _WORST_FIRST.index(Verdict.WRONG if result.unmet else result.verdict)
        if troubled
        else len(_WORST_FIRST) + (not result.warnings),
        "problem": troubled or bool(result.warnings),
        "puzzle": label(result),
        "kind": result.kind,
        "verdict": result.verdict,
        "details": "; ".join(filter(None, details)),
        "seconds": result.seconds,
        "picture": _thumbnail(result) if result.solutions and _is_picture(result.solutions[0]) else None,
    }


def _is_picture(solution: Solution) -> bool:
    """Row strings of one length, in few enough colours."""
    if not all(isinstance(row, str) and row for row in solution) or len(set(map(len, solution))) != 1:
        return False
    return len(set("".join(solution)) - {BLANK, FILLED}) <= MAX_COLORS


def _thumbnail(result: Result) -> str:
    """A solution, with the cells in doubt marked. A record has no palette, so colours go by their keys."""
    first, last = result.solutions[0], result.solutions[-1]
    cells = "".join(result.ambiguous or first)
    if not result.ambiguous and first != last:
        cells = "".join([a if a == b else UNKNOWN for a, b in zip(cells, "".join(last), strict=True)])
    palette, keys = Palette(), sorted(set(cells))
    usual = {BLANK: "#ffffff", FILLED: "#000000", UNKNOWN: "#ff9d00"}
    colors = [rgb_of(usual.get(key) or palette.colors[palette.key(key, wish=key)]) for key in keys]
    codes = cells.translate({ord(key): code for code, key in enumerate(keys)}).encode("latin-1")
    image = Image.frombytes("P", (len(first[0]), len(first)), codes)
    image.putpalette([level for color in colors for level in color])
    image.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    image.save(file := BytesIO(), "PNG")
    return b64encode(file.getvalue()).decode()


def _chart(times: Counter[int]) -> str:
    names = [*(f"under {name}" for name in _TIMES), "longer"]
    most, used = max(times.values(), default=1), range(min(times, default=0), max(times, default=-1) + 1)
    parts = [f'<svg viewBox="0 0 560 {22 * len(used)}" role="img" aria-label="Puzzles by time taken">']
    for row, at in enumerate(used):
        y, length = 22 * row, ceil(380 * times[at] / most)
        parts.append(f'<text x="95" y="{y + 15}" text-anchor="end">{names[at]}</text>')
        parts.append(f'<rect x="102" y="{y + 3}" width="{length}" height="16"/>')
        parts.append(f'<text x="{108 + length}" y="{y + 15}">{times[at]:,}</text>')
    return "".join([*parts, "</svg>"])
