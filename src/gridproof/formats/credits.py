"""What a file says about its puzzle.

Beside title, author and copyright, it is kept in the puzzle's `meta`.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from gridproof.formats.input.document import LONGEST_LINE
from gridproof.models.puzzle import Puzzle

P = TypeVar("P", bound=Puzzle)

MAIN = {"title": "name", "author": "author", "copyright": "copyright"}  # with the puzzle's attribute
OTHERS = ("catalogue", "license", "source", "id", "authorid", "description", "note")
_SYNONYMS = {"name": "title", "grid": "title", "by": "author", "licence": "license", "catalog": "catalogue"}
# Control characters other than tabs and line ends, halves of surrogate pairs, and byte-order marks.
_NOT_TEXT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def credits_of(puzzle: Puzzle) -> dict[str, str]:
    meta = puzzle.notes.get("meta")
    found = {word: getattr(puzzle, key) for word, key in MAIN.items()}
    found |= {word: meta.get(word) for word in OTHERS} if isinstance(meta, dict) else {}
    return {word: text for word, text in found.items() if text and isinstance(text, str)}


def as_written(text: str, format_name: str) -> str:
    """Return the nearest text to a credit that a file of this format gives back unchanged."""
    if format_name in ("json", "jsonl", "levels"):  # JSON has an escape for every character
        return text
    text = _NOT_TEXT.sub(" ", text)
    if format_name == "g":  # the line also has the credit's word, and its reader refuses a longer one
        text = text[: LONGEST_LINE - len("Description: ")]
    if format_name in ("g", "levels-csv"):  # a credit, or a level, is one line
        return " ".join(text.split())
    return text.strip() if format_name == "xml" else text


def with_credits(puzzle: P, changes: Mapping[str, str]) -> P:
    """Return a copy of `puzzle` with other texts for some of its credits."""
    puzzle = puzzle.replace(**{MAIN[word]: text or None for word, text in changes.items() if word in MAIN})
    others = {word: text for word, text in changes.items() if word in OTHERS}
    return puzzle.with_notes({"meta": puzzle.notes["meta"] | others}) if others else puzzle


def credited(puzzle: P, said: Mapping[str, object]) -> P:
    """`puzzle`, which is new, with the credits among what was `said`."""
    texts = {key.lower(): str(text) for key, text in said.items() if text and isinstance(text, str | int)}
    texts = {_SYNONYMS[word]: texts[word] for word in _SYNONYMS if word in texts} | texts
    meta = {word: texts[word] for word in OTHERS if word in texts}
    return puzzle._annotate({"meta": meta} if meta else {}, *map(texts.get, MAIN))
