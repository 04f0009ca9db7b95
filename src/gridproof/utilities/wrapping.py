"""Breaking text into lines for print, where letters differ in width."""

from collections.abc import Callable, Sequence

Measure = Callable[[str], float]  # it gives the width of a text at a font size of 1

LINE_HEIGHT = 1.25  # times the font size
_SHRINK_FACTOR = 0.9
# Characters. A longer word is broken if need be, and so is a sentence in a script that has no spaces.
_LONGEST_WORD_KEPT_WHOLE = 16


def wrap(paragraph: str, width: float, measure: Measure) -> list[str]:
    """Break a paragraph at spaces into lines of at most this width. A wider word is broken anywhere.

    >>> wrap("a cat on catamarans", 6, len)
    ['a cat', 'on cat', 'amaran', 's']
    """
    lines: list[str] = []
    room = 0.0  # on the last line
    for word in paragraph.split():
        space = " "
        for piece in [word] if measure(word) <= width else list(word):
            needed = measure(piece) + (measure("i") if space else 0)  # a space is about as wide as an i
            if needed <= room:
                lines[-1] += space + piece
                room -= needed
            else:
                lines.append(piece)
                room = width - measure(piece)
            space = ""
    return lines


def wrap_to_fit(
    paragraphs: Sequence[str], width: float, height: float, sizes: tuple[float, float], measure: Measure
) -> tuple[list[str], float]:
    """Shrink the font until the wrapped text fits a box. Return the lines and the font size.

    `sizes` are the largest and the smallest font size. At the smallest, the text may be too high.
    """
    size, smallest = sizes
    words = [word for word in " ".join(paragraphs).split() if len(word) <= _LONGEST_WORD_KEPT_WHOLE]
    widest_word = max(map(measure, words), default=0)
    while True:
        lines = [line for paragraph in paragraphs for line in wrap(paragraph, width / size, measure)]
        fits = widest_word * size <= width and len(lines) * size * LINE_HEIGHT <= height
        if fits or size <= smallest:
            return lines, size
        size = max(smallest, size * _SHRINK_FACTOR)
