"""Text that needs more than one letter after another, which a print cannot always give it."""

import unicodedata


def shaping_trouble(text: str) -> str | None:
    """Say so if `text` cannot be printed by setting one letter after another from the left."""
    for char in text:
        if unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char)[0] == "M":
            return "its script runs from right to left or joins its letters, and may not be printed rightly"
    return None
