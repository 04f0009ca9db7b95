"""The formats. Detection, `--format` and the docs all draw on this one table."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from gridproof.formats.document import Document, Reading


class Format(NamedTuple):
    name: str
    module: str  # has read(document); imported only when needed
    extensions: tuple[str, ...]
    signature: str | None  # a regular expression that the start of such a text matches, if there is one
    summary: str
    typed: bool = False  # whether it may stand on the command line in place of a file

    def read(self, document: Document) -> Iterator[Reading]:
        readings: Iterator[Reading] = import_module(f"{__package__}.{self.module}").read(document)
        return readings

    def recognises(self, head: str) -> bool:
        return bool(self.signature and re.match(self.signature, head, re.IGNORECASE))


FORMATS = (
    Format(
        "json", "native", (".json", ".jsonl"), r"\s*(\[\s*)?\{", "gridproof's own JSON and JSON Lines", True
    ),
    Format("mudcraft", "mudcraft_call", (), r"\s*mudcraft\s*\(", "`Mudcraft(2, 5, 6)`, one a line", True),
    Format(
        "flip",
        "flip",
        (),
        r"\s*[0-9]+(x[0-9]+)?[cr]?:[0-9a-f]+,[0-9a-f]+\s*(\n|$)",
        "game IDs of Simon Tatham's Flip",
        True,
    ),
    Format(
        "non",
        "non",
        (".non", ".nonpack"),
        r"(.*\n)*?[ \t]*(rows|columns)[ \t:]*[0-9]*[ \t,;]*\n",
        "Steve Simpson's nonogram format",
    ),
    Format(
        "tournament", "tournament", (), r"(.*\n){0,20}?[ \t]*\$[ \t]*[0-9]", "TAAI, TCGA and ICGA questions"
    ),
    Format(
        "mud",
        "mud",
        (".mud",),
        r"(.*\n){0,20}? +[#.]( [#.])+[ \t]*\n *[#.]( [#.]){2,}[ \t]*\n",
        "a drawing of a Mudcraft target, or of a start and a target",
    ),
    Format("lightsout", "lightsout", (), None, "a drawing of a Lights Out board"),
)


def named(name: str) -> Format:
    for format in FORMATS:
        if name.lower() == format.name or f".{name.lower()}" in format.extensions:
            return format
    raise ValueError(f"the format must be one of {', '.join(f.name for f in FORMATS)}, not {name!r}")


def detect(head: str, path: str) -> Format | None:
    """The content decides. Failing that the extension does, so that the right reader says what is wrong."""
    by_content = (format for format in FORMATS if format.recognises(head))
    by_extension = (format for format in FORMATS if path.lower().endswith(format.extensions))
    return next(by_content, None) or next(by_extension, None)
