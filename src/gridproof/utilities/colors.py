"""Arithmetic on colours."""

from collections.abc import Mapping

from gridproof.utilities.wording import quoted

Color = tuple[int, int, int]  # red, green and blue, from 0 to 255

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

_LEAST_CONTRAST = 140  # by the measure of `are_alike`, in which black and white are 765 apart


def hex_color(red: int, green: int, blue: int) -> str:
    """Write a colour as #rrggbb."""
    return f"#{red:02x}{green:02x}{blue:02x}"


def lightness(color: Color) -> float:
    """Return roughly how light a colour looks, from 0 for black to 1 for white."""
    red, green, blue = color
    return (2 * red + 5 * green + blue) / (8 * 255)


def squared_distance(color: Color, other: Color) -> int:
    """Return the squared Euclidean distance of two colours, which is enough to find the nearest."""
    return sum((level - other_level) ** 2 for level, other_level in zip(color, other, strict=True))


def are_alike(color: Color, other: Color) -> bool:
    """Tell whether small patches of two colours are hard to tell apart in print.

    The measure is a weighted Euclidean distance, since the eye weighs green most, and blue least.
    """
    red, green, blue = (level - other_level for level, other_level in zip(color, other, strict=True))
    return 3 * red**2 + 4 * green**2 + 2 * blue**2 < _LEAST_CONTRAST**2


def rgb_of(color: str) -> Color:
    """Return the red, green and blue, from 0 to 255, of "#rrggbb" or of its short form "#rgb"."""
    digits = color[1:]
    if len(digits) != len("rrggbb"):
        digits = "".join(digit + digit for digit in digits)
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def shared_color_warnings(colors: Mapping[str, Color], background: str) -> tuple[str, ...]:
    """Warn of each colour that several inks have, or an ink and the background.

    `colors` maps each key to its red, green and blue, and `background` is the key of the background.
    """
    labels_by_color: dict[Color, list[str]] = {}
    for key, color in colors.items():
        label = "the background" if key == background else f"the ink {quoted(key)}"
        labels_by_color.setdefault(color, []).append(label)
    return tuple(
        f"{' and '.join(labels)} have the same colour, {hex_color(*color)}: "
        "they count as different here, but on paper they cannot be told apart"
        for color, labels in labels_by_color.items()
        if len(labels) > 1
    )
