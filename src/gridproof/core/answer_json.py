"""A player's answer as JSON. What its items mean depends on the kind of puzzle."""

import json
from typing import Any

from gridproof.models.validation import PuzzleError


def json_in(text: str) -> list[Any] | dict[str, Any] | None:
    """Return the JSON list or object that the text is, or None if it is anything else."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, list | dict) else None


def answer_data(text: str) -> list[Any] | dict[str, Any] | None:
    """Return the answer in JSON text, or None if the text is not a JSON list or object.

    The text may be the answer itself, or an object that holds one. From a result's record, the answer is the
    first of its `solutions`. From a puzzle's object, it is the solution stored under the key `x-solution`.
    Raise PuzzleError if either key is there but gives no solution. Any other JSON is returned as it is.
    """
    data = json_in(text)
    # A collection of just one puzzle or record, `[{...}]`, leaves no doubt about which is meant.
    holder = data[0] if isinstance(data, list) and len(data) == 1 else data
    if not isinstance(holder, dict):
        return data
    if "x-solution" in holder:
        solutions = [holder["x-solution"]]
    elif "solutions" in holder:
        solutions = holder["solutions"]
    else:
        return data
    if not isinstance(solutions, list) or not solutions or not isinstance(solutions[0], list):
        raise PuzzleError("the record holds no solution")
    return solutions[0]
