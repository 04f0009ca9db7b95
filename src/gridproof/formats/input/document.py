"""An input stream as numbered lines of text, or as its bytes; and what a reader makes of it."""

import codecs
import re
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from io import BufferedIOBase, IncrementalNewlineDecoder
from itertools import chain, pairwise, tee
from typing import NamedTuple, TypeVar

from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import MAX_PUZZLE_BYTES, MAX_SIDE, PuzzleError, TooLarge

P = TypeVar("P")
Line = tuple[int, str]  # its number, from 1, and its text without the line end
Reading = Puzzle | PuzzleError  # a reader yields the error of one bad puzzle, and goes on to the next
Found = Iterator["Reading | ParsedPuzzle"]


class ParsedPuzzle(NamedTuple):
    """A puzzle, with warnings of what its reading took for granted, and the layout that it proved to have."""

    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    format: str | None = None


class NotAPuzzle(PuzzleError):
    """The text is in no known format. In a folder that is no error."""


class Unreadable(NotAPuzzle):
    """It is empty or broken off. Under a puzzle's extension, that is an error in a folder too."""


_CHUNK = 2**16
# Far more than the largest puzzle needs, also with blank lines and padding.
MOST_LINES, LONGEST_LINE = 6 * MAX_SIDE, 20 * MAX_SIDE
# Left to choose among all encodings, chardet garbles a title of a few letters in Windows-1252.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_XML_IN_ANOTHER_ENCODING = re.compile(rb"<\?xml[^>]*encoding=.(?!utf)", re.IGNORECASE)


class Document:
    """A format is recognised by `first_bytes` or by `head`, the first stretch of the text.

    Several readers may try the text in turn, until `release_buffer`.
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
        self._undecoded_line: int | None = None
        self._on_consumed = on_consumed  # hears how many more bytes have been dealt with
        self.first_bytes = stream.read1(_CHUNK) if short_head else stream.read(_CHUNK)
        self._chunks: Iterator[str] = tee(_decoded(self.first_bytes, stream, on_consumed), 1)[0]

    def release_buffer(self) -> None:
        """A reader is under way and no other will follow, so the text that it has passed need not be kept."""
        self._chunks = iter(())

    @cached_property
    def head(self) -> str:
        return next(copy(self._chunks))

    def lines(self) -> Iterator[Line]:
        batches = (text.removesuffix("\n").split("\n") for text in self.pieces())
        return enumerate(chain.from_iterable(batches), 1)

    def few_lines(self) -> list[Line]:
        """All the lines, of a format that has one puzzle in a file and one row or clue on a line."""
        lines = []
        for number, text in self.lines():
            if number > MOST_LINES or len(text) > LONGEST_LINE:
                raise TooLarge(f"line {number}: too much for one puzzle")
            lines.append((number, text))
        return lines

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
        return self._noting_undecoded(_pieces(copy(self._chunks), ending))

    def _noting_undecoded(self, pieces: Iterator[str]) -> Iterator[str]:
        line = 1
        for piece in pieces:
            if self._undecoded_line is None:
                if "\ufffd" in piece:
                    self._undecoded_line = line + piece.count("\n", 0, piece.index("\ufffd"))
                line += piece.count("\n")
            yield piece

    def with_warnings(self, found: Reading | ParsedPuzzle) -> Reading | ParsedPuzzle:
        """Add a warning to a puzzle if some of the text so far could not be decoded."""
        if self._undecoded_line is None or isinstance(found, PuzzleError):
            return found
        noted = found if isinstance(found, ParsedPuzzle) else ParsedPuzzle(found)
        warning = (
            f"line {self._undecoded_line} has a byte that could not be decoded, and was read as U+FFFD; "
            "correct it, and save the file as UTF-8"
        )
        return noted._replace(warnings=(*noted.warnings, warning))


def _pieces(chunks: Iterator[str], ending: str) -> Iterator[str]:
    unfinished, size = list[str](), 0
    for text in chunks:
        if end := text.rfind(ending) + 1:
            yield "".join(unfinished) + text[:end]
            unfinished, size = [], 0
        unfinished.append(text[end:])
        if (size := size + len(text) - end) > MAX_PUZZLE_BYTES:
            raise too_much_text()
    if rest := "".join(unfinished):
        yield rest


def _encoding_of(start: bytes) -> str:
    import chardet

    if start.startswith(codecs.BOM_UTF8):  # after one bad byte, chardet would read the mark as three letters
        return "utf-8"
    candidates = None if _XML_IN_ANOTHER_ENCODING.match(start) else _ENCODINGS
    name = chardet.detect(start, include_encodings=candidates, compat_names=False)["encoding"]
    # A text that starts as ASCII may go on as UTF-8. What may not be text at all gets no name.
    return "utf-8" if name is None or name == "ascii" else name


def _decoded(chunk: bytes, stream: BufferedIOBase, on_consumed: Callable[[int], None]) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(_encoding_of(chunk))
    decode = IncrementalNewlineDecoder(decoder("replace"), translate=True).decode
    while chunk:
        yield decode(chunk).replace("\ufeff", "")  # files joined with `cat` keep a mark at each seam
        on_consumed(len(chunk))
        chunk = stream.read1(_CHUNK)
    yield decode(b"", True)


def under_title(lines: list[Line], is_title: Callable[[str], bool]) -> tuple[str | None, list[Line]]:
    """The title, if there is one, and the lines from the first that is neither title nor blank."""
    title = None
    for at, (_, line) in enumerate(lines):
        if text := line.strip(' \t,;"'):
            if not is_title(line):
                return title, lines[at:]
            title = title or text.lstrip("#* ") or None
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
