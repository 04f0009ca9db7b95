"""Reads a saved game of Pattern (a nonogram) or Flip (a kind of Lights Out), from Simon Tatham's collection.

    SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
    GAME    :7:Pattern
    CPARAMS :3:4x3
    DESC    :18:1/1.1/1/1.1/2.1//3

Each line has a key, the length of its value, and the value. CPARAMS (the size) and DESC (the puzzle) make up
the game ID, which is read. The player's moves are ignored.
"""

import re
from collections.abc import Iterator

from gridproof.formats.clicks import flip
from gridproof.formats.input.document import Document, NotAPuzzle, Reading
from gridproof.formats.nonogram import pattern
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_FIRST_KEY = "SAVEFILE:"
_RECORD = re.compile(r"^[ \t]*(GAME|CPARAMS|DESC) *:[0-9]+:(.*)", re.MULTILINE | re.IGNORECASE)


def read(document: Document) -> Iterator[Reading]:
    """Yield the puzzle of a saved game."""
    records = {key.upper(): value.strip() for key, value in _RECORD.findall(document.text())}
    starts_like_a_save = _FIRST_KEY.startswith(document.head.lstrip()[: len(_FIRST_KEY)])  # it may be cut off
    if not records and not starts_like_a_save:
        raise NotAPuzzle("it is not a saved game of Pattern or Flip")
    if missing := {"GAME", "CPARAMS", "DESC"} - records.keys():
        raise PuzzleError(f"the saved game has no {min(missing)} line")
    game = records["GAME"]
    game_id = f"{records['CPARAMS']}:{records['DESC']}"
    if game.lower() == "pattern":
        yield pattern.parse_game_id(game_id)
    elif game.lower() == "flip":
        yield flip.parse_game_id(game_id)
    else:
        raise NotAPuzzle(f"it is a saved game of {quoted(game)}, and not of Pattern or Flip")
