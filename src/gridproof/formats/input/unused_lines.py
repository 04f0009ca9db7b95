"""The warning about lines that a reader has no use for."""

from collections.abc import Iterable

from gridproof.formats.input.document import LINE_PADDING, Line
from gridproof.utilities.wording import plural, quoted


def unused_line_warnings(lines: Iterable[Line]) -> tuple[str, ...]:
    """Return a warning that names the first of the lines, unless all are blank or start with `#`."""
    unused = (line for line in lines if line[1].strip(LINE_PADDING)[:1] not in ("", "#"))
    for number, text in unused:
        more = sum(1 for _ in unused)
        others = f", with {plural(more, 'later line')}" if more else ""
        return (f"line {number}: {quoted(text.strip())} was passed over{others}",)
    return ()
