"""Reusing the certificates of an earlier run, after puzzles have been inserted, removed or reordered.

A certificate's folder is named after its puzzle's position, which an edit can change. So the certificate is
found by its `puzzle_id`, and moved to the folder that is now its puzzle's.
"""

import os
import shutil
from collections import defaultdict

from gridproof.proofs import folders
from gridproof.system.files import move
from gridproof.system.paths import joined


class EarlierCertificates:
    """The certificates in a collection's folder. Each moves in one rename, so Ctrl-C loses none."""

    def __init__(self, output: str) -> None:
        self._output = output
        # Both dictionaries give the paths of certificates by `puzzle_id`.
        self._unmatched: dict[str, set[str]] = defaultdict(set)  # their puzzle has not come yet in this run
        self._matched: dict[str, str] = {}  # their puzzle has come, so these stay where they are
        for path in folders.subfolders(output):
            if puzzle_id := folders.read_puzzle_id(path):
                self._unmatched[puzzle_id].add(path)

    def move_to(self, place: str, puzzle_id: str) -> None:
        """Bring the puzzle's certificate, if any, to `place`. Set aside another puzzle's that is there.

        Nothing is brought if `place` holds something other than a certificate.
        """
        occupant_id = folders.read_puzzle_id(place)
        if occupant_id != puzzle_id:
            if occupant_id:
                self._set_aside(place, occupant_id)
            if not folders.is_replaceable(place):
                return
            if self._unmatched[puzzle_id]:
                _move_folder(self._unmatched[puzzle_id].pop(), place)
            elif puzzle_id in self._matched:  # the same puzzle is in the sources twice
                folders.write_certificate(place, folders.read_certificate(self._matched[puzzle_id]))
            else:
                return
        self._unmatched[puzzle_id].discard(place)
        self._matched[puzzle_id] = place

    def _set_aside(self, place: str, puzzle_id: str) -> None:
        """Give a certificate a name that no puzzle can get. Its own puzzle may still come."""
        prefix = joined(self._output, f"unmatched~{puzzle_id}~")
        number = 1
        while os.path.lexists(f"{prefix}{number}"):
            number += 1
        new_path = f"{prefix}{number}"
        move(place, new_path)
        self._unmatched[puzzle_id].discard(place)
        self._unmatched[puzzle_id].add(new_path)


def _move_folder(path: str, place: str) -> None:
    """Move a folder to a place that is free, or holds only the remains of a certificate."""
    if os.path.islink(place):
        os.unlink(place)
    elif os.path.isdir(place):
        shutil.rmtree(place)
    move(path, place)
