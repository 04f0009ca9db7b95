"""The text of a player's answer. What its lines mean depends on the kind of puzzle."""

import json
from contextlib import suppress

from gridproof.formats.document import Document


def answer_lines(document: Document) -> list[str]:
    return _from_json(document.head) or [text for _, text in document.few_lines()]


def _from_json(text: str) -> list[str] | None:
    """A list of rows or of clicks, or a record with such a list as its first solution."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        data = json.loads(text)
        data = data["solutions"][0] if isinstance(data, dict) else data
        if isinstance(data, list):
            return ["".join(map(str, row)) if isinstance(row, list) else str(row) for row in data] or [""]
    return None
