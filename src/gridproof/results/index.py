"""The byte offset of each record in a results file. The index is on disk, so that memory does not grow."""

import os
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from gridproof.core.result import Result


class Key(NamedTuple):
    """What identifies a record. A tidy results file has one record for each key.

    `place` is the puzzle's source and its position in that source. `question` is the command and its `--max`
    (`most`). Each of the two pairs is written as one string.
    """

    place: str
    question: str

    @classmethod
    def of(cls, source: str | None, position: int | None, command: str | None, most: float | None) -> "Key":
        return cls(ascii((os.path.normpath(str(source)), position)), ascii((command, most)))


Span = tuple[int, int]  # the start and the length of a line, in bytes


class RecordIndex:
    """A temporary SQLite table with a row for each record.

    A record's `number` is that of its job in this batch, or NULL if no job of this batch has its key so far.
    A record that an earlier run stored is `unmatched` until `match` finds it. Those that are still unmatched
    at the end are of puzzles that are not in this batch's input, and `--prune` drops them.
    """

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute(
            "CREATE TABLE records (place, question, puzzle_id, number, start, length, unmatched,"
            " PRIMARY KEY (place, question)) WITHOUT ROWID"
        )

    def close(self) -> None:
        self._database.close()

    def add(self, result: Result, number: int | None, span: Span) -> None:
        """Note where a record is in the file. It replaces an earlier one with the same key."""
        key = Key.of(result.source, result.index, result.command, result.limits.get("max"))
        self._database.execute(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?)",
            [*key, result.puzzle_id, number, *span, number is None],
        )

    def match(self, key: Key, puzzle_id: str | None, number: int) -> None:
        """Mark the stored records that belong to job `number` as matched.

        The record with this key gets the job's number, even if the puzzle at that place has changed. A record
        of another question at the same place is matched only if it has this `puzzle_id`. Its number is NULL,
        since this batch does not ask its question.
        """
        self._database.execute(
            "UPDATE records SET unmatched = 0, number = CASE question WHEN :question THEN :number END"
            " WHERE place = :place AND (question = :question OR puzzle_id IS :id)",
            {"place": key.place, "question": key.question, "number": number, "id": puzzle_id},
        )

    def span_of(self, key: Key) -> Span | None:
        query = "SELECT start, length FROM records WHERE place = ? AND question = ?"
        span: Span | None = self._database.execute(query, key).fetchone()
        return span

    def spans_in_order(self) -> Iterator[Span]:
        """Yield the spans of other batches' records first, and then this batch's in input order."""
        return self._database.execute("SELECT start, length FROM records ORDER BY number, start")

    def count_unmatched(self) -> int:
        (count,) = self._database.execute("SELECT count(*) FROM records WHERE unmatched").fetchone()
        return int(count)

    def drop_unmatched(self) -> None:
        self._database.execute("DELETE FROM records WHERE unmatched")
