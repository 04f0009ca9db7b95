"""The lines of a text as a layout sees them: blank lines, dividers, comments, and the lines of its parts."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from gridproof.formats.input.document import LONGEST_LINE, MOST_LINES, Line
from gridproof.formats.nonogram.clue_text import FILLER
from gridproof.models.validation import PuzzleError, TooLarge
from gridproof.utilities.wording import quoted

_DIVIDER = re.compile(r"[-=_*#&~+/|%$@ ]++")
_COMMENT = re.compile(
    r"[\s\"]*+(#|//|%|\*|--|/\*)(?=.*[^\WxXoO_])"  # a comment's mark, and more than a picture's marks
    r"|\s*+;\s*+[^\W\d]"
    r"|sep=.[,;]*+$"  # a hint for Excel
)


class Misfit(PuzzleError):
    """The text does not fit a layout. `line` is the number of the line at which that showed."""

    line = 0


def misfit(line: int, cause: object) -> Misfit:
    """Return an error whose message starts with the line, unless the cause names a line already."""
    error = Misfit(str(cause) if str(cause).startswith("line ") else f"line {line}: {cause}")
    error.line = line
    return error


class Lines:
    """A text's lines by their numbers. They are read when they are first asked for, and then kept."""

    def __init__(self, lines: Iterable[Line], first_number: int = 1) -> None:
        self._unread = iter(lines)
        self._kept: list[str] = []
        self._first_kept = first_number

    def __getitem__(self, number: int) -> str | None:
        """Return the text of a line, or None beyond the end."""
        while number - self._first_kept >= len(self._kept):
            last_number, text = next(self._unread, (0, None))
            if text is None:
                return None
            if len(self._kept) >= MOST_LINES or len(text) > LONGEST_LINE:
                raise TooLarge(f"line {last_number}: too much for one puzzle")
            self._kept.append(text)
        return self._kept[number - self._first_kept]

    def text(self, number: int) -> str:
        """Return the text of a line, which is empty beyond the end."""
        return self[number] or ""

    def around(self, number: int, distance: int) -> list[str]:
        """Return the texts of the other lines within a distance of this one, as far as they are kept."""
        first = max(self._first_kept, number - distance)
        return [self.text(other) for other in range(first, number + distance + 1) if other != number]

    def release_before(self, number: int) -> None:
        """Stop keeping the earlier lines, so that a pack may have any length."""
        del self._kept[: number - self._first_kept]
        self._first_kept = number

    def first_after(self, is_passed: Callable[[str], bool], number: int) -> int:
        """Pass over the lines from `number` on that `is_passed` accepts; return the next line's number."""
        while (text := self[number]) is not None and is_passed(text):
            number += 1
        return number

    def expected(self, what: str, number: int) -> Misfit:
        """Return the error that says what should stand on a line, and what does."""
        text = self[number]
        found = "the end of the file" if text is None else quoted(text.strip())
        return misfit(number, f"expected {what}, and found {found}")


def is_blank(text: str) -> bool:
    """Tell whether a line is empty, or is a spreadsheet's empty row."""
    return not text.strip(FILLER).strip()


def is_divider(text: str) -> bool:
    """Tell whether a line has only signs such as &, # or ----."""
    return bool(_DIVIDER.fullmatch(text.strip(FILLER)))


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


@lru_cache(maxsize=4096)
def is_between_parts(text: str) -> bool:
    """Tell whether a line may stand between any two parts of a layout without being named in it."""
    return is_blank(text) or is_divider(text) or is_comment(text)
