"""Arithmetic on colours."""

Color = tuple[int, int, int]  # red, green and blue, from 0 to 255

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
_LEAST_CONTRAST = 140  # black and white are 765 apart


def hex_color(red: int, green: int, blue: int) -> str:
    return f"#{red:02x}{green:02x}{blue:02x}"


def lightness(color: Color) -> float:
    """From 0 to 1, roughly as the eye has it."""
    return (2 * color[0] + 5 * color[1] + color[2]) / (8 * 255)


def distance(color: Color, other: Color) -> int:
    return sum((a - b) ** 2 for a, b in zip(color, other, strict=True))


def are_alike(color: Color, other: Color) -> bool:
    """Whether small patches of them are hard to tell apart in print.

    The eye weighs green most, and blue least.
    """
    red, green, blue = (a - b for a, b in zip(color, other, strict=True))
    return 3 * red**2 + 4 * green**2 + 2 * blue**2 < _LEAST_CONTRAST**2
