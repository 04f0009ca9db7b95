"""Which files of a folder are read, and in which order."""

import os
import re
from collections.abc import Iterator

from gridproof.system.paths import with_slashes

IN_A_CERTIFICATE = "it is part of a certificate"

_DOCUMENTATION = re.compile(
    r"(readme|changelog|licen[cs]e|copying)([-_]\w+)?(\.te?xt)?|.*\.(md|markdown|rst)"
)


def files_under(folder: str, ancestors: frozenset[str] = frozenset()) -> Iterator[str]:
    """Yield the files under a folder in sorted order, without hidden ones.

    `ancestors` is for the recursion: the real paths of the folders that are being listed.
    """
    real_path = os.path.realpath(folder)
    if real_path in ancestors:  # a link leads back up
        return
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError:
        yield folder  # opening it fails too, and that is reported as for any file that cannot be read
        return
    for child in children:
        if child.name.startswith("."):
            continue
        try:
            is_folder = child.is_dir()
            # A broken link is reported when it is opened. A pipe is left out, since it would block.
            is_read = child.is_file() or not os.path.exists(child.path)
        except OSError:  # such as a loop of links, which is reported likewise
            is_folder, is_read = False, True
        if is_folder:
            yield from files_under(with_slashes(child.path), ancestors | {real_path})
        elif is_read:
            yield with_slashes(child.path)


def why_not_opened(path: str, source: str) -> str | None:
    """Say why a file under the folder `source` is skipped without being opened, or return None."""
    folder, name = os.path.split(path)
    if _DOCUMENTATION.fullmatch(name.lower()):
        return "it is documentation, and an example in it is no puzzle of the collection"
    if not name.endswith((".json", ".cnf", ".drat", ".drat.gz")):  # this spares most runs the import below
        return None
    from gridproof.verifier.folder import CLAIM_FILE, FILES, PUZZLE_FILE, Folder

    if name in FILES and Folder(folder).has(CLAIM_FILE) and Folder(folder).has(PUZZLE_FILE):
        # The folder is a certificate. Its puzzle is read only if that folder is itself the `source`.
        is_asked_for = name == PUZZLE_FILE and os.path.samefile(folder, source)
        return None if is_asked_for else IN_A_CERTIFICATE
    return None
