"""Giving a file's colours the one-character keys that a puzzle uses, and the other way round."""

from collections.abc import Hashable

from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram, rgb_of, shared_color_warnings
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.validation import MAX_COLORS, PuzzleError
from gridproof.utilities.colors import Color, distance

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
KEYS = LETTERS + "@$%&*+=~^!()"


class Palette:
    def __init__(self) -> None:
        self.colors: dict[str, str] = {}
        self._keys: dict[Hashable, str] = {}

    def key(self, name: Hashable, color: str | None = None, wish: str = "") -> str:
        """The key for the colour that the file calls `name`: `wish`, if that is possible."""
        if name not in self._keys:
            if len(self.colors) == MAX_COLORS:
                raise PuzzleError(f"too many colours: the limit is {MAX_COLORS} colours")
            usable = len(wish) == 1 and wish.isprintable() and not wish.isdigit()
            wishes = wish * (usable and wish not in f"{FILLED}{BLANK}{UNKNOWN} ") + KEYS
            key = self._keys[name] = next(key for key in wishes if key not in self.colors)
            self.colors[key] = color or self._spare_color(key)
        return self._keys[name]

    def _spare_color(self, key: str) -> str:
        scattered = (f"#{number * 0x5B3D97 & 0xBFBFBF:06x}" for number in range(1, 2 * MAX_COLORS))
        choices = [COMMON_COLORS.get(key.lower()), *COMMON_COLORS.values(), *scattered]
        return next(color for color in choices if color and color not in self.colors.values())


def keys_among(allowed: str, puzzle: Nonogram) -> dict[str, str]:
    """For each colour in use but black, its own key if the target format allows that, else another."""
    inks = puzzle.inks.replace(FILLED, "")
    if len(inks) > len(allowed):
        raise PuzzleError(f"the format cannot hold more than {len(allowed)} colours")
    unused = (key for key in allowed if key not in inks)
    return {ink: ink if ink in allowed else next(unused) for ink in inks}


def recolored_warnings(puzzle: Nonogram, background: str, black: str = "#000000") -> tuple[str, ...]:
    """Warn of inks that share a colour only with the file's own background or black.

    A puzzle keeps neither of these two colours, so it cannot give this warning itself.
    """
    kept = {key: puzzle.rgb(key) for key in BLANK + puzzle.inks}
    declared = kept | {BLANK: rgb_of(background)}
    if FILLED in declared:
        declared[FILLED] = rgb_of(black)
    known = shared_color_warnings(kept, BLANK)
    return tuple(warning for warning in shared_color_warnings(declared, BLANK) if warning not in known)


def initial_of(color: Color) -> str:
    """The initial of the nearest well-known colour, as a key that people can guess."""
    return min(COMMON_COLORS, key=lambda key: distance(color, rgb_of(COMMON_COLORS[key])))
