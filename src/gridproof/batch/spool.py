"""A dictionary on disk."""

import pickle
import sqlite3
from collections.abc import Mapping
from typing import Any

from gridproof.batch.jobs import BatchError


class Spool:
    def __init__(self) -> None:
        # A temporary file, which is gone when we are. A batch may be advanced by one thread after another.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE items (number INTEGER PRIMARY KEY, data BLOB)")

    def update(self, items: Mapping[int, object]) -> None:
        rows = ((number, pickle.dumps(item)) for number, item in items.items())
        try:
            self._database.executemany("INSERT INTO items VALUES (?, ?)", rows)
        except sqlite3.Error as error:
            raise BatchError(f"waiting results cannot be kept in a temporary file: {error}") from None

    def pop(self, number: int) -> Any:
        row = self._database.execute("SELECT data FROM items WHERE number = ?", [number]).fetchone()
        if row is None:
            return None
        self._database.execute("DELETE FROM items WHERE number = ?", [number])
        return pickle.loads(row[0])

    def __del__(self) -> None:
        self._database.close()
