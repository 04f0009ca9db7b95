"""The table of formats, and the detection of a file's format. `--format` and `convert` use the table too.

A format's module is imported only when it is needed. It has up to three functions:

- `read(document)` returns the `Readings` (see input/document.py) of a document known to be in the format.
- `guess(document)`, for a format that is known `by_shape`, does the same, but raises a PuzzleError unless the
  document plainly is in the format.
- `write(puzzles)` yields the pieces of a file, as text or as bytes.
"""

import re
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from gridproof.formats.input.document import (
    Damaged,
    Document,
    NotAPuzzle,
    PictureOrClues,
    Readings,
    UnknownFormat,
    Unreadable,
)
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.utilities.errors import UsageError

# What `Format.holds` may list, besides names of kinds and the `features()` of a puzzle.
ANY_KIND = "any kind"  # for a solver's model, any kind that has such an encoder
SEVERAL_PUZZLES = "several puzzles"
CREDITS = "credits"
STORED_PICTURE = "a stored picture"  # the solution that comes with a nonogram, as its `goal`
NOTES = "notes"


class Format(NamedTuple):
    """A row of the table of formats."""

    name: str
    module: str  # within this package
    shares_module: bool = False  # if so, the module's functions get the format's name as a second argument
    extensions: tuple[str, ...] = ()

    readable: bool = True
    signature: str | None = None  # a regular expression that the start of the text matches
    magic: bytes | None = None  # likewise for the first bytes, if the file may be binary
    by_shape: bool = False  # the signature is only a hint, and the module's `guess` must succeed
    # The name of another format. If a file looks like that one but has this one's extension, this one is
    # tried first.
    overrules: str | None = None
    typed: bool = False  # whether text in this format may stand on the command line in place of a path

    holds: tuple[str, ...] = ()  # what can be written in it; nothing if it has no writer
    # What must be found before a puzzle is written. "answer" is a solution with what a level expects: its
    # minimum, or that it is unique. "steps" is the bound on the clicks in a CNF formula.
    needs: Literal["solution", "answer", "steps"] | None = None

    def call(self, function: str, argument: object, **settings: object) -> Any:
        """Call the module's `read` or `guess` with a document, or its `write` with puzzles."""
        module = import_module(f"{__package__}.{self.module}")
        arguments = (argument, self.name) if self.shares_module else (argument,)
        outcome = getattr(module, function)(*arguments, **settings)
        if isinstance(argument, Document):
            return map(argument.with_warnings, outcome)
        return outcome

    def matches_signature(self, text: str) -> bool:
        """Tell whether a text starts as this format does."""
        return bool(self.signature and re.match(self.signature, text, re.IGNORECASE))

    def recognises(self, document: Document) -> bool:
        """Tell whether a document has this format's magic bytes, or is text with its signature."""
        if self.magic and re.match(self.magic, document.first_bytes):
            return True
        return bool(self.signature) and "\0" not in document.head and self.matches_signature(document.head)


# The signatures. Each is matched against the start of the text, without regard to case. They are strings, so
# that only those that are tried get compiled. Possessive quantifiers (*+ and ++) limit the backtracking.

# First, parts that several share. A spreadsheet may put quotes around a line, and delimiters after it.
_AFTER_A_TITLE = r"(.*\n){0,20}?[ \t\"]*+"  # skips up to 20 lines, and then any indentation or quotes
_ON_ANY_LINE = r"(.*\n)*?[ \t]*+"
_LINE_END = r"[ \t,;\"]*+(\n|$)"
_SIZE = r"[0-9]+(x[0-9]+)?"  # 5 or 5x3

_PBM = r"\s*+P[14]\s+[#0-9]"  # P1 4 3
_JSON = r'\s*+(\{|\[\s*+[\[{"])'  # an object, or a list of lists, objects or strings
_XML = r"\s*+<[\s\S]*?puzzle(set)?[\s>]"  # <puzzleset>
_MUDCRAFT_CALL = r"\s*+mudcraft\s*\("  # Mudcraft(2, 5, 6)
_SAVED_GAME = r"\s*+SAVEFILE:"
_FLIP = (
    rf"{_AFTER_A_TITLE}("
    rf"{_SIZE}[cr]?: *[0-9a-f]+, *[0-9a-f]+{_LINE_END}"  # a game ID: 3x2:d3a6665cb,70
    r"|[^\s#]*flip\.html(#|%23)[0-9]"  # the same in its web address
    r")"
)
_TOURNAMENT = rf"{_AFTER_A_TITLE}\$[ \t]*[0-9]+{_LINE_END}"  # $1

