"""Making a user's text harmless where it is shown: in a terminal or a CI runner's log."""

import re

# A CI runner obeys `::name::` at the start of a line, and `##[name]` or `##vso[name]` anywhere in it.
# A text that is just one colon is escaped too: as a file's name it is printed before ": ", which makes `::`.
_RUNNER_COMMAND = re.compile(r"^ *:(?=:|$)|##(?=\w*\[)")


def printable(text: str) -> str:
    """Escape `text` for a line of output, so that a title can steer neither a terminal nor a CI runner."""
    return _RUNNER_COMMAND.sub(_escape_last_character, with_controls_escaped(text))


def _escape_last_character(match: re.Match[str]) -> str:
    text = match[0]
    return f"{text[:-1]}\\x{ord(text[-1]):02x}"


def with_controls_escaped(text: str) -> str:
    """Spell out each character that is not printable, as a Python string literal does."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char).strip("'") for char in text)
