"""An input stream as numbered lines of text, however it was encoded, or as its bytes."""

import codecs
import re
from collections.abc import Callable, Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from itertools import chain, islice, pairwise
from typing import TypeVar

from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError, TooLarge

P = TypeVar("P", bound=Puzzle)
Line = tuple[int, str]  # its number, from 1, and its text without the line end
Reading = Puzzle | PuzzleError  # a reader yields the error of one bad puzzle, and goes on to the next


class NotAPuzzle(PuzzleError):
    """The text is in no known format. In a folder that is no error."""


_CHUNK = 2**16
# Far more than the largest puzzle needs, also with blank lines and padding.
MOST_LINES, LONGEST_LINE = 6 * MAX_SIDE, 20 * MAX_SIDE
_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("gridproof-cp1252", _as_windows_1252)


class Document:
    """A format is recognised by `first_bytes` or by `head`, the first stretch of the text.

    The whole can be gone through once, in one way; only `few_lines` keeps what it has read.
    """

    def __init__(
        self,
        stream: BufferedIOBase,
        on_consumed: Callable[[int], None] = lambda size: None,
        *,
        short_head: bool = False,
    ) -> None:
        """With `short_head`, it does not wait until there is enough text to tell the format by."""
        self._stream = stream
        self._on_consumed = on_consumed  # hears how many more bytes have been dealt with
        self._kept: list[Line] | PuzzleError | None = None
        self.assumed: str | None = None  # what the reading took for granted, as a warning
        first = self.first_bytes = stream.read1(_CHUNK) if short_head else stream.read(_CHUNK)
        self._decoder = IncrementalNewlineDecoder(_decoder_for(first), translate=True)
        self._ended = not first if short_head else len(first) < _CHUNK
        self.head = self._decode(first)

    def lines(self) -> Iterator[Line]:
        batches = (text.removesuffix("\n").split("\n") for text in self.pieces())
        return enumerate(chain.from_iterable(batches), 1)

    def few_lines(self) -> list[Line]:
        """All the lines, of a format that has one puzzle in a file and one row or clue on a line."""
        if self._kept is None:
            self._kept = []
            for number, text in islice(self.lines(), MOST_LINES + 1):
                if number > MOST_LINES or len(text) > LONGEST_LINE:
                    self._kept = TooLarge(f"line {number}: too much for one puzzle")
                    break
                self._kept.append((number, text))
        if isinstance(self._kept, PuzzleError):
            raise self._kept
        return self._kept

    def text(self) -> str:
        return "".join(text for _, text in self.sections())

    def all_bytes(self) -> bytes:
        data = self.first_bytes + self._stream.read(MAX_PUZZLE_BYTES)
        if len(data) > MAX_PUZZLE_BYTES:
            raise too_much_text()
        self._on_consumed(len(data))
        return data

    def sections(self, opening: re.Pattern[str] | None = None) -> Iterator[Line]:
        """The text in runs of one puzzle each, with the number of each run's first line.

        A run begins at each line that `opening` matches; the pattern includes the line end before it.
        """
        number, parts, size = 1, list[str](), 0
        for text in self.pieces():
            cuts = [match.start() for match in opening.finditer("\n" + text)] if opening else []
            for begin, end in pairwise([0, *cuts, None]):
                parts.append(text[begin:end])
                if (size := size + len(parts[-1])) > MAX_PUZZLE_BYTES:
                    raise at_line(number, too_much_text())
                if end is not None and size:
                    yield number, (section := "".join(parts))
                    number, parts, size = number + section.count("\n"), [], 0
        if size:
            yield number, "".join(parts)

    def pieces(self, ending: str = "\n") -> Iterator[str]:
        """The text in pieces that end with `ending`."""
        if self._kept:  # a reader that was tried in vain has gone through the stream
            yield "".join(f"{text}\n" for _, text in self.few_lines())
            return
        text, unfinished, size = self.head, list[str](), 0
        while not self._ended:
            if end := text.rfind(ending) + 1:
                yield "".join(unfinished) + text[:end]
                unfinished, size = [], 0
            unfinished.append(text[end:])
            if (size := size + len(text) - end) > MAX_PUZZLE_BYTES:
                raise too_much_text()
            self._on_consumed(self._chunk_size)
            chunk = self._stream.read1(_CHUNK)
            self._ended = not chunk
            text = self._decode(chunk)
        if rest := "".join(unfinished) + text:
            yield rest
        self._on_consumed(self._chunk_size)

    def _decode(self, chunk: bytes) -> str:
        self._chunk_size = len(chunk)
        # Files that were joined with `cat` keep a byte-order mark at each seam.
        return self._decoder.decode(chunk, self._ended).replace("\ufeff", "")


def _decoder_for(first: bytes) -> codecs.IncrementalDecoder:
    encoding = next((name for mark, name in _MARKS if first.startswith(mark)), None)
    if encoding is None and first[:4].count(0) == 2 and (first[0] == 0) != (first[1] == 0):
        encoding = "utf-16-le" if first[0] else "utf-16-be"
    if encoding:
        return codecs.getincrementaldecoder(encoding)("replace")
    return codecs.getincrementaldecoder("utf-8")("gridproof-cp1252")


def under_title(lines: list[Line], is_title: Callable[[str], bool]) -> tuple[str | None, list[Line]]:
    """The title, if there is one, and the lines from the first that is neither title nor blank."""
    title = None
    for at, (_, line) in enumerate(lines):
        if text := line.strip(' \t,;"'):
            if not is_title(line):
                return title, lines[at:]
            title = title or text.lstrip("# ") or None
    return title, []


def too_much_text() -> PuzzleError:
    return PuzzleError(f"too much text for one puzzle: the limit is {MAX_PUZZLE_BYTES >> 20} MB")


def at_line(number: int, cause: object) -> PuzzleError:
    if isinstance(cause, TooLarge):
        return TooLarge(f"line {number}: {cause.args[0]}")
    return PuzzleError(f"line {number}: {cause}")


def attempt(parse: Callable[..., P], *arguments: object) -> P | PuzzleError:
    try:
        return parse(*arguments)
    except PuzzleError as error:
        return error
