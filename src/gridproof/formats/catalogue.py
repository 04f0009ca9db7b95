"""The formats. Detection, `--format`, `convert` and the docs all draw on this one table."""

import re
from contextlib import suppress
from importlib import import_module
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from gridproof.formats.input.document import Document, Found, NotAPuzzle, Unreadable
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.utilities.errors import UsageError

ANY_KIND = "any kind"  # for a model, any that has such an encoder


class Format(NamedTuple):
    """`module` is imported only when needed. It has `read(document)`, and `write(puzzles)` if `holds`."""

    name: str
    module: str  # with a * after it, it serves several formats, and its functions are told the name too
    extensions: tuple[str, ...] = ()
    signature: str | None = None  # a regular expression that the start of such a text matches
    holds: tuple[str, ...] = ()  # what can be written in it
    magic: bytes | None = None  # likewise for the first bytes, if the file may be no text
    by_shape: bool = False  # the signature is only a hint, and the module's `guess(document)` must succeed
    typed: bool = False  # whether it may stand on the command line in place of a file
    overrules: str | None = None  # the guess that must give way to its extension
    needs: Literal["solution", "minimum", "steps"] | None = (
        None  # what the writer is given, which may take a search
    )

    @property
    def readable(self) -> bool:
        return self.holds is not _A_MODEL and self.needs != "minimum"

    def call(self, function: str, argument: object, **settings: object) -> Any:
        module = import_module(f"{__package__}.{self.module.removesuffix('*')}")
        outcome = getattr(module, function)(argument, *[self.name] * self.module.endswith("*"), **settings)
        return map(argument.with_warnings, outcome) if isinstance(argument, Document) else outcome

    def begins(self, text: str) -> bool:
        return bool(self.signature and re.match(self.signature, text, re.IGNORECASE))

    def recognises(self, document: Document) -> bool:
        if self.magic and re.match(self.magic, document.first_bytes):
            return True
        return bool(self.signature) and "\0" not in document.head and self.begins(document.head)


# Possessive patterns keep any text quick.
_TITLE, _ANYWHERE, _END = r"(.*\n){0,20}?[ \t\"]*+", r"(.*\n)*?[ \t]*+", r"[ \t,;\"]*+(\n|$)"
_JSON = r'\s*+(\{|\[\s*+[\[{"])'
_FLIP = rf"{_TITLE}[0-9]+(x[0-9]+)?[cr]?: *[0-9a-f]+, *[0-9a-f]+{_END}"
_PATTERN = rf"{_TITLE}([0-9]+(x[0-9]+)?:[0-9. ]*+/|[0-9]+x[0-9]+[cr]?#[0-9])"
_PUZZLINK = rf"{_TITLE}(pzprv3|(url=)?\S*[?&](nonogram|pzprv3)|\S*(puzz\.link|pzv\.jp)/p\S*\?)"
_NO_CREDIT = r'(?!\w+ "|(?!int:)\w+: )'  # a title in `non` or `g` may say anything
_DZN = rf"(.*\n)*?{_NO_CREDIT}[^%\n]*\b(maxlen|row_rules)\s*=\s*([0-9]+\s*;|array2d|\[[^\[])"
_NON = rf"{_ANYWHERE}(rows|columns)[ \t:]*+[0-9]*+[ \t,;]*+\n[\s,;]*+-?[0-9]"
_OLSAK = rf"{_ANYWHERE}:.*\n\s*+([0-9]++[^\s0-9]?+[ \t,;]*+)++\n"
_DATA = r"[\s\S]*?([:=][\s\"'|-]*+[\[({0-9#.xX&]|[\[(]\s*+[0-9]|- \[?(true|false)\b)"
_NUMBERS = rf"{_ANYWHERE}[\"\[(,; ]*+[0-9]"
_FLOAT = r"[0-9](\.[0-9]+)?e[-+][0-9]|[0-9]+\.0+[ ,;|\t]++[0-9]"
_TABLE = rf"{_TITLE}(\S{{0,4}}[ \"]*+[,;|\t]|[0-9]+ +[0-9]|[0-9]+\n##|{_FLOAT})"
# Lines of bare numbers, or very many marks. If no reader takes them, that is an error and no file to skip.
_MEANT_AS_A_PUZZLE = (
    r"(.*\n){0,5}?[\s,;|]*+[0-9][0-9 \t,;|]*+\n[0-9\s,;|#]*[0-9][\s,;|]*+|[-#.xX*_\s]{1000,}+"
)

_RICH, _MANY = ("nonogram", "colours", "credits", "a stored picture"), "several puzzles"
_A_MODEL = (ANY_KIND, "colours", "givens", "blotted blocks", "missing clues")
_LEVELS = ("mudcraft", "lightsout", _MANY)
_EVERYTHING = (*_A_MODEL, *_RICH[2:], _MANY, "notes")

