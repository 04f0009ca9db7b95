"""The *places* of a solution of any kind: each character of a string, and each other item of a list."""

from collections.abc import Iterator
from math import inf
from typing import Any

Place = tuple[int, ...]  # the indices that lead to it, from 0


def values_in(part: Any, split_depth: float = inf, path: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Yield each place of a solution with its value, in reading order. An empty row counts as one place.

    A string that lies in more than `split_depth` lists is a word, which is one place.
    """
    if isinstance(part, str) and part and len(path) <= split_depth:
        for index, character in enumerate(part):
            yield (*path, index), character
    elif isinstance(part, tuple) and (part or not path):
        for index, item in enumerate(part):
            yield from values_in(item, split_depth, (*path, index))
    else:
        yield path, part
