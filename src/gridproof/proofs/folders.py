"""Where certificates are kept: one in a folder of its own, and a collection's in a folder of such folders."""

import errno
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gridproof.verifier.folder import CLAIM_FILE, FILES, PUZZLE_FILE, Folder
from gridproof.writing.drafts import draft_of

_LONGEST_NAME = 80  # characters, each of up to three bytes


class Namer:
    """Names each puzzle's folder after its place in the sources, so that it is found again after an edit."""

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


def require_free(path: str, *, resume: bool, advises_resume: bool = True) -> None:
    if os.path.lexists(path) and (not os.path.isdir(path) or (os.listdir(path) and not resume)):
        advice = "; --resume goes on with the certificates in it" * (advises_resume and os.path.isdir(path))
        raise FileExistsError(errno.EEXIST, f"it exists already, and is not an empty folder{advice}", path)


def require_replaceable(path: str) -> None:
    names = set(os.listdir(path)) if os.path.isdir(path) else set()
    is_foreign = bool(names - set(FILES)) or (
        PUZZLE_FILE in names and CLAIM_FILE not in names
    )  # a user's own file
    if is_foreign or (os.path.lexists(path) and not os.path.isdir(path)):
        raise FileExistsError(
            errno.EEXIST, "it holds something other than a certificate, so it is not replaced", path
        )


def write_certificate(path: str, files: Mapping[str, bytes]) -> None:
    """An earlier certificate in that place is removed, once the new one has been written whole."""
    require_replaceable(path)
    with draft_of(Path(path)) as draft:
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        if os.path.isdir(path):
            empty(path)


def empty(path: str) -> None:
    require_replaceable(path)
    for name in sorted(os.listdir(path), reverse=True):  # the claim goes after the puzzle
        os.remove(os.path.join(path, name))