_PATTERN = (
    rf"{_AFTER_A_TITLE}("
    rf"{_SIZE}:[0-9. ]*+/"  # a game ID: 4x3:1/1.1/
    r"|[0-9]+x[0-9]+[cr]?#[0-9]"  # a random seed, which the reader refuses by name: 5x5#12345
    r"|[^\s#]*pattern\.html(#|%23)[0-9]"  # either in its web address
    r")"
)
_PUZZLINK = (
    rf"{_AFTER_A_TITLE}("
    r"pzprv3"  # a file of the editor
    r"|(url=)?\S*[?&](nonogram|pzprv3)"  # a nonogram's URL on any host, perhaps in a .url shortcut
    r"|\S*(puzz\.link|pzv\.jp)/p\S*\?"  # any puzzle on these hosts
    r")"
)
_DZN = (
    r"(.*\n)*?"
    r'(?!\w+ "|(?!int:)\w+: )'  # not a credit's line in `non` or `g`, since a title may say anything
    r"[^%\n]*\b(maxlen|row_rules)\s*=\s*"  # outside a comment: maxlen =
    r"([0-9]+\s*;|array2d|\[[^\[])"  # a number or an array, but not a list of lists as in Python
)
_NON = (
    rf"{_ON_ANY_LINE}(rows|columns)[ \t:]*+[0-9]*+[ \t,;]*+\n"  # a heading, perhaps with a size: rows 3
    r"[\s,;]*+(-?[0-9]|\?[\s,])"  # the first clue
)
_OLSAK = (
    rf"{_ON_ANY_LINE}:.*\n"  # : rows
    r"\s*+([0-9]++[^\s0-9]?+[ \t,;]*+)++\n"  # a clue, whose blocks may have colours: 2r 1
)

# The rest are only hints. The reader's `guess` decides.
_DATA_FILE = (
    r"[\s\S]*?("
    r"[:=][\s\"'|-]*+[\[({0-9#.xX&]"  # a key before a list, a number, a picture or a YAML anchor: rows = [
    r"|[\[(]\s*+[0-9]"  # a list of numbers: [2, 1]
    r"|- \[?(true|false)\b"  # a YAML list of cells: - [true, false]
    r")"
)
_HEADINGS = (
    rf"{_ON_ANY_LINE}[^\w\n]*+[a-z].*\n"  # a line that starts with a word: [Row clues]
    r"\s*+[\[(]?\s*+([0-9]|[-?]\s|\?,)"  # a clue under it
)
_NUMBERS = rf"[^0-9]*+[0-9]|{_AFTER_A_TITLE}[a-z]+ "  # clues as numbers, or as letters: C BA CB
_MUD = rf"{_AFTER_A_TITLE}[#.~]( [#.~])+[ \t]*\n"  # a row of spaced cells: . # .
_TABLE = (
    rf"{_AFTER_A_TITLE}("
    r"\S{0,4}[ \"]*+[,;|\t]"  # a short cell before a delimiter: 1,
    r"|[0-9]+ +[0-9]"  # numbers between spaces: 1 0
    r"|[0-9]+\n##"  # a single column of clues over a dividing line
    r"|[0-9](\.[0-9]+)?e[-+][0-9]"  # 1.0e+00
    r"|[0-9]+\.0+[ ,;|\t]++[0-9]"  # 1.0 0.0
    r")"
)
_ANY_TEXT = r"\s*+\S"

# This is no format's signature, and must match all of `Document.head`. If no reader takes such a file, it is
# reported as faulty, and not skipped as other files in a folder are.
_MEANT_AS_A_PUZZLE = (
    r"(.*\n){0,5}?[\s,;|]*+[0-9][0-9 \t,;|]*+\n[0-9\s,;|#]*[0-9][\s,;|]*+"  # lines of bare numbers
    r"|[-#.xX*_\s]{1000,}+"  # very many marks
)

_NO_FORMAT = "line 1: this is not the start of a puzzle in any known format"

