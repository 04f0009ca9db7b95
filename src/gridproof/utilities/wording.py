"""Numbers and users' values, as messages show them."""

import reprlib


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def quoted(value: object) -> str:
    """A user's value, kept short and with its control characters escaped."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def decimal_digits(number: int, grouping: str = "") -> str:
    try:
        return format(number, grouping)
    except ValueError:  # Python refuses to print an int of thousands of digits, but not a Decimal
        from decimal import Decimal

        return format(Decimal(number), f"{grouping}f")


def number_in(digits: str) -> int:
    from decimal import Decimal  # unlike int, it reads any number of digits

    return int(Decimal(digits))


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
