"""A puzzle's credits: its title, author, licence and the like.

Each credit has a label, such as "title". Three are attributes of the puzzle, and the rest are kept in the
dictionary `puzzle.notes["meta"]`.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from gridproof.formats.input.document import LONGEST_LINE
from gridproof.models.puzzle import Puzzle

P = TypeVar("P", bound=Puzzle)

ATTRIBUTE_CREDITS = {"title": "name", "author": "author", "copyright": "copyright"}  # label -> attribute
META_CREDITS = ("catalogue", "license", "source", "id", "authorid", "description", "note")
_SYNONYMS = {"name": "title", "grid": "title", "by": "author", "licence": "license", "catalog": "catalogue"}
CREDIT_LABELS = (*ATTRIBUTE_CREDITS, *META_CREDITS, *_SYNONYMS)  # all that `add_credits` takes
# Control characters other than tabs and line ends, halves of surrogate pairs, and byte-order marks.
_NOT_TEXT = "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]"


def credits_of(puzzle: Puzzle) -> dict[str, str]:
    """Return the text of each credit that a puzzle has, by its label."""
    credits = {label: getattr(puzzle, attribute) for label, attribute in ATTRIBUTE_CREDITS.items()}
    meta = puzzle.notes.get("meta")
    if isinstance(meta, dict):
        credits |= {label: meta.get(label) for label in META_CREDITS}
    return {label: text for label, text in credits.items() if text and isinstance(text, str)}


def nearest_writable(text: str, format_name: str) -> str:
    """Change a credit's text as little as possible, so that a file of this format gives it back unchanged."""
    if format_name in ("json", "jsonl", "levels"):  # JSON has an escape for every character
        return text
    text = re.sub(_NOT_TEXT, " ", text)
    if format_name == "g":  # the reader limits a line's length, and the line also has the credit's label
        text = text[: LONGEST_LINE - len("Description: ")]
    if format_name in ("g", "levels-csv"):  # a credit, or a level, is one line
        return " ".join(text.split())
    return text.strip() if format_name == "xml" else text


def replace_credits(puzzle: P, changes: Mapping[str, str]) -> P:
    """Return a copy of `puzzle` with other texts for some of its credits.

    `changes` has the new texts by their labels. A label of META_CREDITS needs a puzzle that has `meta`.
    """
    attributes = {
        ATTRIBUTE_CREDITS[label]: text or None
        for label, text in changes.items()
        if label in ATTRIBUTE_CREDITS
    }
    puzzle = puzzle.replace(**attributes)
    meta = {label: text for label, text in changes.items() if label in META_CREDITS}
    return puzzle.with_notes({"meta": puzzle.notes["meta"] | meta}) if meta else puzzle


def add_credits(puzzle: P, fields: Mapping[str, object]) -> P:
    """Give a puzzle those of a file's `fields` that are credits, and return the same puzzle.

    The puzzle is changed in place, so it must be newly made, and not yet shared.
    """
    texts = {key.lower(): str(text) for key, text in fields.items() if text and isinstance(text, str | int)}
    under_synonyms = {label: texts[synonym] for synonym, label in _SYNONYMS.items() if synonym in texts}
    texts = under_synonyms | texts
    meta = {label: texts[label] for label in META_CREDITS if label in texts}
    notes = {"meta": meta} if meta else {}
    return puzzle._annotate(notes, texts.get("title"), texts.get("author"), texts.get("copyright"))
