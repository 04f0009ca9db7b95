"""The puzzles that a command is given."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike, fspath

from gridproof.batch.lookahead import Lookahead
from gridproof.commands.overwrite_guard import require_not_an_input
from gridproof.core.registry import kind_of
from gridproof.formats.sources import Entry, SourceReader
from gridproof.models.click_puzzles import as_puzzle
from gridproof.models.mudcraft import Mudcraft
from gridproof.models.puzzle import Puzzle

Item = Puzzle | Mudcraft | str | PathLike[str]  # a puzzle, or a source as `load` takes it


class Inputs:
    """Puzzles and sources, as one stream of entries. It is read once, and only as far as it is asked for."""

    def __init__(self, items: Iterable[Item], reader: SourceReader, outputs: Iterable[str] = ()) -> None:
        """Raise UsageError if one of the command's `outputs` would replace one of its inputs.

        Only a sequence of `items` is checked. For any other iterable, `sources` is empty.
        """
        self.reader = reader
        known_items = items if isinstance(items, Sequence) else ()  # an iterator is not read ahead
        self.sources = [fspath(item) for item in known_items if isinstance(item, str | PathLike)]
        self.number_read = 0
        self.is_read_to_the_end = False
        self.entries = Lookahead(self._read_all(items), reader.has_input)
        for output in outputs:
            require_not_an_input(output, self.sources, reader)
            reader.leave_out(output)

    def peek(self, most: int, *, wait: bool = True) -> list[Entry]:
        """Return the next entries without taking them. Without `wait`, a pipe may give fewer than `most`."""
        entries = list(islice(self.entries, most)) if wait else self.entries.take(most)
        self.entries.put_back(entries)
        return entries

    def has_several(self, *, wait: bool = True) -> bool:
        """Tell whether there are several entries. Without `wait`, an open pipe counts as having several."""
        return len(self.peek(2, wait=wait)) > 1 or not self.is_read_to_the_end

    def read(self, source: str) -> Iterator[Entry]:
        """Yield the entries of one source."""
        return self.reader.read(source)

    def _read_all(self, items: Iterable[Item]) -> Iterator[Entry]:
        for position, item in enumerate(items, 1):
            if isinstance(item, str | PathLike):
                entries: Iterable[Entry] = self.read(fspath(item))
            else:
                puzzle = as_puzzle(item)
                kind_of(puzzle)  # a puzzle without a kind is a slip in the program, and is raised as such
                entries = [Entry(source=None, position=position, puzzle=puzzle)]
            for entry in entries:
                self.number_read += 1
                yield entry
        self.is_read_to_the_end = True
