"""Gives a file's colours the one-character keys that a puzzle uses, and chooses keys for writing.

A key stands for its colour in clues and pictures. An ink is any colour of a puzzle other than the background.
"""

from collections.abc import Hashable

from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import COMMON_COLORS
from gridproof.models.validation import MAX_COLORS, PuzzleError
from gridproof.utilities.colors import Color, rgb_of, shared_color_warnings, squared_distance

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
KEYS = LETTERS + "@$%&*+=~^!()"


class Palette:
    """The colours of a puzzle that is being read. `colors` has the hexadecimal colour for each key."""

    def __init__(self) -> None:
        self.colors: dict[str, str] = {}
        self._keys: dict[Hashable, str] = {}

    def key(self, name: Hashable, color: str | None = None, preferred_key: str = "") -> str:
        """Return the key for the colour that the file calls `name`, and add the colour if it is new.

        A new colour gets `preferred_key` if that key is allowed and free. Without a hexadecimal `color`, an
        unused colour is chosen for it.
        """
        if name not in self._keys:
            if len(self.colors) == MAX_COLORS:
                raise PuzzleError(f"too many colours: the limit is {MAX_COLORS} colours")
            candidates = preferred_key + KEYS if _can_be_a_key(preferred_key) else KEYS
            key = next(candidate for candidate in candidates if candidate not in self.colors)
            self._keys[name] = key
            self.colors[key] = color or self._spare_color(key)
        return self._keys[name]

    def _spare_color(self, key: str) -> str:
        """Return an unused colour: the one that the key suggests, another common one, or any other."""
        # The multiplier spreads the colours out, and the mask keeps them away from white.
        scattered = (f"#{number * 0x5B3D97 & 0xBFBFBF:06x}" for number in range(1, 2 * MAX_COLORS))
        choices = [COMMON_COLORS.get(key.lower()), *COMMON_COLORS.values(), *scattered]
        return next(color for color in choices if color and color not in self.colors.values())


def _can_be_a_key(text: str) -> bool:
    """Tell whether a text is one character that cannot be taken for a length or for another kind of cell."""
    return (
        len(text) == 1
        and text.isprintable()
        and not text.isdigit()
        and text not in (FILLED, BLANK, UNKNOWN, " ")
    )


def keys_for_writing(allowed: str, puzzle: Nonogram) -> dict[str, str]:
    """Map each ink but black to one of the `allowed` characters: its own key, or else an unused one."""
    inks = puzzle.inks.replace(FILLED, "")
    if len(inks) > len(allowed):
        raise PuzzleError(f"the format cannot hold more than {len(allowed)} colours")
    unused = (key for key in allowed if key not in inks)
    return {ink: ink if ink in allowed else next(unused) for ink in inks}


def recolored_warnings(puzzle: Nonogram, background: str, black: str = "#000000") -> tuple[str, ...]:
    """Warn of inks that share a colour only with the file's own background or black.

    `background` and `black` are in hexadecimal. A puzzle keeps neither of these two colours, so it cannot
    give this warning itself.
    """
    kept = {key: puzzle.rgb(key) for key in BLANK + puzzle.inks}
    declared = kept | {BLANK: rgb_of(background)}
    if FILLED in declared:
        declared[FILLED] = rgb_of(black)
    known = shared_color_warnings(kept, BLANK)
    return tuple(warning for warning in shared_color_warnings(declared, BLANK) if warning not in known)


def initial_of(color: Color) -> str:
    """Return the initial of the nearest well-known colour, as a key that people can guess."""
    return min(COMMON_COLORS, key=lambda key: squared_distance(color, rgb_of(COMMON_COLORS[key])))
