"""Writing numbers, lists and users' values in messages, and reading numbers of any length."""

import reprlib


def plural(number: int, noun: str) -> str:
    """Write a number with its noun, as in "1 click" and "1,200 clicks"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def join_with_and(words: list[str]) -> str:
    """Join one or more words, as in "a, b and c"."""
    if len(words) == 1:
        return words[0]
    return f"{', '.join(words[:-1])} and {words[-1]}"


def quoted(value: object) -> str:
    """Return the `repr` of a user's value, which escapes control characters. A long one is cut short."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def decimal_digits(number: int, grouping: str = "") -> str:
    """Write an integer of any size. With the `grouping` ",", its thousands are separated."""
    try:
        return format(number, grouping)
    except ValueError:  # Python refuses to print an int of thousands of digits, but not a Decimal
        from decimal import Decimal

        return format(Decimal(number), f"{grouping}f")


def parse_integer(digits: str) -> int:
    """Read an integer of any size from its decimal digits."""
    from decimal import Decimal  # unlike int, it reads any number of digits

    return int(Decimal(digits))
