"""Naming, finding, writing and removing the folders of certificates.

One certificate has a folder of its own, and a collection's certificates are the subfolders of one folder.
Nothing here checks a certificate.
"""

import errno
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gridproof.system.files import DRAFT_PREFIX, draft_of, resolved
from gridproof.system.paths import joined, legal_name, with_slashes
from gridproof.verifier import CertificateError
from gridproof.verifier.folder import (
    CLAIM_FILE,
    FILES,
    PUZZLE_FILE,
    Folder,
    certificates_under,
    visible_subfolders,
)

_LONGEST_NAME = 80  # characters
_MOST_NAME_BYTES = 240  # file systems allow 255, and a position and a copy number may follow
_LARGEST_CLAIM = 2**21  # bytes; the longest count takes half of that
_PUZZLE_ID_PATTERN = "[0-9a-f]{32}"


class FolderNamer:
    """Names each puzzle's folder after its file and its position in that file. No name is given twice."""

    def __init__(self, sources: Iterable[str]) -> None:
        # Each of these paths ends with a separator, so that the folder a/ is no prefix of ab/c.
        self._source_folders = [joined(source, "") for source in sources if os.path.isdir(source)]
        self._taken: set[str] = set()  # case-folded, since some file systems ignore case

    def has_given(self, name: str) -> bool:
        """Tell whether a puzzle has been given this name."""
        return name.casefold() in self._taken

    def name(self, source: str | None, position: int) -> str:
        """Return a new name for the puzzle at this position, from 1, in a source.

        The puzzles of book.jsonl get book.jsonl, book.jsonl-2 and so on, and those that come from no file get
        puzzle-1, puzzle-2 and so on. If a name is taken, ~2 is added to it, or else ~3, and so on.
        """
        path = source if source and os.path.isfile(source) else "puzzle"
        preferred_name = self._stem_for(path)
        if position > 1 or path != source:
            preferred_name += f"-{position}"
        name = preferred_name
        copy_number = 1
        while self.has_given(name) or name.casefold() in FILES:
            copy_number += 1
            name = f"{preferred_name}~{copy_number}"
        self._taken.add(name.casefold())
        return name

    def _stem_for(self, path: str) -> str:
        """Turn a file's path within its source folder, or else its own name, into a safe and short name."""
        relative_path = os.path.basename(path)
        for folder in self._source_folders:
            if path.startswith(folder):
                relative_path = path.removeprefix(folder)
                break
        long_name = legal_name(relative_path)
        short_name = long_name[-_LONGEST_NAME:].encode()[-_MOST_NAME_BYTES:].decode(errors="ignore")
        return legal_name(short_name) or "puzzle"  # its new start may be a dot, or a device's name


# Finding and reading


def is_certificate(path: str) -> bool:
    """Tell whether a folder has any of the files of a certificate."""
    return any(map(Folder(path).has, FILES))


def certificates_in(path: str) -> Iterator[Folder]:
    """Yield the certificates in a folder and under it, as the verifier finds them."""
    if not os.path.isdir(path):
        raise NotADirectoryError(errno.ENOTDIR, "it is not a folder", path)
    return (Folder(with_slashes(folder.path)) for folder in certificates_under(path))


def subfolders(path: str) -> list[str]:
    """Return the subfolders in which the verifier looks for certificates, as gridproof shows paths."""
    return list(map(with_slashes, visible_subfolders(path)))


def read_certificate(path: str) -> dict[str, bytes]:
    """Return the content of each of a certificate's files, by name."""
    return {name: Path(path, name).read_bytes() for name in FILES if Folder(path).has(name)}


def with_contents(folder: Folder) -> Folder:
    """Read a certificate on disk into memory, so that it can be sent to another machine."""
    return folder._replace(contents=read_certificate(folder.path))


def read_header(path: str) -> dict[str, object]:
    """Return the content of a certificate's claim.json, unchecked. It is empty if that cannot be read."""
    with suppress(CertificateError, OSError):
        if os.path.getsize(os.path.join(path, CLAIM_FILE)) <= _LARGEST_CLAIM:  # no memory limit applies here
            return Folder(path).read_json(CLAIM_FILE, "claim")
    return {}


def read_puzzle_id(path: str) -> str | None:
    """Return the `puzzle_id` that a certificate names, unchecked, or None if it names no well-formed one."""
    puzzle_id = read_header(path).get("puzzle_id")
    if isinstance(puzzle_id, str) and re.fullmatch(_PUZZLE_ID_PATTERN, puzzle_id):
        return puzzle_id
    return None


# Writing and removing


def require_free(output: str, *, resume: bool, advises_resume: bool = True) -> None:
    """Raise FileExistsError unless `output` is new or an empty folder; with `resume`, any folder will do.

    `advises_resume` says whether the error suggests --resume, which not every command has.
    """
    path = resolved(output)
    reason = "it exists already, and is not an empty folder"
    if os.path.lexists(path) and not path.is_dir():
        raise FileExistsError(errno.EEXIST, reason, output)
    if not resume and _names_in(path):
        if advises_resume:
            reason += "; --resume goes on with the certificates in it"
        raise FileExistsError(errno.EEXIST, reason, output)


def is_replaceable(place: str) -> bool:
    """Tell whether a path is free, or is a folder that holds nothing but files of a certificate.

    A puzzle.json without a claim.json may be the user's own file, so its folder is not replaceable.
    """
    path = resolved(place)
    if not path.is_dir():
        return not os.path.lexists(path)
    names = _names_in(path)
    is_a_users_puzzle = PUZZLE_FILE in names and CLAIM_FILE not in names
    return names <= set(FILES) and not is_a_users_puzzle


def write_certificate(place: str, files: Mapping[str, bytes]) -> None:
    """Write a certificate. An earlier one in that place is removed, once the new one is whole."""
    _require_replaceable(place)
    with draft_of(resolved(place)) as draft:
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        remove_certificate(place)


def remove_certificate(place: str) -> None:
    """Remove the files of the certificate in that place, if there is one."""
    _require_replaceable(place)
    path = resolved(place)
    # This removes puzzle.json before claim.json, so that an interruption leaves a replaceable folder.
    for name in sorted(_names_in(path), reverse=True):
        (path / name).unlink()


def _require_replaceable(place: str) -> None:
    if not is_replaceable(place):
        raise FileExistsError(
            errno.EEXIST, "it holds something other than a certificate, so it is not replaced", place
        )


def _names_in(path: Path) -> set[str]:
    """List a folder, if it is one, without the drafts that a killed run has left in it."""
    names = os.listdir(path) if path.is_dir() else []
    return {name for name in names if not name.startswith(DRAFT_PREFIX)}
