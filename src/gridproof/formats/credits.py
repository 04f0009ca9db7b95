"""What a file says about its puzzle.

Beside title, author and copyright, it is kept in the puzzle's `meta`.
"""

from collections.abc import Mapping
from typing import TypeVar

from gridproof.models.puzzle import Puzzle

P = TypeVar("P", bound=Puzzle)

MAIN = {"title": "name", "author": "author", "copyright": "copyright"}  # with the puzzle's attribute
OTHERS = ("catalogue", "license", "source", "id", "authorid", "description", "note")
_SYNONYMS = {"name": "title", "grid": "title", "by": "author", "licence": "license", "catalog": "catalogue"}


def credits_of(puzzle: Puzzle) -> dict[str, str]:
    meta = puzzle.notes.get("meta")
    found = {word: getattr(puzzle, key) for word, key in MAIN.items()}
    found |= {word: meta.get(word) for word in OTHERS} if isinstance(meta, dict) else {}
    return {word: text for word, text in found.items() if text and isinstance(text, str)}


def credited(puzzle: P, said: Mapping[str, object]) -> P:
    """`puzzle`, which is new, with the credits among what was `said`."""
    texts = {key.lower(): str(text) for key, text in said.items() if text and isinstance(text, str | int)}
    texts = {_SYNONYMS[word]: texts[word] for word in _SYNONYMS if word in texts} | texts
    meta = {word: texts[word] for word in OTHERS if word in texts}
    return puzzle._annotate({"meta": meta} if meta else {}, *map(texts.get, MAIN))
