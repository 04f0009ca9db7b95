"""Making a user's text harmless where it is shown: in a terminal, a CI runner's log or a spreadsheet."""

import re

# A CI runner obeys `::name::` at the start of a line, and `##[name]` or `##vso[name]` anywhere in it.
# A lone colon counts too, since a file's name is followed by another.
_RUNNER_COMMAND = re.compile(r"^ *:(?=:|$)|##(?=\w*\[)")


def printable(text: str) -> str:
    """Escape `text` for a line of output, so that a title can steer neither a terminal nor a CI runner."""
    return _RUNNER_COMMAND.sub(_with_last_escaped, with_controls_escaped(text))


def _with_last_escaped(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}\\x{ord(match[0][-1]):02x}"


def with_controls_escaped(text: str) -> str:
    """Spell out each control character as Python does."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula, or convert to a number."""
    return f"'{text}" if re.match(r"\s*[-=+@'\"]|[-0-9.,:/%eE ]+$", text) else text