_ANY_RULES = (ANY_KIND, "colours", "givens", "blotted blocks", "missing clues")
_EVERYTHING = (*_ANY_RULES, CREDITS, STORED_PICTURE, SEVERAL_PUZZLES, NOTES)

# The families of formats that share a module.
_native = partial(Format, module="native", shares_module=True, holds=_EVERYTHING)
_data_file = partial(Format, module="layouts.data_files", shares_module=True)
_lists = partial(Format, module="layouts.clue_lists", shares_module=True)
_table = partial(Format, module="layouts.delimited", shares_module=True)
_picture = partial(Format, module="layouts.pictures", shares_module=True)
_levels = partial(Format, module="levels", shares_module=True, readable=False, needs="answer")
_solver_model = partial(Format, module="solver_models", shares_module=True, readable=False, holds=_ANY_RULES)

# In the order of detection: the less distinctive a format, the later. A format without a signature or magic
# bytes is chosen by its extension, by its name, or by the `guess` of a format that shares its module.
FORMATS = (
    Format(
        "png",
        module="nonogram.png",
        extensions=(".png",),
        magic=b"\x89PNG",
        holds=("nonogram", "colours", CREDITS, STORED_PICTURE),
        needs="solution",
    ),
    Format("xlsx", module="layouts.xlsx", extensions=(".xlsx",), magic=b"PK\x03\x04"),
    Format("pbm", module="nonogram.pbm", extensions=(".pbm",), signature=_PBM, magic=rb"\s*P4\s+[#0-9]"),
    _native("json", extensions=(".json",), signature=_JSON, typed=True),
    _native("jsonl", extensions=(".jsonl",)),
    Format(
        "xml",
        module="nonogram.webpbn",
        extensions=(".xml", ".pbn"),
        signature=_XML,
        holds=("nonogram", "colours", CREDITS, STORED_PICTURE, SEVERAL_PUZZLES, "blotted blocks"),
    ),
    Format("mudcraft", module="clicks.mudcraft_call", signature=_MUDCRAFT_CALL, typed=True),
    Format("sav", module="tatham_save", extensions=(".sav",), signature=_SAVED_GAME),
    Format("flip", module="clicks.flip", signature=_FLIP, typed=True),
    Format(
        "pattern",
        module="nonogram.pattern",
        signature=_PATTERN,
        typed=True,
        holds=("nonogram", "givens", SEVERAL_PUZZLES),
    ),
    Format(
        "puzzlink",
        module="nonogram.puzzlink",
        extensions=(".url",),
        signature=_PUZZLINK,
        typed=True,
        holds=("nonogram", SEVERAL_PUZZLES),
    ),
    Format("dzn", module="nonogram.dzn", extensions=(".dzn",), signature=_DZN),
    Format(
        "non",
        module="nonogram.non",
        extensions=(".non", ".nonpack"),
        signature=_NON,
        holds=("nonogram", "colours", CREDITS, STORED_PICTURE, SEVERAL_PUZZLES),
    ),
    Format(
        "tournament",
        module="nonogram.tournament",
        signature=_TOURNAMENT,
        holds=("nonogram", SEVERAL_PUZZLES),
    ),
    Format(
        "g",
        module="nonogram.olsak",
        extensions=(".g",),
        signature=_OLSAK,
        holds=("nonogram", "colours", CREDITS),
    ),
    # Layouts, which are known by their shape
    _data_file("yaml", extensions=(".yaml", ".yml"), signature=_DATA_FILE, by_shape=True),
    _data_file("toml", extensions=(".toml",)),
    _data_file("ini"),
    _data_file("python"),
    Format("headings", module="nonogram.non", extensions=(".gno",), signature=_HEADINGS, by_shape=True),
    _lists("rows-first", signature=_NUMBERS, by_shape=True),
    _lists("columns-first"),
    _lists("nin", extensions=(".nin",), overrules="rows-first", holds=("nonogram",)),
    _lists("mk", extensions=(".mk",)),
    _lists("cwd", extensions=(".cwd",)),
    Format("mud", module="clicks.mud", extensions=(".mud",), signature=_MUD, by_shape=True, overrules="grid"),
    _table("csv", extensions=(".csv", ".tsv"), signature=_TABLE, by_shape=True),
    _lists("rosetta"),
    _picture("grid", signature=_ANY_TEXT, by_shape=True),
    _picture("picture"),
    _table("clues"),
    Format("lightsout", module="clicks.lightsout"),
    # Formats that are only written
    _levels(
        "levels",
        holds=(
            *("nonogram", "colours", "givens", "blotted blocks", "missing clues", STORED_PICTURE),
            *("mudcraft", "lightsout", SEVERAL_PUZZLES, CREDITS, NOTES),
        ),
    ),
    _levels("levels-csv", extensions=(".csv",), holds=("mudcraft", "lightsout", SEVERAL_PUZZLES)),
    _solver_model("cnf", extensions=(".cnf",), needs="steps"),
    _solver_model("cpsat", extensions=(".pbtxt",)),
    _solver_model("cpsat-binary", extensions=(".pb",)),
)
READABLE = tuple(format for format in FORMATS if format.readable)
WRITABLE = tuple(format for format in FORMATS if format.holds)
# The formats in which `solve` can write its solutions. `tournament` writes them as a file of answers.
WITH_SOLUTIONS = tuple(
    format for format in READABLE if STORED_PICTURE in format.holds or format.name == "tournament"
)


