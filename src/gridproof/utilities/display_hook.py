"""Lets puzzles and results draw themselves at Python's prompt and in a notebook.

The code that draws them imports the models, so the models cannot import it. It is looked up by name instead.
"""

from importlib import import_module
from typing import Literal

Form = Literal["text", "svg", "html"]


def display(shown: object, form: Form) -> str | None:
    """Return the object in this form, or None if it has no such form."""
    drawn: str | None = import_module("gridproof.output.notebook").display(shown, form)
    return drawn
