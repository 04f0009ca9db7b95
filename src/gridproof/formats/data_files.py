"""YAML, TOML, INI and Python literals, as the plain values that JSON would give. Nothing in them is run."""

import ast
import configparser
import json
import re
import tomllib
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gridproof.formats.document import Document, Found, NotAPuzzle, Noted
from gridproof.formats.json_values import DECODER, without_repeats
from gridproof.formats.native import NO_PUZZLE, puzzles_of
from gridproof.formats.nested import Record, Results
from gridproof.models.validation import PuzzleError

_MOST_TEXT = 2**20  # these parsers take far more time and memory than JSON's
_PLAIN_YAML = re.compile("-?(0|[1-9][0-9]{0,17})|true|false|null")


def read(document: Document, name: str, value: object = None) -> Found:
    if not (found := puzzles_of(value or _parsed(document, name))):
        raise NotAPuzzle(NO_PUZZLE)
    return (each._replace(format=name) if isinstance(each, Noted) else each for each in found)


def guess(document: Document, name: str) -> Found:
    return read(document, *_in_any_language(document))


def searched(document: Document, puzzle_in: Callable[[Record], Noted | None] | None = None) -> Results:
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
        with suppress(PuzzleError):
            if isinstance(value := _parsed(document, name), dict | list) and value:
                return name, value
    raise NotAPuzzle("it is not a data file")


def _parsed(document: Document, name: str) -> object:
    text = ""
    for piece in document.pieces():
        if len(text := text + piece) > _MOST_TEXT:
            raise NotAPuzzle(f"the limit for {name} is {_MOST_TEXT >> 20} MB; JSON may be larger")
    try:
        return _PARSERS[name](text)
    except Exception as error:  # each parser has errors of its own, and passes on Python's
        raise PuzzleError(f"not valid {name}: {' '.join(str(error).split())[:200]}") from None


def _python(text: str) -> object:
    """Literals, or assignments of them."""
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


def _ini(text: str) -> object:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    parser.read_string(text)
    return {name: dict(parser[name]) for name in parser.sections()}


def _yaml(text: str) -> object:
    import yaml

    class Loader(yaml.BaseLoader):
        """It builds only text, lists and mappings. YAML's own numbers would make 65 of the row 0101."""

        def construct_scalar(self, node: Any) -> Any:
            return (
                json.loads(node.value) if not node.style and _PLAIN_YAML.fullmatch(node.value) else node.value
            )

        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            return without_repeats([(str(key), value) for key, value in self.construct_pairs(node, deep)])

    values = [value for value in yaml.load_all(text, Loader) if value]
    return values[0] if len(values) == 1 else values


_PARSERS: dict[str, Callable[[str], object]] = {
    "json": DECODER.decode,
    "toml": tomllib.loads,
    "python": _python,
    "ini": _ini,
    "yaml": _yaml,
}