def format_named(name: str, among: tuple[Format, ...] = READABLE) -> Format:
    """Return the format that has this name, or this extension."""
    extension = "." + name.lower().lstrip(".")
    for format in among:
        if name.lower() == format.name or extension in format.extensions:
            return format
    names = ", ".join(format.name for format in among)
    raise UsageError(f"the format must be one of {names}, not {name!r}")


def by_extension(path: str, among: tuple[Format, ...] = READABLE) -> Format | None:
    """Return the format that a file's extension suggests, if any."""
    path = path.lower()
    for format in among:
        if path.endswith(format.extensions):
            return format
    return None


def detect(document: Document, likely: Format | None) -> tuple[Format, Readings]:
    """Return a document's format and its readings. `likely` is the format that its extension suggests.

    The content decides. Failing that the extension does, so that the right reader says what is wrong.
    If the document is refused, and some layout would read it, the error names that layout.
    """
    try:
        return _detect(document, likely)
    except PuzzleError as error:
        if isinstance(error, TooLarge | Damaged) or "\0" in document.head:
            raise
        if likely and not likely.by_shape and isinstance(error, NotAPuzzle):
            raise  # such as other JSON, which is skipped in a folder
        from gridproof.formats.layouts.advice import format_advice, layout_advice

        advice = [layout_advice(document)]
        if re.fullmatch(_MEANT_AS_A_PUZZLE, document.head):
            advice.append(format_advice(document, may_be_a_picture=isinstance(error, PictureOrClues)))
        if not any(advice):
            raise
        cause = _NO_FORMAT if isinstance(error, UnknownFormat) else error
        raise PuzzleError("; ".join([str(cause), *filter(None, advice)])) from None


def _detect(document: Document, likely: Format | None) -> tuple[Format, Readings]:
    candidates = (likely, *READABLE) if likely and not likely.by_shape else READABLE
    refusals: list[PuzzleError] = []  # those that are worth reporting if no reader takes the document
    for format in candidates:
        if not format.recognises(document):
            continue
        if likely and likely.overrules == format.name:
            with suppress(PuzzleError):
                return likely, _start(likely, "read", document)
        try:
            return format, _start(format, "guess" if format.by_shape else "read", document)
        except PuzzleError as error:
            if not format.by_shape and not isinstance(error, NotAPuzzle):
                raise  # the document is in this format, and has a fault
            if not format.by_shape or isinstance(error, TooLarge | Damaged):
                refusals.append(error)

    if not document.head.strip():
        raise Unreadable("it is empty")
    if likely:
        return likely, _start(likely, "read", document)
    if re.fullmatch(_MEANT_AS_A_PUZZLE, document.head):
        if refusals:
            raise refusals[0]
        # `read` is tried where `guess` was not enough, so that it can say what is wrong.
        return format_named("csv"), _start(format_named("csv"), "read", document)
    for refusal in refusals:
        if isinstance(refusal, NotAPuzzle | Damaged):
            raise refusal
    raise UnknownFormat(f"{_NO_FORMAT}; --format can name one, and --layout the parts of a text")


def _start(format: Format, function: Literal["read", "guess"], document: Document) -> Readings:
    """Run a reader up to its first reading, so that it raises now if it refuses the document."""
    readings = format.call(function, document)
    first = list(islice(readings, 1))
    return chain(first, readings)
