"""Searches the nested records of a data file, so that no puzzle in it is passed over."""

import re
from collections.abc import Callable
from typing import Any

from gridproof.formats.input.document import ParsedPuzzle, attempt
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

Record = dict[str, Any]
RecordReader = Callable[[Record], ParsedPuzzle | None]  # returns None for a record that is no puzzle
SearchResults = list[ParsedPuzzle | PuzzleError]

# The words that keys may be, for `is_named`. First, keys of things that only accompany a puzzle.
AUXILIARY_KEYS = "solution|answer|move|click|hint|palette|colou?r|target|goal|end|progress|state"
# Keys of records that are only parts of the one around them.
_PART_KEYS = "clue|hint|constraint|rule|number|size|dimension|meta|metadata|info|setting|config"
# Keys whose values also hold for the records within.
_INHERITED_KEYS = "author|copyright|licen[cs]e|target|size|(n|num)?states(count)?|holes"
# What may stand before or after any such word.
_QUALIFIER = (
    "(initial|start|starting|puzzle|level|game|grid|board|cell|data|state|matrix|image|player|user|is)s?"
)
_LONGEST_KEY = 100  # characters; the rest is not looked at
_DEEPEST = 8


def is_named(key: str, words: str) -> bool:
    """Tell whether a key is one of the `words`, as opposed to a title that contains such a word.

    `words` is a regular expression such as "grid|board". That one also matches `Boards` and `initial_grid`.
    """
    letters = re.sub("[-_ ]", "", key[:_LONGEST_KEY].lower())
    return bool(re.fullmatch(f"({_QUALIFIER})?({words})s?({_QUALIFIER})?", letters))


def search(value: object, read_record: RecordReader) -> SearchResults:
    """Return what `read_record` finds in `value`, or else in the values within it, in order.

    A bare list is offered as a record with the one key "". A puzzle without a name gets the key that it
    stands under. A value without a puzzle gives an error if a sibling holds a puzzle, and the two either
    resemble each other or are items of the same list.
    """
    seen: set[int] = set()  # YAML can refer to one value any number of times

    def visit(value: object, name: str, inherited: Record, depth: int) -> SearchResults:
        if not isinstance(value, dict | list) or depth > _DEEPEST or id(value) in seen:
            return []
        seen.add(id(value))
        record = _merge_parts(value) if isinstance(value, dict) else {"": value}
        # A record with a "kind" describes its puzzle in full, so it inherits no fields.
        result = attempt(read_record, record if "kind" in record else inherited | record)
        if isinstance(result, ParsedPuzzle) and name and not result.puzzle.name:
            result = result._replace(puzzle=result.puzzle.replace(name=name))
        if result:
            return [result]

        inherited = inherited | {key: field for key, field in record.items() if _is_inherited(key, field)}
        children = _children_of(value)
        # Only a key of the record can name a puzzle. A label such as "item 3" cannot.
        results = {
            key: visit(child, key if key in record else "", inherited, depth + 1)
            for key, child in children.items()
        }
        return _join_results(children, results, are_list_items=isinstance(value, list))

    return visit(value, name="", inherited={}, depth=0)


def _children_of(value: Record | list[Any]) -> Record:
    """Return the values within that may hold puzzles, each under its key or under "item 3".

    A value under a key such as "solution" is left out, unless it is a record or a list of records.
    """
    if isinstance(value, list):
        return {f"item {number}": item for number, item in enumerate(value, 1)}
    return {
        key: child
        for key, child in value.items()
        if not is_named(key, AUXILIARY_KEYS) or dict in _shape(child)
    }


def _join_results(
    children: Record, results: dict[str, SearchResults], *, are_list_items: bool
) -> SearchResults:
    """Join the children's results, with an error for each child that unexpectedly holds no puzzle."""
    keys_with_results = [key for key in children if results[key]]
    if not keys_with_results:
        return []
    puzzle_shape = _shape(children[keys_with_results[0]])
    joined: SearchResults = []
    for key, child in children.items():
        if results[key]:
            joined += results[key]
        elif are_list_items or _are_alike(puzzle_shape, _shape(child)):
            joined.append(PuzzleError(f"{quoted(key)} holds no puzzle, unlike those beside it"))
    return joined


def _is_inherited(key: str, value: object) -> bool:
    """Tell whether a field holds for the records within. A "pattern" that is not text may be a puzzle."""
    return is_named(key, _INHERITED_KEYS) or (key.lower() == "pattern" and isinstance(value, str))


def _merge_parts(record: Record) -> Record:
    """Return a record's fields and those of its parts, such as "clues": {"rows": ...}.

    Where a key is in both, the record's own field wins.
    """
    parts = []
    if "kind" not in record:  # a native puzzle has no parts
        parts = [part for key, part in record.items() if isinstance(part, dict) and is_named(key, _PART_KEYS)]
    return {key.strip(): value for part in [*parts, record] for key, value in part.items()}


def _shape(value: object) -> set[object]:
    """Return `dict` and the keys for a record, the type of the first item for a list, and else nothing."""
    if isinstance(value, dict):
        return {dict, *value}
    if isinstance(value, list) and value:
        return {type(value[0])}
    return set()


def _are_alike(shape: set[object], other: set[object]) -> bool:
    """Tell whether two shapes share more than what almost any data has."""
    return bool((shape & other) - {dict, str, "name", "title", "id"})
