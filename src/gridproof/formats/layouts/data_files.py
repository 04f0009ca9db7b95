"""Reads YAML, TOML, INI and Python literals, such as the lines below. Nothing in a file is run.

    rows = [[2], [1]]
    columns = [[2], [1]]

A file is parsed into the plain values that JSON would give, which are then searched for puzzles.
"""

import ast
import configparser
import json
import re
import tomllib
import warnings
from collections.abc import Callable

from gridproof.formats.input.document import Document, NotAPuzzle, ParsedPuzzle, Readings
from gridproof.formats.input.expansion import ExpandsTooFar, check_expansion, weight_of_text
from gridproof.formats.input.json_values import DECODER
from gridproof.formats.layouts.nested import RecordReader, SearchResults
from gridproof.formats.native import NO_PUZZLE, find_puzzles
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.validation import MAX_SIDE, PuzzleError
from gridproof.system.limits import Stopped
from gridproof.system.watchdog import require_room

_MOST_TEXT = 2**20  # characters; these parsers take far more time and memory than JSON's
_BYTES_FOR_A_PYTHON_VALUE = 1000  # an estimate of the memory that one value takes in the syntax tree
_START_OF_PYTHON = re.compile(
    r"(?:\s|#.*)*+(?!\[[^\W\d][\w ]*+\]\n)"  # after any comments, no [section]
    r"""(?:[\[({]|[rRuU]?["']|-?[0-9]|[\w.,\[\]"'\s\\]++=)"""  # a bracket, a string, a number, or names and =
)

_NUMBERED_CLUE = re.compile(r"(?im)^(?:row|col|column) ?[0-9]++ *+[:=][0-9, ]*+$")  # Row 3: 2 1
_LONGEST_CAUSE = 200  # characters of a parser's own message

_MOST_KEY_PARTS = 100
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""  # bare, or in quotes
# A row of a picture, x.x.x, looks like a key too. But it is not this long, and no = or ] ends it.
_LONG_TOML_KEY = re.compile(
    r"(?m)(?:^|[{,])[ \t\[]*+"  # where a key may start
    rf"(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS}}}"  # as many parts as are allowed, and then
    rf"(?:(?:{_KEY_PART}\.){{{MAX_SIDE}}}"  # more than any row has cells,
    rf"|(?:{_KEY_PART}\.)*+{_KEY_PART}[=\]])"  # or any more up to = or ]
)

_INI_ENTRY = re.compile(
    r"(?m)^(?P<key>(?P<indent>[ \t]*+)[^\s#;\[][^=:\n]*+[=:])"
    r"(?P<value>.*(?:\n(?:(?P=indent)[ \t].*|[ \t]*+(?:[#;].*)?$))*+)"  # with deeper lines, and comments
)
_POSSIBLE_COMMENT = re.compile(r"(?<!\S)(?:;|#+[^#;]*)")
_HIDDEN_CELL = "\ue000"  # a character for private use


def read(document: Document, language: str) -> Readings:
    """Return the puzzles of a data file in this language."""
    return _puzzles_in(_parse(document, language), language)


def guess(document: Document, format_name: str) -> Readings:
    """Return the puzzles of a data file in any of the languages."""
    if len(_NUMBERED_CLUE.findall(document.head)) > 2:  # valid YAML, but its keys are only labels
        raise NotAPuzzle("it holds lists of clues")
    try:
        language, value = _parse_any_language(document)
    except ExpandsTooFar as refusal:
        return iter([refusal])  # if it were raised, detection would go on to the next format
    return _puzzles_in(value, language)


def _puzzles_in(value: object, language: str) -> Readings:
    """Return the puzzles in parsed data, with the language as their format. There must be one at least."""
    results = find_puzzles(value)
    if not results:
        raise NotAPuzzle(NO_PUZZLE)
    return (
        result._replace(format=language) if isinstance(result, ParsedPuzzle) else result for result in results
    )


def search_data_file(document: Document, read_record: RecordReader | None = None) -> SearchResults:
    """Return what `find_puzzles` finds in a data file of any language, or [] for any other text."""
    if not re.search(r"[\[{:=]", document.head):
        return []
    try:
        _, value = _parse_any_language(document)
        return find_puzzles(value, read_record)
    except NotAPuzzle:
        return []


def _parse_any_language(document: Document) -> tuple[str, object]:
    """Return the first language in which the text is a record or a list that is not empty, and that value."""
    for language in _PARSERS:
        try:
            value = _parse(document, language)
        except ExpandsTooFar:
            raise
        except PuzzleError:
            continue
        if isinstance(value, dict | list) and value:
            return language, value
    raise NotAPuzzle("it is not a data file")


