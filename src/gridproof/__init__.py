"""Fewest clicks, uniqueness and exact counts for nonograms and click puzzles.

The names in api/public.py and in encoders/public.py are public, as members of `gridproof` and of
`gridproof.encoders`. Everything else is private.
"""

from typing import TYPE_CHECKING

from gridproof.utilities.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from gridproof.api.public import *  # noqa: F403
else:
    __getattr__, __dir__ = lazy_exports(__name__, "gridproof.api.public")
