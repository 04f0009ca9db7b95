"""Putting the jobs that are done back in the order of the input."""

from collections.abc import Iterator, Mapping
from typing import Any, Generic

from gridproof.batch.tasks import Done, Item, Outcome
from gridproof.utilities.errors import BatchError

_MOST_IN_MEMORY = 2000  # jobs that are done and wait for their turn


class Sorter(Generic[Item, Outcome]):
    """Holds each job until all before it are done.

    If many wait behind a slow job they go to disk, so that memory does not grow and no worker has to idle.
    """

    def __init__(self) -> None:
        self._next_number = 0
        self._in_memory: dict[int, Done[Item, Outcome]] = {}
        self._on_disk: _DiskDictionary | None = None

    def in_order(self, arrived: list[Done[Item, Outcome]]) -> Iterator[Done[Item, Outcome]]:
        """Add the jobs that have arrived, and yield all whose turn has now come."""
        for done in arrived:
            self._in_memory[done.job.number] = done
        while ready := self._pop(self._next_number):
            self._next_number += 1
            yield ready
        if len(self._in_memory) > _MOST_IN_MEMORY:
            self._on_disk = self._on_disk or _DiskDictionary()
            self._on_disk.update(self._in_memory)
            self._in_memory.clear()

    def _pop(self, number: int) -> Done[Item, Outcome] | None:
        if number in self._in_memory:
            return self._in_memory.pop(number)
        return self._on_disk.pop(number) if self._on_disk else None


class _DiskDictionary:
    """A dictionary from numbers to objects, in a temporary file that goes when the process does."""

    def __init__(self) -> None:
        import sqlite3  # few runs need this class, so its imports wait until one does

        # The empty name asks SQLite for a temporary file. The check of the thread is off because a batch is a
        # generator, which one thread after another may advance.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE items (number INTEGER PRIMARY KEY, data BLOB)")

    def update(self, items: Mapping[int, object]) -> None:
        import pickle

        rows = ((number, pickle.dumps(item)) for number, item in items.items())
        try:
            self._database.executemany("INSERT INTO items VALUES (?, ?)", rows)
        except self._database.Error as error:
            raise BatchError(f"waiting results cannot be kept in a temporary file: {error}") from None

    def pop(self, number: int) -> Done[Any, Any] | None:
        import pickle

        row = self._database.execute("SELECT data FROM items WHERE number = ?", [number]).fetchone()
        if row is None:
            return None
        self._database.execute("DELETE FROM items WHERE number = ?", [number])
        done: Done[Any, Any] = pickle.loads(row[0])
        return done

    def __del__(self) -> None:
        self._database.close()
