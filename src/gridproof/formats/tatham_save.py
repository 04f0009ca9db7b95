"""A saved game from Simon Tatham's collection. Its game ID is read, and the player's moves are not."""

import re
from collections.abc import Iterator

from gridproof.formats.clicks import flip
from gridproof.formats.input.document import Document, NotAPuzzle, Reading
from gridproof.formats.nonogram import pattern
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted

_RECORD = re.compile(r"^[ \t]*(GAME|CPARAMS|DESC) *:[0-9]+:(.*)", re.MULTILINE | re.IGNORECASE)


def read(document: Document) -> Iterator[Reading]:
    records = {match[1].upper(): match[2].strip() for match in _RECORD.finditer(document.text())}
    if not records and not "SAVEFILE:".startswith(document.head.lstrip()[:9]):
        raise NotAPuzzle("it is not a saved game of Pattern or Flip")
    if missing := {"GAME", "CPARAMS", "DESC"} - records.keys():
        raise PuzzleError(f"the saved game has no {min(missing)} line")
    game_id = f"{records['CPARAMS']}:{records['DESC']}"
    if (game := records["GAME"].lower()) not in ("pattern", "flip"):
        raise NotAPuzzle(f"it is a saved game of {quoted(records['GAME'])}, and not of Pattern or Flip")
    yield pattern.puzzle_of(game_id) if game == "pattern" else flip.puzzle_of(game_id)
