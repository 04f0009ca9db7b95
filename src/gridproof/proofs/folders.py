"""Where certificates are kept: one in a folder of its own, and a collection's in a folder of such folders."""

import errno
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gridproof.system.files import DRAFT_PREFIX, draft_of, resolved
from gridproof.verifier import CertificateError
from gridproof.verifier.folder import CLAIM_FILE, FILES, PUZZLE_FILE, Folder

_LONGEST_NAME = 80  # characters, each of up to three bytes
_LARGEST_CLAIM = 2**21  # bytes; the longest count takes half of that


class Namer:
    """Names each puzzle's folder after its place in the sources."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._folders = [os.path.join(source, "") for source in sources if os.path.isdir(source)]
        self._taken: set[str] = set()

    def has_given(self, name: str) -> bool:
        return name.casefold() in self._taken

    def name(self, source: str | None, position: int) -> str:
        path = source if source and os.path.isfile(source) else "puzzle"
        inside = (path.removeprefix(folder) for folder in self._folders if path.startswith(folder))
        stem = re.sub(r"[^\w.-]+", "-", next(inside, os.path.basename(path)))[-_LONGEST_NAME:].lstrip(".-")
        name = wanted = (
            f"{stem or 'puzzle'}-{position}" if position > 1 or path != source else stem or "puzzle"
        )
        copies = 1
        while name.casefold() in self._taken or name in FILES:
            name = f"{wanted}~{(copies := copies + 1)}"
        self._taken.add(name.casefold())
        return name


def is_certificate(path: str) -> bool:
    return any(map(Folder(path).has, FILES))


def certificates_in(path: str) -> Iterator[Folder]:
    """The folder itself, unless it is only a folder of others. An empty one is a certificate that fails."""
    if not os.path.isdir(path):
        raise NotADirectoryError(errno.ENOTDIR, "it is not a folder", path)
    return _certificates_under(path, set())


def _certificates_under(path: str, ancestors: set[str]) -> Iterator[Folder]:
    if (real := os.path.realpath(path)) in ancestors:  # a link that leads back up
        return
    if not (children := subfolders(path)) or is_certificate(path):
        yield Folder(path)
    for child in children:
        yield from _certificates_under(child, ancestors | {real})


def subfolders(path: str) -> list[str]:
    names = sorted(os.listdir(path)) if os.path.isdir(path) and os.access(path, os.R_OK) else []
    return [child for name in names if name[0] != "." and os.path.isdir(child := os.path.join(path, name))]


def with_contents(folder: Folder) -> Folder:
    """For a machine that cannot read our files."""
    return folder._replace(
        contents={name: Path(folder.path, name).read_bytes() for name in filter(folder.has, FILES)}
    )


def header_in(path: str) -> dict[str, object]:
    """Read what a certificate says that it proves, unchecked. It is empty if that cannot be read."""
    with suppress(CertificateError, OSError):
        if os.path.getsize(os.path.join(path, CLAIM_FILE)) <= _LARGEST_CLAIM:  # no limit watches this
            return Folder(path).data(CLAIM_FILE, "claim")
    return {}


def id_in(path: str) -> str | None:
    """Return the `puzzle_id` that a certificate names, unchecked."""
    written = header_in(path).get("puzzle_id")
    return written if isinstance(written, str) and re.fullmatch("[0-9a-f]{32}", written) else None


def require_free(output: str, *, resume: bool, advises_resume: bool = True) -> None:
    """Raise FileExistsError unless `output` is new or an empty folder; with `resume`, any folder will do."""
    path, reason = resolved(output), "it exists already, and is not an empty folder"
    if os.path.lexists(path) and not path.is_dir():
        raise FileExistsError(errno.EEXIST, reason, output)
    if not resume and _names_in(path):
        advice = "; --resume goes on with the certificates in it" if advises_resume else ""
        raise FileExistsError(errno.EEXIST, reason + advice, output)


def is_replaceable(place: str) -> bool:
    """Tell whether nothing is there but the files of a certificate."""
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
        empty(place)


def empty(place: str) -> None:
    """Remove the files of the certificate in that place, if there is one."""
    _require_replaceable(place)
    path = resolved(place)
    for name in sorted(_names_in(path), reverse=True):  # the claim goes after the puzzle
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
