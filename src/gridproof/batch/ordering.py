"""Putting results back in input order."""

from collections.abc import Iterator
from typing import Any

from gridproof.batch.jobs import Done

_MOST_IN_MEMORY = 2000


class Sorter:
    """Results that wait behind a slow puzzle go to disk, so that neither memory grows nor workers idle."""

    def __init__(self) -> None:
        self._next = 0
        self._waiting: dict[int, Done] = {}
        self._spool: Any = None

    def in_order(self, arrived: list[Done]) -> Iterator[Done]:
        """All that can be released now that these have arrived."""
        for done in arrived:
            self._waiting[done[0].number] = done
        while ready := self._waiting.pop(self._next, None) or (self._spool and self._spool.pop(self._next)):
            self._next += 1
            yield ready
        if len(self._waiting) > _MOST_IN_MEMORY:
            from gridproof.batch.spool import Spool

            self._spool = self._spool or Spool()
            self._spool.update(self._waiting)
            self._waiting.clear()
