"""Finding a puzzle's certificate from an earlier run by its `puzzle_id`, wherever the puzzle stood then."""

import os
import shutil
from collections import defaultdict
from itertools import count

from gridproof.proofs import folders
from gridproof.verifier.folder import Folder


class EarlierCertificates:
    """The certificates in a collection's folder. Each moves in one rename, so Ctrl-C loses none."""

    def __init__(self, output: str) -> None:
        self._output = output
        # Both are by `puzzle_id`.
        self._unclaimed: dict[str, set[str]] = defaultdict(set)  # the folders whose puzzle has not come yet
        self._claimed: dict[str, str] = {}  # a folder that stays where it is
        for path in folders.subfolders(output):
            if its_id := folders.id_in(path):
                self._unclaimed[its_id].add(path)

    def move_to(self, place: str, puzzle_id: str) -> None:
        """Bring the puzzle's certificate to `place`, if it has one. Another puzzle's is set aside."""
        occupant = folders.id_in(place)
        if occupant != puzzle_id:
            if occupant:
                self._set_aside(place, occupant)
            if not folders.is_replaceable(place):
                return
            if self._unclaimed[puzzle_id]:
                _rename(self._unclaimed[puzzle_id].pop(), place)
            elif puzzle_id in self._claimed:  # the same puzzle is in the sources twice
                original = folders.with_contents(Folder(self._claimed[puzzle_id]))
                folders.write_certificate(place, original.contents or {})
            else:
                return
        self._unclaimed[puzzle_id].discard(place)
        self._claimed[puzzle_id] = place

    def _set_aside(self, place: str, puzzle_id: str) -> None:
        """Give a certificate a name that is no puzzle's. Its own puzzle may still come."""
        paths = (os.path.join(self._output, f"unmatched~{puzzle_id}~{number}") for number in count(1))
        aside = next(path for path in paths if not os.path.lexists(path))
        os.rename(place, aside)
        self._unclaimed[puzzle_id].discard(place)
        self._unclaimed[puzzle_id].add(aside)


def _rename(path: str, place: str) -> None:
    """Move a folder to a place that is free, or holds only the remains of a certificate."""
    if os.path.islink(place):
        os.unlink(place)
    elif os.path.isdir(place):
        shutil.rmtree(place)
    os.rename(path, place)