def _parse(document: Document, language: str) -> object:
    """Parse a document, and turn whatever the parser raises into a PuzzleError."""
    text = ""
    for piece in document.pieces():
        text += piece
        if len(text) > _MOST_TEXT:
            raise NotAPuzzle(f"the limit for {language} is {_MOST_TEXT >> 20} MB; JSON may be larger")
    try:
        return _PARSERS[language](text)
    except (ExpandsTooFar, Stopped):
        raise
    except RecursionError:
        raise PuzzleError(f"not valid {language}: it is nested too deeply") from None
    except Exception as error:  # each parser has errors of its own, and passes on Python's
        raise PuzzleError(f"not valid {language}: {' '.join(str(error).split())[:_LONGEST_CAUSE]}") from None


def _parse_toml(text: str) -> object:
    """Parse TOML. A dotted key costs tomllib time and memory as the square of its length."""
    if _LONG_TOML_KEY.search(text):
        raise ExpandsTooFar(f"it expands too far: a dotted key may have {_MOST_KEY_PARTS} parts")
    return tomllib.loads(text)


def _parse_python(text: str) -> object:
    """Parse literals, or assignments of them. If there are assignments, bare literals are passed over."""
    # Much YAML is valid Python too, and its syntax tree would be built in vain.
    if not _START_OF_PYTHON.match(text):
        raise ValueError("it starts with neither a literal nor an assignment")
    # The separators and opening brackets give a rough count of the values.
    require_room(_BYTES_FOR_A_PYTHON_VALUE * sum(map(text.count, ",[{(=\n")))
    with warnings.catch_warnings(action="ignore"):
        statements = ast.parse(text.strip(), filename="it").body  # the name shows in a syntax error
    records: list[dict[str, object]] = []
    bare_values = []
    for statement in statements:
        if not isinstance(statement, ast.Assign | ast.Expr):
            raise ValueError(f"line {statement.lineno} is code")
        try:
            value = json.loads(json.dumps(ast.literal_eval(statement.value)))  # which turns tuples into lists
        except (ValueError, TypeError):
            raise ValueError(f"line {statement.lineno} holds more than lists, numbers and strings") from None
        if isinstance(statement, ast.Expr):
            bare_values.append(value)
            continue
        name = ast.unparse(statement.targets[0])
        if not records or name in records[-1]:  # a name that comes again begins another puzzle
            records.append({})
        records[-1][name] = value
    values = records or bare_values
    return values[0] if len(values) == 1 else values


class _IniParser(configparser.ConfigParser):
    # The usual pattern takes quadratic time on a run of spaces, and cannot be interrupted.
    OPTCRE = re.compile(r"(?P<option>[^=:]*+)(?P<vi>[=:])\s*(?P<value>.*)$")


def _parse_ini(text: str) -> object:
    """Parse INI into a record of its sections."""
    parser = _IniParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    parser.read_string(_INI_ENTRY.sub(_hide_filled_cells, text))
    defaults = sum(weight_of_text(key + value) for key, value in parser.defaults().items())
    check_expansion(defaults * len(parser.sections()), text, "the sections that inherit from [DEFAULT]")
    return {
        name: {key: value.replace(_HIDDEN_CELL, "#") for key, value in parser[name].items()}
        for name in parser.sections()
    }


def _hide_filled_cells(entry: re.Match[str]) -> str:
    """Return an INI entry in which each `#` that is a cell of a picture no longer starts a comment."""
    uncommented = re.sub(r"(?<!\S)[#;].*", "", entry["value"])
    if "#" not in entry["value"] or re.search("[1-9]", uncommented):  # numbers, and no picture of marks
        return entry[0]
    marks = {*uncommented, *COMMON_COLORS, *"xXoO0"}
    lines = entry["value"].split("\n")
    for index, line in enumerate(lines):
        if index and not re.match(entry["indent"] + r"\s", line):  # it does not continue the value
            continue
        end = len(line)
        for piece in _POSSIBLE_COMMENT.finditer(line):
            has_words = re.search(r"\s[^\W_]{2}", piece[0]) or set(filter(str.isalnum, piece[0])) - marks
            if has_words or piece[0].startswith(";"):
                end = piece.start()
                break
        lines[index] = line[:end].replace("#", _HIDDEN_CELL) + line[end:]
    return entry["key"] + "\n".join(lines)


def _parse_yaml(text: str) -> object:
    """Parse YAML. Empty documents are dropped, and the rest become a list unless there is just one."""
    from gridproof.formats.input.yaml_values import documents_in

    values = [value for value in documents_in(text) if value]
    return values[0] if len(values) == 1 else values


# In the order in which they are tried.
_PARSERS: dict[str, Callable[[str], object]] = {
    "json": DECODER.decode,
    "toml": _parse_toml,
    "python": _parse_python,
    "ini": _parse_ini,
    "yaml": _parse_yaml,
}