# In the order of detection: the plainer a format, the later.
FORMATS = (
    Format("png", "nonogram.png", (".png",), None, _RICH, b"\x89PNG", needs="solution"),
    Format("xlsx", "layouts.xlsx", (".xlsx",), magic=b"PK\x03\x04"),
    Format("pbm", "nonogram.pbm", (".pbm",), r"\s*+P[14]\s+[#0-9]", magic=rb"\s*P4\s+[#0-9]"),
    Format("json", "native*", (".json",), _JSON, _EVERYTHING, typed=True),
    Format("jsonl", "native*", (".jsonl",), None, _EVERYTHING),
    Format(
        "xml",
        "nonogram.webpbn",
        (".xml", ".pbn"),
        r"\s*+<[\s\S]*?puzzle(set)?[\s>]",
        (*_RICH, _MANY, "blotted blocks"),
    ),
    Format("mudcraft", "clicks.mudcraft_call", (), r"\s*+mudcraft\s*\(", typed=True),
    Format("sav", "tatham_save", (".sav",), r"\s*+SAVEFILE:"),
    Format("flip", "clicks.flip", (), _FLIP, typed=True),
    Format("pattern", "nonogram.pattern", (), _PATTERN, ("nonogram", "givens", _MANY), typed=True),
    Format("puzzlink", "nonogram.puzzlink", (".url",), _PUZZLINK, ("nonogram", _MANY), typed=True),
    Format("dzn", "nonogram.dzn", (".dzn",), _DZN),
    Format("non", "nonogram.non", (".non", ".nonpack"), _NON, (*_RICH, _MANY)),
    Format("tournament", "nonogram.tournament", (), rf"{_TITLE}\$[ \t]*[0-9]+{_END}", ("nonogram", _MANY)),
    Format("g", "nonogram.olsak", (".g",), _OLSAK, _RICH[:3]),
    Format("yaml", "layouts.data_files*", (".yaml", ".yml"), _DATA, by_shape=True),
    Format("toml", "layouts.data_files*", (".toml",)),
    Format("ini", "layouts.data_files*"),
    Format("python", "layouts.data_files*"),
    Format(
        "headings", "nonogram.non", (".gno",), rf"{_ANYWHERE}\W*+[a-z].*\n\s*+[\[(]?\s*+[0-9]", by_shape=True
    ),
    Format("rows-first", "layouts.clue_lists*", (), _NUMBERS, by_shape=True),
    Format("columns-first", "layouts.clue_lists*"),
    Format("nin", "layouts.clue_lists*", (".nin",), None, ("nonogram",), overrules="rows-first"),
    Format("mk", "layouts.clue_lists*", (".mk",)),
    Format("cwd", "layouts.clue_lists*", (".cwd",)),
    Format(
        "mud", "clicks.mud", (".mud",), rf"{_TITLE}[#.~]( [#.~])+[ \t]*\n", by_shape=True, overrules="grid"
    ),
    Format("csv", "layouts.delimited*", (".csv", ".tsv"), _TABLE, by_shape=True),
    Format("rosetta", "layouts.rosetta", (), rf"{_NUMBERS}|{_TITLE}[a-z]+ ", by_shape=True),
    Format("grid", "layouts.grid", (), r"\s*+\S", by_shape=True),
    Format("picture", "layouts.delimited*"),
    Format("clues", "layouts.delimited*"),
    Format("lightsout", "clicks.lightsout"),
    Format("levels", "clicks.levels*", (), None, (*_LEVELS, "credits", "notes"), needs="minimum"),
    Format("levels-csv", "clicks.levels*", (".csv",), None, _LEVELS, needs="minimum"),
    Format("cnf", "dimacs", (".cnf",), None, _A_MODEL, needs="steps"),
    Format("cpsat", "cpsat*", (".pbtxt",), None, _A_MODEL),
    Format("cpsat-binary", "cpsat*", (".pb",), None, _A_MODEL),
)
READABLE = tuple(format for format in FORMATS if format.readable)
WRITABLE = tuple(format for format in FORMATS if format.holds)
WITH_SOLUTIONS = tuple(f for f in FORMATS if "a stored picture" in f.holds or f.name == "tournament")


def named(name: str, among: tuple[Format, ...] = READABLE) -> Format:
    """An extension will do as a name."""
    for format in among:
        if name.lower() == format.name or f".{name.lower().lstrip('.')}" in format.extensions:
            return format
    raise UsageError(f"the format must be one of {', '.join(f.name for f in among)}, not {name!r}")


def by_extension(path: str, among: tuple[Format, ...] = READABLE) -> Format | None:
    path = path.lower()
    return next((format for format in among if path.endswith(format.extensions)), None)


def detect(document: Document, likely: Format | None) -> tuple[Format, Found]:
    """The content decides. Failing that the extension does, so that the right reader says what is wrong."""
    complaints: list[PuzzleError] = []
    for format in (likely, *READABLE) if likely and not likely.by_shape else READABLE:
        if not format.recognises(document):
            continue
        with suppress(PuzzleError):
            if likely and likely.overrules == format.name:
                return likely, _started(likely.call("read", document))
        try:
            return format, _started(format.call("guess" if format.by_shape else "read", document))
        except PuzzleError as error:
            if not format.by_shape and not isinstance(error, NotAPuzzle):
                raise
            complaints += [error] * (not format.by_shape or isinstance(error, TooLarge))
    if not document.head.strip():
        raise Unreadable("it is empty")
    if likely:
        return likely, _started(likely.call("read", document))
    if re.fullmatch(_MEANT_AS_A_PUZZLE, document.head):
        if complaints:
            raise complaints[0]
        return named("csv"), _started(named("csv").call("read", document))
    unknown = NotAPuzzle(
        "line 1: this is not the start of a puzzle in any known format; --format can name one"
    )
    raise next((error for error in complaints if isinstance(error, NotAPuzzle)), unknown)


def _started(readings: Found) -> Found:
    """The reader has taken its first step, and has raised any error that ends the reading there."""
    return chain(list(islice(readings, 1)), readings)
