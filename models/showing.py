"""How a model shows itself at the prompt. The code for that lies far above the models, so it is handed in."""

from collections.abc import Callable
from typing import Any

# It is given the thing, and "text", "svg" or "html". `gridproof/__init__.py` sets it.
presenter: Callable[[Any, str], str | None]
