"""Lets puzzles and results draw themselves at Python's prompt and in a notebook.

The code that draws them imports the models, so the models cannot import it. They call `display` instead,
which `gridproof/__init__.py` sets to `output.notebook.display`.
"""

from collections.abc import Callable
from typing import Any, Literal

Form = Literal["text", "svg", "html"]

display: Callable[[Any, Form], str | None]  # None means that the object has no such form
