"""Making a user's text harmless in a spreadsheet."""

import re

_FORMULA_OR_QUOTE = r"\s*[-=+@'\"]"  # at the start of a spreadsheet's cell
_NUMBER_OR_DATE = r"[-0-9.,:/%eE ]+$"  # as the whole cell


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula, or convert to a number."""
    if re.match(f"{_FORMULA_OR_QUOTE}|{_NUMBER_OR_DATE}", text):
        return f"'{text}"
    return text
