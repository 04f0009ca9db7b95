"""Going through the nested records of a data file, so that no puzzle in it is passed over."""

import re
from collections.abc import Callable
from typing import Any

from gridproof.formats.input.document import ParsedPuzzle, attempt
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

Record = dict[str, Any]
Results = list[ParsedPuzzle | PuzzleError]

ASIDE = "solution|answer|move|click|hint|palette|colou?r|target|goal|end|progress|state"  # no puzzles
# Records that are only parts of the one around them.
_PARTS = "clue|hint|constraint|rule|number|size|dimension|meta|metadata|info|setting|config"
_INHERITED = "author|copyright|licen[cs]e|target|size|(n|num)?states(count)?|holes"
_DEEPEST = 8


def is_named(key: str, words: str) -> bool:
    """Whether a key is one of these words, as opposed to a title that has one in it."""
    around = (
        "(initial|start|starting|puzzle|level|game|grid|board|cell|data|state|matrix|image|player|user|is)s?"
    )
    return bool(re.fullmatch(f"({around})?({words})s?({around})?", re.sub("[-_ ]", "", key[:100].lower())))


def search(value: object, puzzle_in: Callable[[Record], ParsedPuzzle | None]) -> Results:
    """What `puzzle_in` finds in the records of `value`. A bare list is a record with the one key ""."""
    seen: set[int] = set()  # YAML can refer to one value any number of times

    def found_in(value: object, name: str, inherited: Record, depth: int) -> Results:
        if not isinstance(value, dict | list) or depth > _DEEPEST or id(value) in seen:
            return []
        seen.add(id(value))
        record = _fields(value) if isinstance(value, dict) else {"": value}
        if found := attempt(puzzle_in, record if "kind" in record else inherited | record):
            if isinstance(found, ParsedPuzzle) and name and not found.puzzle.name:
                found = found._replace(puzzle=found.puzzle.replace(name=name))
            return [found]
        inherited = inherited | {key: part for key, part in record.items() if _is_inherited(key, part)}
        if isinstance(value, list):
            parts = {f"item {at}": item for at, item in enumerate(value, 1)}
        else:
            parts = {k: part for k, part in value.items() if not is_named(k, ASIDE) or dict in _shape(part)}
        results = {key: found_in(parts[key], key * (key in record), inherited, depth + 1) for key in parts}
        shapes = [_shape(parts[key]) for key in parts if results[key]][:1]
        for key, part in parts.items():
            if (
                shapes
                and not results[key]
                and (isinstance(value, list) or _are_alike(shapes[0], _shape(part)))
            ):
                results[key] = [PuzzleError(f"{quoted(key)} holds no puzzle, unlike those beside it")]
        return [each for result in results.values() for each in result]

    return found_in(value, "", {}, 0)


def _is_inherited(key: str, value: object) -> bool:
    """`patterns` may also be a list of puzzles."""
    return is_named(key, _INHERITED) or (key.lower() == "pattern" and isinstance(value, str))


def _fields(record: Record) -> Record:
    parts = [part for key, part in record.items() if isinstance(part, dict) and is_named(key, _PARTS)]
    return {
        key.strip(): value
        for part in [*parts * ("kind" not in record), record]
        for key, value in part.items()
    }


def _shape(value: object) -> set[object]:
    """A record's keys, or the type of a list's items."""
    if isinstance(value, dict):
        return {dict, *value}
    return {type(item) for item in value[:1]} if isinstance(value, list) else set()


def _are_alike(one: set[object], other: set[object]) -> bool:
    return bool(one & other - {dict, str, "name", "title", "id"})
