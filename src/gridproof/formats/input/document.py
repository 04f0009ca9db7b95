"""What a reader is given, which is a `Document`, and what it gives back: puzzles, warnings and errors."""

import codecs
import re
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from io import BufferedIOBase
from itertools import chain, pairwise, tee
from typing import NamedTuple, TypeVar, cast

from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError, TooLarge

T = TypeVar("T")
Line = tuple[int, str]  # its number, from 1, and its text without the line end
Reading = Puzzle | PuzzleError  # a reader yields the error of one bad puzzle, and goes on to the next
Readings = Iterator["Reading | ParsedPuzzle"]  # what a reader returns


class ParsedPuzzle(NamedTuple):
    """A puzzle, with warnings of what its reader assumed, and the format's name if the reader settled it."""

    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    format: str | None = None
    layout: str | None = None  # the words by which it was read, if any

    def warned(self, *warnings: str) -> "ParsedPuzzle":
        """Return a copy with further warnings."""
        return self._replace(warnings=(*self.warnings, *warnings))


class NotAPuzzle(PuzzleError):
    """The text is in no known format. In a folder, such a file is skipped."""


class UnknownFormat(NotAPuzzle):
    """No reader has recognised the text, or has anything to say about it."""


class PictureOrClues(PuzzleError):
    """A table of numbers is neither plainly a picture nor plainly clues."""


class Damaged(PuzzleError):
    """A guess has found its format with a fault. This is reported, unless another format takes the text."""


class Unreadable(NotAPuzzle):
    """The text is empty or truncated. Even in a folder, it is an error if it has a puzzle's extension."""


_CHUNK_BYTES = 2**16
# Far more than the largest puzzle needs, also with blank lines and padding.
MOST_LINES = 6 * MAX_SIDE
LONGEST_LINE = 20 * MAX_SIDE  # in characters
LINE_PADDING = ' \t,;"'  # what an editor or a spreadsheet may leave around a line
# Left to choose among all encodings, chardet garbles a title of a few letters in Windows-1252.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# <?xml version="1.0" encoding="Shift_JIS"?>
_XML_IN_ANOTHER_ENCODING = re.compile(rb"<\?xml[^>]*encoding=.(?!utf)", re.IGNORECASE)


class Document:
    """An input stream, which a reader can take as lines, as sections, as one text or as bytes.

    A format is recognised by `first_bytes`, or by `head`. Several readers may try the text in turn, each from
    its start, until `release_buffer` is called.
    """

    def __init__(
        self,
        stream: BufferedIOBase,
        on_consumed: Callable[[int], None] = lambda size: None,
        *,
        short_head: bool = False,
    ) -> None:
        """Read the first bytes. With `short_head`, take what a pipe has now, without waiting for a chunk."""
        self._stream = stream
        self._undecoded_line: int | None = None  # the first line with a byte that could not be decoded
        self._on_consumed = on_consumed  # called with the number of bytes newly dealt with
        self.first_bytes = stream.read1(_CHUNK_BYTES) if short_head else stream.read(_CHUNK_BYTES)
        chunks = _decode_chunks(self.first_bytes, stream, on_consumed)
        # A `tee` can be copied. This one is never advanced, so every copy starts at the first chunk.
        self._chunks: Iterator[str] = tee(chunks, 1)[0]

    def release_buffer(self) -> None:
        """Stop keeping the text that has been read. The current reader goes on; no other can start."""
        self._chunks = iter(())

    @cached_property
    def head(self) -> str:
        """The text of the first chunk."""
        return next(copy(self._chunks))

    @property
    def is_short(self) -> bool:
        """Whether `head` is the whole text."""
        return len(self.first_bytes) < _CHUNK_BYTES

    def lines(self) -> Iterator[Line]:
        """Return the numbered lines, which are read as they are asked for."""
        batches = (text.removesuffix("\n").split("\n") for text in self.pieces())
        return enumerate(chain.from_iterable(batches), 1)

    def all_lines(self) -> list[Line]:
        """Return all the lines, for a format that has one puzzle in a file and one row or clue on a line."""
        lines = []
        for number, text in self.lines():
            if number > MOST_LINES or len(text) > LONGEST_LINE:
                raise TooLarge(f"line {number}: too much for one puzzle")
            lines.append((number, text))
        return lines

    def text(self) -> str:
        """Return the whole text, which must be within the limit for one puzzle."""
        return "".join(text for _, text in self.sections())

    def all_bytes(self) -> bytes:
        """Return the whole content undecoded, which must be within the limit for one puzzle.

        This reads on from the stream. So call it only once, and before any text beyond `head` is read.
        """
        data = self.first_bytes + self._stream.read(MAX_PUZZLE_BYTES)
        if len(data) > MAX_PUZZLE_BYTES:
            raise too_much_text()
        self._on_consumed(len(data))
        return data

    def sections(self, opening: re.Pattern[str] | None = None) -> Iterator[tuple[int, str]]:
        """Yield the text in sections of one puzzle each, with the number of each section's first line.

        A section begins at each line that `opening` matches. The pattern includes the preceding line end.
        Without `opening`, the whole text is one section.
        """
        first_line = 1
        parts: list[str] = []  # of the current section, which may span several pieces
        size = 0
        for piece in self.pieces():
            # The added "\n" shifts the text by one, so a match starts at its line's index in `piece`.
            cuts = [match.start() for match in opening.finditer("\n" + piece)] if opening else []
            for begin, end in pairwise([0, *cuts, None]):
                part = piece[begin:end]
                parts.append(part)
                size += len(part)
                if size > MAX_PUZZLE_BYTES:
                    raise at_line(first_line, too_much_text())
                if end is not None and size:
                    section = "".join(parts)
                    yield first_line, section
                    first_line += section.count("\n")
                    parts = []
                    size = 0
        if size:
            yield first_line, "".join(parts)

    def pieces(self, ending: str = "\n") -> Iterator[str]:
        """Return the text in pieces of about a chunk. Each but the last ends with the character `ending`."""
        return self._watch_for_undecoded(_cut_into_pieces(copy(self._chunks), ending))

    def _watch_for_undecoded(self, pieces: Iterator[str]) -> Iterator[str]:
        """Pass the pieces on, and note the first line that has the replacement character U+FFFD."""
        line = 1
        for piece in pieces:
            if self._undecoded_line is None:
                if "\ufffd" in piece:
                    self._undecoded_line = line + piece.count("\n", 0, piece.index("\ufffd"))
                line += piece.count("\n")
            yield piece

    def with_warnings(self, reading: Reading | ParsedPuzzle) -> Reading | ParsedPuzzle:
        """Add a warning to a puzzle if some of the text so far could not be decoded."""
        if self._undecoded_line is None or isinstance(reading, PuzzleError):
            return reading
        parsed = reading if isinstance(reading, ParsedPuzzle) else ParsedPuzzle(reading)
        warning = (
            f"line {self._undecoded_line} has a byte that could not be decoded, and was read as U+FFFD; "
            "correct it, and save the file as UTF-8"
        )
        return parsed.warned(warning)


