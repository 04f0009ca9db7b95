"""Messages on standard error."""

import sys

from gridproof.drawing.text import printable


class UsageError(Exception):
    """The command cannot run as it was given."""


def complain(message: str) -> None:
    print(f"gridproof: {printable(message)}", file=sys.stderr)
