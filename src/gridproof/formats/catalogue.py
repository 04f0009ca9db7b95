"""The formats. Detection, `--format`, `convert` and the docs all draw on this one table."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, Literal, NamedTuple

from gridproof.formats.document import Document, Reading

ANY_KIND = "any kind"  # for a model, any that has such an encoder


class Format(NamedTuple):
    """`module` is imported only when needed. It has `read(document)`, and `write(puzzles)` if `holds`."""

    name: str
    module: str  # with "module.x", its functions are called read_x and write_x
    extensions: tuple[str, ...]
    summary: str
    # A regular expression that the start of such a text matches, or the first bytes of such a file.
    signature: str | bytes | None = None
    confirmed: bool = False  # whether the module's `matches(document)` must agree with the signature
    typed: bool = False  # whether it may stand on the command line in place of a file
    readable: bool = True
    holds: tuple[str, ...] = ()  # what can be written in it
    needs: Literal["solution", "steps"] | None = (
        None  # what the writer must be given, which may take a search
    )
    assumes: str | None = None  # a warning, for a file that only its shape puts in this format

    def read(self, document: Document) -> Iterator[Reading]:
        readings: Iterator[Reading] = self.function("read")(document)
        return readings

    def function(self, name: str) -> Callable[..., Any]:
        module, _, variant = self.module.partition(".")
        function: Callable[..., Any] = getattr(
            import_module(f"{__package__}.{module}"), f"{name}_{variant}" if variant else name
        )
        return function

    def begins(self, text: str) -> bool:
        return isinstance(self.signature, str) and bool(re.match(self.signature, text, re.IGNORECASE))

    def recognises(self, document: Document) -> bool:
        if isinstance(self.signature, bytes):
            return document.first_bytes.startswith(self.signature)
        if "\0" in document.head and self.name != "pbm":  # no text, though it may have stretches of some
            return False
        return self.begins(document.head) and (not self.confirmed or self.function("matches")(document))


_TITLE = r"(.*\n){0,20}?[ \t\"]*+"
_ANYWHERE = r"(.*\n)*?[ \t]*+"
_END = r"[ \t,;\"]*+(\n|$)"
_TWO_NUMBERS = rf"{_TITLE}[0-9]+[ \t,;]+[0-9]+{_END}"
_ROWS_FIRST = "the first list was taken for the rows; --format rows-first or columns-first settles the order"
_RICH = ("nonogram", "colours", "credits", "a stored picture")
_EVERYTHING = (ANY_KIND, *_RICH[1:], "givens", "several puzzles")

# In the order of detection: the plainer a format, the later. Possessive patterns keep any text quick.
FORMATS = (
    Format("png", "png", (".png",), "a picture, one pixel a cell", b"\x89PNG", holds=_RICH, needs="solution"),
    Format("xlsx", "xlsx", (".xlsx",), "a workbook; each sheet is read like a text file", b"PK\x03\x04"),
    Format("pbm", "pbm", (".pbm",), "black-and-white Netpbm pictures", r"\s*+P[14]\s+[#0-9]"),
    Format(
        "json",
        "native",
        (".json",),
        "gridproof's own JSON, and other programs'",
        r"\s*+(\[\s*)?\{",
        typed=True,
        holds=_EVERYTHING,
    ),
    Format("jsonl", "native.lines", (".jsonl",), "the same, one puzzle a line", holds=_EVERYTHING),
    Format(
        "xml",
        "webpbn",
        (".xml", ".pbn"),
        "webpbn's XML",
        r"\s*+<[\s\S]*?puzzle(set)?[\s>]",
        holds=(*_RICH, "several puzzles"),
    ),
    Format(
        "mudcraft", "mudcraft_call", (), "`Mudcraft(2, 5, 6)`, one a line", r"\s*+mudcraft\s*\(", typed=True
    ),
    Format("sav", "tatham_save", (".sav",), "a saved game of Pattern or Flip", r"\s*+SAVEFILE:"),
    Format(
        "flip",
        "flip",
        (),
        "game IDs of Simon Tatham's Flip",
        rf"{_TITLE}[0-9]+(x[0-9]+)?[cr]?: *[0-9a-f]+, *[0-9a-f]+{_END}",
        typed=True,
    ),
    Format(
        "pattern",
        "pattern",
        (),
        "game IDs of Simon Tatham's Pattern",
        rf"{_TITLE}([0-9]+(x[0-9]+)?:[0-9. ]*+/|[0-9]+x[0-9]+[cr]?#[0-9])",
        typed=True,
        holds=("nonogram", "givens", "several puzzles"),
    ),
    Format(
        "puzzlink",
        "puzzlink",
        (".url",),
        "puzz.link URLs, and its editor's files",
        rf"{_TITLE}(pzprv3|(url=)?\S*\?(nonogram|pzprv3)|\S*(puzz\.link|pzv\.jp)/p\S*\?)",
        typed=True,
        holds=("nonogram", "several puzzles"),
    ),
    Format(
        "dzn",
        "dzn",
        (".dzn",),
        "MiniZinc data, in two dialects",
        r"(.*\n)*?[^%\n]*\b(maxlen|row_rules)\s*=\s*([0-9]+\s*;|array2d|\[)",
    ),
    Format(
        "non",
        "non",
        (".non", ".nonpack"),
        "Steve Simpson's format, and `.nonpack` collections",
        rf"{_ANYWHERE}(rows|columns)[ \t:]*+[0-9]*+[ \t,;]*+\n"
        r"[\s,;]*+([-0-9]|(rows|columns|width|height)[ \t:0-9,;]*+\n)",
        holds=(*_RICH, "several puzzles"),
    ),
    Format(
        "tournament",
        "tournament",
        (),
        "TAAI, TCGA and ICGA questions",
        rf"{_TITLE}\$[ \t]*[0-9]+{_END}",
        holds=("nonogram", "several puzzles"),
    ),
    Format(
        "g",
        "olsak",
        (".g",),
        "the Olšáks' format",
        rf"{_ANYWHERE}:.*\n\s*+([0-9]++[^\s0-9]?+[ \t,;]*+)++\n",
        holds=("nonogram", "colours", "credits"),
    ),
    Format(
        "mk", "mk", (".mk",), "height and width, the rows, `#`, the columns", _TWO_NUMBERS, confirmed=True
    ),
    Format(
        "rows-first",
        "clue_lists.rows_first",
        (),
        "two plain lists of clues: the rows, then the columns",
        _TWO_NUMBERS,
        confirmed=True,
        assumes=_ROWS_FIRST,
    ),
    Format(
        "nin",
        "nin",
        (".nin",),
        "width and height, the rows, the columns",
        _TWO_NUMBERS,
        confirmed=True,
        holds=("nonogram",),
        assumes=_ROWS_FIRST,
    ),
    Format(
        "cwd",
        "cwd",
        (".cwd",),
        "height, width, the rows, a blank line, the columns",
        rf"{_TITLE}[0-9]+{_END}\s*+[0-9]+{_END}",
        confirmed=True,
    ),
    Format(
        "mud",
        "mud",
        (".mud",),
        "a drawing of a Mudcraft target, or of a start and a target",
        rf"{_TITLE}[#.]( [#.])+[ \t]*\n",
        confirmed=True,
    ),
    Format(
        "csv",
        "delimited",
        (".csv", ".tsv"),
        "a table: a picture, or clues",
        rf"{_TITLE}(\S{{0,4}}[ \"]*+[,;|\t]|[0-9]+ +[0-9]|[0-9]+\n##)",
        confirmed=True,
    ),
    Format("grid", "grid", (), "a picture, one character a cell", r"\s*+\S", confirmed=True),
    Format("picture", "delimited.picture", (), "a table that is a picture"),
    Format("clues", "delimited.clues", (), "a table that holds clues"),
    Format("columns-first", "clue_lists.columns_first", (), "two plain lists of clues, the columns first"),
    Format("lightsout", "lightsout", (), "a drawing of a Lights Out board"),
    Format(
        "cnf",
        "dimacs",
        (".cnf",),
        "DIMACS clauses",
        readable=False,
        holds=(ANY_KIND, "colours", "givens"),
        needs="steps",
    ),
    Format(
        "cpsat",
        "cpsat",
        (".pbtxt",),
        "a CP-SAT model as text",
        readable=False,
        holds=(ANY_KIND, "colours", "givens"),
    ),
    Format(
        "cpsat-binary",
        "cpsat.binary",
        (".pb",),
        "a CP-SAT model in binary",
        readable=False,
        holds=(ANY_KIND, "colours", "givens"),
    ),
)
READABLE = tuple(format for format in FORMATS if format.readable)
WRITABLE = tuple(format for format in FORMATS if format.holds)


def named(name: str, among: tuple[Format, ...] = READABLE) -> Format:
    """An extension will do as a name."""
    for format in among:
        if name.lower() == format.name or f".{name.lower().lstrip('.')}" in format.extensions:
            return format
    raise ValueError(f"the format must be one of {', '.join(f.name for f in among)}, not {name!r}")


def by_extension(path: str, among: tuple[Format, ...] = READABLE) -> Format | None:
    path = path.lower()
    return next((format for format in among if path.endswith(format.extensions)), None)


def detect(document: Document, path: str) -> Format | None:
    """The content decides. Failing that the extension does, so that the right reader says what is wrong."""
    likely = by_extension(path)
    if likely and not likely.confirmed and likely.recognises(document):  # the quick way, and the usual one
        return likely
    found = next((format for format in READABLE if format.recognises(document)), likely)
    # A damaged hexagon would pass for a nonogram's picture, and `.nin` says which way round its size stands.
    overruled = likely and found and (likely.name, found.name) in (("mud", "grid"), ("nin", "rows-first"))
    return likely if overruled else found
