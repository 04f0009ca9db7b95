"""YAML, TOML, INI and Python literals, as the plain values that JSON would give. Nothing in them is run."""

import ast
import configparser
import json
import re
import tomllib
import warnings
from collections.abc import Callable
from contextlib import suppress

from gridproof.formats.input.document import Document, Found, NotAPuzzle, ParsedPuzzle
from gridproof.formats.input.expansion import ExpandsTooFar, require_few_repeats, values_in_text
from gridproof.formats.input.json_values import DECODER
from gridproof.formats.layouts.nested import Record, Results
from gridproof.formats.native import NO_PUZZLE, puzzles_of
from gridproof.models.validation import MAX_SIDE, PuzzleError
from gridproof.system.limits import Stopped
from gridproof.system.watchdog import require_room

_MOST_TEXT = 2**20  # these parsers take far more time and memory than JSON's
_BYTES_FOR_A_PYTHON_VALUE = 1000  # in the syntax tree
_START_OF_PYTHON = re.compile(
    r"(?:\s|#.*)*+(?!\[[^\W\d][\w ]*+\]\n)"  # after any comments, no [section]
    r"""(?:[\[({]|[rRuU]?["']|-?[0-9]|[\w.,\[\]"'\s\\]++=)"""
)

_MOST_KEY_PARTS = 100
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# A row of a picture, x.x.x, looks like a key too. But it is not so long, and no = or ] ends it.
_LONG_TOML_KEY = re.compile(
    rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS}}}"
    rf"(?:(?:{_KEY_PART}\.){{{MAX_SIDE}}}|(?:{_KEY_PART}\.)*+{_KEY_PART}[=\]])"
)


def read(document: Document, name: str, value: object = None) -> Found:
    if not (found := puzzles_of(value or _parsed(document, name))):
        raise NotAPuzzle(NO_PUZZLE)
    return (each._replace(format=name) if isinstance(each, ParsedPuzzle) else each for each in found)


def guess(document: Document, name: str) -> Found:
    try:
        name, value = _in_any_language(document)
    except ExpandsTooFar as refusal:
        return iter([refusal])  # if it were raised, detection would go on to the next format
    return read(document, name, value)


def searched(document: Document, puzzle_in: Callable[[Record], ParsedPuzzle | None] | None = None) -> Results:
    """Nothing is found in a text that is no data file."""
    with suppress(NotAPuzzle):
        return (
            puzzles_of(_in_any_language(document)[1], puzzle_in)
            if re.search("[\\[{:=]", document.head)
            else []
        )
    return []


def _in_any_language(document: Document) -> tuple[str, object]:
    for name in _PARSERS:
        try:
            value = _parsed(document, name)
        except ExpandsTooFar:
            raise
        except PuzzleError:
            continue
        if isinstance(value, dict | list) and value:
            return name, value
    raise NotAPuzzle("it is not a data file")


def _parsed(document: Document, name: str) -> object:
    text = ""
    for piece in document.pieces():
        if len(text := text + piece) > _MOST_TEXT:
            raise NotAPuzzle(f"the limit for {name} is {_MOST_TEXT >> 20} MB; JSON may be larger")
    try:
        return _PARSERS[name](text)
    except (ExpandsTooFar, Stopped):
        raise
    except RecursionError:
        raise PuzzleError(f"not valid {name}: it is nested too deeply") from None
    except Exception as error:  # each parser has errors of its own, and passes on Python's
        raise PuzzleError(f"not valid {name}: {' '.join(str(error).split())[:200]}") from None


def _toml(text: str) -> object:
    """Parse TOML. A dotted key costs tomllib time and memory as the square of its length."""
    if _LONG_TOML_KEY.search(text):
        raise ExpandsTooFar(f"it expands too far: a dotted key may have {_MOST_KEY_PARTS} parts")
    return tomllib.loads(text)


def _python(text: str) -> object:
    """Literals, or assignments of them."""
    # Much YAML is valid Python too, and its syntax tree would be built in vain.
    if not _START_OF_PYTHON.match(text):
        raise ValueError("it starts with neither a literal nor an assignment")
    require_room(_BYTES_FOR_A_PYTHON_VALUE * sum(map(text.count, ",[{(=\n")))
    with warnings.catch_warnings(action="ignore"):
        statements = ast.parse(text.strip(), "it").body
    pairs = []
    for statement in statements:
        if not isinstance(statement, ast.Assign | ast.Expr):
            raise ValueError(f"line {statement.lineno} is code")
        name = ast.unparse(statement.targets[0]) if isinstance(statement, ast.Assign) else ""
        pairs.append((name, json.loads(json.dumps(ast.literal_eval(statement.value)))))
    named, records = [pair for pair in pairs if pair[0]], list[dict[str, object]]()
    for name, value in named:  # a name that comes again begins another puzzle
        if not records or name in records[-1]:
            records.append({})
        records[-1][name] = value
    values = records or [value for _, value in pairs]
    return values[0] if len(values) == 1 else values


class _IniParser(configparser.ConfigParser):
    # The usual pattern takes quadratic time on a run of spaces, and cannot be interrupted.
    OPTCRE = re.compile(r"(?P<option>[^=:]*+)(?P<vi>[=:])\s*(?P<value>.*)$")


def _ini(text: str) -> object:
    parser = _IniParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    parser.read_string(text)
    defaults = sum(values_in_text(key + value) for key, value in parser.defaults().items())
    require_few_repeats(defaults * len(parser.sections()), text, "the sections that inherit from [DEFAULT]")
    return {name: dict(parser[name]) for name in parser.sections()}


def _yaml(text: str) -> object:
    from gridproof.formats.input.yaml_values import documents_in

    values = [value for value in documents_in(text) if value]
    return values[0] if len(values) == 1 else values


_PARSERS: dict[str, Callable[[str], object]] = {
    "json": DECODER.decode,
    "toml": _toml,
    "python": _python,
    "ini": _ini,
    "yaml": _yaml,
}