def _cut_into_pieces(chunks: Iterator[str], ending: str) -> Iterator[str]:
    """Cut each chunk after its last `ending`, and carry the rest over to the next."""
    carried: list[str] = []
    carried_size = 0
    for chunk in chunks:
        end = chunk.rfind(ending) + 1
        if end:
            yield "".join(carried) + chunk[:end]
            carried = []
            carried_size = 0
        carried.append(chunk[end:])
        carried_size += len(chunk) - end
        if carried_size > MAX_PUZZLE_BYTES:
            raise too_much_text()
    if carried_size:
        yield "".join(carried)


def _encoding_of(start: bytes) -> str:
    """Return the name of the encoding that a file's first bytes suggest."""
    import chardet

    if start.startswith(codecs.BOM_UTF8):  # after one bad byte, chardet would read the BOM as three letters
        return "utf-8"
    candidates = None if _XML_IN_ANOTHER_ENCODING.match(start) else _ENCODINGS
    name = chardet.detect(start, include_encodings=candidates, compat_names=False)["encoding"]
    # A text that starts as ASCII may go on as UTF-8. For what may be binary, chardet returns None.
    return "utf-8" if name is None or name == "ascii" else name


def _decode_chunks(chunk: bytes, stream: BufferedIOBase, on_consumed: Callable[[int], None]) -> Iterator[str]:
    """Decode `chunk` and then the rest of the stream, and turn every line end into a line feed."""
    decode = codecs.getincrementaldecoder(_encoding_of(chunk))("replace").decode
    carried = ""  # the start of a line end that may go on in the next chunk
    while chunk:
        text = carried + decode(chunk).replace("\ufeff", "")  # files joined with `cat` keep their BOMs
        complete = text.removesuffix("\r").removesuffix("\r")
        carried = text[len(complete) :]
        yield _with_line_feeds(complete)
        on_consumed(len(chunk))
        chunk = stream.read1(_CHUNK_BYTES)
    yield _with_line_feeds(carried + decode(b"", True))  # True marks the end of the input


def _with_line_feeds(text: str) -> str:
    """Turn each line end into a line feed. CR CR LF is one: Windows makes it of CR LF written as text."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def title_in(line: str) -> str:
    """Return a line as a title, without padding and without the mark of a comment."""
    return line.strip(LINE_PADDING).lstrip("#* ")


def too_much_text() -> PuzzleError:
    """Return the error for a puzzle whose text is over the limit."""
    return PuzzleError(f"too much text for one puzzle: the limit is {MAX_PUZZLE_BYTES >> 20} MB")


def at_line(number: int, cause: object) -> PuzzleError:
    """Return an error that has a line number before its cause. A `TooLarge` keeps its class."""
    if isinstance(cause, TooLarge):
        return TooLarge(f"line {number}: {cause.args[0]}")
    return PuzzleError(f"line {number}: {cause}")


def attempt(parse: Callable[..., T], *arguments: object) -> T | PuzzleError:
    """Call `parse`, and return its result or the error: a PuzzleError is returned instead of raised."""
    try:
        return parse(*arguments)
    except PuzzleError as error:
        return error


def successes(outcomes: list[T | PuzzleError]) -> list[T]:
    """Return the outcomes of `attempt` that are no errors. If all are, raise the first."""
    results = [outcome for outcome in outcomes if not isinstance(outcome, PuzzleError)]
    if not results:
        raise cast(PuzzleError, outcomes[0])
    return results
